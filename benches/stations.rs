//! Measures the server cost of stations: `cargo bench --bench stations [-- SCENARIO NAME SUBSTRING]`.

use std::thread::{scope, sleep};
use std::time::Duration;

use anyhow::{Context, Result};
use itertools::Itertools;
use testbed::project::Profile;
use testbed::{Player, Server};

const GAMES: [&str; 3] = ["mines", "roulette", "slots"];
/// Two whole rounds of Roulette.
const MEASUREMENT_SECONDS: u32 = 60;

/// Records the total time of the mod's callbacks in each step, in microseconds of server thread CPU time.
const STEP_TIMER_LUA: &str = "
    local meter = {}
    loadfile(core.get_modpath('step_timer') .. '/meter.lua')(meter, core.request_insecure_environment().require('ffi'))
    steps = {}
    core.register_globalstep(function() table.insert(steps, meter.take()[1]) end)";

/// x and z.
type GroundPos = (i16, i16);

struct Scenario {
    name: &'static str,
    stations: Vec<(&'static str, GroundPos)>,
    /// A player whose position equals a station's plays at that station.
    players: Vec<GroundPos>,
}

fn create_scenarios() -> [Scenario; 5] {
    let create_grid = |z: i16| (0..20).map(|n| (n % 5 * 18, n / 5 * 18 + z)).collect_vec();
    let create_twenty_stations =
        |games: &[&'static str]| games.iter().copied().cycle().zip(create_grid(0)).collect_vec();
    let three_positions = [(-12, -20), (6, -20), (24, -20)];
    // A crowd that starts ten nodes from the stations. About a quarter of it is in range of a hologram.
    let crowd = (0..97).map(|n| (n * 10 % 37 * 2 - 30, n * 10 / 37 * 2 - 10));
    [
        Scenario { name: "None", stations: Vec::new(), players: create_grid(0) },
        Scenario { name: "20, nobody near", stations: create_twenty_stations(&GAMES), players: create_grid(300) },
        Scenario {
            name: "20 in play, all three games",
            stations: create_twenty_stations(&GAMES),
            players: create_grid(0),
        },
        Scenario {
            name: "20 in play, all Roulette",
            stations: create_twenty_stations(&["roulette"]),
            players: create_grid(0),
        },
        Scenario {
            name: "3 in play, 100 players online",
            stations: GAMES.into_iter().zip(three_positions).collect(),
            players: three_positions.into_iter().chain(crowd).collect(),
        },
    ]
}

/// The total CPU time of the server's threads.
fn read_cpu_microseconds(server: &Server) -> Result<f64> {
    let read_thread_time = |entry: std::io::Result<std::fs::DirEntry>| {
        let schedstat = std::fs::read_to_string(entry?.path().join("schedstat"))?;
        Ok(schedstat.split(' ').next().context("schedstat is empty")?.parse::<f64>()? / 1000.0)
    };
    std::fs::read_dir(format!("/proc/{}/task", server.get_process_id()))?.map(read_thread_time).sum()
}

fn join_funded_player(server: &Server, index: usize, (x, z): GroundPos) -> Result<Player> {
    let player = server.join(&format!("player{index}"))?;
    server.give_items(player.get_name(), "currency:minegeld_100 100")?;
    player.run_command("/casino deposit")?;
    player.move_to([x.into(), 0.5, z.into()])?;
    player.set_nonblocking(true);
    Ok(player)
}

fn send_game_action(player: &Player, game: &str, (x, z): GroundPos, second: u32) -> Result<()> {
    match (game, second % 5) {
        ("mines", 0) => player.send_chat("/minegame 2 10"),
        ("mines", 4) => player.send_chat("/minegame cashout"),
        ("mines", tile) => player.punch([x, 2 + tile as i16, z + 4]),
        ("roulette", 0) => player.send_chat("/roulette red 1"),
        ("slots", _) => player.punch([x + 2, 3, z + 2]),
        _ => Ok(()),
    }
}

fn measure_scenario(scenario: &Scenario) -> Result<()> {
    let server = Server::builder()
        .with_profile(Profile::Release)
        .with_lua_mod("step_timer", STEP_TIMER_LUA)
        .with_mod_file("step_timer", "mod.conf", "name = step_timer\ndepends = minislots")
        .with_mod_file("step_timer", "meter.lua", include_str!("../crates/xtask/bench/meter.lua"))
        .with_setting("secure.trusted_mods", "testbed,minislots,step_timer")
        .with_setting("dedicated_server_step", 0.09)
        .with_setting("max_block_send_distance", 3)
        .with_setting("max_block_generate_distance", 3)
        .start()?;
    for (game, (x, z)) in &scenario.stations {
        server.run_lua(&format!("minislots.build_station('{game}', vector.new({x}, 0, {z}), 'north')"))?;
    }
    let mut players = Vec::new();
    for group in &scenario.players.iter().enumerate().chunks(20) {
        players.extend(scope(|scope| {
            let server = &server;
            let threads = group
                .map(|(index, position)| scope.spawn(move || join_funded_player(server, index, *position)))
                .collect_vec();
            threads
                .into_iter()
                .map(|thread| thread.join().expect("a player thread panicked"))
                .collect::<Result<Vec<_>>>()
        })?);
    }
    // Wait for the map blocks to be sent.
    sleep(Duration::from_secs(10));
    server.run_lua("steps = {}")?;
    players.iter().for_each(Player::reset_byte_count);
    let cpu_before = read_cpu_microseconds(&server)?;
    for second in 0..MEASUREMENT_SECONDS {
        for (player, position) in players.iter().zip(&scenario.players) {
            let station = scenario.stations.iter().find(|(_, station_position)| station_position == position);
            station.map_or(Ok(()), |(game, _)| send_game_action(player, game, *position, second))?;
            sleep(Duration::from_secs(1) / players.len() as u32);
        }
    }
    let server_cpu = read_cpu_microseconds(&server)? - cpu_before;
    let bytes_per_second = players.iter().map(Player::get_bytes_received).sum::<u64>()
        / players.len() as u64
        / u64::from(MEASUREMENT_SECONDS);
    let mut steps: Vec<f64> = serde_json::from_value(server.run_lua("return steps")?)?;
    steps.sort_by(f64::total_cmp);
    let (mean, server_cpu) = (steps.iter().sum::<f64>() / steps.len() as f64, server_cpu / steps.len() as f64);
    let [median, p99, max] = [50, 99, 100].map(|percent| steps[(steps.len() - 1) * percent / 100]);
    println!(
        "| {} | {mean:.0} | {median:.0} | {p99:.0} | {max:.0} | {server_cpu:.0} | {bytes_per_second} |",
        scenario.name
    );
    Ok(())
}

fn main() -> Result<()> {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with("--")).unwrap_or_default();
    println!(
        "| Stations | Mod, mean µs a step | Median | 99th percentile | Most | Whole server, µs a step | Bytes/s a player |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    create_scenarios().iter().filter(|scenario| scenario.name.contains(&filter)).try_for_each(measure_scenario)
}
