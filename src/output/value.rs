//! Cells and columns, before any format is chosen.

use std::borrow::Cow;
use std::io::Write;

#[derive(Clone, Copy, Debug)]
pub enum Value<'a> {
    Empty,
    Number(u128),
    /// A number and its decimal places.
    Decimal(f64, usize),
    /// Written in full, however small.
    Probability(f64),
    /// Text of our own, which needs no quoting or escaping in any format.
    Word(&'a str),
    /// Text from an input.
    Text(&'a str),
}

impl<'a> Value<'a> {
    #[inline]
    pub fn count(count: usize) -> Self {
        Self::Number(count as u128)
    }

    #[inline]
    pub fn number_or_empty(number: Option<impl Into<u128>>) -> Self {
        number.map_or(Self::Empty, |number| Self::Number(number.into()))
    }

    #[inline]
    pub fn word_or_empty(word: Option<&'a str>) -> Self {
        word.map_or(Self::Empty, Self::Word)
    }

    pub fn share(share: f64) -> Self {
        Self::Decimal(share, 6)
    }

    /// Appends the value with no quoting.
    #[inline(always)]
    pub fn write_plain(self, out: &mut Vec<u8>) {
        // Writing to a vector cannot fail.
        match self {
            Self::Empty => {}
            Self::Number(number @ 0..=9999) => {
                // Four digits at once, less the leading zeros: no branch on the length, and no call to copy.
                let number = number as u32;
                let digit = |unit: u32| b'0' + (number / unit % 10) as u8;
                let digits = u32::from_le_bytes([digit(1000), digit(100), digit(10), digit(1)]);
                let zeros = usize::from(number < 1000) + usize::from(number < 100) + usize::from(number < 10);
                out.extend_from_slice(&(digits >> (8 * zeros)).to_le_bytes());
                out.truncate(out.len() - zeros);
            }
            Self::Number(number) => match u64::try_from(number) {
                Ok(number) => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
                Err(_) => drop(write!(out, "{number}")),
            },
            Self::Decimal(number, places) => drop(write!(out, "{number:.places$}")),
            Self::Probability(number) if number > 0.0 && number < 1e-6 => drop(write!(out, "{number:e}")),
            Self::Probability(number) => drop(write!(out, "{number}")),
            Self::Word(text) | Self::Text(text) => out.extend_from_slice(text.as_bytes()),
        }
    }

    pub fn to_plain(self) -> String {
        let mut bytes = Vec::new();
        self.write_plain(&mut bytes);
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The record's id or ordinal. Only a first column is one, and a job gives no value for it.
    Name,
    Text,
    Number,
    /// A number from 0 to 1, which a table also draws as a bar.
    Share,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub name: Cow<'static, str>,
    pub kind: Kind,
    /// Whether rows show it. `--by` and `--keep` can name it either way.
    pub listed: bool,
}

impl Column {
    pub fn new(name: impl Into<Cow<'static, str>>, kind: Kind) -> Self {
        Self { name: name.into(), kind, listed: true }
    }

    pub fn name(name: &'static str) -> Self {
        Self::new(name, Kind::Name)
    }

    pub fn text(name: &'static str) -> Self {
        Self::new(name, Kind::Text)
    }

    pub fn number(name: &'static str) -> Self {
        Self::new(name, Kind::Number)
    }

    pub fn listed_if(self, listed: bool) -> Self {
        Self { listed, ..self }
    }
}

/// A small table that is computed whole, such as standings.
pub struct Table<'a> {
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<Value<'a>>>,
}
