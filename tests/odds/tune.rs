//! Tuning reaches its target with minimal edits to the source file.

use itertools::Itertools;
use minislots::SlotMachine;
use minislots::machine::{HelpContent, PaytableItem, PaytableRow};
use minislots::odds::{Rtp, TuneError, TuneTarget, TunedMachine, compute_par_sheet, tune_machine};

use crate::helpers::{create_seeded_rng, get_max_lines_wager, parse_game, read_built_in_source};
use crate::reference::ReferenceMachine;

const FRUIT_MACHINE: &str = r#"# A comment.
name = "fruit"
symbols = ["lemon", "cherry", "bell", "lemon", "scatter", "cherry", "lemon", "7", "wild", "bell"] # the strip
lines = [[0, 0, 0], [-1, -1, -1], [1, 1, 1]]
linebuttons = [1, 3]
matches = [
  [3, "lemon", "lemon", "lemon"], # the least
  [20, "cherry", "cherry", "cherry"],
  [50, "bell", "bell", "bell"],
  [1_000, "7", "7", "7"],
]
"#;

fn tune_to_rtp(source: &str, rtp: f64) -> TunedMachine {
    tune_machine(source, TuneTarget { rtp, hit_frequency: None }).unwrap_or_else(|error| panic!("{error}\n{source}"))
}

#[track_caller]
fn assert_rtp(game: &SlotMachine, bet: u64, target: f64) {
    let rtp = Rtp::compute_for_wager(game, game.create_wager(None, Some(bet)).unwrap()).get_total().unwrap();
    assert!((rtp - target).abs() <= 0.001, "expected RTP {target}, got {rtp} at bet {bet}");
}

/// Line payouts keep their order, equal payouts stay equal, and no nonzero payout becomes 0.
#[track_caller]
fn assert_payout_order_preserved(before: &SlotMachine, after: &SlotMachine) {
    let get_payouts = |game: &SlotMachine| {
        game.get_definition().list_paytable_entries(1).iter().map(|pay| pay.amount).chain([0]).collect_vec()
    };
    for (a, b) in get_payouts(before).into_iter().zip(get_payouts(after)).sorted().tuple_windows() {
        assert!(a.0.cmp(&b.0) == a.1.cmp(&b.1), "{a:?} and {b:?}");
    }
}

fn get_paytable_texts(game: &SlotMachine) -> Vec<String> {
    let HelpContent::Rows(rows) = &game.get_definition().paytable_help else { return vec!["auto".to_owned()] };
    let items = rows.iter().flat_map(|row| if let PaytableRow::Items(items) = row { &items[..] } else { &[] });
    items.filter_map(|item| if let PaytableItem::Text(text) = item { Some(text.clone()) } else { None }).collect()
}

#[test]
fn built_in_machines_reach_the_target_rtp_at_every_bet() {
    for (name, target) in
        [("golden7s", 0.6), ("golden7s", 1.0), ("golden7s_deluxe", 0.9), ("deep_mine", 1.5), ("crazy_monkey", 0.95)]
    {
        let source = read_built_in_source(name);
        let tuned = tune_to_rtp(&source, target).game;
        tuned.get_definition().bet_buttons.iter().for_each(|bet| assert_rtp(&tuned, *bet, target));
        assert_payout_order_preserved(&parse_game(&source), &tuned);
        assert_eq!(tuned.get_definition().strips, parse_game(&source).get_definition().strips);
        assert_eq!(Rtp::compute_for_wager(&tuned, get_max_lines_wager(&tuned)).is_too_high(), target > 1.0);
    }
}

#[test]
fn random_machines_reach_a_feasible_rtp() {
    for source in (0..80).map(|seed| ReferenceMachine::generate_random(&mut create_seeded_rng(seed)).to_toml()) {
        let before = parse_game(&source);
        // Tripling every payout reaches this target.
        let rtp = Rtp::compute_for_wager(&before, get_max_lines_wager(&before));
        let target = 3.0 * rtp.get_total().unwrap() - 2.0 * rtp.pool;
        if before.get_definition().runs_at_bet.is_empty() && target > 1.0 {
            let tuned = tune_to_rtp(&source, target).game;
            assert_rtp(&tuned, 1, target);
            assert_payout_order_preserved(&before, &tuned);
        }
    }
}

#[test]
fn met_target_changes_nothing_and_close_target_changes_few_payouts() {
    let source = read_built_in_source("deep_mine");
    let unchanged = tune_to_rtp(&source, 0.95);
    assert_eq!((&unchanged.source, unchanged.changes.len()), (&source, 0));
    assert!((1..=4).contains(&tune_to_rtp(&source, 0.955).changes.len()));
}

#[test]
fn only_payout_numbers_change_in_the_source() {
    let source = format!("\u{feff}{}", FRUIT_MACHINE.replace('\n', "\r\n"));
    let (tuned, strip_numbers) =
        (tune_to_rtp(&source, 0.95), |text: &str| text.replace(|c: char| c.is_ascii_digit() || c == '_', ""));
    assert_rtp(&tuned.game, 1, 0.95);
    assert_eq!(strip_numbers(&tuned.source), strip_numbers(&source));
}

#[test]
fn payouts_in_paytable_desc_are_updated() {
    let help = r#"paytable_desc = [
      ["Any 3 ", "@lemon", " pay 3"], ["@cherry", "@cherry", "@cherry", " 20"], "@wrap", "Three bells: 50",
      ["@7", " pays 1,000!"], ["@wild", " stands for all"],
    ]"#;
    let tuned = tune_to_rtp(&(FRUIT_MACHINE.to_owned() + help), 25.0).game;
    let [lemon, cherry, bell, seven] = [0, 1, 2, 3].map(|index| tuned.get_definition().matches[index].amount);
    let seven = minislots::money::group_thousands(&seven.to_string());
    let expected = format!("Any 3 | pay {lemon}| {cherry}|Three bells: {bell}| pays {seven}!| stands for all");
    assert_eq!(get_paytable_texts(&tuned).join("|"), expected);
    assert!(lemon > 3 && cherry > 20);
}

#[test]
fn ambiguous_paytable_desc_becomes_auto_and_is_kept_as_a_comment() {
    for row in ["'Up to 1000 to be had'", "'Returns 97%'", "['@bell', ' pays 55']"] {
        let tuned = tune_to_rtp(&format!("{FRUIT_MACHINE}paytable_desc = [\n  {row},\n]\n"), 0.95);
        assert_eq!(get_paytable_texts(&tuned.game), ["auto"]);
        assert!(
            tuned.source.contains(&format!("#   {row}"))
                && tuned.changes.iter().any(|change| change.label == "paytable_desc")
        );
    }
}

#[test]
fn scatter_value_is_lowered_until_one_line_is_playable() {
    let tuned =
        tune_to_rtp(&format!("{FRUIT_MACHINE}min_scatter = 3\nscatter_value = 30\nhalf_stops_weight = 60"), 0.9).game;
    assert_rtp(&tuned, 1, 0.9);
    assert!(tuned.iter_wagers().all(|wager| !Rtp::compute_for_wager(&tuned, wager).is_too_high()));
}

#[test]
fn hit_frequency_is_raised_or_lowered_without_changing_special_symbols() {
    for (name, hit_frequency) in [("golden7s", 0.3), ("golden7s_deluxe", 0.42), ("crazy_monkey", 0.15)] {
        let source = read_built_in_source(name);
        let tuned = tune_machine(&source, TuneTarget { rtp: 0.95, hit_frequency: Some(hit_frequency) }).unwrap().game;
        assert_rtp(&tuned, 1, 0.95);
        assert!(
            (compute_par_sheet(&tuned, get_max_lines_wager(&tuned)).hit_frequency - hit_frequency).abs() <= 0.01,
            "{name}"
        );
        let summarize_strips = |game: &SlotMachine| {
            let count_symbols = |strip: &Vec<_>| {
                strip.iter().map(|symbol| game.get_definition().get_symbol_name(*symbol).to_owned()).counts()
            };
            let summarize_strip = |strip| {
                (count_symbols(strip).into_keys().sorted().collect_vec(), count_symbols(strip).get("scatter").copied())
            };
            game.get_definition().strips.iter().map(summarize_strip).collect_vec()
        };
        assert_eq!(summarize_strips(&tuned), summarize_strips(&parse_game(&source)));
    }
}

#[test]
fn distinct_payouts_become_equal_only_if_the_target_requires_it() {
    let get_payouts =
        |rtp| tune_to_rtp(FRUIT_MACHINE, rtp).game.get_definition().matches.iter().map(|pay| pay.amount).collect_vec();
    assert_eq!((get_payouts(0.225), get_payouts(0.139)), (vec![1, 2, 3, 4], vec![1, 1, 1, 3]));
}

#[test]
fn unreachable_target_reports_the_nearest_value() {
    let get_error =
        |source: &str, rtp, hit_frequency| tune_machine(source, TuneTarget { rtp, hit_frequency }).unwrap_err();
    let all_ones = parse_game(
        &FRUIT_MACHINE.replace("[3,", "[1,").replace("[20,", "[1,").replace("[50,", "[1,").replace("1_000", "1"),
    );
    let min_rtp = Rtp::compute_for_wager(&all_ones, get_max_lines_wager(&all_ones)).get_total().unwrap();
    assert!(
        matches!(get_error(FRUIT_MACHINE, 0.02, None), TuneError::UnreachableRtp { nearest, .. } if (nearest - min_rtp).abs() < 1e-9)
    );
    let scatters_only = "name = 's'\nsymbols = ['scatter', 'a']\nlines = [[0, 0, 0]]\nscatter_pays = { 6 = 2 }";
    assert!(matches!(get_error(scatters_only, 0.5, Some(0.9)), TuneError::UnreachableHitFrequency { .. }));
    let callback = FRUIT_MACHINE.replace("scatter", "bonus") + "min_bonus = 3\ninitiate_bonus = true";
    assert!(matches!(get_error(&callback, 0.95, None), TuneError::UnknownRtp));
}

#[test]
fn coarse_payouts_reach_the_rtp_on_other_strips_with_the_same_hit_frequency() {
    let source = "name = 'coarse'\nsymbols = ['a', 'b', 'a', 'c', 'b', 'a']\nlines = [[0, 0, 0], [-1, 0, 1]]
        matches = [[5, 'a', 'a', 'a'], [20, 'c', 'c', '*']]";
    assert!(matches!(
        tune_machine(source, TuneTarget { rtp: 0.95, hit_frequency: None }),
        Err(TuneError::UnreachableRtp { .. })
    ));
    let tuned = tune_machine(source, TuneTarget { rtp: 0.95, hit_frequency: Some(0.3) }).unwrap().game;
    assert_rtp(&tuned, 1, 0.95);
    assert!((compute_par_sheet(&tuned, get_max_lines_wager(&tuned)).hit_frequency - 0.3).abs() <= 0.01);
}

#[test]
fn scatter_value_is_raised_if_no_other_payout_can_reach_the_rtp() {
    let source = "name = 'scatters'\nsymbols = ['scatter', 'a', 'a', 'a', 'a', 'a', 'a', 'a', 'a', 'a']
        lines = [[0, 0, 0], [1, 1, 1], [-1, -1, -1]]\nlinebuttons = [1, 3]\nmin_scatter = 2\nscatter_value = 2";
    assert_rtp(&tune_to_rtp(source, 0.918).game, 1, 0.918);
}

#[test]
fn tuned_payouts_keep_their_ratios_and_large_payouts_are_round() {
    for (name, target) in [("deep_mine", 0.8), ("golden7s_deluxe", 1.3), ("golden7s", 0.7)] {
        let source = read_built_in_source(name);
        let get_payouts = |game: &SlotMachine| {
            game.get_definition().list_paytable_entries(1).iter().map(|pay| pay.amount).collect_vec()
        };
        let (before, after) = (get_payouts(&parse_game(&source)), get_payouts(&tune_to_rtp(&source, target).game));
        let large_payouts = before.into_iter().zip(after).filter(|(old, _)| *old >= 20).collect_vec();
        let factors = large_payouts.iter().map(|(old, new)| *new as f64 / *old as f64);
        let (min_factor, max_factor) = factors.minmax().into_option().unwrap();
        let are_round =
            large_payouts.iter().all(|(_, new)| *new < 100 || new % 5 == 0 && (*new < 300 || new % 10 == 0));
        assert!(max_factor / min_factor < 1.35 && are_round, "{name}: {large_payouts:?}");
    }
}

#[test]
fn close_hit_frequency_changes_few_stops_and_met_hit_frequency_changes_none() {
    let source = read_built_in_source("deep_mine");
    let current_frequency =
        compute_par_sheet(&parse_game(&source), get_max_lines_wager(&parse_game(&source))).hit_frequency;
    let count_changed_stops = |hit_frequency: f64| {
        let tuned = tune_machine(&source, TuneTarget { rtp: 0.95, hit_frequency: Some(hit_frequency) }).unwrap();
        tuned.changes.iter().filter(|change| change.label.contains("stop")).count()
    };
    assert_eq!(count_changed_stops(current_frequency + 0.009), 0);
    assert!((1..=6).contains(&count_changed_stops(current_frequency - 0.03)));
}

#[test]
fn scatter_value_scales_with_other_payouts_while_one_line_stays_playable() {
    let tune_scatter_value = |old: u64, rtp: f64| {
        let half_rtp_source = tune_to_rtp(FRUIT_MACHINE, 0.5).source;
        let tuned = tune_to_rtp(&format!("{half_rtp_source}min_scatter = 3\nscatter_value = {old}"), rtp).game;
        assert!(tuned.iter_wagers().all(|wager| !Rtp::compute_for_wager(&tuned, wager).is_too_high()));
        tuned.get_scatter_pay(3, tuned.create_wager(Some(1), None).unwrap()) / 3
    };
    // Each unit of `scatter_value` adds 2.7% RTP on three lines, and three times that on one line.
    assert_eq!(
        [
            tune_scatter_value(4, 0.3),
            tune_scatter_value(4, 0.608),
            tune_scatter_value(2, 0.78),
            tune_scatter_value(4, 0.85)
        ],
        [2, 4, 3, 2]
    );
}

#[test]
fn number_in_paytable_desc_changes_only_if_it_is_unambiguously_a_payout() {
    let tune_description = |row: &str| {
        let tuned = tune_to_rtp(&format!("{FRUIT_MACHINE}paytable_desc = [{row}]"), 25.0);
        let is_recorded = tuned.changes.iter().any(|change| change.label == "paytable_desc");
        (get_paytable_texts(&tuned.game).concat(), is_recorded, tuned.game.get_definition().matches[1].amount)
    };
    let (text, is_recorded, cherry) = tune_description("['@cherry', '9,or 8, pays 20,']");
    assert_eq!((text, is_recorded), (format!("9,or 8, pays {cherry},"), true));
    assert_eq!(tune_description("['@cherry', ' 9 in view']"), (" 9 in view".to_owned(), false, cherry));
    assert_eq!(tune_description("['@lemon', ' 3']").0, "auto");
    assert_eq!(tune_description("'Since 1999'").0, "Since 1999");
}

#[test]
fn per_bet_paytables_are_each_tuned_alongside_shared_matches() {
    let tables = "betbuttons = [1, 5]\n[runs]\nbell = { 2 = 40 }\ncherry = { 1 = 9, 2 = 70 }\nlemon = { 1 = 3, 2 = 8 }
        [runs_at_bet.1]\nbell = { 2 = 30 }\n[runs_at_bet.5]\nbell = { 2 = 100 }\ncherry = { 2 = 90 }";
    let tuned = tune_to_rtp(&(FRUIT_MACHINE.to_owned() + tables), 25.0).game;
    [1, 5].into_iter().for_each(|bet| assert_rtp(&tuned, bet, 25.0));
}
