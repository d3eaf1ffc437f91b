//! The order of values: empty cells, then numbers by value, then text by code point.
//!
//! An input's columns are text, so text that spells a number counts as that number.

use std::cmp::Ordering;

use crate::output::value::Value;
use crate::text::{decimal, is_digits};

#[derive(Clone, Copy)]
pub struct Number<'a> {
    rounded: f64,
    /// Whole numbers that round alike, such as long ids, still differ here.
    exact: Exact<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exact<'a> {
    Unknown,
    Fits(u128),
    /// The number of digits, and the digits.
    Longer(usize, &'a str),
}

impl<'a> Number<'a> {
    pub fn of(value: Value<'a>) -> Option<Self> {
        match value {
            Value::Empty => None,
            Value::Integer(number) => Some(Self { rounded: number as f64, exact: Exact::Fits(number) }),
            Value::Decimal(number) => Some(Self { rounded: number, exact: Exact::Unknown }),
            Value::Text(text) if is_digits(text) => {
                let digits = text.trim_start_matches('0');
                let exact = text.parse().map_or(Exact::Longer(digits.len(), digits), Exact::Fits);
                Some(Self { rounded: decimal(text)?, exact })
            }
            // `1e999` is more likely a hexadecimal id than infinity.
            Value::Text(text) => Self::of(Value::Decimal(decimal(text).filter(|number| number.is_finite())?)),
        }
    }

    pub fn compare(self, other: Self) -> Ordering {
        match (self.exact, other.exact) {
            (Exact::Unknown, _) | (_, Exact::Unknown) => self.rounded.partial_cmp(&other.rounded),
            (left, right) => Some(left.cmp(&right)),
        }
        .unwrap_or(Ordering::Equal)
    }
}

/// A number that sorts as `compare` does, except that some different values tie.
pub fn rough_rank(value: Value) -> u64 {
    const NUMBERS: u64 = 1 << 62;
    const TEXTS: u64 = 2 << 62;
    const SIGN: u64 = 1 << 63;
    match (Number::of(value), value) {
        (Some(Number { rounded, .. }), _) => {
            // With the sign flipped, and all bits of a negative, floats sort as integers do.
            let bits = if rounded.is_sign_negative() { !rounded.to_bits() } else { rounded.to_bits() | SIGN };
            NUMBERS | bits >> 2
        }
        (None, Value::Text(text)) => {
            let mut prefix = [0; 8];
            prefix.iter_mut().zip(text.bytes()).for_each(|(slot, byte)| *slot = byte);
            TEXTS | u64::from_be_bytes(prefix) >> 2
        }
        (None, _) => 0,
    }
}

/// A total order, in which only equal values tie.
pub fn compare(left: Value, right: Value) -> Ordering {
    let by_number = || match (Number::of(left), Number::of(right)) {
        (Some(left), Some(right)) => left.rounded.total_cmp(&right.rounded).then(left.exact.cmp(&right.exact)),
        _ => Ordering::Equal,
    };
    rough_rank(left).cmp(&rough_rank(right)).then_with(by_number).then(left.as_text().cmp(&right.as_text()))
}
