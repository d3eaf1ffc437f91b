//! What the engine asks of a job that reads records.

use crate::error::Result;
use crate::input::{OverLimit, Record, RecordKind, Records, SampleRecords};
use crate::output::{Binding, ChunkProblem, Collector, FilterResult, RowOrigin, Sink};

/// The part of a job that turns records into rows.
///
/// The engine detects the inputs as records of [`Self::Kind`], and calls `plan` for each group of inputs that are read
/// alike. Its workers then call `process_chunk` in parallel, and `collect` for each chunk in input order.
pub trait RecordJob: Sync + Sized {
    /// What the job reads: games, boards, words or cards.
    type Kind: RecordKind;
    /// What the job's columns get their values from.
    type Row;
    /// All that the workers need to know of a group of inputs.
    type Plan: Sync;
    /// One thread's scratch space, and whatever it gathers from a chunk for `collect`.
    type Worker: Default;
    /// What `collect` adds up over all inputs.
    type Total: Default + Send;

    fn record_kind(&self) -> &Self::Kind;

    /// Prepares for consecutive inputs with one schema. A fast path learns its templates here.
    fn plan(&mut self, schema: &SchemaOf<Self>, sample_records: &SampleRecords) -> Result<Self::Plan>;

    /// The input columns that `process` reads, or `None` for all. Parquet leaves the others undecoded.
    fn columns(&self, schema: &SchemaOf<Self>, _: &Self::Plan) -> Option<Vec<usize>> {
        self.record_kind().columns(schema)
    }

    /// The name and the position of each input column that the job counts by as `ColumnName::found`.
    fn found_columns(&self, _: &Self::Plan) -> Vec<(&'static str, usize)> {
        Vec::new()
    }

    /// The flags that fix what the plan has guessed beyond the schema, for `--explain`.
    fn pinning_flags(&self, _: &Self::Plan, _: &SampleRecords) -> Vec<String> {
        Vec::new()
    }

    /// The general path. It adds the record's rows to the sink, which may be none or many, and ends the record there.
    fn process(&self, plan: &Self::Plan, worker: &mut Self::Worker, record: &Record, sink: &mut Sink<Self::Row>);

    /// A job with a fast path overrides this, and hands `process` the records that the fast path leaves.
    fn process_chunk(
        &self,
        plan: &Self::Plan,
        worker: &mut Self::Worker,
        records: &mut Records,
        sink: &mut Sink<Self::Row>,
    ) -> ChunkResult {
        records.for_each(|record| self.process(plan, worker, record, sink))
    }

    /// Takes what the worker gathered from a chunk. Chunks come here one at a time, in input order.
    fn collect(&self, _: &mut Self::Worker, _: &mut Self::Total, _: &mut CommittedChunk<Self::Row>) -> Result<()> {
        Ok(())
    }

    /// Whether a worker may process several chunks for one call of `collect`, which then cannot look at their text.
    fn spans_chunks(&self) -> bool {
        false
    }

    /// The most bytes that a chunk may have, for a job in which a short record is much work or many rows.
    fn max_chunk_bytes(&self) -> usize {
        usize::MAX
    }

    /// Called when an input has been read to its end.
    fn end_input(&self, _: &mut Self::Total, _: &Binding, _: &mut Collector<Self::Row>) -> Result<()> {
        Ok(())
    }
}

pub type SchemaOf<J> = <<J as RecordJob>::Kind as RecordKind>::Schema;

/// A chunk is processed to its end, unless one of its records is over a limit.
pub type ChunkResult = std::result::Result<(), OverLimit>;

/// A chunk whose rows have just been committed, as [`RecordJob::collect`] sees it.
pub struct CommittedChunk<'a, 'c, R> {
    /// The ordinal of its first record.
    pub first_ordinal: u64,
    pub collector: &'a mut Collector<'c, R>,
    pub(super) sink: &'a Sink<'a, R>,
    pub(super) records: Records<'a>,
    pub(super) first_line: u64,
}

impl<R> CommittedChunk<'_, '_, R> {
    /// The id and the input columns of a record, for a row that is made later. The record starts at byte `offset` of
    /// the chunk, and has `index` records before it there.
    pub fn origin(&mut self, offset: usize, caption: Option<&str>, index: u64) -> RowOrigin {
        let ordinal = self.first_ordinal + index;
        self.sink.binding().origin(&self.record_at(offset), caption, ordinal)
    }

    /// Reads the record that starts at byte `offset` of the chunk once more.
    pub fn record_at(&mut self, offset: usize) -> Record<'_> {
        self.records.seek(offset);
        self.records.read().ok().flatten().unwrap_or(Record::computed())
    }

    pub fn text(&self) -> &str {
        self.records.chunk().text
    }

    /// Whether one of the chunk's rows passed the filters.
    pub fn was_kept(&self, filter_result: FilterResult) -> bool {
        self.sink.was_kept(filter_result)
    }

    /// Reports problems that only input order reveals, such as a repeated card.
    pub fn add_problems(&mut self, problems: Vec<ChunkProblem>) -> Result<()> {
        self.collector.add_problems(problems, self.sink.binding(), self.records.chunk().text, self.first_line)
    }
}
