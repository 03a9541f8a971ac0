//! Which items are money: the defaults, the settings `minislots.money` and `minislots.unit`, and the world's history.

use minislots::host::Recipe;

use crate::fake_world::ADMIN;
use crate::simulation::{Simulation, mg};

const GOLD: &str = "default:gold_ingot";
const EMERALD: &str = "mcl_core:emerald";
const MINEGELD: &str = "currency:minegeld_5";

/// A stopped world that has no ledger yet.
fn create_world() -> Simulation {
    let mut simulation = Simulation::new(0);
    simulation.kill();
    simulation.directory = tempfile::tempdir().unwrap();
    simulation
}

/// Starts the server with `items` registered and `setting` as `minislots.money`, and returns the values in cents.
fn start_server(simulation: &mut Simulation, items: &[&str], setting: &str) -> Vec<(String, i64)> {
    simulation.kill();
    let mut game_items = simulation.world.game_items.take();
    game_items.retain(|item, _| items.contains(&item.as_str()));
    for item in items {
        game_items.entry((*item).to_owned()).or_default();
    }
    simulation.world.game_items.replace(game_items);
    simulation.world.settings.borrow_mut().insert("minislots.money".into(), setting.into());
    (simulation.registry, simulation.operator_errors) = Default::default();
    simulation.start();
    simulation.step(0.1);
    simulation.join(ADMIN);
    list_values(simulation)
}

fn list_values(simulation: &Simulation) -> Vec<(String, i64)> {
    simulation.registry.currency.list_denominations().into_iter().map(|(item, value)| (item, value.cents())).collect()
}

#[test]
fn the_fallback_item_is_money_only_until_the_world_has_had_other_money() {
    let mut simulation = create_world();
    assert_eq!(start_server(&mut simulation, &[GOLD], ""), [(GOLD.into(), 1000)]);
    simulation.credit(ADMIN, 25);
    // The fallback item at its default value is not other money, and neither is none at all.
    for setting in ["default:gold_ingot = 10", "none"] {
        start_server(&mut simulation, &[GOLD], setting);
        assert_eq!(start_server(&mut simulation, &[GOLD], ""), [(GOLD.into(), 1000)]);
    }
    assert_eq!(start_server(&mut simulation, &[GOLD, MINEGELD], ""), [(MINEGELD.into(), 500)]);
    assert_eq!(simulation.operator_errors, [""; 0]);

    assert_eq!(start_server(&mut simulation, &[GOLD], ""), []);
    assert!(simulation.operator_errors[0].contains("add \"minislots.money = default:gold_ingot = 10\""));
    simulation.run_command(ADMIN, "/casino cashout notes");
    assert_eq!(simulation.get_holdings(ADMIN), (mg(0), mg(25)));
    assert_eq!(start_server(&mut simulation, &[GOLD], "default:gold_ingot = 10"), [(GOLD.into(), 1000)]);
    assert_eq!(start_server(&mut simulation, &[GOLD], ""), []);
}

#[test]
fn another_value_another_fallback_item_and_a_mods_item_are_other_money() {
    for (items, setting) in [(&[GOLD][..], "default:gold_ingot = 1000"), (&[GOLD, EMERALD], "")] {
        let mut simulation = create_world();
        assert_eq!(start_server(&mut simulation, items, setting).len(), 1);
        assert_eq!(start_server(&mut simulation, &[GOLD], ""), []);
    }
    let mut simulation = create_world();
    assert_eq!(start_server(&mut simulation, &[GOLD, EMERALD], ""), [(EMERALD.into(), 1000)]);
    simulation.registry.currency.register_item("coin:1", 1.0).unwrap();
    simulation.run_command(ADMIN, "/casino balance");
    assert_eq!(list_values(&simulation), [("coin:1".into(), 100)]);
    assert_eq!(start_server(&mut simulation, &[GOLD, EMERALD], ""), []);
}

#[test]
fn a_format_1_ledger_that_has_moved_money_has_had_other_money() {
    let mut simulation = create_world();
    let ledger_path = simulation.directory.path().join(minislots::store::FILE_NAME);
    std::fs::write(ledger_path, include_bytes!("format-1.sqlite")).unwrap();
    assert_eq!(start_server(&mut simulation, &[GOLD], ""), []);
    assert_eq!(start_server(&mut simulation, &[GOLD, MINEGELD], ""), [(MINEGELD.into(), 500)]);
}

#[test]
fn the_money_setting_accepts_common_spellings_and_replaces_the_defaults() {
    let mut simulation = create_world();
    for setting in [
        "default:diamond = 1000, 3d:coin = 0.5",
        "default:diamond=1,000,3d:coin=0,50,",
        "default:diamond 1k; 3d:coin 0.50 Mg",
        "Default:Diamond: 1 000 3d:coin:.5",
        "\"default:diamond = 1'000, 3d:coin = 0.5\"",
        "{[\"default:diamond\"] = 1000, ['3d:coin'] = 0.5} # rare, common",
        "default:diamond -> 1000\n3d:coin => 0.5\ndefault:diamond = 1000",
    ] {
        let values = start_server(&mut simulation, &[GOLD, MINEGELD, "default:diamond", "3d:coin"], setting);
        assert_eq!(simulation.operator_errors, [""; 0], "{setting}");
        assert_eq!(values, [("default:diamond".into(), 100_000), ("3d:coin".into(), 50)], "{setting}");
    }
}

#[test]
fn an_invalid_money_entry_is_ignored_with_its_cause_and_enables_no_default() {
    let mut simulation = create_world();
    assert_eq!(start_server(&mut simulation, &[GOLD, MINEGELD], "default:gold = 1"), []);
    for (entry, cause) in [
        ("default:gold = 1", "no item or alias \"default:gold\" is registered"),
        ("coin:b", "it has no value"),
        ("5 = coin:b", "must start with an item name"),
        ("coin:b = ten", "not a number"),
        ("coin:b = 0", "above zero"),
        ("coin:b = -1", "above zero"),
        ("coin:b = 0.0001", "more than two decimals"),
        ("coin:b = 1.000", "could mean 1,000 or 1"),
        ("coin:a = 3", "coin:a is already worth 2 Mg"),
        ("minislots:voucher = 1", "cannot be money"),
    ] {
        let values = start_server(&mut simulation, &[GOLD], &format!("coin:a = 2, {entry}"));
        assert_eq!(values, [("coin:a".into(), 200)], "{entry}");
        let errors = &simulation.operator_errors;
        assert!(errors.len() == 1 && errors[0].contains(cause), "{entry}: {errors:?}");
    }
}

#[test]
fn a_money_entry_that_crafting_would_multiply_is_ignored() {
    let create_recipe =
        |input: &str, input_count, output_count| Recipe { inputs: vec![input.into(); input_count], output_count };
    let mut simulation = create_world();
    simulation.world.game_items.borrow_mut().extend([
        ("x:nugget".into(), vec![create_recipe("x:ingot", 1, 9)]),
        ("x:ingot".into(), vec![create_recipe("x:nugget", 9, 1), create_recipe("x:block", 1, 9)]),
        ("x:block".into(), vec![create_recipe("x:ingot", 9, 1), create_recipe("group:stone", 1, 1)]),
    ]);
    for (setting, expected_count) in [
        ("x:nugget = 0.1, x:ingot = 0.9, x:block = 8.1", 3),
        ("x:ingot = 1, x:block = 10", 1),
        ("x:ingot = 1, x:block = 8.99", 1),
        ("x:nugget = 1, x:block = 81", 2),
        ("x:nugget = 1, x:block = 80", 1),
    ] {
        assert_eq!(start_server(&mut simulation, &["x:nugget", "x:ingot", "x:block"], setting).len(), expected_count);
        let is_reported = simulation.operator_errors.iter().any(|error| error.contains("could multiply money"));
        assert_eq!(is_reported, expected_count == 1, "{setting}");
    }
}

#[test]
fn the_unit_setting_applies_to_output_and_input() {
    let mut simulation = create_world();
    for (setting, input, expected) in [
        ("\"Coins\"", "5 coins", "5 Coins"),
        ("$", "$5", "10 $"),
        ("k", "5k", "15 k"),
        ("1up", "5 Mg", "20 Mg"),
        ("a\x1b(c@red)", "5", "25 Mg"),
        ("", "5", "30 Mg"),
    ] {
        simulation.world.settings.borrow_mut().insert("minislots.unit".into(), setting.into());
        start_server(&mut simulation, &[], "");
        let response = simulation.run_command(ADMIN, &format!("/casinoadmin credit admin {input}"));
        assert!(response.contains(&format!("holds {expected}")), "{setting}: {response}");
    }
    assert_eq!(mg(1).to_string(), "1 Mg", "the unit outlives its event");
}

#[test]
fn no_message_hard_codes_the_default_unit() {
    let has_unit = |line: &&str| line.contains("Mg") || line.contains("Minegeld");
    for translations in [include_str!("../../locale/template.txt"), include_str!("../../locale/minislots.de.tr")] {
        assert_eq!(translations.lines().filter(has_unit).collect::<Vec<_>>(), [""; 0], "pass Unit::get_current()");
    }
}
