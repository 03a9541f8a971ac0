//! The lever mesh of a slots station: a hub, a rod and a knob, each a surface of revolution. Its back faces +z.

use std::f32::consts::{PI, TAU};
use std::fmt::Write;

/// The angle from vertical, in degrees, of each of the three lever positions.
pub const ANGLES: [f32; 3] = [22.0, 75.0, 130.0];
const SEGMENT_COUNT: usize = 12;
const ROD_LENGTH: f32 = 0.62;
const KNOB_RADIUS: f32 = 0.19;

/// Returns the mesh as Wavefront OBJ, with one group per texture.
pub fn build_obj(angle: f32) -> String {
    // Profiles are (radius, distance along the axis).
    let hub = vec![(0.34, -0.14), (0.34, -0.06), (0.2, -0.04), (0.17, 0.06), (0.0, 0.1)];
    let rod = vec![(0.045, 0.0), (0.045, ROD_LENGTH)];
    let knob = (0..=6)
        .map(|ring| (PI * ring as f32 / 6.0).sin_cos())
        .map(|(sin, cos)| (KNOB_RADIUS * sin, ROD_LENGTH - KNOB_RADIUS * cos));
    let (mut text, mut vertex_count) = (String::from("o lever\n"), 0);
    for (name, tilt, profile) in [("boss", 90.0, hub), ("rod", angle, rod), ("knob", angle, knob.collect())] {
        let (tilt_sin, tilt_cos) = f32::to_radians(tilt).sin_cos();
        writeln!(text, "g {name}").expect("writing to a string");
        for (ring, (radius, axial)) in profile.iter().enumerate() {
            for segment in 0..SEGMENT_COUNT {
                let (sin, cos) = (TAU * segment as f32 / SEGMENT_COUNT as f32).sin_cos();
                let (x, radial) = (radius * sin, radius * cos);
                let (y, z) = (axial * tilt_cos + radial * tilt_sin, 0.36 - axial * tilt_sin + radial * tilt_cos);
                let (u, v) = (0.5 + 0.3 * sin, 0.2 + 0.6 * ring as f32 / (profile.len() - 1) as f32);
                writeln!(text, "v {x:.3} {y:.3} {z:.3}\nvt {u:.2} {v:.2}").expect("writing to a string");
            }
        }
        for quad in 0..(profile.len() - 1) * SEGMENT_COUNT {
            let (current, next) =
                (vertex_count + quad + 1, vertex_count + quad - quad % SEGMENT_COUNT + (quad + 1) % SEGMENT_COUNT + 1);
            let corners = [current, next, next + SEGMENT_COUNT, current + SEGMENT_COUNT]
                .map(|corner| format!("{corner}/{corner}"));
            writeln!(text, "f {}", corners.join(" ")).expect("writing to a string");
        }
        vertex_count += profile.len() * SEGMENT_COUNT;
    }
    text
}
