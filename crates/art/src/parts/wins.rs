//! The parts that present a win. Those on meshes have no partial alpha, so all shapes here are solid.

use minislots::games::reel_slots::view::WinTier;

use super::ornament::{draw_extruded_text, draw_metal_trim, draw_trim_star};
use crate::canvas::Canvas;
use crate::color::{BLACK, Color, GradientDirection, Paint, WHITE};
use crate::shape::{
    build_circle, build_ellipse, build_polygon, build_rays, build_rect, build_rounded_rect, build_star, build_text,
    center_rect_at, get_subrect, inset_rect,
};
use crate::theme::Style;

const GOLD: Color = Color::from_hex(0xffc933);
const DARK_PURPLE: Color = Color::from_hex(0x1c0830);

/// Two frames of a bright tile, whose rays alternate.
pub fn draw_mark_frames(canvas: &mut Canvas, style: &Style) {
    for frame in 0..2 {
        let tile = get_subrect(canvas.bounds, 0.0, f64::from(frame) / 2.0, 1.0, 0.5);
        let (x, y) = tile.get_center();
        canvas.draw_clipped(tile, |canvas| {
            canvas.fill_path(&build_rect(tile), GOLD.lighten(0.75));
            canvas.draw_transformed(&format!("rotate({} {x} {y})", frame * 15), |canvas| {
                canvas.fill_path(&build_rays((x, y), tile.w, 12), GOLD.lighten(0.2));
            });
            canvas.fill_path(&build_ellipse(tile), Paint::new_glow(WHITE, 1.0));
            canvas.stroke_path(&build_rect(tile), style.get_outline_color(), 0.28);
            canvas.stroke_path(&build_rect(tile), [Color::from_hex(0xff5a14), GOLD][frame as usize], 0.22);
        });
    }
}

pub fn draw_plaque(canvas: &mut Canvas, style: &Style) {
    let (face, style) = (inset_rect(canvas.bounds, 0.06), &style.with_trim(GOLD));
    let outline = build_rounded_rect(face, 0.1);
    canvas.fill_path(&outline, Paint::new_vertical(&[DARK_PURPLE.lighten(0.1), BLACK]));
    draw_metal_trim(canvas, style, &outline, 0.09);
    draw_extruded_text(canvas, style, "WIN", get_subrect(face, 0.28, 0.17, 0.16, 0.6), 1.1);
    for x in [0.06, 0.13, 0.2, 0.8, 0.87, 0.94] {
        draw_trim_star(canvas, style, (face.x + face.w * x, face.get_center().1), 0.32);
    }
}

pub fn draw_counter_strip(canvas: &mut Canvas, style: &Style) {
    for digit in 0..10 {
        let cell = get_subrect(canvas.bounds, 0.0, f64::from(9 - digit) / 10.0, 1.0, 0.1);
        let shape = build_text(&digit.to_string(), get_subrect(cell, 0.07, 0.16, 0.86, 0.68), 1.0);
        let paint = Paint::new_vertical(&[WHITE, GOLD.lighten(0.3), GOLD]);
        canvas.fill_with_outline(&shape, paint, style.get_outline_color(), 0.05);
    }
}

/// The lettering takes the upper three quarters, because a celebration's counter covers the rest.
pub fn draw_banner(canvas: &mut Canvas, style: &Style, tier: WinTier) {
    let (bounds, style) = (canvas.bounds, &style.with_trim(GOLD));
    let (star_count, words): (i32, &[&str]) = match tier {
        WinTier::Big => (1, &["BIG", "WIN"]),
        WinTier::Mega => (3, &["MEGA", "WIN"]),
        WinTier::Epic => (5, &["EPIC", "WIN"]),
        WinTier::Jackpot => (5, &["JACK", "POT!"]),
    };
    for offset in -star_count / 2..=star_count / 2 {
        let (offset, distance) = (f64::from(offset), f64::from(offset.abs()));
        draw_trim_star(canvas, style, (bounds.w / 2.0 + offset * 1.3, 0.8 + distance * 0.1), 0.65 - distance * 0.1);
    }
    for (word, top) in words.iter().zip([0.22, 0.5]) {
        draw_extruded_text(canvas, style, word, get_subrect(bounds, 0.07, top, 0.86, 0.225), 1.15);
    }
}

pub fn draw_rays(canvas: &mut Canvas) {
    let (center, radius) = (canvas.bounds.get_center(), canvas.bounds.w / 2.0);
    canvas.fill_path(&build_star(center, radius, 16, 0.7), WHITE.darken(0.4));
    canvas.fill_path(&build_star(center, radius * 0.96, 16, 0.36), WHITE);
}

/// Coins at the points of a rank-1 lattice, which spreads them evenly. None touches an edge, so the image tiles.
pub fn draw_coins(canvas: &mut Canvas) {
    const COIN_COUNT: u32 = 13;
    let area = inset_rect(canvas.bounds, 0.1);
    for index in 0..COIN_COUNT {
        let [x, y] = [index * 5 % COIN_COUNT, index].map(|step| (f64::from(step) + 0.5) / f64::from(COIN_COUNT));
        let (x, y) = (area.x + area.w * x, area.y + area.h * y);
        let face = center_rect_at((x, y), 0.62 - 0.12 * f64::from(index % 3), 0.62);
        canvas.draw_transformed(&format!("rotate({} {x} {y})", index * 47), |canvas| {
            canvas.fill_with_outline(&build_ellipse(face), GOLD.to_chrome_gradient(), GOLD.darken(0.55), 0.035);
            canvas.stroke_path(&build_ellipse(inset_rect(face, 0.09)), GOLD.darken(0.3), 0.035);
            canvas.fill_path(&build_circle((x - 0.08, y - 0.14), 0.05), WHITE);
        });
    }
}

/// Two columns of flames along a bright frame.
pub fn draw_anticipation_frame(canvas: &mut Canvas) {
    let (bounds, red) = (canvas.bounds, Color::from_hex(0xff2a14));
    let outline = build_rounded_rect(inset_rect(bounds, 0.16), 0.2);
    for (x, direction) in [(0.28, 1.0), (bounds.w - 0.28, -1.0)] {
        for y in (0..17).map(|index| 0.45 + 0.5 * f64::from(index)) {
            let flame = build_polygon([(x, y - 0.1), (x + direction * 0.26, y - 0.25), (x, y + 0.35)]);
            canvas.fill_path(&flame, Paint::from_colors(GradientDirection::Vertical, &[GOLD, red]));
        }
    }
    for (color, width) in [(red, 0.32), (GOLD, 0.2), (WHITE, 0.08)] {
        canvas.stroke_path(&outline, color, width);
    }
}
