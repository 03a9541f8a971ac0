//! Values that are remembered for a player until they leave the server, one of each type.

use std::any::{Any, TypeId};

use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct PlayerState(FxHashMap<String, FxHashMap<TypeId, Box<dyn Any>>>);

impl PlayerState {
    /// The default, if no `T` has been set.
    pub fn get<T: Any + Copy + Default>(&self, player: &str) -> T {
        let value = self.0.get(player).and_then(|values| values.get(&TypeId::of::<T>()));
        value.and_then(|value| value.downcast_ref().copied()).unwrap_or_default()
    }

    pub fn set<T: Any>(&mut self, player: &str, value: T) {
        self.0.entry(player.to_owned()).or_default().insert(TypeId::of::<T>(), Box::new(value));
    }

    pub fn remove_player(&mut self, player: &str) {
        self.0.remove(player);
    }
}
