//! Notes and vouchers at a cabinet.

use anyhow::Result;
use minislots::common::Money;
use testbed::{Server, Slot};

use crate::support::*;

#[test]
fn cashing_out_with_a_full_inventory_keeps_the_money_in_the_wallet() -> Result<()> {
    let server = configure_server().start()?;
    place_cabinet(&server, "sure", CABINET_POS)?;
    let alice = join_at_cabinet(&server, "alice", 25)?;
    fill_inventory(&server, &alice, "alice")?;
    alice.press_button("cout")?;
    assert!(get_open_form(&alice)?.contains_text("Your inventory is full, so 25 Mg stays in your wallet."));
    assert_eq!(get_wallet_balance(&server, "alice")?, from_mg(25));
    assert_consistent(&server)
}

#[test]
fn a_voucher_is_paid_in_the_fewest_notes_and_the_overflow_stays_in_the_wallet() -> Result<()> {
    let server = configure_server().start()?;
    place_cabinet(&server, "sure", CABINET_POS)?;
    let alice = join_at_cabinet(&server, "alice", 266)?;
    alice.press_button("cout")?;
    let voucher_form = get_open_form(&alice)?;
    let serial =
        alice.get_inventory().find_in_main_list("minislots:voucher").expect("a voucher").1.meta["serial"].clone();
    for text in ["Minislots Casino", "266 Mg", "two hundred sixty-six Minegeld", " UTC", &serial] {
        assert!(voucher_form.contains_text(text), "{text} is not in {:?}", voucher_form.get_texts());
    }
    alice.press_button("notes")?;
    let counts = ["_100", "_50", "_10", "_5", ""]
        .map(|note| alice.get_inventory().count_items(&format!("currency:minegeld{note}")));
    assert_eq!(counts, [2, 1, 1, 1, 1]);

    alice.press_button("cslot")?;
    alice.press_button("insert")?;
    alice.press_button("back")?;
    alice.press_button("cout")?;
    fill_inventory(&server, &alice, "alice")?;
    alice.press_button("cslot")?;
    alice.press_button("notes")?;
    assert!(
        get_open_form(&alice)?
            .contains_text("You got 200 Mg in notes. Your inventory is full, so 66 Mg stays in your wallet.")
    );
    assert_eq!((count_carried_money(&alice), get_wallet_balance(&server, "alice")?), (from_mg(200), from_mg(66)));
    assert_consistent(&server)
}

#[test]
fn the_cash_slot_returns_rejected_items() -> Result<()> {
    let machine = "minislots.register_machine({name = 'limited', symbols = {'a', 'b'}, lines = {{0, 0, 0}},
        runs = {a = {[3] = 7}}, currency_min = 1, currency_max = 10, maxbalance = 35})";
    let server = Server::builder().with_lua_mod("limited", machine).start()?;
    place_cabinet(&server, "limited", CABINET_POS)?;
    let alice = server.join("alice")?;
    let cases = [
        ("currency:minegeld_50", 1, "takes no notes of 50 Mg"),
        ("currency:minegeld_cent_5", 1, "takes no notes of 0.05 Mg"),
        ("currency:minegeld_bundle", 1, "accepts only money"),
        ("minislots:voucher", 1, "does not know that voucher"),
        ("currency:minegeld_10", 5, "You put in 30 Mg. This machine takes no more notes once your wallet holds 35 Mg"),
    ];
    alice.right_click(CABINET_POS)?;
    alice.press_button("cslot")?;
    for (index, (item, count, expected_message)) in cases.into_iter().enumerate() {
        server.give_items("alice", &format!("{item} {count}"))?;
        alice.move_items(Slot::from_main_list(index), Slot::new("current_player", "minislots_cash", 0), 0)?;
        alice.wait_for_form(|form| form.contains_text(expected_message))?;
        alice.wait_for_inventory(|inventory| inventory.find_in_main_list(item).is_some())?;
    }
    assert_eq!(
        (count_carried_money(&alice), get_wallet_balance(&server, "alice")?),
        (Money::from_cents(7005), from_mg(30))
    );
    alice.close_form()?;
    alice.wait_for_inventory(|inventory| inventory.lists.get("minislots_cash").is_none_or(Vec::is_empty))?;
    assert_consistent(&server)
}

#[test]
fn a_bare_game_uses_the_money_that_a_mod_registers() -> Result<()> {
    let coins = "for name, mg in pairs({big = 4, middle = 3, small = 1}) do
        core.register_craftitem('coins:' .. name, {}); minislots.register_money('coins:' .. name, mg) end";
    let server = configure_server().with_bare_game().with_lua_mod("coins", coins).start()?;
    place_cabinet(&server, "sure", CABINET_POS)?;
    let alice = server.join("alice")?;
    server.give_items("alice", "coins:small 2")?;
    alice.right_click(CABINET_POS)?;
    alice.press_button("spin")?;
    wait_until_idle(&alice)?;
    alice.press_button("cout")?;
    alice.press_button("notes")?;
    // A greedy selection would need three coins.
    assert_eq!(
        ["big", "middle", "small"].map(|coin| alice.get_inventory().count_items(&format!("coins:{coin}"))),
        [0, 2, 0]
    );
    assert_consistent(&server)
}
