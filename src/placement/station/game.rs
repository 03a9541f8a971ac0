//! What a game implements to be built as a station.

use std::rc::Rc;

use super::blocks::Block;
use super::hologram::Hologram;
use super::layout::{GridSize, Layout, Shape};
use super::placement::StationPlacement;
use super::spec::{StationId, StationSpec};
use crate::common::Text;
use crate::common::position::{Point, Pose};
use crate::placement::game::{Game, GameInstance, Part};
use crate::services::{CasinoContext, RequestResult};
use crate::settings::Settings;
use crate::tr;

pub trait StationGame: Game + Sync {
    fn get_spec(&self) -> &'static StationSpec;

    /// Parses the arguments of `create`, for a game whose size is not a setting.
    fn parse_grid_size(&self, _arguments: &[&str]) -> Result<GridSize, Text> {
        Ok(GridSize::default())
    }

    /// The shape that `settings` call for. `grid_size` is the station's current one, or else the parsed one.
    fn choose_shape(&self, grid_size: GridSize, settings: &Settings) -> Shape;

    fn create_layout(&self, shape: &Shape, pose: Pose) -> serde_json::Result<Layout>;

    fn create_instance(
        &self,
        context: &mut CasinoContext,
        placement: Rc<StationPlacement>,
    ) -> RequestResult<Box<dyn StationInstance>>;

    /// Selects the station that gets the `arguments` of the game's player command.
    fn select_station(&self, query: &StationQuery, _arguments: &[&str]) -> Result<StationId, Text> {
        query.find_nearest(StationPlacement::is_in_activation_range).ok_or_else(|| tr!("You are too far away."))
    }
}

/// A station also renders its blocks and its hologram.
pub trait StationInstance: GameInstance {
    fn get_phase(&self) -> RoundPhase;

    /// The player who has the station to themselves.
    fn get_active_player(&self) -> Option<&str> {
        None
    }

    /// Frame parts are not asked for while the frame's lights are on.
    fn render_part(&self, part: Part, now: f64) -> &Block;

    fn render_hologram(&self, now: f64) -> Hologram;

    /// Changes whenever time alone changes the hologram within one phase.
    fn get_hologram_revision(&self, _now: f64) -> f64 {
        0.0
    }

    /// Where the hologram is unless an admin has placed it.
    fn get_hologram_position(&self) -> Point;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundPhase {
    Idle,
    /// Bets are placed, and more are accepted.
    Betting,
    Playing,
    /// An animation or a result on which no stake depends.
    Displaying,
}

impl RoundPhase {
    pub fn has_stakes(self) -> bool {
        matches!(self, Self::Betting | Self::Playing)
    }
}

/// The stations of one game, as seen by one player.
pub struct StationQuery<'a> {
    /// `None` for the server's console.
    pub(super) player_position: Option<Point>,
    pub(super) placements: Vec<&'a StationPlacement>,
    /// The station that the player has to themselves.
    pub active_station: Option<StationId>,
}

impl StationQuery<'_> {
    /// The nearest station for which `predicate`, given the player's position, holds.
    pub fn find_nearest(&self, predicate: impl Fn(&StationPlacement, Point) -> bool) -> Option<StationId> {
        let position = self.player_position?;
        let get_distances = |placement: &StationPlacement| {
            [placement.layout.bounds.distance_to(position), placement.pose.origin.distance_to(position)]
        };
        let candidates = self.placements.iter().filter(|placement| predicate(placement, position));
        let nearest = candidates
            .min_by(|a, b| get_distances(a).partial_cmp(&get_distances(b)).unwrap_or(std::cmp::Ordering::Equal));
        nearest.map(|placement| placement.id)
    }
}
