//! Lever Slots as a station game.

use std::rc::Rc;

use super::instance::LeverSlotsInstance;
use super::settings;
use super::shape::LeverSlotsShape;
use crate::common::Text;
use crate::common::position::Pose;
use crate::placement::Game;
use crate::placement::cabinet::ADMIN_PRIVILEGE;
use crate::placement::station::{
    GridSize, Layout, Shape, StationGame, StationInstance, StationKeys, StationPlacement, StationSpec,
    find_payout_cap_conflict,
};
use crate::services::{CasinoContext, RequestResult};
use crate::settings::{SettingSection, Settings};
use crate::tr;

static SPEC: StationSpec = StationSpec {
    id: "slots",
    get_title: || tr!("Lever Slots"),
    setting_prefix: "slots",
    admin_command: "slotsadmin",
    admin_aliases: &[],
    admin_privilege: ADMIN_PRIVILEGE,
    block_verbs: &[
        ("setouterframe", &settings::OUTER_FRAME_BLOCK),
        ("setinnerframe", &settings::INNER_FRAME_BLOCK),
        ("setwinning", &settings::WINNING_BLOCK),
    ],
    create_usage: "[3-8] [1|2]",
    has_debug_mode: false,
    side_hologram_distance: 6.5,
    keys: StationKeys {
        activation_distance: &settings::ACTIVATION_DISTANCE,
        frame_block: &settings::OUTER_FRAME_BLOCK,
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

pub struct LeverSlots;

impl Game for LeverSlots {
    fn get_name(&self) -> &str {
        "station_slots"
    }

    fn get_title(&self) -> Text {
        (SPEC.get_title)()
    }

    fn get_settings(&self) -> Option<&'static SettingSection> {
        Some(&settings::SECTION)
    }

    fn find_setting_conflicts(&self, values: &Settings) -> Vec<Text> {
        find_payout_cap_conflict(values, &settings::COST_PER_SPIN, &settings::MAX_PAYOUT).into_iter().collect()
    }
}

impl StationGame for LeverSlots {
    fn get_spec(&self) -> &'static StationSpec {
        &SPEC
    }

    fn parse_grid_size(&self, arguments: &[&str]) -> Result<GridSize, Text> {
        let parse_argument =
            |index, default| arguments.get(index).map_or(Some(default), |input: &&str| input.parse().ok());
        let grid_size = parse_argument(0, 3).zip(parse_argument(1, 1)).filter(|size| matches!(size, (3..=8, 1..=2)));
        grid_size.ok_or_else(|| tr!("A machine has 3 to 8 reels and 1 or 2 rows, as in /slotsadmin create 5 2"))
    }

    fn choose_shape(&self, grid_size: GridSize, values: &Settings) -> Shape {
        Shape::encode(SPEC.id, &LeverSlotsShape::from_settings(grid_size, values))
    }

    fn create_layout(&self, shape: &Shape, pose: Pose) -> serde_json::Result<Layout> {
        Ok(shape.decode::<LeverSlotsShape>()?.create_layout(pose))
    }

    fn create_instance(
        &self,
        context: &mut CasinoContext,
        placement: Rc<StationPlacement>,
    ) -> RequestResult<Box<dyn StationInstance>> {
        Ok(Box::new(LeverSlotsInstance::new(context, placement.shape.decode()?, placement)))
    }
}
