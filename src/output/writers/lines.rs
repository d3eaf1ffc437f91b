//! What CSV and JSON Lines share: a row is a line, and a number is spelt alike in both.
//!
//! A class is spelt once. A row of it is then an ordinal and one short copy.

use super::digits::{self, THREE_DIGITS};
use super::plain::{PlainRows, Punctuation};
use super::writer::{Bytes, Encoded};
use crate::output::query::column::{Heading, Type};
use crate::output::rows::{Part, Row, Rows};
use crate::output::value::Value;

// The start of a row and the text of its class are copied at fixed lengths, which is quicker than exactly.
const SHORT_HEAD: usize = 8;
const SHORT_BLOCK: usize = 32;
const LONG_BLOCK: usize = 48;
const LONGEST_ORDINAL: usize = 20;

/// The punctuation of one format.
pub(super) trait Syntax {
    /// What goes before the value in column `index`.
    fn open_cell(&self, index: usize, out: &mut Bytes);
    fn empty(&self, out: &mut Bytes);
    fn text(&self, text: &str, heading: &Heading, out: &mut Bytes);
    fn end_row(&self, out: &mut Bytes);
    /// How this format writes rows whose text needs no care. `None` if some of `all_text` does.
    fn punctuation(&self, all_text: &[u8]) -> Option<Punctuation>;
}

pub(super) fn encode(syntax: &impl Syntax, rows: &Rows, encoded: &mut Encoded) {
    encoded.bytes.length = 0;
    let (mut opening, mut head) = (Bytes::default(), Bytes::default());
    let mut class_shape = None;
    let mut plain = None;
    for part in rows.parts() {
        match part {
            Part::Own { first_ordinal, rows: own } => {
                let plain = plain.get_or_insert_with(|| {
                    let punctuation = syntax.punctuation(rows.own_cells(0..0).1)?;
                    PlainRows::new(punctuation, rows.headings().len(), |index, out| syntax.open_cell(index, out))
                });
                let (mut index, ordinal_of) = (own.start, |index| first_ordinal + (index - own.start) as u64);
                while index < own.end {
                    if let Some(plain) = plain {
                        let (cells, text) = rows.own_cells(index..own.end);
                        index += plain.write(cells, text, ordinal_of(index), &mut encoded.bytes);
                    }
                    if index < own.end {
                        write_row(
                            syntax,
                            rows.headings(),
                            rows.own_row(index, ordinal_of(index)),
                            0,
                            &mut encoded.bytes,
                        );
                        index += 1;
                    }
                }
            }
            Part::Named { ordinal, id, classes } => {
                match *class_shape.get_or_insert_with(|| spell_classes(syntax, rows, encoded, &mut opening)) {
                    ClassShape::OrdinalFirst => {
                        head.length = 0;
                        write_cell(
                            syntax,
                            0,
                            id.map_or(Value::integer(ordinal), Value::Text),
                            &rows.headings()[0],
                            &mut head,
                        );
                        copy_named(&mut head, classes, encoded);
                    }
                    ClassShape::NoOrdinal => copy_unnumbered(classes, encoded),
                    ClassShape::Other => classes.iter().for_each(|&class| {
                        write_row(
                            syntax,
                            rows.headings(),
                            rows.class_row(class.into(), ordinal).named(id),
                            0,
                            &mut encoded.bytes,
                        )
                    }),
                }
            }
            Part::Classes { first_ordinal, classes } => {
                match *class_shape.get_or_insert_with(|| spell_classes(syntax, rows, encoded, &mut opening)) {
                    ClassShape::OrdinalFirst => copy_numbered(opening.as_slice(), first_ordinal, classes, encoded),
                    ClassShape::NoOrdinal => copy_unnumbered(classes, encoded),
                    ClassShape::Other => classes.iter().zip(first_ordinal..).for_each(|(&class, ordinal)| {
                        write_row(syntax, rows.headings(), rows.class_row(class.into(), ordinal), 0, &mut encoded.bytes)
                    }),
                }
            }
        }
    }
}

/// Writes a row from the column `first` on.
fn write_row(syntax: &impl Syntax, headings: &[Heading], row: Row, first: usize, out: &mut Bytes) {
    for (index, (value, heading)) in row.values().zip(headings).enumerate().skip(first) {
        write_cell(syntax, index, value, heading, out);
    }
    syntax.end_row(out);
}

#[inline(always)]
fn write_cell(syntax: &impl Syntax, index: usize, value: Value, heading: &Heading, out: &mut Bytes) {
    syntax.open_cell(index, out);
    match value {
        Value::Empty => syntax.empty(out),
        Value::Integer(number) => digits::write(number, out),
        Value::Decimal(number) => write_decimal(number, heading.kind, out),
        Value::Text(text) => syntax.text(text, heading, out),
    }
}

#[inline(never)]
fn write_decimal(number: f64, kind: Type, out: &mut Bytes) {
    out.extend(kind.spell(number).as_bytes());
}

/// Where the rows of a class have their ordinal.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ClassShape {
    OrdinalFirst,
    NoOrdinal,
    Other,
}

/// Spells the classes that are new, without their ordinal. `opening` gets what goes before that.
fn spell_classes(syntax: &impl Syntax, rows: &Rows, encoded: &mut Encoded, opening: &mut Bytes) -> ClassShape {
    syntax.open_cell(0, opening);
    let shape = match (0..rows.headings().len()).rfind(|&index| rows.class_row(0, 0).is_ordinal(index)) {
        None => ClassShape::NoOrdinal,
        Some(0) if opening.length + LONGEST_ORDINAL <= LONG_BLOCK => ClassShape::OrdinalFirst,
        Some(_) => return ClassShape::Other,
    };
    let Encoded { class_bytes, classes, longest_class, .. } = encoded;
    for class in classes.len()..rows.cached_verdict_count() {
        let (start, first) = (class_bytes.length, usize::from(shape == ClassShape::OrdinalFirst));
        write_row(syntax, rows.headings(), rows.class_row(class, 0), first, class_bytes);
        classes.push((start as u32, (class_bytes.length - start) as u32));
        *longest_class = (class_bytes.length - start).max(*longest_class);
    }
    class_bytes.room(LONG_BLOCK);
    shape
}

/// Starts each row with `head`.
#[inline(always)]
fn copy_named(head: &mut Bytes, classes: &[u16], encoded: &mut Encoded) {
    head.room(LONG_BLOCK);
    let room = encoded.bytes.room(classes.len() * (head.length + encoded.longest_class) + 2 * LONG_BLOCK);
    let mut end = 0;
    for &class in classes {
        let (start, length) = encoded.classes[usize::from(class)];
        copy_class::<LONG_BLOCK>(&head.buffer, head.length, &mut room[end..]);
        copy_class::<LONG_BLOCK>(
            &encoded.class_bytes.buffer[start as usize..],
            length as usize,
            &mut room[end + head.length..],
        );
        end += head.length + length as usize;
    }
    encoded.bytes.length += end;
}

fn copy_unnumbered(classes: &[u16], encoded: &mut Encoded) {
    for &class in classes {
        let (start, length) = encoded.classes[usize::from(class)];
        let text = &encoded.class_bytes.buffer[start as usize..];
        copy_class::<LONG_BLOCK>(text, length as usize, encoded.bytes.room(length as usize + LONG_BLOCK));
        encoded.bytes.length += length as usize;
    }
}

#[inline(always)]
fn copy_class<const BLOCK: usize>(text: &[u8], length: usize, room: &mut [u8]) {
    room[..BLOCK].copy_from_slice(&text[..BLOCK]);
    if length > BLOCK {
        room[BLOCK..length].copy_from_slice(&text[BLOCK..length]);
    }
}

fn copy_numbered(opening: &[u8], mut ordinal: u64, mut classes: &[u16], encoded: &mut Encoded) {
    let Encoded { bytes, class_bytes, classes: places, longest_class, .. } = encoded;
    while !classes.is_empty() {
        // All but the last three digits are the same for a thousand rows.
        let (high, low) = (ordinal / 1000, (ordinal % 1000) as usize);
        let count = classes.len().min(if high == 0 { 1 } else { 1000 - low });
        let (mut head, mut digits) = ([0; LONG_BLOCK], itoa::Buffer::new());
        let digits = digits.format(if high == 0 { ordinal } else { high }).as_bytes();
        let head_length = (opening.len() + digits.len()).min(LONG_BLOCK);
        head[..opening.len()].copy_from_slice(opening);
        head[opening.len()..head_length].copy_from_slice(digits);
        let run = Run {
            head: &head,
            head_length,
            last_digits: &THREE_DIGITS[low..],
            digit_count: if high == 0 { 0 } else { 3 },
            text: &class_bytes.buffer,
            places,
        };
        let room = bytes.room(count * (head_length + 3 + *longest_class) + 3 * LONG_BLOCK);
        bytes.length += match head_length <= SHORT_HEAD && *longest_class <= SHORT_BLOCK {
            true => run.copy::<SHORT_HEAD, SHORT_BLOCK>(&classes[..count], room),
            false => run.copy::<LONG_BLOCK, LONG_BLOCK>(&classes[..count], room),
        };
        ordinal += count as u64;
        classes = &classes[count..];
    }
}

/// Rows whose ordinals start alike.
struct Run<'a> {
    head: &'a [u8; LONG_BLOCK],
    head_length: usize,
    last_digits: &'a [[u8; 4]],
    digit_count: usize,
    text: &'a [u8],
    places: &'a [(u32, u32)],
}

impl Run<'_> {
    /// Returns the length of the rows.
    #[inline(never)]
    fn copy<const HEAD: usize, const BLOCK: usize>(&self, classes: &[u16], room: &mut [u8]) -> usize {
        let (head_length, mut end) = (self.head_length.min(HEAD), 0);
        let number_length = head_length + self.digit_count.min(3);
        for (&class, last_digits) in classes.iter().zip(self.last_digits) {
            let (start, length) = self.places[usize::from(class)];
            let row = &mut room[end..];
            row[..HEAD + 4][..HEAD].copy_from_slice(&self.head[..HEAD]);
            row[head_length..head_length + 4].copy_from_slice(last_digits);
            copy_class::<BLOCK>(&self.text[start as usize..], length as usize, &mut row[number_length..]);
            end += number_length + length as usize;
        }
        end
    }
}
