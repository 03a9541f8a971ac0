//! What the Monte Carlo simulations share.

use rand::SeedableRng;
use rand::rngs::{StdRng, Xoshiro256PlusPlus};

/// Each batch has its own RNG, so the result does not depend on the number of threads.
pub const BATCH_SIZE: u64 = 1 << 16;
/// The half-width of a 95% confidence interval, in standard errors.
pub const Z_SCORE_95: f64 = 1.959_964;

/// Integer sums, so that the result does not depend on the order of addition.
#[derive(Clone, Copy, Default)]
pub struct Moments {
    sum: u128,
    sum_of_squares: u128,
}

impl Moments {
    pub fn from_win(win: u64) -> Self {
        Self { sum: win.into(), sum_of_squares: u128::from(win) * u128::from(win) }
    }

    pub fn merge(self, other: Self) -> Self {
        Self {
            sum: self.sum.saturating_add(other.sum),
            sum_of_squares: self.sum_of_squares.saturating_add(other.sum_of_squares),
        }
    }

    pub fn compute_mean_and_variance(self, count: f64) -> (f64, f64) {
        let mean = self.sum as f64 / count;
        (mean, (self.sum_of_squares as f64 / count - mean * mean).max(0.0))
    }
}

/// A fast RNG for one batch of a seeded run. Rounds played for money use a cryptographic RNG.
pub fn create_batch_rng(seed: u64, batch_index: u64) -> Xoshiro256PlusPlus {
    let mut key = [0; 32];
    key[..16].copy_from_slice(&(u128::from(seed) << 64 | u128::from(batch_index)).to_le_bytes());
    Xoshiro256PlusPlus::from_rng(&mut StdRng::from_seed(key))
}
