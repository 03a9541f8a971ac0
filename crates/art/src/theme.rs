//! Loads an art directory: `theme.toml` and the source images. `docs/theming.md` describes both.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use minislots::games::reel_slots::definition::MachineDefinition;
use minislots::games::reel_slots::view::parts::{Part, is_blank_symbol};
use serde::Deserialize;

use crate::color::Color;
use crate::font::{FontFile, Text};
use crate::source_image::SourceImage;

/// The schema of `theme.toml`.
#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Style {
    title: Option<String>,
    emblem: Option<String>,
    more_symbols: Option<PathBuf>,
    font: Option<PathBuf>,
    #[serde(skip)]
    font_file: Option<FontFile>,
    pub lights: bool,
    pub panel: Color,
    pub trim: Color,
    pub accent: Color,
    pub reel: Color,
    pub spin: Color,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            title: None,
            emblem: None,
            more_symbols: None,
            font: None,
            font_file: None,
            lights: true,
            panel: Color::from_hex(0x14469c),
            trim: Color::from_hex(0xf5bd38),
            accent: Color::from_hex(0xffcf33),
            reel: Color::from_hex(0xfdf8ec),
            spin: Color::from_hex(0x22b83e),
        }
    }
}

impl Style {
    pub fn with_trim(&self, trim: Color) -> Self {
        Self { trim, ..self.clone() }
    }

    /// Pairs `content`, a title or a symbol's name, with the theme's `font`.
    pub fn apply_font<'a>(&'a self, content: &'a str) -> Text<'a> {
        Text { content, font: self.font_file.as_ref() }
    }

    /// A near-black shade of `panel`, for outlines and recesses.
    pub fn get_outline_color(&self) -> Color {
        self.panel.with_brightness(0.09)
    }
}

pub struct Theme {
    pub style: Style,
    pub title: String,
    /// The symbol that is displayed on the cabinet.
    pub emblem: String,
    pub logo: Option<SourceImage>,
    pub backdrop: Option<SourceImage>,
    pub symbols: HashMap<String, SourceImage>,
    /// Images from `parts/`, which replace the generated parts.
    pub part_overrides: HashMap<Part, SourceImage>,
}

impl Theme {
    pub fn load_directory(directory: &Path, machine: &MachineDefinition, parts: &[Part]) -> Result<Self> {
        ensure!(directory.is_dir(), "the art directory {} does not exist", directory.display());
        let config_path = directory.join("theme.toml");
        let read_style = || {
            anyhow::Ok(if config_path.exists() {
                toml::from_str(&fs::read_to_string(&config_path)?)?
            } else {
                Style::default()
            })
        };
        let mut style = read_style().with_context(|| format!("cannot read {}", config_path.display()))?;
        style.font_file = style.font.as_ref().map(|path| FontFile::load_file(&directory.join(path))).transpose()?;

        let logo = SourceImage::load_if_exists(directory, "title")?;
        let title = style.title.clone().unwrap_or_else(|| machine.description.clone());
        if let (None, Some(message)) = (&logo, style.apply_font(&title).describe_missing_glyph()) {
            bail!(
                "{}: {message}. Or set `title` there, or put a title.svg or title.png beside it",
                config_path.display()
            );
        }
        let default_emblem = machine.symbols.iter().find(|name| !is_blank_symbol(name)).unwrap_or(&machine.symbols[0]);
        let emblem = style.emblem.clone().unwrap_or_else(|| default_emblem.clone());
        ensure!(
            machine.find_symbol(&emblem).is_some(),
            "{}: the emblem \"{emblem}\" is on none of the strips",
            config_path.display()
        );
        let fallback_directory =
            style.more_symbols.as_ref().map(|fallback_directory| directory.join(fallback_directory));
        if let Some(fallback_directory) = &fallback_directory {
            ensure!(
                fallback_directory.is_dir(),
                "{}: `more_symbols` names {}, which is not a folder",
                config_path.display(),
                fallback_directory.display()
            );
        }

        let backdrop = SourceImage::load_if_exists(directory, "backdrop")?;
        let mut theme =
            Self { style, title, emblem, logo, backdrop, symbols: HashMap::new(), part_overrides: HashMap::new() };
        for name in &machine.symbols {
            let load_symbol = |directory: &Path| SourceImage::load_symbol(directory, name, &machine.symbols);
            let image = match (load_symbol(&directory.join("symbols"))?, &fallback_directory) {
                (None, Some(fallback_directory)) => load_symbol(fallback_directory)?,
                (primary, _) => primary,
            };
            theme.symbols.extend(image.map(|image| (name.clone(), image)));
        }
        for part in parts {
            let image = SourceImage::load_if_exists(&directory.join("parts"), &part.to_string())?;
            theme.part_overrides.extend(image.map(|image| (part.clone(), image)));
        }
        Ok(theme)
    }
}
