//! Routes events to the stations, and updates them periodically.

use super::admin::{self, AdminCommand};
use super::block_renderer::BlockBudget;
use super::blocks::find_block_errors;
use super::game::{RoundPhase, StationGame};
use super::layout::GridSize;
use super::placement::MAX_PLAYER_DISTANCE;
use super::record::StationRecord;
use super::runtime::Station;
use super::spec::StationId;
use super::station_set::StationSet;
use super::terrain::TerrainStore;
use super::timing::{UPDATE_INTERVAL, floor_to_update};
use super::viewers::POLL_INTERVAL;
use crate::common::position::Pose;
use crate::common::{Pos, Text};
use crate::formspec::panel::CLOSE_BUTTON;
use crate::host::{Effect, LogLevel, TerrainNode};
use crate::placement::game::{GameTimer, PlayerAction};
use crate::services::forms::FormClick;
use crate::services::{CasinoContext, InstanceId, RequestResult};
use crate::tr;

/// The seconds for which the stations pause after a ledger error.
const RETRY_DELAY: f64 = 2.0;

pub struct StationManager {
    set: StationSet,
}

impl StationManager {
    /// The map is not accessible yet, so blocks are left to the first update.
    pub fn load(context: &mut CasinoContext, games: &'static [&'static dyn StationGame]) -> RequestResult<Self> {
        let (terrain, next_deadline) = (TerrainStore::load(context)?, context.host.now + UPDATE_INTERVAL);
        let mut set = StationSet { games, terrain, next_deadline, ..StationSet::default() };
        for record in StationRecord::load_all(context.get_store(), games)? {
            let mut station = Station::new(context, record)?;
            station.has_stale_settings = station.record.choose_shape(&context.settings) != station.record.data.shape;
            set.terrain
                .occupy(station.placement.id, &station.placement.layout, |index| station.renderer.is_built(index));
            set.stations.insert(station.placement.id, station);
        }
        for conflict in set.find_setting_conflicts(&context.settings) {
            context.host.log(LogLevel::Warning, conflict.to_string());
        }
        for (setting, error) in find_block_errors(&*context.host.world, &context.settings) {
            context.host.log(LogLevel::Warning, format!("minislots.{}: {error}", setting.path));
        }
        Ok(Self { set })
    }

    pub fn get_next_deadline(&self) -> f64 {
        self.set.next_deadline
    }

    pub fn handle_tick(&mut self, context: &mut CasinoContext) -> RequestResult {
        let now = context.host.now;
        if now < self.set.next_deadline {
            return Ok(());
        }
        self.set.next_deadline = now + RETRY_DELAY;
        let is_update = now >= self.set.next_update_time;
        self.set.viewers.poll_players(context, &self.set.stations, is_update);
        self.update_stations(context, is_update).and(self.set.run_construction_step(context))?;
        let set = &mut self.set;
        let has_backlog = set.viewers.is_poll_deferred()
            || set.stations.values().any(|station| station.renderer.has_pending_changes());
        set.next_deadline = set.get_construction_deadline().min(if has_backlog { 0.0 } else { set.next_update_time });
        Ok(())
    }

    /// Advances the rounds if `is_update`, and sends the blocks that have changed or were over the last step's budget.
    fn update_stations(&mut self, context: &mut CasinoContext, is_update: bool) -> RequestResult {
        let (set, mut result, mut budget) = (&mut self.set, Ok(()), BlockBudget::default());
        for (id, station) in &mut set.stations {
            if is_update {
                let bounds = station.placement.layout.bounds;
                station.set_nearest_player_distance(set.viewers.compute_min_distance(bounds, None));
                let has_left = |player| set.viewers.compute_min_distance(bounds, Some(player)) > MAX_PLAYER_DISTANCE;
                if station.instance.get_active_player().is_some_and(has_left) {
                    result = result.and(station.instance.close(context));
                }
                if station.needs_updates() {
                    result = result.and(station.instance.handle_timer(context, GameTimer::Update));
                }
                if station.has_stale_settings && station.instance.get_phase() == RoundPhase::Idle {
                    set.reconfigure_queue.insert(*id);
                }
            }
            if is_update && station.needs_updates() || station.renderer.has_pending_changes() {
                station.render_blocks(&mut context.host, &mut budget);
            }
        }
        if is_update {
            set.next_update_time = match set.stations.values().any(Station::needs_updates) {
                true => floor_to_update(context.host.now) + UPDATE_INTERVAL,
                false if set.stations.is_empty() => f64::INFINITY,
                false => context.host.now + POLL_INTERVAL,
            };
        }
        result
    }

    pub fn handle_block_click(
        &mut self,
        context: &mut CasinoContext,
        player: &str,
        pos: Pos,
        is_punch: bool,
    ) -> RequestResult {
        let world = &context.host.world;
        let is_admin =
            || self.set.games.iter().any(|game| world.has_privilege(player, game.get_spec().admin_privilege));
        match self.set.terrain.find_part(pos) {
            Some((id, part)) if is_punch => self.send_action(context, id, player, PlayerAction::Punch(part)),
            Some((id, part)) => self.send_action(context, id, player, PlayerAction::RightClick(part)),
            // A copy from a world editor belongs to no station, and could otherwise never be removed.
            None if is_punch && is_admin() && world.check_protection(&[pos], player).is_ok() => {
                context.host.emit(Effect::RestoreTerrain { nodes: vec![TerrainNode { pos, snapshot: String::new() }] });
                Ok(())
            }
            None => Err(tr!("This block is not part of a station. An admin can clear it with a punch.").into()),
        }
    }

    pub fn handle_form_click(&mut self, context: &mut CasinoContext, player: &str, click: &FormClick) -> RequestResult {
        // A number is reused after its station is removed, so the position is compared too.
        match self
            .find_station(click.anchor.instance)
            .filter(|station| station.placement.pose.origin == click.anchor.pos && click.button != CLOSE_BUTTON)
        {
            Some(&mut Station { ref placement, .. }) => {
                let id = placement.id;
                self.send_action(context, id, player, PlayerAction::FormClick(click))
            }
            None => {
                context.close_form(player);
                Ok(())
            }
        }
    }

    pub fn handle_timer(
        &mut self,
        context: &mut CasinoContext,
        instance: InstanceId,
        timer: GameTimer,
    ) -> RequestResult {
        self.find_station(instance).map_or(Ok(()), |station| station.instance.handle_timer(context, timer))
    }

    /// Runs the player command or the admin command of a station game, and returns the reply.
    pub fn run_command(
        &mut self,
        context: &mut CasinoContext,
        player: &str,
        name: &str,
        text: &str,
    ) -> RequestResult<Vec<Text>> {
        let arguments: Vec<_> = text.split_whitespace().collect();
        for &game in self.set.games {
            if game.get_spec().admin_command == name {
                return AdminCommand::new(&mut self.set, context, game, player).run(&arguments);
            } else if game.get_player_command().is_some_and(|command| command.name == name) {
                let id =
                    game.select_station(&self.set.create_query(&context.host, game.get_spec(), player), &arguments)?;
                self.send_action(context, id, player, PlayerAction::Command(&arguments))?;
                break;
            }
        }
        Ok(Vec::new())
    }

    /// For `minislots.build_station`.
    pub fn build_station(
        &mut self,
        context: &mut CasinoContext,
        game: &'static dyn StationGame,
        pose: Pose,
        grid_size: GridSize,
    ) -> RequestResult {
        self.set.build_station(context, game, "", pose, grid_size)?;
        context.host.emit(Effect::Allow);
        Ok(())
    }

    pub fn handle_surface_picked(
        &mut self,
        context: &mut CasinoContext,
        player: &str,
        under: Pos,
        above: Pos,
    ) -> RequestResult {
        admin::place_hologram(&mut self.set, context, player, under, above)
    }

    pub fn handle_emerged(&mut self, request_id: u32) {
        self.set.handle_emerged(request_id);
    }

    pub fn handle_join(&mut self, player: &str) {
        self.set.viewers.add_player(player);
    }

    /// The next update ends the player's round, since they are no longer near.
    pub fn handle_leave(&mut self, player: &str) {
        self.set.viewers.remove_player(player);
    }

    /// Ends the rounds of a player who has died or may no longer play.
    pub fn interrupt_player(&mut self, context: &mut CasinoContext, player: &str) -> RequestResult {
        for id in self.set.iter_active_stations(player).collect::<Vec<_>>() {
            self.set.request_update();
            self.set.stations.get_mut(&id).map_or(Ok(()), |station| station.close(context))?;
        }
        Ok(())
    }

    /// For the server's shutdown: restores all released terrain, and ends every round.
    pub fn close_all(&mut self, context: &mut CasinoContext) -> RequestResult {
        while self.set.terrain.restore_next_batch(context) {}
        let mut busy =
            self.set.stations.values_mut().filter(|station| station.instance.get_phase() != RoundPhase::Idle);
        busy.try_for_each(|station| station.close(context))
    }

    fn find_station(&mut self, instance: InstanceId) -> Option<&mut Station> {
        self.set.stations.values_mut().find(|station| station.placement.id.to_instance_id() == instance)
    }

    fn send_action(
        &mut self,
        context: &mut CasinoContext,
        id: StationId,
        player: &str,
        action: PlayerAction,
    ) -> RequestResult {
        let set = &mut self.set;
        if let Some(other) = set.iter_active_stations(player).find(|other| *other != id && other.is_of_game(id.spec)) {
            let command = set.stations[&other].record.game.get_player_command().map_or("", |command| command.name);
            return Err(tr!("Finish your game at @1 first, or type /@2 cashout.", other.get_name(), command).into());
        }
        set.reconfigure_station(context, id)?;
        set.next_update_time = set.next_update_time.min(floor_to_update(context.host.now) + UPDATE_INTERVAL);
        set.next_deadline = set.next_deadline.min(set.next_update_time);
        let result = set.stations.get_mut(&id).map_or(Ok(()), |station| station.handle_action(context, player, action));
        set.viewers.prioritize_player(&context.host, player);
        result
    }
}
