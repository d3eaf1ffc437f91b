//! Plans an input for `words common`, and intersects its groups on the general path.
//!
//! A group is usually one record. With `--whole-file` it is a whole input: each worker intersects the words that it is
//! given, those parts are intersected in input order, and the row is made at the end of the input.

use super::fast_path::{CommonFastPath, CommonFastScratch};
use super::row::{GroupRow, RowNeeds};
use crate::engine::{ChunkResult, CommittedChunk, RecordJob};
use crate::error::Result;
use crate::input::{Record, Records, SampleRecords, Tree};
use crate::output::{Binding, Collector, FilterResult, Sink};
use crate::words::bag::Bag;
use crate::words::fast::alphabet::Alphabet;
use crate::words::frequencies::LetterFrequencies;
use crate::words::read::counter::LetterCounter;
use crate::words::read::detect::WordKind;
use crate::words::read::schema::{TextHolds, UNREADABLE, WordSchema};

/// How many records are read to see whether every group is just one word.
const MAX_RECORDS_CHECKED: usize = 200;

/// The record job of `words common`.
pub struct CommonJob {
    pub kind: WordKind,
    pub whole_file: bool,
    pub first_word_order: bool,
    /// A report needs the frequencies of the common letters of the rows that pass.
    pub has_report: bool,
    pub needs: RowNeeds,
}

pub struct CommonPlan {
    schema: WordSchema,
    /// The alphabet of the kernel, if the input takes the fast path.
    alphabet: Option<Alphabet>,
}

#[derive(Default)]
pub struct CommonWorker {
    general: GeneralScratch,
    /// It is large, and so is made only when the fast path first runs.
    fast_scratch: Option<Box<CommonFastScratch>>,
}

/// What the general path keeps for one thread.
#[derive(Default)]
struct GeneralScratch {
    counter: LetterCounter,
    tree: Tree,
    group: PartialGroup,
    sort_scratch: Vec<char>,
    row: GroupRow,
    /// For a report, the common letters of the rows that have passed.
    frequencies: LetterFrequencies,
    /// For a report, the common letters of the rows whose filter result is known only when their chunk is committed.
    waiting: Vec<(FilterResult, Bag)>,
}

#[derive(Default)]
pub struct CommonTotal {
    /// For a report, the common letters of all rows that have passed.
    pub frequencies: LetterFrequencies,
    /// With `--whole-file`, the group of the current input.
    group: PartialGroup,
    /// With `--whole-file`, the number of inputs that have ended, which numbers their rows.
    inputs_ended: u64,
}

/// The words of a group so far.
#[derive(Default)]
struct PartialGroup {
    /// While this is 0, the other fields are left over from an earlier group.
    words: usize,
    common: Bag,
    first_word: String,
}

impl PartialGroup {
    /// Adds `words` words, whose common letters are `common`. That bag may be swapped for another, to save a copy.
    #[inline]
    fn add(&mut self, common: &mut Bag, first_word: &str, words: usize) {
        if self.words == 0 {
            std::mem::swap(&mut self.common, common);
            first_word.clone_into(&mut self.first_word);
        } else {
            self.common.intersect(common);
        }
        self.words += words;
    }
}

impl RecordJob for CommonJob {
    type Kind = WordKind;
    type Row = GroupRow;
    type Plan = CommonPlan;
    type Worker = CommonWorker;
    type Total = CommonTotal;

    fn record_kind(&self) -> &WordKind {
        &self.kind
    }

    fn spans_chunks(&self) -> bool {
        true
    }

    fn plan(&mut self, schema: &WordSchema, sample_records: &SampleRecords) -> Result<CommonPlan> {
        if !self.whole_file && has_only_one_word_groups(schema, sample_records) {
            sample_records.warn(self.one_word_notice(schema, sample_records));
        }
        Ok(CommonPlan { schema: schema.clone(), alphabet: self.learn_alphabet(schema, sample_records) })
    }

    fn process(&self, plan: &CommonPlan, worker: &mut CommonWorker, record: &Record, sink: &mut Sink<GroupRow>) {
        self.process_record(&plan.schema, &mut worker.general, record, sink);
    }

    fn process_chunk(
        &self,
        plan: &CommonPlan,
        worker: &mut CommonWorker,
        records: &mut Records,
        sink: &mut Sink<GroupRow>,
    ) -> ChunkResult {
        let Some((alphabet, line_end)) = plan.alphabet.as_ref().zip(records.chunk().kernel_line_end()) else {
            return records.for_each(|record| self.process(plan, worker, record, sink));
        };
        let CommonWorker { general, fast_scratch } = worker;
        let mut fast_path = CommonFastPath {
            alphabet,
            needs: &self.needs,
            has_report: self.has_report,
            line_end,
            general_path: &mut |record, sink| self.process_record(&plan.schema, general, record, sink),
        };
        fast_path.process_chunk(fast_scratch.get_or_insert_default(), records, sink)
    }

    fn collect(
        &self,
        worker: &mut CommonWorker,
        total: &mut CommonTotal,
        chunk: &mut CommittedChunk<GroupRow>,
    ) -> Result<()> {
        let GeneralScratch { group, frequencies, waiting, .. } = &mut worker.general;
        for (filter_result, common) in waiting.drain(..) {
            if chunk.was_kept(filter_result) {
                total.frequencies.add_word(&common, 1);
            }
        }
        total.frequencies.absorb(frequencies);
        if let Some(fast_scratch) = &mut worker.fast_scratch {
            total.frequencies.absorb(&mut fast_scratch.frequencies);
        }
        if self.whole_file && group.words > 0 {
            total.group.add(&mut group.common, &group.first_word, group.words);
            group.words = 0;
        }
        Ok(())
    }

    fn end_input(&self, total: &mut CommonTotal, binding: &Binding, collector: &mut Collector<GroupRow>) -> Result<()> {
        if !self.whole_file {
            return Ok(());
        }
        total.inputs_ended += 1;
        let mut scratch = GeneralScratch { group: std::mem::take(&mut total.group), ..GeneralScratch::default() };
        self.fill_row(&mut scratch);
        let origin = binding.origin(&Record::computed(), None, total.inputs_ended);
        if collector.add_row(&origin, &scratch.row, 1)? {
            total.frequencies.add_word(&scratch.group.common, 1);
        }
        Ok(())
    }
}

impl CommonJob {
    /// The notice for a user whose groups are single words, which is hardly what they meant.
    fn one_word_notice(&self, schema: &WordSchema, sample_records: &SampleRecords) -> &'static str {
        if self.kind.is_long {
            "no two consecutive rows have the same id, so each word is a group; sort them, or set --id"
        } else if schema.columns().is_empty() || sample_records.layout.columns.len() < 2 {
            "each line has one word, and is a group by itself; --whole-file finds the letters common to all lines"
        } else {
            "each row has one word, and is a group by itself; --long joins rows with one id, and --whole-file all"
        }
    }

    /// The alphabet for the kernel, if it suits the run. The kernel takes every word of a plain line, gives the letters
    /// only by code point, and counts them for a report whether or not their row passes.
    fn learn_alphabet(&self, schema: &WordSchema, sample_records: &SampleRecords) -> Option<Alphabet> {
        let needs_first_word = self.first_word_order && self.needs.uses_letters;
        let reports_on_some_rows = self.has_report && self.needs.is_filtered;
        let suits_kernel = *schema == WordSchema::Line
            && !sample_records.is_small()
            && !self.whole_file
            && !reports_on_some_rows
            && !needs_first_word
            && self.kind.options.takes_every_length();
        if !suits_kernel {
            return None;
        }
        let first_line = sample_records.records().next()?;
        Alphabet::for_groups(sample_records.text(), first_line.text, self.kind.options.rules)
    }

    /// The general path.
    fn process_record(
        &self,
        schema: &WordSchema,
        scratch: &mut GeneralScratch,
        record: &Record,
        sink: &mut Sink<GroupRow>,
    ) {
        let GeneralScratch { counter, tree, group, .. } = scratch;
        if !self.whole_file {
            group.words = 0;
        }
        let read = schema.read(record, TextHolds::Group, tree, |word| {
            if counter.count(word, &self.kind.options) {
                group.add(&mut counter.bag, word, 1);
            }
        });
        if let Err(why) = read {
            sink.problem(record, UNREADABLE, || why.to_owned());
        }
        if self.whole_file {
            sink.end_records(1);
        } else if read.is_err() {
            sink.push(record, None, &GroupRow { is_unreadable: true, ..GroupRow::default() });
        } else {
            self.fill_row(scratch);
            let filter_result = sink.push(record, None, &scratch.row);
            if self.has_report {
                scratch.count_for_report(filter_result);
            }
        }
    }

    /// Fills in the scratch row from the scratch group, which is complete.
    fn fill_row(&self, scratch: &mut GeneralScratch) {
        let GeneralScratch { counter, group, sort_scratch, row, .. } = scratch;
        let (splitter, scratch_bag) = counter.splitter_and_bag(self.kind.options.rules);
        if group.words == 0 {
            group.common.fill("", splitter);
        }
        row.letters.clear();
        if self.needs.uses_letters {
            if self.first_word_order {
                group.common.write_in_order_of(&group.first_word, splitter, scratch_bag, &mut row.letters);
            } else {
                group.common.write_sorted(sort_scratch, &mut row.letters);
            }
        }
        row.words = group.words;
        row.length = group.common.len();
    }
}

impl GeneralScratch {
    /// Counts the common letters of the latest group if its row has passed, and keeps them if it still may.
    fn count_for_report(&mut self, filter_result: FilterResult) {
        match filter_result {
            FilterResult::Kept => self.frequencies.add_word(&self.group.common, 1),
            FilterResult::Waiting(_) => self.waiting.push((filter_result, self.group.common.clone())),
            _ => {}
        }
    }
}

/// Whether there are several groups, and the largest of the first ones has one word.
fn has_only_one_word_groups(schema: &WordSchema, sample_records: &SampleRecords) -> bool {
    let mut tree = Tree::default();
    let mut max_words = 0;
    for record in sample_records.records().take(MAX_RECORDS_CHECKED) {
        let mut words = 0;
        // An unreadable record is reported when it is processed.
        let _ = schema.read(&record, TextHolds::Group, &mut tree, |_| words += 1);
        max_words = max_words.max(words);
    }
    max_words == 1 && sample_records.count_in_first_input() > 1
}
