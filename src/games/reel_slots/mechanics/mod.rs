//! Plays a machine definition. Amounts in this module are whole Mg.
//!
//! A [`SlotMachine`] draws [`Stops`] from its [`reel_set`] and passes the visible grid through a [`pipeline`] of
//! [`mechanic`]s. Each mechanic adds its wins to the spin's [`Score`] or its [`Frame`]s to the [`Round`], and supplies
//! its part of the exact [`Rtp`] and its [`HelpRule`]s.
//!
//! | Mechanic | Adds |
//! |---|---|
//! | [`paylines`] | Line wins, which the paytable's [`automaton`] computes |
//! | [`scatter_pays`] | The scatter win |
//! | [`bonus_trigger`] | The flag that starts the bonus round |
//! | [`free_spins`], [`prize_wheel`], [`pick_round`], [`callback_bonus`] | The frames of the bonus round |
//! | [`progressive_jackpot`] | The jackpot flag and frame |
//!
//! A new mechanic is one file here, and one field of the pipeline.

mod automaton;
mod bonus_trigger;
mod callback_bonus;
mod evaluation;
mod free_spins;
mod mechanic;
mod paylines;
mod pick_round;
mod pipeline;
mod prize_wheel;
mod progressive_jackpot;
mod reel_set;
mod round;
mod rtp;
mod scatter_pays;
mod slot_machine;
mod stop;
mod wager;

pub use automaton::{LinePay, PaytableAutomaton};
pub use evaluation::{Evaluation, LineWin, SpinDetails};
pub use mechanic::{HelpRule, JackpotQuote};
pub use paylines::{compute_outcome_probabilities, format_pay_name};
pub use reel_set::{ReelSet, Window};
pub use round::{BonusPayout, Frame, FreeSpin, Round, Spin, SpinScore};
pub use rtp::{ExpectationCache, Rtp, RtpShare, RtpShareKind};
pub use slot_machine::SlotMachine;
pub use stop::{Stop, Stops};
pub use wager::{PlayError, Wager};
