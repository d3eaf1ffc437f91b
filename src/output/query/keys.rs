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

/// The values that were packed into `key`.
pub fn unpack(mut key: &[u8]) -> impl Iterator<Item = Value<'_>> {
    std::iter::from_fn(move || {
        let (value, rest) = match key.split_first()? {
            (&SMALL_INTEGER, rest) => {
                let (bytes, rest) = rest.split_first_chunk()?;
                (Value::integer(u32::from_le_bytes(*bytes)), rest)
            }
            (&INTEGER, rest) => {
                let (bytes, rest) = rest.split_first_chunk()?;
                (Value::Integer(u128::from_le_bytes(*bytes)), rest)
            }
            (&DECIMAL, rest) => {
                let (bytes, rest) = rest.split_first_chunk()?;
                (Value::Decimal(f64::from_le_bytes(*bytes)), rest)
            }
            _ => {
                let end = key.iter().position(|&byte| byte == END_OF_TEXT)?;
                (Value::label(std::str::from_utf8(&key[..end]).ok()?), &key[end + 1..])
            }
        };
        key = rest;
        Some(value)
    })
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

fn key_at<'a>(bytes: &'a [u8], ends: &[usize], number: usize) -> &'a [u8] {
    let start = if number == 0 { 0 } else { ends[number - 1] };
    &bytes[start..ends[number]]
}

impl KeySet {
    /// Adds the key unless it is there. Returns its number, and whether it is new.
    #[inline]
    pub fn insert(&mut self, key: &[u8]) -> (usize, bool) {
        let Self { hasher, numbers, bytes, ends } = self;
        let hash = hasher.hash_one(key);
        if let Some(&number) = numbers.find(hash, |&number| key_at(bytes, ends, number as usize) == key) {
            return (number as usize, false);
        }
        bytes.extend_from_slice(key);
        ends.push(bytes.len());
        let rehash = |&number: &u32| hasher.hash_one(key_at(bytes, ends, number as usize));
        numbers.insert_unique(hash, ends.len() as u32 - 1, rehash);
        (ends.len() - 1, true)
    }

    /// The key that has this number.
    pub fn get(&self, number: usize) -> &[u8] {
        key_at(&self.bytes, &self.ends, number)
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
