//! The par sheet of a card game, and a simulation as a check on it.

use rand::rngs::Xoshiro256PlusPlus;
use rayon::prelude::*;
use serde::Serialize;

use super::definition::CardDefinition;
use crate::common::Money;
use crate::common::sampling::{BATCH_SIZE, Moments, Z_SCORE_95, create_batch_rng};
use crate::common::text::format_percent;

/// Exceeds the floating-point error of the solvers, so that an RTP of exactly 100% is allowed.
const RTP_TOLERANCE: f64 = 1e-12;

/// The exact odds under the best strategy. Amounts are in first bets.
#[derive(Clone, Debug, Default, Serialize)]
pub struct CardOdds {
    /// 1 plus the expected net win.
    pub rtp: f64,
    pub hit_frequency: Option<f64>,
    pub std_dev: Option<f64>,
    /// The largest payout of one round, stakes included.
    #[serde(skip)]
    pub max_payout: f64,
    /// The seats that a table opens.
    pub seats: Option<usize>,
    pub pays: Vec<PayOdds>,
    /// Why a table opens fewer seats than its definition asks for.
    #[serde(skip)]
    pub seat_conflict: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct PayOdds {
    pub name: &'static str,
    pub pay: f64,
    pub chance: f64,
    pub rtp: f64,
}

impl CardOdds {
    pub fn is_rtp_too_high(&self) -> bool {
        self.rtp > 1.0 + RTP_TOLERANCE
    }

    /// What a server switches off, with the cause and the remedy.
    pub fn describe_conflict(&self) -> Option<String> {
        let describe_rtp =
            || format!("its RTP of {} under the best strategy is above 100%. Lower its pays", format_percent(self.rtp));
        self.is_rtp_too_high().then(describe_rtp).or_else(|| self.seat_conflict.clone())
    }
}

/// The output of `minislots par --json`.
#[derive(Clone, Debug, Serialize)]
pub struct CardParSheet<'a> {
    pub name: &'a str,
    pub game: &'static str,
    pub bet: f64,
    pub house_edge: f64,
    pub max_win: f64,
    pub playable: bool,
    #[serde(flatten)]
    pub odds: &'a CardOdds,
}

impl<'a> CardParSheet<'a> {
    pub fn new(definition: &'a CardDefinition, odds: &'a CardOdds, bet: Money) -> Self {
        Self {
            name: &definition.name,
            game: definition.kind,
            bet: bet.as_mg(),
            house_edge: 1.0 - odds.rtp,
            max_win: (odds.max_payout * bet.cents() as f64).round() / 100.0,
            playable: !odds.is_rtp_too_high(),
            odds,
        }
    }
}

/// The total stake and the payout of a round whose first bet is [`SimulatedRound::BET`].
pub struct SimulatedRound {
    pub stake: Money,
    pub win: Money,
}

impl SimulatedRound {
    pub const BET: Money = Money::from_cents(100);
    /// No round stakes more, so adding it makes every net win non-negative.
    const MAX_STAKE: Money = Money::from_cents(1000);
}

/// The output of `minislots simulate --json`.
#[derive(Clone, Debug, Serialize)]
pub struct CardSimulation {
    pub spins: u64,
    pub seed: u64,
    pub bet: f64,
    pub rtp: f64,
    /// The 95% confidence interval of `rtp`.
    pub interval: [f64; 2],
    pub exact_rtp: f64,
    /// The fraction of rounds with any payout.
    pub hit_frequency: f64,
    pub std_dev: f64,
    pub max_win: f64,
}

impl CardSimulation {
    /// Plays `round_count` (at least 1) rounds. `on_progress` is called with the size of each completed batch.
    pub fn run_rounds(
        play_round: impl Fn(&mut Xoshiro256PlusPlus) -> SimulatedRound + Sync,
        exact_rtp: f64,
        (bet, round_count, seed): (Money, u64, u64),
        on_progress: impl Fn(u64) + Sync,
    ) -> Self {
        type Totals = (Moments, u64, Money);
        let merge_totals = |a: Totals, b: Totals| (a.0.merge(b.0), a.1 + b.1, a.2.max(b.2));
        let simulate_batch = |batch_index: u64| {
            let mut rng = create_batch_rng(seed, batch_index);
            let batch_size = BATCH_SIZE.min(round_count - batch_index * BATCH_SIZE);
            let rounds = (0..batch_size).map(|_| play_round(&mut rng)).map(|SimulatedRound { stake, win }| {
                let shifted_net_win = (SimulatedRound::MAX_STAKE + win - stake).cents() as u64;
                (Moments::from_win(shifted_net_win), u64::from(win > Money::ZERO), win)
            });
            let totals = rounds.fold(Totals::default(), merge_totals);
            on_progress(batch_size);
            totals
        };
        let (moments, hit_count, max_win) = (0..round_count.div_ceil(BATCH_SIZE))
            .into_par_iter()
            .map(simulate_batch)
            .reduce(Totals::default, merge_totals);
        let (count, unit) = (round_count as f64, SimulatedRound::BET.cents() as f64);
        let (mean, variance) = moments.compute_mean_and_variance(count);
        let (rtp, std_dev) = (1.0 + (mean - SimulatedRound::MAX_STAKE.cents() as f64) / unit, variance.sqrt() / unit);
        let margin = Z_SCORE_95 * std_dev / count.sqrt();
        Self {
            spins: round_count,
            seed,
            bet: bet.as_mg(),
            rtp,
            interval: [rtp - margin, rtp + margin],
            exact_rtp,
            hit_frequency: hit_count as f64 / count,
            std_dev,
            max_win: max_win.multiply_by_fraction(bet.cents() as u64, unit as u64).as_mg(),
        }
    }
}
