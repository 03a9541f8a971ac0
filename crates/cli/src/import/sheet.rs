//! Reads a CSV file into a sparse grid: decoding, the delimiter and row numbers.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use encoding_rs::Encoding;
use itertools::Itertools;

use super::cell::{Cell, normalize_text};

/// The largest machine takes 1 MB in UTF-16.
const MAX_FILE_BYTES: u64 = 2 << 20;
/// The largest machine has 8,000 stops.
const MAX_CELL_COUNT: usize = 50_000;
/// In order of precedence: a file with semicolons or tabs may also have a decimal comma in every row.
const DELIMITERS: [u8; 3] = *b"\t;,";
const DELIMITER_SAMPLE_ROW_COUNT: usize = 200;

/// The non-empty cells of a row, by column index; never empty.
pub type Row = BTreeMap<usize, Cell>;

pub struct Sheet {
    path: PathBuf,
    pub delimiter: u8,
    /// Excludes empty rows and comments.
    pub rows: Vec<Row>,
    is_transposed: bool,
}

impl Sheet {
    /// A byte-order mark overrides `encoding`.
    pub fn read_file(path: &Path, encoding: &'static Encoding) -> Result<Self> {
        let name = path.display();
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read {name}"))?;
        ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, "{name} is larger than the limit of {} MB", MAX_FILE_BYTES >> 20);
        let (text, encoding, has_decoding_errors) = encoding.decode(&bytes);
        ensure!(
            !text.contains('\0'),
            "{name} has NUL bytes, so it is not {} text. Save a workbook's sheet as CSV; for UTF-16 without a byte-order mark, give --encoding utf-16le",
            encoding.name()
        );
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut sheet =
            Self { path: path.to_owned(), delimiter: detect_delimiter(&text), rows: Vec::new(), is_transposed: false };
        sheet.parse_rows(&text)?;
        ensure!(!sheet.rows.is_empty(), "{name} has no data");
        if has_decoding_errors && let Some(cell) = sheet.iter_cells().find(|cell| cell.text.contains('\u{fffd}')) {
            let advice = "save the file as CSV UTF-8, or give its encoding, such as --encoding windows-1252";
            bail!(sheet.create_error(cell, format_args!("the text is not {}; {advice}", encoding.name())));
        }
        Ok(sheet)
    }

    fn parse_rows(&mut self, text: &str) -> Result<()> {
        let (mut reader, mut record) = (create_reader(text, self.delimiter), csv::StringRecord::new());
        let (mut row_number, mut cell_count) = (0, 0);
        loop {
            // The reader skips empty lines, which a spreadsheet counts as rows.
            let remainder = &text.as_bytes()[reader.position().byte() as usize..];
            row_number += 1 + remainder.iter().take_while(|byte| **byte == b'\n').count();
            if !reader.read_record(&mut record)? {
                return Ok(());
            }
            if is_comment(&record) {
                continue;
            }
            let mut row = Row::new();
            for (index, field) in record.iter().enumerate().filter(|(_, field)| !field.is_empty()) {
                let cell = Cell { row_number, column_number: index + 1, text: normalize_text(field) };
                if cell.text.is_empty() {
                    continue;
                }
                cell_count += 1;
                if cell_count > MAX_CELL_COUNT {
                    bail!(self.create_error(&cell, format_args!("exceeds the limit of {MAX_CELL_COUNT} cells")));
                }
                row.insert(index, cell);
            }
            self.rows.extend(Some(row).filter(|row| !row.is_empty()));
        }
    }

    pub fn iter_cells(&self) -> impl Iterator<Item = &Cell> {
        self.rows.iter().flat_map(Row::values)
    }

    /// Swaps rows and columns.
    pub fn transpose_cells(&mut self) {
        let mut columns = BTreeMap::<usize, Row>::new();
        for cell in std::mem::take(&mut self.rows).into_iter().flat_map(Row::into_values) {
            columns.entry(cell.column_number).or_default().insert(cell.row_number - 1, cell);
        }
        (self.rows, self.is_transposed) = (columns.into_values().collect(), true);
    }

    /// Returns the cell of `row` at `column_index`, even if it is empty.
    pub fn locate_cell(&self, row: &Row, column_index: usize) -> Cell {
        let sibling = get_first_cell(row);
        let (row_number, column_number) = match self.is_transposed {
            true => (column_index + 1, sibling.column_number),
            false => (sibling.row_number, column_index + 1),
        };
        row.get(&column_index).cloned().unwrap_or(Cell { row_number, column_number, text: String::new() })
    }

    pub fn create_error(&self, cell: &Cell, message: impl Display) -> Error {
        anyhow!("{}: {cell}: {message}", self.path.display())
    }

    /// Reports an assumption about `cell` on stderr.
    pub fn print_note(&self, cell: &Cell, message: impl Display) {
        eprintln!("note: {}", self.create_error(cell, message));
    }
}

pub fn get_first_cell(row: &Row) -> &Cell {
    row.values().next().expect("a row has at least one cell")
}

/// The indices of the columns that have a cell in `rows`, in ascending order.
pub fn list_used_columns(rows: &[Row]) -> Vec<usize> {
    rows.iter().flat_map(Row::keys).copied().sorted_unstable().dedup().collect()
}

/// Whether `record` is a `# comment`, or Excel's `sep=` line. A heading such as `# of a kind` has other fields.
fn is_comment(record: &csv::StringRecord) -> bool {
    record[0].starts_with("sep=") || record[0].starts_with("# ") && record.iter().skip(1).all(str::is_empty)
}

fn create_reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes())
}

/// Selects the first delimiter that splits more than half as many rows as the most frequent one.
fn detect_delimiter(text: &str) -> u8 {
    let split_row_counts = DELIMITERS.map(|delimiter| {
        let records = create_reader(text, delimiter).into_byte_records().flatten().take(DELIMITER_SAMPLE_ROW_COUNT);
        records.filter(|record| record.iter().filter(|field| !field.trim_ascii().is_empty()).nth(1).is_some()).count()
    });
    let max_count = split_row_counts.into_iter().max().unwrap_or(0);
    split_row_counts.iter().position(|count| count * 2 > max_count).map_or(b',', |index| DELIMITERS[index])
}
