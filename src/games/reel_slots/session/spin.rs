//! Opens, draws and settles a round in one call, before its playback starts.

use std::rc::Rc;

use super::bet_validator::WagerRefusal;
use super::playback::RoundPlayback;
use super::round_detail::SpinDetail;
use super::state::CabinetSession;
use crate::common::{Money, Text};
use crate::games::reel_slots::mechanics::{BonusPayout, Frame, Stops};
use crate::host::{CabinetStatus, LogLevel};
use crate::ledger::PoolRound;
use crate::services::{CasinoContext, RequestResult, RoundResult, RoundService, StakeMode};
use crate::tr;

impl CabinetSession {
    pub fn play_round(&mut self, context: &mut CasinoContext) -> RequestResult {
        let (setup, wager) = (Rc::clone(&self.setup), self.wager);
        let (site, machine) = (&setup.cabinet.site, &setup.machine);
        let limits = setup.load_validator(context)?.get_bet_limits(wager).map_err(WagerRefusal::describe)?;
        let open_round = RoundService::new(context).open_round(
            site,
            &self.player,
            wager.get_stake(),
            &limits,
            StakeMode::Instant,
        )?;

        let round = machine.get_slot_machine().draw_round(&mut context.outcome_rng, wager);
        let bonus_win = match *round.get_feature_frames() {
            [Frame::Callback { receives_line_bet }, ..] => {
                self.call_bonus_callback(context, &round.stops, receives_line_bet)
            }
            _ => Ok(Money::from_mg(round.bonus.map_or(0, BonusPayout::get_win))),
        };
        let initial_jackpot = if round.score.hits_jackpot { self.get_displayed_jackpot(context)? } else { None };
        let rounds = RoundService::new(context);
        let bonus_win = bonus_win.or_else(|reason| rounds.void_round(&open_round).and(Err(reason.into())))?;
        let contribution = machine.compute_pool_contribution(wager);
        let result = RoundResult {
            win: Money::from_mg(round.score.get_total_win()) + bonus_win,
            detail: SpinDetail::new(wager, &round.stops),
            pool: machine.get_pool_name().map(|name| PoolRound {
                name,
                contribution,
                reserve_contribution: machine.take_reserve_share(contribution),
                won_fraction: round
                    .score
                    .hits_jackpot
                    .then(|| (wager.line_bet, machine.get_definition().get_max_bet())),
                scale: machine.get_pool_scale(wager.line_count),
            }),
            has_scatter_win: round.score.scatter_win > 0,
            has_bonus: round.bonus.is_some(),
        };
        let settled = rounds.settle_round(&open_round, &result)?;
        let playback = RoundPlayback::new(round, bonus_win, settled, open_round.remaining_balance, initial_jackpot);
        self.has_chosen_wager = true;
        self.start_playback(context, playback)
    }

    /// Calls the machine's `initiate_bonus`. If it fails, the machine is disabled until the next start.
    fn call_bonus_callback(
        &self,
        context: &mut CasinoContext,
        stops: &Stops,
        receives_line_bet: bool,
    ) -> Result<Money, Text> {
        let (machine, definition) = (self.setup.machine.get_slot_machine(), self.setup.machine.get_definition());
        let describe_cell = |reel: usize, row: usize| {
            (
                stops[reel].to_number() + row as f64 - 1.0,
                machine.get_symbol(stops, reel, row).map(|symbol| definition.get_symbol_name(symbol)),
            )
        };
        let grid: Vec<Vec<_>> = (0..definition.row_count)
            .map(|row| (0..stops.len()).map(|reel| describe_cell(reel, row)).collect())
            .collect();
        let result = context.host.world.call_bonus_callback(
            &definition.name,
            &grid,
            receives_line_bet.then_some(self.wager.line_bet),
        );
        let amount = result.and_then(|mg| {
            Money::from_number(mg).ok_or_else(|| format!("it returned {mg}, which is not an amount of Mg"))
        });
        amount.map_err(|error| {
            self.setup.machine.is_disabled.set(true);
            self.setup.cabinet.show_status(context, CabinetStatus::OutOfOrder);
            let name = &definition.name;
            context.host.log(
                LogLevel::Error,
                format!("Machine {name} is closed until the next start, because its initiate_bonus failed: {error}"),
            );
            tr!("The bonus round failed, so this spin is cancelled. You keep your bet.")
        })
    }
}
