//! Integration tests of the engine without Lua, with a seeded generator and a fake clock.
//!
//! [`fake_world`] answers queries, [`simulation`] replaces Luanti, and [`machines`] and [`fixture`] create the games.
//! `cargo xtask soak` runs the ignored tests, and selects them by the first word of their names.

mod currency;
mod denominations;
mod events;
mod fake_world;
mod fixture;
mod fuzz;
mod ledger;
mod ledger_file;
mod machines;
mod play;
mod records;
mod recovery;
mod retention;
mod simulation;
mod station_forms;
