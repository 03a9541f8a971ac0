//! The wager of a round, and the errors for a wager or stops that a machine does not accept.

use crate::common::money::Money;

/// A payline count and a line bet in Mg, validated by `SlotMachine::create_wager`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Wager {
    pub line_count: usize,
    pub line_bet: u64,
}

impl Wager {
    /// `line_count` x `line_bet`, in Mg.
    pub fn get_total_bet(self) -> u64 {
        self.line_count as u64 * self.line_bet
    }

    pub fn get_stake(self) -> Money {
        Money::from_mg(self.get_total_bet())
    }
}

/// A payline count, line bet or stop that is invalid for a machine.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PlayError {
    #[error("lines must be from 1 to {max}, not {actual}")]
    LineCountOutOfRange { actual: usize, max: usize },
    #[error("the bet must be at least 1")]
    ZeroBet,
    #[error("at a bet of {0} the best win could pass the limit of {max}", max = Money::MAX)]
    BetTooLarge(u64),
    #[error("the machine has {reel_count} reels, so it needs {reel_count} stops, not {actual}")]
    StopCountMismatch { actual: usize, reel_count: usize },
    #[error(
        "reel {reel} has the stops 1 to {stop_count} and the half stops after them, such as 1.5; {actual} is neither"
    )]
    InvalidStop { actual: f64, reel: usize, stop_count: usize },
}
