//! A TrueType or OpenType font that a theme supplies. Text is shaped, so scripts that join letters or run from right
//! to left are correct.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use harfrust::{Buffer, Direction, ShapeOptions, ShaperFont};
use resvg::tiny_skia::Transform;
use skrifa::font::glyph::outline::SvgSink;
use skrifa::{DrawMemory, Font, GlyphId, ScalerFont};
use unicode_bidi::ParagraphBidiInfo;
use unicode_normalization::char::is_combining_mark;

use super::built_in;
use super::line::{CAP_HEIGHT, TextLine, parse_path};

/// The cap height of a typical font, in em. Fonts for scripts without capitals state none.
const CAP_HEIGHT_PER_EM: f32 = 0.72;
/// Selected in a variable font, to match the built-in one.
const BOLD_WEIGHT: f32 = 700.0;

#[derive(Clone)]
pub struct FontFile(Font);

impl FontFile {
    /// Loads the font at `path`, or the first font of a collection.
    pub fn load_file(path: &Path) -> Result<Self> {
        let bytes = fs::read(path).with_context(|| format!("cannot read the font {}", path.display()))?;
        let font = Font::new(bytes, 0).filter(|font| !font.outline_glyphs().is_empty());
        let font = font.with_context(|| format!("{} is not a TrueType or OpenType outline font", path.display()))?;
        Ok(Self(font.instance_builder().variations([("wght", BOLD_WEIGHT)]).build()))
    }

    pub(super) fn has_glyph(&self, character: char) -> bool {
        self.0.charmap().map_unicode(character).is_some_and(|glyph| glyph != GlyphId::NOTDEF)
    }

    /// Appends `text` to `line` in visual order. Characters that this font lacks use the built-in font.
    pub(super) fn append_text(&self, line: &mut TextLine, text: &str) {
        if text.is_empty() {
            return;
        }
        let (levels, runs) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
        for run in runs {
            let is_right_to_left = levels[run.start].is_rtl();
            let characters: Vec<char> = text[run].chars().collect();
            // The shaper takes one script at a time, so European letters are separated from the others.
            let classify = |character| (self.has_glyph(character), built_in::has_glyph(character));
            let is_joiner = |character| matches!(character, '\u{200c}' | '\u{200d}');
            let is_same_segment = |left: &char, right: &char| {
                classify(*left) == classify(*right)
                    || is_combining_mark(*right)
                    || is_joiner(*left)
                    || is_joiner(*right)
            };
            let mut segments: Vec<&[char]> = characters.chunk_by(is_same_segment).collect();
            if is_right_to_left {
                segments.reverse();
            }
            for segment in segments {
                if self.has_glyph(segment[0]) {
                    self.append_shaped(line, &String::from_iter(segment), is_right_to_left);
                } else {
                    line.width += built_in::GLYPH_GAP / 2.0;
                    built_in::append_text(line, &String::from_iter(segment), 0.0);
                    line.width += built_in::GLYPH_GAP / 2.0;
                }
            }
        }
    }

    fn append_shaped(&self, line: &mut TextLine, text: &str, is_right_to_left: bool) {
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.set_direction(if is_right_to_left { Direction::RightToLeft } else { Direction::LeftToRight });
        buffer.guess_segment_properties();
        if harfrust::shape(&ShaperFont::new(&self.0), &mut buffer, ShapeOptions::new()).is_err() {
            return built_in::append_text(line, text, 0.0);
        }
        let scaler = ScalerFont::unhinted(self.0.clone(), None);
        let scale = CAP_HEIGHT / CAP_HEIGHT_PER_EM / f32::from(self.0.units_per_em().max(1));
        for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let mut path_data = SvgSink::new();
            if let Some(outline) = scaler.outline(GlyphId::new(info.glyph_id))
                && outline.draw(DrawMemory::Scratch, &mut path_data).is_ok()
            {
                let (x, y) = (position.x_offset as f32, position.y_offset as f32);
                let transform = Transform::from_scale(scale, -scale).pre_translate(x, y);
                line.add_outlines(parse_path(path_data.as_ref()), transform);
            }
            line.width += position.x_advance as f32 * scale;
        }
    }
}
