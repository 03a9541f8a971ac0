//! Runs Lua in the server, by exchanging files with the mod in `mods/testbed`.

use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, bail};
use serde_json::Value;

use crate::process::Process;
use crate::{files, poll_until};

pub(super) struct LuaRpc {
    /// Locked for a whole request and reply, which serializes calls from several threads.
    directory: Mutex<PathBuf>,
}

impl LuaRpc {
    pub fn new(directory: PathBuf) -> Result<Self> {
        files::remove_directory(&directory)?;
        fs::create_dir_all(&directory)?;
        Ok(Self { directory: Mutex::new(directory) })
    }

    /// The settings that `mods/testbed/rpc.lua` reads.
    pub fn get_server_settings(&self) -> [(String, String); 2] {
        let directory = self.directory.lock().expect("the RPC mutex is never poisoned").display().to_string();
        [("testbed.rpc_directory".into(), directory), ("testbed.parent_pid".into(), std::process::id().to_string())]
    }

    pub fn execute_lua(&self, code: &str, server: &Process) -> Result<Value> {
        let directory = self.directory.lock().expect("the RPC mutex is never poisoned");
        // Both sides write a temporary file and rename it, so neither reads a partial file.
        fs::write(directory.join("request.part"), code)?;
        fs::rename(directory.join("request.part"), directory.join("request"))?;
        let path = directory.join("reply");
        let reply = poll_until("the server to run Lua", || {
            // Liveness is checked first, so a reply written just before the server exited is still read.
            let liveness = server.ensure_running();
            fs::read(&path).map_or(liveness.map(|()| None), |reply| Ok(Some(reply)))
        })?;
        fs::remove_file(path)?;
        server.rpc_count.fetch_add(1, Relaxed);
        let mut reply: Value = serde_json::from_str(&String::from_utf8_lossy(&reply))?;
        if let Some(error) = reply["error"].as_str() {
            bail!("Lua failed: {error}");
        }
        Ok(reply["value"].take())
    }
}
