//! Stopped reels with their wins: the winning cells are marked and the others dimmed, and each win has its amount.

use itertools::Itertools;

use super::display::GlyphRow;
use super::mesh::effects::PULSE_SCALE;
use super::parts::Part;
use super::renderer::MachineRenderer;
use crate::common::money::{Money, group_thousands};
use crate::formspec::{Element, Form, Rect};
use crate::games::reel_slots::mechanics::{SpinDetails, Stops};

/// The duration of the count-up of a win that has no tier.
const COUNT_SECONDS: f64 = 0.8;
/// The height of a win's amount on the reels, in IU.
const AMOUNT_HEIGHT: f64 = 0.78;

/// A cell as (reel, row).
type Cell = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResultStyle {
    /// Nothing moves: the payout is below the bet.
    Static,
    /// The winning symbols pulse.
    Animated,
    /// As `Animated`, with `amount` on a plaque above the reels.
    Total { amount: Money, counts_up: bool },
}

impl MachineRenderer {
    pub(super) fn draw_result(&self, form: &mut Form, stops: &Stops, details: &SpinDetails, style: ResultStyle) {
        let cells = details.winning_cells.iter().copied().sorted_unstable().dedup().collect_vec();
        let is_animated = style != ResultStyle::Static;
        self.draw_reels(form, !cells.is_empty(), |form| self.draw_stopped_symbols(form, stops, &cells));
        cells.iter().for_each(|cell| self.draw_cell_mark(form, stops, *cell, is_animated));
        let line_ends = details.line_wins.iter().filter(|win| Some(win.line) != details.jackpot_line);
        let line_ends = line_ends.filter_map(|win| Some((win.line, win.reels.last()? - 1)));
        for (line_number, last_reel) in line_ends.chain(details.jackpot_line.map(|line| (line, stops.len() - 1))) {
            self.draw_payline_on_reels(form, line_number, last_reel);
        }
        cells.iter().for_each(|cell| self.draw_winning_symbol(form, stops, *cell, is_animated));
        for (cell, amounts) in
            self.locate_amounts(stops, details, &cells).chunk_by(|a, b| a.0 == b.0).map(|wins| (wins[0].0, wins))
        {
            self.draw_amounts(form, cell, amounts.iter().map(|(_, amount)| *amount).collect());
        }
        if let ResultStyle::Total { amount, counts_up } = style {
            self.draw_plaque(form, amount, counts_up.then_some(COUNT_SECONDS));
        }
    }

    fn get_cell_symbol_name(&self, stops: &Stops, (reel, row): Cell) -> Option<&str> {
        self.game.get_symbol(stops, reel, row).map(|symbol| self.get_machine().get_symbol_name(symbol))
    }

    fn draw_cell_mark(&self, form: &mut Form, stops: &Stops, (reel, row): Cell, is_animated: bool) {
        let (machine, geometry) = (self.get_machine(), self.get_geometry());
        let rect = geometry.get_cell_rect(reel, row);
        let highlight = match self.get_cell_symbol_name(stops, (reel, row)) {
            Some("scatter") if machine.scatter.is_some() => Part::HighlightScatter,
            Some("bonus") if machine.bonus.is_some() => Part::HighlightBonus,
            _ => {
                let frame_millis = if is_animated { (machine.timing.line_timeout * 250.0) as u32 } else { 0 };
                let texture = self.theme.get_texture(&Part::WinMark);
                return form.elements.push(Element::AnimatedImage { rect, texture, frame_millis });
            }
        };
        self.draw_part(form, rect, &Part::ReelUnderlight(row + 1));
        self.draw_part(form, geometry.get_highlight_rect(reel, row), &highlight);
    }

    fn draw_winning_symbol(&self, form: &mut Form, stops: &Stops, (reel, row): Cell, is_animated: bool) {
        let machine = self.get_machine();
        let rect = self.theme.get_symbol_bounds(machine.geometry.get_cell_rect(reel, row));
        let texture = self.theme.get_strip_texture(machine, reel, stops[reel].index as isize + row as isize - 1);
        let window = rect.resize_centered(rect.w * PULSE_SCALE, rect.h * PULSE_SCALE);
        // The client distorts a model that the form's edge clips.
        if is_animated && window.x.min(window.y) >= 0.05 && window.get_right() <= form.width - 0.05 {
            let speed = 1.0 / machine.timing.line_timeout.max(0.1);
            Self::draw_model(form, window, self.meshes.get_symbol_pulse_mesh(), texture, speed);
        } else {
            form.add_image(rect, texture);
        }
    }

    /// Each win's last cell and its amount in Mg, sorted by cell.
    fn locate_amounts(&self, stops: &Stops, details: &SpinDetails, cells: &[Cell]) -> Vec<(Cell, u64)> {
        let line_amounts = details.line_wins.iter().filter_map(|win| {
            let reel = win.reels.last()? - 1;
            Some(((reel, self.get_machine().paylines[win.line - 1][reel].into()), win.amount))
        });
        let scatter_cell = cells.iter().rfind(|cell| self.get_cell_symbol_name(stops, **cell) == Some("scatter"));
        let amounts = line_amounts.chain(scatter_cell.map(|cell| (*cell, details.scatter_win)));
        amounts.filter(|(_, amount)| *amount > 0).sorted_unstable().collect()
    }

    /// Stacks `amounts` on the right edge of a cell, or draws their sum if they do not fit.
    fn draw_amounts(&self, form: &mut Form, (reel, row): Cell, mut amounts: Vec<u64>) {
        let cell = self.get_geometry().get_cell_rect(reel, row);
        let pitch = AMOUNT_HEIGHT + 0.2;
        if amounts.len() as f64 * pitch > cell.h {
            amounts = vec![amounts.iter().sum()];
        }
        for (index, amount) in amounts.iter().enumerate() {
            let mut glyphs = GlyphRow::default();
            glyphs.push_number(&group_thousands(&amount.to_string()), AMOUNT_HEIGHT * 0.6);
            let width = glyphs.get_width().min(cell.w * 1.3);
            let x = (cell.get_right() + 0.25 - width / 2.0).min(form.width - width - 0.3);
            let y = cell.get_bottom() - pitch * (index + 1) as f64 + 0.1;
            let area = Rect::new(x, y, width, AMOUNT_HEIGHT);
            form.add_box(area.resize_centered(width + 0.4, area.h + 0.1), "#ffff");
            form.add_box(area.resize_centered(width + 0.3, area.h), "#102f");
            self.draw_glyph_row(form, area, &glyphs);
        }
    }

    fn draw_plaque(&self, form: &mut Form, amount: Money, count_seconds: Option<f64>) {
        let geometry = self.get_geometry();
        let height = geometry.get_reel_area().y.clamp(1.2, 1.6);
        let plaque = Rect::new(0.0, 0.0, form.width, height);
        self.draw_part(form, plaque, &Part::WinPlaque);
        let counter_area = Rect::new(plaque.w * 0.45, height * 0.06, plaque.w * 0.32, height * 0.86);
        self.draw_counter(form, counter_area, amount, count_seconds);
    }
}
