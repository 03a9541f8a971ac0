//! Complete rounds: RTP, pools, players' houses and the daily loss limit.

use minislots::common::Money;
use minislots::common::Pos;
use minislots::common::time::SECONDS_PER_DAY;
use minislots::games::reel_slots::mechanics::SlotMachine;
use minislots::games::reel_slots::odds::Rtp;
use minislots::ledger::{Account, House};

use crate::machines::*;
use crate::simulation::{CABINET_POS, Simulation, mg};

const SECOND_CABINET_POS: Pos = Pos { x: 1, ..CABINET_POS };

/// Plays the minimum bet on all lines. Returns the exact RTP, the observed RTP, and its standard error.
fn measure_rtp(game: SlotMachine, rounds: u32) -> (f64, f64, f64) {
    let exact = Rtp::compute_for_wager(&game, game.create_wager(None, None).unwrap()).get_total().unwrap();
    let mut simulation = Simulation::new(7);
    simulation.world.bonus.set(Some(4.5));
    simulation.install_machine(game, CABINET_POS, None);
    simulation.join("alice");
    simulation.credit("alice", 100_000_000);
    simulation.use_cabinet("alice", CABINET_POS);
    let (mut staked, mut won, mut squares) = (0.0, 0.0, 0.0);
    for _ in 0..rounds {
        let round = simulation.spin("alice").expect("the machine takes the bet");
        (staked, won, squares) = (staked + round.bet, won + round.win, squares + (round.win / round.bet).powi(2));
    }
    let gain = (simulation.get_wallet_balance("alice") - mg(100_000_000)).as_mg();
    assert!((gain - (won - staked)).abs() < 0.005, "the wallet gained {gain}, and the rounds {}", won - staked);
    simulation.assert_consistent();
    let (observed, rounds) = (1.0 + gain / staked, f64::from(rounds));
    (exact, observed, ((squares / rounds - observed * observed) / rounds).sqrt())
}

#[test]
fn the_observed_rtp_of_each_bonus_kind_matches_the_exact_rtp() {
    let plain = create_high_hit_rate_machine("plain", "");
    let without = Rtp::compute_for_wager(&plain, plain.create_wager(None, None).unwrap()).get_total().unwrap();
    for features in [FREE_SPINS, WHEEL, PICK, CALLBACK, POOL] {
        let (exact, observed, error) = measure_rtp(create_high_hit_rate_machine("frequent", features), 2000);
        assert!((observed - exact).abs() < 3.5 * error, "{features}: {observed} is not {exact} ± {error}");
        assert!(exact - without > 7.0 * error, "{features}: the run is too short to miss the bonus");
    }
}

#[test]
#[ignore = "cargo xtask soak"]
fn returns_of_the_built_in_machines_match_the_exact_rtp() {
    for name in ["golden7s", "golden7s_deluxe", "deep_mine", "crazy_monkey"] {
        let source =
            std::fs::read_to_string(testbed::project::get_repository_root().join(format!("machines/{name}.toml")))
                .unwrap();
        let (exact, observed, error) = measure_rtp(SlotMachine::from_toml(&source).unwrap(), 100_000);
        println!("{name}: 100,000 rounds returned {observed:.4} ± {error:.4}; exactly {exact:.4}");
        assert!((observed - exact).abs() < 3.5 * error);
    }
}

#[test]
fn two_jackpots_in_one_step_pay_the_pool_once() {
    let mut simulation = Simulation::new(1);
    // One spin in 10^9 wins this machine's pool. Another machine of that name replaces it once the pool has grown.
    let strip = format!("['a', {}]", ["'b'"; 999].join(", "));
    simulation.install_machine(
        create_machine("jackpot", &format!("symbols = {strip}\nbetbuttons = [10]\n{POOL}")),
        CABINET_POS,
        None,
    );
    for player in ["alice", "bob", "carol"] {
        simulation.join(player);
        simulation.credit(player, 100);
    }
    simulation.use_cabinet("carol", CABINET_POS);
    (0..10).for_each(|_| assert!(simulation.spin("carol").is_some()));
    simulation.install_machine(create_winning_machine("jackpot", POOL), SECOND_CABINET_POS, None);
    ["alice", "bob"].into_iter().for_each(|player| simulation.use_cabinet(player, SECOND_CABINET_POS));
    ["alice", "bob"].into_iter().for_each(|player| simulation.submit_fields(player, &[("spin", "")]));
    simulation.advance_time(20.0);
    let jackpots: Vec<_> = simulation.rounds.iter().map(|round| (round.player.as_str(), round.jackpot)).collect();
    // A fifth of each contribution is held back: alice's jackpot leaves 6.06 Mg as the start of bob's.
    assert_eq!(jackpots, [("alice", 24.24), ("bob", 6.3)]);
    assert_eq!(
        simulation.get_wallet_balance("alice") + simulation.get_wallet_balance("bob"),
        Money::from_cents(23_854)
    );
    assert_eq!(simulation.open_ledger().get_balance(Account::Pool("shared")).unwrap(), Money::from_cents(6));
    simulation.assert_consistent();
}

#[test]
fn a_player_owned_machine_conserves_money_when_a_bonus_exceeds_the_house_balance() {
    for features in [FREE_SPINS, CALLBACK] {
        let mut simulation = Simulation::new(3);
        simulation.world.bonus.set(Some(33.33));
        for player in ["alice", "owner"] {
            simulation.join(player);
            simulation.credit(player, 5000);
        }
        simulation.install_machine(
            create_high_hit_rate_machine("generous", &format!("{features}\n{POOL}")),
            CABINET_POS,
            Some("owner"),
        );
        let mut debts = 0;
        for _ in 0..400 {
            simulation.use_cabinet("alice", CABINET_POS);
            let owed = simulation.open_ledger().get_house_debt("owner").unwrap();
            if simulation.spin("alice").is_none() {
                simulation.transfer_house_funds("owner", CABINET_POS, "fund", "6");
                assert_eq!(simulation.open_ledger().get_house_debt("owner").unwrap(), (owed - mg(6)).max(Money::ZERO));
            } else {
                assert_eq!(owed, Money::ZERO, "a house that owes is closed");
                if simulation.open_ledger().get_balance(Account::House(&House::Player("owner".into()))).unwrap() > mg(6)
                {
                    simulation.transfer_house_funds("owner", CABINET_POS, "draw", "all");
                }
            }
            let audit = simulation.open_ledger().run_audit().unwrap();
            assert_eq!(audit.wallets + audit.player_houses + audit.pools, mg(10_000));
            assert_eq!((audit.server_houses, audit.problems), (Money::ZERO, vec![]));
            debts += u32::from(owed == Money::ZERO && audit.debts > Money::ZERO);
        }
        assert!(debts >= 2, "{features}: the bonus exceeded the house balance only {debts} times");
        let alice = simulation.open_ledger().get_totals(Account::Wallet("alice")).unwrap();
        assert_eq!(
            alice.balance + simulation.open_ledger().get_amount_owed_to("alice").unwrap(),
            mg(5000) - alice.wagered + alice.paid
        );
    }
}

#[test]
fn daily_losses_reset_at_midnight_and_a_raised_limit_applies_after_24_hours() {
    let mut simulation = Simulation::new(1);
    simulation.install_machine(create_losing_machine("never", ""), CABINET_POS, None);
    simulation.install_machine(create_winning_machine("sure", ""), SECOND_CABINET_POS, None);
    simulation.join("alice");
    simulation.credit("alice", 1000);
    let count_losing_spins = |simulation: &mut Simulation, hours_later: f64| {
        simulation.world.clock.set(simulation.world.clock.get() + hours_later / 24.0 * SECONDS_PER_DAY as f64);
        simulation.use_cabinet("alice", CABINET_POS);
        std::iter::from_fn(|| simulation.spin("alice")).count()
    };
    simulation.run_command("alice", "/casino limit 30");
    assert_eq!(count_losing_spins(&mut simulation, 20.0), 3);
    simulation.run_command("alice", "/casino limit 50");
    simulation.crash();
    simulation.join("alice");
    assert_eq!([0.0, 3.9, 0.2, 19.8, 0.2].map(|hours| count_losing_spins(&mut simulation, hours)), [0, 0, 3, 0, 2]);

    simulation.run_command("alice", "/casino limit off");
    simulation.run_command("alice", "/casino limit 15");
    assert_eq!(count_losing_spins(&mut simulation, 48.0), 1, "a lower limit ends the wait for a higher one");
    simulation.use_cabinet("alice", SECOND_CABINET_POS);
    (0..2).for_each(|_| assert!(simulation.spin("alice").is_some()));
    assert_eq!(count_losing_spins(&mut simulation, 0.0), 1, "wins count against losses");
}

#[test]
fn a_stake_from_before_midnight_does_not_raise_the_next_days_loss_allowance() {
    type EndRound = fn(&mut Simulation);
    let endings: [EndRound; 2] = [Simulation::stop, Simulation::kill];
    for end_round in endings {
        let mut simulation = crate::fixture::create_casino(1);
        simulation.join_with_notes("alice", 100);
        simulation.move_player("alice", crate::fixture::MINES);
        simulation.run_command("alice", "/casino limit 100");
        assert!(simulation.run_command("alice", "/minegame 3 100").contains("The game is on"));
        simulation.world.clock.update(|seconds| seconds + SECONDS_PER_DAY as f64);
        simulation.save_players();
        end_round(&mut simulation);
        simulation.start();
        simulation.join("alice");
        assert!(simulation.run_command("alice", "/minegame 3 101").contains("daily loss limit of 100 Mg"));
        assert!(simulation.run_command("alice", "/minegame 3 100").contains("The game is on"));
    }
}
