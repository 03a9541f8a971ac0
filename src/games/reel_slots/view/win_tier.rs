//! The classes of win that get their own screen, sound and celebration in the world.

use crate::common::Money;
use crate::common::multiplier::WIN_TIER_MULTIPLES;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumIter)]
#[strum(serialize_all = "lowercase")]
pub enum WinTier {
    Big,
    Mega,
    Epic,
    /// A progressive jackpot of any amount.
    Jackpot,
}

/// How a tier is celebrated.
pub struct TierStyle {
    pub sound: &'static str,
    /// The duration of the count-up, which ends with the sound's final chord.
    pub count_seconds: f64,
    /// The number of coin particles.
    pub coin_count: u32,
    /// Tints the rays on the screen and the sparks in the world.
    pub color: &'static str,
}

impl WinTier {
    /// `None` if `win` is below a big win for `stake`.
    pub fn from_win(win: Money, stake: Money) -> Option<Self> {
        let thresholds = WIN_TIER_MULTIPLES.into_iter().zip([Self::Big, Self::Mega, Self::Epic]);
        thresholds.rev().find(|(multiple, _)| win >= stake * *multiple).map(|(_, tier)| tier)
    }

    pub fn get_style(self) -> TierStyle {
        let (sound, count_seconds, coin_count, color) = match self {
            Self::Big => ("bigwin", 2.0, 60, "#ff8a1e"),
            Self::Mega => ("megawin", 3.2, 140, "#1e9bff"),
            Self::Epic => ("epicwin", 5.0, 300, "#e030ff"),
            Self::Jackpot => ("jackpot", 4.0, 300, "#ff2a3c"),
        };
        TierStyle { sound, count_seconds, coin_count, color }
    }
}
