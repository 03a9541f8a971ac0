//! Verifies the books: each total is computed in two ways, which must agree.

use super::accounts::{Account, AccountTotals};
use super::error::Result;
use super::handle::Ledger;
use crate::common::{Money, Text};
use crate::tr;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Audit {
    pub wallets: Money,
    pub server_houses: Money,
    pub player_houses: Money,
    /// Includes their reserves.
    pub pools: Money,
    pub vouchers: Money,
    pub stakes: Money,
    /// The net amount that came in from the outside. The six fields above sum to it.
    pub inflow: Money,
    /// Wins that players' houses still owe. They are in no balance.
    pub debts: Money,
    /// Empty if the books balance.
    pub problems: Vec<Text>,
}

impl Audit {
    pub fn format_report(&self) -> Vec<Text> {
        let mut lines = vec![
            tr!("Wallets: @1", self.wallets),
            tr!("The server's houses: @1", self.server_houses),
            tr!("Players' houses: @1 (owing @2)", self.player_houses, self.debts),
            tr!("Pools: @1", self.pools),
            tr!("Open vouchers: @1", self.vouchers),
            tr!("Open stakes: @1", self.stakes),
            tr!("All deposits and credits, minus all withdrawals: @1", self.inflow),
        ];
        lines.extend(self.problems.iter().cloned());
        lines.push(if self.problems.is_empty() { tr!("The books balance.") } else { tr!("The books do not balance.") });
        lines
    }
}

impl Ledger {
    /// Sums the accounts whose names start with `<prefix>:`.
    fn sum_accounts(&self, prefix: &str) -> Result<AccountTotals> {
        let sql = "SELECT sum(balance), sum(wagered), sum(paid) FROM accounts
                   WHERE name BETWEEN ?1 || ':' AND ?1 || ';' HAVING count(*) > 0";
        let (balance, wagered, paid) = self.store.query_row(sql, [prefix], |row| row.try_into())?.unwrap_or_default();
        Ok(AccountTotals { balance, wagered, paid })
    }

    pub fn run_audit(&self) -> Result<Audit> {
        let query_sum = |sql: &str| self.store.query_value::<Money>(sql, []);
        let (wallets, houses, owners) =
            (self.sum_accounts("wallet")?, self.sum_accounts("house")?, self.sum_accounts("owner")?);
        let mut audit = Audit {
            wallets: wallets.balance,
            server_houses: houses.balance,
            player_houses: owners.balance,
            pools: self.sum_accounts("pool")?.balance + self.sum_accounts("reserve")?.balance,
            vouchers: self.get_balance(Account::Vouchers)?,
            stakes: self.get_balance(Account::Stakes)?,
            inflow: -self.get_balance(Account::Outside)?,
            debts: query_sum("SELECT sum(amount) FROM debts")?,
            problems: Vec::new(),
        };
        let total_balance =
            audit.wallets + audit.server_houses + audit.player_houses + audit.pools + audit.vouchers + audit.stakes;
        let comparisons = [
            (tr!("Sum of all accounts, compared with the net deposits"), total_balance, audit.inflow),
            (
                tr!("Net deposits, compared with the recorded transfers"),
                audit.inflow,
                query_sum("SELECT sum(net) FROM flows")?,
            ),
            (
                tr!("Voucher account, compared with the unredeemed vouchers"),
                audit.vouchers,
                query_sum("SELECT sum(amount) FROM vouchers WHERE closed_at IS NULL")?,
            ),
            (
                tr!("Stake account, compared with the open bets"),
                audit.stakes,
                query_sum("SELECT sum(amount) FROM stakes")?,
            ),
            (
                tr!("Players' losses, compared with the daily takings"),
                wallets.wagered - wallets.paid,
                query_sum("SELECT sum(wagered - paid) FROM takings")?,
            ),
            (
                tr!("Bets made by players, compared with bets taken by houses"),
                wallets.wagered,
                houses.wagered + owners.wagered,
            ),
        ];
        for (label, actual, expected) in comparisons.into_iter().filter(|(_, actual, expected)| actual != expected) {
            audit.problems.push(tr!("@1: @2 is not @3.", label, actual, expected));
        }
        let sql = "SELECT name, balance FROM accounts WHERE balance < 0
                   AND (name GLOB 'owner:*' OR name GLOB 'pool:*' OR name GLOB 'reserve:*') LIMIT 20";
        for (name, balance) in self.store.query_rows::<(String, Money)>(sql, [], |row| row.try_into())? {
            audit.problems.push(tr!("The account @1 is below zero: @2.", name, balance));
        }
        Ok(audit)
    }
}
