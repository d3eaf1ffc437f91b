//! One cell of a row, before any format is chosen.

use std::fmt;

/// One cell of a row. It displays as its plain text, and an empty one as nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// The column does not apply to this row.
    Empty,
    /// A count, an ordinal or a score.
    Integer(u128),
    /// A share, a rating or a probability, not rounded.
    Decimal(f64),
    /// Text as it is, with no quoting or escaping.
    Text(&'a str),
}

impl<'a> Value<'a> {
    /// The number, if this is an integer.
    pub fn as_integer(self) -> Option<u128> {
        if let Self::Integer(number) = self { Some(number) } else { None }
    }

    /// The text, if this is text.
    pub fn as_text(self) -> Option<&'a str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    #[inline]
    pub(crate) fn count(count: usize) -> Self {
        Self::Integer(count as u128)
    }

    #[inline]
    pub(crate) fn integer(number: impl Into<u128>) -> Self {
        Self::Integer(number.into())
    }

    #[inline]
    pub(crate) fn integer_or_empty(number: Option<impl Into<u128>>) -> Self {
        number.map_or(Self::Empty, Self::integer)
    }

    pub(crate) fn decimal_or_empty(number: Option<f64>) -> Self {
        number.map_or(Self::Empty, Self::Decimal)
    }

    /// Text that the job made. If it is empty, the column does not apply to the row.
    #[inline]
    pub(crate) fn label(text: &'a str) -> Self {
        if text.is_empty() { Self::Empty } else { Self::Text(text) }
    }

    #[inline]
    pub(crate) fn text_or_empty(text: Option<&'a str>) -> Self {
        text.map_or(Self::Empty, Self::Text)
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => formatter.pad(""),
            Self::Integer(number) => number.fmt(formatter),
            Self::Decimal(number) => number.fmt(formatter),
            Self::Text(text) => formatter.pad(text),
        }
    }
}
