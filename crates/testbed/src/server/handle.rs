//! Controls a running server process.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::launch::{LaunchConfig, get_world_path};
use super::rpc::LuaRpc;
use crate::process::Process;
use crate::{Player, poll_until};

/// A server on 127.0.0.1. Dropping it kills the process and removes a temporary world.
///
/// The world is empty except for a floor at y = 0. It is loaded from -32 to 47 along x and z, and players spawn at the
/// origin, facing +z.
pub struct Server {
    process: Arc<Process>,
    address: SocketAddr,
    rpc: LuaRpc,
    pub(crate) config: LaunchConfig,
}

impl Server {
    pub(super) fn start(config: LaunchConfig) -> Result<Self> {
        let (process, address, rpc) = config.launch_server()?;
        Ok(Self { process, address, rpc, config })
    }

    /// Runs `code` in the server and returns its first result or its error.
    ///
    /// Whole numbers arrive as integers, an empty table as `[]`, an `ItemStack` as its string.
    pub fn run_lua(&self, code: &str) -> Result<Value> {
        self.rpc.execute_lua(code, &self.process)
    }

    /// Polls `code` until it returns a value other than `nil` or `false`, and returns that value.
    pub fn wait_until(&self, code: &str) -> Result<Value> {
        poll_until(&format!("`{code}`"), || {
            Ok(Some(self.run_lua(code)?).filter(|value| !matches!(value, Value::Null | Value::Bool(false))))
        })
    }

    /// Joins a scripted player, with an empty password.
    pub fn join(&self, name: &str) -> Result<Player> {
        Player::join(&self.process, self.address, name)
    }

    /// Adds a stack such as `currency:minegeld_5 10` to a player's inventory.
    pub fn give_items(&self, player: &str, stack: &str) -> Result<()> {
        self.run_lua(&format!("testbed.give('{player}', [==[{stack}]==])")).map(drop)
    }

    /// Grants `privileges`, such as `server, give`, in addition to those that `player` has.
    pub fn grant_privileges(&self, player: &str, privileges: &str) -> Result<()> {
        self.run_lua(&format!("testbed.grant('{player}', '{privileges}')")).map(drop)
    }

    /// Shuts down cleanly, saving everything. Fails if the server has crashed, or crashes during shutdown.
    pub fn stop(&self) -> Result<()> {
        self.run_lua("core.request_shutdown()")?;
        let status = poll_until("the server to stop", || self.process.poll_exit_status())?;
        ensure!(
            status.success(),
            "the server exited with an error ({status}). Log tail:\n{}",
            self.process.log.read_tail()
        );
        Ok(())
    }

    /// Kills the process with SIGKILL.
    pub fn kill(&self) {
        self.process.kill();
    }

    /// Starts again on the same world and a new port, after a clean stop if the server is still running.
    pub fn restart(&mut self) -> Result<()> {
        if self.process.poll_exit_status()?.is_none() {
            self.stop()?;
        }
        (self.process, self.address, self.rpc) = self.config.launch_server()?;
        Ok(())
    }

    /// Starts a stopped server and kills it after `delay`, whether or not startup has finished.
    pub fn start_and_kill(&self, delay: Duration) -> Result<()> {
        let _process_guard = self.config.spawn_process()?;
        std::thread::sleep(delay);
        Ok(())
    }

    /// From the next start on, prefixes the server's command line with `command`, which must `exec` its remaining
    /// arguments.
    pub fn set_wrapper_command(&mut self, command: &[&str]) {
        self.config.wrapper = command.iter().map(|argument| (*argument).to_owned()).collect();
    }

    /// Changes a line of `minetest.conf` for the next start.
    pub fn set_setting(&mut self, key: &str, value: impl ToString) {
        self.config.settings.push((key.to_owned(), value.to_string()));
    }

    /// Fails with the log tail if the server has exited.
    pub fn ensure_running(&self) -> Result<()> {
        self.process.ensure_running()
    }

    /// The server's output since its last start.
    pub fn read_log(&self) -> String {
        self.process.log.read_text()
    }

    pub fn get_world_directory(&self) -> PathBuf {
        get_world_path(&self.config.home_directory)
    }

    /// The directory of the installed mod `name`, which a test may modify or remove between starts.
    pub fn get_mod_directory(&self, name: &str) -> PathBuf {
        self.get_world_directory().join("worldmods").join(name)
    }

    pub fn get_address(&self) -> SocketAddr {
        self.address
    }

    pub fn get_process_id(&self) -> u32 {
        self.process.get_id()
    }

    /// The server's resident set size.
    pub fn read_resident_bytes(&self) -> Result<u64> {
        self.process.read_resident_bytes()
    }
}
