//! Parses the markup of the two help screens: `paytable_desc` and `paylines_desc`.

use super::context::ValidationContext;
use super::limits;
use super::reader::{Node, read_all};
use super::symbol::SymbolId;

const MAX_TEXT_BYTES: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HelpContent<Row> {
    /// Only the machine's own background, if it has one; otherwise as `Auto`.
    Unset,
    /// Generated from the rules.
    Auto,
    Rows(Vec<Row>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PaytableRow {
    /// `@wrap`: continue in the second column.
    Wrap,
    Items(Vec<PaytableItem>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PaytableItem {
    Text(String),
    Symbol(SymbolId),
    /// `@X`: a space the size of a symbol.
    Gap,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PaylinesRow {
    Wrap,
    Text(String),
    /// `@1 5`: one diagram of this 1-based, inclusive range of paylines.
    Lines(usize, usize),
}

pub(super) fn read_paytable_help(node: Option<Node>, context: &ValidationContext) -> HelpContent<PaytableRow> {
    let read_item = |item: &Node| match item.read_string(MAX_TEXT_BYTES)? {
        "@X" => Some(PaytableItem::Gap),
        text => match text.strip_prefix('@') {
            Some(name) => context.resolve_symbol(name, item).map(PaytableItem::Symbol),
            None => Some(PaytableItem::Text(text.to_owned())),
        },
    };
    read_help_screen(node, |row| match row.value {
        wrap if wrap == "@wrap" => Some(PaytableRow::Wrap),
        blank if blank.is_null() => Some(PaytableRow::Items(Vec::new())),
        single if single.is_string() => Some(PaytableRow::Items(vec![read_item(row)?])),
        _ => read_all(&row.read_list(0..=100, "texts and @symbols")?, read_item).map(PaytableRow::Items),
    })
}

pub(super) fn read_paylines_help(node: Option<Node>, context: &ValidationContext) -> HelpContent<PaylinesRow> {
    let payline_count = context.payline_count.unwrap_or(limits::MAX_PAYLINES);
    read_help_screen(node, |row| {
        let text = row.read_string(MAX_TEXT_BYTES)?;
        let Some(key) = text.strip_prefix('@') else { return Some(PaylinesRow::Text(text.to_owned())) };
        let numbers: Vec<usize> = key.split_whitespace().map(|word| word.parse().unwrap_or(0)).collect();
        match numbers[..] {
            _ if key == "wrap" => Some(PaylinesRow::Wrap),
            [number] if (1..=payline_count).contains(&number) => Some(PaylinesRow::Lines(number, number)),
            [first, last] if 1 <= first && first <= last && last <= payline_count => {
                Some(PaylinesRow::Lines(first, last))
            }
            _ => row
                .reject_as_unexpected(&format!("\"@wrap\", or a first and a last line such as \"@1 {payline_count}\"")),
        }
    })
}

fn read_help_screen<Row>(node: Option<Node>, read_row: impl FnMut(&Node) -> Option<Row>) -> HelpContent<Row> {
    match node {
        None => HelpContent::Unset,
        Some(node) if node.value == "auto" => HelpContent::Auto,
        Some(node) => {
            let rows = node.read_list(0..=limits::MAX_HELP_ROWS, "rows (or \"auto\")");
            rows.and_then(|rows| read_all(&rows, read_row)).map_or(HelpContent::Auto, HelpContent::Rows)
        }
    }
}
