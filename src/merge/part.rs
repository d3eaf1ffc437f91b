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
        Ok(Self { name, number_columns, rows })
    }

    /// The names of the columns. There are none if the part is empty.
    pub fn header(&self) -> &[String] {
        self.rows.header()
    }

    /// Calls `add` with each row, which has a cell for every column, and returns the number of rows. An error of `add`
    /// is given the row's file and line.
    pub fn for_each_row(mut self, add: &mut dyn FnMut(&[PartCell]) -> Result<()>) -> Result<u64> {
        let mut rows = 0;
        while let Some(PartRow { line, mut cells }) = self.rows.next_row()? {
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

/// A spreadsheet may have saved a part again with semicolons or tabs. A count table has a column `share` and a bingo
/// summary ends with `tied`, so the delimiter is what stands before that name.
fn delimiter_of(sample: &str) -> u8 {
    let header = sample.lines().next().unwrap_or_default();
    let before_name = match header.rsplit_once("share") {
        Some((before, _)) => before,
        None => header.strip_suffix("tied").unwrap_or_default(),
    };
    before_name.bytes().last().filter(|byte| b";\t".contains(byte)).unwrap_or(b',')
}
