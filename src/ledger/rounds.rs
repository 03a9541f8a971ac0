//! Settles a round in one transaction, and queries past rounds.

use rusqlite::Row;

use super::accounts::{Account, House, Posting};
use super::error::Result;
use super::handle::Ledger;
use super::pools::PoolRound;
use crate::common::Money;
use crate::common::time::{SECONDS_PER_DAY, Timestamp};
use crate::store::Durability;

const TOP_WIN_COUNT: i64 = 10;
/// For each player, the id of the last round of a deleted account of that name.
const HISTORY_STARTS: &str = "history_starts";

#[derive(Clone, Debug)]
pub struct Settlement<'a> {
    pub time: Timestamp,
    pub player: &'a str,
    pub game: &'a str,
    pub house: &'a House,
    pub stake: Money,
    /// What the house pays, without the jackpot.
    pub win: Money,
    /// The game's record of the round, as JSON.
    pub detail: &'a str,
    pub pool: Option<PoolRound<'a>>,
    pub cabinet: Option<CabinetRound<'a>>,
}

/// A round's effect on a cabinet's statistics.
#[derive(Clone, Copy, Debug)]
pub struct CabinetRound<'a> {
    pub id: &'a str,
    pub has_scatter_win: bool,
    pub has_bonus: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SettlementResult {
    /// What the pool paid.
    pub jackpot: Money,
    /// The part of the win that a player's house could not pay yet.
    pub owed: Money,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoundRecord {
    pub id: i64,
    pub time: Timestamp,
    pub player: String,
    pub game: String,
    pub house: String,
    pub stake: Money,
    /// Includes the jackpot.
    pub win: Money,
    pub detail: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TopWin {
    pub time: Timestamp,
    pub player: String,
    pub game: String,
    pub win: Money,
}

/// One day's play, over all games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DailyTotals {
    /// Midnight UTC.
    pub day: Timestamp,
    pub rounds: i64,
    pub wagered: Money,
    pub paid: Money,
}

impl Ledger {
    /// Takes the stake from the wallet and pays the win.
    pub fn settle_round(&self, round: &Settlement) -> Result<SettlementResult> {
        let revision = self.get_revision();
        let result = self.run_transaction(Durability::Buffered, || {
            self.check_funds(Account::Wallet(round.player), round.stake)?;
            let result = self.post_round(Account::Wallet(round.player), round)?;
            self.add_loss(round.time, round.player, round.stake - round.win - result.jackpot)?;
            Ok(result)
        });
        if round.cabinet.is_some() {
            self.cabinet_round_changes.update(|count| count + self.get_revision() - revision);
        }
        result
    }

    /// Takes the stake from `payer`, pays the win, and records the round.
    pub(super) fn post_round(&self, payer: Account, round: &Settlement) -> Result<SettlementResult> {
        let (wallet, house) = (Account::Wallet(round.player), Account::House(round.house));
        let (mut posting, mut result) = (Posting::default(), SettlementResult::default());
        posting.add_move(payer, house, round.stake)?;
        if let Some(pool_round) = round.pool {
            result.jackpot = self.post_pool_round(&mut posting, pool_round, house, wallet)?;
        }
        if let House::Player(owner) = round.house {
            result.owed = (round.win - self.get_balance_after(&posting, house)?).max(Money::ZERO);
            self.add_debt(owner, round.player, result.owed)?;
        }
        posting.add_move(house, wallet, round.win - result.owed)?;
        let total_win = round.win + result.jackpot;
        for account in [wallet, house] {
            posting.add_turnover(account, round.stake, total_win);
        }
        self.apply_posting(&posting)?;
        self.record_round(round, total_win)?;
        Ok(result)
    }

    fn record_round(&self, round: &Settlement, win: Money) -> Result<()> {
        let (store, Settlement { time, player, game, stake, .. }) = (&self.store, round.clone());
        let sql = "INSERT INTO takings VALUES (?1, ?2, 1, ?3, ?4)
                   ON CONFLICT DO UPDATE SET rounds = rounds + 1, wagered = wagered + ?3, paid = paid + ?4";
        store.execute(sql, (time / SECONDS_PER_DAY, game, stake, win))?;
        let sql =
            "INSERT INTO rounds (time, player, game, house, stake, win, detail) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)";
        store.execute(sql, (time, player, game, Account::House(round.house).to_string(), stake, win, round.detail))?;
        self.prune_rows("DELETE FROM rounds WHERE id IN (SELECT id FROM rounds WHERE id <= ?1 LIMIT 2)")?;
        if let Some(cabinet) = round.cabinet {
            let sql = "UPDATE cabinets SET spins = spins + 1, hits = hits + (?3 > 0), scatters = scatters + ?4,
                       bonuses = bonuses + ?5, wagered = wagered + ?2, paid = paid + ?3 WHERE id = ?1";
            store.execute(sql, (cabinet.id, stake, win, cabinet.has_scatter_win, cabinet.has_bonus))?;
        }
        if win > stake
            && store.query_value::<i64>("SELECT count(*) FROM top_wins WHERE win >= ?1", [win])? < TOP_WIN_COUNT
        {
            store.execute("INSERT INTO top_wins VALUES (?1, ?2, ?3, ?4)", (time, player, game, win))?;
            let sql = "DELETE FROM top_wins WHERE rowid IN (SELECT rowid FROM top_wins ORDER BY win DESC, time LIMIT -1 OFFSET ?1)";
            store.execute(sql, [TOP_WIN_COUNT])?;
        }
        Ok(())
    }

    /// A player's latest rounds, newest first.
    pub fn list_history(&self, player: &str, limit: u32) -> Result<Vec<RoundRecord>> {
        let start_id: i64 = self.store.get_record(HISTORY_STARTS, player)?.unwrap_or(0);
        let sql = "SELECT * FROM rounds WHERE player = ?1 AND id > ?3 ORDER BY id DESC LIMIT ?2";
        Ok(self.store.query_rows(sql, (player, limit, start_id), read_round)?)
    }

    /// Excludes all rounds so far from [`Ledger::list_history`] for this name.
    pub(super) fn hide_history(&self, player: &str) -> Result<()> {
        let last_id: i64 = self.store.query_value("SELECT max(id) FROM rounds", [])?;
        Ok(self.store.put_record(HISTORY_STARTS, player, &last_id)?)
    }

    /// The rounds of all players after `id`, oldest first.
    pub fn list_rounds_after(&self, id: i64, limit: u32) -> Result<Vec<RoundRecord>> {
        Ok(self.store.query_rows("SELECT * FROM rounds WHERE id > ?1 ORDER BY id LIMIT ?2", (id, limit), read_round)?)
    }

    pub fn list_top_wins(&self) -> Result<Vec<TopWin>> {
        Ok(self.store.query_rows("SELECT * FROM top_wins ORDER BY win DESC, time", [], |row| {
            Ok(TopWin { time: row.get(0)?, player: row.get(1)?, game: row.get(2)?, win: row.get(3)? })
        })?)
    }

    /// The latest days with any round, newest first.
    pub fn list_daily_totals(&self, limit: u32) -> Result<Vec<DailyTotals>> {
        let sql = "SELECT day * ?2, sum(rounds), sum(wagered), sum(paid) FROM takings GROUP BY day ORDER BY day DESC LIMIT ?1";
        Ok(self.store.query_rows(sql, (limit, SECONDS_PER_DAY), |row| {
            Ok(DailyTotals { day: row.get(0)?, rounds: row.get(1)?, wagered: row.get(2)?, paid: row.get(3)? })
        })?)
    }
}

fn read_round(row: &Row) -> rusqlite::Result<RoundRecord> {
    let (id, time, player, game, house, stake, win, detail) = row.try_into()?;
    Ok(RoundRecord { id, time, player, game, house, stake, win, detail })
}
