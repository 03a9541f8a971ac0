//! `cargo xtask bench`
//!
//! A [`harness`] is a server with Minislots or the original modpack, and the mod in `bench/` that times its callbacks.
//! [`task`] selects among the suites: [`spins`] (which uses [`burst`]), [`client`] and [`features`]. Each prints its
//! results with [`table`].

mod burst;
mod client;
mod features;
mod harness;
mod room;
mod spins;
mod table;
mod task;

pub use self::task::{Options, run_benchmarks};
