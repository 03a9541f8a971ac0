//! The best action for every hand, given its own cards and the dealer's upcard.

use super::compositions::{VALUE_COUNT, find_composition, get_value_index};
use super::round::{Action, Seat};
use super::rules::BlackjackRules;
use crate::common::cards::Card;

/// Each list of actions has an entry for each composition.
#[derive(Default)]
pub struct UpcardStrategy {
    pub actions: Vec<Action>,
    /// For each value that was split. Splitting again is in `resplits`.
    pub split_actions: [Vec<Action>; VALUE_COUNT],
    pub resplits: [bool; VALUE_COUNT],
    /// The compositions with which insurance has a positive expected value.
    pub insured_hands: Vec<usize>,
}

/// By the index of the upcard's value.
pub struct Strategy(pub(super) [UpcardStrategy; VALUE_COUNT]);

impl Strategy {
    /// `None` if the seat has no decision to make.
    pub fn find_best_action(&self, rules: &BlackjackRules, seat: &Seat, upcard: Card) -> Option<Action> {
        let strategy = &self.0[get_value_index(upcard)];
        let hand = &seat.hands[if seat.is_offered_insurance { 0 } else { seat.find_active_hand(rules)? }];
        let composition = find_composition(hand.cards.iter().copied().map(get_value_index));
        let split_value = get_value_index(hand.cards[0]);
        Some(if seat.is_offered_insurance {
            if strategy.insured_hands.contains(&composition) { Action::Insure } else { Action::DeclineInsurance }
        } else if !seat.is_split() {
            strategy.actions[composition]
        } else if strategy.resplits[split_value] && seat.is_allowed(rules, Action::Split) {
            Action::Split
        } else {
            strategy.split_actions[split_value][composition]
        })
    }
}
