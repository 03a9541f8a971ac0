//! One lever machine. A spin is drawn and settled when the lever is pulled; the reels only show the result.

use std::rc::Rc;

use serde::Serialize;

use super::paytable::{PULL_BUTTON, render_paytable};
use super::reel_overlay::show_reels;
use super::settings;
use super::shape::{LeverSlotsShape, MACHINE_DISTANCE};
use super::view::{LeverSlotsView, SpinPlayback};
use crate::common::position::Point;
use crate::common::text::format_percent;
use crate::common::{Money, Text};
use crate::placement::station::form::get_displayed_balance;
use crate::placement::station::hologram::Hologram;
use crate::placement::station::outcome::Outcome;
use crate::placement::station::{Block, MAX_PLAYER_DISTANCE, RoundPhase, StationInstance, StationPlacement};
use crate::placement::{GameInstance, GameTimer, Part, PlayerAction};
use crate::services::notices::notify_player;
use crate::services::{
    BetLimits, BetRefusal, CasinoContext, RequestResult, RoundResult, RoundService, SettledRound, StakeMode,
};
use crate::tr;

/// A spin's record in the ledger.
#[derive(Serialize)]
struct LeverSlotsDetail {
    winning_symbols: u32,
    cells: usize,
}

pub struct LeverSlotsInstance {
    placement: Rc<StationPlacement>,
    view: LeverSlotsView,
    limits: BetLimits,
    rtp: f64,
    /// The spin that is being shown, until it is reported.
    settled_round: Option<SettledRound>,
}

impl LeverSlotsInstance {
    pub fn new(context: &CasinoContext, shape: LeverSlotsShape, placement: Rc<StationPlacement>) -> Self {
        let view = LeverSlotsView::new(&*context.host.world, shape, &placement);
        Self {
            limits: view.rules.compute_bet_limits(),
            rtp: view.rules.compute_rtp(),
            view,
            placement,
            settled_round: None,
        }
    }

    /// Why every spin would be refused, since the price is fixed.
    fn find_refusal(&self) -> Option<BetRefusal> {
        self.limits.check_stake(self.view.rules.price, self.view.rules.price, None).err()
    }

    fn pull_lever(&mut self, context: &mut CasinoContext, player: &str) -> RequestResult {
        match self.view.get_running_playback() {
            Some(playback) if playback.player == player => return Ok(()),
            Some(playback) => {
                return Err(tr!("@1 is playing here. Wait for their round to end.", &playback.player).into());
            }
            None => {}
        }
        if !context
            .host
            .world
            .get_position(player)
            .is_some_and(|position| self.placement.is_in_activation_range(position))
        {
            return Err(tr!("You are too far away.").into());
        }
        let (site, rules) = (&self.placement.site, &self.view.rules);
        let round =
            RoundService::new(context).open_round(site, player, rules.price, &self.limits, StakeMode::Instant)?;
        let spin = rules.draw_spin(&mut context.outcome_rng);
        let detail = LeverSlotsDetail { winning_symbols: spin.best_match.cells.count_ones(), cells: spin.screen.len() };
        self.settled_round =
            Some(RoundService::new(context).settle_round(&round, &RoundResult::new(spin.win, detail))?);
        self.placement.play_sound(context, "lever");
        self.placement.play_sound(context, "reels");
        self.view.screen.clone_from(&spin.screen);
        let playback = SpinPlayback { player: round.player, spin, start_time: context.host.now, stopped_reel_count: 0 };
        show_reels(&mut context.host, &self.view, &playback);
        self.view.playback = Some(playback);
        Ok(())
    }

    fn stop_reels(&mut self, context: &mut CasinoContext, reel_count: usize) -> RequestResult {
        let Some(playback) = self.view.playback.as_mut().filter(|playback| playback.stopped_reel_count < reel_count)
        else {
            return Ok(());
        };
        playback.stopped_reel_count = reel_count;
        self.placement.play_sound(context, "stop");
        self.view.playback.iter().for_each(|playback| show_reels(&mut context.host, &self.view, playback));
        let Some(settled) = self.settled_round.take_if(|_| reel_count == self.view.rules.reel_count) else {
            return Ok(());
        };
        RoundService::new(context).report_round(&settled, Vec::new());
        let (values, SettledRound { player, stake: price, win, .. }) = (&self.placement.settings, settled);
        let (outcome, rocket_count) = (Outcome { stake: price, win }, values.get(&settings::FIREWORKS_PER_WIN));
        self.placement.celebrate_outcome(context, outcome, f64::from(MACHINE_DISTANCE - 1), rocket_count, 0);
        if outcome.is_profit() && values.get(&settings::BROADCAST_WIN) {
            context.host.broadcast_chat(tr!("@1 wins @2 at Lever Slots!", &player, win));
        }
        let message = match self.view.playback.as_ref().map(|playback| self.view.describe_match(&playback.spin)) {
            Some(symbols) if outcome.is_profit() => tr!("@1: you win @2. The spin cost @3.", symbols, win, price),
            Some(symbols) if win > Money::ZERO => tr!("@1 pays back @2. The spin cost @3.", symbols, win, price),
            _ => tr!("No win. The spin cost @1.", price),
        };
        notify_player(context, &player, message)
    }

    fn show_paytable(&self, context: &mut CasinoContext, player: &str) -> RequestResult {
        let balance = get_displayed_balance(context, player, self.settled_round.as_slice())?;
        let form = render_paytable(&self.view, balance, self.describe_rtp(), self.find_refusal().is_none());
        self.placement.show_form(context, player, MAX_PLAYER_DISTANCE, &form);
        Ok(())
    }
}

impl GameInstance for LeverSlotsInstance {
    fn handle_action(&mut self, context: &mut CasinoContext, player: &str, action: PlayerAction) -> RequestResult {
        match action {
            PlayerAction::Punch(Part::Control) | PlayerAction::RightClick(Part::Control) => {
                self.pull_lever(context, player)
            }
            PlayerAction::RightClick(_) => self.show_paytable(context, player),
            PlayerAction::FormClick(click) if click.button == PULL_BUTTON => {
                context.close_form(player);
                self.pull_lever(context, player)
            }
            _ => Ok(()),
        }
    }

    fn handle_timer(&mut self, context: &mut CasinoContext, _: GameTimer) -> RequestResult {
        let Some(elapsed_seconds) = self.view.playback.as_ref().map(|playback| context.host.now - playback.start_time)
        else {
            return Ok(());
        };
        self.stop_reels(context, self.view.rules.count_stopped_reels(elapsed_seconds))?;
        if elapsed_seconds
            >= self.view.rules.get_spin_seconds() + f64::from(self.placement.settings.get(&settings::RESULT_SECONDS))
        {
            self.view.playback = None;
        }
        Ok(())
    }

    fn close(&mut self, context: &mut CasinoContext) -> RequestResult {
        self.stop_reels(context, self.view.rules.reel_count)?;
        self.view.playback = None;
        Ok(())
    }

    fn describe_rtp(&self) -> Text {
        match self.find_refusal() {
            Some(refusal) => tr!("Out of order at @1 a spin. @2", self.view.rules.price, refusal.describe()),
            None => tr!("RTP: @1", format_percent(self.rtp)),
        }
    }
}

impl StationInstance for LeverSlotsInstance {
    fn get_phase(&self) -> RoundPhase {
        match self.view.playback {
            None => RoundPhase::Idle,
            Some(_) if self.view.get_running_playback().is_some() => RoundPhase::Playing,
            Some(_) => RoundPhase::Displaying,
        }
    }

    fn render_part(&self, part: Part, now: f64) -> &Block {
        match part {
            // The lever of a machine that is out of order is stuck halfway.
            Part::Control if self.find_refusal().is_some() => &self.view.lever_blocks[1],
            _ => self.view.render_part(part, now),
        }
    }

    fn render_hologram(&self, _: f64) -> Hologram {
        self.view.render_hologram(self.find_refusal().is_some(), self.describe_rtp())
    }

    fn get_hologram_position(&self) -> Point {
        let StationPlacement { settings: values, pose, layout, .. } = &*self.placement;
        let height = values.get(&settings::HOLOGRAM_HEIGHT) + f64::from(layout.grid_size.1 - 1);
        pose.to_world_point(layout.get_middle_offset(), height, f64::from(MACHINE_DISTANCE) - 0.6)
    }
}
