//! Finished counts, sorted by key.

use std::cmp::Ordering;

use rayon::slice::ParallelSliceMut;

use super::column::{ColumnType, Heading};
use super::counts::Counts;
use super::keys::unpack;
use super::options::ColumnName;
use super::order::{compare, rough_rank};
use crate::output::value::Value;

/// The groups of one count, such as that of `--by plies,result`, in the order of their keys.
pub struct Tally {
    /// One for each value of a key.
    key_headings: Vec<Heading>,
    counts: Counts,
    sorted: Vec<RankedGroup>,
}

#[derive(Clone, Copy)]
struct RankedGroup {
    /// The rough rank of the key's first value. It settles most comparisons without a look at the keys.
    rank: u64,
    /// The group's number in the counts.
    number: u32,
}

impl Tally {
    /// The columns that a tally's table has after those of the key.
    pub(in crate::output) const ADDED_COLUMNS: [&str; 2] = ["count", "share"];

    /// Sorts the groups of `counts`.
    pub fn new(key_headings: Vec<Heading>, mut counts: Counts) -> Self {
        counts.keys.close();
        let key = |number: u32| unpack(counts.keys.get(number as usize));
        let ranked = |number: u32| RankedGroup { rank: key(number).next().map_or(0, rough_rank), number };
        let mut sorted: Vec<RankedGroup> = (0..counts.len() as u32).map(ranked).collect();
        sorted.par_sort_unstable_by(|left, right| {
            left.rank.cmp(&right.rank).then_with(|| {
                let differing = key(left.number).zip(key(right.number)).find(|(left, right)| left != right);
                differing.map_or(Ordering::Equal, |(left, right)| compare(left, right))
            })
        });
        Self { key_headings, counts, sorted }
    }

    /// The number of groups.
    pub fn len(&self) -> usize {
        self.sorted.len()
    }

    /// Each group's first `N` values, and its count.
    pub fn groups<const N: usize>(&self) -> impl Iterator<Item = ([Value<'_>; N], u128)> {
        self.sorted.iter().map(|&group| {
            let mut values = self.key(group);
            (std::array::from_fn(|_| values.next().unwrap_or(Value::Empty)), self.count(group))
        })
    }

    /// Gathers the groups whose keys share a prefix of `length` values. Each item is a prefix and its groups, and each
    /// of those is the rest of its key and its count.
    pub fn groups_by_prefix(
        &self,
        length: usize,
    ) -> impl Iterator<Item = (Vec<Value<'_>>, impl Iterator<Item = (impl Iterator<Item = Value<'_>>, u128)>)> {
        self.sharing_prefix(length).map(move |groups| {
            let prefix = self.key(groups[0]).take(length).collect();
            (prefix, groups.iter().map(move |&group| (self.key(group).skip(length), self.count(group))))
        })
    }

    /// The headings of [`Self::rows`].
    pub fn headings(&self) -> Vec<Heading> {
        let [count, share] = Self::ADDED_COLUMNS;
        let keys = self.key_headings.iter().map(|heading| Heading { is_key: true, ..heading.clone() });
        keys.chain([Heading::new(count, ColumnType::Integer), Heading::new(share, ColumnType::Share)]).collect()
    }

    /// Each group's values, its count, and its share of the groups that agree with it on all but the last value.
    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = Value<'_>>> {
        self.sharing_prefix(self.key_headings.len().saturating_sub(1)).flat_map(move |groups| {
            let total: f64 = groups.iter().map(|&group| self.count(group) as f64).sum();
            groups.iter().map(move |&group| {
                let count = self.count(group);
                self.key(group).chain([Value::Integer(count), Value::Decimal(count as f64 / total.max(1.0))])
            })
        })
    }

    /// Cuts the sorted groups wherever one of the first `length` values changes.
    fn sharing_prefix(&self, length: usize) -> impl Iterator<Item = &[RankedGroup]> {
        self.sorted.chunk_by(move |&left, &right| self.key(left).take(length).eq(self.key(right).take(length)))
    }

    fn key(&self, group: RankedGroup) -> impl Iterator<Item = Value<'_>> {
        unpack(self.counts.keys.get(group.number as usize))
    }

    fn count(&self, group: RankedGroup) -> u128 {
        self.counts.counts[group.number as usize]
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
