//! JSON Lines: an object for each row, with the names of the columns as its keys.

use super::buffer::ByteBuffer;
use super::encoded::Encoded;
use super::lines::{self, LineSyntax, PlainPunctuation};
use super::writer::Writer;
use crate::error::Result;
use crate::output::destination::Destination;
use crate::output::query::column::Heading;
use crate::output::rows::Rows;
use crate::text::is_unprintable;

pub struct JsonLinesWriter<'a> {
    pub destination: &'a Destination,
}

impl Writer for JsonLinesWriter<'_> {
    fn start(&self, _: &[Heading]) -> Result<()> {
        Ok(())
    }

    fn encode(&self, rows: &Rows, encoded: &mut Encoded) {
        let opening = |(column, heading): (usize, &Heading)| {
            let mut opening = ByteBuffer::default();
            opening.push(if column == 0 { b'{' } else { b',' });
            write_string(&heading.name, &mut opening);
            opening.push(b':');
            opening
        };
        let openings = rows.headings().iter().enumerate().map(opening).collect();
        lines::encode(&JsonSyntax { openings }, rows, encoded);
    }

    fn write(&self, _: &Rows, encoded: &Encoded) -> Result<()> {
        self.destination.write(encoded.bytes.as_slice())
    }
}

struct JsonSyntax {
    /// What goes before each column's value, such as `,"result":`.
    openings: Vec<ByteBuffer>,
}

impl LineSyntax for JsonSyntax {
    #[inline(always)]
    fn open_cell(&self, column: usize, out: &mut ByteBuffer) {
        out.extend(self.openings[column].as_slice());
    }

    #[inline(always)]
    fn empty(&self, out: &mut ByteBuffer) {
        out.extend(b"null");
    }

    #[inline(always)]
    fn text(&self, text: &str, _: &Heading, out: &mut ByteBuffer) {
        write_string(text, out);
    }

    #[inline(always)]
    fn end_row(&self, out: &mut ByteBuffer) {
        out.extend(b"}\n");
    }

    fn plain_punctuation(&self, all_text: &[u8]) -> Option<PlainPunctuation> {
        // In UTF-8, the characters beyond ASCII that are escaped all start with 0xC2 or 0xE2.
        let may_need_escape = |byte: u8| (byte < b' ') | matches!(byte, b'"' | b'\\' | 0x7F | 0xC2 | 0xE2);
        // Unlike `any`, a fold has no early exit, so the compiler can vectorise it.
        if all_text.iter().fold(false, |any, &byte| any | may_need_escape(byte)) {
            return None;
        }
        Some(PlainPunctuation {
            empty: "null",
            quote: Some(b'"'),
            row_end: "}\n",
            special_first_bytes: &[false; 256],
            empty_text_is_plain: true,
        })
    }
}

fn write_string(text: &str, out: &mut ByteBuffer) {
    format_string(text, |piece| out.extend(piece.as_bytes()));
}

/// Adds a text to a list such as `["a","b"]`, or starts one in an empty string.
pub fn push_to_json_list(list: &mut String, text: &str) {
    // What is taken off is the closing bracket.
    let before = if list.pop().is_some() { ',' } else { '[' };
    list.push(before);
    format_string(text, |piece| list.push_str(piece));
    list.push(']');
}

/// Hands `write` the pieces of a JSON string. Unlike `serde_json`, it escapes all that could disturb a terminal, and
/// always as `\u` and a number, but for a line feed.
#[inline]
fn format_string(text: &str, mut write: impl FnMut(&str)) {
    write("\"");
    for character in text.chars() {
        match character {
            '"' => write("\\\""),
            '\\' => write("\\\\"),
            '\n' => write("\\n"),
            _ if is_unprintable(character) => write(&format!("\\u{:04x}", u32::from(character))),
            _ => write(character.encode_utf8(&mut [0; 4])),
        }
    }
    write("\"");
}
