//! Blackjack at a table of up to five seats.
//!
//! [`rules`] reads a definition, and [`round`] plays one seat's hands against the dealer's. [`solver`] computes the
//! exact RTP and the [`strategy`] over all [`compositions`] of a hand, with the dealer's odds from [`dealer_odds`].
//! [`play`] runs a table's [`state`], which [`view`] draws in a form with the [`words`], and [`felt`] in the world.

mod compositions;
mod dealer_odds;
mod felt;
mod game;
mod play;
mod round;
mod rules;
mod solver;
mod state;
mod strategy;
mod view;
mod words;

pub use play::BlackjackTable;
pub use round::{Action, DealerHand, Hand, HandResult, Seat};
pub use rules::BlackjackRules;
pub use strategy::Strategy;
