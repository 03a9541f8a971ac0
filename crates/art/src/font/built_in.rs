//! The built-in display font, for Latin, Greek and Cyrillic. Composes the strokes in `art/lettering/letters.toml`.

use std::collections::HashMap;
use std::sync::LazyLock;

use resvg::tiny_skia::{Path, Stroke, Transform};
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::canonical_combining_class;

use super::line::{CAP_HEIGHT, TextLine, parse_path};

const PEN_SIZE: (f32, f32) = (26.0, 21.0);
const THIN_PEN_SIZE: (f32, f32) = (14.0, 13.0);
pub(super) const GLYPH_GAP: f32 = 9.0;
/// The (x, y) scale of small capitals. x is larger, which keeps their stems as heavy as the capitals'.
const SMALL_CAPS_SCALE: (f32, f32) = (0.86, 0.8);
/// The vertical distance between stacked marks.
const MARK_HEIGHT: f32 = 28.0;
/// A narrower letter is padded to this width under a mark, so that the marks of adjacent letters do not touch.
const MIN_MARKED_WIDTH: f32 = 42.0;
/// The width of the accent at the left of a Greek capital.
const TONOS_WIDTH: f32 = 26.0;
const COMBINING_CLASS_ABOVE: u8 = 230;
const ACUTE: char = '\u{301}';
const DOT_ABOVE: char = '\u{307}';
const DIAERESIS: char = '\u{308}';
const COMMA_BELOW: char = '\u{326}';
const CEDILLA: char = '\u{327}';
const OGONEK: char = '\u{328}';

#[derive(Deserialize)]
struct Font {
    kerning: HashMap<i8, Vec<String>>,
    aliases: HashMap<char, char>,
    marks: HashMap<char, Glyph>,
    glyphs: HashMap<char, Glyph>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Glyph {
    width: f32,
    pen: String,
    thin: String,
    solid: String,
    base: Option<char>,
    shift: f32,
    anchor: Option<f32>,
    tail: Option<f32>,
}

static FONT: LazyLock<Font> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../../art/lettering/letters.toml")).expect("letters.toml parses")
});

impl Glyph {
    fn build_outlines(&self) -> Vec<Path> {
        let base_outlines = self.base.into_iter().flat_map(|base| FONT.glyphs[&base].build_outlines());
        (base_outlines.filter_map(|path| path.transform(Transform::from_translate(self.shift, 0.0))))
            .chain(stroke_path(&self.pen, PEN_SIZE))
            .chain(stroke_path(&self.thin, THIN_PEN_SIZE))
            .chain(parse_path(&self.solid))
            .collect()
    }
}

/// Stroking a vertically scaled path with a round pen, then scaling back, gives an elliptical pen.
fn stroke_path(data: &str, (pen_width, pen_height): (f32, f32)) -> Option<Path> {
    let pen_aspect = pen_width / pen_height;
    (parse_path(data)?.transform(Transform::from_scale(1.0, pen_aspect))?)
        .stroke(&Stroke { width: pen_width, ..Stroke::default() }, 2.0)?
        .transform(Transform::from_scale(1.0, 1.0 / pen_aspect))
}

/// A glyph with its combining marks.
struct Cluster {
    /// A key of `Font::glyphs`.
    base: char,
    /// Keys of `Font::marks`.
    marks: Vec<char>,
    is_small: bool,
    is_greek: bool,
    has_tonos: bool,
}

fn find_glyph_key(character: char) -> Option<char> {
    Some(*FONT.aliases.get(&character).unwrap_or(&character)).filter(|key| FONT.glyphs.contains_key(key))
}

/// Converts `character` to capitals and combining marks, as far as it has no glyph of its own.
fn decompose_character(character: char) -> Vec<char> {
    let capitals: String = match character {
        _ if find_glyph_key(character).is_some() => return vec![character],
        _ if character.is_whitespace() => return vec![' '],
        'ẞ' => "SS".to_owned(),
        _ => character.to_uppercase().collect(),
    };
    if capitals.chars().all(|capital| find_glyph_key(capital).is_some()) {
        return capitals.chars().collect();
    }
    capitals.nfkd().flat_map(char::to_uppercase).collect()
}

fn is_greek(character: char) -> bool {
    matches!(character, '\u{370}'..='\u{3ff}' | '\u{1f00}'..='\u{1fff}')
}

/// Breathings and the circumflex of polytonic Greek, which capitals omit, and invisible formatting characters.
fn is_omitted(character: char) -> bool {
    matches!(character, '\u{313}' | '\u{314}' | '\u{342}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{fe0f}')
}

pub(super) fn has_glyph(character: char) -> bool {
    let is_known = |part| find_glyph_key(part).is_some() || FONT.marks.contains_key(&part) || is_omitted(part);
    decompose_character(character).into_iter().all(is_known)
}

fn split_clusters(text: &str) -> Vec<Cluster> {
    // Turkish distinguishes i from ı in capitals too.
    let is_turkish = text.contains(['ı', 'İ', 'ğ', 'Ğ']);
    let mut clusters: Vec<Cluster> = Vec::new();
    for character in text.chars().map(|character| if has_glyph(character) { character } else { '?' }) {
        for part in decompose_character(character).into_iter().filter(|part| !is_omitted(*part)) {
            if let Some(base) = find_glyph_key(part) {
                let marks = Vec::from_iter((is_turkish && character == 'i').then_some(DOT_ABOVE));
                let is_small = character.is_lowercase() && !FONT.glyphs.contains_key(&character);
                clusters.push(Cluster { base, marks, is_small, is_greek: is_greek(part), has_tonos: false });
            } else if let [preceding @ .., cluster] = &mut clusters[..] {
                if cluster.is_greek && part != DIAERESIS {
                    // Greek capitals have an accent only at the start of a word.
                    cluster.has_tonos |= part == ACUTE && preceding.last().is_none_or(|other| !other.is_greek);
                } else {
                    // Unicode decomposes the comma of the Latvian letters to a cedilla.
                    let is_comma = part == CEDILLA && "GKLNR".contains(cluster.base);
                    cluster.marks.push(if is_comma { COMMA_BELOW } else { part });
                }
            }
        }
    }
    clusters
}

/// Appends `text` to `line`, with `letter_spacing` added between glyphs. A missing glyph is drawn as `?`.
pub(super) fn append_text(line: &mut TextLine, text: &str, letter_spacing: f32) {
    let mut previous_base = None;
    for cluster in split_clusters(text) {
        let glyph = &FONT.glyphs[&cluster.base];
        let (x_scale, y_scale) = if cluster.is_small { SMALL_CAPS_SCALE } else { (1.0, 1.0) };
        if let Some(previous_base) = previous_base.replace(cluster.base) {
            let pair = String::from_iter([previous_base, cluster.base]);
            let kern = FONT.kerning.iter().find(|(_, pairs)| pairs.contains(&pair)).map_or(0, |(kern, _)| *kern);
            line.width += (GLYPH_GAP + f32::from(kern)) * x_scale + letter_spacing;
        }
        let padding = if cluster.marks.is_empty() { 0.0 } else { (MIN_MARKED_WIDTH - glyph.width).max(0.0) / 2.0 };
        let left = padding + if cluster.has_tonos { TONOS_WIDTH } else { 0.0 };
        let mut add_glyph = |glyph: &Glyph, x: f32, y: f32| {
            let transform = Transform::from_scale(x_scale, y_scale).pre_translate(left + x, y - CAP_HEIGHT);
            line.add_outlines(glyph.build_outlines(), transform);
        };
        add_glyph(glyph, 0.0, 0.0);
        if cluster.has_tonos {
            add_glyph(&FONT.marks[&ACUTE], -TONOS_WIDTH - 3.0, MARK_HEIGHT);
        }
        let mut stack_height = 0.0;
        for mark in &cluster.marks {
            let x = glyph.tail.filter(|_| *mark == OGONEK).or(glyph.anchor).unwrap_or(glyph.width / 2.0);
            let is_above = canonical_combining_class(*mark) == COMBINING_CLASS_ABOVE;
            add_glyph(&FONT.marks[mark], x, if is_above { -stack_height } else { 0.0 });
            stack_height += if is_above { MARK_HEIGHT } else { 0.0 };
        }
        line.width += (left + glyph.width + padding) * x_scale;
    }
}
