//! Roulette: a board of three colors, and a selector that stops on one cell.
//!
//! [`rules`] computes the board, the payouts and the RTP, `state` is a round's bets and phase, `instance` plays it at a
//! station, with `betting` for the bets. `form`, `view` and `ball` render it.

mod ball;
mod betting;
mod command;
mod form;
mod game;
mod instance;
pub mod rules;
pub mod settings;
mod state;
mod view;

pub use ball::compute_ball_segments;
pub use game::{Roulette, RouletteShape};
