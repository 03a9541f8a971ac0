//! Parses the top level of a definition: name, reel strips, paylines, buttons, cash and timing.

use itertools::Itertools;
use serde_json::Value;

use super::context::ValidationContext;
use super::error::ValidationErrors;
use super::machine::{CabinetShape, MachineDefinition, SpinTiming};
use super::reader::{Diagnostics, Node, TableReader, read_all};
use super::symbol::{SymbolId, find_symbol};
use super::{features, geometry, help, limits, lints, paytable};
use crate::common::money::Money;
use crate::services::currency::CashLimits;

impl MachineDefinition {
    /// Validates the table of `minislots.register_machine`, in which a function is represented by `true`. Forks of the
    /// original mod keep fields of their own there, so unknown fields are allowed.
    pub fn from_lua_table(definition: &Value) -> Result<Self, ValidationErrors> {
        Self::validate(definition, Diagnostics { allows_extra_fields: true, ..Diagnostics::default() })
    }

    /// Validates a definition in which every field must be known.
    pub fn from_value(definition: &Value) -> Result<Self, ValidationErrors> {
        Self::validate(definition, Diagnostics::default())
    }

    fn validate(definition: &Value, diagnostics: Diagnostics) -> Result<Self, ValidationErrors> {
        let machine = read_definition(&Node::from_root(definition, &diagnostics));
        let errors = diagnostics.errors.into_inner();
        let mut machine = machine.filter(|_| errors.is_empty()).ok_or(ValidationErrors(errors))?;
        machine.warnings = diagnostics.warnings.into_inner().iter().map(ToString::to_string).collect();
        machine.warnings.extend(lints::find_warnings(&machine));
        Ok(machine)
    }
}

fn read_definition(root: &Node) -> Option<MachineDefinition> {
    let mut fields = root.read_table()?;
    let name = fields.get_required("name").and_then(|node| node.read_game_name());
    let description = fields.get("description").and_then(|node| node.read_string(300));
    let shape = fields.get("machine_shape").and_then(|node| node.read_choice(&["upright", "upright_big"]));
    let rows = fields.get("rows").map_or(Some(3), |node| node.read_unsigned(3..=limits::MAX_ROWS as u64));
    let rows = rows.map_or(limits::MAX_ROWS, |rows| rows as usize);

    let (symbols, strips) = read_strips(&mut fields).unzip();
    let strip_count = strips.as_ref().map(Vec::len).filter(|reels| *reels > 1);
    let first_line_length =
        root.value["lines"][0].as_array().map(Vec::len).filter(|reels| limits::REEL_COUNT_RANGE.contains(reels));
    let reels = strip_count.or(first_line_length);
    let lines = fields.get_required("lines").and_then(|node| read_paylines(&node, reels, rows));
    let context =
        ValidationContext { row_count: rows, reel_count: reels, payline_count: lines.as_ref().map(Vec::len), symbols };

    let max_line_count = context.payline_count.unwrap_or(limits::MAX_PAYLINES) as u64;
    let line_buttons = read_buttons(fields.get("linebuttons"), max_line_count).unwrap_or_else(|| vec![max_line_count]);
    let bet_buttons = read_buttons(fields.get("betbuttons"), limits::MAX_NUMBER).unwrap_or_else(|| vec![1]);
    let pays = paytable::read_paytable(&mut fields, &context);
    let scatter = features::read_scatter(&mut fields, &context);
    let bonus = features::read_bonus(&mut fields, &context);
    let progressive = fields
        .get("progressive")
        .and_then(|node| features::read_progressive(&node, &context, strips.as_deref().unwrap_or_default()));
    if !["matches", "runs", "runs_at_bet", "scatter_value", "scatter_pays", "bonus", "progressive"]
        .iter()
        .any(|key| is_non_empty(&root.value[key]))
    {
        root.report_error("nothing pays: add `matches`, `runs` or a scatter pay");
    }
    let geometry = geometry::read_geometry(fields.get("geometry"), &context, line_buttons.len().max(bet_buttons.len()));
    let half_stops = fields.read_unsigned_or("half_stops_weight", 1..=100, 1) as u32 - 1;
    let paytable = help::read_paytable_help(fields.get("paytable_desc"), &context);
    let paylines = help::read_paylines_help(fields.get("paylines_desc"), &context);
    let (cash, timing, bet_initiates_spin) =
        (read_cash_limits(&mut fields), read_timing(&mut fields), fields.read_bool("bet_initiates_spin"));
    fields.report_unknown_fields();

    Some(MachineDefinition {
        description: description.or(name)?.to_owned(),
        name: name?.to_owned(),
        shape: if shape == Some(1) { CabinetShape::UprightBig } else { CabinetShape::Upright },
        row_count: rows,
        symbols: context.symbols?,
        strips: strips?.into_iter().cycle().take(reels?).collect(),
        paylines: lines?,
        line_buttons: line_buttons.into_iter().map(|lines| lines as usize).collect(),
        bet_buttons,
        matches: pays.matches,
        runs: pays.runs,
        runs_at_bet: pays.runs_at_bet,
        wild_exclusions: pays.wild_exclusions,
        wild_multiplier: pays.wild_multiplier,
        half_stops_per_200: half_stops,
        scatter,
        bonus,
        progressive,
        paytable_help: paytable,
        paylines_help: paylines,
        geometry,
        cash_limits: cash,
        bet_initiates_spin,
        timing,
        warnings: Vec::new(),
    })
}

fn is_non_empty(value: &Value) -> bool {
    !(value.is_null()
        || value.as_array().is_some_and(Vec::is_empty)
        || value.as_object().is_some_and(|table| table.is_empty()))
}

/// The symbol names, and either one shared strip or one strip for each reel.
fn read_strips(fields: &mut TableReader) -> Option<(Vec<String>, Vec<Vec<SymbolId>>)> {
    let (node, strips) = match (fields.get("symbols"), fields.get("reels")) {
        (Some(strip), None) => (strip.clone(), vec![strip]),
        (None, Some(reels)) => (reels.clone(), reels.read_list(limits::REEL_COUNT_RANGE, "reels")?),
        (Some(_), Some(reels)) => {
            return reels.reject_value("give `symbols` (one strip for all reels) or `reels`, not both");
        }
        (None, None) => {
            return fields.get_node("symbols").reject_value("the strips are missing: give `symbols` or `reels`");
        }
    };
    let names =
        read_all(&strips, |strip| read_all(&strip.read_list(1..=limits::MAX_STOPS, "stops")?, Node::read_symbol_name))?;
    let symbols: Vec<String> = names.iter().flatten().unique().cloned().collect();
    if symbols.len() > limits::MAX_SYMBOLS {
        return node.reject_value(format!(
            "has {} different symbols, but the limit is {}",
            symbols.len(),
            limits::MAX_SYMBOLS
        ));
    }
    let strips =
        names.iter().map(|strip| strip.iter().filter_map(|name| find_symbol(&symbols, name)).collect()).collect();
    Some((symbols, strips))
}

fn read_paylines(node: &Node, reels: Option<usize>, rows: usize) -> Option<Vec<Vec<u8>>> {
    read_all(&node.read_list(1..=limits::MAX_PAYLINES, "lines")?, |line| {
        let offsets = line.read_list(
            reels.map_or(limits::REEL_COUNT_RANGE, |reels| reels..=reels),
            "offsets (one for each of the reels)",
        )?;
        read_all(&offsets, |offset| offset.read_integer(-1..=rows as i64 - 2).map(|offset| (offset + 1) as u8))
    })
}

fn read_buttons(node: Option<Node>, max_value: u64) -> Option<Vec<u64>> {
    let node = node?;
    let values =
        read_all(&node.read_list(1..=limits::MAX_BUTTONS, "buttons")?, |button| button.read_unsigned(1..=max_value))?;
    match values.iter().duplicates().next() {
        Some(duplicate) => node.reject_value(format!("{duplicate} is on two buttons")),
        None => Some(values),
    }
}

fn read_cash_limits(fields: &mut TableReader) -> CashLimits {
    let mut read_amount = |key, default| {
        let mg = fields.get(key).and_then(|node| node.read_number(0.0..=Money::MAX.as_mg()));
        mg.and_then(Money::from_number).unwrap_or(default)
    };
    let cash = CashLimits {
        max_balance: read_amount("maxbalance", Money::MAX),
        min_note: read_amount("currency_min", Money::ZERO),
        max_note: read_amount("currency_max", Money::MAX),
    };
    if cash.min_note > cash.max_note {
        fields.get_node("currency_min").report_error("is above `currency_max`, so the machine would take no note");
    }
    cash
}

/// The original steps through frames at three speeds; only the durations that result are kept.
fn read_timing(fields: &mut TableReader) -> SpinTiming {
    let mut read_seconds = |key, default| fields.read_number_or(key, 0.0..=60.0, default);
    let (fast, medium) = (read_seconds("reel_fast_timeout", 0.1), read_seconds("reel_medium_timeout", 0.1));
    let slow = read_seconds("reel_slow_timeout", 0.1);
    let (win_delay, line_timeout) = (
        read_seconds("win_delay", SpinTiming::DEFAULT.win_delay),
        read_seconds("line_timeout", SpinTiming::DEFAULT.line_timeout),
    );
    let frames = fields.read_number_or("cutover_frames", 0.0..=1000.0, 4.0);
    let steps = fields.read_number_or("inter_reel_steps", 0.0..=1000.0, 3.0);
    SpinTiming {
        first_stop: (frames * (fast + medium + slow)).clamp(0.5, 20.0),
        reel_gap: (steps * slow).min(5.0),
        win_delay,
        line_timeout: line_timeout.max(0.2),
    }
}
