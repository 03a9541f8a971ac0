//! Opens the ledger.

use std::cell::Cell;
use std::path::Path;

use rusqlite::types::{FromSql, FromSqlResult, ToSql, ToSqlOutput, ValueRef};

use super::error::Result;
use crate::common::Money;
use crate::store::{Durability, Store, StoreError};

pub struct Ledger {
    pub store: Store,
    /// Distinguishes this ledger's sequence numbers and receipts from those of a deleted one.
    pub(super) id: String,
    /// How many rounds, journal entries and closed vouchers are kept.
    retention_count: i64,
    /// How many of the store's changed rows were changed by rounds at cabinets.
    pub(super) cabinet_round_changes: Cell<u64>,
}

impl Ledger {
    /// Opens or creates the ledger of a world, for the server.
    pub fn open(world_directory: &Path, retention_count: u64) -> Result<Self> {
        let store = Store::open(world_directory, |store| {
            let balances = store.query_rows("SELECT balance FROM accounts", [], |row| row.get::<_, i64>(0))?;
            match balances.into_iter().map(i128::from).sum::<i128>() {
                0 => Ok(()),
                sum => Err(StoreError::Damaged(format!("its accounts sum to {sum} hundredths, not to zero"))),
            }
        })?;
        Self::from_store(store, i64::try_from(retention_count).unwrap_or(i64::MAX))
    }

    /// See [`Store::open_read_only`].
    pub fn open_read_only(path: &Path) -> Result<Self> {
        Self::from_store(Store::open_read_only(path)?, i64::MAX)
    }

    fn from_store(store: Store, retention_count: i64) -> Result<Self> {
        let id = store.query_value("SELECT id FROM ledger", [])?;
        Ok(Self { store, id, retention_count, cabinet_round_changes: Cell::new(0) })
    }

    /// See [`Store::run_transaction`].
    pub fn run_transaction<T>(&self, durability: Durability, body: impl FnOnce() -> Result<T>) -> Result<T> {
        self.store.run_transaction(durability, body)
    }

    /// Increases with every change other than a round at a cabinet, so that a cached form can be checked for staleness.
    pub fn get_revision(&self) -> u64 {
        self.store.get_change_count() - self.cabinet_round_changes.get()
    }

    /// After an insert, runs `delete_sql` with the highest expired row id. It should delete two rows at a time, to
    /// catch up with a lowered setting.
    pub(super) fn prune_rows(&self, delete_sql: &str) -> Result<()> {
        let last_expired_id = self.store.get_last_row_id() - self.retention_count;
        if last_expired_id > 0 {
            self.store.execute(delete_sql, [last_expired_id])?;
        }
        Ok(())
    }
}

impl ToSql for Money {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(self.cents().into())
    }
}

impl FromSql for Money {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_i64().map(Self::from_cents)
    }
}
