//! The outcome code that one set of terms adds at each suffix.

use std::array;

use super::budget::Budget;
use super::histogram::{ACCUMULATOR_COUNT, PayoutHistogram, encode_outcome};
use super::simd::{Chunk, LANE_COUNT, Lane, MAX_CHUNKS, iter_set_bits, make_chunk_mask, reduce_or, splat};
use super::state_table::SpinState;
use super::suffixes::Suffix;

pub struct PayoutRow<T> {
    pub codes: [Chunk<T>; MAX_CHUNKS],
    /// The chunks of `codes` that may be nonzero.
    pub chunk_mask: u64,
    /// The chunks that contain a suffix.
    full_mask: u64,
    probabilities: [Chunk<f64>; MAX_CHUNKS],
    chunk_probabilities: [f64; MAX_CHUNKS],
    total_probability: f64,
}

impl<T: Lane> PayoutRow<T> {
    /// Creates a row whose codes are all 0.
    pub fn new(suffixes: &[Suffix]) -> Self {
        let mut probabilities = [[0.0; LANE_COUNT]; MAX_CHUNKS];
        probabilities
            .as_flattened_mut()
            .iter_mut()
            .zip(suffixes)
            .for_each(|(probability, suffix)| *probability = suffix.probability);
        let chunk_probabilities = probabilities.map(|chunk| chunk.iter().sum());
        Self {
            codes: [splat(0); MAX_CHUNKS],
            chunk_mask: 0,
            full_mask: make_chunk_mask(suffixes.len()),
            probabilities,
            chunk_probabilities,
            total_probability: chunk_probabilities.iter().sum(),
        }
    }

    /// Adds the outcome of each of `states` at each suffix to `histogram`.
    pub fn accumulate_outcomes(
        &self,
        states: &[(SpinState, f64)],
        histogram: &mut PayoutHistogram,
        budget: &mut Budget,
    ) -> Option<()> {
        let (mut bounds, mut zero_probability) = (splat::<T>(0), self.total_probability);
        for chunk_index in iter_set_bits(self.chunk_mask) {
            bounds = array::from_fn(|lane| bounds[lane] | self.codes[chunk_index][lane]);
            zero_probability -= self.chunk_probabilities[chunk_index];
        }
        // Decided by the masks, so that a rounding error cannot give an impossible win a nonzero probability.
        let zero_probability = if self.chunk_mask == self.full_mask { 0.0 } else { zero_probability };
        let (max_code, lane_count) = (reduce_or(&bounds), self.chunk_mask.count_ones() as usize * LANE_COUNT);
        states.iter().try_for_each(|(state, state_probability)| {
            let base_code = encode_outcome(state.payout, false);
            if let Some(accumulators) = histogram.get_dense_range(base_code, max_code) {
                self.for_each_code(zero_probability, |lane, code, probability| {
                    accumulators[code as usize][lane % ACCUMULATOR_COUNT] += state_probability * probability
                });
                budget.spend_steps(4 + lane_count / 5)
            } else {
                self.for_each_code(zero_probability, |_, code, probability| {
                    histogram.add_probability(base_code + code, state_probability * probability)
                });
                histogram.record_miss(4 + lane_count, budget)
            }
        })
    }

    /// Calls `callback` with each lane index, code and probability. `zero_probability` is that of the chunks outside
    /// `chunk_mask`.
    #[inline]
    fn for_each_code(&self, zero_probability: f64, mut callback: impl FnMut(usize, u64, f64)) {
        for chunk_index in iter_set_bits(self.chunk_mask) {
            (0..LANE_COUNT).for_each(|lane| {
                callback(lane, self.codes[chunk_index][lane].as_(), self.probabilities[chunk_index][lane])
            });
        }
        callback(0, 0, zero_probability);
    }
}
