//! The exact distribution of the dealer's result for any shoe.
//!
//! The probability of a sequence of cards does not depend on their order. So the sequences are merged into multisets
//! once, and each shoe costs one multiplication for each multiset and one for each way to end it.

use rustc_hash::FxHashMap;

use super::compositions::{COMPOSITIONS, VALUE_COUNT, ValueCounts};
use super::rules::BlackjackRules;

/// The probabilities of 17 to 21, and of blackjack. The remainder is a bust.
pub type DealerDistribution = [f64; 6];
pub const BLACKJACK_INDEX: usize = 5;

/// Drawing a card of one value to a hand.
struct Draw {
    value: usize,
    /// The cards of that value that the dealer has already drawn.
    drawn_count: f64,
}

/// A multiset on which the dealer hits.
struct State {
    composition: usize,
    /// A state with one card fewer, and that card.
    parent: Option<(usize, Draw)>,
    /// The number of card orders that reach this state.
    path_count: f64,
    /// The draws on which the dealer stands, and their indexes in a [`DealerDistribution`].
    final_draws: Vec<(Draw, usize)>,
}

pub struct DealerModel {
    states: Vec<State>,
    /// For each state, the probability of one card order, divided by the number of remaining cards.
    weights: Vec<f64>,
}

impl DealerModel {
    pub fn new(rules: &BlackjackRules, upcard: usize) -> Self {
        let create_state =
            |composition, parent| State { composition, parent, path_count: 0.0, final_draws: Vec::new() };
        let root = COMPOSITIONS[0].children[upcard].expect("one card is not bust");
        let (mut states, mut indexes) =
            (vec![State { path_count: 1.0, ..create_state(root, None) }], FxHashMap::default());
        let mut index = 0;
        while index < states.len() {
            let hand = &COMPOSITIONS[states[index].composition];
            for (value, child) in (0..VALUE_COUNT).filter_map(|value| Some((value, hand.children[value]?))) {
                let draw = Draw { value, drawn_count: f64::from(hand.counts[value] - i32::from(value == upcard)) };
                let total = COMPOSITIONS[child].total;
                if rules.must_dealer_hit(total) {
                    let child_index = *indexes.entry(child).or_insert_with(|| {
                        states.push(create_state(child, Some((index, draw))));
                        states.len() - 1
                    });
                    states[child_index].path_count += states[index].path_count;
                } else {
                    let is_blackjack = index == 0 && total.get_points() == 21;
                    let result = if is_blackjack { BLACKJACK_INDEX } else { usize::from(total.get_points()) - 17 };
                    states[index].final_draws.push((draw, result));
                }
            }
            index += 1;
        }
        Self { weights: vec![0.0; states.len()], states }
    }

    /// `shoe` excludes the upcard.
    pub fn compute_distribution(&mut self, shoe: &ValueCounts) -> DealerDistribution {
        let (counts, mut distribution) = (shoe.map(f64::from), [0.0; _]);
        let size: f64 = counts.iter().sum();
        // The reciprocal of the remaining cards, by the size of the dealer's hand.
        let reciprocals: [f64; 17] = std::array::from_fn(|card_count| 1.0 / (size + 1.0 - card_count as f64));
        let (compositions, weights) = (&COMPOSITIONS[..], &mut self.weights[..]);
        for (index, state) in self.states.iter().enumerate() {
            let probability = match &state.parent {
                Some((parent, draw)) => weights[*parent] * (counts[draw.value] - draw.drawn_count),
                None => 1.0,
            };
            weights[index] = probability * reciprocals[compositions[state.composition].card_count as usize];
            let weight = weights[index] * state.path_count;
            for (draw, result) in &state.final_draws {
                distribution[*result] += weight * (counts[draw.value] - draw.drawn_count);
            }
        }
        distribution
    }
}
