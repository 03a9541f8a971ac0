//! The Lua API, and the examples in `docs/lua-api.md`.

use anyhow::Result;
use serde_json::json;
use testbed::{Form, Server};

use crate::support::*;

#[test]
fn a_lua_table_and_a_toml_file_define_the_same_machine() -> Result<()> {
    let machines = "
        minislots.register_machine({
            name = 'table', symbols = {'a', 'b', 'wild', 'scatter', '7'}, lines = {{0, 0, 0, 0}, {-1, 0, 1, 0}},
            betbuttons = {1, 2}, matches = {{3, 'a', nil, {'a', 'b'}}, {2, nil, nil, nil, 'b'}}, wild_doesnt_match = {},
            runs = {[7] = {[1] = 1, [2] = 2}}, runs_at_bet = {[2] = {b = {[4] = 9}}}, scatter_pays = {[3] = 1}, geometry = {},
        })
        minislots.register_machine_file(core.get_modpath('definitions') .. '/file.toml')";
    let file = r#"name = "file"
        symbols = ["a", "b", "wild", "scatter", "7"]
        lines = [[0, 0, 0, 0], [-1, 0, 1, 0]]
        betbuttons = [1, 2]
        matches = [[3, "a", "*", ["a", "b"], "*"], [2, "*", "*", "*", "b"]]
        runs = { 7 = { 1 = 1, 2 = 2 } }
        runs_at_bet = { 2 = { b = { 4 = 9 } } }
        scatter_pays = { 3 = 1 }"#;
    let server = Server::builder()
        .with_bare_game()
        .with_lua_mod("definitions", machines)
        .with_mod_file("definitions", "file.toml", file)
        .start()?;
    let game = minislots::games::reel_slots::mechanics::SlotMachine::from_toml(file)?;
    for bet in [1, 2] {
        let wager = game.create_wager(None, Some(bet))?;
        let (par, spin) = (
            minislots::games::reel_slots::odds::compute_par_sheet(&game, wager),
            game.evaluate_spin(&game.parse_stops(&[1.0, 3.5, 3.0, 2.0])?, wager),
        );
        for name in ["table", "file"] {
            let rtp = server.run_lua(&format!("return minislots.par('{name}', nil, {bet}).rtp"))?;
            assert!((rtp.as_f64().unwrap_or_default() - par.rtp.unwrap_or_default()).abs() < 1e-12);
            assert_eq!(
                server.run_lua(&format!("return minislots.evaluate('{name}', {{1, 3.5, 3, 2}}, 2, {bet}).total"))?,
                spin.total
            );
        }
    }
    assert_eq!(server.run_lua("return {minislots.registered_machines.table.betbuttons[2], minislots.registered_machines.file.betbuttons[2]}")?, json!([2, 2]));
    Ok(())
}

#[test]
fn an_invalid_argument_raises_a_string_error_that_names_it() -> Result<()> {
    let server = Server::builder().with_bare_game().start()?;
    for (call, cause) in [
        ("evaluate('golden7', {1, 1, 1})", "did you mean \"golden7s\"?"),
        ("evaluate('golden7s', {1, 1})", "needs 3 stops, not 2"),
        ("evaluate('golden7s', {1, 1, 17})", "reel 3 has the stops 1 to 16"),
        ("evaluate('golden7s', {1, 1, '2'})", "each stop must be a number"),
        ("evaluate('golden7s', {1, 1, 1}, 1.5)", "lines must be a whole number, not 1.5"),
        ("par('golden7s', 1, '12')", "bet must be a whole number, not a string"),
        ("par('golden7s', 1, -5)", "bet must be a whole number, not -5"),
        ("par('golden7s', 10)", "lines must be from 1 to 9"),
        ("formspec('golden7s', {coordinates = 'polar'})", "\"real\" or \"legacy\""),
        ("register_money('a:b', 0.001)", "whole hundredths"),
        ("register_on_round(5)", "must be a function"),
        ("register_machine({})", "only while mods load"),
    ] {
        let error = server.run_lua(&format!("return select(2, pcall(function() local _ = minislots.{call} end))"))?;
        assert!(error.as_str().is_some_and(|error| error.contains(cause)), "{call} gave {error}");
    }
    Ok(())
}

#[test]
fn formspec_returns_the_main_screen_in_either_coordinate_system() -> Result<()> {
    let server = Server::builder().with_bare_game().start()?;
    let render_form = |coordinates: &str| -> Result<Form> {
        let text = server.run_lua(&format!(
            "return minislots.formspec('golden7s', {{stops = {{4, 4, 9}}, coordinates = '{coordinates}'}})"
        ))?;
        Ok(Form { name: String::new(), text: text.as_str().unwrap_or_default().to_owned() })
    };
    let (real, legacy) = (render_form("real")?, render_form("legacy")?);
    assert_eq!(real.get_textures().iter().filter(|texture| texture.ends_with("symbol_cherry.png")).count(), 2);
    assert_eq!((real.get_textures(), real.get_field_names()), (legacy.get_textures(), legacy.get_field_names()));
    assert!(legacy.text.contains("real_coordinates[false]"));
    Ok(())
}

#[test]
fn round_callbacks_receive_the_report_and_cannot_modify_or_abort_the_round() -> Result<()> {
    let listeners = "
        minislots.register_on_round(function(round) round.win = 999; error('a broken listener') end)
        minislots.register_on_round(function(round) minislots.last_round = round end)";
    let server = configure_server().with_lua_mod("listeners", listeners).start()?;
    place_cabinet(&server, "sure", CABINET_POS)?;
    let alice = join_at_cabinet(&server, "alice", 10)?;
    alice.press_button("spin")?;
    let pos = json!({"x": 0, "y": 1, "z": 2});
    let expected_round =
        json!({"player": "alice", "game": "sure", "pos": pos, "bet": 1, "win": 5, "jackpot": 0, "stops": [1, 1, 1]});
    assert_eq!(server.wait_until("return minislots.last_round")?, expected_round);
    assert_eq!(read_display(&wait_until_idle(&alice)?, "balance"), Some(from_mg(14)));
    assert!(server.read_log().contains("a broken listener"));
    Ok(())
}

#[test]
fn the_documented_examples_run() -> Result<()> {
    let page = include_str!("../../docs/lua-api.md");
    let examples: Vec<_> = page.split("```lua").skip(1).filter_map(|block| block.split("```").next()).collect();
    let machine = "name = 'from_file'\nsymbols = ['a', 'b']\nlines = [[0, 0, 0]]\nruns = { a = { 3 = 7 } }";
    let init = format!("core.register_craftitem('mycasino:chip', {{}})\n{}", examples.concat());
    let server =
        Server::builder().with_lua_mod("mycasino", &init).with_mod_file("mycasino", "machine.toml", machine).start()?;
    assert_eq!(server.run_lua("return minislots.registered_machines.from_file.name")?, "from_file");
    place_cabinet(&server, "orchard", CABINET_POS)?;
    let alice = server.join("alice")?;
    server.give_items("alice", "mycasino:chip 2")?;
    alice.right_click(CABINET_POS)?;
    assert_eq!(read_display(&get_open_form(&alice)?, "balance"), Some(from_mg(5)));
    alice.press_button("spin")?;
    alice.close_form()?;
    // The fixed bonus of the example makes its smallest bet the one with the highest RTP.
    testbed::poll_until("the callback", || Ok(server.read_log().contains("alice bet 1 Mg on orchard").then_some(())))?;
    assert!(!server.read_log().contains("disabled wagers"));
    assert_consistent(&server)
}
