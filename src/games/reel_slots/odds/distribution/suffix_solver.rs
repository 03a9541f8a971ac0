//! Processes the last two reels together.
//!
//! The state table between them would be by far the largest, and its lookups cost more than merging saves. Instead,
//! each partition enumerates the suffixes that its lines distinguish, and combines each of its states with each suffix.

use itertools::Itertools;

use super::budget::Budget;
use super::histogram::{PayoutHistogram, encode_outcome};
use super::simd::{Lane, MAX_SUFFIXES};
use super::state_table::{StateGroup, StatePartition, StateTable};
use super::suffixes::SuffixEnumerator;
use super::term_sums::{TermInterner, TermSums};
use super::win_distribution::WinDistribution;
use crate::games::reel_slots::odds::payline_model::ReelTransitions;

/// A table is processed in this many interleaved passes, so that the first is a representative sample of the cost.
const PASS_COUNT: usize = 16;
/// Below this product of state count and the last reel's stop count, enumerating suffixes dominates a partition's cost.
/// All such partitions are processed as one.
const MIN_PARTITION_WORK: usize = 2500;

pub struct SuffixSolver<'a, const WORDS: usize> {
    /// The reel before the last two.
    previous_reel: &'a ReelTransitions,
    reels: &'a [ReelTransitions; 2],
    enumerator: SuffixEnumerator<'a, WORDS>,
    interner: TermInterner<'a>,
    histogram: PayoutHistogram,
}

impl<'a, const WORDS: usize> SuffixSolver<'a, WORDS> {
    pub fn new([previous_reel, reels @ ..]: &'a [ReelTransitions; 3]) -> Self {
        Self {
            previous_reel,
            reels,
            enumerator: SuffixEnumerator::new(reels),
            interner: TermInterner::new(&reels[0]),
            histogram: PayoutHistogram::default(),
        }
    }

    /// Adds the final outcomes of all states in `table` to the histogram.
    pub fn process_table(&mut self, table: StateTable, budget: &mut Budget) -> Option<()> {
        let (partitions, stop_count) = (table.into_partitions(), self.reels[1].windows.len());
        let (small_partitions, large_partitions): (Vec<_>, Vec<_>) =
            partitions.iter().partition(|partition| partition.states.len() * stop_count < MIN_PARTITION_WORK);
        let count_states =
            |step| large_partitions.iter().step_by(step).map(|partition| partition.states.len()).sum::<usize>().max(1);
        let mut run_pass = |pass_index: usize, budget: &mut Budget| {
            large_partitions
                .iter()
                .skip(pass_index)
                .step_by(PASS_COUNT)
                .try_for_each(|partition| self.process_partitions(&[partition], budget))
        };
        budget.run_with_fraction(count_states(1) / count_states(PASS_COUNT), |sub_budget| run_pass(0, sub_budget))?;
        (1..PASS_COUNT).try_for_each(|pass_index| run_pass(pass_index, budget))?;
        self.process_partitions(&small_partitions, budget)
    }

    fn process_partitions(&mut self, partitions: &[&StatePartition], budget: &mut Budget) -> Option<()> {
        let fits_u16 = |group: &StateGroup| {
            let scatter_bound =
                group.states.iter().map(|(state, _)| self.previous_reel.get_symbol_bounds(state.counts).0).max();
            encode_outcome(self.reels[0].get_line_bound(group.lines) + scatter_bound.unwrap_or(0), true)
                <= u16::MAX.into()
        };
        let (u16_groups, u64_groups): (Vec<_>, Vec<_>) =
            partitions.iter().flat_map(|partition| partition.iter_groups()).partition(fits_u16);
        self.process_groups::<u16>(&u16_groups, budget)?;
        self.process_groups::<u64>(&u64_groups, budget)
    }

    /// `T` must hold the largest outcome code that any of `groups` can add.
    fn process_groups<T: Lane>(&mut self, groups: &[StateGroup], budget: &mut Budget) -> Option<()> {
        if groups.is_empty() {
            return Some(());
        }
        let sums = TermSums::new(groups, &mut self.interner);
        self.enumerator.for_each_batch(&sums.iter_lines().collect_vec(), budget, |suffixes, budget| {
            suffixes
                .chunks(MAX_SUFFIXES)
                .try_for_each(|batch| sums.accumulate_rows::<T>(self.reels, batch, &mut self.histogram, budget))
        })
    }

    /// Multiplies each win by `payout_unit`.
    pub fn into_distribution(self, payout_unit: u64) -> WinDistribution {
        self.histogram.into_distribution(payout_unit)
    }
}
