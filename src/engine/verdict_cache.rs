//! Remembers the row of the first record with each key, so that later records with that key need no row of their own.
//!
//! A kernel only reduces each record to a key, such that records with one key get the same row. The general path
//! judges the first of them, and the sink keeps that row under a verdict id. So a kernel never decides what a row says:
//!
//! ```text
//! game        14253    15263    142536    14253
//! key         a        a        b         a
//! verdict id  (new) 0  0        (new) 1   0
//! ```
//!
//! Two kinds of record go to the general path although they have a key: those whose key came after the cache was full,
//! and those with a problem, for as long as problems must be explained.

use std::ops::Range;

use crate::input::{Batch, Interner, NOT_FOUND, ShortText};
use crate::output::Sink;

/// A verdict id is a `u16`, and an `Interner` holds no more than this.
const MAX_VERDICTS: usize = 60_000;
/// How many verdict ids are tested between two branches.
const IDS_PER_BLOCK: usize = 64;

/// What a kernel makes of a record. A wide key has `16 * PARTS` bytes.
#[derive(Clone, Copy)]
pub enum VerdictKey<const PARTS: usize = 1> {
    /// The record is for the general path.
    None,
    /// An index into an array. One beyond the array is like `None`.
    Dense(usize),
    /// It is looked up in a hash table.
    Wide(ShortText<PARTS>),
}

/// The verdict id of each key. The ids are those of one sink, so each worker has a cache of its own.
pub struct VerdictCache<const PARTS: usize = 1> {
    id_of_dense_key: Vec<u16>,
    id_of_wide_key: Interner<PARTS>,
    max_verdicts: usize,
    /// Whether each verdict has a problem, by id. It ends at the last that has one, so it is mostly empty.
    has_problem: Vec<bool>,
    /// The id of each record of the latest batch, or `NOT_FOUND` if it is not known yet.
    batch_ids: [u16; Batch::CAPACITY],
}

/// One key at a time.
impl<const PARTS: usize> VerdictCache<PARTS> {
    /// A cache for the dense keys below `dense_keys`, and for any wide ones.
    pub fn new(dense_keys: usize) -> Self {
        Self {
            id_of_dense_key: vec![NOT_FOUND; dense_keys],
            id_of_wide_key: Interner::default(),
            max_verdicts: MAX_VERDICTS,
            has_problem: Vec::new(),
            batch_ids: [NOT_FOUND; Batch::CAPACITY],
        }
    }

    /// Makes the cache count as full when the sink has this many verdicts.
    pub fn with_max_verdicts(self, max_verdicts: usize) -> Self {
        Self { max_verdicts: max_verdicts.min(MAX_VERDICTS), ..self }
    }

    /// The id of the key's verdict, if one is cached.
    #[inline(always)]
    pub fn get(&self, key: VerdictKey<PARTS>) -> Option<u16> {
        match key {
            VerdictKey::None => None,
            VerdictKey::Dense(index) => self.id_of_dense_key.get(index).copied().filter(|&id| id != NOT_FOUND),
            VerdictKey::Wide(text) => self.id_of_wide_key.get(&text),
        }
    }

    /// Caches `row` for all later records with this key, and returns its id. It does nothing, and returns `None`, if
    /// the key has a verdict already or can have none, or if the cache is full.
    #[inline]
    pub fn insert<R>(
        &mut self,
        key: VerdictKey<PARTS>,
        has_problem: bool,
        sink: &mut Sink<R>,
        row: impl FnOnce() -> R,
    ) -> Option<u16> {
        if sink.cached_verdict_count() >= self.max_verdicts || self.get(key).is_some() {
            return None;
        }
        let id = sink.cached_verdict_count() as u16;
        match key {
            VerdictKey::None => return None,
            VerdictKey::Dense(index) => *self.id_of_dense_key.get_mut(index)? = id,
            VerdictKey::Wide(text) => self.id_of_wide_key.insert_as(text, id),
        }
        if has_problem {
            self.has_problem.resize(id.into(), false);
            self.has_problem.push(true);
        }
        sink.cache_verdict(row());
        Some(id)
    }
}

/// A batch at a time, where each record has one key. In these methods `key_of` gives the key of a record of the batch.
impl<const PARTS: usize> VerdictCache<PARTS> {
    /// Looks up the key of each record of a new batch. The look-ups do not wait for one another, so they overlap.
    #[inline(never)]
    pub fn look_up(&mut self, keys: impl Iterator<Item = VerdictKey<PARTS>>) {
        let id_of_dense_key = &self.id_of_dense_key[..];
        for (key, id) in keys.zip(&mut self.batch_ids) {
            *id = match key {
                VerdictKey::None => NOT_FOUND,
                VerdictKey::Dense(index) => id_of_dense_key.get(index).copied().unwrap_or(NOT_FOUND),
                VerdictKey::Wide(text) => self.id_of_wide_key.peek(&text),
            };
        }
    }

    /// Adds the records from `first` on to the sink, up to one that needs the general path, and returns their number.
    #[inline]
    pub fn take<R>(
        &mut self,
        batch: &Batch,
        text: &str,
        first: usize,
        sink: &mut Sink<R>,
        key_of: impl Fn(usize) -> VerdictKey<PARTS>,
    ) -> usize {
        let count = self.cached_ids(batch, first, sink, key_of).len();
        self.add(batch, text, first..first + count, sink);
        count
    }

    /// Adds `records` to the sink. [`Self::cached_ids`] must have found their ids.
    #[inline]
    pub fn add<R>(&self, batch: &Batch, text: &str, records: Range<usize>, sink: &mut Sink<R>) {
        let ids = &self.batch_ids[records.clone()];
        sink.push_batch(batch, text, records.start, ids);
        sink.count_kernel_records(ids.len());
        if !self.has_problem.is_empty() {
            sink.count_problems(ids.iter().filter(|&&id| self.has_problem(id)).count());
        }
    }

    /// The verdict ids of the records that [`Self::take`] would add, for a caller that adds them in its own way.
    #[inline]
    pub fn cached_ids<R>(
        &mut self,
        batch: &Batch,
        first: usize,
        sink: &Sink<R>,
        key_of: impl Fn(usize) -> VerdictKey<PARTS>,
    ) -> &[u16] {
        let stops_at_problems = !self.has_problem.is_empty() && sink.explains_problems();
        let mut end = first;
        loop {
            let rest = &self.batch_ids[end..batch.count()];
            end += if stops_at_problems {
                rest.iter().take_while(|&&id| id != NOT_FOUND && !self.has_problem(id)).count()
            } else {
                count_found(rest)
            };
            if end == batch.count() || self.batch_ids[end] != NOT_FOUND {
                break;
            }
            // The key may have been cached since `look_up`, or be one that a peek does not find.
            let Some(id) = self.get(key_of(end)) else { break };
            self.batch_ids[end] = id;
        }
        &self.batch_ids[first..end]
    }

    #[inline(always)]
    fn has_problem(&self, id: u16) -> bool {
        self.has_problem.get(usize::from(id)) == Some(&true)
    }
}

/// How many of `ids` come before the first that is `NOT_FOUND`.
#[inline]
fn count_found(ids: &[u16]) -> usize {
    let mut found = 0;
    for block in ids.as_chunks::<IDS_PER_BLOCK>().0 {
        // Unlike `any`, a fold has no branch for each id, so it compiles to vector compares.
        if block.iter().fold(false, |any, &id| any | (id == NOT_FOUND)) {
            break;
        }
        found += IDS_PER_BLOCK;
    }
    found + ids[found..].iter().take_while(|&&id| id != NOT_FOUND).count()
}

/// Caches the verdict of every key below `keys`, unless that has been done. Each key is then its own verdict id.
///
/// This is for a few keys that say all there is in their rows. It must come before any other verdict is cached.
#[inline]
pub fn cache_every_key<R>(keys: usize, sink: &mut Sink<R>, row_of: impl Fn(usize) -> R) {
    for key in sink.cached_verdict_count()..keys {
        sink.cache_verdict(row_of(key));
    }
}
