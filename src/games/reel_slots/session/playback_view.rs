//! The form, sound and duration of each playback step. The displayed balance includes only the revealed wins.

use super::playback::{FramePhase, RoundPlayback};
use super::state::CabinetSession;
use crate::common::money::group_thousands;
use crate::common::{Money, Pos, Text};
use crate::formspec::GOLD;
use crate::games::reel_slots::definition::CabinetShape;
use crate::games::reel_slots::mechanics::{Frame, FreeSpin, Spin, SpinScore};
use crate::games::reel_slots::view::parts::Part;
use crate::games::reel_slots::view::{
    Anticipation, BarMode, ResultStyle, Scene, WHEEL_SPIN_SECONDS, WinBreakdown, WinTier, select_spin_sound,
};
use crate::host::Effect;
use crate::services::{CasinoContext, RequestResult};
use crate::tr;

/// A timer can fire up to one server step early, and must not cut the last reel's bounce short.
const SERVER_STEP_SECONDS: f64 = 0.09;
const FREE_SPIN_SPEED: f64 = 1.5;
/// How long a celebration shows the final amount.
const CELEBRATION_HOLD_SECONDS: f64 = 2.0;

impl CabinetSession {
    /// Sends the current step. Returns its duration in seconds, or `None` if it waits for a click.
    pub fn show_playback_step(&self, context: &mut CasinoContext) -> RequestResult<Option<f64>> {
        let Some(playback) = &self.playback else { return Ok(None) };
        let (round, machine) = (&playback.round, self.setup.machine.get_slot_machine().get_definition());
        let ((frame, phase), revealed_bonus) = (playback.get_step(), playback.get_revealed_bonus());
        let format_progress = |free_spin: &FreeSpin, awarded_count: u64| {
            let (number, multiplier) = (free_spin.number, free_spin.spin.multiplier);
            tr!("Free spin @1 of @2, wins ×@3. Total: @4", number, awarded_count, multiplier, revealed_bonus)
                .with_color(GOLD)
        };
        // The display does not anticipate the count-up of a celebration.
        let withholds_win = matches!((frame, phase), (Frame::PaidSpin(_), FramePhase::Action)) || round.bonus.is_none();
        let mut wins = if withholds_win {
            WinBreakdown::default()
        } else {
            WinBreakdown { bonus: revealed_bonus, ..self.wins.clone() }
        };
        let balance = playback.initial_balance + wins.get_total().min(playback.get_total_win() - playback.settled.owed);
        let mut message = None;
        let (boxes, free_spin_details);
        let (scene, sound, seconds) = match (frame, phase) {
            (Frame::Jackpot, _) | (_, FramePhase::Celebration) => {
                let (tier, amount) = (playback.tier.unwrap_or(WinTier::Jackpot), playback.get_total_win());
                let (style, caption) = (tier.get_style(), describe_big_win(playback));
                (
                    Scene::Celebration { tier, amount, caption },
                    style.sound,
                    Some(style.count_seconds + CELEBRATION_HOLD_SECONDS),
                )
            }
            (Frame::Callback { .. }, _) | (_, FramePhase::BonusTotal) => {
                let (title, detail, amount) = (tr!("Bonus complete"), tr!("You won"), Some(playback.bonus_win));
                let sound = if playback.get_total_win() < playback.settled.stake { "" } else { "win" };
                (Scene::Notice { symbol: machine.find_symbol("bonus"), title, detail, amount }, sound, Some(2.5))
            }
            (Frame::PaidSpin(spin), FramePhase::Action) => {
                let delay = if spin.get_win() > 0 { machine.timing.win_delay } else { 0.0 };
                let scene = Scene::Spinning {
                    from: &self.stops,
                    to: &spin.stops,
                    speed: 1.0,
                    anticipation: playback.anticipation,
                };
                (scene, "", Some(self.compute_spin_seconds(1.0, playback.anticipation) + delay))
            }
            (Frame::PaidSpin(spin), _) => {
                let (sound, seconds) = if spin.score.triggers_bonus { ("bonus", 2.2) } else { ("win", 1.5) };
                message = spin.score.triggers_bonus.then(|| tr!("Bonus round!").with_color(GOLD));
                let (details, style) = (&self.wins.spin, ResultStyle::Animated);
                (Scene::Result { stops: &spin.stops, details, style }, sound, Some(seconds))
            }
            (Frame::FreeSpin(free_spin), FramePhase::Intro) => {
                let title = tr!("@1 free spins", free_spin.awarded_count);
                let detail = tr!("Every win is multiplied by @1.", free_spin.spin.multiplier);
                (Scene::Notice { symbol: machine.find_symbol("bonus"), title, detail, amount: None }, "free", Some(2.2))
            }
            (Frame::FreeSpin(free_spin), FramePhase::Action) => {
                message = Some(format_progress(free_spin, free_spin.awarded_count));
                wins = WinBreakdown { bonus: revealed_bonus, ..WinBreakdown::default() };
                let previous_spin = playback.get_past_frames().iter().rev().find_map(Frame::as_spin);
                let from = previous_spin.map_or(&round.stops, |spin| &spin.stops);
                let anticipation = Anticipation::default();
                let scene = Scene::Spinning { from, to: &free_spin.spin.stops, speed: FREE_SPIN_SPEED, anticipation };
                (scene, "", Some(self.compute_spin_seconds(FREE_SPIN_SPEED, anticipation)))
            }
            (Frame::FreeSpin(free_spin @ FreeSpin { spin, retriggered_count, .. }), _) => {
                message = Some(format_progress(free_spin, free_spin.awarded_count + retriggered_count));
                wins = WinBreakdown {
                    bonus: revealed_bonus - Money::from_mg(spin.get_win()),
                    ..self.list_spin_wins(spin)
                };
                let has_retriggered = *retriggered_count > 0;
                let (sound, seconds) = match spin.get_win() {
                    _ if has_retriggered => ("bonus", 2.2),
                    0 => ("", 0.4),
                    _ => ("win", 1.3),
                };
                free_spin_details = wins.spin.clone();
                let (details, style) = (&free_spin_details, ResultStyle::Animated);
                (Scene::Result { stops: &spin.stops, details, style }, sound, Some(seconds))
            }
            (&Frame::Wheel { prize_index, .. }, FramePhase::Action) => {
                (Scene::Wheel { prize_index, is_spinning: true }, "wheel", Some(WHEEL_SPIN_SECONDS + 0.3))
            }
            (&Frame::Wheel { prize_index, .. }, _) => {
                (Scene::Wheel { prize_index, is_spinning: false }, "win", Some(1.8))
            }
            (Frame::Pick { prizes, pick_count }, _) => {
                boxes = playback.list_box_contents(prizes);
                let scene = Scene::Pick { prizes: &boxes, remaining_picks: pick_count - playback.opened_boxes.len() };
                (scene, "", (phase == FramePhase::Result).then_some(2.8))
            }
        };
        let bar_mode =
            if self.remaining_auto_spins > 0 { BarMode::AutoSpin(self.remaining_auto_spins) } else { BarMode::Skip };
        let mut console = self.create_console(context, balance, wins, bar_mode)?;
        console.message = message;
        console.pool = playback.initial_jackpot.or(console.pool);
        self.show_form(context, &self.setup.machine.renderer.render_main_screen(&scene, &console))?;
        let create_track_effect = |(name, cues)| Effect::PlayTrack { player: self.player.clone(), name, cues };
        match scene {
            Scene::Spinning { speed, anticipation, .. } => {
                context.host.emit(create_track_effect(select_spin_sound(machine, speed, anticipation)))
            }
            Scene::Wheel { is_spinning: true, .. } => context.host.emit(create_track_effect((sound, Vec::new()))),
            Scene::Celebration { tier, .. } => {
                context.host.emit(create_track_effect((sound, Vec::new())));
                self.celebrate_in_world(context, tier);
            }
            _ if sound.is_empty() => {}
            _ => context.host.play_sound_for(&self.player, sound),
        }
        Ok(seconds)
    }

    /// Shows a win of `tier` to everyone near the cabinet.
    pub fn celebrate_in_world(&self, context: &mut CasinoContext, tier: WinTier) {
        let (machine, style, base) = (&self.setup.machine, tier.get_style(), self.setup.cabinet.site.pos);
        let pos =
            Pos { y: base.y + if machine.get_definition().shape == CabinetShape::UprightBig { 2 } else { 0 }, ..base };
        context.host.emit(Effect::SpawnCoins { pos, count: style.coin_count });
        context.host.emit(Effect::ShowCelebration {
            pos,
            player: self.player.clone(),
            sound: style.sound,
            banner: machine.renderer.get_theme().get_texture(&Part::Banner(tier)).to_string(),
            color: style.color,
            seconds: style.count_seconds + CELEBRATION_HOLD_SECONDS,
        });
    }

    fn compute_spin_seconds(&self, speed: f64, anticipation: Anticipation) -> f64 {
        let machine = self.setup.machine.get_definition();
        anticipation.get_stop_time(machine.timing, machine.count_reels() - 1) / speed + SERVER_STEP_SECONDS
    }

    pub fn list_spin_wins(&self, spin: &Spin) -> WinBreakdown {
        if spin.score == SpinScore::default() {
            return WinBreakdown::default();
        }
        WinBreakdown { spin: self.setup.machine.get_slot_machine().describe_spin(spin, self.wager), bonus: Money::ZERO }
    }
}

/// The caption of a celebration: what a jackpot's total consists of, or else the win in total bets.
fn describe_big_win(playback: &RoundPlayback) -> Text {
    let (total, stake, jackpot) = (playback.get_total_win(), playback.settled.stake, playback.settled.jackpot);
    match playback.tier {
        Some(WinTier::Jackpot) if total > jackpot => tr!("Jackpot @1 + other wins @2", jackpot, total - jackpot),
        Some(WinTier::Jackpot) => tr!("You won the progressive jackpot."),
        _ => tr!("@1 × your total bet!", group_thousands(&(total.cents() / stake.cents().max(1)).to_string())),
    }
}
