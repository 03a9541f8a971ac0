//! JSON records by namespace and key. The schema calls a namespace a `shelf`.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::connection::{Durability, Store};
use super::error::Result;

impl Store {
    pub fn get_record<T: DeserializeOwned>(&self, namespace: &str, key: &str) -> Result<Option<T>> {
        let sql = "SELECT value FROM store WHERE shelf = ?1 AND key = ?2";
        let json: Option<String> = self.query_row(sql, (namespace, key), |row| row.get(0))?;
        Ok(json.map(|json| serde_json::from_str(&json)).transpose()?)
    }

    /// The keys and records of a namespace, in the order in which the keys were inserted.
    pub fn list_records<T: DeserializeOwned>(&self, namespace: &str) -> Result<Vec<(String, T)>> {
        let sql = "SELECT key, value FROM store WHERE shelf = ?1 ORDER BY rowid";
        let rows: Vec<(String, String)> = self.query_rows(sql, [namespace], |row| row.try_into())?;
        rows.into_iter().map(|(key, json)| Ok((key, serde_json::from_str(&json)?))).collect()
    }

    pub fn put_record(&self, namespace: &str, key: &str, record: &impl Serialize) -> Result<()> {
        let sql = "INSERT INTO store VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET value = ?3";
        self.execute(sql, (namespace, key, serde_json::to_string(record)?)).map(drop)
    }

    pub fn delete_record(&self, namespace: &str, key: &str) -> Result<()> {
        self.execute("DELETE FROM store WHERE shelf = ?1 AND key = ?2", (namespace, key)).map(drop)
    }

    /// Commits a write that leaves nothing behind, to find out whether an outage has ended.
    pub fn probe_write(&self) -> Result<()> {
        self.run_transaction(Durability::Buffered, || {
            self.put_record("probe", "", &0)?;
            self.delete_record("probe", "")
        })
    }
}
