//! Imports from a world that the original mod saved.

use std::fs;

use anyhow::Result;
use testbed::{Server, ServerBuilder};

use crate::support::*;

/// Writes nodes and an item with the metadata that the original mod stores.
const FIXTURE: &str = "
    local function add_statistics(fields)
        for key, value in pairs({spin_count = 5, money_in = 500, total_bets = 45, install_date = 'Sat Jan  2 09:49:07 2027'}) do
            fields[key] = value
        end
        return fields
    end
    local function place_machine(x, name, fields)
        local pos = vector.new(x, 1, 2)
        core.set_node(pos, {name = name, param2 = 2})
        fields.formspec = 'size[1,1]'
        core.get_meta(pos):from_table({fields = add_statistics(fields), inventory = {main = {''}}})
    end
    place_machine(0, 'minislots:golden7s', {balance = 455, owner = 'bob', last_right_clicker = 'alice', casino_name = 'Bob\\\\; Lucky'})
    place_machine(2, 'minislots:golden7s_deluxe', {balance = 250, owner = 'bob'})
    local dug_machine = ItemStack({name = 'minislots:golden7s', meta = add_statistics({balance = 77, casino_name = 'Alice Arcade'})})
    core.get_player_by_name('alice'):get_inventory():set_stack('main', 1, dug_machine)";

/// Returns a stopped server with the original mod's data, and a server from `builder` on a copy of its world.
fn start_imported_world(builder: ServerBuilder) -> Result<(Server, Server)> {
    let nodes =
        "for _, name in ipairs({'golden7s', 'golden7s_deluxe'}) do core.register_node(':minislots:' .. name, {}) end";
    let original_server = Server::builder().without_minislots().with_lua_mod("old_machines", nodes).start()?;
    let _alice = original_server.join("alice")?;
    original_server.run_lua(FIXTURE)?;
    original_server.stop()?;
    let importing_server = builder.with_world(original_server.get_world_directory()).start()?;
    Ok((original_server, importing_server))
}

fn wait_for_import(server: &Server) -> Result<()> {
    server.wait_until("return not (core.get_meta(vector.new(0, 1, 2)):contains('formspec') or core.get_meta(vector.new(2, 1, 2)):contains('formspec'))").map(drop)
}

#[test]
fn an_import_preserves_position_owner_name_and_statistics_and_credits_wallets() -> Result<()> {
    let (_original_server, server) = start_imported_world(Server::builder())?;
    let (alice, bob) = (server.join("alice")?, server.join("bob")?);
    wait_for_import(&server)?;
    assert_eq!(
        (get_wallet_balance(&server, "alice")?, get_wallet_balance(&server, "bob")?),
        (from_mg(455), from_mg(250))
    );
    assert!(
        server.read_log().contains("Imported minislots:golden7s at (0,1,2); 455 Mg went into the wallet of alice.")
    );
    assert_eq!(server.run_lua("return core.get_node(vector.new(0, 1, 2)).param2")?, 2);

    bob.right_click(CABINET_POS)?;
    assert!(get_open_form(&bob)?.has_field("spin"));
    bob.press_button("admin")?;
    let texts = get_open_form(&bob)?.get_texts().join("|");
    for expected in
        ["Bob; Lucky", "Money in|500 Mg", "Spins|5", "Bets|45 Mg", "Installed|2027-01-02", "The server takes the bets"]
    {
        assert!(texts.contains(expected), "{expected} is not in {texts}");
    }

    alice.place([-2, 1, 2])?;
    assert_eq!(
        (get_wallet_balance(&server, "alice")?, alice.get_inventory().count_items("minislots:golden7s")),
        (from_mg(455 + 77), 0)
    );
    alice.right_click([-2, 1, 2])?;
    alice.press_button("admin")?;
    assert!(get_open_form(&alice)?.contains_text("Alice Arcade"));
    assert_consistent(&server)
}

#[test]
fn an_imported_balance_disables_the_fallback_money() -> Result<()> {
    let server = Server::builder().with_game_under_test().start()?;
    let alice = server.join("alice")?;
    server.run_lua(FIXTURE)?;
    alice.right_click(CABINET_POS)?;
    alice.run_command("/casino cashout notes")?;
    assert_eq!(get_wallet_balance(&server, "alice")?, from_mg(455));
    assert!(server.read_log().contains("This world has had other money"));
    Ok(())
}

#[test]
fn a_balance_is_imported_once_across_a_crash_and_in_creative_mode() -> Result<()> {
    let (original_server, mut server) = start_imported_world(
        Server::builder().with_setting("creative_mode", true).with_setting("server_map_save_interval", 1000),
    )?;
    let alice = server.join("alice")?;
    wait_for_import(&server)?;
    alice.place([-2, 1, 2])?;
    alice.place([-3, 1, 2])?;
    server.kill();
    for file in ["map.sqlite", "players.sqlite"] {
        fs::copy(original_server.get_world_directory().join(file), server.get_world_directory().join(file))?;
    }
    server.restart()?;
    let alice = server.join("alice")?;
    wait_for_import(&server)?;
    alice.wait_for_inventory(|inventory| inventory.count_items("minislots:golden7s") == 0)?;
    assert_eq!(
        (get_wallet_balance(&server, "alice")?, get_wallet_balance(&server, "bob")?),
        (from_mg(455 + 77), from_mg(250))
    );
    assert_consistent(&server)
}

#[test]
fn no_balance_is_imported_if_import_balances_is_false() -> Result<()> {
    let (_original_server, server) =
        start_imported_world(Server::builder().with_setting("minislots.import_balances", false))?;
    let alice = server.join("alice")?;
    wait_for_import(&server)?;
    alice.place([-2, 1, 2])?;
    assert_eq!(open_ledger(&server)?.run_audit()?.wallets, from_mg(0));
    assert_eq!(server.read_log().matches("Not importing").count(), 3);
    Ok(())
}

#[test]
fn copies_of_a_machine_pay_its_balance_once_and_a_restored_ledger_keeps_it() -> Result<()> {
    let mut server = Server::builder().with_packaged_mod("worldedit").start()?;
    let backup = back_up_ledger(&mut server)?;
    let alice = server.join("alice")?;
    server.run_lua(&format!("{FIXTURE} worldedit.stack(vector.new(0, 1, 2), vector.new(0, 1, 2), 'z', 3)"))?;
    server.wait_until("return core.get_meta(vector.new(0, 1, 5)):contains('balance')")?;
    for z in 2..=5 {
        alice.right_click([0, 1, z])?;
    }
    assert_eq!(get_wallet_balance(&server, "alice")?, from_mg(455));
    restore_ledger(&mut server, &backup)?;
    server.restart()?;
    assert!(server.join("alice")?.run_command("/casino balance")?.contains("Wallet: 455 Mg"));
    assert_consistent(&server)
}
