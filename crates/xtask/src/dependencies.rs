//! Installs a task's missing system dependencies, on Debian and Ubuntu.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use testbed::{Engine, project};

use crate::shell::{self, is_on_path};

#[derive(Clone, Copy)]
pub enum Dependency {
    /// A program on the `PATH`, and its package.
    Program(&'static str, &'static str),
    /// A system file, and its package.
    File(&'static str, &'static str),
    /// A Cargo subcommand, its rustup component, and its package for systems without rustup.
    Cargo(&'static str, &'static str, &'static str),
    Luanti,
    MinetestGame,
    Mod(&'static str),
}

/// SQLite is compiled into the module. On other systems, Rust's own linker comes with a C compiler.
pub const COMPILER: &[Dependency] = if cfg!(target_os = "linux") {
    &[Dependency::Program("cc", "gcc"), Dependency::File("/usr/include/stdio.h", "libc6-dev")]
} else {
    &[]
};

/// The `sqlite3` program: the conservation tests back up a ledger with it, and the benchmarks populate one.
pub const SQLITE: &[Dependency] = &[Dependency::Program("sqlite3", "sqlite3")];

/// For [`testbed::Client`].
pub const VIRTUAL_DISPLAY: &[Dependency] = &[
    Dependency::Program("Xvfb", "xvfb"),
    Dependency::Program("xdotool", "xdotool"),
    Dependency::Program("ffmpeg", "ffmpeg"),
];

/// The default game and its currency mod, which not every distribution release packages.
pub const GAME: &[Dependency] = &[Dependency::MinetestGame, Dependency::Mod("currency")];

impl Dependency {
    fn is_installed(self) -> bool {
        match self {
            Self::Program(program, _) => is_on_path(program),
            Self::File(path, _) => Path::new(path).exists(),
            Self::Cargo(subcommand, ..) => {
                shell::capture_stdout(project::create_cargo_command().args([subcommand, "--version"])).is_ok()
            }
            Self::Luanti => env::var_os(Engine::ROOT_ENV_VAR).is_some() || Engine::from_system().has_client(),
            Self::MinetestGame => Engine::from_system().find_minetest_game().is_some(),
            Self::Mod(name) => Engine::find_packaged_mod(name).is_some(),
        }
    }

    /// Current and former package names, newest first.
    fn list_package_names(self) -> Vec<String> {
        match self {
            Self::Program(_, package) | Self::File(_, package) | Self::Cargo(_, _, package) => vec![package.into()],
            // The client can also act as a server. Installing the server package would start a public server.
            Self::Luanti => vec!["luanti".into(), "minetest".into()],
            Self::MinetestGame => vec!["luanti-game-minetest".into(), "minetest-data".into()],
            Self::Mod(name) => vec![format!("luanti-mod-{name}"), format!("minetest-mod-{name}")],
        }
    }

    /// The first package name that is not installed and has an apt candidate.
    fn find_installable_package(self) -> Option<String> {
        self.list_package_names().into_iter().find(|package| {
            let policy = shell::capture_stdout(Command::new("apt-cache").args(["policy", package])).unwrap_or_default();
            policy.contains("Installed: (none)") && !policy.contains("Candidate: (none)")
        })
    }

    fn format_package_names(self) -> String {
        self.list_package_names().join(" or ")
    }
}

/// Installs all of `required`, and those of `optional` that apt has. Does nothing if none is missing.
pub fn install_missing(required: &[&[Dependency]], optional: &[Dependency]) -> Result<()> {
    let mut missing = Vec::new();
    for dependency in required.concat().into_iter().filter(|dependency| !dependency.is_installed()) {
        match dependency {
            Dependency::Cargo(_, component, _) if is_on_path("rustup") => {
                shell::run_command(Command::new("rustup").args(["component", "add", component]))?;
            }
            _ => missing.push(dependency),
        }
    }
    let list_installable_optional = || {
        optional
            .iter()
            .filter(|dependency| !dependency.is_installed())
            .filter_map(|dependency| dependency.find_installable_package())
    };
    if missing.is_empty() && list_installable_optional().next().is_none() {
        return Ok(());
    }
    let names: Vec<_> = missing.iter().map(|dependency| dependency.format_package_names()).collect();
    ensure!(is_on_path("apt-get"), "apt-get not found; install these packages manually: {}", names.join(", "));

    eprintln!("Installing missing packages with apt.");
    // One unreachable source fails the update, although the others may have every required package.
    if let Err(error) = shell::run_command(create_apt_command()?.arg("update")) {
        eprintln!("warning: {error:#}");
    }
    let required = missing.iter().map(|dependency| {
        dependency
            .find_installable_package()
            .with_context(|| format!("apt has no {}", dependency.format_package_names()))
    });
    let packages: Vec<_> = required.chain(list_installable_optional().map(Ok)).collect::<Result<_>>()?;
    shell::run_command(create_apt_command()?.args(["install", "--yes", "--no-install-recommends"]).args(packages))
}

fn create_apt_command() -> Result<Command> {
    let is_root = shell::capture_stdout(Command::new("id").arg("-u"))?.trim() == "0";
    let mut command = Command::new(if is_root { "env" } else { "sudo" });
    command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=300"]);
    Ok(command)
}
