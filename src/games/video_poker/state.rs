//! What one player has on the screen.

use super::ranking::{HAND_SIZE, HandRank};
use super::round::{Deal, Hold};
use crate::common::cards::Card;
use crate::services::{OpenRound, SettledRound};

pub enum HandState {
    Dealt { deal: Deal, round: OpenRound, hold: Hold, is_hinted: bool },
    Drawn { cards: [Card; HAND_SIZE], hold: Hold, rank: HandRank, round: SettledRound },
}

pub struct PokerSession {
    pub state: HandState,
    /// The timer that ends the cards' animation. Until then, a drawn hand is paid but not reported.
    pub animation_token: Option<u64>,
}
