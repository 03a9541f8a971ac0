//! Expresses each payout row of a partition as a sum of terms. States with the same terms share a row.

use std::mem;

use super::budget::Budget;
use super::histogram::PayoutHistogram;
use super::payout_row::PayoutRow;
use super::simd::Lane;
use super::state_table::{SpinState, StateGroup};
use super::suffixes::Suffix;
use super::term_payouts::{Term, TermPayouts};
use crate::games::reel_slots::definition::limits::MAX_PAYLINES;
use crate::games::reel_slots::odds::payline_model::{LineState, ReelTransitions, SymbolCounts};

/// Maps each possible term before `reel` to its ID plus 1 in the [`TermSums`] under construction; 0 if unassigned.
pub struct TermInterner<'a> {
    reel: &'a ReelTransitions,
    ids: Vec<u32>,
}

impl<'a> TermInterner<'a> {
    pub fn new(reel: &'a ReelTransitions) -> Self {
        Self { reel, ids: vec![0; SymbolCounts::INDEX_COUNT + reel.count_line_states()] }
    }

    #[inline]
    fn get_id_mut(&mut self, term: Term) -> &mut u32 {
        &mut self.ids[match term {
            Term::Symbols(counts) => counts.to_index(),
            Term::Line(line) => SymbolCounts::INDEX_COUNT + self.reel.to_index(line),
        }]
    }
}

#[derive(Default)]
pub struct TermSums<'a> {
    terms: Vec<Term>,
    /// The term IDs of all rows, concatenated.
    term_ids: Vec<u32>,
    /// For each row, its end offset in `term_ids`, and its states.
    rows: Vec<(usize, &'a [(SpinState, f64)])>,
}

impl<'a> TermSums<'a> {
    pub fn new(groups: &[StateGroup<'a>], interner: &mut TermInterner) -> Self {
        let mut sums = Self::default();
        for group in groups {
            for states in group.states.chunk_by(|a, b| a.0.counts == b.0.counts) {
                let mut intern_term = |term| {
                    let id = interner.get_id_mut(term);
                    if *id == 0 {
                        sums.terms.push(term);
                        *id = sums.terms.len() as u32;
                    }
                    *id - 1
                };
                sums.term_ids.extend(group.lines.iter().map(|line| intern_term(Term::Line(*line))));
                sums.term_ids.push(intern_term(Term::Symbols(states[0].0.counts)));
                sums.rows.push((sums.term_ids.len(), states));
            }
        }
        sums.terms.iter().for_each(|term| *interner.get_id_mut(*term) = 0);
        sums
    }

    /// Yields each distinct line once.
    pub fn iter_lines(&self) -> impl Iterator<Item = LineState> {
        self.terms.iter().filter_map(|term| match term {
            Term::Line(line) => Some(*line),
            Term::Symbols(_) => None,
        })
    }

    /// Adds the outcome of every state at each of `suffixes` (at most [`MAX_SUFFIXES`](super::simd::MAX_SUFFIXES)) to
    /// `histogram`.
    pub fn accumulate_rows<T: Lane>(
        &self,
        reels: &[ReelTransitions; 2],
        suffixes: &[Suffix],
        histogram: &mut PayoutHistogram,
        budget: &mut Budget,
    ) -> Option<()> {
        let (term_payouts, mut row) =
            (TermPayouts::<T>::new(reels, suffixes, &self.terms, budget)?, PayoutRow::new(suffixes));
        // Each row is computed incrementally from the previous one, because they differ in few terms.
        let (mut previous_start, mut start) = (0, 0);
        let (mut factors, mut changes) = (vec![0i8; self.terms.len()], [(0, 0); 2 * (MAX_PAYLINES + 1)]);
        for &(end, states) in &self.rows {
            let (mut chunk_mask, mut change_count) = (0, 0);
            self.term_ids[previous_start..start].iter().for_each(|term_id| factors[*term_id as usize] -= 1);
            for term_id in &self.term_ids[start..end] {
                factors[*term_id as usize] += 1;
                chunk_mask |= term_payouts.get_chunk_mask(*term_id);
            }
            for term_id in &self.term_ids[previous_start..end] {
                let factor = mem::take(&mut factors[*term_id as usize]);
                // Branchless, because which terms change is unpredictable.
                changes[change_count] = (*term_id, factor);
                change_count += usize::from(factor != 0);
            }
            changes[..change_count]
                .iter()
                .for_each(|(term_id, factor)| term_payouts.add_to_row(*term_id, *factor, &mut row.codes));
            row.chunk_mask = chunk_mask;
            budget.spend_steps(
                end - previous_start + change_count * (8 + chunk_mask.count_ones() as usize * size_of::<T>()) / 6,
            )?;
            row.accumulate_outcomes(states, histogram, budget)?;
            (previous_start, start) = (start, end);
        }
        Some(())
    }
}
