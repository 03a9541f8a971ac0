//! Accounts, and the only way in which money moves between them.

use std::fmt;

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};

use super::error::{LedgerError, Result};
use super::handle::Ledger;
use crate::common::Money;
use crate::common::time::Timestamp;
use crate::store::{Durability, StoreError};

/// The account that takes the stakes and pays the wins of a game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum House {
    /// One of the server's houses, by name. It may go below zero.
    Server(String),
    /// A player's house, by owner. It never goes below zero.
    Player(String),
}

/// Reads the name of a house's account.
impl FromSql for House {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        match value.as_str()?.split_once(':') {
            Some(("house", name)) => Ok(Self::Server(name.to_owned())),
            Some(("owner", name)) => Ok(Self::Player(name.to_owned())),
            _ => Err(FromSqlError::Other(format!("{:?} is not the account of a house", value.as_str()?).into())),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Account<'a> {
    /// Notes in the world, and what operators create or remove.
    Outside,
    /// All open vouchers.
    Vouchers,
    /// All stakes of undecided rounds.
    Stakes,
    Wallet(&'a str),
    House(&'a House),
    Pool(&'a str),
    /// What the pool of this name restarts from.
    Reserve(&'a str),
}

/// The account's name in the `accounts` table.
impl fmt::Display for Account<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Outside => f.write_str("outside"),
            Self::Vouchers => f.write_str("vouchers"),
            Self::Stakes => f.write_str("stakes"),
            Self::Wallet(player) => write!(f, "wallet:{player}"),
            Self::House(House::Server(name)) => write!(f, "house:{name}"),
            Self::House(House::Player(owner)) => write!(f, "owner:{owner}"),
            Self::Pool(pool) => write!(f, "pool:{pool}"),
            Self::Reserve(pool) => write!(f, "reserve:{pool}"),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AccountTotals {
    pub balance: Money,
    pub wagered: Money,
    pub paid: Money,
}

/// Changes to accounts, summed so that each account is written once. The balance changes always sum to zero.
#[derive(Default)]
pub(super) struct Posting<'a>(Vec<(Account<'a>, AccountTotals)>);

impl<'a> Posting<'a> {
    pub fn add_move(&mut self, source: Account<'a>, target: Account<'a>, amount: Money) -> Result<()> {
        if !(Money::ZERO..=Money::MAX * 1000).contains(&amount) {
            return Err(StoreError::Overflow.into());
        }
        if amount > Money::ZERO {
            self.get_change(source).balance -= amount;
            self.get_change(target).balance += amount;
        }
        Ok(())
    }

    pub fn add_turnover(&mut self, account: Account<'a>, wagered: Money, paid: Money) {
        let change = self.get_change(account);
        change.wagered += wagered;
        change.paid += paid;
    }

    fn get_change(&mut self, account: Account<'a>) -> &mut AccountTotals {
        let index = self.0.iter().position(|(other, _)| *other == account).unwrap_or_else(|| {
            self.0.push((account, AccountTotals::default()));
            self.0.len() - 1
        });
        &mut self.0[index].1
    }
}

impl Ledger {
    pub fn get_balance(&self, account: Account) -> Result<Money> {
        Ok(self.get_totals(account)?.balance)
    }

    pub fn get_totals(&self, account: Account) -> Result<AccountTotals> {
        let sql = "SELECT balance, wagered, paid FROM accounts WHERE name = ?1";
        let row = self.store.query_row(sql, [account.to_string()], |row| row.try_into())?;
        let (balance, wagered, paid) = row.unwrap_or_default();
        Ok(AccountTotals { balance, wagered, paid })
    }

    /// Moves `amount` if `source` has it, and journals the `reason` and the `actor`. The outside has any amount.
    pub fn move_funds(
        &self,
        time: Timestamp,
        source: Account,
        target: Account,
        amount: Money,
        reason: &str,
        actor: &str,
    ) -> Result<()> {
        // A negative `amount` would debit `target` without a balance check.
        if amount < Money::ZERO {
            return Err(StoreError::Overflow.into());
        }
        self.run_transaction(Durability::Buffered, || {
            if source != Account::Outside {
                self.check_funds(source, amount)?;
            }
            self.move_funds_unchecked(time, source, target, amount, reason, actor)
        })
    }

    pub(super) fn check_funds(&self, account: Account, required: Money) -> Result<()> {
        let available = self.get_balance(account)?;
        if available < required { Err(LedgerError::InsufficientFunds { available, required }) } else { Ok(()) }
    }

    /// Whether any money has ever entered or left the ledger.
    pub fn has_outside_flows(&self) -> crate::store::Result<bool> {
        self.store.query_value("SELECT EXISTS (SELECT 1 FROM flows)", [])
    }

    /// As [`Ledger::move_funds`], but may take `source` below zero. A negative `amount` moves the other way.
    pub(super) fn move_funds_unchecked<'a>(
        &self,
        time: Timestamp,
        source: Account<'a>,
        target: Account<'a>,
        amount: Money,
        reason: &str,
        actor: &str,
    ) -> Result<()> {
        let (source, target, amount) =
            if amount < Money::ZERO { (target, source, -amount) } else { (source, target, amount) };
        self.post_move(source, target, amount)?;
        let sql = "INSERT INTO journal (time, source, target, amount, reason, actor) VALUES (?1, ?2, ?3, ?4, ?5, ?6)";
        self.store.execute(sql, (time, source.to_string(), target.to_string(), amount, reason, actor))?;
        self.prune_rows("DELETE FROM journal WHERE id IN (SELECT id FROM journal WHERE id <= ?1 LIMIT 2)")?;
        let inflow = match (source, target) {
            (Account::Outside, _) => amount,
            (_, Account::Outside) => -amount,
            _ => return Ok(()),
        };
        self.store
            .execute("INSERT INTO flows VALUES (?1, ?2) ON CONFLICT DO UPDATE SET net = net + ?2", (reason, inflow))?;
        Ok(())
    }

    /// Moves `amount` without a journal entry.
    pub(super) fn post_move(&self, source: Account, target: Account, amount: Money) -> Result<()> {
        let mut posting = Posting::default();
        posting.add_move(source, target, amount)?;
        self.apply_posting(&posting)
    }

    pub(super) fn apply_posting(&self, posting: &Posting) -> Result<()> {
        let sql = "INSERT INTO accounts VALUES (?1, ?2, ?3, ?4)
                   ON CONFLICT DO UPDATE SET balance = balance + ?2, wagered = wagered + ?3, paid = paid + ?4";
        for (account, change) in &posting.0 {
            self.store.execute(sql, (account.to_string(), change.balance, change.wagered, change.paid))?;
        }
        Ok(())
    }

    /// The balance that `account` will have once `posting` is applied.
    pub(super) fn get_balance_after(&self, posting: &Posting, account: Account) -> Result<Money> {
        let change = posting.0.iter().find(|(other, _)| *other == account).map(|(_, change)| change.balance);
        Ok(self.get_balance(account)? + change.unwrap_or_default())
    }
}
