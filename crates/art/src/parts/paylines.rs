//! Paylines, and the numbered tags at both ends of each.

use minislots::games::reel_slots::definition::MachineDefinition;
use minislots::games::reel_slots::view::payline_path::{TAG_RADIUS, compute_vertices, iter_paylines_at};

use crate::canvas::Canvas;
use crate::color::{Color, Paint, WHITE};
use crate::context::RenderContext;
use crate::shape::{
    Point, build_circle, build_fitted_text, build_polyline, build_rect, build_rounded_rect, center_rect_at, inset_rect,
};

const MIN_TAG_RADIUS: f64 = 0.16;

/// Returns the largest radius, up to `TAG_RADIUS`, at which no two tags overlap.
fn compute_tag_radius(machine: &MachineDefinition) -> f64 {
    let geometry = &machine.geometry;
    let outer_reels = [0, geometry.reel_count - 1].into_iter();
    let max_tags_per_cell = outer_reels
        .flat_map(|reel| (0..machine.row_count as u8).map(move |row| iter_paylines_at(machine, reel, row).count()))
        .max();
    let margin = geometry.get_reel_area().x.min(geometry.upper_section.w - geometry.get_reel_area().get_right());
    TAG_RADIUS.min(geometry.get_cell_rect(0, 0).h / max_tags_per_cell.unwrap_or(1) as f64 * 0.45).min(margin * 0.3)
}

fn get_tag_centers(machine: &MachineDefinition, line_index: usize) -> [Point; 2] {
    let vertices = compute_vertices(machine, line_index);
    [vertices[0], vertices[vertices.len() - 1]]
}

fn build_tag_number(line_index: usize, center: Point, radius: f64) -> String {
    build_fitted_text(&(line_index + 1).to_string(), center_rect_at(center, radius * 1.36, radius * 1.02), 1.0)
}

/// Draws every payline's inactive tags, or none if their radius would be below `MIN_TAG_RADIUS`.
pub fn draw_inactive_tags(canvas: &mut Canvas, context: &RenderContext) {
    let (machine, style) = (context.machine, &context.theme.style);
    let radius = compute_tag_radius(machine);
    for line_index in (0..machine.paylines.len()).filter(|_| radius >= MIN_TAG_RADIUS) {
        for center in get_tag_centers(machine, line_index) {
            canvas.fill_with_outline(
                &build_circle(center, radius - 0.02),
                style.trim.to_metal_gradient(),
                style.get_outline_color(),
                0.03,
            );
            canvas.fill_path(
                &build_circle(center, radius - 0.06),
                Paint::new_vertical(&[style.panel.with_brightness(0.5), style.panel.with_brightness(0.18)]),
            );
            canvas.fill_path(&build_tag_number(line_index, center, radius * 0.86), style.trim.lighten(0.75));
        }
    }
}

pub fn draw_payline(canvas: &mut Canvas, context: &RenderContext, line_index: usize) {
    let (machine, color) = (context.machine, Color::from_hue_index(line_index));
    let path = build_polyline(compute_vertices(machine, line_index));
    canvas.stroke_path(&path, color.with_brightness(0.18), 0.2);
    canvas.stroke_path(&path, color, 0.135);
    canvas.stroke_path(&path, color.lighten(0.8), 0.045);
    let radius = compute_tag_radius(machine).max(MIN_TAG_RADIUS) + 0.04;
    for center in get_tag_centers(machine, line_index) {
        canvas.fill_with_outline(&build_circle(center, radius), WHITE, color.with_brightness(0.18), 0.03);
        canvas.fill_path(&build_circle(center, radius - 0.04), color.lighten(0.45));
        canvas.fill_path(&build_tag_number(line_index, center, radius), color.with_brightness(0.1));
    }
}

/// Draws the empty cells on which the help screen shows paylines.
pub fn draw_cell_grid(canvas: &mut Canvas, context: &RenderContext) {
    let (geometry, style, bounds) = (&context.machine.geometry, &context.theme.style, canvas.bounds);
    canvas.fill_path(&build_rect(bounds), style.trim.darken(0.4));
    canvas.fill_path(&build_rect(inset_rect(bounds, 0.12)), style.get_outline_color());
    for (reel, row) in (0..geometry.reel_count).flat_map(|reel| (0..geometry.row_count).map(move |row| (reel, row))) {
        let cell = build_rounded_rect(inset_rect(geometry.get_cell_rect(reel, row), 0.1), 0.25);
        canvas.fill_path(&cell, style.panel.mix_with(WHITE, 0.3).with_brightness(0.34));
    }
}
