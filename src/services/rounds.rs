//! The life cycle of a round in every game: open, add to the stake, settle or void, and report.

use std::rc::Rc;

use rand::rngs::StdRng;
use serde::Serialize;

use super::bet_limits::BetLimits;
use super::context::CasinoContext;
use super::error::RequestResult;
use super::funding::FundingSource;
use super::wallet::WalletService;
use crate::common::{Money, Pos};
use crate::host::{Effect, RoundReport};
use crate::ledger::{CabinetRound, PoolRound, Settlement, SettlementResult, StakeId};
use crate::store::Durability;
use crate::tr;

/// The cabinet or station at which rounds are played.
#[derive(Debug, PartialEq)]
pub struct RoundSite {
    /// The game's name in the ledger.
    pub game: String,
    pub pos: Pos,
    pub funding: FundingSource,
    /// `None` at a station. A station has no cash slot, so a stake there may be paid with the player's notes.
    pub cabinet_id: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StakeMode {
    /// The round is settled in the same event, so one transaction takes the stake and pays the win.
    Instant,
    /// The ledger holds the stake until the round is settled or voided, or recovered after a restart.
    Held,
}

#[derive(Clone, Debug)]
pub struct OpenRound {
    site: Rc<RoundSite>,
    pub player: String,
    pub stake: Money,
    /// The wallet's balance once the stake is taken.
    pub remaining_balance: Money,
    /// What a player's house keeps for a held round: the sum of `BetLimits::required_funds` over its stakes.
    pub reserved_funds: Money,
    /// `None` for [`StakeMode::Instant`].
    stake_id: Option<StakeId>,
}

/// What a game has decided. `detail` is its own record of the round, which the ledger stores as JSON.
pub struct RoundResult<'a, Detail> {
    /// Without the jackpot.
    pub win: Money,
    pub detail: Detail,
    pub pool: Option<PoolRound<'a>>,
    pub has_scatter_win: bool,
    pub has_bonus: bool,
}

impl<Detail> RoundResult<'_, Detail> {
    pub fn new(win: Money, detail: Detail) -> Self {
        Self { win, detail, pool: None, has_scatter_win: false, has_bonus: false }
    }
}

#[derive(Clone, Debug)]
pub struct SettledRound {
    site: Rc<RoundSite>,
    pub player: String,
    pub stake: Money,
    /// Includes `jackpot` and `owed`.
    pub win: Money,
    pub jackpot: Money,
    /// The part of the win that a player's house could not pay yet.
    pub owed: Money,
}

#[cfg(test)]
impl SettledRound {
    pub fn from_jackpot(jackpot: Money) -> Self {
        let funding = FundingSource::from_server_house("slots");
        let site = Rc::new(RoundSite { game: String::new(), pos: Pos::default(), funding, cabinet_id: None });
        Self { site, player: String::new(), stake: Money::ZERO, win: jackpot, jackpot, owed: Money::ZERO }
    }
}

pub struct RoundService<'a> {
    context: &'a mut CasinoContext,
}

impl<'a> RoundService<'a> {
    pub fn new(context: &'a mut CasinoContext) -> Self {
        Self { context }
    }

    /// Accepts or refuses a stake. Call it before drawing any outcome.
    pub fn open_round(
        &mut self,
        site: &Rc<RoundSite>,
        player: &str,
        stake: Money,
        limits: &BetLimits,
        mode: StakeMode,
    ) -> RequestResult<OpenRound> {
        let remaining_balance = self.authorize_stake(site, player, stake, stake, limits)?;
        let (site, player, reserved_funds) = (Rc::clone(site), player.to_owned(), limits.required_funds);
        let mut round = OpenRound { site, player, stake, remaining_balance, reserved_funds, stake_id: None };
        if mode == StakeMode::Held {
            round.stake_id = Some(self.hold_stake(&round, None)?);
        }
        Ok(round)
    }

    /// Raises the stake of a round, or refuses and leaves it as it is. The whole stake then counts toward today's
    /// loss limit, and an interrupted round is refunded.
    pub fn add_stake(&mut self, round: &mut OpenRound, added_stake: Money, limits: &BetLimits) -> RequestResult {
        self.add_stake_and_draw(round, added_stake, limits, |_| None)
    }

    /// As [`Self::add_stake`]. `draw` runs only if the stake is accepted, and returns the new interrupted win, which is
    /// stored in the same transaction as the stake.
    pub fn add_stake_and_draw(
        &mut self,
        round: &mut OpenRound,
        added_stake: Money,
        limits: &BetLimits,
        draw: impl FnOnce(&mut StdRng) -> Option<Money>,
    ) -> RequestResult {
        let (stake, reserved_funds) = (round.stake + added_stake, round.reserved_funds + limits.required_funds);
        let unpaid_stake = if round.stake_id.is_some() { added_stake } else { stake };
        let remaining_balance = self.authorize_stake(&round.site, &round.player, unpaid_stake, stake, limits)?;
        let mut raised_round = OpenRound { stake, remaining_balance, reserved_funds, ..round.clone() };
        let interrupted_win = draw(&mut self.context.outcome_rng);
        if round.stake_id.is_some() {
            raised_round.stake_id = Some(self.hold_stake(&raised_round, interrupted_win)?);
        }
        *round = raised_round;
        Ok(())
    }

    /// Replaces any stake that the ledger holds for `round`.
    fn hold_stake(&self, round: &OpenRound, interrupted_win: Option<Money>) -> RequestResult<StakeId> {
        let (ledger, time, site) = (&self.context.ledger, self.context.host.get_time(), &round.site);
        Ok(ledger.run_transaction(Durability::Buffered, || {
            round.stake_id.map(|id| ledger.refund_stake(id)).transpose()?;
            let id = ledger.open_stake(time, &round.player, &site.game, &site.funding.house, round.stake)?;
            site.funding.get_owner().map(|_| ledger.set_stake_reserve(id, round.reserved_funds)).transpose()?;
            interrupted_win.map(|win| ledger.set_stake_value(id, win)).transpose()?;
            Ok(id)
        })?)
    }

    /// Sets what a held round wins if the server stops before it is settled. By default it is refunded.
    pub fn set_interrupted_win(&self, round: &OpenRound, win: Money) -> RequestResult {
        Ok(round.stake_id.map_or(Ok(()), |id| self.context.ledger.set_stake_value(id, win))?)
    }

    /// Pays the result, and writes the history and the statistics. Show nothing of the result before this succeeds.
    pub fn settle_round(&self, round: &OpenRound, result: &RoundResult<impl Serialize>) -> RequestResult<SettledRound> {
        let (site, &RoundResult { win, pool, has_scatter_win, has_bonus, .. }) = (&round.site, result);
        let settlement = Settlement {
            time: self.context.host.get_time(),
            player: &round.player,
            game: &site.game,
            house: &site.funding.house,
            stake: round.stake,
            win,
            detail: &serde_json::to_string(&result.detail)?,
            pool,
            cabinet: site.cabinet_id.as_deref().map(|id| CabinetRound { id, has_scatter_win, has_bonus }),
        };
        let SettlementResult { jackpot, owed } = match round.stake_id {
            Some(id) => self.context.ledger.settle_stake(id, &settlement)?,
            None => self.context.ledger.settle_round(&settlement)?,
        };
        Ok(SettledRound {
            site: Rc::clone(site),
            player: round.player.clone(),
            stake: round.stake,
            win: win + jackpot,
            jackpot,
            owed,
        })
    }

    /// Returns the stake, as if the round had not been opened.
    pub fn void_round(&self, round: &OpenRound) -> RequestResult {
        Ok(round.stake_id.map_or(Ok(()), |id| self.context.ledger.refund_stake(id))?)
    }

    /// Settles or voids several rounds in `body`, either all or none.
    pub fn run_atomically<T>(&self, body: impl FnOnce(&Self) -> RequestResult<T>) -> RequestResult<T> {
        self.context.get_store().run_transaction(Durability::Buffered, || body(self))
    }

    /// Reports a round to other mods. Call it once the player has seen the result or has stopped watching.
    pub fn report_round(&mut self, round: &SettledRound, stops: Vec<f64>) {
        if round.owed > Money::ZERO {
            let message = tr!(
                "The owner could not pay all of your win, and owes you @1. It goes into your wallet as soon as they add funds.",
                round.owed
            );
            self.context.host.send_chat(&round.player, message);
        }
        let report = RoundReport {
            player: round.player.clone(),
            game: round.site.game.clone(),
            pos: round.site.pos,
            bet: round.stake.as_mg(),
            win: round.win.as_mg(),
            jackpot: round.jackpot.as_mg(),
            stops,
        };
        self.context.host.emit(Effect::ReportRound { round: report });
    }

    /// Every check of a stake. Returns the wallet's balance less `added_stake`.
    fn authorize_stake(
        &mut self,
        site: &RoundSite,
        player: &str,
        added_stake: Money,
        total_stake: Money,
        limits: &BetLimits,
    ) -> RequestResult<Money> {
        let context = &mut *self.context;
        if !context.host.world.has_privilege(player, "interact") {
            return Err(tr!("You need the interact privilege to play.").into());
        }
        let house_funds = site.funding.get_available_funds(context)?;
        limits.check_stake(added_stake, total_stake, house_funds).map_err(|refusal| refusal.describe())?;
        context.ledger.check_loss_limit(context.host.get_time(), player, added_stake)?;
        if site.cabinet_id.is_none() {
            WalletService::new(context, player).top_up_to(added_stake)?;
        }
        let balance = context.get_wallet_balance(player)?;
        if balance < added_stake {
            return Err(tr!("That bet costs @1, but you have @2. Insert cash to play.", added_stake, balance).into());
        }
        Ok(balance - added_stake)
    }
}
