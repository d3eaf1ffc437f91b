//! Keys for `--by` and `--unique`. A key is its values packed into bytes, and all the keys of a set share
//! one buffer, so that millions of them cost tens of bytes each.
//!
//! Text is packed as its bytes and an end mark, and a number as a tag and its bytes. The values `A` and 7 give:
//!
//! ```text
//! 41 FF   FD 07 00 00 00
//! ```

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::error::{Result, stop};
use crate::output::value::Value;
use crate::simd::find_first_of;
use crate::text::grouped;

/// The most groups that a count may have, and the most keys that `--unique` remembers.
pub const MAX_KEYS: usize = 10_000_000;

// UTF-8 has none of these bytes, so they cannot be taken for text. The first three are the tags of numbers.
const DECIMAL: u8 = 0xFC;
const SMALL_INTEGER: u8 = 0xFD;
const INTEGER: u8 = 0xFE;
const END_OF_TEXT: u8 = 0xFF;

/// Appends a value to a key. Empty text and an empty cell are one value, as a reader of CSV sees them.
#[inline(always)]
pub fn pack(value: Value, key: &mut Vec<u8>) {
    match value {
        Value::Empty => key.push(END_OF_TEXT),
        Value::Text(text) => {
            key.extend_from_slice(text.as_bytes());
            key.push(END_OF_TEXT);
        }
        Value::Integer(number) => match u32::try_from(number).map(u32::to_le_bytes) {
            Ok([a, b, c, d]) => key.extend_from_slice(&[SMALL_INTEGER, a, b, c, d]),
            Err(_) => key.extend([INTEGER].into_iter().chain(number.to_le_bytes())),
        },
        Value::Decimal(number) => key.extend([DECIMAL].into_iter().chain(number.to_le_bytes())),
    }
}

/// The bytes of each value that was packed into `key`.
#[inline]
pub fn split(mut key: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let length = match *key.first()? {
            SMALL_INTEGER => size_of::<u32>(),
            INTEGER => size_of::<u128>(),
            DECIMAL => size_of::<f64>(),
            _ => find_first_of([END_OF_TEXT], key, 0)?,
        };
        // Each value has one more byte, which is its tag or its end mark.
        key.split_off(..length + 1)
    })
}

/// The one value that was packed into these bytes.
#[inline]
pub fn unpack(packed: &[u8]) -> Value<'_> {
    let value = match packed {
        [SMALL_INTEGER, bytes @ ..] => bytes.try_into().ok().map(u32::from_le_bytes).map(Value::integer),
        [INTEGER, bytes @ ..] => bytes.try_into().ok().map(u128::from_le_bytes).map(Value::Integer),
        [DECIMAL, bytes @ ..] => bytes.try_into().ok().map(f64::from_le_bytes).map(Value::Decimal),
        [text @ .., _] => std::str::from_utf8(text).ok().map(Value::label),
        [] => None,
    };
    value.expect("the bytes are those of one packed value")
}

/// Different keys, numbered from 0 in the order in which they came.
#[derive(Default)]
pub struct KeySet {
    hasher: DefaultHashBuilder,
    /// The number of each key, found by the key's hash.
    numbers: HashTable<u32>,
    /// All the keys, one after another.
    bytes: Vec<u8>,
    /// Where each key ends in `bytes`.
    ends: Vec<usize>,
}

impl KeySet {
    /// Adds the key unless it is there. Returns its number, and whether it is new.
    #[inline]
    pub fn insert(&mut self, key: &[u8]) -> (usize, bool) {
        let hash = self.hasher.hash_one(key);
        if let Some(&number) = self.numbers.find(hash, |&number| self.get(number as usize) == key) {
            return (number as usize, false);
        }
        if self.numbers.len() == self.numbers.capacity() {
            self.grow();
        }
        let number = self.len();
        self.bytes.extend_from_slice(key);
        self.ends.push(self.bytes.len());
        self.numbers.insert_unique(hash, number as u32, |_| unreachable!("the table has space"));
        (number, true)
    }

    /// The number of a key, if it is there.
    #[inline]
    pub fn find(&self, key: &[u8]) -> Option<usize> {
        let number = self.numbers.find(self.hasher.hash_one(key), |&number| self.get(number as usize) == key)?;
        Some(*number as usize)
    }

    /// Doubles the table. Left to itself, it would read the keys in random order, and keep its old memory meanwhile.
    #[cold]
    fn grow(&mut self) {
        self.close();
        // A capacity is rounded up to the next size of table, which is twice the last.
        self.numbers = HashTable::with_capacity(self.len() + 1);
        for number in 0..self.len() {
            let hash = self.hasher.hash_one(self.get(number));
            self.numbers.insert_unique(hash, number as u32, |_| unreachable!("the table has space"));
        }
    }

    /// The key that has this number.
    #[inline]
    pub fn get(&self, number: usize) -> &[u8] {
        let start = if number == 0 { 0 } else { self.ends[number - 1] };
        &self.bytes[start..self.ends[number]]
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn clear(&mut self) {
        self.numbers.clear();
        self.bytes.clear();
        self.ends.clear();
    }

    /// Frees the memory that only `insert` needs.
    pub fn close(&mut self) {
        self.numbers = HashTable::new();
    }
}

/// The keys that `--unique` has met.
#[derive(Default)]
pub struct SeenKeys {
    pub keys: KeySet,
    /// Where the next row's key is packed.
    pub scratch: Vec<u8>,
}

impl SeenKeys {
    pub fn check_limit(&self) -> Result<()> {
        if self.keys.len() > MAX_KEYS {
            stop!(
                Limit,
                "--unique has met more keys than the limit of {}; narrow the rows with --where, or split the job",
                grouped(MAX_KEYS)
            );
        }
        Ok(())
    }
}
