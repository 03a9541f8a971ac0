//! An append-only file beside the store that records what has passed between the ledger and the map.
//!
//! Restoring the ledger from a backup undoes neither those changes to the map nor this file. Each line is the JSON
//! array `[ledger id, kind, receipt]`.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::Result;
use super::handle::Ledger;

const FILE_NAME: &str = "minislots-receipts.jsonl";

impl Ledger {
    pub fn append_receipt(&self, kind: &str, receipt: &impl Serialize) -> Result<()> {
        let mut file = File::options().append(true).create(true).open(self.get_receipts_path())?;
        // The leading newline ends a line that a crash may have left incomplete.
        file.write_all(format!("\n{}", serde_json::to_string(&(&self.id, kind, receipt))?).as_bytes())?;
        Ok(file.sync_data()?)
    }

    /// Skips the receipts of a deleted ledger.
    pub fn read_receipts<T: DeserializeOwned>(&self, kind: &str) -> Result<Vec<T>> {
        let bytes = match fs::read(self.get_receipts_path()) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            bytes => bytes?,
        };
        let parse_line = |line| {
            let (id, line_kind, receipt): (&str, &str, T) = serde_json::from_slice(line).ok()?;
            (id == self.id && line_kind == kind).then_some(receipt)
        };
        Ok(bytes.split(|byte| *byte == b'\n').filter_map(parse_line).collect())
    }

    fn get_receipts_path(&self) -> PathBuf {
        self.store.get_path().with_file_name(FILE_NAME)
    }
}
