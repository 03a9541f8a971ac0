//! Lever Slots: every cell is drawn independently, and one symbol pays by its count.
//!
//! [`rules`] computes the payouts and the RTP, `instance` plays a spin at a station, and `view` renders its blocks and
//! its hologram. `paytable` is its form, and `reel_overlay` repeats the reels on the player's HUD.

mod game;
mod instance;
mod paytable;
mod reel_overlay;
pub mod rules;
pub mod settings;
mod shape;
mod view;

pub use game::LeverSlots;
pub use shape::{LeverPosition, LeverSlotsShape};
