//! Gathers the cells of a sheet, which may come in any order, and lays them out as CSV.

use std::ops::Range;

use calamine::{Data, Dimensions, ExcelDateTime};

use crate::error::{Error, ErrorKind, Result};
use crate::input::convert::calendar::{MICROS_PER_DAY, format_time};
use crate::input::convert::csv_text::{needs_quotes, push_quoted};
use crate::input::limits::{SHEET_CELL_LIMIT, WORKBOOK_LIMIT};

/// A spreadsheet keeps 15 digits. A longer number is written with an exponent, so that it is not taken for moves.
const MIN_INEXACT_NUMBER: f64 = 1e15;

const MICROS_PER_MILLI: i64 = 1000;

const NO_VALUES: &str =
    "some formulas have no stored value, and are read as empty; open the workbook in a spreadsheet and save it";
const ONLY_ZEROS: &str = "every formula has 0 for its stored value, as when a script has written them and computed \
                          none; open the workbook in a spreadsheet, recalculate it and save it";

/// The error for a workbook that is over a limit.
pub fn too_large(what: &str) -> Error {
    Error::new(ErrorKind::Limit, format!("{what}; save the sheet as CSV and pass that"))
}

fn too_much_text() -> Error {
    too_large("the sheet has more text than the limit of 512 MiB")
}

/// Where a cell is, counted from 0. Positions sort in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct CellPosition {
    pub row: u32,
    pub column: u32,
}

/// A cell that is not empty.
struct FilledCell {
    position: CellPosition,
    /// Where its text is in `SheetCells::text`.
    text: Range<u32>,
}

/// The cells of one sheet.
#[derive(Default)]
pub struct SheetCells {
    filled: Vec<FilledCell>,
    /// The text of all the filled cells, one after another.
    text: String,
    pub merged: Vec<Dimensions>,
    formulas: usize,
    /// A script that writes a formula does not compute it. openpyxl then stores no value, and XlsxWriter stores 0.
    formulas_without_value: usize,
    formulas_of_zero: usize,
}

impl SheetCells {
    pub fn filled_count(&self) -> usize {
        self.filled.len()
    }

    /// Whether the sheet has neither a value nor a formula.
    pub fn is_empty(&self) -> bool {
        self.filled.is_empty() && self.formulas == 0
    }

    /// Counts a formula that has this stored value.
    pub fn note_formula(&mut self, value: &Data) {
        self.formulas += 1;
        match value {
            Data::Empty => self.formulas_without_value += 1,
            Data::Int(0) | Data::Float(0.0) => self.formulas_of_zero += 1,
            _ => {}
        }
    }

    /// A warning if the formulas seem never to have been computed.
    pub fn formula_notice(&self) -> Option<&'static str> {
        if self.formulas_without_value > 0 {
            return Some(NO_VALUES);
        }
        (self.formulas > 0 && self.formulas_of_zero == self.formulas).then_some(ONLY_ZEROS)
    }

    pub fn add(&mut self, position: CellPosition, value: &Data) -> Result<()> {
        let start = self.text.len();
        self.text += &format_value(value);
        let end = self.text.len();
        if end as u64 > WORKBOOK_LIMIT {
            return Err(too_much_text());
        }
        if end > start {
            self.filled.push(FilledCell { position, text: start as u32..end as u32 });
        }
        Ok(())
    }

    /// Writes every row from the sheet's first, so that rows keep their numbers. The empty columns on the left are left
    /// out.
    pub fn into_csv(mut self) -> Result<Vec<u8>> {
        self.filled.sort_by_key(|cell| cell.position);
        let columns = self.filled.iter().map(|cell| cell.position.column);
        let left = columns.clone().min().unwrap_or(0);
        let right = columns.max().unwrap_or(0);
        let height = self.filled.last().map_or(0, |cell| u64::from(cell.position.row) + 1);
        let width = u64::from(right - left) + 1;
        if height * width > SHEET_CELL_LIMIT {
            return Err(too_large(
                "the sheet spans more than the limit of 100,000,000 cells, perhaps because of a stray one",
            ));
        }
        self.fill_merged_cells()?;
        let mut csv = Vec::new();
        let mut empty_rows = 0;
        let mut cells = self.filled.iter().peekable();
        for row in 0..height as u32 {
            let is_empty = cells.peek().is_none_or(|cell| cell.position.row > row);
            empty_rows = if is_empty { empty_rows + 1 } else { 0 };
            // One row of commas shows the reader what may be an empty record. A million more would only cost time.
            if empty_rows > 1 {
                csv.push(b'\n');
                continue;
            }
            for column in left..=right {
                let mut text: &[u8] = b"";
                // A sheet should not have a cell twice. If it does, the later one counts.
                while let Some(cell) = cells.next_if(|cell| cell.position == CellPosition { row, column }) {
                    text = &self.text.as_bytes()[cell.text.start as usize..cell.text.end as usize];
                }
                push_as_spreadsheet(text, &mut csv);
                csv.push(if column < right { b',' } else { b'\n' });
            }
        }
        Ok(csv)
    }

    /// Copies a cell that is merged with those below it into each of their rows, as a name beside several games is
    /// meant for all of them. An empty row stays empty, and a cell that is merged across columns is only a heading.
    fn fill_merged_cells(&mut self) -> Result<()> {
        let mut filled_rows: Vec<u32> = self.filled.iter().map(|cell| cell.position.row).collect();
        filled_rows.dedup();
        let mut copies = Vec::new();
        let mut text_length = self.text.len() as u64;
        for &Dimensions { start: (top, column), end: (bottom, right) } in &self.merged {
            let first = self.filled.binary_search_by_key(&CellPosition { row: top, column }, |cell| cell.position);
            let Ok(first) = first else { continue };
            if right != column {
                continue;
            }
            let text = &self.filled[first].text;
            let rows_below = &filled_rows[filled_rows.partition_point(|&row| row <= top)..];
            for &row in rows_below.iter().take_while(|&&row| row <= bottom) {
                text_length += (text.len() + size_of::<FilledCell>()) as u64;
                if text_length > WORKBOOK_LIMIT {
                    return Err(too_much_text());
                }
                copies.push(FilledCell { position: CellPosition { row, column }, text: text.clone() });
            }
        }
        self.filled.extend(copies);
        self.filled.sort_by_key(|cell| cell.position);
        Ok(())
    }
}

/// Appends a cell with only the quotes that a spreadsheet would give it, so that comments and padding in a sheet are
/// read as they are in a CSV file.
fn push_as_spreadsheet(cell: &[u8], csv: &mut Vec<u8>) {
    if cell.iter().any(|&byte| needs_quotes(byte)) {
        push_quoted(cell, csv);
    } else {
        csv.extend_from_slice(cell);
    }
}

fn format_value(value: &Data) -> String {
    match value {
        Data::Float(number) if number.abs() >= MIN_INEXACT_NUMBER => format!("{number:E}").replace('E', "E+"),
        Data::Bool(true) => "TRUE".to_owned(),
        Data::Bool(false) => "FALSE".to_owned(),
        Data::DateTime(moment) => format_date_time(moment),
        _ => value.to_string(),
    }
}

/// A spreadsheet stores a date, a time and a duration alike, as a number of days. Less than one day is a time.
fn format_date_time(moment: &ExcelDateTime) -> String {
    let days = moment.as_f64();
    if moment.is_duration() || days < 1.0 {
        let millis = (days * MICROS_PER_DAY as f64 / MICROS_PER_MILLI as f64).round() as i64;
        return format_time(millis * MICROS_PER_MILLI);
    }
    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
    let date = format!("{year:04}-{month:02}-{day:02}");
    let is_midnight = hour == 0 && minute == 0 && second == 0;
    if is_midnight { date } else { format!("{date} {hour:02}:{minute:02}:{second:02}") }
}
