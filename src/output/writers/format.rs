//! The formats that a file can be written in.

use super::csv::Csv;
use super::json_lines::JsonLines;
use super::parquet::Parquet;
use super::table::Table;
use super::writer::Writer;
use crate::output::destination::Destination;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Csv,
    JsonLines,
    Table,
    Parquet,
}

impl Format {
    /// With `raw`, CSV has no apostrophe before text that a spreadsheet would run.
    pub fn writer<'a>(self, destination: &'a Destination, raw: bool) -> Box<dyn Writer + 'a> {
        match self {
            Self::Csv => Box::new(Csv::new(destination, raw)),
            Self::JsonLines => Box::new(JsonLines(destination)),
            Self::Table => Box::new(Table::new(destination)),
            Self::Parquet => Box::new(Parquet::new(destination)),
        }
    }
}
