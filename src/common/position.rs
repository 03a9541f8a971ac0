//! Positions in the world.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Any position. The center of a node has integer coordinates.
pub type Point = [f64; 3];

pub fn compute_distance(from: Point, to: Point) -> f64 {
    from.iter().zip(to).map(|(from, to)| (from - to) * (from - to)).sum::<f64>().sqrt()
}

/// The position of a node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Pos {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

impl From<[i32; 3]> for Pos {
    fn from([x, y, z]: [i32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl Pos {
    /// The inverse of `to_string`.
    pub fn parse(text: &str) -> Option<Self> {
        let coordinates = text.trim_matches(['(', ')']).split(',').map(|coordinate| coordinate.parse().ok());
        <[i32; 3]>::try_from(coordinates.collect::<Option<Vec<_>>>()?).ok().map(Self::from)
    }

    /// The node that contains `point`.
    pub fn from_point(point: Point) -> Self {
        point.map(|coordinate| (coordinate + 0.5).floor() as i32).into()
    }

    /// The node, a cube or a slab, on which a player at this position stands.
    pub fn from_player_position([x, y, z]: Point) -> Self {
        Self::from_point([x, y - 0.25, z])
    }

    pub fn to_point(self) -> Point {
        self.to_array().map(f64::from)
    }

    pub fn to_array(self) -> [i32; 3] {
        [self.x, self.y, self.z]
    }

    pub fn distance_to(self, point: Point) -> f64 {
        compute_distance(self.to_point(), point)
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{},{})", self.x, self.y, self.z)
    }
}

/// A box of nodes that includes both corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Bounds {
    pub min: Pos,
    pub max: Pos,
}

impl Bounds {
    pub fn from_pos(pos: Pos) -> Self {
        Self { min: pos, max: pos }
    }

    #[must_use]
    pub fn expand_to(self, pos: Pos) -> Self {
        let Self { min, max } = self;
        Self {
            min: [min.x.min(pos.x), min.y.min(pos.y), min.z.min(pos.z)].into(),
            max: [max.x.max(pos.x), max.y.max(pos.y), max.z.max(pos.z)].into(),
        }
    }

    /// The distance from the surface of the box; 0 inside it.
    pub fn distance_to(self, point: Point) -> f64 {
        let (min, max) = (self.min.to_point(), self.max.to_point());
        compute_distance(point, [0, 1, 2].map(|axis| point[axis].clamp(min[axis] - 0.5, max[axis] + 0.5)))
    }
}

/// In the order of the engine's `facedir`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Facing {
    North,
    East,
    South,
    West,
}

impl Facing {
    /// `yaw` is in radians, counterclockwise from north.
    pub fn from_yaw(yaw: f64) -> Self {
        let quarter_turns = (yaw / std::f64::consts::FRAC_PI_2).round().rem_euclid(4.0) as usize;
        [Self::North, Self::West, Self::South, Self::East][quarter_turns % 4]
    }
}

/// A local coordinate system: for a station, the node on which its builder stood and the direction that they faced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pose {
    pub origin: Pos,
    pub facing: Facing,
}

impl Pose {
    pub fn to_world_point(self, right: f64, up: f64, forward: f64) -> Point {
        let (east, north) = match self.facing {
            Facing::North => (right, forward),
            Facing::East => (forward, -right),
            Facing::South => (-right, -forward),
            Facing::West => (-forward, right),
        };
        let [x, y, z] = self.origin.to_point();
        [x + east, y + up, z + north]
    }

    pub fn to_world_pos(self, right: i32, up: i32, forward: i32) -> Pos {
        Pos::from_point(self.to_world_point(right.into(), up.into(), forward.into()))
    }
}
