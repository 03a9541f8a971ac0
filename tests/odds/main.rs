//! Machines, play and odds, through the public API. [`reference`] is a naive implementation of the rules that
//! serves as the test oracle.

mod bonus;
mod built_in;
#[path = "../common/chi_square.rs"]
mod chi_square;
mod dense_wins;
mod enumeration;
mod fairness;
mod fuzz;
mod helpers;
mod money;
mod reference;
mod schema;
mod spins;
mod state_explosion;
mod tune;
