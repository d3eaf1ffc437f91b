//! The formats that a file can be written in.

use super::csv::CsvWriter;
use super::json_lines::JsonLinesWriter;
use super::parquet::ParquetWriter;
use super::table::TableWriter;
use super::writer::Writer;
use crate::output::destination::Destination;

/// What `--format` chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputFormat {
    Csv,
    JsonLines,
    /// Aligned columns, for people.
    Table,
    Parquet,
}

impl OutputFormat {
    /// With `raw`, CSV has no apostrophe before text that a spreadsheet would run.
    pub fn writer<'a>(self, destination: &'a Destination, raw: bool) -> Box<dyn Writer + 'a> {
        match self {
            Self::Csv => Box::new(CsvWriter { destination, guards_formulas: !raw }),
            Self::JsonLines => Box::new(JsonLinesWriter { destination }),
            Self::Table => Box::new(TableWriter::new(destination)),
            Self::Parquet => Box::new(ParquetWriter::new(destination)),
        }
    }
}
