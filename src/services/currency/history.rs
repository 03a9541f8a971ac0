//! The stored record of what a world has used as money.
//!
//! Balances that were bought with other money must not become payable in the fallback item merely because a mod or a
//! setting is missing at one start.

use serde::{Deserialize, Serialize};

use crate::ledger::Ledger;
use crate::store::Result;

const NAMESPACE: &str = "currency";
const KEY: &str = "history";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MoneyHistory {
    /// The world has had no money but this fallback item, at its default value.
    OnlyFallback(String),
    OtherMoney,
}

impl MoneyHistory {
    /// `None` for a world that has never had money. A ledger that has moved money and has no record, such as any that
    /// was used in format 1, has had other money.
    pub fn load(ledger: &Ledger) -> Result<Option<Self>> {
        if let Some(history) = ledger.store.get_record(NAMESPACE, KEY)? {
            return Ok(Some(history));
        }
        Ok(ledger.has_outside_flows()?.then_some(Self::OtherMoney))
    }

    pub fn save(&self, ledger: &Ledger) -> Result<()> {
        if ledger.store.get_record(NAMESPACE, KEY)?.as_ref() == Some(self) {
            return Ok(());
        }
        ledger.store.put_record(NAMESPACE, KEY, self)
    }
}
