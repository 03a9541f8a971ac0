//! Parses the features other than paylines: scatter pays, the bonus round and the progressive pool.

use super::context::ValidationContext;
use super::limits;
use super::reader::{Node, TableReader, read_all};
use super::symbol::SymbolId;
use crate::common::money::Money;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ScatterRule {
    /// With at least `min_count` in the grid: count x `value` x line bet.
    PerSymbol { min_count: usize, value: u64 },
    /// `(count, pay)` in ascending order: the highest count reached pays x total bet.
    ByCount(Vec<(usize, u64)>),
}

impl ScatterRule {
    /// The pay for `count` scatters, as `(line bets, total bets)`.
    pub(crate) fn get_pay(&self, count: usize) -> (u64, u64) {
        match self {
            Self::PerSymbol { min_count, value } => (if count >= *min_count { value * count as u64 } else { 0 }, 0),
            Self::ByCount(pays) => {
                (0, pays.iter().rfind(|(min_count, _)| count >= *min_count).map_or(0, |(_, pay)| *pay))
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct BonusRule {
    /// The number of `bonus` symbols in the grid that triggers the round.
    pub min_count: usize,
    pub kind: BonusKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum BonusKind {
    FreeSpins {
        spins: u64,
        multiplier: u64,
        retrigger: bool,
    },
    /// `(pay, weight)`; one prize, x total bet.
    Wheel {
        prizes: Vec<(u64, u64)>,
    },
    /// The sum of `picks` of the shuffled prizes, x total bet.
    Pick {
        prizes: Vec<u64>,
        picks: usize,
    },
    /// Lua's `initiate_bonus` returns the amount. The definition declares its mean.
    Callback {
        mean: Option<CallbackMean>,
    },
}

/// The declared mean of the result of `initiate_bonus`, in Mg.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CallbackMean {
    /// `bonus_mean`. The callback is not given the line bet, so its result cannot depend on it.
    Fixed(f64),
    /// `bonus_mean_per_bet`.
    PerLineBet(f64),
}

impl CallbackMean {
    pub fn get_at_line_bet(self, line_bet: u64) -> f64 {
        match self {
            Self::Fixed(mean) => mean,
            Self::PerLineBet(mean) => mean * line_bet as f64,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProgressiveRule {
    pub pool: String,
    /// The percentage of each bet that goes to the pool.
    pub percent: u64,
    pub symbol: SymbolId,
}

pub(super) fn read_scatter(fields: &mut TableReader, context: &ValidationContext) -> Option<ScatterRule> {
    match (fields.get("min_scatter"), fields.get("scatter_value"), fields.get("scatter_pays")) {
        (None, None, None) => None,
        (Some(min_count), Some(value), None) => {
            let (min_count, value) =
                (min_count.read_unsigned(1..=limits::MAX_NUMBER), value.read_unsigned(0..=limits::MAX_NUMBER));
            Some(ScatterRule::PerSymbol { min_count: min_count? as usize, value: value? })
        }
        (None, None, Some(table)) => {
            let counts = table.read_numeric_entries(
                1..=(context.get_max_reel_count() * context.row_count) as u64,
                "a number of scatters",
            );
            let pays = counts
                .iter()
                .filter_map(|(count, pay)| Some((*count as usize, pay.read_unsigned(0..=limits::MAX_NUMBER)?)));
            Some(ScatterRule::ByCount(pays.collect()))
        }
        (_, _, Some(table)) => {
            table.reject_value("give `scatter_pays`, or `min_scatter` with `scatter_value`, not both")
        }
        (Some(min_count), None, None) => min_count.reject_value("needs `scatter_value` too"),
        (None, Some(value), None) => value.reject_value("needs `min_scatter` too"),
    }
}

pub(super) fn read_bonus(fields: &mut TableReader, context: &ValidationContext) -> Option<BonusRule> {
    let min_count = fields.get("min_bonus").map(|node| node.read_unsigned(1..=limits::MAX_NUMBER));
    let callback = fields.get("initiate_bonus");
    let (mean, to_mean): (_, fn(f64) -> CallbackMean) =
        match (fields.get("bonus_mean"), fields.get("bonus_mean_per_bet")) {
            (Some(_), Some(per_bet)) => {
                return per_bet.reject_value("give `bonus_mean` or `bonus_mean_per_bet`, not both");
            }
            (None, Some(per_bet)) => (Some(per_bet), CallbackMean::PerLineBet),
            (fixed, None) => (fixed, CallbackMean::Fixed),
        };
    if let Some(callback) = callback.as_ref().filter(|callback| callback.value != true) {
        callback.reject_as_unexpected::<()>("a Lua function");
    }
    let (node, kind) = match (fields.get("bonus"), callback.or_else(|| mean.clone())) {
        (None, None) => return None,
        (Some(table), Some(_)) => {
            return table.reject_value("give `bonus`, or `initiate_bonus` with `bonus_mean`, not both");
        }
        (Some(table), None) => {
            context.resolve_symbol("bonus", &table);
            (table.clone(), read_bonus_kind(&table))
        }
        (None, Some(node)) => {
            let mean = mean.and_then(|mean| mean.read_number(0.0..=Money::MAX.as_mg())).map(to_mean);
            (node, Some(BonusKind::Callback { mean }))
        }
    };
    let min_count =
        min_count.or_else(|| node.reject_value("needs `min_bonus`: how many `bonus` symbols start the round"))??;
    Some(BonusRule { min_count: min_count as usize, kind: kind? })
}

fn read_bonus_kind(table: &Node) -> Option<BonusKind> {
    let mut fields = table.read_table()?;
    let kind = match fields.get_required("kind")?.read_choice(&["free_spins", "wheel", "pick"])? {
        0 => read_free_spins(&mut fields),
        1 => read_wheel(&mut fields),
        _ => read_pick_round(&mut fields),
    };
    fields.report_unknown_fields();
    kind
}

fn read_free_spins(fields: &mut TableReader) -> Option<BonusKind> {
    let (multiplier, retrigger) =
        (fields.read_unsigned_or("multiplier", 1..=limits::MAX_NUMBER, 1), fields.read_bool("retrigger"));
    Some(BonusKind::FreeSpins {
        spins: fields.get_required("spins")?.read_unsigned(1..=limits::MAX_FREE_SPINS)?,
        multiplier,
        retrigger,
    })
}

fn read_wheel(fields: &mut TableReader) -> Option<BonusKind> {
    let prizes = read_all(&fields.get_required("prizes")?.read_list(1..=limits::MAX_PRIZES, "prizes")?, |prize| {
        let pair = prize.read_list(2..=2, "numbers (the pay and its weight)")?;
        pair[0].read_unsigned(0..=limits::MAX_NUMBER).zip(pair[1].read_unsigned(1..=limits::MAX_NUMBER))
    })?;
    Some(BonusKind::Wheel { prizes })
}

fn read_pick_round(fields: &mut TableReader) -> Option<BonusKind> {
    let list = fields.get_required("prizes").and_then(|node| node.read_list(1..=limits::MAX_PRIZES, "prizes"));
    let max_picks = list.as_ref().map_or(limits::MAX_PRIZES, Vec::len);
    let picks = fields.get_required("picks").and_then(|node| node.read_unsigned(1..=max_picks as u64));
    Some(BonusKind::Pick {
        prizes: read_all(&list?, |prize| prize.read_unsigned(0..=limits::MAX_NUMBER))?,
        picks: picks? as usize,
    })
}

/// A pool that the machine cannot win is dropped with a warning, so it takes no contribution and adds no RTP.
pub(super) fn read_progressive(
    table: &Node,
    context: &ValidationContext,
    strips: &[Vec<SymbolId>],
) -> Option<ProgressiveRule> {
    let mut fields = table.read_table()?;
    let pool = fields.get_required("pool").and_then(|node| node.read_string(64));
    let percent = fields.get_required("percent").and_then(|node| node.read_unsigned(0..=100));
    let symbol = fields.get_required("symbol").and_then(|node| context.read_symbol(&node));
    fields.report_unknown_fields();
    if let Some(reel) = strips.iter().position(|strip| symbol.is_some_and(|symbol| !strip.contains(&symbol))) {
        table.report_warning(format!(
            "is ignored: its symbol is missing from reel {}, so the pool can never be won",
            reel + 1
        ));
        return None;
    }
    Some(ProgressiveRule { pool: pool?.to_owned(), percent: percent?, symbol: symbol? })
}
