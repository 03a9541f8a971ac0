//! The screen of a big win, and the counter with which any win counts up.

use super::action::CabinetAction;
use super::display::GlyphRow;
use super::mesh::effects::{DIGIT_ASPECT_RATIO, SHARED_MESHES};
use super::parts::Part;
use super::renderer::MachineRenderer;
use super::scene::SUBTITLE_HEIGHT;
use super::win_tier::WinTier;
use crate::common::{Money, Text};
use crate::formspec::{Form, Rect, StyledText};

const RAY_REVOLUTION_SECONDS: f64 = 16.0;
const COIN_FALL_SECONDS: f64 = 2.0;

impl MachineRenderer {
    pub(super) fn draw_celebration(&self, form: &mut Form, tier: WinTier, amount: Money, caption: &Text) {
        let (upper, style) = (self.get_geometry().upper_section, tier.get_style());
        let square = upper.resize_centered(upper.w - 0.3, upper.h - 0.3).to_square();
        let get_row =
            |top: f64, height: f64| Rect::new(0.6, square.y + square.h * top, upper.w - 1.2, square.h * height);
        let rays = format!("{}^[multiply:{}", self.theme.get_texture(&Part::Rays), style.color);
        Self::draw_model(form, square, &SHARED_MESHES.rotation, rays.into(), 1.0 / RAY_REVOLUTION_SECONDS);
        // Two overlapping squares at different speeds cover a section that is wider than it is high.
        for (x, speed) in [(0.2, 1.0), (upper.w - square.w - 0.2, 0.7)] {
            let (rect, texture) = (Rect { x, ..square }, self.theme.get_texture(&Part::Coins));
            Self::draw_model(form, rect, &SHARED_MESHES.scroll, texture, speed / COIN_FALL_SECONDS);
        }
        let banner = get_row(0.0, 0.8).to_square();
        Self::draw_model(form, banner, &SHARED_MESHES.pulse, self.theme.get_texture(&Part::Banner(tier)), 1.25);
        form.add_box(Rect { x: 0.1, w: upper.w - 0.2, ..get_row(0.66, 0.29) }, "#102d");
        self.draw_counter(form, get_row(0.67, 0.19), amount, Some(style.count_seconds));
        form.add_centered_label(get_row(0.86, 0.08), StyledText::new(caption.clone(), SUBTITLE_HEIGHT));
        form.add_button(upper, "", CabinetAction::Skip, None);
    }

    /// Draws `amount` centered in `area`. The client counts up to it from zero within `count_seconds`.
    pub(super) fn draw_counter(&self, form: &mut Form, area: Rect, amount: Money, count_seconds: Option<f64>) {
        let mut glyphs = GlyphRow::default();
        glyphs.push_amount(amount, DIGIT_ASPECT_RATIO);
        // A model keeps its aspect ratio, so a long amount gets a smaller height.
        let height = area.h.min(area.w / glyphs.get_width());
        let mut digit_position = 0;
        for (part, rect) in glyphs.iter_bounds(area.resize_centered(glyphs.get_width() * height, height), height) {
            match (part, count_seconds) {
                (Part::Digit(digit), Some(seconds)) => {
                    let mesh = SHARED_MESHES.get_digit_mesh(digit_position, *digit);
                    Self::draw_model(form, rect, mesh, self.theme.get_texture(&Part::Counter), 1.0 / seconds);
                    digit_position += 1;
                }
                _ => self.draw_glyph(form, rect, part),
            }
        }
    }
}
