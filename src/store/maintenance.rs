//! A worker thread for slow disk operations, so that no round waits for them.

use std::cell::Cell;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::{fs, io};

use rusqlite::{Connection, InterruptHandle};
use tempfile::TempPath;

use super::error::{Result, StoreError};

/// The WAL has about 3 MB after this many commits.
const COMMITS_PER_CHECKPOINT: u64 = 400;
const MAX_CHECKPOINT_ATTEMPTS: usize = 5;

enum Job {
    Checkpoint,
    Backup(PathBuf),
}

pub struct MaintenanceWorker {
    thread: Option<(Sender<Job>, JoinHandle<()>)>,
    interrupt_handle: InterruptHandle,
    backup_results: Receiver<Result<PathBuf>>,
    /// The cause, once damage has been detected. Nothing is written from then on.
    damage: Arc<OnceLock<String>>,
    commit_count: Cell<u64>,
}

impl MaintenanceWorker {
    pub fn start(connection: Connection, checks_integrity: bool) -> Result<Self> {
        let ((job_sender, jobs), (backup_sender, backup_results)) = (mpsc::channel(), mpsc::channel());
        let (interrupt_handle, damage) = (connection.get_interrupt_handle(), Arc::new(OnceLock::new()));
        let worker_damage = Arc::clone(&damage);
        let handle = thread::Builder::new().name("MinislotsWorker".to_owned()).spawn(move || {
            if checks_integrity && let Err(StoreError::Damaged(cause)) = check_integrity(&connection) {
                worker_damage.get_or_init(|| cause);
            }
            for job in jobs {
                match job {
                    Job::Checkpoint if worker_damage.get().is_none() => run_checkpoint(&connection),
                    Job::Checkpoint => {}
                    Job::Backup(target) => drop(backup_sender.send(write_backup(&connection, target))),
                }
            }
        })?;
        Ok(Self {
            thread: Some((job_sender, handle)),
            interrupt_handle,
            backup_results,
            damage,
            commit_count: Cell::new(0),
        })
    }

    pub fn count_commit(&self) {
        self.commit_count.update(|count| count + 1);
        if self.commit_count.get().is_multiple_of(COMMITS_PER_CHECKPOINT) {
            self.send_job(Job::Checkpoint);
        }
    }

    pub fn get_commit_count(&self) -> u64 {
        self.commit_count.get()
    }

    pub fn start_backup(&self, target: PathBuf) {
        self.send_job(Job::Backup(target));
    }

    pub fn poll_backup(&self) -> Option<Result<PathBuf>> {
        self.backup_results.try_recv().ok()
    }

    pub fn record_damage(&self, cause: &str) {
        self.damage.get_or_init(|| cause.to_owned());
    }

    pub fn check_undamaged(&self) -> Result<()> {
        self.damage.get().map_or(Ok(()), |cause| Err(StoreError::Damaged(cause.clone())))
    }

    fn send_job(&self, job: Job) {
        if let Some((job_sender, _)) = &self.thread {
            let _ = job_sender.send(job);
        }
    }
}

impl Drop for MaintenanceWorker {
    /// The thread must end before the server unloads the module that contains its code.
    fn drop(&mut self) {
        if let Some((job_sender, handle)) = self.thread.take() {
            drop(job_sender);
            self.interrupt_handle.interrupt();
            drop(handle.join());
        }
    }
}

pub fn check_integrity(connection: &Connection) -> Result<()> {
    let result: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if result == "ok" { Ok(()) } else { Err(StoreError::Damaged(result.replace('\n', " "))) }
}

/// The WAL is reset only after a checkpoint of all its frames, so this retries while commits add frames.
fn run_checkpoint(connection: &Connection) {
    let checkpoint_frames =
        || connection.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |row| row.get::<_, i64>(1)).ok();
    for _ in 0..MAX_CHECKPOINT_ATTEMPTS {
        if checkpoint_frames() == checkpoint_frames() {
            return;
        }
    }
}

pub fn write_backup(connection: &Connection, target: PathBuf) -> Result<PathBuf> {
    let temporary_path = create_temporary_file(target.with_extension("partial"))?;
    connection.execute("VACUUM INTO ?1", [temporary_path.to_string_lossy()])?;
    fs::File::options().write(true).open(&temporary_path)?.sync_all()?;
    temporary_path.persist(&target).map_err(io::Error::from)?;
    Ok(target)
}

/// Creates an empty file that is deleted unless it is persisted. Its name is fixed, so that it replaces what a killed
/// process has left.
pub fn create_temporary_file(path: PathBuf) -> io::Result<TempPath> {
    fs::File::create(&path)?;
    TempPath::try_from_path(path)
}
