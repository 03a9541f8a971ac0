//! Buttons, including the owner's lock button, and the cash slot.

use minislots::machine::Rect;
use minislots::screen::parts::ButtonState;

use super::ornament::draw_gloss;
use crate::canvas::Canvas;
use crate::color::{BLACK, Color, Paint, WHITE};
use crate::context::RenderContext;
use crate::shape::{
    build_circle, build_ellipse, build_fitted_text, build_polygon, build_polyline, build_rect, build_rounded_rect,
    build_text, get_subrect, inset_rect,
};
use crate::theme::Style;

const GRAY: Color = Color::from_hex(0x77757c);

fn get_face_color(style: &Style, lamp: ButtonState) -> Color {
    match lamp {
        ButtonState::On => style.accent.with_brightness(1.0),
        ButtonState::Off => style.panel.with_brightness(0.52),
        ButtonState::Disabled => style.panel.mix_with(GRAY, 0.8).with_brightness(0.2),
    }
}

/// Draws a button that fills the canvas, and returns the bounds of its face.
fn draw_button_base(canvas: &mut Canvas, style: &Style, lamp: ButtonState, color: Color) -> Rect {
    let (bounds, unit) = (canvas.bounds, canvas.bounds.h.min(canvas.bounds.w));
    let build_layer = |margin: f64| build_rounded_rect(inset_rect(bounds, unit * margin), unit * (0.2 - margin));
    let rim_color =
        if lamp == ButtonState::Disabled { style.trim.mix_with(GRAY, 0.75).with_brightness(0.36) } else { style.trim };
    canvas.fill_path(&build_layer(0.0), style.get_outline_color());
    canvas.fill_path(
        &build_layer(0.02),
        Paint::new_vertical(&[
            rim_color.lighten(if lamp == ButtonState::Disabled { 0.1 } else { 0.7 }),
            rim_color,
            rim_color.darken(0.4),
        ]),
    );
    canvas.fill_path(&build_layer(0.07), color.darken(0.6));
    canvas.fill_path(
        &build_layer(0.095),
        Paint::new_vertical(&[color, color.darken(if lamp == ButtonState::On { 0.16 } else { 0.45 })]),
    );
    let face = inset_rect(bounds, unit * 0.095);
    if lamp == ButtonState::On {
        canvas
            .fill_path(&build_ellipse(get_subrect(face, 0.0, 0.1, 1.0, 0.9)), Paint::new_glow(color.lighten(0.8), 0.9));
    }
    draw_gloss(canvas, inset_rect(face, unit * 0.015), unit * 0.09, [0.5, 0.24, 0.07][lamp as usize]);
    face
}

fn draw_button_label(canvas: &mut Canvas, style: &Style, lamp: ButtonState, shape: &str) {
    match lamp {
        ButtonState::On => canvas.fill_path(shape, style.accent.darken(0.85)),
        ButtonState::Off => {
            canvas.fill_with_outline(shape, style.trim.lighten(0.92), style.get_outline_color().with_alpha(0.7), 0.018)
        }
        ButtonState::Disabled => canvas.fill_path(shape, GRAY),
    }
}

/// Draws a button labeled with one or two `lines` of text.
pub fn draw_text_button(canvas: &mut Canvas, style: &Style, lamp: ButtonState, lines: &[&str]) {
    let face = draw_button_base(canvas, style, lamp, get_face_color(style, lamp));
    let rows: &[(f64, f64)] = if lines.len() == 1 { &[(0.25, 0.5)] } else { &[(0.11, 0.35), (0.55, 0.35)] };
    for (text, (top, height)) in lines.iter().zip(rows) {
        draw_button_label(
            canvas,
            style,
            lamp,
            &build_fitted_text(text, get_subrect(face, 0.07, *top, 0.86, *height), 1.15),
        );
    }
}

/// Draws a button with a large `number` above a small `caption`.
pub fn draw_number_button(canvas: &mut Canvas, style: &Style, lamp: ButtonState, number: &str, caption: &str) {
    let face = draw_button_base(canvas, style, lamp, get_face_color(style, lamp));
    draw_button_label(canvas, style, lamp, &build_fitted_text(number, get_subrect(face, 0.08, 0.1, 0.84, 0.47), 1.1));
    draw_button_label(canvas, style, lamp, &build_text(caption, get_subrect(face, 0.05, 0.66, 0.9, 0.24), 1.1));
}

/// If `bet_buttons` is `[1, N]`, the labels are "BET ONE" and "BET MAX".
pub fn draw_bet_button(canvas: &mut Canvas, context: &RenderContext, lamp: ButtonState, bet: u64) {
    let style = &context.theme.style;
    match context.machine.bet_buttons[..] {
        [1, _] => draw_text_button(canvas, style, lamp, &["BET", if bet == 1 { "ONE" } else { "MAX" }]),
        _ => draw_number_button(canvas, style, lamp, &bet.to_string(), "BET"),
    }
}

/// The client draws white text on this button, so its face is dark even for `ButtonState::On`.
pub fn draw_blank_button(canvas: &mut Canvas, style: &Style, lamp: ButtonState) {
    let (base_lamp, color) = if lamp == ButtonState::On {
        (ButtonState::Off, style.accent.darken(0.16))
    } else {
        (lamp, get_face_color(style, lamp))
    };
    draw_button_base(canvas, style, base_lamp, color);
}

pub fn draw_spin_button(canvas: &mut Canvas, style: &Style, lamp: ButtonState) {
    let is_lit = lamp == ButtonState::On;
    let face = draw_button_base(canvas, style, lamp, if is_lit { style.spin } else { get_face_color(style, lamp) });
    let shape = build_text("SPIN", get_subrect(face, 0.08, 0.2, 0.84, 0.6), 1.1);
    if is_lit {
        canvas.fill_with_outline(&shape, WHITE, style.spin.with_brightness(0.25), face.h * 0.065)
    } else {
        draw_button_label(canvas, style, lamp, &shape)
    }
}

/// The corner radius is small because the client stretches this texture.
pub fn draw_plain_button(canvas: &mut Canvas, style: &Style) {
    let bounds = canvas.bounds;
    canvas.fill_path(&build_rounded_rect(bounds, 0.08), Paint::new_vertical(&[style.trim, style.trim.darken(0.5)]));
    canvas.fill_path(
        &build_rounded_rect(inset_rect(bounds, 0.035), 0.05),
        Paint::new_vertical(&[style.panel.with_brightness(0.42), style.panel.with_brightness(0.2)]),
    );
    draw_gloss(canvas, inset_rect(bounds, 0.045), 0.04, 0.12);
}

fn draw_round_button(canvas: &mut Canvas, style: &Style, color: Color) -> Rect {
    let square = canvas.bounds.to_square();
    canvas.fill_with_outline(
        &build_ellipse(inset_rect(square, square.w * 0.05)),
        style.trim.to_metal_gradient(),
        style.get_outline_color(),
        square.w * 0.04,
    );
    canvas.fill_with_outline(
        &build_ellipse(inset_rect(square, square.w * 0.16)),
        Paint::new_vertical(&[color.lighten(0.2), color.darken(0.4)]),
        style.get_outline_color(),
        square.w * 0.03,
    );
    square
}

pub fn draw_lock_button(canvas: &mut Canvas, style: &Style) {
    let square = draw_round_button(canvas, style, style.trim);
    let point_at = |x: f64, y: f64| (square.x + square.w * x, square.y + square.h * y);
    canvas.fill_path(&build_circle(point_at(0.5, 0.41), square.w * 0.115), style.get_outline_color());
    canvas.fill_path(
        &build_polygon([point_at(0.46, 0.45), point_at(0.54, 0.45), point_at(0.6, 0.72), point_at(0.4, 0.72)]),
        style.get_outline_color(),
    );
}

pub fn draw_close_button(canvas: &mut Canvas, style: &Style) {
    let square = draw_round_button(canvas, style, Color::from_hex(0xd81e2c));
    let cross = inset_rect(square, square.w * 0.34);
    let (top, bottom) = (cross.y, cross.get_bottom());
    let strokes = build_polyline([(cross.x, top), (cross.get_right(), bottom)])
        + &build_polyline([(cross.x, bottom), (cross.get_right(), top)]);
    canvas.stroke_path(&strokes, WHITE, square.w * 0.12);
}

pub fn draw_cash_slot(canvas: &mut Canvas, style: &Style) {
    let face = draw_button_base(canvas, style, ButtonState::Off, style.panel.mix_with(GRAY, 0.5).with_brightness(0.17));
    let light_color = Color::from_hex(0x4dff7a);
    // The label is beside the opening in a wide slot, and below it otherwise.
    let (opening, label_rect) = if face.w > face.h * 4.0 {
        (get_subrect(face, 0.52, 0.3, 0.44, 0.4), get_subrect(face, 0.035, 0.29, 0.4, 0.42))
    } else {
        (get_subrect(face, 0.1, 0.2, 0.8, 0.22), get_subrect(face, 0.08, 0.58, 0.84, 0.24))
    };
    canvas.stroke_path(&build_rounded_rect(opening, opening.h), light_color.with_alpha(0.22), opening.h * 0.9);
    canvas.fill_with_outline(&build_rounded_rect(opening, opening.h), BLACK, light_color, opening.h * 0.18);
    canvas.fill_path(&build_rect(get_subrect(opening, 0.06, 0.62, 0.88, 0.16)), light_color.darken(0.7));
    canvas.fill_path(&build_fitted_text("INSERT CASH", label_rect, 1.0), light_color.lighten(0.6));
    if label_rect.get_right() < opening.x {
        let arrow = get_subrect(face, 0.455, 0.29, 0.035, 0.42);
        canvas.fill_path(
            &build_polygon([
                (arrow.x, arrow.y),
                (arrow.get_right(), arrow.get_center().1),
                (arrow.x, arrow.get_bottom()),
            ]),
            light_color,
        );
    }
}
