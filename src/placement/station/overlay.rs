//! Draws the elements of a form on a player's HUD, where they block no input.

use super::outcome::Outcome;
use crate::common::Text;
use crate::formspec::{Element, Form, Rect};
use crate::host::{Effect, Host, OverlayElement};

/// The height of the window, in the overlay's units. x is measured from the middle of the window.
const HEIGHT: f64 = 15.0;
/// How long an outcome stays on the screen, and how much longer for each tier.
const OUTCOME_SECONDS: (f64, f64) = (3.0, 1.5);

pub fn create_overlay() -> Form {
    Form::new(0.0, HEIGHT)
}

/// Adds `outcome` above the crosshair, and returns the seconds for which it should be shown.
pub fn add_outcome(overlay: &mut Form, outcome: Outcome, detail: Text) -> f64 {
    if !outcome.add_celebration(overlay, Rect::new(-5.5, -0.3, 11.0, 11.0)) {
        outcome.add_summary(overlay, Rect::new(-5.5, 4.0, 11.0, 3.0), detail);
    }
    OUTCOME_SECONDS.0 + OUTCOME_SECONDS.1 * f64::from(outcome.get_tier())
}

pub fn show_outcome(host: &mut Host, player: &str, outcome: Outcome, detail: Text) {
    let mut overlay = create_overlay();
    let seconds = add_outcome(&mut overlay, outcome, detail);
    show_overlay(host, player, &overlay, seconds);
}

/// Replaces the player's overlay. An empty `overlay` removes it.
pub fn show_overlay(host: &mut Host, player: &str, overlay: &Form, seconds: f64) {
    let elements = overlay.iter_elements().filter_map(convert_element).collect();
    host.emit(Effect::ShowOverlay { player: player.to_owned(), elements, seconds });
}

/// `None` for an element that takes input. The HUD has no boxes with alpha, so a box is opaque.
fn convert_element(element: &Element) -> Option<OverlayElement> {
    let create_image = |rect: &Rect, frames| OverlayElement {
        center: <[f64; 2]>::from(rect.get_center()).map(|length| length / HEIGHT),
        size: [rect.w / HEIGHT, rect.h / HEIGHT],
        frames,
        frame_seconds: 0.0,
        text: None,
        color: 0xffffff,
    };
    Some(match element {
        Element::Image { rect, texture } => create_image(rect, vec![texture.to_string()]),
        Element::Box { rect, color } => create_image(rect, vec![format!("[combine:1x1^[noalpha^[colorize:{color}")]),
        Element::Sprite { rect, texture, frame_count, frame_millis, .. } => {
            let frames = (0..*frame_count).map(|frame| format!("{texture}^[verticalframe:{frame_count}:{frame}"));
            OverlayElement { frame_seconds: f64::from(*frame_millis) / 1000.0, ..create_image(rect, frames.collect()) }
        }
        Element::Label { rect, styled_text, .. } => {
            let label = create_image(&rect.resize_centered(rect.w, styled_text.height), Vec::new());
            let color = styled_text.color.and_then(|color| u32::from_str_radix(&color[1..], 16).ok());
            OverlayElement { text: Some(styled_text.text.clone()), color: color.unwrap_or(label.color), ..label }
        }
        _ => return None,
    })
}
