//! Minislots beside other mods and engine features: forms, privileges, commands, entities and node tools.

use std::time::Duration;

use anyhow::Result;
use testbed::{Player, Server, Slot};

use crate::stations::*;
use crate::support::*;

fn start_auto_spin(server: &Server) -> Result<Player> {
    place_cabinet(server, "never", CABINET_POS)?;
    let alice = join_at_cabinet(server, "alice", 100)?;
    alice.press_button("auto")?;
    alice.press_button("auto_100")?;
    Ok(alice)
}

/// Asserts that the balance is constant for the duration of several automatic spins.
fn assert_no_more_spins(server: &Server) -> Result<()> {
    let balance = get_wallet_balance(server, "alice")?;
    std::thread::sleep(Duration::from_secs(3));
    assert_eq!(get_wallet_balance(server, "alice")?, balance);
    Ok(())
}

#[test]
fn another_mods_form_ends_auto_spin_and_stays_open() -> Result<()> {
    let server = configure_server().start()?;
    let alice = start_auto_spin(&server)?;
    server.run_lua("core.show_formspec('alice', 'mail:inbox', 'size[2,2]label[0,0;You have mail]')")?;
    assert_no_more_spins(&server)?;
    assert!(get_open_form(&alice)?.contains_text("You have mail"));
    assert_consistent(&server)
}

#[test]
fn a_player_without_interact_can_neither_auto_spin_nor_use_an_open_form() -> Result<()> {
    let server = configure_server().start()?;
    let alice = start_auto_spin(&server)?;
    server.run_lua("core.set_player_privs('alice', {shout = true})")?;
    assert_no_more_spins(&server)?;

    // An external authentication backend revokes a privilege without any callback.
    server.grant_privileges("alice", "interact")?;
    alice.right_click(CABINET_POS)?;
    let balance = get_wallet_balance(&server, "alice")?;
    server.run_lua("core.registered_on_priv_revoke = {} core.set_player_privs('alice', {shout = true})")?;
    alice.press_button("spin")?;
    alice.wait_for_form(|form| form.contains_text("You need the interact privilege"))?;
    assert_eq!(get_wallet_balance(&server, "alice")?, balance);
    assert_consistent(&server)
}

#[test]
fn a_second_ledger_outage_is_logged_too() -> Result<()> {
    let server = configure_server().start()?;
    let alice = join_as_admin(&server, "alice")?;
    let locking_connection =
        rusqlite::Connection::open(server.get_world_directory().join(minislots::store::FILE_NAME))?;
    for outage_count in 1..=2 {
        locking_connection.execute_batch("BEGIN IMMEDIATE")?;
        (0..2).for_each(|_| assert_reply(&alice, "/casino cashout", "another program has locked"));
        locking_connection.execute_batch("COMMIT")?;
        assert_eq!(server.read_log().matches("another program has locked").count(), outage_count);
        assert_reply(&alice, "/casino limit 5", "limit is 5 Mg");
    }
    Ok(())
}

#[test]
fn build_station_returns_true_when_it_builds_from_a_round_callback_or_while_loading() -> Result<()> {
    let builder = "results = {
            minislots.build_station('slots', vector.new(12, 0, 0), 'north'),
            minislots.build_station('poker', vector.new(12, 0, 9), 'north'),
        }
        minislots.register_on_round(function()
            for index = 3, 4 do results[index] = minislots.build_station('mines', vector.new(-12, 0, 0), 'north') end
        end)";
    let server = configure_server().with_lua_mod("builder", builder).start()?;
    place_cabinet(&server, "sure", CABINET_POS)?;
    join_at_cabinet(&server, "alice", 1)?.press_button("spin")?;
    assert_eq!(server.wait_until("return #results == 4 and results")?, serde_json::json!([true, false, true, false]));
    wait_for_block(&server, [-12, 0, 0], "pad")?;
    wait_for_block(&server, [14, 3, 2], "lever_0")
}

#[test]
fn a_mod_that_loads_earlier_keeps_its_command_name() -> Result<()> {
    let conf = include_str!("../../mod.conf").replace("optional_depends = ", "optional_depends = quarry, ");
    let quarry = "for _, name in ipairs({'mine', 'casino'}) do
                      core.register_chatcommand(name, {func = function() return true, 'from the quarry' end})
                  end";
    let builder = Server::builder().with_bare_game().with_mod_file("minislots", "mod.conf", conf);
    let server = builder
        .with_mod_file("quarry", "mod.conf", "name = quarry")
        .with_mod_file("quarry", "init.lua", quarry)
        .start()?;
    let alice = server.join("alice")?;
    assert_reply(&alice, "/mine", "from the quarry");
    assert_reply(&alice, "/mines 3 10", "Stand on a Mines station");
    assert_reply(&alice, "/minislots_casino balance", "Wallet: 0 Mg");
    Ok(())
}

#[test]
fn a_cabinet_from_place_node_keeps_its_sign_through_clearobjects_and_a_screwdriver() -> Result<()> {
    let server = Server::builder().start()?;
    let _alice = join_as_admin(&server, "alice")?;
    server.run_lua("core.place_node(vector.new(0, 1, 2), {name = 'minislots:golden7s_deluxe'})")?;
    let get_sign_yaw = "for _, entity in pairs(core.luaentities) do
                            local yaw = entity.name == 'minislots:sign' and entity.object:get_yaw()
                            if yaw then return math.round(math.deg(yaw)) % 360 end
                        end";
    assert_eq!(server.wait_until(get_sign_yaw)?, 0);
    server.run_lua("core.clear_objects({mode = 'quick'})")?;
    assert_eq!(server.wait_until(get_sign_yaw)?, 0);

    for (mode, expected_param2, expected_yaw) in [("ROTATE_AXIS", 0, 0), ("ROTATE_FACE", 1, 270)] {
        let param2 = server.run_lua(&format!(
            "local pointed = {{type = 'node', under = vector.new(0, 1, 2)}}
             screwdriver.handler(ItemStack('screwdriver:screwdriver'), core.get_player_by_name('alice'), pointed, screwdriver.{mode}, 200)
             return core.get_node(pointed.under).param2"
        ))?;
        assert_eq!((param2, server.wait_until(get_sign_yaw)?), (expected_param2.into(), expected_yaw.into()));
    }
    assert_consistent(&server)
}

#[test]
fn the_cash_screen_lists_every_slot_of_a_larger_inventory() -> Result<()> {
    let server = configure_server().start()?;
    place_cabinet(&server, "sure", CABINET_POS)?;
    let alice = server.join("alice")?;
    server.run_lua(
        "local inventory = core.get_player_by_name('alice'):get_inventory()
         inventory:set_size('main', 60)
         inventory:set_stack('main', 60, 'currency:minegeld_10 4')",
    )?;
    alice.right_click(CABINET_POS)?;
    alice.press_button("cslot")?;
    let cash_screen = get_open_form(&alice)?;
    let [columns, rows] = cash_screen
        .find_elements("list")
        .iter()
        .find(|list| list.get_arg(1) == "main")
        .unwrap()
        .get_pair_arg(3)
        .unwrap();
    assert!(columns * rows >= 60.0);
    alice.move_items(Slot::from_main_list(59), Slot::new("current_player", "minislots_cash", 0), 0)?;
    alice.wait_for_form(|form| form.contains_text("Wallet: 40 Mg"))?;
    assert_consistent(&server)
}

#[test]
fn a_definition_may_have_unknown_fields_and_its_bonus_callback_receives_the_line_bet() -> Result<()> {
    let machines = "for name, mean_field in pairs({fixed = 'bonus_mean', scaled = 'bonus_mean_per_bet'}) do
            local definition = {
                name = name, symbols = {'bonus'}, lines = {{0, 0, 0}}, betbuttons = {5}, runs = {bonus = {[3] = 1}},
                min_bonus = 3, [mean_field] = 2, cutover_frames = 0, sounds = {spin = ItemStack('')},
                initiate_bonus = function(_, _, line_bet) return line_bet and 2 * line_bet or 2 end,
            }
            definition.parent = definition
            assert(minislots.register_machine(definition))
        end";
    let server = configure_server().with_lua_mod("fork", machines).start()?;
    assert_eq!(
        server.run_lua("return {minislots.par('fixed').rtp, minislots.par('scaled').rtp}")?,
        serde_json::json!([1.4, 3])
    );
    assert!(server.read_log().contains("sounds: unknown field, which is ignored"));
    let alice = join_as_admin(&server, "alice")?;
    for (machine, expected_balance) in [("fixed", 1002), ("scaled", 1012)] {
        place_cabinet(&server, machine, CABINET_POS)?;
        alice.right_click(CABINET_POS)?;
        alice.press_button("spin")?;
        assert_eq!(get_wallet_balance(&server, "alice")?, from_mg(expected_balance));
    }
    assert_consistent(&server)
}
