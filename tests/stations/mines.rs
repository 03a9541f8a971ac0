use minislots::common::Money;
use minislots::common::multiplier::MAX_STAKE;
use minislots::games::mines::rules::{Board, MinesRules, RevealResult};
use proptest::prelude::*;

use crate::{EPSILON, any_limit, any_value_of, create_proptest_config, create_seeded_rng, create_settings};

fn reveal_safe_tiles(board: &mut Board) -> RevealResult {
    let safe: Vec<_> = (0..board.rules.tile_count).filter(|tile| !board.is_mine(*tile)).collect();
    safe.into_iter().map(|tile| board.reveal_tile(tile)).find(|reveal| *reveal != RevealResult::Safe).unwrap()
}

#[test]
fn the_payout_is_the_odds_less_the_edge_rounded_down() {
    let rules = MinesRules::new(&create_settings(&[("minegame.game.max-payout", &"none")]), 5);
    let format_payout = |mines, revealed| rules.compute_payout(Money::from_mg(1), mines, revealed).to_plain_string();
    assert_eq!(
        [format_payout(1, 1), format_payout(3, 1), format_payout(24, 1), format_payout(1, 24), format_payout(12, 13)],
        ["1", "1.09", "24", "24", "4992288"]
    );
    assert!((rules.compute_rtp_range().1 - 0.96).abs() < EPSILON);
}

#[test]
fn a_linear_multiplier_never_pays_more_than_the_odds_unless_the_operator_allows_it() {
    let create_rules = |edge: bool| {
        MinesRules::new(&create_settings(&[("minegame.game.max-multiplier", &25), ("allow_player_edge", &edge)]), 5)
    };
    assert!((create_rules(false).compute_rtp_range().1 - 0.96).abs() < EPSILON);
    assert!((create_rules(false).compute_multiplier(12, 13).to_f64() - 24.04).abs() < EPSILON);
    assert!(
        (create_rules(true).compute_survival_probability(1, 1) * create_rules(true).compute_multiplier(1, 1).to_f64()
            - 1.8816)
            .abs()
            < EPSILON
    );
}

#[test]
fn the_maximum_rtp_is_that_of_the_best_mine_and_tile_count() {
    for (max_multiplier, edge, size) in itertools::iproduct!([0.0, 1.0, 1.02, 3.0, 25.0], [false, true], [2, 5, 9]) {
        let changes =
            create_settings(&[("minegame.game.max-multiplier", &max_multiplier), ("allow_player_edge", &edge)]);
        let rules = MinesRules::new(&changes, size);
        let strategies =
            (1..rules.tile_count).flat_map(|mines| (1..=rules.tile_count - mines).map(move |stop| (mines, stop)));
        let returns = strategies.map(|(mines, stop)| {
            rules.compute_survival_probability(mines, stop) * rules.compute_multiplier(mines, stop).to_f64()
        });
        assert!(
            (returns.fold(0.0, f64::max) - rules.compute_rtp_range().1).abs() < EPSILON,
            "{max_multiplier} {edge} {size}"
        );
    }
}

#[test]
fn a_game_ends_at_a_mine_a_clear_board_or_the_largest_payout() {
    let generate_board = |mines| {
        Board::generate(MinesRules::new(&create_settings(&[]), 5), mines, Money::from_mg(10), &mut create_seeded_rng(1))
    };
    let mut board = generate_board(1);
    let safe = (0..25).find(|tile| !board.is_mine(*tile)).unwrap();
    assert_eq!([board.reveal_tile(safe), board.reveal_tile(safe)], [RevealResult::Safe, RevealResult::AlreadyRevealed]);
    assert_eq!(board.reveal_tile((0..25).find(|tile| board.is_mine(*tile)).unwrap()), RevealResult::Mine);
    let mut board = generate_board(1);
    assert_eq!((reveal_safe_tiles(&mut board), board.compute_payout(0)), (RevealResult::Cleared, Money::from_mg(240)));
    let mut board = generate_board(12);
    assert_eq!(
        (reveal_safe_tiles(&mut board), board.compute_payout(0)),
        (RevealResult::Capped, board.rules.compute_payout(board.stake, 12, board.revealed_count))
    );
    assert!(board.compute_payout(0) <= Money::from_mg(100_000) && board.compute_payout(1) > Money::from_mg(100_000));
}

proptest! {
    #![proptest_config(create_proptest_config(100))]

    /// Hidden tiles are interchangeable, so a strategy is only a number of mines and a count of tiles to stop at.
    #[test]
    fn no_setting_gives_any_strategy_an_rtp_above_100_percent(
        size in 2..=9u8,
        edge in any_value_of("minegame.game.house-edge-percent"),
        max_multiplier in any_value_of("minegame.game.max-multiplier"),
        cap in any_limit(),
        cents in prop_oneof![1..1000i64, Just(MAX_STAKE.cents())],
    ) {
        let rules = MinesRules::new(&create_settings(&[
            ("minegame.game.house-edge-percent", &edge),
            ("minegame.game.max-multiplier", &max_multiplier),
            ("minegame.game.max-payout", &cap),
        ]), size);
        for mines in 1..rules.tile_count {
            let mut survival_probability = 1.0;
            for revealed in 1..=rules.tile_count - mines {
                survival_probability *= 1.0 - mines as f64 / (rules.tile_count - revealed + 1) as f64;
                let paid = rules.compute_payout(Money::from_cents(cents), mines, revealed).cents();
                prop_assert!(survival_probability * paid as f64 / cents as f64 <= 1.0 + EPSILON, "{mines} mines, {revealed} tiles");
            }
        }
    }
}
