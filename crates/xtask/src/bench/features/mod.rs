//! Benchmarks every other feature through its public interface, on [`fixtures`] of two sizes.
//!
//! [`runner`] runs the scenarios in [`cabinet`], [`commands`] and [`stations`] with an [`action_timer`]. [`startup`]
//! times loading the mod, and [`cli`] the subcommands.

mod action_timer;
mod cabinet;
mod cli;
mod commands;
mod fixtures;
mod runner;
mod startup;
mod stations;

pub use self::runner::run_benchmark;
