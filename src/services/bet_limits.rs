//! The limits that a game sets on a stake.

use crate::common::multiplier::{MAX_STAKE, Multiplier};
use crate::common::{Money, Text};
use crate::tr;

#[derive(Clone, Copy, Debug, Default)]
pub struct BetLimits {
    /// Applies to the first stake, and to each addition.
    pub min_stake: Money,
    /// Applies to the round's total stake, as do the limits below.
    pub max_stake: Option<Money>,
    /// A `max-payout` setting, and the largest stake that cannot win more than it.
    pub payout_cap: Option<(Money, Money)>,
    /// The limit that the owner of a cabinet has set.
    pub owner_max_stake: Option<Money>,
    /// What a player's house must have before the bet, to pay the best result.
    pub required_funds: Money,
}

/// In ascending order of severity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BetRefusal {
    BelowMinimum(Money),
    AboveMaximum(Money),
    AbovePayoutCap { max_payout: Money, max_stake: Money },
    AboveOwnerLimit(Money),
    HouseCannotCover,
    HouseInDebt,
}

impl BetLimits {
    /// The limits of a bet that pays `multiplier` times its stake, and may not pay more than `max_payout`.
    pub fn from_multiplier(multiplier: Multiplier, max_payout: Money) -> Self {
        let payout_cap = Some((max_payout, multiplier.compute_max_stake(max_payout)));
        Self { max_stake: Some(MAX_STAKE), payout_cap, ..Self::default() }
    }

    /// `house_funds` is `None` for a house that can pay any win.
    pub fn check_stake(
        &self,
        added_stake: Money,
        total_stake: Money,
        house_funds: Option<Money>,
    ) -> Result<(), BetRefusal> {
        let is_exceeded = |limit: &Money| total_stake > *limit;
        if added_stake < self.min_stake {
            Err(BetRefusal::BelowMinimum(self.min_stake))
        } else if let Some(limit) = self.max_stake.filter(is_exceeded) {
            Err(BetRefusal::AboveMaximum(limit))
        } else if let Some((max_payout, max_stake)) = self.payout_cap.filter(|(_, limit)| is_exceeded(limit)) {
            Err(BetRefusal::AbovePayoutCap { max_payout, max_stake })
        } else if let Some(limit) = self.owner_max_stake.filter(is_exceeded) {
            Err(BetRefusal::AboveOwnerLimit(limit))
        } else if let Some(funds) = house_funds.filter(|funds| *funds < self.required_funds) {
            Err(if funds < Money::ZERO { BetRefusal::HouseInDebt } else { BetRefusal::HouseCannotCover })
        } else {
            Ok(())
        }
    }
}

impl BetRefusal {
    pub fn describe(self) -> Text {
        match self {
            Self::BelowMinimum(limit) => tr!("The minimum bet here is @1.", limit),
            Self::AboveMaximum(limit) => tr!("The maximum bet here is @1.", limit),
            Self::AbovePayoutCap { max_payout, max_stake } => {
                tr!(
                    "That bet could win more than the limit of @1. The largest bet allowed is @2.",
                    max_payout,
                    max_stake
                )
            }
            Self::AboveOwnerLimit(limit) => tr!("The owner allows bets up to @1.", limit),
            Self::HouseCannotCover => tr!("The owner lacks the funds to pay a win at a higher bet."),
            Self::HouseInDebt => tr!("Closed until the owner has paid an earlier win."),
        }
    }
}
