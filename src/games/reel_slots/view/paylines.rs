//! Draws paylines over the reels or over a thumbnail of the reel grid.

use super::parts::Part;
use super::payline_overlay::{build_thumbnail, scale_to_area};
use super::renderer::MachineRenderer;
use crate::formspec::{Form, Rect};

impl MachineRenderer {
    /// Draws payline `line_number` (1-based), with the upper section scaled down to `area`.
    pub(super) fn draw_payline_thumbnail(&self, form: &mut Form, area: Rect, line_number: usize) {
        for (rect, texture) in build_thumbnail(self.get_machine(), &self.theme, area, line_number) {
            form.add_image(rect, texture);
        }
    }

    /// Draws payline `line_number` (1-based) from its left end through the 0-based `last_reel`.
    pub(super) fn draw_payline_on_reels(&self, form: &mut Form, line_number: usize, last_reel: usize) {
        for (rect, texture) in self.payline_images.get_segments(line_number, last_reel) {
            form.add_image(*rect, texture.clone());
        }
    }

    /// Draws the empty reel grid behind a payline thumbnail.
    pub(super) fn draw_payline_grid(&self, form: &mut Form, area: Rect) {
        if self.theme.has_part(&Part::PaytableLinesBackground) {
            return self.draw_part(form, area, &Part::PaytableLinesBackground);
        }
        let geometry = self.get_geometry();
        form.add_box(area, "#00000070");
        for reel in 0..geometry.reel_count {
            form.add_box(scale_to_area(geometry, geometry.get_reel_rect(reel), area), "#ffffff24");
        }
    }
}
