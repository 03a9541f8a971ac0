//! A parallel Monte Carlo simulation of whole rounds, as a check on the exact odds.

use rayon::prelude::*;
use serde::Serialize;

pub(super) use crate::common::sampling::create_batch_rng;
use crate::common::sampling::{BATCH_SIZE, Moments, Z_SCORE_95};
use crate::games::reel_slots::mechanics::{Rtp, SlotMachine, Wager};

/// The output of `minislots simulate --json`. As in a par sheet, `hit_frequency`, `std_dev` and `max_win` cover only
/// the line and scatter wins of the paid spins.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SimulationResult {
    pub spins: u64,
    pub seed: u64,
    pub lines: usize,
    pub bet: u64,
    /// Includes the bonus rounds as drawn, a callback at its declared mean, and every contribution to the pool.
    pub rtp: Option<f64>,
    /// The 95% confidence interval of `rtp`.
    pub interval: Option<[f64; 2]>,
    pub exact_rtp: Option<f64>,
    pub hit_frequency: f64,
    pub std_dev: f64,
    pub max_win: u64,
    pub bonus_rounds: u64,
    pub jackpots: u64,
}

#[derive(Clone, Copy, Default)]
struct SimulationTotals {
    spin_moments: Moments,
    round_moments: Moments,
    hit_count: u64,
    max_win: u64,
    bonus_rounds: u64,
    jackpots: u64,
}

impl SimulationTotals {
    fn merge(self, other: Self) -> Self {
        Self {
            spin_moments: self.spin_moments.merge(other.spin_moments),
            round_moments: self.round_moments.merge(other.round_moments),
            hit_count: self.hit_count + other.hit_count,
            max_win: self.max_win.max(other.max_win),
            bonus_rounds: self.bonus_rounds + other.bonus_rounds,
            jackpots: self.jackpots + other.jackpots,
        }
    }
}

/// Draws `spins` (at least 1) rounds. `on_progress` is called with the size of each completed batch.
pub fn simulate_rounds(
    machine: &SlotMachine,
    wager: Wager,
    spins: u64,
    seed: u64,
    on_progress: impl Fn(u64) + Sync,
) -> SimulationResult {
    let callback_mean = machine.get_callback_mean(wager).unwrap_or(0.0);
    let simulate_batch = |batch_index: u64| {
        let (mut rng, count) = (create_batch_rng(seed, batch_index), BATCH_SIZE.min(spins - batch_index * BATCH_SIZE));
        let mut totals = SimulationTotals::default();
        for _ in 0..count {
            let round = machine.draw_round(&mut rng, wager);
            let win = round.score.get_total_win();
            let callback_win = if round.score.triggers_bonus { callback_mean as u64 } else { 0 };
            totals = totals.merge(SimulationTotals {
                spin_moments: Moments::from_win(win),
                round_moments: Moments::from_win(round.get_win().saturating_add(callback_win)),
                hit_count: (win > 0).into(),
                max_win: win,
                bonus_rounds: round.score.triggers_bonus.into(),
                jackpots: round.score.hits_jackpot.into(),
            });
        }
        on_progress(count);
        totals
    };
    let totals = (0..spins.div_ceil(BATCH_SIZE))
        .into_par_iter()
        .map(simulate_batch)
        .reduce(SimulationTotals::default, SimulationTotals::merge);

    let (count, stake, exact_rtp) =
        (spins as f64, wager.get_total_bet() as f64, Rtp::compute_for_wager(machine, wager));
    let (mean, variance) = totals.round_moments.compute_mean_and_variance(count);
    // The integer sums hold only the whole Mg of `callback_mean`.
    let callback_fraction = callback_mean.fract() * totals.bonus_rounds as f64 / count;
    let rtp = exact_rtp.bonus.map(|_| (mean + callback_fraction) / stake + exact_rtp.pool);
    let margin = Z_SCORE_95 * (variance / count).sqrt() / stake;
    SimulationResult {
        spins,
        seed,
        lines: wager.line_count,
        bet: wager.line_bet,
        rtp,
        interval: rtp.map(|rtp| [(rtp - margin).max(0.0), rtp + margin]),
        exact_rtp: exact_rtp.get_total(),
        hit_frequency: totals.hit_count as f64 / count,
        std_dev: totals.spin_moments.compute_mean_and_variance(count).1.sqrt() / stake,
        max_win: totals.max_win,
        bonus_rounds: totals.bonus_rounds,
        jackpots: totals.jackpots,
    }
}
