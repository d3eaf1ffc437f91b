//! The order of values: empty cells, then numbers by value, then text by code point.
//!
//! An input's columns are text, so text that is a number, such as `10` or `1e1`, counts as that number.

use std::cmp::Ordering;

use crate::output::value::Value;
use crate::text::{decimal, is_digits};

/// A value as a number.
#[derive(Clone, Copy)]
pub struct Number<'a> {
    rounded: f64,
    /// Whole numbers that round alike, such as long ids, still differ here.
    exact: Exact<'a>,
}

/// A whole number of any length. The derived order is that of the numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exact<'a> {
    /// The number was not written as plain digits.
    Unknown,
    Fits(u128),
    /// It has more than 128 bits. The digits have no leading zeros.
    Longer {
        length: usize,
        digits: &'a str,
    },
}

impl<'a> Number<'a> {
    /// `None` for an empty cell, and for text that is no number.
    pub fn of(value: Value<'a>) -> Option<Self> {
        match value {
            Value::Empty => None,
            Value::Integer(number) => Some(Self { rounded: number as f64, exact: Exact::Fits(number) }),
            Value::Decimal(number) => Some(Self { rounded: number, exact: Exact::Unknown }),
            Value::Text(text) if is_digits(text) => {
                let digits = text.trim_start_matches('0');
                let exact = text.parse().map_or(Exact::Longer { length: digits.len(), digits }, Exact::Fits);
                Some(Self { rounded: decimal(text)?, exact })
            }
            // `1e999` is more likely a hexadecimal id than infinity.
            Value::Text(text) => Self::of(Value::Decimal(decimal(text).filter(|number| number.is_finite())?)),
        }
    }

    /// Compares exactly if both numbers are whole, and otherwise as floats.
    pub fn compare(self, other: Self) -> Ordering {
        match (self.exact, other.exact) {
            (Exact::Unknown, _) | (_, Exact::Unknown) => {
                self.rounded.partial_cmp(&other.rounded).unwrap_or(Ordering::Equal)
            }
            (left, right) => left.cmp(&right),
        }
    }
}

// The top bits of a rough rank.
const NUMBERS: u64 = 1 << 62;
const TEXTS: u64 = 2 << 62;

/// A number that sorts as the value does, except that some different values tie. It makes most comparisons of a sort
/// cheap.
///
/// The top two bits tell empty cells, numbers and text apart. The others are the first bits of the number or the text.
pub fn rough_rank(value: Value) -> u64 {
    const SIGN: u64 = 1 << 63;
    match (Number::of(value), value) {
        (Some(Number { rounded, .. }), _) => {
            // With the sign flipped, and all bits of a negative, floats sort as integers do.
            let bits = if rounded.is_sign_negative() { !rounded.to_bits() } else { rounded.to_bits() | SIGN };
            NUMBERS | bits >> 2
        }
        (None, Value::Text(text)) => {
            let mut prefix = [0; 8];
            for (slot, byte) in prefix.iter_mut().zip(text.bytes()) {
                *slot = byte;
            }
            TEXTS | u64::from_be_bytes(prefix) >> 2
        }
        (None, _) => 0,
    }
}

/// The order of two values that both have this `rough_rank`. Only equal values tie.
pub fn compare_at_rank(rough_rank: u64, left: Value, right: Value) -> Ordering {
    let mut by_number = Ordering::Equal;
    if rough_rank < TEXTS
        && let (Some(left), Some(right)) = (Number::of(left), Number::of(right))
    {
        by_number = left.rounded.total_cmp(&right.rounded).then(left.exact.cmp(&right.exact));
    }
    by_number.then(left.as_text().cmp(&right.as_text()))
}
