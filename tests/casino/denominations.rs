//! Denomination selection for withdrawals and deposits, compared with brute force.

use minislots::common::Money;
use minislots::host::Stack;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::fake_world::ADMIN;
use crate::simulation::{Simulation, mg};

/// Returns the largest sum of `denominations` up to `amount`, and the negated minimum note count for it.
fn solve_by_brute_force(denominations: &[i64], amount: i64) -> (i64, i64) {
    let Some((value, rest)) = denominations.split_first() else { return (0, 0) };
    let solve_with_count = |count: i64| {
        let (paid, notes) = solve_by_brute_force(rest, amount - count * value);
        (paid + count * value, notes - count)
    };
    (if rest.is_empty() { amount / value } else { 0 }..=amount / value).map(solve_with_count).max().unwrap()
}

/// Creates a casino whose only currency is `denominations`, each named `coin:<cents>`.
fn create_simulation(denominations: &[i64]) -> Simulation {
    let mut simulation = Simulation::new(0);
    simulation.registry = Default::default();
    denominations.iter().for_each(|cents| {
        simulation.registry.currency.register_item(&format!("coin:{cents}"), *cents as f64 / 100.0).unwrap()
    });
    simulation.crash();
    simulation.join(ADMIN);
    simulation
}

/// Empties the inventory, and returns the number of notes removed.
fn clear_inventory(simulation: &Simulation) -> i64 {
    let take_count = |stack: &mut Stack| i64::from(std::mem::take(stack).count);
    simulation.edit_player(ADMIN, |state| state.inventory.slots.iter_mut().map(take_count).sum())
}

#[test]
fn cashout_pays_the_maximum_amount_in_the_fewest_notes() {
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..20 {
        let denominations: Vec<i64> = (0..rng.random_range(1..=4)).map(|_| rng.random_range(1..30)).collect();
        let mut simulation = create_simulation(&denominations);
        simulation.credit(ADMIN, 1000);
        for _ in 0..10 {
            let amount = rng.random_range(1..400);
            simulation
                .run_command(ADMIN, &format!("/casino cashout notes {}", Money::from_cents(amount).to_plain_string()));
            assert_eq!(
                (simulation.get_carried_value(ADMIN).cents(), -clear_inventory(&simulation)),
                solve_by_brute_force(&denominations, amount),
                "{amount} in {denominations:?}"
            );
        }
    }
}

#[test]
fn cashout_of_large_coprime_denominations_terminates_quickly() {
    let mut simulation = create_simulation(&[100_000_000_000, 99_999_999_999]);
    simulation.credit(ADMIN, 1_900_000_000);
    simulation.run_command(ADMIN, "/casino cashout notes");
    assert_eq!(simulation.get_holdings(ADMIN), (mg(1_000_000_000), mg(900_000_000)));
}

#[test]
fn a_deposit_covers_the_requested_amount_or_takes_nothing() {
    let (denominations, mut rng) = ([50, 20, 7, 3], StdRng::seed_from_u64(2));
    let mut simulation = create_simulation(&denominations);
    for _ in 0..200 {
        clear_inventory(&simulation);
        denominations
            .iter()
            .for_each(|cents| simulation.give_items(ADMIN, &format!("coin:{cents}"), rng.random_range(0..4)));
        let ((carried, wallet), requested) =
            (simulation.get_holdings(ADMIN), Money::from_cents(rng.random_range(1..200)));
        simulation.run_command(ADMIN, &format!("/casino deposit {}", requested.to_plain_string()));
        let taken = simulation.get_wallet_balance(ADMIN) - wallet;
        assert_eq!(taken, carried - simulation.get_carried_value(ADMIN));
        let expected_range = if carried < requested {
            Money::ZERO..Money::from_cents(1)
        } else {
            requested..requested + Money::from_cents(50)
        };
        assert!(expected_range.contains(&taken), "{taken} of {carried} for {requested}");
    }
}
