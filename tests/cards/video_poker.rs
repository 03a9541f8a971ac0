//! Video poker through its form.

use minislots::common::Money;
use minislots::host::Event;
use serde_json::json;

use crate::simulation::{CABINET_POS, Simulation, mg};
use crate::support::*;

fn deal_hand(seed: u64) -> Simulation {
    let mut simulation = create_casino(&**JACKS_OR_BETTER, seed, &["alice"], None);
    simulation.use_cabinet("alice", CABINET_POS);
    simulation.press_button("alice", "bet_5");
    simulation.press_button("alice", "deal");
    wait_for_button(&mut simulation, "alice", &["draw"]);
    simulation
}

#[test]
fn held_cards_stay_and_the_result_is_reported_once_it_is_shown() {
    let mut simulation = deal_hand(1);
    let dealt = list_shown_cards(&simulation, "alice");
    for button in ["hold_1", "hold_2", "hold_4", "hold_2", "deal", "bet_25", "draw"] {
        simulation.press_button("alice", button);
    }
    assert!(is_text_shown(&simulation, "alice", "set_focus[inert;"), "the space bar must not press Leave");
    assert!(simulation.rounds.is_empty() && is_text_shown(&simulation, "alice", "9\\,995"));
    wait_for_button(&mut simulation, "alice", &["deal"]);
    let (drawn, (stake, win, detail)) = (list_shown_cards(&simulation, "alice"), read_last_round(&simulation, "alice"));
    assert_eq!(drawn.iter().map(|card| dealt.contains(card)).collect::<Vec<_>>(), [true, false, false, true, false]);
    assert_eq!((stake, &detail["dealt"], &detail["drawn"]), (500, &json!(dealt), &json!(drawn)));
    assert_eq!(
        (simulation.rounds.len(), simulation.get_wallet_balance("alice")),
        (1, mg(9995) + Money::from_cents(win))
    );
    simulation.assert_consistent();
}

#[test]
fn an_interrupted_hand_pays_what_the_hinted_hold_pays() {
    let endings: [fn(&mut Simulation); 4] = [
        |simulation| ["hint", "draw"].iter().for_each(|button| simulation.press_button("alice", button)),
        Simulation::crash,
        Simulation::stop,
        |simulation| _ = simulation.send_event(Event::Died { player: "alice".into() }),
    ];
    let mut wins = Vec::new();
    for seed in 0..5 {
        let results = endings.map(|end_hand| {
            let mut simulation = deal_hand(seed);
            simulation.press_button("alice", "hold_3");
            end_hand(&mut simulation);
            simulation.assert_consistent();
            read_last_round(&simulation, "alice").1
        });
        assert_eq!(results, [results[0]; 4]);
        wins.push(results[0]);
    }
    assert!(wins.contains(&0) && wins.iter().any(|win| *win > 0), "{wins:?}");
}

#[test]
fn a_players_house_keeps_the_best_win_of_each_hand_in_progress() {
    let mut simulation = create_casino(&**JACKS_OR_BETTER, 1, &["owner", "alice", "bob"], Some("owner"));
    simulation.use_cabinet("alice", CABINET_POS);
    assert!(!simulation.has_button("alice", "deal") && !simulation.has_button("alice", "admin"));
    simulation.transfer_house_funds("owner", CABINET_POS, "fund", "1000");
    for player in ["alice", "bob"] {
        simulation.use_cabinet(player, CABINET_POS);
    }
    assert!(simulation.has_button("bob", "bet_1") && !simulation.has_button("bob", "bet_2"));
    for player in ["alice", "bob"] {
        simulation.press_button(player, "deal");
    }
    simulation.transfer_house_funds("owner", CABINET_POS, "draw", "202");
    simulation.transfer_house_funds("owner", CABINET_POS, "draw", "all");
    let balances = ["owner", "alice", "bob"].map(|player| simulation.get_wallet_balance(player));
    assert_eq!(balances, [mg(9201), mg(9999), mg(10_000)]);
    simulation.assert_consistent();
}
