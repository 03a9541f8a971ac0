//! Draws and settles one round of another mod's game.

use std::rc::Rc;

use itertools::Itertools;
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use serde::Serialize;

use super::definition::CustomGames;
use crate::common::amount::AmountInput;
use crate::common::multiplier::Multiplier;
use crate::common::{Money, Pos};
use crate::host::{ApiReply, RoundRequest};
use crate::placement::cabinet::SERVER_HOUSE;
use crate::services::{
    BetLimits, CasinoContext, FundingSource, RequestResult, RoundResult, RoundService, RoundSite, StakeMode,
    WalletService,
};
use crate::tr;

#[derive(Serialize)]
struct RoundDetail<'a> {
    bet: &'a str,
    index: usize,
    outcome: Option<&'a str>,
}

impl CustomGames {
    pub fn play_round(
        &self,
        context: &mut CasinoContext,
        player: &str,
        request: &RoundRequest,
    ) -> RequestResult<ApiReply> {
        let game = self.find_game(&request.game).ok_or_else(|| tr!("This machine is out of order."))?;
        let bet = game
            .bets
            .get(&request.bet)
            .ok_or_else(|| tr!("Choose one of these bets: @1", game.bets.keys().join(", ")))?;
        let position =
            context.host.world.get_position(player).ok_or_else(|| tr!("You must be in the game to do that."))?;
        let stake = WalletService::new(context, player).resolve_wager(AmountInput::parse(&request.stake)?)?;
        let site = Rc::new(RoundSite {
            game: game.name.clone(),
            pos: request.pos.unwrap_or(Pos::from_point(position)),
            funding: request
                .owner
                .as_deref()
                .map_or_else(|| FundingSource::from_server_house(SERVER_HOUSE), FundingSource::from_player_house),
            cabinet_id: None,
        });
        let possible_outcomes = bet.outcomes.iter().filter(|outcome| outcome.weight > 0);
        let max_payout = possible_outcomes.map(|outcome| outcome.payout).fold(0, u64::max);
        let limits = BetLimits {
            min_stake: game.min_stake,
            max_stake: Some(game.max_stake),
            required_funds: (stake.multiply_by_fraction(max_payout, 100) - stake).max(Money::ZERO),
            ..BetLimits::from_multiplier(Multiplier::new(max_payout.into(), 100), Money::MAX)
        };
        let round = RoundService::new(context).open_round(&site, player, stake, &limits, StakeMode::Instant)?;

        let weights = WeightedIndex::new(bet.outcomes.iter().map(|outcome| outcome.weight));
        let index = weights.expect("a validated bet has a positive weight").sample(&mut context.outcome_rng);
        let outcome = &bet.outcomes[index];
        let detail = RoundDetail { bet: &request.bet, index: index + 1, outcome: outcome.name.as_deref() };
        let mut rounds = RoundService::new(context);
        let settled =
            rounds.settle_round(&round, &RoundResult::new(stake.multiply_by_fraction(outcome.payout, 100), detail))?;
        rounds.report_round(&settled, Vec::new());
        Ok(ApiReply::Round {
            index: index + 1,
            outcome: outcome.name.clone(),
            payout: outcome.payout as f64 / 100.0,
            stake: stake.as_mg(),
            win: settled.win.as_mg(),
            win_text: settled.win.into(),
            balance: (round.remaining_balance + settled.win - settled.owed).as_mg(),
        })
    }
}
