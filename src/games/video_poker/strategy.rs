//! The best hold for a deal, from 31 look-ups.
//!
//! A table has, for each set of up to four cards, the total pay of all hands that contain it. By inclusion and
//! exclusion, that gives the total pay of the hands that contain the held cards and none of the discarded ones.

use super::paytable::Paytable;
use super::ranking::{HAND_SIZE, HandRank};
use super::round::Hold;
use crate::common::cards::{Card, DECK_SIZE};

/// The subsets of a hand, as bit masks.
pub const SUBSET_COUNT: usize = 1 << HAND_SIZE;
pub const FULL_MASK: usize = SUBSET_COUNT - 1;

/// `BINOMIALS[n][k]` is n choose k.
pub const BINOMIALS: [[usize; HAND_SIZE + 1]; DECK_SIZE + 1] = {
    let (mut table, mut n) = ([[1, 0, 0, 0, 0, 0]; DECK_SIZE + 1], 1);
    while n <= DECK_SIZE {
        let mut k = 1;
        while k <= HAND_SIZE {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    table
};

/// A multiple of the number of draws to every hold, so that expected values compare as integers.
pub const COMMON_DENOMINATOR: i64 = 5 * BINOMIALS[DECK_SIZE - HAND_SIZE][HAND_SIZE] as i64;

/// For each hold, [`COMMON_DENOMINATOR`] divided by the number of draws.
pub const DRAW_WEIGHTS: [i64; SUBSET_COUNT] = {
    let (mut weights, mut mask) = ([0; SUBSET_COUNT], 0usize);
    while mask < SUBSET_COUNT {
        let draw_count = BINOMIALS[DECK_SIZE - HAND_SIZE][HAND_SIZE - mask.count_ones() as usize];
        weights[mask] = COMMON_DENOMINATOR / draw_count as i64;
        mask += 1;
    }
    weights
};

pub struct Strategy {
    pub(super) paytable: Paytable,
    /// The class of each set, by its size and its index in colexicographic order.
    pub(super) classes: [Vec<u16>; HAND_SIZE],
    /// By class.
    pub(super) total_pays: Vec<i64>,
}

impl Strategy {
    pub fn find_best_hold(&self, cards: &[Card; HAND_SIZE]) -> Hold {
        let mut sorted_cards = *cards;
        sorted_cards.sort_unstable();
        let rank = HandRank::from_cards(cards, self.paytable.has_wild_deuces);
        let mask = self.find_best_mask(&self.classify_subsets(&sorted_cards), rank);
        cards.map(|card| sorted_cards.binary_search(&card).is_ok_and(|position| mask >> position & 1 == 1))
    }

    /// The class of each proper subset of `sorted_cards`, by its mask.
    pub(super) fn classify_subsets(&self, sorted_cards: &[Card; HAND_SIZE]) -> [usize; FULL_MASK] {
        let (mut locations, mut classes) = ([(0, 0); FULL_MASK], [self.classes[0][0].into(); FULL_MASK]);
        for mask in 1..FULL_MASK {
            let position = mask.ilog2() as usize;
            let (size, index) = locations[mask ^ 1 << position];
            let index = index + BINOMIALS[sorted_cards[position].get_index()][size + 1];
            (locations[mask], classes[mask]) = ((size + 1, index), self.classes[size + 1][index].into());
        }
        classes
    }

    /// Of equally good holds, returns the largest mask.
    pub(super) fn find_best_mask(&self, classes: &[usize; FULL_MASK], dealt_rank: HandRank) -> usize {
        let mut totals = [self.paytable.pays[dealt_rank as usize] as i64; SUBSET_COUNT];
        totals.iter_mut().zip(classes).for_each(|(total, class)| *total = self.total_pays[*class]);
        for bit in [1, 2, 4, 8, 16] {
            // Visits each mask that has `bit`.
            let mut mask = bit;
            while mask < SUBSET_COUNT {
                totals[mask ^ bit] -= totals[mask];
                mask = (mask + 1) | bit;
            }
        }
        (0..SUBSET_COUNT).max_by_key(|mask| totals[*mask] * DRAW_WEIGHTS[*mask]).unwrap_or(FULL_MASK)
    }
}
