//! Locates the repository, builds the native module and installs the mod.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::Value;

use crate::{Loader, Platform, files};

/// The environment variable that names a directory to install as `native/`, in place of a library built from source.
pub const NATIVE_DIRECTORY_ENV_VAR: &str = "MINISLOTS_NATIVE";

/// The repository entries that a server needs, apart from the native module.
const MOD_FILES: &[&str] =
    &["mod.conf", "init.lua", "settingtypes.txt", "lua", "machines", "textures", "models", "sounds", "locale"];

/// One of Cargo's build profiles.
#[derive(Clone, Copy, Debug)]
pub enum Profile {
    Dev,
    Release,
}

impl Default for Profile {
    /// The profile that the running program was built in.
    fn default() -> Self {
        if cfg!(debug_assertions) { Self::Dev } else { Self::Release }
    }
}

/// The repository's root directory.
pub fn get_repository_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is in crates/")
}

/// A Cargo command that runs in the repository's root directory.
pub fn create_cargo_command() -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(get_repository_root());
    cargo
}

/// Builds `package` and returns the path of its artifact `file_name`.
pub fn build_artifact(package: &str, profile: Profile, file_name: &str) -> Result<PathBuf> {
    let mut cargo = create_cargo_command();
    cargo.args(["build", "--message-format=json-render-diagnostics", "--package", package]);
    // Only a release build is slow enough to need a progress bar.
    cargo.arg(if matches!(profile, Profile::Release) { "--release" } else { "--quiet" });
    let output = cargo.stderr(Stdio::inherit()).output().context("cannot run cargo")?;
    ensure!(output.status.success(), "cannot build {package}");
    serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter::<Value>()
        .flatten()
        .filter_map(|message| serde_json::from_value::<Vec<PathBuf>>(message["filenames"].clone()).ok())
        .flatten()
        .find(|path| path.ends_with(file_name))
        .with_context(|| format!("building {package} produced no {file_name}"))
}

/// Builds the library of `loader` at most once per process and profile, and returns its path.
pub fn build_library(loader: Loader, profile: Profile) -> Result<PathBuf> {
    static BUILD_RESULTS: [[OnceLock<Result<PathBuf>>; 2]; 2] = [const { [const { OnceLock::new() }; 2] }; 2];
    let result = BUILD_RESULTS[loader as usize][profile as usize].get_or_init(|| {
        build_artifact(loader.get_package_name(), profile, &Platform::from_host().get_library_name(loader))
    });
    result.as_ref().cloned().map_err(|error| anyhow!("{error:#}"))
}

/// Copies the mod to `destination`, without a native library.
pub fn install_mod(destination: &Path) -> Result<()> {
    files::copy_entries(get_repository_root(), destination, MOD_FILES)
}

pub fn install_library(mod_directory: &Path, loader: Loader, profile: Profile) -> Result<()> {
    match std::env::var_os(NATIVE_DIRECTORY_ENV_VAR) {
        Some(directory) => files::copy_recursive(directory.as_ref(), &mod_directory.join("native")),
        None => files::copy_recursive(
            &build_library(loader, profile)?,
            &mod_directory.join(Platform::from_host().get_library_path(loader)),
        ),
    }
}
