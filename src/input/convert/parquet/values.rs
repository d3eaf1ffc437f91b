//! Formats the values of a leaf. Parquet stores only a few types, and the schema says what they stand for: an integer
//! may be a date, and bytes may be a decimal.
//!
//! The commonest cases, a digit and a string, are inlined into the loop over a batch. All others take a call.

use half::f16;
use parquet::basic::{ConvertedType, LogicalType, TimeUnit, Type as PhysicalType};
use parquet::file::metadata::FileMetaData;
use parquet::schema::types::ColumnDescriptor;

use super::durations::duration_scales;
use crate::input::convert::calendar::{MICROS_PER_SECOND, format_date, format_time, format_timestamp};
use crate::input::open::binary::is_control;

/// The widest decimal, of 256 bits, has this many digits. A damaged file may state any scale.
const MAX_DECIMAL_SCALE: i32 = 76;

const MAX_DECIMAL_BYTES: usize = 32;
const INTERVAL_BYTES: usize = 12;
/// So many digits tell any two half floats apart.
const MAX_HALF_FLOAT_DIGITS: usize = 5;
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
        /// Whether it is a moment in UTC, as a time with a zone is stored, and not the reading of some clock.
        is_utc: bool,
    },
    /// Seconds, whose last `scale` digits come after the point.
    Duration {
        scale: usize,
    },
    /// Months, days and milliseconds.
    Interval,
    HalfFloat,
    Uuid,
}

impl Meaning {
    pub fn of_leaves(metadata: &FileMetaData) -> Vec<Self> {
        let mut meanings: Vec<Self> = metadata.schema_descr().columns().iter().map(|leaf| Self::of(leaf)).collect();
        for (meaning, scale) in meanings.iter_mut().zip(duration_scales(metadata)) {
            if let Some(scale) = scale {
                *meaning = Self::Duration { scale };
            }
        }
        meanings
    }

    /// Whether values that are `stored` with this type and have this meaning are written as plain numbers.
    pub fn is_number(self, stored: PhysicalType) -> bool {
        use PhysicalType::{DOUBLE, FLOAT, INT32, INT64};
        match self {
            Self::Plain => matches!(stored, INT32 | INT64 | FLOAT | DOUBLE),
            _ => matches!(self, Self::Unsigned | Self::Decimal { .. } | Self::HalfFloat),
        }
    }

    /// A schema has two kinds of annotation: the logical type, and the older converted type.
    fn of(column: &ColumnDescriptor) -> Self {
        let timestamp = |unit: &TimeUnit, is_utc| Self::Timestamp { ticks_per_second: ticks_per_second(unit), is_utc };
        match (column.logical_type_ref(), column.converted_type()) {
            (Some(LogicalType::Timestamp(stamp)), _) => timestamp(&stamp.unit, stamp.is_adjusted_to_u_t_c),
            (Some(LogicalType::Float16), _) => Self::HalfFloat,
            (_, ConvertedType::INTERVAL) => Self::Interval,
            (Some(LogicalType::Time(time)), _) => Self::Time { ticks_per_second: ticks_per_second(&time.unit) },
            (Some(LogicalType::Uuid), _) => Self::Uuid,
            (_, ConvertedType::TIMESTAMP_MILLIS) => timestamp(&TimeUnit::MILLIS, false),
            (_, ConvertedType::TIMESTAMP_MICROS) => timestamp(&TimeUnit::MICROS, false),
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
        Meaning::Timestamp { ticks_per_second, is_utc } => {
            format_timestamp(micros(ticks_per_second)) + if is_utc { "+00:00" } else { "" }
        }
        Meaning::Duration { scale } => format_seconds(number, scale),
        Meaning::Decimal { scale } => format_decimal(&number.to_string(), scale),
        _ => number.to_string(),
    }
}

/// Puts a point before the last `scale` digits of a whole number: -5 with a scale of 2 is `-0.05`.
fn format_decimal(number: &str, scale: usize) -> String {
    if scale == 0 {
        return number.to_owned();
    }
    let (sign, digits) = number.split_at(usize::from(number.starts_with('-')));
    let digits = format!("{digits:0>width$}", width = scale + 1);
    let (whole, fraction) = digits.split_at(digits.len() - scale);
    // In text, `1.000` may be a thousand and is not read as a number. It is how DuckDB's plain decimals would come out.
    format!("{sign}{whole}.{}", if fraction == "000" { "0" } else { fraction })
}

/// Formats a duration as `90s` or `1.5s`, which pandas and DuckDB both read.
fn format_seconds(ticks: i128, scale: usize) -> String {
    let seconds = format_decimal(&ticks.to_string(), scale);
    format!("{}s", if scale == 0 { &seconds } else { seconds.trim_end_matches('0').trim_end_matches('.') })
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
    match (meaning, bytes) {
        (Meaning::Decimal { scale }, _) if (1..=MAX_DECIMAL_BYTES).contains(&bytes.len()) => {
            text.extend(format_decimal(&format_big_endian(bytes), scale).bytes());
        }
        (Meaning::HalfFloat, &[low, high]) => text.extend(format_half_float(f16::from_le_bytes([low, high])).bytes()),
        (Meaning::Interval, _) if bytes.len() == INTERVAL_BYTES => text.extend(format_interval(bytes).bytes()),
        (Meaning::Plain, _) if looks_like_text(bytes) => text.extend_from_slice(bytes),
        _ => push_hexadecimal(bytes, meaning, text),
    }
}

/// Formats a signed number of one byte or more, which may be too wide for any integer type.
fn format_big_endian(bytes: &[u8]) -> String {
    let is_negative = bytes[0].cast_signed() < 0;
    // The decimal digits, the lowest first. A negative number is its inverted bits, and one more.
    let mut digits = vec![0];
    let mut multiply_and_add = |factor: u32, mut carry: u32| {
        for digit in &mut digits {
            carry += *digit * factor;
            (carry, *digit) = (carry / 10, carry % 10);
        }
        while carry > 0 {
            digits.push(carry % 10);
            carry /= 10;
        }
    };
    for &byte in bytes {
        multiply_and_add(256, u32::from(if is_negative { !byte } else { byte }));
    }
    multiply_and_add(1, is_negative.into());
    let digits = digits.into_iter().rev().filter_map(|digit| char::from_digit(digit, 10));
    if is_negative { "-" } else { "" }.chars().chain(digits).collect()
}

/// Formats a half float with the fewest digits that stand for it: `0.1`, and not `0.099975586`.
fn format_half_float(half: f16) -> String {
    let exact = half.to_f32();
    let rounded = (0..MAX_HALF_FLOAT_DIGITS).filter_map(|places| format!("{exact:.places$e}").parse::<f32>().ok());
    let is_same = |&short: &f32| f16::from_f32(short) == half && exact.fract() != 0.0;
    format!("{:?}", rounded.into_iter().find(is_same).unwrap_or(exact))
}

fn format_interval(bytes: &[u8]) -> String {
    let [months, days, millis] = [0, 1, 2].map(|index| u32::from_le_bytes(bytes.as_chunks().0[index]));
    let part = |count: u32, unit: &str| if count == 0 { String::new() } else { format!("{count} {unit} ") };
    part(months, "months") + &part(days, "days") + &format_seconds(millis.into(), 3)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_of_any_width_has_its_digits() {
        for number in [0, 1, -1, 255, 256, -256, 550, i128::MAX, i128::MIN] {
            assert_eq!(format_big_endian(&number.to_be_bytes()), number.to_string());
        }
        let two_to_the_128 = [&[1][..], &[0; 16]].concat();
        assert_eq!(format_big_endian(&two_to_the_128), "340282366920938463463374607431768211456");
    }

    #[test]
    fn half_floats_are_as_short_as_they_can_be() {
        let formatted = [0.1, 1.0, -2.5, 65504.0].map(|number| format_half_float(f16::from_f32(number)));
        assert_eq!(formatted, ["0.1", "1.0", "-2.5", "65504.0"]);
    }
}
