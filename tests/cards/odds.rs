//! The exact odds against published figures, and seeded play against the exact odds.

use minislots::app::parse_card_game;
use minislots::common::Money;
use minislots::placement::cards::{CardGame, CardSimulation};

use crate::support::{BLACKJACK, JACKS_OR_BETTER, load_game};

fn load_blackjack(fields: &str) -> Box<dyn CardGame> {
    load_game(&format!("game = 'blackjack'\n{fields}"))
}

/// The observed RTP must be within four standard errors.
fn assert_play_matches_rtp(game: &dyn CardGame, round_count: u64) -> CardSimulation {
    let (exact_rtp, parameters) = (game.wait_for_odds().rtp, (Money::from_mg(1), round_count, 1));
    let simulation = CardSimulation::run_rounds(|rng| game.simulate_round(rng), exact_rtp, parameters, drop);
    let standard_error = game.wait_for_odds().std_dev.unwrap_or(simulation.std_dev) / (round_count as f64).sqrt();
    assert!((simulation.rtp - exact_rtp).abs() < 4.0 * standard_error, "{simulation:?}");
    simulation
}

const UNUSUAL_RULES: &str = "decks = 1\ndealer_peeks = false\nlate_surrender = true\nblackjack_pays = 1.2\n\
                             insurance_pays = 3\ndouble_on = '10-11'\nresplit_aces = true\nhit_split_aces = true";

/// The figures are from github.com/possibly-wrong/blackjack, in percent.
#[test]
fn blackjack_edges_match_the_reference_program() {
    for (game, expected_edge, expected_seats) in [
        (&load_blackjack(""), 0.402870, 5),
        (&load_blackjack("dealer_hits_soft_17 = true"), 0.615389, 5),
        (&*BLACKJACK, 0.527192, 5),
        (&load_blackjack("decks = 1\ndealer_hits_soft_17 = true\nlate_surrender = true"), -0.029275, 1),
    ] {
        let odds = game.wait_for_odds();
        assert!((100.0 * (1.0 - odds.rtp) - expected_edge).abs() < 0.0025, "{expected_edge}: {odds:?}");
        assert_eq!((odds.is_rtp_too_high(), odds.seats), (expected_edge < 0.0, Some(expected_seats)));
    }
}

#[test]
fn a_house_edge_below_the_minimum_opens_one_seat() {
    let game =
        load_blackjack("decks = 4\nseats = 3\nlate_surrender = true\nresplit_aces = true\nblackjack_pays = 1.52");
    let odds = game.wait_for_odds();
    assert!((0.998..1.0).contains(&odds.rtp) && odds.seats == Some(1), "{odds:?}");
    assert!(odds.describe_conflict().unwrap().contains("3 seats need a house edge of at least 0.20%"));
}

#[test]
fn blackjack_play_follows_the_exact_rtp_under_unusual_rules() {
    assert_play_matches_rtp(&*load_blackjack(UNUSUAL_RULES), 200_000);
}

#[test]
fn jacks_or_better_matches_the_published_figures() {
    let game = &**JACKS_OR_BETTER;
    let odds = game.wait_for_odds();
    assert_eq!(format!("{:.6}", 100.0 * odds.rtp), "99.543904");
    let simulation = assert_play_matches_rtp(game, 40_000);
    assert!((simulation.hit_frequency - odds.hit_frequency.unwrap()).abs() < 0.01, "{simulation:?}");
}

#[test]
fn full_pay_deuces_wild_matches_the_published_figure_and_is_refused() {
    let source = include_str!("../../machines/cards/deuces_wild.toml")
        .replace("five_of_a_kind = 16", "five_of_a_kind = 15")
        .replace("straight_flush = 10", "straight_flush = 9")
        .replace("four_of_a_kind = 4", "four_of_a_kind = 5")
        .replace("full_house = 4", "full_house = 3")
        .replace("\nflush = 3", "\nflush = 2");
    let game = load_game(&source);
    assert_eq!(format!("{:.4}", 100.0 * game.wait_for_odds().rtp), "100.7620");
    assert!(game.wait_for_odds().describe_conflict().unwrap().contains("above 100%"));
}

#[test]
#[ignore = "cargo xtask soak"]
fn returns_of_long_runs_match_the_exact_rtp() {
    for game in [
        load_game(include_str!("../../machines/cards/blackjack.toml")),
        load_game(include_str!("../../machines/cards/jacks_or_better.toml")),
        load_game(include_str!("../../machines/cards/deuces_wild.toml")),
        load_blackjack(UNUSUAL_RULES),
    ] {
        let simulation = assert_play_matches_rtp(&*game, 100_000_000);
        assert!(simulation.exact_rtp < 1.0);
        println!("{}: {simulation:?}", game.get_definition().name);
    }
}

#[test]
fn an_invalid_definition_names_the_line_and_the_field() {
    for (source, expected) in [
        ("game = 'craps'", "line 1: game: expected one of blackjack, video_poker"),
        ("game = 'blackjack'\ndeck = 2", "line 2: deck: unknown field; did you mean \"decks\"?"),
        ("game = 'blackjack'\ndecks = 0", "line 2: decks: expected a whole number from 1 to 8"),
        ("game = 'blackjack'\ndecks = 2\nseats = 2", "line 3: seats: several seats need 4 decks or more, not 2"),
        ("game = 'blackjack'\nblackjack_pays = 1.333", "blackjack_pays: expected at most two decimals"),
        ("game = 'blackjack'\nbetbuttons = [0.5]", "betbuttons[1]: expected a whole number"),
        ("game = 'blackjack'\nname = 'voucher'", "used by Minislots itself"),
        ("game = 'video_poker'", "pays: this field is required"),
        ("game = 'video_poker'\n[pays]\nflush = 0", "nothing pays"),
        ("game = 'video_poker'\n[pays]\nflush = nan", "line 3: pays.flush: must be a finite number"),
        ("game = 'video_poker'\n[pays]\nfour_deuces = 9", "pays.four_deuces: this hand needs deuces_wild = true"),
    ] {
        let error = parse_card_game(source).unwrap().err().unwrap().to_string();
        assert!(error.contains(expected), "{source}: {error}");
    }
}
