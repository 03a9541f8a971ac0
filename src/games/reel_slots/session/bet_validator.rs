//! Which wagers a cabinet accepts at the moment, so that its buttons can show it.

use std::cmp::Reverse;

use super::catalog::{RTP_TOLERANCE, RegisteredMachine};
use crate::common::{Money, Text};
use crate::games::reel_slots::mechanics::Wager;
use crate::games::reel_slots::view::Scene;
use crate::host::CabinetStatus;
use crate::placement::cabinet::Cabinet;
use crate::services::{BetLimits, BetRefusal, CasinoContext, RequestResult};
use crate::settings::keys;
use crate::tr;

/// In ascending order of severity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WagerRefusal {
    RtpTooHigh,
    /// What the round service would refuse it for.
    Limit(BetRefusal),
    MachineDisabled,
}

impl WagerRefusal {
    pub fn describe(self) -> Text {
        match self {
            Self::RtpTooHigh => tr!("Bets that pay out more than they take in are disabled."),
            Self::Limit(refusal) => refusal.describe(),
            Self::MachineDisabled => tr!("The bonus round has a fault. Please tell an admin."),
        }
    }

    /// What replaces the reels when this refuses every wager.
    pub fn to_scene<'a>(self) -> Scene<'a> {
        let (title, detail) = match self {
            Self::Limit(BetRefusal::HouseCannotCover) => {
                (tr!("Closed"), tr!("The owner has too little money to pay the wins."))
            }
            Self::Limit(_) => (tr!("Closed"), self.describe()),
            Self::RtpTooHigh | Self::MachineDisabled => (tr!("Out of order"), self.describe()),
        };
        Scene::Notice { symbol: None, title, detail, amount: None }
    }
}

pub struct BetValidator<'a> {
    machine: &'a RegisteredMachine,
    allows_player_edge: bool,
    owner_max_stake: Option<Money>,
    house_funds: Option<Money>,
}

impl<'a> BetValidator<'a> {
    pub fn load(context: &CasinoContext, machine: &'a RegisteredMachine, cabinet: &Cabinet) -> RequestResult<Self> {
        Ok(Self {
            machine,
            allows_player_edge: context.settings.get(&keys::ALLOW_PLAYER_EDGE),
            owner_max_stake: cabinet.get_max_bet(context)?,
            house_funds: cabinet.site.funding.get_available_funds(context)?,
        })
    }

    /// The limits for the round service, unless the machine does not offer `wager` at all.
    pub fn get_bet_limits(&self, wager: Wager) -> Result<BetLimits, WagerRefusal> {
        if self.machine.is_disabled.get() {
            Err(WagerRefusal::MachineDisabled)
        } else if !self.allows_player_edge && self.machine.renderer.get_rtp(wager).is_too_high() {
            Err(WagerRefusal::RtpTooHigh)
        } else {
            let required_funds = self.house_funds.map_or(Money::ZERO, |_| self.machine.compute_required_funds(wager));
            Ok(BetLimits { owner_max_stake: self.owner_max_stake, required_funds, ..BetLimits::default() })
        }
    }

    pub fn check_wager(&self, wager: Wager) -> Result<(), WagerRefusal> {
        self.get_bet_limits(wager)?
            .check_stake(wager.get_stake(), wager.get_stake(), self.house_funds)
            .map_err(WagerRefusal::Limit)
    }

    pub fn get_status(&self) -> CabinetStatus {
        let mut wagers = self.machine.get_slot_machine().iter_wagers();
        // A wager that only a limit refuses could be accepted later.
        let status = wagers.try_fold(CabinetStatus::OutOfOrder, |status, wager| match self.check_wager(wager) {
            Ok(()) => None,
            Err(WagerRefusal::Limit(_)) => Some(CabinetStatus::Closed),
            Err(_) => Some(status),
        });
        status.unwrap_or(CabinetStatus::Open)
    }

    /// The accepted wager with the highest RTP that `balance` covers or, if it covers none, of them all. Among wagers
    /// within [`RTP_TOLERANCE`] of that one, the one with the most lines and then the smallest line bet.
    pub fn find_best_wager(&self, balance: Money) -> Option<Wager> {
        let accepted = self.machine.get_slot_machine().iter_wagers().filter(|wager| self.check_wager(*wager).is_ok());
        let can_afford_any = accepted.clone().any(|wager| wager.get_stake() <= balance);
        let candidates = accepted.filter(|wager| wager.get_stake() <= balance || !can_afford_any);
        let get_rtp = |wager: Wager| self.machine.renderer.get_rtp(wager).get_total().unwrap_or(0.0);
        let best_rtp = candidates.clone().map(get_rtp).reduce(f64::max)?;
        candidates
            .filter(|wager| get_rtp(*wager) >= best_rtp - RTP_TOLERANCE)
            .max_by_key(|wager| (wager.line_count, Reverse(wager.line_bet)))
    }

    /// `wager` if it is accepted. Otherwise the largest accepted one below it, or else the smallest above it.
    pub fn find_nearest_wager(&self, wager: Wager) -> Result<Wager, WagerRefusal> {
        let Err(refusal) = self.check_wager(wager) else { return Ok(wager) };
        let (accepted, total) = (
            self.machine.get_slot_machine().iter_wagers().filter(|other| self.check_wager(*other).is_ok()),
            wager.get_total_bet(),
        );
        accepted
            .min_by_key(|other| (other.get_total_bet() > total, other.get_total_bet().abs_diff(total), other.line_bet))
            .ok_or(refusal)
    }
}
