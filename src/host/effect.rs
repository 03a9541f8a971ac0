//! What Lua is to do, in order.

use std::collections::BTreeMap;

use serde::Serialize;

use super::api::ApiReply;
use super::world::Metadata;
use crate::common::position::{Bounds, Point};
use crate::common::{Pos, Text};

#[derive(Clone, Debug, PartialEq, Serialize, strum::VariantNames)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Effect {
    /// Grants what the event requests.
    Allow,
    /// An empty `formspec` closes the form.
    ShowForm {
        player: String,
        formspec: String,
    },
    /// Without a `player`, to everyone.
    SendChat {
        player: Option<String>,
        text: Text,
    },
    Log {
        level: LogLevel,
        text: String,
    },
    /// Plays `minislots_<name>` for one `player`, or at `pos`.
    PlaySound {
        name: &'static str,
        player: Option<String>,
        pos: Option<Pos>,
    },
    /// Plays a long sound that can be stopped, and each cue's sound after its delay in seconds. Lua's timers cost a
    /// quarter of the casino's here, because the module's code has left the CPU caches by then.
    PlayTrack {
        player: String,
        name: &'static str,
        cues: Vec<(&'static str, f64)>,
    },
    StopTrack {
        player: String,
    },
    /// Applies `changes` and writes `stamp` to the player's metadata. The engine saves both together.
    ChangeInventory {
        player: String,
        changes: Vec<SlotChange>,
        stamp: String,
    },
    /// Moves the contents of the cash slot to the main list, and then keeps or removes the slot.
    SetCashSlot {
        player: String,
        is_open: bool,
    },
    /// Replaces all metadata of a node.
    SetMetadata {
        pos: Pos,
        fields: BTreeMap<&'static str, String>,
    },
    /// Sets or removes the sign above one cabinet. Without `pos`, updates all signs on `sign.node`.
    SetSign {
        pos: Option<Pos>,
        sign: Option<SignView>,
    },
    /// Replaces the cards on the table at `pos`. A card with a new id slides in.
    SetTableCards {
        pos: Pos,
        cards: Vec<TableCard>,
    },
    SpawnCoins {
        pos: Pos,
        count: u32,
    },
    /// Raises `banner` and sparks above `pos`, and plays `sound` there for everyone but `player`.
    ShowCelebration {
        pos: Pos,
        player: String,
        sound: &'static str,
        banner: String,
        color: &'static str,
        seconds: f64,
    },
    /// Covers or uncovers the front of a cabinet. While `is_polled`, Lua repeats `CabinetLoaded` for it.
    SetCabinetStatus {
        pos: Pos,
        status: CabinetStatus,
        is_polled: bool,
    },
    /// Sets station blocks. They replace only station blocks, unless `overwrite` is set.
    SetBlocks {
        batches: Vec<BlockBatch>,
        overwrite: bool,
    },
    /// Replaces station blocks within one map block by their snapshots.
    RestoreTerrain {
        nodes: Vec<TerrainNode>,
    },
    /// Generates the map, and answers with the `AreaEmerged` event.
    EmergeArea {
        bounds: Bounds,
        request_id: u32,
    },
    /// Shows, replaces or removes one of a player's holograms.
    SetHologram {
        player: String,
        id: String,
        hologram: Option<HologramView>,
    },
    /// Changes only the text and color of some lines.
    UpdateHologramLines {
        player: String,
        id: String,
        lines: Vec<HologramLineUpdate>,
    },
    /// Reports the player's next right click as the `SurfacePicked` event.
    PickSurface {
        player: String,
    },
    LaunchFireworks {
        start: Point,
        rocket_count: u32,
        chime_count: u32,
    },
    /// Replaces the player's HUD overlay, and removes it after `seconds`.
    ShowOverlay {
        player: String,
        elements: Vec<OverlayElement>,
        seconds: f64,
    },
    /// Moves a particle along `segments`, one after another.
    RollBall {
        segments: Vec<BallSegment>,
    },
    /// Answers the `PlayRound` or `QueryBalance` event.
    Reply {
        request_id: u32,
        reply: ApiReply,
    },
    /// Calls the `minislots.register_on_round` callbacks.
    ReportRound {
        round: RoundReport,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum LogLevel {
    /// An error that is also sent to the chat of operators when they join.
    OperatorError,
    Error,
    Warning,
    Action,
}

/// Whether a cabinet accepts any bet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum CabinetStatus {
    Open,
    Closed,
    OutOfOrder,
}

/// Adds items to one slot, or removes them if `count` is negative.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SlotChange {
    /// 0 is the cash slot; the main list starts at 1.
    pub slot: usize,
    pub item: String,
    pub count: i64,
    pub meta: Metadata,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SignView {
    /// The node name of the cabinet.
    pub node: String,
    pub mesh: String,
    pub textures: Vec<String>,
    /// 2 on a big cabinet.
    pub scale: u8,
}

/// A card that lies on a table. Lengths are in nodes, and `offset` is from the node's center before its rotation.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TableCard {
    pub id: String,
    pub texture: String,
    pub offset: Point,
    pub width: f64,
    pub length: f64,
}

/// One block, and the positions to set it at.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BlockBatch {
    pub node: String,
    pub param2: u8,
    /// x, y and z of each position in turn, which converts to Lua faster than a table for each.
    pub coordinates: Vec<i32>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TerrainNode {
    pub pos: Pos,
    /// Empty for air.
    pub snapshot: String,
}

/// A hologram as one player sees it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct HologramView {
    /// The center of its lower edge. Without it, the hologram is at the side of the screen.
    pub position: Option<Point>,
    pub lines: Vec<HologramLine>,
    /// `#rrggbb`
    pub background_color: String,
    pub background_opacity: u32,
    /// Whether the viewer is in a round here, and may click blocks beyond their reach.
    pub has_extended_reach: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct HologramLine {
    pub text: Text,
    pub color: u32,
    /// Extra space above the line, in lines.
    pub gap: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct HologramLineUpdate {
    /// From 1.
    pub index: usize,
    pub text: Text,
    pub color: u32,
}

/// An image or a line of text. Lengths are fractions of the window's height, from the middle of its top edge.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct OverlayElement {
    pub center: [f64; 2],
    pub size: [f64; 2],
    /// The textures of an image, which are shown in a loop.
    pub frames: Vec<String>,
    pub frame_seconds: f64,
    pub text: Option<Text>,
    pub color: u32,
}

/// A straight motion with constant acceleration, in nodes and seconds.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BallSegment {
    pub delay: f64,
    pub duration: f64,
    pub start: Point,
    pub velocity: Point,
    pub acceleration: Point,
}

/// The argument of a `minislots.register_on_round` callback. Amounts are in Mg.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RoundReport {
    pub player: String,
    pub game: String,
    pub pos: Pos,
    pub bet: f64,
    /// Includes the bonus and the jackpot.
    pub win: f64,
    pub jackpot: f64,
    /// Empty at a station.
    pub stops: Vec<f64>,
}
