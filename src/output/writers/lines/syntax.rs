//! What a format has to say about its lines, and the general way to write one.

use crate::output::query::column::{ColumnType, Heading};
use crate::output::row::Row;
use crate::output::value::Value;
use crate::output::writers::buffer::ByteBuffer;

/// The punctuation of one format. Numbers are written alike in all.
pub trait LineSyntax {
    /// Writes what goes before the value in this column.
    fn open_cell(&self, column: usize, out: &mut ByteBuffer);

    /// Writes the value of an empty cell.
    fn empty(&self, out: &mut ByteBuffer);

    /// Writes a text, with any quotes and escapes that it needs.
    fn text(&self, text: &str, heading: &Heading, out: &mut ByteBuffer);

    fn end_row(&self, out: &mut ByteBuffer);

    /// How this format writes plain rows. `None` if some byte in `all_text` may need quoting or escaping.
    fn plain_punctuation(&self, all_text: &[u8]) -> Option<PlainPunctuation>;
}

/// A format's punctuation as constants, for text that needs no escaping.
pub struct PlainPunctuation {
    /// The value of an empty cell.
    pub empty: &'static str,
    /// What stands on either side of text, if anything.
    pub quote: Option<u8>,
    pub row_end: &'static str,
    /// Text that starts with one of these bytes is not plain. Nor is text that ends with a space.
    pub special_first_bytes: &'static [bool; 256],
    /// Whether an empty text is written like any other, as its quotes alone.
    pub empty_text_is_plain: bool,
}

/// Writes a row from `first_column` to its end.
pub fn write_row(syntax: &impl LineSyntax, row: Row, first_column: usize, out: &mut ByteBuffer) {
    for (column, (value, heading)) in row.values().zip(row.headings()).enumerate().skip(first_column) {
        write_cell(syntax, column, value, heading, out);
    }
    syntax.end_row(out);
}

#[inline(always)]
pub fn write_cell(syntax: &impl LineSyntax, column: usize, value: Value, heading: &Heading, out: &mut ByteBuffer) {
    syntax.open_cell(column, out);
    match value {
        Value::Empty => syntax.empty(out),
        Value::Integer(number) => write_integer(number, out),
        Value::Decimal(number) => write_decimal(number, heading.kind, out),
        Value::Text(text) => syntax.text(text, heading, out),
    }
}

fn write_integer(number: u128, out: &mut ByteBuffer) {
    out.extend(itoa::Buffer::new().format(number).as_bytes());
}

#[inline(never)]
fn write_decimal(number: f64, kind: ColumnType, out: &mut ByteBuffer) {
    out.extend(kind.format_decimal(number).as_bytes());
}
