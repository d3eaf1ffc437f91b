//! Spots the lines that the general path may pass over: comments, blank lines, and the header over again.
//!
//! For nearly every line, one look-up of its first byte shows that it is none of those.

use crate::input::layout::{Framing, Layout};
use crate::text::byte_set;

/// A line that starts with one of these may be a comment, be blank or indented, or have a byte-order mark.
const MAY_START_NO_RECORD: [bool; 256] = byte_set(b"#`/ \t\x0C\r\n\xEF");

/// Tells the lines that are surely records from those that may not be.
pub struct RecordFilter {
    header: Option<String>,
    /// In a table of text, the names with which the header may start if it comes again in another form. A kernel for
    /// any other data cannot read such a row, and leaves it to the general path anyway.
    names: Vec<String>,
    /// The first bytes of all lines that may be no record.
    doubtful_first_bytes: [bool; 256],
}

impl RecordFilter {
    pub fn new(layout: &Layout) -> Self {
        let mut doubtful_first_bytes = MAY_START_NO_RECORD;
        // A row that starts with an empty cell may have only empty cells.
        let starts_of_empty_cell = match layout.framing {
            Framing::Table { delimiter } => [delimiter, b'"'],
            _ => [b',', b';'],
        };
        let is_table = matches!(layout.framing, Framing::Table { .. });
        let needs_names = is_table && layout.holds_text() && layout.header_line.is_some();
        let names = if needs_names { layout.columns.clone() } else { Vec::new() };

        let start_of_header = layout.header_line.as_ref().and_then(|header| header.bytes().next());
        let initials = names.iter().filter_map(|name| name.bytes().next());
        let starts_of_names = initials.flat_map(|initial| [initial.to_ascii_lowercase(), initial.to_ascii_uppercase()]);
        for byte in starts_of_empty_cell.into_iter().chain(start_of_header).chain(starts_of_names) {
            doubtful_first_bytes[usize::from(byte)] = true;
        }
        Self { header: layout.header_line.clone(), names, doubtful_first_bytes }
    }

    /// Whether a line that starts with this byte may be no record.
    #[inline(always)]
    pub fn needs_closer_look(&self, first_byte: u8) -> bool {
        self.doubtful_first_bytes[usize::from(first_byte)]
    }

    /// Whether a line may be a comment, blank, or the header. The caller must still look for a row of empty cells.
    #[inline(always)]
    pub fn may_be_no_record(&self, line: &[u8]) -> bool {
        line.trim_ascii_start().first().is_none_or(|&first| MAY_START_NO_RECORD[usize::from(first)])
            || self.header.as_ref().is_some_and(|header| header.as_bytes() == line)
            || (!self.names.is_empty() && self.starts_with_name(line))
    }

    /// Whether the first field that is not empty starts with the name of a column.
    fn starts_with_name(&self, line: &[u8]) -> bool {
        let text = &line[line.iter().take_while(|byte| b"\",;\t".contains(byte)).count()..];
        let is_start =
            |name: &String| text.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name.as_bytes()));
        self.names.iter().any(|name| !name.is_empty() && is_start(name))
    }

    /// Whether a table's row is surely a record.
    #[inline(always)]
    pub fn is_table_record(&self, row: &[u8], delimiter: u8) -> bool {
        // White space and the quote are all at the bottom of ASCII, so any higher byte fills a cell.
        !self.may_be_no_record(row) && row.iter().any(|&byte| byte > b'"' && byte != delimiter)
    }
}
