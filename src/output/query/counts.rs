//! Counts by key, while they are still being added to.

use super::keys::{self, KEY_LIMIT, KeySet};
use crate::error::{Result, stop};
use crate::output::value::Value;
use crate::text::grouped;

#[derive(Default)]
pub struct Counts {
    pub keys: KeySet,
    pub counts: Vec<u128>,
    overflowed: bool,
}

impl Counts {
    pub fn add<'a>(&mut self, values: impl IntoIterator<Item = Value<'a>>, count: u128) {
        let mut key = Vec::new();
        values.into_iter().for_each(|value| keys::pack(value, &mut key));
        self.add_packed(&key, count);
    }

    #[inline]
    pub fn add_packed(&mut self, key: &[u8], count: u128) {
        match self.keys.insert(key) {
            (_, true) => self.counts.push(count),
            (group, false) => {
                let (sum, wrapped) = self.counts[group].overflowing_add(count);
                self.counts[group] = sum;
                self.overflowed |= wrapped;
            }
        }
    }

    pub fn len(&self) -> usize {
        self.counts.len()
    }

    /// Moves the groups of `other` here.
    pub fn absorb(&mut self, other: &mut Self) {
        for (group, count) in other.counts.drain(..).enumerate() {
            self.add_packed(other.keys.get(group), count);
        }
        other.keys.clear();
    }

    pub fn check_limits(&self) -> Result<()> {
        if self.len() > KEY_LIMIT {
            stop!(
                Limit,
                "there are more groups than the limit of {}; count by a column with fewer values, or list the rows",
                grouped(KEY_LIMIT)
            );
        }
        if self.overflowed {
            stop!(Limit, "a count does not fit in 128 bits");
        }
        Ok(())
    }
}
