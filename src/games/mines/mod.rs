//! Mines: reveal safe tiles, and cash out before a mine.
//!
//! [`rules`] computes the payouts and the RTP, `round` is one player's round, `instance` plays it at a station, and
//! `form` and `view` render it.

mod command;
mod form;
mod game;
mod instance;
mod round;
pub mod rules;
pub mod settings;
mod shape;
mod view;

pub use game::Mines;
pub use shape::MinesShape;
