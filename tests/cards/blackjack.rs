//! The blackjack table through its forms.

use std::collections::BTreeSet;

use minislots::common::Money;
use serde_json::Value;

use crate::simulation::{CABINET_POS, Simulation, mg};
use crate::support::*;

fn create_table(seed: u64, players: &[&str]) -> Simulation {
    let mut simulation = create_casino(&**BLACKJACK, seed, players, None);
    players.iter().for_each(|player| simulation.use_cabinet(player, CABINET_POS));
    simulation
}

/// Plays rounds until the first of `players` is offered `button`.
fn deal_until(simulation: &mut Simulation, players: &[&str], button: &str) {
    loop {
        players.iter().for_each(|player| simulation.press_button(player, "deal"));
        if wait_for_button(simulation, players[0], &[button, "hint", "deal"]) == button {
            return;
        }
        while !simulation.has_button(players[0], "deal") {
            for (player, button) in itertools::iproduct!(players, ["stand", "decline_insurance"]) {
                simulation.press_button(player, button);
            }
        }
    }
}

fn count_points(cards: &Value) -> u32 {
    let ranks = cards.as_array().unwrap().iter().map(|card| card.as_str().unwrap().chars().next().unwrap());
    let points: u32 = ranks.clone().map(|rank| if rank == 'A' { 1 } else { rank.to_digit(10).unwrap_or(10) }).sum();
    if points <= 11 && ranks.clone().any(|rank| rank == 'A') { points + 10 } else { points }
}

/// The stake and the payout of a bet of 2 Mg in hundredths, computed independently from the ledger's detail.
fn compute_expected_amounts(detail: &Value) -> (i64, i64) {
    let (hands, dealer_points) = (detail["hands"].as_array().unwrap(), count_points(&detail["dealer"]));
    let is_natural = |cards: &Value| cards[2].is_null() && count_points(cards) == 21;
    let insurance = if detail["insured"] == true { 100 } else { 0 };
    let mut amounts = (insurance, if is_natural(&detail["dealer"]) { 3 * insurance } else { 0 });
    for hand in hands {
        let (stake, points) = (if hand["doubled"] == true { 400 } else { 200 }, count_points(&hand["cards"]));
        let payout = match (hands.len() == 1 && is_natural(&hand["cards"]), is_natural(&detail["dealer"])) {
            (true, is_push) => {
                if is_push {
                    200
                } else {
                    500
                }
            }
            (false, true) => 0,
            _ if hand["surrendered"] == true => 100,
            _ if points > 21 => 0,
            _ if dealer_points > 21 || points > dealer_points => 2 * stake,
            _ => {
                if points == dealer_points {
                    stake
                } else {
                    0
                }
            }
        };
        amounts = (amounts.0 + stake, amounts.1 + payout);
    }
    amounts
}

#[test]
fn every_action_is_paid_by_the_rules_and_no_hidden_card_is_sent() {
    let (mut simulation, mut seen) = (create_table(1, &["alice"]), BTreeSet::new());
    // Five actions can win, push and lose, and a surrender loses.
    for round_index in 0..2000 {
        simulation.press_button("alice", "deal");
        let (mut actions, mut shown_cards) = (Vec::new(), Vec::new());
        while wait_for_button(&mut simulation, "alice", &["deal", "hint"]) == "hint" {
            let preferred = ["stand", "hit", "double", "surrender"][round_index % 4];
            let choices = ["insure", "split", if actions.contains(&"hit") { "stand" } else { preferred }, "stand"];
            actions.push(choices.into_iter().find(|button| simulation.has_button("alice", button)).unwrap());
            shown_cards.push(list_shown_cards(&simulation, "alice"));
            simulation.press_button("alice", actions[actions.len() - 1]);
        }
        let (stake, win, detail) = read_last_round(&simulation, "alice");
        assert_eq!((stake, win), compute_expected_amounts(&detail), "{detail}");
        for cards in shown_cards {
            assert_eq!(cards[0], detail["dealer"][0]);
            assert!(cards[1..].iter().all(|card| detail["hands"].to_string().contains(card)), "{cards:?}: {detail}");
        }
        seen.extend(
            actions.into_iter().map(|action| (action, if action == "surrender" { -1 } else { (win - stake).signum() })),
        );
        if seen.len() == 16 {
            break;
        }
    }
    assert_eq!(seen.len(), 16, "{seen:?}");
    simulation.assert_consistent();
}

#[test]
fn an_interrupted_hand_stands_with_its_split_stake() {
    let endings: [fn(&mut Simulation); 4] = [
        |simulation| {
            while wait_for_button(simulation, "alice", &["deal", "stand"]) == "stand" {
                simulation.press_button("alice", "stand");
            }
        },
        Simulation::crash,
        Simulation::stop,
        |simulation| simulation.leave("alice"),
    ];
    for seed in 0..3 {
        let results = endings.map(|end_hand| {
            let mut simulation = create_table(seed, &["alice"]);
            deal_until(&mut simulation, &["alice"], "split");
            simulation.press_button("alice", "split");
            end_hand(&mut simulation);
            simulation.assert_consistent();
            (read_last_round(&simulation, "alice").0, simulation.get_wallet_balance("alice"))
        });
        assert_eq!(results, [(400, results[0].1); 4]);
    }
}

#[test]
fn a_lone_player_has_no_time_limit_until_another_arrives() {
    let mut simulation = create_table(1, &["alice"]);
    deal_until(&mut simulation, &["alice"], "hit");
    simulation.step(3600.0);
    simulation.press_button("alice", "hint");
    assert!(is_text_shown(&simulation, "alice", "Best play: "));
    simulation.join("bob");
    simulation.use_cabinet("bob", CABINET_POS);
    assert_eq!(list_shown_cards(&simulation, "bob"), list_shown_cards(&simulation, "alice"));
    simulation.advance_time(19.0);
    assert!(simulation.has_button("alice", "hit"));
    wait_for_button(&mut simulation, "bob", &["deal"]);
    assert!(simulation.chat.iter().any(|line| line.contains("time ran out")));
}

#[test]
fn a_player_who_leaves_is_paid_only_after_the_others_have_decided() {
    let (players, mut simulation) = (["alice", "bob"], create_table(2, &["alice", "bob"]));
    deal_until(&mut simulation, &players, "hit");
    let (balance, round_count) = (simulation.get_wallet_balance("alice"), simulation.rounds.len());
    let form = simulation.forms["alice"].text.clone();
    simulation.press_button("bob", "leave");
    assert_eq!(simulation.forms["alice"].text, form, "a form that awaits a click is not replaced");
    assert_eq!(simulation.open_ledger().list_rounds_after(0, 1000).unwrap().len(), round_count);
    simulation.press_button("alice", "stand");
    wait_for_button(&mut simulation, "alice", &["deal"]);
    assert_eq!(simulation.rounds.len(), round_count + 2);
    assert_eq!(
        simulation.get_wallet_balance("alice"),
        balance + Money::from_cents(read_last_round(&simulation, "alice").1)
    );
    simulation.assert_consistent();
}

#[test]
fn five_seats_fill_and_a_bet_that_is_not_dealt_is_returned() {
    let players = ["a", "b", "c", "d", "e", "f"];
    let mut simulation = create_table(1, &players);
    for player in &players[..2] {
        simulation.press_button(player, "deal");
    }
    simulation.press_button("a", "leave");
    simulation.stop();
    assert_eq!([simulation.get_wallet_balance("a"), simulation.get_wallet_balance("b")], [mg(10_000); 2]);

    let mut simulation = create_table(1, &players);
    players.iter().for_each(|player| simulation.press_button(player, "deal"));
    simulation.advance_time(1.5);
    assert_eq!((simulation.get_wallet_balance("f"), list_shown_cards(&simulation, "f").len()), (mg(10_000), 11));
}

#[test]
fn a_stake_that_the_player_or_the_house_cannot_cover_draws_no_card() {
    let mut simulation = create_casino(&**BLACKJACK, 1, &["owner", "alice"], Some("owner"));
    simulation.transfer_house_funds("owner", CABINET_POS, "fund", "1000");
    simulation.press_button("owner", "back");
    simulation.press_button("owner", "leave");
    simulation.use_cabinet("alice", CABINET_POS);
    deal_until(&mut simulation, &["alice"], "double");
    let cards = list_shown_cards(&simulation, "alice");
    simulation.transfer_house_funds("owner", CABINET_POS, "draw", "all");
    simulation.press_button("alice", "double");
    assert!(is_text_shown(&simulation, "alice", "lacks the funds") && list_shown_cards(&simulation, "alice") == cards);
    simulation.transfer_house_funds("owner", CABINET_POS, "fund", "1");
    simulation.run_command("admin", "/casinoadmin debit alice all");
    simulation.press_button("alice", "double");
    assert!(simulation.has_button("alice", "double") && list_shown_cards(&simulation, "alice") == cards);
    simulation.credit("alice", 2);
    simulation.press_button("alice", "double");
    simulation.advance_time(6.0);
    assert_eq!(read_last_round(&simulation, "alice").0, 400);
    simulation.assert_consistent();
}
