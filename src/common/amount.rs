//! Parses amounts of money as people type them.

use std::str::FromStr;

use crate::common::money::Money;
use crate::common::text::Text;
use crate::common::unit::Unit;
use crate::tr;

/// Longer input is truncated in error messages.
const MAX_INPUT_LENGTH: usize = 40;

/// Why typed text is not an amount.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AmountError {
    NotANumber,
    NotPositive,
    TooLarge,
    TooManyDecimals,
    /// A point before three digits is a thousands separator in some locales. Holds an unambiguous spelling of each
    /// reading.
    Ambiguous {
        as_thousands: String,
        as_decimal: String,
    },
    /// `half` or `all`, where there is no total to refer to.
    NoTotal,
}

impl AmountError {
    pub fn describe(&self, input: &str) -> Text {
        let input = input.trim().chars().take(MAX_INPUT_LENGTH).collect::<String>();
        let cause = match self {
            Self::NotANumber => tr!("it is not a number"),
            Self::NotPositive => tr!("it must be above zero"),
            Self::TooLarge => tr!("it is too large"),
            Self::TooManyDecimals => tr!("it has more than two decimals"),
            Self::NoTotal => tr!("this command has no total for all or half"),
            Self::Ambiguous { as_thousands, as_decimal } => {
                return tr!("\"@1\" could mean @2 or @3. Type the one that you mean.", input, as_thousands, as_decimal);
            }
        };
        tr!("\"@1\" is not an amount: @2. Type it like 25, 2.50 or 1,000.", input, cause)
    }
}

impl FromStr for Money {
    type Err = AmountError;

    /// Accepts `25`, `2.50`, `2,50`, `1,000`, `1 000`, `1.000,50`, `1k`, `1.5m` and `10 Mg`.
    fn from_str(input: &str) -> Result<Self, AmountError> {
        let lowercase = input.trim().to_lowercase();
        let number = Unit::get_current().strip_name(&lowercase);
        let (number, suffix, exponent) = match (number.strip_suffix('k'), number.strip_suffix('m')) {
            (Some(number), _) => (number.trim_end(), "k", 3),
            (_, Some(number)) => (number.trim_end(), "m", 6),
            _ => (number, "", 0),
        };
        let (integer, fraction) = split_number(number.strip_prefix(['-', '+']).unwrap_or(number), suffix)?;
        let (fraction, width) = (fraction.trim_end_matches('0'), 2 + exponent);
        if number.starts_with('-') {
            return Err(AmountError::NotPositive);
        } else if fraction.len() > width {
            return Err(AmountError::TooManyDecimals);
        }
        let amount = format!("{integer}{fraction:0<width$}").parse().ok().map(Self::from_cents);
        amount.filter(|amount| *amount <= Self::MAX).ok_or(AmountError::TooLarge)
    }
}

/// Returns the digits before and after the decimal separator.
fn split_number<'a>(number: &'a str, suffix: &str) -> Result<(String, &'a str), AmountError> {
    let as_decimal = number.rfind(['.', ',']).and_then(|index| {
        let (integer, separator, fraction) = (&number[..index], &number[index..=index], &number[index + 1..]);
        let is_valid = !integer.contains(separator) && is_digits(fraction) && number.len() > 1;
        Some((remove_grouping(integer).filter(|_| is_valid)?, fraction))
    });
    match (remove_grouping(number).filter(|digits| !digits.is_empty()), as_decimal) {
        (Some(digits), Some((integer, fraction))) if number.contains('.') => {
            let as_decimal = format!("{integer}.{fraction}");
            let as_decimal = as_decimal.trim_end_matches('0').trim_end_matches('.');
            Err(AmountError::Ambiguous {
                as_thousands: format!("{}{suffix}", crate::common::money::group_thousands(&digits)),
                as_decimal: format!("{as_decimal}{suffix}"),
            })
        }
        (Some(digits), _) => Ok((digits, "")),
        (None, as_decimal) => as_decimal.ok_or(AmountError::NotANumber),
    }
}

/// Returns the digits of an integer that has no separator, or the same separator between all groups of three.
fn remove_grouping(integer: &str) -> Option<String> {
    let Some(separator) = integer.chars().find(|character| !character.is_ascii_digit()) else {
        return Some(integer.to_owned());
    };
    let groups: Vec<&str> = integer.split(separator).collect();
    let is_valid = (".,'’_".contains(separator) || separator.is_whitespace())
        && (1..=3).contains(&groups[0].len())
        && !integer.starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3 && is_digits(group));
    is_valid.then(|| groups.concat())
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A typed amount, which may refer to a total such as the wallet's balance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AmountInput {
    Exact(Money),
    Half,
    All,
}

impl AmountInput {
    /// Refuses an exact amount of zero.
    pub fn parse(input: &str) -> Result<Self, Text> {
        match input.trim().to_lowercase().as_str() {
            "all" => Ok(Self::All),
            "half" => Ok(Self::Half),
            _ => match input.parse() {
                Ok(Money::ZERO) => Err(AmountError::NotPositive.describe(input)),
                parsed => parsed.map(Self::Exact).map_err(|error| error.describe(input)),
            },
        }
    }

    /// Returns an amount above zero. `total` is what `all` stands for.
    pub fn resolve(self, total: Money) -> Result<Money, Text> {
        let amount = match self {
            Self::Exact(amount) => amount,
            Self::Half => total.multiply_by_fraction(1, 2),
            Self::All => total,
        };
        if amount > Money::ZERO {
            Ok(amount)
        } else {
            Err(tr!("That comes to nothing, because only @1 is available.", total))
        }
    }
}

/// Parses an amount above zero where `half` and `all` have no meaning.
pub fn parse_exact_amount(input: &str) -> Result<Money, Text> {
    match AmountInput::parse(input)? {
        AmountInput::Exact(amount) => Ok(amount),
        _ => Err(AmountError::NoTotal.describe(input)),
    }
}

/// Parses an amount above zero, where `half` and `all` refer to `total`.
pub fn parse_amount(input: &str, total: Money) -> Result<Money, Text> {
    AmountInput::parse(input)?.resolve(total)
}
