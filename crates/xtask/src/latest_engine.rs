//! Unpacks Debian's newest Luanti and all its libraries under `target/`, without modifying the system.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use testbed::{Engine, files};

use crate::shell;

const DEBIAN_SUITE: &str = "forky";
const PACKAGES: &[&str] = &["luanti", "luanti-server", "luanti-game-minetest", "libgl1-mesa-dri", "libglx-mesa0"];

/// Returns the root of the unpacked installation, downloading it on first use.
pub fn fetch_engine() -> Result<PathBuf> {
    let engine_root = shell::get_target_path("newest/root");
    // The loader is copied last, so its presence marks a complete installation.
    if !engine_root.join(Engine::LOADER_PATH).exists() {
        eprintln!("Unpacking Luanti from Debian {DEBIAN_SUITE} into {}.", engine_root.display());
        let apt_directory = shell::get_target_path("newest/apt");
        for package in download_packages(&apt_directory)? {
            shell::run_command(Command::new("dpkg-deb").arg("--extract").arg(package).arg(&engine_root))?;
        }
        files::remove_directory(&apt_directory)?;
        let is_loader =
            |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("ld-linux"));
        let loader =
            list_directory(&Engine::from_root(&engine_root).get_library_directory())?.into_iter().find(is_loader);
        files::copy_recursive(
            &loader.context("the packages contain no dynamic loader")?,
            &engine_root.join(Engine::LOADER_PATH),
        )?;
    }
    Ok(engine_root)
}

/// Downloads `PACKAGES` and all their dependencies, by running apt with an empty status file.
fn download_packages(directory: &Path) -> Result<Vec<PathBuf>> {
    files::remove_directory(directory)?;
    for subdirectory in ["lists/partial", "archives/partial"] {
        fs::create_dir_all(directory.join(subdirectory))?;
    }
    files::write_file(&directory.join("status"), "")?;
    let keyring = "/usr/share/keyrings/debian-archive-keyring.gpg";
    files::write_file(
        &directory.join("sources.list"),
        format!("deb [signed-by={keyring}] {} {DEBIAN_SUITE} main\n", find_debian_mirror()?),
    )?;
    let create_apt_command = || {
        let mut command = Command::new("apt-get");
        let paths = [("State", ""), ("State::status", "status"), ("Cache", ""), ("Etc::SourceList", "sources.list")];
        command.args(paths.map(|(key, path)| format!("-oDir::{key}={}", directory.join(path).display())));
        command.args(["-oDir::Etc::SourceParts=-", "-oDir::Cache::archives=archives", "-qq"]);
        command
    };
    shell::run_command(create_apt_command().arg("update"))?;
    shell::run_command(
        create_apt_command().args(["install", "--yes", "--download-only", "--no-install-recommends"]).args(PACKAGES),
    )?;
    let archives = list_directory(&directory.join("archives"))?;
    Ok(archives.into_iter().filter(|path| path.extension().is_some_and(|extension| extension == "deb")).collect())
}

/// The Debian mirror that this system's apt uses.
fn find_debian_mirror() -> Result<String> {
    let query = ["indextargets", "--format", "$(REPO_URI)", "Label: Debian", "Created-By: Packages"];
    let mirrors = shell::capture_stdout(Command::new("apt-get").args(query))?;
    let mirror = mirrors.lines().next().map(str::to_owned);
    mirror.context("--newest needs a Debian mirror among apt's sources, and `apt-get update` to have run")
}

fn list_directory(directory: &Path) -> Result<Vec<PathBuf>> {
    fs::read_dir(directory)?.map(|entry| Ok(entry?.path())).collect()
}
