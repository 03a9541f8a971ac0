//! `cargo xtask test`

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use testbed::{Engine, Loader, ServerBuilder, project};

use crate::dependencies::{self, Dependency};
use crate::{latest_engine, shell, typecheck};

const LINTERS: &[Dependency] = &[
    Dependency::Cargo("fmt", "rustfmt", "rustfmt"),
    Dependency::Cargo("clippy", "clippy", "rust-clippy"),
    Dependency::Program("luacheck", "lua-check"),
];

const ENGINE_AND_MODS: &[Dependency] = &[
    Dependency::Luanti,
    Dependency::Mod("mesecons"),
    Dependency::Mod("pipeworks"),
    Dependency::Mod("worldedit"),
    Dependency::Mod("protector"),
];

/// Between them, these pass every kind of value in both directions. `MINISLOTS_LOADER=ffi` runs all tests that way.
const FFI_TEST_FILTERS: &[&str] =
    &["api::", "sandbox::", "startup::", "callback", "terrain_restore::", "::a_bare_game"];

#[derive(clap::Args)]
pub struct Options {
    /// Run only the real-server tests, on the newest Luanti that Debian has
    #[arg(long)]
    newest: bool,
    /// Run only the game compatibility tests, on the game in this directory
    #[arg(long, value_name = "DIR", conflicts_with_all = ["lint", "filter"])]
    game: Option<PathBuf>,
    /// Run only the linters and the type check
    #[arg(long, conflicts_with_all = ["newest", "filter"])]
    lint: bool,
    /// Run only the tests whose name contains this string
    filter: Option<String>,
}

pub fn run_tests(options: Options) -> Result<()> {
    let is_full_run = !options.newest && options.filter.is_none() && options.game.is_none();
    if is_full_run {
        run_linters()?;
    }
    if options.lint {
        return Ok(());
    }
    dependencies::install_missing(
        &[
            dependencies::COMPILER,
            ENGINE_AND_MODS,
            dependencies::GAME,
            dependencies::VIRTUAL_DISPLAY,
            dependencies::SQLITE,
        ],
        &[],
    )?;
    let mut cargo = create_test_command()?;
    cargo.args(["test", "--workspace", "--no-fail-fast"]).args(options.filter);
    if let Some(directory) = options.game {
        cargo.args(["--test", "server", "game_under_test"]);
        cargo.env(ServerBuilder::GAME_ENV_VAR, std::path::absolute(directory)?);
    } else if options.newest {
        cargo.args(["--test", "server", "--test", "testbed"]);
    }
    if options.newest {
        cargo.env(Engine::ROOT_ENV_VAR, latest_engine::fetch_engine()?);
    }
    shell::run_command(&mut cargo)?;
    if is_full_run { run_ffi_tests() } else { Ok(()) }
}

/// Repeats part of the real-server tests with only the FFI library installed.
fn run_ffi_tests() -> Result<()> {
    eprintln!("$ the real-server tests through LuaJIT's FFI");
    let mut cargo = create_test_command()?;
    cargo.args(["test", "--workspace", "--test", "server", "--"]).args(FFI_TEST_FILTERS);
    shell::run_command(cargo.env(Loader::ENV_VAR, "ffi"))
}

/// Runs the fastest checks first.
fn run_linters() -> Result<()> {
    dependencies::install_missing(&[dependencies::COMPILER, LINTERS], &[])?;
    shell::run_cargo("fmt --all --check")?;
    eprintln!("$ luacheck .");
    shell::run_command(Command::new("luacheck").args(["--quiet", "."]).current_dir(project::get_repository_root()))?;
    typecheck::check_lua_types()?;
    shell::run_cargo("clippy --workspace --all-targets -- -D warnings")
}

/// Real-server tests mostly wait for server steps, so two run on each core.
fn create_test_command() -> Result<Command> {
    let mut cargo = project::create_cargo_command();
    cargo.env("RUST_TEST_THREADS", (2 * std::thread::available_parallelism()?.get()).to_string());
    Ok(cargo)
}
