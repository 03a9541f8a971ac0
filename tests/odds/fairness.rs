//! Chi-square and serial tests of the draws.

use itertools::Itertools;
use minislots::games::reel_slots::mechanics::{Frame, Stops};

use crate::chi_square::assert_unbiased;
use crate::helpers::{create_seeded_rng, get_max_lines_wager, parse_game};

const DRAW_COUNT: usize = 100_000;
const STOP_COUNT: usize = 7;
const HALF_STOP_PROBABILITY: f64 = 0.2;

/// Nearly every spin triggers the bonus.
fn create_machine(bonus: &str) -> minislots::games::reel_slots::mechanics::SlotMachine {
    parse_game(&format!(
        "name = 'f'\nsymbols = {:?}\nlines = [[0, 0, 0]]\nhalf_stops_weight = 41\nmin_bonus = 1\n[bonus]\n{bonus}",
        ["bonus"; STOP_COUNT]
    ))
}

fn draw_bonus_frames(bonus: &str) -> impl Iterator<Item = Frame> {
    let (machine, mut rng) = (create_machine(bonus), create_seeded_rng(3));
    (0..DRAW_COUNT)
        .flat_map(move |_| machine.draw_round(&mut rng, get_max_lines_wager(&machine)).get_feature_frames().to_vec())
}

fn assert_fair_stops(spins: &[Stops]) {
    let probabilities = [[1.0 - HALF_STOP_PROBABILITY, HALF_STOP_PROBABILITY]; STOP_COUNT]
        .concat()
        .iter()
        .map(|probability| probability / STOP_COUNT as f64)
        .collect_vec();
    let collect_categories = |reels: &[usize]| {
        let stops = spins.iter().flat_map(|stops| reels.iter().map(|reel| stops[*reel]));
        stops.map(|stop| usize::from(stop.index) * 2 + usize::from(stop.is_half)).collect_vec()
    };
    // From one spin to the next on each reel, and from one reel to another within a spin.
    for reels in [&[0][..], &[1], &[2], &[0, 1], &[1, 2], &[0, 2]] {
        assert_unbiased(&collect_categories(reels), &probabilities);
    }
}

#[test]
fn stops_and_half_stops_are_uniform_and_independent() {
    let (machine, mut rng) = (create_machine("kind = 'free_spins'\nspins = 1"), create_seeded_rng(2));
    assert_fair_stops(&(0..DRAW_COUNT).map(|_| machine.draw_stops(&mut rng)).collect_vec());
}

#[test]
fn free_spin_stops_are_uniform_and_independent() {
    // Two frames for each of `DRAW_COUNT / 2` bonus rounds.
    let stops = draw_bonus_frames("kind = 'free_spins'\nspins = 2").take(DRAW_COUNT).map(|frame| match frame {
        Frame::FreeSpin(free_spin) => free_spin.spin.stops,
        other => panic!("{other:?}"),
    });
    assert_fair_stops(&stops.collect_vec());
}

#[test]
fn wheel_prize_frequencies_match_their_weights() {
    let prizes =
        draw_bonus_frames("kind = 'wheel'\nprizes = [[5, 1], [6, 4], [7, 2], [8, 3]]").map(|frame| match frame {
            Frame::Wheel { prize_index, win } if win == prize_index as u64 + 5 => prize_index,
            other => panic!("{other:?}"),
        });
    assert_unbiased(&prizes.collect_vec(), &[0.1, 0.4, 0.2, 0.3]);
}

#[test]
fn every_order_of_the_pick_prizes_is_equally_likely() {
    let permutations = (1..=4).permutations(4).collect_vec();
    let draws = draw_bonus_frames("kind = 'pick'\nprizes = [1, 2, 3, 4]\npicks = 2").map(|frame| match frame {
        Frame::Pick { prizes, .. } => permutations.iter().position(|permutation| *permutation == prizes).unwrap(),
        other => panic!("{other:?}"),
    });
    assert_unbiased(&draws.collect_vec(), &[1.0 / 24.0; 24]);
}
