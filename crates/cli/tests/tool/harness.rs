//! Runs the `minislots` binary in a temporary directory.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

pub fn get_repository_root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// A temporary working directory with copies of the built-in machines' definitions.
pub struct TestDirectory(TempDir);

impl TestDirectory {
    pub fn new() -> Self {
        let directory = Self(TempDir::new().unwrap());
        for file in fs::read_dir(get_repository_root().join("machines"))
            .unwrap()
            .flatten()
            .filter(|entry| entry.path().is_file())
        {
            fs::copy(file.path(), directory.0.path().join(file.file_name())).unwrap();
        }
        directory
    }

    pub fn get_path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn read_file(&self, file: &str) -> String {
        fs::read_to_string(self.get_path(file)).unwrap()
    }

    pub fn write_file(&self, file: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.get_path(file), bytes).unwrap();
    }

    pub fn replace_in_file(&self, file: &str, old: &str, new: &str) {
        assert!(self.read_file(file).contains(old), "{file} lacks {old}");
        self.write_file(file, self.read_file(file).replace(old, new));
    }

    pub fn run_command(&self, arguments: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_minislots"));
        command.args(arguments.split_whitespace()).current_dir(&self.0).output().unwrap()
    }

    /// Asserts that the command succeeds, and returns its stdout.
    #[track_caller]
    pub fn run_ok(&self, arguments: &str) -> String {
        let output = self.run_command(arguments);
        assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    pub fn run_json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.run_ok(&format!("{arguments} --json"))).unwrap()
    }

    /// Asserts that the command exits with status 1 or 2, and that its stderr contains `cause`.
    #[track_caller]
    pub fn assert_fails(&self, arguments: &str, cause: &str) {
        let output = self.run_command(arguments);
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(
            matches!(output.status.code(), Some(1 | 2)) && stderr.contains(cause),
            "{arguments}: {}, {stderr}",
            output.status
        );
    }
}
