//! The errors that tuning reports.

use crate::common::text::format_percent;
use crate::games::reel_slots::definition::ValidationErrors;
use crate::games::reel_slots::mechanics::PlayError;

#[derive(Debug, thiserror::Error)]
pub enum TuneError {
    #[error(transparent)]
    InvalidMachine(#[from] ValidationErrors),
    #[error(transparent)]
    InvalidWager(#[from] PlayError),
    #[error("the RTP is unknown, because the bonus callback has no `bonus_mean`")]
    UnknownRtp,
    #[error(
        "an RTP of {} is out of reach at bet {bet}: the nearest found with whole pays in the same order is {}",
        format_percent(*.target), format_percent(*.nearest)
    )]
    UnreachableRtp { target: f64, nearest: f64, bet: u64 },
    #[error(
        "a hit frequency of {} is out of reach: the nearest found by changing the strips is {}",
        format_percent(*.target), format_percent(*.nearest)
    )]
    UnreachableHitFrequency { target: f64, nearest: f64 },
    #[error("the machine has too many states for an exact hit frequency, so only its RTP can be tuned")]
    TooManyStates,
}
