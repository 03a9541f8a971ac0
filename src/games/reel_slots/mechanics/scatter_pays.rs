//! Wins for the number of `scatter` symbols anywhere in the grid.

use super::evaluation::SpinDetails;
use super::mechanic::{HelpRule, JackpotQuote, Mechanic, MechanicContext};
use super::reel_set::{ReelSet, Window, find_symbol_cells};
use super::round::{Spin, SpinScore};
use super::rtp::{ExpectationCache, Rtp, RtpShare, RtpShareKind};
use super::wager::Wager;
use crate::common::money::Money;
use crate::common::text::Text;
use crate::games::reel_slots::definition::{MachineDefinition, ScatterRule};
use crate::tr;

#[derive(Clone, Debug)]
pub(super) struct ScatterPays {
    rule: ScatterRule,
    /// Indexed by scatter count: the pay in line bets, and the pay in total bets.
    pays: Vec<(u64, u64)>,
    /// Indexed by scatter count.
    count_probabilities: Vec<f64>,
}

impl ScatterPays {
    pub fn from_definition(definition: &MachineDefinition, reel_set: &ReelSet) -> Option<Self> {
        let rule = definition.scatter.clone()?;
        Some(Self {
            pays: (0..=definition.count_reels() * definition.row_count).map(|count| rule.get_pay(count)).collect(),
            count_probabilities: reel_set.compute_count_probabilities(|window| window.scatter_count),
            rule,
        })
    }

    /// The win for `scatter_count` symbols, in Mg.
    #[inline]
    pub fn get_pay(&self, scatter_count: usize, wager: Wager) -> u64 {
        let (line_bets, total_bets) = self.pays.get(scatter_count).copied().unwrap_or_default();
        (line_bets + total_bets * wager.line_count as u64).saturating_mul(wager.line_bet)
    }
}

#[inline]
pub(super) fn count_scatters(grid: &[Window]) -> usize {
    grid.iter().map(|window| usize::from(window.scatter_count)).sum()
}

impl Mechanic for ScatterPays {
    #[inline]
    fn add_wins<const REELS: usize>(&self, grid: &[Window; REELS], wager: Wager, score: &mut SpinScore) {
        score.scatter_win += self.get_pay(count_scatters(grid), wager);
    }

    fn add_details(&self, context: MechanicContext, grid: &[Window], spin: &Spin, details: &mut SpinDetails) {
        if spin.score.scatter_win > 0 {
            details.scatter_win = spin.score.scatter_win * spin.multiplier;
            details.winning_cells.extend(find_symbol_cells(context.definition, grid, "scatter"));
        }
    }

    fn add_rtp(&self, MechanicContext { wager, .. }: MechanicContext, _cache: &mut ExpectationCache, rtp: &mut Rtp) {
        let weight_pay = |(count, probability): (usize, &f64)| probability * self.get_pay(count, wager) as f64;
        rtp.scatter +=
            self.count_probabilities.iter().enumerate().map(weight_pay).sum::<f64>() / wager.get_total_bet() as f64;
    }

    fn list_rtp_shares(&self, MechanicContext { wager, .. }: MechanicContext, _rtp: Rtp) -> Vec<RtpShare> {
        let create_share = |(count, &probability): (usize, &f64)| {
            let pay = self.get_pay(count, wager);
            (pay > 0 && probability > 0.0).then(|| RtpShare {
                kind: RtpShareKind::Scatter,
                name: format!("{count} x scatter"),
                pay: Some(pay),
                chance: probability,
                rtp: Some(probability * pay as f64 / wager.get_total_bet() as f64),
            })
        };
        self.count_probabilities.iter().enumerate().filter_map(create_share).collect()
    }

    fn list_help_rules(&self, context: MechanicContext, _jackpot: Option<JackpotQuote>) -> Vec<HelpRule> {
        let Some(symbol) = context.definition.find_symbol("scatter") else { return Vec::new() };
        let sentence = match &self.rule {
            ScatterRule::PerSymbol { min_count, value } => {
                let pay = Money::from_mg(value.saturating_mul(context.wager.line_bet));
                tr!("With @1 or more anywhere in view, each pays @2.", *min_count, pay)
            }
            ScatterRule::ByCount(pays) => {
                let format_tier = |count| tr!("@1 pay @2", count, Money::from_mg(self.get_pay(count, context.wager)));
                let tiers = pays.iter().map(|(count, _)| format_tier(*count));
                tr!("Anywhere in view, at your total bet: @1.", Text::join(tiers, ", "))
            }
        };
        vec![HelpRule { symbol: Some(symbol), sentences: vec![sentence] }]
    }

    fn compute_max_spin_win(&self, wager: Wager) -> f64 {
        (0..self.pays.len()).map(|count| self.get_pay(count, wager)).max().unwrap_or(0) as f64
    }
}
