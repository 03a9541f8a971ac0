//! One call of an admin command: its syntax, and the stations that it refers to.

use itertools::Itertools;

use crate::common::Text;
use crate::common::position::Point;
use crate::common::text::find_closest_name;
use crate::host::LogLevel;
use crate::placement::station::game::StationGame;
use crate::placement::station::spec::{StationId, StationSpec};
use crate::placement::station::station_set::StationSet;
use crate::services::commands::CommandSpec;
use crate::services::{CasinoContext, RequestResult};
use crate::tr;

/// A command without a station number refers to a station within this many nodes.
const MAX_IMPLICIT_STATION_DISTANCE: f64 = 16.0;

/// The lines that are sent to the admin.
pub type Reply = RequestResult<Vec<Text>>;

/// Each verb, with the syntax of its arguments.
pub fn list_verbs(spec: &StationSpec) -> Vec<(&'static str, &'static str)> {
    let mut verbs = vec![
        ("create", spec.create_usage),
        ("remove", "[<number>]"),
        ("regen", "[<number>|all]"),
        ("list", ""),
        ("reload", ""),
        ("housebalance", ""),
        ("housewithdraw", "<amount|all>"),
        ("holo", "<on|off>"),
        ("set", "[global] <path> [<value>|reset]"),
        ("casinoframe", "[all] (<block> <1-10> | mode <idle_only|betting_only|always> | off | reset)"),
        ("hologramsign", "[remove] <number>"),
    ];
    verbs.extend(spec.has_debug_mode.then_some(("debug", "<on|off>")));
    verbs.extend(spec.block_verbs.iter().map(|(verb, _)| (*verb, "[all] <block|reset>")));
    verbs
}

pub fn get_admin_command(spec: &StationSpec) -> CommandSpec {
    CommandSpec {
        name: spec.admin_command,
        aliases: spec.admin_aliases,
        params: list_verbs(spec)
            .iter()
            .map(|(verb, syntax)| format!("{verb} {syntax}").trim_end().to_owned())
            .join(" | "),
        description: tr!("Build and run the @1 stations", (spec.get_title)()),
        privilege: Some(spec.admin_privilege),
    }
}

pub struct AdminCommand<'a> {
    pub(super) set: &'a mut StationSet,
    pub(super) context: &'a mut CasinoContext,
    pub(super) game: &'static dyn StationGame,
    pub(super) spec: &'static StationSpec,
    pub(super) player: &'a str,
}

impl<'a> AdminCommand<'a> {
    pub fn new(
        set: &'a mut StationSet,
        context: &'a mut CasinoContext,
        game: &'static dyn StationGame,
        player: &'a str,
    ) -> Self {
        Self { set, context, game, spec: game.get_spec(), player }
    }

    /// The syntax of `verb`, or the list of verbs if it is unknown.
    pub(super) fn describe_usage(&self, verb: &str) -> Text {
        let (command, verbs) = (self.spec.admin_command, list_verbs(self.spec));
        if let Some((verb, syntax)) = verbs.iter().find(|(known, _)| *known == verb) {
            return tr!("Type @1", format!("/{command} {verb} {syntax}").trim_end());
        }
        let iter_names = || verbs.iter().map(|(verb, _)| *verb);
        let suggestion = find_closest_name(verb, iter_names()).map(|verb| tr!("Did you mean @1?", verb));
        Text::join(suggestion.into_iter().chain([tr!("/@1 takes one of: @2", command, iter_names().join(", "))]), " ")
    }

    pub(super) fn list_station_ids(&self) -> Vec<StationId> {
        self.set.iter_game_stations(self.spec).map(|station| station.placement.id).collect()
    }

    pub(super) fn find_nearby_station(&self) -> Option<StationId> {
        let query = self.set.create_query(&self.context.host, self.spec, self.player);
        query.find_nearest(|placement, position| {
            placement.layout.bounds.distance_to(position) <= MAX_IMPLICIT_STATION_DISTANCE
        })
    }

    /// The station with this `number`, or without one the nearby station.
    pub(super) fn resolve_station(&self, number: Option<&&str>) -> Result<StationId, Text> {
        let (title, command) = (self.game.get_title(), self.spec.admin_command);
        let Some(input) = number else {
            return self
                .find_nearby_station()
                .ok_or_else(|| tr!("No @1 station is near you. /@2 list shows them.", title, command));
        };
        let id = input.trim_start_matches('#').parse().ok().map(|number| StationId { spec: self.spec, number });
        id.filter(|id| self.set.stations.contains_key(id))
            .ok_or_else(|| tr!("There is no @1 station \"@2\". /@3 list shows their numbers.", title, *input, command))
    }

    /// Refuses for the server's console.
    pub(super) fn get_position_and_yaw(&self) -> Result<(Point, f64), Text> {
        let world = &self.context.host.world;
        world
            .get_position(self.player)
            .zip(world.get_yaw(self.player))
            .ok_or_else(|| tr!("You must be in the game to do that."))
    }

    pub(super) fn log_action(&mut self, action: &str) {
        self.context.host.log(LogLevel::Action, format!("{} {action}.", self.player));
    }
}
