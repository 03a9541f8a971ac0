//! The distribution of one paid spin's win from paylines and scatters.
//!
//! [`solver`] computes it exactly, by dynamic programming over the reels, within a [`budget`]. For each reel, the
//! [`stop_partitioner`] groups the stops that have the same effect into a [`stop_set`], and the [`state_table`] merges
//! equal successor states.
//!
//! The [`suffix_solver`] handles the last two reels together. It enumerates their distinct [`suffixes`] and computes
//! [`term_payouts`] for each, in [`simd`] chunks. [`term_sums`] adds those into one [`payout_row`] per group of states,
//! and the [`histogram`] accumulates the rows into a [`win_distribution`].
//!
//! [`sampling`] estimates the distribution if the budget is exceeded.

mod budget;
mod histogram;
mod payout_row;
mod sampling;
mod simd;
mod solver;
mod state_table;
mod stop_partitioner;
mod stop_set;
mod suffix_solver;
mod suffixes;
mod term_payouts;
mod term_sums;
mod win_distribution;

pub use budget::Budget;
pub use sampling::{SIMULATED_SPIN_COUNT, simulate_distribution};
pub use solver::{compute_distribution, compute_hit_frequency};
pub use win_distribution::{Outcome, WinDistribution};
