//! The form of Mines: the board, and beside it the choice of a bet or the state of the round.

use itertools::Itertools;

use super::round::MinesRound;
use super::rules::MinesRules;
use super::view::{TileState, get_tile_state};
use crate::common::multiplier::{MAX_STAKE, format_multiplier};
use crate::common::text::format_percent;
use crate::common::{Money, Text, Unit};
use crate::formspec::panel::{self, BODY_TEXT, ButtonStyle, LARGE_TEXT, MARGIN, WIN_COLOR};
use crate::formspec::{Form, GOLD, Rect, StyledText};
use crate::placement::station::form::{add_wager_picker, create_form};
use crate::tr;

pub const MINE_COUNT_FIELD: &str = "mines";
pub const MINE_COUNT_BUTTON_PREFIX: &str = "mines_";
pub const START_BUTTON: &str = "start";
const CASH_OUT_BUTTON: &str = "cashout";
pub const TILE_BUTTON_PREFIX: &str = "tile_";

const BOARD: Rect = Rect::new(MARGIN, 2.05, 10.7, 10.7);
/// The mine counts that have a button, besides the largest.
const MINE_COUNT_PRESETS: [usize; 4] = [1, 3, 5, 10];

pub struct MinesFormView<'a> {
    pub rules: &'a MinesRules,
    pub round: Option<&'a MinesRound>,
    pub player: &'a str,
    /// Why the last click was refused.
    pub refusal: Option<Text>,
    pub rtp: Text,
    pub balance: Money,
    /// The initial values of the fields.
    pub mine_count: usize,
    pub wager: Money,
    pub now: f64,
    pub round_seconds: f64,
}

/// A row of the right column.
fn get_row(y: f64, height: f64) -> Rect {
    Rect::new(12.1, y, 11.1, height)
}

pub fn render_form(view: &MinesFormView) -> Form {
    let own_round = view.round.filter(|round| round.player == view.player);
    let running_round = own_round.filter(|round| round.is_running());
    let mut form = create_form(tr!("Mines"), panel::WIDTH, panel::HEIGHT, view.balance);
    add_board(&mut form, view, running_round.is_some());
    let rtp = if let Some(round) = running_round {
        add_round_status(&mut form, view, round);
        tr!("RTP: @1 if you cash out after the next tile", format_percent(round.board.compute_next_rtp()))
    } else {
        add_introduction(&mut form, view, own_round);
        add_bet_controls(&mut form, view);
        view.rtp.clone()
    };
    panel::add_text(&mut form, Rect::new(MARGIN, 12.9, 22.4, 0.7), panel::create_note(rtp));
    form
}

fn add_board(form: &mut Form, view: &MinesFormView, is_clickable: bool) {
    let size = view.rules.tile_count.isqrt();
    let pitch = BOARD.w / size as f64;
    panel::add_inset(form, BOARD.resize_centered(BOARD.w + 0.2, BOARD.h + 0.2));
    for tile in 0..view.rules.tile_count {
        let (column, row) = ((tile % size) as f64, (tile / size) as f64);
        let rect = Rect::new(BOARD.x + pitch * column, BOARD.y + pitch * row, pitch, pitch)
            .resize_centered(pitch - 0.1, pitch - 0.1);
        match get_tile_state(view.round, tile) {
            TileState::Safe => form.add_image(rect, "minislots_mines_safe.png"),
            TileState::Mine if view.round.is_some_and(|round| round.board.is_revealed(tile)) => {
                form.add_image(rect.resize_centered(pitch * 1.05, pitch * 1.05), "minislots_blast.png");
                form.add_image(rect.resize_centered(pitch * 0.6, pitch * 0.6), "minislots_mines_mine.png");
            }
            TileState::Mine => form.add_image(rect, "minislots_mines_mine.png^[multiply:#999"),
            TileState::Hidden if is_clickable => {
                form.add_button(rect, "minislots_mines_hidden.png", format!("{TILE_BUTTON_PREFIX}{tile}"), None);
            }
            TileState::Hidden => form.add_image(rect, "minislots_mines_hidden.png^[multiply:#777"),
        }
    }
}

/// A refusal, the result of the round that has just ended, or the rules.
fn add_introduction(form: &mut Form, view: &MinesFormView, ended_round: Option<&MinesRound>) {
    let rect = get_row(1.95, 3.0);
    let text = match (&view.refusal, ended_round) {
        (Some(refusal), _) => StyledText::new(refusal.clone(), BODY_TEXT).with_color(GOLD),
        (None, Some(round)) => {
            round.get_outcome().add_summary(form, rect, round.describe_ending());
            round.get_outcome().add_celebration(form, BOARD);
            return;
        }
        (None, None) => StyledText::new(
            tr!("Each safe tile raises your payout. Cash out before you hit a mine, or the bet is lost."),
            BODY_TEXT,
        ),
    };
    panel::add_inset(form, rect);
    form.add_paragraph(rect.resize_centered(rect.w - 0.3, rect.h - 0.2), text);
}

fn add_bet_controls(form: &mut Form, view: &MinesFormView) {
    let max_mine_count = view.rules.tile_count - 1;
    let mine_count = view.mine_count.clamp(1, max_mine_count);
    panel::add_text(form, get_row(5.1, 0.7), StyledText::new(tr!("Mines, 1 to @1", max_mine_count), BODY_TEXT));
    let presets = MINE_COUNT_PRESETS.into_iter().chain([max_mine_count]).map(|count| count.min(max_mine_count));
    for (index, count) in presets.dedup().enumerate() {
        let style = if count == mine_count { ButtonStyle::SelectedOption } else { ButtonStyle::Option };
        let rect = Rect { w: 1.6, ..get_row(5.85, 1.3).translate_by(1.7 * index as f64, 0.0) };
        panel::add_button(form, rect, format!("{MINE_COUNT_BUTTON_PREFIX}{count}"), count, style);
    }
    form.add_field(Rect::new(20.8, 5.9, 2.4, 1.2), MINE_COUNT_FIELD, mine_count, START_BUTTON);
    panel::add_text(form, get_row(7.35, 0.7), StyledText::new(tr!("Wager, in @1", Unit::get_current()), BODY_TEXT));
    add_wager_picker(form, get_row(8.05, 1.7), view.wager, (Money::ZERO, MAX_STAKE), START_BUTTON);
    let multiplier = format_multiplier(view.rules.compute_multiplier(mine_count, 1).to_f64());
    let preview = StyledText::new(tr!("The first safe tile pays @1", multiplier), BODY_TEXT).with_color(GOLD);
    panel::add_centered_text(form, get_row(9.95, 0.8), preview);
    panel::add_button(form, get_row(10.95, 1.9), START_BUTTON, tr!("Play"), ButtonStyle::Primary);
}

fn add_round_status(form: &mut Form, view: &MinesFormView, round: &MinesRound) {
    let board = &round.board;
    let create_heading = |text| StyledText::new(text, BODY_TEXT).with_bold();
    panel::add_inset(form, get_row(1.95, 3.0));
    if board.revealed_count == 0 {
        panel::add_centered_text(form, get_row(2.7, 1.5), StyledText::new_heading(tr!("Pick a tile"), LARGE_TEXT));
    } else {
        let heading = tr!("Cash out now, at @1", format_multiplier(board.compute_multiplier(0)));
        panel::add_centered_text(form, get_row(2.1, 0.8), create_heading(heading).with_color(WIN_COLOR));
        panel::add_amount(form, get_row(2.9, 1.8), board.compute_payout(0));
    }

    panel::add_inset(form, get_row(5.15, 3.2));
    panel::add_centered_text(
        form,
        get_row(5.25, 0.8),
        create_heading(tr!("The next tile pays @1", board.compute_payout(1))),
    );
    panel::add_figures(form, get_row(6.05, 1.4), &format_multiplier(board.compute_multiplier(1)));
    let chance = tr!("Chance that it is safe: @1", format_percent(board.compute_next_safe_probability()));
    panel::add_centered_text(form, get_row(7.45, 0.8), panel::create_note(chance));

    panel::add_centered_text(form, get_row(8.5, 0.8), panel::create_note(round.describe_progress()));
    panel::add_countdown_bar(form, get_row(9.5, 0.3), round.deadline - view.now, view.round_seconds);
    let hint = match &view.refusal {
        Some(refusal) => panel::create_note(refusal.clone()).with_color(GOLD),
        None => panel::create_note(tr!("Cashes out when the time is up")),
    };
    panel::add_centered_text(form, get_row(9.95, 0.8), hint);
    let style = ButtonStyle::Primary.unlit_unless(board.revealed_count > 0);
    panel::add_button(form, get_row(10.95, 1.9), CASH_OUT_BUTTON, tr!("Cash out"), style);
}
