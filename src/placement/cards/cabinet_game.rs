//! A card game as the registry and the command-line tool see it.

use std::rc::Rc;
use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;

use super::definition::CardDefinition;
use super::game::{CardRules, SolvedGame};
use super::instance::CardInstance;
use super::odds::{CardOdds, SimulatedRound};
use super::site::{CardPlay, CardSite};
use crate::common::Text;
use crate::host::CabinetStatus;
use crate::placement::cabinet::{Cabinet, CabinetGame};
use crate::placement::game::{Game, GameInstance};
use crate::services::{CasinoContext, InstanceId, RequestResult};
use crate::settings::{Settings, keys};

pub struct CardCabinetGame<Play: CardPlay> {
    game: Arc<SolvedGame<Play::Rules>>,
    is_solved_at_start: bool,
}

impl<Play: CardPlay> CardCabinetGame<Play> {
    pub fn new(definition: CardDefinition, rules: Play::Rules) -> Self {
        Self { game: Arc::new(SolvedGame::new(definition, rules)), is_solved_at_start: false }
    }
}

impl<Play: CardPlay> Game for CardCabinetGame<Play> {
    fn get_name(&self) -> &str {
        &self.game.definition.name
    }

    fn get_title(&self) -> Text {
        Text::from_mod(&self.game.definition.description)
    }

    fn poll_odds_ready(&self) -> bool {
        !self.is_solved_at_start || self.game.solution.poll_value().is_some()
    }

    fn find_setting_conflicts(&self, settings: &Settings) -> Vec<Text> {
        let Some((odds, _)) = self.game.solution.get_value() else { return Vec::new() };
        let name = self.get_name();
        let conflict = match odds.describe_conflict() {
            Some(cause) if odds.is_rtp_too_high() && !settings.get(&keys::ALLOW_PLAYER_EDGE) => {
                Some(format!("Machine {name} is out of order: {cause}, or set minislots.allow_player_edge = true."))
            }
            _ => odds.seat_conflict.as_ref().map(|cause| format!("Machine {name} opens only one seat: {cause}.")),
        };
        conflict.map(Text::from).into_iter().collect()
    }
}

impl<Play: CardPlay> CabinetGame for CardCabinetGame<Play> {
    fn get_status(&self, context: &CasinoContext, cabinet: &Cabinet) -> RequestResult<CabinetStatus> {
        let is_rtp_too_high = self.game.solution.get_value().is_some_and(|(odds, _)| odds.is_rtp_too_high());
        let required_funds = Play::compute_required_funds(&self.game.rules, self.game.definition.bets[0]);
        Ok(if is_rtp_too_high && !context.settings.get(&keys::ALLOW_PLAYER_EDGE) {
            CabinetStatus::OutOfOrder
        } else if cabinet.site.funding.get_available_funds(context)?.is_some_and(|funds| funds < required_funds) {
            CabinetStatus::Closed
        } else {
            CabinetStatus::Open
        })
    }

    fn create_instance(&self, cabinet: Rc<Cabinet>, id: InstanceId) -> Box<dyn GameInstance> {
        let (anchor, game) = (cabinet.get_form_anchor(id), Arc::clone(&self.game));
        Box::new(CardInstance::<Play>::new(CardSite { cabinet, anchor, game, viewers: Default::default() }))
    }
}

/// A card game of any rules.
pub trait CardGame: Send + Sync {
    fn get_definition(&self) -> &CardDefinition;

    /// Blocks until the solver has finished.
    fn wait_for_odds(&self) -> &CardOdds;

    /// See [`CardRules::play_best_round`]. Blocks until the solver has finished.
    fn simulate_round(&self, rng: &mut Xoshiro256PlusPlus) -> SimulatedRound;

    /// The node's default texture, and whether it is a table.
    fn get_node_appearance(&self) -> (&'static str, bool);

    /// Without `is_solved_at_start`, the solver first runs when a player opens the game.
    fn to_cabinet_game(&self, is_solved_at_start: bool) -> Rc<dyn CabinetGame>;
}

impl<Play: CardPlay> CardGame for CardCabinetGame<Play> {
    fn get_definition(&self) -> &CardDefinition {
        &self.game.definition
    }

    fn wait_for_odds(&self) -> &CardOdds {
        &self.game.solution.wait_for_value().0
    }

    fn simulate_round(&self, rng: &mut Xoshiro256PlusPlus) -> SimulatedRound {
        self.game.rules.play_best_round(&self.game.solution.wait_for_value().1, rng)
    }

    fn get_node_appearance(&self) -> (&'static str, bool) {
        (Play::get_node_texture(&self.game.rules), Play::IS_TABLE)
    }

    fn to_cabinet_game(&self, is_solved_at_start: bool) -> Rc<dyn CabinetGame> {
        Rc::new(Self { game: Arc::clone(&self.game), is_solved_at_start })
    }
}
