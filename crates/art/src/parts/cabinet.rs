//! The cabinet node's texture atlas. Layout is in pixels of a 512-pixel-wide atlas, where a node is about 128.

use minislots::formspec::Rect;
use minislots::games::reel_slots::view::parts::DEFAULT_CABINET_REEL_COUNT;

use super::ornament::{self, draw_extruded_text, draw_fitted_image};
use super::reels;
use crate::canvas::Canvas;
use crate::color::{Color, GradientDirection, Paint};
use crate::context::RenderContext;
use crate::shape::{
    build_circle, build_ellipse, build_polygon, build_rect, build_rounded_rect, build_text, get_subrect, inset_rect,
};
use crate::theme::{Style, Theme};

const STEEL_COLOR: Color = Color::from_hex(0x2b2a31);

pub fn to_atlas_rect(x: u32, y: u32, w: u32, h: u32) -> Rect {
    let to_iu = |pixels: u32| f64::from(pixels) / 64.0;
    Rect::new(to_iu(x), to_iu(y), to_iu(w), to_iu(h))
}

/// Returns the rows from `top` to `bottom` of the front face, between the side walls.
fn get_front_rect(top: u32, bottom: u32) -> Rect {
    to_atlas_rect(391, top, 114, bottom - top)
}

pub fn draw_texture_atlas(canvas: &mut Canvas, context: &RenderContext) {
    let style = &context.theme.style;
    canvas.fill_path(&build_rect(canvas.bounds), style.panel.darken(0.5));
    draw_back(canvas, style);
    draw_side(canvas, context, -1.0);
    draw_side(canvas, context, 1.0);

    canvas.fill_path(&build_rect(to_atlas_rect(384, 128, 128, 256)), style.get_outline_color());
    draw_marquee(canvas, &context.theme);
    draw_screen(canvas, context);
    draw_button_deck(canvas, context);
    draw_belly_glass(canvas, context);
    // The edges of the side walls, on the front and top faces.
    let edge_colors = [style.trim.darken(0.2), style.trim.lighten(0.6), style.trim.darken(0.3)];
    for x in [384, 505] {
        canvas.fill_path(
            &build_rect(to_atlas_rect(x, 128, 7, 256)),
            Paint::from_colors(GradientDirection::Horizontal, &edge_colors),
        );
    }
    for y in [0, 121] {
        canvas.fill_path(&build_rect(to_atlas_rect(256, y, 128, 7)), Paint::new_vertical(&edge_colors));
    }
}

fn draw_back(canvas: &mut Canvas, style: &Style) {
    canvas.fill_path(&build_rect(to_atlas_rect(256, 384, 128, 128)), STEEL_COLOR);
    canvas.fill_with_outline(
        &build_rounded_rect(to_atlas_rect(140, 140, 104, 230), 0.08),
        STEEL_COLOR,
        style.get_outline_color(),
        0.03,
    );
    for vent in 0..7 {
        canvas.fill_path(&build_rounded_rect(to_atlas_rect(156, 156 + vent * 9, 72, 4), 0.03), STEEL_COLOR.darken(0.7));
    }
    canvas.fill_with_outline(
        &build_circle(to_atlas_rect(226, 270, 8, 8).get_center(), 0.06),
        style.trim,
        style.get_outline_color(),
        0.02,
    );
}

/// `front_direction` is -1 or 1: the x direction of the cabinet's front in the atlas.
fn draw_side(canvas: &mut Canvas, context: &RenderContext, front_direction: f64) {
    let style = &context.theme.style;
    let (region, back_x) = if front_direction < 0.0 {
        (to_atlas_rect(0, 128, 128, 256), 2.0)
    } else {
        (to_atlas_rect(256, 128, 128, 256), 4.0)
    };
    let point_at = |depth: f64, y: f64| (back_x + front_direction * depth, y);
    canvas.fill_path(
        &build_rect(region),
        Paint::new_vertical(&[style.panel, style.panel.darken(0.2), style.panel.darken(0.6)]),
    );
    let inlay = build_polygon([
        point_at(0.14, 2.16),
        point_at(1.06, 2.16),
        point_at(0.9, 2.45),
        point_at(1.08, 3.8),
        point_at(1.38, 4.2),
        point_at(1.38, 5.62),
        point_at(0.14, 5.62),
    ]);
    canvas.fill_path(
        &inlay,
        Paint::new_vertical(&[style.panel.darken(0.55), style.panel.darken(0.3), style.panel.lighten(0.1)]),
    );
    ornament::draw_metal_trim(canvas, style, &inlay, 0.05);
    for (y, radius) in [(2.62, 0.14), (3.08, 0.2), (3.68, 0.28)] {
        ornament::draw_trim_star(canvas, style, point_at(0.56, y), radius);
    }
    canvas.fill_path(&build_rect(Rect { y: 5.78, h: 0.22, ..region }), STEEL_COLOR);
    let (x, y) = point_at(0.76, 4.85);
    reels::draw_symbol(canvas, context, &context.theme.emblem, Rect::new(x - 0.56, y - 0.56, 1.12, 1.12));
}

/// The marquee is 12 pixels high, so the title uses plain, upright capitals.
fn draw_marquee(canvas: &mut Canvas, theme: &Theme) {
    let (style, marquee_rect) = (&theme.style, get_front_rect(128, 140));
    let panel_shade = |value| style.panel.with_brightness(value);
    canvas.fill_path(
        &build_rect(marquee_rect),
        Paint::from_colors(GradientDirection::Horizontal, &[panel_shade(0.25), panel_shade(0.5), panel_shade(0.25)]),
    );
    match &theme.logo {
        Some(logo) => draw_fitted_image(canvas, logo, marquee_rect),
        None => canvas.fill_path(
            &build_text(style.apply_font(&theme.title.to_uppercase()), to_atlas_rect(394, 130, 108, 8), 1.6),
            style.accent.with_brightness(1.0).lighten(0.5),
        ),
    }
}

fn draw_screen(canvas: &mut Canvas, context: &RenderContext) {
    let style = &context.theme.style;
    canvas.fill_path(
        &build_rect(get_front_rect(140, 236)),
        Paint::new_vertical(&[style.panel.darken(0.4), style.panel, style.panel.darken(0.4)]),
    );
    let reel_count = if context.is_default_theme { DEFAULT_CABINET_REEL_COUNT } else { context.machine.count_reels() };
    draw_reel_window(canvas, context, reel_count);
    for index in 0..9 {
        ornament::draw_lamp(canvas, style, to_atlas_rect(398 + index * 12, 227, 4, 4).get_center(), 0.04);
    }
}

/// The bounds of `reel` among `reel_count` reels that fill `window`, with a gap of a hundredth of its width.
pub fn get_reel_rect(window: Rect, reel: usize, reel_count: usize) -> Rect {
    let pitch = 1.01 / reel_count as f64;
    get_subrect(window, pitch * reel as f64, 0.0, pitch - 0.01, 1.0)
}

/// Draws the screen's reels, with the emblem along the middle row.
pub fn draw_reel_window(canvas: &mut Canvas, context: &RenderContext, reel_count: usize) {
    let (machine, style, emblem) = (context.machine, &context.theme.style, &context.theme.emblem);
    canvas.fill_with_outline(
        &build_rect(to_atlas_rect(395, 146, 106, 74)),
        style.get_outline_color(),
        style.trim,
        0.03,
    );
    let mut other_symbols = machine.symbols.iter().filter(|name| *name != emblem).cycle();
    for reel in 0..reel_count {
        let reel_rect = get_reel_rect(to_atlas_rect(396, 147, 104, 72), reel, reel_count);
        canvas.draw_clipped(reel_rect, |canvas| {
            canvas.fill_path(&build_rect(reel_rect), style.reel);
            for (row, name) in [(-1.0, other_symbols.next()), (0.0, None), (1.0, other_symbols.next())] {
                let symbol_rect = reel_rect.to_square().translate_by(0.0, row * reel_rect.w.max(reel_rect.h * 0.31));
                reels::draw_symbol(canvas, context, name.unwrap_or(emblem), symbol_rect);
            }
            reels::draw_shadow(canvas, style, reel_rect);
        });
    }
}

fn draw_button_deck(canvas: &mut Canvas, context: &RenderContext) {
    let style = &context.theme.style;
    canvas
        .fill_path(&build_rect(get_front_rect(236, 256)), Paint::new_vertical(&[STEEL_COLOR.darken(0.5), STEEL_COLOR]));
    canvas.fill_path(&build_rect(to_atlas_rect(396, 239, 50, 4)), style.get_outline_color());
    for digit in 0..5 {
        canvas.fill_path(&build_rect(to_atlas_rect(415 + digit * 6, 240, 4, 2)), style.accent);
    }
    canvas.fill_path(&build_rect(to_atlas_rect(456, 239, 44, 4)), Color::from_hex(0x4dff7a));
    canvas.fill_path(&build_rect(to_atlas_rect(458, 240, 40, 2)), style.get_outline_color());
    for (x, width, color) in (0..5).map(|index| (397 + index * 15, 11, style.accent)).chain([(474, 25, style.spin)]) {
        canvas.fill_path(&build_rect(to_atlas_rect(x - 1, 246, width + 2, 8)), style.trim.darken(0.35));
        canvas
            .fill_path(&build_rect(to_atlas_rect(x, 247, width, 6)), Paint::new_vertical(&[color.lighten(0.7), color]));
    }
    canvas.fill_path(
        &build_rect(get_front_rect(256, 265)),
        Paint::new_vertical(&[style.trim.lighten(0.7), style.trim, style.trim.darken(0.4)]),
    );
}

fn draw_belly_glass(canvas: &mut Canvas, context: &RenderContext) {
    let (theme, style) = (&context.theme, &context.theme.style);
    let glass = to_atlas_rect(395, 272, 106, 92);
    canvas.draw_clipped(glass, |canvas| {
        ornament::draw_sunburst(canvas, style.panel.lighten(0.2), glass.get_center());
        canvas.fill_path(&build_ellipse(glass), Paint::new_glow(style.accent, 0.6));
    });
    ornament::draw_metal_trim(canvas, style, &build_rect(glass), 0.04);
    reels::draw_symbol(canvas, context, &theme.emblem, get_subrect(glass, 0.0, 0.02, 1.0, 0.66).to_square());
    let title_rect = inset_rect(get_subrect(glass, 0.0, 0.62, 1.0, 0.38), 0.06);
    let spaces = theme.title.match_indices(' ').map(|(index, _)| index);
    match (&theme.logo, spaces.min_by_key(|index| index.abs_diff(theme.title.len() / 2))) {
        (Some(logo), _) => draw_fitted_image(canvas, logo, title_rect),
        (None, Some(split_index)) if theme.title.chars().count() > 11 => {
            draw_extruded_text(
                canvas,
                style,
                &theme.title[..split_index],
                get_subrect(title_rect, 0.02, -0.04, 0.96, 0.44),
                1.1,
            );
            draw_extruded_text(
                canvas,
                style,
                &theme.title[split_index + 1..],
                get_subrect(title_rect, 0.02, 0.53, 0.96, 0.44),
                1.1,
            );
        }
        (None, _) => {
            draw_extruded_text(canvas, style, &theme.title, get_subrect(title_rect, 0.02, 0.2, 0.96, 0.6), 1.1)
        }
    }
    canvas.fill_path(&build_rect(get_front_rect(368, 384)), STEEL_COLOR);
    canvas.fill_path(&build_rect(get_front_rect(371, 373)), style.trim);
}
