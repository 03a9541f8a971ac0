//! Keeps `paytable_desc` consistent with the tuned payouts. If every number in it maps to one payout, the numbers are
//! updated. Otherwise the field becomes `"auto"`, and the old rows remain in the file as a comment.

use itertools::Itertools;

use super::editor::SourceEditor;
use super::parameters::Parameter;
use crate::common::money::group_thousands;
use crate::games::reel_slots::definition::{HelpContent, MachineDefinition, PathSegment, PaytableItem, PaytableRow};

/// A number that follows one of these is a payout.
const PAYOUT_PREFIXES: [&str; 6] = ["pays", "pay", "wins", "win", "=", ":"];

/// `updates` pairs each parameter, at its old value, with its new value.
pub fn update_description(machine: &MachineDefinition, updates: &[(Parameter, u64)], editor: &mut SourceEditor) {
    let HelpContent::Rows(rows) = &machine.paytable_help else { return };
    if !editor.has_changes() {
        return;
    }
    let field = [PathSegment::Key("paytable_desc".into())];
    let texts = rows.iter().map(|row| match row {
        PaytableRow::Items(items) => update_row(machine, items, updates),
        PaytableRow::Wrap => Some(Vec::new()),
    });
    let Some(texts) = texts.collect::<Option<Vec<_>>>() else {
        editor.replace_value(&field, |rows| format!("\"auto\" # {}", rows.replace('\n', "\n# ")));
        return editor.record_change(
            "paytable_desc",
            "rows with a figure that cannot be traced to one pay",
            "\"auto\"",
        );
    };
    let changed_row_count = texts.iter().filter(|row| !row.is_empty()).count();
    for (row, texts) in texts.into_iter().enumerate() {
        for (item, text) in texts {
            let path = [field[0].clone(), PathSegment::Index(row), PathSegment::Index(item)];
            // A row with a single text may be a string instead of an array.
            let depth = if editor.has_value(&path) { 3 } else { 2 };
            editor.replace_value(&path[..depth], |_| toml::Value::from(text).to_string());
        }
    }
    if changed_row_count > 0 {
        editor.record_change(
            "paytable_desc",
            "the old pays",
            format!("the new pays, in {changed_row_count} of its rows"),
        );
    }
}

/// Returns the item index and new text of each item that changes; `None` if a number is ambiguous.
fn update_row(
    machine: &MachineDefinition,
    items: &[PaytableItem],
    updates: &[(Parameter, u64)],
) -> Option<Vec<(usize, String)>> {
    let is_pictured = |(parameter, _): &&(Parameter, u64)| {
        parameter.symbols.iter().all(|symbol| items.contains(&PaytableItem::Symbol(*symbol)))
    };
    let pictured_updates = updates.iter().filter(is_pictured).collect_vec();
    let candidates = if pictured_updates.is_empty() { updates.iter().collect() } else { pictured_updates.clone() };
    let texts = items.iter().enumerate().filter_map(|(index, item)| match item {
        PaytableItem::Text(text) => Some((index, text, tokenize_text(text))),
        _ => None,
    });
    let number_counts =
        texts.clone().map(|(.., tokens)| tokens.iter().filter(|token| parse_number(token).is_some()).count());
    let has_single_number = number_counts.sum::<usize>() == 1 && !pictured_updates.is_empty();

    let mut changed_texts = Vec::new();
    let (mut payout_count, mut ambiguous_count) = (0, 0);
    for (index, text, tokens) in texts {
        let mut new_text = String::new();
        for token in tokens {
            let Some(old_value) = parse_number(token) else {
                new_text += token;
                if token.contains('%') {
                    return None;
                }
                continue;
            };
            let values = candidates
                .iter()
                .filter(|(parameter, _)| *parameter.value == old_value)
                .map(|(_, new)| *new)
                .unique()
                .collect_vec();
            let preceding_text = new_text.to_lowercase();
            let has_prefix =
                PAYOUT_PREFIXES.iter().any(|prefix| preceding_text.trim_end_matches([' ', 'x', '×']).ends_with(prefix));
            let may_be_symbol_count = old_value as usize <= machine.count_reels() * machine.row_count;
            if has_prefix || has_single_number && !may_be_symbol_count {
                let value = values.into_iter().exactly_one().ok()?.to_string();
                new_text += &if token.contains(',') { group_thousands(&value) } else { value };
                payout_count += 1;
            } else if values.iter().all(|value| *value == old_value) || may_be_symbol_count {
                ambiguous_count += usize::from(values.iter().any(|value| *value != old_value));
                new_text += token;
            } else {
                return None;
            }
        }
        changed_texts.extend((new_text != *text).then_some((index, new_text)));
    }
    // In "3 lemons pay 3" the first number is a symbol count. In a row with no identified payout it could be either.
    (payout_count > 0 || ambiguous_count == 0).then_some(changed_texts)
}

/// Splits `text` before and after each number. A comma between digits is part of the number.
fn tokenize_text(text: &str) -> Vec<&str> {
    let is_digit = |index: usize| text.as_bytes().get(index).is_some_and(u8::is_ascii_digit);
    let is_in_number = |index: usize| {
        is_digit(index) || text.as_bytes()[index] == b',' && index > 0 && is_digit(index - 1) && is_digit(index + 1)
    };
    let boundaries = (0..text.len()).filter(|&index| index == 0 || is_in_number(index) != is_in_number(index - 1));
    boundaries.chain([text.len()]).tuple_windows().map(|(start, end)| &text[start..end]).collect()
}

fn parse_number(token: &str) -> Option<u64> {
    token.replace(',', "").parse().ok()
}
