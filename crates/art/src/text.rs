//! Measures and draws text in the built-in font, in pixel coordinates.

use image::RgbaImage;
use minislots::formspec::Rect;

use crate::canvas::Canvas;
use crate::color::Color;
use crate::shape;

/// Draws `text` on `image` in `color` (0xRRGGBB), centered in `rect` (pixels). The cap height is `rect.h`, and text
/// wider than `rect.w` is condensed to fit.
pub fn draw_text(image: &mut RgbaImage, text: &str, rect: Rect, color: u32) {
    let (left, top) = (rect.x.floor() - 1.0, (rect.y - rect.h / 3.0).floor());
    let bounds = Rect::new(left, top, rect.w.max(0.0).ceil() + 3.0, (rect.h.max(0.0) * 1.7).ceil() + 2.0);
    let mut canvas = Canvas::new(bounds, (bounds.w as u32, bounds.h as u32));
    canvas.fill_path(&shape::build_text(text, rect, 1.0), Color::from_hex(color));
    image::imageops::overlay(image, canvas.flush_image(), left as i64, top as i64);
}
