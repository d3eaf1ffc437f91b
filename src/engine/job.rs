//! What the pipeline asks of a job that reads records.

use crate::error::Result;
use crate::input::{OverLimit, Record, Records, Subject, Trial};
use crate::output::{Binding, ChunkProblem, Collector, Fate, Origin, Sink};

/// What a job reads, and how it turns a record into rows.
pub trait Judge: Sync + Sized {
    /// What the job reads.
    type Subject: Subject;
    /// What the job's columns get their values from.
    type Row;
    /// All that the workers need to know of an input.
    type Plan: Sync;
    /// One thread's scratch space, and whatever it gathers from a chunk for `collect`.
    type Worker: Default;
    /// What `collect` adds up over all inputs.
    type Total: Default + Send;

    fn subject(&self) -> &Self::Subject;

    /// Prepares for consecutive inputs that are read in one way. `trial` has their first records.
    fn plan(&mut self, way: &Way<Self>, trial: &Trial) -> Result<Self::Plan>;

    /// The input columns that `judge` reads, if it need not have them all.
    fn columns(&self, way: &Way<Self>, _: &Self::Plan) -> Option<Vec<usize>> {
        self.subject().columns(way)
    }

    /// Adds the record's rows to the sink, none or many, and ends the record there.
    fn judge(&self, plan: &Self::Plan, worker: &mut Self::Worker, record: &Record, sink: &mut Sink<Self::Row>);

    /// A job with a kernel overrides this, and hands `judge` whatever the kernel does not know.
    fn judge_chunk(
        &self,
        plan: &Self::Plan,
        worker: &mut Self::Worker,
        records: &mut Records,
        sink: &mut Sink<Self::Row>,
    ) -> Judged {
        records.each_before(usize::MAX, |record| self.judge(plan, worker, record, sink))
    }

    /// Takes what the worker gathered from a chunk. Chunks come here one at a time, in input order.
    fn collect(&self, _: &mut Self::Worker, _: &mut Self::Total, _: &mut Committed<Self::Row>) -> Result<()> {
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

pub type Way<J> = <<J as Judge>::Subject as Subject>::Way;

pub type Judged = std::result::Result<(), OverLimit>;

/// A chunk whose turn has come.
pub struct Committed<'a, 'c, R> {
    /// The ordinal of its first record.
    pub first_ordinal: u64,
    pub collector: &'a mut Collector<'c, R>,
    pub(super) sink: &'a Sink<'a, R>,
    pub(super) records: Records<'a>,
    pub(super) line: u64,
}

impl<R> Committed<'_, '_, R> {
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
    pub fn was_kept(&self, fate: Fate) -> bool {
        self.sink.was_kept(fate)
    }

    pub fn add_problems(&mut self, problems: Vec<ChunkProblem>) -> Result<()> {
        self.collector.add_problems(problems, self.sink.binding(), self.records.chunk().text, self.line)
    }
}
