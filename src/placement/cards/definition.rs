//! The fields that every card game's definition has.

use itertools::Itertools;

use crate::common::Money;
use crate::common::schema::reader::{TableReader, read_all};

const DEFAULT_BETS: [u64; 5] = [1, 5, 10, 25, 100];
const MAX_BET_COUNT: usize = 6;
const MAX_BET: u64 = 1_000_000;

#[derive(Clone, Debug)]
pub struct CardDefinition {
    /// The `game` field.
    pub kind: &'static str,
    pub name: String,
    pub description: String,
    /// Whole Mg, in ascending order.
    pub bets: Vec<Money>,
}

impl CardDefinition {
    pub fn read_fields(fields: &mut TableReader, kind: &'static str) -> Self {
        let name = fields.get("name").and_then(|node| node.read_game_name()).unwrap_or(kind);
        let description = fields.get("description").and_then(|node| node.read_string(300)).unwrap_or(name);
        let bets = fields.get("betbuttons").and_then(|node| {
            read_all(&node.read_list(1..=MAX_BET_COUNT, "buttons")?, |button| button.read_unsigned(1..=MAX_BET))
        });
        let bets = bets.unwrap_or(DEFAULT_BETS.to_vec()).into_iter().sorted().dedup().map(Money::from_mg).collect();
        Self { kind, name: name.to_owned(), description: description.to_owned(), bets }
    }

    /// The bet of an analysis: `mg`, which need not have a button, or else the smallest button.
    pub fn select_bet(&self, mg: Option<u64>) -> Result<Money, String> {
        match mg {
            None => Ok(self.bets[0]),
            Some(mg @ 1..=MAX_BET) => Ok(Money::from_mg(mg)),
            Some(mg) => Err(format!("bet must be from 1 to {MAX_BET}, not {mg}")),
        }
    }
}
