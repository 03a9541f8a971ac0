//! Accumulates the probability of each outcome code.

use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::win_distribution::{Outcome, WinDistribution};

/// Adjacent suffixes often have the same code. Separate accumulators avoid a dependency chain between their additions.
pub const ACCUMULATOR_COUNT: usize = 8;

/// Encodes an outcome as `2 * win + triggers_bonus`, so that the codes of partial outcomes can be added.
#[inline]
pub fn encode_outcome(win: u64, triggers_bonus: bool) -> u64 {
    2 * win + u64::from(triggers_bonus)
}

#[derive(Default)]
pub struct PayoutHistogram {
    /// Indexed by code. Faster than `sparse` but costly to zero, so it grows only in proportion to the cost of misses.
    dense: Vec<[f64; ACCUMULATOR_COUNT]>,
    sparse: FxHashMap<u64, f64>,
    /// The steps spent on misses since `dense` last grew.
    miss_steps: usize,
}

impl PayoutHistogram {
    #[inline]
    pub fn add_probability(&mut self, code: u64, probability: f64) {
        match self.dense.get_mut(code as usize) {
            Some(accumulators) => accumulators[0] += probability,
            None => *self.sparse.entry(code).or_default() += probability,
        }
    }

    /// Returns the accumulators of the codes `start..=start + max_offset`, if all are in `dense`.
    #[inline]
    pub fn get_dense_range(&mut self, start: u64, max_offset: u64) -> Option<&mut [[f64; ACCUMULATOR_COUNT]]> {
        self.dense.get_mut(start as usize..=(start + max_offset) as usize)
    }

    /// Charges `budget` the `steps` spent because [`Self::get_dense_range`] returned `None`, and may grow `dense`.
    pub fn record_miss(&mut self, steps: usize, budget: &mut Budget) -> Option<()> {
        self.miss_steps += steps;
        if self.miss_steps > self.dense.len() * ACCUMULATOR_COUNT && size_of_val(&self.dense[..]) * 4 < budget.max_bytes
        {
            self.dense.resize((self.dense.len() * 2).max(64), [0.0; ACCUMULATOR_COUNT]);
            self.miss_steps = 0;
        }
        budget.spend_steps(steps).filter(|()| self.sparse.len() * 64 < budget.max_bytes)
    }

    /// Multiplies each win by `payout_unit`.
    pub fn into_distribution(mut self, payout_unit: u64) -> WinDistribution {
        // `dense` may have grown to cover codes that were added to `sparse`.
        std::mem::take(&mut self.sparse)
            .into_iter()
            .for_each(|(code, probability)| self.add_probability(code, probability));
        let dense = (0..).zip(self.dense.iter().map(|accumulators| accumulators.iter().sum()));
        let decode_outcome = |(code, probability): (u64, f64)| Outcome {
            win: code / 2 * payout_unit,
            triggers_bonus: code % 2 == 1,
            probability,
        };
        WinDistribution::from_outcomes(
            dense.chain(self.sparse).filter(|(_, probability)| *probability > 0.0).map(decode_outcome).collect(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dense_array_grows_on_misses_within_the_memory_limit() {
        let (mut histogram, mut budget) = (PayoutHistogram::default(), Budget { steps: 1 << 30, max_bytes: 1 << 20 });
        (0..100).for_each(|_| histogram.record_miss(1, &mut budget).unwrap());
        assert!(histogram.get_dense_range(0, 63).is_some() && histogram.get_dense_range(0, 64).is_none());
        (0..100).for_each(|_| histogram.record_miss(1 << 20, &mut budget).unwrap());
        assert_eq!(size_of_val(&histogram.dense[..]), budget.max_bytes / 4);
    }

    #[test]
    fn code_added_before_and_after_dense_growth_yields_one_outcome() {
        let mut histogram = PayoutHistogram::default();
        histogram.add_probability(encode_outcome(3, true), 0.25);
        histogram.record_miss(1, &mut Budget::new(1)).unwrap();
        histogram.add_probability(encode_outcome(3, true), 0.5);
        assert!(matches!(
            histogram.into_distribution(5).outcomes[..],
            [Outcome { win: 15, triggers_bonus: true, probability: 0.75 }]
        ));
    }

    #[test]
    fn sparse_codes_fail_at_the_step_or_memory_limit() {
        let (mut histogram, mut budget) = (PayoutHistogram::default(), Budget { steps: 10, max_bytes: 6400 });
        (1000..1099).for_each(|code| histogram.add_probability(code, 0.01));
        assert_eq!((histogram.record_miss(10, &mut budget), histogram.record_miss(1, &mut budget)), (Some(()), None));
        histogram.add_probability(1099, 0.01);
        assert_eq!(histogram.record_miss(0, &mut budget), None);
    }
}
