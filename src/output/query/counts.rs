//! Counts by key, while they are still being added to. The rows that have one key form a group.

use super::keys::{self, KeySet, MAX_KEYS};
use crate::error::{Result, stop};
use crate::output::value::Value;
use crate::text::grouped;

/// A count for each group. A group's number is that of its key.
#[derive(Default)]
pub struct Counts {
    pub keys: KeySet,
    /// Indexed by group. `enumerate` counts more games than 64 bits hold.
    pub counts: Vec<u128>,
    overflowed: bool,
}

impl Counts {
    /// Adds `count` to the group that has these values.
    pub fn add<'a>(&mut self, values: impl IntoIterator<Item = Value<'a>>, count: u128) {
        let mut key = Vec::new();
        for value in values {
            keys::pack(value, &mut key);
        }
        self.add_packed(&key, count);
    }

    /// Adds `count` to the group whose values are packed in `key`.
    #[inline]
    pub fn add_packed(&mut self, key: &[u8], count: u128) {
        let (group, is_new) = self.keys.insert(key);
        if is_new {
            self.counts.push(count);
        } else {
            let (sum, wrapped) = self.counts[group].overflowing_add(count);
            self.counts[group] = sum;
            self.overflowed |= wrapped;
        }
    }

    /// The number of groups.
    pub fn len(&self) -> usize {
        self.counts.len()
    }

    /// Adds the counts of `other` to these, and leaves it empty.
    pub fn absorb(&mut self, other: &mut Self) {
        for (group, count) in other.counts.drain(..).enumerate() {
            self.add_packed(other.keys.get(group), count);
        }
        self.overflowed |= other.overflowed;
        other.keys.clear();
    }

    /// Fails if there are too many groups, or a count has overflowed. Adding checks neither, to stay quick.
    pub fn check_limits(&self) -> Result<()> {
        if self.len() > MAX_KEYS {
            stop!(
                Limit,
                "there are more groups than the limit of {}; count by a column with fewer values, or list the rows",
                grouped(MAX_KEYS)
            );
        }
        if self.overflowed {
            stop!(Limit, "a count does not fit in 128 bits");
        }
        Ok(())
    }
}
