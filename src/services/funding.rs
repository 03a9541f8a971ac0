//! Who takes the stakes and pays the wins of a game.

use super::context::CasinoContext;
use super::error::RequestResult;
use super::notices::notify_player;
use crate::common::Money;
use crate::ledger::{Account, AccountTotals, House};
use crate::tr;

/// One of the server's houses, or a player's. Any game works with either.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FundingSource {
    pub(super) house: House,
}

impl FundingSource {
    pub fn from_server_house(name: &str) -> Self {
        Self { house: House::Server(name.to_owned()) }
    }

    pub fn from_player_house(owner: &str) -> Self {
        Self { house: House::Player(owner.to_owned()) }
    }

    /// `None` for a server house.
    pub fn get_owner(&self) -> Option<&str> {
        match &self.house {
            House::Player(owner) => Some(owner),
            House::Server(_) => None,
        }
    }

    pub fn get_account_name(&self) -> String {
        Account::House(&self.house).to_string()
    }

    pub fn get_totals(&self, context: &CasinoContext) -> RequestResult<AccountTotals> {
        Ok(context.ledger.get_totals(Account::House(&self.house))?)
    }

    pub fn get_debt(&self, context: &CasinoContext) -> RequestResult<Money> {
        Ok(self.get_owner().map_or(Ok(Money::ZERO), |owner| context.ledger.get_house_debt(owner))?)
    }

    /// What a player's house keeps for the rounds in progress. It never exceeds the balance.
    pub fn get_reserved_funds(&self, context: &CasinoContext) -> RequestResult<Money> {
        let reserves = context.ledger.sum_reserves(&self.house)?;
        Ok(if reserves == Money::ZERO { reserves } else { reserves.min(self.get_totals(context)?.balance) })
    }

    /// The balance less the debt and the reserves of a player's house; `None` for a server house, which can pay any win.
    pub fn get_available_funds(&self, context: &CasinoContext) -> RequestResult<Option<Money>> {
        self.get_owner()
            .map(|_| {
                Ok(self.get_totals(context)?.balance - self.get_debt(context)? - self.get_reserved_funds(context)?)
            })
            .transpose()
    }

    /// Moves `amount` from the wallet of `owner` to their own house, and notifies the creditors that it then pays.
    pub fn fund_player_house(context: &mut CasinoContext, owner: &str, amount: Money) -> RequestResult {
        for (creditor, payment) in context.ledger.fund_house(context.host.get_time(), owner, amount)? {
            notify_player(
                context,
                &creditor,
                tr!("@1's casino has paid you @2 that it owed. The money is in your wallet.", owner, payment),
            )?;
        }
        Ok(())
    }

    /// Moves `amount` to the wallet of `player`, whom the caller has authorized.
    pub fn withdraw_funds(&self, context: &CasinoContext, player: &str, amount: Money) -> RequestResult {
        let reserved = self.get_reserved_funds(context)?;
        if reserved > Money::ZERO && amount > self.get_totals(context)?.balance - reserved {
            return Err(tr!("The house keeps @1 for the hands in progress.", reserved).into());
        }
        let reason = if self.get_owner().is_some() { "draw" } else { "withdraw" };
        let (house, wallet) = (Account::House(&self.house), Account::Wallet(player));
        Ok(context.ledger.move_funds(context.host.get_time(), house, wallet, amount, reason, player)?)
    }
}
