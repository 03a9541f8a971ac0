//! The drawing surface for one part. Coordinates are in inventory units (IU).

use image::{RgbaImage, imageops};
use minislots::formspec::Rect;

use crate::color::{Color, GradientDirection, Paint};
use crate::svg;

pub struct Canvas {
    /// The region that the image covers.
    pub bounds: Rect,
    image: RgbaImage,
    /// SVG elements that have not been rasterized yet.
    pending_svg: String,
}

impl Canvas {
    pub fn new(bounds: Rect, (width, height): (u32, u32)) -> Self {
        Self { bounds, image: RgbaImage::new(width, height), pending_svg: String::new() }
    }

    fn define_paint(&mut self, paint: Paint) -> String {
        let (direction, stops) = match paint {
            Paint::Solid(color) => return color.to_css(),
            Paint::Gradient(direction, stops) => (direction, stops),
        };
        let (element, attributes) = match direction {
            GradientDirection::Vertical => ("linearGradient", r#"x2="0" y2="1""#),
            GradientDirection::Horizontal => ("linearGradient", ""),
            GradientDirection::Diagonal => ("linearGradient", r#"x2=".3" y2="1""#),
            GradientDirection::Radial => ("radialGradient", ""),
        };
        let id = self.pending_svg.len();
        let format_stop =
            |(offset, color): &(f64, Color)| format!(r#"<stop offset="{offset}" stop-color="{}"/>"#, color.to_css());
        let stops: String = stops.iter().map(format_stop).collect();
        self.pending_svg += &format!(r#"<{element} id="p{id}" {attributes}>{stops}</{element}>"#);
        format!("url(#p{id})")
    }

    pub fn fill_path(&mut self, shape: &str, paint: impl Into<Paint>) {
        let paint = self.define_paint(paint.into());
        self.pending_svg += &format!(r#"<path d="{shape}" fill="{paint}"/>"#);
    }

    pub fn stroke_path(&mut self, shape: &str, paint: impl Into<Paint>, width: f64) {
        let paint = self.define_paint(paint.into());
        self.pending_svg += &format!(r#"<path d="{shape}" fill="none" stroke="{paint}" stroke-width="{width}"/>"#);
    }

    /// Fills `shape` over an outline that extends `width` beyond it.
    pub fn fill_with_outline(&mut self, shape: &str, paint: impl Into<Paint>, outline: Color, width: f64) {
        self.stroke_path(shape, outline, width * 2.0);
        self.fill_path(shape, paint);
    }

    /// Runs `draw` under an SVG `transform`. `draw` must not call a method that rasterizes, such as `overlay_image`.
    pub fn draw_transformed(&mut self, transform: &str, draw: impl FnOnce(&mut Self)) {
        self.pending_svg += &format!(r#"<g transform="{transform}">"#);
        draw(self);
        self.pending_svg += "</g>";
    }

    /// Returns the left, top, width and height of `rect` in whole pixels.
    fn to_pixel_bounds(&self, rect: Rect) -> (i64, i64, u32, u32) {
        let to_column = |x: f64| ((x - self.bounds.x) / self.bounds.w * f64::from(self.image.width())).round() as i64;
        let to_row = |y: f64| ((y - self.bounds.y) / self.bounds.h * f64::from(self.image.height())).round() as i64;
        let (left, top) = (to_column(rect.x), to_row(rect.y));
        (left, top, (to_column(rect.get_right()) - left).max(1) as u32, (to_row(rect.get_bottom()) - top).max(1) as u32)
    }

    /// Overlays an image on `rect`. `render` receives the width and height in pixels.
    pub fn overlay_image(&mut self, rect: Rect, render: impl FnOnce(u32, u32) -> RgbaImage) {
        let (left, top, width, height) = self.to_pixel_bounds(rect);
        imageops::overlay(self.flush_image(), &render(width, height), left, top);
    }

    /// Runs `draw` clipped to `rect`.
    pub fn draw_clipped(&mut self, rect: Rect, draw: impl FnOnce(&mut Self)) {
        self.overlay_image(rect, |width, height| {
            let mut inner = Self::new(rect, (width, height));
            draw(&mut inner);
            std::mem::take(inner.flush_image())
        });
    }

    /// Makes `rect` fully transparent.
    pub fn clear_rect(&mut self, rect: Rect) {
        let (left, top, width, height) = self.to_pixel_bounds(rect);
        imageops::replace(self.flush_image(), &RgbaImage::new(width, height), left, top);
    }

    /// Rasterizes `pending_svg`, and returns the image.
    pub fn flush_image(&mut self) -> &mut RgbaImage {
        if !self.pending_svg.is_empty() {
            let Rect { x, y, w, h } = self.bounds;
            let (width, height) = self.image.dimensions();
            let source = format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{x} {y} {w} {h}"
                preserveAspectRatio="none" stroke-linejoin="round">{}</svg>"#,
                std::mem::take(&mut self.pending_svg)
            );
            svg::draw_over(&mut self.image, &svg::parse_source(&source).expect("the canvas generates valid SVG"));
        }
        &mut self.image
    }
}
