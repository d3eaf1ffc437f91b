//! CSV that a spreadsheet will not run: text that looks like a formula gets an apostrophe before it.

use super::lines::{self, Syntax};
use super::plain::Punctuation;
use super::writer::{Bytes, Encoded, Writer};
use crate::error::Result;
use crate::output::destination::Destination;
use crate::output::query::column::{Heading, Type};
use crate::output::rows::Rows;
use crate::output::value::Value;
use crate::text::{byte_set, decimal, printable};

static NEEDS_QUOTES: [bool; 256] = byte_set(b",\"\n\r");
/// Unquoted, a leading `#` would read back as a comment, and outer spaces as layout.
static NEEDS_CARE_FIRST: [bool; 256] = byte_set(b"=+-@\t'# ");

pub struct Csv<'a> {
    destination: &'a Destination,
    guards_formulas: bool,
}

fn is_formula(text: &str) -> bool {
    text.starts_with(['=', '+', '-', '@', '\t', '\r']) && decimal(text).is_none()
}

/// In a count table, `'=x` gets an apostrophe as well, or it would be written like the group `=x`.
fn is_guarded_key(key: &str) -> bool {
    is_formula(key.trim_start_matches('\''))
}

/// The key that a cell of a stored count table stands for.
pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|key| is_guarded_key(key)).unwrap_or(cell)
}

impl<'a> Csv<'a> {
    pub fn new(destination: &'a Destination, raw: bool) -> Self {
        Self { destination, guards_formulas: !raw }
    }
}

impl Writer for Csv<'_> {
    fn start(&self, headings: &[Heading]) -> Result<()> {
        let mut header = Rows::new(vec![Heading::new("", Type::Text); headings.len()]);
        header.push(headings.iter().map(|heading| Value::Text(&heading.name)));
        let mut encoded = Encoded::default();
        self.encode(&header, &mut encoded);
        self.write(&header, &encoded)
    }

    fn encode(&self, rows: &Rows, encoded: &mut Encoded) {
        let syntax = CsvSyntax {
            guards_formulas: self.guards_formulas,
            on_terminal: self.destination.is_terminal(),
            has_one_column: rows.headings().len() == 1,
        };
        lines::encode(&syntax, rows, encoded);
    }

    fn write(&self, _: &Rows, encoded: &Encoded) -> Result<()> {
        self.destination.write(encoded.bytes.as_slice())
    }
}

struct CsvSyntax {
    guards_formulas: bool,
    on_terminal: bool,
    has_one_column: bool,
}

impl Syntax for CsvSyntax {
    #[inline(always)]
    fn open_cell(&self, index: usize, out: &mut Bytes) {
        if index > 0 {
            out.push(b',');
        }
    }

    #[inline(always)]
    fn empty(&self, out: &mut Bytes) {
        // Readers pass over a blank line, which would lose the row.
        if self.has_one_column {
            out.extend(b"\"\"");
        }
    }

    #[inline(always)]
    fn text(&self, text: &str, heading: &Heading, out: &mut Bytes) {
        let bytes = text.as_bytes();
        let (Some(&first), Some(&last)) = (bytes.first(), bytes.last()) else { return self.empty(out) };
        let needs_care = heading.kind != Type::Label
            && (self.on_terminal
                || NEEDS_CARE_FIRST[usize::from(first)]
                || last == b' '
                || bytes.iter().any(|&byte| NEEDS_QUOTES[usize::from(byte)]));
        if needs_care { self.careful_text(text, heading.is_key, out) } else { out.extend(bytes) }
    }

    #[inline(always)]
    fn end_row(&self, out: &mut Bytes) {
        out.push(b'\n');
    }

    fn punctuation(&self, all_text: &[u8]) -> Option<Punctuation> {
        let needs_quotes = memchr::memchr3(b',', b'"', b'\n', all_text).or(memchr::memchr(b'\r', all_text)).is_some();
        (!self.on_terminal && !needs_quotes).then_some(Punctuation {
            empty: if self.has_one_column { "\"\"" } else { "" },
            quote: None,
            row_end: "\n",
            careful_first: &NEEDS_CARE_FIRST,
            takes_empty_text: !self.has_one_column,
        })
    }
}

impl CsvSyntax {
    fn careful_text(&self, text: &str, is_key: bool, out: &mut Bytes) {
        let is_guarded = self.guards_formulas && if is_key { is_guarded_key(text) } else { is_formula(text) };
        let text = if self.on_terminal { printable(text) } else { text.into() };
        let is_quoted = text.contains([',', '"', '\n', '\r']) || text.starts_with(['#', ' ']) || text.ends_with(' ');
        let quote: &[u8] = if is_quoted { b"\"" } else { b"" };
        out.extend(quote);
        out.extend(if is_guarded { b"'" } else { b"" });
        for piece in text.split_inclusive('"') {
            out.extend(piece.as_bytes());
            out.extend(if piece.ends_with('"') { quote } else { b"" });
        }
        out.extend(quote);
    }
}
