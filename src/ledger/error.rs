//! Why the ledger refuses a change.

use crate::common::Money;
use crate::store::StoreError;

pub type Result<T> = std::result::Result<T, LedgerError>;

#[derive(Debug, thiserror::Error)]
pub enum LedgerError {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("the balance is {available}, and {required} is required")]
    InsufficientFunds { available: Money, required: Money },
    #[error("the stake could exceed the daily loss limit of {0}")]
    LossLimit(Money),
    #[error("no voucher has this serial")]
    UnknownVoucher,
    #[error("the voucher has been redeemed or cancelled")]
    ClosedVoucher,
}

impl From<serde_json::Error> for LedgerError {
    fn from(error: serde_json::Error) -> Self {
        Self::Store(error.into())
    }
}

impl From<std::io::Error> for LedgerError {
    fn from(error: std::io::Error) -> Self {
        Self::Store(error.into())
    }
}
