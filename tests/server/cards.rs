//! Blackjack and video poker in a real server.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::thread::scope;

use anyhow::{Context, Result};
use serde_json::json;
use testbed::{Player, Pos, Server};

use crate::support::*;

const COUNT_CARDS_LUA: &str = "
    local count = 0
    for _, entity in pairs(core.luaentities) do
        count = count + (entity.name == 'minislots:card' and entity.object:get_pos() and 1 or 0)
    end
    return count";

fn join_at_game(server: &Server, name: &str, pos: Pos) -> Result<Player> {
    let player = server.join(name)?;
    server.give_items(name, "currency:minegeld_100 50")?;
    player.move_to([pos[0].into(), 0.5, 0.0])?;
    player.right_click(pos)?;
    Ok(player)
}

/// Returns the first of `buttons` that the player is offered.
fn wait_for_button<'a>(player: &Player, buttons: &[&'a str]) -> Result<&'a str> {
    let find_button = |form: testbed::Form| buttons.iter().copied().find(|button| form.has_field(button));
    testbed::poll_until(&format!("one of {buttons:?}"), || Ok(player.get_open_form().and_then(find_button)))
}

/// Bets, and then presses the first offered one of `choices` until the round ends. Returns the buttons pressed.
fn play_round<'a>(player: &Player, choices: &[&'a str]) -> Result<Vec<&'a str>> {
    let (buttons, mut pressed) = ([choices, &["deal"]].concat(), Vec::new());
    wait_for_button(player, &["deal"])?;
    player.press_button("deal")?;
    loop {
        match wait_for_button(player, &buttons)? {
            "deal" => return Ok(pressed),
            "hit" if pressed.contains(&"hit") => pressed.push("stand"),
            button => pressed.push(button),
        }
        player.press_button(pressed[pressed.len() - 1])?;
    }
}

#[test]
fn two_players_share_a_table_and_mods_register_card_games() -> Result<()> {
    let games = "
        minislots.register_machine({game = 'blackjack', name = 'single_deck', decks = 1, betbuttons = {1, 2}})
        minislots.card_error = select(2, minislots.register_machine({game = 'video_poker', name = 'invalid', pays = {flash = 6}}))";
    let server = Server::builder().with_lua_mod("games", games).start()?;
    for (x, game) in (0..).step_by(3).zip(["blackjack", "jacks_or_better", "single_deck"]) {
        place_cabinet(&server, game, [x, 1, 2])?;
    }
    let carol = join_at_game(&server, "carol", [3, 1, 2])?;
    let players = [join_at_game(&server, "alice", CABINET_POS)?, join_at_game(&server, "bob", CABINET_POS)?];
    scope(|scope| {
        let threads =
            players.each_ref().map(|player| scope.spawn(|| play_round(player, &["decline_insurance", "stand"])));
        threads.into_iter().try_for_each(|thread| thread.join().expect("a player does not panic").map(drop))
    })?;
    assert!(
        get_open_form(&players[0])?.text.contains("bob: 2") && server.run_lua(COUNT_CARDS_LUA)?.as_u64() >= Some(6)
    );
    players.iter().try_for_each(Player::close_form)?;
    assert_eq!(server.run_lua(COUNT_CARDS_LUA)?, 0);

    assert_eq!(play_round(&carol, &["draw"])?, ["draw"]);
    let rounds = open_ledger(&server)?.list_rounds_after(0, 10)?;
    assert_eq!(
        rounds.iter().map(|round| round.game.as_str()).collect::<Vec<_>>(),
        ["blackjack", "blackjack", "jacks_or_better"]
    );
    assert_eq!(get_wallet_balance(&server, "carol")?, from_mg(4999) + rounds[2].win);

    testbed::poll_until("the refusal", || Ok(server.read_log().contains("single_deck is out of order").then_some(())))?;
    carol.right_click([6, 1, 2])?;
    assert!(!get_open_form(&carol)?.has_field("deal") && get_open_form(&carol)?.text.contains("out of order"));
    let lua = "return {minislots.par('single_deck').playable, minislots.registered_card_games.blackjack.decks,
        minislots.card_error:find('did you mean \"flush\"') ~= nil}";
    assert_eq!(server.run_lua(lua)?, json!([false, 6, true]));
    assert!(open_ledger(&server)?.run_audit()?.problems.is_empty() && !server.read_log().contains("stack traceback"));
    Ok(())
}

#[test]
#[ignore = "cargo xtask soak"]
fn events_of_every_card_action_end_in_a_win_a_push_and_a_loss() -> Result<()> {
    // Hit, stand, double, split, insurance and a poker draw each have three results, and a surrender loses.
    const EXPECTED_COUNT: usize = 19;
    let (server, seen) = (&Server::builder().with_setting("max_users", 30).start()?, &Mutex::new(BTreeSet::new()));
    let play_rounds = |index: i16| -> Result<()> {
        let (name, pos) = (format!("player{index}"), [index - 8, 1, 2]);
        place_cabinet(server, if index == 0 { "jacks_or_better" } else { "blackjack" }, pos)?;
        let player = join_at_game(server, &name, pos)?;
        let preferred = ["stand", "hit", "double", "surrender"][index as usize % 4];
        for _ in 0..200 {
            let buttons = play_round(&player, &["draw", "insure", "split", preferred, "stand"])?;
            let round = open_ledger(server)?.list_history(&name, 1)?.pop().context("the round is in the ledger")?;
            let (mut seen, sign) = (seen.lock().expect("no panic"), (round.win - round.stake).cents().signum());
            seen.extend(buttons.into_iter().map(|button| (button, if button == "surrender" { -1 } else { sign })));
            if seen.len() == EXPECTED_COUNT {
                break;
            }
        }
        Ok(())
    };
    scope(|scope| {
        let threads: Vec<_> = (0..16).map(|index| scope.spawn(move || play_rounds(index))).collect();
        threads.into_iter().try_for_each(|thread| thread.join().expect("a player does not panic"))
    })?;
    println!("{} rounds", open_ledger(server)?.list_rounds_after(0, u32::MAX)?.len());
    assert_eq!(seen.lock().expect("no panic").len(), EXPECTED_COUNT, "{seen:?}");
    assert_consistent(server)
}
