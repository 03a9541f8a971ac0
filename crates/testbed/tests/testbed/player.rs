use std::thread;

use anyhow::Result;
use serde_json::{Value, json};
use testbed::{NodeChange, Slot};

use crate::configure_kiosk_server;

#[test]
fn player_places_uses_and_digs_node() -> Result<()> {
    let server = configure_kiosk_server().start()?;
    let (alice, bob, pos) = (server.join("alice")?, server.join("bob")?, [2, 1, 0]);
    bob.wait_for_block(pos)?;
    server.give_items("alice", "kiosk:coin")?;
    server.give_items("alice", "kiosk:kiosk")?;
    alice.wield_item("kiosk:kiosk")?;
    alice.place(pos)?;
    assert_eq!(alice.get_inventory().count_items("kiosk:kiosk"), 0);

    alice.right_click(pos)?;
    assert!(alice.wait_for_form(|form| form.name == "kiosk:menu")?.contains_text("Hello, alice"));
    assert!(alice.press_button("steal").is_err());
    alice.press_button("buy")?;
    alice.press_button("done")?;
    assert_eq!(alice.get_open_form(), None);
    alice.punch(pos)?;
    assert_eq!(server.run_lua("return kiosk.events")?, json!([{"buy": ""}, {"done": "", "quit": "true"}, "punch"]));
    alice.dig(pos)?;
    assert_eq!(alice.get_inventory().count_items("kiosk:kiosk"), 1);

    bob.sync()?;
    let create_change = |name: &str, param2| NodeChange { pos, name: name.into(), param2 };
    assert_eq!(bob.get_node_changes(), [create_change("kiosk:kiosk", 1), create_change("air", 0)]);
    assert_eq!(
        (bob.get_sounds()[0].name.as_str(), bob.get_sounds()[0].position),
        ("kiosk_bell", Some([2.0, 1.0, 0.0]))
    );
    assert_eq!(bob.get_form_history(), []);
    Ok(())
}

#[test]
fn player_sends_pose_and_applies_teleport() -> Result<()> {
    let server = configure_kiosk_server().start()?;
    let alice = server.join("alice")?;
    alice.move_to([20.0, 0.5, -7.0])?;
    alice.look_at([10, 2, -7])?;
    alice.set_sneaking(true)?;
    let pose_lua = "local p = core.get_player_by_name('alice')
        return {p:get_pos(), vector.round(p:get_look_dir()).x, p:get_player_control().sneak}";
    assert_eq!(server.run_lua(pose_lua)?, json!([{"x": 20, "y": 0.5, "z": -7}, -1, true]));
    server.run_lua("core.get_player_by_name('alice'):set_pos(vector.new(1, 2, 3))")?;
    alice.sync()?;
    assert_eq!(alice.get_position(), [1.0, 2.0, 3.0]);
    Ok(())
}

#[test]
fn items_keep_their_metadata_and_move_into_a_detached_inventory() -> Result<()> {
    let server = configure_kiosk_server().start()?;
    let alice = server.join("alice")?;
    server.run_lua(
        "local coins = ItemStack('kiosk:coin 5') coins:get_meta():set_string('mint', 'Café \"7\"')
        testbed.give('alice', coins:to_string())",
    )?;
    alice.move_items(Slot::from_main_list(0), Slot::from_detached("till", "coins", 0), 2)?;
    let inventory = alice.get_inventory();
    let (slot, coins) = inventory.find_in_main_list("kiosk:coin").expect("coins remain in the main list");
    assert_eq!((slot, coins.count, coins.meta["mint"].as_str()), (0, 3, "Café \"7\""));
    assert_eq!(
        alice
            .get_detached_inventory("till")
            .expect("the detached inventory is sent to every player")
            .count_items("kiosk:coin"),
        2
    );
    alice.drop_items(Slot::from_main_list(0), 0)?;
    assert_eq!(alice.get_inventory().iter_items().count(), 0);
    Ok(())
}

#[test]
fn chat_is_received_with_escapes_stripped() -> Result<()> {
    let server = configure_kiosk_server().start()?;
    let (alice, bob) = (server.join("alice")?, server.join("bob")?);
    assert_eq!(alice.run_command("/price Café")?, "Café costs 5 Mg");
    assert!(alice.run_command("/time 1:00")?.contains("settime"));
    server.grant_privileges("alice", "settime")?;
    assert_eq!(alice.run_command("/time 1:00")?, "Time of day changed.");
    alice.send_chat("good luck")?;
    assert_eq!(bob.wait_for_chat("luck")?, "<alice> good luck");
    Ok(())
}

#[test]
fn split_messages_and_bursts_arrive_complete_and_in_order() -> Result<()> {
    let server = configure_kiosk_server().start()?;
    let alice = server.join("alice")?;
    alice.reset_byte_count();
    server.run_lua("core.show_formspec('alice', 'long', ('0123456789'):rep(10000))")?;
    assert_eq!(alice.wait_for_form(|_| true)?.text, "0123456789".repeat(10000));
    assert!((100_000..200_000).contains(&alice.get_bytes_received()), "{}", alice.get_bytes_received());

    let values: Vec<_> = (0..500).map(|number| format!("{number} ").repeat(number)).collect();
    alice.set_nonblocking(true);
    values.iter().try_for_each(|value| alice.submit_fields(&[("v", value)]))?;
    alice.sync()?;
    assert!(
        server.run_lua("return kiosk.events")? == values.iter().map(|value| json!({"v": value})).collect::<Value>()
    );
    Ok(())
}

#[test]
fn inventory_persists_across_rejoin_and_restart() -> Result<()> {
    let mut server = configure_kiosk_server().start()?;
    let alice = server.join("Alice")?;
    server.give_items("Alice", "kiosk:coin 9")?;
    alice.leave();
    let alice = server.join("Alice")?;
    server.restart()?;
    assert!(alice.sync().is_err() && !alice.is_connected());
    let alice = server.join("Alice")?;
    assert_eq!(alice.get_inventory().count_items("kiosk:coin"), 9);

    alice.drop_connection();
    server.join("bob")?.leave();
    server.wait_until("return not core.get_player_by_name('bob')")?;
    assert_eq!(server.run_lua("return core.get_player_by_name('Alice') ~= nil")?, true);
    Ok(())
}

#[test]
fn hundred_players_connect_concurrently() -> Result<()> {
    let server = &configure_kiosk_server().start()?;
    let players = thread::scope(|scope| {
        let join_threads: Vec<_> =
            (0..100).map(|number| scope.spawn(move || server.join(&format!("p{number}")))).collect();
        join_threads
            .into_iter()
            .map(|thread| thread.join().expect("joining does not panic"))
            .collect::<Result<Vec<_>>>()
    })?;
    assert_eq!(server.run_lua("core.chat_send_all('doors close') return #core.get_connected_players()")?, 100);
    players.iter().try_for_each(|player| player.wait_for_chat("doors close").map(drop))
}
