//! Payline wins, including wild substitution.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::automaton::PaytableAutomaton;
use super::evaluation::{LineWin, SpinDetails};
use super::mechanic::{HelpRule, JackpotQuote, Mechanic, MechanicContext};
use super::reel_set::{ReelSet, Window, iter_payline_letters};
use super::round::{Spin, SpinScore};
use super::rtp::{ExpectationCache, Rtp, RtpShare, RtpShareKind};
use super::wager::Wager;
use crate::games::reel_slots::definition::limits::MAX_REELS;
use crate::games::reel_slots::definition::{MachineDefinition, PayPattern, PaytableEntry, SymbolId, ValidationErrors};
use crate::tr;

#[derive(Clone, Debug, Default)]
pub(super) struct Paylines {
    /// Pays in line bets.
    default_paytable: PaytableAutomaton,
    /// Keyed by line bet. These pay in Mg.
    paytables_by_bet: BTreeMap<u64, PaytableAutomaton>,
    /// The row on each reel, padded to a fixed size so that the paylines are contiguous in memory.
    paylines: Vec<[u8; MAX_REELS]>,
}

impl Paylines {
    pub fn compile(definition: &MachineDefinition) -> Result<Self, ValidationErrors> {
        let compile_for_bet =
            |bet: &u64| Ok((*bet, PaytableAutomaton::compile(definition, definition.list_paytable_entries(*bet))?));
        let pad_payline = |rows: &Vec<u8>| std::array::from_fn(|reel| rows.get(reel).copied().unwrap_or(0));
        Ok(Self {
            default_paytable: PaytableAutomaton::compile(
                definition,
                [&definition.matches[..], &definition.runs].concat(),
            )?,
            paytables_by_bet: definition
                .runs_at_bet
                .keys()
                .map(compile_for_bet)
                .collect::<Result<_, ValidationErrors>>()?,
            paylines: definition.paylines.iter().map(pad_payline).collect(),
        })
    }

    /// The paytable for `line_bet`, and the factor that converts its pays to Mg.
    #[inline]
    pub fn get_paytable(&self, line_bet: u64) -> (&PaytableAutomaton, u64) {
        self.paytables_by_bet.get(&line_bet).map_or((&self.default_paytable, line_bet), |paytable| (paytable, 1))
    }

    /// For each paytable entry: the probability that one payline wins it, and its part of the RTP.
    pub fn compute_entry_shares(&self, reel_set: &ReelSet, wager: Wager) -> Vec<(f64, f64)> {
        let (paytable, factor) = self.get_paytable(wager.line_bet);
        let mut shares = vec![(0.0, 0.0); paytable.get_entries().len()];
        for (outcome, probability) in
            paytable.get_outcomes().iter().zip(compute_outcome_probabilities(reel_set, paytable))
        {
            if let Some((entry_probability, rtp)) = outcome.entry_index.map(|index| &mut shares[usize::from(index)]) {
                *entry_probability += probability;
                *rtp += probability * outcome.amount as f64 * factor as f64 / wager.line_bet as f64;
            }
        }
        shares
    }
}

impl Mechanic for Paylines {
    #[inline]
    fn add_wins<const REELS: usize>(&self, grid: &[Window; REELS], wager: Wager, score: &mut SpinScore) {
        let (paytable, factor) = self.get_paytable(wager.line_bet);
        score.line_win +=
            paytable.sum_line_wins(&grid.map(Window::to_bytes), &self.paylines[..wager.line_count]) * factor;
    }

    fn add_details(&self, context: MechanicContext, grid: &[Window], spin: &Spin, details: &mut SpinDetails) {
        let (paytable, factor) = self.get_paytable(context.wager.line_bet);
        for (line, rows) in (1..).zip(&self.paylines[..context.wager.line_count]) {
            let pay = paytable.evaluate_line(iter_payline_letters(grid, rows));
            let Some(entry) = pay.entry_index.map(|index| &paytable.get_entries()[usize::from(index)]) else {
                continue;
            };
            let reels = (1..=grid.len()).filter(|reel| !entry.get_accepted_symbols(reel - 1).is_empty()).collect_vec();
            details.winning_cells.extend(reels.iter().map(|reel| (reel - 1, usize::from(rows[reel - 1]))));
            details.line_wins.push(LineWin { line, amount: pay.amount * factor * spin.multiplier, reels });
        }
    }

    /// Every row of a reel has the same symbol distribution, so all paylines have the same mean.
    fn add_rtp(&self, context: MechanicContext, cache: &mut ExpectationCache, rtp: &mut Rtp) {
        let line_bet = context.wager.line_bet;
        let (paytable, factor) = self.get_paytable(line_bet);
        let paytable_key = self.paytables_by_bet.contains_key(&line_bet).then_some(line_bet);
        let mean_pay = cache.get_or_compute("mean_line_pay", paytable_key, || {
            let outcomes =
                paytable.get_outcomes().iter().zip(compute_outcome_probabilities(context.reel_set, paytable));
            outcomes.map(|(pay, probability)| pay.amount as f64 * probability).sum()
        });
        rtp.lines += mean_pay * factor as f64 / line_bet as f64;
    }

    fn list_rtp_shares(&self, context: MechanicContext, _rtp: Rtp) -> Vec<RtpShare> {
        let (paytable, factor) = self.get_paytable(context.wager.line_bet);
        let create_share = |(pay, (probability, rtp)): (&PaytableEntry, (f64, f64))| RtpShare {
            kind: RtpShareKind::Line,
            name: format_pay_name(context.definition, pay),
            pay: Some(pay.amount.saturating_mul(factor)),
            chance: probability,
            rtp: Some(rtp),
        };
        let entry_shares = self.compute_entry_shares(context.reel_set, context.wager);
        paytable.get_entries().iter().zip(entry_shares).map(create_share).collect()
    }

    fn list_help_rules(&self, context: MechanicContext, _jackpot: Option<JackpotQuote>) -> Vec<HelpRule> {
        let mut sentences = vec![tr!(
            "Amounts are in @1. Each played line pays its best win once, read from the left.",
            crate::common::Unit::get_current()
        )];
        if context.definition.half_stops_per_200 > 0 {
            sentences.push(tr!("A reel that stops between two symbols shows nothing."));
        }
        create_wild_rule(context.definition).into_iter().chain([HelpRule { symbol: None, sentences }]).collect()
    }

    fn compute_max_spin_win(&self, wager: Wager) -> f64 {
        let (paytable, factor) = self.get_paytable(wager.line_bet);
        paytable.find_max_pay() as f64 * factor as f64 * wager.line_count as f64
    }
}

fn create_wild_rule(definition: &MachineDefinition) -> Option<HelpRule> {
    let wild = definition.find_symbol("wild")?;
    let exclusions = definition.wild_exclusions.iter().map(|symbol| definition.get_symbol_name(*symbol)).join(", ");
    let mut sentences = vec![if exclusions.is_empty() {
        tr!("Stands for any symbol on a line.")
    } else {
        tr!("Stands for any symbol on a line, except: @1.", exclusions)
    }];
    if definition.wild_multiplier > 1 {
        sentences.push(tr!("Each wild in a win multiplies it by @1.", definition.wild_multiplier));
    }
    if definition.scatter.is_some() || definition.bonus.is_some() {
        sentences.push(tr!("It never counts as a scatter or bonus symbol."));
    }
    Some(HelpRule { symbol: Some(wild), sentences })
}

/// The probability that one payline ends in each outcome of `paytable`.
pub fn compute_outcome_probabilities(reel_set: &ReelSet, paytable: &PaytableAutomaton) -> Vec<f64> {
    (0..reel_set.count_reels()).fold(vec![1.0], |state_probabilities, reel| {
        let mut letter_probabilities = vec![0.0; usize::from(paytable.get_blank_letter()) + 1];
        for (window, probability) in reel_set.iter_window_probabilities(reel) {
            letter_probabilities[usize::from(window.letters[0])] += probability;
        }
        let mut next_probabilities = vec![0.0; paytable.count_states(reel + 1)];
        for (state, state_probability) in state_probabilities.iter().enumerate() {
            for (letter, letter_probability) in letter_probabilities.iter().enumerate() {
                let next_state = paytable.get_next_state(reel, state as u32, letter as u8);
                next_probabilities[next_state as usize] += state_probability * letter_probability;
            }
        }
        next_probabilities
    })
}

/// `3 x cherry`, or `7/77 bell *`.
pub fn format_pay_name(definition: &MachineDefinition, pay: &PaytableEntry) -> String {
    let format_cell = |cell: &[SymbolId]| match cell {
        [] => "*".to_owned(),
        _ => cell.iter().map(|symbol| definition.get_symbol_name(*symbol)).join("/"),
    };
    match &pay.pattern {
        PayPattern::Run { symbol, length } => format!("{length} x {}", definition.get_symbol_name(*symbol)),
        PayPattern::Match(cells) => {
            let run_length = cells.iter().take_while(|cell| **cell == cells[0]).count();
            if run_length > 1 && !cells[0].is_empty() && cells[run_length..].iter().all(Vec::is_empty) {
                format!("{run_length} x {}", format_cell(&cells[0]))
            } else {
                cells.iter().map(|cell| format_cell(cell)).join(" ")
            }
        }
    }
}
