//! The contents of the reel windows: symbols, motion blur, shading and win highlights.

use image::{Rgba, RgbaImage};
use minislots::formspec::Rect;
use minislots::games::reel_slots::view::parts::{BLUR_CELL_COUNT, is_blank_symbol};

use super::ornament;
use crate::canvas::Canvas;
use crate::color::{Color, GradientDirection, Paint, WHITE};
use crate::context::RenderContext;
use crate::shape::{build_ellipse, build_fitted_text, build_rect, build_rounded_rect, build_star, inset_rect};
use crate::theme::Style;

pub const SCATTER_COLOR: Color = Color::from_hex(0x19b8ff);
pub const BONUS_COLOR: Color = Color::from_hex(0xe03cff);

/// Draws the symbol `name` in the square `rect`: its source image, or else a placeholder tile with its name.
pub fn draw_symbol(canvas: &mut Canvas, context: &RenderContext, name: &str, rect: Rect) {
    let cell = context.machine.geometry.get_cell_rect(0, 0);
    // Square cells need padding between symbols; tall cells already have it, so symbols use their full width.
    let rect = inset_rect(rect, rect.w * if cell.h > cell.w * 1.2 { 0.02 } else { 0.05 });
    if let Some(image) = context.theme.symbols.get(name) {
        return ornament::draw_fitted_image(canvas, image, rect);
    } else if is_blank_symbol(name) {
        return;
    }
    let color = Color::from_hue_index(context.machine.find_symbol(name).map_or(0, |symbol| symbol.to_index()));
    draw_tile(canvas, rect, color);
    let text = name.to_uppercase().replace('_', " ");
    let text = context.theme.style.apply_font(&text);
    let text_path = build_fitted_text(text, rect.resize_centered(rect.w * 0.74, rect.h * 0.46), 1.0);
    canvas.fill_with_outline(&text_path, WHITE, color.with_brightness(0.2), rect.w * 0.03);
}

pub fn draw_tile(canvas: &mut Canvas, rect: Rect, color: Color) {
    let build_layer = |margin: f64| build_rounded_rect(inset_rect(rect, rect.w * margin), rect.w * (0.2 - margin));
    canvas.fill_path(&build_layer(0.03), color.with_brightness(0.16));
    canvas.fill_path(&build_layer(0.055), Paint::new_vertical(&[color.lighten(0.8), color.darken(0.45)]));
    canvas.fill_path(&build_layer(0.09), Paint::new_vertical(&[color, color.darken(0.25)]));
    ornament::draw_gloss(canvas, inset_rect(rect, rect.w * 0.11), rect.w * 0.09, 0.4);
}

/// Draws a metal frame that extends `width` beyond `window`.
pub fn draw_frame(canvas: &mut Canvas, style: &Style, window: Rect, width: f64) {
    canvas.stroke_path(&build_rect(window), style.get_outline_color(), 0.06);
    ornament::draw_metal_trim(
        canvas,
        style,
        &build_rounded_rect(inset_rect(window, 0.025 - width / 2.0), width * 1.2),
        width,
    );
}

/// Darkens the top and bottom of `reel`, so that it looks cylindrical.
pub fn draw_shadow(canvas: &mut Canvas, style: &Style, reel: Rect) {
    let shade = style.panel.mix_with(style.trim, 0.15).with_brightness(0.16);
    let top_stops = [(0.0, 0.62), (0.015, 0.38), (0.04, 0.19), (0.09, 0.07), (0.2, 0.0)];
    let stops = top_stops.into_iter().chain(top_stops.into_iter().rev().map(|(offset, alpha)| (1.0 - offset, alpha)));
    canvas.fill_path(
        &build_rect(reel),
        Paint::Gradient(
            GradientDirection::Vertical,
            stops.map(|(offset, alpha)| (offset, shade.with_alpha(alpha))).collect(),
        ),
    );
}

pub fn draw_blur(canvas: &mut Canvas, context: &RenderContext) {
    let (bounds, names) = (canvas.bounds, &context.machine.symbols);
    canvas.fill_path(&build_rect(bounds), context.theme.style.reel);
    let height = bounds.h / BLUR_CELL_COUNT as f64;
    for index in 0..BLUR_CELL_COUNT {
        let square = Rect::new(0.0, index as f64 * height, bounds.w, height).to_square();
        if context.is_default_theme {
            draw_tile(
                canvas,
                inset_rect(square, square.w * 0.1),
                Color::from_hue_index(index).mix_with(context.theme.style.reel, 0.2),
            );
        } else {
            draw_symbol(canvas, context, &names[index * (names.len() / BLUR_CELL_COUNT).max(1) % names.len()], square);
        }
    }
    let image = canvas.flush_image();
    *image = blur_vertically(image, image.height() / BLUR_CELL_COUNT as u32 * 3 / 10);
}

/// Applies a vertical triangle filter of `radius` pixels. It wraps around, so that the image tiles.
fn blur_vertically(image: &RgbaImage, radius: u32) -> RgbaImage {
    RgbaImage::from_fn(image.width(), image.height(), |x, y| {
        let mut sum = [0; 4];
        for index in 0..=2 * radius {
            let pixel = image[(x, (y + image.height() + index - radius) % image.height())];
            let weight = radius + 1 - index.abs_diff(radius);
            sum.iter_mut().zip(pixel.0).for_each(|(total, channel)| *total += u32::from(channel) * weight);
        }
        Rgba(sum.map(|total| (total / (radius + 1).pow(2)) as u8))
    })
}

pub fn draw_underlight(canvas: &mut Canvas, style: &Style) {
    let (bounds, light_color) = (canvas.bounds, style.accent.with_brightness(1.0));
    canvas.fill_path(&build_rounded_rect(bounds, 0.15), light_color.with_alpha(0.85));
    canvas.fill_path(&build_ellipse(bounds), Paint::new_glow(WHITE, 1.0));
    let scale_transform = format!("scale({} {})", bounds.w, bounds.h);
    canvas.draw_transformed(&scale_transform, |canvas| {
        canvas.fill_path(&build_star((0.5, 0.5), 0.56, 16, 0.5), WHITE.with_alpha(0.6))
    });
}

/// Draws a glowing outline around the cell, which is the central 75% of the canvas.
pub fn draw_highlight(canvas: &mut Canvas, style: &Style, color: Color) {
    let cell = canvas.bounds.resize_centered(canvas.bounds.w * 0.75, canvas.bounds.h * 0.75);
    let (outline, unit) = (build_rounded_rect(cell, cell.w * 0.08), cell.w.min(cell.h) / 3.0);
    for width in [0.62, 0.52, 0.42, 0.32] {
        canvas.stroke_path(&outline, color.with_alpha(0.16), width * unit);
    }
    canvas.stroke_path(&outline, style.get_outline_color(), 0.23 * unit);
    canvas.stroke_path(&outline, color, 0.17 * unit);
    canvas.stroke_path(&outline, color.lighten(0.9), 0.07 * unit);
    for corner in [
        (cell.x + 0.07 * unit, cell.y + 0.07 * unit),
        (cell.get_right() - 0.07 * unit, cell.get_bottom() - 0.07 * unit),
    ] {
        canvas.fill_path(&build_star(corner, 0.42 * unit, 4, 0.22), WHITE);
    }
}
