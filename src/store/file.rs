//! Creates, checks and opens the file.

use std::cell::RefCell;
use std::fs;
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use super::connection::Store;
use super::error::{FILE_NAME, Result, StoreError};
use super::file_guard::{FileGuard, append_suffix};
use super::maintenance::{MaintenanceWorker, create_temporary_file};
use super::migrations;

/// A file up to this size is checked before play starts; a larger one is checked in the background.
const MAX_BYTES_CHECKED_AT_OPEN: u64 = 2 << 20;
/// The offset of the write version in SQLite's file header.
const WRITE_VERSION_OFFSET: usize = 18;
/// The write version of a file that has never been in WAL mode: a new ledger, or a backup.
const ROLLBACK_JOURNAL_VERSION: u8 = 1;

impl Store {
    /// Opens, creates or upgrades the file in `world_directory`. `validate` runs before anything is written, and a file
    /// that is refused stays unchanged.
    pub fn open(world_directory: &Path, validate: impl FnOnce(&Self) -> Result<()>) -> Result<Self> {
        let path = world_directory.join(FILE_NAME);
        // A link to a disk that is not mounted must not become an empty ledger.
        if !path.is_symlink() && !path.try_exists()? {
            create_file(&path)?;
        }
        remove_foreign_wal(&path)?;
        let mut store = Self::from_connection(&path, open_connection(&path, OpenFlags::SQLITE_OPEN_READ_WRITE)?)?;
        let is_small = fs::metadata(&path)?.len() <= MAX_BYTES_CHECKED_AT_OPEN;
        if is_small {
            store.check_integrity()?;
        }
        validate(&store)?;
        store.connection.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 50000;
             PRAGMA journal_size_limit = 16000000; BEGIN IMMEDIATE; COMMIT;",
        )?;
        migrations::upgrade_with_backup(&mut store.connection, &path)?;
        store.connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
        let worker = MaintenanceWorker::start(open_connection(&path, OpenFlags::SQLITE_OPEN_READ_WRITE)?, !is_small)?;
        store.writer = Some((worker, FileGuard::new(&path)?));
        Ok(store)
    }

    /// Opens a world directory's file, or a backup, whether or not the server runs. All reads see one snapshot.
    pub fn open_read_only(path: &Path) -> Result<Self> {
        let path = if path.is_dir() { path.join(FILE_NAME) } else { path.to_owned() };
        let path = path.canonicalize().map_err(|error| StoreError::Other(format!("{}: {error}", path.display())))?;
        // Without a WAL no server has the file open, and `immutable` keeps SQLite from creating one.
        let options = if append_suffix(&path, "-wal").exists() { "" } else { "?immutable=1" };
        let escaped_path = path.to_string_lossy().replace('%', "%25").replace('?', "%3f").replace('#', "%23");
        let (uri, flags) =
            (format!("file:{escaped_path}{options}"), OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI);
        let store = Self::from_connection(&path, open_connection(Path::new(&uri), flags)?)?;
        store.connection.busy_timeout(Duration::from_secs(2))?;
        store.connection.execute_batch("BEGIN")?;
        Ok(store)
    }

    fn from_connection(path: &Path, connection: Connection) -> Result<Self> {
        migrations::read_format_version(&connection)?;
        Ok(Self { writer: None, connection, path: path.to_owned(), commit_hooks: RefCell::default() })
    }
}

fn open_connection(path: &Path, flags: OpenFlags) -> Result<Connection> {
    let connection = Connection::open_with_flags(path, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    connection.busy_timeout(Duration::from_millis(3))?;
    connection.set_prepared_statement_cache_capacity(100);
    Ok(connection)
}

/// SQLite would replay the WAL of a deleted or replaced file into the new or restored file that has its name.
fn remove_foreign_wal(path: &Path) -> io::Result<()> {
    let mut header = Vec::new();
    fs::File::options()
        .read(true)
        .write(true)
        .open(path)?
        .take(WRITE_VERSION_OFFSET as u64 + 1)
        .read_to_end(&mut header)?;
    if header.get(WRITE_VERSION_OFFSET) == Some(&ROLLBACK_JOURNAL_VERSION) {
        for suffix in ["-wal", "-shm"] {
            match fs::remove_file(append_suffix(&path.canonicalize()?, suffix)) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
    }
    Ok(())
}

/// Builds the file under a temporary name, so that a crash never leaves a partial ledger.
fn create_file(path: &Path) -> Result<()> {
    let temporary_path = create_temporary_file(append_suffix(path, "-new"))?;
    let mut connection = Connection::open(&temporary_path)?;
    // Rows are short, and a round rewrites a page in each of several tables, so small pages are cheaper.
    connection.execute_batch("PRAGMA page_size = 1024; PRAGMA journal_mode = MEMORY")?;
    migrations::apply_migrations(&mut connection)?;
    drop(connection);
    Ok(temporary_path.persist(path).map_err(io::Error::from)?)
}
