//! Roulette as a station game.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::command::{USAGE, describe_out_of_range, is_in_betting_range, parse_bet};
use super::instance::RouletteInstance;
use super::settings;
use crate::common::Text;
use crate::common::multiplier::MAX_STAKE;
use crate::common::position::Pose;
use crate::placement::Game;
use crate::placement::station::{
    GridSize, Layout, Shape, StationGame, StationId, StationInstance, StationKeys, StationPlacement, StationQuery,
    StationSpec, find_payout_cap_conflict,
};
use crate::services::commands::CommandSpec;
use crate::services::{CasinoContext, RequestResult};
use crate::settings::{SettingSection, Settings};
use crate::tr;

static SPEC: StationSpec = StationSpec {
    id: "roulette",
    get_title: || tr!("Roulette"),
    setting_prefix: "roulette",
    admin_command: "rouletteadmin",
    admin_aliases: &[],
    admin_privilege: "roulette_admin",
    block_verbs: &[
        ("setframe", &settings::FRAME_BLOCK),
        ("setred", &settings::RED_BLOCK),
        ("setblack", &settings::BLACK_BLOCK),
        ("setgreen", &settings::GREEN_BLOCK),
        ("setselector", &settings::SELECTOR_BLOCK),
    ],
    create_usage: "",
    has_debug_mode: false,
    side_hologram_distance: 6.0,
    keys: StationKeys {
        activation_distance: &settings::ACTIVATION_DISTANCE,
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

/// A square board in the floor, centered on the origin.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct RouletteShape {
    pub size: u8,
}

impl RouletteShape {
    pub fn create_layout(self, pose: Pose) -> Layout {
        let left = Layout::compute_left_offset(self.size);
        Layout::from_grid((self.size, self.size), 0, |column, row| pose.to_world_pos(left + column, 0, -left - row))
    }
}

pub struct Roulette;

impl Game for Roulette {
    fn get_name(&self) -> &str {
        "station_roulette"
    }

    fn get_title(&self) -> Text {
        (SPEC.get_title)()
    }

    fn get_settings(&self) -> Option<&'static SettingSection> {
        Some(&settings::SECTION)
    }

    fn get_player_command(&self) -> Option<CommandSpec> {
        let description = tr!("Bet at the nearest Roulette station");
        Some(CommandSpec {
            name: "roulette",
            aliases: &[],
            params: USAGE.to_owned(),
            description,
            privilege: Some("interact"),
        })
    }

    fn find_setting_conflicts(&self, values: &Settings) -> Vec<Text> {
        let (path, min_bet) = (settings::MIN_BET.setting.path, values.get(&settings::MIN_BET));
        let range_conflict = match values.get(&settings::MAX_BET) {
            Some(max_bet) if min_bet > max_bet => {
                Some(tr!("@1 (@2) must not be above @3 (@4).", path, min_bet, settings::MAX_BET.setting.path, max_bet))
            }
            _ => (min_bet > MAX_STAKE).then(|| tr!("@1 (@2) must not be above @3.", path, min_bet, MAX_STAKE)),
        };
        range_conflict
            .into_iter()
            .chain(find_payout_cap_conflict(values, &settings::MIN_BET, &settings::MAX_PAYOUT))
            .collect()
    }
}

impl StationGame for Roulette {
    fn get_spec(&self) -> &'static StationSpec {
        &SPEC
    }

    fn choose_shape(&self, _: GridSize, values: &Settings) -> Shape {
        Shape::encode(SPEC.id, &RouletteShape { size: values.get(&settings::BOARD_SIZE) as u8 })
    }

    fn create_layout(&self, shape: &Shape, pose: Pose) -> serde_json::Result<Layout> {
        Ok(shape.decode::<RouletteShape>()?.create_layout(pose))
    }

    fn create_instance(
        &self,
        context: &mut CasinoContext,
        placement: Rc<StationPlacement>,
    ) -> RequestResult<Box<dyn StationInstance>> {
        Ok(Box::new(RouletteInstance::new(context, placement)))
    }

    fn select_station(&self, query: &StationQuery, arguments: &[&str]) -> Result<StationId, Text> {
        parse_bet(arguments)?;
        query.find_nearest(is_in_betting_range).ok_or_else(describe_out_of_range)
    }
}
