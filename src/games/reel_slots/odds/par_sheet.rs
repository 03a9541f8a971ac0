//! The par sheet: all statistics of a machine at one line count and bet.

use std::collections::BTreeMap;

use serde::Serialize;

use super::distribution::{
    Budget, Outcome, SIMULATED_SPIN_COUNT, WinDistribution, compute_distribution, compute_hit_frequency,
    simulate_distribution,
};
use super::max_payout::{compute_max_spin_payout, search_max_payout};
use super::round_statistics::RoundStatistics;
use super::rtp::{Rtp, RtpCalculator};
use super::shares::{RtpShare, list_rtp_shares};
use crate::games::reel_slots::mechanics::{SlotMachine, Wager};

/// A few seconds of computation. Typical machines use less than 1% of it.
const MAX_STEPS: usize = 2_000_000_000;

/// The output of `minislots par --json` and `minislots.par`; the field names are its keys. Fields not listed in
/// `includes_bonus` cover only the paylines and scatters of one paid spin.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ParSheet {
    pub name: String,
    pub lines: usize,
    pub bet: u64,
    pub total_bet: u64,
    /// The number of stop combinations, excluding half stops.
    pub cycle: f64,
    /// Includes the bonus and the pool, and is always exact. `None` for a callback without `bonus_mean`.
    pub rtp: Option<f64>,
    pub returns: Rtp,
    pub hit_frequency: f64,
    /// In total bets.
    pub std_dev: f64,
    /// In Mg.
    pub max_win: u64,
    /// `None` if the distribution is simulated and the sample does not contain `max_win`.
    pub max_win_chance: Option<f64>,
    /// The payout that a player's house must be able to cover: see [`compute_max_spin_payout`].
    pub best_spin: u64,
    pub bonus_chance: f64,
    /// `None` if a callback determines the bonus.
    pub with_bonus: Option<RoundStatistics>,
    pub pays: Vec<RtpShare>,
    /// Sorted by ascending win, including the zero win.
    pub distribution: Vec<WinProbability>,
    pub choices: Vec<WagerSummary>,
    /// The names of the fields that include the bonus round.
    pub includes_bonus: &'static [&'static str],
    /// The names of the fields estimated from `simulated_spins` spins because the budget was exceeded; usually empty.
    pub simulated: Vec<&'static str>,
    pub simulated_spins: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct WinProbability {
    /// In Mg.
    pub win: u64,
    pub chance: f64,
}

/// The statistics of one wager that the buttons offer. The last three are exact, or `None` if the budget is exceeded.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct WagerSummary {
    pub lines: usize,
    pub bet: u64,
    pub rtp: Option<f64>,
    /// Whether the RTP is known and at most 100%.
    pub playable: bool,
    pub hit_frequency: Option<f64>,
    pub std_dev: Option<f64>,
    pub max_win: Option<u64>,
}

pub fn compute_par_sheet(game: &SlotMachine, wager: Wager) -> ParSheet {
    let machine = game.get_definition();
    let win_distribution = compute_distribution(game, wager, &mut Budget::new(MAX_STEPS))
        .unwrap_or_else(|| simulate_distribution(game, wager));
    let returns = Rtp::compute_for_wager(game, wager);
    let (mut max_win, mut hit_frequency, mut simulated) =
        (win_distribution.get_max_win(), win_distribution.compute_hit_frequency(), Vec::new());
    if !win_distribution.is_exact {
        // The hit frequency alone requires far fewer states, so it may still be exact.
        match compute_hit_frequency(game, wager, &mut Budget::new(MAX_STEPS / 2)) {
            Some(exact_frequency) => hit_frequency = exact_frequency,
            None => simulated.push("hit_frequency"),
        }
        simulated.extend(["std_dev", "max_win_chance", "with_bonus", "distribution"]);
        match search_max_payout(game, wager, 0) {
            (payout, true) => max_win = payout,
            _ => simulated.push("max_win"),
        }
    }
    let bonus_prize = game.get_top_prize() * wager.get_total_bet();
    let max_payout = win_distribution
        .outcomes
        .iter()
        .map(|outcome| outcome.win + u64::from(outcome.triggers_bonus) * bonus_prize)
        .max();
    let merge_outcomes = |equal_wins: &[Outcome]| WinProbability {
        win: equal_wins[0].win,
        chance: equal_wins.iter().map(|outcome| outcome.probability).sum(),
    };
    let distribution: Vec<_> = win_distribution.outcomes.chunk_by(|a, b| a.win == b.win).map(merge_outcomes).collect();
    ParSheet {
        name: machine.name.clone(),
        lines: wager.line_count,
        bet: wager.line_bet,
        total_bet: wager.get_total_bet(),
        cycle: machine.strips.iter().map(|strip| strip.len() as f64).product(),
        rtp: returns.get_total(),
        returns,
        hit_frequency,
        std_dev: win_distribution.compute_std_dev() / wager.get_total_bet() as f64,
        max_win,
        max_win_chance: distribution.last().filter(|last| last.win == max_win).map(|last| last.chance),
        best_spin: max_payout
            .filter(|_| win_distribution.is_exact)
            .unwrap_or_else(|| compute_max_spin_payout(game, wager)),
        bonus_chance: game.get_bonus_probability(),
        with_bonus: RoundStatistics::from_distribution(game, wager, &win_distribution),
        pays: list_rtp_shares(game, wager, returns),
        distribution,
        includes_bonus: &["rtp", "returns", "best_spin", "with_bonus", "pays", "choices.rtp"],
        simulated,
        simulated_spins: if win_distribution.is_exact { 0 } else { SIMULATED_SPIN_COUNT },
        choices: summarize_wagers(game, wager, &win_distribution, &mut Budget::new(MAX_STEPS / 10)),
    }
}

/// The statistics of an exact distribution at the line bet `bet`.
#[derive(Clone, Copy)]
struct SpinStatistics {
    bet: u64,
    hit_frequency: f64,
    std_dev: f64,
    max_win: u64,
}

impl SpinStatistics {
    fn from_distribution(wager: Wager, distribution: &WinDistribution) -> Option<Self> {
        distribution.is_exact.then(|| Self {
            bet: wager.line_bet,
            hit_frequency: distribution.compute_hit_frequency(),
            std_dev: distribution.compute_std_dev() / wager.get_total_bet() as f64,
            max_win: distribution.get_max_win(),
        })
    }

    fn scale_max_win(self, bet: u64) -> u64 {
        (u128::from(self.max_win) * u128::from(bet) / u128::from(self.bet)) as u64
    }
}

/// Summarizes every wager that the buttons offer. `known_distribution` is that of `known_wager`.
fn summarize_wagers(
    game: &SlotMachine,
    known_wager: Wager,
    known_distribution: &WinDistribution,
    budget: &mut Budget,
) -> Vec<WagerSummary> {
    // Wins are proportional to the bet unless it has its own paytable, so all other bets share one distribution.
    let get_cache_key = |wager: Wager| {
        (wager.line_count, game.get_definition().runs_at_bet.contains_key(&wager.line_bet).then_some(wager.line_bet))
    };
    let known_statistics = SpinStatistics::from_distribution(known_wager, known_distribution);
    let mut cache = BTreeMap::from([(get_cache_key(known_wager), known_statistics)]);
    let mut calculator = RtpCalculator::new(game);
    let summarize_wager = |wager| {
        let statistics = *cache
            .entry(get_cache_key(wager))
            .or_insert_with(|| SpinStatistics::from_distribution(wager, &compute_distribution(game, wager, budget)?));
        let rtp = calculator.compute_rtp(wager);
        WagerSummary {
            lines: wager.line_count,
            bet: wager.line_bet,
            rtp: rtp.get_total(),
            playable: !rtp.is_too_high(),
            hit_frequency: statistics.map(|statistics| statistics.hit_frequency),
            std_dev: statistics.map(|statistics| statistics.std_dev),
            max_win: statistics.map(|statistics| statistics.scale_max_win(wager.line_bet)),
        }
    };
    game.iter_wagers().map(summarize_wager).collect()
}
