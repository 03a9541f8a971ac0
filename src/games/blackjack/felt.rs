//! The positions of the cards on the table in the world, in nodes from its center, with the dealer toward +z.

use super::rules::MAX_SEATS;
use super::state::{TableRound, VisibleCard};
use crate::host::TableCard;
use crate::placement::cards::theme::{CARD_ASPECT, CARD_BACK_TEXTURE, get_index_texture};

/// The x and z of each seat's circle.
const SEAT_CENTERS: [(f64, f64); MAX_SEATS] =
    [(-0.99, 0.14), (-0.585, -0.315), (0.0, -0.485), (0.585, -0.315), (0.99, 0.14)];
const DEALER_CENTER: (f64, f64) = (0.0, 0.42);
const FELT_HEIGHT: f64 = 0.355;
const CARD_WIDTH: f64 = 0.22;

pub fn lay_out_cards(round: &TableRound) -> Vec<TableCard> {
    let mut cards = lay_out_hand("dealer", &round.list_dealer_cards(), DEALER_CENTER, CARD_WIDTH);
    for (seat_index, player_seat) in round.iter_seats() {
        let (seat, (x, z)) = (&player_seat.seat, SEAT_CENTERS[seat_index]);
        for hand_index in 0..seat.hands.len() {
            // Split hands are smaller, in a grid of two by two.
            let (center, width) = match (hand_index % 2, hand_index / 2) {
                (column, row) if seat.is_split() => {
                    ((x - 0.15 + 0.28 * column as f64, z - 0.06 + 0.21 * row as f64), 0.6 * CARD_WIDTH)
                }
                _ => ((x, z), CARD_WIDTH),
            };
            let visible_cards = round.list_hand_cards(seat_index, seat, hand_index);
            cards.extend(lay_out_hand(&format!("{seat_index}.{hand_index}"), &visible_cards, center, width));
        }
    }
    cards
}

fn lay_out_hand(hand_id: &str, cards: &[VisibleCard], (x, z): (f64, f64), width: f64) -> Vec<TableCard> {
    let create_card = |(index, card): (usize, &VisibleCard)| {
        let (column, row) = ((index % 4) as f64, (index / 4) as f64);
        TableCard {
            id: format!("{hand_id}.{index}"),
            texture: card.face.map_or(CARD_BACK_TEXTURE.to_owned(), |face| get_index_texture(face).to_string()),
            offset: [x + (column - 0.8) * width * 0.48, FELT_HEIGHT + 0.003 * index as f64, z - row * width * 0.55],
            width,
            length: width * CARD_ASPECT,
        }
    };
    cards.iter().enumerate().map(create_card).collect()
}
