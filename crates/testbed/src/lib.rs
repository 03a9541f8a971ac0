//! An integration test harness that runs a real Luanti server and connects players to it.
//!
//! - [`Server`] is a server process with an isolated world, in which a test can run Lua.
//! - [`Player`] is a scripted player that speaks the network protocol and records what it receives.
//! - [`Client`] is the real client on a virtual display, for mouse input and screenshots.
//! - [`Engine`] locates the Luanti installation, and [`project`] builds and installs Minislots.
//!
//! ```no_run
//! # fn main() -> anyhow::Result<()> {
//! let server = testbed::Server::builder().start()?;
//! server.run_lua("core.set_node({x = 0, y = 1, z = 2}, {name = 'minislots:golden7s'})")?;
//! let alice = server.join("alice")?;
//! server.give_items("alice", "currency:minegeld_10 3")?;
//! alice.right_click([0, 1, 2])?;
//! alice.wait_for_form(|form| form.has_field("spin"))?;
//! assert_eq!(alice.get_inventory().count_items("currency:minegeld_10"), 0);
//! # Ok(()) }
//! ```

mod client;
mod engine;
pub mod files;
mod form;
mod inventory;
mod platform;
mod player;
mod process;
pub mod project;
mod server;
mod text;
mod wait;

pub use client::{Client, ClientBuilder};
pub use engine::Engine;
pub use form::{Element, Form};
pub use inventory::{Inventory, Item, Slot};
pub use platform::{Loader, Platform};
pub use player::{NodeChange, Player, Pos, Sound};
pub use server::{Server, ServerBuilder};
pub use text::strip_escapes;
pub use wait::poll_until;
