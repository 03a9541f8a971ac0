//! The footprint of a station.

use std::collections::BTreeMap;

use itertools::iproduct;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::common::Pos;
use crate::common::position::{Bounds, Point};
use crate::placement::game::Part;

/// The columns and rows of cells.
pub type GridSize = (u8, u8);

/// The game's own parameters that determine a footprint, stored as `{"<game id>": parameters}`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shape(BTreeMap<String, serde_json::Value>);

impl Shape {
    pub fn encode(game_id: &str, parameters: &impl Serialize) -> Self {
        Self(BTreeMap::from([(game_id.to_owned(), serde_json::json!(parameters))]))
    }

    pub fn decode<T: DeserializeOwned>(&self) -> serde_json::Result<T> {
        T::deserialize(self.0.values().next().unwrap_or_default())
    }

    pub fn get_game_id(&self) -> &str {
        self.0.keys().next().map_or("", String::as_str)
    }
}

#[derive(Clone, Debug)]
pub struct Layout {
    /// The frame, followed by the cells and the other parts.
    pub parts: Vec<(Pos, Part)>,
    pub frame_length: usize,
    pub grid_size: GridSize,
    pub bounds: Bounds,
    /// The center of the frame, where sounds are played.
    pub center: Point,
}

impl Layout {
    /// A grid of cells in a rectangular frame, with `margin_rows` free rows above and below it. `to_world` maps a
    /// column and a row, from the frame's top left corner as the builder sees it, to a position.
    pub fn from_grid(grid_size: GridSize, margin_rows: i32, to_world: impl Fn(i32, i32) -> Pos) -> Self {
        let (columns, rows) = (i32::from(grid_size.0), i32::from(grid_size.1));
        let (right, bottom) = (columns + 1, rows + 1 + 2 * margin_rows);
        let border = (0..right)
            .map(|x| (x, 0))
            .chain((0..bottom).map(|y| (right, y)))
            .chain((0..right).map(|x| (right - x, bottom)))
            .chain((0..bottom).map(|y| (0, bottom - y)));
        let mut parts: Vec<_> =
            border.enumerate().map(|(index, (x, y))| (to_world(x, y), Part::Frame(index))).collect();
        let frame_length = parts.len();
        let cells = iproduct!(0..rows, 0..columns).enumerate();
        parts.extend(cells.map(|(index, (y, x))| (to_world(1 + x, 1 + margin_rows + y), Part::Cell(index))));
        let (first, last) = (to_world(0, 0), to_world(right, bottom));
        let center = [0, 1, 2].map(|axis| f64::midpoint(first.to_point()[axis], last.to_point()[axis]));
        Self { parts, frame_length, grid_size, bounds: Bounds::from_pos(first).expand_to(last), center }
    }

    pub fn add_part(&mut self, pos: Pos, part: Part) {
        self.parts.push((pos, part));
        self.bounds = self.bounds.expand_to(pos);
    }

    pub fn get_cell_pos(&self, cell: usize) -> Pos {
        self.parts[self.frame_length + cell].0
    }

    /// The offset from the origin to the middle of the frame, which lies between two nodes if its width is even.
    pub fn get_middle_offset(&self) -> f64 {
        if self.grid_size.0.is_multiple_of(2) { -0.5 } else { 0.0 }
    }

    /// The offset from the origin to the left edge of a centered frame around `column_count` columns.
    pub fn compute_left_offset(column_count: u8) -> i32 {
        -((i32::from(column_count) + 2) / 2)
    }
}
