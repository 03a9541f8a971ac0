//! Advances a round's playback on timers and clicks, and publishes the result.

use super::jackpot_sign::update_signs;
use super::playback::{FramePhase, RoundPlayback};
use super::state::{CabinetSession, CabinetSetup, Screen};
use crate::common::Money;
use crate::formspec::GOLD;
use crate::games::reel_slots::mechanics::Frame;
use crate::games::reel_slots::view::{BarMode, WinBreakdown};
use crate::host::{Effect, LogLevel};
use crate::services::forms::PreparedForm;
use crate::services::{CasinoContext, RequestResult, RoundService, SettledRound};
use crate::settings::keys;
use crate::tr;

impl CabinetSession {
    pub fn start_playback(&mut self, context: &mut CasinoContext, mut playback: RoundPlayback) -> RequestResult {
        let (stops, has_features) = (playback.round.stops, !playback.round.get_feature_frames().is_empty());
        self.set_screen(context, Screen::Main);
        let bonus = playback.bonus_win + playback.settled.jackpot;
        self.wins = WinBreakdown { bonus, ..self.list_spin_wins(&playback.round.get_paid_spin()) };
        self.played_stake = playback.settled.stake;
        playback.anticipation = self.setup.machine.renderer.find_anticipation(&stops, self.wager.line_count);
        let counts_up = playback.is_single_step();
        self.playback = Some(playback);
        let result = self.enter_step(context);
        self.stops = stops;
        // After the first step is sent, because the auto-spin button would otherwise reveal the bonus early.
        if has_features {
            self.remaining_auto_spins = 0;
        }
        let final_form =
            if self.remaining_auto_spins == 0 { self.prepare_final_form(context, counts_up) } else { None };
        if let Some(playback) = &mut self.playback {
            playback.final_form = final_form;
        }
        result
    }

    pub fn advance_playback(&mut self, context: &mut CasinoContext) -> RequestResult {
        if self.playback.as_mut().is_some_and(RoundPlayback::advance_step) {
            return self.enter_step(context);
        }
        self.timer_token = None;
        self.finish_playback(context)
    }

    /// Skips to a spin's result, a bonus round's total or the celebration, and past those.
    pub fn skip_playback(&mut self, context: &mut CasinoContext) -> RequestResult {
        context.host.emit(Effect::StopTrack { player: self.player.clone() });
        if let Some(playback) = &mut self.playback {
            playback.skip_to_total();
        }
        self.advance_playback(context)
    }

    pub fn open_pick_box(&mut self, context: &mut CasinoContext, box_number: usize) -> RequestResult {
        let Some(playback) = &mut self.playback else { return Ok(()) };
        let (&Frame::Pick { pick_count, .. }, FramePhase::Action) = playback.get_step() else { return Ok(()) };
        playback.opened_boxes.push(box_number);
        context.host.play_sound_for(&self.player, "pick");
        if playback.opened_boxes.len() < pick_count { self.enter_step(context) } else { self.advance_playback(context) }
    }

    /// Ends the session. A round that is being shown is already paid, so the player is only told its result.
    pub fn end(mut self, context: &mut CasinoContext) {
        context.host.emit(Effect::StopTrack { player: self.player.clone() });
        if let Some(playback) = self.playback.take() {
            let SettledRound { win, owed, .. } = playback.settled;
            if win > Money::ZERO {
                context
                    .host
                    .send_chat(&self.player, tr!("Your last spin won @1, which is in your wallet.", win - owed));
            }
            self.publish_result(context, &playback);
        }
        update_signs(context, &self.setup.catalog, &self.setup.machine, true);
        self.set_screen(context, Screen::Main);
    }

    /// Replaces the session's timer.
    pub fn start_timer(&mut self, context: &mut CasinoContext, delay_seconds: f64) {
        self.timer_token = Some(context.start_session_timer(delay_seconds, self.setup.anchor.instance, &self.player));
    }

    /// Renders the final form in advance: seconds later, with cold CPU caches, rendering takes four times as long.
    /// Like any sent form, it omits changes that other players' spins make in the meantime.
    fn prepare_final_form(&mut self, context: &CasinoContext, counts_up: bool) -> Option<(PreparedForm, u64)> {
        let wager = self.wager;
        let form = self.render_result_screen(context, counts_up).ok();
        // Rendering changes `self.wager` if the house can no longer cover it, but playback needs the original.
        let is_wager_unchanged = std::mem::replace(&mut self.wager, wager) == wager;
        let form = form.filter(|_| is_wager_unchanged)?;
        Some((
            context.forms.prepare_form(&context.host, &self.player, self.setup.anchor, &form),
            context.get_ledger_revision(),
        ))
    }

    fn enter_step(&mut self, context: &mut CasinoContext) -> RequestResult {
        self.timer_token = None;
        if let Some(seconds) = self.show_playback_step(context)? {
            self.start_timer(context, seconds);
        }
        Ok(())
    }

    fn finish_playback(&mut self, context: &mut CasinoContext) -> RequestResult {
        let counts_up = self.playback.as_ref().is_some_and(RoundPlayback::is_single_step);
        if let Some(playback) = self.playback.take() {
            self.publish_result(context, &playback);
            if let Some((form, _)) =
                playback.final_form.filter(|(_, revision)| *revision == context.get_ledger_revision())
            {
                context.forms.send_form(&mut context.host, &self.player, form);
                return Ok(());
            }
        }
        let balance = context.get_wallet_balance(&self.player)?;
        if self.remaining_auto_spins == 0 || balance < self.wager.get_stake() {
            self.remaining_auto_spins = 0;
            let form = self.render_result_screen(context, counts_up)?;
            return self.show_form(context, &form);
        }
        let mut console =
            self.create_console(context, balance, self.wins.clone(), BarMode::AutoSpin(self.remaining_auto_spins))?;
        console.message = self.describe_result();
        self.start_timer(context, if self.wins.get_total() > Money::ZERO { 1.5 } else { 0.6 });
        self.show_form(
            context,
            &self.setup.machine.renderer.render_main_screen(&self.get_idle_scene(None, 0, counts_up), &console),
        )
    }

    /// Emits the sounds, messages, sign updates and Lua report for a finished round.
    fn publish_result(&self, context: &mut CasinoContext, playback: &RoundPlayback) {
        let (CabinetSetup { cabinet, machine, catalog, .. }, SettledRound { stake, win, jackpot, .. }) =
            (&*self.setup, &playback.settled);
        let pos = cabinet.site.pos;
        match playback.tier {
            Some(tier) if playback.get_step().1 != FramePhase::Celebration => self.celebrate_in_world(context, tier),
            None if win >= stake && playback.is_single_step() => context.host.play_sound_for(&self.player, "win"),
            _ => {}
        }
        RoundService::new(context)
            .report_round(&playback.settled, playback.round.stops.iter().map(|stop| stop.to_number()).collect());
        if *jackpot > Money::ZERO {
            context.host.log(
                LogLevel::Action,
                format!("{} wins a jackpot of {jackpot} on {} at {pos}.", self.player, cabinet.site.game),
            );
            if context.settings.get(&keys::ANNOUNCE_JACKPOTS) {
                let announcement = tr!("@1 won a jackpot of @2 on @3!", &self.player, *jackpot, cabinet.title.clone());
                context.host.broadcast_chat(announcement.with_color(GOLD));
            }
        }
        if let Err(error) = self.notify_if_unfunded(context) {
            context
                .host
                .log(LogLevel::Warning, format!("The owner of the machine at {pos} could not be notified: {error:?}"));
        }
        update_signs(context, catalog, machine, *jackpot > Money::ZERO);
    }
}
