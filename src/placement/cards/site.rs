//! One card game's cabinet or table, and the players who have its form open.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::game::{CardRules, SolvedGame};
use super::odds::CardOdds;
use crate::common::{Money, Text};
use crate::formspec::Form;
use crate::host::Effect;
use crate::placement::cabinet::Cabinet;
use crate::services::forms::FormAnchor;
use crate::services::{BetLimits, CasinoContext, OpenRound, RequestResult, RoundService, SettledRound, StakeMode};
use crate::settings::keys;
use crate::tr;

/// The smallest win, in stakes, that gets the big-win sound and coin particles.
const MIN_BIG_WIN: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Main,
    Help,
    Owner,
}

pub struct Viewer {
    pub bet: Money,
    pub(super) page: Page,
    /// Replaces the game's own message in the next form.
    pub(super) message: Option<Text>,
    /// Whether the form is sent after the current event.
    pub(super) is_stale: bool,
}

/// Decides which of the shared controls a player is offered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PlayerRole {
    /// None of them.
    Playing,
    /// The cash, help and owner's buttons.
    Watching,
    /// Those, the chips and the deal button.
    Betting,
}

/// What a game draws of the main page.
pub struct MainScreen {
    pub message: Text,
    pub role: PlayerRole,
    /// What the wallet has been paid for a result that is not shown yet.
    pub unrevealed_win: Money,
}

/// The play at one site. Its methods other than `compute_required_funds` run only once the game is solved.
pub trait CardPlay: Default + 'static {
    type Rules: CardRules;

    const BACKGROUND_TEXTURE: &str;
    /// Whether the node is a table instead of an upright cabinet.
    const IS_TABLE: bool;

    /// The node's texture, unless the game's mod has its own.
    fn get_node_texture(rules: &Self::Rules) -> &'static str;

    /// The paragraphs of the help page.
    fn describe_rules(rules: &Self::Rules) -> Vec<Text>;

    /// The largest net win of a round whose stake is not raised.
    fn compute_required_funds(rules: &Self::Rules, bet: Money) -> Money;

    /// The deal button: starts a round at the player's bet.
    fn place_bet(&mut self, context: &mut CasinoContext, site: &mut CardSite<Self>, player: &str) -> RequestResult;

    /// A button that `draw_screen` has drawn.
    fn handle_button(
        &mut self,
        context: &mut CasinoContext,
        site: &mut CardSite<Self>,
        player: &str,
        button: &str,
    ) -> RequestResult;

    fn handle_timer(
        &mut self,
        context: &mut CasinoContext,
        site: &mut CardSite<Self>,
        player: &str,
        token: u64,
    ) -> RequestResult;

    fn add_player(&mut self, _context: &mut CasinoContext, _site: &mut CardSite<Self>) {}

    /// `player` is no longer among the viewers. Once there are none, no round may stay open.
    fn remove_player(&mut self, context: &mut CasinoContext, site: &mut CardSite<Self>, player: &str) -> RequestResult;

    fn draw_screen(&self, form: &mut Form, site: &CardSite<Self>, player: &str, now: f64) -> MainScreen;
}

pub struct CardSite<Play: CardPlay> {
    pub cabinet: Rc<Cabinet>,
    pub anchor: FormAnchor,
    pub game: Arc<SolvedGame<Play::Rules>>,
    pub viewers: BTreeMap<String, Viewer>,
}

impl<Play: CardPlay> CardSite<Play> {
    pub fn get_odds(&self) -> &CardOdds {
        &self.game.solution.wait_for_value().0
    }

    pub fn get_strategy(&self) -> &<Play::Rules as CardRules>::Strategy {
        &self.game.solution.wait_for_value().1
    }

    /// Sends the player's main page again after this event, if they are on it.
    pub fn refresh_form(&mut self, player: &str) {
        if let Some(viewer) = self.viewers.get_mut(player) {
            viewer.is_stale |= viewer.page == Page::Main;
        }
    }

    pub fn refresh_all_forms(&mut self) {
        self.viewers.values_mut().for_each(|viewer| viewer.is_stale |= viewer.page == Page::Main);
    }

    pub fn start_timer(&self, context: &mut CasinoContext, player: &str, delay_seconds: f64) -> u64 {
        context.start_session_timer(delay_seconds, self.anchor.instance, player)
    }

    /// The limits on a first bet. The owner's limit does not apply to a raise, so that the RTP holds at every bet.
    pub(super) fn get_bet_limits(&self, context: &CasinoContext, bet: Money) -> RequestResult<BetLimits> {
        let (owner_max_stake, required_funds) =
            (self.cabinet.get_max_bet(context)?, Play::compute_required_funds(&self.game.rules, bet));
        Ok(BetLimits { owner_max_stake, required_funds, ..BetLimits::default() })
    }

    pub(super) fn check_rtp(&self, context: &CasinoContext) -> Result<(), Text> {
        let is_refused = self.get_odds().is_rtp_too_high() && !context.settings.get(&keys::ALLOW_PLAYER_EDGE);
        if is_refused { Err(tr!("This game is out of order: its RTP is over 100%.")) } else { Ok(()) }
    }

    /// Takes the player's bet, and holds it.
    pub fn open_round(&self, context: &mut CasinoContext, player: &str) -> RequestResult<OpenRound> {
        self.check_rtp(context)?;
        let bet = self.viewers[player].bet;
        let limits = self.get_bet_limits(context, bet)?;
        RoundService::new(context).open_round(&self.cabinet.site, player, bet, &limits, StakeMode::Held)
    }

    /// Reports a settled round, with the sound of its result or, for a player who has left, a message.
    pub fn publish_result(&self, context: &mut CasinoContext, round: &SettledRound) {
        let SettledRound { player, stake, win, .. } = round;
        if !self.viewers.contains_key(player) {
            context.host.send_chat(player, tr!("Your last hand paid @1 for a stake of @2.", *win, *stake));
        } else if *win >= *stake * MIN_BIG_WIN {
            context.host.play_sound_for(player, "bigwin");
            context.host.emit(Effect::SpawnCoins { pos: self.cabinet.site.pos, count: 40 });
        } else if *win >= *stake {
            context.host.play_sound_for(player, if win > stake { "win" } else { "chips" });
        }
        RoundService::new(context).report_round(round, Vec::new());
    }
}
