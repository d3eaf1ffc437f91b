//! What a worker does with one chunk: check its text, run the job on it, and commit the results in the chunk's turn.

use std::ops::ControlFlow;

use super::chunks::{ChunkSource, InputPlan, RawChunk};
use super::delivery::Delivery;
use super::job::{CommittedChunk, RecordJob, SchemaOf};
use super::opener::Opener;
use crate::error::{Error, ErrorKind, Result};
use crate::input::{Chunk, Detection, Doubt, Ending, Fields, Recheck, Record, Records, RepairScratch};
use crate::output::{Collector, Sink};

/// What the workers on one group of inputs share, apart from the job.
pub struct GroupContext<'a, S> {
    pub detection: &'a Detection<S>,
    pub opener: &'a Opener<'a>,
    /// Whether the run has several inputs, and so goes on when one cannot be read to its end.
    pub has_many_inputs: bool,
}

/// A job that is ready for one group of inputs.
pub struct PlannedJob<'a, J: RecordJob> {
    pub job: &'a J,
    pub plan: &'a J::Plan,
    pub group: &'a GroupContext<'a, SchemaOf<J>>,
}

/// What is changed in input order.
struct OrderedState<'a, J: RecordJob> {
    total: &'a mut J::Total,
    recheck: &'a mut Recheck,
    /// The line on which the next chunk starts.
    line: u64,
    /// How many records the current input has had.
    input_records: u64,
}

/// One thread's buffers.
struct WorkerState<J: RecordJob> {
    job_worker: J::Worker,
    fields: Fields,
    repair_scratch: RepairScratch,
    undelivered: Option<Undelivered>,
}

/// The chunks that a worker has processed, and whose counts are still in its sink.
#[derive(Clone, Copy)]
struct Undelivered {
    lines: u64,
    starts_input: bool,
}

/// Why an input cannot be read beyond byte `offset` of a chunk.
struct ChunkFailure {
    offset: usize,
    error: Error,
}

/// A chunk that the job has been through.
struct ProcessedChunk<'a> {
    chunk: Chunk<'a>,
    input: &'a InputPlan,
    notices: Vec<Doubt>,
    failure: Option<ChunkFailure>,
    /// The earlier chunks whose counts are delivered with this one.
    earlier: Undelivered,
    ending: Ending,
}

impl<J: RecordJob> PlannedJob<'_, J> {
    /// Runs the job over all the chunks of `source`, on as many threads as that can keep busy.
    pub fn run(
        &self,
        source: &dyn ChunkSource,
        collector: &mut Collector<J::Row>,
        total: &mut J::Total,
        recheck: &mut Recheck,
    ) -> Result<()> {
        let threads = if collector.needs_one_worker() { 1 } else { source.threads() };
        let delivery = Delivery::new(collector, OrderedState { total, recheck, line: 0, input_records: 0 });
        delivery.run(threads, source.binding(), &|| source.close(), |delivery, sink| {
            let mut state = WorkerState {
                job_worker: J::Worker::default(),
                fields: Fields::default(),
                repair_scratch: RepairScratch::default(),
                undelivered: None,
            };
            // Feeding stops early on a failure. The delivery holds the error, so there is nothing to do here.
            let _ = source.feed(&mut |raw| self.take_chunk(raw, &mut state, delivery, sink));
        })
    }

    fn take_chunk<'p>(
        &self,
        raw: RawChunk<'_, 'p>,
        state: &mut WorkerState<J>,
        delivery: &Delivery<J::Row, OrderedState<J>>,
        sink: &mut Sink<'p, J::Row>,
    ) -> ControlFlow<()> {
        let WorkerState { job_worker, fields, repair_scratch, undelivered } = state;
        sink.rebind(&raw.input.binding);
        if let Some(records) = raw.max_records {
            sink.expect_at_most(records);
        }
        let chunk = Chunk::from_bytes(raw.bytes, raw.input.recode, repair_scratch);
        let ending = if raw.ends_input { Ending::EndOfInput } else { Ending::MoreFollows };
        let mut records = Records::new(chunk, &raw.input.layout, fields).with_ending(ending);
        let over_limit = self.process_records(job_worker, &mut records, sink);
        let processed = ProcessedChunk {
            chunk,
            input: raw.input,
            notices: notices_of(chunk, records),
            failure: over_limit.or(raw.failure.map(|error| ChunkFailure { offset: chunk.text.len(), error })),
            earlier: undelivered.take().unwrap_or(Undelivered { lines: 0, starts_input: raw.starts_input }),
            ending,
        };

        let needs_recheck = sink.has_problems() && self.group.detection.has_runner_up();
        let has_only_counts =
            processed.failure.is_none() && processed.notices.is_empty() && !needs_recheck && sink.has_only_counts();
        // This worker has the input's next chunk too, so counts can wait for that.
        if !raw.turn.is_last_of_ticket && has_only_counts {
            *undelivered =
                Some(Undelivered { lines: processed.earlier.lines + processed.lines(), ..processed.earlier });
            self.group.opener.show_progress();
            return ControlFlow::Continue(());
        }
        delivery.deliver(raw.turn, sink, |collector, ordered, sink| {
            self.commit(&processed, job_worker, fields, sink, collector, ordered)?;
            self.end_chunk(processed, collector, ordered)
        })
    }

    /// Returns the failure that stops the run, if a record of its only input is over a limit.
    fn process_records(
        &self,
        worker: &mut J::Worker,
        records: &mut Records,
        sink: &mut Sink<J::Row>,
    ) -> Option<ChunkFailure> {
        while let Err(over) = self.job.process_chunk(self.plan, worker, records, sink) {
            if !self.group.has_many_inputs {
                return Some(ChunkFailure { offset: over.offset, error: Error::new(ErrorKind::Limit, over.message) });
            }
            // The run goes on, and later chunks of this input are being processed already. So it is one bad record.
            let record = Record::from_spans(records.chunk().text, over.offset, over.offset, &[]);
            sink.problem(&record, "unreadable", || over.message.to_owned());
        }
        None
    }

    /// Hands over the chunk's notices, rows and problems. This runs in the chunk's turn.
    fn commit(
        &self,
        processed: &ProcessedChunk,
        job_worker: &mut J::Worker,
        fields: &mut Fields,
        sink: &mut Sink<J::Row>,
        collector: &mut Collector<J::Row>,
        ordered: &mut OrderedState<J>,
    ) -> Result<()> {
        let ProcessedChunk { chunk, input, earlier, ending, .. } = *processed;
        if earlier.starts_input {
            ordered.line = input.first_line;
            ordered.input_records = 0;
        }
        ordered.line += earlier.lines;
        ordered.input_records += sink.records();
        processed.warn(ordered.line, self.group.opener);
        if sink.has_problems() {
            ordered.recheck.add(self.job.record_kind(), self.group.detection, chunk);
        }
        let first_ordinal = collector.records() + 1;
        collector.commit(sink, chunk.text, ordered.line)?;
        let records = Records::new(chunk, &input.layout, fields).with_ending(ending);
        let mut committed = CommittedChunk { first_ordinal, collector, sink, records, first_line: ordered.line };
        self.job.collect(job_worker, ordered.total, &mut committed)
    }

    /// Moves on past the chunk, and deals with the end of its input, if it is there.
    fn end_chunk(
        &self,
        processed: ProcessedChunk,
        collector: &mut Collector<J::Row>,
        ordered: &mut OrderedState<J>,
    ) -> Result<()> {
        let first_line = ordered.line;
        ordered.line += processed.lines();
        self.group.opener.show_progress();
        let place = processed.input.binding.place();
        let ends_input = processed.ending == Ending::EndOfInput;
        if let Some(ChunkFailure { offset, error }) = processed.failure {
            let line = first_line + place.lines_in(&processed.chunk.text[..offset]);
            if !self.group.has_many_inputs {
                // A failure to read names its input already.
                let is_named = error.kind() == ErrorKind::Read;
                return Err(if is_named { error } else { error.at(&format!("{}:{line}", place.name)) });
            }
            collector.add_bad_input(&place.name, line, &error)?;
        } else if ends_input && ordered.input_records == 0 {
            self.group.opener.warn(&place.name, "it holds no records, only a header, comments or an empty list");
        }
        if ends_input {
            self.job.end_input(ordered.total, &processed.input.binding, collector)?;
        }
        Ok(())
    }
}

impl ProcessedChunk<'_> {
    fn lines(&self) -> u64 {
        self.input.binding.place().lines_of(self.chunk)
    }

    fn warn(&self, first_line: u64, opener: &Opener) {
        let place = self.input.binding.place();
        for &Doubt { offset, notice } in &self.notices {
            match offset.map(|offset| first_line + place.lines_in(&self.chunk.text[..offset])) {
                Some(line) => opener.warn(&format!("{}:{line}", place.name), notice),
                None => opener.warn(&place.name, notice),
            }
        }
    }
}

/// The guesses that were made in reading a chunk.
fn notices_of(chunk: Chunk, records: Records) -> Vec<Doubt> {
    let mut notices = records.into_doubts();
    if chunk.first_recoded.is_some() {
        let notice = "bytes that are not UTF-8 are read as Windows-1252; --encoding names another";
        notices.insert(0, Doubt { offset: chunk.first_recoded, notice });
    }
    notices
}
