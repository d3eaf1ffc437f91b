//! One part: the stored table of one piece of a job.

use super::csv_rows::{Apostrophes, CsvRows};
use super::json_rows::{JsonRows, is_json_lines};
use super::row::{PartCell, PartRow, RowReader};
use super::stream::PartStream;
use crate::error::{Error, Result};
use crate::input::Input;

/// A part whose header has been read.
pub struct Part<'a> {
    pub name: String,
    /// For each column, whether Parquet has stored it as numbers. It is empty for other formats.
    pub number_columns: Vec<bool>,
    rows: Box<dyn RowReader + 'a>,
    /// The first row, if [`Self::has_rows`] has read it.
    first_row: Option<PartRow>,
}

impl<'a> Part<'a> {
    /// Finds the part's format, and reads its header. `apostrophes` matters only for CSV.
    pub fn open(input: Input<'a>, apostrophes: Apostrophes) -> Result<Self> {
        let name = input.name.clone();
        let sample = input.sample_text();
        let number_columns = input.number_columns();
        let stream = PartStream::new(name.clone(), Box::new(input.into_stream()));
        let rows: Box<dyn RowReader> = if is_json_lines(&sample) {
            Box::new(JsonRows::open(stream)?)
        } else {
            Box::new(CsvRows::open(stream, delimiter_of(&sample), apostrophes)?)
        };
        Ok(Self { name, number_columns, rows, first_row: None })
    }

    /// The names of the columns. There are none if the part is empty.
    pub fn header(&self) -> &[String] {
        self.rows.header()
    }

    pub fn has_rows(&mut self) -> Result<bool> {
        self.first_row = self.next_row()?;
        Ok(self.first_row.is_some())
    }

    fn next_row(&mut self) -> Result<Option<PartRow>> {
        if self.first_row.is_some() { Ok(self.first_row.take()) } else { self.rows.next_row() }
    }

    /// Calls `add` with each row, which has a cell for every column, and returns the number of rows. An error of `add`
    /// is given the row's file and line.
    pub fn for_each_row(mut self, add: &mut dyn FnMut(&[PartCell]) -> Result<()>) -> Result<u64> {
        let mut rows = 0;
        while let Some(PartRow { line, mut cells }) = self.next_row()? {
            for (cell, &is_number) in cells.iter_mut().zip(&self.number_columns) {
                cell.is_number = is_number;
            }
            let added = if cells.len() == self.header().len() {
                add(&cells)
            } else {
                Err(Error::unrecognised("the row does not have the header's columns; is the file cut short?"))
            };
            added.map_err(|error| error.at(&format!("{}:{line}", self.name)))?;
            rows += 1;
        }
        Ok(rows)
    }
}

/// A spreadsheet may have saved a part again with semicolons or tabs. The delimiter is what stands before the last
/// column of a known table, or else before the `share` of a count table.
fn delimiter_of(sample: &str) -> u8 {
    let header = sample.lines().next().unwrap_or_default();
    let before_last = ["tied", "accuracy", "max", "count"].iter().find_map(|name| header.strip_suffix(name));
    let before_name = before_last.or(header.rsplit_once("share").map(|(before, _)| before)).unwrap_or_default();
    before_name.bytes().last().filter(|byte| b";\t".contains(byte)).unwrap_or(b',')
}
