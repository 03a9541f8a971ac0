//! The blackjack table, and the animations that a client plays in a card game's form.

use std::f64::consts::PI;
use std::fmt::Write;

use minislots::games::reel_slots::view::{Animation, FlatMesh, Playback, Vertex};
use minislots::placement::cards::theme::{CARD_ASPECT, DEAL_WINDOW, FLIP_INTERVAL, TIMER_ASPECT};

const SEGMENT_COUNT: usize = 20;
/// The table is half an ellipse with these radii along x and z, around the middle of its straight edge.
const RADII: (f64, f64) = (1.45, 1.6);
const BACK_Z: f64 = 0.7;
/// The scale of the outline and the height of each ring, from the felt's edge over the rail to the floor.
const RINGS: [(f64, f64); 9] = [
    (0.92, 0.35),
    (0.93, 0.40),
    (0.98, 0.41),
    (1.0, 0.37),
    (0.99, 0.28),
    (0.95, 0.18),
    (0.45, 0.16),
    (0.4, -0.42),
    (0.55, -0.5),
];
const RAIL_RING_COUNT: usize = 4;
/// The height of the felt's region in the texture, as a fraction.
const FELT_FRACTION: f64 = 320.0 / 360.0;

/// The file name and the contents of each mesh.
pub fn build_meshes() -> Vec<(String, Vec<u8>)> {
    let flips = (0..5).map(|index| (format!("flip_{index}.b3d"), build_flip(f64::from(index) * FLIP_INTERVAL)));
    let others = [("deal.b3d", build_deal()), ("timer.b3d", build_timer()), ("table.obj", build_table().into_bytes())];
    let meshes = flips.chain(others.map(|(name, bytes)| (name.to_owned(), bytes)));
    meshes.map(|(name, bytes)| (format!("minislots_cards_{name}"), bytes)).collect()
}

/// A quad of `size` in a `window`, with keyframes of x, y, and the scale along both.
fn animate_quad(window: (f64, f64), size: (f64, f64), keyframes: impl Iterator<Item = (f64, [f64; 4])>) -> Vec<u8> {
    let mut mesh = FlatMesh::new(window.0, window.1, 1);
    let create_vertex = |(u, v): (f64, f64)| Vertex { x: (u - 0.5) * size.0, y: (0.5 - v) * size.1, u, v };
    mesh.add_polygon(0, &[(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(create_vertex), true);
    // The client fits its camera to the first frame, which therefore has no transform.
    let keyframes = [(0.0, [0.0, 0.0, 1.0, 1.0])].into_iter().chain(keyframes);
    mesh.encode(&Animation::Transform(keyframes.collect()), Playback::Once)
}

/// The card turns face up after `delay` seconds.
fn build_flip(delay: f64) -> Vec<u8> {
    let keyframes = [(0.001, 0.0), (delay + 0.002, 0.0), (delay + 0.09, 0.75), (delay + 0.18, 1.0)];
    let size = (1.0, CARD_ASPECT);
    animate_quad(size, size, keyframes.into_iter().map(|(seconds, width)| (seconds, [0.0, 0.0, width, 1.0])))
}

/// The card grows as it slides from the window's top right corner to its bottom left one.
fn build_deal() -> Vec<u8> {
    let (width, height) = (DEAL_WINDOW.0, DEAL_WINDOW.1 * CARD_ASPECT);
    let keyframes = (0..=8).map(|step| {
        let progress = 1.0 - (1.0 - f64::from(step) / 8.0).powi(2);
        let (x, y) = (width / 2.0 - progress * (width - 0.5), height / 2.0 - progress * (height - CARD_ASPECT / 2.0));
        (0.001 + 0.03 * f64::from(step), [x, y, progress, progress])
    });
    animate_quad((width, height), (1.0, CARD_ASPECT), keyframes)
}

/// A bar that shrinks toward its center in one second.
fn build_timer() -> Vec<u8> {
    let (size, keyframes) = ((TIMER_ASPECT, 1.0), [(0.001, [0.0, 0.0, 1.0, 1.0]), (1.0, [0.0, 0.0, 0.0, 1.0])]);
    animate_quad(size, size, keyframes.into_iter())
}

/// Returns Wavefront OBJ. The players stand toward -z.
fn build_table() -> String {
    let build_ring = |(scale, y): (f64, f64)| -> Vec<[f64; 3]> {
        let back_z = BACK_Z - (1.0 - scale) * 0.6;
        let get_point =
            |(sin, cos): (f64, f64)| [RADII.0 * scale * cos, y, back_z - (RADII.1 * scale - BACK_Z + back_z) * sin];
        (0..=SEGMENT_COUNT).map(|segment| get_point((PI * segment as f64 / SEGMENT_COUNT as f64).sin_cos())).collect()
    };
    let mut text = String::from("o table\n");
    let mut add_face = |points: &[[f64; 3]], get_uv: &dyn Fn([f64; 3]) -> (f64, f64)| {
        // The engine mirrors x as it loads the file, and computes the normals.
        for &point @ [x, y, z] in points {
            let (u, v) = get_uv(point);
            writeln!(text, "v {:.3} {y:.3} {z:.3}\nvt {u:.3} {v:.3}", -x).expect("writing to a string");
        }
        let corners: String = (1..=points.len()).map(|index| format!(" -{index}/-{index}")).collect();
        writeln!(text, "f{corners}").expect("writing to a string");
    };
    let rings = RINGS.map(build_ring);
    add_face(&rings[0], &|[x, _, z]| (0.5 + x / RADII.0 / 2.0, 1.0 - (BACK_Z - z) / RADII.1 * FELT_FRACTION));
    for (index, [inner, outer]) in rings.array_windows().enumerate() {
        for segment in 0..=SEGMENT_COUNT {
            let next = (segment + 1) % (SEGMENT_COUNT + 1);
            let uv = (if index < RAIL_RING_COUNT { 0.25 } else { 0.75 }, 0.05);
            add_face(&[inner[segment], outer[segment], outer[next], inner[next]], &|_| uv);
        }
    }
    text
}
