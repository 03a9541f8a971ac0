//! Placing, owning and digging a cabinet, and a player's own house.

use anyhow::Result;
use minislots::ledger::{Account, House};
use serde_json::{Value, json};
use testbed::{Player, Server};

use crate::support::*;

/// A player who has placed a machine at [`CABINET_POS`], put 1,000 Mg into their wallet and opened the owner's screen.
fn join_as_owner(server: &Server, name: &str, machine: &str) -> Result<Player> {
    let owner = server.join(name)?;
    server.give_items(name, &format!("minislots:{machine}"))?;
    owner.place(CABINET_POS)?;
    server.give_items(name, "currency:minegeld_100 10")?;
    owner.right_click(CABINET_POS)?;
    owner.press_button("admin")?;
    Ok(owner)
}

/// The texture of each cover entity, which marks a cabinet that takes no bet.
pub fn list_covers(server: &Server) -> Result<Value> {
    server.run_lua(
        "local textures = {}
         for _, entity in pairs(core.luaentities) do
             local properties = entity.name == 'minislots:cover' and entity.object:get_properties()
             textures[#textures + 1] = properties and properties.textures[1] or nil
         end
         return textures",
    )
}

fn read_infotext(server: &Server) -> Result<String> {
    Ok(server.run_lua("return core.get_meta(vector.new(0, 1, 2)):get_string('infotext')")?.to_string())
}

fn get_node_name(server: &Server) -> Result<String> {
    Ok(server.run_lua("return core.get_node(vector.new(0, 1, 2)).name")?.as_str().unwrap_or_default().to_owned())
}

#[test]
fn cabinet_faces_its_placer_and_needs_a_free_node_above() -> Result<()> {
    let server = Server::builder().start()?;
    let bob = server.join("bob")?;
    server.give_items("bob", "minislots:golden7s 5")?;
    for ([x, y, z], facing) in [([0, 1, 3], 0), ([3, 1, 0], 1), ([0, 1, -3], 2), ([-3, 1, 0], 3)] {
        bob.place([x, y, z])?;
        assert_eq!(server.run_lua(&format!("return core.get_node(vector.new({x}, {y}, {z})).param2"))?, facing);
    }
    server.run_lua("core.set_node(vector.new(0, 2, 2), {name = 'minislots:golden7s'})")?;
    bob.place(CABINET_POS)?;
    bob.wait_for_chat("needs 2 free blocks")?;
    assert_eq!((get_node_name(&server)?.as_str(), bob.get_inventory().count_items("minislots:golden7s")), ("air", 1));
    Ok(())
}

#[test]
fn cabinet_closes_and_notifies_its_owner_while_the_house_cannot_cover_any_bet() -> Result<()> {
    let server = configure_server().start()?;
    let bob = join_as_owner(&server, "bob", "sure")?;
    let alice = join_at_cabinet(&server, "alice", 10)?;
    assert!(
        get_open_form(&alice)?.contains_text("The owner has too little money")
            && !get_open_form(&alice)?.has_field("admin")
    );
    bob.wait_for_chat("is closed until you deposit")?;
    assert_eq!(list_covers(&server)?, json!(["minislots_default_cabinet_closed.png"]));
    assert!(read_infotext(&server)?.contains("Owned by"));
    server.run_lua(
        "core.set_node(vector.new(2, 1, 2), {name = 'minislots:sure'})
         core.get_meta(vector.new(2, 1, 2)):set_string('owner', 'bob')
         core.registered_nodes['minislots:sure'].on_construct(vector.new(2, 1, 2))",
    )?;
    assert_eq!(list_covers(&server)?.as_array().map(Vec::len), Some(2));

    bob.submit_fields(&[("fund", ""), ("amount", "7mg")])?;
    testbed::poll_until("both cabinets to open", || Ok((list_covers(&server)? == json!([])).then_some(())))?;
    assert!(get_open_form(&bob)?.contains_text("Funds: 7 Mg"));
    bob.leave();
    alice.right_click(CABINET_POS)?;
    assert!(
        !get_open_form(&alice)?.has_field("bet_2") && get_open_form(&alice)?.contains_text("The owner lacks the funds")
    );
    alice.press_button("spin")?;
    assert!(!wait_until_idle(&alice)?.has_field("spin"));

    let bob = server.join("bob")?;
    bob.wait_for_chat("is closed until you deposit")?;
    bob.right_click(CABINET_POS)?;
    bob.press_button("admin")?;
    bob.submit_fields(&[("draw", ""), ("amount", "4")])?;
    assert!(get_open_form(&bob)?.contains_text("that needs 4 Mg, and there is only 3 Mg."));
    bob.submit_fields(&[("draw", ""), ("amount", "ALL")])?;
    assert_eq!(
        (get_wallet_balance(&server, "bob")?, get_wallet_balance(&server, "alice")?),
        (from_mg(996), from_mg(14))
    );
    assert_consistent(&server)
}

#[test]
fn bonus_above_the_house_balance_becomes_a_debt_that_the_next_deposit_pays() -> Result<()> {
    let server = configure_server().start()?;
    let bob = join_as_owner(&server, "bob", "free")?;
    bob.submit_fields(&[("fund", ""), ("amount", "3")])?;
    let alice = join_at_cabinet(&server, "alice", 10)?;
    alice.press_button("spin")?;
    alice.close_form()?;
    alice.wait_for_chat("owes you 10 Mg")?;
    assert_eq!(get_wallet_balance(&server, "alice")?, from_mg(13));

    bob.submit_fields(&[("fund", ""), ("amount", "6")])?;
    assert!(get_open_form(&bob)?.contains_text("Unpaid wins: 4 Mg"));
    alice.right_click(CABINET_POS)?;
    assert!(!get_open_form(&alice)?.has_field("spin"));
    bob.submit_fields(&[("fund", ""), ("amount", "9")])?;
    let house = open_ledger(&server)?.get_balance(Account::House(&House::Player("bob".to_owned())))?;
    assert_eq!((get_wallet_balance(&server, "alice")?, house), (from_mg(23), from_mg(5)));
    assert_consistent(&server)
}

#[test]
fn a_casino_name_in_any_script_stays_text() -> Result<()> {
    let server = configure_server().start()?;
    let bob = join_as_owner(&server, "bob", "sure")?;
    for name in ["Café", "Казино 賭場 🎰", "a]b;c\\d,[e^<f>$", "=1+1"] {
        bob.submit_fields(&[("key_enter_field", "casino"), ("casino", name)])?;
        assert!(get_open_form(&bob)?.get_texts().contains(&name.to_owned()));
        bob.press_button("back")?;
        bob.press_button("cout")?;
        assert!(get_open_form(&bob)?.get_texts().contains(&name.to_owned()), "{name} is not on the ticket");
        bob.wield_item("minislots:voucher")?;
        bob.right_click(CABINET_POS)?;
        bob.press_button("admin")?;
    }
    bob.submit_fields(&[("save", ""), ("casino", &"x".repeat(10_000))])?;
    assert!(get_open_form(&bob)?.contains_text("up to 48 characters"));
    assert_consistent(&server)
}

#[test]
fn digging_keeps_the_statistics_the_name_and_the_limit() -> Result<()> {
    let server = configure_server().start()?;
    let bob = join_as_owner(&server, "bob", "never")?;
    bob.submit_fields(&[("save", ""), ("casino", "Bob's"), ("largest_bet", "1")])?;
    let alice = join_at_cabinet(&server, "alice", 10)?;
    assert!(
        !get_open_form(&alice)?.has_field("bet_2")
            && get_open_form(&alice)?.contains_text("The owner allows bets up to 1 Mg")
    );
    alice.press_button("spin")?;
    wait_until_idle(&alice)?;
    alice.dig(CABINET_POS)?;
    assert_eq!(get_node_name(&server)?, "minislots:never");

    bob.close_form()?;
    bob.dig(CABINET_POS)?;
    bob.wield_item("minislots:never")?;
    bob.place([1, 1, 2])?;
    bob.right_click([1, 1, 2])?;
    bob.press_button("admin")?;
    let texts = get_open_form(&bob)?.get_texts().join("|");
    for expected in ["Money in|1,010 Mg", "Spins|1", "Observed RTP|0.00%", "Bob's", "Funds: 1 Mg"] {
        assert!(texts.contains(expected), "{expected} is not in {texts}");
    }
    assert_consistent(&server)
}

#[test]
fn protection_prevents_placing_and_digging_a_cabinet() -> Result<()> {
    let server = configure_server().with_packaged_mod("protector").start()?;
    let bob = join_as_owner(&server, "bob", "sure")?;
    server.run_lua(
        "core.set_node(vector.new(2, 1, 2), {name = 'protector:protect'})
         core.get_meta(vector.new(2, 1, 2)):set_string('owner', 'carol')",
    )?;
    bob.dig(CABINET_POS)?;
    assert_eq!(get_node_name(&server)?, "minislots:sure");
    server.give_items("bob", "minislots:sure")?;
    bob.place([1, 1, 1])?;
    assert_eq!(server.run_lua("return core.get_node(vector.new(1, 1, 1)).name")?, "air");
    assert_eq!(bob.get_inventory().count_items("minislots:sure"), 1);
    Ok(())
}

#[test]
fn a_cabinet_placed_by_a_slots_admin_plays_against_the_servers_house() -> Result<()> {
    let server = configure_server().with_setting("default_privs", "interact, shout, slots_admin").start()?;
    let bob = join_as_owner(&server, "bob", "sure")?;
    assert!(get_open_form(&bob)?.contains_text("The server takes the bets") && !get_open_form(&bob)?.has_field("fund"));
    assert!(!read_infotext(&server)?.contains("Owned by"));
    bob.press_button("back")?;
    bob.press_button("spin")?;
    assert_eq!(open_ledger(&server)?.get_balance(Account::House(&House::Server("slots".into())))?, -from_mg(4));
    Ok(())
}

#[test]
fn each_machine_has_a_recipe_where_the_game_has_the_materials() -> Result<()> {
    let server = Server::builder().start()?;
    let count_recipes = "local count = 0
        for name in pairs(minislots.registered_machines) do count = count + #(core.get_all_craft_recipes('minislots:' .. name) or {}) end
        return count";
    let expected = if server.run_lua("return core.get_modpath('default') ~= nil")? == true { 4 } else { 0 };
    assert_eq!(server.run_lua(count_recipes)?, expected);
    assert_eq!(Server::builder().with_bare_game().start()?.run_lua(count_recipes)?, 0);
    Ok(())
}
