//! Formats numbers for human-readable output.

use minislots::common::Money;
use minislots::common::money::group_thousands;
use minislots::games::reel_slots::mechanics::Wager;

/// `1,234,567`, or `1.2e19` from 9e15 up, where an `f64` no longer holds every integer.
pub fn format_count(number: f64) -> String {
    if number < 9e15 { group_thousands(&format!("{number:.0}")) } else { format!("{number:.1e}") }
}

pub fn format_mg(amount: u64) -> String {
    Money::from_mg(amount).to_string()
}

/// Formats `fraction` as a percentage with `decimals` decimal places, or `None` as `unknown`.
pub fn format_percent(fraction: impl Into<Option<f64>>, decimals: usize) -> String {
    fraction.into().map_or("unknown".to_owned(), |fraction| format!("{:.decimals$}%", fraction * 100.0))
}

/// `1 in 3.42`, `1 in 4,096` or `never`.
pub fn format_odds(chance: f64) -> String {
    match 1.0 / chance {
        _ if chance <= 0.0 => "never".to_owned(),
        spins if spins < 10.0 => format!("1 in {spins:.2}"),
        spins if spins < 100.0 => format!("1 in {spins:.1}"),
        spins => format!("1 in {}", format_count(spins)),
    }
}

/// `1 payline` or `9 paylines`.
pub fn pluralize(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn format_wager(wager: Wager) -> String {
    format!("{} at bet {}", pluralize(wager.line_count, "payline"), wager.line_bet)
}
