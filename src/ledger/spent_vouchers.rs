//! A list of closed vouchers beside the store, so that a ledger restored from a backup pays none of them again.
//!
//! Each line has a serial and the player whose wallet was credited.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::handle::Ledger;
use super::serial::Serial;

const FILE_NAME: &str = "minislots-spent.txt";
const ROTATED_FILE_NAME: &str = "minislots-spent.old.txt";
/// The file is rotated at this size, about 20,000 vouchers.
const MAX_FILE_BYTES: u64 = 1 << 20;

impl Ledger {
    /// Appends after the commit, so the list is ahead of the ledger only if the ledger has been restored. A failure is
    /// ignored, because the commit stands and the list only guards against a restore.
    pub(super) fn record_spent_voucher(&self, serial: Serial, player: &str) {
        let (path, line) = (self.store.get_path().with_file_name(FILE_NAME), format!("{} {player}\n", serial.to_hex()));
        self.store.on_commit(move || drop(append_line(&path, &line)));
    }

    /// Oldest first.
    pub(super) fn read_spent_vouchers(&self) -> String {
        let read_file = |name| fs::read(self.store.get_path().with_file_name(name)).unwrap_or_default();
        String::from_utf8_lossy_owned([ROTATED_FILE_NAME, FILE_NAME].map(read_file).concat())
    }
}

fn append_line(path: &Path, line: &str) -> io::Result<()> {
    let mut file = File::options().append(true).create(true).open(path)?;
    file.write_all(line.as_bytes())?;
    if file.metadata()?.len() >= MAX_FILE_BYTES {
        fs::rename(path, path.with_file_name(ROTATED_FILE_NAME))
    } else {
        Ok(())
    }
}
