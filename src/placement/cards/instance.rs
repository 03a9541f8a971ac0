//! Routes a card cabinet's events to the shared controls or to the game, and then sends the forms that have changed.

use super::pages::INERT_BUTTON;
use super::site::{CardPlay, CardSite, Page, Viewer};
use crate::common::{Money, Text};
use crate::host::LogLevel;
use crate::placement::game::{GameInstance, GameTimer, PlayerAction};
use crate::services::forms::FormClick;
use crate::services::wallet::CashPoint;
use crate::services::{CasinoContext, RequestError, RequestResult, WalletService};
use crate::tr;

/// The seconds between checks on the solver, while a player waits for it.
const POLL_INTERVAL: f64 = 0.05;

/// A player's last bet at any card game.
#[derive(Clone, Copy, Default)]
struct LastBet(Money);

pub struct CardInstance<Play: CardPlay> {
    site: CardSite<Play>,
    play: Play,
    /// The timers that poll the solver.
    waiting_tokens: Vec<u64>,
}

impl<Play: CardPlay> CardInstance<Play> {
    pub fn new(site: CardSite<Play>) -> Self {
        Self { site, play: Play::default(), waiting_tokens: Vec::new() }
    }

    /// `player` is no longer among the viewers.
    fn release_player(&mut self, context: &mut CasinoContext, player: &str) {
        if self.site.game.solution.get_value().is_some()
            && let Err(error) =
                self.play.remove_player(context, &mut self.site, player).and_then(|()| self.send_stale_forms(context))
        {
            let message =
                format!("The hand of {player} could not be settled, and is paid by the next start: {error:?}");
            context.host.log(LogLevel::Warning, message);
        }
    }

    fn get_cash_point(&self) -> CashPoint<'_> {
        CashPoint { cabinet_id: Some(&self.site.cabinet.id), ..CashPoint::COMMAND }
    }

    /// Deposits any money in the player's hand, and returns a message.
    fn start_session(&mut self, context: &mut CasinoContext, player: &str) -> RequestResult<Option<Text>> {
        let (LastBet(last_bet), bets) = (context.player_state.get(player), &self.site.game.definition.bets);
        let bet = if bets.contains(&last_bet) { last_bet } else { bets[0] };
        self.site.viewers.insert(player.to_owned(), Viewer { bet, page: Page::Main, message: None, is_stale: true });
        if self.check_solver(context, player) {
            self.play.add_player(context, &mut self.site);
        }
        let mut wallet = WalletService::new(context, player);
        let wield_index = wallet.read_inventory()?.get_inventory().wield_index;
        wallet.deposit_slot(wield_index, self.get_cash_point())
    }

    /// Returns whether the game is solved, and otherwise starts a timer to check again.
    fn check_solver(&mut self, context: &mut CasinoContext, player: &str) -> bool {
        let is_solved = self.site.game.solution.poll_value().is_some();
        if !is_solved {
            self.waiting_tokens.push(self.site.start_timer(context, player, POLL_INTERVAL));
        }
        is_solved
    }

    /// Returns a message.
    fn handle_click(
        &mut self,
        context: &mut CasinoContext,
        player: &str,
        click: &FormClick,
    ) -> RequestResult<Option<Text>> {
        let Some(viewer) = self.site.viewers.get_mut(player) else { return Ok(None) };
        viewer.is_stale = true;
        match (click.button.as_str(), viewer.page) {
            ("back", _) => viewer.page = Page::Main,
            ("help", _) => viewer.page = Page::Help,
            ("admin", _) | (_, Page::Owner) => {
                viewer.page = if self.site.cabinet.can_manage(context, player) { Page::Owner } else { Page::Main };
                return self.site.cabinet.handle_owner_click(context, player, click);
            }
            ("cslot", _) => {
                return WalletService::new(context, player).deposit_carried_money(self.get_cash_point()).map(Some);
            }
            ("cout", _) => {
                let casino_name = self.site.cabinet.get_casino_name(context)?;
                let voucher =
                    WalletService::new(context, player).cash_out_voucher(&casino_name, self.get_cash_point())?;
                return Ok(Some(tr!("You got a voucher for @1.", voucher.amount)));
            }
            ("deal", _) => self.play.place_bet(context, &mut self.site, player)?,
            (button, _) => match button.strip_prefix("bet_").and_then(|amount| amount.parse().ok()) {
                Some(bet) => {
                    viewer.bet = bet;
                    context.player_state.set(player, LastBet(bet));
                    context.host.play_sound_for(player, "chips");
                }
                None => self.play.handle_button(context, &mut self.site, player, button)?,
            },
        }
        Ok(None)
    }

    fn send_stale_forms(&mut self, context: &mut CasinoContext) -> RequestResult {
        while let Some((player, viewer)) = self.site.viewers.iter_mut().find(|(_, viewer)| viewer.is_stale) {
            viewer.is_stale = false;
            let player = player.clone();
            let form = self.site.render_page(context, &self.play, &player)?;
            context.show_form(&player, self.site.anchor, &form);
            self.site.viewers.entry(player).and_modify(|viewer| viewer.message = None);
        }
        Ok(())
    }
}

impl<Play: CardPlay> GameInstance for CardInstance<Play> {
    fn handle_action(&mut self, context: &mut CasinoContext, player: &str, action: PlayerAction) -> RequestResult {
        let result = match action {
            PlayerAction::RightClick(_) => self.start_session(context, player),
            PlayerAction::FormClick(click) if click.button == "leave" => {
                context.close_form(player);
                self.end_session(context, player);
                return Ok(());
            }
            PlayerAction::FormClick(click) if click.button == INERT_BUTTON => return Ok(()),
            PlayerAction::FormClick(click) => self.handle_click(context, player, click),
            _ => return Ok(()),
        };
        let message = match result {
            Err(RequestError::Refused(reason)) => {
                context.host.play_sound_for(player, "deny");
                Some(reason.with_color("#ffb0a0"))
            }
            other => other?,
        };
        self.site.viewers.entry(player.to_owned()).and_modify(|viewer| viewer.message = message);
        self.send_stale_forms(context)
    }

    fn handle_timer(&mut self, context: &mut CasinoContext, timer: GameTimer) -> RequestResult {
        let GameTimer::Session { player, token } = timer else { return Ok(()) };
        if self.waiting_tokens.extract_if(.., |other| *other == token).count() == 0 {
            self.play.handle_timer(context, &mut self.site, player, token)?;
        } else if self.site.viewers.contains_key(player) && self.check_solver(context, player) {
            self.site.refresh_form(player);
        }
        self.send_stale_forms(context)
    }

    fn end_session(&mut self, context: &mut CasinoContext, player: &str) {
        if self.site.viewers.remove(player).is_some() {
            self.release_player(context, player);
        }
    }

    fn close(&mut self, context: &mut CasinoContext) -> RequestResult {
        std::mem::take(&mut self.site.viewers).keys().for_each(|player| self.release_player(context, player));
        Ok(())
    }

    fn describe_rtp(&self) -> Text {
        self.site.describe_rtp()
    }
}
