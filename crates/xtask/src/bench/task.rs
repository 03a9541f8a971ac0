//! Parses the options of `cargo xtask bench` and runs the selected suites.

use std::path::PathBuf;

use anyhow::{Context, Result};
use testbed::project::{self, Profile};
use testbed::{Engine, Loader};

use super::harness::{Harness, Implementation};
use super::{client, features, spins};
use crate::dependencies::{self, Dependency};
use crate::{latest_engine, shell};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Suite {
    /// Server CPU and bytes for a spin, textures and media
    Spins,
    /// The real client's memory use and the reels' frame rate
    Client,
    /// Startup, and each screen, button, station, command, Lua function and CLI subcommand
    Features,
    /// Twenty stations in use
    Stations,
    /// Exact odds and simulation
    Odds,
}

#[derive(clap::Args)]
pub struct Options {
    /// The parts to run [default: all]
    parts: Vec<Suite>,
    /// Also benchmark the original modpack in this directory, and print the ratios
    #[arg(long, value_name = "DIR")]
    peer: Option<PathBuf>,
    /// Use the newest Luanti that Debian has
    #[arg(long)]
    newest: bool,
}

pub fn run_benchmarks(options: Options) -> Result<()> {
    let is_selected = |part| options.parts.is_empty() || options.parts.contains(&part);
    let display_dependencies = if is_selected(Suite::Client) { dependencies::VIRTUAL_DISPLAY } else { &[] };
    dependencies::install_missing(
        &[
            dependencies::COMPILER,
            &[Dependency::Luanti],
            dependencies::GAME,
            display_dependencies,
            dependencies::SQLITE,
        ],
        &[],
    )?;
    let engine = if options.newest { Engine::from_root(latest_engine::fetch_engine()?) } else { Engine::default() };
    let minislots = Harness { engine: engine.clone(), implementation: Implementation::Minislots };
    let original = options.peer.as_deref().map(Implementation::from_modpack).transpose().context("--peer")?;
    let harnesses: Vec<_> =
        [minislots].into_iter().chain(original.map(|implementation| Harness { engine, implementation })).collect();
    project::build_library(Loader::default(), Profile::Release)?;

    if is_selected(Suite::Spins) {
        spins::run_benchmark(&harnesses)?;
    }
    if is_selected(Suite::Client) {
        client::run_benchmark(&harnesses)?;
    }
    if is_selected(Suite::Features) {
        features::run_benchmark(&harnesses[0])?;
    }
    if is_selected(Suite::Stations) {
        shell::run_cargo("bench --quiet --bench stations")?;
    }
    if is_selected(Suite::Odds) {
        println!("\n```text");
        shell::run_cargo("bench --quiet --bench odds")?;
        println!("```");
    }
    Ok(())
}
