//! Video poker: five cards of 52, and one draw.
//!
//! [`ranking`] classifies a hand, [`paytable`] reads a definition, and [`round`] deals and draws. [`solver`] computes
//! the exact odds over all deals, and the [`strategy`] finds the best hold for one.
//! [`play`] keeps each player's [`state`], which [`view`] draws.

mod game;
mod paytable;
mod play;
mod ranking;
mod round;
mod solver;
mod state;
mod strategy;
mod view;

pub use paytable::Paytable;
pub use play::VideoPoker;
pub use ranking::HandRank;
pub use round::{Deal, Hold};
pub use strategy::Strategy;
