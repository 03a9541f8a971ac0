//! The textures of the jackpot sign above a cabinet.

use super::mesh::sign::{PATTERNS, SIGN_MESHES};
use super::parts::Part;
use super::renderer::MachineRenderer;
use crate::common::money::Money;
use crate::common::unit::Unit;

const BLANK_TEXTURE: &str = "minislots_blank.png";
/// The largest number that either of `PATTERNS` holds.
const MAX_NUMBER: i64 = 99_999_999;

impl MachineRenderer {
    /// The sign's mesh name and its textures for the amount `pool`. `None` if the machine has no progressive jackpot.
    pub fn render_jackpot_sign(&self, pool: Money) -> Option<(&str, Vec<String>)> {
        let symbol = self.get_machine().progressive.as_ref()?.symbol;
        let layout_index = usize::from(pool.cents() > MAX_NUMBER);
        let number = [pool.cents(), pool.cents() / 100][layout_index].clamp(0, MAX_NUMBER);
        let mut textures = vec![self.theme.get_texture(&Part::ButtonPlain), self.theme.get_icon(symbol)];
        let (mut place_value, mut is_leading_zero) = (MAX_NUMBER + 1, true);
        for character in PATTERNS[layout_index].bytes() {
            let part = if character == b'0' {
                place_value /= 10;
                // The units of an amount with cents are always shown.
                is_leading_zero = number < place_value && place_value > 100;
                Part::Digit((number / place_value % 10) as u8)
            } else {
                Part::from_character(character)
            };
            textures.push(if is_leading_zero { BLANK_TEXTURE.into() } else { self.theme.get_texture(&part) });
        }
        // The theme's label reads "Mg", and an entity cannot show text.
        let has_label = Unit::get_current().is_default();
        textures.push(if has_label { self.theme.get_texture(&Part::LabelCurrency) } else { BLANK_TEXTURE.into() });
        Some((&SIGN_MESHES[layout_index].name, textures.iter().map(ToString::to_string).collect()))
    }
}
