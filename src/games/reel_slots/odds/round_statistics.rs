//! Statistics of a paid spin plus its bonus round. The bonus round is independent of the spin, so its moments suffice.

use serde::Serialize;

use super::distribution::{Outcome, WinDistribution};
use crate::games::reel_slots::definition::BonusKind;
use crate::games::reel_slots::mechanics::{SlotMachine, Wager};

/// Statistics that include the bonus round but not the progressive pool.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct RoundStatistics {
    pub hit_frequency: f64,
    /// In total bets.
    pub std_dev: f64,
}

/// The moments of a bonus round's payout, in total bets.
#[derive(Default)]
struct PrizeMoments {
    mean: f64,
    mean_square: f64,
    zero_probability: f64,
}

impl RoundStatistics {
    /// `None` if a callback determines the bonus.
    pub(super) fn from_distribution(game: &SlotMachine, wager: Wager, distribution: &WinDistribution) -> Option<Self> {
        let get_relative_win = |outcome: &Outcome| outcome.win as f64 / wager.get_total_bet() as f64;
        let (hit_frequency, trigger_probability) =
            (distribution.compute_hit_frequency(), distribution.compute_probability(|outcome| outcome.triggers_bonus));
        let zero_win_trigger_probability =
            distribution.compute_probability(|outcome| outcome.triggers_bonus && outcome.win == 0);
        let (mean, mean_square) = (
            distribution.compute_mean(get_relative_win),
            distribution.compute_mean(|outcome| get_relative_win(outcome).powi(2)),
        );
        let trigger_partial_mean =
            distribution.compute_mean(|outcome| get_relative_win(outcome) * f64::from(outcome.triggers_bonus));
        let prize = match game.get_bonus_kind() {
            None => PrizeMoments::default(),
            Some(BonusKind::Callback { .. }) => return None,
            Some(BonusKind::Wheel { prizes }) => compute_weighted_moments(prizes.iter().copied()),
            Some(BonusKind::Pick { prizes, picks }) => compute_pick_moments(prizes, *picks),
            Some(&BonusKind::FreeSpins { spins, multiplier, retrigger }) => {
                // The bonus round is a sum of `spins` i.i.d. terms: one spin plus the round that it may retrigger.
                let (spin_count, factor, retrigger_factor) = (spins as f64, multiplier as f64, f64::from(retrigger));
                let expected_spin_count = game.compute_expected_free_spins();
                let bonus_mean = expected_spin_count * factor * mean;
                let term_mean_square =
                    factor * factor * mean_square + 2.0 * retrigger_factor * factor * trigger_partial_mean * bonus_mean;
                let get_term_zero_probability = |zero_probability: f64| {
                    1.0 - hit_frequency - retrigger_factor * zero_win_trigger_probability * (1.0 - zero_probability)
                };
                PrizeMoments {
                    mean: bonus_mean,
                    mean_square: expected_spin_count
                        * (term_mean_square + (spin_count - 1.0) * (bonus_mean / spin_count).powi(2)),
                    zero_probability: find_fixed_point(|zero_probability| {
                        get_term_zero_probability(zero_probability).powf(spin_count)
                    }),
                }
            }
        };
        let round_mean_square =
            mean_square + 2.0 * trigger_partial_mean * prize.mean + trigger_probability * prize.mean_square;
        Some(Self {
            hit_frequency: hit_frequency + zero_win_trigger_probability * (1.0 - prize.zero_probability),
            std_dev: (round_mean_square - (mean + trigger_probability * prize.mean).powi(2)).max(0.0).sqrt(),
        })
    }
}

fn compute_weighted_moments(prizes: impl Iterator<Item = (u64, u64)> + Clone) -> PrizeMoments {
    let total_weight: f64 = prizes.clone().map(|(_, weight)| weight as f64).sum();
    let compute_mean = |value: fn(f64) -> f64| {
        prizes.clone().map(|(payout, weight)| value(payout as f64) * weight as f64).sum::<f64>() / total_weight
    };
    PrizeMoments {
        mean: compute_mean(|payout| payout),
        mean_square: compute_mean(|payout| payout * payout),
        zero_probability: compute_mean(|payout| f64::from(payout == 0.0)),
    }
}

/// The moments of the sum of `picks` draws from `prizes` without replacement.
fn compute_pick_moments(prizes: &[u64], picks: usize) -> PrizeMoments {
    let single_pick = compute_weighted_moments(prizes.iter().map(|payout| (*payout, 1)));
    let (prize_count, pick_count) = (prizes.len() as f64, picks as f64);
    let variance = pick_count * (single_pick.mean_square - single_pick.mean.powi(2)) * (prize_count - pick_count)
        / (prize_count - 1.0).max(1.0);
    let zero_count = prizes.iter().filter(|payout| **payout == 0).count();
    let get_next_zero_probability =
        |picked_count: usize| zero_count.saturating_sub(picked_count) as f64 / (prizes.len() - picked_count) as f64;
    PrizeMoments {
        mean: pick_count * single_pick.mean,
        mean_square: variance + (pick_count * single_pick.mean).powi(2),
        zero_probability: (0..picks).map(get_next_zero_probability).product(),
    }
}

/// Iterates `function` from 0 until it converges. It must be increasing, with a slope below 1.
fn find_fixed_point(function: impl Fn(f64) -> f64) -> f64 {
    let mut value = 0.0;
    loop {
        let next = function(value);
        if next <= value {
            return value;
        }
        value = next;
    }
}
