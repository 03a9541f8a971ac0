//! The forms of Mines, Roulette and `/casino`.

use minislots::common::{Money, Pos};
use minislots::host::Event;
use testbed::Form;

use crate::fake_world::ADMIN;
use crate::fixture::{MINES, ROULETTE, create_casino};
use crate::simulation::{Simulation, mg};

/// A casino in which alice has 1,000 Mg and the form of the station at `pos` open.
fn open_station_form(seed: u64, pos: Pos) -> Simulation {
    let mut simulation = create_casino(seed);
    simulation.join("alice");
    simulation.credit("alice", 1000);
    simulation.move_player("alice", pos);
    simulation.advance_time(1.0);
    right_click(&mut simulation, pos);
    simulation
}

fn right_click(simulation: &mut Simulation, pos: Pos) {
    simulation.send_event(Event::StationClicked { player: "alice".into(), pos, is_punch: false });
}

fn get_form(simulation: &Simulation) -> &Form {
    &simulation.forms["alice"]
}

fn is_lit(simulation: &Simulation, button: &str) -> bool {
    let buttons = get_form(simulation).find_elements("image_button");
    buttons.iter().find(|element| element.get_arg(3) == button).unwrap().get_arg(2) != "minislots_button_dark.png"
}

fn advance_until_text(simulation: &mut Simulation, text: &str) {
    for _ in 0..400 {
        if get_form(simulation).contains_text(text) {
            return;
        }
        simulation.step(0.15);
    }
    panic!("the form never contained {text:?}: {:?}", get_form(simulation).get_texts());
}

/// Changes a Roulette setting, and waits for the start of the next round.
fn configure_roulette(simulation: &mut Simulation, assignment: &str) {
    assert!(simulation.run_command(ADMIN, &format!("/rouletteadmin set global {assignment}")).contains("is now"));
    advance_until_text(simulation, "No more bets");
    advance_until_text(simulation, "Place your bets");
}

#[test]
fn a_mines_timeout_pays_what_cashing_out_would() {
    let mut simulation = open_station_form(1, MINES);
    simulation.run_command(ADMIN, "/minegameadmin set global game.duration-seconds 5");
    simulation.submit_fields("alice", &[("mines_5", ""), ("mines", "3"), ("amount", "100")]);
    assert!(get_form(&simulation).contains_text("The first safe tile pays x1.20"));
    let start_round = |simulation: &mut Simulation| {
        simulation.submit_fields("alice", &[("start", ""), ("mines", "2"), ("amount", "100")]);
    };
    start_round(&mut simulation);
    assert!(!is_lit(&simulation, "cashout"));
    simulation.advance_time(6.0);
    assert!(simulation.chat.contains(&"Time is up. The wager of 100 Mg is returned.".to_owned()));
    assert_eq!(simulation.get_wallet_balance("alice"), mg(1000));

    right_click(&mut simulation, MINES);
    start_round(&mut simulation);
    simulation.press_button("alice", "tile_0");
    assert!(is_lit(&simulation, "cashout") && get_form(&simulation).contains_text("The next tile pays 113.83 Mg"));
    simulation.advance_time(6.0);
    assert_eq!(simulation.get_wallet_balance("alice"), Money::from_cents(100_434));
    simulation.assert_consistent();
}

#[test]
fn the_roulette_form_changes_only_on_its_players_click_or_a_new_phase() {
    let mut simulation = open_station_form(2, ROULETTE);
    configure_roulette(&mut simulation, "betting-seconds 9");
    assert!(!is_lit(&simulation, "repeat") && !is_lit(&simulation, "clear"));
    simulation.press_button("alice", "chip_50");
    assert_eq!(get_form(&simulation).find_elements("field")[0].get_arg(4), "50");
    simulation.submit_fields("alice", &[("red", ""), ("amount", "50")]);
    simulation.submit_fields("alice", &[("green", ""), ("amount", "7")]);
    assert!(get_form(&simulation).contains_text("50 Mg") && get_form(&simulation).contains_text("7 Mg"));

    let betting_form = get_form(&simulation).clone();
    simulation.join_with_notes("bob", 1);
    assert!(simulation.run_command("bob", "/roulette black 10").contains("to win"));
    simulation.advance_time(7.0);
    assert_eq!(*get_form(&simulation), betting_form);

    advance_until_text(&mut simulation, "You have bet 57 Mg");
    assert!(!simulation.has_button("alice", "red") && get_form(&simulation).contains_text("Wallet: 943 Mg"));
    advance_until_text(&mut simulation, "The ball stops on");
    advance_until_text(&mut simulation, "Repeat 57 Mg");
    let balance = simulation.get_wallet_balance("alice");
    for (button, expected_stake) in [("repeat", 57), ("repeat", 57), ("clear", 0)] {
        simulation.press_button("alice", button);
        assert_eq!(simulation.get_wallet_balance("alice"), balance - mg(expected_stake), "{button}");
    }

    // The balance covers the red bet, but not the green one.
    simulation.run_command(ADMIN, &format!("/casinoadmin debit alice {}", balance - mg(55)));
    simulation.press_button("alice", "repeat");
    assert_eq!(simulation.get_wallet_balance("alice"), mg(55));
    simulation.press_button("alice", "close");
    simulation.advance_time(15.0);
    assert!(!simulation.forms.contains_key("alice"));
    simulation.assert_consistent();
}

#[test]
fn the_roulette_form_lists_the_last_ten_results_newest_first() {
    let mut simulation = open_station_form(3, ROULETTE);
    let mut expected = Vec::new();
    for _ in 0..12 {
        advance_until_text(&mut simulation, " wins");
        let texts = get_form(&simulation).get_texts();
        let color = texts.iter().find_map(|text| text.strip_suffix(" wins")).unwrap().to_lowercase();
        expected.insert(0, format!("minislots_roulette_{color}.png"));
        advance_until_text(&mut simulation, "Place your bets");
    }
    let mut listed = get_form(&simulation).get_textures();
    listed.retain(|texture| texture.starts_with("minislots_roulette_"));
    assert_eq!(listed, expected[..10]);
}

#[test]
fn roulette_announces_only_large_wins_unless_the_operator_has_chosen_all_or_none() {
    let mut simulation = open_station_form(4, ROULETTE);
    simulation.credit("alice", 100_000);
    for (choice, stake, is_announced) in
        [("reset", 10, false), ("reset", 1000, true), ("on", 10, true), ("false", 1000, false)]
    {
        configure_roulette(&mut simulation, &format!("broadcast-top-winner {choice}"));
        simulation.chat.clear();
        while !simulation.chat.iter().any(|line| line.contains("on red wins")) {
            advance_until_text(&mut simulation, "Place your bets");
            simulation.run_command("alice", &format!("/roulette red {stake}"));
            advance_until_text(&mut simulation, "The ball stops on");
        }
        assert_eq!(simulation.chat.iter().any(|line| line.contains("at Roulette!")), is_announced, "{choice} {stake}");
    }
}

#[test]
fn the_casino_form_deposits_cashes_out_and_sets_the_loss_limit() {
    let mut simulation = Simulation::new(5);
    simulation.join_with_notes("alice", 10);
    assert_eq!(simulation.run_command("alice", "/casino"), "");
    assert!(is_lit(&simulation, "deposit") && !is_lit(&simulation, "notes"));
    for (button, amount, carried, balance, message) in [
        ("deposit", "30", 70, 30, "Wallet: 30 Mg"),
        ("deposit", "];lots", 70, 30, "\"];lots\" is not an amount"),
        ("deposit", "", 0, 100, "You put in 70 Mg"),
        ("notes", "half", 50, 50, "You got 50 Mg in notes"),
        ("voucher", "10", 50, 50, "Leave the amount empty"),
        ("voucher", "", 50, 0, "You got a voucher for 50 Mg"),
        ("deposit", "", 0, 100, "Your voucher was worth 50 Mg"),
        ("set_limit", "", 0, 100, "Daily loss limit: 25 Mg"),
        ("remove_limit", "", 0, 100, "Removing the limit takes 24 hours"),
    ] {
        simulation.submit_fields("alice", &[(button, ""), ("amount", amount), ("limit", "25")]);
        assert_eq!(simulation.get_holdings("alice"), (mg(carried), mg(balance)), "{button} {amount}");
        assert!(get_form(&simulation).contains_text(message), "{:?}", get_form(&simulation).get_texts());
    }
    assert!(simulation.run_command("console", "/casino").contains("Wallet: 0 Mg"));
    simulation.assert_consistent();
}
