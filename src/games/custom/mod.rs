//! Other mods' games: bets with weighted outcomes, which the mod shows by itself.
//!
//! [`definition`] validates the table of `minislots.register_game`, and [`round`] draws and settles
//! `minislots.play_round`.

mod definition;
mod round;

pub use definition::{CustomGame, CustomGames};
