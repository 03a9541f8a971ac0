//! The look and the widgets of forms that have no machine theme: the stations' and the cashier's.
//!
//! A panel fills most of a window of 854 x 480. Text keeps its pixel size there on a client that does not report its
//! window, so every label has room for half as much again.

use super::form::{Element, Form};
use super::rect::Rect;
use super::style::StyledText;
use crate::common::money::group_thousands;
use crate::common::{Money, Text, Unit};

pub const WIDTH: f64 = 24.0;
pub const HEIGHT: f64 = 14.0;
pub const MARGIN: f64 = 0.8;
pub const CLOSE_BUTTON: &str = "close";

/// Line heights, in IU.
pub const SMALL_TEXT: f64 = 0.46;
pub const BODY_TEXT: f64 = 0.52;
pub const LARGE_TEXT: f64 = 0.7;

pub const MUTED_COLOR: &str = "#d5d9e0";
pub const WIN_COLOR: &str = "#7dea8c";
pub const LOSS_COLOR: &str = "#ff8a80";

/// The fraction of a label's width that [`StyledText::shrink_to_fit`] may use.
const TEXT_FILL: f64 = 0.79;
/// The cells of `minislots_glyphs.png`.
const GLYPHS: &str = "0123456789,.x+Mg";
const GLYPH_ASPECT_RATIO: f64 = 80.0 / 96.0;
/// The number of frames of the countdown's bar, and of its tens digit.
const COUNTDOWN_FRAME_COUNT: u32 = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ButtonStyle {
    Primary,
    Secondary,
    /// Would be refused. A click still reaches the server, which gives the reason.
    Unlit,
    /// A small button of a group, and the selected one of that group.
    Option,
    SelectedOption,
}

impl ButtonStyle {
    #[must_use]
    pub fn unlit_unless(self, is_available: bool) -> Self {
        if is_available { self } else { Self::Unlit }
    }
}

/// A framed form with a `title` and a close button. `color` tints the background.
pub fn create_panel(title: Text, color: &str, width: f64, height: f64) -> Form {
    let mut form = Form::new(width, height);
    let bounds = Rect::new(0.0, 0.0, width, height);
    form.add_box(bounds, "#e0b04aff");
    form.add_image(bounds.resize_centered(width - 0.2, height - 0.2), format!("minislots_panel.png^[multiply:{color}"));
    form.add_box(Rect::new(0.1, 0.1, width - 0.2, 1.5), "#00000080");
    form.add_box(Rect::new(0.1, 1.6, width - 0.2, 0.06), "#e0b04aff");
    for (x, y, transform) in [(0.0, 0.0, "I"), (0.0, height - 1.1, "FY"), (width - 1.1, height - 1.1, "R180")] {
        form.add_image(Rect::new(x, y, 1.1, 1.1), format!("minislots_panel_corner.png^[transform{transform}"));
    }
    add_text(&mut form, Rect::new(MARGIN, 0.2, width * 0.4, 1.3), StyledText::new_heading(title, 0.85));
    form.add_button(Rect::new(width - 1.6, 0.2, 1.3, 1.3), "minislots_default_button_close.png", CLOSE_BUTTON, None);
    form
}

/// A dark background for a group of widgets.
pub fn add_inset(form: &mut Form, rect: Rect) {
    form.add_box(rect, "#00000078");
}

pub fn add_text(form: &mut Form, rect: Rect, text: StyledText) {
    form.add_label(rect, text.shrink_to_fit(rect.w * TEXT_FILL));
}

pub fn add_centered_text(form: &mut Form, rect: Rect, text: StyledText) {
    form.add_centered_label(rect, text.shrink_to_fit(rect.w * TEXT_FILL));
}

pub fn create_note(text: impl Into<Text>) -> StyledText {
    StyledText::new(text, SMALL_TEXT).with_color(MUTED_COLOR)
}

pub fn add_button(form: &mut Form, rect: Rect, name: impl ToString, label: impl Into<Text>, style: ButtonStyle) {
    let (texture, color) = match style {
        ButtonStyle::Primary => ("minislots_button_green.png", None),
        ButtonStyle::Secondary => ("minislots_button_plain.png", None),
        ButtonStyle::Unlit => ("minislots_button_dark.png", Some("#8c8c96")),
        ButtonStyle::Option => ("minislots_button_key.png", None),
        ButtonStyle::SelectedOption => ("minislots_button_key_lit.png", Some("#3a1c02")),
    };
    let height = if rect.h > 1.6 { LARGE_TEXT } else { BODY_TEXT };
    let label = StyledText { color, ..StyledText::new(label, height).with_bold() };
    form.add_button(rect, texture, name, Some(label.shrink_to_fit(rect.w * TEXT_FILL)));
}

/// Draws an amount or a multiplier in gold, centered in `rect`. Unlike text, it scales with the window.
pub fn add_figures(form: &mut Form, rect: Rect, figures: &str) {
    let get_advance = |character| match character {
        ',' | '.' | ' ' => 0.3,
        'M' => 0.78,
        'g' | 'x' => 0.54,
        _ => 0.6,
    };
    let total_advance: f64 = figures.chars().map(get_advance).sum();
    let height = rect.h.min(rect.w / total_advance);
    let mut cursor = Rect { w: 0.0, ..rect.resize_centered(total_advance * height, height) };
    for character in figures.chars() {
        cursor = Rect { x: cursor.get_right(), w: get_advance(character) * height, ..cursor };
        if let Some(index) = GLYPHS.find(character) {
            form.add_image(
                cursor.resize_centered(height * GLYPH_ASPECT_RATIO, height),
                format!("minislots_glyphs.png^[sheet:{}x1:{index},0", GLYPHS.len()),
            );
        }
    }
}

/// Only `Mg` has glyphs, so any other unit is left out.
pub fn add_amount(form: &mut Form, rect: Rect, amount: Money) {
    let has_glyphs = Unit::get_current().is_default();
    add_figures(form, rect, &if has_glyphs { amount.to_string() } else { group_thousands(&amount.to_plain_string()) });
}

/// Loops `texture` from its first frame.
pub fn add_sprite(form: &mut Form, rect: Rect, texture: &str, frame_count: u32, frame_millis: u32) {
    form.elements.push(Element::Sprite { rect, texture: texture.into(), frame_count, first_frame: 0, frame_millis });
}

/// A bar that the client shrinks by itself, so that the form is not sent again.
pub fn add_countdown_bar(form: &mut Form, rect: Rect, seconds_left: f64, total_seconds: f64) {
    // The last frame stays in reserve: the animation would loop while the next form is in transit.
    let step_count = f64::from(COUNTDOWN_FRAME_COUNT - 2);
    let steps_left = (step_count * seconds_left / total_seconds).ceil().clamp(1.0, step_count);
    add_inset(form, rect);
    form.elements.push(Element::Sprite {
        rect,
        texture: "minislots_countdown_bar.png".into(),
        frame_count: COUNTDOWN_FRAME_COUNT,
        first_frame: (step_count - steps_left) as u32,
        frame_millis: ((seconds_left.max(0.0) + 0.3) * 1000.0 / steps_left) as u32,
    });
}

/// Two digits that the client counts down by itself. Returns false, and adds nothing, above 99 seconds.
pub fn add_countdown_digits(form: &mut Form, rect: Rect, seconds_left: f64) -> bool {
    let whole_seconds = seconds_left.ceil().max(1.0);
    let Some(first_frame) = (COUNTDOWN_FRAME_COUNT - 1).checked_sub(whole_seconds as u32) else { return false };
    let frame_millis = (seconds_left.max(1.0) * 1000.0 / whole_seconds) as u32;
    for (column, name, frame_count) in [(0.0, "tens", COUNTDOWN_FRAME_COUNT), (1.0, "ones", 10)] {
        form.elements.push(Element::Sprite {
            rect: Rect { x: rect.x + column * rect.w / 2.0, w: rect.w / 2.0, ..rect },
            texture: format!("minislots_countdown_{name}.png").into(),
            frame_count,
            first_frame: first_frame % frame_count,
            frame_millis,
        });
    }
    true
}
