//! Renders SVG. `<text>` uses the built-in font, so the output does not depend on installed fonts.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use image::{Rgba, RgbaImage};
use resvg::tiny_skia::{ColorU8, Pixmap, Transform};
use resvg::usvg::roxmltree::{Document, Node, ParsingOptions};
use resvg::usvg::{Options, Resolvers, Tree};
use svgtypes::{Length, LengthUnit, ViewBox};

use crate::font::TextLine;

/// As defined by CSS.
const PIXELS_PER_INCH: f32 = 96.0;

fn escape_attribute(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

/// Replaces each `<text>` by a `<path>` with the same attributes, so that fills, filters and `<use>` still apply.
fn convert_text_to_paths(source: &str) -> Result<String> {
    let document = Document::parse_with_options(source, ParsingOptions { allow_dtd: true, ..Default::default() })?;
    let mut converted = String::new();
    let mut copied_offset = 0;
    for text in document.descendants().filter(|node| node.has_tag_name("text")) {
        if let Some(before) = source.get(copied_offset..text.range().start) {
            converted += before;
            converted += &convert_text_element(text)?;
            copied_offset = text.range().end;
        }
    }
    Ok(converted + &source[copied_offset..])
}

/// Returns the property `name` from the `style` or an attribute of `node`, or of its nearest ancestor that sets it.
fn find_property<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.ancestors().find_map(|node| {
        let rules = node.attribute("style").unwrap_or_default().split(';').filter_map(|rule| rule.split_once(':'));
        let styled = rules.filter(|(key, _)| key.trim() == name).map(|(_, value)| value.trim()).next_back();
        styled.or(node.attribute(name))
    })
}

/// Parses `value`, the attribute `name`, to user units. A percentage is relative to `percent_base`.
fn parse_length(name: &str, value: Option<&str>, percent_base: Option<f32>) -> Result<Option<f32>> {
    let Some(value) = value.filter(|value| *value != "normal") else { return Ok(None) };
    let length = value.parse().ok().and_then(|Length { number, unit }| {
        let unit = match unit {
            LengthUnit::None | LengthUnit::Px => 1.0,
            LengthUnit::Pt => PIXELS_PER_INCH / 72.0,
            LengthUnit::Pc => PIXELS_PER_INCH / 6.0,
            LengthUnit::Mm => PIXELS_PER_INCH / 25.4,
            LengthUnit::Cm => PIXELS_PER_INCH / 2.54,
            LengthUnit::In => PIXELS_PER_INCH,
            LengthUnit::Percent => percent_base? / 100.0,
            LengthUnit::Em | LengthUnit::Ex => return None,
        };
        Some(number as f32 * unit)
    });
    length.map(Some).with_context(|| format!("<text> has {name}=\"{value}\"; expected one number, without em or ex"))
}

/// Returns the width and height of the `<svg>` that contains `node`, where it specifies them.
fn get_viewport_size(node: Node) -> (Option<f32>, Option<f32>) {
    let svg = node.ancestors().find(|node| node.has_tag_name("svg"));
    let get_attribute = |name| svg?.attribute(name);
    let parse_dimension = |name| parse_length(name, get_attribute(name), None).ok().flatten();
    match get_attribute("viewBox").and_then(|text| text.parse().ok()) {
        Some(ViewBox { w, h, .. }) => (Some(w as f32), Some(h as f32)),
        None => (parse_dimension("width"), parse_dimension("height")),
    }
}

fn convert_text_element(text: Node) -> Result<String> {
    let (width, height) = get_viewport_size(text);
    let parse_own_length = |name, percent_base| parse_length(name, text.attribute(name), percent_base);
    let parse_inherited_length = |name| parse_length(name, find_property(text, name), None);

    let content: String = text.descendants().filter(Node::is_text).filter_map(|node| node.text()).collect();
    let normalized = content.split_whitespace().collect::<Vec<_>>().join(" ");
    let line = TextLine::lay_out(
        &normalized,
        parse_inherited_length("font-size")?.unwrap_or(16.0),
        parse_inherited_length("letter-spacing")?.unwrap_or(0.0),
    );
    let (x, y) = (parse_own_length("x", width)?.unwrap_or(0.0), parse_own_length("y", height)?.unwrap_or(0.0));
    let width = parse_own_length("textLength", width)?.map_or(line.width, |max_width| line.width.min(max_width));
    let anchor_offset = match find_property(text, "text-anchor") {
        Some("middle") => width / 2.0,
        Some("end") => width,
        _ => 0.0,
    };
    let data = line.to_path_data(x - anchor_offset, y, width / line.width);

    // A glyph's strokes overlap, so the outline must be painted before the fill.
    let overrides =
        [("d", data.as_str()), ("paint-order", "stroke"), ("stroke-linejoin", "round"), ("fill-rule", "nonzero")];
    let preserved = (text.attributes().filter(|attribute| attribute.namespace().is_none()))
        .map(|attribute| (attribute.name(), attribute.value()))
        .filter(|(name, _)| overrides.iter().all(|(overridden, _)| overridden != name));
    let attributes: String =
        preserved.chain(overrides).map(|(name, value)| format!(" {name}=\"{}\"", escape_attribute(value))).collect();
    Ok(format!("<path{attributes}/>"))
}

/// Parses an SVG document. `<text>` supports `font-size` (the cap height), `text-anchor`, `letter-spacing` and
/// `textLength` (the maximum width).
pub fn parse_source(source: &str) -> Result<Tree> {
    parse_with_options(source, &Options::default())
}

/// Like [`parse_source`], for a file. Relative image links resolve against its directory.
pub fn load_file(file: &Path) -> Result<Tree> {
    let options = Options { resources_dir: file.parent().map(Path::to_owned), ..Options::default() };
    parse_with_options(&fs::read_to_string(file)?, &options)
}

fn parse_with_options(source: &str, options: &Options) -> Result<Tree> {
    Ok(Tree::from_str(&convert_text_to_paths(source)?, options, &Resolvers::default())?)
}

/// Renders `tree` scaled to `width` by `height` pixels. Both must be nonzero.
pub fn render_tree(tree: &Tree, width: u32, height: u32) -> RgbaImage {
    let mut image = RgbaImage::new(width, height);
    draw_over(&mut image, tree);
    image
}

/// Draws `tree` over the whole of `image`.
pub(crate) fn draw_over(image: &mut RgbaImage, tree: &Tree) {
    let mut pixmap = Pixmap::new(image.width(), image.height()).expect("the image size is nonzero");
    for (target, &Rgba([red, green, blue, alpha])) in pixmap.pixels_mut().iter_mut().zip(image.pixels()) {
        *target = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    let (x_scale, y_scale) = (image.width() as f32 / tree.size().width(), image.height() as f32 / tree.size().height());
    resvg::render(tree, Transform::from_scale(x_scale, y_scale), &mut pixmap.as_mut());
    for (target, source) in image.pixels_mut().zip(pixmap.pixels()) {
        let source = source.demultiply();
        *target = Rgba([source.red(), source.green(), source.blue(), source.alpha()]);
    }
}
