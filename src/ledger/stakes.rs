//! Holds the stakes of rounds that are decided later than they are opened.

use super::accounts::{Account, House};
use super::error::Result;
use super::handle::Ledger;
use super::rounds::{Settlement, SettlementResult};
use crate::common::Money;
use crate::common::time::{SECONDS_PER_DAY, Timestamp};
use crate::store::Durability;

/// The detail of a round that was settled because the server stopped.
const INTERRUPTED_DETAIL: &str = r#"{"interrupted":true}"#;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StakeId(i64);

struct Stake {
    player: String,
    house: House,
    amount: Money,
    /// The day toward whose loss limit the stake and its result count.
    day: i64,
}

impl Ledger {
    /// Takes `amount` from the wallet and holds it. It counts toward today's losses at once.
    pub fn open_stake(
        &self,
        time: Timestamp,
        player: &str,
        game: &str,
        house: &House,
        amount: Money,
    ) -> Result<StakeId> {
        self.run_transaction(Durability::Buffered, || {
            self.check_loss_limit(time, player, amount)?;
            self.check_funds(Account::Wallet(player), amount)?;
            self.post_move(Account::Wallet(player), Account::Stakes, amount)?;
            self.add_loss(time, player, amount)?;
            let sql = "INSERT INTO stakes (player, game, house, amount, day) VALUES (?1, ?2, ?3, ?4, ?5)";
            self.store
                .execute(sql, (player, game, Account::House(house).to_string(), amount, time / SECONDS_PER_DAY))?;
            Ok(StakeId(self.store.get_last_row_id()))
        })
    }

    /// Sets what the stake wins if the server stops now. Until this is called, it would be refunded.
    pub fn set_stake_value(&self, id: StakeId, value: Money) -> Result<()> {
        Ok(self.store.execute("UPDATE stakes SET value = ?2 WHERE id = ?1", (id.0, value)).map(drop)?)
    }

    /// Sets the part of the house's funds that is kept for this stake's best result.
    pub fn set_stake_reserve(&self, id: StakeId, reserve: Money) -> Result<()> {
        Ok(self.store.execute("UPDATE stakes SET reserve = ?2 WHERE id = ?1", (id.0, reserve)).map(drop)?)
    }

    pub fn sum_reserves(&self, house: &House) -> Result<Money> {
        let sql = "SELECT sum(reserve) FROM stakes WHERE house = ?1";
        Ok(self.store.query_value(sql, [Account::House(house).to_string()])?)
    }

    /// Settles `round` from the held stake `id`. Does nothing if that is already settled or refunded.
    pub fn settle_stake(&self, id: StakeId, round: &Settlement) -> Result<SettlementResult> {
        self.run_transaction(Durability::Buffered, || {
            let Some(Stake { player, house, amount, day }) = &self.remove_stake(id)? else {
                return Ok(SettlementResult::default());
            };
            // The stored names count, because the account may have been archived since the stake was taken.
            let result =
                self.post_round(Account::Stakes, &Settlement { player, house, stake: *amount, ..round.clone() })?;
            self.reduce_loss(*day, player, round.win + result.jackpot)?;
            Ok(result)
        })
    }

    pub fn refund_stake(&self, id: StakeId) -> Result<()> {
        self.run_transaction(Durability::Buffered, || {
            let Some(Stake { player, amount, day, .. }) = self.remove_stake(id)? else { return Ok(()) };
            self.post_move(Account::Stakes, Account::Wallet(&player), amount)?;
            self.reduce_loss(day, &player, amount)
        })
    }

    /// Settles or refunds every stake that a stopped server left open, and returns their number.
    pub fn recover_stakes(&self, time: Timestamp) -> Result<usize> {
        let sql = "SELECT id, player, game, house, amount, value FROM stakes";
        let stakes: Vec<(i64, String, String, House, Money, Option<Money>)> =
            self.store.query_rows(sql, [], |row| row.try_into())?;
        for &(id, ref player, ref game, ref house, stake, value) in &stakes {
            if let Some(win) = value {
                let round = Settlement {
                    time,
                    player,
                    game,
                    house,
                    stake,
                    win,
                    detail: INTERRUPTED_DETAIL,
                    pool: None,
                    cabinet: None,
                };
                self.settle_stake(StakeId(id), &round)?;
            } else {
                self.refund_stake(StakeId(id))?;
            }
        }
        Ok(stakes.len())
    }

    fn remove_stake(&self, id: StakeId) -> Result<Option<Stake>> {
        let sql = "DELETE FROM stakes WHERE id = ?1 RETURNING player, house, amount, day";
        let row = self.store.query_row(sql, [id.0], |row| row.try_into())?;
        Ok(row.map(|(player, house, amount, day)| Stake { player, house, amount, day }))
    }
}
