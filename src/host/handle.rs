//! The engine's handle to the server.

use std::rc::Rc;

use super::effect::{Effect, LogLevel};
use super::world::World;
use crate::common::time::Timestamp;
use crate::common::{Pos, Text};

pub struct Host {
    pub world: Rc<dyn World>,
    /// The server's uptime in seconds, at the current event.
    pub now: f64,
    effects: Vec<Effect>,
}

impl Host {
    pub fn new(world: Rc<dyn World>, now: f64) -> Self {
        Self { world, now, effects: Vec::new() }
    }

    pub fn get_time(&self) -> Timestamp {
        self.world.get_time()
    }

    pub fn is_online(&self, player: &str) -> bool {
        self.world.get_position(player).is_some()
    }

    pub fn emit(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    /// Inventory changes come first: their slot indexes are from before any effect, and closing the cash slot fills one.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        self.effects.sort_by_key(|effect| !matches!(effect, Effect::ChangeInventory { .. }));
        std::mem::take(&mut self.effects)
    }

    pub fn send_chat(&mut self, player: &str, text: Text) {
        self.emit(Effect::SendChat { player: Some(player.to_owned()), text });
    }

    pub fn broadcast_chat(&mut self, text: Text) {
        self.emit(Effect::SendChat { player: None, text });
    }

    pub fn log(&mut self, level: LogLevel, text: String) {
        self.emit(Effect::Log { level, text });
    }

    pub fn play_sound_for(&mut self, player: &str, name: &'static str) {
        self.emit(Effect::PlaySound { name, player: Some(player.to_owned()), pos: None });
    }

    pub fn play_sound_at(&mut self, pos: Pos, name: &'static str) {
        self.emit(Effect::PlaySound { name, player: None, pos: Some(pos) });
    }
}
