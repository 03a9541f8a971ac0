//! Tracks which players are near a station. They are polled in turn, a few in each update, so that no step has all.

use std::collections::{BTreeMap, VecDeque};
use std::mem::take;

use super::hologram_hud::HologramHud;
use super::runtime::Station;
use super::spec::StationId;
use crate::common::position::{Bounds, Point};
use crate::host::Host;
use crate::services::CasinoContext;

/// The seconds between polls of a player who is near a station.
pub const POLL_INTERVAL: f64 = 0.4;
/// At most this many of the other players are polled in that time.
const MAX_FAR_POLLS_PER_INTERVAL: usize = 16;

#[derive(Default)]
struct Viewer {
    name: String,
    position: Point,
    hud: HologramHud,
}

/// The player who is next to be polled is at the front.
#[derive(Default)]
struct PollQueue {
    viewers: VecDeque<Viewer>,
    /// The number of polls that are due, with the fraction that is carried over.
    due_count: f64,
}

impl PollQueue {
    /// Removes those who are due after `interval_fraction` of a [`POLL_INTERVAL`] with at most `max_polls` polls.
    fn take_due(&mut self, interval_fraction: f64, max_polls: usize) -> Vec<Viewer> {
        let max_polls = self.viewers.len().min(max_polls) as f64;
        let due_count = (self.due_count + interval_fraction * max_polls + 1e-6).min(max_polls);
        self.due_count = due_count.fract();
        self.viewers.drain(..due_count as usize).collect()
    }

    fn take_viewer(&mut self, player: &str) -> Option<Viewer> {
        self.viewers.remove(self.viewers.iter().position(|viewer| viewer.name == player)?)
    }
}

#[derive(Default)]
pub struct ViewerTracker {
    near: PollQueue,
    far: PollQueue,
    /// `None` until the first poll, which finds the players who joined before the casino opened.
    last_poll_time: Option<f64>,
    /// Whether a player has acted since the last update.
    has_recent_action: bool,
    is_poll_deferred: bool,
}

impl ViewerTracker {
    /// The distance from `bounds` to the nearest player, or to `player` if one is given; infinite if none is near.
    pub fn compute_min_distance(&self, bounds: Bounds, player: Option<&str>) -> f64 {
        let viewers = self.near.viewers.iter().filter(|viewer| player.is_none_or(|player| player == viewer.name));
        viewers.map(|viewer| bounds.distance_to(viewer.position)).fold(f64::INFINITY, f64::min)
    }

    pub fn add_player(&mut self, player: &str) {
        let viewer = self.take_viewer(player);
        self.far.viewers.push_front(viewer);
    }

    pub fn remove_player(&mut self, player: &str) {
        self.take_viewer(player);
    }

    /// Treats all online players as near, until each is polled.
    pub fn mark_all_near(&mut self, host: &Host) {
        for (player, position) in host.world.list_players() {
            let viewer = Viewer { position, ..self.take_viewer(&player) };
            self.near.viewers.push_back(viewer);
        }
    }

    /// Makes a player who has just acted the next to be polled.
    pub fn prioritize_player(&mut self, host: &Host, player: &str) {
        let viewer = self.take_viewer(player);
        self.near
            .viewers
            .push_front(Viewer { position: host.world.get_position(player).unwrap_or(viewer.position), ..viewer });
        self.near.due_count += 1.0;
        self.has_recent_action = true;
    }

    pub fn is_poll_deferred(&self) -> bool {
        self.is_poll_deferred
    }

    /// In each update, polls those who are due. A step that may have written to the ledger defers that to the next.
    pub fn poll_players(
        &mut self,
        context: &mut CasinoContext,
        stations: &BTreeMap<StationId, Station>,
        is_update: bool,
    ) {
        let CasinoContext { host, forms, .. } = context;
        if !take(&mut self.is_poll_deferred) {
            self.is_poll_deferred = is_update && take(&mut self.has_recent_action);
            if self.is_poll_deferred || !is_update {
                return;
            }
        }
        let Some(last_poll_time) = self.last_poll_time.replace(host.now) else { return self.mark_all_near(host) };
        // There are no further polls once the last station is removed, so this one must remove every hologram.
        let fraction = if stations.is_empty() { 1.0 } else { (host.now - last_poll_time) / POLL_INTERVAL };
        let (near, far) =
            (self.near.take_due(fraction, usize::MAX), self.far.take_due(fraction, MAX_FAR_POLLS_PER_INTERVAL));
        for mut viewer in near.into_iter().chain(far) {
            let Some(position) = host.world.get_position(&viewer.name) else { continue };
            let is_in_range = |station: &Station| {
                station.placement.layout.bounds.distance_to(position) <= station.get_update_distance()
            };
            let is_near =
                viewer.hud.update(host, stations.values(), &viewer.name, position, forms.has_open_form(&viewer.name))
                    || stations.values().any(is_in_range);
            let queue = if is_near { &mut self.near } else { &mut self.far };
            queue.viewers.push_back(Viewer { position, ..viewer });
        }
    }

    fn take_viewer(&mut self, player: &str) -> Viewer {
        let viewer = self.near.take_viewer(player).or_else(|| self.far.take_viewer(player));
        viewer.unwrap_or_else(|| Viewer { name: player.to_owned(), ..Viewer::default() })
    }
}
