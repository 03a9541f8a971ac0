//! The paytable form of a lever machine.

use itertools::Itertools;

use super::rules::{CellMask, Pattern, WINNING_SYMBOL};
use super::view::LeverSlotsView;
use crate::common::multiplier::format_multiplier;
use crate::common::{Money, Text};
use crate::formspec::panel::{self, BODY_TEXT, ButtonStyle, MARGIN};
use crate::formspec::{Form, GOLD, Rect, StyledText};
use crate::placement::station::form::create_tinted_form;
use crate::tr;

pub const PULL_BUTTON: &str = "pull";

const CONTENT_WIDTH: f64 = panel::WIDTH - 2.0 * MARGIN;
const MAX_ROWS: usize = 5;
/// The row of patterns, or of the symbols that do not pay.
const LEGEND: Rect = Rect::new(MARGIN, 9.6, CONTENT_WIDTH, 2.2);

/// `status` is the RTP, or why the machine takes no bets.
pub fn render_paytable(view: &LeverSlotsView, balance: Money, status: Text, can_pull: bool) -> Form {
    let mut form = create_tinted_form(tr!("Lever Slots"), "#8a1830", (panel::WIDTH, panel::HEIGHT), balance);
    let rule = tr!("Only @1 pays, anywhere on the reels.", view.winning_symbol_name.clone());
    panel::add_centered_text(&mut form, Rect::new(MARGIN, 1.8, CONTENT_WIDTH, 0.9), StyledText::new(rule, BODY_TEXT));
    add_payouts(&mut form, view, Rect::new(MARGIN, 2.8, CONTENT_WIDTH, 6.75));
    panel::add_inset(&mut form, LEGEND);
    if view.rules.row_count == 2 {
        add_patterns(&mut form, view);
    } else {
        add_other_symbols(&mut form, view);
    }
    form.add_paragraph(Rect::new(MARGIN, 12.2, 11.0, 1.6), panel::create_note(status));
    let style = ButtonStyle::Primary.unlit_unless(can_pull);
    panel::add_button(&mut form, Rect::new(12.2, 12.0, 11.0, 1.5), PULL_BUTTON, view.describe_price(), style);
    form
}

/// A single column draws each count as that many symbols. Several columns have room only for a number.
fn add_payouts(form: &mut Form, view: &LeverSlotsView, area: Rect) {
    let payouts = view.rules.iter_payouts().collect_vec();
    let column_count = payouts.len().div_ceil(MAX_ROWS).max(1);
    let row_count = payouts.len().div_ceil(column_count);
    let (width, height) = ((area.w + 0.15) / column_count as f64, area.h / row_count.max(2) as f64);
    let texture = &view.symbol_textures[usize::from(WINNING_SYMBOL)];
    for (index, &(count, payout)) in payouts.iter().rev().enumerate() {
        let (column, row) = ((index / row_count) as f64, (index % row_count) as f64);
        let rect = Rect::new(area.x + column * width, area.y + row * height, width - 0.15, height - 0.15);
        let get_column = |left: f64, w: f64| Rect { x: rect.x + left, w, ..rect };
        panel::add_inset(form, rect);
        if column_count == 1 {
            let pitch = rect.h.min(2.4).min(12.0 / view.rules.count_cells() as f64);
            for symbol_index in 0..count {
                let cell = get_column(0.5 + pitch * symbol_index as f64, pitch);
                form.add_image(cell.resize_centered(pitch - 0.12, pitch - 0.12), texture.clone());
            }
            panel::add_amount(form, get_column(13.0, 9.0).resize_centered(9.0, rect.h.min(1.6)), payout);
        } else {
            panel::add_figures(form, get_column(0.1, 1.5).resize_centered(1.5, 0.85), &format!("{count}x"));
            form.add_image(get_column(1.65, 1.0).to_square(), texture.clone());
            let label = StyledText::new(payout, 0.58).with_bold();
            panel::add_text(form, get_column(2.9, rect.w - 2.9), label);
        }
    }
}

fn add_patterns(form: &mut Form, view: &LeverSlotsView) {
    let reel_count = view.rules.reel_count;
    let lines = view.rules.iter_full_lines(CellMask::MAX).filter(|(pattern, _)| *pattern != Pattern::BottomLine);
    for (index, (pattern, cells)) in lines.unique_by(|(pattern, _)| *pattern).enumerate() {
        let column = Rect { x: LEGEND.x + LEGEND.w * index as f64 / 3.0, w: LEGEND.w / 3.0, ..LEGEND };
        let name = if pattern == Pattern::TopLine { tr!("full row") } else { pattern.get_label() };
        let label = tr!("@1: win @2", name, format_multiplier(pattern.get_factor()));
        panel::add_centered_text(form, Rect { h: 0.8, ..column }, panel::create_note(label).with_color(GOLD));
        let left = column.get_center().0 - 0.31 * reel_count as f64;
        for cell in 0..view.rules.count_cells() {
            let (reel, row) = ((cell % reel_count) as f64, (cell / reel_count) as f64);
            let rect = Rect::new(left + 0.62 * reel, column.y + 0.85 + 0.62 * row, 0.56, 0.56);
            if cells & 1 << cell == 0 {
                form.add_box(rect, "#ffffff30");
            } else {
                form.add_image(rect, view.symbol_textures[usize::from(WINNING_SYMBOL)].clone());
            }
        }
    }
}

fn add_other_symbols(form: &mut Form, view: &LeverSlotsView) {
    let others = &view.symbol_textures[1..];
    let label_rect = Rect { x: LEGEND.x + 0.5, w: 8.0, ..LEGEND };
    panel::add_text(form, label_rect, StyledText::new(tr!("These pay nothing:"), BODY_TEXT));
    let pitch = (13.0 / others.len() as f64).min(1.7);
    for (index, texture) in others.iter().enumerate() {
        let rect = Rect { x: label_rect.get_right() + pitch * index as f64, w: pitch * 0.9, ..LEGEND };
        form.add_image(rect.to_square(), texture.clone());
    }
}
