//! What the wallet service remembers between calls.

use rustc_hash::FxHashMap;

use crate::host::{Inventory, World};

const DEFAULT_SAVE_INTERVAL: f64 = 5.3;

pub struct WalletState {
    /// The seconds between the engine's saves. Like the engine, this reads the setting once.
    pub save_interval: f64,
    /// The players whose inventories have been reconciled since they last joined, each with the sequence number of
    /// their last unconfirmed transfer.
    pub(super) reconciled_players: FxHashMap<String, Option<i64>>,
    /// Inventories as they will be once the current event's effects are applied.
    pub(super) pending_inventories: FxHashMap<String, Inventory>,
}

impl WalletState {
    pub fn new(world: &dyn World) -> Self {
        let interval = world.get_setting("server_map_save_interval").and_then(|seconds| seconds.trim().parse().ok());
        let (reconciled_players, pending_inventories) = Default::default();
        Self {
            save_interval: interval.unwrap_or(DEFAULT_SAVE_INTERVAL).max(0.5),
            reconciled_players,
            pending_inventories,
        }
    }
}
