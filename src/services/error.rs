//! Why a request was not carried out.

use crate::common::Text;
use crate::ledger::LedgerError;
use crate::store::StoreError;
use crate::tr;

#[derive(Debug)]
pub enum RequestError {
    /// The player is told the reason, and play goes on.
    Refused(Text),
    /// The ledger cannot be used at the moment.
    Outage(StoreError),
}

pub type RequestResult<T = ()> = Result<T, RequestError>;

impl From<Text> for RequestError {
    fn from(reason: Text) -> Self {
        Self::Refused(reason)
    }
}

impl From<StoreError> for RequestError {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Overflow => tr!("That amount is too large.").into(),
            outage => Self::Outage(outage),
        }
    }
}

impl From<serde_json::Error> for RequestError {
    fn from(error: serde_json::Error) -> Self {
        Self::Outage(error.into())
    }
}

impl From<LedgerError> for RequestError {
    fn from(error: LedgerError) -> Self {
        Self::Refused(match error {
            LedgerError::Store(error) => return error.into(),
            LedgerError::InsufficientFunds { available, required } => {
                tr!("Not enough money: that needs @1, and there is only @2.", required, available)
            }
            LedgerError::LossLimit(limit) => {
                tr!("Losing that bet would exceed your daily loss limit of @1. See /casino.", limit)
            }
            LedgerError::UnknownVoucher => tr!("This casino does not know that voucher."),
            LedgerError::ClosedVoucher => tr!("That voucher has already been used or cancelled."),
        })
    }
}

pub fn describe_outage(cause: &impl ToString) -> Text {
    tr!("The casino is closed by a technical problem. Your money is safe. Please tell an admin: @1.", cause.to_string())
}
