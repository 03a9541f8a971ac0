//! Locates Luanti, its game and its mods.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

// Binaries come first: the scripts in usr/games may run them as child processes, which survive killing the script.
const SERVER_PATHS: &[&str] = &[
    "usr/libexec/luanti/luantiserver",
    "usr/lib/luanti/luantiserver",
    "usr/lib/minetest/minetestserver",
    "usr/games/luantiserver",
    "usr/games/minetestserver",
];
const CLIENT_PATHS: &[&str] = &["usr/libexec/luanti/luanti", "usr/games/luanti", "usr/games/minetest"];
const DATA_DIRECTORIES: &[&str] =
    &["usr/share/luanti", "usr/share/games/luanti", "usr/share/games/minetest", "usr/share/minetest"];
/// Searched on the `PATH` if no Debian package is installed.
const CLIENT_PROGRAMS: &[&str] = &[
    "luanti",
    "minetest",
    "/Applications/luanti.app/Contents/MacOS/luanti",
    "/Applications/minetest.app/Contents/MacOS/minetest",
];
/// Relative to the parent of a program's directory: a build that runs in place, a prefix and a macOS bundle.
const PROGRAM_DATA_DIRECTORIES: &[&str] = &["", "share/luanti", "share/minetest", "Resources"];

/// An installation of Luanti.
#[derive(Clone, Debug)]
pub struct Engine {
    root: PathBuf,
    /// The client or server program of an installation that does not have Debian's layout.
    program: Option<PathBuf>,
}

impl Default for Engine {
    /// The installation that [`Engine::ROOT_ENV_VAR`] names, or the system's if it is unset.
    fn default() -> Self {
        match env::var_os(Self::ROOT_ENV_VAR).map(PathBuf::from) {
            Some(path) if path.join(Self::LOADER_PATH).exists() => Self::from_root(path),
            Some(path) => Self { root: "/".into(), program: Some(std::path::absolute(&path).unwrap_or(path)) },
            None => Self::from_system(),
        }
    }
}

impl Engine {
    /// The environment variable that names Luanti's program, or the root of an unpacked installation.
    pub const ROOT_ENV_VAR: &str = "MINISLOTS_LUANTI";

    /// The copy of the dynamic loader in an unpacked installation. Luanti resolves its data relative to the running
    /// executable.
    pub const LOADER_PATH: &str = "usr/bin/ld.so";

    /// The Luanti that is installed on this system.
    pub fn from_system() -> Self {
        let packaged = Self::from_root("/");
        if packaged.has_client() {
            return packaged;
        }
        Self { program: CLIENT_PROGRAMS.iter().find_map(|program| which::which(program).ok()), ..packaged }
    }

    /// Debian's packages of Luanti and of all its libraries, unpacked in `root`.
    pub fn from_root(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), program: None }
    }

    /// The shared library directory of an unpacked installation.
    pub fn get_library_directory(&self) -> PathBuf {
        self.root.join(format!("usr/lib/{}-linux-gnu", env::consts::ARCH))
    }

    /// Whether the client is installed.
    pub fn has_client(&self) -> bool {
        self.find_program(CLIENT_PATHS).is_some()
    }

    /// The directory of Minetest Game, if it is installed.
    pub fn find_minetest_game(&self) -> Option<PathBuf> {
        self.find_data_directory("games/minetest_game")
    }

    /// The directory of the system-installed mod or modpack `name`, such as `currency` or `mesecons`.
    pub fn find_packaged_mod(name: &str) -> Option<PathBuf> {
        Self::from_root("/").find_data_directory(&format!("mods/{name}"))
    }

    /// The server command, falling back to the client with `--server`. All user data goes to `home_directory`.
    pub fn create_server_command(&self, home_directory: &Path) -> Result<Command> {
        if let Some(server) = self.create_command(SERVER_PATHS, home_directory) {
            return Ok(server);
        }
        let mut client = self.create_client_command(home_directory)?;
        client.arg("--server");
        Ok(client)
    }

    /// The client command. All user data goes to `home_directory`.
    pub fn create_client_command(&self, home_directory: &Path) -> Result<Command> {
        self.create_command(CLIENT_PATHS, home_directory).with_context(|| self.describe_missing_program())
    }

    pub fn describe_missing_program(&self) -> String {
        let variable = Self::ROOT_ENV_VAR;
        match &self.program {
            Some(program) => format!("{variable} is {}, which is not Luanti's client program", program.display()),
            None => format!(
                "Luanti was not found. Install it, and put it on the PATH or set {variable} to its program, \
                 such as C:\\luanti\\bin\\luanti.exe"
            ),
        }
    }

    fn find_program(&self, candidates: &[&str]) -> Option<PathBuf> {
        let Some(program) = &self.program else {
            return candidates.iter().map(|path| self.root.join(path)).find(|path| path.is_file());
        };
        let is_server = program.file_stem()?.to_string_lossy().ends_with("server");
        (program.is_file() && is_server == (candidates == SERVER_PATHS)).then(|| program.clone())
    }

    fn find_data_directory(&self, path: &str) -> Option<PathBuf> {
        let (root, directories) = match &self.program {
            Some(program) => (program.ancestors().nth(2)?, PROGRAM_DATA_DIRECTORIES),
            None => (self.root.as_path(), DATA_DIRECTORIES),
        };
        directories.iter().map(|directory| root.join(directory).join(path)).find(|path| path.is_dir())
    }

    fn create_command(&self, candidates: &[&str], home_directory: &Path) -> Option<Command> {
        let program = self.find_program(candidates)?;
        let mut command = if self.root == Path::new("/") {
            Command::new(program)
        } else {
            let library_directory = self.get_library_directory();
            let mut loader = Command::new(self.root.join(Self::LOADER_PATH));
            loader.arg("--library-path").arg(format!("{0}:{0}/pulseaudio", library_directory.display())).arg(program);
            loader
        };
        command
            .current_dir(home_directory)
            .env("HOME", home_directory)
            .env("XDG_CACHE_HOME", home_directory.join(".cache"));
        command
            .env("MINETEST_USER_PATH", home_directory.join(".minetest"))
            .env("LUANTI_USER_PATH", home_directory.join(".minetest"));
        // A build that runs in place ignores the user path.
        if self.program.is_some() {
            let game_directory = home_directory.join(".minetest/games");
            command.env("MINETEST_GAME_PATH", &game_directory).env("LUANTI_GAME_PATH", game_directory);
        }
        command.arg("--config").arg(home_directory.join("minetest.conf")).args(["--logfile", ""]);
        Some(command)
    }
}
