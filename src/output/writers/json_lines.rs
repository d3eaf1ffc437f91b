//! JSON Lines: an object a row.

use super::lines::{self, Syntax};
use super::plain::Punctuation;
use super::writer::{Bytes, Encoded, Writer};
use crate::error::Result;
use crate::output::destination::Destination;
use crate::output::query::column::Heading;
use crate::output::rows::Rows;
use crate::text::is_unprintable;

pub struct JsonLines<'a>(pub &'a Destination);

impl Writer for JsonLines<'_> {
    fn start(&self, _: &[Heading]) -> Result<()> {
        Ok(())
    }

    fn encode(&self, rows: &Rows, encoded: &mut Encoded) {
        let opening = |(index, heading): (usize, &Heading)| {
            let mut opening = Bytes::default();
            opening.push(if index == 0 { b'{' } else { b',' });
            write_string(&heading.name, &mut opening);
            opening.push(b':');
            opening
        };
        let openings = rows.headings().iter().enumerate().map(opening).collect();
        lines::encode(&JsonSyntax { openings }, rows, encoded);
    }

    fn write(&self, _: &Rows, encoded: &Encoded) -> Result<()> {
        self.0.write(encoded.bytes.as_slice())
    }
}

struct JsonSyntax {
    /// What goes before each column's value.
    openings: Vec<Bytes>,
}

impl Syntax for JsonSyntax {
    #[inline(always)]
    fn open_cell(&self, index: usize, out: &mut Bytes) {
        out.extend(self.openings[index].as_slice());
    }

    #[inline(always)]
    fn empty(&self, out: &mut Bytes) {
        out.extend(b"null");
    }

    #[inline(always)]
    fn text(&self, text: &str, _: &Heading, out: &mut Bytes) {
        write_string(text, out);
    }

    #[inline(always)]
    fn end_row(&self, out: &mut Bytes) {
        out.extend(b"}\n");
    }

    fn punctuation(&self, all_text: &[u8]) -> Option<Punctuation> {
        // The last two start the characters beyond ASCII that are spelt out.
        let may_need_escape = |byte: u8| (byte < b' ') | matches!(byte, b'"' | b'\\' | 0x7F | 0xC2 | 0xE2);
        let is_plain = !all_text.iter().fold(false, |any, &byte| any | may_need_escape(byte));
        is_plain.then_some(Punctuation {
            empty: "null",
            quote: Some(b'"'),
            row_end: "}\n",
            careful_first: &[false; 256],
            takes_empty_text: true,
        })
    }
}

fn write_string(text: &str, out: &mut Bytes) {
    spell_string(text, |piece| out.extend(piece.as_bytes()));
}

/// Adds a text to a list such as `["a","b"]`, which may be empty as yet.
pub fn push_to_json_list(list: &mut String, text: &str) {
    let before = if list.pop().is_some() { ',' } else { '[' };
    list.push(before);
    spell_string(text, |piece| list.push_str(piece));
    list.push(']');
}

#[inline]
fn spell_string(text: &str, mut write: impl FnMut(&str)) {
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
