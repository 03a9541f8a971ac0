//! The display's digits and labels. All share one baseline, and are bold enough for the display's smallest row.

use crate::canvas::Canvas;
use crate::color::{Color, Paint, WHITE};
use crate::shape::{build_text, get_subrect};
use crate::theme::Style;

const BASELINE: f64 = 0.84;

/// Returns the path of `text`. `height` (the cap height), `left` and `right` are fractions of the canvas size.
fn build_baseline_text(canvas: &Canvas, text: &str, height: f64, (left, right): (f64, f64), x_scale: f64) -> String {
    build_text(text, get_subrect(canvas.bounds, left, BASELINE - height, right - left, height), x_scale)
}

fn get_label_color(style: &Style) -> Color {
    style.panel.with_brightness(1.0).mix_with(WHITE, 0.72)
}

/// The outline keeps the glyph legible on the prize wheel too.
pub fn draw_glyph(canvas: &mut Canvas, style: &Style, text: &str) {
    let light_color = style.accent.with_brightness(1.0);
    let shape = build_baseline_text(canvas, text, 0.68, (0.07, 0.93), 1.0);
    canvas.fill_with_outline(
        &shape,
        Paint::new_vertical(&[light_color.lighten(0.9), light_color.lighten(0.3), light_color]),
        style.get_outline_color(),
        0.045,
    );
}

pub fn draw_label(canvas: &mut Canvas, style: &Style, text: &str) {
    canvas.fill_path(&build_baseline_text(canvas, text, 0.5, (0.07, 0.88), 1.2), get_label_color(style));
}

/// For the display's third row, which has the smallest height.
pub fn draw_small_label(canvas: &mut Canvas, style: &Style, text: &str) {
    canvas.fill_path(&build_baseline_text(canvas, text, 0.62, (0.035, 0.96), 1.0), get_label_color(style));
}

pub fn draw_currency_label(canvas: &mut Canvas, style: &Style) {
    canvas.fill_path(&build_baseline_text(canvas, "Mɡ", 0.48, (0.03, 0.97), 1.25), get_label_color(style));
}
