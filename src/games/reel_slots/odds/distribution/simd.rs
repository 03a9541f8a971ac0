//! Fixed-size arrays with one lane per suffix, written so that the compiler vectorizes their operations.

use std::array;

use num_traits::{AsPrimitive, PrimInt, WrappingAdd, WrappingMul};

pub const LANE_COUNT: usize = 16;
/// One chunk per bit of a `u64` mask.
pub const MAX_CHUNKS: usize = 64;
/// The number of suffixes that one payout row holds.
pub const MAX_SUFFIXES: usize = LANE_COUNT * MAX_CHUNKS;

pub type Chunk<T> = [T; LANE_COUNT];

/// The integer type of a lane. Narrower types fit more lanes into a vector register.
pub trait Lane: PrimInt + WrappingAdd + WrappingMul + AsPrimitive<u64> {
    fn from_low_bits(value: u64) -> Self;
}

impl Lane for u16 {
    fn from_low_bits(value: u64) -> Self {
        value as Self
    }
}

impl Lane for u64 {
    fn from_low_bits(value: u64) -> Self {
        value
    }
}

#[inline]
pub fn splat<T: Lane>(value: u64) -> Chunk<T> {
    [T::from_low_bits(value); LANE_COUNT]
}

/// Adds `addend` to `sum` in the lanes where `letters` equals `letter`.
#[inline]
pub fn add_where_equal<T: Lane>(letters: &Chunk<T>, letter: usize, addend: Chunk<T>, sum: &mut Chunk<T>) {
    let letter = T::from_low_bits(letter as u64);
    *sum = array::from_fn(|lane| sum[lane] + if letters[lane] == letter { addend[lane] } else { T::zero() });
}

/// Adds `factor * addend` to `sum`, wrapping, so `factor` may be negative.
#[inline]
pub fn add_scaled<T: Lane>(factor: i8, addend: &Chunk<T>, sum: &mut Chunk<T>) {
    let factor = T::from_low_bits(factor as u64);
    *sum = array::from_fn(|lane| sum[lane].wrapping_add(&addend[lane].wrapping_mul(&factor)));
}

/// The bitwise OR of all lanes, which is an upper bound on each.
#[inline]
pub fn reduce_or<T: Lane>(chunk: &Chunk<T>) -> u64 {
    chunk.iter().fold(T::zero(), |union, lane| union | *lane).as_()
}

/// Returns a mask with one bit for each chunk that `suffix_count` suffixes occupy.
pub fn make_chunk_mask(suffix_count: usize) -> u64 {
    u64::MAX >> (MAX_CHUNKS - suffix_count.div_ceil(LANE_COUNT))
}

/// Yields the indices of the set bits of `mask`.
#[inline]
pub fn iter_set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(bit)
    })
}
