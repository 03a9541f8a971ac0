//! The value types of settings, and their parsing.

use std::fmt;

use crate::common::money::{Money, group_thousands};
use crate::common::text::Text;
use crate::common::unit::Unit;
use crate::tr;

const MAX_TEXT_LENGTH: usize = 200;
const MAX_NODE_COUNT: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SettingKind {
    Bool,
    Integer(u32, u32),
    Number(f64, f64),
    /// Greater than zero.
    Amount,
    /// An amount, or none.
    Limit,
    Choice(&'static [&'static str]),
    Line,
    /// The name of a [`Unit`].
    UnitName,
    /// Item names and their values, which the currency service validates against the registered items.
    ItemValues,
    Node,
    NodeList,
    /// `#rrggbb`, or none.
    Color,
}

/// The Rust type of each [`SettingKind`], under the same name.
pub mod value_types {
    pub type Bool = bool;
    pub type Integer = u32;
    pub type Number = f64;
    pub type Amount = crate::common::Money;
    pub type Limit = Option<crate::common::Money>;
    pub type Choice = &'static str;
    pub type Line = String;
    pub type UnitName = crate::common::Unit;
    pub type ItemValues = String;
    pub type String = std::string::String;
    pub type Node = String;
    pub type NodeList = Vec<String>;
    pub type Color = Option<u32>;
}

#[derive(Clone, Debug, PartialEq)]
pub enum SettingValue {
    Bool(bool),
    Integer(u32),
    Number(f64),
    Amount(Money),
    Limit(Option<Money>),
    Choice(&'static str),
    String(String),
    UnitName(Unit),
    NodeList(Vec<String>),
    Color(Option<u32>),
}

macro_rules! from_value {
    ($($kind:ident),*) => {$(
        impl From<&SettingValue> for value_types::$kind {
            fn from(value: &SettingValue) -> Self {
                match value {
                    SettingValue::$kind(inner) => inner.to_owned(),
                    _ => unreachable!("the table gives a key the type of its kind"),
                }
            }
        }
    )*};
}
from_value!(Bool, Integer, Number, Amount, Limit, Choice, String, UnitName, NodeList, Color);

/// A number with an optional `%` after it, and commas only between thousands.
fn parse_number(input: &str) -> Option<f64> {
    let input = input.trim_end_matches('%');
    let plain = input.replace(',', "");
    (plain == input || group_thousands(&plain) == input && !input.starts_with('0')).then(|| plain.parse().ok())?
}

fn parse_amount(input: &str) -> Option<Money> {
    input.parse().ok().filter(|amount| *amount > Money::ZERO)
}

fn parse_node(input: &str) -> Option<String> {
    let allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | ':');
    ((1..=MAX_TEXT_LENGTH).contains(&input.len()) && input.chars().all(allowed)).then(|| input.to_owned())
}

/// Removes a pair of enclosing quotes, which `minetest.conf` keeps as part of a value.
fn strip_quotes(input: &str) -> &str {
    ['"', '\''].into_iter().find_map(|quote| input.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(input).trim()
}

impl SettingKind {
    pub(super) fn parse(self, input: &str) -> Option<SettingValue> {
        let lower = input.to_lowercase();
        let none = matches!(lower.as_str(), "" | "none" | "off" | "-1");
        Some(match self {
            Self::Bool => SettingValue::Bool(match lower.as_str() {
                "true" | "on" | "yes" | "1" => true,
                "false" | "off" | "no" | "0" => false,
                _ => return None,
            }),
            Self::Integer(min, max) => {
                let is_valid = |n: &f64| n.fract() == 0.0 && (f64::from(min)..=f64::from(max)).contains(n);
                SettingValue::Integer(parse_number(input).filter(is_valid)? as u32)
            }
            Self::Number(min, max) => SettingValue::Number(parse_number(input).filter(|n| (min..=max).contains(n))?),
            Self::Amount => SettingValue::Amount(parse_amount(input)?),
            Self::Limit => SettingValue::Limit(if none { None } else { Some(parse_amount(input)?) }),
            Self::Choice(choices) => {
                // The choices `true` and `false` have every spelling of a `Bool`.
                let choice = Self::Bool.parse(input).map_or_else(|| lower.replace('-', "_"), |flag| flag.to_string());
                SettingValue::Choice(choices.iter().find(|word| **word == choice)?)
            }
            Self::Line => {
                let is_valid = input.chars().count() <= MAX_TEXT_LENGTH && !input.contains(char::is_control);
                SettingValue::String(is_valid.then(|| input.to_owned())?)
            }
            Self::UnitName => SettingValue::UnitName(Unit::parse(strip_quotes(input))?),
            Self::ItemValues => SettingValue::String(strip_quotes(input).to_owned()),
            Self::Node => SettingValue::String(parse_node(input)?),
            Self::NodeList => {
                let names = input.split([',', ' ']).filter(|name| !name.is_empty()).map(parse_node);
                let names: Vec<_> = names.collect::<Option<_>>()?;
                SettingValue::NodeList((1..=MAX_NODE_COUNT).contains(&names.len()).then_some(names)?)
            }
            Self::Color if none => SettingValue::Color(None),
            Self::Color => {
                let digits = Some(lower.trim_start_matches('#')).filter(|digits| digits.len() == 6)?;
                SettingValue::Color(Some(u32::from_str_radix(digits, 16).ok()?))
            }
        })
    }

    /// What may be typed, to end the sentence "It takes ...".
    pub fn describe(self) -> Text {
        let format_number = |n: f64| group_thousands(&n.to_string());
        match self {
            Self::Bool => tr!("true or false"),
            Self::Integer(min, max) => {
                tr!("a whole number from @1 to @2", format_number(min.into()), format_number(max.into()))
            }
            Self::Number(min, max) => tr!("a number from @1 to @2", format_number(min), format_number(max)),
            Self::Amount => tr!("an amount of @1 above 0", Unit::get_current()),
            Self::Limit => tr!("an amount of @1 above 0, or none", Unit::get_current()),
            Self::Choice(choices) => tr!("one of @1", choices.join(", ")),
            Self::Line => tr!("a line of up to @1 letters", MAX_TEXT_LENGTH),
            Self::UnitName => tr!("a name of up to @1 characters, without digits", Unit::MAX_NAME_LENGTH),
            Self::ItemValues => tr!("item names and their values, or none"),
            Self::Node => tr!("the name of a block"),
            Self::NodeList => tr!("up to @1 names of blocks, with commas between", MAX_NODE_COUNT),
            Self::Color => tr!("a colour such as #ffd24a, or none"),
        }
    }
}

/// As it would be typed.
impl fmt::Display for SettingValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(flag) => flag.fmt(f),
            Self::Integer(whole) => whole.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Amount(amount) | Self::Limit(Some(amount)) => amount.to_plain_string().fmt(f),
            Self::Limit(None) | Self::Color(None) => "none".fmt(f),
            Self::Choice(word) => word.fmt(f),
            Self::String(line) => line.fmt(f),
            Self::UnitName(unit) => unit.fmt(f),
            Self::NodeList(names) => names.join(", ").fmt(f),
            Self::Color(Some(rgb)) => write!(f, "#{rgb:06x}"),
        }
    }
}
