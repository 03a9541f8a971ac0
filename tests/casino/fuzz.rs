//! Seeded fuzzing of commands, form fields and help screens. No input may cause a panic or inject markup.

use itertools::Itertools;
use minislots::app::GameRegistry;
use minislots::common::Pos;
use minislots::games::reel_slots::definition::MachineDefinition;
use minislots::games::reel_slots::mechanics::SlotMachine;
use minislots::host::Event;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::fake_world::ADMIN;
use crate::fixture::{self, CABINETS, MINES, OWNER, ROULETTE};
use crate::simulation::{CABINET_POS, Simulation};

#[rustfmt::skip]
const FUZZ_TOKENS: &[&str] = &[
    "", " ", "0", "1", "3", "24", "-1", "+5", "0.001", "1,5", "1,000", "10mg", "1e308", "nan", "inf", "0x10", "255", "65536",
    "4294967296", "9223372036854775807", "18446744073709551616", "10000000000000", "all", "none", "true", "reset", "alice",
    "minislots:x", "#fff", "%player%", "@", "@1", "@1 1", "@a", "@X", "@wrap", "@n", "é", "İ", "賭場", "🎰", "٣", "\u{202e}", "\0", "\n",
    "\x1b", "\x1b(T@x", "\\", "]", ";", ",", "[", "$", "=1+1", "'--", "../x",
    "]button[0,0;1,1;evil;x]", "\\]button[0,0;1,1;evil;x]", ";evil;", "^evil.png", "<img name=evil>",
];

fn generate_input(rng: &mut StdRng) -> String {
    let text: String =
        (0..[1, 1, 1, 2, 3][rng.random_range(0..5)]).map(|_| *FUZZ_TOKENS.choose(rng).unwrap()).collect();
    if rng.random_ratio(1, 50) { text.repeat(300) } else { text }
}

#[track_caller]
fn assert_no_injection(simulation: &Simulation, cause: &dyn std::fmt::Debug) {
    assert_eq!(simulation.errors, [""; 0], "{cause:?}");
    for form in simulation.forms.values() {
        let markup =
            form.find_elements("hypertext").iter().map(|element| element.get_arg(3).replace("\\<", "")).join("");
        let is_code = |text: &String| text.contains("evil");
        assert!(
            !form.get_field_names().iter().chain(&form.get_textures()).any(is_code)
                && !markup.contains("<img name=evil"),
            "{cause:?}\n{}",
            form.text
        );
        let invalid_element = form
            .parse_elements()
            .into_iter()
            .find(|element| !element.kind.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'));
        assert_eq!(invalid_element, None, "{cause:?}");
    }
}

#[test]
fn fuzzed_commands_cause_no_error_or_ledger_inconsistency() {
    let (mut simulation, mut rng, commands) =
        (fixture::create_casino(1), StdRng::seed_from_u64(1), GameRegistry::list_commands());
    simulation.join_with_notes(ADMIN, 500);
    let lines = include_str!("../../settingtypes.txt").lines();
    let paths = lines.filter_map(|line| line.strip_prefix("minislots.")?.split(' ').next()).collect_vec();
    for _ in 0..4000 {
        let command = commands.choose(&mut rng).unwrap();
        let known = command.params.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect_vec();
        let mut words = vec![(*known.choose(&mut rng).unwrap()).to_owned()];
        if command.name.ends_with("admin") && rng.random_ratio(1, 3) {
            words = vec![
                ["set", "set global"].choose(&mut rng).unwrap().to_string(),
                paths.choose(&mut rng).unwrap().to_string(),
            ];
        } else if command.name == "minegame" {
            words.clear();
        }
        for _ in 0..rng.random_range(0..3) {
            words.push(if rng.random_ratio(1, 4) {
                (*known.choose(&mut rng).unwrap()).to_owned()
            } else {
                generate_input(&mut rng)
            });
        }
        simulation.move_player(ADMIN, *[MINES, ROULETTE, Pos { x: -12, ..MINES }].choose(&mut rng).unwrap());
        let line = format!("/{} {}", command.name, words.join(" "));
        simulation.run_command(ADMIN, &line);
        assert_no_injection(&simulation, &line);
    }
    simulation.stop();
    simulation.start();
    simulation.assert_consistent();
}

#[test]
fn fuzzed_form_fields_cause_no_error_and_conserve_money() {
    let (mut simulation, mut rng) = (fixture::create_casino(2), StdRng::seed_from_u64(2));
    let money = |simulation: &Simulation| {
        simulation.open_ledger().run_audit().unwrap().inflow + simulation.get_carried_value(OWNER)
    };
    let before = money(&simulation);
    for _ in 0..150 {
        let pos = *[CABINETS[0], CABINETS[1], CABINETS[3], MINES, ROULETTE].choose(&mut rng).unwrap();
        simulation.move_player(OWNER, pos);
        simulation.run_command(OWNER, "/casino deposit");
        if CABINETS.contains(&pos) {
            simulation.use_cabinet(OWNER, pos);
            simulation.press_button(OWNER, ["admin", "spin"].choose(&mut rng).unwrap());
        } else {
            simulation.send_event(Event::StationClicked { player: OWNER.into(), pos, is_punch: false });
        }
        for _ in 0..12 {
            let mut names = simulation.forms.get(OWNER).map(|form| form.get_field_names()).unwrap_or_default();
            names.extend(["key_enter_field".into(), generate_input(&mut rng)]);
            names.extend(
                ["lines", "bet", "auto", "pick", "tile"]
                    .choose(&mut rng)
                    .map(|kind| format!("{kind}_{}", generate_input(&mut rng))),
            );
            let mut fields = names.sample(&mut rng, 2).map(|name| (name.as_str(), "casino".into())).collect_vec();
            fields.extend(
                ["amount", "mines", "casino", "largest_bet"]
                    .sample(&mut rng, 2)
                    .map(|name| (*name, generate_input(&mut rng))),
            );
            simulation.step(0.1);
            simulation.submit_fields(OWNER, &fields.iter().map(|(name, value)| (*name, value.as_str())).collect_vec());
            assert_no_injection(&simulation, &fields);
        }
    }
    assert_eq!(money(&simulation), before);
    simulation.assert_consistent();
}

#[test]
fn fuzzed_machine_texts_and_help_markup_are_rejected_or_escaped() {
    let (mut simulation, mut rng, mut accepted_count) = (Simulation::new(3), StdRng::seed_from_u64(3), 0);
    simulation.join("alice");
    simulation.credit("alice", 1000);
    for _ in 0..300 {
        let [description, symbol, pool, a, b, c, d] = std::array::from_fn(|_| generate_input(&mut rng));
        let (symbol, pool) = match rng.random_range(0..6) {
            0 => (symbol, "pool".into()),
            1 => ("b".into(), pool),
            _ => ("b".into(), "pool".into()),
        };
        let definition = json!({
            "name": "odd", "description": description, "symbols": ["a", symbol], "lines": [[0, 0, 0]],
            "matches": [[2, symbol, "*", "*"]], "progressive": {"pool": pool, "percent": 1, "symbol": symbol},
            "paytable_desc": if rng.random() { json!([[a, "@a", b], "@wrap", c]) } else { json!("auto") },
            "paylines_desc": [d, "@1"],
        });
        let Ok(game) = MachineDefinition::from_value(&definition).and_then(SlotMachine::new) else { continue };
        simulation.install_machine(game, CABINET_POS, None);
        simulation.use_cabinet("alice", CABINET_POS);
        for button in ["spin", "skip", "skip", "help", "showpaylines", "back", "history"] {
            simulation.press_button("alice", button);
            assert_no_injection(&simulation, &definition);
        }
        accepted_count += 1;
    }
    assert!(accepted_count > 100, "only {accepted_count} machines were accepted");
}
