//! The footprint of a lever machine: reels between two rows of lights, in a frame with a lever.

use itertools::iproduct;
use serde::{Deserialize, Serialize};

use super::settings;
use crate::common::position::Pose;
use crate::placement::Part;
use crate::placement::station::{GridSize, Layout};
use crate::settings::Settings;

/// From the builder to the machine, in nodes, so that the lever is within reach.
pub const MACHINE_DISTANCE: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LeverPosition {
    Right,
    Middle,
    Side,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct LeverSlotsShape {
    pub reels: u8,
    pub rows: u8,
    pub lever: LeverPosition,
}

impl LeverSlotsShape {
    pub fn from_settings((reels, rows): GridSize, values: &Settings) -> Self {
        let lever = match values.get(&settings::LEVER_PLACEMENT) {
            "front_right_middle" => LeverPosition::Right,
            "right_middle" => LeverPosition::Side,
            _ => LeverPosition::Middle,
        };
        Self { reels, rows, lever }
    }

    /// The indicators are the lights above each reel, followed by those below.
    pub fn create_layout(self, pose: Pose) -> Layout {
        let (reels, height, left) =
            (i32::from(self.reels), i32::from(self.rows) + 4, Layout::compute_left_offset(self.reels));
        let to_world = |column, row| pose.to_world_pos(left + column, height - row, MACHINE_DISTANCE);
        let mut layout = Layout::from_grid((self.reels, self.rows), 1, to_world);
        for (index, (row, reel)) in iproduct!([1, height - 2], 0..reels).enumerate() {
            layout.add_part(to_world(1 + reel, row), Part::Indicator(index));
        }
        let lever_pos = match self.lever {
            LeverPosition::Right => pose.to_world_pos(left + reels + 1, 3, MACHINE_DISTANCE - 1),
            // Below the reels, so that it hides none of them.
            LeverPosition::Middle => pose.to_world_pos(0, 2, MACHINE_DISTANCE - 1),
            LeverPosition::Side => pose.to_world_pos(left + reels + 2, 3, MACHINE_DISTANCE),
        };
        layout.add_part(lever_pos, Part::Control);
        layout
    }

    /// The `facedir` that puts the lever's back against the machine.
    pub fn get_lever_facedir(self, pose: Pose) -> u8 {
        (pose.facing as u8 + if self.lever == LeverPosition::Side { 3 } else { 0 }) % 4
    }
}
