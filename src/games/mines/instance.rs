//! One Mines station. The ledger always has the round's current payout, so a stopped server pays exactly that.

use std::rc::Rc;

use super::command::{MinesCommand, describe_no_round};
use super::form::{self, MinesFormView};
use super::round::{Ending, MinesDetail, MinesRound};
use super::rules::{Board, MinesRules, RevealResult};
use super::settings;
use super::shape::MinesShape;
use super::view::{self, TileState};
use crate::common::amount::AmountInput;
use crate::common::multiplier::format_multiplier;
use crate::common::position::Point;
use crate::common::text::format_percent;
use crate::common::{Money, Text};
use crate::placement::station::form::{LastWager, WAGER_FIELD, parse_chip};
use crate::placement::station::hologram::Hologram;
use crate::placement::station::overlay::{create_overlay, show_outcome, show_overlay};
use crate::placement::station::{Block, DebugMode, MAX_PLAYER_DISTANCE, RoundPhase, StationInstance, StationPlacement};
use crate::placement::{GameInstance, GameTimer, Part, PlayerAction};
use crate::services::forms::FormClick;
use crate::services::notices::notify_player;
use crate::services::{
    CasinoContext, RequestError, RequestResult, RoundResult, RoundService, StakeMode, WalletService,
};
use crate::tr;

/// A player's last choice, which the form offers again.
#[derive(Clone, Copy)]
struct LastMineCount(usize);

impl Default for LastMineCount {
    fn default() -> Self {
        Self(3)
    }
}

/// What a player's action means.
#[derive(Clone, Copy)]
enum Input {
    Command(MinesCommand),
    Tile(usize),
    FramePunch,
    Other,
}

pub struct MinesInstance {
    placement: Rc<StationPlacement>,
    shape: MinesShape,
    rules: MinesRules,
    rtp_range: (f64, f64),
    round: Option<MinesRound>,
    /// Indexed by [`TileState`].
    tile_blocks: [Block; 3],
    frame_block: Block,
    pad_block: Block,
}

impl MinesInstance {
    pub fn new(shape: MinesShape, placement: Rc<StationPlacement>) -> Self {
        let rules = MinesRules::new(&placement.settings, shape.size);
        Self {
            shape,
            rules,
            rtp_range: rules.compute_rtp_range(),
            round: None,
            tile_blocks: [&settings::HIDDEN_BLOCK, &settings::SAFE_BLOCK, &settings::MINE_BLOCK]
                .map(|key| placement.get_block(key)),
            frame_block: placement.get_block(&settings::FRAME_BLOCK),
            pad_block: placement.get_block(&settings::PAD_BLOCK),
            placement,
        }
    }

    fn get_running_round(&self) -> Option<&MinesRound> {
        self.round.as_ref().filter(|round| round.is_running())
    }

    fn parse_input(&self, action: PlayerAction) -> Result<Input, Text> {
        Ok(match action {
            PlayerAction::Command(arguments) => Input::Command(MinesCommand::parse(arguments)?),
            PlayerAction::Punch(Part::Cell(tile)) | PlayerAction::RightClick(Part::Cell(tile)) => Input::Tile(tile),
            PlayerAction::Punch(Part::Frame(_)) => Input::FramePunch,
            PlayerAction::FormClick(click) => match click.button.strip_prefix(form::TILE_BUTTON_PREFIX).map(str::parse)
            {
                Some(Ok(tile)) if tile < self.rules.tile_count => Input::Tile(tile),
                _ if click.button == form::START_BUTTON => {
                    let fields =
                        [form::MINE_COUNT_FIELD, WAGER_FIELD].map(|field| click.get_input(field).unwrap_or_default());
                    Input::Command(MinesCommand::parse(&fields)?)
                }
                _ => Input::Command(MinesCommand::CashOut),
            },
            _ => Input::Other,
        })
    }

    fn apply_action(&mut self, context: &mut CasinoContext, player: &str, action: PlayerAction) -> RequestResult {
        let input = self.parse_input(action)?;
        let Some(round) = self.get_running_round().cloned() else {
            return match input {
                Input::Command(MinesCommand::Start { mine_count, wager }) => {
                    self.start_round(context, player, mine_count, wager)
                }
                Input::Command(MinesCommand::CashOut) => Err(describe_no_round().into()),
                // A click just after the end belongs to the round that is over.
                _ if self.round.is_some() => Ok(()),
                _ => Err(tr!("Right-click the board to choose a bet and start a game.").into()),
            };
        };
        match input {
            _ if round.player != player => {
                Err(tr!("@1 is playing here. Wait for their round to end.", &round.player).into())
            }
            _ if round.is_cash_out_pending || context.host.now >= round.deadline => {
                self.handle_timer(context, GameTimer::Update)
            }
            Input::Tile(tile) => self.reveal_tile(context, round, tile),
            Input::FramePunch | Input::Command(MinesCommand::CashOut) if round.board.revealed_count == 0 => {
                Err(tr!("Reveal a tile before you cash out.").into())
            }
            Input::FramePunch | Input::Command(MinesCommand::CashOut) => {
                self.end_round(context, round, Ending::CashedOut)
            }
            Input::Command(MinesCommand::Start { .. }) => {
                Err(tr!("You are already in a game. Reveal a tile, or cash out.").into())
            }
            Input::Other => Ok(()),
        }
    }

    fn start_round(
        &mut self,
        context: &mut CasinoContext,
        player: &str,
        mine_count: usize,
        wager: AmountInput,
    ) -> RequestResult {
        if !(1..self.rules.tile_count).contains(&mine_count) {
            return Err(tr!("Choose from 1 to @1 mines.", self.rules.tile_count - 1).into());
        }
        self.placement.check_settings()?;
        let (values, stake) = (&self.placement.settings, WalletService::new(context, player).resolve_wager(wager)?);
        let limits = self.rules.get_bet_limits(stake, mine_count);
        let open_round = if context.player_state.get::<DebugMode>(player).0 {
            limits.check_stake(stake, stake, None).map_err(|refusal| refusal.describe())?;
            context.host.send_chat(player, tr!("This is a debug game: the mines show, and no money moves."));
            None
        } else {
            Some(RoundService::new(context).open_round(
                &self.placement.site,
                player,
                stake,
                &limits,
                StakeMode::Held,
            )?)
        };
        context.host.play_sound_for(player, "button");
        // The last outcome would hide the board.
        show_overlay(&mut context.host, player, &create_overlay(), 0.0);
        context.host.send_chat(player, tr!("The game is on. Mines: @1. Wager: @2.", mine_count, stake));
        if values.get(&settings::SEND_WELCOME) {
            context.host.send_chat(
                player,
                tr!("Click tiles to reveal them. To cash out, punch the frame or type /minegame cashout"),
            );
        }
        if open_round.is_some() && values.get(&settings::BROADCAST_START) {
            context.host.broadcast_chat(tr!("@1 wagers @2 at Mines.", player, stake));
        }
        self.round = Some(MinesRound {
            player: player.to_owned(),
            board: Board::generate(self.rules, mine_count, stake, &mut context.outcome_rng),
            open_round,
            deadline: context.host.now + f64::from(values.get(&settings::DURATION_SECONDS)),
            is_cash_out_pending: false,
            ending: None,
        });
        context.player_state.set(player, LastMineCount(mine_count));
        context.player_state.set(player, LastWager(stake));
        Ok(())
    }

    /// `round` is a copy, so that a tile is shown only once the ledger has its result.
    fn reveal_tile(&mut self, context: &mut CasinoContext, mut round: MinesRound, tile: usize) -> RequestResult {
        match round.board.reveal_tile(tile) {
            RevealResult::AlreadyRevealed => Ok(()),
            RevealResult::Mine => self.end_round(context, round, Ending::Mine),
            RevealResult::Cleared => self.end_round(context, round, Ending::Cleared),
            RevealResult::Capped => self.end_round(context, round, Ending::Capped),
            RevealResult::Safe => {
                if let Some(open_round) = &round.open_round {
                    RoundService::new(context).set_interrupted_win(open_round, round.board.compute_payout(0))?;
                }
                self.placement.play_sound(context, "ding");
                self.round = Some(round);
                Ok(())
            }
        }
    }

    fn end_round(&mut self, context: &mut CasinoContext, mut round: MinesRound, ending: Ending) -> RequestResult {
        let values = &self.placement.settings;
        (round.ending, round.deadline) =
            (Some(ending), context.host.now + f64::from(values.get(&settings::RESET_DELAY_SECONDS)));
        let (board, win, mut rounds) = (&round.board, round.compute_win(), RoundService::new(context));
        match &round.open_round {
            Some(open_round) if ending != Ending::Mine && board.revealed_count == 0 => rounds.void_round(open_round)?,
            Some(open_round) => {
                let detail = MinesDetail { mines: board.mine_count, safe_tiles: board.revealed_count };
                let settled = rounds.settle_round(open_round, &RoundResult::new(win, detail))?;
                rounds.report_round(&settled, Vec::new());
                let broadcast_key =
                    if ending == Ending::Cleared { &settings::BROADCAST_WIN } else { &settings::BROADCAST_CASH_OUT };
                if win > Money::ZERO && values.get(broadcast_key) {
                    let multiplier = format_multiplier(board.compute_multiplier(0));
                    context.host.broadcast_chat(tr!("@1 wins @2 at Mines (@3)!", &round.player, win, multiplier));
                }
            }
            None => {}
        }
        let outcome = round.get_outcome();
        if !outcome.is_profit() {
            self.placement.play_sound(context, if ending == Ending::Mine { "boom" } else { "button" });
        }
        let rocket_count = values.get(&settings::FIREWORK_COUNT) * u32::from(values.get(&settings::FIREWORKS_ENABLED));
        let forward = f64::from(self.shape.wall_distance) - 1.0;
        self.placement.celebrate_outcome(context, outcome, forward, rocket_count, values.get(&settings::CHIME_COUNT));
        if !self.placement.is_showing_form(context, &round.player) {
            show_outcome(&mut context.host, &round.player, outcome, round.describe_ending());
        }
        let round = self.round.insert(round);
        notify_player(context, &round.player, round.describe_result())
    }

    /// Stores what a click on a chip or a mine count selects, and the valid input of the other field. Returns false
    /// for any other button.
    fn select_option(context: &mut CasinoContext, player: &str, click: &FormClick) -> bool {
        let (chip, mine_count) = (parse_chip(&click.button), click.button.strip_prefix(form::MINE_COUNT_BUTTON_PREFIX));
        if chip.is_none() && mine_count.is_none() {
            return false;
        }
        let typed_wager = click.get_input(WAGER_FIELD).and_then(|input| AmountInput::parse(input).ok());
        if let Some(wager) = chip.or_else(|| WalletService::new(context, player).resolve_wager(typed_wager?).ok()) {
            context.player_state.set(player, LastWager(wager));
        }
        if let Some(Ok(mine_count)) = mine_count.or(click.get_input(form::MINE_COUNT_FIELD)).map(str::parse) {
            context.player_state.set(player, LastMineCount(mine_count));
        }
        true
    }

    fn show_form(&self, context: &mut CasinoContext, player: &str, refusal: Option<Text>) -> RequestResult {
        let form = form::render_form(&MinesFormView {
            rules: &self.rules,
            round: self.round.as_ref(),
            player,
            refusal,
            now: context.host.now,
            round_seconds: self.placement.settings.get(&settings::DURATION_SECONDS).into(),
            rtp: self.describe_rtp(),
            balance: context.get_wallet_balance(player)?,
            mine_count: context.player_state.get::<LastMineCount>(player).0,
            wager: context.player_state.get::<LastWager>(player).0,
        });
        self.placement.show_form(context, player, MAX_PLAYER_DISTANCE, &form);
        Ok(())
    }
}

impl GameInstance for MinesInstance {
    fn handle_action(&mut self, context: &mut CasinoContext, player: &str, action: PlayerAction) -> RequestResult {
        let is_playing = self.get_active_player() == Some(player);
        match action {
            PlayerAction::RightClick(Part::Cell(_)) if is_playing => {}
            PlayerAction::RightClick(_) if is_playing || self.get_active_player().is_none() => {
                return self.show_form(context, player, None);
            }
            PlayerAction::FormClick(click) if Self::select_option(context, player, click) => {
                return self.show_form(context, player, None);
            }
            _ => {}
        }
        match (self.apply_action(context, player, action), action) {
            (Ok(()), PlayerAction::FormClick(_)) => self.show_form(context, player, None),
            (Err(RequestError::Refused(reason)), PlayerAction::FormClick(_)) => {
                self.show_form(context, player, Some(reason))
            }
            // A player must not time out because of a ledger outage.
            (Err(outage @ RequestError::Outage(_)), _) => {
                self.round.iter_mut().for_each(|round| round.is_cash_out_pending |= is_playing);
                Err(outage)
            }
            (result, _) => result,
        }
    }

    fn handle_timer(&mut self, context: &mut CasinoContext, _: GameTimer) -> RequestResult {
        let Some(round) = &self.round else { return Ok(()) };
        let is_expired = context.host.now >= round.deadline;
        match round.ending {
            Some(_) if is_expired => self.round = None,
            None if round.is_cash_out_pending => self.close(context)?,
            None if is_expired => {
                self.placement.close_form(context, &round.player);
                self.end_round(context, round.clone(), Ending::Timeout)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, context: &mut CasinoContext) -> RequestResult {
        let Some(round) = self.round.as_mut().filter(|round| round.is_running()) else { return Ok(()) };
        round.is_cash_out_pending = true;
        let round = round.clone();
        self.placement.close_form(context, &round.player);
        self.end_round(context, round, Ending::CashedOut)
    }

    fn describe_rtp(&self) -> Text {
        let (lowest, highest) = (format_percent(self.rtp_range.0), format_percent(self.rtp_range.1));
        let rtp = if lowest == highest { highest } else { format!("{lowest} – {highest}") };
        match self.rules.max_payout {
            Money::MAX => tr!("RTP: @1", rtp),
            max_payout => tr!("RTP: @1, paying up to @2", rtp, max_payout),
        }
    }
}

impl StationInstance for MinesInstance {
    fn get_phase(&self) -> RoundPhase {
        match &self.round {
            None => RoundPhase::Idle,
            Some(round) if round.is_running() => RoundPhase::Playing,
            Some(_) => RoundPhase::Displaying,
        }
    }

    fn get_active_player(&self) -> Option<&str> {
        self.get_running_round().map(|round| round.player.as_str())
    }

    fn render_part(&self, part: Part, _: f64) -> &Block {
        match part {
            Part::Cell(tile) => {
                let state: TileState = view::get_tile_state(self.round.as_ref(), tile);
                &self.tile_blocks[state as usize]
            }
            Part::Control => &self.pad_block,
            Part::Frame(_) | Part::Indicator(_) => &self.frame_block,
        }
    }

    fn render_hologram(&self, now: f64) -> Hologram {
        match &self.round {
            Some(round) => view::render_round_hologram(round, now),
            None => view::render_idle_hologram(self.rules.tile_count, self.describe_rtp()),
        }
    }

    fn get_hologram_revision(&self, now: f64) -> f64 {
        self.get_running_round().map_or(0.0, |round| (round.deadline - now).ceil())
    }

    fn get_hologram_position(&self) -> Point {
        let StationPlacement { settings: values, pose, layout, .. } = &*self.placement;
        if values.get(&settings::HOLOGRAM_ON_WALL) {
            let (up, forward) = (f64::from(self.shape.get_top()) + 0.8, f64::from(self.shape.wall_distance) - 0.6);
            pose.to_world_point(layout.get_middle_offset(), up, forward)
        } else {
            pose.to_world_point(0.0, values.get(&settings::HOLOGRAM_HEIGHT), -values.get(&settings::HOLOGRAM_SETBACK))
        }
    }
}
