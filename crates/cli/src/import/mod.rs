//! `minislots import`: builds a machine from CSV files. `docs/importing.md` is its manual.
//!
//! A [`sheet`] holds the non-empty [`cell`]s of one file. [`strips`], [`paytable`] and [`paylines`] each locate their
//! table in a sheet, [`symbols`] assigns the special names, and [`definition`] writes the TOML. Where a sheet has two
//! plausible readings, the error names the row and the column.

mod cell;
mod command;
mod definition;
mod paylines;
mod paytable;
mod sheet;
mod strips;
mod symbols;

pub use command::{Args, run_command};
