//! Mutated definitions are either rejected or playable; none may panic.

use itertools::Itertools;
use minislots::games::reel_slots::definition::MachineDefinition;
use minislots::games::reel_slots::mechanics::SlotMachine;
use minislots::games::reel_slots::odds::{Rtp, compute_max_spin_payout};
use minislots::games::reel_slots::view::MachineRenderer;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};
use serde_json::{Value, json};

use crate::helpers::{create_seeded_rng, get_max_lines_wager, read_built_in_source};
use crate::reference::ReferenceMachine;

const MARKUP_SAMPLES: [&str; 22] = [
    "@",
    "@@",
    "@wrap",
    "@X",
    "@7",
    "@wild",
    "@1 9",
    "@9 1",
    "@0 0",
    "@1",
    "@1 2 3",
    "@-1 2",
    "@1 99999999999999999999",
    "",
    " pays 5",
    "];[",
    "\\",
    "^[combine",
    "<b>",
    "Café ☘",
    "\u{1b}(T@",
    "\n",
];

/// Runs every operation that a server performs on a machine.
fn exercise_machine(machine: SlotMachine, rng: &mut impl Rng) {
    let wager = get_max_lines_wager(&machine);
    assert!(Rtp::compute_for_wager(&machine, wager).get_total().is_none_or(|rtp| rtp.is_finite() && rtp >= 0.0));
    let round = machine.draw_round(rng, wager);
    assert!(machine.evaluate_spin(&round.stops, wager).total <= compute_max_spin_payout(&machine, wager));
    let renderer = MachineRenderer::new(machine, []);
    for form in
        [renderer.render_preview(&round.stops), renderer.render_paytable(wager, None), renderer.render_paylines(wager)]
    {
        assert!(form.width.is_finite() && form.height.is_finite());
    }
}

fn generate_value(rng: &mut impl Rng) -> Value {
    let values = json!([
        null, true, 0, 1, 2, 3, 5, -1, 0.5, 100, 1000, 1e13, 1e300, u64::MAX, i64::MIN, "", "*", "a", "wild", "auto", "é",
        [], [[]], [null], ["a", "wild"], [1, 2], {}, {"3": 1}, {"a": true}, {"0": {}},
    ]);
    values.as_array().unwrap().choose(rng).unwrap().clone()
}

fn mutate_value(value: &mut Value, rng: &mut impl Rng, depth: u32) {
    let inner = match value {
        _ if rng.random_ratio(depth.min(2), 6) => None,
        Value::Array(list) => list.iter_mut().choose(rng),
        Value::Object(table) => table.values_mut().choose(rng),
        _ => None,
    };
    match inner {
        Some(inner) => mutate_value(inner, rng, depth + 1),
        None => *value = generate_value(rng),
    }
}

/// Runs `case_count` definitions, and asserts that at least 5% are accepted and at least 5% rejected.
fn run_fuzz_cases(
    case_count: u64,
    create_definition: impl Fn(
        &mut rand::rngs::StdRng,
    ) -> Result<MachineDefinition, minislots::games::reel_slots::definition::ValidationErrors>,
) {
    let mut accepted_count = 0;
    for mut rng in (0..case_count).map(create_seeded_rng) {
        match create_definition(&mut rng).and_then(SlotMachine::new) {
            Ok(machine) => {
                exercise_machine(machine, &mut rng);
                accepted_count += 1;
            }
            Err(errors) => assert!(!errors.to_string().is_empty()),
        }
    }
    assert!(
        (case_count / 20..case_count * 19 / 20).contains(&accepted_count),
        "{accepted_count} of {case_count} were accepted"
    );
}

#[test]
fn mutated_definition_values_never_panic() {
    let golden7s: Value = toml::from_str(&read_built_in_source("golden7s")).unwrap();
    run_fuzz_cases(1500, |rng| {
        let mut tree = if rng.random_ratio(1, 4) {
            golden7s.clone()
        } else {
            toml::from_str(&ReferenceMachine::generate_random(rng).to_toml()).unwrap()
        };
        (0..rng.random_range(1..=2)).for_each(|_| mutate_value(&mut tree, rng, 0));
        MachineDefinition::from_value(&tree)
    });
}

#[test]
fn mutated_toml_text_never_panics() {
    let source = read_built_in_source("golden7s").chars().collect_vec();
    run_fuzz_cases(600, |rng| {
        let (mut text, offset) = (source.clone(), rng.random_range(0..source.len() - 3));
        let replacement =
            ["", "9", "0", "-", ".", "\"", "[", "]", "{", "=", "#", "\n", "é", "e99", "\0"].choose(rng).unwrap();
        text.splice(offset..offset + rng.random_range(0..3), replacement.chars());
        MachineDefinition::from_toml(&String::from_iter(text))
    });
}

#[test]
fn random_help_markup_never_panics() {
    let golden7s: Value = toml::from_str(&read_built_in_source("golden7s")).unwrap();
    run_fuzz_cases(500, |rng| {
        let mut tree = golden7s.clone();
        let mut generate_items =
            |max_count| (0..rng.random_range(0..max_count)).map(|_| MARKUP_SAMPLES.choose(rng).unwrap()).collect_vec();
        tree["paylines_desc"] = json!(generate_items(3));
        tree["paytable_desc"] = json!([generate_items(3), generate_items(2).first(), generate_items(3)]);
        MachineDefinition::from_value(&tree)
    });
}
