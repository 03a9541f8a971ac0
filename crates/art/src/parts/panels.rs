//! The upper and lower panels of the main screen, and the backgrounds of the other screens.

use minislots::formspec::Rect;
use minislots::games::reel_slots::definition::Geometry;

use super::{ornament, paylines, reels};
use crate::canvas::Canvas;
use crate::color::{BLACK, GradientDirection, Paint, WHITE};
use crate::context::RenderContext;
use crate::shape::{build_polygon, build_polyline, build_rect, build_rounded_rect, inset_rect, measure_text_width};
use crate::theme::{Style, Theme};

/// Draws the upper section, with a transparent window for each reel.
pub fn draw_upper_panel(canvas: &mut Canvas, context: &RenderContext) {
    let (theme, geometry, bounds) = (&context.theme, &context.machine.geometry, canvas.bounds);
    let (style, window) = (&theme.style, geometry.get_reel_area());
    let gap = geometry.get_reel_rect(1).x - geometry.get_reel_rect(0).get_right();
    let frame_width = (gap * 0.2).min(0.14);

    ornament::draw_sunburst(canvas, style.panel.lighten(0.08), window.get_center());
    if let Some(backdrop) = &theme.backdrop {
        canvas.overlay_image(bounds, |width, height| backdrop.render_to_size(width, height));
    }
    for reel in 0..geometry.reel_count {
        let rect = geometry.get_reel_rect(reel);
        for shadow_scale in [2.2, 1.4] {
            canvas.fill_path(
                &build_rounded_rect(
                    inset_rect(rect, -frame_width * shadow_scale).translate_by(0.0, frame_width * 0.3),
                    frame_width * 3.0,
                ),
                BLACK.with_alpha(0.2),
            );
        }
        if reel > 0 && style.lights {
            draw_lamp_column(canvas, style, Rect { x: rect.x - gap, w: gap, ..rect });
        }
    }
    for reel in 0..geometry.reel_count {
        canvas.clear_rect(geometry.get_reel_rect(reel));
    }
    for reel in 0..geometry.reel_count {
        reels::draw_frame(canvas, style, geometry.get_reel_rect(reel), frame_width);
    }
    paylines::draw_inactive_tags(canvas, context);
    ornament::draw_border(canvas, style, bounds);
    if window.y > 0.4 {
        draw_marquee(canvas, theme, Rect::new(0.0, 0.04, bounds.w, (window.y - 0.04).min(2.2)));
    }
}

fn draw_lamp_column(canvas: &mut Canvas, style: &Style, gap: Rect) {
    let radius = (gap.w * 0.12).min(0.11);
    let channel = gap.resize_centered(radius * 3.4, (gap.h - 0.2).max(0.1));
    canvas.fill_with_outline(
        &build_rounded_rect(channel, gap.w),
        style.panel.with_brightness(0.2),
        style.trim.darken(0.3),
        0.03,
    );
    let (lamp_count, (x, _)) = ((gap.h / 0.62).round().max(2.0), gap.get_center());
    for lamp_index in 0..lamp_count as u32 {
        let y = channel.y + radius * 2.0 + (channel.h - radius * 4.0) * f64::from(lamp_index) / (lamp_count - 1.0);
        ornament::draw_lamp(canvas, style, (x, y), radius);
    }
}

/// Draws the title, on a winged plaque unless the theme has a backdrop or a logo.
fn draw_marquee(canvas: &mut Canvas, theme: &Theme, band: Rect) {
    let style = &theme.style;
    if theme.backdrop.is_some() || theme.logo.is_some() {
        return ornament::draw_title(canvas, theme, band.resize_centered(band.w * 0.86, band.h * 0.9));
    }
    let height = (band.h - 0.06).min(band.h * 0.5 + 0.45);
    let plaque = band.resize_centered(
        (measure_text_width(style.apply_font(&theme.title), height * 0.9) + height * 1.2).min(band.w * 0.78),
        height,
    );
    let (center_x, y) = plaque.get_center();
    for side in [-1.0, 1.0] {
        let (start_x, wing_length) = (center_x + side * plaque.w / 2.0, (band.w - plaque.w) / 2.0 - 0.35);
        for (y_offset, length_ratio) in [(-0.2, 1.0), (0.0, 0.8), (0.2, 0.6)] {
            let (top, tip) = (y + (y_offset - 0.1) * height, start_x + side * wing_length * length_ratio);
            let (root, bottom) = (start_x - side * height * 0.3, top + height * 0.13);
            let wing_stripe =
                build_polygon([(root, top), (tip, top), (tip - side * height * 0.2, bottom), (root, bottom)]);
            canvas.fill_with_outline(&wing_stripe, style.trim.to_chrome_gradient(), style.get_outline_color(), 0.03);
        }
    }
    let (chamfer, tip) = (height * 0.2, height * 0.16);
    let (left, right) = (plaque.x, plaque.get_right());
    let top = [(left - tip, y), (left + chamfer, plaque.y), (right - chamfer, plaque.y)];
    let outline = build_polygon(top.into_iter().chain([
        (right + tip, y),
        (right - chamfer, plaque.get_bottom()),
        (left + chamfer, plaque.get_bottom()),
    ]));
    canvas.fill_path(
        &outline,
        Paint::from_colors(
            GradientDirection::Horizontal,
            &[style.get_outline_color(), style.panel.with_brightness(0.5), style.get_outline_color()],
        ),
    );
    ornament::draw_metal_trim(canvas, style, &outline, 0.07);
    for x in [left + height * 0.2, right - height * 0.2] {
        ornament::draw_trim_star(canvas, style, (x, y), height * 0.19);
    }
    ornament::draw_title(canvas, theme, plaque.resize_centered((plaque.w - height * 0.7).max(0.1), height * 0.94));
}

/// Draws the default theme's upper section, which must not depend on the reel positions.
pub fn draw_default_upper_panel(canvas: &mut Canvas, style: &Style) {
    let bounds = canvas.bounds;
    ornament::draw_sunburst(canvas, style.panel.lighten(0.08), bounds.get_center());
    ornament::draw_border(canvas, style, bounds);
}

/// Draws the lower section, with the display glass if `geometry` gives its position.
pub fn draw_lower_panel(canvas: &mut Canvas, style: &Style, geometry: Option<&Geometry>) {
    let bounds = canvas.bounds;
    canvas.fill_path(
        &build_rect(bounds),
        Paint::new_vertical(&[
            style.panel.with_brightness(0.36),
            style.panel.with_brightness(0.24),
            style.panel.with_brightness(0.14),
        ]),
    );
    draw_metal_edges(canvas, style, bounds);
    if let Some(geometry) = geometry {
        draw_display_glass(
            canvas,
            style,
            inset_rect(geometry.display.translate_by(0.0, -geometry.lower_section.y), -0.05),
        );
    }
}

fn draw_metal_edges(canvas: &mut Canvas, style: &Style, bounds: Rect) {
    canvas.stroke_path(&build_rect(bounds), style.get_outline_color(), 0.16);
    canvas.stroke_path(&build_rect(inset_rect(bounds, 0.025)), style.trim.to_metal_gradient(), 0.05);
}

pub fn draw_display_glass(canvas: &mut Canvas, style: &Style, rect: Rect) {
    let pane = build_rounded_rect(inset_rect(rect, 0.025), 0.1);
    canvas
        .fill_path(&pane, Paint::new_vertical(&[style.panel.with_brightness(0.03), style.panel.with_brightness(0.11)]));
    let point_at = |x: f64, y: f64| (rect.x + rect.w * x, rect.y + rect.h * y);
    for (start_x, end_x) in [(0.72, 0.84), (0.87, 0.9)] {
        let streak = build_polygon([
            point_at(start_x, 0.02),
            point_at(end_x, 0.02),
            point_at(end_x - 0.14, 0.98),
            point_at(start_x - 0.14, 0.98),
        ]);
        canvas.fill_path(&streak, Paint::new_vertical(&[WHITE.with_alpha(0.07), WHITE.with_alpha(0.0)]));
    }
    canvas.stroke_path(&pane, style.trim.to_metal_gradient(), 0.05);
}

pub fn draw_control_bar(canvas: &mut Canvas, style: &Style) {
    let bounds = canvas.bounds;
    canvas.fill_path(
        &build_rect(bounds),
        Paint::new_vertical(&[style.panel.with_brightness(0.1), style.panel.with_brightness(0.18)]),
    );
    draw_metal_edges(canvas, style, Rect { y: -1.0, h: bounds.h + 1.0, ..bounds });
}

/// A dark, low-contrast background for white text.
pub fn draw_page_background(canvas: &mut Canvas, style: &Style) {
    let bounds = canvas.bounds;
    let panel_shade =
        |value| style.panel.mix_with(style.panel.with_brightness(1.0).lighten(0.5), 0.08).with_brightness(value);
    canvas
        .fill_path(&build_rect(bounds), Paint::new_vertical(&[panel_shade(0.3), panel_shade(0.19), panel_shade(0.12)]));
    ornament::draw_border(canvas, style, bounds);
    let inner = inset_rect(bounds, 0.22);
    for (x, x_direction) in [(inner.x, 1.0), (inner.get_right(), -1.0)] {
        for (y, y_direction) in [(inner.y, 1.0), (inner.get_bottom(), -1.0)] {
            let corner = [(0.0, 1.2), (0.0, 0.2), (0.2, 0.0), (1.2, 0.0)]
                .map(|(dx, dy)| (x + dx * x_direction, y + dy * y_direction));
            canvas.stroke_path(&build_polyline(corner), style.trim.darken(0.3), 0.05);
        }
    }
}
