//! Finds the columns that hold durations. Parquet has no type for them, so pandas, Polars and Arrow store plain
//! integers, and keep the unit only in a copy of their own schema among the file's metadata.
//!
//! That copy is a FlatBuffers message in Base64. The crates that read it are most of Arrow, and all that is needed here
//! is a walk over its fields. Every offset is checked, so a damaged schema only goes unused.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use parquet::file::metadata::FileMetaData;

use crate::input::limits::DEPTH_LIMIT;

/// The message starts after a marker and its length.
const MESSAGE_START: usize = 8;
// The numbers of the members that are read, in the tables of Arrow's `Message.fbs` and `Schema.fbs`.
const HEADER_OF_MESSAGE: usize = 2;
const FIELDS_OF_SCHEMA: usize = 1;
const TYPE_NUMBER_OF_FIELD: usize = 2;
const TYPE_OF_FIELD: usize = 3;
const CHILDREN_OF_FIELD: usize = 5;
const UNIT_OF_DURATION: usize = 0;
const DURATION_TYPE: u8 = 18;
/// The units count from seconds, each a thousandth of the one before. Milliseconds are the default.
const DEFAULT_UNIT: u8 = 1;
const FINEST_UNIT: u8 = 3;

/// For each leaf that holds durations, how many of its digits come after the point in seconds. The list is empty if the
/// file does not say.
pub fn duration_scales(metadata: &FileMetaData) -> Vec<Option<usize>> {
    let leaf_count = metadata.schema_descr().num_columns();
    let scales = || {
        let entry = metadata.key_value_metadata()?.iter().find(|entry| entry.key == "ARROW:schema")?;
        let bytes = BASE64_STANDARD.decode(entry.value.as_ref()?).ok()?;
        let schema = Table::pointed_to(&bytes, MESSAGE_START)?.table(HEADER_OF_MESSAGE)?;
        let mut scales = Vec::new();
        add_leaves(&schema.tables(FIELDS_OF_SCHEMA)?, 0, leaf_count, &mut scales)?;
        (scales.len() == leaf_count).then_some(scales)
    };
    scales().unwrap_or_default()
}

/// Adds the fields that have no children, in the order of Parquet's leaves.
fn add_leaves(fields: &[Table], depth: usize, max_leaves: usize, scales: &mut Vec<Option<usize>>) -> Option<()> {
    for field in fields {
        if depth > DEPTH_LIMIT || scales.len() == max_leaves {
            return None;
        }
        let children = field.tables(CHILDREN_OF_FIELD).unwrap_or_default();
        if !children.is_empty() {
            add_leaves(&children, depth + 1, max_leaves, scales)?;
        } else if field.byte(TYPE_NUMBER_OF_FIELD) == Some(DURATION_TYPE) {
            let unit = field.table(TYPE_OF_FIELD)?.byte(UNIT_OF_DURATION).unwrap_or(DEFAULT_UNIT);
            scales.push((unit <= FINEST_UNIT).then_some(3 * usize::from(unit)));
        } else {
            scales.push(None);
        }
    }
    Some(())
}

/// A table of FlatBuffers. It starts with the distance back to a list that says where each of its members is.
#[derive(Clone, Copy)]
struct Table<'a> {
    bytes: &'a [u8],
    start: usize,
}

impl<'a> Table<'a> {
    fn pointed_to(bytes: &'a [u8], pointer: usize) -> Option<Self> {
        Some(Self { bytes, start: follow(bytes, pointer)? })
    }

    /// Where a member is, or `None` if it is left out.
    fn member(self, number: usize) -> Option<usize> {
        let distance = i32::from_le_bytes(read(self.bytes, self.start)?);
        let list = self.start.checked_add_signed((distance as isize).checked_neg()?)?;
        let entry = |index: usize| Some(usize::from(u16::from_le_bytes(read(self.bytes, list + 2 * index)?)));
        // The list starts with its own size and that of the table.
        let index = number + 2;
        if 2 * index >= entry(0)? {
            return None;
        }
        entry(index).filter(|&offset| offset > 0).map(|offset| self.start + offset)
    }

    fn byte(self, number: usize) -> Option<u8> {
        self.bytes.get(self.member(number)?).copied()
    }

    fn table(self, number: usize) -> Option<Self> {
        Self::pointed_to(self.bytes, self.member(number)?)
    }

    fn tables(self, number: usize) -> Option<Vec<Self>> {
        let vector = follow(self.bytes, self.member(number)?)?;
        let length = u32::from_le_bytes(read(self.bytes, vector)?) as usize;
        (1..=length).map(|index| Self::pointed_to(self.bytes, vector + 4 * index)).collect()
    }
}

/// The place that the pointer at `at` leads to.
fn follow(bytes: &[u8], at: usize) -> Option<usize> {
    at.checked_add(u32::from_le_bytes(read(bytes, at)?) as usize)
}

fn read<const LENGTH: usize>(bytes: &[u8], at: usize) -> Option<[u8; LENGTH]> {
    bytes.get(at..)?.first_chunk().copied()
}
