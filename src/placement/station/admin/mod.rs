//! The admin command, which is the same for every station game.
//!
//! `command` has the helpers of [`AdminCommand`], and `verbs` dispatches. `settings` has the verbs that change a
//! setting, and `hologram` those that place a hologram.

mod command;
mod hologram;
mod settings;
mod verbs;

pub use command::{AdminCommand, get_admin_command};
pub use hologram::place_hologram;
pub use verbs::DebugMode;
