//! The stored formats. SQLite's `user_version` is the number of migrations applied.

use std::path::Path;

use rusqlite::Connection;
use rusqlite_migration::{M, Migrations};

use super::error::{Result, StoreError};
use super::maintenance::write_backup;

const MIGRATIONS: &[M] = &[
    M::up(include_str!("migrations/1_schema.sql")),
    M::up(include_str!("migrations/2_stake_days_and_json_details.sql")),
];
pub const FORMAT_VERSION: i64 = MIGRATIONS.len() as i64;

/// Refuses a format that this version cannot open.
pub fn read_format_version(connection: &Connection) -> Result<i64> {
    match connection.pragma_query_value(None, "user_version", |row| row.get(0))? {
        version @ 1..=FORMAT_VERSION => Ok(version),
        found if found > FORMAT_VERSION => Err(StoreError::NewerFormat { found, supported: FORMAT_VERSION }),
        _ => Err(StoreError::Damaged("it is empty, or not a Minislots ledger".to_owned())),
    }
}

/// If the file at `path` has an older format, writes a backup beside it and then upgrades it.
pub fn upgrade_with_backup(connection: &mut Connection, path: &Path) -> Result<()> {
    let version = read_format_version(connection)?;
    if version < FORMAT_VERSION {
        write_backup(connection, path.with_file_name(format!("minislots-backup-format-{version}.sqlite")))?;
        apply_migrations(connection)?;
    }
    Ok(())
}

/// Applies all pending migrations in one transaction.
pub fn apply_migrations(connection: &mut Connection) -> Result<()> {
    Migrations::from_slice(MIGRATIONS).to_latest(connection).map_err(|error| match error {
        rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
        other => StoreError::Other(other.to_string()),
    })
}
