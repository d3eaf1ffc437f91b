//! The pipeline for records that come from files and pipes.

use super::delivery::Delivery;
use super::inputs::{Inputs, Opener};
use super::judge::{Committed, Judge};
use super::turnstile::Turnstile;
use crate::error::{Error, Result, stop};
use crate::input::{
    Blocks, Chunk, Cut, Cutter, Fields, Framing, Input, Layout, OverLimit, Records, Repairs, Sample, Within,
    count_lines,
};
use crate::output::{Collector, Listener, Sink};

/// Small enough to stay in a core's own cache from the read to the last check.
const BLOCK_BYTES: usize = 256 << 10;
/// Room before a block for the record that the previous block left unfinished.
const CARRY_ROOM: usize = 8 << 10;
const CACHE_LINE: usize = 64;

/// Runs `job` over every record of every input.
pub fn judge_files<J: Judge>(
    job: &mut J,
    inputs: Inputs,
    collector: &mut Collector<J::Row>,
    listener: &dyn Listener,
) -> Result<J::Total> {
    listener.start_progress(inputs.size()?);
    let (mut total, opener) = (J::Total::default(), Opener::new(&inputs.options, listener));
    let judged = inputs.sources.into_iter().try_for_each(|source| {
        let mut input = opener.open(source)?;
        let Some((layout, plan, first_line)) = detect(job, &mut input, &opener)? else {
            return Ok(());
        };
        let binding = collector.bind(Some((&layout, &input.name))).map_err(|error| error.at(&input.name))?;
        let block_bytes = block_bytes();
        let is_small = input.is_complete() && block_bytes == BLOCK_BYTES;
        let run = Run {
            job,
            layout: &layout,
            plan: &plan,
            name: input.name.clone(),
            recode: input.encoding_is_open(),
            opener: &opener,
            block_bytes,
            cutting: Turnstile::new(Some(Cutter::new(&layout))),
            blocks: input.into_blocks(layout.start),
        };
        let threads = if is_small { 1 } else { rayon::current_num_threads() };
        let delivery = Delivery::new(collector, (&mut total, first_line));
        delivery.run(threads, &binding, || run.cutting.close(), |delivery, sink| run.work(delivery, sink))?;
        job.end_input(&mut total, &binding, collector)
    });
    listener.end_progress();
    judged.map(|()| total)
}

/// Tests shrink the blocks to put a boundary inside every record.
fn block_bytes() -> usize {
    let chosen = std::env::var("GRIDTALLY_CHUNK_BYTES").ok().and_then(|bytes| bytes.parse().ok());
    chosen.unwrap_or(BLOCK_BYTES).clamp(1, 16 << 20)
}

/// The input's layout and plan, and the line on which its records start. `None` if it is empty.
fn detect<J: Judge>(job: &mut J, input: &mut Input, opener: &Opener) -> Result<Option<(Layout, J::Plan, u64)>> {
    loop {
        let text = input.sample_text();
        let sample = Sample::new(&text, input.is_complete(), opener.options);
        if sample.is_empty() {
            return Ok(None);
        }
        let (layout, plan) = match job.plan(&sample) {
            Ok(planned) => planned,
            Err(error) if error.wants_longer_sample() => {
                input.lengthen_sample()?;
                continue;
            }
            Err(error) => return Err(error.at(&input.name)),
        };
        if layout.has_title {
            sample.tell("the lines above the header are taken for a title; --no-header reads every line as a record");
        }
        if let Framing::JsonValues(Within::ArrayUnder(key)) = layout.framing {
            sample.tell(format!("the records are the list \"{key}\"; the other keys beside it are passed over"));
        }
        sample.take_guesses().iter().for_each(|guess| opener.tell(&input.name, guess));
        opener.listener.detail(&{
            let encoding = input.encoding.name().to_lowercase();
            format!(
                "{}: read as --encoding {encoding}{}{}",
                input.name,
                layout.as_flags(),
                job.plan_as_flags(&layout, &plan)
            )
        });
        let first_line = sample.line_number(layout.start);
        return Ok(Some((layout, plan, first_line)));
    }
}

/// What the workers on one input share.
struct Run<'a, 's, J: Judge> {
    job: &'a J,
    layout: &'a Layout,
    plan: &'a J::Plan,
    name: String,
    recode: bool,
    opener: &'a Opener<'a>,
    block_bytes: usize,
    blocks: Blocks<'s>,
    /// `None` after the last block.
    cutting: Turnstile<Option<Cutter<'a>>>,
}

impl<J: Judge> Run<'_, '_, J> {
    fn work(&self, delivery: &Delivery<J::Row, (&mut J::Total, u64)>, sink: &mut Sink<J::Row>) {
        let (mut buffer, mut worker) = (Vec::new(), J::Worker::default());
        let (mut fields, mut repairs) = (Fields::default(), Repairs::default());
        let mut previous_end = 0;
        while let Some((ticket, cut)) = self.next_chunk(&mut buffer) {
            let (cut, read_failure) = cut.map_or_else(|failure| (Cut::default(), Some(failure)), |cut| (cut, None));
            // A record takes at least a byte.
            sink.expect_at_most(
                cut.bytes_so_far.saturating_sub(std::mem::replace(&mut previous_end, cut.bytes_so_far)),
            );
            let chunk = Chunk::from_bytes(&buffer[cut.chunk], self.recode, &mut repairs);
            let judged =
                self.job.judge_chunk(self.plan, &mut worker, &mut Records::new(chunk, self.layout, &mut fields), sink);
            let over_limit =
                judged.err().or(cut.failure.map(|message| OverLimit { offset: chunk.text.len(), message }));
            let delivered = delivery.deliver(ticket, sink, |collector, (total, line), sink| {
                let place = |offset: usize| format!("{}:{}", self.name, *line + count_lines(&chunk.text[..offset]));
                if let Some(offset) = chunk.first_recoded {
                    self.opener.tell(
                        &place(offset),
                        "bytes that are not UTF-8 are read as Windows-1252; --encoding names another",
                    );
                }
                let first_ordinal = collector.records() + 1;
                collector.commit(sink, chunk.text, *line)?;
                let records = Records::new(chunk, self.layout, &mut fields);
                self.job.collect(
                    &mut worker,
                    total,
                    &mut Committed { first_ordinal, collector, sink, records, line: *line },
                )?;
                if let Some(over) = over_limit {
                    stop!(Limit, "{}: {}", place(over.offset), over.message);
                }
                *line += chunk.line_count();
                self.opener.show_progress();
                read_failure.map_or(Ok(()), Err)
            });
            if !delivered {
                break;
            }
        }
    }

    fn next_chunk(&self, buffer: &mut Vec<u8>) -> Option<(u64, Result<Cut>)> {
        let least_room = CARRY_ROOM.min(self.block_bytes);
        // The cutter may have swapped in a buffer that held one huge record.
        buffer.resize(least_room + CACHE_LINE + self.block_bytes, 0);
        buffer.shrink_to(4 * buffer.len());
        // The kernel's copy is several times slower on some CPUs unless both ends are aligned alike.
        let room = least_room + self.blocks.start().wrapping_sub(buffer.as_ptr().addr() + least_room) % CACHE_LINE;
        let (ticket, length) = self.blocks.read(&mut buffer[room..room + self.block_bytes]);
        let cut = self.cutting.pass(ticket, |open| {
            let mut cutter = open.take()?;
            let length = match length {
                Ok(length) => length,
                Err(error) => return Some(Err(Error::reading(&self.name, error))),
            };
            let is_last = length < self.block_bytes;
            let cut = cutter.cut(buffer, room..room + length, is_last);
            *open = (!is_last && cut.failure.is_none()).then_some(cutter);
            Some(Ok(cut))
        });
        Some((ticket, cut??))
    }
}
