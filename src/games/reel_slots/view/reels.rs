//! The upper section with its reels, stopped or spinning.

use super::anticipation::{Anticipation, get_frame_rect};
use super::parts::Part;
use super::renderer::MachineRenderer;
use crate::common::text::Text;
use crate::formspec::{Element, Form, Rect, StyledText};
use crate::games::reel_slots::mechanics::{Stop, Stops};

impl MachineRenderer {
    /// Draws the upper section. `draw_symbols` draws the layer between the reel background and the shadow.
    pub(super) fn draw_reels(&self, form: &mut Form, is_dimmed: bool, draw_symbols: impl FnOnce(&mut Form)) {
        let geometry = self.get_geometry();
        let has_overlay = self.theme.has_part(&Part::OverlayUpper);
        // An overlay hides the gaps between reels, so one image can span them all, saving a seventh of a spin's bytes.
        let reel_areas: Vec<Rect> = if has_overlay && !self.theme.has_legacy_strip() {
            vec![geometry.get_reel_area()]
        } else {
            (0..geometry.reel_count).map(|reel| geometry.get_reel_rect(reel)).collect()
        };
        self.draw_part(form, geometry.upper_section, &Part::BehindReels);
        reel_areas.iter().for_each(|rect| self.draw_part(form, *rect, &Part::ReelBackground));
        draw_symbols(form);
        reel_areas.iter().for_each(|rect| self.draw_part(form, *rect, &Part::ReelShadow));
        reel_areas.iter().filter(|_| is_dimmed).for_each(|rect| form.add_box(*rect, "#001a"));
        if has_overlay {
            self.draw_part(form, geometry.upper_section, &Part::OverlayUpper);
        } else {
            reel_areas.iter().for_each(|rect| {
                self.draw_part(form, rect.resize_centered(rect.w + 0.2, rect.h + 0.2), &Part::ReelFrame)
            });
            let title_area = Rect { h: geometry.get_reel_rect(0).y.max(0.6), ..geometry.upper_section };
            form.add_centered_label(
                title_area,
                StyledText::new_heading(Text::from_mod(&self.get_machine().description), (title_area.h * 0.6).min(1.0)),
            );
        }
    }

    /// Draws every visible symbol, except for those in `omitted_cells`, as (reel, row).
    pub(super) fn draw_stopped_symbols(&self, form: &mut Form, stops: &Stops, omitted_cells: &[(usize, usize)]) {
        let (machine, geometry) = (self.get_machine(), self.get_geometry());
        for (reel, stop) in stops.iter().enumerate() {
            let half_stop_offset = if stop.is_half { geometry.get_cell_rect(0, 0).h / 2.0 } else { 0.0 };
            let rows = 0..machine.row_count + usize::from(stop.is_half);
            for row in rows.filter(|row| !omitted_cells.contains(&(reel, *row))) {
                let mut rect = self
                    .theme
                    .get_symbol_bounds(geometry.get_cell_rect(reel, row))
                    .translate_by(0.0, -half_stop_offset);
                let mut texture = self.theme.get_strip_texture(machine, reel, stop.index as isize + row as isize - 1);
                if stop.is_half && (row == 0 || row == machine.row_count) {
                    rect.h /= 2.0;
                    rect.y += if row == 0 { rect.h } else { 0.0 };
                    texture = [&*texture, if row == 0 { "^[verticalframe:2:1" } else { "^[verticalframe:2:0" }]
                        .concat()
                        .into();
                }
                form.add_image(rect, texture);
            }
        }
    }

    pub(super) fn draw_spinning_symbols(
        &self,
        form: &mut Form,
        [from, to]: [&Stops; 2],
        anticipation: Anticipation,
        speed: f64,
    ) {
        let (machine, row_count) = (self.get_machine(), self.get_machine().row_count as isize);
        for (reel, (from, to)) in from.iter().zip(to.iter()).enumerate() {
            let iter_textures_upward = |stop: &Stop, count: isize| {
                let bottom_index = stop.index as isize + row_count - 2 + isize::from(stop.is_half);
                (0..count).map(move |offset| self.theme.get_strip_texture(machine, reel, bottom_index - offset))
            };
            let final_symbol_count = self.meshes.count_final_symbols(to.is_half) as isize;
            let textures = iter_textures_upward(from, row_count + isize::from(from.is_half))
                .chain([self.theme.get_blur()])
                .chain(iter_textures_upward(to, final_symbol_count));
            // The camera fits the height only if the element is wider than the reel, after rounding to pixels.
            let rect = self.get_geometry().get_reel_rect(reel);
            let (mesh, mesh_speed) = self.meshes.get_reel_mesh(machine, reel, [*from, *to], anticipation);
            form.elements.push(Element::Model {
                rect: rect.resize_centered(rect.w + 0.2, rect.h),
                mesh: mesh.name.clone(),
                textures: textures.collect(),
                speed: speed * mesh_speed,
            });
        }
    }

    /// Draws a frame around each anticipated reel, which appears when the reel before it has stopped.
    pub(super) fn draw_anticipation_frames(&self, form: &mut Form, anticipation: Anticipation, speed: f64) {
        for reel in anticipation.iter_reels() {
            let (rect, mesh) =
                (get_frame_rect(self.get_geometry(), reel), self.meshes.get_anticipation_mesh(reel, anticipation));
            Self::draw_model(form, rect, mesh, self.theme.get_texture(&Part::Anticipation), speed);
        }
    }
}
