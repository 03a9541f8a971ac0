//! Confirms transfers once the inventory is saved, and after a crash repeats those that the saved inventory lacks.

use std::rc::Rc;

use super::denominations::select_covering_notes;
use super::inventory_transaction::InventoryTransaction;
use super::service::WalletService;
use crate::common::Money;
use crate::common::time::Timestamp;
use crate::host::{Effect, LogLevel, World};
use crate::ledger::{self, Account, Ledger, Notes, Transfer, TransferItems, VoucherState};
use crate::services::context::CasinoContext;
use crate::services::currency::CurrencyRegistry;
use crate::services::error::RequestResult;
use crate::services::notices::discard_notices;
use crate::services::scheduler::WalletTimer;
use crate::tr;

/// The engine saves a player within this many seconds after the step in which they leave.
const LEAVE_SAVE_DELAY: f64 = 0.5;

impl WalletService<'_> {
    /// Newer engines let a player rejoin with an older inventory before they have saved it, so every join is checked.
    pub fn handle_join(&mut self) -> RequestResult {
        self.context.wallets.reconciled_players.remove(self.player);
        self.start_timer(2.0 * LEAVE_SAVE_DELAY, WalletTimer::RetryRecovery);
        self.recover_transfers()?;
        self.context.host.emit(Effect::SetCashSlot { player: self.player.to_owned(), is_open: false });
        Ok(())
    }

    /// Confirms early, so that nothing is replayed into a player file that is then removed or restored.
    pub fn handle_leave(&mut self) {
        if let Some(&Some(sequence)) = self.context.wallets.reconciled_players.get(self.player) {
            self.start_timer(0.0, WalletTimer::PlayerLeft(sequence));
        }
    }

    pub fn handle_timer(&mut self, timer: WalletTimer) -> RequestResult {
        match timer {
            WalletTimer::PlayerLeft(sequence) => self.start_timer(LEAVE_SAVE_DELAY, WalletTimer::SaveDue(sequence)),
            WalletTimer::SaveDue(sequence) => self.start_timer(0.0, WalletTimer::Saved(sequence)),
            // A player who has rejoined may have an older inventory, so nothing is confirmed until it is reconciled.
            WalletTimer::Saved(sequence) => {
                if let Some(unconfirmed) = self.context.wallets.reconciled_players.get_mut(self.player) {
                    self.context.ledger.confirm_transfers(self.player, sequence)?;
                    unconfirmed.take_if(|last| *last <= sequence);
                }
            }
            WalletTimer::RetryRecovery => self.recover_transfers()?,
        }
        Ok(())
    }

    /// Reconciles the inventory with the ledger. Does nothing if that has succeeded since the player joined.
    pub fn recover_transfers(&mut self) -> RequestResult {
        let player = self.player;
        if self.context.wallets.reconciled_players.contains_key(player) || !self.context.host.is_online(player) {
            return Ok(());
        }
        archive_previous_account(self.context, player)?;
        let (inventory, old_balance) = (self.read_inventory()?, self.get_balance()?);
        let CasinoContext { ledger, host, currency, wallets, .. } = &mut *self.context;
        let (transfers, correction) =
            ledger.reconcile_transfers(host.get_time(), player, &inventory.get_inventory().stamp)?;
        if correction != Money::ZERO {
            host.log(
                LogLevel::Warning,
                format!("The ledger is older than {player}'s inventory; their wallet changes by {correction}."),
            );
        }
        if transfers.is_empty() {
            wallets.reconciled_players.insert(player.to_owned(), None);
            return Ok(());
        }
        let (world, currency) = (Rc::clone(&host.world), Rc::clone(currency));
        self.commit_transfer(inventory, |ledger, time, inventory| {
            let original = InventoryTransaction::new(inventory.get_inventory().clone());
            let mut replay = Replay { ledger, time, player, inventory };
            transfers.iter().try_for_each(|transfer| replay.repeat_transfer(transfer, &*world))?;
            replay.withhold_overdraft(&original, &currency)
        })?;
        let (balance, count) = (self.get_balance()?, transfers.len());
        let summary =
            format!("Recovered {count} transfer(s) of {player}; their wallet went from {old_balance} to {balance}.");
        self.context.host.log(LogLevel::Action, summary);
        self.context.host.send_chat(player, tr!("The server stopped before it saved your inventory, so your last deposits and cash-outs were made again. Your wallet holds @1.", balance));
        Ok(())
    }
}

/// Sets aside the wallet and house of a deleted account that had this name.
pub fn archive_previous_account(context: &mut CasinoContext, player: &str) -> RequestResult {
    let Some(id) = context.host.world.get_registration_id(player) else { return Ok(()) };
    if let Some(archive) = context.ledger.archive_previous_account(context.host.get_time(), player, &id)? {
        discard_notices(context, player)?;
        let advice = format!("/casinoadmin giveback {archive} returns them");
        context.host.log(
            LogLevel::Warning,
            format!("{player} is a new account. The old wallet and house are set aside; {advice}."),
        );
    }
    Ok(())
}

/// For a clean shutdown. A transfer that cannot be confirmed now is confirmed when its player next joins.
pub fn confirm_all_transfers(context: &CasinoContext) {
    for (player, sequence) in &context.wallets.reconciled_players {
        let _ = sequence.map(|sequence| context.ledger.confirm_transfers(player, sequence));
    }
}

/// One player's recovery, within a transaction.
struct Replay<'a> {
    ledger: &'a Ledger,
    time: Timestamp,
    player: &'a str,
    inventory: &'a mut InventoryTransaction,
}

impl Replay<'_> {
    fn repeat_transfer(&mut self, transfer: &Transfer, world: &dyn World) -> ledger::Result<()> {
        let moved = match (&transfer.items, transfer.is_incoming) {
            (TransferItems::Notes(notes), true) => TransferItems::Notes(self.inventory.take_notes(notes, ..)),
            (TransferItems::Notes(notes), false) => TransferItems::Notes(self.inventory.add_notes(notes, world)),
            (TransferItems::OriginalMachine { item, balance }, _)
                if self.inventory.take_original_machine(item, *balance) =>
            {
                return Ok(());
            }
            (TransferItems::OriginalMachine { .. }, _) => TransferItems::Notes(Vec::new()),
            // The voucher stays redeemed, wherever the item is.
            (TransferItems::Voucher(serial), true) => {
                self.inventory.take_voucher(*serial, ..);
                return Ok(());
            }
            (TransferItems::Voucher(serial), false) => {
                let voucher = self.ledger.get_voucher(*serial)?.filter(|voucher| voucher.state == VoucherState::Open);
                if voucher.is_some_and(|voucher| !self.inventory.add_voucher(&voucher)) {
                    self.ledger.cancel_voucher(self.time, *serial, "")?;
                }
                return Ok(());
            }
        };
        if moved == transfer.items {
            Ok(())
        } else {
            self.ledger.amend_transfer(self.time, self.player, transfer, &moved)
        }
    }

    /// Takes back what the replay has added to the `original` inventory, until the wallet is no longer below zero.
    fn withhold_overdraft(
        &mut self,
        original: &InventoryTransaction,
        currency: &CurrencyRegistry,
    ) -> ledger::Result<()> {
        let get_overdraft = || self.ledger.get_balance(Account::Wallet(self.player)).map(|balance| -balance);
        let original_notes = original.list_notes(currency, ..);
        let subtract_original = |notes: Notes| {
            let original_count =
                original_notes.iter().find(|other| other.item == notes.item).map_or(0, |other| other.count);
            Notes { count: notes.count.saturating_sub(original_count), ..notes }
        };
        let added: Vec<_> = self.inventory.list_notes(currency, ..).into_iter().map(subtract_original).collect();
        let notes = select_covering_notes(&added, get_overdraft()?).unwrap_or(added);
        let withheld = self.inventory.take_notes(&notes, ..);
        if !withheld.is_empty() {
            self.ledger.deposit_items(self.time, self.player, &TransferItems::Notes(withheld), None)?;
        }
        let original_serials = original.list_serials();
        for serial in
            self.inventory.list_serials().into_iter().rev().filter(|serial| !original_serials.contains(serial))
        {
            if get_overdraft()? > Money::ZERO && self.inventory.take_voucher(serial, ..) {
                self.ledger.cancel_voucher(self.time, serial, "")?;
            }
        }
        Ok(())
    }
}
