//! Every multiset of card values that is not bust, as a graph: about 3,000 nodes.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::rules::{Total, get_card_value};
use crate::common::cards::Card;

/// The number of distinct card values. A value's index is the value less 1.
pub const VALUE_COUNT: usize = 10;
pub const ACE_INDEX: usize = 0;
pub const TEN_INDEX: usize = 9;

/// The number of cards of each value.
pub type ValueCounts = [i32; VALUE_COUNT];

pub struct Composition {
    pub counts: ValueCounts,
    pub card_count: i32,
    pub total: Total,
    /// The index of the composition with one more card of each value; `None` if that is bust.
    pub children: [Option<usize>; VALUE_COUNT],
}

/// In ascending order of `card_count`, from the empty hand at index 0.
pub static COMPOSITIONS: LazyLock<Vec<Composition>> = LazyLock::new(|| {
    let create_node = |counts, card_count, total| Composition { counts, card_count, total, children: [None; _] };
    let (mut nodes, mut indexes) = (vec![create_node([0; _], 0, Total::default())], FxHashMap::default());
    let mut parent = 0;
    while parent < nodes.len() {
        for value in 0..VALUE_COUNT {
            let Composition { mut counts, card_count, total, .. } = nodes[parent];
            let total = total.add_value(value as u8 + 1);
            counts[value] += 1;
            nodes[parent].children[value] = (!total.is_bust()).then(|| {
                *indexes.entry(counts).or_insert_with(|| {
                    nodes.push(create_node(counts, card_count + 1, total));
                    nodes.len() - 1
                })
            });
        }
        parent += 1;
    }
    nodes
});

pub fn get_value_index(card: Card) -> usize {
    usize::from(get_card_value(card)) - 1
}

/// The index of the composition of `values`, which must not be bust.
pub fn find_composition(values: impl IntoIterator<Item = usize>) -> usize {
    values.into_iter().fold(0, |index, value| COMPOSITIONS[index].children[value].expect("the hand is not bust"))
}

/// `shoe` less `removed`; `None` if it lacks those cards.
pub fn subtract_counts(shoe: &ValueCounts, removed: &ValueCounts) -> Option<ValueCounts> {
    let mut remaining = *shoe;
    for value in 0..VALUE_COUNT {
        remaining[value] -= removed[value];
        if remaining[value] < 0 {
            return None;
        }
    }
    Some(remaining)
}
