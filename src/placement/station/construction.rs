//! Builds, resizes, repairs and removes stations.
//!
//! The store has a change at once, and the map follows by one batch in each server step. A batch is checked, stored and
//! replaced within one step. A non-empty inventory is never replaced: the ledger and the map can be restored separately,
//! so items must not pass between them.

use itertools::Itertools;

use super::block_renderer::BlockBudget;
use super::game::StationGame;
use super::layout::GridSize;
use super::record::{Construction, StationData, StationRecord};
use super::runtime::Station;
use super::spec::StationId;
use super::station_set::StationSet;
use super::terrain::{describe_out_of_bounds, has_items, reconcile_terrain};
use crate::common::position::Pose;
use crate::common::{Pos, Text};
use crate::host::{Effect, Host, LogLevel};
use crate::services::notices::notify_player;
use crate::services::{CasinoContext, RequestResult};
use crate::tr;

/// The engine takes about 10 µs to update the light for each node.
const MAX_NODES_BUILT_PER_STEP: usize = 64;
const MAX_NODES_REPAIRED_PER_STEP: usize = 128;
/// How many positions are checked for protection before building starts. Each is checked again when it is built.
const PROTECTION_SAMPLE_SIZE: usize = 256;
/// Each query returns after about 1 ms, with the positions that it has checked.
const MAX_PROTECTION_QUERIES: usize = 6;

/// Checks a sample of `positions` for protection, and all of them for containers. Returns the first obstacle.
pub fn find_obstacle(host: &Host, positions: &[Pos], builder: &str) -> Option<(Pos, Text)> {
    // In bit-reversed order, so that any prefix is spread over the whole site.
    let padded_length = positions.len().next_power_of_two();
    let indexes = (0..padded_length).map(|index| index.reverse_bits().rotate_left(padded_length.ilog2()));
    let sample = indexes.filter_map(|index| positions.get(index).copied()).take(PROTECTION_SAMPLE_SIZE).collect_vec();
    let protected = find_protected(host, &sample, builder).map(|pos| (pos, describe_protected(pos)));
    protected.or_else(|| host.world.find_container(positions).map(|pos| (pos, describe_container(pos))))
}

fn find_protected(host: &Host, mut positions: &[Pos], builder: &str) -> Option<Pos> {
    for _ in 0..MAX_PROTECTION_QUERIES {
        match host.world.check_protection(positions, builder) {
            Ok(allowed_count) if allowed_count < positions.len() => positions = &positions[allowed_count..],
            result => return result.err(),
        }
    }
    None
}

fn describe_protected(pos: Pos) -> Text {
    tr!("The land at @1 is protected.", pos.to_string())
}

fn describe_container(pos: Pos) -> Text {
    tr!("The container at @1 is not empty. Empty it first.", pos.to_string())
}

fn describe_build_failure(cause: Text) -> Text {
    tr!("The station cannot be built here. @1", cause)
}

fn describe_resize_failure(id: StationId, cause: Text) -> Text {
    tr!("@1 could not be resized. @2", id.get_name(), cause)
}

fn warn_builder(context: &mut CasinoContext, builder: &str, warning: Text) -> RequestResult {
    context.host.log(LogLevel::Warning, warning.to_string());
    if builder.is_empty() { Ok(()) } else { notify_player(context, builder, warning) }
}

impl StationSet {
    /// `builder` is empty for `minislots.build_station`.
    pub fn build_station(
        &mut self,
        context: &mut CasinoContext,
        game: &'static dyn StationGame,
        builder: &str,
        pose: Pose,
        grid_size: GridSize,
    ) -> RequestResult {
        let is_unused =
            |number: &u32| !self.stations.contains_key(&StationId { spec: game.get_spec(), number: *number });
        let data = StationData {
            number: (1..u32::MAX).find(is_unused).unwrap_or_default(),
            pose,
            shape: game.choose_shape(grid_size, &context.settings),
            builder: builder.to_owned(),
            overrides: Default::default(),
            hologram_position: None,
            construction: Some(Construction::New),
        };
        let record = StationRecord { game, data };
        let id = record.get_id();
        self.check_footprint(&context.host, &record).map_err(describe_build_failure)?;
        self.change_shape(context, record)?;
        // A larger station cannot be completed at once, and this step has used its time.
        if self.stations[&id].placement.layout.parts.len() <= MAX_NODES_BUILT_PER_STEP
            && let Err(cause) = self.build_next_batch(context, id)?
        {
            self.remove_station(context, id)?;
            return Err(describe_build_failure(cause).into());
        }
        context.host.log(LogLevel::Action, format!("{} is built at {} by \"{builder}\".", id.get_name(), pose.origin));
        context.host.send_chat(builder, tr!("@1 is built. @2", id.get_name(), self.stations[&id].describe_status()));
        Ok(())
    }

    pub fn remove_station(&mut self, context: &mut CasinoContext, id: StationId) -> RequestResult {
        self.stations.get_mut(&id).map_or(Ok(()), |station| station.close(context))?;
        self.terrain.update_footprint(context, id, None)?;
        self.stations.remove(&id);
        self.request_update();
        Ok(())
    }

    /// Restarts a station that has stale settings and no stakes, in its new shape if there is room.
    pub fn reconfigure_station(&mut self, context: &mut CasinoContext, id: StationId) -> RequestResult {
        let is_ready = |station: &&Station| station.has_stale_settings && !station.instance.get_phase().has_stakes();
        let Some(old) = self.stations.get(&id).filter(is_ready).map(|station| station.record.clone()) else {
            return Ok(());
        };
        let shape = old.choose_shape(&context.settings);
        if shape != old.data.shape {
            let mut new = old.with_shape(shape, old.data.construction.clone());
            match self.check_footprint(&context.host, &new) {
                Ok(is_growing) => {
                    if is_growing {
                        new.data.construction.get_or_insert(Construction::GrowingFrom(old.data.shape));
                    }
                    return self.change_shape(context, new);
                }
                Err(cause) => warn_builder(context, &old.data.builder, describe_resize_failure(id, cause))?,
            }
        }
        self.start_station(context, old)?.render_blocks(&mut context.host, &mut BlockBudget::default());
        Ok(())
    }

    pub fn handle_emerged(&mut self, request_id: u32) {
        for station in self.stations.values_mut().filter(|station| station.emerge_request_id == Some(request_id)) {
            (station.emerge_request_id, station.is_map_generated) = (None, true);
        }
        self.request_update();
    }

    /// When [`StationSet::run_construction_step`] next has something to do.
    pub fn get_construction_deadline(&self) -> f64 {
        let has_work = self.find_station_to_build().or(self.find_station_to_repair()).is_some()
            || !self.reconfigure_queue.is_empty();
        if has_work { 0.0 } else { self.terrain.get_next_deadline() }
    }

    /// Does one server step's share of the pending work.
    pub fn run_construction_step(&mut self, context: &mut CasinoContext) -> RequestResult {
        if self.terrain.restore_next_batch(context) {
            Ok(())
        } else if let Some(id) = self.find_station_to_build() {
            self.build_next_batch(context, id)?.or_else(|cause| self.revert_construction(context, id, cause))
        } else if let Some(id) = self.reconfigure_queue.pop_first() {
            self.reconfigure_station(context, id)
        } else if let Some(id) = self.find_station_to_repair() {
            self.stations.get_mut(&id).map_or(Ok(()), |station| repair_next_batch(context, station))
        } else {
            self.terrain.discard_restored(context)
        }
    }

    fn find_station_to_build(&self) -> Option<StationId> {
        let is_ready =
            |station: &&Station| station.record.data.construction.is_some() && station.emerge_request_id.is_none();
        self.stations.values().find(is_ready).map(|station| station.placement.id)
    }

    fn find_station_to_repair(&self) -> Option<StationId> {
        self.stations.values().find(|station| station.repair_index.is_some()).map(|station| station.placement.id)
    }

    /// Returns whether the shape of `record` needs nodes that its station does not have, or why it cannot have them.
    fn check_footprint(&self, host: &Host, record: &StationRecord) -> Result<bool, Text> {
        let positions = self.terrain.find_new_positions(record.get_id(), &record.create_layout())?;
        find_obstacle(host, &positions, &record.data.builder).map_or(Ok(!positions.is_empty()), |(_, cause)| Err(cause))
    }

    fn change_shape(&mut self, context: &mut CasinoContext, record: StationRecord) -> RequestResult {
        self.terrain.update_footprint(context, record.get_id(), Some(&record))?;
        self.start_station(context, record).map(drop)
    }

    /// Replaces the station's instance. Its blocks are sent in the next step.
    fn start_station(&mut self, context: &mut CasinoContext, record: StationRecord) -> RequestResult<&mut Station> {
        let mut station = Station::new(context, record)?;
        let id = station.placement.id;
        self.viewers.mark_all_near(&context.host);
        station.set_nearest_player_distance(self.viewers.compute_min_distance(station.placement.layout.bounds, None));
        station.start_repair();
        self.terrain.occupy(id, &station.placement.layout, |index| station.renderer.is_built(index));
        self.request_update();
        Ok(self.stations.entry(id).insert_entry(station).into_mut())
    }

    /// The inner error is why the station cannot be completed.
    fn build_next_batch(&mut self, context: &mut CasinoContext, id: StationId) -> RequestResult<Result<(), Text>> {
        let Some(station) = self.stations.get_mut(&id) else { return Ok(Ok(())) };
        let layout = &station.placement.layout;
        let unbuilt = (0..layout.parts.len()).filter(|index| !station.renderer.is_built(*index)).collect_vec();
        let mut positions =
            unbuilt.iter().take(MAX_NODES_BUILT_PER_STEP).map(|index| layout.parts[*index].0).collect_vec();
        match context.host.world.check_protection(&positions, &station.record.data.builder) {
            Ok(allowed_count) => positions.truncate(allowed_count),
            Err(pos) => return Ok(Err(describe_protected(pos))),
        }
        let Some(snapshots) = context.host.world.take_snapshots(&positions) else {
            if station.is_map_generated {
                return Ok(Err(describe_out_of_bounds()));
            }
            self.emerge_request_count += 1;
            station.emerge_request_id = Some(self.emerge_request_count);
            context.host.emit(Effect::EmergeArea { bounds: layout.bounds, request_id: self.emerge_request_count });
            return Ok(Ok(()));
        };
        if let Some(index) = snapshots.iter().position(|snapshot| has_items(context, snapshot)) {
            return Ok(Err(describe_container(positions[index])));
        }
        let (mut record, batch) = (station.record.clone(), &unbuilt[..positions.len()]);
        record.data.construction.take_if(|_| batch.len() == unbuilt.len());
        self.terrain.store_terrain(context, &record, positions.into_iter().zip(snapshots).collect())?;
        station.record = record;
        station.renderer.build_parts(&mut context.host, &*station.instance, batch);
        Ok(Ok(()))
    }

    /// Returns a growing station to its previous shape, and removes a new one.
    fn revert_construction(&mut self, context: &mut CasinoContext, id: StationId, cause: Text) -> RequestResult {
        let record = self.stations[&id].record.clone();
        let previous = match &record.data.construction {
            Some(Construction::GrowingFrom(shape)) => Some(record.with_shape(shape.clone(), Some(Construction::New))),
            _ => None,
        };
        let warning = match previous.filter(|previous| self.check_footprint(&context.host, previous).is_ok()) {
            Some(previous) => {
                self.stations.get_mut(&id).map_or(Ok(()), |station| station.close(context))?;
                self.change_shape(context, previous)?;
                describe_resize_failure(id, cause)
            }
            None => {
                self.remove_station(context, id)?;
                tr!("@1 could not be completed, and is removed. @2", id.get_name(), cause)
            }
        };
        warn_builder(context, &record.data.builder, warning)
    }
}

/// Fills in missing blocks. A node that a player or another mod has put there stays.
fn repair_next_batch(context: &mut CasinoContext, station: &mut Station) -> RequestResult {
    let (id, parts, start) = (station.placement.id, &station.placement.layout.parts, station.repair_index.unwrap_or(0));
    let to_positions = |indexes: &[usize]| indexes.iter().map(|index| parts[*index].0).collect_vec();
    let end = (start + MAX_NODES_REPAIRED_PER_STEP).min(parts.len());
    let built = (start..end).filter(|index| station.renderer.is_built(*index)).collect_vec();
    let foreign = context.host.world.find_foreign_nodes(&to_positions(&built));
    let mut missing = foreign.into_iter().filter_map(|index| built.get(index).copied()).collect_vec();
    let positions = to_positions(&missing);
    if !positions.is_empty()
        && let Some(snapshots) = context.host.world.take_snapshots(&positions)
    {
        let repairable = reconcile_terrain(context, id, positions.iter().copied().zip(snapshots).collect())?;
        if let Some(pos) = positions.iter().find(|pos| !repairable.contains(pos)) {
            context.host.log(
                LogLevel::Warning,
                format!("{} lacks a block at {pos}, where another node stands.", id.get_name()),
            );
        }
        missing.retain(|index| repairable.contains(&parts[*index].0));
        station.renderer.build_parts(&mut context.host, &*station.instance, &missing);
    }
    station.repair_index = (end < parts.len()).then_some(end);
    Ok(())
}
