//! Stations under request floods, stale forms, disconnects and ledger outages.

use anyhow::Result;
use minislots::ledger::Account;
use minislots::store::FILE_NAME;
use testbed::{Server, poll_until};

use crate::stations::{
    FRAME, LEVER, ONE_TILE_PROFIT, configure_fast_stations, join_as_admin, start_mines_with_one_safe_tile,
};
use crate::support::*;

/// The expected balance of a player who started with 1,000 Mg, according to their settled rounds, and the round count.
fn compute_expected_balance(server: &Server, name: &str) -> Result<(minislots::common::Money, usize)> {
    let rounds = open_ledger(server)?.list_history(name, 999)?;
    Ok((from_mg(1000) + rounds.iter().map(|round| round.win - round.stake).sum(), rounds.len()))
}

#[test]
fn a_player_who_disconnects_during_a_round_is_paid_and_notified_and_the_station_is_released() -> Result<()> {
    let server = configure_fast_stations().with_setting("minislots.roulette.betting-seconds", 4).start()?;
    let (alice, bob) = (join_as_admin(&server, "alice")?, join_as_admin(&server, "bob")?);
    alice.run_command("/slotsadmin create")?;
    server.run_lua("assert(minislots.build_station('roulette', vector.new(0, 0, -9), 'north'))")?;
    alice.run_command("/roulette red 10")?;
    alice.punch(LEVER)?;
    alice.leave();
    poll_until("a spin by bob", || {
        bob.punch(LEVER).and_then(|()| Ok((compute_expected_balance(&server, "bob")?.1 > 0).then_some(())))
    })?;
    poll_until("the draw", || Ok((compute_expected_balance(&server, "alice")?.1 == 2).then_some(())))?;
    server.join("alice")?.wait_for_chat("Your 10 Mg on red")?;
    assert_eq!(get_wallet_balance(&server, "alice")?, compute_expected_balance(&server, "alice")?.0);
    assert_consistent(&server)
}

#[test]
fn stale_out_of_range_or_flooded_fields_pay_nothing_twice() -> Result<()> {
    let server = configure_fast_stations().start()?;
    let alice = join_as_admin(&server, "alice")?;
    alice.run_command("/minegameadmin create")?;
    let submit_button = |button| alice.submit_fields_to("minislots", &[(button, ""), ("mines", "1"), ("amount", "1")]);
    alice.right_click(FRAME)?;
    alice.close_form()?;
    submit_button("start")?;
    alice.right_click(FRAME)?;
    alice.move_to([40.0, 0.5, 0.0])?;
    submit_button("start")?;
    assert_eq!(get_wallet_balance(&server, "alice")?, from_mg(1000));

    alice.move_to([0.0, 0.5, 0.0])?;
    alice.right_click(FRAME)?;
    alice.set_nonblocking(true);
    ["start", "tile_0", "tile_0", "cashout", "cashout"].into_iter().cycle().take(1000).try_for_each(submit_button)?;
    alice.set_nonblocking(false);
    alice.run_command("/minegameadmin remove")?;
    ["cashout", "start"].into_iter().try_for_each(submit_button)?;
    let (expected_balance, round_count) = compute_expected_balance(&server, "alice")?;
    assert!(round_count > 0);
    assert_eq!(
        (get_wallet_balance(&server, "alice")?, open_ledger(&server)?.get_balance(Account::Stakes)?),
        (expected_balance, from_mg(0))
    );
    assert_consistent(&server)
}

#[test]
fn a_game_of_mines_that_a_locked_ledger_interrupts_is_cashed_out_afterwards() -> Result<()> {
    let server = configure_fast_stations().start()?;
    let alice = join_as_admin(&server, "alice")?;
    alice.run_command("/minegameadmin create")?;
    let before = start_mines_with_one_safe_tile(&server, &alice)?;
    let lock = rusqlite::Connection::open(server.get_world_directory().join(FILE_NAME))?;
    lock.execute_batch("BEGIN IMMEDIATE")?;
    alice.punch([1, 3, 4])?;
    alice.wait_for_chat("another program has locked")?;
    drop(lock);
    alice.wait_for_chat("Cashed out for 104.34 Mg")?;
    assert_eq!(get_wallet_balance(&server, "alice")?, before + ONE_TILE_PROFIT);
    Ok(())
}
