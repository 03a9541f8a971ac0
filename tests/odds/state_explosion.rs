//! Machines whose state count exceeds the computation budget.

use itertools::Itertools;
use minislots::games::reel_slots::mechanics::SlotMachine;
use minislots::games::reel_slots::odds::{Rtp, compute_max_spin_payout, compute_par_sheet};
use rand::RngExt;

use crate::helpers::{assert_close, create_seeded_rng, get_max_lines_wager, parse_game};

/// Eight reels whose matches skip reels, so that no payline is eliminated early. Each strip ends with `stack`.
fn generate_large_game(stack: &[&str], extra_matches: &str) -> SlotMachine {
    let mut rng = create_seeded_rng(1);
    let mut draw_symbol = || format!("{}", rng.random_range(0..8));
    let reels = (0..8)
        .map(|_| (0..100).map(|_| draw_symbol()).chain(stack.iter().map(ToString::to_string)).collect_vec())
        .collect_vec();
    let lines = (0..6).map(|line| (0..8).map(|reel| (line + reel * (line / 3)) % 3 - 1).collect_vec()).collect_vec();
    let generate_match = |match_index: usize| {
        let cells = (0..8).map(|reel| if reel % 4 == match_index % 4 { draw_symbol() } else { "\"*\"".to_owned() });
        format!("[{}, {}]", match_index + 1, cells.collect_vec().join(", "))
    };
    let matches = (0..32).map(generate_match).join(", ");
    parse_game(&format!("name = \"wide\"\nreels = {reels:?}\nlines = {lines:?}\nmatches = [{matches}{extra_matches}]"))
}

#[test]
fn state_explosion_keeps_rtp_exact_and_labels_simulated_fields() {
    let game = generate_large_game(&[], "");
    let wager = get_max_lines_wager(&game);
    let sheet = compute_par_sheet(&game, wager);
    assert_eq!(sheet.rtp, Rtp::compute_for_wager(&game, wager).get_total());
    assert!(sheet.simulated.contains(&"distribution") && sheet.simulated_spins > 0);
    assert_close(sheet.distribution.iter().map(|win| win.chance).sum(), 1.0, "sum of probabilities");
    let simulated_rtp: f64 =
        sheet.distribution.iter().map(|win| win.win as f64 * win.chance / wager.get_total_bet() as f64).sum();
    assert!((simulated_rtp - sheet.rtp.unwrap()).abs() < 5.0 * sheet.std_dev / (sheet.simulated_spins as f64).sqrt());
    assert!(sheet.best_spin >= sheet.max_win && sheet.max_win >= sheet.distribution.last().unwrap().win);
    assert!(sheet.simulated.contains(&"max_win") && sheet.best_spin > sheet.max_win);
}

#[test]
fn max_win_is_exact_when_absent_from_the_sample() {
    let game = generate_large_game(&["top"; 3], &format!(", [1000{}]", ", 'top'".repeat(8)));
    let sheet = compute_par_sheet(&game, get_max_lines_wager(&game));
    assert!(sheet.simulated.contains(&"distribution") && !sheet.simulated.contains(&"max_win"));
    assert_eq!((sheet.max_win, sheet.max_win_chance, sheet.best_spin), (6000, None, 6000));
}

#[test]
fn oversized_paytable_bounds_max_payout_by_top_line_payout_and_top_prize() {
    let (mut rng, symbols) =
        (create_seeded_rng(1), (0..39).map(|symbol| format!("s{symbol}")).chain(["bonus".into()]).collect_vec());
    let mut generate_cell = || format!("{:?}", symbols.iter().filter(|_| rng.random_bool(0.5)).collect_vec());
    let matches = (1..=24).map(|pay| format!("[{pay}, {}]", (0..5).map(|_| generate_cell()).join(", "))).join(", ");
    let game = parse_game(&format!(
        "name = 'vast'\nsymbols = {symbols:?}\nlines = {:?}\nmatches = [{matches}]\nmin_bonus = 3
        bonus = {{ kind = 'wheel', prizes = [[7, 1]] }}",
        [[-1; 5], [0; 5], [1; 5]]
    ));
    assert_eq!(compute_max_spin_payout(&game, get_max_lines_wager(&game)), 3 * 24 + 3 * 7);
}
