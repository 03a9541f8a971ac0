//! A source image from an art directory, SVG, PNG, JPEG or WebP.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use image::buffer::ConvertBuffer;
use image::imageops::{self, FilterType};
use image::{DynamicImage, ImageDecoder, ImageReader, Rgba32FImage, RgbaImage};
use resvg::usvg::Tree;
use unicode_normalization::UnicodeNormalization;

use crate::svg;

/// In order of precedence.
const EXTENSIONS: [&str; 5] = ["svg", "png", "webp", "jpg", "jpeg"];
/// No texture is larger, so a photograph is reduced to this width and height once, rather than for each use.
const MAX_RASTER_SIZE: u32 = 2048;

pub enum SourceImage {
    Vector(Box<Tree>),
    Raster(RgbaImage),
}

impl SourceImage {
    /// Loads the image `name` from `directory`, in any letter case and Unicode normalization form.
    pub fn load_if_exists(directory: &Path, name: &str) -> Result<Option<Self>> {
        find_image_file(directory, name, true).map(|path| Self::load_file(&path)).transpose()
    }

    /// Like [`SourceImage::load_if_exists`], but letter case is significant if it alone distinguishes the symbol
    /// `name` from another of `all_names`.
    pub fn load_symbol(directory: &Path, name: &str, all_names: &[String]) -> Result<Option<Self>> {
        let ignores_case = all_names.iter().filter(|other| fold_name(other) == fold_name(name)).count() == 1;
        let path = find_image_file(directory, &name.replace(['/', '\\'], "_"), ignores_case);
        path.map(|path| Self::load_file(&path)).transpose()
    }

    fn load_file(path: &Path) -> Result<Self> {
        let image = match path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
            true => svg::load_file(path).map(|tree| Self::Vector(Box::new(tree))),
            false => decode_raster(path).map(Self::Raster),
        };
        image.with_context(|| format!("cannot read the picture {}", path.display()))
    }

    /// Width divided by height.
    pub fn get_aspect_ratio(&self) -> f64 {
        match self {
            Self::Vector(tree) => f64::from(tree.size().width() / tree.size().height()),
            Self::Raster(image) => f64::from(image.width()) / f64::from(image.height()),
        }
    }

    pub fn render_to_size(&self, width: u32, height: u32) -> RgbaImage {
        match self {
            Self::Vector(tree) => svg::render_tree(tree, width, height),
            Self::Raster(image) => {
                // Nearest-neighbor upscaling keeps pixel art sharp.
                let filter = if image.width() * 2 <= width { FilterType::Nearest } else { FilterType::CatmullRom };
                resample_image(image, width, height, filter)
            }
        }
    }
}

fn fold_name(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}

/// Prefers a file whose stem has the letter case of `name`, and then the first of `EXTENSIONS`.
fn find_image_file(directory: &Path, name: &str, ignores_case: bool) -> Option<PathBuf> {
    let rank_file = |path: PathBuf| {
        let (stem, extension) = (path.file_stem()?.to_str()?, path.extension()?);
        let extension_index = EXTENSIONS.iter().position(|known| extension.eq_ignore_ascii_case(known))?;
        let has_same_case = stem.nfc().eq(name.nfc());
        let is_match = has_same_case || ignores_case && fold_name(stem) == fold_name(name);
        is_match.then_some((!has_same_case, extension_index, path))
    };
    fs::read_dir(directory).ok()?.flatten().filter_map(|entry| rank_file(entry.path())).min().map(|(.., path)| path)
}

/// Detects the format from the content, since an extension may be wrong, and applies the EXIF orientation.
fn decode_raster(path: &Path) -> Result<RgbaImage> {
    let mut decoder = ImageReader::open(path)?.with_guessed_format()?.into_decoder()?;
    image::Limits::default().reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    if !image.color().has_alpha() && image.width().max(image.height()) > MAX_RASTER_SIZE {
        image = image.thumbnail(MAX_RASTER_SIZE, MAX_RASTER_SIZE);
    }
    image.apply_orientation(orientation);
    Ok(image.into_rgba8())
}

/// Resizes `image` with a bilinear filter.
pub fn resize_image(image: &RgbaImage, width: u32, height: u32) -> RgbaImage {
    resample_image(image, width, height, FilterType::Triangle)
}

/// Resamples with premultiplied alpha; otherwise transparent pixels would leave dark fringes.
fn resample_image(image: &RgbaImage, width: u32, height: u32, filter: FilterType) -> RgbaImage {
    if image.dimensions() == (width, height) {
        return image.clone();
    }
    let premultiplied = scale_by_alpha(image.convert(), |alpha| alpha);
    scale_by_alpha(imageops::resize(&premultiplied, width, height, filter), |alpha| 1.0 / alpha.max(1e-4)).convert()
}

fn scale_by_alpha(mut image: Rgba32FImage, factor: fn(f32) -> f32) -> Rgba32FImage {
    for pixel in image.pixels_mut() {
        let factor = factor(pixel[3]);
        pixel.0[..3].iter_mut().for_each(|channel| *channel *= factor);
    }
    image
}
