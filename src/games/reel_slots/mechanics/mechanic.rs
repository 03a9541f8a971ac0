//! The interface of one slot feature.

use rand::Rng;

use super::evaluation::SpinDetails;
use super::reel_set::{ReelSet, Window};
use super::round::{Round, Spin, SpinScore};
use super::rtp::{ExpectationCache, Rtp, RtpShare};
use super::wager::Wager;
use crate::common::money::Money;
use crate::common::text::Text;
use crate::games::reel_slots::definition::{MachineDefinition, SymbolId, ValidationErrors};

/// The machine and the wager that a mechanic is queried for.
#[derive(Clone, Copy)]
pub(super) struct MechanicContext<'a> {
    pub definition: &'a MachineDefinition,
    pub reel_set: &'a ReelSet,
    pub wager: Wager,
}

/// One paragraph of the generated help screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HelpRule {
    /// The symbol that the rule describes; `None` for a general rule.
    pub symbol: Option<SymbolId>,
    pub sentences: Vec<Text>,
}

/// The current jackpot at one wager, after the scaling of a shared pool.
#[derive(Clone, Copy, Debug)]
pub struct JackpotQuote {
    pub pool_fraction: f64,
    pub amount: Money,
}

/// One slot feature. Every method has a neutral default, so a mechanic implements only those that it affects.
///
/// The pipeline calls each method on all mechanics in a fixed order, so a mechanic sees what the earlier ones added.
#[expect(unused_variables, reason = "the default methods ignore their parameters")]
pub(super) trait Mechanic {
    /// Replaces cells before any win is read. Runs on every spin, so it must not allocate.
    #[inline]
    fn transform_grid(&self, grid: &mut [Window]) {}

    /// Adds wins and triggers to `score`. Runs on every spin, so it must not allocate.
    #[inline]
    fn add_wins<const REELS: usize>(&self, grid: &[Window; REELS], wager: Wager, score: &mut SpinScore) {}

    /// Appends frames to a `round` for which [`Score::has_feature_frames`] holds. `draw_spin` draws and scores one
    /// more spin at `wager`.
    fn add_frames<R: Rng>(&self, round: &mut Round, wager: Wager, rng: &mut R, draw_spin: impl Fn(&mut R) -> Spin) {}

    /// Itemizes what [`Self::add_wins`] added to `spin.score`.
    fn add_details(&self, context: MechanicContext, grid: &[Window], spin: &Spin, details: &mut SpinDetails) {}

    /// Adds the mechanic's part of the exact RTP. Expensive work that wagers share belongs in `cache`.
    fn add_rtp(&self, context: MechanicContext, cache: &mut ExpectationCache, rtp: &mut Rtp) {}

    /// Splits the mechanic's part of the machine's `rtp` by pay.
    fn list_rtp_shares(&self, context: MechanicContext, rtp: Rtp) -> Vec<RtpShare> {
        Vec::new()
    }

    fn list_help_rules(&self, context: MechanicContext, jackpot: Option<JackpotQuote>) -> Vec<HelpRule> {
        Vec::new()
    }

    /// An upper bound, in Mg, on what [`Self::add_wins`] adds to one spin.
    fn compute_max_spin_win(&self, wager: Wager) -> f64 {
        0.0
    }

    /// The largest [`Spin::multiplier`] in the mechanic's frames.
    fn get_max_multiplier(&self) -> u64 {
        1
    }

    /// The largest win, in total bets, of a frame that is not a spin.
    fn get_top_prize(&self) -> u64 {
        0
    }

    /// The checks that depend on probabilities, which the schema cannot make.
    fn validate(&self) -> Result<(), ValidationErrors> {
        Ok(())
    }
}
