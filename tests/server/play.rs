//! Playing a cabinet.

use anyhow::Result;
use minislots::ledger::{Account, House};
use testbed::{Player, Server, Slot};

use crate::support::*;

#[test]
fn session_from_deposit_to_cash_out_conserves_money() -> Result<()> {
    for (machine, line_count) in [("golden7s", 5), ("golden7s_deluxe", 9)] {
        let server = Server::builder().start()?;
        place_cabinet(&server, machine, CABINET_POS)?;
        let alice = server.join("alice")?;
        server.give_items("alice", "currency:minegeld_100 30")?;
        alice.select_hotbar_slot(5)?;
        alice.right_click(CABINET_POS)?;
        assert!(!get_open_form(&alice)?.has_field("spin"));

        alice.press_button("cslot")?;
        alice.move_items(Slot::from_main_list(0), Slot::new("current_player", "minislots_cash", 0), 20)?;
        alice.wait_for_form(|form| form.contains_text("Wallet: 2,000 Mg"))?;
        assert_eq!(count_carried_money(&alice), from_mg(1000));
        alice.press_button("back")?;
        alice.press_button(&format!("lines_{line_count}"))?;

        for button in ["bet_2", "spin", "spin", "spin", "spin"] {
            alice.press_button(button)?;
            assert_eq!(read_display(&get_open_form(&alice)?, "bet"), Some(from_mg(2 * line_count)));
            while get_open_form(&alice)?.has_field("skip") {
                alice.submit_fields(&[("skip", "")])?;
            }
        }
        let rounds = open_ledger(&server)?.list_history("alice", 10)?;
        assert_eq!(rounds.len(), 5);
        let balance = rounds.iter().fold(from_mg(2000), |balance, round| balance - round.stake + round.win);
        assert_eq!(read_display(&get_open_form(&alice)?, "balance"), Some(balance));

        alice.press_button("cout")?;
        assert!(get_open_form(&alice)?.contains_text(&balance.to_string()));
        assert_eq!(get_wallet_balance(&server, "alice")?, from_mg(0));
        alice.close_form()?;
        alice.wield_item("minislots:voucher")?;
        alice.right_click(CABINET_POS)?;
        assert_eq!(read_display(&get_open_form(&alice)?, "balance"), Some(balance));
        assert_eq!(alice.get_inventory().count_items("minislots:voucher"), 0);

        alice.press_button("cout")?;
        alice.press_button("notes")?;
        let ledger = open_ledger(&server)?;
        let house_gain =
            ledger.get_balance(Account::House(&House::Server("slots".into())))? + ledger.run_audit()?.pools;
        assert_eq!(count_carried_money(&alice) + get_wallet_balance(&server, "alice")? + house_gain, from_mg(3000));
        assert!(get_wallet_balance(&server, "alice")? < from_mg(1));
        assert_consistent(&server)?;
    }
    Ok(())
}

#[test]
fn spin_sends_two_forms_and_only_the_second_shows_the_win() -> Result<()> {
    let server = configure_server().start()?;
    place_cabinet(&server, "sure", CABINET_POS)?;
    let (alice, bob) = (join_at_cabinet(&server, "alice", 10)?, server.join("bob")?);
    alice.clear_history();
    alice.press_button("spin")?;
    alice.wait_for_form(|form| read_display(form, "win").is_some())?;
    let [spin, result] = &alice.get_form_history()[..] else {
        panic!("expected two forms: {:?}", alice.get_form_history())
    };
    assert_eq!((spin.find_elements("model").len(), read_display(spin, "balance")), (3, Some(from_mg(9))));
    assert!(spin.find_elements("model").iter().all(|model| alice.get_media_names().contains(&model.get_arg(3))));
    let animated_textures: Vec<_> = result.find_elements("model").iter().map(|model| model.get_arg(4)).collect();
    assert_eq!((animated_textures.len(), read_display(result, "balance")), (4, Some(from_mg(14))));
    assert_eq!(animated_textures[3], "minislots_default_counter.png", "three symbols pulse, and one digit counts up");
    assert!(result.find_elements("model").iter().all(|model| alice.get_media_names().contains(&model.get_arg(3))));
    assert_eq!(read_display(result, "win"), Some(from_mg(5)));
    assert!(!result.find_elements("animated_image").is_empty());
    assert_eq!(alice.get_sounds().iter().filter(|sound| sound.name == "minislots_stop").count(), 3);
    assert!(bob.get_form_history().is_empty());
    assert_consistent(&server)
}

#[test]
fn spin_at_default_timing_plays_one_sound_that_a_skip_stops() -> Result<()> {
    let server = configure_server().start()?;
    place_cabinet(&server, "usual", CABINET_POS)?;
    let alice = join_at_cabinet(&server, "alice", 10)?;
    let list_sounds = || alice.get_sounds().into_iter().map(|sound| (sound.name, sound.stopped)).collect::<Vec<_>>();
    alice.clear_history();
    alice.press_button("spin")?;
    alice.wait_for_form(|form| form.has_field("spin"))?;
    assert_eq!(list_sounds(), [("minislots_spin_3".to_owned(), false)]);

    place_cabinet(&server, "slow", CABINET_POS)?;
    alice.right_click(CABINET_POS)?;
    alice.clear_history();
    alice.press_button("spin")?;
    alice.press_button("skip")?;
    assert_eq!(list_sounds()[0], ("minislots_reels".to_owned(), true));
    Ok(())
}

#[test]
fn closing_the_form_during_a_winning_spin_keeps_the_win() -> Result<()> {
    let server = configure_server().start()?;
    place_cabinet(&server, "slow", CABINET_POS)?;
    let alice = join_at_cabinet(&server, "alice", 10)?;
    alice.press_button("spin")?;
    alice.close_form()?;
    alice.wait_for_chat("Your last spin won 5 Mg")?;
    alice.right_click(CABINET_POS)?;
    assert_eq!(read_display(&get_open_form(&alice)?, "balance"), Some(from_mg(14)));
    assert_consistent(&server)
}

#[test]
fn selected_wager_persists_across_a_restart() -> Result<()> {
    let mut server = Server::builder().start()?;
    place_cabinet(&server, "deep_mine", CABINET_POS)?;
    let alice = join_at_cabinet(&server, "alice", 100)?;
    assert_eq!(read_display(&get_open_form(&alice)?, "bet"), Some(from_mg(20)));
    alice.press_button("lines_5")?;
    alice.press_button("bet_2")?;
    assert_eq!(read_display(&get_open_form(&alice)?, "bet"), Some(from_mg(10)));
    assert_eq!(get_wallet_balance(&server, "alice")?, from_mg(100));

    server.restart()?;
    let (alice, bob) = (server.join("alice")?, join_at_cabinet(&server, "bob", 1)?);
    alice.right_click(CABINET_POS)?;
    assert_eq!(read_display(&get_open_form(&alice)?, "bet"), Some(from_mg(10)));
    assert_eq!(read_display(&get_open_form(&bob)?, "bet"), Some(from_mg(20)));
    Ok(())
}

#[test]
fn fields_that_were_not_offered_do_nothing() -> Result<()> {
    let server = Server::builder().start()?;
    place_cabinet(&server, "golden7s", CABINET_POS)?;
    let alice = join_at_cabinet(&server, "alice", 100)?;
    alice.clear_history();
    for field in ["bet_-5", "bet_0", "bet_3", "bet_1e9", "lines_-1", "lines_99", "admin", "fund", "auto_10", "pick_1"] {
        alice.submit_fields_to("minislots", &[(field, "")])?;
    }
    assert!(alice.get_form_history().is_empty());
    assert_eq!(get_wallet_balance(&server, "alice")?, from_mg(100));
    assert_consistent(&server)
}

#[test]
fn several_players_use_one_machine_each_with_their_own_money() -> Result<()> {
    let server = configure_server().start()?;
    place_cabinet(&server, "slow", CABINET_POS)?;
    let (alice, bob) = (join_at_cabinet(&server, "alice", 50)?, server.join("bob")?);
    alice.press_button("spin")?;
    bob.right_click(CABINET_POS)?;
    assert_eq!(read_display(&get_open_form(&bob)?, "balance"), Some(from_mg(0)));
    bob.submit_fields(&[("cout", "")])?;
    assert_eq!(bob.get_inventory().count_items("minislots:voucher"), 0);

    let carol = join_at_cabinet(&server, "carol", 7)?;
    carol.press_button("spin")?;
    carol.press_button("skip")?;
    assert!(get_open_form(&alice)?.has_field("skip"));
    alice.press_button("skip")?;
    assert_eq!(
        [
            get_wallet_balance(&server, "alice")?,
            get_wallet_balance(&server, "bob")?,
            get_wallet_balance(&server, "carol")?
        ],
        [from_mg(54), from_mg(0), from_mg(11)]
    );
    Ok(())
}

#[test]
fn auto_spin_stops_at_its_count_on_a_click_at_an_empty_wallet_on_a_bonus_and_on_leaving() -> Result<()> {
    let server = configure_server().start()?;
    let machines = [("never", 12, 10), ("never", 3, 3), ("callback", 5, 1), ("slow", 5, 1), ("sure", 5, 1)];
    server.run_lua("function minislots.test_bonus() return 1 end")?;
    let mut players = Vec::new();
    for (index, (machine, note_count, _)) in machines.into_iter().enumerate() {
        let (name, pos) = (format!("p{index}"), [index as i16 - 2, 1, 3]);
        place_cabinet(&server, machine, pos)?;
        let player = server.join(&name)?;
        server.give_items(&name, &format!("currency:minegeld {note_count}"))?;
        player.right_click(pos)?;
        player.press_button("auto")?;
        player.press_button("auto_10")?;
        assert!(
            player
                .get_form_history()
                .iter()
                .find(|form| !form.find_elements("model").is_empty())
                .is_some_and(|spin| spin.has_field("stop"))
        );
        match machine {
            "slow" => player.press_button("stop")?,
            "sure" => player.close_form()?,
            _ => {}
        }
        players.push(player);
    }
    players[..4].iter().try_for_each(|player| wait_until_idle(player).map(drop))?;
    for (index, (machine, _, expected_spin_count)) in machines.into_iter().enumerate() {
        assert_eq!(
            open_ledger(&server)?.list_history(&format!("p{index}"), 20)?.len(),
            expected_spin_count,
            "{machine}"
        );
    }
    assert_consistent(&server)
}

#[test]
fn help_and_history_show_the_paytable_and_the_last_ten_rounds() -> Result<()> {
    let server = configure_server().start()?;
    place_cabinet(&server, "sure", CABINET_POS)?;
    let alice = join_at_cabinet(&server, "alice", 10)?;
    alice.press_button("bet_2")?;
    for _ in 0..11 {
        alice.press_button("spin")?;
        alice.submit_fields(&[("skip", "")])?;
    }
    alice.press_button("help")?;
    let paytable = get_open_form(&alice)?;
    assert!(
        paytable.contains_text("line bet of 2 Mg")
            && paytable.get_texts().contains(&"10".to_owned())
            && paytable.contains_text("500.00%")
    );
    alice.press_button("showpaylines")?;
    assert!(get_open_form(&alice)?.contains_text("Line 1"));
    alice.press_button("back")?;
    alice.press_button("history")?;
    assert_eq!(get_open_form(&alice)?.get_texts().iter().filter(|text| *text == "Won 10 Mg").count(), 10);
    Ok(())
}

#[test]
fn wager_with_rtp_above_100_percent_is_disabled() -> Result<()> {
    let machines = "
        local fields = {symbols = {'a', 'b'}, lines = {{0, 0, 0}}, betbuttons = {1, 2}, runs = {a = {[3] = 7}}}
        fields.name, fields.runs_at_bet = 'partly', {[2] = {a = {[3] = 20}}}
        minislots.register_machine(fields)
        fields.name, fields.runs = 'wholly', {a = {[3] = 9}}
        minislots.register_machine(fields)";
    let server = Server::builder().with_lua_mod("high_rtp", machines).start()?;
    assert!(
        server.read_log().contains("Machine partly has disabled wagers: RTP 125.00% at payline count 1 and line bet 2")
    );
    assert!(server.read_log().contains("minislots.allow_player_edge"));
    place_cabinet(&server, "partly", CABINET_POS)?;
    let alice = join_at_cabinet(&server, "alice", 10)?;
    assert!(get_open_form(&alice)?.has_field("bet_1") && !get_open_form(&alice)?.has_field("bet_2"));
    place_cabinet(&server, "wholly", CABINET_POS)?;
    alice.right_click(CABINET_POS)?;
    assert!(
        get_open_form(&alice)?.contains_text("Out of order")
            && !get_open_form(&alice)?.has_field("spin")
            && get_open_form(&alice)?.has_field("cout")
    );
    Ok(())
}

#[test]
fn only_a_big_win_is_celebrated_for_bystanders_and_a_payout_below_the_bet_is_silent() -> Result<()> {
    let machines = "
        local fields = {symbols = {'a'}, lines = {{0, 0, 0}}, betbuttons = {5}, cutover_frames = 0, inter_reel_steps = 0}
        for name, payout in pairs({partial = 2, small = 10, mega = 200}) do
            fields.name, fields.runs_at_bet = name, {[5] = {a = {[3] = payout}}}
            fields.runs = {a = {[3] = 1}}
            assert(minislots.register_machine(fields))
        end";
    let server = configure_server().with_lua_mod("tiers", machines).start()?;
    place_cabinet(&server, "partial", CABINET_POS)?;
    let (alice, bob) = (join_at_cabinet(&server, "alice", 50)?, server.join("bob")?);
    let list_win_sounds = |player: &Player| {
        player.get_sounds().into_iter().map(|sound| sound.name).filter(|name| name.ends_with("win")).collect::<Vec<_>>()
    };
    let spin_and_skip = |machine: &str| {
        place_cabinet(&server, machine, CABINET_POS)?;
        alice.right_click(CABINET_POS)?;
        alice.press_button("spin")?;
        alice.submit_fields(&[("skip", "")])?;
        bob.sync()?;
        get_open_form(&alice)
    };
    let partial = spin_and_skip("partial")?;
    assert!(partial.contains_text("2 Mg of your bet came back") && partial.find_elements("model").is_empty());
    assert!(list_win_sounds(&alice).is_empty());
    spin_and_skip("small")?;
    assert_eq!((list_win_sounds(&alice), list_win_sounds(&bob)), (vec!["minislots_win".to_owned()], vec![]));

    let celebration = spin_and_skip("mega")?;
    assert!(celebration.text.contains("banner_mega") && celebration.contains_text("40 × your total bet!"));
    assert_eq!(
        (read_display(&celebration, "win"), list_win_sounds(&bob)),
        (None, vec!["minislots_megawin".to_owned()])
    );
    alice.press_button("skip")?;
    assert!(alice.get_sounds().iter().any(|sound| sound.name == "minislots_megawin" && sound.stopped));
    assert_eq!(read_display(&get_open_form(&alice)?, "win"), Some(from_mg(200)));
    assert_consistent(&server)
}

#[test]
fn cash_slot_takes_money_and_crazy_monkey_opens_on_the_best_affordable_bet() -> Result<()> {
    let server = Server::builder().start()?;
    place_cabinet(&server, "crazy_monkey", CABINET_POS)?;
    let alice = server.join("alice")?;
    alice.select_hotbar_slot(5)?;
    alice.right_click(CABINET_POS)?;
    alice.press_button("insert")?;
    assert!(get_open_form(&alice)?.contains_text("You carry no money"));
    let read_amounts = || get_open_form(&alice).map(|form| ["balance", "bet"].map(|label| read_display(&form, label)));
    for (balance, expected_bet) in [(3, 1), (6, 5)] {
        server.give_items("alice", "currency:minegeld 3")?;
        alice.press_button("insert")?;
        assert_eq!(read_amounts()?, [balance, expected_bet].map(|mg| Some(from_mg(mg))));
        assert!(get_open_form(&alice)?.text.contains("label_rtp"));
    }
    alice.press_button("bet_1")?;
    alice.press_button("cout")?;
    alice.press_button("back")?;
    alice.press_button("insert")?;
    assert_eq!(read_amounts()?, [6, 1].map(|mg| Some(from_mg(mg))), "the voucher is taken, and the chosen bet is kept");
    assert_consistent(&server)
}
