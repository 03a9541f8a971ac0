//! The queries that Lua answers. None of them changes the world, apart from loading map blocks.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use crate::common::Pos;
use crate::common::position::Point;
use crate::common::time::Timestamp;
use crate::formspec::ClientDisplay;

pub type Metadata = BTreeMap<String, String>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Node {
    pub name: String,
    pub meta: Metadata,
}

/// An empty slot has a count of 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Stack {
    pub item: String,
    pub count: u32,
    /// Empty unless the item is one of this mod's.
    pub meta: Metadata,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Inventory {
    /// The cash slot at index 0, followed by the main list.
    pub slots: Vec<Stack>,
    pub wield_index: usize,
    /// The stamp of the last `ChangeInventory` effect that these items include.
    pub stamp: String,
}

/// The properties of a registered node that decide whether a station can be made of it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct BlockInfo {
    /// With aliases resolved.
    pub name: String,
    pub description: String,
    /// The texture of its front face.
    pub texture: String,
    pub is_falling: bool,
    pub is_liquid: bool,
    /// Whether an indestructible station block with the same appearance is registered.
    pub has_replica: bool,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Recipe {
    /// An item name or a `group:` for each occupied cell.
    pub inputs: Vec<String>,
    pub output_count: u32,
}

pub trait World {
    /// A value from `minetest.conf`.
    fn get_setting(&self, name: &str) -> Option<String>;
    fn get_time(&self) -> Timestamp;
    /// Creates an empty file through the mod sandbox, which refuses paths that mods may not write to.
    fn create_sandboxed_file(&self, path: &Path);

    /// The names and positions of all online players.
    fn list_players(&self) -> Vec<(String, Point)>;
    /// The position of the player's feet; `None` if the player is offline.
    fn get_position(&self, player: &str) -> Option<Point>;
    /// In radians, counterclockwise from north.
    fn get_yaw(&self, player: &str) -> Option<f64>;
    fn has_line_of_sight(&self, player: &str, point: Point) -> bool;
    fn get_inventory(&self, player: &str) -> Option<Inventory>;
    fn get_client_display(&self, player: &str) -> ClientDisplay;
    fn has_privilege(&self, player: &str, privilege: &str) -> bool;
    fn has_account(&self, player: &str) -> bool;
    /// Changes whenever an account of this name is deleted or created; `None` for an account older than the mod.
    fn get_registration_id(&self, player: &str) -> Option<String>;

    /// The registered item that `name` is, or is an alias of.
    fn resolve_item(&self, name: &str) -> Option<String>;
    /// `None` for an item that is not registered.
    fn get_stack_max(&self, item: &str) -> Option<u32>;
    /// The first line of the item's description, which its mod may have translated.
    fn get_item_description(&self, item: &str) -> Option<String>;
    /// The crafting and cooking recipes whose output is `item`.
    fn list_recipes(&self, item: &str) -> Vec<Recipe>;
    /// Finds a registered node by a typed name.
    fn find_block(&self, name: &str) -> Option<BlockInfo>;

    /// `None` if the map block is not loaded.
    fn get_node(&self, pos: Pos) -> Option<Node>;
    /// As [`World::get_node`], but loads the map block first.
    fn load_node(&self, pos: Pos) -> Option<Node>;
    /// The node's name and one metadata field, which is much faster than reading all of its metadata.
    fn get_node_field(&self, pos: Pos, key: &str) -> Option<(String, String)> {
        self.get_node(pos).map(|mut node| (node.name, node.meta.remove(key).unwrap_or_default()))
    }
    /// Returns how many of the leading `positions` the player may build on, or the first that is protected. Protection
    /// mods can be slow, so it stops after about a millisecond, but not before the first position.
    fn check_protection(&self, positions: &[Pos], player: &str) -> Result<usize, Pos>;
    /// Serializes each node for the `RestoreTerrain` effect; `None` if the map is not generated yet.
    fn take_snapshots(&self, positions: &[Pos]) -> Option<Vec<String>>;
    /// Whether a snapshot has a non-empty inventory.
    fn has_items(&self, snapshot: &str) -> bool;
    /// The first of `positions` whose node has a non-empty inventory.
    fn find_container(&self, positions: &[Pos]) -> Option<Pos>;
    /// The indexes in `positions` of the nodes that are not station blocks.
    fn find_foreign_nodes(&self, positions: &[Pos]) -> Vec<usize>;

    /// Calls a machine's `initiate_bonus`, and returns its result in Mg. `spin[row][reel]` is a stop and its symbol.
    fn call_bonus_callback(
        &self,
        machine: &str,
        spin: &[Vec<(f64, Option<&str>)>],
        line_bet: Option<u64>,
    ) -> Result<f64, String>;
}
