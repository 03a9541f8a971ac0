//! The exact probability of each final rank under the best strategy, in integers.

use rustc_hash::FxHashMap;
use strum::EnumCount;

use super::paytable::Paytable;
use super::ranking::{HAND_SIZE, HandRank, HandSummary};
use super::strategy::{BINOMIALS, COMMON_DENOMINATOR, DRAW_WEIGHTS, FULL_MASK, Strategy};
use crate::common::cards::{Card, DECK_SIZE};

const SUIT_COUNT: usize = 4;
const RANK_COUNT: usize = DECK_SIZE / SUIT_COUNT;

/// The number of hands of each rank.
type RankCounts = [i64; HandRank::COUNT];

/// Returns the probability of each final rank, and the strategy that gives them.
pub fn solve_paytable(paytable: &Paytable) -> ([f64; HandRank::COUNT], Strategy) {
    let classes = SubsetClasses::new(paytable.has_wild_deuces);
    let sum_pays =
        |counts: &RankCounts| counts.iter().zip(&paytable.pays).map(|(count, pay)| count * *pay as i64).sum();
    let total_pays = classes.counts.iter().map(sum_pays).collect();
    let strategy = Strategy { paytable: paytable.clone(), classes: classes.by_subset, total_pays };

    let (mut weighted_counts, mut class_weights) = ([0; HandRank::COUNT], vec![0; classes.counts.len()]);
    visit_distinct_deals(&mut |cards, deal_count| {
        let (subset_classes, rank) =
            (strategy.classify_subsets(cards), HandRank::from_cards(cards, paytable.has_wild_deuces));
        let hold = strategy.find_best_mask(&subset_classes, rank);
        let get_weight =
            |mask: usize| deal_count * DRAW_WEIGHTS[hold] * (1 - 2 * ((mask ^ hold).count_ones() % 2) as i64);
        weighted_counts[rank as usize] += get_weight(FULL_MASK);
        // Visits each superset of `hold`.
        let mut mask = hold;
        while mask < FULL_MASK {
            class_weights[subset_classes[mask]] += get_weight(mask);
            mask = (mask + 1) | hold;
        }
    });
    for (weight, counts) in class_weights.into_iter().zip(&classes.counts) {
        weighted_counts.iter_mut().zip(counts).for_each(|(total, count)| *total += weight * count);
    }
    let denominator = COMMON_DENOMINATOR as f64 * BINOMIALS[DECK_SIZE][HAND_SIZE] as f64;
    (weighted_counts.map(|count| count as f64 / denominator), strategy)
}

/// The sets of up to four cards, in about 3,500 classes whose members complete to the same hands.
struct SubsetClasses {
    /// The class of each set, by its size and index.
    by_subset: [Vec<u16>; HAND_SIZE],
    by_summary: FxHashMap<HandSummary, u16>,
    /// For each class, the hands that contain one of its sets.
    counts: Vec<RankCounts>,
}

impl SubsetClasses {
    fn new(has_wild_deuces: bool) -> Self {
        let by_subset = std::array::from_fn(|size| vec![0; BINOMIALS[DECK_SIZE][size]]);
        let mut classes = Self { by_subset, by_summary: FxHashMap::default(), counts: Vec::new() };
        classes.classify_supersets(HandSummary::new(has_wild_deuces), 0, 0);
        classes
    }

    /// Classifies the bit set `cards`, and every set that adds higher cards to it.
    fn classify_supersets(&mut self, summary: HandSummary, cards: u64, index: usize) {
        let size = cards.count_ones() as usize;
        self.by_subset[size][index] = self.find_class(summary, cards);
        if size + 1 < HAND_SIZE {
            for card in (cards.bit_width() as usize..DECK_SIZE).map(Card::from_index) {
                let index = index + BINOMIALS[card.get_index()][size + 1];
                self.classify_supersets(summary.add_card(card), cards | 1 << card.get_index(), index);
            }
        }
    }

    fn find_class(&mut self, summary: HandSummary, cards: u64) -> u16 {
        if let Some(class) = self.by_summary.get(&summary.normalize_suits()) {
            return *class;
        }
        let (missing_count, mut counts) = (HAND_SIZE as i64 - i64::from(cards.count_ones()), [0; HandRank::COUNT]);
        for card in (0..DECK_SIZE).filter(|card| cards >> card & 1 == 0) {
            let extended = summary.add_card(Card::from_index(card));
            if missing_count == 1 {
                counts[extended.get_rank() as usize] += 1;
            } else {
                let class = usize::from(self.find_class(extended, cards | 1 << card));
                counts.iter_mut().zip(self.counts[class]).for_each(|(total, count)| *total += count);
            }
        }
        let class = self.counts.len() as u16;
        // Each hand was counted once for each of its cards outside the set.
        self.counts.push(counts.map(|count| count / missing_count));
        self.by_summary.insert(summary.normalize_suits(), class);
        class
    }
}

/// Visits the 134,459 deals that differ by more than a permutation of suits: the sorted cards, and the number of deals
/// that they represent.
fn visit_distinct_deals(visit: &mut impl FnMut(&[Card; HAND_SIZE], i64)) {
    let rank_sets: [Vec<u32>; HAND_SIZE + 1] =
        std::array::from_fn(|size| (0..1u32 << RANK_COUNT).filter(|set| set.count_ones() as usize == size).collect());
    for sizes in [[5, 0, 0, 0], [4, 1, 0, 0], [3, 2, 0, 0], [3, 1, 1, 0], [2, 2, 1, 0], [2, 1, 1, 1]] {
        let [clubs, diamonds, hearts, spades] = sizes.map(|size| &rank_sets[size]);
        for (&clubs, &diamonds, &hearts, &spades) in itertools::iproduct!(clubs, diamonds, hearts, spades) {
            let suits = [clubs, diamonds, hearts, spades];
            if (1..SUIT_COUNT).any(|suit| sizes[suit] == sizes[suit - 1] && suits[suit] > suits[suit - 1]) {
                continue;
            }
            let (mut cards, mut card_count, mut deal_count, mut equal_count) =
                ([Card::from_index(0); HAND_SIZE], 0, 24, 0);
            for (suit, mut ranks) in suits.into_iter().enumerate() {
                equal_count = if suit > 0 && ranks == suits[suit - 1] { equal_count + 1 } else { 1 };
                deal_count /= equal_count;
                while ranks != 0 {
                    cards[card_count] = Card::from_index(ranks.trailing_zeros() as usize * SUIT_COUNT + suit);
                    (card_count, ranks) = (card_count + 1, ranks & (ranks - 1));
                }
            }
            cards.sort_unstable();
            visit(&cards, deal_count);
        }
    }
}
