//! The built-in games, each solved once for all tests, and a simulated casino that has one of them.

use std::sync::LazyLock;

use minislots::app::parse_card_game;
use minislots::host::{Event, Node};
use minislots::placement::cards::CardGame;
use serde_json::Value;

use crate::simulation::{CABINET_POS, Simulation};

pub static BLACKJACK: LazyLock<Box<dyn CardGame>> =
    LazyLock::new(|| load_game(include_str!("../../machines/cards/blackjack.toml")));
pub static JACKS_OR_BETTER: LazyLock<Box<dyn CardGame>> =
    LazyLock::new(|| load_game(include_str!("../../machines/cards/jacks_or_better.toml")));

pub fn load_game(source: &str) -> Box<dyn CardGame> {
    parse_card_game(source).expect("the source has a game field").unwrap()
}

/// Each of `players` has 10,000 Mg in the wallet. Without `owner`, the server's house plays.
pub fn create_casino(game: &dyn CardGame, seed: u64, players: &[&str], owner: Option<&str>) -> Simulation {
    let mut simulation = Simulation::new(seed);
    game.wait_for_odds();
    simulation.registry.register_card_game(game, None, &[]);
    let node = Node { name: format!("minislots:{}", game.get_definition().name), ..Node::default() };
    simulation.world.nodes.borrow_mut().insert(CABINET_POS, node);
    for player in players {
        simulation.join(player);
        simulation.credit(player, 10_000);
    }
    assert!(
        owner
            .is_none_or(|owner| simulation.send_event(Event::CabinetPlaced { player: owner.into(), pos: CABINET_POS }))
    );
    simulation
}

/// Advances the clock until the form of `player` has one of `buttons`, and returns that one.
#[track_caller]
pub fn wait_for_button<'a>(simulation: &mut Simulation, player: &str, buttons: &[&'a str]) -> &'a str {
    for _ in 0..100 {
        if let Some(button) = buttons.iter().find(|button| simulation.has_button(player, button)) {
            return button;
        }
        simulation.step(0.35);
    }
    panic!("{player} is never offered {buttons:?}: {:?}", simulation.forms.get(player));
}

pub fn is_text_shown(simulation: &Simulation, player: &str, text: &str) -> bool {
    simulation.forms[player].text.contains(text)
}

/// The cards whose faces the form of `player` has, in order, such as `As`.
pub fn list_shown_cards(simulation: &Simulation, player: &str) -> Vec<String> {
    let cells = simulation.forms[player].text.split("sheet:13x4:").skip(1);
    let parse_cell = |cell: &str| {
        let (rank, suit) = cell.split_once("\\,").unwrap();
        let index = 4 * rank.parse::<usize>().unwrap() + suit[..1].parse::<usize>().unwrap();
        minislots::common::cards::Card::from_index(index).to_string()
    };
    cells.map(parse_cell).collect()
}

/// The stake and the win in hundredths, and the detail, of the last round of `player`.
pub fn read_last_round(simulation: &Simulation, player: &str) -> (i64, i64, Value) {
    let round = simulation.open_ledger().list_history(player, 1).unwrap().remove(0);
    (round.stake.cents(), round.win.cents(), serde_json::from_str(&round.detail).unwrap())
}
