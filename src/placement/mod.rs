//! Where a game stands in the map, and the traits that a game implements.
//!
//! A [`Game`] is the fixed rules, and a [`GameInstance`] is one placed copy of it. It stands either in a [`cabinet`],
//! which is one node, or in a [`station`], which is a structure of blocks that replaces terrain.

pub mod cabinet;
pub mod cards;
mod game;
pub mod station;

pub use game::{Game, GameInstance, GameTimer, Part, PlayerAction};
