//! Lays out one line of text as outlines.

use resvg::tiny_skia::{Path, PathBuilder, PathSegment, Transform};
use svgtypes::{SimplePathSegment, SimplifyingPathParser};
use unicode_normalization::UnicodeNormalization;

use super::built_in;
use super::font_file::FontFile;

/// The height of a capital in layout units.
pub(super) const CAP_HEIGHT: f32 = 100.0;

/// A string, and the font that takes precedence over the built-in one for it.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub content: &'a str,
    pub font: Option<&'a FontFile>,
}

impl<'a, T: AsRef<str> + ?Sized> From<&'a T> for Text<'a> {
    fn from(content: &'a T) -> Self {
        Self { content: content.as_ref(), font: None }
    }
}

impl Text<'_> {
    /// If no font has a glyph for some character, returns a message that names it and explains how to supply a font.
    pub fn describe_missing_glyph(self) -> Option<String> {
        let is_missing = |character: &char| {
            !built_in::has_glyph(*character) && !self.font.is_some_and(|font| font.has_glyph(*character))
        };
        let character = self.content.nfc().find(is_missing)?;
        Some(format!(
            "{} has no {character:?} (U+{:04X}) for {:?}: put a TrueType or OpenType font that has it in the art directory, and name it in theme.toml, as in font = \"NotoSans-Bold.ttf\"",
            if self.font.is_some() { "the theme's font" } else { "the built-in font" },
            u32::from(character),
            self.content
        ))
    }
}

/// One line of text, laid out from the origin along the baseline.
#[derive(Default)]
pub struct TextLine {
    outlines: Vec<Path>,
    pub width: f32,
}

impl TextLine {
    /// Lays out `text` with `letter_spacing` added between built-in glyphs. A missing glyph is drawn as `?`.
    pub fn lay_out<'a>(text: impl Into<Text<'a>>, cap_height: f32, letter_spacing: f32) -> Self {
        let (text, scale) = (text.into(), cap_height / CAP_HEIGHT);
        let (content, mut line) = (text.content.nfc().collect::<String>(), Self::default());
        match text.font {
            Some(font) => font.append_text(&mut line, &content),
            None => built_in::append_text(&mut line, &content, letter_spacing / scale),
        }
        let outlines = line.outlines.into_iter().filter_map(|path| path.transform(Transform::from_scale(scale, scale)));
        Self { outlines: outlines.collect(), width: line.width * scale }
    }

    /// Adds `outlines`, whose origin after `transform` is the current end of the baseline.
    pub(super) fn add_outlines(&mut self, outlines: impl IntoIterator<Item = Path>, transform: Transform) {
        let transform = transform.post_translate(self.width, 0.0);
        self.outlines.extend(outlines.into_iter().filter_map(|path| path.transform(transform)));
    }

    /// The distance from the baseline to the highest point, including diacritics.
    pub fn measure_ascent(&self) -> f32 {
        self.outlines.iter().filter_map(Path::compute_tight_bounds).map(|bounds| -bounds.top()).fold(0.0, f32::max)
    }

    /// Returns SVG path data with the origin at (`x`, `y`), scaled horizontally by `x_scale`.
    pub fn to_path_data(&self, x: f32, y: f32, x_scale: f32) -> String {
        let segments = self.outlines.iter().flat_map(Path::segments).map(|segment| match segment {
            PathSegment::MoveTo(to) => ('M', vec![to]),
            PathSegment::LineTo(to) => ('L', vec![to]),
            PathSegment::QuadTo(control, to) => ('Q', vec![control, to]),
            PathSegment::CubicTo(first, second, to) => ('C', vec![first, second, to]),
            PathSegment::Close => ('Z', vec![]),
        });
        let mut data = String::new();
        for (command, points) in segments {
            data.push(command);
            data.extend(points.iter().map(|point| format!("{:.4} {:.4} ", x + point.x * x_scale, y + point.y)));
        }
        data
    }
}

/// Returns `None` if the SVG path `data` is empty or invalid.
pub(super) fn parse_path(data: &str) -> Option<Path> {
    let mut path = PathBuilder::new();
    for segment in SimplifyingPathParser::from(data) {
        match segment.ok()? {
            SimplePathSegment::MoveTo { x, y } => path.move_to(x as f32, y as f32),
            SimplePathSegment::LineTo { x, y } => path.line_to(x as f32, y as f32),
            SimplePathSegment::Quadratic { x1, y1, x, y } => path.quad_to(x1 as f32, y1 as f32, x as f32, y as f32),
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                path.cubic_to(x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32);
            }
            SimplePathSegment::ClosePath => path.close(),
        }
    }
    path.finish()
}
