//! Games that are built of blocks.
//!
//! A [`StationGame`] gives its [`StationSpec`] and the [`Layout`] of its blocks, and creates a [`StationInstance`] for
//! each [`StationPlacement`]. [`StationManager`] routes events to the instances and updates them.
//!
//! | Module | Job |
//! |---|---|
//! | `record`, `runtime` | What is stored of a station, and a station in memory |
//! | `construction`, `terrain` | Builds, repairs and removes stations, and stores the nodes that they replace |
//! | `block_renderer`, `blocks`, [`frame_lights`] | Sends the blocks that have changed |
//! | `viewers`, `hologram_hud`, [`hologram`] | Tracks nearby players, and sends them holograms |
//! | [`form`] | The parts that the stations' forms share |
//! | [`outcome`], [`overlay`] | Presents a win or a loss, in a form or on the HUD |
//! | `admin` | The admin command of each game |

mod admin;
mod block_renderer;
mod blocks;
mod construction;
pub mod form;
pub mod frame_lights;
mod game;
pub mod hologram;
mod hologram_hud;
mod layout;
mod manager;
pub mod outcome;
pub mod overlay;
mod placement;
mod record;
mod runtime;
pub mod spec;
mod station_set;
mod terrain;
pub mod timing;
mod viewers;

pub use admin::{DebugMode, get_admin_command};
pub use blocks::{Block, resolve_lamp_blocks};
pub use game::{RoundPhase, StationGame, StationInstance, StationQuery};
pub use layout::{GridSize, Layout, Shape};
pub use manager::StationManager;
pub use placement::{MAX_PLAYER_DISTANCE, StationPlacement};
pub use spec::{StationId, StationKeys, StationSpec, find_payout_cap_conflict};
