//! Exact payout multipliers.

use std::ops::Mul;

use super::money::{Money, group_thousands};

/// The smallest big, mega and epic win, in multiples of the stake.
pub const WIN_TIER_MULTIPLES: [u32; 3] = [15, 40, 100];

/// The largest stake that a [`Multiplier`] accepts. With it, a payout of a 9 x 9 Mines board still fits 128 bits.
pub const MAX_STAKE: Money = Money::from_cents(100_000_000_000);

/// A fraction that is not reduced, since its terms always fit.
#[derive(Clone, Copy, Debug)]
pub struct Multiplier {
    pub numerator: u128,
    pub denominator: u128,
}

impl Multiplier {
    pub const ONE: Self = Self::new(1, 1);

    pub const fn new(numerator: u128, denominator: u128) -> Self {
        Self { numerator, denominator }
    }

    /// Rounds `value` to two decimals.
    pub fn from_decimal(value: f64) -> Self {
        Self::new((value * 100.0).round() as u128, 100)
    }

    /// 1 - `edge_percent` / 100
    pub fn from_house_edge(edge_percent: f64) -> Self {
        Self::new(10_000 - Self::from_decimal(edge_percent).numerator, 10_000)
    }

    /// Rounds down. `stake` must not exceed [`MAX_STAKE`].
    pub fn compute_payout(self, stake: Money) -> Money {
        let cents = stake.cents() as u128 * self.numerator / self.denominator;
        Money::from_cents(cents.try_into().unwrap_or(i64::MAX))
    }

    /// The largest stake, up to [`MAX_STAKE`], whose payout does not exceed `max_payout`.
    pub fn compute_max_stake(self, max_payout: Money) -> Money {
        let cents = ((max_payout.cents() as u128 + 1) * self.denominator - 1).checked_div(self.numerator);
        Money::from_cents(cents.and_then(|cents| cents.try_into().ok()).unwrap_or(i64::MAX)).min(MAX_STAKE)
    }

    pub fn to_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }
}

impl Mul for Multiplier {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(self.numerator * other.numerator, self.denominator * other.denominator)
    }
}

/// `x1.92`, never rounded up.
pub fn format_multiplier(multiplier: f64) -> String {
    format!("x{}", group_thousands(&format!("{:.2}", (multiplier * 100.0 + 1e-7).floor() / 100.0)))
}
