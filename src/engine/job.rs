//! What the pipeline asks of a job that reads records.

use crate::error::Result;
use crate::input::{OverLimit, Record, RecordKind, Records, SampleRecords};
use crate::output::{Binding, ChunkProblem, Collector, FilterResult, Origin, Sink};

/// What a job reads, and how it turns a record into rows.
pub trait RecordJob: Sync + Sized {
    /// What the job reads.
    type Kind: RecordKind;
    /// What the job's columns get their values from.
    type Row;
    /// All that the workers need to know of an input.
    type Plan: Sync;
    /// One thread's scratch space, and whatever it gathers from a chunk for `collect`.
    type Worker: Default;
    /// What `collect` adds up over all inputs.
    type Total: Default + Send;

    fn record_kind(&self) -> &Self::Kind;

    /// Prepares for consecutive inputs that are read in one way. `sample_records` has their first records.
    fn plan(&mut self, schema: &Schema<Self>, sample_records: &SampleRecords) -> Result<Self::Plan>;

    /// The input columns that `process` reads, if it need not have them all.
    fn columns(&self, schema: &Schema<Self>, _: &Self::Plan) -> Option<Vec<usize>> {
        self.record_kind().columns(schema)
    }

    /// Adds the record's rows to the sink, none or many, and ends the record there.
    fn process(&self, plan: &Self::Plan, worker: &mut Self::Worker, record: &Record, sink: &mut Sink<Self::Row>);

    /// A job with a kernel overrides this, and hands `process` whatever the kernel does not know.
    fn process_chunk(
        &self,
        plan: &Self::Plan,
        worker: &mut Self::Worker,
        records: &mut Records,
        sink: &mut Sink<Self::Row>,
    ) -> ChunkResult {
        records.each_before(usize::MAX, |record| self.process(plan, worker, record, sink))
    }

    /// Takes what the worker gathered from a chunk. Chunks come here one at a time, in input order.
    fn collect(&self, _: &mut Self::Worker, _: &mut Self::Total, _: &mut CommittedChunk<Self::Row>) -> Result<()> {
        Ok(())
    }

    /// Whether a worker may judge several chunks for one call of `collect`, which then cannot look at their text.
    fn spans_chunks(&self) -> bool {
        false
    }

    /// Called when an input has been read to its end.
    fn end_input(&self, _: &mut Self::Total, _: &Binding, _: &mut Collector<Self::Row>) -> Result<()> {
        Ok(())
    }
}

pub type Schema<J> = <<J as RecordJob>::Kind as RecordKind>::Schema;

pub type ChunkResult = std::result::Result<(), OverLimit>;

/// A chunk whose turn has come.
pub struct CommittedChunk<'a, 'c, R> {
    /// The ordinal of its first record.
    pub first_ordinal: u64,
    pub collector: &'a mut Collector<'c, R>,
    pub(super) sink: &'a Sink<'a, R>,
    pub(super) records: Records<'a>,
    pub(super) line: u64,
}

impl<R> CommittedChunk<'_, '_, R> {
    /// What a row takes from the record at `offset`, which is `place` records into the chunk.
    pub fn origin(&mut self, offset: usize, caption: Option<&str>, place: u64) -> Origin {
        self.records.seek(offset);
        let record = self.records.read().ok().flatten().unwrap_or(Record::computed());
        self.sink.binding().origin(&record, caption, self.first_ordinal + place)
    }

    pub fn text(&self) -> &str {
        self.records.chunk().text
    }

    /// Whether one of the chunk's rows passed the filters.
    pub fn was_kept(&self, filter_result: FilterResult) -> bool {
        self.sink.was_kept(filter_result)
    }

    pub fn add_problems(&mut self, problems: Vec<ChunkProblem>) -> Result<()> {
        self.collector.add_problems(problems, self.sink.binding(), self.records.chunk().text, self.line)
    }
}
