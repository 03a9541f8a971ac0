//! The two help [`screens`]. [`custom`] lays out an author's descriptions. [`paytable`], [`rules`] and [`paylines`]
//! generate cards ([`layout`]) from the machine definition, so that they cannot disagree with it.

mod custom;
mod jackpot;
mod layout;
mod paylines;
mod paytable;
mod rules;
mod screens;

pub use jackpot::JackpotOffer;
use layout::add_cards;
