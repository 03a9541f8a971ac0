//! The documented properties of the built-in machines.

use itertools::Itertools;
use minislots::games::reel_slots::definition::BonusKind;
use minislots::games::reel_slots::mechanics::SlotMachine;
use minislots::games::reel_slots::odds::{Rtp, compute_par_sheet};

use crate::helpers::{assert_close, get_max_lines_wager, load_built_in_game};

const FIRST_PARTY_MACHINES: [&str; 3] = ["golden7s", "golden7s_deluxe", "deep_mine"];

/// Returns the payout of the center payline when it shows the space-separated `symbols`.
fn evaluate_center_line(game: &SlotMachine, symbols: &str) -> u64 {
    let machine = game.get_definition();
    let find_stop = |(reel, name): (usize, &str)| {
        machine.strips[reel].iter().position(|symbol| machine.get_symbol_name(*symbol) == name).unwrap() as f64 + 1.0
    };
    let stops = game.parse_stops(&symbols.split(' ').enumerate().map(find_stop).collect_vec()).unwrap();
    game.score_spin(&stops, game.create_wager(Some(1), Some(1)).unwrap()).line_win
}

#[test]
fn first_party_machines_have_94_to_96_5_percent_rtp_at_every_wager() {
    for game in FIRST_PARTY_MACHINES.map(load_built_in_game) {
        for wager in game.iter_wagers() {
            let rtp = Rtp::compute_for_wager(&game, wager).get_total().unwrap();
            assert!((0.94..=0.965).contains(&rtp), "{} has RTP {rtp} at {wager:?}", game.get_title());
        }
    }
}

#[test]
fn first_party_machines_hit_25_percent_and_trigger_the_bonus_once_in_60_to_250_spins() {
    for game in FIRST_PARTY_MACHINES.map(load_built_in_game) {
        let sheet = compute_par_sheet(&game, get_max_lines_wager(&game));
        assert!(sheet.hit_frequency >= 0.25, "{}", game.get_title());
        assert!((60.0..=250.0).contains(&(1.0 / sheet.bonus_chance)), "{}", game.get_title());
    }
}

#[test]
fn first_party_machines_have_the_documented_dimensions_and_bonus_kind() {
    let [classic, deluxe, deep_mine] = FIRST_PARTY_MACHINES.map(load_built_in_game);
    let get_dimensions = |game: &SlotMachine| {
        (game.get_definition().count_reels(), game.get_definition().row_count, game.get_definition().paylines.len())
    };
    assert_eq!([&classic, &deluxe, &deep_mine].map(get_dimensions), [(3, 3, 9), (5, 3, 15), (5, 4, 20)]);
    assert!(matches!(classic.get_bonus_kind(), Some(BonusKind::Wheel { .. })));
    assert!(
        matches!(deluxe.get_bonus_kind(), Some(BonusKind::FreeSpins { .. }))
            && deluxe.get_definition().progressive.is_some()
    );
    assert!(matches!(deep_mine.get_bonus_kind(), Some(BonusKind::Pick { .. })));
    let stack = [deep_mine.get_definition().find_symbol("wild").unwrap(); 4];
    assert!(deep_mine.get_definition().strips[1..].iter().all(|strip| strip.windows(4).any(|stops| stops == stack)));
}

#[test]
fn golden7s_machines_keep_the_original_reel_strip_and_half_stops() {
    for game in ["golden7s", "golden7s_deluxe"].map(load_built_in_game) {
        let machine = game.get_definition();
        for strip in &machine.strips {
            let names = strip.iter().map(|symbol| machine.get_symbol_name(*symbol)).join(" ");
            assert_eq!(names, "bar lemon 77 cherry jackpot melon 2bar lemon wild 7 bell scatter 3bar 777 melon bonus");
        }
        assert!(machine.half_stops_per_200 > 0);
    }
}

#[test]
fn deluxe_pays_nothing_for_three_sevens_of_any_kind() {
    let game = load_built_in_game("golden7s_deluxe");
    assert_eq!(evaluate_center_line(&game, "wild 77 77 lemon cherry"), 0);
    for sevens in itertools::repeat_n(["7", "77", "777"], 3).multi_cartesian_product() {
        assert_eq!(evaluate_center_line(&game, &(sevens.join(" ") + " lemon cherry")), 0);
    }
}

#[test]
fn three_wilds_and_a_2bar_pay_as_three_3bars() {
    let game = load_built_in_game("golden7s_deluxe");
    let (three_3bar_payout, four_2bar_payout) = (
        evaluate_center_line(&game, "3bar 3bar 3bar lemon cherry"),
        evaluate_center_line(&game, "2bar 2bar 2bar 2bar cherry"),
    );
    assert!(three_3bar_payout > four_2bar_payout && four_2bar_payout > 0);
    assert_eq!(evaluate_center_line(&game, "wild wild wild 2bar cherry"), three_3bar_payout);
}

#[test]
fn wild_line_pays_as_777_and_wild_does_not_substitute_for_jackpot() {
    for (game, reels) in [(load_built_in_game("golden7s"), 3), (load_built_in_game("golden7s_deluxe"), 5)] {
        let evaluate_full_line = |symbol| evaluate_center_line(&game, &vec![symbol; reels].join(" "));
        assert_eq!(evaluate_full_line("wild"), evaluate_full_line("777"));
        assert!(evaluate_full_line("jackpot") > evaluate_full_line("777"));
        assert_eq!(evaluate_center_line(&game, &("wild".to_owned() + &" jackpot".repeat(reels - 1))), 0);
    }
}

#[test]
fn deluxe_pays_for_five_mixed_sevens_or_bars() {
    let game = load_built_in_game("golden7s_deluxe");
    assert!(
        evaluate_center_line(&game, "7 77 777 77 7") > 0 && evaluate_center_line(&game, "bar 2bar 3bar 2bar bar") > 0
    );
}

#[test]
fn crazy_monkey_rtp_matches_its_paytables() {
    let game = load_built_in_game("crazy_monkey");
    for (bet, total_payout) in [(1, 17_070_982.0), (5, 162_732_656.0)] {
        let rtp = Rtp::compute_for_wager(&game, game.create_wager(None, Some(bet)).unwrap()).get_total().unwrap();
        assert_close(rtp, total_payout / (bet as f64 * 32f64.powi(5)), bet);
    }
}
