//! Moves money between a player's inventory and wallet.
//!
//! [`WalletService`] syncs each transfer to the ledger, and only then applies an [`InventoryTransaction`].
//! `denominations` selects the notes for an amount, and `recovery` repeats the transfers that a crash has removed from
//! a saved inventory.

mod denominations;
mod inventory_transaction;
mod recovery;
mod service;
pub(super) mod state;

pub use inventory_transaction::{InventoryTransaction, VOUCHER_ITEM};
pub use recovery::{archive_previous_account, confirm_all_transfers};
pub use service::{CashPoint, WalletService, finish_event};
