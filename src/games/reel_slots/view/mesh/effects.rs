//! The meshes of the win presentation. Each has one material, and a cycle of one second that a form's `speed` scales.

use std::f64::consts::TAU;

use once_cell::sync::Lazy;

use super::b3d::{Animation, FlatMesh, Playback};
use super::file::Mesh;

/// The largest scale of a pulsing image. Its element is this much larger than the image.
pub const PULSE_SCALE: f64 = 1.18;
/// The width of a counter's digit, divided by its height.
pub const DIGIT_ASPECT_RATIO: f64 = 0.6;
/// The revolutions of a counter's first, second and later digits before their final one.
const DIGIT_REVOLUTIONS: [usize; 3] = [0, 1, 3];

/// The meshes that depend on no machine.
pub struct SharedMeshes {
    /// At index `10 * position + digit`, for each position of `DIGIT_REVOLUTIONS`.
    digits: Vec<Mesh>,
    /// A square that pulses.
    pub pulse: Mesh,
    /// A square that rotates.
    pub rotation: Mesh,
    /// A square whose texture scrolls downward.
    pub scroll: Mesh,
}

pub static SHARED_MESHES: Lazy<SharedMeshes> = Lazy::new(|| SharedMeshes {
    digits: itertools::iproduct!(DIGIT_REVOLUTIONS, 0..10)
        .map(|(revolutions, digit)| build_digit_mesh(10 * revolutions + digit))
        .collect(),
    pulse: build_pulse_mesh(1.0),
    rotation: encode_mesh(
        create_square_strip(1),
        &Animation::Rotation(sample_keyframes(24, |time| time * TAU)),
        Playback::Loop,
    ),
    scroll: encode_mesh(
        create_square_strip(2),
        &Animation::Translation(sample_keyframes(1, |time| time)),
        Playback::Loop,
    ),
});

impl SharedMeshes {
    /// The mesh that counts from 0 to `digit`. `position` is 0 for the most significant digit.
    pub fn get_digit_mesh(&self, position: usize, digit: u8) -> &Mesh {
        &self.digits[10 * position.min(DIGIT_REVOLUTIONS.len() - 1) + usize::from(digit)]
    }

    pub fn iter(&self) -> impl Iterator<Item = &Mesh> {
        self.digits.iter().chain([&self.pulse, &self.rotation, &self.scroll])
    }
}

/// An image of this `aspect_ratio` that grows to [`PULSE_SCALE`] and shrinks again.
pub fn build_pulse_mesh(aspect_ratio: f64) -> Mesh {
    let mut mesh = FlatMesh::new(aspect_ratio * PULSE_SCALE, PULSE_SCALE, 1);
    mesh.add_quad(0, aspect_ratio, -0.5, 1.0, f64::MAX);
    let compute_scale = |time: f64| 1.0 + (PULSE_SCALE - 1.0) * (1.0 - (time * TAU).cos()) / 2.0;
    encode_mesh(mesh, &Animation::Scale(sample_keyframes(12, compute_scale)), Playback::Loop)
}

/// An image of this `aspect_ratio` that is visible only from `start_seconds` to `end_seconds`, at a `speed` of 1.
pub fn build_timed_mesh(aspect_ratio: f64, start_seconds: f64, end_seconds: f64) -> Mesh {
    const SLIDE_SECONDS: f64 = 0.1;
    let mut mesh = FlatMesh::new(aspect_ratio, 1.0, 1);
    mesh.add_quad(0, aspect_ratio, 0.6, 1.0, f64::MAX);
    let keyframes = vec![
        (0.0, 0.0),
        (start_seconds, 0.0),
        (start_seconds + SLIDE_SECONDS, 1.1),
        (end_seconds - SLIDE_SECONDS, 1.1),
        (end_seconds, 2.2),
    ];
    encode_mesh(mesh, &Animation::Translation(keyframes), Playback::Once)
}

/// Scrolls a texture with the digits 0 to 9, from the bottom up, by `step_count` digits.
fn build_digit_mesh(step_count: usize) -> Mesh {
    let (mut mesh, distance) = (FlatMesh::new(DIGIT_ASPECT_RATIO, 1.0, 1), step_count as f64);
    for first_step in (0..=step_count).step_by(10) {
        mesh.add_quad(0, DIGIT_ASPECT_RATIO, first_step as f64 - 0.5, 10.0, distance + 0.5);
    }
    let keyframes = sample_keyframes(8, |time| distance * (1.0 - (1.0 - time).powf(1.5)));
    encode_mesh(mesh, &Animation::Translation(keyframes), Playback::Once)
}

/// A square window, filled by the lowest of `square_count` stacked squares.
fn create_square_strip(square_count: u32) -> FlatMesh {
    let mut mesh = FlatMesh::new(1.0, 1.0, 1);
    (0..square_count).for_each(|index| mesh.add_quad(0, 1.0, f64::from(index) - 0.5, 1.0, f64::MAX));
    mesh
}

fn sample_keyframes(interval_count: u32, compute_value: impl Fn(f64) -> f64) -> Vec<(f64, f64)> {
    let times = (0..=interval_count).map(|index| f64::from(index) / f64::from(interval_count));
    times.map(|time| (time, compute_value(time))).collect()
}

fn encode_mesh(mesh: FlatMesh, animation: &Animation, playback: Playback) -> Mesh {
    Mesh::new(mesh.encode(animation, playback), "b3d")
}
