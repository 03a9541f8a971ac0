//! Edits a machine file until it meets a target RTP and hit frequency.
//!
//! [`tuner`] runs two stages. [`reel_strips`] first adjusts the hit frequency, which no payout amount affects.
//! [`payouts`] then adjusts the RTP: it lists the file's [`parameters`], and [`beam_search`] chooses integer values for
//! them. The [`editor`] replaces only those values in the source text, and [`paytable_description`] keeps the author's
//! `paytable_desc` consistent with them.

mod beam_search;
mod editor;
mod error;
mod parameters;
mod payouts;
mod paytable_description;
mod reel_strips;
mod tuner;

pub use editor::ValueChange;
pub use error::TuneError;
pub use tuner::{TuneTarget, TunedMachine, tune_machine};
