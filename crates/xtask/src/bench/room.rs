//! Ten players in one room, each at their own machine: the cost of their spins to the whole server process.

use std::fs;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::Result;
use testbed::{Form, Player, Server};

use super::harness::{Harness, Implementation, MACHINE_POS, THINK_TIME, map_concurrently};

pub const PLAYER_COUNT: usize = 10;
const PLAY_DURATION: Duration = Duration::from_secs(180);
/// Measured before and after the play. It is a multiple of the interval of the engine's ping and time-of-day packets.
const IDLE_DURATION: Duration = Duration::from_secs(30);
/// Map blocks arrive and are saved for this long after the players have joined.
const WARM_UP_DURATION: Duration = Duration::from_secs(20);

/// The totals above the idle rates.
pub struct RoomCost {
    /// Includes free spins.
    pub spin_count: f64,
    pub cpu_ms: f64,
    /// The UDP payload that all players have received.
    pub byte_count: f64,
    pub idle_cpu_ms_per_second: f64,
}

/// The growth of the counters during one interval.
struct Usage {
    seconds: f64,
    cpu_ms: f64,
    byte_count: f64,
}

pub fn measure_room(harness: &Harness, server: &Server, machine: &str) -> Result<RoomCost> {
    let players = map_concurrently(0..PLAYER_COUNT, |index| join_room(server, machine, index))?;
    let play_all = |duration: Duration| {
        map_concurrently((0..).zip(&players), |(index, player)| {
            // Players in lockstep would warm the CPU caches for each other.
            sleep(THINK_TIME * 4 * index / PLAYER_COUNT as u32);
            let (start, mut spin_count) = (Instant::now(), 0);
            while spin_count == 0 || start.elapsed() < duration {
                spin_count += play_round(harness, player)?;
            }
            Ok(spin_count)
        })
    };
    let measure_idle = || {
        let wait = || {
            sleep(IDLE_DURATION);
            Ok(())
        };
        measure_usage(server, &players, wait).map(|((), usage)| usage)
    };
    play_all(Duration::ZERO)?;
    sleep(WARM_UP_DURATION);
    let idle_before = measure_idle()?;
    let (spin_counts, play) = measure_usage(server, &players, || play_all(PLAY_DURATION))?;
    let idle_after = measure_idle()?;
    let compute_idle_rate = |get_total: fn(&Usage) -> f64| {
        (get_total(&idle_before) + get_total(&idle_after)) / (idle_before.seconds + idle_after.seconds)
    };
    let idle_cpu_ms_per_second = compute_idle_rate(|usage| usage.cpu_ms);
    Ok(RoomCost {
        spin_count: spin_counts.iter().sum::<usize>() as f64,
        cpu_ms: play.cpu_ms - idle_cpu_ms_per_second * play.seconds,
        byte_count: play.byte_count - compute_idle_rate(|usage| usage.byte_count) * play.seconds,
        idle_cpu_ms_per_second,
    })
}

/// Joins a player, who opens the machine with this `index` in a row.
fn join_room(server: &Server, machine: &str, index: usize) -> Result<Player> {
    let (name, [_, y, z]) = (format!("player{index}"), MACHINE_POS);
    let (player, x) = (server.join(&name)?, index as i16);
    player.move_to([x.into(), 0.5, 0.0])?;
    player.wait_for_block([x, y, z])?;
    server.run_lua(&format!("bench.set_up_machine('{machine}', '{name}', {x})"))?;
    player.right_click([x, y, z])?;
    // Sync responses would add to the byte count.
    player.set_nonblocking(true);
    Ok(player)
}

/// Watches one round to its end, without a request to the server, whose handling would count. Returns its spin count.
fn play_round(harness: &Harness, player: &Player) -> Result<usize> {
    player.clear_history();
    let spin_count = if matches!(harness.implementation, Implementation::Minislots) {
        player.submit_fields_to("minislots", &[("spin", "")])?;
        while !player.wait_for_form(|_| true)?.has_field("spin") {}
        player.get_form_history().iter().filter(|form| has_spinning_reels(form)).count()
    } else {
        player.submit_fields_to("", &[("spin", "")])?;
        player.wait_for_chat("end")?;
        1
    };
    sleep(THINK_TIME);
    Ok(spin_count)
}

fn has_spinning_reels(form: &Form) -> bool {
    form.get_textures().iter().any(|texture| texture.ends_with("_reel_blur.png"))
}

fn measure_usage<T>(server: &Server, players: &[Player], run: impl FnOnce() -> Result<T>) -> Result<(T, Usage)> {
    players.iter().for_each(Player::reset_byte_count);
    let (start, initial_cpu_ms) = (Instant::now(), read_process_cpu_ms(server)?);
    let result = run()?;
    let usage = Usage {
        seconds: start.elapsed().as_secs_f64(),
        cpu_ms: read_process_cpu_ms(server)? - initial_cpu_ms,
        byte_count: players.iter().map(Player::get_bytes_received).sum::<u64>() as f64,
    };
    Ok((result, usage))
}

/// The CPU time of all threads of the server, none of which exits while it runs.
fn read_process_cpu_ms(server: &Server) -> Result<f64> {
    let read_thread_cpu_ms = |thread: std::io::Result<fs::DirEntry>| {
        let schedstat = fs::read_to_string(thread?.path().join("schedstat"))?;
        anyhow::Ok(schedstat.split(' ').next().unwrap_or_default().parse::<f64>()? / 1e6)
    };
    fs::read_dir(format!("/proc/{}/task", server.get_process_id()))?.map(read_thread_cpu_ms).sum()
}
