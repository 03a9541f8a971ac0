//! What a game implements to stand in a cabinet.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::handle::Cabinet;
use crate::host::{CabinetStatus, SignView};
use crate::placement::game::{Game, GameInstance};
use crate::services::{CasinoContext, InstanceId, RequestResult};

/// Its node is `minislots:<name>`.
pub trait CabinetGame: Game {
    fn create_instance(&self, cabinet: Rc<Cabinet>, id: InstanceId) -> Box<dyn GameInstance>;

    /// Whether `cabinet` accepts any bet.
    fn get_status(&self, _context: &CasinoContext, _cabinet: &Cabinet) -> RequestResult<CabinetStatus> {
        Ok(CabinetStatus::Open)
    }

    /// The sign above each of the game's cabinets.
    fn render_sign(&self, _context: &CasinoContext) -> RequestResult<Option<SignView>> {
        Ok(None)
    }
}

/// The registered cabinet games. Mods add to them while they load.
#[derive(Default)]
pub struct CabinetGames(RefCell<BTreeMap<String, Rc<dyn CabinetGame>>>);

impl CabinetGames {
    /// Replaces any game of the same name.
    pub fn register_game(&self, game: Rc<dyn CabinetGame>) {
        self.0.borrow_mut().insert(game.get_name().to_owned(), game);
    }

    pub fn find_game(&self, name: &str) -> Option<Rc<dyn CabinetGame>> {
        self.0.borrow().get(name).cloned()
    }

    pub fn find_by_node(&self, node_name: &str) -> Option<Rc<dyn CabinetGame>> {
        self.find_game(node_name.strip_prefix("minislots:")?)
    }

    pub fn list_games(&self) -> Vec<Rc<dyn CabinetGame>> {
        self.0.borrow().values().cloned().collect()
    }
}
