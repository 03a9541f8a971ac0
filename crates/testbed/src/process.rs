//! A child process that writes to a log file and is killed on drop.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::AtomicU64;
use std::sync::{Mutex, MutexGuard};

use anyhow::{Context, Result, bail};

/// The combined stdout and stderr of a process.
pub(crate) struct LogFile(PathBuf);

impl LogFile {
    pub fn read_text(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.0).unwrap_or_default()).into_owned()
    }

    pub fn read_tail(&self) -> String {
        let text = self.read_text();
        let lines: Vec<_> = text.lines().collect();
        lines[lines.len().saturating_sub(25)..].join("\n")
    }
}

pub(crate) struct Process {
    name: &'static str,
    child: Mutex<Child>,
    pub log: LogFile,
    /// How many Lua RPCs a server has completed.
    pub rpc_count: AtomicU64,
}

impl Process {
    pub fn spawn(name: &'static str, command: &mut Command, log_path: PathBuf) -> Result<Self> {
        let file = File::create(&log_path)?;
        let child = command.stdin(Stdio::null()).stdout(file.try_clone()?).stderr(file).spawn();
        let child = child.with_context(|| format!("cannot start {name}"))?;
        Ok(Self { name, child: Mutex::new(child), log: LogFile(log_path), rpc_count: 0.into() })
    }

    pub fn get_id(&self) -> u32 {
        self.lock_child().id()
    }

    pub fn poll_exit_status(&self) -> Result<Option<ExitStatus>> {
        Ok(self.lock_child().try_wait()?)
    }

    pub fn ensure_running(&self) -> Result<()> {
        match self.poll_exit_status()? {
            Some(status) => bail!("{} has exited ({status}). Log tail:\n{}", self.name, self.log.read_tail()),
            None => Ok(()),
        }
    }

    pub fn kill(&self) {
        let mut child = self.lock_child();
        // Both calls fail only if the process has already exited.
        let _ = child.kill();
        let _ = child.wait();
    }

    pub fn read_resident_bytes(&self) -> Result<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.get_id()))?;
        let line =
            status.lines().find_map(|line| line.strip_prefix("VmRSS:")).context("no VmRSS: the process has exited")?;
        Ok(line.trim_end_matches("kB").trim().parse::<u64>()? * 1024)
    }

    fn lock_child(&self) -> MutexGuard<'_, Child> {
        self.child.lock().expect("the child mutex is never poisoned")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}
