//! Lays out an author's `paytable_desc` and `paylines_desc` in two columns.

use super::layout::CUSTOM_AREA;
use crate::common::text::Text;
use crate::formspec::{Form, Rect, StyledText};
use crate::games::reel_slots::definition::{HelpColumns, PaylinesRow, PaytableItem, PaytableRow};
use crate::games::reel_slots::view::renderer::MachineRenderer;

/// Rows fill the first column, then the second. Further rows start a new pair of columns below, and the screen scrolls.
struct ColumnLayout {
    columns: HelpColumns,
    column_index: usize,
    top: f64,
    y: f64,
    bottom: f64,
}

impl ColumnLayout {
    fn new(columns: HelpColumns) -> Self {
        Self { columns, column_index: 0, top: columns.top, y: columns.top, bottom: 0.0 }
    }

    fn advance_column(&mut self) {
        self.column_index = 1 - self.column_index;
        if self.column_index == 0 {
            self.top = self.bottom;
        }
        self.y = self.top;
    }

    /// Returns the bounds of the next row and advances by `height`. Moves to the next column first if less than
    /// `required_height` remains.
    fn allocate_row(&mut self, required_height: f64, height: f64) -> Rect {
        if self.y > self.top && self.y - self.top + required_height > CUSTOM_AREA.h + 0.25 - self.columns.top {
            self.advance_column();
        }
        let x = self.columns.x[self.column_index];
        let row = Rect::new(x, self.y, CUSTOM_AREA.w - x, height);
        self.y += height;
        self.bottom = self.bottom.max(self.y);
        row
    }
}

impl MachineRenderer {
    pub(super) fn render_custom_paytable(&self, rows: &[PaytableRow]) -> Form {
        let columns = self.get_geometry().paytable_columns;
        let (mut content, mut layout, icon_size) =
            (Form::new(CUSTOM_AREA.w, 0.0), ColumnLayout::new(columns), columns.line_height);
        for row in rows {
            let PaytableRow::Items(items) = row else {
                layout.advance_column();
                continue;
            };
            let Rect { mut x, y, .. } = layout.allocate_row(icon_size, icon_size);
            for item in items {
                x += match item {
                    PaytableItem::Gap => icon_size,
                    PaytableItem::Symbol(symbol) => {
                        content.add_image(
                            Rect::new(x, y, icon_size - 0.05, icon_size - 0.05),
                            self.theme.get_icon(*symbol),
                        );
                        icon_size
                    }
                    PaytableItem::Text(text) => {
                        let label = StyledText::new(Text::from_mod(text), columns.text_height);
                        let width = label.estimate_max_width();
                        content.add_label(
                            Rect::new(x, y + self.get_geometry().paytable_text_shift, width, columns.text_height),
                            label,
                        );
                        width
                    }
                };
            }
        }
        Form { height: layout.bottom, ..content }
    }

    pub(super) fn render_custom_paylines(&self, rows: &[PaylinesRow]) -> Form {
        let geometry = self.get_geometry();
        let (columns, (w, h)) = (geometry.paylines_columns, geometry.payline_diagram_size);
        let (mut content, mut layout) = (Form::new(CUSTOM_AREA.w, 0.0), ColumnLayout::new(columns));
        for (index, row) in rows.iter().enumerate() {
            match row {
                PaylinesRow::Wrap => layout.advance_column(),
                PaylinesRow::Text(text) => {
                    // Keep a caption in the same column as the thumbnail below it.
                    let thumbnail_height =
                        if matches!(rows.get(index + 1), Some(PaylinesRow::Lines(..))) { h } else { 0.0 };
                    let row_area = layout.allocate_row(columns.line_height + thumbnail_height, columns.line_height);
                    content.add_label(
                        Rect { h: columns.text_height, ..row_area },
                        StyledText::new(Text::from_mod(text), columns.text_height),
                    );
                }
                PaylinesRow::Lines(first_line, last_line) => {
                    let thumbnail = Rect { w, h, ..layout.allocate_row(h, h + geometry.paylines_padding) };
                    self.draw_payline_grid(&mut content, thumbnail);
                    (*first_line..=*last_line)
                        .for_each(|line_number| self.draw_payline_thumbnail(&mut content, thumbnail, line_number));
                }
            }
        }
        Form { height: layout.bottom - geometry.paylines_padding, ..content }
    }
}
