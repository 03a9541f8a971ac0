//! Vouchers. The item has only a serial; the amount is stored here.

use rusqlite::Row;
use rusqlite::types::FromSqlError;
use rustc_hash::FxHashMap;

use super::accounts::Account;
use super::error::{LedgerError, Result};
use super::handle::Ledger;
use super::serial::Serial;
use crate::common::Money;
use crate::common::time::Timestamp;
use crate::store::Durability;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Voucher {
    pub serial: Serial,
    pub amount: Money,
    /// The player who cashed out.
    pub player: String,
    pub casino_name: String,
    pub time: Timestamp,
    pub state: VoucherState,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum VoucherState {
    Open,
    Redeemed { by: String, at: Timestamp },
    Cancelled { by: String, at: Timestamp },
}

impl Ledger {
    pub fn get_voucher(&self, serial: Serial) -> Result<Option<Voucher>> {
        Ok(self.store.query_row("SELECT * FROM vouchers WHERE serial = ?1", [serial.to_hex()], read_voucher)?)
    }

    pub fn list_open_vouchers(&self, player: &str, limit: u32) -> Result<Vec<Voucher>> {
        let sql = "SELECT * FROM vouchers WHERE player = ?1 AND closed_at IS NULL ORDER BY id DESC LIMIT ?2";
        Ok(self.store.query_rows(sql, (player, limit), read_voucher)?)
    }

    /// Closes a voucher, and refunds its amount to the wallet that it came from.
    pub fn cancel_voucher(&self, time: Timestamp, serial: Serial, actor: &str) -> Result<Voucher> {
        self.run_transaction(Durability::Buffered, || {
            let voucher = self.close_voucher(time, serial, actor, true)?;
            self.record_spent_voucher(serial, &voucher.player);
            self.move_funds_unchecked(
                time,
                Account::Vouchers,
                Account::Wallet(&voucher.player),
                voucher.amount,
                "cancel",
                actor,
            )?;
            Ok(voucher)
        })
    }

    /// Redeems the open vouchers that the list of spent vouchers contains, and returns their number.
    pub fn catch_up_on_vouchers(&self, time: Timestamp) -> Result<usize> {
        let (spent_list, mut reopened) = (self.read_spent_vouchers(), FxHashMap::default());
        for (serial, player) in spent_list.lines().rev().filter_map(|line| line.split_once(' ')) {
            let Ok(serial) = serial.parse() else { continue };
            match self.get_voucher(serial)? {
                Some(voucher) if voucher.state == VoucherState::Open => drop(reopened.insert(serial, player)),
                // The ledger has closed this voucher, and so all that were listed before it.
                Some(_) => break,
                None => {}
            }
        }
        self.run_transaction(Durability::Synced, || {
            for (&serial, player) in &reopened {
                let amount = self.close_voucher(time, serial, player, false)?.amount;
                self.move_funds_unchecked(time, Account::Vouchers, Account::Wallet(player), amount, "restore", "")?;
            }
            Ok(reopened.len())
        })
    }

    pub(super) fn insert_voucher(&self, voucher: &Voucher) -> Result<()> {
        let Voucher { serial, amount, player, casino_name, time, .. } = voucher;
        let sql = "INSERT INTO vouchers (serial, amount, player, casino, time) VALUES (?1, ?2, ?3, ?4, ?5)";
        self.store.execute(sql, (serial.to_hex(), amount, player, casino_name, time))?;
        self.prune_rows("DELETE FROM vouchers WHERE id IN (SELECT id FROM vouchers WHERE id <= ?1 AND closed_at IS NOT NULL LIMIT 2)")
    }

    pub(super) fn close_voucher(
        &self,
        time: Timestamp,
        serial: Serial,
        actor: &str,
        is_cancelled: bool,
    ) -> Result<Voucher> {
        let voucher = self.get_voucher(serial)?.ok_or(LedgerError::UnknownVoucher)?;
        if voucher.state != VoucherState::Open {
            return Err(LedgerError::ClosedVoucher);
        }
        let sql = "UPDATE vouchers SET closed_by = ?2, closed_at = ?3, cancelled = ?4 WHERE serial = ?1";
        self.store.execute(sql, (serial.to_hex(), actor, time, is_cancelled))?;
        Ok(voucher)
    }
}

fn read_voucher(row: &Row) -> rusqlite::Result<Voucher> {
    let state = match Option::zip(row.get("closed_by")?, row.get("closed_at")?) {
        None => VoucherState::Open,
        Some((by, at)) if row.get("cancelled")? => VoucherState::Cancelled { by, at },
        Some((by, at)) => VoucherState::Redeemed { by, at },
    };
    Ok(Voucher {
        serial: row.get::<_, String>("serial")?.parse().map_err(FromSqlError::other)?,
        amount: row.get("amount")?,
        player: row.get("player")?,
        casino_name: row.get("casino")?,
        time: row.get("time")?,
        state,
    })
}
