//! The SQLite file in the world directory.
//!
//! [`Store`] runs statements and transactions. `file` creates, checks and opens the file, and `migrations` upgrades it.
//! `file_guard` ensures that commits reach the files that the next start opens, and `maintenance` runs checkpoints and
//! backups on a worker thread. `key_value` stores JSON records that are not money.

mod connection;
mod error;
mod file;
mod file_guard;
mod key_value;
mod maintenance;
mod migrations;
mod range_lock;

pub use connection::{Durability, Store};
pub use error::{FILE_NAME, Result, StoreError};
pub use migrations::FORMAT_VERSION;
