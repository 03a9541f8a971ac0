//! The outcome code that each line, and each pair of symbol counts, adds at each suffix.

use std::{array, mem};

use super::budget::Budget;
use super::histogram::encode_outcome;
use super::simd::{
    Chunk, LANE_COUNT, Lane, MAX_CHUNKS, add_scaled, add_where_equal, iter_set_bits, make_chunk_mask, reduce_or, splat,
};
use super::suffixes::Suffix;
use crate::games::reel_slots::definition::limits::MAX_ROWS;
use crate::games::reel_slots::mechanics::Window;
use crate::games::reel_slots::odds::payline_model::{LineState, ReelTransitions, SymbolCounts};

/// An additive part of a state's payout on the last two reels.
#[derive(Clone, Copy)]
pub enum Term {
    Line(LineState),
    Symbols(SymbolCounts),
}

/// A sparse matrix of terms by suffixes. All-zero chunks are omitted.
pub struct TermPayouts<T> {
    /// For each term, the mask of its nonzero chunks, and the offset of the first one in `chunks`.
    chunk_masks: Vec<u64>,
    offsets: Vec<usize>,
    chunks: Vec<Chunk<T>>,
}

impl<T: Lane> TermPayouts<T> {
    /// `None` if `budget` is exceeded.
    pub fn new(reels: &[ReelTransitions; 2], suffixes: &[Suffix], terms: &[Term], budget: &mut Budget) -> Option<Self> {
        let mut table = Self { chunk_masks: Vec::new(), offsets: Vec::new(), chunks: Vec::new() };
        let (suffix_windows, mut scratch_row) = (SuffixWindows::new(reels, suffixes), [splat(0); MAX_CHUNKS]);
        for term in terms {
            let (dirty_mask, steps) = match *term {
                Term::Line(line) => suffix_windows.compute_line_payouts(line, &mut scratch_row),
                Term::Symbols(counts) => suffix_windows.compute_symbol_payouts(counts, &mut scratch_row),
            };
            let chunks = iter_set_bits(dirty_mask)
                .map(|chunk_index| (chunk_index, mem::replace(&mut scratch_row[chunk_index], splat(0))));
            let mut chunk_mask = 0;
            table.offsets.push(table.chunks.len());
            for (chunk_index, chunk) in chunks.filter(|(_, chunk)| reduce_or(chunk) > 0) {
                chunk_mask |= 1 << chunk_index;
                table.chunks.push(chunk);
            }
            table.chunk_masks.push(chunk_mask);
            budget.spend_steps(steps).filter(|()| size_of_val(&table.chunks[..]) * 4 < budget.max_bytes)?;
        }
        Some(table)
    }

    #[inline]
    pub fn get_chunk_mask(&self, term_id: u32) -> u64 {
        self.chunk_masks[term_id as usize]
    }

    /// Adds `factor` times the term's codes to `row`; `factor` may be negative.
    #[inline]
    pub fn add_to_row(&self, term_id: u32, factor: i8, row: &mut [Chunk<T>; MAX_CHUNKS]) {
        let chunks = iter_set_bits(self.get_chunk_mask(term_id)).zip(&self.chunks[self.offsets[term_id as usize]..]);
        chunks.for_each(|(chunk_index, chunk)| add_scaled(factor, chunk, &mut row[chunk_index]));
    }
}

/// The windows of a batch of suffixes. A partial chunk is padded with its last suffix.
struct SuffixWindows<'a, T> {
    reels: &'a [ReelTransitions; 2],
    windows: Vec<Chunk<[Window; 2]>>,
    /// Indexed by `[reel][row][chunk]`.
    letters: [[Vec<Chunk<T>>; MAX_ROWS]; 2],
    /// Indexed by `[letter][row]`: the mask of the chunks that contain that cell on the first of the two reels.
    cell_masks: Vec<[u64; MAX_ROWS]>,
}

impl<'a, T: Lane> SuffixWindows<'a, T> {
    fn new(reels: &'a [ReelTransitions; 2], suffixes: &[Suffix]) -> Self {
        let to_chunk =
            |chunk: &[Suffix]| array::from_fn(|lane| chunk[lane.min(chunk.len() - 1)].windows.map(|window| *window));
        let windows: Vec<Chunk<[Window; 2]>> = suffixes.chunks(LANE_COUNT).map(to_chunk).collect();
        let collect_letters = |reel: usize, row: usize| {
            windows
                .iter()
                .map(|chunk| chunk.map(|windows| T::from_low_bits(windows[reel].letters[row].into())))
                .collect()
        };
        let letters = array::from_fn(|reel| array::from_fn(|row| collect_letters(reel, row)));
        let mut cell_masks = vec![[0; MAX_ROWS]; reels[0].letter_count];
        for (suffix_index, Suffix { windows: [first, _], .. }) in suffixes.iter().enumerate() {
            (0..MAX_ROWS)
                .for_each(|row| cell_masks[usize::from(first.letters[row])][row] |= 1 << (suffix_index / LANE_COUNT));
        }
        Self { reels, windows, letters, cell_masks }
    }

    /// Writes the codes of `line` to `output`, which must be zeroed. Returns the mask of the chunks written and the
    /// step count.
    fn compute_line_payouts(&self, line: LineState, output: &mut [Chunk<T>; MAX_CHUNKS]) -> (u64, usize) {
        let ([reel, last_reel], [first_letters, last_letters]) = (self.reels, &self.letters);
        let (mut dirty_mask, mut steps) = (0, LANE_COUNT);
        reel.for_each_transition(line, |row, letter, next_line, payout| {
            dirty_mask |= self.cell_masks[letter][row];
            for chunk_index in iter_set_bits(self.cell_masks[letter][row]) {
                let mut codes = splat(encode_outcome(payout, false));
                last_reel.for_each_transition(next_line, |row, letter, _, payout| {
                    add_where_equal(
                        &last_letters[row][chunk_index],
                        letter,
                        splat(encode_outcome(payout, false)),
                        &mut codes,
                    );
                    steps += 1;
                });
                add_where_equal(&first_letters[row][chunk_index], letter, codes, &mut output[chunk_index]);
                steps += 2;
            }
        });
        (dirty_mask, steps)
    }

    /// Like [`Self::compute_line_payouts`], for the scatter payout and bonus trigger given the prefix's `counts`.
    fn compute_symbol_payouts(&self, counts: SymbolCounts, output: &mut [Chunk<T>; MAX_CHUNKS]) -> (u64, usize) {
        let ([reel, last_reel], suffix_count) = (self.reels, self.windows.len() * LANE_COUNT);
        let get_code = |[first, second]: [Window; 2]| {
            let (payout, bonus) =
                last_reel.get_symbol_bounds(last_reel.advance_counts(reel.advance_counts(counts, &first), &second));
            T::from_low_bits(encode_outcome(payout, bonus))
        };
        output.iter_mut().zip(&self.windows).for_each(|(chunk, windows)| *chunk = windows.map(get_code));
        (make_chunk_mask(suffix_count), 4 * suffix_count)
    }
}
