//! Reads one leaf, a batch of rows at a time, and formats all the values of the batch at once.
//!
//! A leaf has an *entry* for each value, and also for each null or empty list. Every entry has its levels, but only the
//! values have text.

use std::io::Write;

use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::errors::Result;

use super::values::{Meaning, push_bytes, push_integer};
use crate::input::convert::calendar::format_timestamp;
use crate::input::convert::csv_text::needs_quotes;

/// A value up to this length is copied together with what follows it, and the surplus is cut off again. A copy of a
/// fixed length is quicker than an exact one.
const SHORT_VALUE_BYTES: usize = 16;

/// One stored column of a row group, with a cursor at its next entry.
pub struct Leaf {
    reader: ColumnReader,
    meaning: Meaning,
    is_text: bool,
    batch: LeafBatch,
    /// Whether any value of the batch has a comma, a quote or a line end.
    pub may_need_quotes: bool,
}

/// The entries of one batch of rows.
#[derive(Default)]
struct LeafBatch {
    /// The levels of each entry. Either list is empty if its levels would all be 0.
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
    /// The text of the values, one after another, and then padding for the copy of a short value.
    text: Vec<u8>,
    /// Where each value ends in `text`.
    value_ends: Vec<usize>,
    /// The cursor, as an index into the levels, into `value_ends` and into `text`.
    next_entry: usize,
    next_value: usize,
    next_byte: usize,
}

impl Leaf {
    pub fn new(reader: ColumnReader, meaning: Meaning) -> Self {
        let is_text =
            matches!(reader, ColumnReader::ByteArrayColumnReader(_)) && !matches!(meaning, Meaning::Decimal { .. });
        Self { reader, meaning, is_text, batch: LeafBatch::default(), may_need_quotes: false }
    }

    /// Reads up to `max_rows` rows, and returns how many there were.
    pub fn read_batch(&mut self, max_rows: usize) -> Result<usize> {
        let meaning = self.meaning;
        let batch = &mut self.batch;
        let rows = match &mut self.reader {
            ColumnReader::BoolColumnReader(reader) => batch.read(reader, max_rows, push_debug),
            ColumnReader::Int32ColumnReader(reader) => batch.read(reader, max_rows, |&value, text| {
                push_integer(value.into(), value.cast_unsigned().into(), meaning, text)
            }),
            ColumnReader::Int64ColumnReader(reader) => {
                batch.read(reader, max_rows, |&value, text| push_integer(value, value.cast_unsigned(), meaning, text))
            }
            ColumnReader::Int96ColumnReader(reader) => {
                batch.read(reader, max_rows, |value, text| text.extend(format_timestamp(value.to_micros()).bytes()))
            }
            ColumnReader::FloatColumnReader(reader) => batch.read(reader, max_rows, push_debug),
            ColumnReader::DoubleColumnReader(reader) => batch.read(reader, max_rows, push_debug),
            ColumnReader::ByteArrayColumnReader(reader) => {
                batch.read(reader, max_rows, |value, text| push_bytes(value.data(), meaning, text))
            }
            ColumnReader::FixedLenByteArrayColumnReader(reader) => {
                batch.read(reader, max_rows, |value, text| push_bytes(value.data(), meaning, text))
            }
        };
        // Unlike `any`, a fold does not stop early, and so it is vectorised.
        self.may_need_quotes = batch.text.iter().fold(false, |found, &byte| found | needs_quotes(byte));
        rows
    }

    /// Whether the values are strings, which get quotes inside a list.
    pub fn is_text(&self) -> bool {
        self.is_text
    }

    /// Whether any value of the batch has a line end.
    pub fn has_line_ends(&self) -> bool {
        self.may_need_quotes && memchr::memchr2(b'\n', b'\r', &self.batch.text).is_some()
    }

    /// The definition level of the next entry.
    #[inline(always)]
    pub fn definition(&self) -> i16 {
        self.batch.definitions.get(self.batch.next_entry).copied().unwrap_or(0)
    }

    /// The repetition level of the next entry. After the batch's last entry it is 0, as at the start of a row.
    #[inline(always)]
    pub fn repetition(&self) -> i16 {
        self.batch.repetitions.get(self.batch.next_entry).copied().unwrap_or(0)
    }

    /// Passes over the next entry, which must have no value.
    #[inline(always)]
    pub fn skip(&mut self) {
        self.batch.next_entry += 1;
    }

    /// Takes the text of the next entry, which must be a value.
    #[inline(always)]
    pub fn take(&mut self) -> &[u8] {
        let batch = &mut self.batch;
        let start = batch.next_byte;
        batch.next_byte = batch.value_ends[batch.next_value];
        batch.next_entry += 1;
        batch.next_value += 1;
        &batch.text[start..batch.next_byte]
    }

    /// Takes the text of the next entry, which must be a value, and appends it to `csv` without quotes.
    #[inline(always)]
    pub fn take_into(&mut self, csv: &mut Vec<u8>) {
        let start = self.batch.next_byte;
        let csv_length = csv.len();
        let length = self.take().len();
        if length <= SHORT_VALUE_BYTES {
            csv.extend_from_slice(&self.batch.text[start..start + SHORT_VALUE_BYTES]);
        } else {
            csv.extend_from_slice(&self.batch.text[start..self.batch.next_byte]);
        }
        csv.truncate(csv_length + length);
    }
}

impl LeafBatch {
    /// Replaces the batch with up to `max_rows` more rows, and returns how many there were.
    fn read<T: DataType>(
        &mut self,
        reader: &mut ColumnReaderImpl<T>,
        max_rows: usize,
        push_value: impl Fn(&T::T, &mut Vec<u8>),
    ) -> Result<usize> {
        let Self { definitions, repetitions, text, value_ends, .. } = self;
        definitions.clear();
        repetitions.clear();
        text.clear();
        value_ends.clear();
        let mut values = Vec::with_capacity(max_rows);
        let (rows, ..) = reader.read_records(max_rows, Some(definitions), Some(repetitions), &mut values)?;
        // `extend` checks the capacity once, where a loop of `push` would check it for every value.
        value_ends.extend(values.iter().map(|value| {
            push_value(value, text);
            text.len()
        }));
        text.extend([0; SHORT_VALUE_BYTES]);
        self.next_entry = 0;
        self.next_value = 0;
        self.next_byte = 0;
        Ok(rows)
    }
}

/// Appends a Boolean or a float. The debug format keeps the `.0` of a whole number, as pandas does.
fn push_debug(value: &impl std::fmt::Debug, text: &mut Vec<u8>) {
    // Writing to a `Vec` cannot fail.
    let _ = write!(text, "{value:?}");
}
