//! Players' houses: deposits, and the wins that they still owe.

use super::accounts::{Account, House};
use super::error::Result;
use super::handle::Ledger;
use crate::common::Money;
use crate::common::time::Timestamp;
use crate::store::Durability;

impl Ledger {
    /// Moves `amount` from the owner's wallet to the house, which pays its debts first. Returns those payments.
    pub fn fund_house(&self, time: Timestamp, owner: &str, amount: Money) -> Result<Vec<(String, Money)>> {
        let house = House::Player(owner.to_owned());
        self.run_transaction(Durability::Buffered, || {
            self.move_funds(time, Account::Wallet(owner), Account::House(&house), amount, "fund", owner)?;
            self.pay_debts(time, owner)
        })
    }

    pub fn get_house_debt(&self, owner: &str) -> Result<Money> {
        Ok(self.store.query_value("SELECT sum(amount) FROM debts WHERE owner = ?1", [owner])?)
    }

    pub fn get_amount_owed_to(&self, player: &str) -> Result<Money> {
        Ok(self.store.query_value("SELECT sum(amount) FROM debts WHERE player = ?1", [player])?)
    }

    pub(super) fn add_debt(&self, owner: &str, player: &str, amount: Money) -> Result<()> {
        if amount > Money::ZERO {
            self.store
                .execute("INSERT INTO debts (owner, player, amount) VALUES (?1, ?2, ?3)", (owner, player, amount))?;
        }
        Ok(())
    }

    /// Pays the oldest debts first, and returns each creditor with the amount paid.
    pub(super) fn pay_debts(&self, time: Timestamp, owner: &str) -> Result<Vec<(String, Money)>> {
        let house = House::Player(owner.to_owned());
        let sql = "SELECT id, player, amount FROM debts WHERE owner = ?1 ORDER BY id";
        let mut payments = Vec::new();
        for (id, creditor, debt) in self.store.query_rows::<(i64, String, Money)>(sql, [owner], |row| row.try_into())? {
            let payment = debt.min(self.get_balance(Account::House(&house))?);
            if payment == Money::ZERO {
                break;
            }
            self.move_funds_unchecked(
                time,
                Account::House(&house),
                Account::Wallet(&creditor),
                payment,
                "debt",
                owner,
            )?;
            self.store.execute("UPDATE debts SET amount = amount - ?2 WHERE id = ?1", (id, payment))?;
            self.store.execute("DELETE FROM debts WHERE id = ?1 AND amount = 0", [id])?;
            payments.push((creditor, payment));
        }
        Ok(payments)
    }
}
