//! `/casino` and `/casinoadmin`.

use anyhow::Result;
use minislots::ledger::Ledger;
use minislots::store::FILE_NAME;
use testbed::Server;

use crate::support::*;

#[test]
fn casino_shows_the_balance_the_history_and_the_top_wins() -> Result<()> {
    let server = configure_server().start()?;
    place_cabinet(&server, "sure", CABINET_POS)?;
    let alice = join_at_cabinet(&server, "alice", 10)?;
    alice.press_button("spin")?;
    wait_until_idle(&alice)?;
    assert!(alice.run_command("/casino BALANCE")?.contains("Wallet: 14 Mg. Bet so far: 1 Mg. Won: 5 Mg."));
    assert!(alice.run_command("/casino history")?.contains("sure: bet 1 Mg, won 5 Mg"));
    assert!(server.join("bob")?.run_command("/casino top")?.contains("1. alice won 5 Mg on sure"));
    assert_eq!(alice.run_command("/casino")?, "");
    assert!(["won 5 Mg", "1. alice"].iter().all(|text| get_open_form(&alice).unwrap().contains_text(text)));
    assert!(alice.run_command("/casino frobnicate")?.contains("Type: /casino [balance"));
    Ok(())
}

#[test]
fn every_building_block_is_craftable_and_the_cashiers_desk_opens_the_casino_form() -> Result<()> {
    let server = Server::builder().start()?;
    let craftable_count = server.run_lua(
        "local count, examples = 0, {['group:wool'] = 'wool:white', ['group:wood'] = 'default:wood'}
         for name, node in pairs(core.registered_nodes) do
             if node.groups.minislots_decor then
                 local recipe, items = assert(core.get_all_craft_recipes(name), name)[1], {}
                 for index = 1, 3 * recipe.width do items[index] = examples[recipe.items[index]] or recipe.items[index] or '' end
                 local output = core.get_craft_result({method = 'normal', width = recipe.width, items = items})
                 count = count + (output.item:get_name() == name and 1 or 0)
             end
         end
         return count",
    )?;
    assert_eq!(craftable_count, 13);
    place_cabinet(&server, "cashier_desk", CABINET_POS)?;
    let alice = join_at_cabinet(&server, "alice", 10)?;
    alice.press_button("deposit")?;
    assert_eq!((count_carried_money(&alice), get_wallet_balance(&server, "alice")?), (from_mg(0), from_mg(10)));
    assert_consistent(&server)
}

#[test]
fn casino_deposits_and_cashes_out() -> Result<()> {
    let server = Server::builder().start()?;
    let alice = server.join("alice")?;
    server.give_items("alice", "currency:minegeld_100 15")?;
    assert!(alice.run_command("/casino deposit 1,000")?.contains("Wallet: 1,000 Mg"));
    assert!(alice.run_command("/casino deposit 501")?.contains("you have 1,500 Mg"));
    assert!(alice.run_command("/casino cashout notes 10.25mg")?.contains("You got 10.25 Mg in notes."));
    assert!(alice.run_command("/casino cashout 5000")?.contains("there is only 989.75 Mg"));
    assert!(alice.run_command("/casino cashout")?.contains("voucher for 989.75 Mg"));
    assert!(alice.run_command("/casino deposit")?.contains("Wallet: 1,500 Mg"));
    for (input, cause) in
        [("-5", "above zero"), ("lots", "not a number"), ("1e30", "not a number"), ("1.500", "could mean")]
    {
        assert!(alice.run_command(&format!("/casino cashout {input}"))?.contains(cause), "{input}");
    }
    alice.run_command("/casino cashout notes")?;
    assert_eq!((count_carried_money(&alice), get_wallet_balance(&server, "alice")?), (from_mg(1500), from_mg(0)));
    assert_consistent(&server)
}

#[test]
fn a_daily_loss_limit_applies_immediately_and_an_increase_is_delayed() -> Result<()> {
    let server = configure_server().start()?;
    place_cabinet(&server, "never", CABINET_POS)?;
    let alice = join_at_cabinet(&server, "alice", 10)?;
    assert!(alice.run_command("/casino limit 1")?.contains("Your daily loss limit is 1 Mg"));
    alice.press_button("spin")?;
    wait_until_idle(&alice)?;
    assert!(alice.run_command("/casino limit 100")?.contains("It rises to 100 Mg at"));
    assert!(alice.run_command("/casino limit off")?.contains("It ends at"));
    alice.press_button("spin")?;
    assert!(get_open_form(&alice)?.contains_text("daily loss limit of 1 Mg"));
    assert_eq!(get_wallet_balance(&server, "alice")?, from_mg(9));
    Ok(())
}

#[test]
fn an_operator_corrects_wallets_and_vouchers_and_each_change_is_logged() -> Result<()> {
    let server = configure_server().start()?;
    place_cabinet(&server, "never", CABINET_POS)?;
    let (alice, root) = (join_at_cabinet(&server, "alice", 10)?, server.join("root")?);
    assert!(alice.run_command("/casinoadmin credit alice 5")?.contains("missing privileges: server"));
    server.grant_privileges("root", "server")?;
    alice.press_button("spin")?;
    wait_until_idle(&alice)?;
    assert!(root.run_command("/casinoadmin credit ALICE 1,000 mg")?.contains("alice now holds 1,009 Mg"));
    assert!(root.run_command("/casinoadmin debit alice 9")?.contains("alice now holds 1,000 Mg"));
    assert!(root.run_command("/casinoadmin debit alice 1001")?.contains("alice now holds 0 Mg"));
    root.run_command("/casinoadmin credit alice 1000")?;
    assert!(root.run_command("/casinoadmin credit nobody 1")?.contains("no player called \"nobody\""));

    alice.press_button("cout")?;
    let serial = alice.get_inventory().find_in_main_list("minislots:voucher").expect("a voucher").1.meta["serial"]
        .to_lowercase();
    assert!(root.run_command("/casinoadmin wallet alice")?.to_lowercase().contains(&serial));
    assert!(
        root.run_command(&format!("/casinoadmin cancel {serial}"))?.contains("1,000 Mg is back in the wallet of alice")
    );
    assert!(root.run_command(&format!("/casinoadmin voucher {serial}"))?.contains("cancelled by root"));
    alice.press_button("notes")?;
    assert!(get_open_form(&alice)?.contains_text("already been used or cancelled"));
    assert_eq!(get_wallet_balance(&server, "alice")?, from_mg(1000));

    let takings = root.run_command("/casinoadmin takings")?;
    assert_eq!(takings.matches("1 rounds, bets 1 Mg, wins 0 Mg, takings 1 Mg").count(), 2, "{takings}");
    assert!(root.run_command("/casinoadmin audit")?.contains("The books balance."));
    for change in
        ["root credits the wallet of alice with 1,000 Mg", "root debits the wallet", "root cancels the voucher"]
    {
        assert!(server.read_log().contains(change), "{change}");
    }
    assert_consistent(&server)
}

#[test]
fn a_backup_of_a_running_ledger_is_complete() -> Result<()> {
    let server = Server::builder().start()?;
    let root = server.join("root")?;
    server.grant_privileges("root", "server")?;
    root.run_command("/casinoadmin credit root 42")?;
    root.run_command("/casinoadmin backup")?;
    let reply = root.wait_for_chat("The backup is in the world directory")?;
    let restore_directory = tempfile::tempdir()?;
    std::fs::copy(
        server.get_world_directory().join(reply.rsplit(' ').next().unwrap_or_default()),
        restore_directory.path().join(FILE_NAME),
    )?;
    assert_eq!(Ledger::open(restore_directory.path(), 1000)?.run_audit()?.wallets, from_mg(42));
    Ok(())
}
