//! Places, repeats and returns a player's bets.

use super::command::{describe_out_of_range, is_in_betting_range};
use super::rules::Color;
use super::state::{Bet, Phase, RouletteState, Stakes};
use crate::common::Money;
use crate::common::amount::AmountInput;
use crate::placement::station::StationPlacement;
use crate::placement::station::form::LastWager;
use crate::services::notices::notify_player;
use crate::services::{CasinoContext, RequestResult, RoundService, StakeMode, WalletService};
use crate::tr;

const MAX_ADDITIONS_PER_BET: usize = 20;

/// One player's request, once it is known that they may bet.
pub struct BettingRequest<'a> {
    context: &'a mut CasinoContext,
    placement: &'a StationPlacement,
    state: &'a mut RouletteState,
    player: &'a str,
}

impl<'a> BettingRequest<'a> {
    pub fn new(
        context: &'a mut CasinoContext,
        placement: &'a StationPlacement,
        state: &'a mut RouletteState,
        player: &'a str,
    ) -> RequestResult<Self> {
        placement.check_settings()?;
        if !matches!(state.phase, Phase::Betting { .. }) {
            return Err(tr!("Betting is closed. The next round starts in a moment.").into());
        }
        if !context.host.world.get_position(player).is_some_and(|position| is_in_betting_range(placement, position)) {
            return Err(describe_out_of_range().into());
        }
        Ok(Self { context, placement, state, player })
    }

    pub fn place_bet(mut self, color: Color, wager: AmountInput) -> RequestResult {
        let stake = WalletService::new(self.context, self.player).resolve_wager(wager)?;
        self.add_stake(color, stake)?;
        self.context.player_state.set(self.player, LastWager(stake));
        Ok(())
    }

    /// Places all bets of the player's last round again, or none of them.
    pub fn repeat_bets(mut self) -> RequestResult {
        let stakes: Stakes = self.context.player_state.get(self.player);
        if stakes.get_total() == Money::ZERO {
            return Err(tr!("You have no earlier bet to repeat.").into());
        } else if self.state.get_stakes(self.player).get_total() > Money::ZERO {
            return Err(tr!("You have already bet in this round. Click a colour to add to your bet.").into());
        }
        let mut colors = Color::ALL.into_iter().filter(|color| stakes.get(*color) > Money::ZERO);
        colors.try_for_each(|color| self.add_stake(color, stakes.get(color))).or_else(|refusal| {
            return_bets(self.context, self.state, Some(self.player))?;
            Err(refusal)
        })
    }

    pub fn clear_bets(self) -> RequestResult {
        if self.state.get_stakes(self.player).get_total() == Money::ZERO {
            return Err(tr!("You have no bet to take back.").into());
        }
        return_bets(self.context, self.state, Some(self.player))
    }

    fn add_stake(&mut self, color: Color, stake: Money) -> RequestResult {
        let (RouletteState { rules, bets, .. }, player) = (&mut *self.state, self.player);
        let mut rounds = RoundService::new(self.context);
        let total = match bets.iter_mut().find(|bet| bet.round.player == player && bet.color == color) {
            Some(bet) if bet.addition_count >= MAX_ADDITIONS_PER_BET => {
                return Err(tr!("You can add to a bet only @1 times in a round.", MAX_ADDITIONS_PER_BET).into());
            }
            Some(bet) => {
                let limits = rules.get_bet_limits(color, bet.round.stake + stake);
                rounds.add_stake(&mut bet.round, stake, &limits)?;
                bet.addition_count += 1;
                bet.round.stake
            }
            None => {
                let limits = rules.get_bet_limits(color, stake);
                let round = rounds.open_round(&self.placement.site, player, stake, &limits, StakeMode::Held)?;
                bets.push(Bet { color, round, addition_count: 0 });
                stake
            }
        };
        let payout = rules.compute_payout(color, total);
        self.context.host.play_sound_for(player, "notes");
        self.context.host.send_chat(player, tr!("You have @1 on @2, to win @3.", total, color.get_label(), payout));
        Ok(())
    }
}

/// Voids the open bets of `player`, or of all players.
pub fn return_bets(context: &mut CasinoContext, state: &mut RouletteState, player: Option<&str>) -> RequestResult {
    let is_selected = |bet: &Bet| player.is_none_or(|player| bet.round.player == player);
    RoundService::new(context).run_atomically(|rounds| {
        state.bets.iter().filter(|bet| is_selected(bet)).try_for_each(|bet| rounds.void_round(&bet.round))
    })?;
    let returned: Vec<_> = state.bets.extract_if(.., |bet| is_selected(bet)).collect();
    returned.iter().try_for_each(|Bet { round, color, .. }| {
        notify_player(context, &round.player, tr!("Your @1 on @2 is returned.", round.stake, color.get_label()))
    })
}
