//! Locates the reel strips in a sheet.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail};
use itertools::Itertools;
use minislots::games::reel_slots::definition::limits::{MAX_REELS, MAX_STOPS, MAX_SYMBOLS, REEL_COUNT_RANGE};

use super::cell::Cell;
use super::sheet::{Row, Sheet, get_first_cell, list_used_columns};

const REEL_WORDS: [&str; 2] = ["reel", "strip"];
const MIN_REELS: usize = *REEL_COUNT_RANGE.start();
const MAX_TITLE_ROWS: usize = 100;
const MAX_SYMBOL_BYTES: usize = 64;

/// The stops of one reel.
pub type Strip = Vec<Cell>;

/// `header_row_number` overrides the detection of the header; 0 states that there is none. `paytable` tells a symbol
/// with a single stop from a footer.
pub fn read_strips(sheet: &mut Sheet, header_row_number: Option<usize>, paytable: &Sheet) -> Result<Vec<Strip>> {
    if header_row_number.is_none() && has_strips_in_rows(sheet) {
        sheet.transpose_cells();
    }
    let reader = StripReader::new(sheet);
    let header_index = match header_row_number {
        None => reader.find_header()?,
        Some(0) => None,
        Some(number) => match sheet.rows.iter().position(|row| get_first_cell(row).row_number == number) {
            None => bail!("--header-row is {number}, but that row of the reel strips is empty"),
            index => index,
        },
    };
    let first_index = match header_index {
        Some(index) => index + 1,
        None => reader.skip_titles(header_row_number.is_some())?,
    };
    let mut rows = &sheet.rows[first_index..];
    if let [stops @ .., last] = rows
        && get_first_cell(last).is_total_label()
        && !reader.is_recurring(get_first_cell(last))
    {
        sheet.print_note(get_first_cell(last), "skipped as a totals row");
        rows = stops;
    }
    let header = header_index.map(|index| &sheet.rows[index]);
    if rows.is_empty() {
        bail!(sheet.create_error(get_first_cell(&sheet.rows[first_index.max(1) - 1]), "no stops follow this row"));
    }
    let columns = reader.select_columns(header, rows)?;
    let strips: Vec<Strip> = columns.iter().map(|column| reader.read_column(header, rows, *column)).try_collect()?;
    if let Some(cell) = strips.iter().flatten().unique_by(|cell| &cell.text).nth(MAX_SYMBOLS) {
        bail!(sheet.create_error(cell, format_args!("exceeds the limit of {MAX_SYMBOLS} different symbols")));
    }
    let last_row = &rows[rows.len() - 1];
    let last_stops = columns.iter().filter_map(|column| last_row.get(column)).collect_vec();
    let is_known = |cell: &&Cell| {
        reader.is_recurring(cell)
            || paytable.rows.iter().any(|row| get_first_cell(row).text == cell.text)
            || !cell.is_numeric() && paytable.iter_cells().any(|other| other.text == cell.text)
            || cell.has_word_prefix(&["wild", "scatter", "bonus", "blank"])
    };
    if let Some(cell) = last_stops.first().filter(|_| !last_stops.iter().any(is_known)) {
        let advice = "delete the row, or add the symbol to the paytable with a pay of 0";
        bail!(sheet.create_error(cell, format_args!("may be a stop or a footer, as no other row has it; {advice}")));
    }
    Ok(strips)
}

/// Whether each reel is a row: the rows have reel labels, or are too long to hold one stop of each reel.
fn has_strips_in_rows(sheet: &Sheet) -> bool {
    let is_reel_label = |cell: &Cell| cell.has_word_prefix(&REEL_WORDS) && cell.parse_label().is_some();
    let long_row_count = sheet.rows.iter().filter(|row| row.len() > MAX_REELS + 1).count();
    let has_header = sheet.rows.iter().any(|row| row.values().filter(|cell| is_reel_label(cell)).count() > 1);
    !has_header
        && (sheet.rows.iter().filter(|row| is_reel_label(get_first_cell(row))).count() >= MIN_REELS
            || long_row_count >= MIN_REELS && sheet.rows.len() <= MAX_REELS + 1)
}

/// The groups of cells in `row` that differ only in their number, such as `reel 1` to `reel 5`, largest first. An
/// element is that number and the column index.
fn group_labels(row: &Row) -> Vec<Vec<(usize, usize)>> {
    let labels = row.iter().filter_map(|(column, cell)| cell.parse_label().map(|(stem, n)| (stem, (n, *column))));
    let groups = labels.into_group_map().into_values().filter(|group| group.len() >= MIN_REELS);
    groups.sorted_by_key(|group| (usize::MAX - group.len(), group[0].1)).collect()
}

/// Whether `column` numbers `rows` consecutively, from 0 or 1.
fn is_index_column(rows: &[Row], column: usize) -> bool {
    let has_number = |row: &Row, number| row.get(&column).and_then(Cell::parse_integer) == Some(number);
    rows.len() > 1 && (0..=1).any(|first| rows.iter().zip(first..).all(|(row, number)| has_number(row, number)))
}

struct StripReader<'a> {
    sheet: &'a Sheet,
    /// The number of rows that contain each text. A symbol recurs; a title or a heading does not.
    row_counts: HashMap<&'a str, usize>,
}

impl<'a> StripReader<'a> {
    fn new(sheet: &'a Sheet) -> Self {
        let texts = sheet.rows.iter().flat_map(|row| row.values().map(|cell| cell.text.as_str()).unique());
        Self { sheet, row_counts: texts.counts() }
    }

    fn is_recurring(&self, cell: &Cell) -> bool {
        self.row_counts[cell.text.as_str()] > 1
    }

    fn find_header(&self) -> Result<Option<usize>> {
        for (index, row) in self.sheet.rows.iter().enumerate().take(MAX_TITLE_ROWS) {
            if row.values().filter(|cell| cell.has_word_prefix(&REEL_WORDS)).count() >= MIN_REELS {
                return Ok(Some(index));
            }
            let rows_below = &self.sheet.rows[index + 1..];
            if let Some(labels) = group_labels(row).first()
                && labels[0].0 <= 1
                && labels.iter().tuple_windows().all(|(left, right)| left.0 + 1 == right.0)
            {
                let first_label = &row[&labels[0].1];
                let is_label = |cell: &Cell| labels.iter().any(|(_, column)| row[column].text == cell.text);
                let mut stops =
                    labels.iter().flat_map(|(_, column)| rows_below.iter().filter_map(|row| row.get(column)));
                if !stops.any(is_label) {
                    return Ok(Some(index));
                } else if first_label.is_numeric() {
                    bail!(self.create_header_error(first_label));
                }
            }
            if row.values().filter(|cell| self.is_recurring(cell)).count() >= MIN_REELS {
                break;
            }
        }
        Ok(None)
    }

    fn create_header_error(&self, cell: &Cell) -> anyhow::Error {
        let advice = format!("give --header-row {} for a header, or --header-row 0 for stops", cell.row_number);
        self.sheet.create_error(cell, format_args!("this row may be a header or the first stops; {advice}"))
    }

    /// Returns the index of the first row of stops in a sheet without a header.
    fn skip_titles(&self, is_header_excluded: bool) -> Result<usize> {
        for (index, row) in self.sheet.rows.iter().enumerate() {
            let recurring_count = row.values().filter(|cell| self.is_recurring(cell)).count();
            let has_symbol = row.values().any(|cell| self.is_recurring(cell) && !cell.is_numeric());
            if row.len() >= MIN_REELS && recurring_count * 3 < row.len() && !is_header_excluded {
                bail!(self.create_header_error(get_first_cell(row)));
            } else if row.len() >= MIN_REELS || recurring_count == row.len() || has_symbol {
                return Ok(index);
            }
        }
        let advice = "separated by commas, semicolons or tabs";
        let message = format!("expected {MIN_REELS} to {MAX_REELS} columns, one for each reel, {advice}");
        bail!(self.sheet.create_error(get_first_cell(&self.sheet.rows[0]), message))
    }

    /// Returns the column index of each reel.
    fn select_columns(&self, header: Option<&Row>, rows: &[Row]) -> Result<Vec<usize>> {
        let sheet = self.sheet;
        let first_row = header.unwrap_or(&rows[0]);
        if let Some(cell) = header.and_then(|row| row.values().find(|cell| cell.has_word_prefix(&["weight"]))) {
            bail!(sheet.create_error(cell, "all stops are equally likely; repeat a stop instead of weighting it"));
        }
        let columns = match header.map(group_labels).as_deref() {
            Some([labels]) => self.select_labeled_columns(first_row, labels, rows)?,
            Some([_, labels, ..]) => {
                bail!(sheet.create_error(&first_row[&labels[0].1], "starts a second set of reels; keep one in a file"))
            }
            _ => self.select_unlabeled_columns(first_row, rows, header.is_some())?,
        };
        if !REEL_COUNT_RANGE.contains(&columns.len()) {
            let cell = sheet.locate_cell(first_row, *columns.get(MAX_REELS).or(columns.last()).unwrap_or(&0));
            let message = format!("found {} reels, but a machine has {MIN_REELS} to {MAX_REELS}", columns.len());
            bail!(sheet.create_error(&cell, message));
        }
        Ok(columns)
    }

    fn select_labeled_columns(&self, header: &Row, labels: &[(usize, usize)], rows: &[Row]) -> Result<Vec<usize>> {
        let labels = labels.iter().sorted().collect_vec();
        for (expected_number, (number, column)) in (labels[0].0.min(1)..).zip(&labels) {
            if *number != expected_number {
                let message = format!("expected reel {expected_number}; each reel has exactly one column");
                bail!(self.sheet.create_error(&header[column], message));
            }
        }
        let columns = labels.iter().map(|(_, column)| *column).collect_vec();
        let reel_columns: HashSet<_> = columns.iter().collect();
        let (stops, other_cells): (Vec<_>, Vec<_>) =
            rows.iter().flatten().partition(|(column, _)| reel_columns.contains(column));
        let symbols: HashSet<_> = stops.iter().map(|(_, cell)| &cell.text).collect();
        for (column, cells) in other_cells.into_iter().into_group_map().into_iter().sorted_by_key(|entry| entry.0) {
            // A legend lists each symbol once, whereas a strip repeats some.
            let symbol_cells = cells.iter().filter(|cell| !cell.is_numeric() && symbols.contains(&cell.text));
            if symbol_cells.clone().count() * 2 > cells.len() && !symbol_cells.map(|cell| &cell.text).all_unique() {
                let message =
                    "the column holds symbols, but has no reel heading; name it like the others, or delete it";
                bail!(self.sheet.create_error(&self.sheet.locate_cell(header, *column), message));
            }
        }
        Ok(columns)
    }

    fn select_unlabeled_columns(&self, first_row: &Row, rows: &[Row], has_header: bool) -> Result<Vec<usize>> {
        let mut columns = list_used_columns(rows);
        if is_index_column(rows, columns[0]) {
            columns.remove(0);
        }
        if columns.len() > MAX_REELS + 1 {
            return Ok(columns);
        }
        let advice = "add a header with Reel 1, Reel 2 and so on above the reels";
        let min_step = columns.iter().tuple_windows().map(|(left, right)| right - left).min();
        if let Some((left, _)) = columns.iter().tuple_windows().find(|(left, right)| Some(*right - *left) > min_step) {
            let cell = self.sheet.locate_cell(first_row, left + 1);
            bail!(self.sheet.create_error(&cell, format_args!("the column is empty; delete it, or {advice}")));
        }
        let collect_texts = |column| rows.iter().filter_map(|row| Some(&row.get(column)?.text)).collect::<HashSet<_>>();
        let text_sets = columns.iter().map(collect_texts).collect_vec();
        for (column, texts) in columns.iter().zip(&text_sets).filter(|_| !has_header && columns.len() >= MIN_REELS) {
            if text_sets.iter().filter(|other| !other.is_disjoint(texts)).count() == 1 {
                let message = format!("the column shares no symbol with another, so it may not be a reel; {advice}");
                bail!(self.sheet.create_error(&self.sheet.locate_cell(first_row, *column), message));
            }
        }
        Ok(columns)
    }

    fn read_column(&self, header: Option<&Row>, rows: &[Row], column: usize) -> Result<Strip> {
        let (sheet, heading) = (self.sheet, header.and_then(|row| row.get(&column)));
        let stop_count = rows.iter().rposition(|row| row.contains_key(&column)).map_or(1, |index| index + 1);
        let read_stop = |(index, row): (usize, &Row)| {
            let cell = sheet.locate_cell(row, column);
            let message = if cell.text.is_empty() {
                "the cell is empty, but the reel needs a stop here; write blank for a blank stop".to_owned()
            } else if index == MAX_STOPS {
                format!("exceeds the limit of {MAX_STOPS} stops on a reel")
            } else if heading.is_some_and(|heading| heading.text == cell.text && !cell.is_numeric()) {
                "repeats the header; keep one set of reels in a file".to_owned()
            } else if cell.text.starts_with('#') && cell.text.ends_with(['!', '?', 'a']) {
                "is a spreadsheet error value".to_owned()
            } else if cell.text.len() > MAX_SYMBOL_BYTES || cell.text.contains(char::is_control) || cell.text == "*" {
                format!("a symbol's name is one line of up to {MAX_SYMBOL_BYTES} bytes, and is not *")
            } else {
                return Ok(cell);
            };
            Err(sheet.create_error(&cell, message))
        };
        rows[..stop_count].iter().enumerate().map(read_stop).collect()
    }
}
