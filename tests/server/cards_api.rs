//! `minislots.register_game`, `play_round` and `get_balance`, with the manual's example.

use anyhow::{Context, Result};
use serde_json::json;
use testbed::Server;

use crate::support::*;

const GAMES_LUA: &str = "
    minislots.generous = {minislots.register_game({name = 'generous', bets = {all = {{payout = 1.01}}}})}
    minislots.misspelled = {minislots.register_game({name = 'misspelled', bets = {all = {{payout = 1, wieght = 2}}}})}
    minislots.register_game({name = 'half', min_stake = 1, bets = {all = {{payout = 9, weight = 0}, {payout = 0.5}}}})
    minislots.early = {minislots.get_balance('alice') or 'refused'}
    minislots.register_on_round(function(round)
        minislots.reported = {round.game, round.bet, round.win, round.pos.x, minislots.get_balance(round.player)}
    end)";

#[test]
fn another_mod_plays_rounds_under_all_limits() -> Result<()> {
    let page = include_str!("../../docs/lua-api.md").split_once("## Games of your own").context("the section")?.1;
    let example = page.split("```").nth(1).and_then(|block| block.strip_prefix("lua")).context("the example")?;
    assert!(example.lines().count() < 40);
    let server = Server::builder().with_lua_mod("dice", example).with_lua_mod("games", GAMES_LUA).start()?;
    let alice = server.join("alice")?;
    server.give_items("alice", "currency:minegeld_100")?;

    let result =
        server.run_lua("return minislots.play_round('alice', 'half', 'all', 10.01, {pos = vector.new(7.2, 0, 0)})")?;
    assert_eq!([&result["index"], &result["win"], &result["balance"]], [&json!(2), &json!(5), &json!(94.99)]);
    assert_eq!(server.run_lua("return minislots.reported")?, json!(["half", 10.01, 5, 7, 94.99]));

    alice.run_command("/casino limit 50")?;
    for (call, expected) in [
        ("play_round('alice', 'half', 'all', 0.5)", "minimum bet"),
        ("play_round('alice', 'dice', 'six', 501)", "maximum bet"),
        ("play_round('alice', 'dice', 'six', 60)", "loss limit"),
        ("play_round('alice', 'dice', 'six', -1)", "above zero"),
        ("play_round('alice', 'dice', 'six', 0 / 0)", "not a number"),
        ("play_round('alice', 'dice', 'seven', 1)", "high, six"),
        ("play_round('alice', 'dice', 'six', 1, {owner = 'bob'})", "lacks the funds"),
        ("play_round('alice', 'generous', 'all', 1)", "out of order"),
        ("play_round('bob', 'dice', 'six', 1)", "in the game"),
        ("generous[1], minislots.generous[2]", "bets.all: its RTP of 101.00% is above 100%"),
        ("misspelled[1], minislots.misspelled[2]", "did you mean \"weight\"?"),
    ] {
        let refusal =
            server.run_lua(&format!("local result, refusal = minislots.{call} return not result and refusal"))?;
        assert!(refusal.as_str().is_some_and(|refusal| refusal.contains(expected)), "{call} gave {refusal}");
    }
    let error = server.run_lua("return select(2, pcall(minislots.play_round, 'alice', 'dice', 6, 1))")?;
    assert_eq!(error.as_str().map(|error| error.contains("bet must be a string, not number")), Some(true));
    assert_eq!(
        server.run_lua("return {minislots.early[1], minislots.get_balance('alice')}")?,
        json!(["refused", 94.99])
    );

    alice.send_chat("/dice high 2,50")?;
    alice.sync()?;
    let round = open_ledger(&server)?.list_history("alice", 1)?.remove(0);
    let pips = serde_json::from_str::<serde_json::Value>(&round.detail)?["index"].as_u64().context("an index")?;
    assert_eq!((round.stake.cents(), round.win.cents()), (250, if pips >= 4 { 475 } else { 0 }));
    let expected = format!("The die shows {pips}. You win {}.", round.win);
    assert!(alice.get_chat_history().iter().any(|line| line.contains(&expected) && line.contains("RTP: 95%")));
    assert!(open_ledger(&server)?.run_audit()?.problems.is_empty());
    Ok(())
}
