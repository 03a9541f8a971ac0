//! The definition of another mod's game, and the exact RTP of each bet.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::Value;

use crate::common::Money;
use crate::common::multiplier::MAX_STAKE;
use crate::common::schema::error::ValidationErrors;
use crate::common::schema::reader::{Node, read_all, validate_tree};
use crate::common::text::format_percent;

const MAX_BET_COUNT: usize = 500;
const MAX_OUTCOME_COUNT: usize = 1000;
const MAX_WEIGHT: u64 = 1_000_000_000_000;
const MAX_PAYOUT: f64 = 1_000_000.0;

pub struct Outcome {
    pub name: Option<String>,
    pub weight: u64,
    /// In hundredths of the stake, stake included.
    pub payout: u64,
}

pub struct Bet {
    pub outcomes: Vec<Outcome>,
}

impl Bet {
    /// The numerator and the denominator of the RTP.
    fn compute_rtp_fraction(&self) -> (u128, u128) {
        let terms = self.outcomes.iter().map(|outcome| (u128::from(outcome.weight), u128::from(outcome.payout)));
        terms.fold((0, 0), |(paid, staked), (weight, payout)| (paid + weight * payout, staked + weight * 100))
    }

    pub fn compute_rtp(&self) -> f64 {
        let (numerator, denominator) = self.compute_rtp_fraction();
        numerator as f64 / denominator as f64
    }

    pub fn is_rtp_too_high(&self) -> bool {
        let (numerator, denominator) = self.compute_rtp_fraction();
        numerator > denominator
    }
}

pub struct CustomGame {
    pub name: String,
    pub description: String,
    pub min_stake: Money,
    pub max_stake: Money,
    pub bets: BTreeMap<String, Bet>,
}

impl CustomGame {
    /// A bet with an RTP above 100% is an error, unless `allows_player_edge` is set.
    pub fn from_value(tree: &Value, allows_player_edge: bool) -> Result<Self, ValidationErrors> {
        validate_tree(tree, |root| {
            let mut fields = root.read_table()?;
            let name = fields.get_required("name").and_then(|node| node.read_game_name());
            let description = fields.get("description").and_then(|node| node.read_string(300));
            let mut read_stake = |key| {
                let cents = fields.get(key)?.read_hundredths(0.01..=MAX_STAKE.as_mg())?;
                Some(Money::from_cents(cents as i64))
            };
            let min_stake = read_stake("min_stake").unwrap_or(Money::from_cents(1));
            let max_stake = read_stake("max_stake").unwrap_or(MAX_STAKE);
            if min_stake > max_stake {
                fields.get_node("min_stake").report_error("is above `max_stake`");
            }
            let bets = fields.get_required("bets").and_then(|node| read_bets(&node, allows_player_edge));
            fields.report_unknown_fields();
            let (name, description) = (name?.to_owned(), description.or(name)?.to_owned());
            Some(Self { name, description, min_stake, max_stake, bets: bets? })
        })
    }
}

fn read_bets(node: &Node, allows_player_edge: bool) -> Option<BTreeMap<String, Bet>> {
    let (names, nodes): (Vec<_>, Vec<_>) = node.read_entries().into_iter().unzip();
    if !(1..=MAX_BET_COUNT).contains(&names.len()) {
        return node.reject_value(format!("has {} bets, but must have 1 to {MAX_BET_COUNT}", names.len()));
    }
    let bets = read_all(&nodes, |node| {
        let bet = Bet { outcomes: read_all(&node.read_list(1..=MAX_OUTCOME_COUNT, "outcomes")?, read_outcome)? };
        if bet.outcomes.iter().all(|outcome| outcome.weight == 0) {
            node.reject_value("every weight is 0")
        } else if bet.is_rtp_too_high() && !allows_player_edge {
            let rtp = format_percent(bet.compute_rtp());
            node.reject_value(format!(
                "its RTP of {rtp} is above 100%; lower its payouts, or set minislots.allow_player_edge = true"
            ))
        } else {
            Some(bet)
        }
    })?;
    Some(names.into_iter().zip(bets).collect())
}

fn read_outcome(node: &Node) -> Option<Outcome> {
    let mut fields = node.read_table()?;
    let name = fields.get("name").and_then(|node| node.read_string(64)).map(str::to_owned);
    let weight = fields.read_unsigned_or("weight", 0..=MAX_WEIGHT, 1);
    let payout = fields.get_required("payout").and_then(|node| node.read_hundredths(0.0..=MAX_PAYOUT));
    fields.report_unknown_fields();
    Some(Outcome { name, weight, payout: payout? })
}

/// The registered games. Mods add to them while they load.
#[derive(Default)]
pub struct CustomGames(RefCell<BTreeMap<String, Rc<CustomGame>>>);

impl CustomGames {
    /// Replaces any game of the same name.
    pub fn register_game(&self, game: CustomGame) {
        self.0.borrow_mut().insert(game.name.clone(), Rc::new(game));
    }

    pub fn find_game(&self, name: &str) -> Option<Rc<CustomGame>> {
        self.0.borrow().get(name).cloned()
    }
}
