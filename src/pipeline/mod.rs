//! Chunks to workers and back in order. It knows no game.
//!
//! Every worker runs the same loop: read a block, cut it, judge it, number its rows, commit it.
//! Reading and judging are parallel. Cutting, numbering and committing are short steps that the
//! blocks pass in order, each behind a [`Turnstile`](turnstile::Turnstile). A worker holds one chunk
//! at a time, which bounds memory and keeps the chunk in that core's cache.

mod delivery;
mod files;
mod tasks;
mod turnstile;

pub use files::{Inputs, judge_files};
pub use tasks::run_tasks;

use crate::error::Result;
use crate::input::{Layout, OverLimit, Record, Records, Sample};
use crate::output::{Binding, Origin, Output, Problem, Sink};

/// One kind of analysis: how to recognise its input, and how to judge a record.
pub trait Job: Sync {
    /// What detection found out about one input.
    type Plan: Sync;
    /// One thread's scratch space, and whatever it gathers from a chunk for `collect`.
    type Worker: Default;
    /// What `collect` adds up over all inputs.
    type Total: Default + Send;

    fn plan(&mut self, sample: &Sample) -> Result<(Layout, Self::Plan)>;

    /// The plan as the flags that would pin it, each after a space.
    fn plan_as_flags(&self, _layout: &Layout, _plan: &Self::Plan) -> String {
        String::new()
    }

    fn judge(&self, plan: &Self::Plan, worker: &mut Self::Worker, record: &Record, sink: &mut Sink);

    /// A job with a kernel overrides this, and hands `judge_before` whatever the kernel does not know.
    fn judge_chunk(
        &self,
        plan: &Self::Plan,
        worker: &mut Self::Worker,
        records: &mut Records,
        sink: &mut Sink,
    ) -> Judged {
        self.judge_before(usize::MAX, plan, worker, records, sink)
    }

    /// Judges the records that start before the offset `limit`.
    fn judge_before(
        &self,
        limit: usize,
        plan: &Self::Plan,
        worker: &mut Self::Worker,
        records: &mut Records,
        sink: &mut Sink,
    ) -> Judged {
        while let Some(record) = records.read_before(limit)? {
            self.judge(plan, worker, &record, sink);
        }
        Ok(())
    }

    /// Takes what the worker gathered from a chunk. Chunks come here one at a time, in input order.
    fn collect(&self, _worker: &mut Self::Worker, _total: &mut Self::Total, _chunk: &mut Committed) -> Result<()> {
        Ok(())
    }

    /// Called when an input has been read to its end.
    fn end_input(&self, _total: &mut Self::Total, _binding: &Binding, _output: &mut Output) -> Result<()> {
        Ok(())
    }
}

pub type Judged = std::result::Result<(), OverLimit>;

/// A chunk whose turn has come.
pub struct Committed<'a, 'o> {
    /// The ordinal of its first record.
    pub first_ordinal: u64,
    pub binding: &'a Binding,
    pub output: &'a mut Output<'o>,
    records: Records<'a>,
    line: u64,
}

impl Committed<'_, '_> {
    /// What a row takes from the record at `offset`, which is `place` records into the chunk.
    pub fn origin(&mut self, offset: usize, place: u64) -> Origin {
        self.records.seek(offset);
        let record = self.records.read().ok().flatten().unwrap_or(Record::computed());
        self.binding.origin(&record, self.binding.id(&record, &mut String::new()), self.first_ordinal + place)
    }

    pub fn text(&self) -> &str {
        self.records.chunk().text
    }

    pub fn report(&mut self, problems: &[Problem]) -> Result<()> {
        self.output.report(problems, self.binding, self.records.chunk().text, self.line)
    }
}
