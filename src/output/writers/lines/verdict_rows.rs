//! Writing the rows that are cached verdicts.
//!
//! Such rows differ only in the record's name, which nearly always comes first. So the rest of each verdict's line is
//! encoded once, and a row is a *head*, which holds the name, and a copy of that text.
//!
//! Consecutive ordinals need no conversion either. A thousand of them share all but their last three digits, so the
//! shared digits go into the head, and the last three come from a table:
//!
//! ```text
//! head    last digits    verdict's text
//! 123     456            ,A,5,1 5 9,⏎
//! 123     457            ,Draw,9,,⏎
//! ```
//!
//! Each of the three pieces is copied as a *block* of fixed length, and the next piece overwrites the excess.

use super::digits::THREE_DIGITS;
use super::syntax::{LineSyntax, write_cell, write_row};
use crate::output::rows::Rows;
use crate::output::value::Value;
use crate::output::writers::buffer::ByteBuffer;
use crate::output::writers::encoded::{TextSpan, VerdictTexts};

// The usual row of CSV fits these two blocks, which take the fewest instructions to copy.
const SHORT_HEAD_BLOCK: usize = 8;
const SHORT_TEXT_BLOCK: usize = 32;
/// The block for all other heads and texts.
const LONG_BLOCK: usize = 48;
/// The digits of `u64::MAX`.
const MAX_ORDINAL_DIGITS: usize = 20;

/// Where the rows have the record's name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NamePosition {
    /// In the first column only, and a head with any ordinal fits a block.
    First,
    Absent,
    /// Such rows cannot be copied, and are written in the general way.
    Elsewhere,
}

/// Writes the cached verdicts of one chunk.
pub struct VerdictRowWriter<'a, S> {
    syntax: &'a S,
    rows: &'a Rows,
    name_position: NamePosition,
    /// What goes before the first value of a row, such as `{"game":`.
    opening: ByteBuffer,
    /// Where the head of one record's rows is made.
    head_scratch: ByteBuffer,
}

impl<'a, S: LineSyntax> VerdictRowWriter<'a, S> {
    /// Adds to `texts` the verdicts that were cached since the last chunk. `rows` must have a cached verdict.
    pub fn new(syntax: &'a S, rows: &'a Rows, texts: &mut VerdictTexts) -> Self {
        let mut opening = ByteBuffer::default();
        syntax.open_cell(0, &mut opening);
        let name_position = match rows.verdict_row(0, 0).last_name_column() {
            None => NamePosition::Absent,
            Some(0) if opening.length + MAX_ORDINAL_DIGITS <= LONG_BLOCK => NamePosition::First,
            Some(_) => NamePosition::Elsewhere,
        };
        let writer = Self { syntax, rows, name_position, opening, head_scratch: ByteBuffer::default() };
        writer.encode_new_verdicts(texts);
        writer
    }

    fn encode_new_verdicts(&self, texts: &mut VerdictTexts) {
        let first_column = match self.name_position {
            NamePosition::First => 1,
            NamePosition::Absent => 0,
            NamePosition::Elsewhere => return,
        };
        for verdict_id in texts.spans.len()..self.rows.cached_verdict_count() {
            let start = texts.bytes.length;
            write_row(self.syntax, self.rows.verdict_row(verdict_id, 0), first_column, &mut texts.bytes);
            let length = texts.bytes.length - start;
            texts.spans.push(TextSpan { start: start as u32, length: length as u32 });
            texts.longest = texts.longest.max(length);
        }
        // A whole block is read from the last text too.
        texts.bytes.spare(LONG_BLOCK);
    }

    /// Writes a row for each record from `first_ordinal` on.
    #[inline(always)]
    pub fn write_consecutive(
        &self,
        first_ordinal: u64,
        verdict_ids: &[u16],
        texts: &VerdictTexts,
        out: &mut ByteBuffer,
    ) {
        match self.name_position {
            NamePosition::First => copy_with_ordinals(self.opening.as_slice(), first_ordinal, verdict_ids, texts, out),
            NamePosition::Absent => copy_without_names(verdict_ids, texts, out),
            NamePosition::Elsewhere => {
                for (&verdict_id, ordinal) in verdict_ids.iter().zip(first_ordinal..) {
                    write_row(self.syntax, self.rows.verdict_row(verdict_id.into(), ordinal), 0, out);
                }
            }
        }
    }

    /// Writes rows that all have the name of one record.
    #[inline(always)]
    pub fn write_one_record(
        &mut self,
        ordinal: u64,
        id: Option<&str>,
        verdict_ids: &[u16],
        texts: &VerdictTexts,
        out: &mut ByteBuffer,
    ) {
        match self.name_position {
            NamePosition::First => {
                let name = id.map_or(Value::integer(ordinal), Value::Text);
                self.head_scratch.clear();
                write_cell(self.syntax, 0, name, &self.rows.headings()[0], &mut self.head_scratch);
                copy_with_head(&mut self.head_scratch, verdict_ids, texts, out);
            }
            NamePosition::Absent => copy_without_names(verdict_ids, texts, out),
            NamePosition::Elsewhere => {
                for &verdict_id in verdict_ids {
                    write_row(self.syntax, self.rows.verdict_row(verdict_id.into(), ordinal).with_id(id), 0, out);
                }
            }
        }
    }
}

/// Copies at least `length` bytes. Both slices must hold a whole block, however small `length` is.
#[inline(always)]
fn copy_block<const BLOCK: usize>(from: &[u8], length: usize, to: &mut [u8]) {
    to[..BLOCK].copy_from_slice(&from[..BLOCK]);
    if length > BLOCK {
        to[BLOCK..length].copy_from_slice(&from[BLOCK..length]);
    }
}

/// Writes each verdict's text after the same `head`.
#[inline(always)]
fn copy_with_head(head: &mut ByteBuffer, verdict_ids: &[u16], texts: &VerdictTexts, out: &mut ByteBuffer) {
    head.spare(LONG_BLOCK);
    let spare = out.spare(verdict_ids.len() * (head.length + texts.longest) + 2 * LONG_BLOCK);
    let mut end = 0;
    for &verdict_id in verdict_ids {
        let TextSpan { start, length } = texts.spans[usize::from(verdict_id)];
        copy_block::<LONG_BLOCK>(&head.padded, head.length, &mut spare[end..]);
        copy_block::<LONG_BLOCK>(
            &texts.bytes.padded[start as usize..],
            length as usize,
            &mut spare[end + head.length..],
        );
        end += head.length + length as usize;
    }
    out.length += end;
}

fn copy_without_names(verdict_ids: &[u16], texts: &VerdictTexts, out: &mut ByteBuffer) {
    for &verdict_id in verdict_ids {
        let TextSpan { start, length } = texts.spans[usize::from(verdict_id)];
        let length = length as usize;
        copy_block::<LONG_BLOCK>(&texts.bytes.padded[start as usize..], length, out.spare(length + LONG_BLOCK));
        out.length += length;
    }
}

/// Writes each verdict's text after `opening` and the next ordinal, up to a thousand rows at a time.
fn copy_with_ordinals(
    opening: &[u8],
    mut ordinal: u64,
    mut verdict_ids: &[u16],
    texts: &VerdictTexts,
    out: &mut ByteBuffer,
) {
    while !verdict_ids.is_empty() {
        let shared = SharedHead::new(opening, ordinal);
        let count = verdict_ids.len().min(shared.last_digits.len());
        let spare = out.spare(count * (shared.length + 3 + texts.longest) + 3 * LONG_BLOCK);
        out.length += if shared.length <= SHORT_HEAD_BLOCK && texts.longest <= SHORT_TEXT_BLOCK {
            shared.copy_rows::<SHORT_HEAD_BLOCK, SHORT_TEXT_BLOCK>(
                &verdict_ids[..count],
                &texts.bytes.padded,
                &texts.spans,
                spare,
            )
        } else {
            shared.copy_rows::<LONG_BLOCK, LONG_BLOCK>(&verdict_ids[..count], &texts.bytes.padded, &texts.spans, spare)
        };
        ordinal += count as u64;
        verdict_ids = &verdict_ids[count..];
    }
}

/// The head of the rows from one ordinal up to the next multiple of a thousand.
struct SharedHead {
    bytes: [u8; LONG_BLOCK],
    length: usize,
    /// An entry for each row that can have this head.
    last_digits: &'static [[u8; 4]],
    /// How many bytes of such an entry count: 3, or 0 if the head holds the whole ordinal.
    last_digit_count: usize,
}

impl SharedHead {
    #[inline(always)]
    fn new(opening: &[u8], ordinal: u64) -> Self {
        let mut head = Self { bytes: [0; LONG_BLOCK], length: 0, last_digits: &THREE_DIGITS[..1], last_digit_count: 0 };
        // The table would give an ordinal below 1,000 leading zeros, so each of those gets a head of its own.
        let mut number_in_head = ordinal;
        if ordinal >= 1000 {
            number_in_head = ordinal / 1000;
            head.last_digits = &THREE_DIGITS[(ordinal % 1000) as usize..];
            head.last_digit_count = 3;
        }
        let mut digits = itoa::Buffer::new();
        let digits = digits.format(number_in_head).as_bytes();
        head.length = (opening.len() + digits.len()).min(LONG_BLOCK);
        head.bytes[..opening.len()].copy_from_slice(opening);
        head.bytes[opening.len()..head.length].copy_from_slice(digits);
        head
    }

    /// Writes a row for each verdict at the start of `spare`, and returns the length of them all.
    #[inline(never)]
    fn copy_rows<const HEAD_BLOCK: usize, const TEXT_BLOCK: usize>(
        &self,
        verdict_ids: &[u16],
        texts: &[u8],
        spans: &[TextSpan],
        spare: &mut [u8],
    ) -> usize {
        // Neither `min` changes a value. They and the `HEAD_BLOCK + 4` below let the compiler drop bounds checks.
        let head_length = self.length.min(HEAD_BLOCK);
        let text_start = head_length + self.last_digit_count.min(3);
        let mut end = 0;
        for (&verdict_id, last_digits) in verdict_ids.iter().zip(self.last_digits) {
            let TextSpan { start, length } = spans[usize::from(verdict_id)];
            let row = &mut spare[end..];
            row[..HEAD_BLOCK + 4][..HEAD_BLOCK].copy_from_slice(&self.bytes[..HEAD_BLOCK]);
            row[head_length..head_length + 4].copy_from_slice(last_digits);
            copy_block::<TEXT_BLOCK>(&texts[start as usize..], length as usize, &mut row[text_start..]);
            end += text_start + length as usize;
        }
        end
    }
}
