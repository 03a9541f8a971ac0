//! Deposits and withdrawals of notes and vouchers.

use std::ops::RangeBounds;

use super::denominations::{make_change, select_covering_notes};
use super::inventory_transaction::{InventoryTransaction, VOUCHER_ITEM};
use crate::common::amount::AmountInput;
use crate::common::time::Timestamp;
use crate::common::{Money, Text};
use crate::host::{Effect, LogLevel};
use crate::ledger::{self, Ledger, LedgerError, Notes, Serial, TransferItems, Voucher, VoucherState};
use crate::services::context::CasinoContext;
use crate::services::currency::CashLimits;
use crate::services::error::RequestResult;
use crate::services::scheduler::{Timer, WalletTimer};
use crate::store::Durability;
use crate::tr;

/// Where money is deposited or withdrawn.
#[derive(Clone, Copy)]
pub struct CashPoint<'a> {
    pub cabinet_id: Option<&'a str>,
    pub limits: CashLimits,
}

impl CashPoint<'_> {
    pub const COMMAND: Self = Self {
        cabinet_id: None,
        limits: CashLimits { max_balance: Money::MAX, min_note: Money::ZERO, max_note: Money::MAX },
    };
}

/// One player's wallet.
pub struct WalletService<'a> {
    pub(super) context: &'a mut CasinoContext,
    pub(super) player: &'a str,
}

/// Discards the pending inventories, since Lua is about to apply the event's effects.
pub fn finish_event(context: &mut CasinoContext) {
    context.wallets.pending_inventories.clear();
}

impl<'a> WalletService<'a> {
    pub fn new(context: &'a mut CasinoContext, player: &'a str) -> Self {
        Self { context, player }
    }

    pub fn get_balance(&self) -> RequestResult<Money> {
        self.context.get_wallet_balance(self.player)
    }

    pub fn read_inventory(&self) -> RequestResult<InventoryTransaction> {
        let pending = self.context.wallets.pending_inventories.get(self.player).cloned();
        let inventory = pending.or_else(|| self.context.host.world.get_inventory(self.player));
        Ok(InventoryTransaction::new(inventory.ok_or_else(|| tr!("You must be in the game to do that."))?))
    }

    /// The value of the notes in the player's inventory.
    pub fn get_carried_cash(&self) -> RequestResult<Money> {
        Ok(Notes::sum_values(&self.read_inventory()?.list_notes(&self.context.currency, ..)))
    }

    /// At a station, `all` is the wallet plus the notes in the inventory.
    pub fn resolve_wager(&self, wager: AmountInput) -> RequestResult<Money> {
        match wager {
            AmountInput::Exact(amount) => Ok(amount),
            _ => Ok(wager.resolve(self.get_balance()? + self.get_carried_cash()?)?),
        }
    }

    /// Syncs what `write_ledger` does to disk, and only then applies the changes of `inventory`.
    pub fn commit_transfer<T>(
        &mut self,
        mut inventory: InventoryTransaction,
        write_ledger: impl FnOnce(&Ledger, Timestamp, &mut InventoryTransaction) -> ledger::Result<T>,
    ) -> RequestResult<T> {
        let (context, player) = (&mut *self.context, self.player);
        let (ledger, time) = (&context.ledger, context.host.get_time());
        let (value, stamp) = ledger.run_transaction(Durability::Synced, || {
            Ok((write_ledger(ledger, time, &mut inventory)?, ledger.get_stamp(player)?))
        })?;
        let (inventory, changes) = inventory.into_changes();
        context.wallets.pending_inventories.insert(player.to_owned(), inventory);
        context.wallets.reconciled_players.insert(player.to_owned(), Some(stamp.sequence));
        context.host.emit(Effect::ChangeInventory { player: player.to_owned(), changes, stamp: stamp.to_string() });
        self.start_timer(self.context.get_save_delay(), WalletTimer::SaveDue(stamp.sequence));
        Ok(value)
    }

    /// Deposits notes until the wallet has at least `required`, or deposits none and refuses.
    pub fn top_up_to(&mut self, required: Money) -> RequestResult {
        let balance = self.get_balance()?;
        if balance >= required {
            return Ok(());
        }
        let inventory = self.read_inventory()?;
        let carried = inventory.list_notes(&self.context.currency, ..);
        let Some(notes) = select_covering_notes(&carried, required - balance) else {
            let total = balance + Notes::sum_values(&carried);
            return Err(
                tr!("You need @1, but you have @2 in your wallet and in notes together.", required, total).into()
            );
        };
        let amount = self.commit_deposit(inventory, &notes, .., None)?;
        self.context.host.send_chat(self.player, tr!("@1 in notes went into your wallet.", amount));
        Ok(())
    }

    /// Deposits the notes in `slots`, as far as the limits of `cash_point` allow, and returns a message.
    pub fn deposit_notes(
        &mut self,
        slots: impl RangeBounds<usize> + Clone,
        cash_point: CashPoint,
    ) -> RequestResult<Text> {
        let (inventory, limits) = (self.read_inventory()?, cash_point.limits);
        let offered = inventory.list_notes(&self.context.currency, slots.clone());
        if offered.is_empty() {
            let hint = self.context.currency.describe_denominations(&*self.context.host.world);
            return Err(Text::join([tr!("There are no notes to put in.")].into_iter().chain(hint), " ").into());
        }
        let (mut capacity, mut accepted, mut refusal) = (limits.max_balance - self.get_balance()?, Vec::new(), None);
        for notes in offered {
            if !(limits.min_note..=limits.max_note).contains(&notes.value) {
                refusal = Some(tr!("This machine takes no notes of @1.", notes.value));
                continue;
            }
            let count =
                u32::try_from(capacity.cents().max(0) / notes.value.cents()).unwrap_or(u32::MAX).min(notes.count);
            if count < notes.count {
                refusal = Some(tr!("This machine takes no more notes once your wallet holds @1.", limits.max_balance));
            }
            capacity -= notes.value * count;
            accepted.push(Notes { count, ..notes });
        }
        if Notes::sum_values(&accepted) == Money::ZERO {
            return Err(refusal.unwrap_or_default().into());
        }
        let amount = self.commit_deposit(inventory, &accepted, slots, cash_point.cabinet_id)?;
        self.context.host.play_sound_for(self.player, "notes");
        Ok(Text::join([tr!("You put in @1.", amount)].into_iter().chain(refusal), " "))
    }

    /// Deposits all notes that the player carries or, if there are none, all vouchers. Returns a message.
    pub fn deposit_carried_money(&mut self, cash_point: CashPoint) -> RequestResult<Text> {
        if self.get_carried_cash()? > Money::ZERO {
            return self.deposit_notes(.., cash_point);
        }
        let serials = self.list_valid_vouchers()?;
        if serials.is_empty() {
            return Err(tr!("You carry no money to insert.").into());
        }
        Ok(tr!("You put in @1.", self.redeem_vouchers(&serials, .., cash_point)?))
    }

    /// Deposits the notes or the voucher in `slot`, and returns a message; `None` if the slot has neither.
    pub fn deposit_slot(&mut self, slot: usize, cash_point: CashPoint) -> RequestResult<Option<Text>> {
        let inventory = self.read_inventory()?;
        let item = inventory.get_stack(slot).item;
        if item == VOUCHER_ITEM {
            let serial = inventory.get_serial(slot).ok_or(LedgerError::UnknownVoucher)?;
            return Ok(Some(tr!(
                "Your voucher was worth @1.",
                self.redeem_vouchers(&[serial], slot..=slot, cash_point)?
            )));
        }
        self.context.currency.get_value(&item).map(|_| self.deposit_notes(slot..=slot, cash_point)).transpose()
    }

    /// The serials of the open vouchers in the player's inventory.
    pub fn list_valid_vouchers(&self) -> RequestResult<Vec<Serial>> {
        let mut serials = Vec::new();
        for serial in self.read_inventory()?.list_serials() {
            if self.context.ledger.get_voucher(serial)?.is_some_and(|voucher| voucher.state == VoucherState::Open) {
                serials.push(serial);
            }
        }
        Ok(serials)
    }

    /// Redeems those of `serials` that are in `slots`, and returns their total.
    pub fn redeem_vouchers(
        &mut self,
        serials: &[Serial],
        slots: impl RangeBounds<usize> + Clone,
        cash_point: CashPoint,
    ) -> RequestResult<Money> {
        let (mut inventory, player) = (self.read_inventory()?, self.player);
        let taken: Vec<_> = serials.iter().filter(|serial| inventory.take_voucher(**serial, slots.clone())).collect();
        if taken.is_empty() {
            return Err(tr!("You have no unused voucher in your inventory.").into());
        }
        let amount = self.commit_transfer(inventory, |ledger, time, _| {
            let redeem = |serial: &&Serial| {
                ledger.deposit_items(time, player, &TransferItems::Voucher(**serial), cash_point.cabinet_id)
            };
            taken.iter().map(redeem).sum()
        })?;
        self.context.host.log(LogLevel::Action, format!("{player} redeems {} voucher(s) for {amount}.", taken.len()));
        self.context.host.play_sound_for(player, "notes");
        Ok(amount)
    }

    /// Issues a voucher for the whole balance.
    pub fn cash_out_voucher(&mut self, casino_name: &str, cash_point: CashPoint) -> RequestResult<Voucher> {
        let (amount, player) = (self.get_balance()?.min(Money::MAX), self.player);
        if amount <= Money::ZERO {
            return Err(tr!("There is nothing to cash out: your wallet holds @1.", amount).into());
        }
        let voucher = Voucher {
            serial: Serial::generate(&mut self.context.id_rng),
            amount,
            player: player.to_owned(),
            casino_name: casino_name.to_owned(),
            time: self.context.host.get_time(),
            state: VoucherState::Open,
        };
        let mut inventory = self.read_inventory()?;
        if !inventory.add_voucher(&voucher) {
            return Err(tr!("Your inventory is full, so @1 stays in your wallet.", amount).into());
        }
        self.commit_transfer(inventory, |ledger, _, _| ledger.issue_voucher(&voucher, cash_point.cabinet_id))?;
        self.context.host.log(LogLevel::Action, format!("{player} cashes out a voucher for {amount}."));
        self.context.host.play_sound_for(player, "ticket");
        Ok(voucher)
    }

    /// Withdraws up to `amount` in the fewest notes, and returns a message about what was paid and what remains.
    pub fn withdraw_notes(&mut self, amount: Money, cash_point: CashPoint) -> RequestResult<Text> {
        let (amount, player, mut inventory) = (amount.min(self.get_balance()?), self.player, self.read_inventory()?);
        let change = make_change(&self.context.currency.list_denominations(), amount);
        let added = inventory.add_notes(&change, &*self.context.host.world);
        let (paid, mut messages) = (Notes::sum_values(&added), Vec::new());
        if paid > Money::ZERO {
            self.commit_transfer(inventory, |ledger, time, _| {
                ledger.withdraw_notes(time, player, added, cash_point.cabinet_id)
            })?;
            self.context.host.log(LogLevel::Action, format!("{player} takes {paid} in notes."));
            self.context.host.play_sound_for(player, "notes");
            messages.push(tr!("You got @1 in notes.", paid));
        }
        if paid < Notes::sum_values(&change) {
            messages.push(tr!("Your inventory is full, so @1 stays in your wallet.", amount - paid));
        } else if paid < amount {
            messages.push(tr!("The remaining @1 cannot be paid in notes, so it stays in your wallet.", amount - paid));
        } else if messages.is_empty() {
            messages.push(tr!("There is nothing to cash out: your wallet holds @1.", self.get_balance()?));
        }
        Ok(Text::join(messages, " "))
    }

    pub(super) fn start_timer(&mut self, delay_seconds: f64, timer: WalletTimer) {
        self.context.start_timer(delay_seconds, Timer::Wallet { player: self.player.to_owned(), timer });
    }

    fn commit_deposit(
        &mut self,
        mut inventory: InventoryTransaction,
        notes: &[Notes],
        slots: impl RangeBounds<usize> + Clone,
        cabinet_id: Option<&str>,
    ) -> RequestResult<Money> {
        let (player, items) = (self.player, TransferItems::Notes(inventory.take_notes(notes, slots)));
        self.commit_transfer(inventory, |ledger, time, _| ledger.deposit_items(time, player, &items, cabinet_id))
    }
}
