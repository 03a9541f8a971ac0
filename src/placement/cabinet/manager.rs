//! Routes events to the instances of the cabinets that are in use.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::game::CabinetGames;
use super::handle::Cabinet;
use super::lifecycle;
use crate::common::Pos;
use crate::host::Effect;
use crate::placement::game::{GameInstance, GameTimer, Part, PlayerAction};
use crate::services::{CasinoContext, InstanceId, RequestResult};
use crate::tr;

struct OpenCabinet {
    cabinet: Rc<Cabinet>,
    instance: Box<dyn GameInstance>,
}

pub struct CabinetManager {
    games: Rc<CabinetGames>,
    /// By instance number. An entry exists for as long as a player has that number in `player_instances`.
    open_cabinets: FxHashMap<u64, OpenCabinet>,
    player_instances: FxHashMap<String, u64>,
    instance_count: u64,
}

impl CabinetManager {
    pub fn new(games: Rc<CabinetGames>) -> Self {
        Self { games, open_cabinets: FxHashMap::default(), player_instances: FxHashMap::default(), instance_count: 0 }
    }

    pub fn handle_loaded(&self, context: &mut CasinoContext, pos: Pos) -> RequestResult {
        lifecycle::handle_loaded(context, &self.games, pos)
    }

    pub fn handle_placed(&self, context: &mut CasinoContext, player: &str, pos: Pos) -> RequestResult {
        lifecycle::handle_placed(context, &self.games, player, pos)
    }

    pub fn handle_dig_request(&self, context: &mut CasinoContext, player: &str, pos: Pos) -> RequestResult {
        lifecycle::handle_dig_request(context, &self.games, player, pos)
    }

    /// A right click: starts the player's session at the cabinet at `pos`.
    pub fn handle_use(&mut self, context: &mut CasinoContext, player: &str, pos: Pos) -> RequestResult {
        let (cabinet, game) =
            lifecycle::find_cabinet(context, &self.games, pos)?.ok_or_else(|| tr!("This machine is out of order."))?;
        self.instance_count += 1;
        let new_id = InstanceId::Cabinet(self.instance_count);
        if !cabinet.get_form_anchor(new_id).is_in_reach(&context.host, player) {
            return Err(tr!("You are too far away.").into());
        }
        self.end_session(context, player);
        let shared = self.open_cabinets.iter().find(|(_, open)| *open.cabinet == cabinet);
        let number = shared.map_or(self.instance_count, |(number, _)| *number);
        self.player_instances.insert(player.to_owned(), number);
        let open = self.open_cabinets.entry(number).or_insert_with(|| {
            let cabinet = Rc::new(cabinet);
            OpenCabinet { instance: game.create_instance(Rc::clone(&cabinet), new_id), cabinet }
        });
        open.instance.handle_action(context, player, PlayerAction::RightClick(Part::Control))
    }

    /// Passes an action to the player's cabinet, if it still exists.
    pub fn handle_action(&mut self, context: &mut CasinoContext, player: &str, action: PlayerAction) -> RequestResult {
        let open = self.player_instances.get(player).and_then(|number| self.open_cabinets.get_mut(number));
        let result = match open.map(|open| (open.cabinet.check_exists(context), open)) {
            Some((Ok(()), open)) => return open.instance.handle_action(context, player, action),
            Some((Err(reason), _)) => {
                self.end_session(context, player);
                context.close_form(player);
                Err(reason.into())
            }
            None => Ok(()),
        };
        if matches!(action, PlayerAction::CashSlotChanged) {
            context.host.emit(Effect::SetCashSlot { player: player.to_owned(), is_open: false });
        }
        result
    }

    pub fn handle_timer(&mut self, context: &mut CasinoContext, number: u64, timer: GameTimer) -> RequestResult {
        self.open_cabinets.get_mut(&number).map_or(Ok(()), |open| open.instance.handle_timer(context, timer))
    }

    pub fn end_session(&mut self, context: &mut CasinoContext, player: &str) {
        let Some(number) = self.player_instances.remove(player) else { return };
        if let Some(open) = self.open_cabinets.get_mut(&number) {
            open.instance.end_session(context, player);
        }
        if !self.player_instances.values().any(|other| *other == number) {
            self.open_cabinets.remove(&number);
        }
    }

    /// For the server's shutdown.
    pub fn close_all(&mut self, context: &mut CasinoContext) -> RequestResult {
        self.player_instances.clear();
        self.open_cabinets.drain().try_for_each(|(_, mut open)| open.instance.close(context))
    }
}
