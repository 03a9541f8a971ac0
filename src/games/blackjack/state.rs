//! The state of a table, and which of its cards are visible.

use super::round::{Action, DealerHand, Seat};
use super::rules::MAX_SEATS;
use crate::common::cards::{Card, Shoe};
use crate::services::{OpenRound, SettledRound};

/// The steps of the deal: the seats' first cards, the upcard, their second cards, and the hole card.
pub const DEAL_STEP_COUNT: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The step that is being shown, from 1.
    Dealing(usize),
    /// All seats decide at once.
    Insurance,
    /// The seat with this index decides.
    Turn(usize),
    /// A seat's new cards are moving: the last one of `hand`, and of the next hand too after a split.
    Drawing { seat: usize, hand: usize, is_split: bool },
    /// The round is settled, and this many of the dealer's cards are face up.
    Revealing(usize),
    /// The results stay on the table, and it takes bets.
    Finished,
}

pub struct PlayerSeat {
    pub seat: Seat,
    pub round: OpenRound,
    pub settlement: Option<SettledRound>,
    pub hint: Option<Action>,
}

pub struct TableRound {
    pub shoe: Shoe,
    pub dealer: DealerHand,
    pub seats: [Option<PlayerSeat>; MAX_SEATS],
    pub phase: Phase,
}

/// A card as a client may know it.
#[derive(Clone, Copy)]
pub struct VisibleCard {
    /// `None` if it is face down.
    pub face: Option<Card>,
    pub motion: CardMotion,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CardMotion {
    None,
    Deal,
    Flip,
}

impl TableRound {
    pub fn iter_seats(&self) -> impl Iterator<Item = (usize, &PlayerSeat)> {
        self.seats.iter().enumerate().filter_map(|(index, seat)| Some((index, seat.as_ref()?)))
    }

    pub fn find_seat(&self, player: &str) -> Option<usize> {
        self.iter_seats().find(|(_, seat)| seat.round.player == player).map(|(index, _)| index)
    }

    /// The dealer draws no cards if no result depends on them.
    pub fn count_final_dealer_cards(&self) -> usize {
        if self.iter_seats().any(|(_, seat)| seat.seat.has_live_hand()) { self.dealer.0.len() } else { 2 }
    }

    /// The only way in which the dealer's cards reach a form or the felt.
    pub fn list_dealer_cards(&self) -> Vec<VisibleCard> {
        let (count, face_up_count, last_motion) = match self.phase {
            Phase::Dealing(step) => (step / 2, 1, if step % 2 == 0 { CardMotion::Deal } else { CardMotion::None }),
            Phase::Insurance | Phase::Turn(_) | Phase::Drawing { .. } => (2, 1, CardMotion::None),
            Phase::Revealing(count) => (count, count, if count == 2 { CardMotion::Flip } else { CardMotion::Deal }),
            Phase::Finished => (self.count_final_dealer_cards(), usize::MAX, CardMotion::None),
        };
        list_visible_cards(&self.dealer.0[..count], face_up_count, last_motion)
    }

    pub fn list_hand_cards(&self, seat_index: usize, seat: &Seat, hand_index: usize) -> Vec<VisibleCard> {
        let cards = &seat.hands[hand_index].cards;
        let (count, is_moving) = match self.phase {
            Phase::Dealing(step) => (step.div_ceil(2), step % 2 == 1),
            Phase::Drawing { seat, hand, is_split } if seat == seat_index => {
                (cards.len(), (hand..=hand + usize::from(is_split)).contains(&hand_index))
            }
            _ => (cards.len(), false),
        };
        list_visible_cards(&cards[..count], count, if is_moving { CardMotion::Deal } else { CardMotion::None })
    }
}

fn list_visible_cards(cards: &[Card], face_up_count: usize, last_motion: CardMotion) -> Vec<VisibleCard> {
    let create_card = |(index, card): (usize, &Card)| VisibleCard {
        face: (index < face_up_count).then_some(*card),
        motion: if index + 1 == cards.len() { last_motion } else { CardMotion::None },
    };
    cards.iter().enumerate().map(create_card).collect()
}

#[derive(Default)]
pub struct TableState {
    /// The bets for the next round, by seat.
    pub bets: [Option<OpenRound>; MAX_SEATS],
    /// The round in progress, or the last one.
    pub round: Option<TableRound>,
    /// The uptime at which the time to bet or to decide ends.
    pub deadline: Option<f64>,
}

impl TableState {
    pub fn is_taking_bets(&self) -> bool {
        self.round.as_ref().is_none_or(|round| round.phase == Phase::Finished)
    }

    pub fn find_bet(&self, player: &str) -> Option<usize> {
        self.bets.iter().position(|bet| bet.as_ref().is_some_and(|bet| bet.player == player))
    }

    pub fn count_bets(&self) -> usize {
        self.bets.iter().flatten().count()
    }
}
