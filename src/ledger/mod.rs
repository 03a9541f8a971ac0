//! Double-entry accounting in the [`Store`](crate::store::Store). It names no game.
//!
//! `accounts` moves money, and the rest builds on it. `rounds`, `pools` and `stakes` settle play; `transfers` and `vouchers`
//! move money to and from inventories. `houses`, `players`, `archive`, `cabinets` and `imports` keep what belongs to
//! each, and `audit` verifies the sums. `spent_vouchers` and `receipts` are files beside the store, from which a
//! ledger that was restored from a backup catches up.

mod accounts;
mod archive;
mod audit;
mod cabinets;
mod error;
mod handle;
mod houses;
mod imports;
mod players;
mod pools;
mod receipts;
mod rounds;
mod serial;
mod spent_vouchers;
mod stakes;
mod transfers;
mod vouchers;

pub use accounts::{Account, AccountTotals, House};
pub use audit::Audit;
pub use cabinets::{CabinetRecord, CabinetStatistics};
pub use error::{LedgerError, Result};
pub use handle::Ledger;
pub use imports::{Beneficiary, Import};
pub use players::LossLimit;
pub use pools::PoolRound;
pub use rounds::{CabinetRound, DailyTotals, RoundRecord, Settlement, SettlementResult, TopWin};
pub use serial::Serial;
pub use stakes::StakeId;
pub use transfers::{Notes, Stamp, Transfer, TransferItems};
pub use vouchers::{Voucher, VoucherState};
