//! Changes to a player or a cabinet during a round.

use std::fs;

use anyhow::Result;
use minislots::ledger::{Account, House};
use testbed::{Player, Server, files};

use crate::support::*;

/// Joins `name`, deposits 10 Mg at the machine `slow`, and starts a long playback of a 5 Mg win for a 1 Mg bet.
pub fn start_slow_round(server: &Server, name: &str) -> Result<Player> {
    place_cabinet(server, "slow", CABINET_POS)?;
    let player = join_at_cabinet(server, name, 10)?;
    player.press_button("spin")?;
    assert!(get_open_form(&player)?.has_field("skip"));
    Ok(player)
}

/// Plays one round in the open form of `player`, and skips its playback.
pub fn start_spin(player: &Player) -> Result<()> {
    player.press_button("spin")?;
    player.submit_fields(&[("skip", "")])
}

#[test]
fn a_round_is_paid_if_its_player_leaves_dies_or_is_teleported_during_playback() -> Result<()> {
    let server = configure_server().with_setting("enable_damage", true).start()?;
    let (alice, bob, carol) =
        (start_slow_round(&server, "alice")?, start_slow_round(&server, "bob")?, start_slow_round(&server, "carol")?);
    alice.leave();
    server.run_lua("core.get_player_by_name('bob'):set_hp(0)")?;
    bob.wait_for_chat("Your last spin won 5 Mg")?;
    server.run_lua("core.get_player_by_name('carol'):set_pos(vector.new(30, 0.5, 30))")?;
    carol.submit_fields(&[("skip", ""), ("spin", "")])?;
    carol.wait_for_chat("too far away")?;
    start_slow_round(&server, "dave")?.drop_connection();
    let alice = server.join("alice")?;
    for name in ["alice", "bob", "carol", "dave"] {
        assert_eq!(get_wallet_balance(&server, name)?, from_mg(14), "{name}");
    }
    alice.right_click(CABINET_POS)?;
    start_spin(&alice)?;
    assert_eq!(read_display(&get_open_form(&alice)?, "balance"), Some(from_mg(18)));
    assert_consistent(&server)
}

#[test]
fn a_cabinet_whose_map_block_unloads_during_playback_works_after_the_reload() -> Result<()> {
    let server = configure_server()
        .with_setting("server_unload_unused_data_timeout", 1)
        .with_setting("active_block_range", 1)
        .start()?;
    let alice = start_slow_round(&server, "alice")?;
    unload_and_reload_block(&server, "alice", "vector.new(0, 1, 2)")?;
    alice.right_click(CABINET_POS)?;
    start_spin(&alice)?;
    assert_eq!(read_display(&get_open_form(&alice)?, "balance"), Some(from_mg(18)));
    assert_eq!(
        open_ledger(&server)?
            .list_busiest_cabinets(9)?
            .iter()
            .map(|record| record.statistics.spins)
            .collect::<Vec<_>>(),
        [2]
    );
    assert_consistent(&server)
}

/// Teleports the player `name` away until the map block at `pos` is unloaded, and back until it is reloaded.
pub fn unload_and_reload_block(server: &Server, name: &str, pos: &str) -> Result<()> {
    let player = format!("core.get_player_by_name('{name}')");
    server
        .run_lua(&format!("testbed.original_pos = {player}:get_pos(); {player}:set_pos(vector.new(500, 0.5, 500))"))?;
    server.wait_until(&format!("return not core.get_node_or_nil({pos})"))?;
    server.run_lua(&format!("{player}:set_pos(testbed.original_pos)"))?;
    server.wait_until(&format!("return core.get_node_or_nil({pos})")).map(drop)
}

#[test]
fn lowering_the_bet_limit_or_emptying_the_house_during_playback_affects_only_later_rounds() -> Result<()> {
    let server = configure_server().start()?;
    let bob = server.join("bob")?;
    server.give_items("bob", "minislots:slow")?;
    server.give_items("bob", "currency:minegeld_100")?;
    bob.run_command("/casino deposit")?;
    bob.place(CABINET_POS)?;
    bob.right_click(CABINET_POS)?;
    bob.press_button("admin")?;
    bob.submit_fields(&[("fund", ""), ("amount", "100")])?;
    let alice = join_at_cabinet(&server, "alice", 10)?;
    alice.press_button("bet_2")?;
    alice.press_button("spin")?;
    bob.submit_fields(&[("save", ""), ("largest_bet", "1")])?;
    alice.press_button("skip")?;
    assert_eq!(
        ["win", "bet"].map(|label| read_display(&alice.get_open_form()?, label)),
        [Some(from_mg(10)), Some(from_mg(1))]
    );

    // Alice's form is stale: it has a spin button, although the house can no longer cover the bet.
    bob.submit_fields(&[("draw", ""), ("amount", "all")])?;
    alice.press_button("spin")?;
    assert!(!get_open_form(&alice)?.has_field("skip"));
    let house_balance = open_ledger(&server)?.get_balance(Account::House(&House::Player("bob".into())))?;
    assert_eq!(
        [get_wallet_balance(&server, "alice")?, get_wallet_balance(&server, "bob")?, house_balance],
        [from_mg(18), from_mg(92), from_mg(0)]
    );
    assert_consistent(&server)
}

#[test]
fn fields_that_are_stale_out_of_range_disabled_or_flooded_conserve_money() -> Result<()> {
    let server = configure_server().start()?;
    place_cabinet(&server, "never", CABINET_POS)?;
    let alice = join_at_cabinet(&server, "alice", 3)?;
    let submit_field = |field| alice.submit_fields_to("minislots", &[(field, "")]);
    alice.close_form()?;
    ["spin", "cout"].into_iter().try_for_each(submit_field)?;
    alice.right_click(CABINET_POS)?;
    alice.move_to([20.0, 0.5, 0.0])?;
    ["spin", "cout"].into_iter().try_for_each(submit_field)?;
    assert_eq!(get_wallet_balance(&server, "alice")?, from_mg(3));

    alice.move_to([0.0, 0.5, 0.0])?;
    alice.right_click(CABINET_POS)?;
    alice.set_nonblocking(true);
    ["spin", "skip"].into_iter().cycle().take(1000).try_for_each(submit_field)?;
    alice.sync()?;
    assert_eq!(
        (get_wallet_balance(&server, "alice")?, open_ledger(&server)?.list_history("alice", 9)?.len()),
        (from_mg(0), 3)
    );

    server.give_items("alice", "currency:minegeld_10 7")?;
    alice.clear_history();
    for _ in 0..200 {
        ["cslot", "insert", "back", "cout", "notes"].into_iter().try_for_each(submit_field)?;
        alice.send_chat("/casino cashout notes")?;
    }
    alice.set_nonblocking(false);
    alice.close_form()?;
    let audit = open_ledger(&server)?.run_audit()?;
    assert_eq!(count_carried_money(&alice) + audit.wallets + audit.vouchers, from_mg(70));
    assert!(alice.get_form_history().len() < 500, "the rate limit did not apply");
    assert_consistent(&server)
}

#[test]
fn changing_or_removing_a_machine_between_restarts_preserves_balances() -> Result<()> {
    let mut server = configure_server().start()?;
    let _alice = start_slow_round(&server, "alice")?;
    server.stop()?;
    let changed_definition = "minislots.register_machine({name = 'slow', reels = {{'x'}, {'x'}, {'x'}, {'x'}},
        lines = {{1, 1, 1, 1}}, betbuttons = {3}, runs = {x = {[4] = 2}}})";
    fs::write(server.get_mod_directory("deterministic_machines").join("init.lua"), changed_definition)?;
    server.restart()?;
    let alice = server.join("alice")?;
    alice.right_click(CABINET_POS)?;
    start_spin(&alice)?;
    alice.press_button("history")?;
    assert_eq!(get_wallet_balance(&server, "alice")?, from_mg(17));

    server.stop()?;
    files::remove_directory(&server.get_mod_directory("deterministic_machines"))?;
    server.restart()?;
    let alice = server.join("alice")?;
    place_cabinet(&server, "golden7s", [1, 1, 2])?;
    alice.right_click([1, 1, 2])?;
    alice.press_button("history")?;
    assert!(
        get_open_form(&alice)?.contains_text("slow")
            && alice.run_command("/casino history")?.contains("slow: bet 3 Mg, won 6 Mg")
    );
    alice.run_command("/casino cashout notes")?;
    assert_eq!(count_carried_money(&alice), from_mg(17));
    assert_consistent(&server)
}

#[test]
fn a_fuzzed_lua_definition_is_rejected_or_accepted_without_a_panic() -> Result<()> {
    let server =
        Server::builder().with_bare_game().with_lua_mod("definitions", include_str!("definitions.lua")).start()?;
    let fuzz_result = server.run_lua("return minislots.fuzzed")?;
    assert_eq!(fuzz_result["faults"], serde_json::json!([]));
    assert!(fuzz_result["accepted"].as_u64() > Some(50) && fuzz_result["refused"].as_u64() > Some(50), "{fuzz_result}");
    Ok(())
}
