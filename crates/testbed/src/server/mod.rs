//! A real server with an isolated world.
//!
//! `builder` prepares the world and its mods, `launch` starts the process, `handle` controls it, and `rpc` runs Lua in
//! it through the mod in `mods/testbed`.

mod builder;
mod handle;
mod launch;
mod rpc;

pub use self::builder::ServerBuilder;
pub use self::handle::Server;
