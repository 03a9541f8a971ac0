//! The mesh of the prize wheel. Each sector has its own material, so the order of the textures selects the prize.
//!
//! Sector 0 starts at the pointer, on the right. The animation ends on a half revolution, with sector `sector_count /
//! 2` at the pointer.

use std::f64::consts::{PI, TAU};

use super::b3d::{Animation, FlatMesh, Playback, Vertex};

/// The duration of the wheel's animation.
pub const WHEEL_SPIN_SECONDS: f64 = 5.0;
const REVOLUTIONS: f64 = 4.5;

/// The smallest multiple of `prize_count` that is even and at least 8. Prizes repeat to fill the sectors.
pub fn count_sectors(prize_count: usize) -> usize {
    (1..)
        .map(|copies| copies * prize_count)
        .find(|sector_count| *sector_count >= 8 && sector_count % 2 == 0)
        .unwrap_or(prize_count)
}

/// A sector's texture spans the hub to the rim, and its height equals the sector's chord.
pub fn build_mesh(sector_count: usize) -> Vec<u8> {
    let mut mesh = FlatMesh::new(2.0, 2.0, sector_count);
    let half_angle = PI / sector_count as f64;
    for sector in 0..sector_count {
        let center_angle = TAU * sector as f64 / sector_count as f64;
        let create_vertex = |radius: f64, angle_fraction: f64| {
            let angle = angle_fraction * half_angle;
            let (u, v) = (radius * angle.cos(), 0.5 - radius * angle.sin() / (2.0 * half_angle.sin()));
            Vertex { x: radius * (center_angle + angle).cos(), y: radius * (center_angle + angle).sin(), u, v }
        };
        mesh.add_polygon(
            sector,
            &[
                create_vertex(0.0, 0.0),
                create_vertex(1.0, 1.0),
                create_vertex(1.0, 0.33),
                create_vertex(1.0, -0.33),
                create_vertex(1.0, -1.0),
            ],
            false,
        );
    }
    let create_keyframe = |step| {
        let t = f64::from(step) / 100.0;
        (WHEEL_SPIN_SECONDS * t, TAU * REVOLUTIONS * (1.0 - (1.0 - t).powi(2)))
    };
    mesh.encode(&Animation::Rotation((0..=100).map(create_keyframe).collect()), Playback::Once)
}
