//! The parts that replace the reels: the voucher ticket, the prize wheel and the pick bonus's chests.

use minislots::formspec::Rect;

use super::ornament::{self, draw_lamp, draw_metal_trim, draw_trim_star};
use crate::canvas::Canvas;
use crate::color::{BLACK, Color, GradientDirection, Paint, WHITE};
use crate::shape::{
    build_circle, build_ellipse, build_polygon, build_rect, build_rounded_rect, build_star, build_text, center_rect_at,
    get_subrect, inset_rect, offset_polar,
};
use crate::theme::Style;

const SECTOR_COLORS: [Color; 4] =
    [Color::from_hex(0xd4142e), Color::from_hex(0x1463d8), Color::from_hex(0x12913f), Color::from_hex(0x8526cf)];
const WOOD_COLOR: Color = Color::from_hex(0x9a4a1c);
const GOLD_COLOR: Color = Color::from_hex(0xffc933);

pub fn draw_background(canvas: &mut Canvas, style: &Style) {
    ornament::draw_sunburst(canvas, style.panel.with_brightness(0.5), canvas.bounds.get_center());
}

pub fn draw_ticket(canvas: &mut Canvas, style: &Style) {
    let (bounds, paper_color, ink_color) =
        (canvas.bounds, Color::from_hex(0xfffbef), style.panel.with_brightness(0.55));
    // Both ends have a serrated edge.
    let tooth_count = 40;
    let build_serrated_edge = |x: f64, inward: f64| {
        (0..=tooth_count)
            .map(move |tooth| (x + inward * f64::from(tooth % 2), bounds.h * f64::from(tooth) / f64::from(tooth_count)))
    };
    canvas.fill_path(
        &build_polygon(build_serrated_edge(0.0, 0.1).chain(build_serrated_edge(bounds.w, -0.1).rev())),
        paper_color,
    );
    for (x, angle) in [(0.53, -90), (bounds.w - 0.53, 90)] {
        canvas.draw_transformed(&format!("translate({x} {}) rotate({angle})", bounds.h / 2.0), |canvas| {
            let band = center_rect_at((0.0, 0.0), bounds.h, 0.62);
            canvas.fill_path(&build_rect(band), ink_color);
            for y in [-0.25, 0.25] {
                canvas.fill_path(&build_rect(center_rect_at((0.0, y), bounds.h, 0.04)), style.trim);
            }
            canvas.fill_path(&build_text("VOUCHER", band.resize_centered(3.0, 0.28), 1.4), paper_color);
            for x in [-2.1, -1.7, 1.7, 2.1] {
                canvas.fill_path(&build_star((x, 0.01), 0.15, 5, 0.45), style.trim);
            }
        });
    }
}

pub fn draw_wheel_frame(canvas: &mut Canvas, style: &Style) {
    let (center, size) = (canvas.bounds.get_center(), canvas.bounds.w);
    let build_ring = |radius: f64| build_circle(center, size * radius);
    canvas.stroke_path(&build_ring(0.42), BLACK.with_alpha(0.25), size * 0.02);
    canvas.stroke_path(&build_ring(0.455), style.panel.with_brightness(0.36), size * 0.06);
    for radius in [0.428, 0.484] {
        draw_metal_trim(canvas, style, &build_ring(radius), size * 0.016);
    }
    for lamp_index in 0..24 {
        draw_lamp(canvas, style, offset_polar(center, size * 0.456, f64::from(lamp_index) / 24.0), size * 0.013);
    }
    canvas.fill_path(&build_ring(0.15), BLACK.with_alpha(0.25));
    canvas.fill_path(
        &build_ring(0.13),
        Paint::from_colors(
            GradientDirection::Radial,
            &[style.panel.with_brightness(0.85), style.panel.with_brightness(0.3)],
        ),
    );
    draw_metal_trim(canvas, style, &build_ring(0.126), size * 0.022);
    draw_trim_star(canvas, style, center, size * 0.09);

    let point_at = |x: f64, y: f64| (size * x, size * y);
    let pointer = build_polygon([point_at(0.885, 0.5), point_at(0.988, 0.446), point_at(0.988, 0.554)]);
    canvas.fill_path(&pointer, Paint::new_vertical(&[WHITE, WHITE, WHITE.darken(0.25)]));
    draw_metal_trim(canvas, style, &pointer, size * 0.011);
}

pub fn draw_wheel_sector(canvas: &mut Canvas, index: usize) {
    let color = SECTOR_COLORS[index];
    canvas.fill_path(
        &build_rect(canvas.bounds),
        Paint::from_colors(
            GradientDirection::Horizontal,
            &[color.darken(0.5), color.darken(0.1), color, color.lighten(0.12)],
        ),
    );
}

/// Draws a chest's lid or base: wooden planks with two metal straps.
fn draw_chest_section(canvas: &mut Canvas, style: &Style, rect: Rect, radius: f64, wood_color: Color) {
    canvas.fill_with_outline(
        &build_rounded_rect(rect, radius),
        style.trim.to_metal_gradient(),
        style.get_outline_color(),
        0.06,
    );
    let planks = inset_rect(rect, 0.11);
    canvas.fill_with_outline(
        &build_rounded_rect(planks, radius - 0.1),
        Paint::new_vertical(&[wood_color.lighten(0.15), wood_color.darken(0.35)]),
        wood_color.darken(0.7),
        0.02,
    );
    canvas.fill_path(&build_rect(planks.resize_centered(planks.w, 0.035)), wood_color.darken(0.6));
    for x in [0.17, 0.74] {
        canvas.fill_with_outline(
            &build_rect(get_subrect(rect, x, 0.02, 0.09, 0.96)),
            style.trim.to_metal_gradient(),
            style.trim.darken(0.6),
            0.015,
        );
    }
}

pub fn draw_closed_chest(canvas: &mut Canvas, style: &Style) {
    let bounds = canvas.bounds;
    draw_chest_section(canvas, style, get_subrect(bounds, 0.06, 0.17, 0.88, 0.45), 0.5, WOOD_COLOR);
    draw_chest_section(canvas, style, get_subrect(bounds, 0.06, 0.49, 0.88, 0.41), 0.08, WOOD_COLOR);
    let plate = center_rect_at((bounds.w / 2.0, bounds.h * 0.52), 0.66, 0.76);
    canvas.fill_with_outline(
        &build_rounded_rect(plate, 0.16),
        style.trim.to_chrome_gradient(),
        style.get_outline_color(),
        0.05,
    );
    canvas.fill_path(&build_text("?", inset_rect(plate, 0.13), 1.1), style.get_outline_color());
}

pub fn draw_open_chest(canvas: &mut Canvas, style: &Style) {
    let bounds = canvas.bounds;
    draw_chest_section(canvas, style, get_subrect(bounds, 0.1, 0.06, 0.8, 0.5), 0.35, WOOD_COLOR.darken(0.5));
    canvas.fill_path(
        &build_ellipse(get_subrect(bounds, 0.0, 0.0, 1.0, 0.85)),
        Paint::new_glow(GOLD_COLOR.lighten(0.5), 1.0),
    );
    for (row, coin_count) in [(0, 2), (1, 4), (2, 5), (3, 6)] {
        for coin in 0..coin_count {
            let x = bounds.w / 2.0 + (f64::from(coin) - f64::from(coin_count - 1) / 2.0) * 0.32;
            let face = center_rect_at((x, 0.76 + f64::from(row) * 0.19 + f64::from(coin % 2) * 0.04), 0.4, 0.32);
            canvas.fill_with_outline(
                &build_ellipse(face),
                GOLD_COLOR.to_chrome_gradient(),
                GOLD_COLOR.darken(0.55),
                0.025,
            );
        }
    }
    for center in [(0.72, 0.78), (1.72, 0.62)] {
        canvas.fill_path(&build_star(center, 0.24, 4, 0.2), WHITE);
    }
    let front = get_subrect(bounds, 0.06, 0.58, 0.88, 0.39);
    canvas.fill_with_outline(
        &build_rounded_rect(front, 0.08),
        style.trim.to_metal_gradient(),
        style.get_outline_color(),
        0.06,
    );
    canvas.fill_path(
        &build_rounded_rect(inset_rect(front, 0.08), 0.04),
        Paint::new_vertical(&[WOOD_COLOR.darken(0.55), WOOD_COLOR.darken(0.8)]),
    );
}
