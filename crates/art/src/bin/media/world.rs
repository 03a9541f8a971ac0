//! Renders `art/world`: the textures of station nodes, the voucher and the particles.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use minislots_art::{Texture, encode_indexed_png, svg};

/// Renders each SVG file in `directory` at the size of its `viewBox`.
pub fn render_textures(directory: &Path) -> Result<Vec<Texture>> {
    let mut files = fs::read_dir(directory)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "svg"));
    files.sort();
    files.iter().map(|file| render_file(file).with_context(|| format!("cannot render {}", file.display()))).collect()
}

fn render_file(file: &Path) -> Result<Texture> {
    let tree = svg::load_file(file)?;
    let size = tree.size().to_int_size();
    let name = file.file_stem().unwrap_or_default().display();
    let png = encode_indexed_png(&svg::render_tree(&tree, size.width(), size.height()), 256)?;
    Ok(Texture { file_name: format!("minislots_{name}.png"), png })
}
