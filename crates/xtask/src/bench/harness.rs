//! A server with one casino implementation and the mod that times its callbacks.

use std::path::{Path, PathBuf};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use testbed::project::{self, Profile};
use testbed::{Engine, Player, Pos, Server, ServerBuilder};

/// The name and title of each machine that both implementations have.
pub const MACHINES: [(&str, &str); 2] = [("golden7s", "Golden 7's"), ("golden7s_deluxe", "Deluxe")];
/// Where `bench.set_up_machine` places the machine.
pub const MACHINE_POS: Pos = [0, 1, 2];
/// The engine's default.
const SERVER_STEP_SECONDS: f64 = 0.09;
/// The simulated player's delay between a result and the next spin.
pub const THINK_TIME: Duration = Duration::from_secs(1);
/// Free spins that retrigger can take minutes.
const ROUND_TIMEOUT: Duration = Duration::from_secs(600);
const ORIGINAL_MODS: [&str; 3] = ["minislots_engine", "minislots_golden7s", "minislots_golden7s_deluxe"];

pub enum Implementation {
    Minislots,
    /// The original modpack's mod directories.
    Original(Vec<PathBuf>),
}

impl Implementation {
    pub fn from_modpack(modpack: &Path) -> Result<Self> {
        let mods = ORIGINAL_MODS.map(|name| modpack.join(name));
        for directory in &mods {
            ensure!(directory.is_dir(), "{} not found; clone github.com/mt-mods/minislots", directory.display());
        }
        Ok(Self::Original(mods.into()))
    }
}

pub struct Harness {
    pub engine: Engine,
    pub implementation: Implementation,
}

impl Harness {
    pub fn configure_server(&self) -> ServerBuilder {
        let server = Server::builder()
            .with_engine(self.engine.clone())
            .with_profile(Profile::Release)
            .with_mod_directory(get_bench_mod_path(""))
            .with_setting("secure.trusted_mods", "testbed,minislots,bench")
            .with_setting("dedicated_server_step", SERVER_STEP_SECONDS);
        match &self.implementation {
            Implementation::Minislots => server,
            Implementation::Original(mods) => {
                mods.iter().fold(server.without_minislots(), ServerBuilder::with_mod_directory)
            }
        }
    }
}

/// The path of the file `name` in the benchmark mod.
pub fn get_bench_mod_path(name: &str) -> PathBuf {
    project::get_repository_root().join("crates/xtask/bench").join(name)
}

/// The timings of the casino's callbacks.
#[derive(Clone, Copy, Default)]
pub struct CallbackTimings {
    /// The CPU time of all calls.
    pub total_cpu_ms: f64,
    /// The maximum CPU time of one call.
    pub max_cpu_ms: f64,
    /// The maximum time that one call spent off the CPU.
    pub max_blocked_ms: f64,
}

/// Returns the timings since the previous call and resets them.
pub fn take_timings(server: &Server) -> Result<CallbackTimings> {
    let microseconds: [f64; 3] = serde_json::from_value(server.run_lua("return bench.take()")?)?;
    let [total_cpu_ms, max_cpu_ms, max_blocked_ms] = microseconds.map(|time| time / 1e3);
    Ok(CallbackTimings { total_cpu_ms, max_cpu_ms, max_blocked_ms })
}

pub fn set_up_machine(server: &Server, machine: &str, player: &str) -> Result<()> {
    server.run_lua(&format!("bench.set_up_machine('{machine}', '{player}')")).map(drop)
}

pub fn join_at_machine(server: &Server, machine: &str, name: &str) -> Result<Player> {
    let player = server.join(name)?;
    player.wait_for_block(MACHINE_POS)?;
    set_up_machine(server, machine, name)?;
    player.right_click(MACHINE_POS)?;
    Ok(player)
}

/// Waits for the round that has just started to end, then for `THINK_TIME`.
pub fn wait_for_round_end(server: &Server) -> Result<()> {
    let start = Instant::now();
    while server.run_lua("return bench.poll_round_end()")? != true {
        ensure!(start.elapsed() < ROUND_TIMEOUT, "the round did not end within {ROUND_TIMEOUT:?}");
        sleep(Duration::from_secs_f64(SERVER_STEP_SECONDS));
    }
    sleep(THINK_TIME);
    Ok(())
}

/// Runs `operation` on one thread per input. The operations mostly block, so the core count is no limit.
pub fn map_concurrently<I: Send, T: Send>(
    inputs: impl IntoIterator<Item = I>,
    operation: impl Fn(I) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    thread::scope(|scope| {
        let threads: Vec<_> = inputs.into_iter().map(|input| scope.spawn(|| operation(input))).collect();
        threads.into_iter().map(|thread| thread.join().expect("a worker thread panicked")).collect()
    })
}
