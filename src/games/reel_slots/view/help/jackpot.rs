//! The jackpot figures that the paytable shows.

use crate::common::money::Money;

/// The jackpot payout at one wager.
#[derive(Clone, Copy, Debug)]
pub struct JackpotOffer {
    pub pool_fraction: f64,
    pub amount: Money,
}
