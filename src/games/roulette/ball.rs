//! The selector's path as the motion of a ball, which clients play with one packet for each row.

use super::rules::RouletteSpin;
use crate::host::BallSegment;
use crate::placement::station::Layout;

/// From the center of a cell up to the center of the ball, in nodes.
const BALL_HEIGHT: f64 = 0.85;

/// One segment for each row that the ball crosses, and a last one in which it rests for `rest_seconds`.
pub fn compute_ball_segments(spin: &RouletteSpin, layout: &Layout, rest_seconds: f64) -> Vec<BallSegment> {
    let get_point = |path_index: f64| {
        let [x, y, z] = layout.get_cell_pos(spin.get_path_cell(path_index as i64)).to_point();
        [x, y + BALL_HEIGHT, z]
    };
    let (row_length, end) = (f64::from(layout.grid_size.0), spin.get_path_position(spin.duration_seconds));
    let (mut segments, mut position) = (Vec::new(), spin.get_path_position(0.0));
    while position < end {
        let row_start = ((position + 0.5) / row_length).floor() * row_length;
        let (first, second) = (get_point(row_start), get_point(row_start + 1.0));
        let scale_direction = |length: f64| [0, 1, 2].map(|axis| (second[axis] - first[axis]) * length);
        let (offset, next_position) = (scale_direction(position - row_start), end.min(row_start + row_length - 0.5));
        let delay = spin.get_arrival_time(position);
        segments.push(BallSegment {
            delay,
            duration: spin.get_arrival_time(next_position) - delay,
            start: [0, 1, 2].map(|axis| first[axis] + offset[axis]),
            velocity: scale_direction(spin.get_deceleration() * (spin.duration_seconds - delay)),
            acceleration: scale_direction(-spin.get_deceleration()),
        });
        position = next_position;
    }
    let (delay, zero) = (spin.duration_seconds, [0.0; 3]);
    segments.push(BallSegment {
        delay,
        duration: rest_seconds,
        start: get_point(end),
        velocity: zero,
        acceleration: zero,
    });
    segments
}
