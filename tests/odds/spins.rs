//! The details of an evaluated spin, and the limits on a wager and on a paytable.

use itertools::Itertools;
use minislots::common::Money;
use minislots::games::reel_slots::mechanics::{LineWin, PlayError, SlotMachine};
use rand::RngExt;

use crate::helpers::create_seeded_rng;

fn create_machine(extra_fields: &str) -> SlotMachine {
    let base_fields =
        "name = 'test'\nsymbols = ['a', 'b', 'c', 'scatter', 'bonus']\nlines = [[1, 1, 1], [0, 0, 0], [-1, 0, 1]]";
    SlotMachine::from_toml(&format!("{base_fields}\n{extra_fields}")).unwrap()
}

#[test]
fn evaluation_lists_the_window_and_the_reels_of_each_win() {
    let machine = create_machine("matches = [[4, 'a', '*', 'c']]");
    let spin = machine
        .evaluate_spin(&machine.parse_stops(&[1.0, 2.5, 3.0]).unwrap(), machine.create_wager(None, Some(2)).unwrap());
    assert_eq!(spin.window, [["bonus", "", "b"], ["a", "", "c"], ["b", "", "scatter"]]);
    assert_eq!(spin.line_wins, [LineWin { line: 2, amount: 8, reels: vec![1, 3] }]);
}

#[test]
fn jackpot_is_won_only_on_a_played_payline() {
    let machine = create_machine("progressive = { pool = 'p', percent = 1, symbol = 'a' }");
    let find_jackpot_line = |stops: [f64; 3], lines| {
        let (stops, wager) = (machine.parse_stops(&stops).unwrap(), machine.create_wager(Some(lines), None).unwrap());
        let jackpot_line = machine.describe_spin(&machine.create_spin(stops, wager), wager).jackpot_line;
        assert_eq!(machine.score_spin(&stops, wager).hits_jackpot, jackpot_line.is_some());
        jackpot_line
    };
    assert_eq!(
        [
            find_jackpot_line([1.0; 3], 1),
            find_jackpot_line([1.0; 3], 2),
            find_jackpot_line([2.0, 1.0, 5.0], 3),
            find_jackpot_line([2.0; 3], 3)
        ],
        [None, Some(2), Some(3), None]
    );
}

#[test]
fn bet_is_rejected_once_its_max_win_exceeds_the_money_limit() {
    let pays = "runs = { a = { 3 = 7 } }\nscatter_pays = { 3 = 5 }\nmin_bonus = 3";
    // In line bets on three lines: 21 from the lines, 15 from the scatters, and then the bonus.
    for (bonus, max_win) in [
        ("{ kind = 'free_spins', spins = 1, multiplier = 4 }", 36 * 4),
        ("{ kind = 'wheel', prizes = [[11, 1]] }", 36 + 33),
        ("{ kind = 'pick', prizes = [2, 9, 0, 5], picks = 2 }", 36 + 42),
    ] {
        let (machine, max_bet) =
            (create_machine(&format!("{pays}\nbonus = {bonus}")), Money::MAX.cents() as u64 / 100 / max_win);
        assert_eq!(
            machine.create_wager(None, Some(max_bet)).map(|wager| wager.get_stake()),
            Ok(Money::from_mg(3 * max_bet))
        );
        assert_eq!(machine.create_wager(None, Some(max_bet + 1)), Err(PlayError::BetTooLarge(max_bet + 1)));
    }
}

#[test]
fn full_grid_of_scatters_may_win_exactly_the_money_limit() {
    let source = "name = 'test'\nsymbols = ['scatter']\nlines = [[0, 0, 0]]\nscatter_pays = { 3 = 1, 9 = 100 }";
    let (machine, max_bet) = (crate::helpers::parse_game(source), Money::MAX.cents() as u64 / 100 / 100);
    assert!(machine.create_wager(None, Some(max_bet)).is_ok());
    assert_eq!(machine.create_wager(None, Some(max_bet + 1)), Err(PlayError::BetTooLarge(max_bet + 1)));
}

#[test]
fn wagers_are_every_pair_of_a_line_button_and_a_bet_button() {
    let machine = create_machine("runs.a.3 = 1\nlinebuttons = [1, 3]\nbetbuttons = [2, 5]");
    assert_eq!(
        machine.iter_wagers().map(|wager| (wager.line_count, wager.line_bet)).collect_vec(),
        [(1, 2), (1, 5), (3, 2), (3, 5)]
    );
}

#[test]
fn the_title_is_the_description_without_a_mods_translation_escapes() {
    assert_eq!(
        create_machine("runs.a.3 = 1\ndescription = \"\\u001b(T@lucky)Lucky Stars\\u001bE\"").get_title(),
        "Lucky Stars"
    );
}

#[test]
fn single_entry_compiles_to_one_live_and_one_dead_state_per_reel() {
    let machine = create_machine("runs.a.3 = 1");
    let (paytable, _) = machine.get_paytable(1);
    // Each state has a transition for five symbols and the blank.
    assert_eq!(
        ([0, 1, 2, 3].map(|reel| paytable.count_states(reel)), paytable.count_transitions()),
        ([1, 2, 2, 2], 5 * 6)
    );
}

#[test]
fn paytable_that_exceeds_the_state_limit_is_rejected() {
    let (mut rng, symbols) = (create_seeded_rng(1), (0..60).map(|symbol| format!("s{symbol}")).collect_vec());
    let mut generate_cell = || symbols.iter().filter(|_| rng.random_bool(0.5)).collect_vec();
    let matches = (1..=500)
        .map(|pay| format!("[{pay}, {}]", (0..8).map(|_| format!("{:?}", generate_cell())).join(", ")))
        .join(",");
    let source = format!("name = 'overlapping'\nsymbols = {symbols:?}\nlines = [{:?}]\nmatches = [{matches}]", [0; 8]);
    assert!(SlotMachine::from_toml(&source).unwrap_err().to_string().contains("overlap"));
}
