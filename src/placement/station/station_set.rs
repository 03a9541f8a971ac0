//! The state of all stations.

use std::collections::{BTreeMap, BTreeSet};

use super::game::{StationGame, StationQuery};
use super::runtime::Station;
use super::spec::{StationId, StationSpec};
use super::terrain::TerrainStore;
use super::viewers::ViewerTracker;
use crate::common::Text;
use crate::host::Host;
use crate::settings::Settings;
use crate::tr;

#[derive(Default)]
pub struct StationSet {
    pub games: &'static [&'static dyn StationGame],
    pub stations: BTreeMap<StationId, Station>,
    pub terrain: TerrainStore,
    pub viewers: ViewerTracker,
    /// The stations that are to apply changed settings, one in each step.
    pub reconfigure_queue: BTreeSet<StationId>,
    pub emerge_request_count: u32,
    /// The uptimes of the next periodic update, and of the next work of any kind.
    pub next_update_time: f64,
    pub next_deadline: f64,
}

impl StationSet {
    /// Makes the next server step update all stations.
    pub fn request_update(&mut self) {
        (self.next_update_time, self.next_deadline) = (0.0, 0.0);
    }

    pub fn iter_game_stations(&self, spec: &StationSpec) -> impl Iterator<Item = &Station> {
        self.stations.values().filter(|station| station.placement.id.is_of_game(spec))
    }

    /// The stations that `player` has to themselves, at most one of each game.
    pub fn iter_active_stations(&self, player: &str) -> impl Iterator<Item = StationId> {
        let stations =
            self.stations.iter().filter(move |(_, station)| station.instance.get_active_player() == Some(player));
        stations.map(|(id, _)| *id)
    }

    pub fn create_query(&self, host: &Host, spec: &'static StationSpec, player: &str) -> StationQuery<'_> {
        StationQuery {
            player_position: host.world.get_position(player),
            placements: self.iter_game_stations(spec).map(|station| &*station.placement).collect(),
            active_station: self.iter_active_stations(player).find(|id| id.is_of_game(spec)),
        }
    }

    /// The conflicts in `world_settings`, followed by those that only a station's overrides cause.
    pub fn find_setting_conflicts(&self, world_settings: &Settings) -> Vec<Text> {
        let shared: Vec<_> = self.games.iter().flat_map(|game| game.find_setting_conflicts(world_settings)).collect();
        let mut conflicts = shared.clone();
        for (id, Station { record, .. }) in
            self.stations.iter().filter(|(_, station)| !station.record.data.overrides.is_empty())
        {
            let own = record.game.find_setting_conflicts(&world_settings.with_overrides(&record.data.overrides));
            conflicts.extend(
                own.into_iter()
                    .filter(|conflict| !shared.contains(conflict))
                    .map(|conflict| tr!("@1: @2", id.get_name(), conflict)),
            );
        }
        conflicts
    }
}
