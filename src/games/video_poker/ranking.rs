//! The rank of a five-card hand, with or without wild deuces.

use crate::common::cards::Card;

pub const HAND_SIZE: usize = 5;

/// In descending order. The serialized name is the key in `[pays]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumCount, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum HandRank {
    RoyalFlush,
    FourDeuces,
    WildRoyalFlush,
    FiveOfAKind,
    StraightFlush,
    FourOfAKind,
    FullHouse,
    Flush,
    Straight,
    ThreeOfAKind,
    TwoPair,
    JacksOrBetter,
    Nothing,
}

impl HandRank {
    pub fn from_cards(cards: &[Card; HAND_SIZE], has_wild_deuces: bool) -> Self {
        cards.iter().fold(HandSummary::new(has_wild_deuces), |summary, card| summary.add_card(*card)).get_rank()
    }

    /// Whether a paytable of this variant may list the rank.
    pub fn is_payable(self, has_wild_deuces: bool) -> bool {
        match self {
            Self::FourDeuces | Self::WildRoyalFlush | Self::FiveOfAKind => has_wild_deuces,
            Self::TwoPair | Self::JacksOrBetter => !has_wild_deuces,
            other => other != Self::Nothing,
        }
    }
}

/// What ranking needs to know of some cards, so that an enumeration shares the work on a common prefix.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct HandSummary {
    has_wild_deuces: bool,
    wild_count: u32,
    /// Bit sets of the ranks that occur at least once, twice, three times and four times, without wild cards.
    ranks: [u32; 4],
    suits: u32,
}

impl HandSummary {
    pub fn new(has_wild_deuces: bool) -> Self {
        Self { has_wild_deuces, wild_count: 0, ranks: [0; 4], suits: 0 }
    }

    #[must_use]
    pub fn add_card(self, card: Card) -> Self {
        let (rank, [once, twice, thrice, four_times]) = (card.get_rank(), self.ranks);
        if self.has_wild_deuces && rank == Card::TWO {
            return Self { wild_count: self.wild_count + 1, ..self };
        }
        let bit = 1 << rank;
        let ranks = [once | bit, twice | once & bit, thrice | twice & bit, four_times | thrice & bit];
        Self { ranks, suits: self.suits | 1 << card.get_suit(), ..self }
    }

    /// Keeps of the suits only whether there is more than one, which is all that affects the hands that can follow.
    #[must_use]
    pub fn normalize_suits(self) -> Self {
        Self { suits: if self.suits & self.suits.wrapping_sub(1) == 0 { 0b01 } else { 0b11 }, ..self }
    }

    /// The highest rank that the five cards make.
    pub fn get_rank(self) -> HandRank {
        const ACE_TO_FIVE: u32 = 1 << Card::ACE | 0b1111;
        let [once, twice, thrice, four_times] = self.ranks;
        let largest_group = 1 + (twice != 0) as u32 + (thrice != 0) as u32 + (four_times != 0) as u32 + self.wild_count;
        let is_flush = self.suits & (self.suits - 1) == 0;
        let is_straight = twice == 0 && (once >> once.trailing_zeros() < 1 << HAND_SIZE || once & !ACE_TO_FIVE == 0);
        let is_royal = is_flush && once.trailing_zeros() >= Card::TEN as u32;
        match largest_group {
            _ if is_royal && self.wild_count == 0 => HandRank::RoyalFlush,
            _ if self.wild_count == 4 => HandRank::FourDeuces,
            _ if is_royal => HandRank::WildRoyalFlush,
            5 => HandRank::FiveOfAKind,
            _ if is_flush && is_straight => HandRank::StraightFlush,
            4 => HandRank::FourOfAKind,
            3 if once.count_ones() == 2 => HandRank::FullHouse,
            _ if is_flush => HandRank::Flush,
            _ if is_straight => HandRank::Straight,
            3 => HandRank::ThreeOfAKind,
            _ if self.has_wild_deuces => HandRank::Nothing,
            _ if twice.count_ones() == 2 => HandRank::TwoPair,
            _ if twice >= 1 << Card::JACK => HandRank::JacksOrBetter,
            _ => HandRank::Nothing,
        }
    }
}
