//! Rasterizes a `Form` as the client would draw it.

use anyhow::{Context, Result};
use image::{Rgba, RgbaImage, imageops};
use minislots::formspec::{Align, Element, Form, Rect, StyledText};
use minislots_art::{draw_text, measure_text_width, resize_image};

use super::textures::{TextureLoader, parse_color};

/// The maximum width and height of the preview in pixels, for any geometry.
const MAX_IMAGE_SIZE: f64 = 4096.0;
/// The cap height as a fraction of the font size.
const CAP_HEIGHT_RATIO: f64 = 0.7;

pub fn render_form(form: &Form, textures: &TextureLoader, scale: f64) -> Result<RgbaImage> {
    let scale = scale.min(MAX_IMAGE_SIZE / form.width.max(form.height));
    let to_pixels = |length: f64| (length * scale).round().clamp(-MAX_IMAGE_SIZE, MAX_IMAGE_SIZE);
    let to_pixel_rect = |rect: &Rect| {
        let (x, y) = (to_pixels(rect.x), to_pixels(rect.y));
        Rect::new(x, y, (to_pixels(rect.get_right()) - x).max(1.0), (to_pixels(rect.get_bottom()) - y).max(1.0))
    };
    let screen_rect = to_pixel_rect(&Rect::new(0.0, 0.0, form.width, form.height));
    let mut screen = RgbaImage::from_pixel(screen_rect.w as u32, screen_rect.h as u32, Rgba([0, 0, 0, 255]));
    for element in &form.elements {
        let load_texture =
            |texture: &str| textures.build_texture(texture).with_context(|| format!("cannot draw {texture}"));
        let (rect, image, label) = match element {
            Element::Image { rect, texture } => (rect, Some(load_texture(texture)?), None),
            Element::AnimatedImage { rect, texture, .. } => {
                (rect, Some(load_texture(&format!("{texture}^[verticalframe:2:0"))?), None)
            }
            Element::Box { rect, color } => (rect, Some(RgbaImage::from_pixel(1, 1, parse_color(color)?)), None),
            Element::Button { rect, texture, label, .. } => {
                let face = if texture.is_empty() { None } else { Some(load_texture(texture)?) };
                (rect, face, label.as_ref().map(|label| (label, Align::Center)))
            }
            Element::Label { rect, styled_text, align } => (rect, None, Some((styled_text, *align))),
            // The idle main screen has no other element type.
            _ => continue,
        };
        let rect = to_pixel_rect(rect);
        if let Some(image) = image {
            imageops::overlay(
                &mut screen,
                &resize_image(&image, rect.w as u32, rect.h as u32),
                rect.x as i64,
                rect.y as i64,
            );
        }
        if let Some((styled_text, align)) = label {
            draw_label(&mut screen, rect, styled_text, align, scale)?;
        }
    }
    Ok(screen)
}

/// Uses the built-in font, because the client's font is a player setting.
fn draw_label(screen: &mut RgbaImage, rect: Rect, styled_text: &StyledText, align: Align, scale: f64) -> Result<()> {
    let (text, height) =
        (styled_text.text.to_string(), styled_text.height * StyledText::FONT_SIZE_RATIO * CAP_HEIGHT_RATIO * scale);
    let text_rect =
        rect.resize_centered(measure_text_width(&text, height).min(styled_text.estimate_width() * scale), height);
    let Rgba([red, green, blue, _]) = parse_color(styled_text.color.unwrap_or("#ffffff"))?;
    let text_rect = if align == Align::Left { Rect { x: rect.x, ..text_rect } } else { text_rect };
    draw_text(screen, &text, text_rect, u32::from_be_bytes([0, red, green, blue]));
    Ok(())
}
