//! One directory for each game, with its rules, odds, views, settings and commands.
//!
//! A game implements the traits of [`placement`](crate::placement), moves money only through
//! [`RoundService`](crate::services::RoundService), and is listed in `app/registry.rs`. No game imports another.

pub mod blackjack;
pub mod custom;
pub mod lever_slots;
pub mod mines;
pub mod reel_slots;
pub mod roulette;
pub mod video_poker;
