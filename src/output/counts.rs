//! Counts by key, for `--by`. A key is its cells' text, each ended by a byte that UTF-8 never has,
//! and all keys share one buffer, so that millions of groups cost tens of bytes each.

use std::cmp::Ordering;
use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use rayon::slice::ParallelSliceMut;

use super::encode::is_formula;
use super::{Column, Kind, Table, Value};
use crate::error::{Result, stop};
use crate::text::{decimal, grouped, is_digits};

pub const END_OF_CELL: u8 = 0xFF;
const GROUP_LIMIT: usize = 10_000_000;

#[derive(Default)]
pub struct Counts {
    hasher: DefaultHashBuilder,
    groups: HashTable<u32>,
    keys: Vec<u8>,
    key_ends: Vec<usize>,
    counts: Vec<u128>,
    overflowed: bool,
}

fn key_at<'a>(keys: &'a [u8], ends: &[usize], group: u32) -> &'a [u8] {
    let group = group as usize;
    &keys[group.checked_sub(1).map_or(0, |previous| ends[previous])..ends[group]]
}

fn cells(key: &[u8]) -> impl Iterator<Item = &str> {
    key.split_inclusive(|&byte| byte == END_OF_CELL)
        .map(|cell| std::str::from_utf8(&cell[..cell.len() - 1]).unwrap_or_default())
}

impl Counts {
    #[inline]
    pub fn add(&mut self, key: &[u8], count: u128) {
        let Self { hasher, groups, keys, key_ends, counts, overflowed } = self;
        let hash = hasher.hash_one(key);
        if let Some(&group) = groups.find(hash, |&group| key_at(keys, key_ends, group) == key) {
            let (sum, wrapped) = counts[group as usize].overflowing_add(count);
            counts[group as usize] = sum;
            *overflowed |= wrapped;
            return;
        }
        keys.extend_from_slice(key);
        key_ends.push(keys.len());
        counts.push(count);
        groups.insert_unique(hash, counts.len() as u32 - 1, |&group| hasher.hash_one(key_at(keys, key_ends, group)));
    }

    pub fn len(&self) -> usize {
        self.counts.len()
    }

    /// Moves the groups of `other` here.
    pub fn absorb(&mut self, other: &mut Self) {
        for group in 0..other.len() {
            self.add(other.key(group as u32), other.counts[group]);
        }
        other.groups.clear();
        other.keys.clear();
        other.key_ends.clear();
        other.counts.clear();
    }

    pub fn check_limits(&self) -> Result<()> {
        if self.len() > GROUP_LIMIT {
            stop!(
                "there are more groups than the limit of {}; count by a column with fewer values, or list the rows",
                grouped(GROUP_LIMIT)
            );
        }
        if self.overflowed {
            stop!("a count does not fit in 128 bits");
        }
        Ok(())
    }

    fn key(&self, group: u32) -> &[u8] {
        key_at(&self.keys, &self.key_ends, group)
    }
}

/// A cell without the apostrophe that guards a formula. Keys are sorted in this form, so that
/// `merge`, which sees only guarded text, orders them as the run itself does.
pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(cell)
}

/// Empty cells, then numbers by value, then text by code point. Only a prefix of the order fits.
fn rough_order(cell: &str) -> u64 {
    if cell.is_empty() {
        return 0;
    }
    if let Some(number) = decimal(cell) {
        let bits = number.to_bits();
        return (1 << 62) | (if number.is_sign_negative() { !bits } else { bits | (1 << 63) }) >> 2;
    }
    let mut prefix = [0; 8];
    prefix.iter_mut().zip(unguarded(cell).bytes()).for_each(|(slot, byte)| *slot = byte);
    (2 << 62) | u64::from_be_bytes(prefix) >> 2
}

fn compare_cells(left: &str, right: &str) -> Ordering {
    // Whole numbers too long for a float still differ in their digits.
    fn exact(cell: &str) -> (usize, &str) {
        let digits = cell.trim_start_matches('0');
        if is_digits(cell) { (digits.len(), digits) } else { (0, unguarded(cell)) }
    }
    let by_value = || decimal(left).partial_cmp(&decimal(right)).unwrap_or(Ordering::Equal);
    rough_order(left)
        .cmp(&rough_order(right))
        .then_with(by_value)
        .then_with(|| exact(left).cmp(&exact(right)))
        .then(left.cmp(right))
}

/// Finished counts, sorted by key.
pub struct Tally {
    keys: Vec<Column>,
    counts: Counts,
    order: Vec<(u64, u32)>,
}

impl Tally {
    pub(super) fn new(keys: Vec<Column>, mut counts: Counts) -> Self {
        counts.groups = HashTable::new();
        let first_cell = |group| cells(counts.key(group)).next().unwrap_or_default();
        let mut order: Vec<(u64, u32)> =
            (0..counts.len() as u32).map(|group| (rough_order(first_cell(group)), group)).collect();
        order.par_sort_unstable_by(|left, right| {
            left.0.cmp(&right.0).then_with(|| {
                let mut pairs = cells(counts.key(left.1)).zip(cells(counts.key(right.1)));
                pairs
                    .find(|(left, right)| left != right)
                    .map_or(Ordering::Equal, |(left, right)| compare_cells(left, right))
            })
        });
        Self { keys, counts, order }
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// Each group's cells and count.
    pub fn groups(&self) -> impl Iterator<Item = (Vec<&str>, u128)> {
        self.order
            .iter()
            .map(|&(_, group)| (cells(self.counts.key(group)).collect(), self.counts.counts[group as usize]))
    }

    pub fn columns(&self) -> Vec<Column> {
        [&self.keys[..], &[Column::number("count"), Column::new("share", Kind::Share)]].concat()
    }

    /// Each group's cells, count, and share of the groups that agree with it on all but the last cell.
    pub fn rows(&self) -> impl Iterator<Item = Vec<Value<'_>>> {
        let family = |group: u32| {
            let key = self.counts.key(group);
            &key[..memchr::memrchr(END_OF_CELL, &key[..key.len() - 1]).unwrap_or(0)]
        };
        self.order.chunk_by(move |left, right| family(left.1) == family(right.1)).flat_map(move |groups| {
            let total: f64 = groups.iter().map(|&(_, group)| self.counts.counts[group as usize] as f64).sum();
            groups.iter().map(move |&(_, group)| {
                let count = self.counts.counts[group as usize];
                let keys = cells(self.counts.key(group)).zip(&self.keys).map(|(cell, column)| match cell.parse() {
                    _ if cell.is_empty() => Value::Empty,
                    Ok(number) if column.kind == Kind::Number => Value::Number(number),
                    _ => Value::Text(cell),
                });
                keys.chain([Value::Number(count), Value::share(count as f64 / total.max(1.0))]).collect()
            })
        })
    }

    pub fn to_table(&self, most_rows: usize) -> Table<'_> {
        Table { columns: self.columns(), rows: self.rows().take(most_rows).collect() }
    }
}
