//! Rectangle helpers, and builders of SVG path data. Lengths are in inventory units (IU).

use std::f64::consts::TAU;

use minislots::formspec::Rect;

use crate::font::{Text, TextLine};

/// The maximum ascent of fitted text, relative to the height of its rectangle.
const MAX_TEXT_ASCENT: f64 = 1.14;

pub type Point = (f64, f64);

/// Shrinks `rect` by `margin` on every side. A negative `margin` grows it.
pub fn inset_rect(rect: Rect, margin: f64) -> Rect {
    rect.resize_centered((rect.w - 2.0 * margin).max(0.001), (rect.h - 2.0 * margin).max(0.001))
}

/// Returns the region of `rect` at `x`, `y`, `w` and `h`, which are fractions of its size.
pub fn get_subrect(rect: Rect, x: f64, y: f64, w: f64, h: f64) -> Rect {
    Rect::new(rect.x + rect.w * x, rect.y + rect.h * y, rect.w * w, rect.h * h)
}

pub fn center_rect_at((x, y): Point, w: f64, h: f64) -> Rect {
    Rect::new(x - w / 2.0, y - h / 2.0, w, h)
}

pub fn offset_polar((x, y): Point, radius: f64, turns: f64) -> Point {
    (x + radius * (turns * TAU).sin(), y - radius * (turns * TAU).cos())
}

pub fn build_rect(rect: Rect) -> String {
    format!("M{} {}H{}V{}H{}Z", rect.x, rect.y, rect.get_right(), rect.get_bottom(), rect.x)
}

pub fn build_rounded_rect(rect: Rect, radius: f64) -> String {
    let r = radius.clamp(0.0, rect.w.min(rect.h) / 2.0);
    let (w, h, arc) = (rect.w - 2.0 * r, rect.h - 2.0 * r, format!("a{r} {r} 0 0 1"));
    format!("M{} {}h{w}{arc} {r} {r}v{h}{arc} -{r} {r}h{}{arc} -{r} -{r}v{}{arc} {r} -{r}Z", rect.x + r, rect.y, -w, -h)
}

pub fn build_ellipse(rect: Rect) -> String {
    let arc = format!("A{} {} 0 0 1", rect.w / 2.0, rect.h / 2.0);
    let center_y = rect.get_center().1;
    format!("M{0} {center_y}{arc} {1} {center_y}{arc} {0} {center_y}Z", rect.x, rect.get_right())
}

pub fn build_circle(center: Point, radius: f64) -> String {
    build_ellipse(center_rect_at(center, radius * 2.0, radius * 2.0))
}

pub fn build_polyline(points: impl IntoIterator<Item = Point>) -> String {
    points.into_iter().fold("M".to_owned(), |data, (x, y)| data + &format!("{x} {y} "))
}

pub fn build_polygon(points: impl IntoIterator<Item = Point>) -> String {
    build_polyline(points) + "Z"
}

/// `inner_ratio` is the inner radius divided by `radius`.
pub fn build_star(center: Point, radius: f64, point_count: u32, inner_ratio: f64) -> String {
    let vertex_radius = |vertex_index: u32| if vertex_index.is_multiple_of(2) { radius } else { radius * inner_ratio };
    build_polygon((0..2 * point_count).map(|vertex_index| {
        offset_polar(center, vertex_radius(vertex_index), f64::from(vertex_index) / f64::from(2 * point_count))
    }))
}

/// `ray_count` evenly spaced triangles that radiate from `center`.
pub fn build_rays(center: Point, radius: f64, ray_count: u32) -> String {
    let get_ray_corner =
        |ray: u32, side: f64| offset_polar(center, radius, (f64::from(ray) + side) / f64::from(ray_count));
    (0..ray_count).map(|ray| build_polygon([center, get_ray_corner(ray, -0.25), get_ray_corner(ray, 0.25)])).collect()
}

/// Returns the natural width of `text` at `cap_height`.
pub fn measure_text_width<'a>(text: impl Into<Text<'a>>, cap_height: f64) -> f64 {
    f64::from(TextLine::lay_out(text, 1.0, 0.0).width) * cap_height
}

/// Centers `text` in `rect`, with a cap height of `rect.h`. Its width is `x_scale` times the natural width, and at most
/// `rect.w`.
pub fn build_text<'a>(text: impl Into<Text<'a>>, rect: Rect, x_scale: f64) -> String {
    let line = TextLine::lay_out(text, rect.h as f32, 0.0);
    let width = (f64::from(line.width) * x_scale).min(rect.w);
    line.to_path_data((rect.get_center().0 - width / 2.0) as f32, rect.get_bottom() as f32, width as f32 / line.width)
}

/// Like [`build_text`], but reduces the height of long text too, so that it stays legible, and of text with
/// diacritics on its capitals.
pub fn build_fitted_text<'a>(text: impl Into<Text<'a>>, rect: Rect, x_scale: f64) -> String {
    let text = text.into();
    let rect = rect.resize_centered(rect.w, rect.h.min(rect.w / measure_text_width(text, 0.72)));
    let scale = (MAX_TEXT_ASCENT / f64::from(TextLine::lay_out(text, 1.0, 0.0).measure_ascent())).min(1.0);
    build_text(text, get_subrect(rect, 0.0, 1.0 - scale, 1.0, scale), x_scale)
}
