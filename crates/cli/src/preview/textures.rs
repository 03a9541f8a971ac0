//! Evaluates Luanti texture strings. Only the modifiers that the screens use are supported.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use image::{Pixel, Rgba, RgbaImage, imageops};
use include_dir::{Dir, include_dir};
use itertools::Itertools;
use minislots::games::reel_slots::view::parts::Part;
use minislots_art::resize_image;
use walkdir::{DirEntry, WalkDir};

/// The textures of the default theme and of the built-in machines.
static BUILT_IN_TEXTURES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../textures");

/// Whether Minislots has textures for a machine of this name.
pub fn is_built_in(machine: &str) -> bool {
    BUILT_IN_TEXTURES.contains(Part::ReelBackground.to_file_name(machine))
}

/// Loads textures from a mod's files, indexed by file name, or else from `BUILT_IN_TEXTURES`.
pub struct TextureLoader(BTreeMap<String, PathBuf>);

impl TextureLoader {
    pub fn from_mod_directory(mod_directory: &Path) -> Self {
        // The engine skips directories whose name starts with `_` or `.`.
        let is_hidden = |entry: &DirEntry| entry.file_name().to_string_lossy().starts_with(['_', '.']);
        let files =
            WalkDir::new(mod_directory.join("textures")).into_iter().filter_entry(|entry| !is_hidden(entry)).flatten();
        Self(files.map(|file| (file.file_name().to_string_lossy().into_owned(), file.into_path())).collect())
    }

    /// As on the server, a machine uses only its own mod's textures. If there are none, it may be a built-in machine.
    pub fn list_texture_names(&self, machine: &str) -> Vec<&str> {
        let prefix = format!("minislots_{machine}_");
        let mod_textures = self.0.keys().map(String::as_str).filter(|name| name.starts_with(&prefix)).collect_vec();
        if mod_textures.is_empty() {
            BUILT_IN_TEXTURES.files().filter_map(|file| file.path().to_str()).collect()
        } else {
            mod_textures
        }
    }

    pub fn build_texture(&self, texture: &str) -> Result<RgbaImage> {
        let mut composite: Option<RgbaImage> = None;
        for step in split_top_level(texture, '^') {
            let (name, arguments) = step.split_once(':').unwrap_or((step, ""));
            composite = Some(match (composite, name) {
                (Some(base), _) if name.starts_with('[') && name != "[combine" => {
                    apply_modifier(base, name, arguments)?
                }
                (Some(base), _) => composite_images(&base, &self.load_layer(step)?),
                (None, _) => self.load_layer(step)?,
            });
        }
        composite.context("the texture string is empty")
    }

    /// Loads one layer: a file name, a parenthesized group or a `[combine`.
    fn load_layer(&self, text: &str) -> Result<RgbaImage> {
        if let Some(group) = text.strip_prefix('(').and_then(|text| text.strip_suffix(')')) {
            return self.build_texture(group);
        }
        if let Some(arguments) = text.strip_prefix("[combine:") {
            let pieces = split_top_level(arguments, ':');
            let (width, height) = parse_pair(pieces[0], 'x')?;
            let mut canvas = RgbaImage::new(width, height);
            for (position, texture) in pieces[1..].iter().filter_map(|piece| piece.split_once('=')) {
                let (x, y) = parse_pair(position, ',')?;
                imageops::overlay(&mut canvas, &self.build_texture(&unescape_texture(texture))?, x, y);
            }
            return Ok(canvas);
        }
        let image = match self.0.get(text) {
            Some(path) => image::load_from_memory(&fs::read(path)?),
            None => {
                image::load_from_memory(BUILT_IN_TEXTURES.get_file(text).context("texture file not found")?.contents())
            }
        };
        Ok(image?.into_rgba8())
    }
}

fn apply_modifier(mut base: RgbaImage, name: &str, arguments: &str) -> Result<RgbaImage> {
    Ok(match name {
        "[resize" => parse_pair(arguments, 'x').map(|(width, height)| resize_image(&base, width, height))?,
        "[verticalframe" => {
            let (frames, frame): (u32, u32) = parse_pair(arguments, ':')?;
            let height = (base.height() / frames).max(1);
            imageops::crop_imm(&base, 0, frame * height, base.width(), height).to_image()
        }
        "[multiply" => {
            let tint = parse_color(arguments)?;
            base.pixels_mut().for_each(|pixel| pixel.apply2(&tint, |a, b| (u16::from(a) * u16::from(b) / 255) as u8));
            base
        }
        _ => bail!("unsupported texture modifier {name}"),
    })
}

/// Composites `top` over `base`. As in the engine, the smaller image is scaled to the size of the larger.
fn composite_images(base: &RgbaImage, top: &RgbaImage) -> RgbaImage {
    let (width, height) = if base.len() < top.len() { top.dimensions() } else { base.dimensions() };
    let mut result = resize_image(base, width, height);
    imageops::overlay(&mut result, &resize_image(top, width, height), 0, 0);
    result
}

/// Parses `#rrggbb` or `#rrggbbaa`.
pub fn parse_color(text: &str) -> Result<Rgba<u8>> {
    Ok(Rgba(u32::from_str_radix(&format!("{:f<8}", text.trim_start_matches('#')), 16)?.to_be_bytes()))
}

fn parse_pair<T: std::str::FromStr>(text: &str, separator: char) -> Result<(T, T)> {
    let numbers = text.split(separator).filter_map(|number| number.parse().ok());
    numbers.collect_tuple().with_context(|| format!("{text:?} is not two numbers"))
}

/// Splits `text` at each `separator` that is neither escaped nor inside parentheses.
fn split_top_level(text: &str, separator: char) -> Vec<&str> {
    let (mut depth, mut escaped) = (0, false);
    let is_separator = |c: char| {
        let is_unescaped = !escaped;
        escaped = is_unescaped && c == '\\';
        depth += i32::from(is_unescaped && c == '(') - i32::from(is_unescaped && c == ')');
        is_unescaped && depth == 0 && c == separator
    };
    text.split(is_separator).collect()
}

fn unescape_texture(text: &str) -> String {
    text.split("\\\\").map(|piece| piece.replace('\\', "")).join("\\")
}
