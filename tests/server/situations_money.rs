//! Vouchers, notes and player files that are copied, edited, removed or rolled back.

use std::fs;

use anyhow::{Context, Result};
use minislots::common::Money;
use testbed::{Player, Server, Slot};

use crate::support::*;

/// Returns the item string of the first voucher in the inventory of the player `name`.
pub fn find_voucher(server: &Server, name: &str) -> Result<String> {
    let stack = server.run_lua(&format!(
        "for _, stack in ipairs(core.get_player_by_name('{name}'):get_inventory():get_list('main')) do
             if stack:get_name() == 'minislots:voucher' then return stack end
         end"
    ))?;
    Ok(stack.as_str().context("the inventory has no voucher")?.to_owned())
}

fn issue_voucher(server: &Server, player: &Player, amount_mg: u32) -> Result<String> {
    server.give_items(player.get_name(), &format!("currency:minegeld {amount_mg}"))?;
    player.run_command(&format!("/casino deposit {amount_mg}"))?;
    player.run_command("/casino cashout")?;
    find_voucher(server, player.get_name())
}

/// Runs `code` with `stack` bound to the first slot of the player `name`, and writes `stack` back.
fn edit_first_stack(server: &Server, name: &str, code: &str) -> Result<()> {
    let inventory = format!("core.get_player_by_name('{name}'):get_inventory()");
    server
        .run_lua(&format!(
            "local stack = {inventory}:get_stack('main', 1); {code}; {inventory}:set_stack('main', 1, stack)"
        ))
        .map(drop)
}

#[test]
fn a_voucher_that_is_copied_stacked_or_edited_pays_its_amount_once() -> Result<()> {
    let server = configure_server().start()?;
    place_cabinet(&server, "sure", CABINET_POS)?;
    let alice = server.join("alice")?;
    server.give_items("alice", &issue_voucher(&server, &alice, 30)?)?;
    let edits = "stack:set_count(50); stack:get_meta():set_string('description', 'Voucher for 9,999 Mg')
                 stack:get_meta():set_string('amount', '999900')";
    edit_first_stack(&server, "alice", edits)?;
    (0..2).try_for_each(|_| alice.right_click(CABINET_POS))?;
    assert!(get_open_form(&alice)?.contains_text("already been used"));
    for serial in ["string.rep('0', 32)", "'\\255]; DROP TABLE vouchers'", "string.rep('F', 9999)", "''"] {
        edit_first_stack(&server, "alice", &format!("stack:get_meta():set_string('serial', {serial})"))?;
        alice.right_click(CABINET_POS)?;
        assert!(get_open_form(&alice)?.contains_text("does not know that voucher"), "{serial}");
    }
    alice.run_command("/casino deposit")?;
    assert_eq!(get_wallet_balance(&server, "alice")?, from_mg(30));
    assert_consistent(&server)
}

#[test]
fn a_concurrently_redeemed_voucher_pays_once_and_one_from_another_world_is_rejected() -> Result<()> {
    let (server, other_server) = (configure_server().start()?, Server::builder().start()?);
    place_cabinet(&server, "sure", CABINET_POS)?;
    let [alice, bob, carol] = [server.join("alice")?, server.join("bob")?, server.join("carol")?];
    server.give_items("bob", &issue_voucher(&server, &alice, 30)?)?;
    server.give_items("carol", &issue_voucher(&other_server, &other_server.join("carol")?, 30)?)?;
    for player in [&alice, &bob, &carol] {
        player.set_nonblocking(true);
        player.right_click(CABINET_POS)?;
    }
    [&alice, &bob, &carol].into_iter().try_for_each(Player::sync)?;
    assert!(
        get_open_form(&carol)?.contains_text("does not know that voucher")
            && carol.get_inventory().count_items("minislots:voucher") == 1
    );
    assert_eq!(get_wallet_balance(&server, "alice")? + get_wallet_balance(&server, "bob")?, from_mg(30));
    assert_eq!(open_ledger(&server)?.run_audit()?.wallets, from_mg(30));
    assert_consistent(&server)
}

#[test]
fn removing_a_player_or_restoring_the_player_database_replays_no_transfer() -> Result<()> {
    let mut server = Server::builder().start()?;
    let alice = server.join("alice")?;
    server.give_items("alice", "currency:minegeld_10 10")?;
    alice.run_command("/casino deposit")?;
    server.stop()?;
    let database_path = server.get_world_directory().join("players.sqlite");
    let backup = fs::read(&database_path)?;
    server.restart()?;
    let (admin, alice) = (server.join("admin")?, server.join("alice")?);
    server.grant_privileges("admin", "server")?;
    alice.run_command("/casino cashout notes 30")?;
    alice.leave();
    server.wait_until("return not core.get_player_by_name('alice')")?;
    server.run_lua("core.after(1, function() testbed.saved = true end)")?;
    server.wait_until("return testbed.saved")?;
    assert!(admin.run_command("/remove_player alice")?.contains("removed"));
    let alice = server.join("alice")?;
    assert_eq!((count_carried_money(&alice), get_wallet_balance(&server, "alice")?), (from_mg(0), from_mg(70)));

    alice.run_command("/casino cashout notes 20")?;
    server.stop()?;
    fs::write(database_path, backup)?;
    server.restart()?;
    assert_eq!(
        (count_carried_money(&server.join("alice")?), get_wallet_balance(&server, "alice")?),
        (from_mg(0), from_mg(50))
    );
    assert_consistent(&server)
}

#[test]
fn an_immediate_rejoin_after_a_deposit_duplicates_no_notes() -> Result<()> {
    let coins = "core.register_craftitem(':currency:minegeld', {}); minislots.register_money('currency:minegeld', 1)";
    let mut server = Server::builder()
        .with_bare_game()
        .with_lua_mod("coins", coins)
        .with_setting("testbed.hasty_rejoin", true)
        .start()?;
    let _alice = server.join("alice")?;
    server.give_items("alice", "currency:minegeld 90")?;
    server.set_setting("server_map_save_interval", 600);
    server.restart()?;
    let mut alice = server.join("alice")?;
    for deposited_mg in [10, 20, 30] {
        alice.run_command("/casino deposit 10")?;
        alice.leave();
        // Luanti 5.15 may load a stale inventory, or crash. Recovery must reconcile whichever state it saves.
        drop(server.join("alice"));
        let _ = server.stop();
        server.restart()?;
        alice = server.join("alice")?;
        assert_eq!(
            (count_carried_money(&alice), get_wallet_balance(&server, "alice")?),
            (from_mg(90 - deposited_mg), from_mg(deposited_mg))
        );
    }
    assert_consistent(&server)
}

#[test]
fn a_crash_that_restores_wagered_notes_to_a_chest_overdraws_the_wallet() -> Result<()> {
    let mut server = configure_server().with_setting("server_map_save_interval", 600).start()?;
    place_cabinet(&server, "costly", CABINET_POS)?;
    let chest = "core.get_meta(vector.new(1, 1, 0)):get_inventory()";
    server.run_lua(&format!("core.set_node(vector.new(1, 1, 0), {{name = 'default:chest'}}); {chest}:add_item('main', 'currency:minegeld_100')"))?;
    let take_and_deposit = |alice: &Player| {
        alice.move_items(Slot::new("nodemeta:1,1,0", "main", 0), Slot::from_main_list(0), 0)?;
        alice.right_click(CABINET_POS)
    };
    server.restart()?;
    let alice = server.join("alice")?;
    take_and_deposit(&alice)?;
    alice.press_button("spin")?;
    server.kill();
    server.restart()?;
    let alice = server.join("alice")?;
    assert_eq!(server.run_lua(&format!("return {chest}:get_stack('main', 1)"))?, "currency:minegeld_100");
    assert_eq!(get_wallet_balance(&server, "alice")?, -from_mg(100));
    assert!(alice.run_command("/casino cashout")?.contains("nothing to cash out"));
    take_and_deposit(&alice)?;
    assert_eq!((count_carried_money(&alice), get_wallet_balance(&server, "alice")?), (from_mg(0), from_mg(0)));
    assert_consistent(&server)
}

#[test]
fn amounts_above_32_bits_and_above_the_stack_limit_are_exact() -> Result<()> {
    let bars =
        "core.register_craftitem('bars:bar', {stack_max = 65535}); minislots.register_money('bars:bar', 1000000)";
    let mut server =
        configure_server().with_lua_mod("bars", bars).with_setting("server_map_save_interval", 600).start()?;
    place_cabinet(&server, "sure", CABINET_POS)?;
    let _alice = server.join("alice")?;
    server.grant_privileges("alice", "server")?;
    server.restart()?;
    let (alice, total) = (server.join("alice")?, Money::from_cents(14_000_000_123_405));
    alice.run_command(&format!("/casinoadmin credit alice {}", total.to_plain_string()))?;
    alice.right_click(CABINET_POS)?;
    assert_eq!(read_display(&get_open_form(&alice)?, "balance"), Some(total));
    alice.press_button("cout")?;
    alice.press_button("notes")?;
    server.kill();
    server.restart()?;
    let alice = server.join("alice")?;
    assert_eq!(
        (alice.get_inventory().count_items("bars:bar"), count_carried_money(&alice).cents()),
        (140_000, 123_405)
    );
    alice.run_command("/casino deposit")?;
    assert_eq!((get_wallet_balance(&server, "alice")?, alice.get_inventory().iter_items().count()), (total, 0));
    assert_consistent(&server)
}
