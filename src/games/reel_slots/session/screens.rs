//! The cash, ticket, help and history screens.

use super::round_detail::SpinDetail;
use super::state::{CabinetSession, Screen};
use crate::common::Text;
use crate::games::reel_slots::view::{CashView, HistoryEntry, JackpotOffer, Scene, TicketView, WinBreakdown};
use crate::services::{CasinoContext, RequestResult, WalletService};
use crate::tr;

const HISTORY_LENGTH: u32 = 10;
/// The index of the cash slot in an inventory.
const CASH_SLOT: usize = 0;

impl CabinetSession {
    pub fn show_cash_screen(&mut self, context: &mut CasinoContext, message: Option<Text>) -> RequestResult {
        self.set_screen(context, Screen::Cash);
        let wallet = WalletService::new(context, &self.player);
        let inventory = wallet.read_inventory()?;
        let view = CashView {
            balance: wallet.get_balance()?,
            has_vouchers: !inventory.list_serials().is_empty(),
            slot_count: inventory.get_inventory().slots.len().saturating_sub(1),
            message: message.or_else(|| context.currency.describe_denominations(&*context.host.world)),
        };
        self.show_form(context, &self.setup.machine.renderer.render_cash_screen(&view))
    }

    /// Returns a message; `None` if the slot is empty.
    pub fn deposit_cash_slot(&self, context: &mut CasinoContext) -> RequestResult<Option<Text>> {
        let mut wallet = WalletService::new(context, &self.player);
        if wallet.read_inventory()?.get_stack(CASH_SLOT).count == 0 {
            return Ok(None);
        }
        Ok(Some(
            wallet
                .deposit_slot(CASH_SLOT, self.setup.get_cash_point())?
                .ok_or_else(|| tr!("This machine accepts only money and vouchers."))?,
        ))
    }

    /// Deposits all notes that the player carries or, if there are none, all vouchers. Returns a message.
    pub fn deposit_carried_money(&self, context: &mut CasinoContext) -> RequestResult<Text> {
        WalletService::new(context, &self.player).deposit_carried_money(self.setup.get_cash_point())
    }

    pub fn cash_out(&mut self, context: &mut CasinoContext) -> RequestResult {
        let casino_name = self.setup.cabinet.get_casino_name(context)?;
        let voucher =
            WalletService::new(context, &self.player).cash_out_voucher(&casino_name, self.setup.get_cash_point())?;
        self.set_screen(context, Screen::Ticket(voucher.serial));
        self.wins = WinBreakdown::default();
        let ticket = TicketView {
            casino_name,
            amount: voucher.amount,
            timestamp: voucher.time,
            serial: voucher.serial.to_string(),
        };
        let (mut console, _) = self.create_idle_console(context)?;
        console.message = None;
        self.show_form(context, &self.setup.machine.renderer.render_main_screen(&Scene::Ticket(&ticket), &console))
    }

    /// Exchanges the voucher on the ticket, or else all that the player carries, for notes. Returns a message.
    pub fn exchange_vouchers(&self, context: &mut CasinoContext) -> RequestResult<Text> {
        let (mut wallet, cash_point) = (WalletService::new(context, &self.player), self.setup.get_cash_point());
        let serials =
            if let Screen::Ticket(serial) = self.screen { vec![serial] } else { wallet.list_valid_vouchers()? };
        let amount = wallet.redeem_vouchers(&serials, .., cash_point)?;
        wallet.withdraw_notes(amount, cash_point)
    }

    pub fn show_paytable(&self, context: &mut CasinoContext) -> RequestResult {
        let (machine, wager) = (&self.setup.machine, self.wager);
        let max_bet = machine.get_definition().get_max_bet();
        let jackpot = self.get_displayed_jackpot(context)?.map(|jackpot| JackpotOffer {
            pool_fraction: machine.get_pool_scale(wager.line_count) * wager.line_bet as f64 / max_bet as f64,
            amount: jackpot.multiply_by_fraction(wager.line_bet, max_bet),
        });
        self.show_form(context, &machine.renderer.render_paytable(wager, jackpot))
    }

    pub fn show_history(&self, context: &mut CasinoContext) -> RequestResult {
        let records = context.list_history(&self.player, HISTORY_LENGTH)?;
        let machines: Vec<_> =
            records.iter().map(|record| self.setup.catalog.find_machine(&record.game).ok()).collect();
        let entries = records.iter().zip(&machines).map(|(record, machine)| HistoryEntry {
            time: record.time,
            title: context.get_game_title(&record.game),
            stake: record.stake,
            win: record.win,
            spin: machine.as_ref().and_then(|machine| {
                let (stops, wager) = SpinDetail::parse_spin(&record.detail, machine.get_slot_machine(), record.win)?;
                Some((&machine.renderer, stops, wager))
            }),
        });
        let form = self.setup.machine.renderer.render_history(&entries.collect::<Vec<_>>());
        self.show_form(context, &form)
    }
}
