//! Encodes a flat, animated mesh as a B3D file, with one frame per millisecond and one material per `TRIS` chunk.
//!
//! The engine plans to remove B3D in favor of glTF, but glTF needs 5.10 on both sides: an older client cannot load it,
//! and an older server rejects the extension as media. Clients from 5.5 and servers from 5.6.1 are supported, and every
//! release up to 5.17 loads B3D. Only this file depends on the format, apart from the extension and the frame rate.

/// Over four hours in. The engine can only loop, so holding the final pose until this frame simulates playing once.
const LAST_FRAME: i32 = 16_000_000;
/// The y of hidden vertices is divided by this at the first frame, to exclude them from the bounding box.
const HIDDEN_Y_DIVISOR: f32 = 65536.0;
/// The client renders the first frame from this distance, before it fits its 30° camera.
const INITIAL_CAMERA_DISTANCE: f64 = 50.0;

/// `x` to the right and `y` up from the window's center; `u` and `v` from the texture's top left.
#[derive(Clone, Copy)]
pub struct Vertex {
    pub x: f64,
    pub y: f64,
    pub u: f64,
    pub v: f64,
}

pub enum Animation {
    /// Keyframes of (seconds, downward offset).
    Translation(Vec<(f64, f64)>),
    /// Keyframes of (seconds, angle in radians).
    Rotation(Vec<(f64, f64)>),
    /// Keyframes of (seconds, [x, y, x scale, y scale]).
    Transform(Vec<(f64, [f64; 4])>),
    /// Keyframes of (seconds, scale factor).
    Scale(Vec<(f64, f64)>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Playback {
    Once,
    Loop,
}

pub struct FlatMesh {
    window_size: (f64, f64),
    scale: f64,
    vertices: Vec<u8>,
    vertex_count: i32,
    materials: Vec<Vec<u8>>,
    /// Encoded bone weights: of the vertices inside the window at the first frame, and of those outside it.
    bones: [Vec<u8>; 2],
}

impl FlatMesh {
    pub fn new(width: f64, height: f64, material_count: usize) -> Self {
        let scale = INITIAL_CAMERA_DISTANCE / (height / (2.0 * 15f64.to_radians().tan()) + width / 2.0);
        let (materials, bones) = (vec![Vec::new(); material_count], Default::default());
        let mut mesh =
            Self { window_size: (width, height), scale, vertices: Vec::new(), vertex_count: 0, materials, bones };
        // A degenerate triangle at the back makes the bounding box as large as the window and as deep as it is wide.
        let get_corner = |sign: f64| Vertex { x: sign * width / 2.0, y: sign * height / 2.0, u: 0.0, v: 0.0 };
        mesh.add_triangle_fan(0, &[get_corner(-1.0), get_corner(0.0), get_corner(1.0)], width / 2.0, false);
        mesh
    }

    /// Adds a convex polygon. If `is_hidden`, it may lie outside the window at the first frame.
    pub fn add_polygon(&mut self, material: usize, vertices: &[Vertex], is_hidden: bool) {
        self.add_triangle_fan(material, vertices, -self.window_size.0 / 2.0, is_hidden);
    }

    /// Adds a rectangle from `bottom` upward, clipped at `max_y`, and split at the top edge of the window.
    pub fn add_quad(&mut self, material: usize, width: f64, bottom: f64, height: f64, max_y: f64) {
        let (top, half_height) = ((bottom + height).min(max_y), self.window_size.1 / 2.0);
        for (low, high, is_hidden) in
            [(bottom.max(-half_height), top.min(half_height), false), (bottom.max(half_height), top, true)]
        {
            let create_vertex = |u: f64, y: f64| Vertex { x: (u - 0.5) * width, y, u, v: 1.0 - (y - bottom) / height };
            if low < high {
                let vertices = [(0.0, high), (1.0, high), (1.0, low), (0.0, low)].map(|(u, y)| create_vertex(u, y));
                self.add_polygon(material, &vertices, is_hidden);
            }
        }
    }

    fn add_triangle_fan(&mut self, material: usize, vertices: &[Vertex], depth: f64, is_hidden: bool) {
        let first_index = self.vertex_count;
        for vertex in vertices {
            let [x, y, z] = [vertex.x, vertex.y, depth].map(|length| (length * self.scale) as f32);
            self.vertices.extend(encode_floats(&[
                x,
                if is_hidden { y / HIDDEN_Y_DIVISOR } else { y },
                z,
                vertex.u as f32,
                vertex.v as f32,
            ]));
            self.bones[usize::from(is_hidden)]
                .extend([encode_ints(&[self.vertex_count]), encode_floats(&[1.0])].concat());
            self.vertex_count += 1;
        }
        for second_index in first_index + 1..self.vertex_count - 1 {
            self.materials[material].extend(encode_ints(&[first_index, second_index, second_index + 1]));
        }
    }

    pub fn encode(self, animation: &Animation, playback: Playback) -> Vec<u8> {
        let (key_flags, (motion_keys, last_frame)) = match animation {
            Animation::Translation(keyframes) => {
                (1, encode_keys(keyframes, playback, |offset| [0.0, -offset * self.scale, 0.0]))
            }
            Animation::Scale(keyframes) => (2, encode_keys(keyframes, playback, |factor| [factor, factor, 1.0])),
            Animation::Rotation(keyframes) => {
                (4, encode_keys(keyframes, playback, |angle| [(angle / 2.0).cos(), 0.0, 0.0, (angle / 2.0).sin()]))
            }
            Animation::Transform(keyframes) => {
                let to_key =
                    |[x, y, width, height]: [f64; 4]| [x * self.scale, y * self.scale, 0.0, width, height, 1.0];
                (3, encode_keys(keyframes, playback, to_key))
            }
        };
        let motion_keys = encode_chunk(b"KEYS", &[encode_ints(&[key_flags]), motion_keys]);
        let scale_keys = [(1, 1.0), (2, HIDDEN_Y_DIVISOR), (last_frame + 1, HIDDEN_Y_DIVISOR)]
            .map(|(frame, y)| [encode_ints(&[frame]), encode_floats(&[1.0, y, 1.0])].concat());
        let [visible_weights, hidden_weights] = self.bones;
        let hidden_node = encode_node(
            "wait",
            &[
                encode_chunk(b"BONE", &[hidden_weights]),
                encode_chunk(b"KEYS", &[encode_ints(&[2]), scale_keys.concat()]),
            ],
        );
        let moving_node = encode_node("move", &[encode_chunk(b"BONE", &[visible_weights]), motion_keys, hidden_node]);
        let triangles =
            self.materials.into_iter().flat_map(|triangles| encode_chunk(b"TRIS", &[encode_ints(&[-1]), triangles]));
        let vertex_chunk = encode_chunk(b"VRTS", &[encode_ints(&[0, 1, 2]), self.vertices]);
        let mesh_chunk = encode_chunk(b"MESH", &[encode_ints(&[-1]), vertex_chunk, triangles.collect()]);
        let animation_chunk = encode_chunk(b"ANIM", &[encode_ints(&[0, last_frame]), encode_floats(&[1000.0])]);
        let root_node = encode_node("root", &[mesh_chunk, animation_chunk, moving_node]);
        encode_chunk(b"BB3D", &[encode_ints(&[1]), root_node])
    }
}

/// Returns the encoded keys and the last frame.
fn encode_keys<T: Copy, const N: usize>(
    keyframes: &[(f64, T)],
    playback: Playback,
    to_key: impl Fn(T) -> [f64; N],
) -> (Vec<u8>, i32) {
    let frames = keyframes.iter().map(|(seconds, value)| ((seconds * 1000.0).round() as i32, *value));
    let held_pose = keyframes.last().filter(|_| playback == Playback::Once).map(|(_, value)| (LAST_FRAME, *value));
    let frames: Vec<_> = frames.chain(held_pose).collect();
    let encode_key =
        |&(frame, value): &(i32, T)| [encode_ints(&[frame + 1]), encode_floats(&to_key(value).map(|part| part as f32))];
    (frames.iter().flat_map(encode_key).flatten().collect(), frames.last().map_or(0, |(frame, _)| *frame))
}

fn encode_chunk(tag: &[u8; 4], parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [tag.to_vec(), encode_ints(&[body.len() as i32]), body].concat()
}

fn encode_node(name: &str, children: &[Vec<u8>]) -> Vec<u8> {
    let identity_transform = encode_floats(&[0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0]);
    encode_chunk(b"NODE", &[format!("{name}\0").into_bytes(), identity_transform, children.concat()])
}

fn encode_ints(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn encode_floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}
