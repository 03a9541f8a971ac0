//! Compares the exact distribution with an exhaustive enumeration, on machines where most spins win on several
//! paylines. They are large enough to have many state partitions and thousands of suffixes.

use itertools::Itertools;
use minislots::games::reel_slots::odds::compute_par_sheet;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::helpers::{assert_close, create_seeded_rng, get_max_lines_wager, parse_game};

const SYMBOLS: [&str; 8] = ["a", "b", "c", "d", "e", "f", "wild", "scatter"];

fn assert_distribution_matches_enumeration(source: &str) {
    let game = parse_game(source);
    let (strips, wager) = (&game.get_definition().strips, get_max_lines_wager(&game));
    let cycle = strips.iter().map(|symbols| (1..=symbols.len()).map(|stop| stop as f64)).multi_cartesian_product();
    let win_counts =
        cycle.map(|stops| game.score_spin(&game.parse_stops(&stops).unwrap(), wager).get_total_win()).counts();
    let sheet = compute_par_sheet(&game, wager);
    assert!(sheet.simulated.is_empty());
    assert!(sheet.distribution.iter().map(|win| &win.win).eq(win_counts.keys().sorted()), "{source}");
    sheet
        .distribution
        .iter()
        .for_each(|win| assert_close(win.chance, win_counts[&win.win] as f64 / sheet.cycle, source));
}

/// Each match constrains two or three reels, and pays up to `max_payout`.
fn generate_machine(seed: u64, stop_counts: &[usize], max_payout: u64) -> String {
    let mut rng = create_seeded_rng(seed);
    let mut generate_strip =
        |stop_count: &usize| SYMBOLS.choose_iter(&mut rng).unwrap().take(*stop_count).collect_vec();
    let reels = stop_counts.iter().map(&mut generate_strip).collect_vec();
    let mut generate_line = |_| stop_counts.iter().map(|_| rng.random_range(-1..=1)).collect_vec();
    let lines = (0..12).map(&mut generate_line).collect_vec();
    let mut generate_match = |_| {
        let used_count = rng.random_range(2..=3);
        let used_reels = rand::seq::index::sample(&mut rng, stop_counts.len(), used_count).into_vec();
        let mut choose_cell =
            |reel| if used_reels.contains(&reel) { reels[reel].choose(&mut rng).unwrap() } else { &"*" };
        let cells = (0..stop_counts.len()).map(&mut choose_cell).collect_vec();
        format!("[{}, {:?}]", rng.random_range(1..=max_payout), cells.iter().format(", "))
    };
    let matches = (0..30).map(&mut generate_match).join(", ");
    format!("name = 'dense_wins'\nreels = {reels:?}\nlines = {lines:?}\nmatches = [{matches}]\nscatter_pays.3 = 7")
}

#[test]
fn distribution_is_exact_for_any_combination_of_reel_lengths() {
    let reel_lengths: [&[usize]; 5] =
        [&[2, 220, 220], &[60, 20, 2, 70], &[3, 3, 100, 100], &[14, 14, 5, 3, 30], &[4; 8]];
    reel_lengths.into_iter().zip(0..).for_each(|(stop_counts, seed)| {
        assert_distribution_matches_enumeration(&generate_machine(seed, stop_counts, 40))
    });
}

#[test]
fn distribution_is_exact_for_any_payout_magnitude() {
    for (max_payout, seed) in [3_000, 6_000, 30_000, 10_000_000_000].into_iter().zip(10..) {
        assert_distribution_matches_enumeration(&generate_machine(seed, &[9, 9, 12, 12], max_payout));
    }
}

#[test]
fn distribution_is_exact_at_the_u16_overflow_boundary() {
    for (line_payout, scatter_payout) in [(32_766, 1), (32_767, 1), (1, 32_766), (1, 32_767)] {
        assert_distribution_matches_enumeration(&format!(
            "name = 'edge'\nsymbols = ['a', 'scatter', 'b', 'b']\nlines = [[0, 0, 0]]\nruns.a.3 = {line_payout}
            scatter_pays.3 = {scatter_payout}"
        ));
    }
}

#[test]
fn distribution_is_exact_with_100_identical_paylines() {
    let lines = [[0; 4]; 100];
    assert_distribution_matches_enumeration(&format!(
        "name = 'one'\nsymbols = ['a', 'b', 'c']\nlines = {lines:?}\nruns = {{ a.4 = 3, b.4 = 5 }}"
    ));
}

#[test]
fn distribution_is_exact_with_scatters_in_every_cell() {
    let symbols = [["scatter"; 5].as_slice(), &["a"]].concat();
    let reels = [&symbols[..], &symbols, &["scatter"], &["scatter"], &["scatter"], &["scatter"], &symbols, &symbols];
    let lines = [[0; 8]];
    assert_distribution_matches_enumeration(&format!(
        "name = 'full'\nrows = 5\nreels = {reels:?}\nlines = {lines:?}\nruns.a.2 = 7\nmin_scatter = 1\nscatter_value = 1"
    ));
}

#[test]
fn hit_frequency_is_exact_when_every_cell_including_blanks_is_relevant() {
    let lines = (-1..4).map(|row| [row; 3]).collect_vec();
    let game = parse_game(&format!(
        "name = 'all'\nrows = 5\nsymbols = ['a', 'b']\nlines = {lines:?}\nmatches = [[1, '*', '*', 'a']]
        half_stops_weight = 25"
    ));
    assert_close(
        compute_par_sheet(&game, get_max_lines_wager(&game)).hit_frequency,
        0.88,
        "every spin wins unless the last reel is at a half stop",
    );
}
