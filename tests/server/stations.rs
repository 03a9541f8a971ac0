//! Play at the stations, and the helpers that all station tests share.

use anyhow::Result;
use minislots::common::Money;
use minislots::ledger::{Account, House};
use testbed::{Player, Pos, Server, ServerBuilder, poll_until};

use crate::support::*;

/// The positions in a default Mines station that was built at the origin, facing north.
pub const TILE: Pos = [0, 2, 4];
pub const FRAME: Pos = [0, 1, 4];
/// The lever of a three-reel machine with the same pose.
pub const LEVER: Pos = [2, 3, 2];

/// A server with the minimum durations of all round phases.
pub fn configure_fast_stations() -> ServerBuilder {
    let seconds =
        ["roulette.betting-seconds", "roulette.spin-seconds", "roulette.result-seconds", "slots.spin-seconds"];
    let server =
        seconds.iter().fold(Server::builder(), |server, path| server.with_setting(&format!("minislots.{path}"), 1));
    server.with_setting("minislots.slots.stop-interval-ticks", 2)
}

/// A player with every admin privilege who stands on the origin, facing north, with 1,000 Mg in the wallet.
pub fn join_as_admin(server: &Server, name: &str) -> Result<Player> {
    let admin = server.join(name)?;
    server.grant_privileges(name, "server, mine_admin, roulette_admin, slots_admin")?;
    admin.move_to([0.0, 0.5, 0.0])?;
    admin.set_look_direction(0.0, 0.0)?;
    admin.run_command(&format!("/casinoadmin credit {name} 1000"))?;
    Ok(admin)
}

#[track_caller]
pub fn assert_reply(player: &Player, command: &str, expected: &str) {
    let reply = player.run_command(command).unwrap();
    assert!(reply.contains(expected), "{command}\nreply: {reply}\nexpected: {expected}");
}

/// A node's name, without the prefix `minislots:station_`.
pub fn get_station_block(server: &Server, [x, y, z]: Pos) -> Result<String> {
    let name = server.run_lua(&format!(
        "local pos = vector.new({x}, {y}, {z}) core.load_area(pos) return core.get_node(pos).name"
    ))?;
    Ok(name.as_str().unwrap_or_default().trim_start_matches("minislots:station_").to_owned())
}

/// The lines of text that are on a player's screen.
pub fn read_holograms(server: &Server, player: &str) -> Result<String> {
    let text = server.run_lua(&format!(
        "local lines = {{}}
         for id = 0, 200 do
             local element = core.get_player_by_name('{player}'):hud_get(id)
             if element and element.z_index == -300 then
                 lines[#lines + 1] = (element.name .. element.text):trim()
             end
         end
         return table.concat(lines, '\\n')"
    ))?;
    Ok(testbed::strip_escapes(text.as_str().unwrap_or_default()))
}

/// The number of HUD images whose texture starts with `texture`.
fn count_hud_images(server: &Server, player: &str, texture: &str) -> Result<usize> {
    Ok(serde_json::from_value(server.run_lua(&format!(
        "local count = 0
         for id = 0, 200 do
             local element = core.get_player_by_name('{player}'):hud_get(id)
             count = count + (element and element.text:find('{texture}', 1, true) == 1 and 1 or 0)
         end
         return count"
    ))?)?)
}

pub fn wait_for_hologram(server: &Server, player: &str, predicate: impl Fn(&str) -> bool) -> Result<String> {
    poll_until("a hologram", || Ok(Some(read_holograms(server, player)?).filter(|text| predicate(text))))
}

pub fn wait_for_block(server: &Server, pos: Pos, name: &str) -> Result<()> {
    poll_until(name, || Ok((get_station_block(server, pos)? == name).then_some(())))
}

/// Waits until no station is under construction.
pub fn wait_until_built(server: &Server) -> Result<()> {
    poll_until("construction to finish", || {
        let records = open_ledger(server)?.store.list_records::<serde_json::Value>("stations")?;
        Ok(records.iter().all(|(_, record)| record.get("unfinished").is_none()).then_some(()))
    })
}

fn wait_for_block_change(server: &Server, pos: Pos, old_name: &str) -> Result<String> {
    poll_until("a block to change", || Ok(Some(get_station_block(server, pos)?).filter(|name| name != old_name)))
}

/// Starts games of 100 Mg with two mines until the first tile is safe, for a payout of 104.34 Mg. Returns the
/// balance from before that game.
pub fn start_mines_with_one_safe_tile(server: &Server, player: &Player) -> Result<Money> {
    loop {
        let before = get_wallet_balance(server, player.get_name())?;
        assert_reply(player, "/minegame 2 100", "The game is on");
        player.punch(TILE)?;
        if wait_for_block_change(server, TILE, "mines_hidden")? == "mines_safe" {
            return Ok(before);
        }
    }
}

pub const ONE_TILE_PROFIT: Money = Money::from_cents(434);

#[test]
fn mines_is_cashed_out_by_command_and_at_the_frame_and_only_by_its_player() -> Result<()> {
    let server = configure_fast_stations().start()?;
    let (alice, bob) = (join_as_admin(&server, "alice")?, server.join("bob")?);
    assert_reply(&alice, "/mineadmin create", "Mines station 1 is built. RTP: 96.00%");
    assert_reply(&alice, "/mines 3 10mg", "Mines: 3. Wager: 10 Mg.");
    assert_reply(&alice, "/mine CashOut", "Reveal a tile before");
    assert_reply(&alice, "/mine 3 10", "already in a game");
    for interact in [Player::punch, Player::right_click, Player::dig] {
        interact(&bob, TILE)?;
        bob.wait_for_chat("alice is playing here")?;
    }
    assert_reply(&bob, "/minegame cashout", "not in a game");
    assert_eq!(get_station_block(&server, TILE)?, "mines_hidden");
    server.run_lua("core.get_player_by_name('alice'):set_hp(0)")?;
    alice.wait_for_chat("The wager of 10 Mg is returned")?;
    server.run_lua("core.get_player_by_name('alice'):set_hp(20)")?;

    let before = start_mines_with_one_safe_tile(&server, &alice)?;
    wait_for_hologram(&server, "alice", |text| {
        text.contains("Now: 104.34 Mg (x1.04)") && text.contains("Time left: ")
    })?;
    assert_reply(&alice, "/minegame cashout", "Cashed out for 104.34 Mg (x1.04)");
    assert_eq!(get_wallet_balance(&server, "alice")?, before + ONE_TILE_PROFIT);
    let before = start_mines_with_one_safe_tile(&server, &alice)?;
    alice.clear_history();
    alice.punch(FRAME)?;
    alice.wait_for_chat("Cashed out for 104.34 Mg")?;
    assert_eq!(get_wallet_balance(&server, "alice")?, before + ONE_TILE_PROFIT);
    assert_consistent(&server)
}

#[test]
fn mines_is_won_and_lost_in_its_form() -> Result<()> {
    let server = configure_fast_stations().with_setting("minislots.minegame.board.grid-size", 2).start()?;
    let alice = join_as_admin(&server, "alice")?;
    alice.run_command("/minegameadmin create")?;
    alice.run_command("/minegameadmin set announcements.broadcast-win true")?;
    server.run_lua("rounds = {} minislots.register_on_round(function(round) table.insert(rounds, round.win) end)")?;
    alice.right_click(FRAME)?;
    alice.submit_fields(&[("start", ""), ("mines", "4"), ("amount", "1")])?;
    alice.wait_for_form(|form| form.contains_text("Choose from 1 to 3 mines"))?;
    let mut wins = Vec::new();
    while !(wins.contains(&0.0) && wins.contains(&3.84)) {
        alice.submit_fields(&[("start", ""), ("mines", "3"), ("amount", "1")])?;
        alice.wait_for_form(|form| form.has_field("cashout"))?;
        alice.press_button("tile_2")?;
        let result_form = alice.wait_for_form(|form| form.has_field("start"))?;
        assert!(result_form.contains_text("Board cleared at x3.84") || result_form.contains_text("You lose 1 Mg"));
        wins.push(if result_form.contains_text("clear") { 3.84 } else { 0.0 });
    }
    alice.wait_for_chat("alice wins 3.84 Mg at Mines")?;
    assert_eq!(serde_json::from_value::<Vec<f64>>(server.run_lua("return rounds")?)?, wins);

    let paid = Money::from_cents(384) * wins.iter().filter(|win| **win > 0.0).count() as u32;
    assert_eq!(get_wallet_balance(&server, "alice")?, from_mg(1000 - wins.len() as u64) + paid);
    assert_consistent(&server)
}

#[test]
fn mine_positions_are_sent_to_clients_only_in_debug_mode() -> Result<()> {
    let server = configure_fast_stations().start()?;
    let alice = join_as_admin(&server, "alice")?;
    alice.run_command("/minegameadmin create")?;
    let count_blocks = |name: &str| {
        let area = "vector.new(-3, 1, 4), vector.new(3, 7, 4)";
        server.run_lua(&format!("return #core.find_nodes_in_area({area}, 'minislots:station_{name}')"))
    };
    assert_reply(&alice, "/minegameadmin debug on", "Debug is on");
    assert_reply(&alice, "/minegame 24 4000", "no money moves");
    assert_eq!(count_blocks("mines_mine")?, 24);
    let safe_tile = server.run_lua("local pos = core.find_node_near(vector.new(0, 4, 4), 3, 'minislots:station_mines_hidden', true) return {pos.x, pos.y, pos.z}")?;
    alice.right_click(serde_json::from_value(safe_tile)?)?;
    alice.wait_for_chat("The board is clear")?;
    assert_eq!(get_wallet_balance(&server, "alice")?, from_mg(1000));

    assert_reply(&alice, "/minegameadmin debug off", "Debug is off");
    alice.run_command("/minegame 12 10")?;
    assert_eq!(count_blocks("mines_hidden")?, 25);
    assert_eq!(server.run_lua("return #core.find_nodes_with_meta(vector.new(-3, 0, 0), vector.new(3, 7, 4))")?, 0);
    assert_consistent(&server)
}

#[test]
fn every_interruption_of_mines_cashes_out_the_current_payout() -> Result<()> {
    let mut server = configure_fast_stations().start()?;
    let mut alice = join_as_admin(&server, "alice")?;
    alice.run_command("/minegameadmin create")?;
    for interruption in ["teleport", "leave", "stop", "kill", "remove"] {
        alice.move_to([0.0, 0.5, 0.0])?;
        let before = start_mines_with_one_safe_tile(&server, &alice)?;
        alice.clear_history();
        match interruption {
            "teleport" => drop(server.run_lua("core.get_player_by_name('alice'):set_pos(vector.new(40, 0.5, 0))")?),
            "remove" => assert_reply(&alice, "/minegameadmin remove", "is removed"),
            "leave" => {
                alice.leave();
                poll_until("the cash-out", || Ok((get_wallet_balance(&server, "alice")? > before).then_some(())))?;
                alice = server.join("alice")?;
            }
            _ => {
                if interruption == "kill" {
                    server.kill();
                }
                server.restart()?;
                alice = server.join("alice")?;
            }
        }
        if !["stop", "kill"].contains(&interruption) {
            alice.wait_for_chat("Cashed out for 104.34 Mg")?;
        }
        assert_eq!(get_wallet_balance(&server, "alice")?, before + ONE_TILE_PROFIT, "{interruption}");
    }
    assert_consistent(&server)
}

#[test]
fn a_tile_stays_hidden_while_the_ledger_is_locked_and_the_game_is_cashed_out_after() -> Result<()> {
    let server = configure_fast_stations().start()?;
    let alice = join_as_admin(&server, "alice")?;
    alice.run_command("/minegameadmin create")?;
    let before = start_mines_with_one_safe_tile(&server, &alice)?;
    let lock = rusqlite::Connection::open(server.get_world_directory().join(minislots::store::FILE_NAME))?;
    lock.execute_batch("BEGIN IMMEDIATE")?;
    alice.punch([1, 2, 4])?;
    alice.wait_for_chat("The casino is closed")?;
    assert_eq!(get_station_block(&server, [1, 2, 4])?, "mines_hidden");
    drop(lock);
    alice.wait_for_chat("Cashed out for 104.34 Mg")?;
    assert_eq!(get_wallet_balance(&server, "alice")?, before + ONE_TILE_PROFIT);
    Ok(())
}

#[test]
fn a_round_keeps_the_settings_with_which_it_began() -> Result<()> {
    let server = configure_fast_stations().start()?;
    let alice = join_as_admin(&server, "alice")?;
    alice.run_command("/minegameadmin create")?;
    start_mines_with_one_safe_tile(&server, &alice)?;
    assert_reply(&alice, "/minegameadmin set global game.house-edge-percent 50", "changes when its round is over");
    assert_reply(&alice, "/minegameadmin set board.grid-size 3", "changes when its round is over");
    alice.run_command("/minegameadmin regen")?;
    assert_eq!(get_station_block(&server, TILE)?, "mines_safe");
    assert_reply(&alice, "/minegame cashout", "104.34 Mg");
    wait_for_block_change(&server, [0, 7, 4], "mines_frame")?;
    assert_reply(&alice, "/minegameadmin list", "3 x 3. RTP: 50.00%");
    assert_consistent(&server)
}

#[test]
fn roulette_pays_the_winner_among_many_bets_and_shows_the_cell() -> Result<()> {
    let server = configure_fast_stations()
        .with_setting("minislots.roulette.betting-seconds", 6)
        .with_setting("minislots.roulette.result-seconds", 30)
        .with_setting("minislots.roulette.broadcast-top-winner", true)
        .start()?;
    let alice = join_as_admin(&server, "alice")?;
    let players = ["red", "black", "green"].map(|name| server.join(name).unwrap());
    for player in &players {
        server.give_items(player.get_name(), "currency:minegeld_10")?;
    }
    alice.run_command("/rouletteadmin create")?;
    wait_until_built(&server)?;
    assert_reply(&players[0], "/roulette RED 4", "10 Mg in notes went into your wallet");
    assert_reply(&players[0], "/roulette 6mg red", "You have 10 Mg on red, to win 19.20 Mg");
    assert_reply(&players[1], "/roulette black 10", "You have 10 Mg on black");
    players[2].right_click([1, 0, 1])?;
    players[2].submit_fields(&[("green", ""), ("amount", "10")])?;
    players[2].wait_for_chat("You have 10 Mg on green, to win 336 Mg")?;

    let result = players[0].wait_for_chat("The ball stops on ")?;
    let color = result.trim_start_matches("The ball stops on ").split('.').next().unwrap_or_default();
    assert_reply(&alice, "/roulette red 1", "Betting is closed");
    assert_eq!(get_station_block(&server, [7, 0, 7])?, format!("roulette_{color}"));
    let win = if color == "green" { from_mg(336) } else { Money::from_cents(1920) };
    alice.wait_for_chat(&format!("{color} wins {win} on {color} at Roulette"))?;
    for player in &players {
        assert_eq!(
            get_wallet_balance(&server, player.get_name())?,
            if player.get_name() == color { win } else { Money::ZERO }
        );
    }
    assert_eq!(
        open_ledger(&server)?.get_balance(Account::House(&House::Server("roulette".into())))?,
        from_mg(30) - win
    );
    wait_for_hologram(&server, "alice", |text| {
        text.contains(&format!("{color} wins {win}")) && text.contains("loses 10 Mg")
    })?;
    assert_consistent(&server)
}

#[test]
fn roulette_bets_are_refunded_before_the_draw_and_settled_after_it() -> Result<()> {
    let mut server = configure_fast_stations().with_setting("minislots.roulette.betting-seconds", 600).start()?;
    let alice = join_as_admin(&server, "alice")?;
    alice.run_command("/rouletteadmin create")?;
    alice.run_command("/roulette red 100")?;
    assert_eq!(get_wallet_balance(&server, "alice")?, from_mg(900));
    server.kill();
    server.restart()?;
    assert_eq!(get_wallet_balance(&server, "alice")?, from_mg(1000));

    let alice = server.join("alice")?;
    alice.run_command("/roulette green 100")?;
    assert_reply(&alice, "/rouletteadmin remove", "Your 100 Mg on green is returned");
    for command in ["set global spin-seconds 60", "set global betting-seconds 4", "create"] {
        alice.run_command(&format!("/rouletteadmin {command}"))?;
    }
    alice.run_command("/roulette red 100")?;
    wait_for_hologram(&server, "alice", |text| text.contains("No more bets"))?;
    let won = alice.run_command("/rouletteadmin remove")?.contains("Your 100 Mg on red wins 192 Mg");
    assert_eq!(get_wallet_balance(&server, "alice")?, from_mg(if won { 1092 } else { 900 }));
    assert_consistent(&server)
}

#[test]
fn the_lever_spins_the_reels_and_pays_what_they_show() -> Result<()> {
    let server = configure_fast_stations()
        .with_setting("minislots.slots.blocks.reel-options", "minislots:station_slots_bell")
        .start()?;
    let (alice, bob) = (join_as_admin(&server, "alice")?, server.join("bob")?);
    assert_reply(&alice, "/slotsadmin create", "RTP: 95.00%");
    assert_reply(&alice, "/slotsadmin set cost-per-spin 7", "cost-per-spin = 7");
    bob.right_click(LEVER)?;
    bob.wait_for_chat("You need 7 Mg, but you have 0 Mg")?;
    bob.right_click([0, 1, 3])?;
    let paytable = get_open_form(&bob)?;
    assert!(paytable.contains_text("Only Diamond pays") && paytable.contains_text("7 Mg a spin"));
    let count_images = |name| paytable.get_textures().iter().filter(|texture| *texture == name).count();
    assert_eq!(["minislots_slots_diamond.png", "minislots_slots_bell.png"].map(count_images), [3 + 2, 1]);
    alice.wait_for_block(LEVER)?;
    let (mut won, mut lost) = (false, false);
    while !(won && lost) {
        let before = get_wallet_balance(&server, "alice")?;
        alice.right_click(LEVER)?;
        alice.punch(LEVER)?;
        alice.wait_for_chat("The spin cost 7 Mg")?;
        // Winning symbols blink, so the other symbols are counted.
        let bell_count = (-1..=1).filter(|x| get_station_block(&server, [*x, 3, 3]).unwrap() == "slots_bell").count();
        assert_eq!(
            get_wallet_balance(&server, "alice")? - before + from_mg(7),
            Money::from_cents([3040, 760, 0, 0][bell_count])
        );
        assert_eq!(count_hud_images(&server, "alice", "minislots_slots_bell.png")?, bell_count);
        (won, lost) = (won || bell_count < 2, lost || bell_count >= 2);
    }
    assert!(alice.get_node_changes().iter().any(|change| change.name == "minislots:station_lever_2"));
    assert_consistent(&server)
}

#[test]
fn the_daily_loss_limit_applies_at_every_station() -> Result<()> {
    let server = configure_fast_stations().with_setting("minislots.roulette.betting-seconds", 600).start()?;
    let alice = join_as_admin(&server, "alice")?;
    alice.run_command("/casino limit 50")?;
    for game in ["minegame", "roulette", "slots"] {
        alice.run_command(&format!("/{game}admin create"))?;
        match game {
            "minegame" => alice.send_chat("/minegame 3 51")?,
            "roulette" => alice.send_chat("/roulette red 51")?,
            _ => alice.punch(LEVER)?,
        }
        alice.wait_for_chat("daily loss limit of 50 Mg")?;
        alice.run_command(&format!("/{game}admin remove"))?;
    }
    assert_eq!(get_wallet_balance(&server, "alice")?, from_mg(1000));
    assert_consistent(&server)
}
