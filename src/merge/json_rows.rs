//! Reads a part that is JSON Lines. The keys of its first object are its header.
//!
//! The objects are read with the reader of any other JSON input, and not with `serde_json`. A part that Python
//! or an editor has saved again may have `NaN` for a share or a comma after the last member, and `serde_json`
//! refuses both.

use super::row::{MAX_HEADER_BYTES, PartCell, PartRow, RowReader, check_header_size};
use super::stream::PartStream;
use crate::error::{Result, stop};
use crate::input::json::for_each_text;

pub struct JsonRows<'a> {
    stream: PartStream<'a>,
    header: Vec<String>,
    /// The line that gave the header, until it has been read as a row too.
    first_line: Option<String>,
}

impl<'a> JsonRows<'a> {
    /// Reads the header.
    pub fn open(mut stream: PartStream<'a>) -> Result<Self> {
        let first_line = stream.next_line()?.unwrap_or_default();
        let mut header = Vec::new();
        let mut header_bytes = 0_usize;
        let is_object = for_each_text(&first_line, |key, _, _| {
            header_bytes = header_bytes.saturating_add(key.len() + 1);
            if header_bytes <= MAX_HEADER_BYTES {
                header.push(key.to_owned());
            }
        });
        check_header_size(header_bytes, &stream.place())?;
        if !is_object {
            stop!(Unrecognised, "{}: the line is not a JSON object; is the file cut short?", stream.place());
        }
        Ok(Self { stream, header, first_line: Some(first_line) })
    }

    /// The members that have the header's names, in the header's order. A malformed line has no cells.
    fn cells(&self, line: &str) -> Vec<PartCell> {
        let mut cells = Vec::new();
        let is_object = for_each_text(line, |key, text, is_bare| {
            if self.header.get(cells.len()).is_some_and(|name| name == key) {
                // `null` is bare too, and has no text.
                cells.push(PartCell { text: text.to_owned(), is_number: is_bare && !text.is_empty() });
            }
        });
        if is_object { cells } else { Vec::new() }
    }
}

impl RowReader for JsonRows<'_> {
    fn header(&self) -> &[String] {
        &self.header
    }

    fn next_row(&mut self) -> Result<Option<PartRow>> {
        let line = match self.first_line.take() {
            Some(line) => Some(line),
            None => self.stream.next_line()?,
        };
        Ok(line.map(|line| PartRow { line: self.stream.record_line(), cells: self.cells(&line) }))
    }
}

/// Whether the start of a part is JSON Lines.
pub fn is_json_lines(sample: &str) -> bool {
    let first_line = sample.lines().next().unwrap_or_default();
    // The sample may end inside the first line, which then cannot be parsed.
    let may_go_on = first_line.len() == sample.len();
    for_each_text(first_line, |_, _, _| ()) || (may_go_on && first_line.starts_with('{'))
}
