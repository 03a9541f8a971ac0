//! Times building, playing and administering each station, at its default and maximum sizes.

use anyhow::{Context, Result};
use testbed::Pos;

use super::action_timer::{ActionTimer, PLAYER_NAME};

pub fn time_mines(timer: &ActionTimer) -> Result<()> {
    let size_setting = format!("minegame.board.grid-size {}", timer.size.select(5, 9));
    build_station(timer, "minegameadmin", "", &[&size_setting, "minegame.board.reset-delay-seconds 1"])?;
    let tile = find_nearest_node(timer, "mines_hidden")?;
    timer.time_command("/minegame <mines> <wager>", "/minegame 1 10", "The game is on")?;
    timer.time_action("Mines: punch a tile", |player| player.punch(tile))?;
    // The tile may have been the mine.
    timer.time_action("`/minegame cashout`", |player| player.run_command("/minegame cashout"))?;
    timer.time_action("Mines: each step until the board is reset", |_| sleep_and_sync(timer, 1.5))?;
    timer.time_action("Mines: open the form", |player| player.right_click(tile))?;
    timer.time_action("Mines: start from the form", |player| {
        player.submit_fields(&[("start", ""), ("mines", "1"), ("amount", "10")])
    })?;
    timer.time_button("Mines: click a tile", "tile_1")?;
    timer.run_untimed(|player| player.run_command("/minegame cashout").and_then(|_| sleep_and_sync(timer, 1.5)))?;
    time_admin_commands(timer, "minegameadmin", "setframe")
}

pub fn time_roulette(timer: &ActionTimer) -> Result<()> {
    let size = format!("roulette.board-size {}", timer.size.select(13, 41));
    let duration_settings = ["roulette.betting-seconds 3", "roulette.spin-seconds 1", "roulette.result-seconds 1"];
    build_station(timer, "rouletteadmin", "", &[&[size.as_str()], &duration_settings[..]].concat())?;
    let cell = find_nearest_node(timer, "roulette_red")?;
    // Wait for a new round, so that betting stays open for the bets below.
    for expected in ["Betting is closed", "to win"] {
        let place_bet = || timer.run_untimed(|player| player.run_command("/roulette green 1"));
        testbed::poll_until(expected, || {
            sleep_and_sync(timer, 0.2).and_then(|()| Ok(place_bet()?.contains(expected).then_some(())))
        })?;
    }
    timer.time_action("Roulette: open the form", |player| player.right_click(cell))?;
    timer.time_action("Roulette: bet from the form", |player| {
        player.submit_fields(&[("black", ""), ("amount", "10")])
    })?;
    timer.time_command("/roulette <colour> <amount>", "/roulette red 10", "to win")?;
    timer.time_action("Roulette: each step of a round", |_| sleep_and_sync(timer, 6.0))?;
    for size in [timer.size.select("9", "21"), "reset"] {
        time_map_command(
            timer,
            "/rouletteadmin set board-size",
            &format!("/rouletteadmin set board-size {size}"),
            "board-size =",
        )?;
    }
    time_admin_commands(timer, "rouletteadmin", "setframe")
}

pub fn time_lever_slots(timer: &ActionTimer) -> Result<()> {
    let duration_settings = ["slots.spin-seconds 1", "slots.stop-interval-ticks 2", "slots.result-seconds 1"];
    build_station(timer, "slotsadmin", timer.size.select("3 1", "8 2"), &duration_settings)?;
    let lever = find_nearest_node(timer, "lever")?;
    timer.time_action("Lever Slots: pull the lever", |player| player.punch(lever))?;
    timer.time_action("Lever Slots: each step of a round", |_| sleep_and_sync(timer, 3.0))?;
    time_admin_commands(timer, "slotsadmin", "setouterframe")
}

fn build_station(timer: &ActionTimer, command: &str, size: &str, settings: &[&str]) -> Result<()> {
    timer.server.grant_privileges(PLAYER_NAME, "mine_admin, roulette_admin, slots_admin")?;
    timer.run_untimed(|player| player.move_to([0.0, 0.5, 0.0]))?;
    for setting in settings {
        timer.time_command("/…admin set global", &format!("/{command} set global {setting}"), "is now")?;
    }
    time_map_command(timer, &format!("/{command} create"), &format!("/{command} create {size}"), "is built")
}

/// Times a command and the subsequent server steps that update the map.
fn time_map_command(timer: &ActionTimer, label: &str, line: &str, expected: &str) -> Result<()> {
    timer.time_command(label, line, expected)?;
    timer.time_action(&format!("`{label}`"), |_| sleep_and_sync(timer, timer.size.select(1.0, 4.0)))
}

fn time_admin_commands(timer: &ActionTimer, command: &str, cosmetic: &str) -> Result<()> {
    let block = format!("{cosmetic} default:goldblock");
    for (subcommand, line, expected) in [
        ("list", "list", "stations: 1"),
        ("housebalance", "housebalance", "holds"),
        ("housewithdraw", "housewithdraw 1", "house"),
        ("reload", "reload", "reloaded"),
    ] {
        timer.time_command(&format!("/…admin {subcommand}"), &format!("/{command} {line}"), expected)?;
    }
    for (subcommand, line, expected) in [
        ("holo", "holo off", "is now"),
        ("casinoframe", "casinoframe default:meselamp 3", "= default:meselamp"),
        ("set<part>", &block, "= default:goldblock"),
    ] {
        time_map_command(timer, &format!("/…admin {subcommand}"), &format!("/{command} {line}"), expected)?;
    }
    time_map_command(timer, &format!("/{command} regen"), &format!("/{command} regen"), "rebuilt")?;
    time_map_command(timer, &format!("/{command} remove"), &format!("/{command} remove"), "removed")?;
    timer.run_untimed(|player| player.run_command(&format!("/{command} holo on"))).map(drop)
}

/// The position of the station node nearest to the player whose name contains `block`.
fn find_nearest_node(timer: &ActionTimer, block: &str) -> Result<Pos> {
    let code = format!(
        "local names = {{}}
         for name in pairs(core.registered_nodes) do
             names[#names + 1] = name:find('^minislots:.*{block}') and name
         end
         local pos = core.find_node_near(vector.zero(), 16, names, true)
         return pos and {{pos.x, pos.y, pos.z}}"
    );
    serde_json::from_value(timer.server.wait_until(&code)?).with_context(|| format!("the station has no {block}"))
}

fn sleep_and_sync(timer: &ActionTimer, seconds: f64) -> Result<()> {
    std::thread::sleep(std::time::Duration::from_secs_f64(seconds));
    timer.player.sync()
}
