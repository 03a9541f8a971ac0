//! Writes a server's settings and starts its process.

use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::rpc::LuaRpc;
use crate::process::Process;
use crate::{Engine, files};

const DEFAULT_SETTINGS: &[(&str, &str)] = &[
    ("bind_address", "127.0.0.1"),
    ("ipv6_server", "false"),
    ("server_announce", "false"),
    ("serverlist_url", ""),
    // Newer builds listen for Prometheus on one fixed port.
    ("prometheus_listener_address", "127.0.0.1:0"),
    ("max_users", "1000"),
    ("mg_name", "singlenode"),
    // Mineclonia otherwise runs its own generator in a singlenode world.
    ("mcl_singlenode_mapgen", "false"),
    ("static_spawnpoint", "0,0.5,0"),
    ("time_speed", "0"),
    ("world_start_time", "12000"),
    // Players get one chunk of map, which stays loaded.
    ("max_block_generate_distance", "2"),
    ("max_block_send_distance", "4"),
    ("server_unload_unused_data_timeout", "86400"),
    // Each Lua RPC takes one server step.
    ("dedicated_server_step", "0.02"),
    ("sqlite_synchronous", "0"),
    // Scripted players move and dig instantly, and the mod must not rely on the engine's anticheat.
    ("disable_anticheat", "true"),
    ("anticheat_flags", "nodigging,nointeraction,nomovement"),
    ("chat_message_limit_per_10sec", "10000"),
    ("chat_message_limit_trigger_kick", "10000"),
    // Periodic income would make inventory assertions nondeterministic.
    ("currency.income_enabled", "false"),
];

/// The configuration that persists across restarts.
pub(crate) struct LaunchConfig {
    pub engine: Engine,
    pub(super) home_directory: PathBuf,
    pub(super) settings: Vec<(String, String)>,
    pub(super) wrapper: Vec<String>,
    pub(super) _temp_directory: Option<TempDir>,
}

impl LaunchConfig {
    /// Starts the process, and waits until the floor is loaded.
    pub(super) fn launch_server(&self) -> Result<(Arc<Process>, SocketAddr, LuaRpc)> {
        let (process, address, rpc) = self.spawn_process()?;
        rpc.execute_lua("", &process).context("the server did not start")?;
        Ok((Arc::new(process), address, rpc))
    }

    pub(super) fn spawn_process(&self) -> Result<(Process, SocketAddr, LuaRpc)> {
        // A new port for each start, so that players of the previous process detect the disconnect.
        let address = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?;
        let rpc = LuaRpc::new(self.home_directory.join("rpc"))?;
        let settings = [&self.settings[..], &rpc.get_server_settings()].concat();
        files::write_settings(&self.home_directory.join("minetest.conf"), DEFAULT_SETTINGS, &settings)?;
        let mut command = self.engine.create_server_command(&self.home_directory)?;
        command.arg("--world").arg(get_world_path(&self.home_directory)).arg("--port").arg(address.port().to_string());
        if let Some((program, arguments)) = self.wrapper.split_first() {
            let server_command = std::mem::replace(&mut command, Command::new(program));
            command
                .args(arguments)
                .arg(server_command.get_program())
                .args(server_command.get_args())
                .current_dir(&self.home_directory);
            command.envs(server_command.get_envs().filter_map(|(key, value)| Some((key, value?))));
        }
        Ok((Process::spawn("the server", &mut command, self.home_directory.join("server.log"))?, address, rpc))
    }
}

pub(super) fn get_world_path(home_directory: &Path) -> PathBuf {
    home_directory.join("world")
}
