//! Ensures that what the server commits is in the files that the next start will open.

use std::io;
use std::path::{Path, PathBuf};

use file_id::{FileId, get_file_id};

use super::range_lock::RangeLock;

/// The offset and length of the bytes that SQLite locks to mark a database as in use.
const DATABASE_LOCK_RANGE: (i64, i64) = (0x4000_0002, 510);
/// The same in the `-shm` file. A program that can lock them exclusively truncates that file.
const SHARED_MEMORY_LOCK_RANGE: (i64, i64) = (128, 1);

pub struct FileGuard {
    file_ids: [(PathBuf, FileId); 2],
    _locks: [RangeLock; 2],
}

impl FileGuard {
    /// The database at `path` must be open in WAL mode.
    pub fn new(path: &Path) -> io::Result<Self> {
        let target = path.canonicalize()?;
        let (wal, shared_memory) = (append_suffix(&target, "-wal"), append_suffix(&target, "-shm"));
        Ok(Self {
            _locks: [
                RangeLock::acquire(&target, DATABASE_LOCK_RANGE)?,
                RangeLock::acquire(&shared_memory, SHARED_MEMORY_LOCK_RANGE)?,
            ],
            file_ids: [(path.to_owned(), get_file_id(path)?), (wal.clone(), get_file_id(wal)?)],
        })
    }

    /// Whether the database and its WAL are still the files that were opened.
    pub fn is_intact(&self) -> bool {
        self.file_ids.iter().all(|(path, id)| get_file_id(path).is_ok_and(|current| current == *id))
    }
}

pub fn append_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
