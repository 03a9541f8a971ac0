//! A table's rule set, and how cards count.

use std::ops::RangeInclusive;

use crate::common::cards::Card;
use crate::common::schema::reader::TableReader;

pub const MAX_SEATS: usize = 5;
/// Other seats' cards help a player, so a table with several seats needs this many decks, and this house edge.
pub const MIN_SHARED_DECKS: usize = 4;
pub const MIN_SHARED_EDGE: f64 = 0.002;

#[derive(Clone, Debug)]
pub struct BlackjackRules {
    pub deck_count: usize,
    /// `None` for as many as the rules allow.
    pub seat_count: Option<usize>,
    pub dealer_hits_soft_17: bool,
    /// Without it, the dealer's blackjack also takes the stakes of doubles and splits.
    pub dealer_peeks: bool,
    pub late_surrender: bool,
    /// The net win in hundredths of the bet.
    pub blackjack_pays: u64,
    /// The net win per unit of insurance; 0 if there is none.
    pub insurance_pays: u32,
    /// The hard totals that may be doubled; `None` for any two cards.
    pub double_totals: Option<RangeInclusive<u8>>,
    pub double_after_split: bool,
    pub max_hands: usize,
    pub resplit_aces: bool,
    pub hit_split_aces: bool,
    pub turn_seconds: f64,
}

impl BlackjackRules {
    pub fn read_fields(fields: &mut TableReader) -> Self {
        let deck_count = fields.read_unsigned_or("decks", 1..=8, 6) as usize;
        let seat_count = fields.get("seats").and_then(|node| match node.read_unsigned(1..=MAX_SEATS as u64)? {
            2.. if deck_count < MIN_SHARED_DECKS => {
                node.reject_value(format!("several seats need {MIN_SHARED_DECKS} decks or more, not {deck_count}"))
            }
            count => Some(count as usize),
        });
        let mut read_enabled = |key| fields.get(key).and_then(|node| node.read_bool()).unwrap_or(true);
        let (dealer_peeks, double_after_split) = (read_enabled("dealer_peeks"), read_enabled("double_after_split"));
        let double_choice = fields.get("double_on").and_then(|node| node.read_choice(&["any", "9-11", "10-11"]));
        Self {
            deck_count,
            seat_count,
            dealer_hits_soft_17: fields.read_bool("dealer_hits_soft_17"),
            dealer_peeks,
            late_surrender: fields.read_bool("late_surrender"),
            blackjack_pays: fields
                .get("blackjack_pays")
                .and_then(|node| node.read_hundredths(1.0..=3.0))
                .unwrap_or(150),
            insurance_pays: fields.read_unsigned_or("insurance_pays", 0..=3, 2) as u32,
            double_totals: [None, Some(9..=11), Some(10..=11)][double_choice.unwrap_or(0)].clone(),
            double_after_split,
            max_hands: fields.read_unsigned_or("split_hands", 1..=4, 4) as usize,
            resplit_aces: fields.read_bool("resplit_aces"),
            hit_split_aces: fields.read_bool("hit_split_aces"),
            turn_seconds: fields.read_number_or("turn_seconds", 3.0..=120.0, 20.0),
        }
    }

    pub fn must_dealer_hit(&self, total: Total) -> bool {
        total.get_points() < 17 || self.dealer_hits_soft_17 && total.get_points() == 17 && total.is_soft()
    }

    /// Whether a hand of two cards may be doubled.
    pub fn allows_double(&self, total: Total, is_split: bool) -> bool {
        (!is_split || self.double_after_split)
            && self.double_totals.as_ref().is_none_or(|totals| totals.contains(&total.get_points()))
    }

    /// The number of hands to which cards of `value` may be split.
    pub fn get_max_hands(&self, value: u8) -> usize {
        if value == ACE_VALUE && !self.resplit_aces { self.max_hands.min(2) } else { self.max_hands }
    }

    /// Whether a hand that was split from cards of `value` may take more than its second card.
    pub fn allows_hit_after_split(&self, value: u8) -> bool {
        value != ACE_VALUE || self.hit_split_aces
    }
}

pub const ACE_VALUE: u8 = 1;

/// From 1 for an ace to 10.
pub fn get_card_value(card: Card) -> u8 {
    if card.get_rank() == Card::ACE { ACE_VALUE } else { (card.get_rank() as u8 + 2).min(10) }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Total {
    /// With every ace as 1.
    hard_points: u8,
    has_ace: bool,
}

impl Total {
    pub fn from_cards(cards: &[Card]) -> Self {
        cards.iter().fold(Self::default(), |total, card| total.add_value(get_card_value(*card)))
    }

    #[must_use]
    pub fn add_value(self, value: u8) -> Self {
        Self { hard_points: self.hard_points + value, has_ace: self.has_ace || value == ACE_VALUE }
    }

    /// Whether an ace counts as 11.
    pub fn is_soft(self) -> bool {
        self.has_ace && self.hard_points <= 11
    }

    pub fn get_points(self) -> u8 {
        self.hard_points + if self.is_soft() { 10 } else { 0 }
    }

    pub fn is_bust(self) -> bool {
        self.hard_points > 21
    }
}
