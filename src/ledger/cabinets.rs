//! Each cabinet's casino name, bet limit and statistics. Its node holds only the id.

use rusqlite::Row;
use serde::{Deserialize, Serialize};

use super::error::Result;
use super::handle::Ledger;
use crate::common::Money;
use crate::common::time::Timestamp;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CabinetStatistics {
    pub money_in: Money,
    pub money_out: Money,
    pub spins: i64,
    pub hits: i64,
    pub scatters: i64,
    pub bonuses: i64,
    pub wagered: Money,
    pub paid: Money,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CabinetRecord {
    pub id: String,
    pub machine: String,
    /// The last known position, as `(x,y,z)`.
    pub position: String,
    pub installed_at: Timestamp,
    pub casino_name: Option<String>,
    /// The largest total bet that the owner allows.
    pub max_bet: Option<Money>,
    pub statistics: CabinetStatistics,
}

impl Ledger {
    pub fn get_cabinet(&self, id: &str) -> Result<Option<CabinetRecord>> {
        Ok(self.store.query_row("SELECT * FROM cabinets WHERE id = ?1", [id], read_cabinet)?)
    }

    pub fn get_max_bet(&self, id: &str) -> Result<Option<Money>> {
        Ok(self.store.query_value("SELECT largest_bet FROM cabinets WHERE id = ?1", [id])?)
    }

    /// In descending order of the amount wagered.
    pub fn list_busiest_cabinets(&self, limit: u32) -> Result<Vec<CabinetRecord>> {
        let sql = "SELECT * FROM cabinets WHERE spins > 0 ORDER BY wagered DESC LIMIT ?1";
        Ok(self.store.query_rows(sql, [limit], read_cabinet)?)
    }

    pub fn add_cabinet(&self, record: &CabinetRecord) -> Result<()> {
        let CabinetRecord { id, machine, position, installed_at, casino_name, max_bet, statistics } = record;
        let CabinetStatistics { money_in, money_out, spins, hits, scatters, bonuses, wagered, paid } = statistics;
        let sql = "INSERT INTO cabinets VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14)";
        let parameters = rusqlite::params![
            id,
            machine,
            position,
            installed_at,
            casino_name,
            max_bet,
            money_in,
            money_out,
            spins,
            hits,
            scatters,
            bonuses,
            wagered,
            paid
        ];
        Ok(self.store.execute(sql, parameters).map(drop)?)
    }

    pub fn move_cabinet(&self, id: &str, position: &str) -> Result<()> {
        Ok(self.store.execute("UPDATE cabinets SET place = ?2 WHERE id = ?1", (id, position)).map(drop)?)
    }

    pub fn configure_cabinet(&self, id: &str, casino_name: Option<&str>, max_bet: Option<Money>) -> Result<()> {
        let sql = "UPDATE cabinets SET casino = ?2, largest_bet = ?3 WHERE id = ?1";
        Ok(self.store.execute(sql, (id, casino_name, max_bet)).map(drop)?)
    }
}

fn read_cabinet(row: &Row) -> rusqlite::Result<CabinetRecord> {
    Ok(CabinetRecord {
        id: row.get("id")?,
        machine: row.get("machine")?,
        position: row.get("place")?,
        installed_at: row.get("installed")?,
        casino_name: row.get("casino")?,
        max_bet: row.get("largest_bet")?,
        statistics: CabinetStatistics {
            money_in: row.get("money_in")?,
            money_out: row.get("money_out")?,
            spins: row.get("spins")?,
            hits: row.get("hits")?,
            scatters: row.get("scatters")?,
            bonuses: row.get("bonuses")?,
            wagered: row.get("wagered")?,
            paid: row.get("paid")?,
        },
    })
}
