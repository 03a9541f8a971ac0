//! One seat's hands, the dealer's hand, and what they pay. It moves no money and shows nothing.

use std::cmp::Ordering;

use rand::Rng;
use serde::Serialize;

use super::rules::{ACE_VALUE, BlackjackRules, Total, get_card_value};
use crate::common::Money;
use crate::common::cards::{Card, Shoe};

/// The serialized name is the button's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Action {
    Hit,
    Stand,
    Double,
    Split,
    Surrender,
    Insure,
    DeclineInsurance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandResult {
    Blackjack,
    Win,
    Push,
    Loss,
    Bust,
    Surrender,
}

/// The dealer has no choices, so the whole hand is drawn at the deal. That leaves all probabilities as they are, and
/// determines at every moment what a seat wins if the round is interrupted.
#[derive(Clone, Debug, Serialize)]
pub struct DealerHand(pub Vec<Card>);

impl DealerHand {
    pub fn draw_cards(rules: &BlackjackRules, shoe: &mut Shoe, rng: &mut impl Rng) -> Self {
        let mut cards = Vec::with_capacity(6);
        while rules.must_dealer_hit(Total::from_cards(&cards)) {
            cards.push(shoe.draw_card(rng));
        }
        Self(cards)
    }

    pub fn get_upcard(&self) -> Card {
        self.0[0]
    }

    pub fn is_blackjack(&self) -> bool {
        self.0.len() == 2 && Total::from_cards(&self.0).get_points() == 21
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Hand {
    pub cards: Vec<Card>,
    #[serde(rename = "doubled", skip_serializing_if = "std::ops::Not::not")]
    pub is_doubled: bool,
    #[serde(rename = "surrendered", skip_serializing_if = "std::ops::Not::not")]
    pub is_surrendered: bool,
    #[serde(skip)]
    has_stood: bool,
}

impl Hand {
    pub fn get_total(&self) -> Total {
        Total::from_cards(&self.cards)
    }

    /// The value of the first card, which is the one that was split.
    pub fn get_first_value(&self) -> u8 {
        get_card_value(self.cards[0])
    }

    fn is_pair(&self) -> bool {
        self.cards.len() == 2 && self.get_first_value() == get_card_value(self.cards[1])
    }
}

#[derive(Clone, Debug)]
pub struct Seat {
    /// Whole Mg, so that every payout is exact.
    pub bet: Money,
    pub hands: Vec<Hand>,
    pub insurance: Money,
    pub is_offered_insurance: bool,
}

impl Seat {
    pub fn new(rules: &BlackjackRules, bet: Money, cards: [Card; 2], dealer: &DealerHand) -> Self {
        let is_offered_insurance = rules.insurance_pays > 0 && get_card_value(dealer.get_upcard()) == ACE_VALUE;
        let hands = vec![Hand { cards: cards.to_vec(), ..Hand::default() }];
        Self { bet, hands, insurance: Money::ZERO, is_offered_insurance }
    }

    pub fn is_split(&self) -> bool {
        self.hands.len() > 1
    }

    /// The index of the first hand that awaits a decision.
    pub fn find_active_hand(&self, rules: &BlackjackRules) -> Option<usize> {
        self.hands.iter().position(|hand| {
            !hand.has_stood
                && hand.get_total().get_points() < 21
                && (self.can_hit(rules, hand) || self.can_split(rules, hand))
        })
    }

    fn can_hit(&self, rules: &BlackjackRules, hand: &Hand) -> bool {
        !self.is_split() || rules.allows_hit_after_split(hand.get_first_value())
    }

    fn can_split(&self, rules: &BlackjackRules, hand: &Hand) -> bool {
        hand.is_pair() && self.hands.len() < rules.get_max_hands(hand.get_first_value())
    }

    pub fn is_allowed(&self, rules: &BlackjackRules, action: Action) -> bool {
        if self.is_offered_insurance {
            return matches!(action, Action::Insure | Action::DeclineInsurance);
        }
        let Some(hand) = self.find_active_hand(rules).map(|index| &self.hands[index]) else { return false };
        match action {
            Action::Hit => self.can_hit(rules, hand),
            Action::Stand => true,
            Action::Double => {
                hand.cards.len() == 2
                    && self.can_hit(rules, hand)
                    && rules.allows_double(hand.get_total(), self.is_split())
            }
            Action::Split => self.can_split(rules, hand),
            Action::Surrender => rules.late_surrender && hand.cards.len() == 2 && !self.is_split(),
            Action::Insure | Action::DeclineInsurance => false,
        }
    }

    pub fn get_added_stake(&self, action: Action) -> Money {
        match action {
            Action::Double | Action::Split => self.bet,
            Action::Insure => self.bet.multiply_by_fraction(1, 2),
            _ => Money::ZERO,
        }
    }

    /// `action` must be allowed.
    pub fn apply_action(&mut self, rules: &BlackjackRules, action: Action, shoe: &mut Shoe, rng: &mut impl Rng) {
        if std::mem::take(&mut self.is_offered_insurance) {
            self.insurance = self.get_added_stake(action);
            return;
        }
        let index = self.find_active_hand(rules).expect("an allowed action has an active hand");
        let hand = &mut self.hands[index];
        hand.has_stood = !matches!(action, Action::Hit | Action::Split);
        (hand.is_doubled, hand.is_surrendered) = (action == Action::Double, action == Action::Surrender);
        match action {
            Action::Hit | Action::Double => hand.cards.push(shoe.draw_card(rng)),
            Action::Split => {
                let moved_card = std::mem::replace(&mut hand.cards[1], shoe.draw_card(rng));
                self.hands.insert(index + 1, Hand { cards: vec![moved_card, shoe.draw_card(rng)], ..Hand::default() });
            }
            _ => {}
        }
    }

    /// Declines insurance, and stands on every hand.
    pub fn stand_all_hands(&mut self) {
        self.is_offered_insurance = false;
        self.hands.iter_mut().for_each(|hand| hand.has_stood = true);
    }

    pub fn is_blackjack(&self) -> bool {
        !self.is_split() && self.hands[0].cards.len() == 2 && self.hands[0].get_total().get_points() == 21
    }

    /// Whether a result depends on the cards that the dealer draws.
    pub fn has_live_hand(&self) -> bool {
        !self.is_blackjack() && self.hands.iter().any(|hand| !hand.is_surrendered && !hand.get_total().is_bust())
    }

    pub fn get_hand_stake(&self, hand: &Hand) -> Money {
        self.bet * if hand.is_doubled { 2 } else { 1 }
    }

    pub fn get_total_stake(&self) -> Money {
        self.hands.iter().map(|hand| self.get_hand_stake(hand)).sum::<Money>() + self.insurance
    }

    pub fn get_result(&self, hand: &Hand, dealer: &DealerHand) -> HandResult {
        let (total, dealer_total) = (hand.get_total(), Total::from_cards(&dealer.0));
        match (self.is_blackjack(), dealer.is_blackjack()) {
            _ if total.is_bust() => HandResult::Bust,
            (true, true) => HandResult::Push,
            (true, false) => HandResult::Blackjack,
            (false, true) => HandResult::Loss,
            _ if hand.is_surrendered => HandResult::Surrender,
            _ if dealer_total.is_bust() => HandResult::Win,
            _ => match total.get_points().cmp(&dealer_total.get_points()) {
                Ordering::Greater => HandResult::Win,
                Ordering::Equal => HandResult::Push,
                Ordering::Less => HandResult::Loss,
            },
        }
    }

    /// What the seat is paid if every hand stands now, stakes included.
    pub fn compute_payout(&self, rules: &BlackjackRules, dealer: &DealerHand) -> Money {
        let compute_hand_payout = |hand| {
            let hundredths = match self.get_result(hand, dealer) {
                HandResult::Blackjack => 100 + rules.blackjack_pays,
                HandResult::Win => 200,
                HandResult::Push => 100,
                HandResult::Surrender => 50,
                HandResult::Loss | HandResult::Bust => 0,
            };
            self.get_hand_stake(hand).multiply_by_fraction(hundredths, 100)
        };
        let insurance_factor = if dealer.is_blackjack() { 1 + rules.insurance_pays } else { 0 };
        self.hands.iter().map(compute_hand_payout).sum::<Money>() + self.insurance * insurance_factor
    }
}
