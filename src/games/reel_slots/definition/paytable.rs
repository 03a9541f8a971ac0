//! Parses the paytable: `matches`, `runs`, `runs_at_bet` and the wild's fields.

use std::collections::BTreeMap;

use super::context::ValidationContext;
use super::limits;
use super::reader::{Node, TableReader, read_all};
use super::symbol::{SymbolId, find_symbol};

/// One entry of the paytable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PaytableEntry {
    pub amount: u64,
    pub pattern: PayPattern,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PayPattern {
    /// For each reel, the accepted symbols; empty if the reel is ignored.
    Match(Vec<Vec<SymbolId>>),
    /// An unbroken run from the first reel, of exactly this length.
    Run { symbol: SymbolId, length: usize },
}

impl PaytableEntry {
    /// The symbols that this entry accepts on `reel`; empty if it does not use that reel.
    pub fn get_accepted_symbols(&self, reel: usize) -> &[SymbolId] {
        match &self.pattern {
            PayPattern::Match(cells) => &cells[reel],
            PayPattern::Run { symbol, length } if reel < *length => std::slice::from_ref(symbol),
            PayPattern::Run { .. } => &[],
        }
    }
}

pub(super) struct Paytable {
    pub matches: Vec<PaytableEntry>,
    pub runs: Vec<PaytableEntry>,
    pub runs_at_bet: BTreeMap<u64, Vec<PaytableEntry>>,
    pub wild_exclusions: Vec<SymbolId>,
    pub wild_multiplier: u64,
}

pub(super) fn read_paytable(fields: &mut TableReader, context: &ValidationContext) -> Paytable {
    let rows = fields
        .get("matches")
        .and_then(|node| node.read_list(0..=limits::MAX_PAYTABLE_ENTRIES, "paytable entries"))
        .unwrap_or_default();
    let tables = fields
        .get("runs_at_bet")
        .map(|node| node.read_numeric_entries(1..=limits::MAX_NUMBER, "a line bet"))
        .unwrap_or_default();
    let paytable = Paytable {
        matches: rows.iter().filter_map(|row| read_match(row, context)).collect(),
        runs: fields.get("runs").map(|node| read_runs(&node, context)).unwrap_or_default(),
        runs_at_bet: tables.iter().map(|(bet, node)| (*bet, read_runs(node, context))).collect(),
        wild_exclusions: fields
            .get("wild_doesnt_match")
            .map(|node| read_wild_exclusions(&node, context))
            .unwrap_or_default(),
        wild_multiplier: fields.read_unsigned_or("wild_multiplier", 1..=limits::MAX_NUMBER, 1),
    };
    let entry_count =
        paytable.matches.len() + paytable.runs.len() + paytable.runs_at_bet.values().map(Vec::len).sum::<usize>();
    if entry_count > limits::MAX_PAYTABLE_ENTRIES {
        fields.get_node("runs").report_error(format!(
            "there are {entry_count} paytable entries in all, but the limit is {}",
            limits::MAX_PAYTABLE_ENTRIES
        ));
    }
    if tables.len() > limits::MAX_BUTTONS {
        fields.get_node("runs_at_bet").report_error(format!(
            "has {} tables, but the limit is {}",
            tables.len(),
            limits::MAX_BUTTONS
        ));
    }
    paytable
}

fn read_match(row: &Node, context: &ValidationContext) -> Option<PaytableEntry> {
    let entries =
        row.read_list(2..=context.get_max_reel_count() + 1, "entries (the pay, then a cell for each reel)")?;
    let amount = entries[0].read_unsigned(0..=limits::MAX_NUMBER);
    let cells = read_all(&entries[1..], |cell| match cell.value {
        ignored if ignored.is_null() || ignored == "*" => Some(Vec::new()),
        alternatives if alternatives.is_array() => {
            read_all(&cell.read_list(1..=limits::MAX_SYMBOLS, "symbols")?, |name| context.read_symbol(name))
        }
        _ => context.read_symbol(cell).map(|symbol| vec![symbol]),
    })?;
    if cells.len() < context.reel_count? {
        return row.reject_value(format!(
            "has {} cells for {} reels; write \"*\" for a reel that is ignored",
            cells.len(),
            context.reel_count?
        ));
    }
    Some(PaytableEntry { amount: amount?, pattern: PayPattern::Match(cells) })
}

fn read_runs(table: &Node, context: &ValidationContext) -> Vec<PaytableEntry> {
    let mut pays = Vec::new();
    for (name, lengths) in table.read_entries() {
        let symbol = context.resolve_symbol(&name, &lengths);
        for (length, amount) in lengths.read_numeric_entries(1..=context.get_max_reel_count() as u64, "a run's length")
        {
            if let (Some(amount), Some(symbol)) = (amount.read_unsigned(0..=limits::MAX_NUMBER), symbol) {
                pays.push(PaytableEntry { amount, pattern: PayPattern::Run { symbol, length: length as usize } });
            }
        }
    }
    pays
}

fn read_wild_exclusions(table: &Node, context: &ValidationContext) -> Vec<SymbolId> {
    let symbols = context.symbols.as_deref().unwrap_or_default();
    let read_exclusion = |(name, node): (String, Node)| {
        // Machines derived from the original's examples exclude `jackpot` whether they have one or not.
        let is_excluded = node.read_bool()?;
        let symbol = if name == "jackpot" { find_symbol(symbols, &name) } else { context.resolve_symbol(&name, &node) };
        symbol.filter(|_| is_excluded)
    };
    table.read_entries().into_iter().filter_map(read_exclusion).collect()
}
