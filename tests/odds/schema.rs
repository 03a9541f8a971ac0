//! Validation of definitions: accepted values, errors and warnings.

use itertools::Itertools;
use minislots::games::reel_slots::definition::MachineDefinition;
use minislots::games::reel_slots::mechanics::SlotMachine;
use minislots::games::reel_slots::odds::Rtp;

use crate::helpers::{get_max_lines_wager, parse_game, read_built_in_source};

const REQUIRED_FIELDS: [&str; 4] =
    ["name = 'm'", "symbols = ['a', 'b', 'bonus', 'wild']", "lines = [[0, 0, 0]]", "runs = { a = { 3 = 5 } }"];

/// The minimal definition on lines 1 to 4. Each line of `fields` replaces the line with the same key, or is appended.
fn create_source(fields: &str) -> String {
    let get_key = |line: &str| line.split(' ').next().unwrap().to_owned();
    let mut lines = REQUIRED_FIELDS.to_vec();
    for field in fields.lines() {
        match REQUIRED_FIELDS.iter().position(|line| get_key(line) == get_key(field)) {
            Some(index) => lines[index] = field,
            None => lines.push(field),
        }
    }
    lines.join("\n")
}

fn get_error_text(source: &str) -> String {
    SlotMachine::from_toml(source).map(|_| "accepted").unwrap_err().to_string()
}

#[track_caller]
fn assert_rejected(cases: &[(&str, &str)]) {
    for (fields, expected) in cases {
        let actual = get_error_text(&create_source(fields));
        assert!(actual.contains(expected), "{fields:.200} gives: {actual:.400}");
    }
}

fn format_list(entry: &str, count: usize) -> String {
    format!("[{}]", vec![entry; count].join(", "))
}

#[test]
fn only_a_name_lines_strips_and_one_pay_are_required() {
    let machine = parse_game(&create_source(""));
    let definition = machine.get_definition();
    assert_eq!(
        (definition.row_count, definition.count_reels(), definition.wild_multiplier, definition.half_stops_per_200),
        (3, 3, 1, 0)
    );
    assert_eq!((&definition.line_buttons, &definition.bet_buttons), (&vec![1], &vec![1]));
    for (omitted_index, expected) in
        ["name: this field is required", "strips are missing", "lines: this", "nothing pays"].iter().enumerate()
    {
        let source = REQUIRED_FIELDS.iter().filter(|line| **line != REQUIRED_FIELDS[omitted_index]).join("\n");
        assert!(get_error_text(&source).contains(expected), "{source}");
    }
}

#[test]
fn validation_error_names_its_line_field_and_cause() {
    assert_rejected(&[
        ("wild_multipler = 2", "line 5: wild_multipler: unknown field; did you mean \"wild_multiplier\"?"),
        ("geometry = { reel_posz = 1 }", "line 5: geometry.reel_posz: unknown field; did you mean"),
        ("name = 'my machine'", "line 1: name: expected a name"),
        ("name = 'voucher'", "used by Minislots itself"),
        ("lines = [[0, 0, 0], [0, 2, 0]]", "line 3: lines[2][2]: expected a whole number from -1 to 1, found 2"),
        ("lines = [[0, 0, 0], [0, 0]]", "lines[2]: has 2 offsets"),
        ("runs = { bonos = { 3 = 5 } }", "line 4: runs.bonos: \"bonos\" is on no strip; did you mean \"bonus\"?"),
        ("runs = { a = { 4 = 5 } }", "runs.a.4: the key must be a run's length from 1 to 3"),
        ("runs = { a = { 3 = 2.5 } }", "found 2.5"),
        ("runs = { a = { 3 = -1 } }", "found -1"),
        ("runs = { a = { 3 = '5' } }", "found the text \"5\""),
        ("runs = { a = { 3 = inf } }", "line 4: runs.a.3: must be a finite number"),
        ("rows = nan", "line 5: rows: must be a finite number"),
        ("matches = [[5, 'a', 'a']]", "matches[1]: has 2 cells for 3 reels"),
        ("matches = [[5, 'a', [], 'a']]", "matches[1][3]: has 0 symbols"),
        ("reels = [['a'], ['a'], ['a']]", "not both"),
        ("linebuttons = [2]", "linebuttons[1]: expected a whole number from 1 to 1"),
        ("betbuttons = [0]", "betbuttons[1]"),
        ("betbuttons = [2, 2]", "2 is on two buttons"),
        ("half_stops_weight = 101", "from 1 to 100"),
        ("machine_shape = 'round'", "one of upright, upright_big"),
        ("min_scatter = 3", "needs `scatter_value`"),
        ("scatter_value = 3\nscatter_pays = { 3 = 1 }", "not both"),
        ("bonus = { kind = 'wheel', prizes = [[1, 1]] }", "needs `min_bonus`"),
        ("min_bonus = 3\nbonus = { kind = 'wheel', prizes = [[1, 0]] }", "bonus.prizes[1][2]"),
        ("min_bonus = 3\nbonus = { kind = 'pick', prizes = [1, 2], picks = 3 }", "bonus.picks"),
        ("min_bonus = 3\nbonus = { kind = 'free_spins', spins = 3, retrigger = true }", "not expected to end"),
        ("progressive = { pool = 'p', percent = 1.5, symbol = 'a' }", "progressive.percent"),
        ("currency_min = 10\ncurrency_max = 5", "would take no note"),
        ("paytable_desc = [['@c', ' pays 5']]", "paytable_desc[1][1]: \"c\" is on no strip"),
        ("paylines_desc = ['@1 2']", "paylines_desc[1]"),
        ("rows =\u{a0}3", "retype the character '\\u{a0}'"),
        ("description = “Lucky”", "retype the character '“'"),
        ("rows = = 3", "line 5: not valid TOML"),
        ("rows = 3\nrows = 4", "line 6: not valid TOML: duplicate key"),
    ]);
}

#[test]
fn all_errors_are_reported_together_in_source_order() {
    let actual = get_error_text(&create_source("name = 5\nzzz = 1\nrows = 9\nruns = { q = { 3 = 1 } }"));
    assert_eq!(actual.lines().map(|error| &error[..6]).collect_vec(), ["line 1", "line 4", "line 5", "line 6"]);
}

#[test]
fn each_limit_is_accepted_and_one_more_is_rejected() {
    let format_symbols =
        |count: usize| format!("symbols = ['a', {}]", (1..count).map(|index| format!("'s{index}'")).join(", "));
    type FieldFormatter<'a> = &'a dyn Fn(usize) -> String;
    let limits: [(FieldFormatter, usize, &str); 7] = [
        (&|count| format!("lines = [{}]", format_list("0", count)), 8, "3 to 8"),
        (&|count| format!("rows = {count}"), 5, "from 3 to 5"),
        (&|count| format!("symbols = {}", format_list("'a'", count)), 1000, "1 to 1000"),
        (&format_symbols, 64, "the limit is 64"),
        (&|count| format!("lines = {}", format_list("[0, 0, 0]", count)), 100, "1 to 100"),
        (&|count| format!("matches = {}", format_list("[1, 'a', 'b', '*']", count - 1)), 500, "the limit is 500"),
        (&|bytes| "#".repeat(bytes - create_source("").len() - 1), 1 << 20, "1 MB"),
    ];
    for (field, limit, expected) in limits {
        parse_game(&create_source(&field(limit)));
        assert_rejected(&[(&field(limit + 1), expected)]);
    }
    assert_rejected(&[("lines = [[0, 0]]", "3 to 8")]);
}

#[test]
fn win_above_the_money_limit_is_rejected() {
    assert_rejected(&[
        ("runs = { a = { 3 = 10_000_000_000_000 } }\nbetbuttons = [2]", "the best win could pass the limit"),
        ("wild_multiplier = 10_000_000_000", "the best win could pass the limit"),
        ("min_bonus = 3\nbonus = { kind = 'free_spins', spins = 1, multiplier = 10_000_000_000_000 }", "could pass"),
    ]);
    assert!(parse_game(&create_source("")).create_wager(None, Some(u64::MAX)).is_err());
}

#[test]
fn out_of_range_stops_lines_and_bets_are_rejected() {
    let machine = parse_game(&create_source(""));
    for stops in [&[1.0, 1.0][..], &[0.0, 1.0, 1.0], &[1.0, 5.0, 1.0], &[1.0, 1.0, 1.25], &[f64::NAN, 1.0, 1.0]] {
        assert!(machine.parse_stops(stops).is_err(), "{stops:?}");
    }
    assert!(machine.parse_stops(&[1.0, 5.0, 1.0]).unwrap_err().to_string().starts_with("reel 2 has the stops 1 to 4"));
    assert_eq!(machine.parse_stops(&[1.0, 4.5, 4.0]).unwrap().to_string(), "1,4.5,4");
    assert!(
        machine.create_wager(Some(0), None).is_err()
            && machine.create_wager(Some(2), None).is_err()
            && machine.create_wager(None, Some(0)).is_err()
    );
}

#[test]
fn rtp_of_exactly_100_percent_is_allowed_and_any_higher_is_not() {
    let is_rtp_too_high = |pay: u64| {
        let machine = parse_game(&create_source(&format!(
            "symbols = ['a', {}]\nruns = {{ a = {{ 3 = {pay} }} }}",
            ["'b'"; 998].join(",")
        )));
        Rtp::compute_for_wager(&machine, get_max_lines_wager(&machine)).is_too_high()
    };
    assert!(!is_rtp_too_high(999u64.pow(3)) && is_rtp_too_high(999u64.pow(3) + 1));
}

#[test]
fn byte_order_mark_and_crlf_do_not_change_the_definition() {
    let source = read_built_in_source("golden7s");
    assert_eq!(
        parse_game(&format!("\u{feff}{}", source.replace('\n', "\r\n"))).get_definition(),
        parse_game(&source).get_definition()
    );
}

#[test]
fn probable_mistakes_are_accepted_with_a_warning() {
    for (fields, expected) in [
        ("symbols = ['a', 'Wild']", "\"Wild\" is a plain symbol"),
        ("symbols = ['a', 'scatters']", "\"scatters\" is a plain symbol"),
        ("scatter_pays = { 3 = 1 }", "the scatter pay is never won"),
        ("runs_at_bet.5.a.3 = 1", "`runs_at_bet.5` is never used"),
    ] {
        let machine = parse_game(&create_source(fields));
        assert!(machine.get_definition().warnings.join("\n").contains(expected), "{fields}");
    }
    assert!(parse_game(&create_source("")).get_definition().warnings.is_empty());
}

#[test]
fn unwinnable_pool_is_ignored_with_a_warning() {
    let machine = parse_game(
        "name = 'm'\nreels = [['a', 'j'], ['a'], ['a', 'j']]\nlines = [[0, 0, 0]]\nruns.a.3 = 1
        progressive = { pool = 'p', percent = 5, symbol = 'j' }",
    );
    assert!(machine.get_definition().progressive.is_none() && machine.get_definition().warnings[0].contains("reel 2"));
    assert_eq!(Rtp::compute_for_wager(&machine, get_max_lines_wager(&machine)).pool, 0.0);
}

#[test]
fn lua_table_ignores_an_extra_field_but_rejects_a_misspelling() {
    let parse_table = |fields| MachineDefinition::from_lua_table(&toml::from_str(&create_source(fields)).unwrap());
    assert_eq!(parse_table("author = 'x'").unwrap().warnings, ["author: unknown field, which is ignored"]);
    assert!(parse_table("wild_multipler = 2").unwrap_err().to_string().contains("did you mean \"wild_multiplier\"?"));
}
