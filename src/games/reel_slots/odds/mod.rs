//! The probabilities and statistics of a slot machine.
//!
//! [`rtp`] is linear in the paylines, so it is exact and cheap. Every other statistic depends on their joint outcome.
//! [`payline_model`] tracks all paylines across the reels at once; [`max_payout`] searches it for the highest payout,
//! and [`distribution`] sums it over the whole cycle. [`jackpot`] computes the probability of winning the pool.
//!
//! [`par_sheet`] combines these with [`shares`] and [`round_statistics`]. [`simulate`](mod@simulate) plays real rounds
//! instead, [`sessions`] models sequences of many rounds, and [`tune`](mod@tune) edits a machine file until it meets a
//! target.

mod distribution;
mod jackpot;
mod max_payout;
mod par_sheet;
mod payline_model;
mod round_statistics;
mod rtp;
mod sessions;
mod shares;
mod simulate;
mod tune;

pub use jackpot::compute_jackpot_probability;
pub use max_payout::compute_max_spin_payout;
pub use par_sheet::{ParSheet, WagerSummary, WinProbability, compute_par_sheet};
pub use round_statistics::RoundStatistics;
pub use rtp::{Rtp, compute_outcome_probabilities};
pub use sessions::{RtpPercentiles, SessionSimulator};
pub use shares::{RtpShare, RtpShareKind, format_pay_name};
pub use simulate::{SimulationResult, simulate_rounds};
pub use tune::{TuneError, TuneTarget, TunedMachine, ValueChange, tune_machine};
