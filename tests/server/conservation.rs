//! No order of crashes, restores, copies and account deletions creates or loses money.

use std::process::Command;

use anyhow::Result;
use minislots::store::FILE_NAME;
use testbed::Server;

use crate::stations::{assert_reply, join_as_admin};
use crate::support::*;

#[test]
fn recovery_pays_nothing_out_of_a_deposit_that_a_crash_has_undone() -> Result<()> {
    let mut server = Server::builder().with_setting("server_map_save_interval", 1000).start()?;
    let players = [server.join("alice")?, server.join("bob")?];
    for (player, cashout) in players.iter().zip(["/casino cashout notes", "/casino cashout"]) {
        // These stand for notes from a chest: the crash takes them out of the inventory again.
        server.give_items(player.get_name(), "currency:minegeld_100 50")?;
        player.run_command("/casino deposit")?;
        player.run_command(cashout)?;
    }
    // The second crash repeats the recovery.
    for _ in 0..2 {
        server.kill();
        server.restart()?;
        for name in ["alice", "bob"] {
            let player = server.join(name)?;
            player.run_command("/casino balance")?;
            assert_eq!(
                (player.get_inventory().iter_items().count(), get_wallet_balance(&server, name)?),
                (0, from_mg(0)),
                "{name}"
            );
            player.drop_connection();
        }
    }
    assert_eq!(open_ledger(&server)?.run_audit()?.vouchers, from_mg(0));
    assert_consistent(&server)
}

#[test]
fn a_copied_cabinet_leaves_the_name_limit_and_statistics_of_the_original_alone() -> Result<()> {
    let server = configure_server().with_packaged_mod("worldedit").start()?;
    let alice = join_as_admin(&server, "alice")?;
    place_cabinet(&server, "never", CABINET_POS)?;
    alice.right_click(CABINET_POS)?;
    alice.press_button("spin")?;
    wait_until_idle(&alice)?;
    alice.press_button("admin")?;
    alice.submit_fields(&[("save", ""), ("casino", "Lucky Strike"), ("largest_bet", "77")])?;
    server.run_lua("worldedit.copy(vector.new(0, 1, 2), vector.new(0, 1, 2), 'x', 2)")?;
    alice.dig([2, 1, 2])?;
    alice.wield_item("minislots:never")?;
    alice.place([-2, 1, 2])?;
    for (pos, spins) in [(CABINET_POS, "Spins|1"), ([-2, 1, 2], "Spins|0")] {
        alice.right_click(pos)?;
        alice.press_button("admin")?;
        let texts = get_open_form(&alice)?.get_texts().join("|");
        assert!(["Lucky Strike", "77", spins].iter().all(|expected| texts.contains(expected)), "{texts}");
    }
    assert_consistent(&server)
}

#[test]
fn a_deleted_accounts_wallet_and_house_are_set_aside_until_an_operator_gives_them_back() -> Result<()> {
    let mut server = configure_server().start()?;
    let bob = server.join("bob")?;
    server.give_items("bob", "minislots:never")?;
    server.give_items("bob", "currency:minegeld_100 3")?;
    bob.place(CABINET_POS)?;
    bob.run_command("/casino deposit")?;
    bob.right_click(CABINET_POS)?;
    bob.press_button("admin")?;
    bob.submit_fields(&[("fund", ""), ("amount", "100")])?;
    let backup = back_up_ledger(&mut server)?;
    server.run_lua("core.remove_player('bob') core.get_auth_handler().delete_auth('bob')")?;
    assert_reply(&server.join("bob")?, "/casino balance", "Wallet: 0 Mg");
    restore_ledger(&mut server, &backup)?;
    let (alice, bob) = (join_as_admin(&server, "alice")?, server.join("bob")?);
    assert_eq!(bob.run_command("/casino balance")?.trim(), "Wallet: 0 Mg. Bet so far: 0 Mg. Won: 0 Mg.");

    assert_reply(&alice, "/casinoadmin unclaimed", "bob#1: wallet 200 Mg, house 100 Mg");
    assert_reply(&alice, "/casinoadmin giveback bob", "House: 100 Mg");
    assert_reply(&alice, "/casinoadmin giveback bob", "matches no deleted account");
    server.restart()?;
    assert_reply(&server.join("bob")?, "/casino balance", "Wallet: 200 Mg");
    assert_consistent(&server)
}

#[test]
fn rounds_survive_a_mod_that_reads_the_ledger_an_outside_backup_and_a_kill() -> Result<()> {
    let mut server = configure_server().start()?;
    place_cabinet(&server, "sure", CABINET_POS)?;
    let alice = join_at_cabinet(&server, "alice", 10)?;
    server.run_lua(&format!(
        "for _, suffix in ipairs({{'', '-wal', '-shm'}}) do io.open(core.get_worldpath() .. '/{FILE_NAME}' .. suffix):close() end"
    ))?;
    let backup = Command::new("sqlite3")
        .args([FILE_NAME, "VACUUM INTO 'backup.sqlite'"])
        .current_dir(server.get_world_directory())
        .status();
    assert!(backup?.success());
    alice.press_button("spin")?;
    assert_eq!(read_display(&wait_until_idle(&alice)?, "balance"), Some(from_mg(14)));
    server.kill();
    server.restart()?;
    assert_eq!(get_wallet_balance(&server, "alice")?, from_mg(14));
    assert_consistent(&server)
}

#[test]
fn no_round_is_played_once_the_wal_has_been_deleted() -> Result<()> {
    let server = configure_server().start()?;
    place_cabinet(&server, "sure", CABINET_POS)?;
    let alice = join_at_cabinet(&server, "alice", 10)?;
    std::fs::remove_file(server.get_world_directory().join(format!("{FILE_NAME}-wal")))?;
    alice.press_button("spin")?;
    alice.wait_for_chat("was moved, deleted or replaced")?;
    assert_eq!(alice.get_open_form(), None);
    Ok(())
}

#[test]
fn money_that_is_registered_by_an_alias_is_accepted_and_an_unknown_item_is_reported() -> Result<()> {
    let chips = "minislots.register_money('chip', 500)
                 minislots.register_money('chips:typo', 1)
                 core.register_craftitem('chips:chip', {})
                 core.register_alias('chip', 'chips:chip')";
    let server = Server::builder()
        .with_lua_mod("chips", chips)
        .with_setting("minislots.slots.blocks.winning", "no:block")
        .start()?;
    let alice = server.join("alice")?;
    server.give_items("alice", "chips:chip 2")?;
    assert_reply(&alice, "/casino deposit", "Wallet: 1,000 Mg");
    alice.run_command("/casino cashout notes")?;
    assert_eq!(alice.get_inventory().count_items("chips:chip"), 2);
    assert!(server.read_log().contains("no item or alias \"chips:typo\" is registered"));
    assert!(server.read_log().contains("There is no block \"no:block\""));
    Ok(())
}
