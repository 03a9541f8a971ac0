//! The progressive jackpot, which its symbol wins by filling a played payline.

use rand::Rng;

use super::evaluation::SpinDetails;
use super::mechanic::{HelpRule, JackpotQuote, Mechanic, MechanicContext};
use super::reel_set::{Window, iter_payline_letters};
use super::round::{Frame, Round, Spin, SpinScore};
use super::rtp::{ExpectationCache, Rtp, RtpShare, RtpShareKind};
use super::wager::Wager;
use crate::common::text::format_percent;
use crate::games::reel_slots::definition::{MachineDefinition, ProgressiveRule, SymbolId};
use crate::tr;

#[derive(Clone, Debug)]
pub(super) struct ProgressiveJackpot {
    rule: ProgressiveRule,
    paylines: Vec<Vec<u8>>,
}

impl ProgressiveJackpot {
    pub fn from_definition(definition: &MachineDefinition) -> Option<Self> {
        Some(Self { rule: definition.progressive.clone()?, paylines: definition.paylines.clone() })
    }

    /// The 1-based number of the first played payline that the jackpot symbol fills.
    #[cold]
    fn find_winning_line(&self, grid: &[Window], wager: Wager) -> Option<usize> {
        let is_filled = |rows: &Vec<u8>| iter_payline_letters(grid, rows).all(|letter| letter == self.rule.symbol.0);
        self.paylines[..wager.line_count].iter().position(is_filled).map(|index| index + 1)
    }
}

impl Mechanic for ProgressiveJackpot {
    #[inline]
    fn add_wins<const REELS: usize>(&self, grid: &[Window; REELS], wager: Wager, score: &mut SpinScore) {
        // `fold` instead of `all`, whose early exit would be an unpredictable branch.
        let is_on_every_reel = grid.iter().fold(true, |all, window| all & window.has_jackpot_symbol);
        score.hits_jackpot = is_on_every_reel && self.find_winning_line(grid, wager).is_some();
    }

    fn add_frames<R: Rng>(&self, round: &mut Round, _wager: Wager, _rng: &mut R, _draw_spin: impl Fn(&mut R) -> Spin) {
        if round.score.hits_jackpot {
            round.push_frame(Frame::Jackpot);
        }
    }

    fn add_details(&self, context: MechanicContext, grid: &[Window], _spin: &Spin, details: &mut SpinDetails) {
        details.jackpot_line = self.find_winning_line(grid, context.wager);
        let rows = details.jackpot_line.iter().flat_map(|line| &self.paylines[line - 1]);
        details.winning_cells.extend(rows.map(|row| usize::from(*row)).enumerate());
    }

    /// The pool eventually pays out every contribution, including the part that passes through its reserve.
    fn add_rtp(&self, _context: MechanicContext, _cache: &mut ExpectationCache, rtp: &mut Rtp) {
        rtp.pool += self.rule.percent as f64 / 100.0;
    }

    fn list_rtp_shares(&self, MechanicContext { definition, .. }: MechanicContext, rtp: Rtp) -> Vec<RtpShare> {
        let compute_cell_probability = |strip: &Vec<SymbolId>| {
            let stop_count = strip.iter().filter(|symbol| **symbol == self.rule.symbol).count();
            (1.0 - definition.get_half_stop_probability()) * stop_count as f64 / strip.len() as f64
        };
        vec![RtpShare {
            kind: RtpShareKind::Pool,
            name: format!("pool {}", self.rule.pool),
            pay: None,
            chance: definition.strips.iter().map(compute_cell_probability).product(),
            rtp: Some(rtp.pool),
        }]
    }

    fn list_help_rules(&self, context: MechanicContext, jackpot: Option<JackpotQuote>) -> Vec<HelpRule> {
        let unshared_fraction = (context.wager.line_bet as f64 / context.definition.get_max_bet() as f64).min(1.0);
        let mut sentences = vec![tr!(
            "This symbol on every reel of a played line also wins the jackpot. Your bet wins @1 of the pool, which grows by @2% of all bets.",
            format_percent(jackpot.map_or(unshared_fraction, |jackpot| jackpot.pool_fraction)),
            self.rule.percent
        )];
        sentences.extend(jackpot.map(|jackpot| tr!("You would win @1 now.", jackpot.amount)));
        vec![HelpRule { symbol: Some(self.rule.symbol), sentences }]
    }
}
