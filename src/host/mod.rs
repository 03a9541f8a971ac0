//! The whole contract with Lua, which `lua/types.lua` declares for the other side.
//!
//! Lua sends an [`Event`], answers the queries of [`World`] while it is handled, and then applies the [`Effect`]s.
//! [`Host`] is the handle through which the rest of the engine queries and collects effects.

mod api;
mod effect;
mod event;
mod handle;
mod world;

pub use api::{ApiReply, RoundRequest};
pub use effect::{
    BallSegment, BlockBatch, CabinetStatus, Effect, HologramLine, HologramLineUpdate, HologramView, LogLevel,
    OverlayElement, RoundReport, SignView, SlotChange, TableCard, TerrainNode,
};
pub use event::Event;
pub use handle::Host;
pub use world::{BlockInfo, Inventory, Metadata, Node, Recipe, Stack, World};
