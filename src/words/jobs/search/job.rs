//! Plans an input for a search, checks the criteria against its first words, and sends each chunk down a path.

use super::criteria::Criteria;
use super::fast_path::{SearchFastPath, SearchFastPlan, Shortlist};
use super::general::WordTester;
use super::matcher::Matcher;
use super::matches::MatchRow;
use crate::engine::{ChunkResult, CommittedChunk, RecordJob, run_fast_path};
use crate::error::Result;
use crate::input::{Batch, Record, Records, SampleRecords, Tree};
use crate::output::{KeySet, Sink};
use crate::words::bag::Bag;
use crate::words::letters::LetterRules;
use crate::words::read::detect::WordKind;
use crate::words::read::options::WordOptions;
use crate::words::read::schema::{TextHolds, WordSchema};

/// What other programs take for a blank.
const OTHER_BLANKS: [char; 3] = ['_', '*', '.'];
/// The criteria are checked against the words of this many records.
const MAX_RECORDS_CHECKED: usize = 300;
/// A record of this many bytes or more is left out of that check.
const LONG_RECORD_BYTES: usize = 1000;
/// The typed letters are in the wrong case if ignoring case multiplies their occurrences by more than this.
const WRONG_CASE_RATIO: usize = 3;

/// The record job of `words find` and `words rack`.
pub struct SearchJob {
    kind: WordKind,
    criteria: Criteria,
    matcher: Matcher,
    /// The first input settles which signs are blanks, so that all inputs are searched with one rack.
    has_settled_blanks: bool,
}

pub struct SearchPlan {
    schema: WordSchema,
    /// `None` if the input has no fast path.
    fast_plan: Option<SearchFastPlan>,
}

#[derive(Default)]
pub struct SearchWorker {
    tester: WordTester,
    tree: Tree,
    shortlist: Shortlist,
    batch: Option<Batch>,
}

impl SearchJob {
    pub fn new(criteria: Criteria, options: WordOptions) -> Result<Self> {
        let matcher = Matcher::new(&criteria, &options)?;
        // With `--tiles`, every tile of the rack must have a value, so there is no doubt about its blanks.
        let has_settled_blanks = criteria.tile_values.is_some();
        Ok(Self { kind: WordKind::word_list(options), criteria, matcher, has_settled_blanks })
    }

    /// Warns if the first words mostly have the typed letters only in the other case.
    fn check_case(&self, first_words: &str, sample_records: &SampleRecords) {
        let times_found = |rules: LetterRules| {
            let typed = Bag::of(&self.criteria.letters(), rules);
            let in_words = Bag::of(first_words, rules);
            typed.entries().map(|(letter, _)| in_words.count(letter)).sum::<usize>()
        };
        let rules = self.kind.options.rules;
        if times_found(rules.ignore_case(true)) > times_found(rules) * WRONG_CASE_RATIO {
            let typed = if self.criteria.rack.is_some() { "the rack is" } else { "the letters are" };
            sample_records.warn(format!("{typed} in the other case than the words; --ignore-case matches them"));
        }
    }

    /// Reads another program's sign for a blank as one, unless one of the first words has that sign.
    fn settle_blanks(&mut self, first_words: &str, sample_records: &SampleRecords) -> Result<()> {
        let is_blank = |tile: char| OTHER_BLANKS.contains(&tile) && !first_words.contains(tile);
        if let Some(rack) = &mut self.criteria.rack
            && let Some(sign) = rack.chars().find(|&tile| is_blank(tile))
        {
            *rack = rack.replace(is_blank, "?");
            self.matcher = Matcher::new(&self.criteria, &self.kind.options)?;
            sample_records
                .warn(format!("no word here has a '{sign}', so it is read as a blank; write ? to be sure of one"));
        }
        self.has_settled_blanks = true;
        Ok(())
    }
}

impl RecordJob for SearchJob {
    type Kind = WordKind;
    type Row = MatchRow;
    type Plan = SearchPlan;
    type Worker = SearchWorker;
    /// The words that have been listed so far.
    type Total = KeySet;

    fn record_kind(&self) -> &WordKind {
        &self.kind
    }

    fn plan(&mut self, schema: &WordSchema, sample_records: &SampleRecords) -> Result<SearchPlan> {
        let first_words = first_words(schema, sample_records);
        self.check_case(&first_words, sample_records);
        if self.criteria.rack.as_deref().is_some_and(looks_like_several_racks) {
            sample_records.warn("the tiles on both sides of the comma are one rack; search for each rack by itself");
        }
        if !self.has_settled_blanks {
            self.settle_blanks(&first_words, sample_records)?;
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
        let SearchWorker { tester, tree, shortlist, batch } = worker;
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
        listed: &mut KeySet,
        chunk: &mut CommittedChunk<MatchRow>,
    ) -> Result<()> {
        worker.tester.matches.commit(listed, chunk)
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

/// Whether a rack is like `cat,dog`. In `c,a,t` the commas only part the tiles.
fn looks_like_several_racks(rack: &str) -> bool {
    rack.split(',').filter(|part| part.trim().chars().count() > 1 && !part.trim().starts_with('[')).count() > 1
}
