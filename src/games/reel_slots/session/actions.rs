//! What each button and event of a session does.

use super::state::{CabinetSession, Screen};
use crate::common::Text;
use crate::games::reel_slots::view::{BarMode, CabinetAction};
use crate::host::Effect;
use crate::services::forms::FormClick;
use crate::services::{CasinoContext, RequestError, RequestResult, WalletService};
use crate::tr;

/// The bar has room for one short line, so a longer message is also sent to the chat.
const MAX_BAR_MESSAGE_LENGTH: usize = 36;

impl CabinetSession {
    /// Deposits any money in the player's hand, and shows the main screen.
    pub fn start(&mut self, context: &mut CasinoContext) -> RequestResult {
        // A win at another of the owner's cabinets may have closed this one.
        if self.setup.cabinet.owner.as_ref() != Some(&self.player) {
            self.notify_if_unfunded(context)?;
        }
        self.setup.update_status(context)?;
        let mut wallet = WalletService::new(context, &self.player);
        let wield_index = wallet.read_inventory()?.get_inventory().wield_index;
        let result = wallet.deposit_slot(wield_index, self.setup.get_cash_point());
        self.show_result(context, result)
    }

    pub fn handle_click(
        &mut self,
        context: &mut CasinoContext,
        action: CabinetAction,
        click: &FormClick,
    ) -> RequestResult {
        let result = self.run_action(context, action, click);
        self.show_refusal(context, result)
    }

    pub fn handle_cash_slot(&mut self, context: &mut CasinoContext) -> RequestResult {
        let result = match (self.screen == Screen::Cash).then(|| self.deposit_cash_slot(context)) {
            None | Some(Ok(None)) => Ok(()),
            Some(result) => self.show_result(context, result),
        };
        context.host.emit(Effect::SetCashSlot { player: self.player.clone(), is_open: self.screen == Screen::Cash });
        result
    }

    pub fn play_auto_spin(&mut self, context: &mut CasinoContext) -> RequestResult {
        self.remaining_auto_spins = self.remaining_auto_spins.saturating_sub(1);
        let result = self.play_round(context);
        self.show_refusal(context, result)
    }

    fn run_action(&mut self, context: &mut CasinoContext, action: CabinetAction, click: &FormClick) -> RequestResult {
        match action {
            CabinetAction::Spin => return self.play_round(context),
            CabinetAction::StartAutoSpin(spin_count) => {
                self.remaining_auto_spins = spin_count;
                return self.play_auto_spin(context);
            }
            CabinetAction::SelectBet(line_bet) if self.setup.machine.get_definition().bet_initiates_spin => {
                self.select_wager(context, self.wager.line_count, line_bet)?;
                return self.play_round(context);
            }
            CabinetAction::Pick(box_number) => return self.open_pick_box(context, box_number),
            CabinetAction::CashOut => return self.cash_out(context),
            CabinetAction::InsertAll => {
                let message = self.deposit_carried_money(context)?;
                return self.show_result(context, Ok(Some(message)));
            }
            CabinetAction::RedeemVouchers => {
                let message = self.exchange_vouchers(context)?;
                return self.show_result(context, Ok(Some(message)));
            }
            _ => context.host.play_sound_for(&self.player, "button"),
        }
        match action {
            CabinetAction::SelectLines(line_count) => {
                self.select_wager(context, line_count, self.wager.line_bet)?;
                self.show_idle_screen(context, line_count, BarMode::Idle, None)
            }
            CabinetAction::SelectBet(line_bet) => {
                self.select_wager(context, self.wager.line_count, line_bet)?;
                self.show_idle_screen(context, 0, BarMode::Idle, None)
            }
            CabinetAction::OpenAutoSpinMenu => {
                self.show_idle_screen(context, 0, BarMode::AutoSpinMenu, Some(tr!("How many spins?")))
            }
            CabinetAction::Skip => self.skip_playback(context),
            // Sending the form again would replay the spin.
            CabinetAction::StopAutoSpin if self.playback.is_some() => {
                self.remaining_auto_spins = 0;
                Ok(())
            }
            CabinetAction::OpenCashScreen => self.show_cash_screen(context, None),
            CabinetAction::OpenHelp | CabinetAction::ShowPaytable => self.show_paytable(context),
            CabinetAction::ShowPaylines => {
                self.show_form(context, &self.setup.machine.renderer.render_paylines(self.wager))
            }
            CabinetAction::OpenHistory => self.show_history(context),
            CabinetAction::OpenOwnerScreen | CabinetAction::Save | CabinetAction::Deposit | CabinetAction::Withdraw => {
                self.handle_owner_action(context, click)
            }
            _ => self.show_idle_screen(context, 0, BarMode::Idle, None),
        }
    }

    /// Shows a refusal on the current screen, unless that would interrupt a playback.
    fn show_refusal(&mut self, context: &mut CasinoContext, result: RequestResult) -> RequestResult {
        match result {
            Err(error) if self.playback.is_none() => self.show_result(context, Err(error)),
            result => result,
        }
    }

    /// Shows the current screen again, with a request's message or the reason for its refusal.
    fn show_result(&mut self, context: &mut CasinoContext, result: RequestResult<Option<Text>>) -> RequestResult {
        let message = match result {
            Ok(message) => message,
            Err(RequestError::Refused(reason)) => {
                context.host.play_sound_for(&self.player, "deny");
                Some(reason.with_color("#ffb0a0"))
            }
            Err(outage) => return Err(outage),
        };
        if let Some(message) = &message
            && message.to_string().len() > MAX_BAR_MESSAGE_LENGTH
            && self.screen != Screen::Owner
        {
            context.host.send_chat(&self.player, message.clone());
        }
        match self.screen {
            Screen::Main | Screen::Ticket(_) => self.show_idle_screen(context, 0, BarMode::Idle, message),
            Screen::Cash => self.show_cash_screen(context, message),
            Screen::Owner => self.show_owner_screen(context, message),
        }
    }
}
