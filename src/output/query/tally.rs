//! Finished counts, sorted by key.

use std::cmp::Ordering;

use rayon::slice::ParallelSliceMut;

use super::column::{Heading, Type};
use super::counts::Counts;
use super::keys::unpack;
use super::options::ColumnName;
use super::order::{compare, rough_rank};
use crate::output::value::Value;

pub struct Tally {
    keys: Vec<Heading>,
    counts: Counts,
    /// The rough rank of each group's first value, and the group.
    order: Vec<(u64, u32)>,
}

impl Tally {
    pub fn new(keys: Vec<Heading>, mut counts: Counts) -> Self {
        counts.keys.close();
        let key = |group: u32| unpack(counts.keys.get(group as usize));
        let mut order: Vec<(u64, u32)> =
            (0..counts.len() as u32).map(|group| (key(group).next().map_or(0, rough_rank), group)).collect();
        order.par_sort_unstable_by(|left, right| {
            left.0.cmp(&right.0).then_with(|| {
                let differing = key(left.1).zip(key(right.1)).find(|(left, right)| left != right);
                differing.map_or(Ordering::Equal, |(left, right)| compare(left, right))
            })
        });
        Self { keys, counts, order }
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// Each group's `N` values and its count.
    pub fn groups<const N: usize>(&self) -> impl Iterator<Item = ([Value<'_>; N], u128)> {
        self.order.iter().map(|&(_, group)| {
            let mut values = self.key(group);
            (std::array::from_fn(|_| values.next().unwrap_or(Value::Empty)), self.count(group))
        })
    }

    /// The groups that agree in their first `shared` values: those values, and each group's others with its count.
    pub fn families(
        &self,
        shared: usize,
    ) -> impl Iterator<Item = (Vec<Value<'_>>, impl Iterator<Item = (impl Iterator<Item = Value<'_>>, u128)>)> {
        let group = move |group: u32| self.key(group).take(shared);
        self.order.chunk_by(move |left, right| group(left.1).eq(group(right.1))).map(move |groups| {
            (
                group(groups[0].1).collect(),
                groups.iter().map(move |&(_, group)| (self.key(group).skip(shared), self.count(group))),
            )
        })
    }

    pub fn headings(&self) -> Vec<Heading> {
        let keys = self.keys.iter().map(|heading| Heading { is_key: true, ..heading.clone() });
        keys.chain([Heading::new("count", Type::Integer), Heading::new("share", Type::Share)]).collect()
    }

    /// Each group's values, count, and share of the groups that agree with it on all but the last value.
    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = Value<'_>>> {
        let group = |group: u32| self.key(group).take(self.keys.len() - 1);
        self.order.chunk_by(move |left, right| group(left.1).eq(group(right.1))).flat_map(move |groups| {
            let total: f64 = groups.iter().map(|&(_, group)| self.count(group) as f64).sum();
            groups.iter().map(move |&(_, group)| {
                let count = self.count(group);
                self.key(group).chain([Value::Integer(count), Value::Decimal(count as f64 / total.max(1.0))])
            })
        })
    }

    fn key(&self, group: u32) -> impl Iterator<Item = Value<'_>> {
        unpack(self.counts.keys.get(group as usize))
    }

    fn count(&self, group: u32) -> u128 {
        self.counts.counts[group as usize]
    }
}

/// All the counts of a run, each known by the columns that it was asked for by.
pub struct Tallies(pub Vec<(Vec<ColumnName>, Tally)>);

impl Tallies {
    /// # Panics
    ///
    /// If the run was not asked to count by these columns, which is a fault in the job.
    pub fn by(&self, columns: &[ColumnName]) -> &Tally {
        let found = self.0.iter().find(|(asked, _)| asked == columns);
        &found.expect("a job reads only the counts that it asked for").1
    }
}
