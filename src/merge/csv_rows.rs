//! Reads a part that is CSV.

use std::io;

use csv::{ByteRecord, ErrorKind, ReaderBuilder};

use super::row::{MAX_HEADER_BYTES, PartCell, PartRow, RowReader, check_header_size};
use super::stream::PartStream;
use crate::error::Result;
use crate::text::unguarded_key;

/// What an apostrophe at the start of a cell means.
#[derive(Clone, Copy)]
pub enum Apostrophes {
    /// The writer may have put it there, so that a spreadsheet does not take the cell for a formula.
    MayBeGuards,
    /// It belongs to the text, as with `--raw`.
    AreText,
}

impl Apostrophes {
    fn cell_text(self, field: String) -> String {
        match self {
            Self::MayBeGuards => unguarded_key(&field).to_owned(),
            Self::AreText => field,
        }
    }
}

pub struct CsvRows<'a> {
    parser: csv::Reader<PartStream<'a>>,
    /// The latest record. The stream limits its text, but the parser also keeps a `usize` for each of its fields.
    record: ByteRecord,
    apostrophes: Apostrophes,
    header: Vec<String>,
}

impl<'a> CsvRows<'a> {
    /// Reads the header.
    pub fn open(stream: PartStream<'a>, delimiter: u8, apostrophes: Apostrophes) -> Result<Self> {
        let mut parser = ReaderBuilder::new().delimiter(delimiter).flexible(true).from_reader(stream);
        // Once it is given an empty header, the parser treats the first record like any other, and keeps no copy of it.
        parser.set_byte_headers(ByteRecord::new());
        let mut rows = Self { parser, record: ByteRecord::new(), apostrophes, header: Vec::new() };

        // Each name takes at least one byte, so this many are enough to refuse a header.
        let names = rows.next_fields(MAX_HEADER_BYTES + 1)?.unwrap_or_default();
        let header_bytes = names.iter().map(|name| name.len() + 1).sum();
        check_header_size(header_bytes, &rows.parser.get_ref().place())?;
        rows.header = names.into_iter().map(|name| apostrophes.cell_text(name)).collect();
        Ok(rows)
    }

    /// The fields of the next record, or the first `max_fields` of them.
    fn next_fields(&mut self, max_fields: usize) -> Result<Option<Vec<String>>> {
        if !self.parser.get_mut().start_record()? {
            return Ok(None);
        }
        let parsed = self.parser.read_byte_record(&mut self.record);
        let stream = self.parser.get_ref();
        parsed.map_err(|error| stream.read_error(io_error(error)))?;

        // The last field of a record that was cut off may end in half a character, which is no fault of the text.
        let whole_fields = if stream.is_cut_off() { self.record.len().saturating_sub(1) } else { self.record.len() };
        let fields = self.record.iter().take(whole_fields.min(max_fields));
        let texts = fields.map(|field| stream.text(field.to_vec())).collect::<Result<_>>()?;
        if stream.is_cut_off() {
            return stream.refuse_long_record();
        }
        Ok(Some(texts))
    }
}

impl RowReader for CsvRows<'_> {
    fn header(&self) -> &[String] {
        &self.header
    }

    fn next_row(&mut self) -> Result<Option<PartRow>> {
        // One cell too many is enough to refuse a row.
        let Some(fields) = self.next_fields(self.header.len() + 1)? else { return Ok(None) };
        let cells =
            fields.into_iter().map(|field| PartCell { text: self.apostrophes.cell_text(field), is_number: false });
        Ok(Some(PartRow { line: self.parser.get_ref().record_line(), cells: cells.collect() }))
    }
}

/// The stream's own error, which is the only kind that reading flexible byte records can give. The crate's conversion
/// to `io::Error` would hide its kind.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
