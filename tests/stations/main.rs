//! Settings, and the rules of the three stations.

#[path = "../common/chi_square.rs"]
mod chi_square;
mod fairness;
mod layout;
mod lever_slots;
mod mines;
mod roulette;
mod settings;

use minislots::app::GameRegistry;
use minislots::settings::{Setting, SettingKind, Settings};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::SeedableRng;
use rand::rngs::StdRng;

/// The floating-point tolerance for an RTP of exactly 100%.
const EPSILON: f64 = 1e-12;

fn find_setting(path: &str) -> &'static Setting {
    GameRegistry::create_settings_table().find_setting("", path).unwrap()
}

/// The defaults, with `changes` applied by path.
fn create_settings(changes: &[(&str, &dyn ToString)]) -> Settings {
    let (mut settings, _) = Settings::from_conf(GameRegistry::create_settings_table(), |_| None);
    for (path, input) in changes {
        let setting = find_setting(path);
        settings.set_value(setting, setting.parse(&input.to_string()).unwrap());
    }
    settings
}

fn create_seeded_rng(seed: u64) -> StdRng {
    StdRng::seed_from_u64(seed)
}

fn create_proptest_config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() }
}

/// Any value of a numeric setting, biased toward its bounds and its small values.
fn any_value_of(path: &str) -> BoxedStrategy<f64> {
    let SettingKind::Number(min, max) = find_setting(path).kind else { panic!("{path} is not a numeric setting") };
    prop_oneof![Just(min), Just(max), min..=max, min..=max.min(min + 5.0)].boxed()
}

fn any_limit() -> impl Strategy<Value = String> {
    prop_oneof![Just("none".to_owned()), (1..1_000_000u32).prop_map(|mg| mg.to_string())]
}
