//! A digest of the module's Rust sources. The build script uses this file too.

use std::hash::{DefaultHasher, Hasher};
use std::path::Path;
use std::{fs, io};

pub const SOURCES: [&str; 3] = ["src", "crates/binding/src", "crates/ffi/src"];

/// Fails where the sources are not there, as in a packaged mod.
pub fn compute_fingerprint(root: &Path) -> io::Result<String> {
    let (mut pending, mut hasher) = (SOURCES.map(|source| root.join(source)).to_vec(), DefaultHasher::new());
    while let Some(path) = pending.pop() {
        if path.extension().is_some_and(|extension| extension == "rs" || extension == "sql") {
            hasher.write(&fs::read(path)?);
        } else if path.extension().is_none() && !path.is_file() {
            let mut entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
            entries.sort();
            pending.extend(entries);
        }
    }
    Ok(format!("{:016x}", hasher.finish()))
}
