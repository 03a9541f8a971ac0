//! Prepares a server's world, game and mods.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::handle::Server;
use super::launch::{LaunchConfig, get_world_path};
use crate::project::{self, Profile};
use crate::{Engine, Loader, files};

const DEFAULT_WORLD_CONFIG: &str =
    "backend = sqlite3\nplayer_backend = sqlite3\nauth_backend = sqlite3\nmod_storage_backend = sqlite3\n";

/// The configuration of a [`Server`].
#[derive(Clone, Default)]
#[must_use]
pub struct ServerBuilder {
    engine: Engine,
    profile: Profile,
    loader: Loader,
    /// `None` is Minetest Game with `currency`.
    game_directory: Option<PathBuf>,
    without_minislots: bool,
    without_module: bool,
    untrusted: bool,
    packaged_mods: Vec<String>,
    mod_directories: Vec<PathBuf>,
    mod_files: Vec<(PathBuf, Vec<u8>)>,
    settings: Vec<(String, String)>,
    source_world: Option<PathBuf>,
    home_directory: Option<PathBuf>,
}

impl Server {
    /// A builder that defaults to Minetest Game, `currency` and Minislots.
    pub fn builder() -> ServerBuilder {
        ServerBuilder::default()
    }
}

impl ServerBuilder {
    /// The environment variable in which `cargo xtask test --game` passes a game's directory.
    pub const GAME_ENV_VAR: &str = "MINISLOTS_GAME";

    /// Uses a minimal game that defines only the hand, without `currency`. It starts faster.
    pub fn with_bare_game(self) -> Self {
        self.with_game_directory(get_testbed_mods_directory().join("bare"))
    }

    /// Uses a copy of the game in `directory`, without `currency`.
    pub fn with_game_directory(self, directory: impl Into<PathBuf>) -> Self {
        Self { game_directory: Some(directory.into()), ..self }
    }

    /// Uses the game that [`ServerBuilder::GAME_ENV_VAR`] names. If it is unset, uses a minimal game with the item
    /// names, groups and inventory size of VoxeLibre and Mineclonia.
    pub fn with_game_under_test(self) -> Self {
        let directory = std::env::var_os(Self::GAME_ENV_VAR).map(PathBuf::from);
        self.with_game_directory(directory.unwrap_or_else(|| get_testbed_mods_directory().join("mcl_stub")))
    }

    /// Does not install Minislots.
    pub fn without_minislots(self) -> Self {
        Self { without_minislots: true, ..self }
    }

    /// Installs Minislots as if its module had not been built.
    pub fn without_native_module(self) -> Self {
        Self { without_module: true, ..self }
    }

    /// Leaves Minislots out of `secure.trusted_mods`.
    pub fn without_mod_trust(self) -> Self {
        Self { untrusted: true, ..self }
    }

    /// Builds the native module with `profile` instead of the caller's own.
    pub fn with_profile(self, profile: Profile) -> Self {
        Self { profile, ..self }
    }

    /// Installs only the library of `loader`.
    pub fn with_loader(self, loader: Loader) -> Self {
        Self { loader, ..self }
    }

    /// Runs `engine` instead of the default installation.
    pub fn with_engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Adds one of the system's mods: `mesecons`, `pipeworks`, `worldedit`, `protector` or `currency`.
    pub fn with_packaged_mod(mut self, name: &str) -> Self {
        if name == "pipeworks" {
            self.packaged_mods.push("basic_materials".into());
        }
        self.packaged_mods.push(name.into());
        self
    }

    /// Adds a copy of the mod or modpack in `directory`.
    pub fn with_mod_directory(mut self, directory: impl Into<PathBuf>) -> Self {
        self.mod_directories.push(directory.into());
        self
    }

    /// Adds the mod `name`, whose only code is `init_lua`. It loads after Minislots and the game.
    pub fn with_lua_mod(self, name: &str, init_lua: &str) -> Self {
        let conf = format!("name = {name}\noptional_depends = minislots, default, currency\n");
        self.with_mod_file(name, "mod.conf", conf).with_mod_file(name, "init.lua", init_lua)
    }

    /// Adds or replaces a file in a mod, which may be `minislots`.
    pub fn with_mod_file(mut self, name: &str, path: &str, contents: impl Into<Vec<u8>>) -> Self {
        self.mod_files.push((Path::new(name).join(path), contents.into()));
        self
    }

    /// Adds a line to `minetest.conf`.
    pub fn with_setting(mut self, key: &str, value: impl ToString) -> Self {
        self.settings.push((key.into(), value.to_string()));
        self
    }

    /// Starts on a copy of the world in `directory`. Its game and mods are replaced by this builder's.
    pub fn with_world(self, directory: impl Into<PathBuf>) -> Self {
        Self { source_world: Some(directory.into()), ..self }
    }

    /// Keeps the world, the settings and the log in `directory`, which is not removed on drop.
    pub fn with_home_directory(self, directory: impl Into<PathBuf>) -> Self {
        Self { home_directory: Some(directory.into()), ..self }
    }

    /// Starts the server, and waits until it is ready for players and Lua.
    pub fn start(self) -> Result<Server> {
        let (home_directory, temp_directory) = match &self.home_directory {
            Some(home_directory) => (std::path::absolute(home_directory)?, None),
            None => tempfile::tempdir().map(|directory| (directory.path().to_owned(), Some(directory)))?,
        };
        self.prepare_world(&home_directory)?;
        self.install_mods(&get_world_path(&home_directory).join("worldmods"))?;
        let trusted = if self.untrusted { "testbed" } else { "testbed,minislots" };
        let settings = [vec![("secure.trusted_mods".into(), trusted.into())], self.settings].concat();
        Server::start(LaunchConfig {
            engine: self.engine,
            home_directory,
            settings,
            wrapper: Vec::new(),
            _temp_directory: temp_directory,
        })
    }

    fn prepare_world(&self, home_directory: &Path) -> Result<()> {
        let world = get_world_path(home_directory);
        if let Some(source_world) = &self.source_world {
            files::copy_recursive(source_world, &world)?;
        }
        let game = if let Some(source) = &self.game_directory {
            ensure!(source.join("game.conf").is_file(), "{} is not a game: it has no game.conf", source.display());
            let destination = home_directory.join(".minetest/games/custom");
            files::remove_directory(&destination)?;
            files::copy_recursive(source, &destination)?;
            "custom"
        } else {
            self.engine.find_minetest_game().context("Minetest Game is not installed: run `cargo xtask test`")?;
            "minetest"
        };
        let path = world.join("world.mt");
        let existing_config = fs::read_to_string(&path).unwrap_or(DEFAULT_WORLD_CONFIG.into());
        let retained_lines =
            existing_config.lines().filter(|line| !line.starts_with("gameid") && !line.starts_with("load_mod_"));
        files::write_file(&path, format!("gameid = {game}\n{}\n", retained_lines.collect::<Vec<_>>().join("\n")))
    }

    fn install_mods(&self, mods_directory: &Path) -> Result<()> {
        files::remove_directory(mods_directory)?;
        if !self.without_minislots {
            project::install_mod(&mods_directory.join("minislots"))?;
            if !self.without_module {
                project::install_library(&mods_directory.join("minislots"), self.loader, self.profile)?;
            }
        }
        let mut directories = vec![get_testbed_mods_directory().join("testbed")];
        let currency = self.game_directory.is_none().then_some("currency");
        for name in self.packaged_mods.iter().map(String::as_str).chain(currency) {
            directories
                .push(Engine::find_packaged_mod(name).with_context(|| format!("the mod {name} is not installed"))?);
        }
        for directory in directories.iter().chain(&self.mod_directories) {
            let directory =
                directory.canonicalize().with_context(|| format!("no mod found in {}", directory.display()))?;
            files::copy_recursive(
                &directory,
                &mods_directory.join(directory.file_name().context("the mod directory has no name")?),
            )?;
        }
        self.mod_files.iter().try_for_each(|(path, contents)| files::write_file(&mods_directory.join(path), contents))
    }
}

fn get_testbed_mods_directory() -> PathBuf {
    project::get_repository_root().join("crates/testbed/mods")
}
