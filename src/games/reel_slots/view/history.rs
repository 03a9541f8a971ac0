//! The history screen: the player's latest rounds, with their grids and wins.

use itertools::{Itertools, iproduct};

use super::MachineRenderer;
use super::parts::Part;
use crate::common::money::Money;
use crate::common::text::Text;
use crate::formspec::Rect;
use crate::formspec::{Form, StyledText};
use crate::games::reel_slots::definition::Geometry;
use crate::games::reel_slots::mechanics::{Stops, Wager};
use crate::tr;

#[derive(Clone, Debug)]
pub struct HistoryEntry<'a> {
    pub time: i64,
    pub title: Text,
    pub stake: Money,
    pub win: Money,
    /// The paid spin; `None` if the round was at a station, or the machine's definition has changed since.
    pub spin: Option<(&'a MachineRenderer, Stops, Wager)>,
}

impl MachineRenderer {
    pub fn render_history(&self, rounds: &[HistoryEntry]) -> Form {
        let mut form = self.create_page(Geometry::HELP_SCREEN, &Part::StageBackground);
        form.add_centered_label(
            Rect::new(1.0, 0.25, 11.75, 0.8),
            StyledText::new_heading(tr!("Your last rounds"), 0.65),
        );
        if rounds.is_empty() {
            form.add_centered_label(
                Rect::new(1.0, 5.5, 11.75, 0.8),
                StyledText::new(tr!("You have not played yet."), 0.5),
            );
        }
        for (index, round) in rounds.iter().enumerate() {
            let card = Rect::new(0.45 + 6.5 * (index / 5) as f64, 1.2 + 2.25 * (index % 5) as f64, 6.35, 2.1);
            form.add_box(card, "#00000090");
            let get_text_rect = |row: f64| Rect::new(card.x + 2.95, card.y + 0.08 + 0.48 * row, 3.35, 0.48);
            form.add_label(get_text_rect(0.0), StyledText::new(round.title.clone(), 0.38).with_bold());
            form.add_label(
                get_text_rect(1.0),
                StyledText::new(crate::common::time::format_date_time(round.time), 0.32).with_color("#bbb"),
            );
            form.add_label(get_text_rect(2.0), StyledText::new(tr!("Bet @1", round.stake), 0.38));
            let win_label = if round.win > Money::ZERO {
                StyledText::new_heading(tr!("Won @1", round.win), 0.38)
            } else {
                StyledText::new(tr!("No win"), 0.38)
            };
            form.add_label(get_text_rect(3.0), win_label);
            if let Some((renderer, stops, wager)) = &round.spin {
                renderer.draw_grid_thumbnail(&mut form, Rect::new(card.x + 0.1, card.y + 0.1, 2.7, 1.9), stops, *wager);
            }
        }
        form
    }

    /// Draws the symbols at `stops` and highlights the winning cells. A reel at a half stop is blank.
    fn draw_grid_thumbnail(&self, form: &mut Form, area: Rect, stops: &Stops, wager: Wager) {
        let definition = self.get_machine();
        let cell_size = (area.w / stops.len() as f64).min(area.h / definition.row_count as f64);
        let grid = area.resize_centered(cell_size * stops.len() as f64, cell_size * definition.row_count as f64);
        let get_cell_rect = |reel: usize, row: usize| {
            Rect::new(grid.x + cell_size * reel as f64, grid.y + cell_size * row as f64, cell_size, cell_size)
        };
        form.add_box(grid, "#f0ead8ff");
        let details = self.game.describe_spin(&self.game.create_spin(*stops, wager), wager);
        for (reel, row) in details.winning_cells.into_iter().unique() {
            form.add_box(get_cell_rect(reel, row), "#ffb400ff");
        }
        for (reel, row) in iproduct!(0..stops.len(), 0..definition.row_count) {
            if let Some(symbol) = self.game.get_symbol(stops, reel, row) {
                form.add_image(get_cell_rect(reel, row), self.theme.get_icon(symbol));
            }
        }
    }
}
