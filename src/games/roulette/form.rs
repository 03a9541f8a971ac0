//! The form of Roulette. It is sent again only after the player's own click, and when the phase changes.

use super::rules::Color;
use super::state::{Phase, RouletteState, Stakes};
use super::view::describe_result;
use crate::common::multiplier::format_multiplier;
use crate::common::text::format_percent;
use crate::common::{Money, Text};
use crate::formspec::panel::{self, BODY_TEXT, ButtonStyle, LARGE_TEXT, MARGIN};
use crate::formspec::{Form, GOLD, Rect, StyledText};
use crate::placement::station::form::{add_wager_picker, create_tinted_form};
use crate::tr;

pub const REPEAT_BUTTON: &str = "repeat";
pub const CLEAR_BUTTON: &str = "clear";
/// How many results the form lists.
pub const HISTORY_LENGTH: usize = 10;

const WHEEL: Rect = Rect::new(1.1, 2.95, 7.6, 7.6);
const POCKET_COUNT: usize = 25;
/// The radius of the pockets' centers, as a fraction of the wheel's width.
const POCKET_RADIUS: f64 = 0.335;

pub struct RouletteFormView<'a> {
    pub state: &'a RouletteState,
    /// The newest first.
    pub history: &'a [Color],
    pub player: &'a str,
    pub balance: Money,
    pub wager: Money,
    /// The player's stakes in the last round that they played.
    pub last_stakes: Stakes,
    /// Why the last click was refused.
    pub refusal: Option<Text>,
    pub now: f64,
    pub betting_seconds: f64,
}

fn get_left_row(y: f64, height: f64) -> Rect {
    Rect::new(MARGIN, y, 8.2, height)
}

fn get_right_row(y: f64, height: f64) -> Rect {
    Rect::new(9.6, y, 13.6, height)
}

fn get_cell_texture(color: Color) -> String {
    format!("minislots_roulette_{color}.png")
}

pub fn render_form(view: &RouletteFormView) -> Form {
    let mut form = create_tinted_form(tr!("Roulette"), "#14744a", (panel::WIDTH, panel::HEIGHT), view.balance);
    let stakes = view.state.get_stakes(view.player);
    add_wheel(&mut form, view);
    add_history(&mut form, view.history);
    for color in Color::ALL {
        add_color_tile(&mut form, view.state, color, stakes.get(color));
    }
    let (summary_rect, footer_rect) = (get_right_row(1.95, 3.0), get_right_row(11.0, 1.4));
    let add_notice = |form: &mut Form, text| {
        panel::add_inset(form, summary_rect);
        panel::add_centered_text(form, summary_rect, StyledText::new(text, 0.6).with_bold());
    };
    match view.state.phase {
        Phase::Betting { .. } => add_bet_controls(&mut form, view, stakes),
        Phase::Spinning { .. } => {
            let total = stakes.get_total();
            let notice = if total > Money::ZERO {
                tr!("You have bet @1. Good luck!", total)
            } else {
                tr!("The ball is rolling")
            };
            add_notice(&mut form, notice);
            panel::add_centered_text(&mut form, footer_rect, panel::create_note(tr!("Close this to watch the board")));
        }
        Phase::Result { winning_cell, .. } => {
            let outcome = view.state.get_outcome(view.player, winning_cell);
            if outcome.stake > Money::ZERO {
                outcome.add_summary(&mut form, summary_rect, describe_result(view.state.board[winning_cell]));
            } else {
                add_notice(&mut form, tr!("You did not bet in this round"));
            }
            let notice = panel::create_note(tr!("The next round starts in a moment."));
            panel::add_centered_text(&mut form, footer_rect, notice);
            outcome.add_celebration(&mut form, Rect::new(0.3, 2.15, 9.2, 9.2));
        }
    }
    if let Some(refusal) = &view.refusal {
        let text = panel::create_note(refusal.clone()).with_color(GOLD);
        form.add_paragraph(get_right_row(12.35, 1.55), text);
    }
    form
}

/// The wheel shows the phase: a countdown, the ball in motion, or the ball in a pocket of the winning color.
fn add_wheel(form: &mut Form, view: &RouletteFormView) {
    form.add_image(WHEEL, "minislots_wheel.png");
    let heading = match view.state.phase {
        Phase::Betting { deadline: None } => tr!("Place your bets"),
        Phase::Betting { deadline: Some(deadline) } => {
            let digits_rect = WHEEL.resize_centered(2.4, 1.5).translate_by(0.0, -0.25);
            if panel::add_countdown_digits(form, digits_rect, deadline - view.now) {
                let unit_rect = WHEEL.resize_centered(3.2, 0.7).translate_by(0.0, 0.9);
                panel::add_centered_text(form, unit_rect, panel::create_note(tr!("seconds")));
            }
            panel::add_countdown_bar(form, get_left_row(10.75, 0.3), deadline - view.now, view.betting_seconds);
            tr!("Place your bets")
        }
        Phase::Spinning { .. } => {
            panel::add_sprite(form, WHEEL, "minislots_ball_orbit.png", 20, 50);
            tr!("No more bets")
        }
        Phase::Result { winning_cell, .. } => {
            let color = view.state.board[winning_cell];
            let pair_index = winning_cell % (POCKET_COUNT / 2);
            let pocket = [2 * pair_index + 1, 2 * pair_index + 2, 0][color as usize];
            let (sin, cos) = (std::f64::consts::TAU * pocket as f64 / POCKET_COUNT as f64).sin_cos();
            let radius = POCKET_RADIUS * WHEEL.w;
            let ball_rect = WHEEL.resize_centered(0.8, 0.8).translate_by(radius * sin, -radius * cos);
            form.add_image(ball_rect, "minislots_ball.png");
            form.add_image(WHEEL.resize_centered(2.4, 2.4), get_cell_texture(color));
            tr!("@1 wins", color.get_title())
        }
    };
    panel::add_centered_text(form, get_left_row(1.8, 1.1), StyledText::new_heading(heading, LARGE_TEXT));
}

fn add_history(form: &mut Form, history: &[Color]) {
    panel::add_text(form, get_left_row(11.35, 0.7), panel::create_note(tr!("Last results, newest first")));
    let row = get_left_row(12.15, 0.76);
    for index in 0..HISTORY_LENGTH {
        let rect = Rect { x: row.x + row.w * index as f64 / HISTORY_LENGTH as f64, w: row.h, ..row };
        match history.get(index) {
            Some(color) => form.add_image(rect, get_cell_texture(*color)),
            None => panel::add_inset(form, rect),
        }
    }
}

/// A color's odds and the player's `stake` on it. While bets are taken, the whole tile is a button.
fn add_color_tile(form: &mut Form, state: &RouletteState, color: Color, stake: Money) {
    let tile = Rect { w: 4.4, ..get_right_row(5.2, 5.5).translate_by(4.6 * f64::from(color as u8), 0.0) };
    let get_row = |y: f64, height: f64| Rect::new(tile.x + 0.1, tile.y + y, tile.w - 0.2, height);
    form.add_box(tile, "#f5c851ff");
    let background = ["#b81c2cff", "#1b1b22ff", "#0f8a40ff"][color as usize];
    form.add_box(tile.resize_centered(tile.w - 0.16, tile.h - 0.16), background);
    panel::add_centered_text(form, get_row(0.15, 1.0), StyledText::new(color.get_title(), LARGE_TEXT).with_bold());
    panel::add_figures(form, get_row(1.15, 1.2), &format_multiplier(state.rules.get_multiplier(color)));
    let chance = tr!("@1 of @2 cells", state.rules.count_cells(color), state.board.len());
    panel::add_centered_text(form, get_row(2.4, 0.7), panel::create_note(chance));
    let rtp = tr!("RTP: @1", format_percent(state.rules.compute_rtp(color)));
    panel::add_centered_text(form, get_row(3.05, 0.7), panel::create_note(rtp));
    if stake > Money::ZERO {
        form.add_box(get_row(3.85, 1.55), "#ffe9a8ff");
        let create_line = |text, height| StyledText::new(text, height).with_color("#3a1c02");
        panel::add_centered_text(form, get_row(3.87, 0.7), create_line(tr!("Your bet"), panel::SMALL_TEXT));
        panel::add_centered_text(form, get_row(4.4, 1.05), create_line(stake.into(), 0.58).with_bold());
    } else {
        panel::add_inset(form, get_row(3.85, 1.55));
        panel::add_centered_text(form, get_row(3.85, 1.55), panel::create_note(tr!("No bet")));
    }
    match state.phase {
        Phase::Betting { .. } => form.add_button(tile, "minislots_blank.png", color, None),
        Phase::Result { winning_cell, .. } if state.board[winning_cell] != color => form.add_box(tile, "#00000090"),
        _ => {}
    }
}

fn add_bet_controls(form: &mut Form, view: &RouletteFormView, stakes: Stakes) {
    panel::add_text(
        form,
        get_right_row(1.8, 0.8),
        StyledText::new(tr!("1. Choose a chip, or type an amount"), BODY_TEXT),
    );
    // Enter selects no color.
    add_wager_picker(form, get_right_row(2.55, 1.8), view.wager, view.state.rules.get_bet_range(), "");
    panel::add_text(form, get_right_row(4.35, 0.8), StyledText::new(tr!("2. Click a colour to bet on it"), BODY_TEXT));
    let (has_bets, last_total) = (stakes.get_total() > Money::ZERO, view.last_stakes.get_total());
    let rect = Rect { w: 6.7, ..get_right_row(10.95, 1.35) };
    let label = if last_total > Money::ZERO { tr!("Repeat @1", last_total) } else { tr!("Repeat bet") };
    let style = ButtonStyle::Primary.unlit_unless(last_total > Money::ZERO && !has_bets);
    panel::add_button(form, rect, REPEAT_BUTTON, label, style);
    let style = ButtonStyle::Secondary.unlit_unless(has_bets);
    panel::add_button(form, rect.translate_by(6.9, 0.0), CLEAR_BUTTON, tr!("Take bets back"), style);
}
