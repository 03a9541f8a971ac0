//! The RTP that a player is shown is the RTP that their bet gets: no cap cuts a win, and no pool is won too cheaply.

use anyhow::Result;
use minislots::common::Money;
use testbed::Server;

use crate::stations::*;
use crate::support::*;

#[test]
fn mines_refuses_a_wager_whose_first_tile_would_exceed_the_cap_and_cashes_out_before_a_later_one_would() -> Result<()> {
    let server = configure_fast_stations().start()?;
    let alice = join_as_admin(&server, "alice")?;
    alice.run_command("/casinoadmin credit alice 99000")?;
    alice.run_command("/minegameadmin create")?;
    assert_reply(&alice, "/minegame 24 99999", "The largest bet allowed is 4,166.66 Mg.");
    assert_eq!(get_wallet_balance(&server, "alice")?, from_mg(100_000));

    // With 12 mines, 10 Mg pay 18.46 Mg for one tile and 36.92 Mg for two.
    alice.run_command("/minegameadmin set game.max-payout 30")?;
    alice.run_command("/minegameadmin debug on")?;
    alice.run_command("/minegame 12 10")?;
    let hidden_tile = "return core.find_node_near(vector.new(0, 4, 4), 3, 'minislots:station_mines_hidden', true)";
    let tile = server.wait_until(hidden_tile)?;
    alice.punch(["x", "y", "z"].map(|axis| tile[axis].as_i64().unwrap() as _))?;
    alice.wait_for_chat("Cashed out for 18.46 Mg")?;
    assert_consistent(&server)
}

#[test]
fn under_a_maximum_multiplier_the_mines_form_shows_the_rtp_of_the_next_tile() -> Result<()> {
    let server = configure_fast_stations().with_setting("minislots.minegame.game.max-multiplier", 2).start()?;
    let alice = join_as_admin(&server, "alice")?;
    alice.run_command("/minegameadmin create")?;
    alice.run_command("/minegame 24 100")?;
    alice.right_click(FRAME)?;
    // One tile in 25 is safe, and pays 1 + (2 - 1) x 0.96.
    assert!(get_open_form(&alice)?.contains_text("7.84%"), "{:?}", get_open_form(&alice)?.get_texts());
    assert_consistent(&server)
}

#[test]
fn roulette_and_lever_slots_refuse_a_bet_that_could_win_more_than_the_cap() -> Result<()> {
    let server = configure_fast_stations().with_setting("minislots.roulette.betting-seconds", 600);
    let server = server
        .with_setting("minislots.roulette.max-payout", 336)
        .with_setting("minislots.slots.max-payout", 500)
        .start()?;
    let alice = join_as_admin(&server, "alice")?;
    alice.run_command("/slotsadmin create")?;
    wait_until_built(&server)?;
    alice.punch(LEVER)?;
    alice.wait_for_chat("could win more than the limit of 500 Mg. The largest bet allowed is")?;
    assert_eq!(get_wallet_balance(&server, "alice")?, from_mg(1000));

    alice.move_to([0.0, 0.5, -12.0])?;
    alice.run_command("/rouletteadmin create")?;
    assert_reply(&alice, "/roulette green 100", "The largest bet allowed is 10 Mg.");
    assert_reply(&alice, "/roulette green 10", "to win 336 Mg");
    assert_reply(&alice, "/roulette green 1", "The largest bet allowed is 10 Mg.");
    assert_consistent(&server)
}

#[test]
fn machines_that_share_a_pool_win_it_in_proportion_to_their_contributions_in_either_load_order() -> Result<()> {
    for load_order in ["{'high', 'low'}", "{'low', 'high'}"] {
        let machines = format!(
            "for _, name in ipairs({load_order}) do
                 assert(minislots.register_machine({{
                     name = name, symbols = {{'a'}}, lines = {{{{0, 0, 0}}}}, betbuttons = {{name == 'high' and 1000 or 1}},
                     cutover_frames = 0, inter_reel_steps = 0, progressive = {{pool = 'shared', percent = 10, symbol = 'a'}},
                 }}))
             end"
        );
        let mut server = Server::builder().with_lua_mod("shared", &machines).start()?;
        place_cabinet(&server, "low", CABINET_POS)?;
        server.stop()?;
        fund_pool(&server, "shared", Money::from_cents(499_992))?;
        server.restart()?;
        let alice = join_at_cabinet(&server, "alice", 1)?;
        alice.press_button("help")?;
        assert!(get_open_form(&alice)?.contains_text("0.10% of the pool"), "{:?}", get_open_form(&alice)?.get_texts());
        alice.right_click(CABINET_POS)?;
        alice.press_button("spin")?;
        assert_eq!(get_wallet_balance(&server, "alice")?, from_mg(5), "a thousandth of the pool of 5,000 Mg");
    }
    Ok(())
}

#[test]
fn the_log_warns_of_a_capitalized_wild_and_a_pool_that_cannot_be_won() -> Result<()> {
    let machine = "assert(minislots.register_machine({
        name = 'slip', reels = {{'a', 'Wild'}, {'a', 'b'}, {'b'}}, lines = {{0, 0, 0}}, runs = {a = {[2] = 2}},
        progressive = {pool = 'lost', percent = 10, symbol = 'a'},
    }))";
    let server = Server::builder().with_bare_game().with_lua_mod("slip", machine).start()?;
    assert_eq!(server.run_lua("return minislots.par('slip').rtp")?, 0.5);
    assert!(server.read_log().contains("the symbol \"Wild\" is a plain symbol"));
    assert!(server.read_log().contains("missing from reel 3, so the pool can never be won"));
    Ok(())
}
