//! A registered machine as a cabinet game.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::bet_validator::BetValidator;
use super::catalog::{MachineCatalog, RegisteredMachine};
use super::jackpot_sign::{get_pool_balance, render_sign};
use super::state::{CabinetSession, CabinetSetup};
use crate::common::Text;
use crate::games::reel_slots::view::CabinetAction;
use crate::host::{CabinetStatus, SignView};
use crate::placement::cabinet::{Cabinet, CabinetGame};
use crate::placement::{Game, GameInstance, GameTimer, PlayerAction};
use crate::services::{CasinoContext, InstanceId, RequestResult};
use crate::settings::{Settings, keys};
use crate::tr;

pub struct ReelSlotsGame {
    pub machine: Rc<RegisteredMachine>,
    pub catalog: Rc<MachineCatalog>,
}

impl Game for ReelSlotsGame {
    fn get_name(&self) -> &str {
        &self.machine.get_definition().name
    }

    fn get_title(&self) -> Text {
        Text::from_mod(&self.machine.get_definition().description)
    }

    fn find_setting_conflicts(&self, settings: &Settings) -> Vec<Text> {
        let conflict = self.machine.describe_disabled_wagers().filter(|_| !settings.get(&keys::ALLOW_PLAYER_EDGE));
        conflict.map(Text::from).into_iter().collect()
    }
}

impl CabinetGame for ReelSlotsGame {
    fn create_instance(&self, cabinet: Rc<Cabinet>, id: InstanceId) -> Box<dyn GameInstance> {
        let (machine, catalog) = (Rc::clone(&self.machine), Rc::clone(&self.catalog));
        let setup = Rc::new(CabinetSetup { anchor: cabinet.get_form_anchor(id), cabinet, machine, catalog });
        Box::new(ReelSlotsInstance { setup, sessions: FxHashMap::default() })
    }

    fn get_status(&self, context: &CasinoContext, cabinet: &Cabinet) -> RequestResult<CabinetStatus> {
        Ok(BetValidator::load(context, &self.machine, cabinet)?.get_status())
    }

    fn render_sign(&self, context: &CasinoContext) -> RequestResult<Option<SignView>> {
        Ok(get_pool_balance(context, &self.machine)?.and_then(|balance| render_sign(&self.machine, balance)))
    }
}

/// Several players can use one cabinet at once.
struct ReelSlotsInstance {
    setup: Rc<CabinetSetup>,
    sessions: FxHashMap<String, CabinetSession>,
}

impl ReelSlotsInstance {
    /// For events that no click has validated. Returns `None`, and ends the session, if it cannot continue.
    fn validate_session(
        &mut self,
        context: &mut CasinoContext,
        player: &str,
    ) -> RequestResult<Option<&mut CabinetSession>> {
        let anchor = self.setup.anchor;
        if !context.forms.is_showing(player, anchor.instance) {
            self.end_session(context, player);
            return Ok(None);
        }
        let is_in_reach = anchor.is_in_reach(&context.host, player);
        if let Err(reason) =
            if is_in_reach { self.setup.cabinet.check_exists(context) } else { Err(tr!("You are too far away.")) }
        {
            self.end_session(context, player);
            context.close_form(player);
            return Err(reason.into());
        }
        Ok(self.sessions.get_mut(player))
    }
}

impl GameInstance for ReelSlotsInstance {
    fn handle_action(&mut self, context: &mut CasinoContext, player: &str, action: PlayerAction) -> RequestResult {
        match action {
            PlayerAction::RightClick(_) => {
                let session = CabinetSession::new(context, player, Rc::clone(&self.setup))?;
                self.sessions.entry(player.to_owned()).insert_entry(session).into_mut().start(context)
            }
            PlayerAction::FormClick(click) => {
                match (CabinetAction::from_field_name(&click.button), self.sessions.get_mut(player)) {
                    (Some(CabinetAction::Quit), _) => {
                        self.end_session(context, player);
                        context.close_form(player);
                        Ok(())
                    }
                    (Some(action), Some(session)) => session.handle_click(context, action, click),
                    _ => Ok(()),
                }
            }
            PlayerAction::CashSlotChanged => {
                self.validate_session(context, player)?.map_or(Ok(()), |session| session.handle_cash_slot(context))
            }
            PlayerAction::Punch(_) | PlayerAction::Command(_) => Ok(()),
        }
    }

    fn handle_timer(&mut self, context: &mut CasinoContext, timer: GameTimer) -> RequestResult {
        let GameTimer::Session { player, token } = timer else { return Ok(()) };
        let Some(session) = self.sessions.get_mut(player).filter(|session| session.timer_token == Some(token)) else {
            return Ok(());
        };
        if session.playback.is_some() {
            session.advance_playback(context)
        } else if context.scheduler.reserve_automatic_round(context.host.now) {
            self.validate_session(context, player)?.map_or(Ok(()), |session| session.play_auto_spin(context))
        } else {
            session.start_timer(context, 0.0);
            Ok(())
        }
    }

    fn end_session(&mut self, context: &mut CasinoContext, player: &str) {
        if let Some(session) = self.sessions.remove(player) {
            session.end(context);
        }
    }

    fn close(&mut self, context: &mut CasinoContext) -> RequestResult {
        self.sessions.drain().for_each(|(_, session)| session.end(context));
        Ok(())
    }

    fn describe_rtp(&self) -> Text {
        self.setup.describe_rtp()
    }
}
