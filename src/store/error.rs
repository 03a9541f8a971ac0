//! Storage errors. Each message tells the operator what to do.

use std::io;
use std::path::PathBuf;

use rusqlite::{ErrorCode, ffi};

pub const FILE_NAME: &str = "minislots.sqlite";

pub type Result<T> = std::result::Result<T, StoreError>;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("the ledger is damaged ({0}); restore {FILE_NAME} from a backup, and delete {FILE_NAME}-wal")]
    Damaged(String),
    #[error("the ledger has format {found}, but this Minislots reads only up to {supported}; update Minislots")]
    NewerFormat { found: i64, supported: i64 },
    #[error("the disk is full; free some space")]
    DiskFull,
    #[error("another program has locked {FILE_NAME}; close that program")]
    Locked,
    #[error("{FILE_NAME} or its directory is read-only; let the server write to both")]
    ReadOnly,
    #[error("the world directory {} is read-only, full, or outside the mod sandbox; let mods write to it", .0.display())]
    OutsideSandbox(PathBuf),
    #[error("{FILE_NAME} or its -wal file was moved, deleted or replaced while the server ran; restart the server")]
    Moved,
    /// The file is intact, but one record does not have the expected structure.
    #[error("a stored record is invalid: {0}")]
    InvalidRecord(#[from] serde_json::Error),
    /// Fails one request; the store remains usable.
    #[error("the amount exceeds the range of the ledger's integers")]
    Overflow,
    #[error("the ledger cannot be read or written: {0}")]
    Other(String),
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error().map(|inner| (inner.code, inner.extended_code)) {
            Some((ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase, _)) => Self::Damaged(error.to_string()),
            Some((ErrorCode::DiskFull, _) | (_, ffi::SQLITE_IOERR_SHMSIZE)) => Self::DiskFull,
            Some((ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked, _)) => Self::Locked,
            Some((ErrorCode::ReadOnly | ErrorCode::PermissionDenied, _)) => Self::ReadOnly,
            // A sum that overflows becomes a real number, which a strict table refuses.
            Some((_, ffi::SQLITE_CONSTRAINT_DATATYPE)) => Self::Overflow,
            None if matches!(error, rusqlite::Error::FromSqlConversionFailure(..)) => Self::Damaged(error.to_string()),
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<io::Error> for StoreError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::DiskFull,
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => Self::ReadOnly,
            _ => Self::Other(error.to_string()),
        }
    }
}
