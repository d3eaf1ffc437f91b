//! Plans an input for a search, checks the criteria against its first words, and sends each chunk down a path.

use super::criteria::Criteria;
use super::fast_path::{SearchFastPath, SearchFastPlan, Shortlist};
use super::general::WordTester;
use super::matcher::Matcher;
use super::matches::{FoundWords, MatchRow, RowBuilder, WantedSpellings};
use crate::engine::{ChunkResult, CommittedChunk, RecordJob, run_fast_path};
use crate::error::Result;
use crate::input::{Batch, Record, Records, SampleRecords, Tree};
use crate::output::{KeySet, Sink};
use crate::words::bag::Bag;
use crate::words::letters::LetterRules;
use crate::words::read::detect::WordKind;
use crate::words::read::rack::{looks_like_several_racks, other_blanks};
use crate::words::read::schema::{TextHolds, WordSchema};

/// The criteria are checked against the words of this many records.
const MAX_RECORDS_CHECKED: usize = 300;
/// A record of this many bytes or more is left out of that check.
const LONG_RECORD_BYTES: usize = 1000;
/// The typed letters are in the wrong case if ignoring case multiplies their occurrences by more than this.
const WRONG_CASE_RATIO: usize = 3;

/// What becomes of the words that match.
#[derive(Clone, Copy)]
pub enum MatchUse {
    /// Each is a row.
    List(WantedSpellings),
    /// They are kept for later searches.
    Hold,
    /// Only their folded forms are kept, for another list to be compared with.
    HoldFolded,
}

/// The folded words of a list that `--in` or `--not-in` names.
pub struct OtherList {
    pub folded_words: KeySet,
    /// Whether a word must be among them, or must not.
    pub must_have_word: bool,
}

/// The record job of `words find` and `words rack`.
pub struct SearchJob {
    kind: WordKind,
    criteria: Criteria,
    matcher: Matcher,
    match_use: MatchUse,
    pub other_lists: Vec<OtherList>,
    /// The first words of the first input. They settle which signs are blanks, so that all inputs are searched with one
    /// rack.
    pub first_words: Option<String>,
}

pub struct SearchPlan {
    schema: WordSchema,
    /// `None` if the input has no fast path.
    fast_plan: Option<SearchFastPlan>,
}

#[derive(Default)]
pub struct SearchWorker {
    tester: WordTester,
    rows: RowBuilder,
    tree: Tree,
    shortlist: Shortlist,
    batch: Option<Batch>,
}

impl SearchJob {
    pub fn new(kind: WordKind, criteria: Criteria, match_use: MatchUse) -> Result<Self> {
        let matcher = Matcher::new(&criteria, &kind.options)?;
        Ok(Self { kind, criteria, matcher, match_use, other_lists: Vec::new(), first_words: None })
    }

    /// Reads another program's sign for a blank as one, unless one of the first words has that sign.
    fn settle_blanks(&mut self, first_words: &str, sample_records: &SampleRecords) -> Result<()> {
        let blanks = other_blanks(first_words, self.criteria.tile_values.is_some());
        if let Some(rack) = &mut self.criteria.rack
            && let Some(sign) = rack.chars().find(|tile| blanks.contains(tile))
        {
            *rack = rack.replace(&blanks[..], "?");
            self.matcher = Matcher::new(&self.criteria, &self.kind.options)?;
            sample_records.warn(blank_notice(sign));
        }
        Ok(())
    }

    fn passes_other_lists(&self, word: &str, rows: &mut RowBuilder) -> bool {
        if self.other_lists.is_empty() {
            return true;
        }
        let folded = rows.fold(word, self.matcher.rules).as_bytes();
        self.other_lists.iter().all(|list| list.folded_words.find(folded).is_some() == list.must_have_word)
    }
}

impl RecordJob for SearchJob {
    type Kind = WordKind;
    type Row = MatchRow;
    type Plan = SearchPlan;
    type Worker = SearchWorker;
    type Total = FoundWords;

    fn record_kind(&self) -> &WordKind {
        &self.kind
    }

    fn plan(&mut self, schema: &WordSchema, sample_records: &SampleRecords) -> Result<SearchPlan> {
        let first_words = first_words(schema, sample_records);
        let subject = if self.criteria.rack.is_some() { "the rack is" } else { "the letters are" };
        if let Some(notice) = case_notice(subject, &self.criteria.letters(), &first_words, self.matcher.rules) {
            sample_records.warn(notice);
        }
        if self.criteria.rack.as_ref().is_some_and(|rack| looks_like_several_racks(rack, &[','])) {
            sample_records.warn("the tiles on both sides of the comma are one rack; --racks takes a file of several");
        }
        if self.first_words.is_none() {
            self.settle_blanks(&first_words, sample_records)?;
            self.first_words = Some(first_words);
        }
        Ok(SearchPlan {
            schema: schema.clone(),
            fast_plan: SearchFastPlan::learn(&self.matcher, schema, sample_records),
        })
    }

    fn process(&self, plan: &SearchPlan, worker: &mut SearchWorker, record: &Record, sink: &mut Sink<MatchRow>) {
        worker.tester.test_record(&self.matcher, &plan.schema, record, &mut worker.tree, sink);
    }

    fn process_chunk(
        &self,
        plan: &SearchPlan,
        worker: &mut SearchWorker,
        records: &mut Records,
        sink: &mut Sink<MatchRow>,
    ) -> ChunkResult {
        let Some(fast_plan) = &plan.fast_plan else {
            return records.for_each(|record| self.process(plan, worker, record, sink));
        };
        let SearchWorker { tester, tree, shortlist, batch, .. } = worker;
        let batch = batch.get_or_insert_with(|| fast_plan.reader.new_batch(records.layout(), None));
        let mut fast_path = SearchFastPath {
            matcher: &self.matcher,
            schema: &plan.schema,
            fast_plan,
            text: records.chunk().text,
            shortlist,
            tester,
            tree,
            sink,
        };
        run_fast_path(&mut fast_path, batch, records)
    }

    fn collect(
        &self,
        worker: &mut SearchWorker,
        found: &mut FoundWords,
        chunk: &mut CommittedChunk<MatchRow>,
    ) -> Result<()> {
        let SearchWorker { tester, rows, .. } = worker;
        let rules = self.matcher.rules;
        for (word, fit, record_offset) in tester.matches.iter() {
            if let MatchUse::HoldFolded = self.match_use {
                found.words.insert(rows.fold(word, rules).as_bytes());
                continue;
            }
            if !self.passes_other_lists(word, rows) {
                continue;
            }
            let (_, is_new) = found.words.insert(word.as_bytes());
            if !is_new {
                continue;
            }
            // No column shows the record's ordinal, so its place in the chunk does not matter.
            let origin = chunk.origin(record_offset, None, 0);
            if let MatchUse::List(spellings) = self.match_use {
                chunk.collector.add_row(&origin, rows.build(word, fit, spellings, rules), 1)?;
            } else if origin.has_inputs() {
                found.origins.push(origin);
            }
        }
        tester.matches.clear();
        Ok(())
    }
}

/// The words of the first records, end to end.
fn first_words(schema: &WordSchema, sample_records: &SampleRecords) -> String {
    let mut words = String::new();
    let mut tree = Tree::default();
    for record in sample_records.records().take(MAX_RECORDS_CHECKED) {
        if record.text.len() < LONG_RECORD_BYTES {
            // An unreadable record is reported when it is processed.
            let _ = schema.read(&record, TextHolds::OneWord, &mut tree, |word| words.push_str(word));
        }
    }
    words
}

/// A notice if `words` mostly have the `typed` letters only in the other case. `subject` is like "the rack is".
pub fn case_notice(subject: &str, typed: &str, words: &str, rules: LetterRules) -> Option<String> {
    let times_found = |rules: LetterRules| {
        let in_words = Bag::of(words, rules);
        Bag::of(typed, rules).entries().map(|(letter, _)| in_words.count(letter)).sum::<usize>()
    };
    let is_wrong_case = times_found(rules.ignore_case(true)) > times_found(rules) * WRONG_CASE_RATIO;
    is_wrong_case.then(|| format!("{subject} in the other case than the words; --ignore-case matches them"))
}

pub fn blank_notice(sign: char) -> String {
    format!("no word here has a '{sign}', so it is read as a blank; write ? to be sure of one")
}
