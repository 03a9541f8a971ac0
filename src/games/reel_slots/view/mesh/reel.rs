//! The mesh of one reel's spin: the initial symbols, a blur and the final symbols, translated downward. Lengths are in
//! cell heights.
//!
//! Materials, from bottom to top: the initial symbols (one more at a half stop), the blur, and the final symbols.

use std::f64::consts::PI;

use super::b3d::{Animation, FlatMesh, Playback};
use crate::games::reel_slots::view::parts::BLUR_CELL_COUNT;

/// The nominal top speed.
const CELLS_PER_SECOND: f64 = 18.0;
/// The distance that a reel travels past its stop before it settles.
const OVERSHOOT: f64 = 0.16;

#[derive(Clone, Debug)]
pub struct ReelShape {
    pub row_count: usize,
    pub width: f64,
    /// The width and height of a symbol's image.
    pub symbol_size: (f64, f64),
}

impl ReelShape {
    /// The number of final symbols that become visible. This includes the one above the window at a half stop, or if
    /// the overshoot reveals it.
    pub fn count_final_symbols(&self, is_half_stop: bool) -> usize {
        self.row_count + usize::from(is_half_stop || (1.0 - self.symbol_size.1) / 2.0 < OVERSHOOT)
    }
}

pub fn build_mesh(shape: &ReelShape, duration: f64, from_half: bool, to_half: bool) -> Vec<u8> {
    let (row_count, initial_count, final_count) =
        (shape.row_count as f64, shape.row_count + usize::from(from_half), shape.count_final_symbols(to_half));
    let get_half_offset = |is_half| if is_half { 0.5 } else { 0.0 };
    let distance = (CELLS_PER_SECOND * (duration - 0.5)).round().max(row_count + 3.0);
    let mut mesh = FlatMesh::new(shape.width, row_count, initial_count + 1 + final_count);
    let (initial_bottom, final_bottom) =
        (-row_count / 2.0 - get_half_offset(from_half), distance - row_count / 2.0 - get_half_offset(to_half));
    let (width, height) = shape.symbol_size;
    for (first_material, count, bottom) in
        [(0, initial_count, initial_bottom), (initial_count + 1, final_count, final_bottom)]
    {
        for cell in 0..count {
            mesh.add_quad(first_material + cell, width, bottom + cell as f64 + (1.0 - height) / 2.0, height, f64::MAX);
        }
    }
    let mut bottom = initial_bottom + initial_count as f64;
    while bottom < final_bottom {
        mesh.add_quad(initial_count, shape.width, bottom, BLUR_CELL_COUNT as f64, final_bottom);
        bottom += BLUR_CELL_COUNT as f64;
    }
    mesh.encode(&Animation::Translation(compute_keyframes(duration, distance)), Playback::Once)
}

/// Keyframes over `duration` seconds: accelerate, hold the speed, decelerate past `distance`, and settle back.
fn compute_keyframes(duration: f64, distance: f64) -> Vec<(f64, f64)> {
    let [acceleration_time, deceleration_time, settle_time] = [0.22, 0.5, 0.16].map(|phase| phase * duration.min(1.0));
    let (peak_distance, peak_time) = (distance + OVERSHOOT, duration - settle_time);
    let speed = peak_distance / (peak_time - acceleration_time / 2.0 - deceleration_time / 2.0);
    let sample_unit_interval =
        |count: u32, first_step: u32| (first_step..=count).map(move |step| f64::from(step) / f64::from(count));
    let accelerating =
        sample_unit_interval(5, 0).map(|t| (acceleration_time * t, speed * acceleration_time / 2.0 * t * t));
    let decelerating = sample_unit_interval(12, 0).map(|t| {
        (peak_time - deceleration_time * (1.0 - t), peak_distance - speed * deceleration_time / 2.0 * (1.0 - t).powi(2))
    });
    let settling = sample_unit_interval(5, 1)
        .map(|t| (peak_time + settle_time * t, distance + OVERSHOOT * (1.0 + (PI * t).cos()) / 2.0));
    accelerating.chain(decelerating).chain(settling).collect()
}
