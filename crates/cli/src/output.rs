//! Terminal and file output.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use comfy_table::{CellAlignment, presets};
use itertools::Itertools;
use serde::Serialize;

/// Prints a line to stdout. Unlike `println!`, it returns an error on a broken pipe instead of panicking.
pub fn print_line(text: impl Display) -> Result<()> {
    Ok(writeln!(io::stdout(), "{text}")?)
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    print_line(serde_json::to_string_pretty(value)?)
}

/// A table of formatted cells, for both the terminal and the HTML report.
pub struct Table {
    pub headings: &'static [&'static str],
    /// The number of leading columns that are left-aligned. The others are right-aligned.
    pub left_aligned_columns: usize,
    pub rows: Vec<Vec<String>>,
}

impl Display for Table {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut table = comfy_table::Table::new();
        table.load_style(presets::NOTHING);
        table.add_row_if(|_, headings| !headings.is_empty(), self.headings);
        // Symbol names are untrusted, and could contain terminal escape sequences.
        table.add_rows(
            self.rows.iter().map(|row| row.iter().map(|cell| replace_control_characters(cell)).collect_vec()),
        );
        table
            .column_iter_mut()
            .skip(self.left_aligned_columns)
            .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
        f.write_str(&table.trim_fmt())
    }
}

pub fn replace_control_characters(text: &str) -> String {
    text.replace(char::is_control, " ")
}

#[derive(clap::Args)]
pub struct OverwriteArgs {
    /// Overwrite existing files
    #[arg(short, long)]
    pub force: bool,
}

impl OverwriteArgs {
    /// Fails if `path` is a directory, or exists without `--force`. Call it before expensive work.
    pub fn check_path(&self, path: &Path) -> Result<()> {
        if path.is_dir() {
            bail!("{} is a directory; expected a file path", path.display());
        } else if !self.force && path.symlink_metadata().is_ok() {
            bail!("{} exists; give --force to overwrite it", path.display());
        }
        Ok(())
    }

    pub fn write_bytes(&self, path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.write_stream(path, |file| Ok(file.write_all(bytes.as_ref())?))
    }

    /// Like [`OverwriteArgs::write_bytes`], but `write_contents` streams to the file, for output too large to hold in
    /// memory.
    pub fn write_stream<T>(&self, path: &Path, write_contents: impl FnOnce(&mut File) -> Result<T>) -> Result<T> {
        let try_write = || match fs::canonicalize(path) {
            // Replaced atomically, so that a failure leaves the existing file intact.
            Ok(existing_path) if self.force && existing_path.is_file() => {
                let mut temp_file = tempfile::NamedTempFile::new_in(existing_path.with_file_name(""))?;
                let value = write_contents(temp_file.as_file_mut())?;
                temp_file.as_file().set_permissions(existing_path.metadata()?.permissions())?;
                temp_file.persist(existing_path)?;
                Ok(value)
            }
            _ if self.force => write_contents(&mut File::create(path)?),
            _ => write_contents(&mut File::create_new(path)?),
        };
        try_write().with_context(|| format!("cannot write {}", path.display()))
    }
}

/// Writes `path` without checking `--force`, and creates its parent directory.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let result = fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(path, bytes));
    result.with_context(|| format!("cannot write {}", path.display()))
}
