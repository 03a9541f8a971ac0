//! The Monte Carlo fallback for machines whose exact distribution exceeds the budget.

use rustc_hash::FxHashMap;

use super::win_distribution::{Outcome, WinDistribution};
use crate::games::reel_slots::mechanics::{SlotMachine, Wager};
use crate::games::reel_slots::odds::simulate::create_batch_rng;

pub const SIMULATED_SPIN_COUNT: u64 = 2_000_000;

/// Estimates the distribution from [`SIMULATED_SPIN_COUNT`] spins. The seed is fixed, so the result is reproducible.
pub fn simulate_distribution(game: &SlotMachine, wager: Wager) -> WinDistribution {
    let (mut rng, mut counts) = (create_batch_rng(0, 0), FxHashMap::<_, u32>::default());
    for _ in 0..SIMULATED_SPIN_COUNT {
        let score = game.score_spin(&game.draw_stops(&mut rng), wager);
        *counts.entry((score.get_total_win(), score.triggers_bonus)).or_default() += 1;
    }
    let outcomes = counts.into_iter().map(|((win, triggers_bonus), count)| Outcome {
        win,
        triggers_bonus,
        probability: f64::from(count) / SIMULATED_SPIN_COUNT as f64,
    });
    let mut distribution = WinDistribution::from_outcomes(outcomes.collect());
    distribution.is_exact = false;
    distribution
}
