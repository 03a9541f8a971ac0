//! The card games without Lua: their rules and odds, and play in the simulated casino of `tests/casino`.

mod blackjack;
#[allow(dead_code)]
#[path = "../casino/fake_world.rs"]
mod fake_world;
mod odds;
mod rules;
#[allow(dead_code)]
#[path = "../casino/simulation.rs"]
mod simulation;
mod support;
mod video_poker;
