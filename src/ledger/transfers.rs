//! Transfers between a wallet and an inventory.
//!
//! The engine saves an inventory seconds late, together with the player's metadata. So a transfer is first synced to
//! disk here, under the player's next sequence number, and that number goes into the metadata as a [`Stamp`]. After a
//! crash, the stamp shows which transfers the saved inventory lacks.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::accounts::Account;
use super::error::Result;
use super::handle::Ledger;
use super::serial::Serial;
use super::vouchers::Voucher;
use crate::common::Money;
use crate::common::time::Timestamp;
use crate::store::Durability;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notes {
    pub item: String,
    pub count: u32,
    /// Of one note.
    pub value: Money,
}

impl Notes {
    pub fn sum_values(notes: &[Self]) -> Money {
        notes.iter().map(|notes| notes.value * notes.count).sum()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TransferItems {
    Notes(Vec<Notes>),
    Voucher(Serial),
    /// A machine that was dug under the original mod, with a balance in its metadata.
    #[serde(rename = "old_machine")]
    OriginalMachine {
        item: String,
        balance: Money,
    },
}

impl TransferItems {
    /// The value that enters or leaves the ledger. A voucher's value stays in it.
    pub fn get_cash_value(&self) -> Money {
        match self {
            Self::Notes(notes) => Notes::sum_values(notes),
            Self::Voucher(_) => Money::ZERO,
            Self::OriginalMachine { balance, .. } => *balance,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transfer {
    pub sequence: i64,
    /// From the inventory to the wallet.
    pub is_incoming: bool,
    pub items: TransferItems,
}

/// The part of a player's metadata that says which transfers the inventory includes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    ledger_id: String,
    pub sequence: i64,
    /// All cash in less all cash out, from which a ledger that was restored from a backup catches up.
    net_cash: Money,
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.ledger_id, self.sequence, self.net_cash.cents())
    }
}

impl Stamp {
    fn parse(text: &str) -> Option<Self> {
        let mut words = text.split(' ');
        let (ledger_id, sequence) = (words.next()?.to_owned(), words.next()?.parse().ok()?);
        Some(Self { ledger_id, sequence, net_cash: Money::from_cents(words.next()?.parse().ok()?) })
    }
}

impl Ledger {
    /// Credits the wallet for `items` that are about to leave the inventory, and returns the amount.
    pub fn deposit_items(
        &self,
        time: Timestamp,
        player: &str,
        items: &TransferItems,
        cabinet_id: Option<&str>,
    ) -> Result<Money> {
        self.run_transaction(Durability::Synced, || {
            let (source, amount, reason) = match items {
                TransferItems::Notes(_) => (Account::Outside, items.get_cash_value(), "notes"),
                TransferItems::OriginalMachine { .. } => (Account::Outside, items.get_cash_value(), "import"),
                TransferItems::Voucher(serial) => {
                    self.record_spent_voucher(*serial, player);
                    (Account::Vouchers, self.close_voucher(time, *serial, player, false)?.amount, "voucher")
                }
            };
            self.move_funds_unchecked(time, source, Account::Wallet(player), amount, reason, player)?;
            self.store.execute("UPDATE cabinets SET money_in = money_in + ?2 WHERE id = ?1", (cabinet_id, amount))?;
            self.record_transfer(player, true, items)?;
            Ok(amount)
        })
    }

    /// Debits the wallet for `notes` that are about to enter the inventory.
    pub fn withdraw_notes(
        &self,
        time: Timestamp,
        player: &str,
        notes: Vec<Notes>,
        cabinet_id: Option<&str>,
    ) -> Result<()> {
        let amount = Notes::sum_values(&notes);
        self.run_transaction(Durability::Synced, || {
            self.move_funds(time, Account::Wallet(player), Account::Outside, amount, "notes", player)?;
            self.record_withdrawal(player, &TransferItems::Notes(notes), amount, cabinet_id)
        })
    }

    /// Debits the wallet for a new `voucher` that is about to enter the inventory.
    pub fn issue_voucher(&self, voucher: &Voucher, cabinet_id: Option<&str>) -> Result<()> {
        let Voucher { player, amount, time, .. } = voucher;
        self.run_transaction(Durability::Synced, || {
            self.move_funds(*time, Account::Wallet(player), Account::Vouchers, *amount, "voucher", player)?;
            self.insert_voucher(voucher)?;
            self.record_withdrawal(player, &TransferItems::Voucher(voucher.serial), *amount, cabinet_id)
        })
    }

    /// The stamp of an inventory that includes every transfer so far.
    pub fn get_stamp(&self, player: &str) -> Result<Stamp> {
        let row = self
            .store
            .query_row("SELECT sequence, net FROM players WHERE name = ?1", [player], |row| row.try_into())?;
        let (sequence, net_cash) = row.unwrap_or_default();
        Ok(Stamp { ledger_id: self.id.clone(), sequence, net_cash })
    }

    /// Deletes the transfers up to `sequence`, which a saved inventory is known to include.
    pub fn confirm_transfers(&self, player: &str, sequence: i64) -> Result<()> {
        let sql = "DELETE FROM transfers WHERE player = ?1 AND sequence <= ?2";
        Ok(self.store.execute(sql, (player, sequence)).map(drop)?)
    }

    /// Compares a player's `saved_stamp` with the ledger. Returns the transfers that the inventory lacks, oldest
    /// first, and the change to the wallet from transfers that the ledger lacked.
    pub fn reconcile_transfers(
        &self,
        time: Timestamp,
        player: &str,
        saved_stamp: &str,
    ) -> Result<(Vec<Transfer>, Money)> {
        let saved = Stamp::parse(saved_stamp).filter(|stamp| stamp.ledger_id == self.id);
        let (current, mut correction) = (self.get_stamp(player)?, Money::ZERO);
        if let Some(newer) = saved.as_ref().filter(|saved| saved.sequence > current.sequence) {
            correction = newer.net_cash - current.net_cash;
            self.run_transaction(Durability::Synced, || {
                self.correct_wallet(time, player, newer.sequence, correction, "restore")
            })?;
        }
        self.confirm_transfers(player, saved.map_or(0, |stamp| stamp.sequence))?;
        let sql = "SELECT sequence, incoming, goods FROM transfers WHERE player = ?1 ORDER BY sequence";
        let rows: Vec<(i64, bool, String)> = self.store.query_rows(sql, [player], |row| row.try_into())?;
        let parse_transfer = |(sequence, is_incoming, items): (_, _, String)| {
            Ok(Transfer { sequence, is_incoming, items: serde_json::from_str(&items)? })
        };
        Ok((rows.into_iter().map(parse_transfer).collect::<Result<_>>()?, correction))
    }

    /// Reduces a transfer to the items that could be `moved` again, and reverses the rest in the wallet, which may go
    /// below zero. Another crash then repeats only the reduced transfer.
    pub fn amend_transfer(
        &self,
        time: Timestamp,
        player: &str,
        transfer: &Transfer,
        moved: &TransferItems,
    ) -> Result<()> {
        let remainder = transfer.items.get_cash_value() - moved.get_cash_value();
        let correction = if transfer.is_incoming { -remainder } else { remainder };
        self.run_transaction(Durability::Synced, || {
            self.correct_wallet(time, player, transfer.sequence, correction, "recovery")?;
            let sql = "UPDATE transfers SET goods = ?3 WHERE player = ?1 AND sequence = ?2";
            Ok(self.store.execute(sql, (player, transfer.sequence, serde_json::to_string(moved)?)).map(drop)?)
        })
    }

    fn record_withdrawal(
        &self,
        player: &str,
        items: &TransferItems,
        amount: Money,
        cabinet_id: Option<&str>,
    ) -> Result<()> {
        self.store.execute("UPDATE cabinets SET money_out = money_out + ?2 WHERE id = ?1", (cabinet_id, amount))?;
        self.record_transfer(player, false, items)
    }

    fn record_transfer(&self, player: &str, is_incoming: bool, items: &TransferItems) -> Result<()> {
        let (sequence, cash) = (self.get_stamp(player)?.sequence + 1, items.get_cash_value());
        self.advance_stamp(player, sequence, if is_incoming { cash } else { -cash })?;
        let sql = "INSERT INTO transfers VALUES (?1, ?2, ?3, ?4)";
        Ok(self.store.execute(sql, (player, sequence, is_incoming, serde_json::to_string(items)?)).map(drop)?)
    }

    fn advance_stamp(&self, player: &str, sequence: i64, cash: Money) -> Result<()> {
        let sql = "INSERT INTO players (name, sequence, net) VALUES (?1, ?2, ?3)
                   ON CONFLICT DO UPDATE SET sequence = max(sequence, ?2), net = net + ?3";
        Ok(self.store.execute(sql, (player, sequence, cash)).map(drop)?)
    }

    fn correct_wallet(
        &self,
        time: Timestamp,
        player: &str,
        sequence: i64,
        correction: Money,
        reason: &str,
    ) -> Result<()> {
        self.move_funds_unchecked(time, Account::Outside, Account::Wallet(player), correction, reason, "")?;
        self.advance_stamp(player, sequence, correction)
    }
}
