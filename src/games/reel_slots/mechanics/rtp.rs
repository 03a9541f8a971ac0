//! The types in which mechanics report their part of the exact RTP.

use std::collections::BTreeMap;

use serde::Serialize;

/// Exceeds the floating-point error of the sums, so that an RTP of exactly 100% is allowed.
const RTP_TOLERANCE: f64 = 1e-12;

/// The RTP by source, as fractions of the total bet.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Rtp {
    pub lines: f64,
    pub scatter: f64,
    /// `None` for a callback with neither `bonus_mean` nor `bonus_mean_per_bet`.
    pub bonus: Option<f64>,
    pub pool: f64,
}

impl Rtp {
    pub(super) const ZERO: Self = Self { lines: 0.0, scatter: 0.0, bonus: Some(0.0), pool: 0.0 };

    pub fn get_total(self) -> Option<f64> {
        self.bonus.map(|bonus| self.lines + self.scatter + bonus + self.pool)
    }

    /// Whether the total is above 100%, or unknown.
    pub fn is_too_high(self) -> bool {
        self.get_total().is_none_or(|total| total > 1.0 + RTP_TOLERANCE)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum RtpShareKind {
    Line,
    Scatter,
    Bonus,
    Pool,
}

/// One pay's contribution to the RTP.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RtpShare {
    pub kind: RtpShareKind,
    pub name: String,
    /// In Mg, before any wild multiplier; `None` for a bonus round or a pool.
    pub pay: Option<u64>,
    /// The probability per payline for a line pay or the pool, and per spin otherwise.
    pub chance: f64,
    /// `None` for a callback without a declared mean.
    pub rtp: Option<f64>,
}

/// Expected values that several wagers share. Valid for one machine, while its strips are unchanged.
#[derive(Default)]
pub struct ExpectationCache(BTreeMap<(&'static str, Option<u64>), f64>);

impl ExpectationCache {
    /// `name` identifies the quantity, and `parameter` is the part of the wager that it depends on, if any.
    pub(super) fn get_or_compute(
        &mut self,
        name: &'static str,
        parameter: Option<u64>,
        compute: impl FnOnce() -> f64,
    ) -> f64 {
        *self.0.entry((name, parameter)).or_insert_with(compute)
    }
}
