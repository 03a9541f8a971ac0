//! Writes an imported machine as TOML.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::paytable::Paytable;

const STOPS_PER_LINE: usize = 10;

pub struct ImportedMachine {
    pub row_count: usize,
    pub strips: Vec<Vec<String>>,
    pub paylines: Vec<Vec<i64>>,
    pub paytable: Paytable,
    /// The factor for every pay except the scatter's.
    pub pay_scale: u64,
}

impl ImportedMachine {
    pub fn to_toml(&self, name: &str, title: &str) -> String {
        let format_strip = |strip: &Vec<String>| {
            let lines = strip.chunks(STOPS_PER_LINE).map(|stops| format!("    {},\n", format_names(stops)));
            format!("  [\n{}  ],\n", lines.format(""))
        };
        let mut source = format!(
            "name = {}\ndescription = {}\nrows = {}\n\nreels = [\n{}]\n\n",
            quote_string(name),
            quote_string(title),
            self.row_count,
            self.strips.iter().map(format_strip).format("")
        );
        let format_payline = |line: &Vec<i64>| format!("  [{}],\n", line.iter().map(|row| row - 1).format(", "));
        let line_count = self.paylines.len();
        source += &format!(
            "# One offset for each reel: -1 is the top row.\nlines = [\n{}]\nlinebuttons = [{}]\n",
            self.paylines.iter().map(format_payline).format(""),
            [1, 5, 10].into_iter().filter(|count| *count < line_count).chain([line_count]).format(", ")
        );
        source += "betbuttons = [1, 2, 5, 10]\npaytable_desc = \"auto\"\npaylines_desc = \"auto\"\n";
        source + &self.format_paytable()
    }

    fn format_paytable(&self) -> String {
        let mut source = String::new();
        let (scatters, runs): (Vec<_>, Vec<_>) =
            self.paytable.symbol_pays.iter().partition(|(symbol, _)| symbol == "scatter");
        for (_, pays) in scatters {
            source +=
                &format!("\n# Scatters in view = pay, times the total bet.\nscatter_pays = {}\n", format_pays(pays, 1));
        }
        if !self.paytable.combinations.is_empty() {
            source += "\n# The pay, times the line bet, and then a cell for each reel.\nmatches = [\n";
            for (pay, patterns) in &self.paytable.combinations {
                let cells = patterns.iter().map(|names| match names.len() {
                    0 => quote_string("*"),
                    1 => format_names(names),
                    _ => format!("[{}]", format_names(names)),
                });
                source += &format!("  [{}, {}],\n", format_pay(*pay, self.pay_scale), cells.format(", "));
            }
            source += "]\n";
        }
        if !runs.is_empty() {
            source += "\n# Length of the run from the first reel = pay, times the line bet.\n[runs]\n";
        }
        for (symbol, pays) in runs {
            let is_bare_key = symbol.chars().all(|character| character.is_ascii_alphanumeric() || character == '_');
            let key = if is_bare_key { symbol.clone() } else { quote_string(symbol) };
            source += &format!("{key} = {}\n", format_pays(pays, self.pay_scale));
        }
        source
    }
}

fn quote_string(text: &str) -> String {
    toml::Value::from(text).to_string()
}

fn format_names(names: &[String]) -> String {
    names.iter().map(|name| quote_string(name)).join(", ")
}

fn format_pay(hundredths: u64, scale: u64) -> String {
    let scaled = u128::from(hundredths) * u128::from(scale);
    format!("{}.{:02}", scaled / 100, scaled % 100).trim_end_matches('0').trim_end_matches('.').to_owned()
}

fn format_pays(pays: &BTreeMap<usize, u64>, scale: u64) -> String {
    format!("{{ {} }}", pays.iter().map(|(count, pay)| format!("{count} = {}", format_pay(*pay, scale))).format(", "))
}
