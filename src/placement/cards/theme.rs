//! The pictures and the layout that the card games' forms share. Every texture string is one of a fixed set.

use crate::common::Text;
use crate::common::cards::Card;
use crate::formspec::{Element, Form, Rect, StyledText, Texture};

pub const FORM_BOUNDS: Rect = Rect::new(0.0, 0.0, 18.0, 12.2);
/// A game draws above this row, and its buttons in [`BUTTON_ROW`].
pub const MESSAGE_ROW: Rect = Rect::new(0.4, 8.85, 17.2, 0.65);
pub const BUTTON_ROW: Rect = Rect::new(0.4, 9.6, 17.2, 1.15);

/// A card's height divided by its width.
pub const CARD_ASPECT: f64 = 1.4;
/// The area in which a dealt card moves, in card widths and heights.
pub const DEAL_WINDOW: (f64, f64) = (2.0, 1.25);
/// The seconds between two cards that turn over.
pub const FLIP_INTERVAL: f64 = 0.08;
/// The timer bar's width divided by its height.
pub const TIMER_ASPECT: f64 = 30.0;

pub const CARD_BACK_TEXTURE: &str = "minislots_cards_back.png";

/// With pips, for a large card.
pub fn get_face_texture(card: Card) -> Texture {
    format!("minislots_cards_faces.png^[sheet:13x4:{},{}", card.get_rank(), card.get_suit()).into()
}

/// With a large rank and suit, for cards that are small or overlap.
pub fn get_index_texture(card: Card) -> Texture {
    format!("minislots_cards_faces_small.png^[sheet:13x4:{},{}", card.get_rank(), card.get_suit()).into()
}

#[derive(Clone, Copy)]
pub enum ButtonStyle {
    Plain,
    Primary,
    /// The action that a hint recommends.
    Hinted,
}

impl ButtonStyle {
    pub fn get_texture(self) -> Texture {
        Texture::from(match self {
            Self::Plain => "minislots_cards_button.png",
            Self::Primary => "minislots_cards_button_primary.png",
            Self::Hinted => "minislots_cards_button_hint.png",
        })
    }
}

pub fn draw_button(form: &mut Form, rect: Rect, style: ButtonStyle, name: impl ToString, label: Text) {
    form.add_button(rect, style.get_texture(), name, Some(StyledText::new(label, rect.h * 0.47).with_bold()));
}

/// A card that the client turns face up, after `order` (0 to 4) others.
pub fn draw_flipping_card(form: &mut Form, rect: Rect, texture: Texture, order: usize) {
    let mesh = format!("minislots_cards_flip_{order}.b3d");
    form.elements.push(Element::Model { rect: widen_rect(rect), mesh, textures: vec![texture], speed: 1.0 });
}

/// A card that the client slides to `rect`, which needs the space of [`DEAL_WINDOW`] above and to its right.
pub fn draw_dealt_card(form: &mut Form, rect: Rect, texture: Texture) {
    let (w, h) = (rect.w * DEAL_WINDOW.0, rect.h * DEAL_WINDOW.1);
    let (rect, mesh) =
        (widen_rect(Rect::new(rect.x, rect.get_bottom() - h, w, h)), "minislots_cards_deal.b3d".to_owned());
    form.elements.push(Element::Model { rect, mesh, textures: vec![texture], speed: 1.0 });
}

/// A bar that the client shrinks over `seconds`, so that no form is sent again for a countdown.
pub fn draw_countdown(form: &mut Form, seconds: f64) {
    let rect = Rect::new(0.0, MESSAGE_ROW.y - 0.2, FORM_BOUNDS.w, 0.2).resize_centered(0.2 * TIMER_ASPECT * 1.3, 0.2);
    let textures = vec!["minislots_cards_chip_selected.png^[sheet:3x3:1,1".into()];
    let (mesh, speed) = ("minislots_cards_timer.b3d".to_owned(), 1.0 / seconds.max(0.1));
    form.elements.push(Element::Model { rect, mesh, textures, speed });
}

/// The client frames a mesh by its height only if the element is wider than the mesh, after rounding to pixels.
fn widen_rect(rect: Rect) -> Rect {
    rect.resize_centered(rect.w + 0.12, rect.h)
}
