//! File operations whose errors include the path.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

/// Copies a file or a directory tree. Symlinks are dereferenced, because mod security rejects them.
pub fn copy_recursive(source: &Path, destination: &Path) -> Result<()> {
    if source.is_dir() {
        fs::create_dir_all(destination)?;
        for entry in fs::read_dir(source)? {
            let name = entry?.file_name();
            copy_recursive(&source.join(&name), &destination.join(&name))?;
        }
    } else {
        create_parent_directory(destination)?;
        fs::copy(source, destination)
            .with_context(|| format!("cannot copy {} to {}", source.display(), destination.display()))?;
    }
    Ok(())
}

/// Copies the entries `names` from the directory `source` into the directory `destination`.
pub fn copy_entries(source: &Path, destination: &Path, names: &[&str]) -> Result<()> {
    names.iter().try_for_each(|name| copy_recursive(&source.join(name), &destination.join(name)))
}

/// Writes `contents` to `path`, creating parent directories.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    create_parent_directory(path)?;
    fs::write(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

/// Removes `directory` recursively, if it exists.
pub fn remove_directory(directory: &Path) -> Result<()> {
    if directory.exists() {
        fs::remove_dir_all(directory).with_context(|| format!("cannot remove {}", directory.display()))?;
    }
    Ok(())
}

/// Writes a settings file in Luanti's format. `overrides` replace `defaults`, and the last value for a key wins.
pub(crate) fn write_settings(path: &Path, defaults: &[(&str, &str)], overrides: &[(String, String)]) -> Result<()> {
    let overrides = overrides.iter().map(|(key, value)| (key.as_str(), value.as_str()));
    let settings: BTreeMap<_, _> = defaults.iter().copied().chain(overrides).collect();
    write_file(path, settings.iter().map(|(key, value)| format!("{key} = {value}\n")).collect::<String>())
}

fn create_parent_directory(path: &Path) -> Result<()> {
    Ok(path.parent().map_or(Ok(()), fs::create_dir_all)?)
}
