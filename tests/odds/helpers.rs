//! Fixtures and assertions that the test modules share.

use minislots::games::reel_slots::mechanics::{SlotMachine, Wager};
use rand::SeedableRng;
use rand::rngs::StdRng;

pub fn create_seeded_rng(seed: u64) -> StdRng {
    StdRng::seed_from_u64(seed)
}

pub fn parse_game(source: &str) -> SlotMachine {
    SlotMachine::from_toml(source).unwrap_or_else(|errors| panic!("{errors}\n{source}"))
}

pub fn read_built_in_source(name: &str) -> String {
    std::fs::read_to_string(format!("{}/machines/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn load_built_in_game(name: &str) -> SlotMachine {
    parse_game(&read_built_in_source(name))
}

pub fn get_max_lines_wager(game: &SlotMachine) -> Wager {
    game.create_wager(None, None).unwrap()
}

#[track_caller]
pub fn assert_close(actual: f64, expected: f64, context: impl std::fmt::Display) {
    assert!((actual - expected).abs() <= 1e-9 * expected.abs() + 1e-13, "expected {expected}, got {actual}: {context}");
}
