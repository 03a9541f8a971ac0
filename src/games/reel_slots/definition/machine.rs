//! The validated definition of a machine.

use std::collections::BTreeMap;

use super::features::{BonusRule, ProgressiveRule, ScatterRule};
use super::geometry::Geometry;
use super::help::{HelpContent, PaylinesRow, PaytableRow};
use super::paytable::PaytableEntry;
use super::symbol::{SymbolId, find_symbol};
use crate::services::currency::CashLimits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CabinetShape {
    Upright,
    UprightBig,
}

/// The durations of a spin, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpinTiming {
    /// From the click until the first reel stops.
    pub first_stop: f64,
    /// Between one reel's stop and the next.
    pub reel_gap: f64,
    /// From the last stop until a win is displayed.
    pub win_delay: f64,
    /// The blink period of the winning paylines.
    pub line_timeout: f64,
}

impl SpinTiming {
    /// The result of the default field values.
    pub const DEFAULT: Self = Self { first_stop: 1.2, reel_gap: 0.3, win_delay: 0.15, line_timeout: 1.0 };

    /// The time from the click until `reel` (0-based) stops.
    pub fn get_stop_time(self, reel: usize) -> f64 {
        self.first_stop + self.reel_gap * reel as f64
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct MachineDefinition {
    pub name: String,
    pub description: String,
    pub shape: CabinetShape,
    pub row_count: usize,
    /// Every symbol's name, in order of first appearance on the strips.
    pub symbols: Vec<String>,
    /// One strip for each reel.
    pub strips: Vec<Vec<SymbolId>>,
    /// For each payline, the row (0 is the top) on each reel.
    pub paylines: Vec<Vec<u8>>,
    pub line_buttons: Vec<usize>,
    pub bet_buttons: Vec<u64>,
    /// `matches` and `runs` pay in line bets.
    pub matches: Vec<PaytableEntry>,
    pub runs: Vec<PaytableEntry>,
    /// Keyed by line bet: the runs that replace `runs` at that bet. They pay in Mg.
    pub runs_at_bet: BTreeMap<u64, Vec<PaytableEntry>>,
    /// The symbols that `wild` never substitutes for.
    pub wild_exclusions: Vec<SymbolId>,
    pub wild_multiplier: u64,
    /// The probability of a half stop, times 200.
    pub half_stops_per_200: u32,
    pub scatter: Option<ScatterRule>,
    pub bonus: Option<BonusRule>,
    pub progressive: Option<ProgressiveRule>,
    pub paytable_help: HelpContent<PaytableRow>,
    pub paylines_help: HelpContent<PaylinesRow>,
    pub geometry: Geometry,
    pub cash_limits: CashLimits,
    pub bet_initiates_spin: bool,
    pub timing: SpinTiming,
    /// Valid but probably mistaken values, for `minislots check` and the server log.
    pub warnings: Vec<String>,
}

impl MachineDefinition {
    pub fn count_reels(&self) -> usize {
        self.strips.len()
    }

    pub fn find_symbol(&self, name: &str) -> Option<SymbolId> {
        find_symbol(&self.symbols, name)
    }

    pub fn get_symbol_name(&self, symbol: SymbolId) -> &str {
        &self.symbols[symbol.to_index()]
    }

    pub fn iter_symbol_ids(&self) -> impl Iterator<Item = SymbolId> + use<> {
        (0..self.symbols.len() as u8).map(SymbolId)
    }

    /// Strip entry `index` (0-based) of `reel`. The strip wraps in both directions.
    pub fn get_strip_symbol(&self, reel: usize, index: isize) -> SymbolId {
        let strip = &self.strips[reel];
        strip[index.rem_euclid(strip.len() as isize) as usize]
    }

    /// The probability that a reel stops between two symbols, where it is blank.
    pub fn get_half_stop_probability(&self) -> f64 {
        f64::from(self.half_stops_per_200) / 200.0
    }

    /// Every paytable entry at `line_bet`, with its amount in Mg.
    pub fn list_paytable_entries(&self, line_bet: u64) -> Vec<PaytableEntry> {
        let scale_pay =
            |pay: &PaytableEntry| PaytableEntry { amount: pay.amount.saturating_mul(line_bet), ..pay.clone() };
        let runs =
            self.runs_at_bet.get(&line_bet).cloned().unwrap_or_else(|| self.runs.iter().map(scale_pay).collect());
        self.matches.iter().map(scale_pay).chain(runs).collect()
    }

    pub fn get_min_bet(&self) -> u64 {
        self.bet_buttons.iter().copied().min().unwrap_or(1)
    }

    pub fn get_max_bet(&self) -> u64 {
        self.bet_buttons.iter().copied().max().unwrap_or(1)
    }
}
