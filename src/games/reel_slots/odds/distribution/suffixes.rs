//! Enumerates the outcomes of the last two reels that a set of lines can distinguish.

use rand::RngExt;
use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::stop_partitioner::StopPartitioner;
use crate::games::reel_slots::mechanics::Window;
use crate::games::reel_slots::odds::payline_model::{LineState, ReelTransitions};
use crate::games::reel_slots::odds::simulate::create_batch_rng;

/// Two long reels can have a million suffixes, so a batch is flushed once it reaches this size.
const BATCH_SIZE: usize = 1 << 14;

/// An equivalence class of stop pairs: each line's payout, the scatter count and the bonus count are equal.
pub struct Suffix<'a> {
    /// The windows of a representative pair.
    pub windows: [&'a Window; 2],
    pub probability: f64,
}

pub struct SuffixEnumerator<'a, const WORDS: usize> {
    partitioners: [StopPartitioner<'a, WORDS>; 2],
    batch: Vec<Suffix<'a>>,
    /// Keyed by a suffix's fingerprint (the sum of each line's payout times a random weight) and symbol counts.
    batch_indices: FxHashMap<(u128, u8, u8), u32>,
}

impl<'a, const WORDS: usize> SuffixEnumerator<'a, WORDS> {
    pub fn new(reels: &'a [ReelTransitions; 2]) -> Self {
        Self {
            partitioners: reels.each_ref().map(StopPartitioner::new),
            batch: Vec::new(),
            batch_indices: FxHashMap::default(),
        }
    }

    /// Calls `callback` with all suffixes of `lines`, in batches. Suffixes with the same first window are adjacent.
    pub fn for_each_batch(
        &mut self,
        lines: &[LineState],
        budget: &mut Budget,
        mut callback: impl FnMut(&[Suffix], &mut Budget) -> Option<()>,
    ) -> Option<()> {
        let Self { partitioners: [first_partitioner, last_partitioner], batch, batch_indices } = self;
        let mut rng = create_batch_rng(0, 0);
        let weights: Vec<u128> = lines.iter().map(|_| rng.random()).collect();
        // Indexed by cell ID: the fingerprint of the payouts that the cell emits, and the lines that it continues.
        let (mut first_fingerprints, mut last_fingerprints) =
            (vec![0u128; first_partitioner.count_cell_ids()], vec![0u128; last_partitioner.count_cell_ids()]);
        let (mut continued_lines, mut live_lines) = (vec![Vec::new(); first_fingerprints.len()], Vec::new());
        let add_payout = |fingerprint: &mut u128, line_index: usize, payout: u64| {
            *fingerprint = fingerprint.wrapping_add(weights[line_index].wrapping_mul(payout.into()));
        };
        first_partitioner.analyze_lines(lines.iter().copied(), |transition| {
            add_payout(&mut first_fingerprints[transition.cell_id], transition.line_index, transition.payout);
            continued_lines[transition.cell_id]
                .extend(transition.next_line.is_alive().then_some((transition.line_index, transition.next_line)));
        });
        let mut first_classes = first_partitioner.iter_classes().peekable();
        while let Some(first) = first_classes.next() {
            live_lines.clear();
            first.cell_ids.iter().for_each(|cell_id| live_lines.extend_from_slice(&continued_lines[*cell_id]));
            let cell_count =
                last_partitioner.analyze_lines(live_lines.iter().map(|(_, next_line)| *next_line), |transition| {
                    add_payout(
                        &mut last_fingerprints[transition.cell_id],
                        live_lines[transition.line_index].0,
                        transition.payout,
                    );
                });
            budget.spend_lookups(live_lines.len())?;
            let first_fingerprint = first
                .cell_ids
                .iter()
                .fold(0u128, |fingerprint, cell_id| fingerprint.wrapping_add(first_fingerprints[*cell_id]));
            for second in last_partitioner.iter_classes() {
                budget.spend_lookups(1)?;
                let fingerprint = second.cell_ids.iter().fold(first_fingerprint, |fingerprint, cell_id| {
                    fingerprint.wrapping_add(last_fingerprints[*cell_id])
                });
                let windows @ [a, b] = [first.window, second.window];
                let key = (fingerprint, a.scatter_count + b.scatter_count, a.bonus_count + b.bonus_count);
                let batch_index = *batch_indices.entry(key).or_insert_with(|| {
                    batch.push(Suffix { windows, probability: 0.0 });
                    batch.len() as u32 - 1
                });
                batch[batch_index as usize].probability += first.probability * second.probability;
            }
            last_fingerprints[1..=cell_count].fill(0);
            if batch.len() >= BATCH_SIZE || first_classes.peek().is_none() {
                callback(batch, budget)?;
                batch.clear();
                batch_indices.clear();
            }
        }
        Some(())
    }
}
