//! The sink as jobs and the engine see it.

use super::combinations::{CachedRecords, RecordRows};
use super::state::{FilterResult, SinkState};
use crate::error::Result;
use crate::input::{Batch, Record};
use crate::output::lookup::job_values;
use crate::output::problems::ChunkProblem;
use crate::output::query::binding::Binding;
use crate::output::query::column::Getter;
use crate::output::value::Value;

/// Takes one worker's rows, of type `R`, and its problems.
///
/// A job need not know what the user asked for. It adds every row, and the sink tests it against the filters, and lists
/// or counts it. For a record with one row, the job calls [`push`](Self::push). For a record with none or several, it
/// calls [`add_row`](Self::add_row) for each and then [`end_records`](Self::end_records). A [`problem`](Self::problem)
/// must be noted before its record is ended.
///
/// A fast path makes the row of each outcome only once, with [`cache_verdict`](Self::cache_verdict), and then adds
/// records by verdict id.
pub struct Sink<'a, R> {
    pub(super) getters: &'a [Getter<R>],
    /// The row of each cached verdict, indexed by verdict id.
    verdict_rows: Vec<R>,
    /// All that does not depend on `R`, and so is compiled once and not for each job.
    pub(in crate::output) state: SinkState<'a>,
}

/// Rows and problems, one record at a time.
impl<'a, R> Sink<'a, R> {
    pub(in crate::output) fn new(getters: &'a [Getter<R>], state: SinkState<'a>) -> Self {
        Self { getters, verdict_rows: Vec::new(), state }
    }

    pub fn binding(&self) -> &'a Binding {
        self.state.binding
    }

    /// How many records of this chunk have been ended. That is the record index of the one being processed.
    pub fn records(&self) -> u64 {
        self.state.records
    }

    /// Adds a record that has one row, and ends it. `caption` is as for [`Self::add_row`].
    #[inline]
    pub fn push(&mut self, record: &Record, caption: Option<&str>, row: &R) -> FilterResult {
        let filter_result = self.add_row(record, caption, row);
        self.end_records(1);
        filter_result
    }

    /// Adds a row of the record that is being processed. `caption` is a name that the job found for the record, which
    /// wins over its id.
    #[inline(always)]
    pub fn add_row(&mut self, record: &Record, caption: Option<&str>, row: &R) -> FilterResult {
        self.state.add_row(record, caption, record, job_values(self.getters, row))
    }

    /// Adds a row of a record that spans several rows of the input. Its input columns are those of `input_row`.
    #[inline(always)]
    pub fn add_row_from(&mut self, record: &Record, input_row: &Record, row: &R) -> FilterResult {
        self.state.add_row(record, None, input_row, job_values(self.getters, row))
    }

    /// Ends this many records, whether or not they gave rows.
    #[inline]
    pub fn end_records(&mut self, count: usize) {
        self.state.end_records(count);
    }

    /// Whether this row may pass, for a record with no id and no columns.
    ///
    /// A fast path asks before it fills in the costly columns that no condition tests, to skip them for a row that
    /// would be dropped.
    #[inline(always)]
    pub fn may_pass(&self, row: &R) -> bool {
        self.state.row_may_pass(job_values(self.getters, row))
    }

    /// Whether a record's id and input columns may pass, whatever its rows hold. If not, a job can skip costly work.
    pub fn record_may_pass(&self, record: &Record, caption: Option<&str>) -> bool {
        self.state.record_may_pass(record, caption)
    }

    /// Whether the run has `--in-play`.
    pub fn tests_play(&self) -> bool {
        !self.state.query.in_play.conditions.is_empty()
    }

    /// Whether the record that is being processed meets `--in-play`. If not, the job only ends it.
    #[inline]
    pub fn is_in_play(&self, record: &Record, caption: Option<&str>) -> bool {
        !self.tests_play() || self.state.is_in_play(record, caption)
    }

    /// Whether a row may pass, whatever its id and the job's columns named in `unknown` turn out to be. If not, a job
    /// can skip the work for those columns.
    pub fn may_pass_without(&self, unknown: &[&str], input_row: &Record, row: &R) -> bool {
        self.state.may_pass_without(unknown, input_row, &job_values(self.getters, row))
    }

    /// Whether a row has passed. For one that had to wait, this is known once the chunk has been numbered.
    pub fn was_kept(&self, filter_result: FilterResult) -> bool {
        self.state.was_kept(filter_result)
    }

    /// Notes a problem of the record that is being processed. `message` is called only if it will be shown.
    #[inline]
    pub fn problem(&mut self, record: &Record, code: &'static str, message: impl FnOnce() -> String) {
        self.state.problems.count += 1;
        if self.explains_problems() {
            let problem = ChunkProblem::new(record, self.state.records, code, message());
            self.state.problems.explained.push(problem);
        }
    }

    /// Whether the next problem needs a message. If not, [`Self::count_problems`] will do.
    #[inline]
    pub fn explains_problems(&self) -> bool {
        self.state.problems.explained.len() < self.state.problems.max_explained
    }

    /// Notes problems that need no message.
    pub fn count_problems(&mut self, count: usize) {
        self.state.problems.count += count as u64;
    }

    /// Whether this chunk has had a problem.
    pub fn has_problems(&self) -> bool {
        self.state.problems.count > 0
    }

    /// Notes, for `--verbose`, that this many records took a fast path.
    pub fn count_kernel_records(&mut self, records: usize) {
        self.state.kernel_records += records as u64;
    }
}

/// Cached verdicts, for fast paths.
impl<R> Sink<'_, R> {
    /// How many verdicts are cached, which is the id that the next will get.
    pub fn cached_verdict_count(&self) -> usize {
        self.verdict_rows.len()
    }

    /// Caches the row of the records that come out alike. Verdict ids count from 0, and last as long as the sink.
    pub fn cache_verdict(&mut self, row: R) {
        self.state.cache_verdict(&job_values(self.getters, &row));
        self.verdict_rows.push(row);
    }

    /// The row of a cached verdict.
    #[inline]
    pub fn cached_verdict(&self, verdict_id: u16) -> &R {
        &self.verdict_rows[usize::from(verdict_id)]
    }

    /// False if no record with this verdict can pass, whatever its id and its input columns hold.
    #[inline]
    pub fn verdict_may_pass(&self, verdict_id: u16) -> bool {
        self.state.verdict_may_pass(verdict_id)
    }

    /// Whether [`Self::push_verdicts`] may be used. It may not if the output needs the ids or columns of the records.
    pub fn accepts_cached_verdicts(&self) -> bool {
        self.state.accepts_cached_verdicts
    }

    /// Adds and ends a record for each of these verdicts.
    #[inline]
    pub fn push_verdicts(&mut self, verdict_ids: &[u16]) {
        self.state.push_verdicts(verdict_ids);
    }

    /// Adds and ends the records of a batch from `first` on, one for each of these verdicts. It may always be used,
    /// because it can read from the batch whatever the output needs.
    #[inline]
    pub fn push_batch(&mut self, batch: &Batch, text: &str, first: usize, verdict_ids: &[u16]) {
        if self.accepts_cached_verdicts() {
            return self.push_verdicts(verdict_ids);
        }
        let mut next = 0;
        while next < verdict_ids.len() {
            next += self.state.add_combinations(batch, text, first + next, &verdict_ids[next..]);
            // A record that cannot be counted as a combination is added by itself.
            if let Some(&verdict_id) = verdict_ids.get(next) {
                if self.verdict_may_pass(verdict_id) {
                    self.push_record_with_verdicts(&batch.record(text, first + next), &[verdict_id]);
                } else {
                    self.end_records(1);
                }
                next += 1;
            }
        }
        self.tally_combinations_if_full();
    }

    /// Says that this column of the job differs among the records of one verdict. It must come before any verdict is
    /// cached. After it, a cached verdict may be added only with [`Self::count_rows`].
    pub fn give_column_with_records(&mut self, name: &str) {
        self.state.given_column = self.state.query.job_column_index(name);
    }

    /// Counts some rows of the record that is being processed. Returns false, and adds nothing, if they must be added
    /// in another way, as when they are listed.
    #[inline]
    pub fn count_rows(&mut self, rows: RecordRows) -> bool {
        let are_counted = self.state.add_combinations_of_rows(rows);
        self.tally_combinations_if_full();
        are_counted
    }

    #[inline]
    fn tally_combinations_if_full(&mut self) {
        if self.state.has_too_many_combinations() {
            self.state.tally_combinations(&verdict_values(self.getters, &self.verdict_rows));
        }
    }

    /// Adds and ends one record, which has a row for each of these verdicts.
    #[inline(always)]
    pub fn push_record_with_verdicts(&mut self, record: &Record, verdict_ids: &[u16]) {
        if self.state.needs_full_rows() {
            for &verdict_id in verdict_ids {
                if self.verdict_may_pass(verdict_id) {
                    let row = &self.verdict_rows[usize::from(verdict_id)];
                    self.state.add_full_row_of_verdict(record, verdict_id, job_values(self.getters, row));
                }
            }
        } else {
            self.state.add_verdicts_of_record(record, verdict_ids);
        }
        self.end_records(1);
    }

    /// Counts a second verdict for each of the `records` that passes, in the tallies of `Selection::count_apart_by` and
    /// in no other. The run must not filter rows in order.
    #[inline]
    pub fn count_apart(&mut self, records: CachedRecords, second_ids: &[u16]) {
        self.state.count_apart(records, second_ids);
    }

    /// Moves all that was counted by verdict id into the tallies.
    pub(in crate::output) fn tally_verdicts(&mut self) {
        let verdict_value = verdict_values(self.getters, &self.verdict_rows);
        self.state.tally_combinations(&verdict_value);
        self.state.tally_verdict_counts(&verdict_value);
    }
}

/// A function from a verdict id and one of the job's columns to that verdict's value in that column.
fn verdict_values<'v, R>(getters: &'v [Getter<R>], verdict_rows: &'v [R]) -> impl Fn(usize, usize) -> Value<'v> {
    move |verdict_id, column| getters[column](&verdict_rows[verdict_id])
}

/// The steps that the engine takes.
impl<'a, R> Sink<'a, R> {
    /// Goes on to another input with the same layout.
    pub fn rebind(&mut self, binding: &'a Binding) {
        self.state.binding = binding;
    }

    /// Says that at most this many records lie between the sink's last chunk and the end of its next.
    /// Rows that a condition such as `game>1000000` rules out then need not be made.
    pub fn expect_at_most(&mut self, records: u64) {
        self.state.expect_at_most(records);
    }

    /// Whether the chunk's rows need [`Self::number`] and [`Self::encode`] before the collector takes them.
    pub fn needs_numbering(&self) -> bool {
        self.state.query.needs_order()
    }

    /// Whether it holds nothing but a few counts, so that it can take another chunk before it is emptied.
    pub fn has_only_counts(&self) -> bool {
        self.state.has_only_counts()
    }

    /// Gives the chunk's records their ordinals, and tests the rows that waited. Chunks must come in input order.
    pub fn number(&mut self, first_ordinal: u64) -> Result<()> {
        self.state.number(first_ordinal)
    }

    /// Has the writer encode the chunk's rows. In a strict run, they end before the first problem.
    pub fn encode(&mut self) {
        self.state.encode();
    }
}
