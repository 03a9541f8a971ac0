//! The generated paylines screen: a thumbnail of each payline.

use super::layout::{CARD_AREA, CARD_GAP, add_cards};
use crate::formspec::{Form, GOLD, Rect, StyledText};
use crate::games::reel_slots::mechanics::Wager;
use crate::games::reel_slots::view::payline_overlay::scale_to_area;
use crate::games::reel_slots::view::renderer::{MachineRenderer, TEXT_HEIGHT};
use crate::tr;

const CAPTION_HEIGHT: f64 = 0.58;

impl MachineRenderer {
    pub(super) fn render_payline_cards(&self, wager: Wager) -> Form {
        let (machine, geometry) = (self.get_machine(), self.get_geometry());
        let line_count = machine.paylines.len();
        let aspect_ratio = geometry.upper_section.h / geometry.upper_section.w;
        // Use the largest thumbnails that fit without scrolling. If those are too small, use five columns and scroll.
        let get_max_width = |column_count: usize| CARD_AREA.w / column_count as f64 - 0.35;
        let get_fitted_width = |column_count: usize| {
            get_max_width(column_count).min(
                (CARD_AREA.h / line_count.div_ceil(column_count) as f64 - CAPTION_HEIGHT - CARD_GAP - 0.12)
                    / aspect_ratio,
            )
        };
        let column_count =
            (1..=line_count.min(5)).max_by(|a, b| get_fitted_width(*a).total_cmp(&get_fitted_width(*b))).unwrap_or(1);
        let (column_count, width) = if get_fitted_width(column_count) < get_max_width(5) * 0.85 {
            (5, get_max_width(5))
        } else {
            (column_count, get_fitted_width(column_count))
        };
        let mut content = Form::new(CARD_AREA.w, 0.0);
        for (line_number, card) in
            (1..).zip(add_cards(&mut content, line_count, column_count, width * aspect_ratio + CAPTION_HEIGHT + 0.1))
        {
            let caption = if line_number <= wager.line_count {
                StyledText::new(tr!("Line @1", line_number), TEXT_HEIGHT).with_color(GOLD)
            } else {
                StyledText::new(tr!("Line @1 (off)", line_number), TEXT_HEIGHT).with_color("#aaa")
            };
            content.add_centered_label(Rect { h: CAPTION_HEIGHT, ..card }, caption);
            let thumbnail = Rect { y: card.y + CAPTION_HEIGHT, ..card.resize_centered(width, width * aspect_ratio) };
            self.draw_payline_grid(&mut content, thumbnail);
            for (reel, row) in machine.paylines[line_number - 1].iter().enumerate() {
                content.add_box(
                    scale_to_area(geometry, geometry.get_cell_rect(reel, usize::from(*row)), thumbnail),
                    "#ffd75e78",
                );
            }
            self.draw_payline_thumbnail(&mut content, thumbnail, line_number);
        }
        content
    }
}
