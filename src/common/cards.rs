//! Playing cards, and dealing them without replacement.

use std::fmt;
use std::str::FromStr;

use rand::{Rng, RngExt};
use serde::{Serialize, Serializer};

pub const DECK_SIZE: usize = 52;
const RANK_LETTERS: &[u8; 13] = b"23456789TJQKA";
const SUIT_LETTERS: &[u8; 4] = b"cdhs";

/// Ordered by rank, and then by suit. Its text form is the rank and the suit, such as `As` or `Th`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Card(u8);

impl Card {
    pub const TWO: usize = 0;
    pub const TEN: usize = 8;
    pub const JACK: usize = 9;
    pub const ACE: usize = 12;

    /// `index` is `4 * rank + suit`.
    pub const fn from_index(index: usize) -> Self {
        assert!(index < DECK_SIZE);
        Self(index as u8)
    }

    pub const fn get_index(self) -> usize {
        self.0 as usize
    }

    /// From 0 for a two to 12 for an ace.
    pub const fn get_rank(self) -> usize {
        self.0 as usize / 4
    }

    /// From 0 to 3: clubs, diamonds, hearts, spades.
    pub const fn get_suit(self) -> usize {
        self.0 as usize % 4
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", RANK_LETTERS[self.get_rank()] as char, SUIT_LETTERS[self.get_suit()] as char)
    }
}

impl FromStr for Card {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let card = (0..DECK_SIZE).map(Self::from_index).find(|card| card.to_string() == text);
        card.ok_or_else(|| format!("expected a card such as As or Th, found {text:?}"))
    }
}

impl Serialize for Card {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Freshly shuffled decks. Each card is chosen when it is drawn, so no undealt card exists in memory.
#[derive(Clone, Debug)]
pub struct Shoe {
    deck_count: usize,
    drawn_counts: [u8; DECK_SIZE],
}

impl Shoe {
    pub fn new(deck_count: usize) -> Self {
        Self { deck_count, drawn_counts: [0; DECK_SIZE] }
    }

    /// Draws uniformly from the remaining cards, by rejection. The shoe must not be empty.
    pub fn draw_card(&mut self, rng: &mut impl Rng) -> Card {
        loop {
            let position = rng.random_range(0..self.deck_count * DECK_SIZE);
            let (copy, index) = (position / DECK_SIZE, position % DECK_SIZE);
            if copy >= self.drawn_counts[index].into() {
                self.drawn_counts[index] += 1;
                return Card::from_index(index);
            }
        }
    }
}
