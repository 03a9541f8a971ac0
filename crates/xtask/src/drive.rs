//! `cargo xtask drive`

use std::io;
use std::path::PathBuf;
use std::thread::{self, Scope, ScopedJoinHandle, sleep};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use testbed::{Client, Engine, Form, Server, ServerBuilder};

use crate::demo_server::{self, PLAYER_NAME};
use crate::dependencies::{self, Dependency};
use crate::latest_engine;

const COMMAND_HELP: &str = "\
Commands, one a line:
  lua CODE             run Lua in the server and print its result; `me` is the player
  goto MACHINE         stand in front of a machine, such as golden7s
  stand X Y Z YAW PITCH   put the feet there and turn the head, in degrees; 0 0 faces +z
  rclick, lclick       click on what the crosshair or the pointer is on
  click X Y            click at a pixel
  hover X Y            move the pointer to a pixel
  iu X Y [W H]         click at a position in a form of that size, or of the last form's
  press FIELD          click the middle of a button of the last form
  key KEY              press a key: Escape, i, 2; F1 hides the HUD and F2 the chat
  type TEXT            type into the focused field
  chat TEXT            send a line of chat or a command; no form may be open
  sleep SECONDS
  shot FILE.png
  record FILE.mkv SECONDS   record at 60 frames per second, while the next commands run
  form, fields         print the last form sent to the player, or the names of its fields
  log                  print the server's and the client's logs
  quit";

/// Long enough for the client to render a command's effects.
const RENDER_DELAY: Duration = Duration::from_millis(400);

const FORM_CAPTURE_LUA: &str = "
    local show = core.show_formspec
    function core.show_formspec(player, name, text)
        minislots_demo.last_form = {name, text}
        return show(player, name, text)
    end";

#[derive(clap::Args)]
#[command(after_help = COMMAND_HELP)]
pub struct Options {
    /// Use the newest Luanti that Debian has
    #[arg(long)]
    newest: bool,
    /// Use a game with neither Minetest Game's mods nor currency
    #[arg(long)]
    bare: bool,
    /// Use the game in this directory, without currency
    #[arg(long, value_name = "DIR", conflicts_with = "bare")]
    game: Option<PathBuf>,
    /// Add a mod
    #[arg(long = "mod", value_name = "DIR")]
    mods: Vec<PathBuf>,
    /// Add a server setting
    #[arg(long, value_name = "KEY=VALUE", value_parser = parse_setting)]
    set: Vec<(String, String)>,
    /// Add a client setting
    #[arg(long, value_name = "KEY=VALUE", value_parser = parse_setting)]
    client_set: Vec<(String, String)>,
    /// The window's size in pixels
    #[arg(long, num_args = 2, value_names = ["WIDTH", "HEIGHT"], default_values_t = [1280, 720])]
    size: Vec<u32>,
}

fn parse_setting(text: &str) -> Result<(String, String)> {
    let (key, value) = text.split_once('=').context("expected KEY=VALUE")?;
    Ok((key.trim().into(), value.trim().into()))
}

pub fn drive_client(options: Options) -> Result<()> {
    dependencies::install_missing(
        &[dependencies::COMPILER, &[Dependency::Luanti], dependencies::VIRTUAL_DISPLAY],
        dependencies::GAME,
    )?;
    let engine = if options.newest { Engine::from_root(latest_engine::fetch_engine()?) } else { Engine::default() };
    let server = demo_server::configure_server(engine, options.bare);
    let server = options.game.iter().fold(server, ServerBuilder::with_game_directory);
    let server = options.mods.iter().fold(server, ServerBuilder::with_mod_directory);
    let server = demo_server::start_server(
        options.set.iter().fold(server, |server, (key, value)| server.with_setting(key, value)),
    )?;
    server.run_lua(FORM_CAPTURE_LUA)?;
    let client = Client::builder(PLAYER_NAME).with_window_size(options.size[0], options.size[1]);
    let client =
        options.client_set.iter().fold(client, |client, (key, value)| client.with_setting(key, value)).join(&server)?;
    // The client does not signal when it has rendered the map.
    sleep(Duration::from_secs(2));

    let result =
        thread::scope(|scope| Driver { server: &server, client: &client, scope, recording: None }.run_stdin_commands());
    for log in [server.read_log(), client.read_log()] {
        log.lines().filter(|line| line.contains("ERROR[")).take(20).for_each(|line| eprintln!("{line}"));
    }
    result
}

struct Driver<'scope, 'env> {
    server: &'env Server,
    client: &'env Client,
    scope: &'scope Scope<'scope, 'env>,
    recording: Option<ScopedJoinHandle<'scope, Result<()>>>,
}

impl Driver<'_, '_> {
    /// Reports a failed command and continues, as long as the server and the client are running.
    fn run_stdin_commands(mut self) -> Result<()> {
        let mut failure_count = 0;
        for line in io::stdin().lines() {
            let line = line?;
            let (command, arguments) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
            if command == "quit" {
                break;
            }
            let result = self.execute_command(command, arguments.trim());
            self.server.ensure_running()?;
            self.client.ensure_running()?;
            if let Err(error) = result {
                eprintln!("{line}: {error:#}");
                failure_count += 1;
            }
        }
        self.finish_recording()?;
        ensure!(failure_count == 0, "{failure_count} of the commands failed");
        Ok(())
    }

    /// Executes commands that need no render delay, and delegates the others to [`Self::execute_game_action`].
    fn execute_command(&mut self, command: &str, arguments: &str) -> Result<()> {
        match command {
            _ if command.is_empty() || command.starts_with('#') => {}
            "lua" => match self.run_lua(arguments)? {
                Value::Null => {}
                Value::String(text) => println!("{text}"),
                value => println!("{value}"),
            },
            "sleep" => sleep(Duration::try_from_secs_f64(arguments.parse()?)?),
            "shot" => self.client.save_screenshot(arguments)?,
            "record" => {
                self.finish_recording()?;
                let (output_path, seconds) = arguments.rsplit_once(' ').context("expected a file and seconds")?;
                let (client, output_path, seconds) = (self.client, output_path.to_owned(), seconds.parse()?);
                self.recording = Some(self.scope.spawn(move || client.record_video(output_path, seconds)));
                sleep(RENDER_DELAY);
            }
            "form" => println!("{}", self.get_last_form()?.text),
            "fields" => println!("{}", self.get_last_form()?.get_field_names().join(" ")),
            "log" => print!("{}{}", self.server.read_log(), self.client.read_log()),
            _ => {
                self.execute_game_action(command, arguments)?;
                sleep(RENDER_DELAY);
            }
        }
        Ok(())
    }

    fn execute_game_action(&self, command: &str, arguments: &str) -> Result<()> {
        let numbers: Vec<f64> =
            arguments.split_whitespace().map(str::parse).collect::<Result<_, _>>().unwrap_or_default();
        match (command, &numbers[..]) {
            ("goto", _) => self.run_lua(&format!("minislots_demo.teleport_to_machine(me, {arguments:?})")).map(drop),
            ("stand", &[x, y, z, yaw, pitch]) => self
                .run_lua(&format!("minislots_demo.set_pose(me, vector.new({x}, {y}, {z}), {yaw}, {pitch})"))
                .map(drop),
            ("rclick", _) => self.client.right_click(),
            ("lclick", _) => self.client.left_click(),
            ("click", &[x, y]) => self.client.click_pixel([x as u32, y as u32]),
            ("hover", &[x, y]) => self.client.move_pointer([x as u32, y as u32]),
            ("iu", &[x, y]) => self.client.click_in_form(&self.get_last_form()?, [x, y]),
            ("iu", &[x, y, width, height]) => self.client.click_iu([x, y], [width, height]),
            ("press", _) => {
                let form = self.get_last_form()?;
                let center = form.find_field_center(arguments).with_context(|| {
                    format!("field {arguments} not found; the form has {}", form.get_field_names().join(" "))
                })?;
                self.client.click_in_form(&form, center)
            }
            ("key", _) => self.client.press_key(arguments),
            ("type", _) => self.client.type_text(arguments),
            ("chat", _) => self.client.send_chat(arguments),
            _ => {
                bail!("unknown command `{command}` or invalid arguments `{arguments}`: see `cargo xtask drive --help`")
            }
        }
    }

    fn run_lua(&self, code: &str) -> Result<Value> {
        self.server.run_lua(&format!("local me = core.get_player_by_name('{PLAYER_NAME}') {code}"))
    }

    fn get_last_form(&self) -> Result<Form> {
        let form: Option<_> = serde_json::from_value(self.run_lua("return minislots_demo.last_form")?)?;
        form.map(|(name, text)| Form { name, text }).context("no form has been shown")
    }

    fn finish_recording(&mut self) -> Result<()> {
        self.recording.take().map_or(Ok(()), |thread| thread.join().expect("recording does not panic"))
    }
}
