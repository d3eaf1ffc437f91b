//! The fast path of `words common`. It runs the intersection kernel over a chunk, one window at a time.
//!
//! A group reaches the sink in the cheapest of four ways that the run allows:
//!
//! 1. If the output depends only on the number of common letters, that number is the id of a cached verdict.
//! 2. Otherwise its letters and its number of words are the key of a cached verdict.
//! 3. If it can have no cached verdict, its row is written from the kernel's counts.
//! 4. If the kernel does not know it, its line goes to the general path.

use std::ops::Range;

use fearless_simd::dispatch;

use super::row::{GroupRow, RowNeeds};
use crate::engine::{ChunkResult, VerdictCache, VerdictKey, cache_every_key};
use crate::input::{Record, Records, line_start};
use crate::output::Sink;
use crate::simd;
use crate::words::fast::alphabet::Alphabet;
use crate::words::fast::frequencies::add_counted_words;
use crate::words::fast::intersection::{Intersector, LineGroup, MAX_WINDOW_BYTES};
use crate::words::frequencies::LetterFrequencies;

/// The verdict ids below this stand for a number of common letters alone. The others stand for a whole row.
const LENGTH_VERDICTS: usize = 256;
/// The commonest rows come early, and more verdicts than this would not stay in the processor's cache.
const MAX_CACHED_VERDICTS: usize = 8192;

/// What the fast path keeps for one thread.
#[derive(Default)]
pub struct CommonFastScratch {
    intersector: Intersector,
    /// The verdict ids of the groups that have not been handed to the sink yet.
    pending_ids: Vec<u16>,
    /// The verdicts that stand for a whole row.
    cache: Option<VerdictCache<2>>,
    row: GroupRow,
    /// For a report, the common letters of the groups that the kernel has known.
    pub frequencies: LetterFrequencies,
}

/// The work on one chunk.
pub struct CommonFastPath<'a> {
    pub alphabet: &'a Alphabet,
    pub needs: &'a RowNeeds,
    pub has_report: bool,
    /// The last byte of each line of the chunk.
    pub line_end: u8,
    pub general_path: &'a mut dyn FnMut(&Record, &mut Sink<GroupRow>),
}

impl CommonFastPath<'_> {
    pub fn process_chunk(
        &mut self,
        scratch: &mut CommonFastScratch,
        records: &mut Records,
        sink: &mut Sink<GroupRow>,
    ) -> ChunkResult {
        cache_every_key(LENGTH_VERDICTS, sink, |length| GroupRow { length, ..GroupRow::default() });
        let bytes = records.chunk().text.as_bytes();
        while records.position() < bytes.len() {
            let start = records.position();
            let max_end = bytes.len().min(start + MAX_WINDOW_BYTES);
            if let Some(last_line_end) = memchr::memrchr(self.line_end, &bytes[start..max_end]) {
                let end = start + last_line_end + 1;
                self.process_window(start..end, scratch, records, sink)?;
                records.seek(end);
            } else {
                // The line is longer than a window, or it is the last one and has no line end.
                records.for_each_before(start + 1, |record| (self.general_path)(record, sink))?;
            }
        }
        Ok(())
    }

    /// Adds the groups of the whole lines in the range `window` of the chunk.
    #[inline(always)]
    fn process_window(
        &mut self,
        window: Range<usize>,
        scratch: &mut CommonFastScratch,
        records: &mut Records,
        sink: &mut Sink<GroupRow>,
    ) -> ChunkResult {
        let CommonFastScratch { intersector, pending_ids, cache, row, frequencies } = scratch;
        let text = &records.chunk().text.as_bytes()[window.clone()];
        let count = intersector.run(self.alphabet, text);
        let groups = intersector.groups(count);
        if self.has_report {
            let known = (0..count).filter(|&index| groups[index].is_known);
            let counts = known.map(|index| intersector.common_counts(self.alphabet, index));
            dispatch!(simd::level(), _simd => add_counted_words(frequencies, self.alphabet, counts));
        }

        let caches_by_length = sink.accepts_cached_verdicts() && !self.needs.uses_letters && !self.needs.uses_words;
        // Unlike `all`, a fold has no branch for each group.
        if caches_by_length && groups.iter().fold(true, |all_known, group| all_known & group.is_known) {
            pending_ids.extend(groups.iter().map(|group| u16::from(group.length)));
            push_pending(pending_ids, sink);
            return Ok(());
        }

        let caches_by_key = sink.accepts_cached_verdicts() && !self.needs.tests_letters;
        let cache = cache.get_or_insert_with(|| VerdictCache::new(0).with_max_verdicts(MAX_CACHED_VERDICTS));
        let line_start_of = |index: usize| match groups.get(index) {
            Some(group) => window.start + line_start(text, group.start.into()),
            None => window.end,
        };
        for (index, group) in groups.iter().enumerate() {
            let known = KnownGroup { intersector, alphabet: self.alphabet, index, group };
            if caches_by_key
                && group.is_known
                && let Some(id) = known.verdict_id(cache, sink)
            {
                pending_ids.push(id);
                continue;
            }
            // The groups before this one must reach the sink first.
            push_pending(pending_ids, sink);
            if group.is_known {
                known.push_row(self.needs, row, sink);
            } else {
                records.seek(line_start_of(index));
                records.for_each_before(line_start_of(index + 1), |record| (self.general_path)(record, sink))?;
            }
        }
        push_pending(pending_ids, sink);
        Ok(())
    }
}

/// One group of the kernel's latest window. The methods may be called only if the kernel knows the group.
struct KnownGroup<'a> {
    intersector: &'a Intersector,
    alphabet: &'a Alphabet,
    /// Its index in the window.
    index: usize,
    group: &'a LineGroup,
}

impl KnownGroup<'_> {
    /// The id of the group's verdict, which is cached now if it is new. `None` if it has no key, or the cache is full.
    #[inline(always)]
    fn verdict_id(&self, cache: &mut VerdictCache<2>, sink: &mut Sink<GroupRow>) -> Option<u16> {
        let key = VerdictKey::Wide(self.intersector.verdict_key(self.alphabet, self.index)?.into());
        if let Some(id) = cache.get(key) {
            return Some(id);
        }
        cache.insert(key, false, sink, || {
            let mut letters = String::new();
            self.intersector.write_common(self.alphabet, self.index, &mut letters);
            GroupRow { words: self.group.words.into(), length: self.group.length.into(), letters, is_unreadable: false }
        })
    }

    /// Makes the group's row in `row`, and adds it to the sink.
    #[inline(always)]
    fn push_row(&self, needs: &RowNeeds, row: &mut GroupRow, sink: &mut Sink<GroupRow>) {
        sink.count_kernel_records(1);
        row.words = self.group.words.into();
        row.length = self.group.length.into();
        if !may_pass(row, needs, sink) {
            sink.end_records(1);
            return;
        }
        row.letters.clear();
        if needs.uses_letters {
            self.intersector.write_common(self.alphabet, self.index, &mut row.letters);
        }
        sink.push(&Record::computed(), None, row);
    }
}

/// Whether a row may pass the filters, as far as can be told before its letters are written.
#[inline(always)]
fn may_pass(row: &GroupRow, needs: &RowNeeds, sink: &Sink<GroupRow>) -> bool {
    if needs.tests_letters {
        needs.passing_lengths.as_ref().is_none_or(|lengths| lengths.contains(&row.length))
    } else if needs.tests_words {
        sink.may_pass(row)
    } else {
        sink.verdict_may_pass(row.length as u16)
    }
}

/// Adds a record for each pending verdict id, and empties the list.
fn push_pending(pending_ids: &mut Vec<u16>, sink: &mut Sink<GroupRow>) {
    if !pending_ids.is_empty() {
        sink.push_verdicts(pending_ids);
        sink.count_kernel_records(pending_ids.len());
        pending_ids.clear();
    }
}
