//! Many players spin at cabinets, and a few more play at stations. The long run prints the CPU time and the memory.

use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use anyhow::Result;
use itertools::Itertools;
use testbed::{Player, Pos, Server};

use crate::support::*;

/// Where the three players of Mines, Roulette and Lever Slots stand.
const STATIONS: [Pos; 3] = [[-12, 1, -20], [6, 1, -20], [24, 1, -20]];

/// A server at the engine's default step, with a player at each of the first `player_count` machines and each station.
fn start_loaded_server(player_count: usize, machine_count: usize, has_casino: bool) -> Result<(Server, Vec<Player>)> {
    let server = Server::builder()
        .with_lua_mod("load", include_str!("load.lua"))
        .with_mod_file("load", "mod.conf", "name = load\ndepends = testbed\noptional_depends = minislots")
        .with_mod_file("load", "meter.lua", include_str!("../../crates/xtask/bench/meter.lua"))
        .with_setting("secure.trusted_mods", "testbed,minislots,load")
        .with_setting("dedicated_server_step", 0.09);
    let server = if has_casino { server } else { server.without_minislots() }.start()?;
    let positions = (0..machine_count as i16).map(|index| [index % 37 * 2 - 30, 1, index / 37 * 2 - 10]).collect_vec();
    let position_list = positions.iter().map(|[x, y, z]| format!("{{{x}, {y}, {z}}}")).join(", ");
    server.run_lua(&format!("testbed.load.build({{{position_list}}}, {has_casino})"))?;
    let join_player = |(index, [x, y, z]): (usize, Pos)| {
        let player = server.join(&format!("player{index}"))?;
        player.move_to([x.into(), 0.5, f64::from(z) - 0.4])?;
        server.give_items(player.get_name(), "currency:minegeld_100 200")?;
        player.right_click([x, y, z])?;
        player.set_nonblocking(true);
        Ok(player)
    };
    let (mut players, player_positions) =
        (Vec::new(), positions.into_iter().step_by(machine_count / player_count).take(player_count));
    for group in &STATIONS.into_iter().chain(player_positions).enumerate().chunks(20) {
        let joined: Vec<Result<Player>> = scope(|scope| {
            let threads = group.map(|entry| scope.spawn(move || join_player(entry))).collect_vec();
            threads.into_iter().map(|thread| thread.join().expect("a player does not panic")).collect()
        });
        players.extend(joined.into_iter().collect::<Result<Vec<_>>>()?);
    }
    Ok((server, players))
}

/// Keeps everyone playing. Automatic spins end at each bonus round, and are then started again.
fn play_for_duration(players: &[Player], at_stations: bool, duration: Duration) -> Result<()> {
    let (start, interval) = (Instant::now(), Duration::from_secs(1) / players.len() as u32);
    for (iteration, (index, player)) in players.iter().enumerate().cycle().enumerate() {
        if start.elapsed() > duration {
            break;
        }
        match (index, iteration / players.len() % 4) {
            (0..3, _) if !at_stations => {}
            (0, 0) => player.send_chat("/minegame 3 1")?,
            (0, 3) => player.send_chat("/minegame cashout")?,
            (0, row) => player.punch([-12, 2 + row as i16, -16])?,
            (1, _) => player.send_chat("/roulette red 1")?,
            (2, _) => player.punch([26, 3, -18])?,
            _ => {
                let fields = get_open_form(player)?.get_field_names();
                let is_next_button =
                    |field: &&String| ["auto", "auto_100"].contains(&field.as_str()) || field.starts_with("pick_");
                fields.iter().find(is_next_button).map_or(Ok(()), |button| player.submit_fields(&[(button, "")]))?;
            }
        }
        player.clear_history();
        sleep(interval);
    }
    Ok(())
}

fn count_rounds_by_game(server: &Server) -> Result<Vec<(String, usize)>> {
    Ok(open_ledger(server)?
        .list_rounds_after(0, u32::MAX)?
        .into_iter()
        .map(|round| round.game)
        .counts()
        .into_iter()
        .sorted()
        .collect())
}

#[test]
fn concurrent_players_play_every_machine() -> Result<()> {
    let (server, players) = start_loaded_server(8, 8, true)?;
    server.run_lua("testbed.load.build_stations()")?;
    testbed::poll_until("every machine, Mines and the lever to be played", || {
        play_for_duration(&players, true, Duration::from_secs(4))?;
        Ok((count_rounds_by_game(&server)?.len() >= 6).then_some(()))
    })?;
    assert_consistent(&server)
}

#[test]
#[ignore = "cargo xtask soak"]
fn load_of_a_hundred_players_among_a_thousand_machines() -> Result<()> {
    let read_megabytes = |server: &Server| {
        server.run_lua("collectgarbage()")?;
        anyhow::Ok(server.read_resident_bytes()? as f64 / 1e6)
    };
    let (server, players) = start_loaded_server(100, 1000, false)?;
    sleep(Duration::from_secs(20));
    let baseline_megabytes = read_megabytes(&server)?;
    drop((players, server));

    let (server, players) = start_loaded_server(100, 1000, true)?;
    for (at_stations, minutes) in [(false, 10), (true, 1)] {
        if at_stations {
            server.run_lua("testbed.load.build_stations()")?;
        }
        let (mut steps, mut memory) = (Vec::<[f64; 2]>::new(), Vec::new());
        server.run_lua("testbed.load.take_steps()")?;
        for _ in 0..minutes {
            play_for_duration(&players, at_stations, Duration::from_secs(60))?;
            steps.extend(serde_json::from_value::<Vec<[f64; 2]>>(server.run_lua("return testbed.load.take_steps()")?)?);
            memory.push(read_megabytes(&server)? - baseline_megabytes);
        }
        println!("After {minutes} more minute(s), rounds: {:?}", count_rounds_by_game(&server)?);
        for (column, label) in ["CPU time", "with its longest wait"].into_iter().enumerate() {
            let sorted = steps.iter().map(|step| step[column] / 1e3).sorted_by(f64::total_cmp).collect_vec();
            let [median, p99, max] = [50, 99, 100].map(|percent| sorted[(sorted.len() - 1) * percent / 100]);
            println!("{} steps, {label}: median {median:.2} ms, 99th percentile {p99:.2}, max {max:.2}", steps.len());
        }
        println!(
            "MB above the {baseline_megabytes:.1} of the same players without the mod, minute by minute: {memory:.1?}"
        );
    }
    assert_consistent(&server)
}
