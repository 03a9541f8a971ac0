//! Indexed PNG encoding. File size matters because every client downloads every texture.

use anyhow::Result;
use image::RgbaImage;
use quantizr::{Image, Options, QuantizeResult};

/// Encodes `image` with a palette of at most `max_colors` entries (8 to 256; a lower value counts as 8). Fully
/// transparent and fully opaque pixels keep their alpha.
pub fn encode_indexed_png(image: &RgbaImage, max_colors: u16) -> Result<Vec<u8>> {
    // Quantized together, opaque pixels could become translucent, and translucent ones tinted.
    let (opaque, translucent): (Vec<[u8; 4]>, Vec<_>) =
        image.pixels().map(|pixel| pixel.0).filter(|pixel| pixel[3] > 0).partition(|pixel| pixel[3] == u8::MAX);
    let color_budget = usize::from(max_colors.max(8)) - 1;
    let proportional_budget = color_budget * translucent.len() / (translucent.len() + opaque.len()).max(1);
    let translucent_budget =
        if translucent.is_empty() { 0 } else { proportional_budget.clamp((color_budget / 5).max(2), color_budget - 2) };

    let mut palette = vec![[0; 4]];
    let mut translucent = quantize_pixels(&translucent, translucent_budget, &mut palette)?.into_iter();
    let alpha_entry_count = palette.len();
    let mut opaque = quantize_pixels(&opaque, color_budget + 1 - alpha_entry_count, &mut palette)?.into_iter();
    let next_index = |alpha| match alpha {
        0 => Some(0),
        u8::MAX => opaque.next(),
        _ => translucent.next(),
    };
    let indices: Vec<u8> = image.pixels().map(|pixel| pixel[3]).filter_map(next_index).collect();

    let mut png_bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut png_bytes, image.width(), image.height());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.iter().flat_map(|color| &color[..3]).copied().collect::<Vec<_>>());
    encoder.set_trns(palette[..alpha_entry_count].iter().map(|color| color[3]).collect::<Vec<_>>());
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.write_header()?.write_image_data(&indices)?;
    Ok(png_bytes)
}

/// Appends up to `max_colors` entries for `pixels` to `palette`, and returns each pixel's palette index.
fn quantize_pixels(pixels: &[[u8; 4]], max_colors: usize, palette: &mut Vec<[u8; 4]>) -> Result<Vec<u8>> {
    if pixels.is_empty() {
        return Ok(Vec::new());
    }
    let image = Image::new(pixels.as_flattened(), pixels.len(), 1)?;
    let mut options = Options::default();
    options.set_max_colors(max_colors as i32)?;
    let mut result = QuantizeResult::quantize(&image, &options);
    // Dithering becomes noise when the client scales a texture, and doubles the file size.
    result.set_dithering_level(0.0)?;
    let mut indices = vec![0; pixels.len()];
    result.remap_image(&image, &mut indices)?;
    let (first_index, new_palette) = (palette.len() as u8, result.get_palette());
    palette.extend(
        new_palette.entries[..new_palette.count as usize].iter().map(|color| [color.r, color.g, color.b, color.a]),
    );
    Ok(indices.into_iter().map(|index| first_index + index).collect())
}
