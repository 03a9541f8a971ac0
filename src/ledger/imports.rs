//! Imports the original mod's placed machines, and pays each balance once.

use serde::{Deserialize, Serialize};

use super::accounts::Account;
use super::cabinets::CabinetRecord;
use super::error::Result;
use super::handle::Ledger;
use crate::common::Money;
use crate::common::time::Timestamp;
use crate::store::Durability;

const RECEIPT_KIND: &str = "import";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Import {
    /// Identifies the node, so that it is imported once if a crash brings its metadata back.
    pub origin: String,
    pub record: CabinetRecord,
    pub beneficiary: Option<Beneficiary>,
}

/// The player who gets the balance of an imported machine.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Beneficiary {
    pub player: String,
    pub has_account: bool,
    pub registration_id: Option<String>,
    pub balance: Money,
    /// The same for all copies of the machine, so that the balance is paid once.
    pub fingerprint: String,
}

impl Ledger {
    /// The id of the cabinet that was imported under this origin or fingerprint.
    pub fn find_imported_cabinet(&self, origin: &str) -> Result<Option<String>> {
        Ok(self.store.query_value("SELECT cabinet FROM imports WHERE origin = ?1", [origin])?)
    }

    /// Fails if the origin has been imported before.
    pub fn import_cabinet(&self, time: Timestamp, import: &Import) -> Result<()> {
        self.apply_import(time, import)?;
        if import.beneficiary.is_some() { self.append_receipt(RECEIPT_KIND, import) } else { Ok(()) }
    }

    /// Repeats the imports that a restored ledger lacks, and returns their number.
    pub fn catch_up_on_imports(&self, time: Timestamp) -> Result<usize> {
        let mut count = 0;
        for import in self.read_receipts::<Import>(RECEIPT_KIND)? {
            if self.find_imported_cabinet(&import.origin)?.is_none() {
                self.apply_import(time, &import)?;
                count += 1;
            }
        }
        Ok(count)
    }

    fn apply_import(&self, time: Timestamp, Import { origin, record, beneficiary }: &Import) -> Result<()> {
        self.run_transaction(if beneficiary.is_some() { Durability::Synced } else { Durability::Buffered }, || {
            self.store.execute("INSERT INTO imports VALUES (?1, ?2)", (origin, &record.id))?;
            if self.get_cabinet(&record.id)?.is_none() {
                self.add_cabinet(record)?;
            }
            let Some(Beneficiary { player, has_account, registration_id, balance, fingerprint }) = beneficiary else {
                return Ok(());
            };
            if self.store.execute("INSERT OR IGNORE INTO imports VALUES (?1, ?2)", (fingerprint, &record.id))? == 0 {
                return Ok(());
            }
            if let Some(id) = registration_id {
                self.archive_previous_account(time, player, id)?;
            }
            if !has_account && registration_id.is_none() {
                self.reserve_for_first_registration(player)?;
            }
            self.move_funds_unchecked(time, Account::Outside, Account::Wallet(player), *balance, "import", "")
        })
    }
}
