//! Parquet: typed columns, kept for one row group at a time.

use std::sync::{Arc, Mutex, PoisonError};

use bytes::Bytes;
use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical};
use parquet::column::writer::ColumnWriter;
use parquet::data_type::{ByteArray, FixedLenByteArray};
use parquet::errors::ParquetError;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::Type as Schema;

use super::writer::{Encoded, Writer};
use crate::error::{Error, Result, stop};
use crate::output::destination::Destination;
use crate::output::query::column::{Heading, Type};
use crate::output::rows::Rows;
use crate::output::value::Value;
use crate::text::excerpt;

const GROUP_ROWS: usize = 1 << 17;
const GROUP_TEXT_BYTES: usize = 16 << 20;
/// The digits of a decimal of 16 bytes, which holds the counts that 64 bits do not.
const WIDE_DIGITS: u32 = 38;

pub struct Parquet<'a> {
    destination: &'a Destination,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    columns: Vec<Cells>,
    rows: usize,
    /// It is made from the first row group, which shows whether names are numbers, and how large the numbers are.
    file: Option<SerializedFileWriter<Vec<u8>>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stored {
    Integer,
    WideInteger,
    Decimal,
    Text,
}

/// One column of a row group. Only the list of values for its type is in use.
struct Cells {
    name: String,
    stored: Stored,
    /// 1 for a value, and 0 for a null.
    definitions: Vec<i16>,
    integers: Vec<u128>,
    decimals: Vec<f64>,
    text: Vec<u8>,
    text_ends: Vec<usize>,
}

impl<'a> Parquet<'a> {
    pub fn new(destination: &'a Destination) -> Self {
        Self { destination, state: Mutex::default() }
    }

    fn state(&self) -> std::sync::MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn send(&self, state: &mut State, is_last: bool) -> Result<()> {
        let bytes = state
            .encode(is_last)
            .map_err(|error| Error::writing("the Parquet output", std::io::Error::other(error)))?;
        self.destination.write(&bytes)
    }
}

impl Writer for Parquet<'_> {
    fn start(&self, headings: &[Heading]) -> Result<()> {
        self.state().columns = headings.iter().map(Cells::new).collect();
        Ok(())
    }

    fn write(&self, rows: &Rows, _: &Encoded) -> Result<()> {
        let state = &mut *self.state();
        for row in rows.iter() {
            let mut text_bytes = 0;
            for (cells, value) in state.columns.iter_mut().zip(row.values()) {
                cells.push(value, state.file.is_some())?;
                text_bytes += cells.text.len();
            }
            state.rows += 1;
            if state.rows == GROUP_ROWS || text_bytes > GROUP_TEXT_BYTES {
                self.send(state, false)?;
            }
        }
        Ok(())
    }

    fn finish(&self) -> Result<()> {
        self.send(&mut self.state(), true)
    }
}

impl State {
    /// The bytes of the rows so far, and at the end those of the footer.
    fn encode(&mut self, is_last: bool) -> std::result::Result<Vec<u8>, ParquetError> {
        let file = match &mut self.file {
            Some(file) => file,
            None => {
                let fields = self
                    .columns
                    .iter()
                    .map(|cells| cells.field().map(Arc::new))
                    .collect::<std::result::Result<_, _>>()?;
                let schema = Schema::group_type_builder("schema").with_fields(fields).build()?;
                let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
                self.file.insert(SerializedFileWriter::new(Vec::new(), schema.into(), properties.into())?)
            }
        };
        if std::mem::take(&mut self.rows) > 0 {
            let (mut group, mut columns) = (file.next_row_group()?, self.columns.iter_mut());
            while let Some((mut writer, cells)) = group.next_column()?.zip(columns.next()) {
                cells.drain_into(writer.untyped())?;
                writer.close()?;
            }
            group.close()?;
        }
        if is_last {
            file.finish().map(drop)?
        } else {
            file.flush()?
        }
        Ok(std::mem::take(file.inner_mut()))
    }
}

impl Cells {
    fn new(heading: &Heading) -> Self {
        let stored = match heading.kind {
            Type::Name | Type::Integer => Stored::Integer,
            Type::Label | Type::Text => Stored::Text,
            Type::Decimal(_) | Type::Probability | Type::Share => Stored::Decimal,
        };
        let (definitions, integers, decimals, text, text_ends) = Default::default();
        Self { name: heading.name.clone(), stored, definitions, integers, decimals, text, text_ends }
    }

    fn push(&mut self, value: Value, is_settled: bool) -> Result<()> {
        let is_null = matches!(value, Value::Empty | Value::Text(""));
        self.definitions.push((!is_null).into());
        match (value, self.stored) {
            _ if is_null => {}
            (Value::Text(text), Stored::Text) => self.push_text(text),
            (_, Stored::Text) => self.push_text(&value.to_string()),
            (Value::Decimal(number), Stored::Decimal) => self.decimals.push(number),
            (Value::Integer(number), Stored::Decimal) => self.decimals.push(number as f64),
            (Value::Integer(number), Stored::Integer) if i64::try_from(number).is_ok() => self.integers.push(number),
            (Value::Integer(number), stored)
                if number < 10_u128.pow(WIDE_DIGITS) && (stored == Stored::WideInteger || !is_settled) =>
            {
                self.stored = Stored::WideInteger;
                self.integers.push(number);
            }
            (Value::Decimal(number), Stored::Integer | Stored::WideInteger) if !is_settled => {
                self.decimals.extend(self.integers.drain(..).map(|whole| whole as f64).chain([number]));
                self.stored = Stored::Decimal;
            }
            _ if is_settled => {
                let (name, value) = (excerpt(&self.name), excerpt(&value.to_string()));
                stop!(
                    Limit,
                    "the first rows made {name} a column of numbers, and Parquet cannot hold {value} in it; write CSV, or run the inputs apart"
                );
            }
            _ => {
                let earlier = self.integers.drain(..).map(|number| number.to_string());
                let earlier: Vec<String> =
                    earlier.chain(self.decimals.drain(..).map(|number| number.to_string())).collect();
                earlier.iter().chain([&value.to_string()]).for_each(|text| self.push_text(text));
                self.stored = Stored::Text;
            }
        }
        Ok(())
    }

    fn push_text(&mut self, text: &str) {
        self.text.extend_from_slice(text.as_bytes());
        self.text_ends.push(self.text.len());
    }

    fn field(&self) -> std::result::Result<Schema, ParquetError> {
        let of = |physical| Schema::primitive_type_builder(&self.name, physical).with_repetition(Repetition::OPTIONAL);
        match self.stored {
            Stored::Integer => of(Physical::INT64).build(),
            Stored::Decimal => of(Physical::DOUBLE).build(),
            Stored::Text => of(Physical::BYTE_ARRAY).with_logical_type(Some(LogicalType::String)).build(),
            Stored::WideInteger => (of(Physical::FIXED_LEN_BYTE_ARRAY).with_length(size_of::<u128>() as i32))
                .with_logical_type(Some(LogicalType::decimal(0, WIDE_DIGITS as i32)))
                .with_precision(WIDE_DIGITS as i32)
                .with_scale(0)
                .build(),
        }
    }

    fn drain_into(&mut self, writer: &mut ColumnWriter) -> std::result::Result<(), ParquetError> {
        let (definitions, integers) = (Some(&self.definitions[..]), self.integers.drain(..));
        match writer {
            ColumnWriter::Int64ColumnWriter(writer) => {
                writer.write_batch(&integers.map(|number| number as i64).collect::<Vec<_>>(), definitions, None)
            }
            ColumnWriter::FixedLenByteArrayColumnWriter(writer) => {
                let values: Vec<FixedLenByteArray> =
                    integers.map(|number| number.to_be_bytes().to_vec().into()).collect();
                writer.write_batch(&values, definitions, None)
            }
            ColumnWriter::DoubleColumnWriter(writer) => {
                writer.write_batch(&std::mem::take(&mut self.decimals), definitions, None)
            }
            ColumnWriter::ByteArrayColumnWriter(writer) => {
                let (text, mut start) = (Bytes::from(std::mem::take(&mut self.text)), 0);
                let value = |end: usize| ByteArray::from(text.slice(std::mem::replace(&mut start, end)..end));
                writer.write_batch(&self.text_ends.drain(..).map(value).collect::<Vec<_>>(), definitions, None)
            }
            _ => unreachable!("the schema has no other type"),
        }?;
        self.definitions.clear();
        Ok(())
    }
}
