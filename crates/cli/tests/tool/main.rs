//! End-to-end tests of the `minislots` binary.

mod audit;
mod cards;
mod design;
mod errors;
mod harness;
mod import;
mod manual;
mod odds;
mod warnings;
