//! Writes the zip file.

use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::Result;
use itertools::Itertools;
use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Packs `directory` under the name `minislots`. Files in `bin/` are executable.
pub fn write_archive(directory: &Path, zip_path: &Path) -> Result<()> {
    let mut archive = ZipWriter::new(File::create(zip_path)?);
    for entry in WalkDir::new(directory).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(directory)?.iter().map(|part| part.to_string_lossy()).join("/");
            let permissions = if name.starts_with("bin/") { 0o755 } else { 0o644 };
            archive
                .start_file(format!("minislots/{name}"), SimpleFileOptions::default().unix_permissions(permissions))?;
            io::copy(&mut File::open(entry.path())?, &mut archive)?;
        }
    }
    archive.finish()?;
    Ok(())
}
