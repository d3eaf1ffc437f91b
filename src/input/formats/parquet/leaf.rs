//! One stored column, read a batch of rows at a time and spelt as text.

use std::io::Write;

use parquet::basic::{ConvertedType, LogicalType, TimeUnit};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::errors::Result;
use parquet::schema::types::ColumnDescriptor;

use crate::input::formats::calendar;
use crate::input::formats::csv_text::needs_quotes;
use crate::input::open::binary::is_control;

/// A value up to this length is copied at this length, which is quicker than exactly.
const SHORT: usize = 16;

/// What the stored numbers or bytes stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    Plain,
    Text,
    Unsigned,
    Decimal { scale: usize },
    Date,
    Time { per_second: i128 },
    Timestamp { per_second: i128 },
    Uuid,
}

pub struct Leaf {
    reader: ColumnReader,
    meaning: Meaning,
    is_text: bool,
    batch: Batch,
    /// Whether no value of the batch has a comma, a quote or a line end.
    pub is_plain: bool,
}

#[derive(Default)]
struct Batch {
    /// Each is empty if the column has no use for it.
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
    /// The values that are not null, and where each ends.
    text: Vec<u8>,
    ends: Vec<usize>,
    next_level: usize,
    next_value: usize,
    next_byte: usize,
}

fn meaning_of(column: &ColumnDescriptor) -> Meaning {
    let per_second = |unit: &TimeUnit| match unit {
        TimeUnit::MILLIS => 1000,
        TimeUnit::MICROS => 1_000_000,
        TimeUnit::NANOS => 1_000_000_000,
    };
    match (column.logical_type_ref(), column.converted_type()) {
        (Some(LogicalType::Timestamp(stamp)), _) => Meaning::Timestamp { per_second: per_second(&stamp.unit) },
        (Some(LogicalType::Time(time)), _) => Meaning::Time { per_second: per_second(&time.unit) },
        (Some(LogicalType::Uuid), _) => Meaning::Uuid,
        (_, ConvertedType::TIMESTAMP_MILLIS) => Meaning::Timestamp { per_second: 1000 },
        (_, ConvertedType::TIMESTAMP_MICROS) => Meaning::Timestamp { per_second: 1_000_000 },
        (_, ConvertedType::UTF8 | ConvertedType::ENUM | ConvertedType::JSON) => Meaning::Text,
        (_, ConvertedType::UINT_32 | ConvertedType::UINT_64) => Meaning::Unsigned,
        (_, ConvertedType::DECIMAL) => Meaning::Decimal { scale: column.type_scale().clamp(0, 76) as usize },
        (_, ConvertedType::DATE) => Meaning::Date,
        _ => Meaning::Plain,
    }
}

impl Leaf {
    pub fn new(reader: ColumnReader, column: &ColumnDescriptor) -> Self {
        let meaning = meaning_of(column);
        let is_text =
            matches!(reader, ColumnReader::ByteArrayColumnReader(_)) && !matches!(meaning, Meaning::Decimal { .. });
        Self { reader, meaning, is_text, batch: Batch::default(), is_plain: true }
    }

    /// Reads up to so many rows, and says how many there were.
    pub fn fill(&mut self, rows: usize) -> Result<usize> {
        let (meaning, batch) = (self.meaning, &mut self.batch);

        let rows = match &mut self.reader {
            ColumnReader::BoolColumnReader(reader) => {
                batch.fill(reader, rows, |value, text| drop(write!(text, "{value}")))
            }
            ColumnReader::Int32ColumnReader(reader) => batch.fill(reader, rows, |&value, text| {
                push_integer(value.into(), value.cast_unsigned().into(), meaning, text)
            }),
            ColumnReader::Int64ColumnReader(reader) => {
                batch.fill(reader, rows, |&value, text| push_integer(value, value.cast_unsigned(), meaning, text))
            }
            ColumnReader::Int96ColumnReader(reader) => {
                batch.fill(reader, rows, |value, text| text.extend(calendar::timestamp(value.to_micros()).bytes()))
            }
            ColumnReader::FloatColumnReader(reader) => {
                batch.fill(reader, rows, |value, text| drop(write!(text, "{value:?}")))
            }
            ColumnReader::DoubleColumnReader(reader) => {
                batch.fill(reader, rows, |value, text| drop(write!(text, "{value:?}")))
            }
            ColumnReader::ByteArrayColumnReader(reader) => {
                batch.fill(reader, rows, |value, text| push_bytes(value.data(), meaning, text))
            }
            ColumnReader::FixedLenByteArrayColumnReader(reader) => {
                batch.fill(reader, rows, |value, text| push_bytes(value.data(), meaning, text))
            }
        };
        self.is_plain = !batch.text.iter().fold(false, |any, &byte| any | needs_quotes(byte));
        rows
    }

    pub fn is_text(&self) -> bool {
        self.is_text
    }

    pub fn has_line_ends(&self) -> bool {
        !self.is_plain && memchr::memchr2(b'\n', b'\r', &self.batch.text).is_some()
    }

    /// That of the next value.
    #[inline(always)]
    pub fn definition(&self) -> i16 {
        self.batch.definitions.get(self.batch.next_level).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub fn repetition(&self) -> i16 {
        self.batch.repetitions.get(self.batch.next_level).copied().unwrap_or(0)
    }

    /// Passes over the place of a value that is null, or that is in something null or empty.
    #[inline(always)]
    pub fn skip(&mut self) {
        self.batch.next_level += 1;
    }

    #[inline(always)]
    pub fn take(&mut self) -> &[u8] {
        let batch = &mut self.batch;
        let start = std::mem::replace(&mut batch.next_byte, batch.ends[batch.next_value]);
        (batch.next_level, batch.next_value) = (batch.next_level + 1, batch.next_value + 1);
        &batch.text[start..batch.next_byte]
    }

    /// Takes the next value, and appends it as it is.
    #[inline(always)]
    pub fn take_into(&mut self, text: &mut Vec<u8>) {
        let (start, end) = (self.batch.next_byte, text.len() + self.take().len());
        match self.batch.next_byte - start {
            ..=SHORT => text.extend_from_slice(&self.batch.text[start..start + SHORT]),
            _ => text.extend_from_slice(&self.batch.text[start..self.batch.next_byte]),
        }
        text.truncate(end);
    }
}

impl Batch {
    fn fill<T: DataType>(
        &mut self,
        reader: &mut ColumnReaderImpl<T>,
        rows: usize,
        spell: impl Fn(&T::T, &mut Vec<u8>),
    ) -> Result<usize> {
        let Self { definitions, repetitions, text, ends, .. } = self;
        definitions.clear();
        repetitions.clear();
        text.clear();
        ends.clear();
        let mut values = Vec::with_capacity(rows);
        let (rows, ..) = reader.read_records(rows, Some(definitions), Some(repetitions), &mut values)?;
        ends.extend(values.iter().map(|value| {
            spell(value, text);
            text.len()
        }));
        text.extend([0; SHORT]);
        (self.next_level, self.next_value, self.next_byte) = (0, 0, 0);
        Ok(rows)
    }
}

#[inline(always)]
fn push_integer(signed: i64, unsigned: u64, meaning: Meaning, text: &mut Vec<u8>) {
    match meaning {
        Meaning::Plain if unsigned < 10 => text.push(b'0' + unsigned as u8),
        _ => push_other_integer(signed, unsigned, meaning, text),
    }
}

fn push_other_integer(signed: i64, unsigned: u64, meaning: Meaning, text: &mut Vec<u8>) {
    match meaning {
        Meaning::Plain => text.extend_from_slice(itoa::Buffer::new().format(signed).as_bytes()),
        Meaning::Unsigned => text.extend_from_slice(itoa::Buffer::new().format(unsigned).as_bytes()),
        _ => text.extend(spell_number(signed.into(), meaning).bytes()),
    }
}

fn spell_number(number: i128, meaning: Meaning) -> String {
    let micros = |per_second: i128| (number * 1_000_000 / per_second) as i64;
    match meaning {
        Meaning::Date => calendar::date(number as i32 as i64),
        Meaning::Time { per_second } => calendar::time(micros(per_second)),
        Meaning::Timestamp { per_second } => calendar::timestamp(micros(per_second)),
        Meaning::Decimal { scale: scale @ 1.. } => {
            let (sign, digits) =
                (if number < 0 { "-" } else { "" }, format!("{:01$}", number.unsigned_abs(), scale + 1));
            let (whole, fraction) = digits.split_at(digits.len() - scale);
            format!("{sign}{whole}.{fraction}")
        }
        _ => number.to_string(),
    }
}

#[inline(always)]
fn push_bytes(bytes: &[u8], meaning: Meaning, text: &mut Vec<u8>) {
    match meaning {
        Meaning::Text => text.extend_from_slice(bytes),
        _ => push_other_bytes(bytes, meaning, text),
    }
}

fn push_other_bytes(bytes: &[u8], meaning: Meaning, text: &mut Vec<u8>) {
    match (meaning, bytes) {
        (Meaning::Decimal { .. }, [first, rest @ ..]) if rest.len() < size_of::<i128>() => {
            let number =
                rest.iter().fold(i128::from(first.cast_signed()), |number, &byte| number << 8 | i128::from(byte));
            text.extend(spell_number(number, meaning).bytes());
        }
        (Meaning::Plain, _) if str::from_utf8(bytes).is_ok() && !bytes.iter().any(|&byte| is_control(byte)) => {
            text.extend(bytes)
        }
        _ => {
            for (index, byte) in bytes.iter().enumerate() {
                let dash = if meaning == Meaning::Uuid && [4, 6, 8, 10].contains(&index) { "-" } else { "" };
                text.extend(format!("{dash}{byte:02x}").bytes());
            }
        }
    }
}
