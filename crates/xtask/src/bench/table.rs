//! Markdown tables, for `docs/measurements.md`.

use itertools::Itertools;

use super::harness::MACHINES;

pub fn print_header<S: AsRef<str>>(columns: &[S]) {
    println!();
    print_row(columns);
    println!("|---{}|", "|--:".repeat(columns.len() - 1));
}

pub fn print_row<S: AsRef<str>>(cells: &[S]) {
    println!("| {} |", cells.iter().map(AsRef::as_ref).join(" | "));
}

/// Formats `value` with three significant digits, or its whole integer part if that is longer.
pub fn format_number(value: f64) -> String {
    let decimals = [100.0, 10.0, 1.0].iter().filter(|limit| value.abs() < **limit).count();
    format!("{value:.decimals$}")
}

/// How the Minislots value is compared with the original's.
#[derive(Clone, Copy)]
pub enum RatioFormat {
    TimesLess,
    TimesMore,
    Percentage,
    /// No ratio, for sample counts.
    None,
}

impl RatioFormat {
    /// Formats the Minislots value and, if `values` has a second entry, the original's value and the ratio.
    pub fn format_cells(self, values: &[f64]) -> Vec<String> {
        let ratio = match (self, values) {
            (Self::TimesLess, [minislots, original]) => Some(format!("{:.1}× less", original / minislots)),
            (Self::TimesMore, [minislots, original]) => Some(format!("{:.1}× more", minislots / original)),
            (Self::Percentage, [minislots, original]) => Some(format!("{:.1}%", minislots / original * 100.0)),
            (Self::None, [_, _]) => Some(String::new()),
            _ => None,
        };
        let format_value =
            |value: &f64| if matches!(self, Self::None) { value.to_string() } else { format_number(*value) };
        values.iter().map(format_value).chain(ratio).collect()
    }
}

/// Results indexed by machine, then by implementation.
pub struct ComparisonTable<T>(Vec<Vec<T>>);

impl<T> ComparisonTable<T> {
    pub fn print_header(title: &str, results: Vec<Vec<T>>) -> Self {
        let columns = MACHINES.iter().zip(&results).flat_map(|((_, machine), implementations)| {
            [*machine, "The original", "Ratio"].into_iter().take(2 * implementations.len() - 1)
        });
        print_header(&[title].into_iter().chain(columns).collect::<Vec<_>>());
        Self(results)
    }

    pub fn print_row(&self, label: &str, ratio: RatioFormat, get_value: impl Fn(&T) -> f64) {
        let cells = self.0.iter().flat_map(|implementations| {
            ratio.format_cells(&implementations.iter().map(&get_value).collect::<Vec<_>>())
        });
        print_row(&[label.to_owned()].into_iter().chain(cells).collect::<Vec<_>>());
    }
}

pub fn compute_median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
