//! Each draw is uniform, and independent of the one before.

use itertools::Itertools;
use minislots::common::Money;
use minislots::games::lever_slots::rules::LeverSlotsRules;
use minislots::games::mines::rules::{Board, MinesRules};
use minislots::games::roulette::rules::{Color, RouletteRules};
use rand::rngs::StdRng;

use crate::chi_square::assert_unbiased;
use crate::{create_seeded_rng, create_settings};

#[track_caller]
fn assert_uniform(outcome_count: usize, draw: impl Fn(&mut StdRng) -> Vec<usize>) {
    let mut rng = create_seeded_rng(7);
    let draws = std::iter::repeat_with(|| draw(&mut rng)).flatten().take(60_000).collect_vec();
    assert_unbiased(&draws, &vec![1.0 / outcome_count as f64; outcome_count]);
}

#[test]
fn mine_layouts_are_uniformly_distributed() {
    let (rules, layouts) = (MinesRules::new(&create_settings(&[]), 3), (0..9).combinations(2).collect_vec());
    assert_uniform(layouts.len(), |rng| {
        let board = Board::generate(rules, 2, Money::from_mg(1), rng);
        layouts.iter().positions(|layout| layout.iter().all(|tile| board.is_mine(*tile))).collect()
    });
}

#[test]
fn the_winning_cell_is_uniformly_distributed() {
    let rules = RouletteRules::new(&create_settings(&[]), 5);
    assert_uniform(25, |rng| vec![rules.draw_spin(10.0, rng).winning_cell]);
}

#[test]
fn green_cells_are_uniformly_distributed() {
    let rules = RouletteRules::new(&create_settings(&[]), 3);
    assert_uniform(9, |rng| rules.shuffle_board(rng).iter().positions(|cell| *cell == Color::Green).collect());
}

#[test]
fn symbols_are_uniformly_distributed_in_every_cell() {
    let rules = LeverSlotsRules::new(&create_settings(&[]), (4, 2));
    assert_uniform(6, |rng| rules.draw_spin(rng).screen.into_iter().map(usize::from).collect());
}
