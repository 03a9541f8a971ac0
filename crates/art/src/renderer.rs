//! Generates a machine's texture files from an art directory.

use std::path::Path;

use anyhow::Result;
use minislots::games::reel_slots::definition::MachineDefinition;
use minislots::games::reel_slots::view::parts::{self, Part};
use rayon::prelude::*;

use crate::context::RenderContext;
use crate::encode::encode_indexed_png;
use crate::parts::{get_quality, render_part};
use crate::theme::Theme;

/// The maximum width and height of a texture in pixels, for any geometry.
const MAX_TEXTURE_SIZE: f64 = 2048.0;

/// A file for a mod's `textures` directory.
pub struct Texture {
    pub file_name: String,
    pub png: Vec<u8>,
}

pub struct TextureRenderer<'a> {
    context: RenderContext<'a>,
    parts: Vec<Part>,
}

impl<'a> TextureRenderer<'a> {
    /// Loads the theme for `machine` from `directory`, which may be empty.
    pub fn new(machine: &'a MachineDefinition, directory: &Path) -> Result<Self> {
        let mut parts = parts::list_machine_parts(machine);
        let known_parts: Vec<Part> = parts.iter().cloned().chain(parts::iter_optional_parts()).collect();
        let theme = Theme::load_directory(directory, machine, &known_parts)?;
        parts.extend(parts::iter_optional_parts().filter(|part| theme.part_overrides.contains_key(part)));
        Ok(Self { context: RenderContext { machine, theme, is_default_theme: false }, parts })
    }

    /// Loads the default theme from `directory`. `model` supplies the part sizes.
    pub fn for_default_theme(model: &'a MachineDefinition, directory: &Path) -> Result<Self> {
        let parts = parts::list_default_parts();
        let theme = Theme::load_directory(directory, model, &parts)?;
        Ok(Self { context: RenderContext { machine: model, theme, is_default_theme: true }, parts })
    }

    /// Returns the symbols that have no source image, and so get a placeholder tile.
    pub fn list_placeholder_symbols(&self) -> Vec<&str> {
        let RenderContext { machine, theme, .. } = &self.context;
        let names = machine.symbols.iter().map(String::as_str);
        names.filter(|name| !theme.symbols.contains_key(*name) && !parts::is_blank_symbol(name)).collect()
    }

    /// Returns a message for each placeholder tile whose name has a character that no font has.
    pub fn list_missing_glyphs(&self) -> Vec<String> {
        let describe_name = |name| self.context.theme.style.apply_font(name).describe_missing_glyph();
        self.list_placeholder_symbols().into_iter().filter_map(describe_name).collect()
    }

    /// Renders every part that the machine's screens can request.
    pub fn render_textures(&self) -> Result<Vec<Texture>> {
        self.parts.par_iter().map(|part| self.render_texture(part, 1.0)).collect()
    }

    /// Renders `part` at `scale` times its default resolution.
    pub fn render_texture(&self, part: &Part, scale: f64) -> Result<Texture> {
        let (width, height) = part.get_size(&self.context.machine.geometry);
        let (pixels_per_iu, max_colors) = get_quality(&self.context, part);
        // The client splits the frames of a node's animation into separate textures.
        let max_size = if matches!(part, Part::AttractReels(_)) { f64::MAX } else { MAX_TEXTURE_SIZE };
        let to_pixels = |length: f64| (length * pixels_per_iu * scale).round().clamp(1.0, max_size) as u32;
        let image = render_part(&self.context, part, (to_pixels(width), to_pixels(height)));
        let name = if self.context.is_default_theme { "default" } else { &self.context.machine.name };
        Ok(Texture { file_name: part.to_file_name(name), png: encode_indexed_png(&image, max_colors)? })
    }
}
