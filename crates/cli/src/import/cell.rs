//! One cell of a CSV file, and the ways to parse its text.

use std::fmt;

use itertools::Itertools;
use minislots::games::reel_slots::definition::limits::MAX_NUMBER;
use unicode_normalization::UnicodeNormalization;

const TOTAL_WORDS: [&str; 7] = ["total", "totals", "sum", "summe", "count", "length", "stops"];
const MAX_QUOTED_CHARACTERS: usize = 40;

#[derive(Clone, Debug)]
pub struct Cell {
    /// The 1-based position in the file, which a transposition does not change.
    pub row_number: usize,
    pub column_number: usize,
    /// The result of [`normalize_text`].
    pub text: String,
}

/// Converts `text` to lower case and NFKC, and removes invisible characters and redundant spaces.
pub fn normalize_text(text: &str) -> String {
    let is_visible = |character: &char| !matches!(character, '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}');
    let text = text.nfkc().filter(is_visible).collect::<String>().to_lowercase();
    // The CSV parser keeps the quotes of a field that has a space after the delimiter.
    let text = text.trim().trim_matches('"').split([' ', '\t']).filter(|word| !word.is_empty()).join(" ");
    // Scientific notation has a signed exponent, unlike a symbol's name such as `1e2`.
    if let Some(number) = text.replace(',', ".").parse::<f64>().ok().filter(|_| text.contains(['+', '-']))
        && text.contains('e')
    {
        return number.to_string();
    }
    // A column of integers that has empty cells is often exported as floating point.
    text.strip_suffix(".0").filter(|digits| digits.parse::<i64>().is_ok()).map(str::to_owned).unwrap_or(text)
}

impl Cell {
    pub fn parse_integer(&self) -> Option<i64> {
        self.text.parse().ok()
    }

    /// Whether the text is a number in any notation, including those that [`Cell::parse_pay`] rejects.
    pub fn is_numeric(&self) -> bool {
        let text = self.strip_multiplication_sign();
        text.contains(|c: char| c.is_ascii_digit()) && text.chars().all(|c| c.is_ascii_digit() || "., '-".contains(c))
    }

    pub fn is_dash(&self) -> bool {
        self.text.chars().all(|character| "-–—−".contains(character))
    }

    pub fn is_total_label(&self) -> bool {
        self.iter_words().next().is_some_and(|word| TOTAL_WORDS.contains(&word))
    }

    /// Whether any word of the text starts with one of `prefixes`.
    pub fn has_word_prefix(&self, prefixes: &[&str]) -> bool {
        self.iter_words().any(|word| prefixes.iter().any(|prefix| word.starts_with(prefix)))
    }

    /// Splits a label with exactly one number, such as `reel 2` or `3 of a kind`, into its letters and that number.
    pub fn parse_label(&self) -> Option<(String, usize)> {
        let digits = self.text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
        let number = digits.exactly_one().ok()?.parse().ok()?;
        Some((self.iter_words().collect(), number))
    }

    /// Parses a pay to hundredths. In a comma-delimited file, a point is always the decimal separator.
    pub fn parse_pay(&self, delimiter: u8) -> Result<u64, &'static str> {
        if self.is_dash() {
            return Ok(0);
        }
        let text = self.strip_multiplication_sign().replace([' ', '\''], "");
        if !self.is_numeric() || text.contains('-') {
            return Err("expected a pay: a non-negative number without a unit, such as 25 or 0.5");
        }
        let (integer, fraction) = match text.rmatch_indices(['.', ',']).next() {
            None => (text.as_str(), ""),
            Some((index, separator)) => {
                let (head, tail) = (&text[..index], &text[index + 1..]);
                let may_be_grouping = tail.len() == 3
                    && (1..=3).contains(&head.len())
                    && !head.starts_with('0')
                    && !head.contains(['.', ',']);
                match (may_be_grouping, delimiter, separator) {
                    (true, b',', ",") => (text.as_str(), ""),
                    (true, b';' | b'\t', _) => {
                        return Err("the separator may mark thousands or decimals; write the number without it");
                    }
                    _ if head.contains(separator) => (text.as_str(), ""),
                    _ => (head, tail),
                }
            }
        };
        let has_valid_groups = integer.split(['.', ',']).skip(1).all(|group| group.len() == 3);
        // Leading zeros are the remainder of an unquoted `1,000` in a comma-delimited file.
        if !has_valid_groups || (integer.len() > 1 && integer.starts_with('0')) {
            return Err("the digit groups are invalid; write the number without thousands separators");
        }
        let value: f64 =
            format!("0{}.{fraction}0", integer.replace(['.', ','], "")).parse().map_err(|_| "expected a number")?;
        match value * 100.0 {
            _ if value > MAX_NUMBER as f64 => Err("the pay is above the limit of 10,000,000,000,000"),
            hundredths if (hundredths - hundredths.round()).abs() > 1e-6 + hundredths * 1e-15 => {
                Err("a pay has at most two decimals")
            }
            hundredths => Ok(hundredths.round() as u64),
        }
    }

    fn strip_multiplication_sign(&self) -> &str {
        self.text.trim_matches(['x', '×', ' '])
    }

    fn iter_words(&self) -> impl Iterator<Item = &str> {
        self.text.split(|character: char| !character.is_alphabetic()).filter(|word| !word.is_empty())
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row_number, self.column_number)?;
        if self.text.is_empty() {
            return Ok(());
        }
        write!(f, " ({:?})", self.text.chars().take(MAX_QUOTED_CHARACTERS).collect::<String>())
    }
}
