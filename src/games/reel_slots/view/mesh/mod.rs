//! Generated meshes. The client plays their animations, so a whole spin needs only one form.
//!
//! They depend on a machine's rows, cell size and timing, so [`machine_meshes`] generates them at server start.
//! [`reel`], [`wheel`] and [`effects`] define geometry and keyframes, and [`b3d`] encodes the [`file`]. A `model[]` element fits its
//! camera once, to the bounding box at the first frame, so each animated mesh has a bounding box equal to its visible
//! window, with all visible polygons on the front face. The jackpot [`sign`] is a static mesh shown in the world.

mod b3d;
pub(super) mod effects;
mod file;
mod machine_meshes;
mod reel;
pub(super) mod sign;
mod wheel;

pub use b3d::{Animation, FlatMesh, Playback, Vertex};
pub use file::Mesh;
pub(super) use machine_meshes::MachineMeshes;
pub use wheel::{WHEEL_SPIN_SECONDS, count_sectors};
