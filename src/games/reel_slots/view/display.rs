//! The cabinet's display: balance, bet and wins, drawn with the theme's label and digit textures.

use super::parts::Part;
use super::renderer::MachineRenderer;
use crate::common::money::{Money, group_thousands};
use crate::common::unit::Unit;
use crate::formspec::{Form, GOLD, Rect, StyledText};
use crate::games::reel_slots::mechanics::SpinDetails;

/// The height of the row that itemizes a win, relative to the other rows.
const BREAKDOWN_ROW_WEIGHT: f64 = 0.78;

/// The last round's win, by source.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WinBreakdown {
    pub spin: SpinDetails,
    /// Bonus round and jackpot wins.
    pub bonus: Money,
}

impl WinBreakdown {
    fn sum_line_wins(&self) -> Money {
        self.spin.line_wins.iter().map(|win| Money::from_mg(win.amount)).sum()
    }

    pub fn get_total(&self) -> Money {
        self.sum_line_wins() + Money::from_mg(self.spin.scatter_win) + self.bonus
    }
}

/// A horizontal run of glyphs, each with its width in IU. `None` is a space.
#[derive(Clone, Default)]
pub(super) struct GlyphRow(Vec<(Option<Part>, f64)>);

impl GlyphRow {
    fn push_glyph(&mut self, part: Part, width: f64) -> &mut Self {
        self.0.push((Some(part), width));
        self
    }

    fn push_space(&mut self, width: f64) -> &mut Self {
        self.0.push((None, width));
        self
    }

    pub fn push_number(&mut self, number: &str, digit_width: f64) -> &mut Self {
        for part in number.bytes().map(Part::from_character) {
            let relative_width = match part {
                Part::Digit(_) => 1.0,
                Part::Percent => 4.0 / 3.0,
                _ => 0.5,
            };
            self.push_glyph(part, digit_width * relative_width);
        }
        self
    }

    pub fn push_amount(&mut self, amount: Money, digit_width: f64) -> &mut Self {
        let unit_width = create_unit_label(digit_width * 1.6).as_ref().map(StyledText::estimate_max_width);
        self.push_number(&format_figures(amount), digit_width)
            .push_space(digit_width / 4.0)
            .push_glyph(Part::LabelCurrency, unit_width.unwrap_or(digit_width * 4.0 / 3.0).min(digit_width * 5.0))
    }

    pub fn get_width(&self) -> f64 {
        self.0.iter().map(|(_, width)| width).sum()
    }

    /// Each glyph with its bounds, from the left edge of `area`. `scale_x` multiplies the widths.
    pub fn iter_bounds(&self, area: Rect, scale_x: f64) -> impl Iterator<Item = (&Part, Rect)> {
        let mut x = area.x;
        self.0.iter().filter_map(move |(part, width)| {
            let rect = Rect { x, w: width * scale_x, ..area };
            x = rect.get_right();
            Some((part.as_ref()?, rect))
        })
    }
}

fn format_figures(amount: Money) -> String {
    group_thousands(&amount.to_plain_string())
}

/// The text that replaces the theme's "Mg" label, if the unit has another name.
fn create_unit_label(height: f64) -> Option<StyledText> {
    let unit = Unit::get_current();
    (!unit.is_default()).then(|| StyledText::new(unit, height).with_bold().with_color(GOLD))
}

impl MachineRenderer {
    /// `rtp` is shown beside the bet.
    pub(super) fn draw_display(
        &self,
        form: &mut Form,
        [balance, stake]: [Money; 2],
        rtp: Option<f64>,
        wins: &WinBreakdown,
    ) {
        let geometry = self.get_geometry();
        let (area, total_win) = (geometry.display, wins.get_total());
        if !self.theme.has_part(&Part::OverlayLower) {
            self.draw_part(form, area.resize_centered(area.w + 0.1, area.h + 0.05), &Part::Display);
        }
        // The amounts of line wins are on the reels, so only a win with another source is itemized.
        let has_breakdown = total_win > wins.sum_line_wins();
        let has_win_row = total_win > Money::ZERO && rtp.is_some();
        let total_weight = 2.0 + f64::from(has_win_row) + if has_breakdown { BREAKDOWN_ROW_WEIGHT } else { 0.0 };
        let scale = 2.0 / total_weight;
        let (label_width, digit_width) = (geometry.label_width * scale, geometry.digit_width * 0.75 * scale);
        let mut rows = vec![GlyphRow::default(); 2];
        // The unit is shown once, because each image adds to the bytes of every spin.
        rows[0].push_glyph(Part::LabelBalance, label_width).push_amount(balance, digit_width);
        rows[1].push_glyph(Part::LabelBet, label_width).push_number(&format_figures(stake), digit_width);
        if let Some(rtp) = rtp {
            let percentage = format!("{:.1}%", rtp * 100.0);
            rows[1]
                .push_space(digit_width)
                .push_glyph(Part::LabelRtp, label_width)
                .push_number(&percentage, digit_width * 0.8);
        }
        if total_win > Money::ZERO {
            let row = if has_win_row { rows.push_mut(GlyphRow::default()) } else { rows[1].push_space(digit_width) };
            row.push_glyph(Part::LabelWin, label_width).push_number(&format_figures(total_win), digit_width);
        }
        let mut row_area = Rect { h: area.h / total_weight, ..area };
        for row in &rows {
            self.draw_glyph_row(form, row_area, row);
            row_area.y += row_area.h;
        }
        if has_breakdown {
            row_area.h *= BREAKDOWN_ROW_WEIGHT;
            self.draw_glyph_row(form, row_area, &self.build_win_breakdown(wins));
        }
    }

    fn build_win_breakdown(&self, wins: &WinBreakdown) -> GlyphRow {
        let geometry = self.get_geometry();
        let (mut row, digit_width, label_scale) = (GlyphRow::default(), geometry.digit_width * 0.4, 0.8);
        if !wins.spin.line_wins.is_empty() {
            row.push_glyph(Part::LabelLineWin, geometry.line_win_label_width * label_scale);
            if let [line_win] = &wins.spin.line_wins[..] {
                row.push_glyph(Part::LeftParen, digit_width / 2.0)
                    .push_number(&line_win.line.to_string(), digit_width)
                    .push_glyph(Part::RightParen, digit_width / 2.0);
            }
            row.push_glyph(Part::Colon, digit_width / 2.0)
                .push_space(digit_width / 3.0)
                .push_number(&format_figures(wins.sum_line_wins()), digit_width)
                .push_space(digit_width);
        }
        let other_wins = [
            (Part::LabelScatterWin, geometry.scatter_win_label_width, Money::from_mg(wins.spin.scatter_win)),
            (Part::LabelBonusWin, geometry.bonus_win_label_width, wins.bonus),
        ];
        for (part, width, amount) in other_wins.into_iter().filter(|(.., amount)| *amount > Money::ZERO) {
            row.push_glyph(part, width * label_scale)
                .push_number(&format_figures(amount), digit_width)
                .push_space(digit_width);
        }
        row
    }

    /// Draws `row` left-aligned in `area`, compressed horizontally if it is wider.
    pub(super) fn draw_glyph_row(&self, form: &mut Form, area: Rect, row: &GlyphRow) {
        for (part, rect) in row.iter_bounds(area, (area.w / row.get_width()).min(1.0)) {
            self.draw_glyph(form, rect, part);
        }
    }

    pub(super) fn draw_glyph(&self, form: &mut Form, rect: Rect, part: &Part) {
        if *part == Part::LabelCurrency
            && let Some(label) = create_unit_label(rect.h * 0.9)
        {
            form.add_label(rect, label);
        } else {
            self.draw_part(form, rect, part);
        }
    }

    /// Draws `amount` in the theme's digits, centered in `area` and at its height.
    pub(super) fn draw_large_amount(&self, form: &mut Form, area: Rect, amount: Money) {
        let mut row = GlyphRow::default();
        row.push_amount(amount, area.h * 0.6);
        self.draw_glyph_row(form, area.resize_centered(row.get_width().min(area.w), area.h), &row);
    }
}
