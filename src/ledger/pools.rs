//! Progressive pools. Each has a reserve, which holds back part of the contributions as the start of the next jackpot.

use super::accounts::{Account, Posting};
use super::error::Result;
use super::handle::Ledger;
use crate::common::Money;

/// A round's effect on a progressive pool.
#[derive(Clone, Copy, Debug)]
pub struct PoolRound<'a> {
    pub name: &'a str,
    /// The part of the stake that goes to the pool and its reserve.
    pub contribution: Money,
    /// The part of `contribution` that goes to the reserve.
    pub reserve_contribution: Money,
    /// The numerator and denominator of the fraction of the pool that was won, if any.
    pub won_fraction: Option<(u64, u64)>,
    /// Multiplies that fraction where machines share the pool.
    pub scale: f64,
}

impl Ledger {
    /// Adds the contribution from `house` and any jackpot for `wallet` to `posting`, and returns the jackpot. The
    /// fraction of the pool that is won is replaced by the same fraction of the reserve.
    pub(super) fn post_pool_round<'a>(
        &self,
        posting: &mut Posting<'a>,
        round: PoolRound<'a>,
        house: Account<'a>,
        wallet: Account<'a>,
    ) -> Result<Money> {
        let (pool, reserve) = (Account::Pool(round.name), Account::Reserve(round.name));
        posting.add_move(house, pool, round.contribution - round.reserve_contribution)?;
        posting.add_move(house, reserve, round.reserve_contribution)?;
        let Some((numerator, denominator)) = round.won_fraction else { return Ok(Money::ZERO) };
        let compute_won_part = |account| -> Result<Money> {
            let scaled_balance = self.get_balance_after(posting, account)?.scale(round.scale);
            Ok(scaled_balance.multiply_by_fraction(numerator.min(denominator), denominator))
        };
        let (jackpot, seed) = (compute_won_part(pool)?, compute_won_part(reserve)?);
        posting.add_move(pool, wallet, jackpot)?;
        posting.add_move(reserve, pool, seed)?;
        Ok(jackpot)
    }
}
