//! The general path of a search, which gives every word to the matcher.

use super::matcher::{Matcher, MatcherScratch};
use super::matches::{ChunkMatches, MatchRow};
use crate::input::{Record, Tree};
use crate::output::Sink;
use crate::words::read::schema::WordSchema;

/// One thread's scratch space for testing words, and the matches that it has found in its chunk.
#[derive(Default)]
pub struct WordTester {
    scratch: MatcherScratch,
    pub matches: ChunkMatches,
}

impl WordTester {
    /// Tests each word of a record, and ends the record. `tree` is scratch space.
    pub fn test_record(
        &mut self,
        matcher: &Matcher,
        schema: &WordSchema,
        record: &Record,
        tree: &mut Tree,
        sink: &mut Sink<MatchRow>,
    ) {
        schema.read_list_entry(record, tree, sink, |word| self.test_word(matcher, word, || record.offset));
    }

    /// Keeps the word, in NFC, if it matches. Only then is `record_offset` called, since it may have work to do.
    #[inline]
    pub fn test_word(&mut self, matcher: &Matcher, word: &str, record_offset: impl FnOnce() -> usize) {
        if let Some(fit) = matcher.test(word, &mut self.scratch) {
            let composed = self.scratch.counter.splitter(matcher.rules).compose(word);
            self.matches.add(composed, fit, record_offset());
        }
    }
}
