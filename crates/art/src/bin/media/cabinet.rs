//! The cabinet mesh: a side profile extruded along x between two raised side walls.
//!
//! Faces use the same UV regions of `cabinet_graphics` as the original mod's cabinet.

use std::fmt::Write;

/// A vertex of the side profile, in nodes. The front faces -z.
struct ProfileVertex {
    /// (z, y) on the side walls.
    wall: (f32, f32),
    /// (z, y) on the panels between the side walls.
    panel: (f32, f32),
    /// The V coordinate in the texture's front column, from the bottom, in units of 1/512.
    v: f32,
}

const fn make_vertex(wall: (f32, f32), panel: (f32, f32), v: f32) -> ProfileVertex {
    ProfileVertex { wall, panel, v }
}

const PROFILE: [ProfileVertex; 13] = [
    // Base and belly glass.
    make_vertex((-0.40, -0.50), (-0.38, -0.50), 128.0),
    make_vertex((-0.40, -0.40), (-0.38, -0.40), 141.0),
    make_vertex((-0.35, -0.36), (-0.31, -0.37), 144.0),
    make_vertex((-0.35, 0.33), (-0.31, 0.37), 244.0),
    // Button deck.
    make_vertex((-0.50, 0.42), (-0.48, 0.44), 247.0),
    make_vertex((-0.50, 0.53), (-0.48, 0.51), 256.0),
    make_vertex((-0.19, 0.66), (-0.15, 0.63), 276.0),
    // Screen.
    make_vertex((-0.09, 1.27), (-0.03, 1.30), 372.0),
    // Marquee.
    make_vertex((-0.21, 1.30), (-0.19, 1.31), 373.0),
    make_vertex((-0.25, 1.47), (-0.23, 1.465), 383.5),
    make_vertex((-0.22, 1.50), (-0.20, 1.49), 384.0),
    // Top and back.
    make_vertex((0.50, 1.50), (0.50, 1.49), 384.0),
    make_vertex((0.50, -0.50), (0.50, -0.50), 128.0),
];
const SCREEN_STRIP: usize = 6;
const MARQUEE_UNDERSIDE_STRIP: usize = 7;
const TOP_STRIP: usize = 10;
const BACK_STRIP: usize = 11;
const BOTTOM_STRIP: usize = 12;
/// The distance of a layer from the body, in nodes, which prevents z-fighting.
const LAYER_OFFSET: f32 = 0.004;
const HALF_WIDTH: f32 = 0.484_375;
/// Scaled so that the marquee, which overhangs, also maps inside the side face's UV region.
const U_PER_DEPTH: f32 = 0.227;

type Point = [f32; 3];
type Face = Vec<(Point, [f32; 2])>;

/// Returns the cross section at each x: chamfer, side wall (twice) and panel, then the same mirrored.
fn build_cross_sections() -> Vec<Vec<Point>> {
    let build_section = |x: f32, get_position: fn(&ProfileVertex) -> (f32, f32)| {
        PROFILE.iter().map(get_position).map(|(z, y)| [x, y, z]).collect()
    };
    let chamfer =
        |vertex: &ProfileVertex| (vertex.wall.0.midpoint(vertex.panel.0), vertex.wall.1.midpoint(vertex.panel.1));
    let build_half = |side: f32| -> [Vec<Point>; 4] {
        [
            build_section(side * HALF_WIDTH, chamfer),
            build_section(side * 0.472, |vertex| vertex.wall),
            build_section(side * 0.448, |vertex| vertex.wall),
            build_section(side * 0.436, |vertex| vertex.panel),
        ]
    };
    build_half(-1.0).into_iter().chain(build_half(1.0).into_iter().rev()).collect()
}

/// Returns the UV of the vertex at `vertex_index` of `PROFILE`, on the quad strip that starts at `strip_index`.
fn compute_strip_uv(strip_index: usize, vertex_index: usize, [x, y, z]: Point) -> [f32; 2] {
    // Inset slightly, so that pixels of adjacent regions do not bleed in at an edge.
    let width_offset = 0.125 - 0.124 * x / HALF_WIDTH;
    let depth_u = 0.501 + (0.5 - z) * U_PER_DEPTH;
    match strip_index {
        // The texture has no region for the underside of the marquee, so it uses the plain top row.
        MARQUEE_UNDERSIDE_STRIP => [0.75 + width_offset, 0.749],
        TOP_STRIP => [depth_u, 0.75 + width_offset],
        BACK_STRIP => [0.25 + 0.25 - width_offset, convert_y_to_v(y)],
        BOTTOM_STRIP => [depth_u, 0.25 - width_offset],
        _ => [0.75 + width_offset, (PROFILE[vertex_index].v / 512.0).clamp(0.251, 0.749)],
    }
}

fn convert_y_to_v(y: f32) -> f32 {
    0.251 + (y + 0.5) * 0.249
}

fn build_faces() -> Vec<Face> {
    let sections = build_cross_sections();
    let mut faces = Vec::new();
    for pair in sections.windows(2) {
        for strip_index in 0..PROFILE.len() {
            let next = (strip_index + 1) % PROFILE.len();
            let corners = [(0, strip_index), (0, next), (1, next), (1, strip_index)];
            faces.push(
                corners
                    .map(|(side, vertex_index)| {
                        (
                            pair[side][vertex_index],
                            compute_strip_uv(strip_index, vertex_index, pair[side][vertex_index]),
                        )
                    })
                    .to_vec(),
            );
        }
    }
    for (section, start, direction) in [(&sections[0], 0.249, -1.0), (&sections[sections.len() - 1], 0.501, 1.0)] {
        for edge in section[..=TOP_STRIP].windows(2) {
            let project_to_back = |[x, y, _]: Point| [x, y, 0.5];
            let mut corners = [edge[0], edge[1], project_to_back(edge[1]), project_to_back(edge[0])];
            if direction < 0.0 {
                corners.reverse();
            }
            let compute_uv = |[_, y, z]: Point| [start + direction * (0.5 - z) * U_PER_DEPTH, convert_y_to_v(y)];
            faces.push(corners.map(|point| (point, compute_uv(point))).to_vec());
        }
    }
    faces
}

/// Returns the unit normal of a counterclockwise quad, from the cross product of its diagonals.
fn compute_normal(face: &Face) -> Point {
    let get_diagonal = |from: usize| [0, 1, 2].map(|axis| face[from + 2].0[axis] - face[from].0[axis]);
    let (a, b) = (get_diagonal(0), get_diagonal(1));
    let cross = [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
    let length = cross.iter().map(|component| component * component).sum::<f32>().sqrt();
    cross.map(|component| component / length)
}

/// The faces of the front, moved `offset` toward the viewer, with UVs that span only the atlas's front column.
fn build_front_layer(offset: f32) -> Vec<Face> {
    let is_front = |face: &Face| face.iter().all(|(_, [u, _])| *u > 0.75);
    let move_vertex = |([x, y, z], [u, v]): (Point, [f32; 2])| {
        ([x, y + offset / 2.0, z - offset], [(u - 0.75) * 4.0, (v - 0.25) * 2.0])
    };
    build_faces().into_iter().filter(is_front).map(|face| face.into_iter().map(move_vertex).collect()).collect()
}

/// A quad just in front of the reels on the screen, which span pixels 396 to 500 and rows 147 to 219 of the atlas.
fn build_reel_layer() -> Face {
    let (bottom, top) = (&PROFILE[SCREEN_STRIP], &PROFILE[SCREEN_STRIP + 1]);
    let half_width = 52.0 / 512.0 / 0.124 * HALF_WIDTH;
    let create_vertex = |(u, v): (f32, f32)| {
        let fraction = (512.0 - 219.0 + 72.0 * v - bottom.v) / (top.v - bottom.v);
        let interpolate = |start: f32, end: f32| start + (end - start) * fraction;
        let (z, y) = (interpolate(bottom.panel.0, top.panel.0), interpolate(bottom.panel.1, top.panel.1));
        ([half_width * (1.0 - 2.0 * u), y, z - LAYER_OFFSET], [u, v])
    };
    [(1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0)].map(create_vertex).to_vec()
}

/// The cabinet, with three materials: the body, the attract lights and the attract reels.
pub fn build_cabinet_obj(scale: f32) -> String {
    let is_on_edge = |face: &Face| face.iter().all(|(_, [u, _])| *u < 0.1) || face.iter().all(|(_, [u, _])| *u > 0.9);
    let lights = build_front_layer(LAYER_OFFSET).into_iter().filter(is_on_edge).collect();
    build_obj(&[build_faces(), lights, vec![build_reel_layer()]], scale)
}

/// The cover of a cabinet that takes no bet.
pub fn build_cover_obj(scale: f32) -> String {
    build_obj(&[build_front_layer(3.0 * LAYER_OFFSET)], scale)
}

/// Returns the faces of each material as Wavefront OBJ, scaled by `scale` about the bottom of the node's front.
fn build_obj(materials: &[Vec<Face>], scale: f32) -> String {
    let mut lines: Vec<String> = Vec::new();
    // Deduplicates the `v`, `vt` and `vn` lines, and returns the 1-based index among lines of that `kind`.
    let mut intern_line = |kind: &str, values: &[f32]| {
        let prefix = format!("{kind} ");
        let values: Vec<_> = values.iter().map(|value| ((value * 1e4).round() / 1e4 + 0.0).to_string()).collect();
        let line = prefix.clone() + &values.join(" ");
        if !lines.contains(&line) {
            lines.push(line.clone());
        }
        lines.iter().filter(|other| other.starts_with(&prefix)).take_while(|other| **other != line).count() + 1
    };
    let mut body = String::new();
    for (index, faces) in materials.iter().enumerate() {
        writeln!(body, "g layer{index}\nusemtl layer{index}").expect("writing to a string");
        for face in faces {
            let normal_index = intern_line("vn", &compute_normal(face));
            body += "f";
            for ([x, y, z], uv) in face {
                let position_index = intern_line("v", &[x * scale, (y + 0.5) * scale - 0.5, (z + 0.5) * scale - 0.5]);
                write!(body, " {position_index}/{}/{normal_index}", intern_line("vt", uv))
                    .expect("writing to a string");
            }
            body += "\n";
        }
    }
    format!("o cabinet\n{}\ns off\n{body}", lines.join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mesh_is_closed_and_its_normals_point_outward() {
        // By the divergence theorem, each axis gives the same volume only for a closed, consistently wound surface.
        let compute_volume = |axis: usize| -> f32 {
            let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
            let compute_prism_volume = |[a, b, vertex]: [Point; 3]| {
                let area = (b[u] - a[u]) * (vertex[v] - a[v]) - (b[v] - a[v]) * (vertex[u] - a[u]);
                area * (a[axis] + b[axis] + vertex[axis] + 30.0) / 6.0
            };
            build_faces()
                .iter()
                .map(|f| {
                    compute_prism_volume([f[0].0, f[1].0, f[2].0]) + compute_prism_volume([f[0].0, f[2].0, f[3].0])
                })
                .sum()
        };
        assert!((1.0..2.0).contains(&compute_volume(0)), "{}", compute_volume(0));
        assert!(
            (compute_volume(0) - compute_volume(1)).abs() < 1e-3
                && (compute_volume(0) - compute_volume(2)).abs() < 1e-3
        );
    }

    #[test]
    fn mesh_fits_in_two_nodes() {
        for ([x, y, z], _) in build_faces().concat() {
            assert!(x.abs() <= 0.5 && z.abs() <= 0.5 && (-0.5..=1.5).contains(&y));
        }
    }
}
