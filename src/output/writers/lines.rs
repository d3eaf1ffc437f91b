//! What CSV and JSON Lines share: a row is a line, and a number is spelt alike in both.
//!
//! A class is spelt once. A row of it is then an ordinal and one short copy.

use super::digits::{self, THREE_DIGITS};
use super::plain::{PlainRows, Punctuation};
use super::writer::{Bytes, Encoded};
use crate::output::column::{Heading, Type};
use crate::output::rows::{Part, Row, Rows};
use crate::output::value::Value;

/// Short rows are copied at this fixed length, which is quicker than copying them exactly.
const BLOCK: usize = 48;
/// Room for an ordinal and what goes before it.
const HEAD: usize = 48;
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
    let mut opening = Bytes::default();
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
        syntax.open_cell(index, out);
        match value {
            Value::Empty => syntax.empty(out),
            Value::Integer(number) => digits::write(number, out),
            Value::Decimal(number) => write_decimal(number, heading.kind, out),
            Value::Text(text) => syntax.text(text, heading, out),
        }
    }
    syntax.end_row(out);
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
        Some(0) if opening.length + LONGEST_ORDINAL <= HEAD => ClassShape::OrdinalFirst,
        Some(_) => return ClassShape::Other,
    };
    let Encoded { class_bytes, classes, .. } = encoded;
    for class in classes.len()..rows.class_count() {
        let (start, first) = (class_bytes.length, usize::from(shape == ClassShape::OrdinalFirst));
        write_row(syntax, rows.headings(), rows.class_row(class, 0), first, class_bytes);
        classes.push((start as u32, (class_bytes.length - start) as u32));
    }
    class_bytes.room(BLOCK);
    shape
}

fn copy_unnumbered(classes: &[u16], encoded: &mut Encoded) {
    for &class in classes {
        copy_class(&encoded.class_bytes.buffer, encoded.classes[usize::from(class)], &mut encoded.bytes);
    }
}

#[inline(always)]
fn copy_class(text: &[u8], (start, length): (u32, u32), out: &mut Bytes) {
    let (start, length) = (start as usize, length as usize);
    if length <= BLOCK {
        out.room(BLOCK).copy_from_slice(&text[start..start + BLOCK]);
        out.length += length;
    } else {
        out.extend(&text[start..start + length]);
    }
}

fn copy_numbered(opening: &[u8], mut ordinal: u64, mut classes: &[u16], encoded: &mut Encoded) {
    // As a local, the buffer's length stays in a register.
    let mut out = std::mem::take(&mut encoded.bytes);
    let (text, places) = (&encoded.class_bytes.buffer[..], &encoded.classes[..]);
    while !classes.is_empty() {
        // All but the last three digits are the same for a thousand rows.
        let (high, low) = (ordinal / 1000, (ordinal % 1000) as usize);
        let count = classes.len().min(if high == 0 { 1 } else { 1000 - low });
        let (mut head, mut digits) = ([0; HEAD], itoa::Buffer::new());
        let digits = digits.format(if high == 0 { ordinal } else { high }).as_bytes();
        let head_length = (opening.len() + digits.len()).min(HEAD);
        head[..opening.len()].copy_from_slice(opening);
        head[opening.len()..head_length].copy_from_slice(digits);
        let number_length = head_length + if high == 0 { 0 } else { 3 };
        for (&class, last_digits) in classes[..count].iter().zip(&THREE_DIGITS[low..]) {
            let room = out.room(HEAD + 4);
            room[..HEAD].copy_from_slice(&head);
            room[head_length..head_length + 4].copy_from_slice(last_digits);
            out.length += number_length;
            copy_class(text, places[usize::from(class)], &mut out);
        }
        ordinal += count as u64;
        classes = &classes[count..];
    }
    encoded.bytes = out;
}
