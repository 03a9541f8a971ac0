//! Amounts of money, in whole hundredths.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use crate::common::unit::Unit;

/// An amount of Minegeld (Mg), which is displayed with the name of the current [`Unit`]. Arithmetic saturates, and the
/// ledger refuses anything near those bounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Money(i64);

impl Money {
    pub const ZERO: Self = Self(0);
    /// The largest single amount. It is exact in a Lua number, and thousands of them fit in one account.
    pub const MAX: Self = Self(1_000_000_000_000_000);

    pub const fn from_cents(cents: i64) -> Self {
        Self(cents)
    }

    pub fn from_mg(mg: u64) -> Self {
        Self(i64::try_from(mg).unwrap_or(i64::MAX).saturating_mul(100))
    }

    /// A number of Mg from outside, rounded down; `None` unless it lies between zero and [`Money::MAX`].
    pub fn from_number(mg: f64) -> Option<Self> {
        // 0.29 is a hair under 29 hundredths in binary, and must not lose one.
        let cents = (mg * 100.0 * (1.0 + 2.0 * f64::EPSILON)).floor();
        (0.0..=Self::MAX.0 as f64).contains(&cents).then_some(Self(cents as i64))
    }

    pub const fn cents(self) -> i64 {
        self.0
    }

    pub fn as_mg(self) -> f64 {
        self.0 as f64 / 100.0
    }

    /// `self` x `part` / `whole`, rounded down.
    pub fn multiply_by_fraction(self, part: u64, whole: u64) -> Self {
        let cents = i128::from(self.0) * i128::from(part) / i128::from(whole);
        Self(i64::try_from(cents).unwrap_or(i64::MAX))
    }

    /// `self` x `factor`, rounded down. `factor`, from 0 to 1, is taken to 15 decimals.
    pub fn scale(self, factor: f64) -> Self {
        const DENOMINATOR: u64 = 10u64.pow(15);
        self.multiply_by_fraction((factor * DENOMINATOR as f64).round() as u64, DENOMINATOR)
    }

    /// The figures without thousands separators or a unit: `1234.50`, or `1234`.
    pub fn to_plain_string(self) -> String {
        let (sign, cents) = (if self.0 < 0 { "-" } else { "" }, self.0.unsigned_abs());
        match cents % 100 {
            0 => format!("{sign}{}", cents / 100),
            rest => format!("{sign}{}.{rest:02}", cents / 100),
        }
    }
}

/// Puts a comma between the thousands of the first run of digits.
pub fn group_thousands(figures: &str) -> String {
    let start = figures.find(|c: char| c.is_ascii_digit()).unwrap_or(0);
    let end = figures[start..].find(|c: char| !c.is_ascii_digit()).map_or(figures.len(), |at| start + at);
    let mut out = figures.to_owned();
    for at in (start + 1..end).rev().filter(|at| (end - at).is_multiple_of(3)) {
        out.insert(at, ',');
    }
    out
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", group_thousands(&self.to_plain_string()), Unit::get_current())
    }
}

impl Add for Money {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Money {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Neg for Money {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl Mul<u32> for Money {
    type Output = Self;
    fn mul(self, count: u32) -> Self {
        Self(self.0.saturating_mul(count.into()))
    }
}

impl AddAssign for Money {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Money {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Money {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, Add::add)
    }
}
