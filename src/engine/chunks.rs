//! Shares inputs out among the workers, in chunks of whole records. The way depends on the inputs:
//!
//! | Inputs | A worker takes |
//! |---|---|
//! | [`LongInput`]: one long file or pipe | the next block of it |
//! | [`ShortInputs`]: files that fit in their samples | the next file, as one chunk |
//! | [`DecodedInputs`]: compressed files of like size, in a run that only counts | the next file, block by block |

use std::io;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};

use super::sequencer::{Sequencer, Turn};
use crate::error::{Error, ErrorKind};
use crate::input::{BlockReader, Cut, Cutter, Input, Layout, RECORD_LIMIT, SAMPLE_BYTES};
use crate::output::Binding;

/// Small enough to stay in a core's own cache from the read to the last check.
const BLOCK_BYTES: usize = 256 << 10;
/// Space before a block for the record that the previous block left unfinished. A longer record costs a copy.
const CARRY_BYTES: usize = 8 << 10;
const CACHE_LINE: usize = 64;

/// The usual size of a block. Tests shrink it, to put a boundary inside every record.
pub fn block_bytes() -> usize {
    static BYTES: OnceLock<usize> = OnceLock::new();
    let chosen = || std::env::var("GRIDTALLY_CHUNK_BYTES").ok()?.parse().ok();
    *BYTES.get_or_init(|| chosen().unwrap_or(BLOCK_BYTES).clamp(1, RECORD_LIMIT))
}

/// How one input is read.
pub struct InputPlan {
    pub layout: Layout,
    pub binding: Binding,
    /// The line on which its records start.
    pub first_line: u64,
    /// Whether bytes that are not UTF-8 are read as Windows-1252.
    pub recode: bool,
    pub block_bytes: usize,
}

pub struct PlannedInput<'a> {
    pub input: Input<'a>,
    pub plan: InputPlan,
}

impl PlannedInput<'_> {
    /// Whether all of it has been read already, and makes one chunk.
    pub fn is_short(&self) -> bool {
        let max_bytes = SAMPLE_BYTES.min(self.plan.block_bytes);
        self.plan.layout.rewritten.is_none() && self.input.whole_text(0).is_some_and(|text| text.len() <= max_bytes)
    }
}

/// Some whole records of an input, as bytes that are not yet checked to be text.
pub struct RawChunk<'b, 'p> {
    pub bytes: &'b [u8],
    pub input: &'p InputPlan,
    pub turn: Turn,
    pub starts_input: bool,
    pub ends_input: bool,
    /// At most this many records lie between the end of this worker's previous chunk and the end of this one.
    pub max_records: Option<u64>,
    /// Why the input cannot be read beyond this chunk.
    pub failure: Option<Error>,
}

/// What a worker does with a chunk. It breaks once the run has failed.
pub type ProcessChunk<'f, 'p> = dyn FnMut(RawChunk<'_, 'p>) -> ControlFlow<()> + 'f;

/// Where the workers take their chunks from.
pub trait ChunkSource: Sync {
    /// How many workers can be kept busy.
    fn threads(&self) -> usize;

    /// The binding that each worker's sink starts with.
    fn binding(&self) -> &Binding;

    /// Takes chunks for one worker, until there are none left or `process` breaks.
    fn feed<'p>(&'p self, process: &mut ProcessChunk<'_, 'p>) -> ControlFlow<()>;

    /// Releases the workers that wait for one which has panicked.
    fn close(&self) {}
}

pub struct LongInput<'a> {
    plan: &'a InputPlan,
    blocks: BlockReader<'a>,
    /// Blocks are cut in order, since a record may run from one into the next. `None` after the last.
    cutter: Sequencer<Option<Cutter<'a>>>,
    /// The ticket of all its chunks, if one worker has the whole input. Otherwise each block's number is its ticket.
    only_ticket: Option<u64>,
}

/// A block that has been cut, and so become a chunk.
struct CutBlock {
    number: u64,
    cut: io::Result<Cut>,
    is_last: bool,
}

impl<'a> LongInput<'a> {
    pub fn new(input: Input<'a>, plan: &'a InputPlan) -> Self {
        let blocks = match &plan.layout.rewritten {
            Some(text) => BlockReader::of_text(text),
            None => input.into_blocks(plan.layout.start),
        };
        Self { plan, blocks, cutter: Sequencer::new(Some(Cutter::new(&plan.layout))), only_ticket: None }
    }

    fn feed_chunks(&self, process: &mut ProcessChunk<'_, 'a>) -> ControlFlow<()> {
        let mut buffer = Vec::new();
        let mut previous_end = 0;
        while let Some(CutBlock { number, cut, is_last }) = self.next_block(&mut buffer) {
            let (cut, failure) = match cut {
                Ok(cut) => (cut.clone(), limit_failure(&cut)),
                Err(error) => (Cut::default(), Some(Error::reading(self.plan.binding.input_name(), error))),
            };
            let turn = match self.only_ticket {
                Some(ticket) => Turn { ticket, is_last_of_ticket: is_last },
                None => Turn::only(number),
            };
            // A record takes at least a byte.
            let max_records = Some(cut.bytes_so_far.saturating_sub(previous_end));
            previous_end = cut.bytes_so_far;
            process(RawChunk {
                bytes: &buffer[cut.chunk],
                input: self.plan,
                turn,
                starts_input: number == 0,
                ends_input: is_last,
                max_records,
                failure,
            })?;
        }
        ControlFlow::Continue(())
    }

    /// Reads the next block into `buffer`, and cuts it in its turn. `None` after the last.
    fn next_block(&self, buffer: &mut Vec<u8>) -> Option<CutBlock> {
        let block_bytes = self.plan.block_bytes;
        let start = self.prepare_buffer(buffer, block_bytes);
        let (number, length) = self.blocks.read(&mut buffer[start..start + block_bytes]);
        let is_full = length.as_ref().is_ok_and(|&length| length == block_bytes);
        self.cutter.in_turn(Turn::only(number), |open_cutter| {
            let cutter = open_cutter.as_mut()?;
            let cut = length.map(|length| cutter.cut(buffer, start..start + length, !is_full));
            let is_last = !is_full || cut.as_ref().is_ok_and(|cut| cut.failure.is_some());
            if is_last {
                *open_cutter = None;
            }
            Some(CutBlock { number, cut, is_last })
        })?
    }

    /// Sizes the buffer for a block, and returns where in it the block should start.
    fn prepare_buffer(&self, buffer: &mut Vec<u8>, block_bytes: usize) -> usize {
        let carry_bytes = CARRY_BYTES.min(block_bytes);
        buffer.resize(carry_bytes + CACHE_LINE + block_bytes, 0);
        // The cutter may have swapped in a buffer that held one huge record.
        buffer.shrink_to(4 * buffer.len());
        // On some CPUs the system's copy is several times slower unless its source and its target are aligned alike.
        let misalignment = self.blocks.start().wrapping_sub(buffer.as_ptr().addr() + carry_bytes) % CACHE_LINE;
        carry_bytes + misalignment
    }
}

impl ChunkSource for LongInput<'_> {
    fn threads(&self) -> usize {
        rayon::current_num_threads()
    }

    fn binding(&self) -> &Binding {
        &self.plan.binding
    }

    fn feed<'p>(&'p self, process: &mut ProcessChunk<'_, 'p>) -> ControlFlow<()> {
        self.feed_chunks(&mut |chunk| process(chunk))
    }

    fn close(&self) {
        self.cutter.close();
    }
}

pub struct ShortInputs<'a> {
    /// Each input's records, and its plan.
    texts: Vec<(&'a [u8], &'a InputPlan)>,
    next: AtomicUsize,
    binding: Binding,
}

impl<'a> ShortInputs<'a> {
    /// There is at least one input, and each is short.
    pub fn new(inputs: &'a [PlannedInput]) -> Self {
        let texts = inputs
            .iter()
            .map(|PlannedInput { input, plan }| (input.whole_text(plan.layout.start).unwrap_or_default(), plan))
            .collect();
        let first = &inputs[0].plan.binding;
        let binding = if inputs.len() > 1 { first.for_many_inputs() } else { first.clone() };
        Self { texts, next: AtomicUsize::new(0), binding }
    }
}

impl ChunkSource for ShortInputs<'_> {
    fn threads(&self) -> usize {
        rayon::current_num_threads().min(self.texts.len())
    }

    fn binding(&self) -> &Binding {
        &self.binding
    }

    fn feed<'p>(&'p self, process: &mut ProcessChunk<'_, 'p>) -> ControlFlow<()> {
        loop {
            let index = self.next.fetch_add(1, Relaxed);
            let Some(&(text, plan)) = self.texts.get(index) else { return ControlFlow::Continue(()) };
            let cut = Cutter::new(&plan.layout).cut_whole(text);
            process(RawChunk {
                failure: limit_failure(&cut),
                bytes: &text[cut.chunk],
                input: plan,
                turn: Turn::only(index as u64),
                starts_input: true,
                ends_input: true,
                max_records: None,
            })?;
        }
    }
}

/// Only one thread at a time can decode a file, so several files are decoded side by side. A worker keeps its counts
/// from chunk to chunk, and waits for the inputs before its own only when it has more than counts to deliver.
pub struct DecodedInputs<'a> {
    /// The inputs that no worker has taken, each with its index.
    queue: Mutex<std::iter::Enumerate<std::vec::IntoIter<Input<'a>>>>,
    plans: Vec<InputPlan>,
    binding: Binding,
}

impl<'a> DecodedInputs<'a> {
    /// Whether every input must be decoded, and none has over three quarters of their bytes. An input that large is
    /// done sooner by all the workers together.
    pub fn suits(inputs: &[PlannedInput]) -> bool {
        let sizes: Option<Vec<u64>> = inputs.iter().map(|planned| planned.input.size_if_read_in_turn()).collect();
        let Some(sizes) = sizes else { return false };
        let total: u64 = sizes.iter().sum();
        sizes.iter().all(|size| 4 * size <= 3 * total)
    }

    /// There is at least one input.
    pub fn new(inputs: Vec<PlannedInput<'a>>) -> Self {
        let binding = inputs[0].plan.binding.for_many_inputs();
        let (inputs, plans): (Vec<_>, Vec<_>) = inputs.into_iter().map(|planned| (planned.input, planned.plan)).unzip();
        Self { queue: Mutex::new(inputs.into_iter().enumerate()), plans, binding }
    }

    fn next_input(&self) -> Option<(usize, Input<'a>)> {
        self.queue.lock().ok()?.next()
    }
}

impl ChunkSource for DecodedInputs<'_> {
    fn threads(&self) -> usize {
        rayon::current_num_threads().min(self.plans.len())
    }

    fn binding(&self) -> &Binding {
        &self.binding
    }

    fn feed<'p>(&'p self, process: &mut ProcessChunk<'_, 'p>) -> ControlFlow<()> {
        while let Some((index, input)) = self.next_input() {
            LongInput { only_ticket: Some(index as u64), ..LongInput::new(input, &self.plans[index]) }
                .feed_chunks(process)?;
        }
        ControlFlow::Continue(())
    }
}

fn limit_failure(cut: &Cut) -> Option<Error> {
    cut.failure.map(|message| Error::new(ErrorKind::Limit, message))
}
