//! Play at a cabinet.
//!
//! [`MachineCatalog`] holds each [`RegisteredMachine`], and [`ReelSlotsGame`] makes one a cabinet game. Its instance
//! keeps a `CabinetSession` for each player, whose methods are in these modules:
//!
//! | Module | Job |
//! |---|---|
//! | `state` | The session, and the main screen at rest |
//! | `screens`, `owner_screen` | The cash, ticket, help, history and owner's screens |
//! | `spin` | Opens, draws and settles a round |
//! | `playback`, `playback_view`, `playback_control` | Reveals the settled round frame by frame |
//! | `actions` | Dispatches the buttons |
//!
//! `bet_validator` says which wagers the cabinet accepts, and `jackpot_sign` updates the signs.

mod actions;
mod bet_validator;
mod catalog;
mod game;
mod jackpot_sign;
mod owner_screen;
mod playback;
mod playback_control;
mod playback_view;
mod round_detail;
mod screens;
mod spin;
mod state;

pub use catalog::{MachineCatalog, RegisteredMachine};
pub use game::ReelSlotsGame;
pub use round_detail::SpinDetail;
