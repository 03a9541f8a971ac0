//! Draws each texture part.
//!
//! [`render`] dispatches on the part. [`panels`] draws the backgrounds, [`reels`] the contents of the reel windows,
//! [`paylines`] the paylines, [`buttons`] the controls, [`display`] the digits and labels, [`stage`] the voucher ticket
//! and the bonus rounds, [`wins`] the presentation of a win, [`cabinet`] the node's texture atlas, and [`attract`] the
//! layers over it. They share the decorations in [`ornament`].

mod attract;
mod buttons;
mod cabinet;
mod display;
mod ornament;
mod panels;
mod paylines;
mod reels;
mod render;
mod stage;
mod wins;

pub use render::{get_quality, render_part};
