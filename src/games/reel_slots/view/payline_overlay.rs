//! The images of one payline: the machine's overlay texture, or tinted segments from the default theme.

use std::cmp::Ordering;

use itertools::Itertools;

use super::parts::{LINE_PIXELS_PER_IU, Part};
use super::payline_path;
use super::theme::{Theme, get_palette_color};
use crate::formspec::{CombinedTexture, Rect, Texture};
use crate::games::reel_slots::definition::{Geometry, MachineDefinition};

const THUMBNAIL_PIXELS_PER_IU: f64 = 56.0;

pub type Segment = (Rect, Texture);

/// The images of each payline over the reels, for each reel at which it can end. Precomputed, because slicing an
/// overlay is an optimization search.
#[derive(Clone, Debug)]
pub struct PaylineImages(Vec<Vec<Vec<Segment>>>);

impl PaylineImages {
    pub fn new(machine: &MachineDefinition, theme: &Theme) -> Self {
        Self((1..=machine.paylines.len()).map(|line_number| build_prefixes(machine, theme, line_number)).collect())
    }

    /// Payline `line_number` (1-based), from its left end through the 0-based `last_reel`.
    pub fn get_segments(&self, line_number: usize, last_reel: usize) -> &[Segment] {
        &self.0[line_number - 1][last_reel]
    }
}

/// The segments of payline `line_number` that end at each reel.
fn build_prefixes(machine: &MachineDefinition, theme: &Theme, line_number: usize) -> Vec<Vec<Segment>> {
    let (geometry, overlay) = (&machine.geometry, Part::OverlayLine(line_number));
    let (upper, reels) = (geometry.upper_section, 0..machine.count_reels());
    if !theme.has_part(&overlay) {
        let segments = build_default_segments(machine, theme, upper, line_number);
        return reels.map(|last_reel| segments[..=2 * last_reel].to_vec()).collect();
    }
    // Overlays are sliced because they are mostly transparent and would waste client memory. Those made for the
    // original mod may have opaque pixels anywhere.
    let slices =
        if theme.has_legacy_strip() { vec![upper] } else { payline_path::compute_slices(machine, line_number - 1) };
    let texture = theme.get_texture(&overlay);
    let build_prefix = |last_reel: usize| {
        let is_complete = last_reel + 1 == machine.count_reels();
        let end_x = if is_complete { upper.w } else { geometry.get_reel_rect(last_reel).get_center().0 };
        let crops = slices
            .iter()
            .filter(|slice| slice.x < end_x)
            .map(|slice| Rect { w: slice.w.min(end_x - slice.x), ..*slice });
        crops.map(|crop| (crop, crop_overlay(&texture, upper, crop))).collect()
    };
    reels.map(build_prefix).collect()
}

/// The region `crop` of `texture`, which covers `bounds`.
fn crop_overlay(texture: &str, bounds: Rect, crop: Rect) -> Texture {
    let to_pixels = |iu: f64| (iu * LINE_PIXELS_PER_IU).round();
    CombinedTexture::new(to_pixels(crop.w).max(1.0), to_pixels(crop.h))
        .with_layer(texture, -to_pixels(crop.x), -to_pixels(crop.y), to_pixels(bounds.w), to_pixels(bounds.h))
        .into_texture()
}

/// The images of payline `line_number` (1-based), with the upper section scaled down to `area`.
pub fn build_thumbnail(machine: &MachineDefinition, theme: &Theme, area: Rect, line_number: usize) -> Vec<Segment> {
    let overlay = Part::OverlayLine(line_number);
    if !theme.has_part(&overlay) {
        return build_default_segments(machine, theme, area, line_number);
    }
    // The client keeps a texture at its own size, which for a whole overlay is several MiB.
    let [width, height] = [area.w, area.h].map(|iu| (iu * THUMBNAIL_PIXELS_PER_IU).ceil());
    vec![(area, format!("{}^[resize:{width}x{height}", theme.get_texture(&overlay)).into())]
}

/// A dot on the first reel, and then a connector and a dot for each further reel.
fn build_default_segments(machine: &MachineDefinition, theme: &Theme, area: Rect, line_number: usize) -> Vec<Segment> {
    let geometry = &machine.geometry;
    let color = get_palette_color(line_number - 1);
    let create_segment = |rect, part: Part, transform: &str| -> Segment {
        (rect, format!("{}{transform}^[multiply:{color}", theme.get_texture(&part)).into())
    };
    let rows = machine.paylines[line_number - 1].iter().enumerate();
    let cells = rows
        .map(|(reel, row)| scale_to_area(geometry, geometry.get_cell_rect(reel, (*row).into()), area))
        .collect_vec();
    let connectors = cells.array_windows().map(|[left, right]| {
        let ((left_x, left_y), (right_x, right_y)) = (left.get_center(), right.get_center());
        let span = Rect::new(left_x, left_y.min(right_y), right_x - left_x, (right_y - left_y).abs());
        match right_y.total_cmp(&left_y) {
            Ordering::Equal => create_segment(span.resize_centered(span.w, span.w * 0.75), Part::LineFlat, ""),
            Ordering::Greater => create_segment(span, Part::LineSlope, ""),
            Ordering::Less => create_segment(span, Part::LineSlope, "^[transformFY"),
        }
    });
    let dots =
        cells.iter().map(|cell| create_segment(cell.resize_centered(cell.w * 0.16, cell.w * 0.16), Part::LineDot, ""));
    dots.interleave(connectors).collect()
}

/// Maps `rect` from the upper section's coordinates to a thumbnail of that section that fills `area`.
pub fn scale_to_area(geometry: &Geometry, rect: Rect, area: Rect) -> Rect {
    let (scale_x, scale_y) = (area.w / geometry.upper_section.w, area.h / geometry.upper_section.h);
    Rect::new(area.x + rect.x * scale_x, area.y + rect.y * scale_y, rect.w * scale_x, rect.h * scale_y)
}
