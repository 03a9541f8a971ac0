//! The reachable spin states between two reels, with their probabilities.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::games::reel_slots::odds::payline_model::{LineState, SymbolCounts};

/// Identifies an interned multiset of live lines: the partition index, and the index within that partition.
#[derive(Clone, Copy)]
pub struct LineSetId(u16, u32);

/// The state of a spin after a prefix of the reels.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SpinState {
    set_index: u32,
    pub counts: SymbolCounts,
    pub payout: u64,
}

/// The states that share `lines`, with their probabilities. States with equal `counts` are adjacent.
#[derive(Clone, Copy)]
pub struct StateGroup<'a> {
    pub lines: &'a [LineState],
    pub states: &'a [(SpinState, f64)],
}

/// The line sets that were first reached through one stop. Their lines continue on the same few letters.
#[derive(Default)]
pub struct StatePartition {
    /// All line sets, concatenated; `set_ends` holds the end offset of each.
    lines: Vec<LineState>,
    set_ends: Vec<u32>,
    pub states: Vec<(SpinState, f64)>,
}

#[derive(Default)]
pub struct StateTable {
    /// Keyed by fingerprint, split into halves because the alignment of `u128` would pad each entry.
    line_set_ids: FxHashMap<(u64, u64), LineSetId>,
    /// Indexed by stop. The states move from the map into the partition in `into_partitions`.
    partitions: Vec<(StatePartition, FxHashMap<SpinState, f64>)>,
    /// Includes the spare capacity of the hash maps.
    pub estimated_bytes: usize,
}

impl StateTable {
    /// Returns the ID of the line set with `fingerprint`; the caller must then add a state with it. A new set is added
    /// to the partition of `stop` by calling `append_lines`.
    #[inline]
    pub fn intern_lines(
        &mut self,
        fingerprint: u128,
        stop: u16,
        append_lines: impl FnOnce(&mut Vec<LineState>),
    ) -> LineSetId {
        *self.line_set_ids.entry((fingerprint as u64, (fingerprint >> 64) as u64)).or_insert_with(|| {
            self.partitions.resize_with(self.partitions.len().max(usize::from(stop) + 1), Default::default);
            let (partition, _) = &mut self.partitions[usize::from(stop)];
            let start = partition.lines.len();
            append_lines(&mut partition.lines);
            partition.set_ends.push(partition.lines.len() as u32);
            self.estimated_bytes += 56 + size_of_val(&partition.lines[start..]);
            LineSetId(stop, partition.set_ends.len() as u32 - 1)
        })
    }

    #[inline]
    pub fn add_state(
        &mut self,
        LineSetId(stop, set_index): LineSetId,
        counts: SymbolCounts,
        payout: u64,
        probability: f64,
    ) {
        *self.partitions[usize::from(stop)].1.entry(SpinState { set_index, counts, payout }).or_insert_with(|| {
            self.estimated_bytes += 64;
            0.0
        }) += probability;
    }

    pub fn into_partitions(self) -> Vec<StatePartition> {
        drop(self.line_set_ids);
        let sort_partition = |(partition, states): (StatePartition, FxHashMap<SpinState, f64>)| {
            let mut states = Vec::from_iter(states);
            states.sort_unstable_by_key(|(state, _)| u64::from(state.set_index) << 32 | state.counts.to_index() as u64);
            StatePartition { states, ..partition }
        };
        self.partitions.into_iter().filter(|(_, states)| !states.is_empty()).map(sort_partition).collect()
    }
}

impl StatePartition {
    /// Yields the groups in insertion order, in which adjacent groups share their last reels and so have similar lines.
    pub fn iter_groups(&self) -> impl Iterator<Item = StateGroup<'_>> {
        let bounds = [0].into_iter().chain(self.set_ends.iter().map(|end| *end as usize)).tuple_windows();
        let states = self.states.chunk_by(|a, b| a.0.set_index == b.0.set_index);
        bounds.zip(states).map(|((start, end), states)| StateGroup { lines: &self.lines[start..end], states })
    }
}
