//! `set`, `reload`, `holo`, `casinoframe` and the block verbs. A change is validated in full before any of it is made.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::command::{AdminCommand, Reply};
use crate::common::Text;
use crate::placement::station::blocks::{find_block_errors, resolve_block_value};
use crate::placement::station::construction::find_obstacle;
use crate::placement::station::game::StationGame;
use crate::placement::station::record::StationRecord;
use crate::placement::station::runtime::Station;
use crate::placement::station::spec::StationId;
use crate::placement::station::terrain::describe_overlap;
use crate::services::RequestResult;
use crate::settings::{Key, Scope, Setting, SettingValue, Settings, keys};
use crate::store::Durability;
use crate::tr;

/// A station with more nodes changes its shape in a later step, and not within the command.
const MAX_NODES_RESHAPED_IN_COMMAND: usize = 600;

/// A setting and its new value; `None` resets it.
type Assignment = (&'static Setting, Option<SettingValue>);

/// Removes a leading `all`, and returns whether it was there.
fn strip_all<'a>(words: &'a [&'a str]) -> (bool, &'a [&'a str]) {
    words.strip_prefix(&["all"]).map_or((false, words), |rest| (true, rest))
}

impl AdminCommand<'_> {
    pub(super) fn run_set(&mut self, words: &[&str]) -> Reply {
        let is_global = words.first().is_some_and(|word| ["global", "all"].contains(&word.to_lowercase().as_str()));
        let (prefix, table) = (self.spec.setting_prefix, self.context.settings.get_table());
        let Some((path, value)) = words[usize::from(is_global)..].split_first() else {
            let mut paths =
                table.iter().filter(|setting| self.can_change(setting)).map(|setting| setting.strip_prefix(prefix));
            return Ok(vec![self.describe_usage("set"), tr!("Available settings: @1", paths.join(", "))]);
        };
        let setting = table.find_setting(prefix, path)?;
        let station = self
            .find_nearby_station()
            .filter(|_| !is_global && setting.scope == Scope::Station && setting.has_prefix(prefix));
        if value.is_empty() {
            return Ok(self.describe_setting(setting, station));
        }
        setting.check_writable()?;
        if !self.can_change(setting) {
            return Err(tr!("@1 is not a setting of @2.", setting.path, self.game.get_title()).into());
        }
        let assignment = self.parse_assignment(setting, &value.join(" "))?;
        match station {
            Some(id) => self.change_stations(&[id], &[assignment]),
            None => self.change_world(assignment),
        }
    }

    pub(super) fn run_block_verb(&mut self, verb: &str, key: &'static Key<String>, words: &[&str]) -> Reply {
        match strip_all(words) {
            (is_all, [block]) => {
                self.change_stations(&self.select_stations(is_all)?, &[self.parse_assignment(&key.setting, block)?])
            }
            (false, []) => {
                Ok([self.describe_setting(&key.setting, self.find_nearby_station()), vec![self.describe_usage(verb)]]
                    .concat())
            }
            _ => Err(self.describe_usage(verb).into()),
        }
    }

    pub(super) fn run_casino_frame(&mut self, words: &[&str]) -> Reply {
        let ((is_all, words), keys) = (strip_all(words), &self.spec.keys);
        let (enabled, lamp, pattern, mode) = (
            &keys.lights_enabled.setting,
            &keys.lamp_block.setting,
            &keys.light_pattern.setting,
            &keys.light_mode.setting,
        );
        let assignments = match words {
            ["off"] => vec![(enabled, Some(SettingValue::Bool(false)))],
            ["reset"] => [enabled, lamp, pattern, mode].map(|setting| (setting, None)).to_vec(),
            ["mode", input] => vec![self.parse_assignment(mode, input)?],
            [block, number] => {
                vec![
                    (enabled, Some(SettingValue::Bool(true))),
                    self.parse_assignment(lamp, block)?,
                    self.parse_assignment(pattern, number)?,
                ]
            }
            _ => return Err(self.describe_usage("casinoframe").into()),
        };
        self.change_stations(&self.select_stations(is_all)?, &assignments)
    }

    /// Also removes every station's override.
    pub(super) fn set_holograms_enabled(&mut self, state: &str) -> Reply {
        let setting = &self.spec.keys.hologram_enabled.setting;
        self.save_records(self.create_changed_records(&self.list_station_ids(), &[(setting, None)]))?;
        self.change_world((setting, Some(setting.parse(state)?)))
    }

    pub(super) fn reload_settings(&mut self) -> Reply {
        let mut lines = vec![tr!("The world's settings file has been reloaded.")];
        lines.extend(self.context.settings.reload());
        lines.extend(
            find_block_errors(&*self.context.host.world, &self.context.settings).into_iter().map(|(_, error)| error),
        );
        lines.extend(self.set.find_setting_conflicts(&self.context.settings));
        lines.extend(self.apply_settings(&self.set.stations.keys().copied().collect_vec())?);
        Ok(lines)
    }

    /// Queues these stations to apply their settings, and returns a line for each that waits for its round to end.
    pub(super) fn apply_settings(&mut self, ids: &[StationId]) -> Reply {
        let (mut lines, world_settings) = (Vec::new(), &self.context.settings);
        for (id, station) in self.set.stations.iter_mut().filter(|(id, _)| ids.contains(id)) {
            let record = &station.record;
            station.has_stale_settings = world_settings.with_overrides(&record.data.overrides)
                != station.placement.settings
                || record.choose_shape(world_settings) != record.data.shape;
            if station.has_stale_settings && station.instance.get_phase().has_stakes() {
                lines.push(tr!("@1 changes when its round is over.", id.get_name()));
            } else if station.has_stale_settings {
                self.set.reconfigure_queue.insert(*id);
            }
        }
        self.set.request_update();
        // The reply describes the first station, so that one is reconfigured now unless it takes a step of its own.
        let is_cheap = |id: &&StationId| {
            let old = &self.set.stations[id].record;
            let new = old.with_shape(old.choose_shape(world_settings), None);
            new.data.shape == old.data.shape
                || [old, &new].iter().all(|record| record.create_layout().parts.len() <= MAX_NODES_RESHAPED_IN_COMMAND)
        };
        if let Some(first) = ids.first().filter(is_cheap) {
            self.set.reconfigure_station(self.context, *first)?;
        }
        Ok(lines)
    }

    /// An admin's privilege covers their own game, and the appearance that all stations share.
    fn can_change(&self, setting: &Setting) -> bool {
        setting.has_prefix(self.spec.setting_prefix)
            || keys::STATIONS.settings.iter().any(|shared| shared.path == setting.path)
    }

    fn parse_assignment(&self, setting: &'static Setting, input: &str) -> Result<Assignment, Text> {
        if input.eq_ignore_ascii_case("reset") {
            return Ok((setting, None));
        }
        Ok((setting, Some(resolve_block_value(&*self.context.host.world, setting, setting.parse(input)?)?)))
    }

    fn describe_setting(&self, setting: &Setting, station: Option<StationId>) -> Vec<Text> {
        let value = self.context.settings.get_value(setting).to_string();
        let mut lines = vec![tr!("@1 is @2 for the whole server.", setting.path, value)];
        lines.extend(station.and_then(|id| describe_override(&self.set.stations[&id], setting)));
        lines.push(tr!("@1 It takes @2.", setting.help, setting.kind.describe()));
        lines
    }

    fn select_stations(&self, is_all: bool) -> Result<Vec<StationId>, Text> {
        match self.list_station_ids() {
            ids if is_all && !ids.is_empty() => Ok(ids),
            _ => Ok(vec![self.resolve_station(None)?]),
        }
    }

    /// Refuses new `records` and `world_settings` that add a conflict, or under which a station would have no room.
    fn validate_change(&self, records: &[StationRecord], world_settings: &Settings) -> Result<(), Text> {
        self.check_conflicts(records, world_settings)?;
        let (mut claimants, mut positions) = (FxHashMap::default(), Vec::new());
        let describe_refusal =
            |id: StationId, cause| tr!("@1 has no room for that, so nothing is changed. @2", id.get_name(), cause);
        for record in records {
            let (id, shape) = (record.get_id(), record.choose_shape(world_settings));
            // A station that already lacks room does not block other changes.
            if shape == self.set.stations[&id].record.choose_shape(&self.context.settings) {
                continue;
            }
            let layout = record.with_shape(shape, None).create_layout();
            for pos in self.set.terrain.find_new_positions(id, &layout).map_err(|cause| describe_refusal(id, cause))? {
                if let Some(other) = claimants.insert(pos, id) {
                    return Err(describe_refusal(id, describe_overlap(other, pos)));
                }
                positions.push(pos);
            }
        }
        // One station at a time, because the search for containers covers the bounding box of its positions.
        let mut groups = positions.chunk_by(|a, b| claimants[a] == claimants[b]);
        let obstacle = groups.find_map(|positions| find_obstacle(&self.context.host, positions, self.player));
        obstacle.map_or(Ok(()), |(pos, cause)| Err(describe_refusal(claimants[&pos], cause)))
    }

    /// An existing conflict is tolerated, so that it can be resolved one setting at a time.
    fn check_conflicts(&self, records: &[StationRecord], world_settings: &Settings) -> Result<(), Text> {
        let find_new_conflict = |game: &dyn StationGame, before: &Settings, after: &Settings| {
            let existing = game.find_setting_conflicts(before);
            game.find_setting_conflicts(after).into_iter().find(|conflict| !existing.contains(conflict))
        };
        let find_station_conflict = |record: &StationRecord| {
            let before =
                self.context.settings.with_overrides(&self.set.stations[&record.get_id()].record.data.overrides);
            let conflict =
                find_new_conflict(record.game, &before, &world_settings.with_overrides(&record.data.overrides))?;
            Some(tr!("@1: @2", record.get_id().get_name(), conflict))
        };
        let conflict = find_new_conflict(self.game, &self.context.settings, world_settings)
            .or_else(|| records.iter().find_map(find_station_conflict));
        conflict.map_or(Ok(()), |conflict| Err(tr!("Nothing is changed. @1", conflict)))
    }

    /// This admin becomes the builder of the stations that are to change shape.
    fn save_records(&mut self, mut records: Vec<StationRecord>) -> RequestResult {
        for record in
            records.iter_mut().filter(|record| record.choose_shape(&self.context.settings) != record.data.shape)
        {
            self.player.clone_into(&mut record.data.builder);
        }
        let store = self.context.get_store();
        store.run_transaction(Durability::Buffered, || records.iter().try_for_each(|record| record.save(store)))?;
        for record in records {
            self.set.stations.entry(record.get_id()).and_modify(|station| station.record = record);
        }
        Ok(())
    }

    fn create_changed_records(&self, ids: &[StationId], assignments: &[Assignment]) -> Vec<StationRecord> {
        let mut records = ids.iter().map(|id| self.set.stations[id].record.clone()).collect_vec();
        for overrides in records.iter_mut().map(|record| &mut record.data.overrides) {
            for (setting, value) in assignments {
                overrides.remove(setting.path);
                overrides.extend(value.iter().map(|value| (setting.path.to_owned(), value.to_string())));
            }
        }
        records
    }

    fn change_stations(&mut self, ids: &[StationId], assignments: &[Assignment]) -> Reply {
        let old_rtp = self.set.stations[&ids[0]].instance.describe_rtp();
        let records = self.create_changed_records(ids, assignments);
        self.validate_change(&records, &self.context.settings)?;
        self.save_records(records)?;
        let deferred_lines = self.apply_settings(ids)?;
        let station = &self.set.stations[&ids[0]];
        let settings = self.context.settings.with_overrides(&station.record.data.overrides);
        let format_value = |(setting, _): &Assignment| {
            format!("{} = {}", setting.strip_prefix(self.spec.setting_prefix), settings.get_value(setting))
        };
        let (summary, new_rtp) = (assignments.iter().map(format_value).join(", "), station.instance.describe_rtp());
        let subject = if ids.len() == 1 { ids[0].get_name() } else { tr!("All @1 stations", self.game.get_title()) };
        self.log_action(&format!("sets {summary} for {subject}"));
        let changed_rtp = (new_rtp != old_rtp).then_some(new_rtp);
        Ok([tr!("@1: @2", subject, summary)].into_iter().chain(changed_rtp).chain(deferred_lines).collect())
    }

    fn change_world(&mut self, (setting, value): Assignment) -> Reply {
        let ids = if setting.scope == Scope::Station {
            self.list_station_ids()
        } else {
            self.set.stations.keys().copied().collect()
        };
        let records = self.create_changed_records(&ids, &[]);
        self.validate_change(&records, &self.context.settings.with_value(setting, value.as_ref()))?;
        self.context.settings.save_value(setting, value.as_ref())?;
        self.save_records(records)?;
        let value = self.context.settings.get_value(setting).to_string();
        self.log_action(&format!("sets {} to {value}", setting.path));
        let mut lines = vec![tr!("@1 is now @2 for the whole server.", setting.path, value)];
        lines.extend(self.set.iter_game_stations(self.spec).filter_map(|station| describe_override(station, setting)));
        lines.extend(self.apply_settings(&ids)?);
        Ok(lines)
    }
}

fn describe_override(station: &Station, setting: &Setting) -> Option<Text> {
    Some(tr!("@1 has its own: @2.", station.placement.id.get_name(), station.record.data.overrides.get(setting.path)?))
}
