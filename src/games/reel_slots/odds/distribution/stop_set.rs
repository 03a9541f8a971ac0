//! A fixed-size bit set of a reel's stop indices.

use std::array;

/// Holds indices below `64 * WORDS`.
#[derive(Clone, Copy)]
pub struct StopSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> StopSet<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    /// The set `0..count`.
    pub fn with_first(count: usize) -> Self {
        let mut set = Self::EMPTY;
        (0..count).for_each(|stop| set.insert(stop));
        set
    }

    pub fn insert(&mut self, stop: usize) {
        self.0[stop / 64] |= 1 << (stop % 64);
    }

    #[inline]
    pub fn intersect(self, other: &Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }

    #[inline]
    pub fn subtract(self, other: &Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    #[inline]
    pub fn find_first(&self) -> Option<usize> {
        self.0.iter().position(|word| *word != 0).map(|word| word * 64 + self.0[word].trailing_zeros() as usize)
    }

    #[inline]
    pub fn count_stops(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}
