//! What an instance knows of its station.

use std::cell::Cell;
use std::rc::Rc;

use super::blocks::Block;
use super::layout::{Layout, Shape};
use super::outcome::Outcome;
use super::spec::StationId;
use crate::common::position::{Point, Pose};
use crate::common::{Pos, Text};
use crate::formspec::Form;
use crate::host::Effect;
use crate::services::forms::FormAnchor;
use crate::services::{CasinoContext, RoundSite};
use crate::settings::{Key, Settings};
use crate::tr;

/// A player who has a station to themselves has left it when they are more than this many nodes away.
pub const MAX_PLAYER_DISTANCE: f64 = 24.0;
const ROCKETS_PER_TIER: u32 = 3;
const COINS_PER_TIER: u32 = 50;

/// A change of settings creates a new placement and instance, so a round keeps the settings that it began with.
pub struct StationPlacement {
    pub id: StationId,
    pub pose: Pose,
    pub shape: Shape,
    pub layout: Layout,
    /// With the station's overrides applied.
    pub settings: Settings,
    pub setting_conflicts: Vec<Text>,
    pub site: Rc<RoundSite>,
    /// Infinite if no player is near.
    pub(super) nearest_player_distance: Cell<f64>,
}

impl StationPlacement {
    pub fn get_block(&self, key: &Key<String>) -> Block {
        Block::new(self.settings.get(key))
    }

    pub fn is_in_activation_range(&self, position: Point) -> bool {
        self.layout.bounds.distance_to(position) <= self.get_activation_distance()
    }

    pub fn has_player_in_range(&self) -> bool {
        self.nearest_player_distance.get() <= self.get_activation_distance()
    }

    pub(super) fn get_activation_distance(&self) -> f64 {
        self.settings.get(self.id.spec.keys.activation_distance)
    }

    /// Refuses play under settings that leave no valid bet.
    pub fn check_settings(&self) -> Result<(), Text> {
        let describe = |conflict: &Text| {
            tr!("This game is out of order until an admin corrects its settings: @1", conflict.clone())
        };
        self.setting_conflicts.first().map(describe).map_or(Ok(()), Err)
    }

    pub fn show_form(&self, context: &mut CasinoContext, player: &str, max_distance: f64, form: &Form) {
        context.show_form(
            player,
            FormAnchor { instance: self.id.to_instance_id(), pos: self.pose.origin, max_distance },
            form,
        );
    }

    pub fn is_showing_form(&self, context: &CasinoContext, player: &str) -> bool {
        context.forms.is_showing(player, self.id.to_instance_id())
    }

    /// Closes the player's form if it is this station's.
    pub fn close_form(&self, context: &mut CasinoContext, player: &str) {
        if self.is_showing_form(context, player) {
            context.close_form(player);
        }
    }

    pub fn play_sound(&self, context: &mut CasinoContext, name: &'static str) {
        context.host.play_sound_at(Pos::from_point(self.layout.center), name);
    }

    /// Plays the sound and the fireworks of a profit. Each tier of a big win adds rockets, unless there are none, and
    /// coins.
    pub fn celebrate_outcome(
        &self,
        context: &mut CasinoContext,
        outcome: Outcome,
        forward: f64,
        rocket_count: u32,
        chime_count: u32,
    ) {
        let (Some(sound), tier) = (outcome.get_sound(), outcome.get_tier()) else { return };
        self.play_sound(context, sound);
        let extra_rocket_count = if rocket_count > 0 { ROCKETS_PER_TIER * tier } else { 0 };
        self.launch_fireworks(context, forward, rocket_count + extra_rocket_count, chime_count);
        if tier > 0 {
            let pos = Pos::from_point(self.pose.to_world_point(0.0, 0.0, forward));
            context.host.emit(Effect::SpawnCoins { pos, count: COINS_PER_TIER * tier });
        }
    }

    /// Launches from one node above the floor, `forward` nodes in front of the origin.
    pub fn launch_fireworks(&self, context: &mut CasinoContext, forward: f64, rocket_count: u32, chime_count: u32) {
        context.host.emit(Effect::LaunchFireworks {
            start: self.pose.to_world_point(0.0, 1.0, forward),
            rocket_count,
            chime_count,
        });
    }
}
