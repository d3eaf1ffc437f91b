//! Finished counts, sorted by key.

use std::ops::Range;

use super::column::{ColumnType, Heading};
use super::counts::Counts;
use super::key_columns::{KeyColumn, sort_groups, split_keys};
use super::options::ColumnName;
use crate::output::value::Value;

/// The groups of one count, such as that of `--by plies,result`. They are numbered in the order of their keys.
pub struct Tally {
    /// One for each value of a key.
    key_headings: Vec<Heading>,
    key_columns: Vec<KeyColumn>,
    /// Indexed by group.
    counts: Vec<u128>,
}

impl Tally {
    /// The columns that a tally's table has after those of the key.
    pub(in crate::output) const ADDED_COLUMNS: [&str; 2] = ["count", "share"];

    /// Sorts the groups of `counts`, whose keys have a value for each heading.
    pub fn new(key_headings: Vec<Heading>, Counts { keys, counts, .. }: Counts) -> Self {
        let mut key_columns = split_keys(keys, key_headings.len());
        let order = sort_groups(&mut key_columns, counts.len());
        Self { key_headings, key_columns, counts: order.iter().map(|&group| counts[group as usize]).collect() }
    }

    /// The number of groups.
    pub fn len(&self) -> usize {
        self.counts.len()
    }

    /// Each group's first `N` values, and its count.
    pub fn groups<const N: usize>(&self) -> impl Iterator<Item = ([Value<'_>; N], u128)> {
        self.counts.iter().enumerate().map(|(group, &count)| {
            let mut values = self.key_from(0, group);
            (std::array::from_fn(|_| values.next().unwrap_or(Value::Empty)), count)
        })
    }

    /// Each group's values, and its count.
    pub fn keys(&self) -> impl Iterator<Item = (impl Iterator<Item = Value<'_>>, u128)> {
        self.counts.iter().enumerate().map(|(group, &count)| (self.key_from(0, group), count))
    }

    /// Gathers the groups whose keys share a prefix of `length` values. Each item is a prefix and its groups, and each
    /// of those is the rest of its key and its count.
    pub fn groups_by_prefix(
        &self,
        length: usize,
    ) -> impl Iterator<Item = (Vec<Value<'_>>, impl Iterator<Item = (impl Iterator<Item = Value<'_>>, u128)>)> {
        self.sharing_prefix(length).map(move |groups| {
            let prefix = self.key_from(0, groups.start).take(length).collect();
            (prefix, groups.map(move |group| (self.key_from(length, group), self.counts[group])))
        })
    }

    /// The headings of [`Self::rows`].
    pub fn headings(&self) -> Vec<Heading> {
        Self::headings_after(&self.key_headings)
    }

    /// The headings of a table of counts whose keys have these.
    pub(super) fn headings_after(key_headings: &[Heading]) -> Vec<Heading> {
        let [count, share] = Self::ADDED_COLUMNS;
        let keys = key_headings.iter().map(|heading| Heading { is_key: true, ..heading.clone() });
        keys.chain([Heading::new(count, ColumnType::Integer), Heading::new(share, ColumnType::Share)]).collect()
    }

    /// Each group's values, its count, and its share of the groups that agree with it on all but the last value.
    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = Value<'_>>> {
        self.sharing_prefix(self.key_headings.len().saturating_sub(1)).flat_map(move |groups| {
            let total: f64 = self.counts[groups.clone()].iter().map(|&count| count as f64).sum();
            groups.map(move |group| {
                let count = self.counts[group];
                self.key_from(0, group).chain([Value::Integer(count), Value::Decimal(count as f64 / total.max(1.0))])
            })
        })
    }

    /// Cuts the groups wherever one of the first `length` values changes.
    fn sharing_prefix(&self, length: usize) -> impl Iterator<Item = Range<usize>> {
        let prefix = &self.key_columns[..length];
        let mut end = 0;
        std::iter::from_fn(move || {
            let start = end;
            while end < self.len() && prefix.iter().all(|column| column.has_same_value(start, end)) {
                end += 1;
            }
            (start < end).then_some(start..end)
        })
    }

    /// A group's values, from the one in `first_column` on.
    fn key_from(&self, first_column: usize, group: usize) -> impl Iterator<Item = Value<'_>> {
        self.key_columns[first_column..].iter().map(move |column| column.value(group))
    }
}

/// All the tallies of a run, each with the names of the columns that it counts by.
pub struct Tallies(pub Vec<(Vec<ColumnName>, Tally)>);

impl Tallies {
    /// The tally by these columns.
    ///
    /// # Panics
    ///
    /// If the run was not asked to count by these columns, which is a fault in the job.
    pub fn by(&self, columns: &[ColumnName]) -> &Tally {
        let found = self.0.iter().find(|(asked, _)| asked == columns);
        let (_, tally) = found.expect("a job reads only the counts that it asked for");
        tally
    }
}
