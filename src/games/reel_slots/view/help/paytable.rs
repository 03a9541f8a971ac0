//! The generated paytable's payline payouts: a card for each symbol's runs, and one for each match.

use std::cmp::Reverse;

use itertools::Itertools;

use super::layout::add_cards;
use crate::common::money::group_thousands;
use crate::formspec::{Form, Rect, StyledText};
use crate::games::reel_slots::definition::{PayPattern, PaytableEntry, SymbolId};
use crate::games::reel_slots::mechanics::Wager;
use crate::games::reel_slots::view::renderer::MachineRenderer;
use crate::tr;

const RUN_ROW_HEIGHT: f64 = 0.42;

impl MachineRenderer {
    pub(super) fn add_payout_cards(&self, content: &mut Form, wager: Wager) {
        let (mut runs, mut matches) = (Vec::new(), Vec::new());
        let payouts = self.get_machine().list_paytable_entries(wager.line_bet).into_iter().filter(|pay| pay.amount > 0);
        for PaytableEntry { amount, pattern: kind } in payouts.sorted_by_key(|pay| Reverse(pay.amount)) {
            match kind {
                PayPattern::Run { symbol, length } => runs.push((symbol, length, amount)),
                PayPattern::Match(cells) => matches.push((cells, amount)),
            }
        }
        let symbols: Vec<SymbolId> = runs.iter().map(|(symbol, ..)| *symbol).unique().collect();
        let max_run_count = runs.iter().counts_by(|(symbol, ..)| *symbol).into_values().max().unwrap_or(0);
        // A short paytable has space for larger cards.
        let (column_count, min_height) = if symbols.len() + matches.len() <= 9 { (3, 2.1) } else { (4, 1.4) };
        let height = (max_run_count as f64 * RUN_ROW_HEIGHT + 0.2).max(min_height);
        for (card, symbol) in add_cards(content, symbols.len(), column_count, height).into_iter().zip(symbols) {
            let symbol_runs = runs.iter().filter(|run| run.0 == symbol).map(|(_, length, amount)| (*length, *amount));
            self.draw_run_card(content, card, symbol, &symbol_runs.sorted().rev().collect_vec());
        }
        let column_count = if self.get_machine().count_reels() == 3 { 3 } else { 2 };
        for (card, (cells, amount)) in add_cards(content, matches.len(), column_count, 1.05).into_iter().zip(matches) {
            self.draw_match_card(content, card, &cells, amount);
        }
    }

    fn draw_run_card(&self, content: &mut Form, card: Rect, symbol: SymbolId, runs: &[(usize, u64)]) {
        let icon = Rect { x: card.x + 0.1, ..card.resize_centered(card.w * 0.4, card.w * 0.4) };
        content.add_image(icon, self.theme.get_icon(symbol));
        let row_height = ((card.h - 0.2) / runs.len() as f64).min(card.w * 0.14);
        let block = card.resize_centered(card.w, runs.len() as f64 * row_height);
        for (index, (length, amount)) in runs.iter().enumerate() {
            let length_area =
                Rect::new(icon.get_right() + 0.12, block.y + row_height * index as f64, row_height * 1.25, row_height);
            content.add_label(length_area, StyledText::new(format!("{length}×"), row_height * 0.9));
            content.add_label(
                Rect {
                    x: length_area.get_right(),
                    w: card.get_right() - length_area.get_right() - 0.05,
                    ..length_area
                },
                format_payout(*amount, row_height * 0.9),
            );
        }
    }

    fn draw_match_card(&self, content: &mut Form, card: Rect, cells: &[Vec<SymbolId>], amount: u64) {
        let payout_area = Rect { x: card.get_right() - 1.35, w: 1.3, ..card };
        let mut area = Rect { x: card.x + 0.1, w: card.w - 1.5, ..card };
        content.add_centered_label(payout_area, format_payout(amount, 0.46));
        // If every reel accepts the same symbols, list them once under "Any 3 of".
        let symbol_groups: Vec<&[SymbolId]> = if cells.iter().all_equal() && cells[0].len() > 1 {
            content.add_centered_label(Rect { h: 0.36, ..area }, StyledText::new(tr!("Any @1 of", cells.len()), 0.32));
            (area.y, area.h) = (area.y + 0.33, area.h - 0.33);
            cells[0].chunks(1).collect()
        } else {
            cells.iter().map(Vec::as_slice).collect()
        };
        let cell_size = (area.w / symbol_groups.len() as f64).min(area.h - 0.08);
        let row = area.resize_centered(cell_size * symbol_groups.len() as f64, cell_size);
        for (group_index, symbols) in symbol_groups.iter().enumerate() {
            let cell = Rect { w: cell_size, ..row.translate_by(cell_size * group_index as f64, 0.0) };
            if symbols.is_empty() {
                content.add_box(cell.resize_centered(cell_size * 0.4, 0.06), "#ffffff70");
            }
            let icons_per_row = (symbols.len() as f64).sqrt().ceil() as usize;
            for (index, symbol) in symbols.iter().enumerate() {
                let icon_size = cell_size / icons_per_row as f64;
                let rect = Rect::new(
                    cell.x + icon_size * (index % icons_per_row) as f64,
                    cell.y + icon_size * (index / icons_per_row) as f64,
                    icon_size,
                    icon_size,
                );
                content.add_image(rect, self.theme.get_icon(*symbol));
            }
        }
    }
}

fn format_payout(amount: u64, height: f64) -> StyledText {
    StyledText::new_heading(group_thousands(&amount.to_string()), height)
}
