//! CSV that a spreadsheet will not run: text that looks like a formula is *guarded*, by an apostrophe before it.
//!
//! The `csv` crate writes headers and tables. Streamed rows are on the hot path, and go through the row encoder in
//! `lines`, which gives the same bytes.

use std::borrow::Cow;

use super::buffer::ByteBuffer;
use super::encoded::Encoded;
use super::lines::{self, LineSyntax, PlainPunctuation};
use super::writer::Writer;
use crate::error::Result;
use crate::output::destination::Destination;
use crate::output::query::column::{ColumnType, Heading};
use crate::output::rows::Rows;
use crate::output::value::Value;
use crate::text::{byte_set, is_formula, key_needs_guard, printable};

/// Text with one of these bytes is quoted in any CSV.
static NEEDS_QUOTES: [bool; 256] = byte_set(b",\"\n\r");
/// Text that starts with one of these may need a guard or quotes.
static SPECIAL_FIRST_BYTES: [bool; 256] = byte_set(b"=+-@\t'# ");
/// A row of one empty cell. Readers skip a blank line, which would lose the row.
const EMPTY_ROW: &str = "\"\"";

pub struct CsvWriter<'a> {
    pub destination: &'a Destination,
    /// False under `--raw`.
    pub guards_formulas: bool,
}

impl CsvWriter<'_> {
    fn syntax(&self, rows: &Rows) -> CsvSyntax {
        CsvSyntax {
            guards_formulas: self.guards_formulas,
            on_terminal: self.destination.is_terminal(),
            has_one_column: rows.headings().len() == 1,
        }
    }
}

impl Writer for CsvWriter<'_> {
    fn start(&self, headings: &[Heading]) -> Result<()> {
        // A column's name may come from an input, so it is guarded like any other text.
        let mut header = Rows::new(vec![Heading::new("", ColumnType::Text); headings.len()]);
        header.push(headings.iter().map(|heading| Value::Text(&heading.name)));
        self.write_table(&header)
    }

    fn encode(&self, rows: &Rows, encoded: &mut Encoded) {
        lines::encode(&self.syntax(rows), rows, encoded);
    }

    fn write(&self, _: &Rows, encoded: &Encoded) -> Result<()> {
        self.destination.write(encoded.bytes.as_slice())
    }

    fn write_table(&self, rows: &Rows) -> Result<()> {
        let syntax = self.syntax(rows);
        // The crate writes to memory, because its error would hide a closed pipe from the destination.
        let mut table = csv::Writer::from_writer(Vec::new());
        let mut record = csv::ByteRecord::new();
        for row in rows.iter() {
            record.clear();
            for (value, heading) in row.values().zip(rows.headings()) {
                // The crate cannot be told to quote one field that it would not quote by itself.
                if value.as_text().is_some_and(has_fragile_ends) {
                    return self.encode_and_write(rows);
                }
                syntax.push_field(value, heading, &mut record);
            }
            table.write_byte_record(&record).expect("all rows have the same length, and memory takes them");
        }
        self.destination.write(&table.into_inner().expect("memory takes all that is written"))
    }
}

/// Whether text needs quotes to be read back as it is. Without them, a leading `#` would be taken for a comment, and
/// outer spaces for layout.
#[inline]
fn has_fragile_ends(text: &str) -> bool {
    text.starts_with(['#', ' ']) || text.ends_with(' ')
}

/// How the cells of one output are written.
struct CsvSyntax {
    guards_formulas: bool,
    /// On a terminal, control characters are escaped.
    on_terminal: bool,
    has_one_column: bool,
}

impl CsvSyntax {
    #[inline]
    fn needs_guard(&self, text: &str, heading: &Heading) -> bool {
        self.guards_formulas && if heading.is_key { key_needs_guard(text) } else { is_formula(text) }
    }

    #[inline]
    fn shown<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if self.on_terminal { printable(text) } else { Cow::Borrowed(text) }
    }

    /// Adds a value to a record for the `csv` crate, which sees to its quotes.
    fn push_field(&self, value: Value, heading: &Heading, record: &mut csv::ByteRecord) {
        match value {
            Value::Empty => record.push_field(b""),
            Value::Integer(number) => record.push_field(itoa::Buffer::new().format(number).as_bytes()),
            Value::Decimal(number) => record.push_field(heading.kind.format_decimal(number).as_bytes()),
            Value::Text(label) if heading.kind == ColumnType::Label => record.push_field(label.as_bytes()),
            Value::Text(text) if self.needs_guard(text, heading) => {
                record.push_field(format!("'{}", self.shown(text)).as_bytes())
            }
            Value::Text(text) => record.push_field(self.shown(text).as_bytes()),
        }
    }

    /// Writes a streamed text that may need a guard, quotes or escapes.
    ///
    /// This is on the hot path too: a list of moves such as `[[0,0],[1,1]]` is quoted in every row.
    fn write_special_text(&self, text: &str, heading: &Heading, out: &mut ByteBuffer) {
        let needs_guard = self.needs_guard(text, heading);
        let text = self.shown(text);
        let needs_quotes = text.contains([',', '"', '\n', '\r']) || has_fragile_ends(&text);
        if needs_quotes {
            out.push(b'"');
        }
        if needs_guard {
            out.push(b'\'');
        }
        for piece in text.split_inclusive('"') {
            out.extend(piece.as_bytes());
            if piece.ends_with('"') {
                out.push(b'"');
            }
        }
        if needs_quotes {
            out.push(b'"');
        }
    }
}

impl LineSyntax for CsvSyntax {
    #[inline(always)]
    fn open_cell(&self, column: usize, out: &mut ByteBuffer) {
        if column > 0 {
            out.push(b',');
        }
    }

    #[inline(always)]
    fn empty(&self, out: &mut ByteBuffer) {
        if self.has_one_column {
            out.extend(EMPTY_ROW.as_bytes());
        }
    }

    #[inline(always)]
    fn text(&self, text: &str, heading: &Heading, out: &mut ByteBuffer) {
        let bytes = text.as_bytes();
        let (Some(&first), Some(&last)) = (bytes.first(), bytes.last()) else { return self.empty(out) };
        let is_special = heading.kind != ColumnType::Label
            && (self.on_terminal
                || SPECIAL_FIRST_BYTES[usize::from(first)]
                || last == b' '
                || bytes.iter().any(|&byte| NEEDS_QUOTES[usize::from(byte)]));
        if is_special { self.write_special_text(text, heading, out) } else { out.extend(bytes) }
    }

    #[inline(always)]
    fn end_row(&self, out: &mut ByteBuffer) {
        out.push(b'\n');
    }

    fn plain_punctuation(&self, all_text: &[u8]) -> Option<PlainPunctuation> {
        let needs_quotes = memchr::memchr3(b',', b'"', b'\n', all_text).or(memchr::memchr(b'\r', all_text)).is_some();
        if self.on_terminal || needs_quotes {
            return None;
        }
        Some(PlainPunctuation {
            empty: if self.has_one_column { EMPTY_ROW } else { "" },
            quote: None,
            row_end: "\n",
            special_first_bytes: &SPECIAL_FIRST_BYTES,
            empty_text_is_plain: !self.has_one_column,
        })
    }
}
