//! Configures and starts the real client.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::display::VirtualDisplay;
use super::handle::Client;
use crate::process::Process;
use crate::{Server, files, poll_until};

/// The formspec version of 5.10, from which a client enforces a minimum unit size.
const FORMSPEC_VERSION_5_10: u64 = 8;

/// Prevents connections to any host but the test server.
const OFFLINE_SETTINGS: &[(&str, &str)] =
    &[("serverlist_url", ""), ("update_information_url", ""), ("contentdb_url", "")];

const HEADLESS_SETTINGS: &[(&str, &str)] = &[
    ("enable_sound", "false"),
    ("language", "en"),
    ("fps_max", "60"),
    ("fps_max_unfocused", "60"),
    ("enable_fog", "false"),
    ("enable_clouds", "false"),
    ("menu_clouds", "false"),
    // Pointer movement must not rotate the camera, and a slow click must not repeat.
    ("mouse_sensitivity", "0.001"),
    ("repeat_place_time", "2"),
];

/// The configuration of a [`Client`].
#[must_use]
pub struct ClientBuilder {
    name: String,
    size: [u32; 2],
    settings: Vec<(String, String)>,
}

impl Client {
    /// A builder for the client of the player `name`.
    pub fn builder(name: &str) -> ClientBuilder {
        ClientBuilder::new(name)
    }
}

impl ClientBuilder {
    fn new(name: &str) -> Self {
        Self { name: name.to_owned(), size: [1280, 720], settings: Vec::new() }
    }

    /// Sets the window size in pixels. The default is 1280 by 720.
    pub fn with_window_size(self, width: u32, height: u32) -> Self {
        Self { size: [width, height], ..self }
    }

    /// Adds a line to the client's `minetest.conf`, such as `smooth_lighting`, `language` or `texture_path`.
    pub fn with_setting(mut self, key: &str, value: impl ToString) -> Self {
        self.settings.push((key.to_owned(), value.to_string()));
        self
    }

    /// Starts the client on a virtual display and waits until its player has joined `server`.
    pub fn join(mut self, server: &Server) -> Result<Client> {
        let home_directory = tempfile::tempdir()?;
        let display = VirtualDisplay::start(self.size, home_directory.path())?;
        self.settings.splice(..0, HEADLESS_SETTINGS.iter().map(|&(key, value)| (key.into(), value.into())));
        let mut command = self.create_command(server, home_directory.path())?;
        command.env("DISPLAY", &display.name).env_remove("WAYLAND_DISPLAY").env("LIBGL_ALWAYS_SOFTWARE", "1");
        // Newer clients open a sound device regardless of `enable_sound`.
        command.env("SDL_VIDEODRIVER", "x11").env("ALSOFT_DRIVERS", "null");
        // Without a real locale, the client ignores its `language`.
        command.env("LC_ALL", "C.UTF-8");
        let process = Process::spawn("the client", &mut command, home_directory.path().join("client.log"))?;
        let is_joined_lua = format!("return core.get_player_by_name('{}') ~= nil", self.name);
        poll_until("the client to join", || {
            process.ensure_running()?;
            Ok((server.run_lua(&is_joined_lua)? == true).then_some(()))
        })?;
        // There is no window manager to focus the only window.
        display.run_xdotool(["search", "--onlyvisible", "--name", "--class", ".", "windowfocus"])?;
        let formspec_version =
            server.run_lua(&format!("return core.get_player_information('{}').formspec_version", self.name))?;
        let has_min_unit_size = formspec_version.as_u64() >= Some(FORMSPEC_VERSION_5_10);
        Ok(Client { process, display, settings: self.settings, has_min_unit_size, _home_directory: home_directory })
    }

    /// The command that joins `server` on the user's own display, with its settings and cache in `home_directory`.
    pub fn create_command(&self, server: &Server, home_directory: &Path) -> Result<Command> {
        let mut settings = self.settings.clone();
        settings.extend(["screen_w", "screen_h"].map(String::from).into_iter().zip(self.size.map(|n| n.to_string())));
        // An existing file is kept, because the client saves the user's key bindings and volume in it.
        let config_path = home_directory.join("minetest.conf");
        if !config_path.exists() {
            files::write_settings(&config_path, OFFLINE_SETTINGS, &settings)?;
        }
        let mut command = server.config.engine.create_client_command(home_directory)?;
        let (address, port) = (server.get_address().ip().to_string(), server.get_address().port().to_string());
        command.args(["--go", "--address", &address, "--port", &port, "--name", &self.name]);
        Ok(command)
    }
}
