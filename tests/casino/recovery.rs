//! Transfer recovery after crashes, immediate rejoins and restored backups.

use std::fs;

use minislots::common::Money;
use minislots::host::{Event, Stack};
use minislots::services::wallet::VOUCHER_ITEM;
use minislots::store::FILE_NAME;

use crate::fake_world::{ADMIN, FakePlayer, SLOT_COUNT};
use crate::machines::{CALLBACK, create_high_hit_rate_machine, create_winning_machine};
use crate::simulation::{CABINET_POS, Simulation, mg};

fn create_simulation(note_count: u32) -> Simulation {
    let mut simulation = Simulation::new(1);
    simulation.join_with_notes("alice", note_count);
    simulation
}

/// Alice has 100 Mg in her wallet, and the deposit is saved and confirmed.
fn create_simulation_with_deposit() -> Simulation {
    let mut simulation = create_simulation(10);
    simulation.run_command("alice", "/casino deposit");
    simulation.advance_time(11.0);
    simulation
}

fn crash_and_rejoin(simulation: &mut Simulation) -> (Money, Money) {
    simulation.crash();
    simulation.join("alice");
    simulation.assert_consistent();
    simulation.get_holdings("alice")
}

fn list_vouchers(simulation: &Simulation, player: &str) -> Vec<Stack> {
    simulation.edit_player(player, |state| {
        state.inventory.slots.iter().filter(|stack| stack.item == VOUCHER_ITEM).cloned().collect()
    })
}

#[test]
fn an_unsaved_deposit_is_replayed_after_every_crash() {
    let mut simulation = create_simulation(10);
    simulation.run_command("alice", "/casino deposit 30");
    (0..3).for_each(|_| assert_eq!(crash_and_rejoin(&mut simulation), (mg(70), mg(30))));
}

#[test]
fn a_transfer_that_was_saved_is_not_repeated() {
    let mut simulation = create_simulation_with_deposit();
    simulation.run_command("alice", "/casino cashout notes 40");
    simulation.leave("alice");
    assert_eq!(crash_and_rejoin(&mut simulation), (mg(40), mg(60)));
}

#[test]
fn unsaved_note_and_voucher_withdrawals_are_replayed() {
    let mut simulation = create_simulation_with_deposit();
    simulation.run_command("alice", "/casino cashout notes 40");
    simulation.run_command("alice", "/casino cashout");
    let printed = list_vouchers(&simulation, "alice");
    assert_eq!(crash_and_rejoin(&mut simulation), (mg(40), mg(0)));
    assert_eq!((printed.len(), list_vouchers(&simulation, "alice")), (1, printed));
}

#[test]
fn a_voucher_that_was_redeemed_before_a_crash_is_taken_again() {
    let mut simulation = create_simulation_with_deposit();
    simulation.run_command("alice", "/casino cashout");
    simulation.save_players();
    simulation.run_command("alice", "/casino deposit");
    assert_eq!(crash_and_rejoin(&mut simulation), (mg(0), mg(100)));
    assert_eq!(list_vouchers(&simulation, "alice"), []);
}

#[test]
fn a_replayed_withdrawal_into_a_full_inventory_is_refunded_once() {
    let mut simulation = create_simulation_with_deposit();
    (0..SLOT_COUNT).for_each(|_| simulation.give_items("alice", "dirt", 1));
    simulation.save_players();
    simulation.edit_player("alice", |state| state.inventory.slots.fill(Stack::default()));
    simulation.run_command("alice", "/casino cashout notes 40");
    simulation.run_command("alice", "/casino cashout");
    (0..2).for_each(|_| assert_eq!(crash_and_rejoin(&mut simulation), (mg(0), mg(100))));
}

#[test]
fn deposited_notes_missing_after_a_crash_are_debited_once_and_the_debt_blocks_play() {
    let mut simulation = create_simulation(3);
    simulation.install_machine(create_winning_machine("sure", ""), CABINET_POS, None);
    simulation.give_items("alice", "note:10", 7);
    simulation.run_command("alice", "/casino deposit");
    simulation.run_command(crate::fake_world::ADMIN, "/casinoadmin debit alice 100");
    (0..2).for_each(|_| assert_eq!(crash_and_rejoin(&mut simulation), (mg(0), -mg(70))));
    simulation.use_cabinet("alice", CABINET_POS);
    assert_eq!(simulation.spin("alice"), None);
    assert!(simulation.run_command("alice", "/casino cashout notes").contains("nothing to cash out"));
    simulation.give_items("alice", "note:10", 10);
    simulation.run_command("alice", "/casino deposit");
    assert_eq!(simulation.get_wallet_balance("alice"), mg(30));
}

#[test]
fn one_long_step_confirms_nothing_before_its_save() {
    let mut simulation = create_simulation(10);
    simulation.run_command("alice", "/casino deposit");
    simulation.step_without_save(60.0);
    assert_eq!(crash_and_rejoin(&mut simulation), (mg(0), mg(100)));
}

#[test]
fn a_long_step_after_leaving_confirms_nothing_before_the_last_save() {
    let mut simulation = create_simulation(10);
    simulation.run_command("alice", "/casino deposit");
    simulation.disconnect("alice");
    [2.0, 0.1].into_iter().for_each(|seconds| simulation.step(seconds));
    assert_eq!(crash_and_rejoin(&mut simulation), (mg(0), mg(100)));
}

#[test]
fn a_transfer_waits_for_the_servers_own_save_interval() {
    let mut simulation = create_simulation(10);
    simulation.world.settings.borrow_mut().insert("server_map_save_interval".into(), "60".into());
    crash_and_rejoin(&mut simulation);
    simulation.run_command("alice", "/casino deposit");
    (0..110).for_each(|_| simulation.step_without_save(1.0));
    assert_eq!(crash_and_rejoin(&mut simulation), (mg(0), mg(100)));
}

#[test]
fn rejoining_before_the_engine_saves_duplicates_no_money() {
    let mut simulation = create_simulation(10);
    simulation.run_command("alice", "/casino deposit");
    simulation.disconnect("alice");
    simulation.join("alice");
    assert_eq!(simulation.get_holdings("alice"), (mg(0), mg(100)));
}

#[test]
fn rejoining_before_the_player_object_is_available_duplicates_no_money() {
    for server_stops in [false, true] {
        let mut simulation = create_simulation(10);
        simulation.run_command("alice", "/casino deposit");
        simulation.disconnect("alice");
        simulation.send_event(Event::Join { player: "alice".into() });
        if server_stops {
            simulation.advance_time(2.0);
            simulation.stop();
            simulation.start();
            simulation.join("alice");
        } else {
            simulation.world.online.replace(simulation.saved.clone());
            simulation.advance_time(1.5);
        }
        assert_eq!(simulation.get_holdings("alice"), (mg(0), mg(100)));
    }
}

#[test]
fn confirmed_transfers_are_not_replayed_for_a_removed_player() {
    let endings: [fn(&mut Simulation); 3] = [
        |simulation| {
            simulation.leave("alice");
            simulation.advance_time(1.0);
        },
        |simulation| {
            simulation.advance_time(11.0);
            simulation.crash();
        },
        |simulation| {
            simulation.stop();
            simulation.start();
        },
    ];
    for ending in endings {
        let mut simulation = create_simulation_with_deposit();
        simulation.run_command("alice", "/casino cashout notes 40");
        ending(&mut simulation);
        simulation.saved.insert("alice".into(), FakePlayer::default());
        simulation.join("alice");
        assert_eq!(simulation.get_holdings("alice"), (mg(0), mg(60)));
    }
}

/// Backs up the ledger, runs `action`, and restores only the ledger file.
fn restore_after(simulation: &mut Simulation, action: impl FnOnce(&mut Simulation)) {
    let path = simulation.directory.path().join(FILE_NAME);
    simulation.stop();
    let backup = fs::read(&path).unwrap();
    simulation.start();
    simulation.join("alice");
    action(simulation);
    simulation.stop();
    fs::write(path, backup).unwrap();
    simulation.start();
}

#[test]
fn a_restored_ledger_catches_up_with_the_notes_that_went_in_and_out() {
    let mut simulation = create_simulation_with_deposit();
    restore_after(&mut simulation, |simulation| {
        simulation.run_command("alice", "/casino cashout notes 90");
        simulation.run_command("alice", "/casino deposit 20");
    });
    (0..2).for_each(|_| assert_eq!(crash_and_rejoin(&mut simulation), (mg(70), mg(30))));
}

#[test]
fn a_restored_ledger_pays_no_copy_of_a_voucher_that_was_used_since() {
    let mut simulation = create_simulation_with_deposit();
    simulation.run_command("alice", "/casino cashout");
    let copy = list_vouchers(&simulation, "alice").remove(0);
    restore_after(&mut simulation, |simulation| {
        for line in ["/casino deposit", "/casino cashout", "/casino deposit", "/casino cashout notes"] {
            simulation.run_command("alice", line);
        }
    });
    simulation.join("bob");
    simulation.edit_player("bob", |state| state.add(&copy));
    simulation.run_command("bob", "/casino deposit");
    assert_eq!(simulation.get_wallet_balance("bob"), mg(0));
    assert_eq!(crash_and_rejoin(&mut simulation), (mg(100), mg(0)));
}

#[test]
fn a_restored_ledger_refunds_a_cancelled_voucher_to_its_own_player() {
    let mut simulation = create_simulation_with_deposit();
    simulation.run_command("alice", "/casino cashout");
    let cancel = format!("/casinoadmin cancel {}", list_vouchers(&simulation, "alice")[0].meta["serial"]);
    restore_after(&mut simulation, |simulation| drop(simulation.run_command(ADMIN, &cancel)));
    assert_eq!((simulation.get_wallet_balance("alice"), simulation.get_wallet_balance(ADMIN)), (mg(100), mg(0)));
}

#[test]
fn a_deleted_ledger_pays_no_old_voucher_and_repeats_no_transfer() {
    let mut simulation = create_simulation_with_deposit();
    simulation.run_command("alice", "/casino cashout notes 40");
    simulation.run_command("alice", "/casino cashout");
    simulation.save_players();
    simulation.kill();
    fs::remove_file(simulation.directory.path().join(FILE_NAME)).unwrap();
    assert_eq!(crash_and_rejoin(&mut simulation), (mg(40), mg(0)));
    simulation.run_command("alice", "/casino deposit");
    assert_eq!(crash_and_rejoin(&mut simulation), (mg(0), mg(40)));
}

#[test]
fn a_panic_is_logged_and_costs_the_player_nothing() {
    let mut simulation = create_simulation_with_deposit();
    simulation.install_machine(create_high_hit_rate_machine("faulty", CALLBACK), CABINET_POS, None);
    simulation.use_cabinet("alice", CABINET_POS);
    let rounds: Vec<_> = std::iter::from_fn(|| simulation.spin("alice")).collect();
    assert!(simulation.errors[0].starts_with("a fault in Minislots itself: the test has set a bonus"));
    assert_eq!(
        simulation.get_wallet_balance("alice").as_mg(),
        rounds.iter().fold(100.0, |wallet, round| wallet + round.win - round.bet)
    );
}
