//! The columns that name the groups of a table.
//!
//! CSV does not say which keys are numbers, so all keys are counted as text, and parts of every format agree. A column
//! in which JSON or Parquet had a number is turned back into numbers when it is written.

use super::part::Part;
use super::row::PartCell;
use crate::output::{ColumnType, Heading, Value};
use crate::text::decimal;

/// The headings of a part's first columns. Parquet has their types even if it has no rows.
pub fn key_headings(part: &Part, count: usize) -> Vec<Heading> {
    let heading = |(column, name)| {
        let is_number = part.number_columns.get(column) == Some(&true);
        Heading::new(name, if is_number { ColumnType::Integer } else { ColumnType::Text })
    };
    part.header()[..count].iter().enumerate().map(heading).collect()
}

/// Marks each column in which this row has a number.
pub fn note_numbers(headings: &mut [Heading], keys: &[PartCell]) {
    for (heading, key) in headings.iter_mut().zip(keys) {
        if key.is_number {
            heading.kind = ColumnType::Integer;
        }
    }
}

/// The keys of a row, as they are counted.
pub fn as_texts(keys: &[PartCell]) -> impl Iterator<Item = Value<'_>> {
    keys.iter().map(|key| Value::Text(&key.text))
}

/// Turns a key that was counted as text back into a number, if its column is one of numbers.
pub fn restore_number<'a>(value: Value<'a>, heading: &Heading) -> Value<'a> {
    if let Value::Text(text) = value
        && heading.kind.is_numeric()
    {
        if text.is_empty() {
            return Value::Empty;
        }
        if let Ok(integer) = text.parse() {
            return Value::Integer(integer);
        }
        if let Some(number) = decimal(text) {
            return Value::Decimal(number);
        }
    }
    value
}
