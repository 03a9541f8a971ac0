//! Resolves each part to a texture: the machine's own, a frame of the original mod's reel strip, or the default
//! theme's.
//!
//! No texture string depends on a file's size in pixels, so a texture pack may use any resolution.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use once_cell::sync::Lazy;
use rustc_hash::{FxHashMap, FxHashSet};

use super::parts::{self, BLUR_CELL_COUNT, Part};
use crate::formspec::{CombinedTexture, Rect, Texture};
use crate::games::reel_slots::definition::{MachineDefinition, SymbolId};

const DEFAULT_THEME: &str = "default";
/// Colors that are easy to distinguish, on light reels and on dark screens.
const PALETTE: [&str; 12] = [
    "#ffd21f", "#29d3ff", "#ff4f4f", "#59e659", "#ff6fe0", "#ff9a2e", "#8f8fff", "#20e0b8", "#c9f23c", "#c77dff",
    "#ff9fa8", "#4f9dff",
];

/// The file names of the default theme, formatted once rather than for each form.
static DEFAULT_TEXTURES: Lazy<FxHashMap<Part, Texture>> = Lazy::new(|| {
    parts::list_default_parts()
        .into_iter()
        .map(|part| (part.clone(), part.to_file_name(DEFAULT_THEME).into()))
        .collect()
});

/// The tint of the payline or letter tile with this `index`.
pub(super) fn get_palette_color(index: usize) -> &'static str {
    PALETTE[index % PALETTE.len()]
}

/// The PNG file names under `mod_directory/textures`. Like the engine, skips directories that start with `_` or `.`.
pub fn list_texture_files(mod_directory: &Path) -> Vec<String> {
    let (mut pending_directories, mut names) = (vec![mod_directory.join("textures")], Vec::new());
    while let Some(directory) = pending_directories.pop() {
        for entry in fs::read_dir(directory).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.ends_with(".png") {
                names.push(name);
            } else if !name.starts_with(['_', '.']) && entry.file_type().is_ok_and(|file_type| file_type.is_dir()) {
                pending_directories.push(entry.path());
            }
        }
    }
    names
}

#[derive(Clone, Debug)]
pub struct Theme {
    /// The parts that the machine's mod provides, with their file names formatted once rather than for each form.
    machine_textures: FxHashMap<Part, Texture>,
    /// A square texture for each symbol.
    icons: Vec<Texture>,
    /// A full-cell texture for each stop, if the machine uses the original mod's reel strip image.
    legacy_strip: Option<Vec<Texture>>,
    blur: Texture,
}

impl Theme {
    pub(super) fn new<'a>(machine: &MachineDefinition, file_names: impl IntoIterator<Item = &'a str>) -> Self {
        let prefix = format!("minislots_{}_", machine.name);
        let file_names: FxHashSet<&str> = file_names.into_iter().filter(|file| file.starts_with(&prefix)).collect();
        // Symbols whose names map to the same file must remain distinguishable, so only the first uses the file.
        let parts = parts::list_machine_parts(machine).into_iter().chain(parts::iter_optional_parts());
        let parts_by_file = parts.map(|part| (part.to_file_name(&machine.name), part));
        let parts_by_file = parts_by_file.map(|(file, part)| match &part {
            Part::EscapedSymbol(name) if !file_names.contains(file.as_str()) => {
                (Part::Symbol(name.clone()).to_file_name(&machine.name), part)
            }
            _ => (file, part),
        });
        let parts_by_file = parts_by_file.unique_by(|(file, _)| file.clone());
        let machine_textures = parts_by_file
            .filter(|(file, _)| file_names.contains(file.as_str()))
            .map(|(file, part)| (part, file.into()))
            .collect();
        let mut theme = Self { machine_textures, icons: Vec::new(), legacy_strip: None, blur: Texture::default() };

        let find_strip_file = |speed: &str| {
            Some(format!("{prefix}reel_symbols_{speed}.png")).filter(|file| file_names.contains(file.as_str()))
        };
        let has_all_symbols = machine.symbols.iter().all(|name| theme.has_part(&Part::from_symbol(machine, name)));
        let stopped_strip =
            find_strip_file("stopped").filter(|_| !has_all_symbols && machine.strips.iter().all_equal());
        // The original mod's strip images repeat one stop at the start and two at the end.
        let frame_count = machine.strips[0].len() + 3;
        theme.legacy_strip = stopped_strip.as_ref().map(|file| {
            (1..frame_count - 2).map(|stop| format!("{file}^[verticalframe:{frame_count}:{stop}").into()).collect()
        });
        theme.icons = machine.iter_symbol_ids().map(|symbol| theme.resolve_icon(machine, symbol)).collect();
        theme.blur = match stopped_strip.filter(|_| !theme.has_part(&Part::ReelBlur)) {
            Some(stopped_strip) => {
                let (moving_strip, blur_frame_count) =
                    (find_strip_file("fast").unwrap_or(stopped_strip), (frame_count / BLUR_CELL_COUNT).max(1));
                format!(
                    "{}^({moving_strip}^[verticalframe:{blur_frame_count}:0)",
                    theme.get_texture(&Part::ReelBackground)
                )
                .into()
            }
            None => theme.get_texture(&Part::ReelBlur),
        };
        theme
    }

    /// Whether the machine's mod provides `part`.
    pub fn has_part(&self, part: &Part) -> bool {
        self.machine_textures.contains_key(part)
    }

    pub fn get_texture(&self, part: &Part) -> Texture {
        let texture = self.machine_textures.get(part).or_else(|| DEFAULT_TEXTURES.get(part));
        texture.cloned().unwrap_or_else(|| part.to_file_name(DEFAULT_THEME).into())
    }

    pub(super) fn get_icon(&self, symbol: SymbolId) -> Texture {
        self.icons[symbol.to_index()].clone()
    }

    /// The texture at `index` on the strip of `reel`. `index` wraps around.
    pub(super) fn get_strip_texture(&self, machine: &MachineDefinition, reel: usize, index: isize) -> Texture {
        match &self.legacy_strip {
            Some(cells) => cells[index.rem_euclid(cells.len() as isize) as usize].clone(),
            None => self.get_icon(machine.get_strip_symbol(reel, index)),
        }
    }

    /// Whether reel symbols come from the original mod's strip image. Those fill their cells; others are square.
    pub(super) fn has_legacy_strip(&self) -> bool {
        self.legacy_strip.is_some()
    }

    pub(super) fn get_symbol_bounds(&self, cell: Rect) -> Rect {
        if self.has_legacy_strip() { cell } else { cell.to_square() }
    }

    pub(super) fn get_blur(&self) -> Texture {
        self.blur.clone()
    }

    fn resolve_icon(&self, machine: &MachineDefinition, symbol: SymbolId) -> Texture {
        let part = Part::from_symbol(machine, machine.get_symbol_name(symbol));
        let stop = machine.strips[0].iter().position(|candidate| *candidate == symbol);
        if let Some((cells, stop)) = self.legacy_strip.as_ref().zip(stop) {
            let (cell, size) = (machine.geometry.get_cell_rect(0, 0), 128.0);
            let (width, height) = (size * cell.w / cell.to_square().w, size * cell.h / cell.to_square().h);
            CombinedTexture::new(size, size)
                .with_layer(&cells[stop], (size - width) / 2.0, (size - height) / 2.0, width, height)
                .into_texture()
        } else if self.has_part(&part) || matches!(machine.get_symbol_name(symbol), "wild" | "scatter" | "bonus") {
            self.get_texture(&part)
        } else if parts::is_blank_symbol(machine.get_symbol_name(symbol)) {
            "minislots_blank.png".to_owned().into()
        } else {
            build_letter_tile(&abbreviate_symbol(machine, symbol), get_palette_color(symbol.to_index()))
        }
    }
}

/// An abbreviation of up to three characters that is unique among the machine's symbols.
fn abbreviate_symbol(machine: &MachineDefinition, symbol: SymbolId) -> String {
    let normalize_name =
        |name: &String| name.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_uppercase();
    let names: Vec<String> = machine.symbols.iter().map(normalize_name).collect();
    let abbreviators: [fn(&str) -> String; 2] = [
        |name| name.chars().take(3).collect(),
        |name| name.chars().take(2).chain(name.chars().skip(2).last()).collect(),
    ];
    let unique = abbreviators.iter().find_map(|abbreviate| {
        let abbreviation = abbreviate(&names[symbol.to_index()]);
        (!abbreviation.is_empty() && names.iter().filter(|name| abbreviate(name) == abbreviation).count() == 1)
            .then_some(abbreviation)
    });
    unique.unwrap_or_else(|| format!("{}{:02}", names[symbol.to_index()].get(..1).unwrap_or(""), symbol.to_index() + 1))
}

fn build_letter_tile(letters: &str, color: &str) -> Texture {
    let (size, letter_count) = (192.0, letters.len() as f64);
    let tile = format!("{}^[multiply:{color}", Part::SymbolBlank.to_file_name(DEFAULT_THEME));
    let width = (152.0 / letter_count).min(96.0);
    let add_letter = |canvas: CombinedTexture, (index, letter): (usize, char)| {
        let height = (width * 1.6).min(120.0);
        canvas.with_layer(
            &Part::Letter(letter).to_file_name(DEFAULT_THEME),
            (size - width * letter_count) / 2.0 + width * index as f64,
            (size - height) / 2.0,
            width,
            height,
        )
    };
    letters
        .chars()
        .enumerate()
        .fold(CombinedTexture::new(size, size).with_layer(&tile, 0.0, 0.0, size, size), add_letter)
        .into_texture()
}
