//! What the card games share. Each stands in a [`cabinet`](super::cabinet) node.
//!
//! A game implements [`CardRules`], from which another thread computes the [`CardOdds`] and the strategy, and
//! [`CardPlay`], which is the play at one [`CardSite`]. [`CardCabinetGame`] joins both to a [`CardDefinition`]. Its
//! `instance` handles the bet, cash, help and owner's controls, which `pages` draws with the [`theme`].

mod cabinet_game;
mod definition;
mod game;
mod instance;
mod odds;
mod pages;
mod site;
pub mod theme;

pub use cabinet_game::{CardCabinetGame, CardGame};
pub use definition::CardDefinition;
pub use game::CardRules;
pub use odds::{CardOdds, CardParSheet, CardSimulation, PayOdds, SimulatedRound};
pub use site::{CardPlay, CardSite, MainScreen, PlayerRole};
