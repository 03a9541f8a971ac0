//! `cargo xtask demo`

use std::env;
use std::fs::{self, File};
use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use testbed::project::Profile;
use testbed::{Client, Engine, Server, files};

use crate::dependencies::{self, Dependency};
use crate::{demo_server, shell};

#[derive(clap::Args)]
pub struct Options {
    /// Start with a new world instead of the previous demo's
    #[arg(long)]
    fresh: bool,
}

pub fn run_demo(options: Options) -> Result<()> {
    if shell::is_on_path("apt-get") {
        dependencies::install_missing(&[dependencies::COMPILER, &[Dependency::Luanti]], dependencies::GAME)?;
    }
    let engine = Engine::default();
    ensure!(engine.has_client(), "{}", engine.describe_missing_program());
    let home_directory = shell::get_target_path("demo");
    let _lock = lock_directory(&home_directory)?;
    if options.fresh {
        files::remove_directory(&home_directory.join("world"))?;
    }
    let server = demo_server::start_server(
        demo_server::configure_server(engine, false)
            .with_profile(Profile::Release)
            .with_home_directory(&home_directory),
    )?;
    println!("The casino is open. Its world and its log are in {}.", home_directory.display());
    let has_display = cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| env::var_os(name).is_some_and(|value| !value.is_empty()));
    if has_display {
        match run_client(&server, &home_directory.join("client")) {
            Ok(()) => return server.stop(),
            Err(error) => eprintln!("The game could not be shown: {error:#}"),
        }
    }
    let (address, port) = (server.get_address().ip(), server.get_address().port());
    println!("In Luanti on this computer, choose Join Game and register any name at address {address}, port {port}.");
    println!("Ctrl-C closes the casino.");
    loop {
        server.ensure_running()?;
        sleep(Duration::from_secs(1));
    }
}

/// A concurrent demo would delete the mods or the world that this one is using.
fn lock_directory(home_directory: &Path) -> Result<File> {
    fs::create_dir_all(home_directory)?;
    let lock_file = File::create(home_directory.join("lock"))?;
    lock_file.try_lock().context("the demo is running already; close it first")?;
    Ok(lock_file)
}

/// Runs the client on the user's display until it exits.
fn run_client(server: &Server, home_directory: &Path) -> Result<()> {
    println!("Right-click a machine to play. Quitting the game closes the casino.");
    let mut client = Client::builder(demo_server::PLAYER_NAME).create_command(server, home_directory)?;
    // The client has its own HOME, but the X authority file is in the user's.
    if let (None, Some(user_home)) = (env::var_os("XAUTHORITY"), env::home_dir()) {
        client.env("XAUTHORITY", user_home.join(".Xauthority"));
    }
    shell::run_command(&mut client)
}
