//! Assembles the mod directory and its zip.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;
use itertools::Itertools;
use testbed::{Platform, files, project};

use super::binaries::{self, TARGETS};
use super::{archive, notices};
use crate::{dependencies, shell};

const DOCUMENTATION_FILES: &[&str] = &["README.md", "CHANGELOG.md", "LICENSE", "docs", "screenshot.png", ".cdb.json"];

#[derive(clap::Args)]
pub struct Options {
    /// Take a platform's binaries from its subdirectory of DIR, if there is one
    #[arg(long, value_name = "DIR")]
    prebuilt: Option<PathBuf>,
    /// Only build this platform's binaries, into target/prebuilt
    #[arg(long, conflicts_with = "prebuilt", value_parser = PossibleValuesParser::new(TARGETS.map(|(name, _)| name)))]
    platform: Option<String>,
    /// Fail if a platform is missing
    #[arg(long, conflicts_with = "platform")]
    complete: bool,
}

pub fn build_distribution(options: Options) -> Result<()> {
    dependencies::install_missing(&[dependencies::COMPILER], &[])?;
    if let Some(platform) = options.platform.map(Platform) {
        let destination = shell::get_target_path("prebuilt").join(&platform.0);
        return binaries::copy_binaries(&platform, &binaries::build_binaries(&platform)?, &destination);
    }
    if let Some(directory) = &options.prebuilt {
        ensure!(directory.is_dir(), "--prebuilt: {} is not a directory", directory.display());
    }
    let dist_directory = shell::get_target_path("dist");
    let (mod_directory, zip_path) = (dist_directory.join("minislots"), dist_directory.join("minislots.zip"));
    files::remove_directory(&dist_directory)?;
    let (mut report, host) = (Vec::new(), Platform::from_host());
    for platform in [host.0.as_str()].into_iter().chain(TARGETS.map(|(name, _)| name)).unique() {
        let platform = Platform(platform.to_owned());
        let prebuilt = options.prebuilt.as_ref().map(|directory| directory.join(&platform.0));
        let status = match prebuilt.filter(|path| path.is_dir()).map_or_else(|| binaries::build_binaries(&platform), Ok)
        {
            Ok(directory) => add_platform(&platform, &directory, &mod_directory)?,
            Err(error) if options.complete || platform == host => return Err(error.context(platform.0)),
            Err(error) => format!("MISSING: {error:#}"),
        };
        report.push(format!("{:20} {status}", platform.0));
    }
    add_common_files(&mod_directory)?;
    archive::write_archive(&mod_directory, &zip_path)?;
    files::remove_directory(&mod_directory.join("bin"))?;
    println!("{}\n{}\n{}", report.join("\n"), mod_directory.display(), zip_path.display());
    Ok(())
}

/// Returns the platform's line of the report.
fn add_platform(platform: &Platform, source: &Path, mod_directory: &Path) -> Result<String> {
    for loader in platform.list_loaders() {
        let library = source.join(platform.get_library_name(*loader));
        files::copy_recursive(&library, &mod_directory.join(platform.get_library_path(*loader)))?;
    }
    // Elsewhere `bin/minislots` is a script that selects the subdirectory.
    let tool_directory = mod_directory.join("bin").join(if platform.is_windows() { "" } else { &platform.0 });
    files::copy_entries(source, &tool_directory, &[platform.get_tool_name()])?;
    Ok(match binaries::find_required_glibc(platform, source)? {
        Some((major, minor)) => format!("packed; needs glibc {major}.{minor} or later"),
        None => "packed".to_owned(),
    })
}

fn add_common_files(mod_directory: &Path) -> Result<()> {
    project::install_mod(mod_directory)?;
    files::copy_entries(project::get_repository_root(), mod_directory, DOCUMENTATION_FILES)?;
    files::write_file(&mod_directory.join("bin/minislots"), include_str!("launcher.sh"))?;
    files::write_file(&mod_directory.join("LICENSE-third-party.txt"), notices::generate_notices()?)?;
    let rust_notices = notices::find_standard_library_notices()?;
    fs::copy(&rust_notices, mod_directory.join("LICENSE-rust.html"))
        .with_context(|| format!("cannot copy {}; use a toolchain from rustup", rust_notices.display()))?;
    Ok(())
}
