//! A copy of the reels on the player's HUD. The lever is so close to the machine that the blocks can be out of view.

use super::view::{LeverSlotsView, SpinPlayback};
use crate::common::Money;
use crate::formspec::{CombinedTexture, Rect, panel};
use crate::host::Host;
use crate::placement::station::outcome::Outcome;
use crate::placement::station::overlay::{add_outcome, create_overlay, show_overlay};
use crate::tr;

const CELL_SIZE: f64 = 1.55;
/// Between the crosshair and the hotbar.
const TOP: f64 = 8.65;
/// `minislots_reel_blur.png` has three frames of eight reels.
const BLUR_FRAME_COUNT: u32 = 3;
const BLUR_REEL_PIXELS: (f64, f64) = (32.0, 192.0);

/// Shows the reels that have stopped, and after the last one the result.
pub fn show_reels(host: &mut Host, view: &LeverSlotsView, playback: &SpinPlayback) {
    let (reel_count, stopped_count) = (view.rules.reel_count, playback.stopped_reel_count);
    let (width, height) = (CELL_SIZE * reel_count as f64, CELL_SIZE * view.rules.row_count as f64);
    let (window, mut overlay) = (Rect::new(-width / 2.0, TOP, width, height), create_overlay());
    overlay.add_box(window.resize_centered(width + 0.44, height + 0.44), "#f5c851ff");
    overlay.add_box(window.resize_centered(width + 0.16, height + 0.16), "#2a1002ff");
    if stopped_count < reel_count {
        let (reel_width, strip_height) = BLUR_REEL_PIXELS;
        let blur = CombinedTexture::new(reel_width * reel_count as f64, strip_height)
            .with_layer("minislots_reel_blur.png", 0.0, 0.0, reel_width * 8.0, strip_height)
            .into_texture();
        panel::add_sprite(&mut overlay, window, &blur, BLUR_FRAME_COUNT, 150);
    }
    // Reel by reel, so that each stop only appends elements.
    for cell in (0..stopped_count).flat_map(|reel| (reel..view.rules.count_cells()).step_by(reel_count)) {
        let (reel, row) = ((cell % reel_count) as f64, (cell / reel_count) as f64);
        let rect = Rect::new(window.x + CELL_SIZE * reel, TOP + CELL_SIZE * row, CELL_SIZE, CELL_SIZE);
        let texture = &view.symbol_textures[usize::from(playback.spin.screen[cell])];
        if view.is_paid_cell(playback, cell) {
            overlay.add_image(rect, texture.clone());
            overlay.add_image(rect, "minislots_ring.png");
        } else if stopped_count == reel_count && playback.spin.win > Money::ZERO {
            overlay.add_image(rect, format!("{texture}^[multiply:#666"));
        } else {
            overlay.add_image(rect, texture.clone());
        }
    }
    let seconds = if stopped_count < reel_count {
        view.rules.get_spin_seconds() + 1.0
    } else {
        let (outcome, spin) = (Outcome { stake: view.rules.price, win: playback.spin.win }, &playback.spin);
        let detail = match spin.win {
            Money::ZERO => {
                let min_count = view.rules.iter_payouts().next().map_or(0, |(count, _)| count);
                tr!("A payout needs @1 x @2", min_count, view.winning_symbol_name.clone())
            }
            win if outcome.is_profit() => tr!("@1 pays @2", view.describe_match(spin), win),
            win => tr!("@1 pays back @2", view.describe_match(spin), win),
        };
        add_outcome(&mut overlay, outcome, detail)
    };
    show_overlay(host, &playback.player, &overlay, seconds);
}
