//! The size limits of a definition.

use std::ops::RangeInclusive;

pub const REEL_COUNT_RANGE: RangeInclusive<usize> = 3..=MAX_REELS;
pub const MAX_REELS: usize = 8;
pub const MAX_ROWS: usize = 5;
pub const MAX_STOPS: usize = 1000;
pub const MAX_SYMBOLS: usize = 64;
pub const MAX_PAYLINES: usize = 100;
pub const MAX_PAYTABLE_ENTRIES: usize = 500;
pub const MAX_BUTTONS: usize = 20;
pub const MAX_PRIZES: usize = 100;
pub const MAX_FREE_SPINS: u64 = 1000;
pub const MAX_HELP_ROWS: usize = 1000;
/// Applies to each pay, bet and weight.
pub const MAX_NUMBER: u64 = 10_000_000_000_000;
