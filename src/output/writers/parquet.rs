//! Parquet: typed columns, which are held in memory for one row group at a time.
//!
//! A file has one type for each column, but a heading does not always tell which. A record's name may be an ordinal or
//! an id, and a count may need more than 64 bits. So a column starts with the narrowest type, and is widened while the
//! first row group fills. Writing that group *settles* the types, and a later value that does not fit ends the run.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bytes::Bytes;
use parquet::basic::{Compression, LogicalType, Repetition, Type as PhysicalType};
use parquet::column::writer::ColumnWriter;
use parquet::data_type::{ByteArray, FixedLenByteArray};
use parquet::errors::Result as ParquetResult;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::Type as SchemaType;

use super::encoded::Encoded;
use super::writer::Writer;
use crate::error::{Error, Result, stop};
use crate::output::destination::Destination;
use crate::output::query::column::{ColumnType, Heading};
use crate::output::rows::Rows;
use crate::output::value::Value;
use crate::text::excerpt;

// A row group ends at either limit, which bounds the memory that it takes.
const MAX_GROUP_ROWS: usize = 1 << 17;
const MAX_GROUP_TEXT_BYTES: usize = 16 << 20;
/// The digits of a Parquet decimal of 16 bytes, which holds the counts that 64 bits do not.
const WIDE_DIGITS: u32 = 38;

pub struct ParquetWriter<'a> {
    destination: &'a Destination,
    encoder: Mutex<ParquetEncoder>,
}

impl<'a> ParquetWriter<'a> {
    pub fn new(destination: &'a Destination) -> Self {
        Self { destination, encoder: Mutex::default() }
    }

    fn encoder(&self) -> MutexGuard<'_, ParquetEncoder> {
        self.encoder.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn send(&self, encoded: ParquetResult<Vec<u8>>) -> Result<()> {
        let bytes = encoded.map_err(|error| Error::writing("the Parquet output", std::io::Error::other(error)))?;
        self.destination.write(&bytes)
    }
}

impl Writer for ParquetWriter<'_> {
    fn start(&self, headings: &[Heading]) -> Result<()> {
        self.encoder().columns = headings.iter().map(ColumnBuffer::new).collect();
        Ok(())
    }

    fn write(&self, rows: &Rows, _: &Encoded) -> Result<()> {
        let encoder = &mut *self.encoder();
        for row in rows.iter() {
            let is_settled = encoder.file.is_some();
            let mut text_bytes = 0;
            for (column, value) in encoder.columns.iter_mut().zip(row.values()) {
                column.push(value, is_settled)?;
                text_bytes += column.text.len();
            }
            encoder.group_rows += 1;
            if encoder.group_rows == MAX_GROUP_ROWS || text_bytes > MAX_GROUP_TEXT_BYTES {
                self.send(encoder.end_group())?;
            }
        }
        Ok(())
    }

    fn finish(&self) -> Result<()> {
        self.send(self.encoder().end_file())
    }
}

/// It writes into memory, from where the bytes are taken after each row group.
type FileWriter = SerializedFileWriter<Vec<u8>>;

/// The row group that is being filled, and the file so far.
#[derive(Default)]
struct ParquetEncoder {
    columns: Vec<ColumnBuffer>,
    group_rows: usize,
    /// `None` until the first row group settles the types.
    file: Option<FileWriter>,
}

impl ParquetEncoder {
    /// Ends the row group, and returns the file's next bytes.
    fn end_group(&mut self) -> ParquetResult<Vec<u8>> {
        let file = self.write_group()?;
        file.flush()?;
        Ok(std::mem::take(file.inner_mut()))
    }

    /// Ends the row group and the file, and returns its last bytes.
    fn end_file(&mut self) -> ParquetResult<Vec<u8>> {
        let file = self.write_group()?;
        file.finish()?;
        Ok(std::mem::take(file.inner_mut()))
    }

    /// Moves the rows, if there are any, into the file.
    fn write_group(&mut self) -> ParquetResult<&mut FileWriter> {
        let file = match &mut self.file {
            Some(file) => file,
            no_file => no_file.insert(start_file(&self.columns)?),
        };
        if std::mem::take(&mut self.group_rows) > 0 {
            let mut group = file.next_row_group()?;
            for column in &mut self.columns {
                let mut writer = group.next_column()?.expect("the schema was made from these columns");
                column.drain_into(writer.untyped())?;
                writer.close()?;
            }
            group.close()?;
        }
        Ok(file)
    }
}

fn start_file(columns: &[ColumnBuffer]) -> ParquetResult<FileWriter> {
    let mut fields = Vec::new();
    for column in columns {
        fields.push(Arc::new(column.schema_field()?));
    }
    let schema = SchemaType::group_type_builder("schema").with_fields(fields).build()?;
    let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
    SerializedFileWriter::new(Vec::new(), schema.into(), properties.into())
}

/// The type that a column has in the file.
#[derive(Clone, Copy, PartialEq, Eq)]
enum StoredType {
    /// Of 64 bits, with a sign.
    Integer,
    /// Of up to [`WIDE_DIGITS`] digits.
    WideInteger,
    Float,
    Text,
}

/// One column of a row group. Only the list of values for its type is in use, and nulls are not in that.
struct ColumnBuffer {
    name: String,
    stored: StoredType,
    /// For each row, 1 if it has a value and 0 for a null.
    definition_levels: Vec<i16>,
    integers: Vec<u128>,
    floats: Vec<f64>,
    /// All the texts, one after another.
    text: Vec<u8>,
    text_ends: Vec<usize>,
}

impl ColumnBuffer {
    fn new(heading: &Heading) -> Self {
        let stored = match heading.kind {
            ColumnType::RecordName if heading.has_ids => StoredType::Text,
            ColumnType::RecordName | ColumnType::Integer => StoredType::Integer,
            ColumnType::Label | ColumnType::Text => StoredType::Text,
            ColumnType::Decimal(_) | ColumnType::Probability | ColumnType::Share => StoredType::Float,
        };
        Self {
            name: heading.name.clone(),
            stored,
            definition_levels: Vec::new(),
            integers: Vec::new(),
            floats: Vec::new(),
            text: Vec::new(),
            text_ends: Vec::new(),
        }
    }

    fn push(&mut self, value: Value, is_settled: bool) -> Result<()> {
        let is_null = matches!(value, Value::Empty | Value::Text(""));
        self.definition_levels.push(if is_null { 0 } else { 1 });
        if is_null || self.push_if_it_fits(value) {
            return Ok(());
        }
        if is_settled {
            let name = excerpt(&self.name);
            let value = excerpt(&value.to_string());
            stop!(
                Limit,
                "the first rows made {name} a column of numbers, and Parquet cannot hold {value} in it; write CSV, or run the inputs apart"
            );
        }
        self.widen_and_push(value);
        Ok(())
    }

    /// Returns whether the column's type can hold the value.
    #[inline]
    fn push_if_it_fits(&mut self, value: Value) -> bool {
        match (value, self.stored) {
            (Value::Text(text), StoredType::Text) => self.push_text(text),
            (_, StoredType::Text) => self.push_text(&value.to_string()),
            (Value::Decimal(number), StoredType::Float) => self.floats.push(number),
            (Value::Integer(number), StoredType::Float) => self.floats.push(number as f64),
            (Value::Integer(number), StoredType::Integer) if i64::try_from(number).is_ok() => {
                self.integers.push(number)
            }
            (Value::Integer(number), StoredType::WideInteger) if fits_wide(number) => self.integers.push(number),
            _ => return false,
        }
        true
    }

    /// Changes a column of numbers to the narrowest type that holds `value` too.
    fn widen_and_push(&mut self, value: Value) {
        match value {
            Value::Integer(number) if fits_wide(number) => {
                self.stored = StoredType::WideInteger;
                self.integers.push(number);
            }
            Value::Decimal(number) => {
                self.stored = StoredType::Float;
                self.floats.extend(self.integers.drain(..).map(|integer| integer as f64));
                self.floats.push(number);
            }
            _ => {
                self.stored = StoredType::Text;
                for integer in std::mem::take(&mut self.integers) {
                    self.push_text(&integer.to_string());
                }
                for float in std::mem::take(&mut self.floats) {
                    self.push_text(&float.to_string());
                }
                self.push_text(&value.to_string());
            }
        }
    }

    fn push_text(&mut self, text: &str) {
        self.text.extend_from_slice(text.as_bytes());
        self.text_ends.push(self.text.len());
    }

    fn schema_field(&self) -> ParquetResult<SchemaType> {
        let nullable =
            |physical| SchemaType::primitive_type_builder(&self.name, physical).with_repetition(Repetition::OPTIONAL);
        let field = match self.stored {
            StoredType::Integer => nullable(PhysicalType::INT64),
            StoredType::Float => nullable(PhysicalType::DOUBLE),
            StoredType::Text => nullable(PhysicalType::BYTE_ARRAY).with_logical_type(Some(LogicalType::String)),
            StoredType::WideInteger => nullable(PhysicalType::FIXED_LEN_BYTE_ARRAY)
                .with_length(size_of::<u128>() as i32)
                .with_logical_type(Some(LogicalType::decimal(0, WIDE_DIGITS as i32)))
                .with_precision(WIDE_DIGITS as i32)
                .with_scale(0),
        };
        field.build()
    }

    /// Hands the values to the column's writer, and leaves the buffer empty.
    ///
    /// Each `write_batch` here makes this crate compile one of the parquet crate's encoders, so there is one for each
    /// stored type and no more.
    fn drain_into(&mut self, writer: &mut ColumnWriter) -> ParquetResult<()> {
        let levels = std::mem::take(&mut self.definition_levels);
        match writer {
            ColumnWriter::Int64ColumnWriter(writer) => {
                let values: Vec<i64> = self.integers.drain(..).map(|number| number as i64).collect();
                writer.write_batch(&values, Some(&levels), None)?
            }
            ColumnWriter::FixedLenByteArrayColumnWriter(writer) => {
                let values: Vec<FixedLenByteArray> =
                    self.integers.drain(..).map(|number| number.to_be_bytes().to_vec().into()).collect();
                writer.write_batch(&values, Some(&levels), None)?
            }
            ColumnWriter::DoubleColumnWriter(writer) => {
                writer.write_batch(&std::mem::take(&mut self.floats), Some(&levels), None)?
            }
            ColumnWriter::ByteArrayColumnWriter(writer) => {
                writer.write_batch(&self.take_texts(), Some(&levels), None)?
            }
            _ => unreachable!("the schema has no other type"),
        };
        // The next row group reuses the memory.
        self.definition_levels = levels;
        self.definition_levels.clear();
        Ok(())
    }

    /// The texts, as slices of one shared buffer.
    fn take_texts(&mut self) -> Vec<ByteArray> {
        let all_text = Bytes::from(std::mem::take(&mut self.text));
        let mut texts = Vec::with_capacity(self.text_ends.len());
        let mut start = 0;
        for end in self.text_ends.drain(..) {
            texts.push(ByteArray::from(all_text.slice(start..end)));
            start = end;
        }
        texts
    }
}

fn fits_wide(number: u128) -> bool {
    number < 10_u128.pow(WIDE_DIGITS)
}
