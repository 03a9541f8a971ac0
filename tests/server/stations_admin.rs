//! The stations' admin commands, and the join gift.

use anyhow::Result;
use minislots::settings::FILE_NAME;
use testbed::{Server, poll_until};

use crate::stations::*;
use crate::support::*;

#[test]
fn each_admin_command_needs_its_own_privilege_and_help_names_its_verbs() -> Result<()> {
    let server = configure_fast_stations().start()?;
    let bob = server.join("bob")?;
    for (command, privilege, verb) in [
        ("mineadmin", "mine_admin", "sethidden"),
        ("rouletteadmin", "roulette_admin", "setselector"),
        ("slotsadmin", "slots_admin", "setwinning"),
        ("minegamesjoin", "server", "message"),
    ] {
        assert_reply(&bob, &format!("/{command} list"), privilege);
        assert_reply(&bob, &format!("/help {command}"), verb);
    }
    server.grant_privileges("bob", "roulette_admin")?;
    assert_reply(&bob, "/rouletteadmin set slots.cost-per-spin 1", "not a setting of Roulette");
    assert_reply(&bob, "/rouletteadmin set join-gift.enabled true", "not a setting of Roulette");
    assert_reply(&bob, "/rouletteadmin set global allow_player_edge true", "only in minetest.conf");
    assert_consistent(&server)
}

#[test]
fn an_invalid_command_reports_its_usage_and_changes_nothing() -> Result<()> {
    let server = configure_fast_stations().start()?;
    let alice = join_as_admin(&server, "alice")?;
    assert_reply(&alice, "/minegame 3 10", "Stand on a Mines station");
    assert_reply(&alice, "/roulette red 10", "Go nearer");
    assert_reply(&alice, "/slotsadmin setwinning default:mese", "No Lever Slots station is near");
    alice.run_command("/minegameadmin create")?;
    alice.move_to([12.0, 0.5, 0.0])?;
    for command in ["create", "set betting-seconds 600", "set max-bet 500"] {
        alice.run_command(&format!("/rouletteadmin {command}"))?;
    }
    alice.move_to([0.0, 0.5, 0.0])?;
    let read_stored_state =
        || open_ledger(&server).unwrap().store.list_records::<serde_json::Value>("stations").unwrap();
    let before = read_stored_state();
    for (command, expected) in [
        ("/minegame", "as in /minegame 3 10"),
        ("/minegame three 10", "whole number"),
        ("/minegame 25 10", "from 1 to 24 mines"),
        ("/minegame 3 -5", "above zero"),
        ("/minegame 3 nan", "not a number"),
        ("/minegame 3 99999999999999999999", "too large"),
        ("/minegame 3 100,000", "the limit of 100,000 Mg. The largest bet allowed is 91,666.67 Mg"),
        ("/minegame 3 1,001", "you have 1,000 Mg"),
        ("/roulette blue 10", "<red|black|green>"),
        ("/roulette red 1.000", "could mean"),
        ("/roulette red 0.5", "minimum bet here is 1 Mg"),
        ("/roulette red 501", "maximum bet here is 500 Mg"),
        ("/minegameadmin", "takes one of: create, remove"),
        ("/minegameadmin craete", "Did you mean create?"),
        ("/minegameadmin help", "setmine [all] <block|reset>"),
        ("/minegameadmin remove 7", "no Mines station \"7\""),
        ("/minegameadmin holo maybe", "holo <on|off>"),
        ("/minegameadmin housewithdraw", "<amount|all>"),
        ("/minegameadmin housewithdraw -1", "above zero"),
        ("/minegameadmin hologramsign", "[remove] <number>"),
        ("/minegameadmin set board.gridsize 3", "Did you mean board.grid-size?"),
        ("/minegameadmin set global board.grid-size 99", "from 2 to 9"),
        ("/minegameadmin set game.house-edge-percent -5", "from 0 to 99"),
        ("/minegameadmin setframe default:nothing", "no block \"default:nothing\""),
        ("/minegameadmin setframe default:sand", "falling block"),
        ("/minegameadmin setframe all default:water_source", "liquid"),
        ("/minegameadmin setframe air", "not a whole, solid cube"),
        ("/minegameadmin set global board.frame-block default:gravel", "falling block"),
        ("/minegameadmin casinoframe default:mese 11", "from 1 to 10"),
        ("/minegameadmin casinoframe mode sometimes", "idle_only"),
        ("/slotsadmin create 9", "3 to 8 reels"),
        ("/slotsadmin create 3 3", "1 or 2 rows"),
        ("/minegamesjoin set lots", "not a number"),
        ("/minegamesjoin perhaps", "true | false"),
    ] {
        assert_reply(&alice, command, expected);
    }
    assert_eq!((read_stored_state(), get_wallet_balance(&server, "alice")?), (before, from_mg(1000)));
    assert!(!server.get_world_directory().join(FILE_NAME).exists());
    assert_consistent(&server)
}

#[test]
fn set_changes_the_nearest_station_or_all_and_both_persist() -> Result<()> {
    let mut server = configure_fast_stations().start()?;
    let alice = join_as_admin(&server, "alice")?;
    assert_reply(&alice, "/slotsadmin set cost-per-spin 20", "is now 20 for the whole server");
    alice.run_command("/slotsadmin create 8 2")?;
    alice.move_to([0.0, 0.5, 30.0])?;
    alice.run_command("/slotsadmin CREATE 4")?;
    assert_reply(&alice, "/slotsadmin set Cost-Per-Spin 1,000", "station 2: cost-per-spin = 1000");
    assert_reply(&alice, "/slotsadmin set global cost-per-spin 30 Mg", "station 2 has its own: 1000");
    assert_reply(&alice, "/slotsadmin set target-return 80", "RTP: 80.00%");
    assert_reply(&alice, "/slotsadmin set", "lever-placement");

    server.restart()?;
    let alice = server.join("alice")?;
    assert_reply(&alice, "/slotsadmin list", "1. At (0,0,0), facing north, 8 x 2. RTP: 9");
    assert_reply(
        &alice,
        "/slotsadmin set cost-per-spin",
        "is 30 for the whole server.\nLever Slots station 2 has its own: 1000",
    );
    assert_reply(&alice, "/slotsadmin set cost-per-spin reset", "cost-per-spin = 30");
    std::fs::write(server.get_world_directory().join(FILE_NAME), "slots.cost-per-spin = 45\nslots.spin-second = 2\n")?;
    for game in ["minegame", "roulette", "slots"] {
        assert_reply(&alice, &format!("/{game}admin reload"), "line 2: There is no setting");
    }
    wait_for_hologram(&server, "alice", |text| text.contains("45 Mg a spin"))?;
    assert_reply(&alice, "/slotsadmin remove 1", "station 1 is removed");
    assert_reply(&alice, "/slotsadmin list", "stations: 1\n2. At (0,0,30)");
    assert_consistent(&server)
}

#[test]
fn limits_that_leave_no_bet_are_refused_with_both_settings_named() -> Result<()> {
    let server = configure_fast_stations().start()?;
    let alice = join_as_admin(&server, "alice")?;
    for command in ["create", "set max-bet 50", "set global max-bet 500", "set global min-bet 50"] {
        assert!(!alice.run_command(&format!("/rouletteadmin {command}"))?.contains("Nothing"), "{command}");
    }
    let read_stored_state = || {
        (
            open_ledger(&server).unwrap().store.list_records::<serde_json::Value>("stations").unwrap(),
            read_settings_file(&server),
        )
    };
    let before = read_stored_state();
    for (command, cause) in [
        (
            "rouletteadmin set global min-bet 501",
            "roulette.min-bet (501 Mg) must not be above roulette.max-bet (500 Mg)",
        ),
        ("rouletteadmin set global min-bet 51", "Roulette station 1: roulette.min-bet (51 Mg) must not be above"),
        ("rouletteadmin set max-bet 49", "Roulette station 1: roulette.min-bet (50 Mg) must not be above"),
        ("rouletteadmin set global max-payout 50", "roulette.min-bet (50 Mg) must be below roulette.max-payout (50"),
        ("slotsadmin set max-payout 100", "slots.cost-per-spin (100 Mg) must be below slots.max-payout (100 Mg)"),
        ("minegameadmin set game.max-payout 0.01", "minegame.game.max-payout (0.01 Mg) must be above the minimum"),
    ] {
        assert_reply(&alice, &format!("/{command}"), &format!("Nothing is changed. {cause}"));
    }
    assert_eq!(read_stored_state(), before);
    assert_consistent(&server)
}

fn read_settings_file(server: &Server) -> String {
    std::fs::read_to_string(server.get_world_directory().join(FILE_NAME)).unwrap_or_default()
}

#[test]
fn a_world_with_conflicting_limits_opens_reports_them_and_can_be_corrected() -> Result<()> {
    let mut server = configure_fast_stations().with_setting("minislots.roulette.betting-seconds", 600).start()?;
    let alice = join_as_admin(&server, "alice")?;
    alice.run_command("/rouletteadmin create")?;
    alice.run_command("/rouletteadmin set max-bet 5")?;
    std::fs::write(server.get_world_directory().join(FILE_NAME), "slots.max-payout = 20\n")?;
    server.set_setting("minislots.roulette.min-bet", 10);
    server.restart()?;
    let alice = server.join("alice")?;
    let conflict = "roulette.min-bet (10 Mg) must not be above roulette.max-bet (5 Mg).";
    for output in [server.read_log(), alice.run_command("/rouletteadmin reload")?] {
        assert!(output.contains(&format!("Roulette station 1: {conflict}")), "{output}");
        assert!(output.contains("slots.cost-per-spin (100 Mg) must be below slots.max-payout (20 Mg)."), "{output}");
    }
    assert_reply(&alice, "/rouletteadmin list", conflict);
    assert_reply(&alice, "/roulette red 10", &format!("until an admin corrects its settings: {conflict}"));
    wait_for_hologram(&server, "alice", |text| text.contains("Out of order"))?;
    assert_reply(&alice, "/rouletteadmin set spin-seconds 2", "spin-seconds = 2");
    assert_reply(&alice, "/rouletteadmin set max-bet reset", "max-bet = none");
    assert_reply(&alice, "/roulette red 10", "You have 10 Mg on red");
    assert_consistent(&server)
}

#[test]
fn each_of_many_players_sees_the_countdown_only_while_in_range() -> Result<()> {
    let server = configure_fast_stations().with_setting("minislots.roulette.betting-seconds", 600).start()?;
    let players = (0..24).map(|number| server.join(&format!("player{number}"))).collect::<Result<Vec<_>>>()?;
    let move_players = |x: f64| players.iter().try_for_each(|player| player.move_to([x, 0.5, 0.0]));
    let wait_for_all_holograms = |predicate: &dyn Fn(&str) -> bool| {
        players.iter().try_for_each(|player| wait_for_hologram(&server, player.get_name(), predicate).map(drop))
    };
    server.run_lua("minislots.build_station('roulette', vector.new(40, 0, 0), 'north')")?;
    for _ in 0..2 {
        move_players(30.0)?;
        let first = wait_for_hologram(&server, "player0", |text| text.contains(" s\n"))?;
        wait_for_hologram(&server, "player0", |text| text != first)?;
        wait_for_all_holograms(&|text| text.contains("Place your bets: 5") && text != first)?;
        move_players(0.0)?;
        wait_for_all_holograms(&str::is_empty)?;
    }
    assert_consistent(&server)
}

#[test]
fn every_block_setting_is_set_for_one_station_or_all_and_reset() -> Result<()> {
    let server = configure_fast_stations().with_setting("minislots.roulette.betting-seconds", 600).start()?;
    let alice = join_as_admin(&server, "alice")?;
    let count_replicas = || {
        server.run_lua("return #core.find_nodes_in_area(vector.new(-9, 0, -9), vector.new(9, 9, 9), 'minislots:station_as_default__mese')")
    };
    for (game, verbs) in [
        ("minegame", vec![("setframe", 24), ("sethidden", 25), ("setsafe", 0), ("setmine", 0)]),
        ("roulette", vec![("setframe", 56), ("setred", 82), ("setblack", 82), ("setgreen", 5), ("setselector", 0)]),
        ("slots", vec![("setouterframe", 16), ("setinnerframe", 6), ("setwinning", 1)]),
    ] {
        alice.run_command(&format!("/{game}admin create"))?;
        wait_until_built(&server)?;
        assert_reply(&alice, &format!("/{game}admin casinoframe off"), "enabled = false");
        for (verb, count) in verbs {
            assert_reply(&alice, &format!("/{game}admin {verb} MESE"), "= default:mese");
            poll_until(verb, || Ok((count_replicas()? == count).then_some(())))?;
            assert_reply(&alice, &format!("/{game}admin {verb} all reset"), "= minislots:station_");
            poll_until("the reset", || Ok((count_replicas()? == 0).then_some(())))?;
        }
        alice.run_command(&format!("/{game}admin remove"))?;
    }
    alice.run_command("/minegameadmin create")?;
    alice.move_to([0.0, 0.5, 30.0])?;
    alice.run_command("/minegameadmin create")?;
    assert_reply(&alice, "/minegameadmin setframe DIAMOND_BLOCK", "= default:diamondblock");
    alice.run_command("/minegameadmin sethidden default:wood")?;
    assert_eq!(
        [get_station_block(&server, TILE)?, get_station_block(&server, [0, 2, 34])?],
        ["mines_hidden", "as_default__wood"]
    );
    assert_reply(&alice, "/minegameadmin sethidden all default:brick", "All Mines stations");
    [TILE, [0, 2, 34]].into_iter().try_for_each(|tile| wait_for_block(&server, tile, "as_default__brick"))?;
    assert_consistent(&server)
}

#[test]
fn the_frames_lights_run_by_their_mode_and_only_changed_nodes_are_sent() -> Result<()> {
    let server = configure_fast_stations().start()?;
    let alice = join_as_admin(&server, "alice")?;
    alice.run_command("/minegameadmin create")?;
    alice.wait_for_block(FRAME)?;
    assert_reply(&alice, "/minegameadmin casinoframe lamp_on 1", "pattern = 1");
    alice.clear_history();
    let changes =
        poll_until("three steps", || Ok(Some(alice.get_node_changes()).filter(|changes| changes.len() >= 6)))?;
    // One lamp of the 24 is lit for each one that is unlit.
    let lit_count = changes[..6].iter().filter(|change| change.name.ends_with("lamp_on")).count();
    assert!((2..=4).contains(&lit_count), "{changes:?}");
    alice.run_command("/minegame 1 1")?;
    assert_eq!(get_station_block(&server, FRAME)?, "mines_frame");
    server.run_lua("core.get_player_by_name('alice'):set_pos(vector.new(40, 0.5, 0))")?;
    alice.wait_for_chat("is returned")?;
    alice.move_to([0.0, 0.5, 0.0])?;
    assert_reply(&alice, "/minegameadmin casinoframe all mode always", "mode = always");
    alice.run_command("/minegame 1 1")?;
    assert!(get_station_block(&server, FRAME)?.starts_with("lamp_"));
    assert_reply(&alice, "/minegameadmin casinoframe reset", "enabled = false");
    assert_consistent(&server)
}

#[test]
fn the_default_chase_runs_on_the_client_and_stops_with_no_player_in_range() -> Result<()> {
    let server = configure_fast_stations().with_setting("minislots.roulette.betting-seconds", 600).start()?;
    let alice = join_as_admin(&server, "alice")?;
    alice.run_command("/rouletteadmin create")?;
    wait_until_built(&server)?;
    let wait_for_corner = |prefix: &str| {
        poll_until(prefix, || Ok(get_station_block(&server, [-7, 0, 7])?.starts_with(prefix).then_some(())))
    };
    for (pattern, period) in [(3, 2), (7, 3), (8, 4)] {
        alice.run_command(&format!("/rouletteadmin casinoframe lamp_on {pattern}"))?;
        for index in 0..5 {
            assert_eq!(
                get_station_block(&server, [index - 7, 0, 7])?,
                format!("loop_chase_{period}_{}", index % period)
            );
        }
    }
    alice.move_to([50.0, 0.5, 0.0])?;
    wait_for_corner("lamp_")?;
    alice.move_to([0.0, 0.5, 0.0])?;
    wait_for_corner("loop_")?;
    alice.run_command("/rouletteadmin set frame-animation.interval-ticks 9")?;
    wait_for_corner("lamp_")?;
    assert_consistent(&server)
}

#[test]
fn the_default_reels_run_on_the_client_until_they_stop() -> Result<()> {
    let server = configure_fast_stations().with_setting("minislots.slots.spin-seconds", 3).start()?;
    let alice = join_as_admin(&server, "alice")?;
    alice.run_command("/slotsadmin create")?;
    alice.punch(LEVER)?;
    let get_middle_column = || (2..=4).map(|y| get_station_block(&server, [0, y, 3])).collect::<Result<Vec<_>>>();
    assert_eq!(get_middle_column()?, ["loop_flash", "loop_reel_3", "loop_flash"]);
    alice.wait_for_chat("The spin cost")?;
    assert!(get_middle_column()?.iter().all(|name| !name.starts_with("loop_") || name == "loop_win"));
    assert_consistent(&server)
}

#[test]
fn a_hologram_respects_range_position_and_occlusion_and_is_never_duplicated() -> Result<()> {
    let mut server = configure_fast_stations().start()?;
    let alice = join_as_admin(&server, "alice")?;
    alice.run_command("/slotsadmin create")?;
    let wait_until_visible =
        |server: &_| wait_for_hologram(server, "alice", |text| text.matches("Lever Slots").count() == 1);
    let wait_until_hidden = |server: &_| wait_for_hologram(server, "alice", str::is_empty);
    alice.move_to([0.0, 0.5, -10.0])?;
    assert!(wait_until_visible(&server)?.contains("RTP: 95.00%"));
    for (hide, show) in [("holo off", "holo on"), ("set hologram-view-range 5", "set hologram-view-range reset")] {
        alice.run_command(&format!("/slotsadmin {hide}"))?;
        wait_until_hidden(&server)?;
        alice.run_command(&format!("/slotsadmin {show}"))?;
        wait_until_visible(&server)?;
    }
    server.run_lua("for y = 1, 9 do core.set_node(vector.new(0, y, -8), {name = 'default:stone'}) end")?;
    alice.run_command("/slotsadmin set hologram.see-through-walls false")?;
    wait_until_hidden(&server)?;
    assert_reply(&alice, "/slotsadmin hologramsign 1", "Right-click the surface");
    alice.right_click([1, 0, -11])?;
    alice.wait_for_chat("is placed")?;
    wait_until_visible(&server)?;

    server.restart()?;
    let alice = server.join("alice")?;
    wait_until_visible(&server)?;
    assert_reply(&alice, "/slotsadmin hologramsign remove 1", "back in its default position");
    wait_until_hidden(&server)?;
    alice.move_to([0.0, 0.5, 0.0])?;
    wait_until_visible(&server)?;
    alice.run_command("/slotsadmin remove")?;
    wait_until_hidden(&server)?;
    assert_consistent(&server)
}

#[test]
fn each_game_has_its_own_house_and_withdrawals_stop_at_zero() -> Result<()> {
    let server = configure_fast_stations().with_setting("minislots.minegame.game.house-edge-percent", 99).start()?;
    let alice = join_as_admin(&server, "alice")?;
    alice.run_command("/minegameadmin create")?;
    // The one safe tile pays 25 Mg, and a mine pays nothing.
    alice.run_command("/minegame 24 100")?;
    alice.punch(TILE)?;
    let payout = get_wallet_balance(&server, "alice")? - from_mg(900);
    let profit = from_mg(100) - payout;
    assert_reply(
        &alice,
        "/minegameadmin housebalance",
        &format!("holds {profit}.\nWagered: 100 Mg. Paid out: {payout}."),
    );
    for game in ["roulette", "slots"] {
        assert_reply(&alice, &format!("/{game}admin housebalance"), "holds 0 Mg");
        assert_reply(&alice, &format!("/{game}admin housewithdraw all"), "nothing to withdraw");
    }
    assert_reply(&alice, "/minegameadmin housewithdraw 30mg", &format!("has {} left", profit - from_mg(30)));
    assert_reply(
        &alice,
        "/minegameadmin housewithdraw 1,000",
        &format!("{} went into your wallet", profit - from_mg(30)),
    );
    assert_eq!(get_wallet_balance(&server, "alice")?, from_mg(1000));
    assert_consistent(&server)
}

#[test]
fn the_join_gift_is_disabled_by_default_and_is_paid_once() -> Result<()> {
    let mut server = configure_fast_stations().start()?;
    let alice = join_as_admin(&server, "alice")?;
    assert_reply(&alice, "/minegamesjoin", "1,000 Mg is off");
    assert_reply(&alice, "/minegamesjoin set 250", "250 Mg is off");
    assert_reply(&alice, "/minegamesjoin TRUE", "is on");
    alice.run_command("/minegamesjoin message Hello %player%, here is %amount% [; # = ü")?;
    for _ in 0..2 {
        server.restart()?;
        let bob = server.join("bob")?;
        bob.sync()?;
        assert_eq!(get_wallet_balance(&server, "bob")?, from_mg(250));
    }
    let alice = server.join("alice")?;
    alice.wait_for_chat("Hello alice, here is 250 Mg [; # = ü")?;
    assert_reply(&alice, "/minegamesjoin false", "is off. Players who have had it: 2");
    assert_reply(&alice, "/minegamesjoin message reset", "Welcome!");
    server.join("carol")?.sync()?;
    assert_eq!(get_wallet_balance(&server, "carol")?, from_mg(0));
    assert_consistent(&server)
}
