//! The content areas of the help screens, and the card grid of the generated ones.

use crate::formspec::{Form, Rect};

/// The area above the footer, for an author's descriptions.
pub const CUSTOM_AREA: Rect = Rect::new(0.0, 0.0, 13.35, 12.05);
/// The area between the title and the footer, for generated cards.
pub const CARD_AREA: Rect = Rect::new(0.45, 1.15, 12.85, 10.6);
pub const CARD_COLOR: &str = "#00000078";
pub const CARD_GAP: f64 = 0.12;

/// Appends `card_count` cards in `column_count` columns to `content`, increases its height, and returns their bounds.
pub fn add_cards(content: &mut Form, card_count: usize, column_count: usize, card_height: f64) -> Vec<Rect> {
    let card_width = (content.width - 0.05 + CARD_GAP) / column_count as f64 - CARD_GAP;
    let get_bounds = |index: usize| {
        let x = (card_width + CARD_GAP) * (index % column_count) as f64;
        let y = content.height + (card_height + CARD_GAP) * (index / column_count) as f64;
        Rect::new(x, y, card_width, card_height)
    };
    let bounds: Vec<Rect> = (0..card_count).map(get_bounds).collect();
    bounds.iter().for_each(|card| content.add_box(*card, CARD_COLOR));
    content.height += (card_height + CARD_GAP) * card_count.div_ceil(column_count) as f64;
    bounds
}
