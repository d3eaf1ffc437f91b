//! Goes through the stretches of some rows, and writes each in the quickest way that suits it.

use std::ops::Range;

use super::plain_rows::PlainRowWriter;
use super::syntax::{LineSyntax, write_row};
use super::verdict_rows::VerdictRowWriter;
use crate::output::rows::{Rows, StretchRows};
use crate::output::writers::buffer::ByteBuffer;
use crate::output::writers::encoded::Encoded;

/// Replaces the bytes of `encoded` with a line for each of `rows`.
pub fn encode(syntax: &impl LineSyntax, rows: &Rows, encoded: &mut Encoded) {
    let Encoded { bytes: out, verdicts: texts, .. } = encoded;
    out.clear();
    // Each is made at the first stretch that needs it. Many chunks need only one of them.
    let mut plain_writer = None;
    let mut verdict_writer = None;
    for stretch in rows.stretches() {
        match stretch {
            StretchRows::Full { first_ordinal, indexes } => {
                let plain_writer = plain_writer.get_or_insert_with(|| PlainRowWriter::new(syntax, rows));
                write_full_rows(syntax, plain_writer.as_ref(), rows, indexes, first_ordinal, out);
            }
            StretchRows::Verdicts { first_ordinal, verdict_ids } => {
                let writer = verdict_writer.get_or_insert_with(|| VerdictRowWriter::new(syntax, rows, texts));
                writer.write_consecutive(first_ordinal, verdict_ids, texts, out);
            }
            StretchRows::OneRecord { ordinal, id, verdict_ids } => {
                let writer = verdict_writer.get_or_insert_with(|| VerdictRowWriter::new(syntax, rows, texts));
                writer.write_one_record(ordinal, id, verdict_ids, texts, out);
            }
        }
    }
}

/// Gives `plain_writer` as many rows as it takes, writes the next in the general way, and starts again.
#[inline(always)]
fn write_full_rows(
    syntax: &impl LineSyntax,
    plain_writer: Option<&PlainRowWriter>,
    rows: &Rows,
    indexes: Range<usize>,
    first_ordinal: u64,
    out: &mut ByteBuffer,
) {
    let ordinal_of = |index: usize| first_ordinal + (index - indexes.start) as u64;
    let mut index = indexes.start;
    while index < indexes.end {
        if let Some(plain_writer) = plain_writer {
            index += plain_writer.write(rows.full_cells(index..indexes.end), rows.full_text(), ordinal_of(index), out);
        }
        if index < indexes.end {
            write_row(syntax, rows.full_row(index, ordinal_of(index)), 0, out);
            index += 1;
        }
    }
}
