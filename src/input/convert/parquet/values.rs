//! Formats the values of a leaf. Parquet stores only a few types, and the schema says what they stand for: an integer
//! may be a date, and bytes may be a decimal.
//!
//! The commonest cases, a digit and a string, are inlined into the loop over a batch. All others take a call.

use parquet::basic::{ConvertedType, LogicalType, TimeUnit};
use parquet::schema::types::ColumnDescriptor;

use crate::input::convert::calendar::{MICROS_PER_SECOND, format_date, format_time, format_timestamp};
use crate::input::open::binary::is_control;

/// The widest decimal, of 256 bits, has this many digits. A damaged file may state any scale.
const MAX_DECIMAL_SCALE: i32 = 76;

/// A UUID has a dash before each of these bytes.
const UUID_DASHES: [usize; 4] = [4, 6, 8, 10];

/// What the stored numbers or bytes stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    /// Only themselves: a signed number, or raw bytes.
    Plain,
    Text,
    Unsigned,
    /// A number whose last `scale` digits come after the point.
    Decimal {
        scale: usize,
    },
    /// Days since 1970-01-01.
    Date,
    /// Ticks since midnight.
    Time {
        ticks_per_second: i128,
    },
    /// Ticks since the start of 1970.
    Timestamp {
        ticks_per_second: i128,
    },
    Uuid,
}

impl Meaning {
    /// A schema has two kinds of annotation: the logical type, and the older converted type.
    pub fn of(column: &ColumnDescriptor) -> Self {
        let timestamp = |unit: &TimeUnit| Self::Timestamp { ticks_per_second: ticks_per_second(unit) };
        match (column.logical_type_ref(), column.converted_type()) {
            (Some(LogicalType::Timestamp(stamp)), _) => timestamp(&stamp.unit),
            (Some(LogicalType::Time(time)), _) => Self::Time { ticks_per_second: ticks_per_second(&time.unit) },
            (Some(LogicalType::Uuid), _) => Self::Uuid,
            (_, ConvertedType::TIMESTAMP_MILLIS) => timestamp(&TimeUnit::MILLIS),
            (_, ConvertedType::TIMESTAMP_MICROS) => timestamp(&TimeUnit::MICROS),
            (_, ConvertedType::UTF8 | ConvertedType::ENUM | ConvertedType::JSON) => Self::Text,
            (_, ConvertedType::UINT_32 | ConvertedType::UINT_64) => Self::Unsigned,
            (_, ConvertedType::DECIMAL) => {
                Self::Decimal { scale: column.type_scale().clamp(0, MAX_DECIMAL_SCALE) as usize }
            }
            (_, ConvertedType::DATE) => Self::Date,
            _ => Self::Plain,
        }
    }
}

fn ticks_per_second(unit: &TimeUnit) -> i128 {
    match unit {
        TimeUnit::MILLIS => 1000,
        TimeUnit::MICROS => 1_000_000,
        TimeUnit::NANOS => 1_000_000_000,
    }
}

/// Appends a stored integer. `signed` and `unsigned` are its bits, read in the two ways.
#[inline(always)]
pub fn push_integer(signed: i64, unsigned: u64, meaning: Meaning, text: &mut Vec<u8>) {
    match meaning {
        Meaning::Plain if unsigned < 10 => text.push(b'0' + unsigned as u8),
        _ => push_other_integer(signed, unsigned, meaning, text),
    }
}

fn push_other_integer(signed: i64, unsigned: u64, meaning: Meaning, text: &mut Vec<u8>) {
    match meaning {
        Meaning::Plain => text.extend_from_slice(itoa::Buffer::new().format(signed).as_bytes()),
        Meaning::Unsigned => text.extend_from_slice(itoa::Buffer::new().format(unsigned).as_bytes()),
        _ => text.extend(format_number(signed.into(), meaning).bytes()),
    }
}

fn format_number(number: i128, meaning: Meaning) -> String {
    let micros = |ticks_per_second: i128| (number * i128::from(MICROS_PER_SECOND) / ticks_per_second) as i64;
    match meaning {
        Meaning::Date => format_date(i64::from(number as i32)),
        Meaning::Time { ticks_per_second } => format_time(micros(ticks_per_second)),
        Meaning::Timestamp { ticks_per_second } => format_timestamp(micros(ticks_per_second)),
        Meaning::Decimal { scale } if scale > 0 => format_decimal(number, scale),
        _ => number.to_string(),
    }
}

/// Puts a point before the last `scale` digits: -5 with a scale of 2 is `-0.05`.
fn format_decimal(number: i128, scale: usize) -> String {
    let sign = if number < 0 { "-" } else { "" };
    let digits = format!("{:0width$}", number.unsigned_abs(), width = scale + 1);
    let (whole, fraction) = digits.split_at(digits.len() - scale);
    format!("{sign}{whole}.{fraction}")
}

/// Appends a stored array of bytes.
#[inline(always)]
pub fn push_bytes(bytes: &[u8], meaning: Meaning, text: &mut Vec<u8>) {
    match meaning {
        Meaning::Text => text.extend_from_slice(bytes),
        _ => push_other_bytes(bytes, meaning, text),
    }
}

fn push_other_bytes(bytes: &[u8], meaning: Meaning, text: &mut Vec<u8>) {
    if let Meaning::Decimal { .. } = meaning
        && let Some(number) = big_endian_number(bytes)
    {
        text.extend(format_number(number, meaning).bytes());
    } else if meaning == Meaning::Plain && looks_like_text(bytes) {
        text.extend_from_slice(bytes);
    } else {
        push_hexadecimal(bytes, meaning, text);
    }
}

/// Reads a signed number of 1 to 16 bytes.
fn big_endian_number(bytes: &[u8]) -> Option<i128> {
    if bytes.len() > size_of::<i128>() {
        return None;
    }
    let (first, rest) = bytes.split_first()?;
    Some(rest.iter().fold(i128::from(first.cast_signed()), |number, &byte| number << 8 | i128::from(byte)))
}

/// Some writers store strings without saying that they are text.
fn looks_like_text(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok() && !bytes.iter().any(|&byte| is_control(byte))
}

fn push_hexadecimal(bytes: &[u8], meaning: Meaning, text: &mut Vec<u8>) {
    for (index, byte) in bytes.iter().enumerate() {
        if meaning == Meaning::Uuid && UUID_DASHES.contains(&index) {
            text.push(b'-');
        }
        text.extend(format!("{byte:02x}").bytes());
    }
}
