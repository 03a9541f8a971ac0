//! One Roulette station. The cell is drawn, and every bet settled, when betting closes; the spin only shows the result.

use std::rc::Rc;

use itertools::Itertools;

use super::ball::compute_ball_segments;
use super::betting::{BettingRequest, return_bets};
use super::command::parse_bet;
use super::form::{self, RouletteFormView};
use super::rules::{Color, RouletteRules};
use super::state::{Bet, Phase, RouletteDetail, RouletteState};
use super::{settings, view};
use crate::common::amount::AmountInput;
use crate::common::position::Point;
use crate::common::text::format_percent;
use crate::common::{Money, Text};
use crate::host::Effect;
use crate::placement::station::form::{LastWager, WAGER_FIELD, get_displayed_balance, parse_chip};
use crate::placement::station::hologram::Hologram;
use crate::placement::station::overlay::show_outcome;
use crate::placement::station::timing::{floor_to_update, is_blink_off};
use crate::placement::station::{Block, RoundPhase, StationInstance, StationPlacement};
use crate::placement::{GameInstance, GameTimer, Part, PlayerAction};
use crate::services::forms::FormClick;
use crate::services::notices::notify_player;
use crate::services::{CasinoContext, RequestError, RequestResult, RoundResult, RoundService};
use crate::tr;

const MAX_ROCKETS: u32 = 10;
/// After a change of phase, this many players get their form or overlay in each update.
const MAX_SCREENS_PER_UPDATE: usize = 12;

pub struct RouletteInstance {
    placement: Rc<StationPlacement>,
    state: RouletteState,
    /// The last winning colors, the newest first.
    history: Vec<Color>,
    /// The players who have not been shown the current phase yet.
    stale_players: Vec<String>,
    /// Indexed by [`Color`].
    cell_blocks: [Block; 3],
    /// For each color, a block that blinks by its texture, if that color and the selector have their default blocks.
    animated_blocks: [Option<Block>; 3],
    selector_block: Block,
    /// Whether a ball shows the spin, so that no block changes.
    has_ball: bool,
    frame_block: Block,
}

impl RouletteInstance {
    pub fn new(context: &mut CasinoContext, placement: Rc<StationPlacement>) -> Self {
        let rules = RouletteRules::new(&placement.settings, placement.layout.grid_size.0);
        let cell_keys = [&settings::RED_BLOCK, &settings::BLACK_BLOCK, &settings::GREEN_BLOCK];
        let has_ball = placement.settings.is_default(&settings::SELECTOR_BLOCK);
        Self {
            state: RouletteState::new(rules, &mut context.outcome_rng),
            history: Vec::new(),
            stale_players: Vec::new(),
            cell_blocks: cell_keys.map(|key| placement.get_block(key)),
            animated_blocks: Color::ALL.map(|color| {
                (has_ball && placement.settings.is_default(cell_keys[color as usize]))
                    .then(|| Block::new(format!("minislots:station_loop_selector_{color}")))
            }),
            selector_block: placement.get_block(&settings::SELECTOR_BLOCK),
            has_ball,
            frame_block: placement.get_block(&settings::FRAME_BLOCK),
            placement,
        }
    }

    fn apply_click(&mut self, context: &mut CasinoContext, player: &str, click: &FormClick) -> RequestResult {
        if let Some(chip) = parse_chip(&click.button) {
            context.player_state.set(player, LastWager(chip));
            return Ok(());
        }
        let request = BettingRequest::new(context, &self.placement, &mut self.state, player)?;
        match (click.button.as_str(), click.button.parse()) {
            (_, Ok(color)) => {
                request.place_bet(color, AmountInput::parse(click.get_input(WAGER_FIELD).unwrap_or_default())?)
            }
            (form::REPEAT_BUTTON, _) => request.repeat_bets(),
            (form::CLEAR_BUTTON, _) => request.clear_bets(),
            _ => Err(tr!("Click a colour to bet on it.").into()),
        }
    }

    fn set_phase(&mut self, context: &CasinoContext, phase: Phase) {
        self.state.phase = phase;
        let viewers = context.forms.list_viewers(self.placement.id.to_instance_id());
        let bettors = self.state.bets.iter().map(|bet| bet.round.player.clone());
        self.stale_players = viewers.into_iter().chain(bettors).unique().collect();
    }

    /// Shows the current phase in open forms. A player without one gets only their result, on the HUD.
    fn refresh_screens(&mut self, context: &mut CasinoContext) -> RequestResult {
        for player in self.stale_players.split_off(self.stale_players.len().saturating_sub(MAX_SCREENS_PER_UPDATE)) {
            if self.placement.is_showing_form(context, &player) {
                self.show_form(context, &player, None)?;
            } else if let Phase::Result { winning_cell, .. } = self.state.phase
                && let outcome = self.state.get_outcome(&player, winning_cell)
                && outcome.stake > Money::ZERO
            {
                show_outcome(
                    &mut context.host,
                    &player,
                    outcome,
                    view::describe_result(self.state.board[winning_cell]),
                );
            }
        }
        Ok(())
    }

    fn start_spin(&mut self, context: &mut CasinoContext) -> RequestResult {
        let state = &mut self.state;
        let spin = state
            .rules
            .draw_spin(self.placement.settings.get(&settings::SPIN_SECONDS).into(), &mut context.outcome_rng);
        if !state.bets.is_empty() {
            state.settled_rounds = RoundService::new(context).run_atomically(|rounds| {
                let settle_bet = |bet: &Bet| {
                    let detail = RouletteDetail { result: state.board[spin.winning_cell], bet: bet.color };
                    rounds
                        .settle_round(&bet.round, &RoundResult::new(state.compute_win(bet, spin.winning_cell), detail))
                };
                state.bets.iter().map(settle_bet).collect()
            })?;
        }
        for Bet { round, .. } in state.bets.iter().filter(|bet| context.host.is_online(&bet.round.player)) {
            context.player_state.set(&round.player, state.get_stakes(&round.player));
        }
        state.selector_cell = spin.get_selector_cell(0.0);
        if self.has_ball {
            let rest_seconds = self.placement.settings.get(&settings::RESULT_SECONDS).into();
            let segments = compute_ball_segments(&spin, &self.placement.layout, rest_seconds);
            context.host.emit(Effect::RollBall { segments });
        }
        self.set_phase(context, Phase::Spinning { spin, start_time: context.host.now });
        Ok(())
    }

    /// Celebrates the best outcome, and announces the largest win if the settings ask for that.
    fn celebrate_winners(&self, context: &mut CasinoContext, winning_cell: usize) {
        let (values, color) = (&self.placement.settings, self.state.board[winning_cell]);
        let winners = self.state.bets.iter().filter(|bet| bet.color == color).map(|bet| &bet.round.player);
        let outcomes = winners.map(|player| (player, self.state.get_outcome(player, winning_cell))).collect_vec();
        let profits = outcomes.iter().map(|(_, outcome)| *outcome).filter(|outcome| outcome.is_profit()).collect_vec();
        let rocket_count = (values.get(&settings::FIREWORKS_PER_WINNER) * profits.len() as u32).min(MAX_ROCKETS);
        match profits.into_iter().max_by_key(|outcome| outcome.get_tier()) {
            Some(outcome) => self.placement.celebrate_outcome(context, outcome, 0.0, rocket_count, 0),
            None => self.placement.play_sound(context, "stop"),
        }
        let announced = outcomes.into_iter().filter(|(_, outcome)| match values.get(&settings::BROADCAST_TOP_WINNER) {
            "large" => outcome.win - outcome.stake >= values.get(&settings::LARGE_WIN),
            choice => choice == "true",
        });
        if let Some((player, outcome)) = announced.max_by_key(|(_, outcome)| outcome.win) {
            context.host.broadcast_chat(tr!("@1 wins @2 on @3 at Roulette!", player, outcome.win, color.get_label()));
        }
    }

    fn finish_spin(&mut self, context: &mut CasinoContext, winning_cell: usize) -> RequestResult {
        self.set_phase(context, Phase::Result { winning_cell, start_time: context.host.now });
        for settled in std::mem::take(&mut self.state.settled_rounds) {
            RoundService::new(context).report_round(&settled, Vec::new());
        }
        let (state, color) = (&self.state, self.state.board[winning_cell]);
        self.history.insert(0, color);
        self.history.truncate(form::HISTORY_LENGTH);
        self.celebrate_winners(context, winning_cell);
        for (player, bets) in state.bets.iter().into_group_map_by(|bet| &bet.round.player) {
            let results = bets.into_iter().map(|bet| match state.compute_win(bet, winning_cell) {
                Money::ZERO => tr!("Your @1 on @2 is lost.", bet.round.stake, bet.color.get_label()),
                win => tr!("Your @1 on @2 wins @3!", bet.round.stake, bet.color.get_label(), win),
            });
            notify_player(context, player, Text::join([view::describe_result(color)].into_iter().chain(results), " "))?;
        }
        Ok(())
    }

    fn show_form(&self, context: &mut CasinoContext, player: &str, refusal: Option<Text>) -> RequestResult {
        let form = form::render_form(&RouletteFormView {
            state: &self.state,
            history: &self.history,
            player,
            balance: get_displayed_balance(context, player, &self.state.settled_rounds)?,
            wager: context.player_state.get::<LastWager>(player).0.max(self.state.rules.get_bet_range().0),
            last_stakes: context.player_state.get(player),
            refusal: refusal.or_else(|| self.placement.check_settings().err()),
            now: context.host.now,
            betting_seconds: self.placement.settings.get(&settings::BETTING_SECONDS).into(),
        });
        // The distance is checked when a bet is placed.
        self.placement.show_form(context, player, f64::INFINITY, &form);
        Ok(())
    }
}

impl GameInstance for RouletteInstance {
    fn handle_action(&mut self, context: &mut CasinoContext, player: &str, action: PlayerAction) -> RequestResult {
        let refusal = match action {
            PlayerAction::Command(arguments) => {
                let (color, wager) = parse_bet(arguments)?;
                return BettingRequest::new(context, &self.placement, &mut self.state, player)?.place_bet(color, wager);
            }
            PlayerAction::Punch(_) | PlayerAction::CashSlotChanged => return Ok(()),
            PlayerAction::RightClick(_) => None,
            PlayerAction::FormClick(click) => match self.apply_click(context, player, click) {
                Ok(()) => None,
                Err(RequestError::Refused(reason)) => Some(reason),
                Err(outage) => return Err(outage),
            },
        };
        self.stale_players.retain(|stale_player| stale_player != player);
        self.show_form(context, player, refusal)
    }

    fn handle_timer(&mut self, context: &mut CasinoContext, _: GameTimer) -> RequestResult {
        let (now, state, values) = (context.host.now, &mut self.state, &self.placement.settings);
        match state.phase {
            Phase::Betting { .. } if state.bets.is_empty() && !self.placement.has_player_in_range() => {
                state.phase = Phase::Betting { deadline: None };
            }
            // A countdown that expired while no player was near starts again.
            Phase::Betting { deadline }
                if deadline.is_none_or(|deadline| now > deadline + 1.0 && state.bets.is_empty()) =>
            {
                let deadline = Some(now + f64::from(values.get(&settings::BETTING_SECONDS)));
                self.set_phase(context, Phase::Betting { deadline });
            }
            Phase::Betting { deadline: Some(deadline) } if now >= deadline => self.start_spin(context)?,
            Phase::Spinning { spin, start_time } if now - start_time >= spin.duration_seconds => {
                self.finish_spin(context, spin.winning_cell)?
            }
            Phase::Spinning { spin, start_time } => {
                let cell = spin.get_selector_cell(floor_to_update(now) - start_time);
                if std::mem::replace(&mut state.selector_cell, cell) != cell {
                    context.host.play_sound_at(self.placement.layout.get_cell_pos(cell), "tick");
                }
            }
            Phase::Result { start_time, .. } if now - start_time >= values.get(&settings::RESULT_SECONDS).into() => {
                *state = RouletteState::new(state.rules, &mut context.outcome_rng);
                self.stale_players.clear();
            }
            _ => {}
        }
        self.refresh_screens(context)
    }

    fn close(&mut self, context: &mut CasinoContext) -> RequestResult {
        for player in context.forms.list_viewers(self.placement.id.to_instance_id()) {
            context.close_form(&player);
        }
        match self.state.phase {
            Phase::Spinning { spin, .. } => self.finish_spin(context, spin.winning_cell),
            Phase::Result { .. } => Ok(()),
            Phase::Betting { .. } => return_bets(context, &mut self.state, None),
        }
    }

    fn describe_rtp(&self) -> Text {
        let [red, black, green] = Color::ALL.map(|color| format_percent(self.state.rules.compute_rtp(color)));
        tr!("RTP: red @1, black @2, green @3", red, black, green)
    }
}

impl StationInstance for RouletteInstance {
    fn get_phase(&self) -> RoundPhase {
        match (self.state.phase, self.state.bets.is_empty()) {
            (Phase::Betting { .. }, true) => RoundPhase::Idle,
            (Phase::Betting { .. }, false) => RoundPhase::Betting,
            (Phase::Spinning { .. }, false) => RoundPhase::Playing,
            _ => RoundPhase::Displaying,
        }
    }

    fn render_part(&self, part: Part, now: f64) -> &Block {
        match (part, self.state.phase) {
            (Part::Cell(cell), Phase::Spinning { .. }) if cell == self.state.selector_cell && !self.has_ball => {
                &self.selector_block
            }
            (Part::Cell(cell), Phase::Result { winning_cell, start_time }) if cell == winning_cell => {
                let color = self.state.board[cell] as usize;
                let block =
                    if is_blink_off(now - start_time) { &self.cell_blocks[color] } else { &self.selector_block };
                self.animated_blocks[color].as_ref().unwrap_or(block)
            }
            // The whole frame shows the winning color, which can be seen from anywhere.
            (Part::Cell(cell), _) | (_, Phase::Result { winning_cell: cell, .. }) => {
                &self.cell_blocks[self.state.board[cell] as usize]
            }
            _ => &self.frame_block,
        }
    }

    fn render_hologram(&self, now: f64) -> Hologram {
        view::render_hologram(&self.state, &self.placement, now)
    }

    fn get_hologram_revision(&self, now: f64) -> f64 {
        match self.state.phase {
            Phase::Betting { deadline } => deadline.map_or(0.0, |deadline| (deadline - now).ceil()),
            Phase::Spinning { start_time, .. } | Phase::Result { start_time, .. } => start_time,
        }
    }

    fn get_hologram_position(&self) -> Point {
        let (middle, height) =
            (self.placement.layout.get_middle_offset(), self.placement.settings.get(&settings::HOLOGRAM_HEIGHT));
        self.placement.pose.to_world_point(middle, height, -middle)
    }
}
