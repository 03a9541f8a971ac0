//! The condition that starts a bonus round, and the calculations that all kinds of bonus round share.

use super::evaluation::SpinDetails;
use super::mechanic::{HelpRule, Mechanic, MechanicContext};
use super::reel_set::{ReelSet, Window, find_symbol_cells};
use super::round::{Spin, SpinScore};
use super::rtp::{Rtp, RtpShare, RtpShareKind};
use super::wager::Wager;
use crate::common::text::Text;
use crate::games::reel_slots::definition::MachineDefinition;
use crate::tr;

/// At least `min_count` `bonus` symbols anywhere in the grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct BonusTrigger {
    pub min_count: usize,
    /// Per spin.
    pub probability: f64,
}

impl BonusTrigger {
    pub fn from_definition(definition: &MachineDefinition, reel_set: &ReelSet) -> Option<Self> {
        let min_count = definition.bonus.as_ref()?.min_count;
        let count_probabilities = reel_set.compute_count_probabilities(|window| window.bonus_count);
        // `sum` of an empty iterator is -0.0, which would appear in JSON output.
        let probability = count_probabilities.iter().skip(min_count).fold(0.0, |sum, probability| sum + probability);
        Some(Self { min_count, probability })
    }

    /// The RTP of a bonus round whose mean is `mean_win` total bets. An unreachable round adds 0, even if its mean is
    /// unknown.
    pub fn compute_rtp(self, mean_win: Option<f64>) -> Option<f64> {
        if self.probability == 0.0 { Some(0.0) } else { mean_win.map(|mean_win| mean_win * self.probability) }
    }

    pub fn create_shares(self, name: &str, rtp: Rtp) -> Vec<RtpShare> {
        vec![RtpShare {
            kind: RtpShareKind::Bonus,
            name: name.into(),
            pay: None,
            chance: self.probability,
            rtp: rtp.bonus,
        }]
    }

    /// Appends the trigger frequency to `sentences`. Empty if no strip has the `bonus` symbol.
    pub fn create_help_rules(self, definition: &MachineDefinition, mut sentences: Vec<Text>) -> Vec<HelpRule> {
        if self.probability > 0.0 {
            sentences.push(tr!("That is one spin in @1.", format!("{:.0}", 1.0 / self.probability)));
        }
        definition.find_symbol("bonus").map(|symbol| HelpRule { symbol: Some(symbol), sentences }).into_iter().collect()
    }
}

impl Mechanic for BonusTrigger {
    #[inline]
    fn add_wins<const REELS: usize>(&self, grid: &[Window; REELS], _wager: Wager, score: &mut SpinScore) {
        score.triggers_bonus = usize::from(grid.iter().map(|window| window.bonus_count).sum::<u8>()) >= self.min_count;
    }

    fn add_details(&self, context: MechanicContext, grid: &[Window], spin: &Spin, details: &mut SpinDetails) {
        if spin.score.triggers_bonus {
            details.winning_cells.extend(find_symbol_cells(context.definition, grid, "bonus"));
        }
    }
}
