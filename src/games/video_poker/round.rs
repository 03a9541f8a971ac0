//! The cards of one round.

use rand::Rng;

use super::ranking::HAND_SIZE;
use crate::common::cards::{Card, Shoe};

/// Whether each dealt card is kept.
pub type Hold = [bool; HAND_SIZE];

/// The replacements are drawn at the deal, which determines what the hand wins if it is interrupted.
#[derive(Clone, Debug)]
pub struct Deal {
    pub cards: [Card; HAND_SIZE],
    replacements: [Card; HAND_SIZE],
}

impl Deal {
    pub fn draw_cards(rng: &mut impl Rng) -> Self {
        let mut shoe = Shoe::new(1);
        let [cards, replacements] = std::array::from_fn(|_| std::array::from_fn(|_| shoe.draw_card(rng)));
        Self { cards, replacements }
    }

    pub fn get_final_hand(&self, hold: Hold) -> [Card; HAND_SIZE] {
        std::array::from_fn(|index| if hold[index] { self.cards[index] } else { self.replacements[index] })
    }
}
