//! The layers over a cabinet's front: the frames of its attract animation, and the covers of one that takes no bet.
//!
//! The lights and the covers map to the front column of the cabinet's atlas, which is 128 by 256 pixels.

use minislots::formspec::Rect;
use minislots::games::reel_slots::view::parts::{ATTRACT_LIGHT_FRAME_COUNT, ATTRACT_REEL_FRAME_COUNT};

use super::cabinet::{get_reel_rect, to_atlas_rect};
use crate::canvas::Canvas;
use crate::color::{BLACK, Color, Paint, WHITE};
use crate::shape::{build_circle, build_fitted_text, build_rect, build_rounded_rect, get_subrect};
use crate::theme::Style;

/// On each edge.
const LAMP_COUNT: u32 = 24;
/// The frame at which the first reel stops. The last one stops at twice that.
const FIRST_STOP_FRAME: usize = 8;

/// Lamps that chase up both edges of the front.
pub fn draw_light_frames(canvas: &mut Canvas) {
    let frame_count = ATTRACT_LIGHT_FRAME_COUNT as u32;
    for (index, x) in (0..frame_count * LAMP_COUNT).flat_map(|index| [(index, 0), (index, 120)]) {
        let (frame, lamp) = (index / LAMP_COUNT, index % LAMP_COUNT);
        let center = to_atlas_rect(x, frame * 256 + lamp * 10 + 2, 8, 8).get_center();
        let color = if (lamp + frame) % frame_count == 0 { WHITE } else { Color::from_hex(0xb4500a) };
        canvas.fill_with_outline(
            &build_circle(center, 0.045),
            color,
            color.mix_with(Color::from_hex(0xffc020), 0.6),
            0.015,
        );
    }
}

/// Blurred reels that stop from left to right. A stopped reel is transparent, and shows the cabinet's own symbols.
pub fn draw_reel_frames(canvas: &mut Canvas, style: &Style, reel_count: usize) {
    let frame_height = canvas.bounds.h / ATTRACT_REEL_FRAME_COUNT as f64;
    for reel in 0..reel_count {
        for frame in 0..FIRST_STOP_FRAME + FIRST_STOP_FRAME * reel / (reel_count - 1) {
            let window = Rect { y: frame_height * frame as f64, h: frame_height, ..canvas.bounds };
            let rect = get_reel_rect(window, reel, reel_count);
            let phase = frame + 2 * reel;
            canvas.draw_clipped(rect, |canvas| {
                canvas.fill_path(&build_rect(rect), style.reel);
                for index in 0..4 {
                    let color = Color::from_hue_index((index + 3 - phase / 2 % 3) % 3);
                    let top = (index as f64 - 1.0 + (phase % 2) as f64 / 2.0) * 0.45;
                    let streak = Paint::new_vertical(&[color.with_alpha(0.0), color, color.with_alpha(0.0)]);
                    canvas.fill_path(&build_rect(get_subrect(rect, 0.18, top, 0.64, 0.45)), streak);
                }
                canvas.fill_path(&build_rect(Rect { w: 1.0 / 64.0, ..rect }), style.get_outline_color());
            });
        }
    }
}

/// Darkens the front, hides the attract animation, and puts a notice with the text `lines` on the screen.
pub fn draw_cover(canvas: &mut Canvas, lines: &[&str], color: Color) {
    canvas.fill_path(&build_rect(canvas.bounds), BLACK.with_alpha(0.62));
    for rect in [to_atlas_rect(0, 0, 9, 256), to_atlas_rect(119, 0, 9, 256), to_atlas_rect(0, 12, 128, 96)] {
        canvas.fill_path(&build_rect(rect), Color::from_hex(0x17151b));
    }
    let notice = to_atlas_rect(14, 32, 100, 54);
    canvas.fill_with_outline(&build_rounded_rect(notice, 0.08), color, WHITE, 0.035);
    for (index, line) in lines.iter().enumerate() {
        let top = 0.5 + 0.42 * (index as f64 - lines.len() as f64 / 2.0) + 0.05;
        let text = build_fitted_text(line, get_subrect(notice, 0.06, top, 0.88, 0.32), 1.1);
        canvas.fill_with_outline(&text, WHITE, color.darken(0.6), 0.02);
    }
}
