//! Locates the paytable in a sheet. It has a row for each symbol, a column for each symbol, a row for each pay, or a
//! row for each combination.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Result, bail};
use itertools::Itertools;
use minislots::games::reel_slots::definition::limits::{MAX_PAYTABLE_ENTRIES, MAX_REELS, MAX_ROWS};

use super::cell::Cell;
use super::sheet::{Row, Sheet, get_first_cell, list_used_columns};
use super::symbols::SymbolNames;

const COUNT_WORDS: [&str; 7] = ["count", "kind", "length", "match", "oak", "num", "anzahl"];
const PAY_WORDS: [&str; 8] = ["pay", "prize", "win", "award", "value", "multipl", "amount", "gewinn"];
/// In a combination, these ignore the reel.
const WILDCARDS: [&str; 4] = ["any", "*", "x", "xx"];
const HEADER_ADVICE: &str = "add a header such as Symbol,3,4,5 or Symbol,Count,Pay";

/// Pays are in hundredths.
#[derive(Default)]
pub struct Paytable {
    /// For each symbol in file order, the pay by count.
    pub symbol_pays: Vec<(String, BTreeMap<usize, u64>)>,
    /// The pay, and the accepted symbols on each reel: none if the reel is ignored.
    pub combinations: Vec<(u64, Vec<Vec<String>>)>,
}

pub fn read_paytable(sheet: &mut Sheet, names: &SymbolNames, reel_count: usize, row_count: usize) -> Result<Paytable> {
    let is_symbol = |cell: &Cell| !cell.is_numeric() && !cell.is_dash() && names.find_name(&cell.text).is_some();
    let is_combination = |row: &&Row| {
        let is_pattern = |cell: &&Cell| is_symbol(cell) || WILDCARDS.contains(&cell.text.as_str());
        row.values().filter(is_pattern).count() >= 3 && row.values().any(Cell::is_numeric)
    };
    let has_combinations = match sheet.rows.iter().filter(is_combination).collect_vec()[..] {
        // A single such row without a repeated symbol is a header of symbols.
        [row] => !row.values().map(|cell| &cell.text).all_unique(),
        ref rows => !rows.is_empty(),
    };
    let symbol_counts = sheet.rows.iter().map(|row| row.values().filter(|cell| is_symbol(cell)).count());
    if !has_combinations && symbol_counts.filter(|count| *count > 0).exactly_one().is_ok_and(|count| count > 1) {
        sheet.transpose_cells();
    }
    let mut reader =
        PaytableReader { sheet, names, reel_count, row_count, paytable: Paytable::default(), pay_count: 0 };
    if has_combinations { reader.read_combinations() } else { reader.read_symbol_pays() }?;
    if reader.pay_count == 0 {
        bail!(sheet.create_error(get_first_cell(&sheet.rows[0]), "the paytable has no pay above 0"));
    }
    Ok(reader.paytable)
}

/// Where the count of a pay is stated.
enum Layout {
    /// The count and the column index of each pay.
    ColumnPerCount(Vec<(usize, usize)>),
    RowPerPay {
        count_column: usize,
        pay_column: usize,
    },
}

struct PaytableReader<'a> {
    sheet: &'a Sheet,
    names: &'a SymbolNames,
    reel_count: usize,
    row_count: usize,
    paytable: Paytable,
    pay_count: usize,
}

impl PaytableReader<'_> {
    fn find_symbol(&self, row: &Row, column: usize) -> Option<&str> {
        self.names.find_name(&row.get(&column).filter(|cell| !cell.is_dash())?.text)
    }

    fn read_pay(&mut self, cell: &Cell) -> Result<u64> {
        let pay = cell.parse_pay(self.sheet.delimiter).map_err(|message| self.sheet.create_error(cell, message))?;
        self.pay_count += usize::from(pay > 0);
        if self.pay_count > MAX_PAYTABLE_ENTRIES {
            bail!(self.sheet.create_error(cell, format_args!("exceeds the limit of {MAX_PAYTABLE_ENTRIES} pays")));
        }
        Ok(pay)
    }

    /// The column with the most distinct symbols. A number such as 10 may be a pay instead, so it weighs less.
    fn find_symbol_column(&self) -> Result<usize> {
        let cells = self.sheet.rows.iter().flatten().filter(|(_, cell)| !cell.is_dash());
        let symbol_cells = cells.filter(|(_, cell)| self.names.find_name(&cell.text).is_some());
        let weights = (symbol_cells.unique_by(|(column, cell)| (**column, &cell.text)))
            .map(|(column, cell)| (*column, if cell.is_numeric() { 1 } else { 4 }));
        let best = weights.into_grouping_map().sum().into_iter().min_by_key(|(column, weight)| (-weight, *column));
        let Some((column, _)) = best else {
            let message = "no cell of the paytable names a symbol of the reel strips";
            bail!(self.sheet.create_error(get_first_cell(&self.sheet.rows[0]), message));
        };
        Ok(column)
    }

    fn read_symbol_pays(&mut self) -> Result<()> {
        let (sheet, symbol_column) = (self.sheet, self.find_symbol_column()?);
        let has_number = |row: &Row| row.iter().any(|(column, cell)| *column != symbol_column && cell.is_numeric());
        let is_data = |row: &Row| self.find_symbol(row, symbol_column).is_some() && has_number(row);
        let Some(data_index) = sheet.rows.iter().position(is_data) else {
            bail!(sheet.create_error(get_first_cell(&sheet.rows[0]), "no row of the paytable has a symbol and a pay"));
        };
        let header = self.find_header(&sheet.rows[..data_index], symbol_column)?;
        let first_index = header.as_ref().map_or(0, |(index, _)| index + 1);
        let is_pay_row = |(index, row): &(usize, &Row)| match self.find_symbol(row, symbol_column) {
            Some(_) => *index >= data_index,
            None => has_number(row) && !get_first_cell(row).is_total_label(),
        };
        let rows = sheet.rows.iter().enumerate().skip(first_index).filter(is_pay_row).map(|(_, row)| row.clone());
        let rows = rows.collect_vec();
        let resolve_symbol = |row| {
            let cell = sheet.locate_cell(row, symbol_column);
            self.names.resolve_name(sheet, &cell, &cell.text).map(str::to_owned)
        };
        let symbols: Vec<String> = rows.iter().map(resolve_symbol).try_collect()?;
        let layout = match header {
            Some((index, layout)) => {
                self.check_unused_columns(&sheet.rows[index], &rows, symbol_column, &layout).map(|()| layout)?
            }
            None => self.infer_layout(&rows, symbol_column)?,
        };
        for (row, symbol) in rows.iter().zip(symbols) {
            match &layout {
                Layout::ColumnPerCount(columns) => {
                    for (count, cell) in columns.iter().filter_map(|(count, column)| Some((*count, row.get(column)?))) {
                        self.add_pay(&symbol, count, cell)?;
                    }
                }
                Layout::RowPerPay { count_column, pay_column } => {
                    let count_cell = sheet.locate_cell(row, *count_column);
                    let Some((_, count)) = count_cell.parse_label().filter(|_| !count_cell.text.starts_with('-'))
                    else {
                        bail!(sheet.create_error(&count_cell, "expected a count, such as 3"));
                    };
                    self.add_pay(&symbol, count, &sheet.locate_cell(row, *pay_column))?;
                }
            }
        }
        Ok(())
    }

    /// Returns the index of the header among `rows`, which precede the first pay, and the layout that it states.
    fn find_header(&self, rows: &[Row], symbol_column: usize) -> Result<Option<(usize, Layout)>> {
        let mut best: Option<(usize, Vec<(usize, usize)>)> = None;
        for (index, row) in rows.iter().enumerate() {
            let headings = || row.iter().filter(|(column, _)| **column != symbol_column);
            let find_column = |words, excluded_column| {
                let is_match = |cell: &Cell| cell.has_word_prefix(words) && cell.parse_label().is_none();
                headings().find(|(column, cell)| **column != excluded_column && is_match(cell)).map(|entry| *entry.0)
            };
            let labels = headings().filter_map(|(column, cell)| Some((cell.parse_label()?.1, *column))).sorted();
            let labels = labels.collect_vec();
            if labels.len() < 2
                && let Some(count_column) = find_column(&COUNT_WORDS[..], symbol_column)
                && let Some(pay_column) = find_column(&PAY_WORDS[..], count_column)
            {
                return Ok(Some((index, Layout::RowPerPay { count_column, pay_column })));
            }
            let is_consecutive = labels.iter().tuple_windows().all(|(left, right)| right.0 - left.0 <= 1);
            let is_in_range = labels.iter().all(|(count, _)| (1..=MAX_REELS * MAX_ROWS).contains(count));
            if is_consecutive && is_in_range && labels.len() > best.as_ref().map_or(0, |(_, labels)| labels.len()) {
                best = Some((index, labels));
            }
        }
        let Some((index, labels)) = best else { return Ok(None) };
        if let Some((_, (count, column))) = labels.iter().tuple_windows().find(|(left, right)| left.0 == right.0) {
            let message = format!("is a second column for the count {count}; keep only the pays");
            bail!(self.sheet.create_error(&rows[index][column], message));
        }
        Ok(Some((index, Layout::ColumnPerCount(labels))))
    }

    /// Checks the numbers that `layout` does not read. One without a heading indicates a shifted row.
    fn check_unused_columns(&self, header: &Row, rows: &[Row], symbol_column: usize, layout: &Layout) -> Result<()> {
        let is_used = |column: usize| match layout {
            Layout::ColumnPerCount(columns) => columns.iter().any(|(_, other)| *other == column),
            Layout::RowPerPay { count_column, pay_column } => column == *count_column || column == *pay_column,
        };
        let cells = rows.iter().flatten().filter(|(column, cell)| **column != symbol_column && cell.is_numeric());
        for (column, cell) in cells.filter(|(column, _)| !is_used(**column)).unique_by(|(column, _)| **column) {
            match header.get(column) {
                Some(heading) => self.sheet.print_note(heading, "the numbers in this column are ignored"),
                None if *column < symbol_column => {}
                None => bail!(self.sheet.create_error(cell, "the number is in a column without a heading")),
            }
        }
        Ok(())
    }

    fn infer_layout(&self, rows: &[Row], symbol_column: usize) -> Result<Layout> {
        let sheet = self.sheet;
        let number_cells = rows.iter().flatten().filter(|(_, cell)| cell.is_numeric());
        let columns = number_cells.map(|(column, _)| *column).filter(|column| *column != symbol_column);
        let columns = columns.sorted().dedup().collect_vec();
        let create_error = |row, column, cause| {
            sheet.create_error(&sheet.locate_cell(row, column), format_args!("{cause}; {HEADER_ADVICE}"))
        };
        if let [count_column, pay_column] = columns[..] {
            let counts: Option<HashSet<_>> = rows.iter().map(|row| row.get(&count_column)?.parse_integer()).collect();
            let is_count = |count: &i64| (1..=self.reel_count as i64).contains(count);
            if !rows.iter().map(|row| &row[&symbol_column].text).all_unique() || count_column < symbol_column {
                return Ok(Layout::RowPerPay { count_column, pay_column });
            } else if counts.is_some_and(|counts| counts.iter().all(is_count)) {
                return Err(create_error(&rows[0], count_column, "may be a count or a pay"));
            }
        }
        let (first_column, last_column) = (columns[0], columns[columns.len() - 1]);
        if first_column < symbol_column || last_column - first_column >= self.reel_count {
            return Err(create_error(&rows[0], first_column, "the count that this column pays for is unknown"));
        }
        // A longer run pays more, which gives the direction.
        let list_pays = |row: &Row| {
            let pays = columns.iter().filter_map(|column| row.get(column)?.parse_pay(sheet.delimiter).ok());
            pays.filter(|pay| *pay > 0).collect_vec()
        };
        let descending_row = rows.iter().find(|row| !list_pays(row).is_sorted());
        let has_ascending_row = rows.iter().any(|row| !list_pays(row).iter().rev().is_sorted());
        if columns.len() > 1 && descending_row.is_some() == has_ascending_row {
            let cause = "the pays neither rise nor fall from column to column in every row, so the counts are unknown";
            return Err(create_error(descending_row.unwrap_or(&rows[0]), first_column, cause));
        }
        let get_count = |column| match descending_row {
            Some(_) => self.reel_count - (column - first_column),
            None => self.reel_count - (last_column - column),
        };
        let counts = (first_column..=last_column).map(get_count).join(", ");
        let message = format!("without a header, the pay columns are read as the counts {counts}");
        sheet.print_note(&sheet.locate_cell(&rows[0], first_column), message);
        Ok(Layout::ColumnPerCount((first_column..=last_column).map(|column| (get_count(column), column)).collect()))
    }

    fn add_pay(&mut self, symbol: &str, count: usize, cell: &Cell) -> Result<()> {
        let pay = self.read_pay(cell)?;
        let max_count = self.reel_count * if symbol == "scatter" { self.row_count } else { 1 };
        if pay == 0 {
            return Ok(());
        } else if !(1..=max_count).contains(&count) {
            let message = format!("pays for {count} of {symbol:?}, but the count must be from 1 to {max_count}");
            bail!(self.sheet.create_error(cell, message));
        }
        let entries = &mut self.paytable.symbol_pays;
        let index = entries.iter().position(|(name, _)| name == symbol).unwrap_or_else(|| {
            entries.push((symbol.to_owned(), BTreeMap::new()));
            entries.len() - 1
        });
        if entries[index].1.insert(count, pay).is_some() {
            bail!(self.sheet.create_error(cell, format_args!("is a second pay for {count} of {symbol:?}")));
        }
        Ok(())
    }

    fn read_combinations(&mut self) -> Result<()> {
        let (sheet, names) = (self.sheet, self.names);
        let has_symbol =
            |row: &Row| row.values().any(|cell| !cell.is_numeric() && names.find_name(&cell.text).is_some());
        let is_combination = |row: &&Row| {
            let is_label = |cell: &Cell| cell.has_word_prefix(&PAY_WORDS) || cell.is_total_label();
            row.values().any(Cell::is_numeric) && (has_symbol(row) || !row.values().any(is_label))
        };
        let rows = sheet.rows.iter().filter(is_combination).cloned().collect_vec();
        let mut columns = list_used_columns(&rows);
        let is_pay_column = |column: &usize| rows.iter().all(|row| row.get(column).is_none_or(Cell::is_numeric));
        let pay_columns = columns.iter().copied().filter(is_pay_column).collect_vec();
        let (&[pay_column], true) = (&pay_columns[..], columns.len() == self.reel_count + 1) else {
            let cell = sheet.locate_cell(&rows[0], columns[columns.len() - 1]);
            let message = format!("a combination has a column for each of the {} reels, and one pay", self.reel_count);
            bail!(sheet.create_error(&cell, message));
        };
        columns.retain(|column| *column != pay_column);
        for row in &rows {
            let read_pattern = |column: &usize| {
                let cell = sheet.locate_cell(row, *column);
                match names.find_name(&cell.text) {
                    Some(_) if cell.is_dash() => {
                        bail!(sheet.create_error(&cell, "may be a blank stop or any symbol; write blank or any"))
                    }
                    Some(name) => Ok(vec![name.to_owned()]),
                    None if cell.is_dash() || WILDCARDS.contains(&cell.text.as_str()) => Ok(Vec::new()),
                    None => (cell.text.split(['|', '/']))
                        .map(|text| names.resolve_name(sheet, &cell, text.trim()).map(str::to_owned))
                        .collect(),
                }
            };
            let patterns = columns.iter().map(read_pattern).try_collect()?;
            let pay = self.read_pay(&sheet.locate_cell(row, pay_column))?;
            self.paytable.combinations.extend((pay > 0).then_some((pay, patterns)));
        }
        Ok(())
    }
}
