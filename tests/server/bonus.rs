//! Bonus rounds and the progressive pool.

use anyhow::Result;
use minislots::ledger::Account;

use serde_json::{Value, json};

use crate::houses::list_covers;
use crate::support::*;

/// The digits on each sign in the world.
fn list_sign_digits(server: &testbed::Server) -> Result<Value> {
    server.run_lua(
        "local signs = {}
         for _, object in ipairs(core.get_objects_inside_radius(vector.new(0, 2, 2), 1)) do
             signs[#signs + 1] = table.concat(object:get_properties().textures, '', 3):gsub('%D', '')
         end
         return signs",
    )
}

#[test]
fn free_spins_count_up_and_are_paid_with_their_spin() -> Result<()> {
    let server = configure_server().start()?;
    place_cabinet(&server, "free", CABINET_POS)?;
    let alice = join_at_cabinet(&server, "alice", 10)?;
    alice.press_button("spin")?;
    assert_eq!(get_wallet_balance(&server, "alice")?, from_mg(10 - 1 + 2 + 2 * 6));
    wait_until_idle(&alice)?;
    let find_balance = |text: &str| {
        alice
            .get_form_history()
            .into_iter()
            .find(|form| form.contains_text(text))
            .and_then(|form| read_display(&form, "balance"))
    };
    assert_eq!(find_balance("2 free spins"), Some(from_mg(11)));
    assert_eq!(find_balance("Free spin 1 of 2, wins ×3. Total: 6 Mg"), Some(from_mg(17)));
    assert_eq!(find_balance("Free spin 2 of 2, wins ×3. Total: 12 Mg"), Some(from_mg(23)));
    assert_eq!(read_display(&get_open_form(&alice)?, "win"), Some(from_mg(14)));
    assert_consistent(&server)
}

#[test]
fn wheel_is_one_form_and_a_disconnect_keeps_its_win() -> Result<()> {
    let server = configure_server().start()?;
    place_cabinet(&server, "wheel", CABINET_POS)?;
    let alice = join_at_cabinet(&server, "alice", 10)?;
    alice.press_button("bet_2")?;
    alice.press_button("spin")?;
    let wheel = alice.wait_for_form(|form| form.contains_text("Prize wheel"))?;
    assert!(alice.get_media_names().contains(&wheel.find_elements("model")[0].get_arg(3)));
    assert_eq!(read_display(&wheel, "balance"), Some(from_mg(12)));
    alice.leave();
    assert_eq!(get_wallet_balance(&server, "alice")?, from_mg(12 + 14));
    assert_consistent(&server)
}

#[test]
fn pick_round_waits_for_each_pick_and_ignores_a_repeated_one() -> Result<()> {
    let server = configure_server().start()?;
    place_cabinet(&server, "pick", CABINET_POS)?;
    let alice = join_at_cabinet(&server, "alice", 10)?;
    alice.press_button("spin")?;
    alice.wait_for_form(|form| form.contains_text("Picks left: 2"))?;
    alice.press_button("pick_3")?;
    alice.submit_fields(&[("pick_3", "")])?;
    assert!(get_open_form(&alice)?.contains_text("Picks left: 1"));
    assert_eq!(read_display(&get_open_form(&alice)?, "balance"), Some(from_mg(15)));
    alice.press_button("pick_1")?;
    assert!(!get_open_form(&alice)?.has_field("pick_2"));
    assert_eq!(read_display(&wait_until_idle(&alice)?, "balance"), Some(from_mg(19)));
    assert_consistent(&server)
}

#[test]
fn callback_receives_the_spin_and_returns_the_bonus() -> Result<()> {
    let server = configure_server().start()?;
    place_cabinet(&server, "callback", CABINET_POS)?;
    server.run_lua(
        "function minislots.test_bonus(spin, definition)
            minislots.arguments = {#spin, #spin[1], spin[2][3][1], spin[2][3][2], definition.name}
            return minislots.evaluate('callback', {1, 1, 1}).total + 0.29
        end",
    )?;
    let alice = join_at_cabinet(&server, "alice", 10)?;
    alice.press_button("spin")?;
    assert_eq!(get_wallet_balance(&server, "alice")?.to_plain_string(), "13.29");
    assert_eq!(server.run_lua("return minislots.arguments")?, json!([3, 3, 1, "bonus", "callback"]));
    assert_consistent(&server)
}

#[test]
fn callback_error_or_invalid_result_voids_the_round_and_disables_the_machine() -> Result<()> {
    for (body, cause) in
        [("error('oops')", "oops"), ("return -5", "-5"), ("return 0/0", "NaN"), ("return '9'", "a string")]
    {
        let server = configure_server().start()?;
        place_cabinet(&server, "callback", CABINET_POS)?;
        server.run_lua(&format!("function minislots.test_bonus() {body} end"))?;
        let alice = join_at_cabinet(&server, "alice", 10)?;
        alice.press_button("spin")?;
        assert!(get_open_form(&alice)?.contains_text("Out of order") && !get_open_form(&alice)?.has_field("spin"));
        assert_eq!(get_wallet_balance(&server, "alice")?, from_mg(10));
        assert_eq!(list_covers(&server)?, json!(["minislots_default_cabinet_out_of_order.png"]));
        assert!(
            server.read_log().lines().any(|line| line.contains("initiate_bonus failed") && line.contains(cause)),
            "{body}"
        );
    }
    Ok(())
}

#[test]
fn pool_persists_pays_in_proportion_to_the_bet_and_restarts_from_its_reserve() -> Result<()> {
    // Until the restart, a machine that wins once in 10^9 spins replaces the one that always wins.
    let rare_jackpot = "local strip = {'a'}
        for stop = 2, 1000 do strip[stop] = 'b' end
        assert(minislots.register_machine({
            name = 'pool', symbols = strip, lines = {{0, 0, 0}}, betbuttons = {100}, cutover_frames = 0,
            progressive = {pool = 'test', percent = 10, symbol = 'a'},
        }))";
    let mut server = configure_server()
        .with_lua_mod("rare", rare_jackpot)
        .with_mod_file("rare", "mod.conf", "depends = deterministic_machines")
        .start()?;
    place_cabinet(&server, "pool", CABINET_POS)?;
    let alice = join_at_cabinet(&server, "alice", 101)?;
    alice.press_button("spin")?;
    assert!(wait_until_idle(&alice)?.contains_text("Jackpot: 8 Mg"));
    assert_eq!(list_sign_digits(&server)?, json!(["800"]));

    std::fs::remove_dir_all(server.get_mod_directory("rare"))?;
    server.restart()?;
    let (alice, bob) = (server.join("alice")?, server.join("bob")?);
    testbed::poll_until("the sign", || Ok((list_sign_digits(&server)? == json!(["800"])).then_some(())))?;
    alice.right_click(CABINET_POS)?;
    alice.press_button("spin")?;
    assert!(get_open_form(&alice)?.contains_text("Jackpot: 8 Mg"));
    let celebration = alice.wait_for_form(|form| form.text.contains("banner_jackpot"))?;
    assert!(celebration.contains_text("Jackpot 4 Mg + other wins 1 Mg"), "{:?}", celebration.get_texts());
    alice.press_button("skip")?;
    bob.wait_for_chat("alice won a jackpot of 4 Mg")?;
    // Half of the pool of 8 Mg is won, and half of the reserve of 2 Mg replaces it.
    assert_eq!(
        (get_wallet_balance(&server, "alice")?, open_ledger(&server)?.get_balance(Account::Pool("test"))?),
        (from_mg(5), from_mg(5))
    );
    assert_eq!(list_sign_digits(&server)?, json!(["500"]));
    server.run_lua("core.remove_node(vector.new(0, 1, 2))")?;
    assert_eq!(list_sign_digits(&server)?, json!([]));
    assert_consistent(&server)
}
