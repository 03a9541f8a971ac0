//! Decorations that the parts share: backgrounds, metal trim, lamps and the title.

use minislots::formspec::Rect;

use crate::canvas::Canvas;
use crate::color::{BLACK, Color, GradientDirection, Paint, WHITE};
use crate::shape::{
    Point, build_circle, build_ellipse, build_fitted_text, build_rays, build_rect, build_rounded_rect, build_star,
    inset_rect,
};
use crate::source_image::SourceImage;
use crate::theme::{Style, Theme};

/// Fills the canvas with rays of `color` that radiate from `center`, under a vignette.
pub fn draw_sunburst(canvas: &mut Canvas, color: Color, center: Point) {
    let bounds = canvas.bounds;
    canvas.fill_path(&build_rect(bounds), color);
    canvas.fill_path(&build_rays(center, bounds.w + bounds.h, 28), color.darken(0.2));
    let edge_color = color.darken(0.75);
    let vignette = Paint::from_colors(
        GradientDirection::Radial,
        &[
            edge_color.with_alpha(0.0),
            edge_color.with_alpha(0.12),
            edge_color.with_alpha(0.5),
            edge_color.with_alpha(0.9),
        ],
    );
    canvas.fill_path(&build_ellipse(bounds.resize_centered(bounds.w * 1.6, bounds.h * 1.6)), vignette);
}

/// Strokes `shape` as rounded metal trim, `width` thick.
pub fn draw_metal_trim(canvas: &mut Canvas, style: &Style, shape: &str, width: f64) {
    canvas.stroke_path(shape, style.get_outline_color(), width + 0.06);
    canvas.stroke_path(shape, style.trim.darken(0.4), width);
    canvas.stroke_path(shape, style.trim.to_metal_gradient(), width * 0.72);
    canvas.stroke_path(shape, style.trim.lighten(0.85).with_alpha(0.55), width * 0.26);
}

/// Draws the metal border of a screen.
pub fn draw_border(canvas: &mut Canvas, style: &Style, bounds: Rect) {
    canvas.stroke_path(&build_rect(bounds), style.get_outline_color(), 0.1);
    draw_metal_trim(canvas, style, &build_rounded_rect(inset_rect(bounds, 0.05), 0.06), 0.09);
}

pub fn draw_lamp(canvas: &mut Canvas, style: &Style, center: Point, radius: f64) {
    let light_color = style.accent.with_brightness(1.0);
    canvas.fill_path(&build_circle(center, radius * 2.6), Paint::new_glow(light_color, 0.75));
    canvas.fill_path(
        &build_circle(center, radius),
        Paint::from_colors(GradientDirection::Radial, &[WHITE, light_color.lighten(0.85), light_color.lighten(0.1)]),
    );
}

/// Draws a specular highlight of alpha `strength` on the upper half of `face`.
pub fn draw_gloss(canvas: &mut Canvas, face: Rect, radius: f64, strength: f64) {
    let upper = Rect { h: face.h * 0.46, ..face };
    canvas.fill_path(
        &build_rounded_rect(upper, radius),
        Paint::new_vertical(&[WHITE.with_alpha(strength), WHITE.with_alpha(strength * 0.2)]),
    );
}

pub fn draw_trim_star(canvas: &mut Canvas, style: &Style, center: Point, radius: f64) {
    canvas.fill_with_outline(
        &build_star(center, radius, 5, 0.46),
        style.trim.to_chrome_gradient(),
        style.get_outline_color(),
        radius * 0.14,
    );
}

/// Centers `image` in `rect`, at the largest size that keeps its aspect ratio.
pub fn draw_fitted_image(canvas: &mut Canvas, image: &SourceImage, rect: Rect) {
    let width = rect.w.min(rect.h * image.get_aspect_ratio());
    canvas.overlay_image(rect.resize_centered(width, width / image.get_aspect_ratio()), |width, height| {
        image.render_to_size(width, height)
    });
}

/// Draws extruded, slanted metallic text, with a cap height of at most `rect.h`.
pub fn draw_extruded_text(canvas: &mut Canvas, style: &Style, text: &str, rect: Rect, x_scale: f64) {
    let (shape, size) = (build_fitted_text(style.apply_font(text), rect, x_scale), rect.h);
    let slant_transform = format!("matrix(1 0 -.16 1 {} 0)", rect.get_center().1 * 0.16);
    let offset_transform = |depth: f64| format!("translate(0 {}) {slant_transform}", size * depth);
    canvas.draw_transformed(&offset_transform(0.09), |canvas| {
        canvas.fill_with_outline(&shape, BLACK, style.get_outline_color(), size * 0.11)
    });
    canvas.draw_transformed(&slant_transform, |canvas| {
        canvas.stroke_path(&shape, style.get_outline_color(), size * 0.22)
    });
    for depth in [0.08, 0.04] {
        let side_color = style.trim.darken(0.45);
        canvas.draw_transformed(&offset_transform(depth), |canvas| {
            canvas.fill_with_outline(&shape, side_color, side_color, size * 0.03)
        });
    }
    canvas.draw_transformed(&slant_transform, |canvas| {
        canvas.fill_with_outline(&shape, style.trim.to_chrome_gradient(), style.trim.lighten(0.8), size * 0.025)
    });
}

/// Draws the theme's logo in `rect`, or its title if it has no logo.
pub fn draw_title(canvas: &mut Canvas, theme: &Theme, rect: Rect) {
    match &theme.logo {
        Some(logo) => draw_fitted_image(canvas, logo, rect),
        None => {
            let text_rect = rect.resize_centered(rect.w * 0.94, rect.h * 0.68).translate_by(0.0, -rect.h * 0.035);
            draw_extruded_text(canvas, &theme.style, &theme.title, text_rect, 1.35);
        }
    }
}
