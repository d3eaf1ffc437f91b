//! The workers' loop: take a chunk, judge it, and hand it over in its turn. A long input is many chunks,
//! and a short one is one.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::delivery::Delivery;
use super::inputs::Opener;
use super::job::{CommittedChunk, RecordJob, Schema};
use super::sequencer::Sequencer;
use crate::error::{Error, ErrorKind, Result};
use crate::input::{
    Blocks, Chunk, Cut, Cutter, Detection, Fields, Input, Layout, Recheck, Record, Records, Repairs, SAMPLE_BYTES,
};
use crate::output::{Binding, Collector, Sink};

/// Small enough to stay in a core's own cache from the read to the last check.
const BLOCK_BYTES: usize = 256 << 10;
/// Room before a block for the record that the previous block left unfinished.
const CARRY_ROOM: usize = 8 << 10;
const CACHE_LINE: usize = 64;
const RECODED: &str = "bytes that are not UTF-8 are read as Windows-1252; --encoding names another";

/// Tests shrink the blocks to put a boundary inside every record.
fn block_bytes() -> usize {
    static BYTES: std::sync::OnceLock<usize> = std::sync::OnceLock::new();
    let chosen = || std::env::var("GRIDTALLY_CHUNK_BYTES").ok()?.parse().ok();
    *BYTES.get_or_init(|| chosen().unwrap_or(BLOCK_BYTES).clamp(1, 16 << 20))
}

/// How one input is read.
pub struct InputPlan {
    pub layout: Layout,
    pub binding: Binding,
    pub first_line: u64,
    /// Whether bytes that are not UTF-8 are read as Windows-1252.
    pub recode: bool,
}

impl InputPlan {
    pub fn is_short(input: &Input) -> bool {
        block_bytes() == BLOCK_BYTES && input.whole_text(0).is_some_and(|text| text.len() <= SAMPLE_BYTES)
    }
}

/// What is added up in input order.
pub struct Total<J: RecordJob> {
    pub of_job: J::Total,
    pub recheck: Recheck,
    /// The line on which the next chunk starts, and how many records its input has had.
    line: u64,
    records: u64,
}

impl<J: RecordJob> Default for Total<J> {
    fn default() -> Self {
        Self { of_job: J::Total::default(), recheck: Recheck::default(), line: 0, records: 0 }
    }
}

/// What the workers on the inputs of one family share.
pub struct Stage<'a, J: RecordJob> {
    pub job: &'a J,
    pub plan: &'a J::Plan,
    pub group: &'a Detection<Schema<J>>,
    pub opener: &'a Opener<'a>,
    /// Whether the run has other inputs, and so goes on when one cannot be read to its end.
    pub has_many: bool,
}

/// One thread's buffers.
struct Worker<J: RecordJob> {
    of_job: J::Worker,
    fields: Fields,
    repairs: Repairs,
    /// The chunks that it has judged and not yet delivered.
    undelivered: Option<Undelivered>,
}

#[derive(Clone, Copy)]
struct Undelivered {
    lines: u64,
    starts_input: bool,
}

impl<J: RecordJob> Default for Worker<J> {
    fn default() -> Self {
        Self { of_job: J::Worker::default(), fields: Fields::default(), repairs: Repairs::default(), undelivered: None }
    }
}

/// A chunk, and its place in its input.
struct Piece<'a> {
    ticket: u64,
    bytes: &'a [u8],
    /// Whether the next chunk of its input has the same ticket, and so the same worker.
    keeps_turn: bool,
    is_first: bool,
    is_last: bool,
    /// Why the input cannot be read beyond it.
    failure: Option<Error>,
}

type Deliveries<'a, 'c, J> = Delivery<'a, 'c, <J as RecordJob>::Row, &'a mut Total<J>>;

impl<J: RecordJob> Stage<'_, J> {
    pub fn judge_short(
        &self,
        inputs: Vec<(Input, InputPlan)>,
        collector: &mut Collector<J::Row>,
        total: &mut Total<J>,
    ) -> Result<()> {
        let texts: Vec<_> = inputs
            .iter()
            .map(|(input, input_plan)| (input.whole_text(input_plan.layout.start).unwrap_or_default(), input_plan))
            .collect();
        let (Some((_, first)), next) = (texts.first(), AtomicUsize::new(0)) else { return Ok(()) };
        let binding = if texts.len() > 1 { first.binding.of_many() } else { first.binding.clone() };
        Delivery::new(collector, total).run(
            rayon::current_num_threads().min(texts.len()),
            &binding,
            || {},
            |delivery, sink| {
                let mut worker = Worker::default();
                while let ticket = next.fetch_add(1, Relaxed)
                    && let Some(&(text, input_plan)) = texts.get(ticket)
                {
                    let cut = Cutter::new(&input_plan.layout).cut_whole(text);
                    let failure = cut.failure.map(|message| Error::new(ErrorKind::Limit, message));
                    let piece = Piece {
                        ticket: ticket as u64,
                        bytes: &text[cut.chunk],
                        keeps_turn: false,
                        is_first: true,
                        is_last: true,
                        failure,
                    };
                    sink.rebind(&input_plan.binding);
                    if !self.judge_piece(piece, input_plan, &mut worker, delivery, sink) {
                        break;
                    }
                }
            },
        )
    }

    pub fn judge_long(
        &self,
        input: Input,
        input_plan: &InputPlan,
        collector: &mut Collector<J::Row>,
        total: &mut Total<J>,
    ) -> Result<()> {
        let layout = &input_plan.layout;
        let blocks = layout.rewritten.as_ref().map_or_else(|| input.into_blocks(layout.start), Blocks::of_text);
        let cutting = Sequencer::new(Some(Cutter::new(layout)));
        Delivery::new(collector, total).run(
            rayon::current_num_threads(),
            &input_plan.binding,
            || cutting.close(),
            |delivery, sink| {
                self.judge_blocks((&blocks, &cutting), None, input_plan, &mut Worker::default(), delivery, sink);
            },
        )
    }

    /// Gives each of some compressed inputs one worker, which only waits for the inputs before its own if
    /// it has more than counts to deliver.
    pub fn judge_side_by_side(
        &self,
        inputs: Vec<(Input, InputPlan)>,
        collector: &mut Collector<J::Row>,
        total: &mut Total<J>,
    ) -> Result<()> {
        let (inputs, input_plans): (Vec<_>, Vec<_>) = inputs.into_iter().unzip();
        let queue = Mutex::new(inputs.into_iter().zip(&input_plans).zip(0..));
        let binding = input_plans[0].binding.of_many();
        Delivery::new(collector, total).run(
            rayon::current_num_threads().min(input_plans.len()),
            &binding,
            || {},
            |delivery, sink| {
                let mut worker = Worker::default();
                while let Some(((input, input_plan), ticket)) = { queue.lock().ok().and_then(|mut queue| queue.next()) }
                {
                    let blocks = input.into_blocks(input_plan.layout.start);
                    let cutting = Sequencer::new(Some(Cutter::new(&input_plan.layout)));
                    sink.rebind(&input_plan.binding);
                    if !self.judge_blocks((&blocks, &cutting), Some(ticket), input_plan, &mut worker, delivery, sink) {
                        break;
                    }
                }
            },
        )
    }

    /// Takes chunks until there are none. They all have the `only_ticket`, if there is one. False if the run has
    /// failed.
    fn judge_blocks(
        &self,
        (blocks, cutting): (&Blocks, &Sequencer<Option<Cutter>>),
        only_ticket: Option<u64>,
        input_plan: &InputPlan,
        worker: &mut Worker<J>,
        delivery: &Deliveries<J>,
        sink: &mut Sink<J::Row>,
    ) -> bool {
        let (mut buffer, mut previous_end) = (Vec::new(), 0);
        while let Some((number, cut, is_last)) = next_chunk(blocks, cutting, &mut buffer) {
            let (cut, failure) = match cut {
                Ok(cut) => (cut.clone(), cut.failure.map(|message| Error::new(ErrorKind::Limit, message))),
                Err(error) => (Cut::default(), Some(Error::reading(input_plan.binding.input_name(), error))),
            };
            // A record takes at least a byte.
            sink.expect_at_most(
                cut.bytes_so_far.saturating_sub(std::mem::replace(&mut previous_end, cut.bytes_so_far)),
            );
            let (ticket, keeps_turn) = (only_ticket.unwrap_or(number), only_ticket.is_some() && !is_last);
            let piece =
                Piece { ticket, bytes: &buffer[cut.chunk], keeps_turn, is_first: number == 0, is_last, failure };
            if !self.judge_piece(piece, input_plan, worker, delivery, sink) {
                return false;
            }
        }
        true
    }

    /// False if the run has failed.
    fn judge_piece(
        &self,
        piece: Piece,
        input_plan: &InputPlan,
        worker: &mut Worker<J>,
        delivery: &Deliveries<J>,
        sink: &mut Sink<J::Row>,
    ) -> bool {
        let (place, layout) = (input_plan.binding.place(), &input_plan.layout);
        let name = &place.name;
        let chunk = Chunk::from_bytes(piece.bytes, input_plan.recode, &mut worker.repairs);
        let (mut records, mut failure) =
            (Records::new(chunk, layout, &mut worker.fields), piece.failure.map(|error| (chunk.text.len(), error)));
        while let Err(over) = self.job.process_chunk(self.plan, &mut worker.of_job, &mut records, sink) {
            if !self.has_many {
                failure = Some((over.offset, Error::new(ErrorKind::Limit, over.message)));
                break;
            }
            // Later chunks are being judged already, so this input goes on too.
            sink.problem(&Record::located(chunk.text, over.offset, over.offset, &[]), "unreadable", || {
                over.message.to_owned()
            });
        }
        let doubts = records.into_doubts();
        let before = worker.undelivered.take().unwrap_or(Undelivered { lines: 0, starts_input: piece.is_first });
        let has_news = failure.is_some()
            || !doubts.is_empty()
            || chunk.first_recoded.is_some()
            || (sink.has_problems() && self.group.is_in_doubt());
        if piece.keeps_turn && !has_news && sink.has_only_counts() {
            worker.undelivered = Some(Undelivered { lines: before.lines + place.lines_of(chunk), ..before });
            self.opener.show_progress();
            return true;
        }
        delivery.deliver(piece.ticket, !piece.keeps_turn, sink, |collector, total, sink| {
            if before.starts_input {
                (total.line, total.records) = (input_plan.first_line, 0);
            }
            total.line += before.lines;
            let line_of = |offset: usize| total.line + place.lines_in(&chunk.text[..offset]);
            for (offset, notice) in chunk.first_recoded.map(|offset| (offset, RECODED)).into_iter().chain(doubts) {
                self.opener.warn(&format!("{name}:{}", line_of(offset)), notice);
            }
            let (first_ordinal, failure) =
                (collector.records() + 1, failure.map(|(offset, error)| (line_of(offset), error)));
            if sink.has_problems() {
                total.recheck.add(self.job.record_kind(), self.group, chunk);
            }
            collector.commit(sink, chunk.text, total.line)?;
            let records = Records::new(chunk, layout, &mut worker.fields);
            let mut committed = CommittedChunk { first_ordinal, collector, sink, records, line: total.line };
            self.job.collect(&mut worker.of_job, &mut total.of_job, &mut committed)?;
            (total.line, total.records) = (total.line + place.lines_of(chunk), total.records + sink.records());
            self.opener.show_progress();
            match failure {
                Some((line, error)) if self.has_many => collector.add_bad_input(name, line, &error)?,
                Some((_, error)) if error.kind() == ErrorKind::Read => return Err(error),
                Some((line, error)) => return Err(error.at(&format!("{name}:{line}"))),
                None if piece.is_last && total.records == 0 => {
                    self.opener.warn(name, "it holds no records, only a header, comments or an empty list")
                }
                None => {}
            }
            if piece.is_last { self.job.end_input(&mut total.of_job, &input_plan.binding, collector) } else { Ok(()) }
        })
    }
}

/// The next chunk's ticket, its place in `buffer`, and whether it is the last. The cutter is `None` after that.
fn next_chunk(
    blocks: &Blocks,
    cutting: &Sequencer<Option<Cutter>>,
    buffer: &mut Vec<u8>,
) -> Option<(u64, std::io::Result<Cut>, bool)> {
    let block_bytes = block_bytes();
    let least_room = CARRY_ROOM.min(block_bytes);
    // The cutter may have swapped in a buffer that held one huge record.
    buffer.resize(least_room + CACHE_LINE + block_bytes, 0);
    buffer.shrink_to(4 * buffer.len());
    // The kernel's copy is several times slower on some CPUs unless both ends are aligned alike.
    let room = least_room + blocks.start().wrapping_sub(buffer.as_ptr().addr() + least_room) % CACHE_LINE;
    let (ticket, length) = blocks.read(&mut buffer[room..room + block_bytes]);
    let cut = cutting.pass(ticket, |open| {
        let (mut cutter, is_short) = (open.take()?, !length.as_ref().is_ok_and(|&length| length == block_bytes));
        let cut = length.map(|length| cutter.cut(buffer, room..room + length, is_short));
        let is_last = is_short || cut.as_ref().is_ok_and(|cut| cut.failure.is_some());
        *open = (!is_last).then_some(cutter);
        Some((ticket, cut, is_last))
    });
    cut.flatten()
}
