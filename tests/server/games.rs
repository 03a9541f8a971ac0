//! Survival play in another game. `cargo xtask test --game DIR` runs this on a real one instead of the stub.

use anyhow::{Context, Result};
use serde_json::json;
use testbed::{Player, Server, Slot};

use crate::stations::*;
use crate::support::*;

const PLAYER: &str = "local player = core.get_player_by_name('alice') local inventory = player:get_inventory()";

#[test]
fn game_under_test_has_recipes_money_and_indestructible_stations() -> Result<()> {
    let server = Server::builder().with_game_under_test().with_setting("mobs_spawn", false).start()?;
    let alice = server.join("alice")?;
    alice.move_to([0.0, 0.5, 0.0])?;
    // Mineclonia allows a 3 by 3 recipe only near a crafting table.
    server.run_lua(
        "local name = 'mcl_crafting_table:crafting_table'
         if core.registered_nodes[name] then core.set_node(vector.new(0, 1, -2), {name = name}) end",
    )?;
    for machine in ["golden7s", "golden7s_deluxe", "crazy_monkey", "deep_mine"] {
        assert_craft_place_and_dig(&server, &alice, &format!("minislots:{machine}"))?;
    }
    assert_fallback_money(&server, &alice)?;
    assert_station_is_indestructible(&server, &alice)?;
    assert_consistent(&server)
}

fn assert_craft_place_and_dig(server: &Server, alice: &Player, item: &str) -> Result<()> {
    server.run_lua(&format!(
        "{PLAYER}
         inventory:set_list('main', {{}})
         inventory:set_size('craft', 9)
         inventory:set_width('craft', 3)
         inventory:set_list('craft', assert(core.get_craft_recipe('{item}').items, '{item} has no recipe'))"
    ))?;
    alice.craft_item()?;
    alice.move_items(Slot::new("current_player", "craftresult", 0), Slot::from_main_list(0), 0)?;
    alice.wield_item(item)?;
    alice.place(CABINET_POS)?;
    assert_eq!((get_station_block(server, CABINET_POS)?.as_str(), alice.get_inventory().count_items(item)), (item, 0));

    let dig_seconds = server.run_lua(&format!(
        "{PLAYER}
         local hand_capabilities = inventory:get_stack('hand', 1):get_tool_capabilities()
         local parameters = core.get_dig_params(core.registered_nodes['{item}'].groups, hand_capabilities)
         return parameters.diggable and parameters.time"
    ))?;
    assert!(dig_seconds.as_f64().is_some_and(|seconds| (1.0..=5.0).contains(&seconds)), "{item}: {dig_seconds}");
    alice.dig(CABINET_POS)?;
    assert_eq!(get_station_block(server, CABINET_POS)?, "air");
    // VoxeLibre and Mineclonia drop a dug node as an entity, which a player picks up.
    alice.move_to([0.0, 0.5, 2.0])?;
    let inventory = alice.wait_for_inventory(|inventory| inventory.count_items(item) == 1)?;
    assert!(inventory.find_in_main_list(item).is_some_and(|(_, stack)| stack.meta.contains_key("minislots_id")));
    alice.move_to([0.0, 0.5, 0.0])?;
    Ok(())
}

fn assert_fallback_money(server: &Server, alice: &Player) -> Result<()> {
    let properties = server.run_lua(&format!(
        "{PLAYER}
         inventory:set_list('main', {{}})
         local item = ItemStack(core.registered_items['mcl_core:emerald'] and 'mcl_core:emerald' or 'default:gold_ingot')
         return {{item:get_name(), item:get_stack_max(), inventory:get_size('main')}}"
    ))?;
    let (item, stack_max, slot_count): (String, u32, u32) = serde_json::from_value(properties)?;
    let block = item.replace("_ingot", "") + "block";
    server.give_items("alice", &format!("{item} 3"))?;
    server.give_items("alice", &block)?;
    place_cabinet(server, "golden7s", CABINET_POS)?;
    alice.right_click(CABINET_POS)?;
    assert_eq!(read_display(&get_open_form(alice)?, "balance"), Some(from_mg(30)));
    alice.press_button("cslot")?;
    let form = get_open_form(alice)?;
    assert!(form.contains_text("(10 Mg), and vouchers"), "{:?}", form.get_texts());
    let main_list = form.find_elements("list").into_iter().find(|list| list.get_arg(1) == "main");
    assert_eq!(main_list.context("no main list")?.get_pair_arg(3), Some([f64::from(slot_count / 4), 4.0]));
    alice.close_form()?;
    assert_reply(alice, "/casino deposit", "(10 Mg)");

    // One slot holds the block, so 2 items and 7 Mg do not fit.
    let capacity = stack_max * (slot_count - 1);
    server.grant_privileges("alice", "server")?;
    alice.run_command(&format!("/casinoadmin credit alice {}", capacity * 10 - 3))?;
    alice.run_command("/casino cashout notes")?;
    let inventory = alice.get_inventory();
    assert!(inventory.iter_items().all(|stack| stack.count <= stack_max));
    assert_eq!((inventory.count_items(&item), inventory.count_items(&block)), (capacity, 1));
    assert_eq!(get_wallet_balance(server, "alice")?, from_mg(27));
    server.run_lua(&format!("{PLAYER} inventory:set_list('main', {{}}) core.remove_node(vector.new(0, 1, 2))"))?;
    alice.run_command("/casino cashout notes")?;
    assert_eq!((alice.get_inventory().count_items(&item), get_wallet_balance(server, "alice")?), (2, from_mg(7)));
    Ok(())
}

fn assert_station_is_indestructible(server: &Server, alice: &Player) -> Result<()> {
    server.run_lua("assert(minislots.build_station('mines', vector.zero(), 'north'))")?;
    wait_for_block(server, FRAME, "mines_frame")?;
    alice.dig(FRAME)?;
    assert_eq!(get_station_block(server, FRAME)?, "mines_frame");
    let violations = server.run_lua(
        "local violations = {}
         local is_stopper = core.get_modpath('mesecons_mvps') and mesecon.is_mvps_stopper
         for name, node in pairs(core.registered_nodes) do
             local function check(condition, message)
                 violations[#violations + 1] = not condition and name .. message or nil
             end
             if name:find('^minislots:') and not node.groups.minislots_decor then
                 check(node.groups.unmovable_by_piston == 1, ' can be pushed')
                 check(not is_stopper or is_stopper({name = name}), ' is not a stopper')
                 check(not node.groups.flammable, ' can burn')
             end
             if name:find('^minislots:station_') then
                 check(not node.diggable and not node.groups.creative_breakable, ' can be dug')
                 check(node._mcl_hardness < 0, ' can be destroyed by a wither')
             end
         end
         local jumpdrive, pos = rawget(_G, 'jumpdrive'), vector.new(0, 1, 4)
         if jumpdrive and #core.find_nodes_in_area(pos, pos, jumpdrive.blacklist) == 0 then
             violations[#violations + 1] = 'a jumpdrive can move the frame'
         end
         return {unpack(violations, 1, math.min(#violations, 10))}",
    )?;
    assert_eq!(violations, json!([]));
    Ok(())
}

#[test]
fn the_money_and_unit_settings_apply_to_items_forms_and_vouchers() -> Result<()> {
    const UNIT: &str = "€];@n\\[,$";
    let items = "for _, name in ipairs({'coin', 'bar'}) do core.register_craftitem('mint:' .. name, {}) end
        core.register_alias('coin', 'mint:coin')
        core.register_craft({output = 'mint:bar', recipe = {{'coin', 'coin'}, {'coin', 'coin'}}})";
    let server = Server::builder()
        .with_bare_game()
        .with_lua_mod("mint", items)
        .with_setting("minislots.money", "coin = 2.50, mint:bar = 11")
        .with_setting("minislots.unit", UNIT)
        .start()?;
    let expected_error = format!("mint:bar, worth 11 {UNIT}, can be crafted from mint:coin worth 10 {UNIT}");
    assert!(server.read_log().contains(&expected_error), "{}", server.read_log());
    place_cabinet(&server, "golden7s", CABINET_POS)?;
    let alice = server.join("alice")?;
    server.give_items("alice", "mint:coin 3")?;
    alice.right_click(CABINET_POS)?;
    assert!(get_open_form(&alice)?.get_texts().contains(&UNIT.to_owned()));
    for button in ["cslot", "back", "cout"] {
        alice.press_button(button)?;
    }
    assert!(get_open_form(&alice)?.contains_text(&format!("seven {UNIT} and 50/100")));
    let inventory = alice.get_inventory();
    let (_, voucher) = inventory.find_in_main_list("minislots:voucher").context("no voucher")?;
    assert!(testbed::strip_escapes(&voucher.meta["description"]).starts_with(&format!("Voucher for 7.50 {UNIT}\n")));
    let preview = server.run_lua("return minislots.formspec('golden7s')")?.to_string();
    for text in alice.get_form_history().into_iter().map(|form| form.text).chain([preview]) {
        assert!(!["Mg", "Minegeld", "label_currency"].iter().any(|word| text.contains(word)), "{text}");
    }
    Ok(())
}
