//! The keys of a tally, taken apart into columns and sorted.
//!
//! To compare two values is slow, since text may be a number. But a million groups often have only a thousand
//! different values in each column. So each column lists its values once, and only those are compared. That gives each
//! value a *rank*, and the groups are then sorted by ranks, with one counting sort for each column from the last on:
//!
//! ```text
//! keys        ranks      by the last column    then by the first
//! bob  10     1 1        1 0                   0 1     ann  10
//! ann  10     0 1        1 1                   1 0     bob  9
//! bob  9      1 0        0 1                   1 1     bob  10
//! ```

use rayon::prelude::*;

use super::keys::{self, KeySet};
use super::order::{compare_at_rank, rough_rank};
use crate::output::value::Value;

/// The value that each group has in one column.
pub struct KeyColumn {
    /// The different values, each packed by itself.
    values: KeySet,
    /// For each group, the number of its value.
    numbers: Vec<u32>,
}

/// Takes apart keys that have `width` values each.
pub fn split_keys(mut keys: KeySet, width: usize) -> Vec<KeyColumn> {
    keys.close();
    if width == 1 {
        return vec![KeyColumn { numbers: (0..keys.len() as u32).collect(), values: keys }];
    }
    let column_at = |index: usize| {
        let mut column = KeyColumn { values: KeySet::default(), numbers: Vec::with_capacity(keys.len()) };
        for group in 0..keys.len() {
            let packed = keys::split(keys.get(group)).nth(index).expect("a key has a value for each column");
            column.numbers.push(column.values.insert(packed).0 as u32);
        }
        column.values.close();
        column
    };
    (0..width).into_par_iter().map(column_at).collect()
}

/// Puts the groups in the order of their keys. It returns the place that each of them had before.
pub fn sort_groups(columns: &mut [KeyColumn], group_count: usize) -> Vec<u32> {
    let mut order: Vec<u32> = (0..group_count as u32).collect();
    for column in columns.iter().rev().filter(|column| column.values.len() > 1) {
        order = column.sorted(&order);
    }
    columns.par_iter_mut().for_each(|column| {
        column.numbers = order.iter().map(|&group| column.numbers[group as usize]).collect();
    });
    order
}

impl KeyColumn {
    #[inline]
    pub fn value(&self, group: usize) -> Value<'_> {
        self.value_with_number(self.numbers[group])
    }

    #[inline]
    pub fn has_same_value(&self, group: usize, other_group: usize) -> bool {
        self.numbers[group] == self.numbers[other_group]
    }

    #[inline]
    fn value_with_number(&self, number: u32) -> Value<'_> {
        keys::unpack(self.values.get(number as usize))
    }

    /// The numbers of the values, from the lowest value to the highest.
    fn numbers_by_rank(&self) -> impl Iterator<Item = u32> {
        let with_rough_rank = |number: u32| (rough_rank(self.value_with_number(number)), number);
        let mut values: Vec<(u64, u32)> = (0..self.values.len() as u32).map(with_rough_rank).collect();
        values.par_sort_unstable_by(|&(left_rank, left), &(right_rank, right)| {
            let by_value = || compare_at_rank(left_rank, self.value_with_number(left), self.value_with_number(right));
            left_rank.cmp(&right_rank).then_with(by_value)
        });
        values.into_iter().map(|(_, number)| number)
    }

    /// Sorts all the `groups` by this column. Those with the same value keep their order.
    fn sorted(&self, groups: &[u32]) -> Vec<u32> {
        // For each value, this first counts its groups, and then holds the place for the next of them.
        let mut places = vec![0; self.values.len()];
        for &number in &self.numbers {
            places[number as usize] += 1;
        }
        let mut groups_before: u32 = 0;
        for number in self.numbers_by_rank() {
            groups_before += std::mem::replace(&mut places[number as usize], groups_before);
        }
        let mut sorted = vec![0; groups.len()];
        for &group in groups {
            let place = &mut places[self.numbers[group as usize] as usize];
            sorted[*place as usize] = group;
            *place += 1;
        }
        sorted
    }
}
