//! Draws holograms on each player's HUD, so that no entity is left in the world to be duplicated or orphaned.

use std::rc::Rc;

use itertools::izip;

use super::hologram::Hologram;
use super::runtime::Station;
use super::spec::StationId;
use crate::common::position::{Point, compute_distance};
use crate::host::{Effect, HologramLine, HologramLineUpdate, HologramView, Host};
use crate::settings::keys;

/// More holograms would only overlap.
const MAX_VISIBLE_HOLOGRAMS: usize = 4;
/// Every hologram but the one that the player faces shows only its title and the line after it.
const COLLAPSED_LINE_COUNT: usize = 2;

/// What has been sent of one hologram to one player.
struct SentHologram {
    id: StationId,
    hologram: Rc<Hologram>,
    line_count: usize,
    position: Option<Point>,
    /// The color and the opacity.
    background: (u32, u32),
    has_extended_reach: bool,
}

impl SentHologram {
    fn get_lines(&self) -> &[HologramLine] {
        &self.hologram.lines[..self.line_count]
    }

    /// The effect that turns `old` into this, if they differ.
    fn create_update(&self, old: Option<&Self>, player: &str) -> Option<Effect> {
        let get_layout = |sent: &Self| (sent.line_count, sent.position, sent.background, sent.has_extended_reach);
        let old = old.filter(|old| get_layout(old) == get_layout(self));
        if old.is_some_and(|old| Rc::ptr_eq(&old.hologram, &self.hologram) || old.get_lines() == self.get_lines()) {
            return None;
        }
        let (player, id) = (player.to_owned(), self.id.to_key());
        Some(match old.filter(|old| izip!(old.get_lines(), self.get_lines()).all(|(old, new)| old.gap == new.gap)) {
            Some(old) => {
                let changed = izip!(1.., self.get_lines(), old.get_lines()).filter(|(_, new, old)| new != old);
                let lines = changed.map(|(index, new, _)| HologramLineUpdate {
                    index,
                    text: new.text.clone(),
                    color: new.color,
                });
                Effect::UpdateHologramLines { player, id, lines: lines.collect() }
            }
            None => {
                let hologram = HologramView {
                    position: self.position,
                    lines: self.get_lines().to_vec(),
                    background_color: format!("#{:06x}", self.background.0),
                    background_opacity: self.background.1,
                    has_extended_reach: self.has_extended_reach,
                };
                Effect::SetHologram { player, id, hologram: Some(hologram) }
            }
        })
    }
}

/// A station whose hologram is in a player's range.
struct Candidate<'a> {
    station: &'a Station,
    position: Point,
    is_playing: bool,
    distance: f64,
}

impl<'a> Candidate<'a> {
    fn new(station: &'a Station, player: &str, player_position: Point) -> Option<Self> {
        let (placement, station_keys) = (&station.placement, &station.placement.id.spec.keys);
        let position =
            station.record.data.hologram_position.unwrap_or_else(|| station.instance.get_hologram_position());
        let is_playing = station.instance.get_active_player() == Some(player);
        let is_in_range = placement.settings.get(station_keys.hologram_enabled)
            && compute_distance(position, player_position) <= placement.settings.get(station_keys.hologram_view_range);
        let distance = if is_playing { -1.0 } else { placement.layout.bounds.distance_to(player_position) };
        (is_playing || is_in_range).then_some(Self { station, position, is_playing, distance })
    }

    fn is_overhead(&self) -> bool {
        let is_close = self.distance <= self.station.placement.id.spec.side_hologram_distance;
        self.is_playing || is_close && self.station.record.data.hologram_position.is_none()
    }

    /// Lowest for the station that the player is at, and then for those that are near and in view.
    fn compute_rank(&self, [x, _, z]: Point, yaw: f64) -> i64 {
        let angle_penalty = 1.0 - ((x - self.position[0]).atan2(self.position[2] - z) - yaw).cos();
        (100.0 * (self.distance + if self.is_overhead() { -100.0 } else { 30.0 * angle_penalty })) as i64
    }

    fn render(&self, host: &Host, player: &str, is_primary: bool) -> Option<SentHologram> {
        let settings = &self.station.placement.settings;
        let is_visible = self.is_playing
            || settings.get(&keys::SEE_THROUGH_WALLS)
            || host.world.has_line_of_sight(player, self.position);
        let (color, hologram) = (settings.get(&keys::HOLOGRAM_BACKGROUND), self.station.get_hologram(host.now));
        is_visible.then(|| SentHologram {
            id: self.station.placement.id,
            line_count: hologram.lines.len().min(if is_primary { usize::MAX } else { COLLAPSED_LINE_COUNT }),
            hologram,
            position: (!is_primary || !self.is_overhead()).then_some(self.position),
            background: color.map_or((0, 0), |color| (color, settings.get(&keys::HOLOGRAM_OPACITY))),
            has_extended_reach: self.is_playing,
        })
    }
}

/// The holograms on one player's screen.
#[derive(Default)]
pub struct HologramHud(Vec<SentHologram>);

impl HologramHud {
    /// Sends what has changed. Returns whether any hologram is in the player's range.
    pub fn update<'a>(
        &mut self,
        host: &mut Host,
        stations: impl Iterator<Item = &'a Station>,
        player: &str,
        position: Point,
        has_open_form: bool,
    ) -> bool {
        let mut candidates: Vec<_> = stations.filter_map(|station| Candidate::new(station, player, position)).collect();
        let yaw = if candidates.len() > 1 { host.world.get_yaw(player).unwrap_or_default() } else { 0.0 };
        candidates.sort_by_cached_key(|candidate| candidate.compute_rank(position, yaw));
        let mut visible = Vec::new();
        // A form would cover part of the text.
        for candidate in candidates.iter().take(if has_open_form { 0 } else { MAX_VISIBLE_HOLOGRAMS }) {
            visible.extend(candidate.render(host, player, visible.is_empty()));
        }
        for removed in self.0.iter().filter(|old| visible.iter().all(|new| new.id != old.id)) {
            host.emit(Effect::SetHologram { player: player.to_owned(), id: removed.id.to_key(), hologram: None });
        }
        for effect in
            visible.iter().filter_map(|new| new.create_update(self.0.iter().find(|old| old.id == new.id), player))
        {
            host.emit(effect);
        }
        self.0 = visible;
        !candidates.is_empty()
    }
}
