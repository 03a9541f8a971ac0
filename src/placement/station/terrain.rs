//! Which station occupies which node, and the terrain that it has replaced.
//!
//! The store is written first, and the map is saved seconds later. So released terrain stays stored until then, and is
//! restored again at the next start if the server was killed in between.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::Layout;
use super::record::StationRecord;
use super::spec::StationId;
use crate::common::{Pos, Text};
use crate::host::{Effect, TerrainNode};
use crate::placement::game::Part;
use crate::services::{CasinoContext, RequestResult};
use crate::store::{self, Durability, Store};
use crate::tr;

const NAMESPACE: &str = "station_ground";
/// The terrain that no station occupies any longer, until the map has been saved with it.
const RELEASED_KEY: &str = "released";
/// The receipt for a stored node with a non-empty inventory, which only format 1 wrote, once it is restored.
const RESTORED_INVENTORY_RECEIPT: &str = "restored_inventory";
const MAX_NODES_RESTORED_PER_STEP: usize = 96;
/// The engine generates no map much further out.
const MAX_COORDINATE: u32 = 30_900;
const MAP_BLOCK_SIZE: i32 = 16;

/// Nodes with their rotation, metadata and timers, as Lua has serialized them. An empty string is air.
pub type Snapshots = Vec<(Pos, String)>;

/// Stored snapshots, in pages, so that appending rewrites none of them.
struct PagedSnapshots<'a> {
    store: &'a Store,
    key: String,
}

impl<'a> PagedSnapshots<'a> {
    fn new(context: &'a CasinoContext, key: impl Into<String>) -> Self {
        Self { store: context.get_store(), key: key.into() }
    }

    fn get_page_key(&self, page: usize) -> String {
        if page == 0 { self.key.clone() } else { format!("{} page {page}", self.key) }
    }

    fn get_count_key(&self) -> String {
        format!("{} pages", self.key)
    }

    /// Without a stored count, everything is on page 0.
    fn count_pages(&self) -> store::Result<usize> {
        Ok(self.store.get_record(NAMESPACE, &self.get_count_key())?.unwrap_or(1))
    }

    fn read_all(&self) -> store::Result<Snapshots> {
        let read_page =
            |page| Ok(self.store.get_record::<Snapshots>(NAMESPACE, &self.get_page_key(page))?.unwrap_or_default());
        (0..self.count_pages()?).map(read_page).flatten_ok().collect()
    }

    fn append(&self, snapshots: &Snapshots) -> store::Result<()> {
        let page_count = self.count_pages()?;
        self.store.put_record(NAMESPACE, &self.get_page_key(page_count), snapshots)?;
        self.store.put_record(NAMESPACE, &self.get_count_key(), &(page_count + 1))
    }

    fn replace_all(&self, snapshots: &Snapshots) -> store::Result<()> {
        let mut keys = (0..self.count_pages()?).map(|page| self.get_page_key(page)).chain([self.get_count_key()]);
        self.store.run_transaction(Durability::Buffered, || {
            keys.try_for_each(|key| self.store.delete_record(NAMESPACE, &key))?;
            if snapshots.is_empty() { Ok(()) } else { self.append(snapshots) }
        })
    }
}

#[derive(Default)]
pub struct TerrainStore {
    occupants: FxHashMap<Pos, (StationId, Part)>,
    released: FxHashMap<Pos, String>,
    /// The released positions that are yet to be restored in this run, by map block.
    restore_queue: BTreeMap<[i32; 3], Vec<Pos>>,
    /// When the map will have been saved with the restored terrain.
    save_deadline: Option<f64>,
}

pub fn describe_out_of_bounds() -> Text {
    tr!("It would reach past the edge of the world.")
}

pub fn describe_overlap(station: StationId, pos: Pos) -> Text {
    tr!("@1 is in the way, at @2.", station.get_name(), pos.to_string())
}

/// The positions whose terrain is stored for a station.
pub fn load_stored_positions(context: &CasinoContext, id: StationId) -> store::Result<FxHashSet<Pos>> {
    Ok(PagedSnapshots::new(context, id.to_key()).read_all()?.into_iter().map(|(pos, _)| pos).collect())
}

/// A snapshot that ends in a space has no metadata, so Lua need not be asked.
pub fn has_items(context: &CasinoContext, snapshot: &str) -> bool {
    !snapshot.is_empty() && !snapshot.ends_with(' ') && context.host.world.has_items(snapshot)
}

fn get_node_name(snapshot: &str) -> &str {
    snapshot.split_once(' ').map_or("air", |(name, _)| name)
}

/// Takes the nodes that were `found` instead of a station's blocks, and returns the positions that a repair may fill:
/// air, and the terrain that was there before. The stored terrain is updated, because what it held is either in the
/// map again or has been taken from it.
pub fn reconcile_terrain(context: &CasinoContext, id: StationId, found: Snapshots) -> store::Result<FxHashSet<Pos>> {
    let (pages, found) = (PagedSnapshots::new(context, id.to_key()), FxHashMap::from_iter(found));
    let mut repairable: FxHashSet<_> =
        found.iter().filter(|(_, node)| get_node_name(node) == "air").map(|(pos, _)| *pos).collect();
    let (mut stored, mut is_changed) = (pages.read_all()?, false);
    for (pos, snapshot) in &mut stored {
        let Some(node) = found.get(pos) else { continue };
        let is_same_node = get_node_name(node) == get_node_name(snapshot);
        let replacement = if is_same_node && !has_items(context, node) {
            repairable.insert(*pos);
            node.clone()
        } else if !is_same_node && has_items(context, snapshot) {
            // Kept, because its receipt prevents a second restore.
            continue;
        } else {
            String::new()
        };
        is_changed |= std::mem::replace(snapshot, replacement) != *snapshot;
    }
    if is_changed {
        pages.store.run_transaction(Durability::Synced, || pages.replace_all(&stored))?;
    }
    Ok(repairable)
}

impl TerrainStore {
    pub fn load(context: &CasinoContext) -> store::Result<Self> {
        let mut terrain = Self::default();
        terrain.queue_restore(PagedSnapshots::new(context, RELEASED_KEY).read_all()?);
        Ok(terrain)
    }

    pub fn find_part(&self, pos: Pos) -> Option<(StationId, Part)> {
        self.occupants.get(&pos).copied()
    }

    /// `is_built` takes the index of a part.
    pub fn occupy(&mut self, id: StationId, layout: &Layout, is_built: impl Fn(usize) -> bool) {
        for (index, &(pos, part)) in layout.parts.iter().enumerate() {
            self.occupants.insert(pos, (id, part));
            if is_built(index) {
                self.released.remove(&pos);
            }
        }
    }

    /// The positions of `layout` that the station does not occupy yet, or why it cannot have one of them.
    pub fn find_new_positions(&self, id: StationId, layout: &Layout) -> Result<Vec<Pos>, Text> {
        let check_position = |&(pos, _): &(Pos, Part)| match self.find_part(pos) {
            Some((occupant, _)) => (occupant != id).then(|| Err(describe_overlap(occupant, pos))),
            None if pos.to_array().iter().any(|coordinate| coordinate.unsigned_abs() > MAX_COORDINATE) => {
                Some(Err(describe_out_of_bounds()))
            }
            None => Some(Ok(pos)),
        };
        layout.parts.iter().filter_map(check_position).collect()
    }

    /// Stores the terrain that a station is about to replace, in one transaction with its `record`.
    pub fn store_terrain(
        &mut self,
        context: &CasinoContext,
        record: &StationRecord,
        mut found: Snapshots,
    ) -> RequestResult {
        // A station block hides terrain that is yet to be restored, or is a copy that belongs to no station.
        for (pos, snapshot) in found.iter_mut().filter(|(_, snapshot)| snapshot.starts_with("minislots:station_")) {
            *snapshot = self.released.get(pos).cloned().unwrap_or_default();
        }
        let pages = PagedSnapshots::new(context, record.get_id().to_key());
        pages
            .store
            .run_transaction(Durability::Synced, || pages.append(&found).and_then(|()| record.save(pages.store)))?;
        for (pos, _) in &found {
            self.released.remove(pos);
        }
        Ok(())
    }

    /// Saves a station's new `record`, or deletes the station, and releases the terrain outside its new footprint.
    pub fn update_footprint(
        &mut self,
        context: &CasinoContext,
        id: StationId,
        record: Option<&StationRecord>,
    ) -> RequestResult {
        let parts = record.map(|record| record.create_layout().parts).unwrap_or_default();
        let footprint: FxHashSet<Pos> = parts.into_iter().map(|(pos, _)| pos).collect();
        let (store, pages) = (context.get_store(), PagedSnapshots::new(context, id.to_key()));
        let (kept, mut freed): (Snapshots, Snapshots) =
            pages.read_all()?.into_iter().partition(|(pos, _)| footprint.contains(pos));
        let mut new_receipts = Vec::new();
        for (pos, snapshot) in freed.iter_mut().filter(|(_, snapshot)| has_items(context, snapshot)) {
            let receipt = format!("{pos} {snapshot}");
            let is_restored = context.ledger.read_receipts::<String>(RESTORED_INVENTORY_RECEIPT)?.contains(&receipt);
            if is_restored { snapshot.clear() } else { new_receipts.push(receipt) }
        }
        store.run_transaction(if freed.is_empty() { Durability::Buffered } else { Durability::Synced }, || {
            if !freed.is_empty() {
                PagedSnapshots::new(context, RELEASED_KEY).append(&freed)?;
                pages.replace_all(&kept)?;
            }
            record.map_or_else(|| StationRecord::delete(store, id), |record| record.save(store))
        })?;
        self.occupants.retain(|_, (occupant, _)| *occupant != id);
        self.queue_restore(freed);
        Ok(new_receipts
            .iter()
            .try_for_each(|receipt| context.ledger.append_receipt(RESTORED_INVENTORY_RECEIPT, receipt))?)
    }

    /// Restores some nodes of one map block, whose light the engine computes as a whole. Returns false if none is due.
    pub fn restore_next_batch(&mut self, context: &mut CasinoContext) -> bool {
        let Some((block, mut positions)) = self.restore_queue.pop_first() else { return false };
        if positions.len() > MAX_NODES_RESTORED_PER_STEP {
            self.restore_queue.insert(block, positions.split_off(MAX_NODES_RESTORED_PER_STEP));
        }
        let nodes = positions
            .into_iter()
            .filter_map(|pos| Some(TerrainNode { pos, snapshot: self.released.get(&pos)?.clone() }));
        context.host.emit(Effect::RestoreTerrain { nodes: nodes.collect() });
        self.save_deadline = Some(context.host.now + context.get_save_delay());
        true
    }

    pub fn get_next_deadline(&self) -> f64 {
        if self.restore_queue.is_empty() { self.save_deadline.unwrap_or(f64::INFINITY) } else { 0.0 }
    }

    /// Deletes the released terrain once the map has been saved with it.
    pub fn discard_restored(&mut self, context: &CasinoContext) -> RequestResult {
        if self.restore_queue.is_empty() && context.host.now >= self.get_next_deadline() {
            PagedSnapshots::new(context, RELEASED_KEY).replace_all(&Vec::new())?;
            (self.released, self.save_deadline) = Default::default();
        }
        Ok(())
    }

    fn queue_restore(&mut self, snapshots: Snapshots) {
        self.released.reserve(snapshots.len());
        for (pos, snapshot) in snapshots {
            self.restore_queue
                .entry(pos.to_array().map(|coordinate| coordinate.div_euclid(MAP_BLOCK_SIZE)))
                .or_default()
                .push(pos);
            self.released.insert(pos, snapshot);
        }
    }
}
