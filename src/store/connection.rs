//! Statements and transactions.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use rusqlite::config::DbConfig;
use rusqlite::types::FromSql;
use rusqlite::{CachedStatement, Connection, OptionalExtension, Params, Row};

use super::error::{Result, StoreError};
use super::file_guard::FileGuard;
use super::maintenance::{self, MaintenanceWorker};

/// Either kind of commit survives a killed process.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Durability {
    Buffered,
    /// Waits for the disk, and so also survives a power failure.
    Synced,
}

pub struct Store {
    /// `None` if the store is read-only. Dropped before `connection`, which can then checkpoint and remove the WAL.
    pub(super) writer: Option<(MaintenanceWorker, FileGuard)>,
    pub(super) connection: Connection,
    pub(super) path: PathBuf,
    pub(super) commit_hooks: RefCell<Vec<Box<dyn FnOnce()>>>,
}

impl Store {
    pub fn get_path(&self) -> &Path {
        &self.path
    }

    /// Runs `body` atomically. Inside another transaction it is a savepoint, and has that transaction's durability.
    pub fn run_transaction<T, E: From<StoreError>>(
        &self,
        durability: Durability,
        body: impl FnOnce() -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        let transaction = Transaction::begin(self, durability)?;
        let value = body()?;
        transaction.commit()?;
        Ok(value)
    }

    /// Runs `hook` after the outermost transaction commits, and never if the current one is rolled back.
    pub fn on_commit(&self, hook: impl FnOnce() + 'static) {
        self.commit_hooks.borrow_mut().push(Box::new(hook));
    }

    /// Returns the number of rows changed. Outside a transaction, the statement gets one of its own.
    pub fn execute(&self, sql: &str, parameters: impl Params) -> Result<usize> {
        if self.connection.is_autocommit() {
            self.run_transaction(Durability::Buffered, || {
                self.with_statement(sql, |statement| statement.execute(parameters))
            })
        } else {
            self.with_statement(sql, |statement| statement.execute(parameters))
        }
    }

    pub fn query_row<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read_row: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        self.with_statement(sql, |statement| statement.query_row(parameters, read_row).optional())
    }

    /// The first column of the first row, or the default if there is no row or the value is null.
    pub fn query_value<T: FromSql + Default>(&self, sql: &str, parameters: impl Params) -> Result<T> {
        Ok(self.query_row(sql, parameters, |row| row.get::<_, Option<T>>(0))?.flatten().unwrap_or_default())
    }

    pub fn query_rows<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read_row: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        self.with_statement(sql, |statement| statement.query_map(parameters, read_row)?.collect())
    }

    pub fn get_last_row_id(&self) -> i64 {
        self.connection.last_insert_rowid()
    }

    /// The number of rows changed since the store was opened.
    pub fn get_change_count(&self) -> u64 {
        self.connection.total_changes()
    }

    pub fn get_commit_count(&self) -> u64 {
        self.writer.as_ref().map_or(0, |(worker, _)| worker.get_commit_count())
    }

    /// Reads every page of the file.
    pub fn check_integrity(&self) -> Result<()> {
        maintenance::check_integrity(&self.connection)
    }

    /// Starts to write a copy to `target`; [`Store::poll_backup`] returns the result.
    pub fn start_backup(&self, target: PathBuf) {
        if let Some((worker, _)) = &self.writer {
            worker.start_backup(target);
        }
    }

    pub fn poll_backup(&self) -> Option<Result<PathBuf>> {
        self.writer.as_ref()?.0.poll_backup()
    }

    fn with_statement<T>(&self, sql: &str, run: impl FnOnce(&mut CachedStatement) -> rusqlite::Result<T>) -> Result<T> {
        let result = self.connection.prepare_cached(sql).and_then(|mut statement| run(&mut statement));
        result.map_err(StoreError::from).inspect_err(|error| {
            if let (StoreError::Damaged(cause), Some((worker, _))) = (error, &self.writer) {
                worker.record_damage(cause);
            }
        })
    }

    fn run_command(&self, sql: &str) -> Result<()> {
        self.with_statement(sql, |statement| statement.execute([]).map(drop))
    }
}

impl Drop for Store {
    /// A damaged file is not checkpointed, so that it stays as it was found.
    fn drop(&mut self) {
        if self.writer.take().is_some_and(|(worker, _)| worker.check_undamaged().is_err()) {
            let _ = self.connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true);
        }
    }
}

/// Rolls back when it is dropped without a commit, after an error or a panic.
struct Transaction<'a> {
    store: &'a Store,
    is_nested: bool,
    is_synced: bool,
    is_committed: bool,
    outer_hook_count: usize,
}

impl<'a> Transaction<'a> {
    fn begin(store: &'a Store, durability: Durability) -> Result<Self> {
        let is_nested = !store.connection.is_autocommit();
        let is_synced = durability == Durability::Synced && !is_nested;
        let (worker, guard) = store.writer.as_ref().ok_or(StoreError::ReadOnly)?;
        if is_nested {
            store.run_command("SAVEPOINT nested")?;
        } else {
            worker.check_undamaged()?;
            // SQLite would go on writing to a file that no later start can find.
            if !guard.is_intact() {
                return Err(StoreError::Moved);
            }
        }
        let outer_hook_count = store.commit_hooks.borrow().len();
        let transaction = Self { store, is_nested, is_synced, is_committed: false, outer_hook_count };
        if is_synced {
            store.connection.execute_batch("PRAGMA synchronous = FULL")?;
        }
        if !is_nested {
            store.run_command("BEGIN IMMEDIATE")?;
        }
        Ok(transaction)
    }

    fn commit(mut self) -> Result<()> {
        self.store.run_command(if self.is_nested { "RELEASE nested" } else { "COMMIT" })?;
        self.is_committed = true;
        if !self.is_nested {
            self.store.writer.iter().for_each(|(worker, _)| worker.count_commit());
            self.store.commit_hooks.take().into_iter().for_each(|hook| hook());
        }
        Ok(())
    }
}

impl Drop for Transaction<'_> {
    /// Errors are ignored: these statements do not write to the disk, and the original error is being returned.
    fn drop(&mut self) {
        let connection = &self.store.connection;
        if !self.is_committed {
            self.store.commit_hooks.borrow_mut().truncate(self.outer_hook_count);
            let _ = connection.execute_batch(if self.is_nested {
                "ROLLBACK TO nested; RELEASE nested"
            } else {
                "ROLLBACK"
            });
        }
        if self.is_synced {
            let _ = connection.execute_batch("PRAGMA synchronous = NORMAL");
        }
    }
}
