use std::fs;
use std::path::Path;

use minislots::app::GameRegistry;
use minislots::common::Money;
use minislots::games::{lever_slots, mines, roulette};
use minislots::settings::{FILE_NAME, Overrides, Scope, SettingValue, Settings, keys, manual};

fn load_settings(conf: &[(&str, &str)], world: &Path) -> (Settings, Vec<String>) {
    Settings::load(
        GameRegistry::create_settings_table(),
        |name| conf.iter().find(|(key, _)| *key == name).map(|(_, value)| value.to_string()),
        world,
    )
}

fn check_generated_file(file: &str, render_expected: impl Fn(&str) -> String) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    let actual = fs::read_to_string(&path).unwrap_or_default();
    if std::env::var_os("UPDATE").is_some() {
        fs::write(path, render_expected(&actual)).unwrap();
    } else {
        assert!(actual == render_expected(&actual), "{file} is stale: run UPDATE=1 cargo test --test stations");
    }
}

#[test]
fn settingtypes_and_the_manual_match_the_settings_table() {
    let table = GameRegistry::create_settings_table();
    check_generated_file("settingtypes.txt", |_| manual::render_settingtypes(&table));
    check_generated_file("docs/settings.md", |old| {
        format!("{}-->\n\n{}", old.split_once("-->").unwrap().0, manual::render_markdown(&table))
    });
}

#[test]
fn every_setting_is_found_by_its_path_and_its_formatted_value_round_trips() {
    let table = GameRegistry::create_settings_table();
    for setting in table.iter() {
        assert!(std::ptr::eq(table.find_setting("", setting.path).unwrap(), setting), "{}", setting.path);
        assert_eq!(setting.parse(&setting.get_default_value().to_string()), Ok(setting.get_default_value()));
    }
}

#[test]
fn station_values_override_world_values_which_override_the_conf() {
    let world = tempfile::tempdir().unwrap();
    let conf = [("minislots.roulette.board-size", "9")];
    let (mut settings, _) = load_settings(&conf, world.path());
    assert_eq!(settings.get(&roulette::settings::BOARD_SIZE), 9);
    settings.save_value(&roulette::settings::BOARD_SIZE.setting, Some(&SettingValue::Integer(7))).unwrap();
    let (mut settings, errors) = load_settings(&conf, world.path());
    assert_eq!((settings.get(&roulette::settings::BOARD_SIZE), errors), (7, vec![]));
    let overrides = Overrides::from([("roulette.board-size".into(), "5".into())]);
    assert_eq!(settings.with_overrides(&overrides).get(&roulette::settings::BOARD_SIZE), 5);
    settings.save_value(&roulette::settings::BOARD_SIZE.setting, None).unwrap();
    assert_eq!(load_settings(&conf, world.path()).0.get(&roulette::settings::BOARD_SIZE), 9);
}

#[test]
fn only_the_conf_can_allow_a_player_edge() {
    let world = tempfile::tempdir().unwrap();
    fs::write(world.path().join(FILE_NAME), "allow_player_edge = true\n").unwrap();
    let (mut settings, errors) = load_settings(&[], world.path());
    assert!(errors[0].contains("only in minetest.conf"), "{errors:?}");
    for setting in GameRegistry::create_settings_table().iter().filter(|setting| setting.scope == Scope::Conf) {
        assert!(settings.save_value(setting, Some(&setting.get_default_value())).is_err());
    }
    let overrides = Overrides::from([("allow_player_edge".into(), "true".into())]);
    assert!(!settings.with_overrides(&overrides).get(&keys::ALLOW_PLAYER_EDGE));
    assert!(load_settings(&[("minislots.allow_player_edge", "true")], world.path()).0.get(&keys::ALLOW_PLAYER_EDGE));
}

#[test]
fn a_file_edited_on_windows_is_read_and_keeps_its_comments() {
    let world = tempfile::tempdir().unwrap();
    let file = world.path().join(FILE_NAME);
    fs::write(&file, "\u{feff}# ours\r\nMinislots.Slots.Cost_Per_Spin=1,000 Mg\r\n\r\nslots.spin-seconds = 0\r\n")
        .unwrap();
    let (mut settings, errors) = load_settings(&[], world.path());
    assert_eq!(settings.get(&lever_slots::settings::COST_PER_SPIN), Money::from_mg(1000));
    let expected = "minislots.conf, line 4: slots.spin-seconds cannot be \"0\". It takes a whole number from 1 to 60.";
    assert_eq!(errors, [expected]);
    settings.save_value(&lever_slots::settings::SPIN_SECONDS.setting, Some(&SettingValue::Integer(2))).unwrap();
    let expected = "# ours\nMinislots.Slots.Cost_Per_Spin=1,000 Mg\n\nslots.spin-seconds = 2\n";
    assert_eq!(fs::read_to_string(file).unwrap(), expected);
}

#[test]
fn numbers_that_are_ambiguous_or_out_of_range_are_refused() {
    let edge = &mines::settings::HOUSE_EDGE.setting;
    assert_eq!(edge.parse("2.5%"), Ok(SettingValue::Number(2.5)));
    for input in ["2,5", "0,050", "-1", "100", "nan", "inf", "", "four"] {
        assert!(edge.parse(input).is_err(), "{input}");
    }
}

#[test]
fn paths_are_found_as_the_plugin_spelled_them_and_a_typo_gets_a_suggestion() {
    let table = GameRegistry::create_settings_table();
    let path =
        |section, input| table.find_setting(section, input).map(|setting| setting.path).map_err(|e| e.to_string());
    assert_eq!(path("minegame", "hologram.view-range"), Ok("minegame.hologram.view-range"));
    assert_eq!(path("minegame", "hologram.see-through-walls"), Ok("hologram.see-through-walls"));
    assert_eq!(path("roulette", "roulette-frame-animation.pattern"), Ok("roulette.frame-animation.pattern"));
    assert!(path("roulette", "bord-size").unwrap_err().ends_with("Did you mean board-size?"));
}
