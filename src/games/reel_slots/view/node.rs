//! The textures of a cabinet in the world. The client plays their animations, at no cost to the server.

use serde::Serialize;

use super::parts::{ATTRACT_LIGHT_FRAME_COUNT, ATTRACT_REEL_FRAME_COUNT, DEFAULT_CABINET_REEL_COUNT, Part};
use super::renderer::MachineRenderer;

/// A texture of vertically stacked frames, for one material of the cabinet's mesh.
#[derive(Clone, Debug, Serialize)]
pub struct AnimatedTile {
    texture: String,
    /// The width and height of one frame, in any unit.
    frame_size: [u32; 2],
    /// The duration of one cycle.
    seconds: f64,
}

impl MachineRenderer {
    /// The texture of the cabinet's body.
    pub fn render_cabinet_texture(&self) -> String {
        let (texture, reel_count) = (self.theme.get_texture(&Part::CabinetGraphics), self.get_machine().count_reels());
        if self.theme.has_part(&Part::CabinetGraphics) || reel_count == DEFAULT_CABINET_REEL_COUNT {
            return texture.to_string();
        }
        format!("{texture}^{}", self.theme.get_texture(&Part::CabinetReels(reel_count)))
    }

    /// The attract animation: the lights on the front and, if the screen has the generated layout, spinning reels.
    pub fn list_attract_tiles(&self) -> Vec<AnimatedTile> {
        let create_tile = |part: Part, frame_size, frame_count: usize, frame_seconds: f64| AnimatedTile {
            texture: self.theme.get_texture(&part).to_string(),
            frame_size,
            seconds: frame_count as f64 * frame_seconds,
        };
        let mut tiles = vec![create_tile(Part::AttractLights, [1, 2], ATTRACT_LIGHT_FRAME_COUNT, 0.2)];
        if !(self.theme.has_legacy_strip() && self.theme.has_part(&Part::CabinetGraphics)) {
            let part = Part::AttractReels(self.get_machine().count_reels());
            tiles.push(create_tile(part, [4, 3], ATTRACT_REEL_FRAME_COUNT, 0.125));
        }
        tiles
    }
}
