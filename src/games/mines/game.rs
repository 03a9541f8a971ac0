//! Mines as a station game.

use std::rc::Rc;

use super::command::{MinesCommand, USAGE, describe_no_round};
use super::instance::MinesInstance;
use super::settings;
use super::shape::MinesShape;
use crate::common::position::Pose;
use crate::common::{Money, Pos, Text};
use crate::placement::Game;
use crate::placement::station::{
    GridSize, Layout, Shape, StationGame, StationId, StationInstance, StationKeys, StationPlacement, StationQuery,
    StationSpec,
};
use crate::services::commands::CommandSpec;
use crate::services::{CasinoContext, RequestResult};
use crate::settings::{SettingSection, Settings, keys};
use crate::tr;

static SPEC: StationSpec = StationSpec {
    id: "mines",
    get_title: || tr!("Mines"),
    setting_prefix: "minegame",
    admin_command: "minegameadmin",
    admin_aliases: &["mineadmin"],
    admin_privilege: "mine_admin",
    block_verbs: &[
        ("setframe", &settings::FRAME_BLOCK),
        ("sethidden", &settings::HIDDEN_BLOCK),
        ("setsafe", &settings::SAFE_BLOCK),
        ("setmine", &settings::MINE_BLOCK),
    ],
    create_usage: "",
    has_debug_mode: true,
    side_hologram_distance: 4.0,
    keys: StationKeys {
        activation_distance: &keys::FRAME_ACTIVATION_DISTANCE,
        frame_block: &settings::FRAME_BLOCK,
        lights_enabled: &settings::LIGHTS_ENABLED,
        lamp_block: &settings::LAMP_BLOCK,
        light_pattern: &settings::LIGHT_PATTERN,
        light_mode: &settings::LIGHT_MODE,
        light_interval_ticks: &settings::LIGHT_INTERVAL_TICKS,
        hologram_enabled: &settings::HOLOGRAM_ENABLED,
        hologram_line_spacing: &settings::HOLOGRAM_LINE_SPACING,
        hologram_view_range: &settings::HOLOGRAM_VIEW_RANGE,
    },
};

pub struct Mines;

impl Game for Mines {
    fn get_name(&self) -> &str {
        "station_mines"
    }

    fn get_title(&self) -> Text {
        (SPEC.get_title)()
    }

    fn get_settings(&self) -> Option<&'static SettingSection> {
        Some(&settings::SECTION)
    }

    fn get_player_command(&self) -> Option<CommandSpec> {
        Some(CommandSpec {
            name: "minegame",
            aliases: &["mine", "mines"],
            params: USAGE.to_owned(),
            description: tr!("Play Mines at the station you stand on"),
            privilege: Some("interact"),
        })
    }

    fn find_setting_conflicts(&self, values: &Settings) -> Vec<Text> {
        let too_low = values.get(&settings::MAX_PAYOUT).filter(|max_payout| *max_payout <= Money::from_cents(1));
        let path = settings::MAX_PAYOUT.setting.path;
        too_low
            .map(|max_payout| tr!("@1 (@2) must be above the minimum bet of 0.01.", path, max_payout))
            .into_iter()
            .collect()
    }
}

impl StationGame for Mines {
    fn get_spec(&self) -> &'static StationSpec {
        &SPEC
    }

    fn choose_shape(&self, _: GridSize, values: &Settings) -> Shape {
        Shape::encode(SPEC.id, &MinesShape::from_settings(values))
    }

    fn create_layout(&self, shape: &Shape, pose: Pose) -> serde_json::Result<Layout> {
        Ok(shape.decode::<MinesShape>()?.create_layout(pose))
    }

    fn create_instance(
        &self,
        _: &mut CasinoContext,
        placement: Rc<StationPlacement>,
    ) -> RequestResult<Box<dyn StationInstance>> {
        Ok(Box::new(MinesInstance::new(placement.shape.decode()?, placement)))
    }

    fn select_station(&self, query: &StationQuery, arguments: &[&str]) -> Result<StationId, Text> {
        if let MinesCommand::CashOut = MinesCommand::parse(arguments)? {
            return query.active_station.ok_or_else(describe_no_round);
        }
        let find_by_pad =
            || query.find_nearest(|placement, position| placement.pose.origin == Pos::from_player_position(position));
        // After a round the player is at the board, and need not walk back to the pad.
        let find_by_bounds =
            || query.find_nearest(|placement, position| placement.layout.bounds.distance_to(position) == 0.0);
        query
            .active_station
            .or_else(find_by_pad)
            .or_else(find_by_bounds)
            .ok_or_else(|| tr!("Stand on a Mines station, or right-click its board, to play."))
    }
}
