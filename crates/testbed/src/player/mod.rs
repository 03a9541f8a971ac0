//! A scripted player: a minimal implementation of Luanti's client protocol.
//!
//! `transport` delivers packets and `protocol` serializes commands. `session` authenticates with `srp`, receives on a
//! background thread and updates `state`. `handle` has a test's queries and waits, and `actions` its input.

mod actions;
mod handle;
mod protocol;
mod session;
mod srp;
mod state;
mod transport;

pub use self::handle::Player;
pub use self::protocol::Pos;
pub use self::state::{NodeChange, Sound};
