//! Reads paylines from a sheet, or generates them. A payline is a row index on each reel, where 0 is the top.

use std::cmp::Reverse;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use minislots::games::reel_slots::definition::limits::MAX_PAYLINES;

use super::cell::Cell;
use super::sheet::{Row, Sheet, get_first_cell};

/// `top_row` is the number that the file gives to the top row. By default, it is the only one that fits.
pub fn read_paylines(
    sheet: &Sheet,
    reel_count: usize,
    row_count: usize,
    top_row: Option<i64>,
) -> Result<Vec<Vec<i64>>> {
    let list_numbers = |row: &Row| row.values().filter_map(Cell::parse_integer).collect_vec();
    let is_header = |row: &Row| {
        let numbers = list_numbers(row);
        let is_reel_sequence = numbers.iter().copied().eq(1..=reel_count as i64);
        numbers.len() < 2 || is_reel_sequence && (reel_count > row_count || get_first_cell(row).parse_label().is_none())
    };
    let rows = sheet.rows.iter().skip_while(|row| is_header(row)).collect_vec();
    let Some(first_row) = rows.first() else {
        bail!(sheet.create_error(get_first_cell(&sheet.rows[0]), "expected a payline: a row number for each reel"));
    };
    if let Some(row) = rows.get(MAX_PAYLINES) {
        bail!(sheet.create_error(get_first_cell(row), format_args!("exceeds the limit of {MAX_PAYLINES} paylines")));
    }
    let has_labels = first_row.len() == reel_count + 1 && rows.iter().map(|row| &get_first_cell(row).text).all_unique();
    let mut cells = Vec::new();
    for row in &rows {
        let line = row.values().skip(usize::from(has_labels)).collect_vec();
        if line.len() != reel_count {
            let message = format!("the payline has {} cells, but there are {reel_count} reels", line.len());
            bail!(sheet.create_error(get_first_cell(row), message));
        }
        for cell in line {
            let number = cell.parse_integer().ok_or_else(|| sheet.create_error(cell, "expected a row number"))?;
            cells.push((number, cell));
        }
    }
    let find_outlier = |top: i64| cells.iter().find(|(number, _)| !(top..top + row_count as i64).contains(number));
    let candidates = top_row.map_or(-1..=1, |top| top..=top);
    let top = match candidates.clone().filter(|top| find_outlier(*top).is_none()).collect_vec()[..] {
        [top] => top,
        [] => {
            let min_number = cells.iter().map(|(number, _)| *number).min().unwrap_or(0);
            let top = min_number.clamp(*candidates.start(), *candidates.end());
            let message = format!("is outside the {row_count} rows that start at {top}; check --rows and --top-row");
            bail!(sheet.create_error(find_outlier(top).unwrap_or(&cells[0]).1, message));
        }
        ref tops => {
            let message = format!("the top row may be {}; give --top-row", tops.iter().join(" or "));
            bail!(sheet.create_error(cells[0].1, message));
        }
    };
    Ok(cells.chunks(reel_count).map(|line| line.iter().map(|(number, _)| number - top).collect()).collect())
}

/// Returns `line_count` paylines that move by at most one row between reels: straight ones, then symmetric ones.
pub fn generate_paylines(line_count: usize, reel_count: usize, row_count: usize) -> Result<Vec<Vec<i64>>> {
    let last_row = row_count as i64 - 1;
    let extend_line = |line: Vec<i64>| {
        let row = line[line.len() - 1];
        ((row - 1).max(0)..=(row + 1).min(last_row)).map(move |next_row| [&line[..], &[next_row]].concat())
    };
    let mut lines = (0..=last_row).map(|row| vec![row]).collect_vec();
    for _ in 1..reel_count {
        lines = lines.into_iter().flat_map(extend_line).collect();
    }
    ensure!(
        line_count <= lines.len(),
        "--lines is {line_count}, but only {} can be generated for {reel_count} reels and {row_count} rows; give --paylines",
        lines.len()
    );
    lines.sort_by_cached_key(|line| {
        let span = line.iter().max().unwrap_or(&0) - line.iter().min().unwrap_or(&0);
        let is_mirrored = line.iter().eq(line.iter().rev());
        let is_point_symmetric = line.iter().zip(line.iter().rev()).all(|(left, right)| left + right == last_row);
        let center_distance = if span == 0 { (2 * line[0] - last_row).abs() } else { 0 };
        (span > 0, !is_mirrored && !is_point_symmetric, Reverse(span), !is_mirrored, center_distance)
    });
    lines.truncate(line_count);
    Ok(lines)
}
