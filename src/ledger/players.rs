//! Each player's daily loss limit and join gift.

use super::accounts::Account;
use super::error::{LedgerError, Result};
use super::handle::Ledger;
use crate::common::Money;
use crate::common::time::{SECONDS_PER_DAY, Timestamp};
use crate::store::Durability;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LossLimit {
    pub limit: Option<Money>,
    /// Stakes less wins since midnight UTC.
    pub lost_today: Money,
    /// A higher limit, or none, and the time at which it takes effect.
    pub pending: Option<(Option<Money>, Timestamp)>,
}

impl Ledger {
    pub fn get_loss_limit(&self, time: Timestamp, player: &str) -> Result<LossLimit> {
        let sql =
            "SELECT iif(day = ?2, day_loss, 0), loss_limit, next_limit, next_limit_at FROM players WHERE name = ?1";
        let row = self.store.query_row(sql, (player, time / SECONDS_PER_DAY), |row| row.try_into())?;
        let (lost_today, limit, pending_limit, pending_time): (_, _, _, Option<Timestamp>) = row.unwrap_or_default();
        Ok(match pending_time {
            Some(start) if start <= time => LossLimit { limit: pending_limit, lost_today, pending: None },
            _ => LossLimit { limit, lost_today, pending: pending_time.map(|start| (pending_limit, start)) },
        })
    }

    pub fn check_loss_limit(&self, time: Timestamp, player: &str, stake: Money) -> Result<()> {
        let LossLimit { limit, lost_today, .. } = self.get_loss_limit(time, player)?;
        limit.filter(|limit| lost_today + stake > *limit).map_or(Ok(()), |limit| Err(LedgerError::LossLimit(limit)))
    }

    /// A lower limit takes effect at once; a higher one, or none, after a day.
    pub fn set_loss_limit(&self, time: Timestamp, player: &str, new_limit: Option<Money>) -> Result<LossLimit> {
        let old_limit = self.get_loss_limit(time, player)?.limit;
        let is_raised = old_limit.is_some_and(|old_limit| new_limit.is_none_or(|new_limit| new_limit > old_limit));
        let (limit, pending_limit, pending_time) =
            if is_raised { (old_limit, new_limit, Some(time + SECONDS_PER_DAY)) } else { (new_limit, None, None) };
        let sql = "INSERT INTO players (name, loss_limit, next_limit, next_limit_at) VALUES (?1, ?2, ?3, ?4)
                   ON CONFLICT DO UPDATE SET loss_limit = ?2, next_limit = ?3, next_limit_at = ?4";
        self.store.execute(sql, (player, limit, pending_limit, pending_time))?;
        self.get_loss_limit(time, player)
    }

    pub(super) fn add_loss(&self, time: Timestamp, player: &str, loss: Money) -> Result<()> {
        let sql = "INSERT INTO players (name, day, day_loss) VALUES (?1, ?2, ?3)
                   ON CONFLICT DO UPDATE SET day_loss = iif(day = ?2, day_loss, 0) + ?3, day = ?2";
        Ok(self.store.execute(sql, (player, time / SECONDS_PER_DAY, loss)).map(drop)?)
    }

    /// Credits a refund or a payout to the `day` of its stake, so that it never raises a later day's allowance.
    pub(super) fn reduce_loss(&self, day: i64, player: &str, amount: Money) -> Result<()> {
        let sql = "UPDATE players SET day_loss = day_loss - ?3 WHERE name = ?1 AND day = ?2";
        Ok(self.store.execute(sql, (player, day, amount)).map(drop)?)
    }

    /// Returns false, and pays nothing, if the player has had the gift.
    pub fn pay_join_gift(&self, time: Timestamp, player: &str, amount: Money) -> Result<bool> {
        self.run_transaction(Durability::Buffered, || {
            let sql = "INSERT INTO players (name, gifted) VALUES (?1, 1) ON CONFLICT DO UPDATE SET gifted = 1 WHERE NOT gifted";
            let is_first = self.store.execute(sql, [player])? > 0;
            if is_first {
                self.move_funds_unchecked(time, Account::Outside, Account::Wallet(player), amount, "gift", "")?;
            }
            Ok(is_first)
        })
    }

    pub fn count_gifted_players(&self) -> Result<i64> {
        Ok(self.store.query_value("SELECT count(*) FROM players WHERE gifted", [])?)
    }

    /// Finds the owner of a wallet by a name in any letter case.
    pub fn find_wallet_owner(&self, name: &str) -> Result<Option<String>> {
        let sql = "SELECT substr(name, 8) FROM accounts WHERE name > 'wallet:' AND name = ?1 COLLATE NOCASE ORDER BY name = ?1 DESC";
        Ok(self.store.query_value(sql, [Account::Wallet(name).to_string()])?)
    }
}
