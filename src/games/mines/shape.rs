//! The footprint of a Mines station: a pad, and a board that stands in front of it.

use serde::{Deserialize, Serialize};

use super::settings;
use crate::common::position::Pose;
use crate::placement::Part;
use crate::placement::station::Layout;
use crate::settings::Settings;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct MinesShape {
    pub size: u8,
    /// From the pad to the board, in nodes.
    #[serde(rename = "ahead")]
    pub wall_distance: u8,
    /// Whether the frame stands on the floor, and is not sunk into it.
    #[serde(rename = "raised")]
    pub is_raised: bool,
}

impl MinesShape {
    pub fn from_settings(values: &Settings) -> Self {
        Self {
            size: values.get(&settings::GRID_SIZE) as u8,
            wall_distance: values.get(&settings::WALL_DISTANCE) as u8,
            is_raised: values.get(&settings::IS_RAISED),
        }
    }

    /// The height of the frame's top row above the pad.
    pub fn get_top(self) -> i32 {
        i32::from(self.size) + 1 + i32::from(self.is_raised)
    }

    pub fn create_layout(self, pose: Pose) -> Layout {
        let left = Layout::compute_left_offset(self.size);
        let to_world = |column, row| pose.to_world_pos(left + column, self.get_top() - row, self.wall_distance.into());
        let mut layout = Layout::from_grid((self.size, self.size), 0, to_world);
        layout.add_part(pose.origin, Part::Control);
        layout
    }
}
