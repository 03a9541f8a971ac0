//! The path of a payline: from its numbered tag, across the reels, to its other tag. The texture generator draws this
//! path, and the screen shows only the slices of the overlay around it. `line_index` is 0-based.

use itertools::{Itertools, chain};

use crate::formspec::Rect;
use crate::games::reel_slots::definition::MachineDefinition;

/// The radius of a tag in IU, where space allows.
pub const TAG_RADIUS: f64 = 0.27;
/// The horizontal and vertical margin of a slice around the path, in IU.
const SLICE_MARGIN: (f64, f64) = (0.15, 0.4);
/// The area in square IU that an extra slice must save, since it adds bytes to every form that shows the payline.
const SLICE_COST: f64 = 17.0;

type Point = (f64, f64);

/// The indices of the paylines that cross `row` on `reel`.
pub fn iter_paylines_at(machine: &MachineDefinition, reel: usize, row: u8) -> impl Iterator<Item = usize> {
    (0..machine.paylines.len()).filter(move |line_index| machine.paylines[*line_index][reel] == row)
}

/// The path's vertices from left to right. The first and the last are its tags.
pub fn compute_vertices(machine: &MachineDefinition, line_index: usize) -> Vec<Point> {
    let [(first_tag, first_offset), (last_tag, last_offset)] =
        [0, machine.count_reels() - 1].map(|reel| locate_tag(machine, line_index, reel));
    let inner_points = iter_cell_centers(machine, line_index).enumerate().map(|(reel, (x, y))| {
        let fraction = reel as f64 / (machine.count_reels() - 1) as f64;
        (x, y + (first_offset * (1.0 - fraction) + last_offset * fraction) * 0.45)
    });
    chain!([first_tag], inner_points, [last_tag]).collect()
}

fn iter_cell_centers(machine: &MachineDefinition, line_index: usize) -> impl Iterator<Item = Point> {
    machine.paylines[line_index]
        .iter()
        .enumerate()
        .map(|(reel, row)| machine.geometry.get_cell_rect(reel, (*row).into()).get_center())
}

/// The tag's position in the margin beside `reel` (the first or the last), and its vertical offset from the row's
/// center.
fn locate_tag(machine: &MachineDefinition, line_index: usize, reel: usize) -> (Point, f64) {
    let row = machine.paylines[line_index][reel];
    let cell = machine.geometry.get_cell_rect(reel, row.into());
    // Tags are sorted by the rows that their paylines visit next, so that the paths do not cross immediately.
    let get_sort_key = |line_index: &usize| {
        let rows = machine.paylines[*line_index].iter().copied();
        (if reel == 0 { rows.collect::<Vec<_>>() } else { rows.rev().collect() }, *line_index)
    };
    let (line_count, rank) =
        iter_paylines_at(machine, reel, row).fold((0.0, 0.0), |(line_count, rank), other_index| {
            (line_count + 1.0, rank + f64::from(get_sort_key(&other_index) < get_sort_key(&line_index)))
        });
    let offset = (rank - (line_count - 1.0) / 2.0) * (cell.h / line_count).min(TAG_RADIUS * 2.5);
    let margin = if reel == 0 { cell.x } else { machine.geometry.upper_section.w - cell.get_right() };
    let distance = cell.w / 2.0 + (margin / 2.0).min(0.55);
    let (x, y) = cell.get_center();
    ((if reel == 0 { x - distance } else { x + distance }, y + offset), offset)
}

/// Vertical slices, from left to right, that cover both the generated path and a path through the cell centers.
pub(super) fn compute_slices(machine: &MachineDefinition, line_index: usize) -> Vec<Rect> {
    let (centers, width) = (iter_cell_centers(machine, line_index).collect_vec(), machine.geometry.upper_section.w);
    let center_path = chain!([(0.0, centers[0].1)], centers.clone(), [(width, centers[centers.len() - 1].1)]);
    let segments =
        chain!(center_path.tuple_windows(), compute_vertices(machine, line_index).into_iter().tuple_windows())
            .collect_vec();
    // The client rounds positions to pixels, and an IU is a whole number of pixels, so cuts at whole IU leave no gap.
    let cut_positions = centers.iter().tuple_windows().flat_map(|(a, b)| [a.0, a.0.midpoint(b.0), b.0]).map(f64::round);
    let compute_cost = |slices: &[Rect]| slices.iter().map(|slice| slice.w * slice.h + SLICE_COST).sum::<f64>();
    // Dynamic programming: for each right edge, the cheapest slices that end there.
    let mut best_by_edge = vec![(0.0, Vec::new())];
    for right in cut_positions.filter(|x| 0.0 < *x && *x < width).dedup().chain([width]) {
        let candidates =
            best_by_edge.iter().map(|(left, prefix)| [&prefix[..], &[compute_slice(&segments, *left, right)]].concat());
        best_by_edge
            .push((right, candidates.min_by(|a, b| compute_cost(a).total_cmp(&compute_cost(b))).unwrap_or_default()));
    }
    best_by_edge.pop().unwrap_or_default().1
}

fn compute_slice(segments: &[(Point, Point)], left: f64, right: f64) -> Rect {
    let (min_x, max_x) = (left - SLICE_MARGIN.0, right + SLICE_MARGIN.0);
    let overlapping = segments.iter().filter(|(a, b)| a.0 < b.0 && a.0 < max_x && min_x < b.0);
    let endpoint_ys = overlapping
        .flat_map(|(a, b)| [a.0.max(min_x), b.0.min(max_x)].map(|x| a.1 + (b.1 - a.1) * (x - a.0) / (b.0 - a.0)));
    let (top, bottom) = endpoint_ys.fold((f64::MAX, f64::MIN), |(top, bottom), y| (y.min(top), y.max(bottom)));
    // 0.1 IU is a whole number of texture pixels.
    let [top, bottom] = [top - SLICE_MARGIN.1, bottom + SLICE_MARGIN.1].map(|y| (y * 10.0).round() / 10.0);
    Rect::new(left, top, right - left, bottom - top)
}
