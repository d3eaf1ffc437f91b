//! The pipeline for records that come from files and pipes.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::delivery::Delivery;
use super::turnstile::Turnstile;
use super::{Committed, Job};
use crate::error::{Error, Result, stop};
use crate::input::{
    Blocks, Chunk, Cut, Cutter, Fields, Framing, Input, Layout, OverLimit, ReadOptions, Records, Repairs, Sample,
    Within, count_lines, is_stdin,
};
use crate::output::{Binding, Console, Output, Sink};

/// Small enough to stay in a core's own cache from the read to the last check.
const BLOCK_BYTES: usize = 256 << 10;
/// Room before a block for the record that the previous block left unfinished.
const CARRY_ROOM: usize = 8 << 10;
const CACHE_LINE: usize = 64;

#[derive(Default)]
pub struct Inputs {
    pub paths: Vec<PathBuf>,
    pub options: ReadOptions,
    pub strict: bool,
}

impl Inputs {
    /// No files means standard input.
    pub fn new(files: &[PathBuf], options: ReadOptions, strict: bool) -> Self {
        Self { paths: if files.is_empty() { vec!["-".into()] } else { files.to_vec() }, options, strict }
    }

    /// Their size in bytes, unless one is a pipe. A missing file fails here, before any work is done.
    fn size(&self) -> Result<Option<u64>> {
        let mut total = Some(0);
        for path in &self.paths {
            let metadata = match path.metadata() {
                _ if is_stdin(path) => Path::new("/dev/stdin").metadata().ok(),
                Ok(metadata) if metadata.is_dir() => {
                    stop!("{0} is a folder; pass the files in it, as in {0}/*", path.display())
                }
                Ok(metadata) => Some(metadata),
                Err(error) => return Err(Error::reading(&path.display().to_string(), &error)),
            };
            total = total.zip(metadata.filter(|metadata| metadata.is_file())).map(|(total, file)| total + file.len());
        }
        Ok(total)
    }

    pub fn open(&self, path: &Path, bytes_read: &Arc<AtomicU64>, console: &Console) -> Result<Input> {
        if is_stdin(path) && std::io::stdin().is_terminal() {
            console.notice("reading from the terminal; end with Ctrl-D, or press Ctrl-C and name a file (see --help)");
        }
        let input = Input::open(path, self.options.encoding, bytes_read)?;
        if input.guessed_windows_1252() {
            console.notice_about(&input.name, "not UTF-8, so read as Windows-1252; --encoding names another");
        }
        Ok(input)
    }
}

/// Runs `job` over every record of every input.
pub fn judge_files<J: Job>(job: &mut J, inputs: &Inputs, output: &mut Output) -> Result<J::Total> {
    let (console, size) = (output.console(), inputs.size()?);
    if !output.lists_on_terminal() {
        console.expect_bytes(size);
    }
    let (mut total, bytes_read) = (J::Total::default(), Arc::default());
    let judged = inputs.paths.iter().try_for_each(|path| {
        let mut input = inputs.open(path, &bytes_read, console)?;
        let Some((layout, plan, first_line)) = detect(job, &mut input, &inputs.options, console)? else {
            return Ok(());
        };
        let binding = output.bind(&layout, &input.name).map_err(|error| error.at(&input.name))?;
        let block_bytes = block_bytes();
        let is_small = input.is_complete() && block_bytes == BLOCK_BYTES;
        let run = Run {
            job,
            layout: &layout,
            plan: &plan,
            binding: &binding,
            name: input.name.clone(),
            recode: input.encoding_is_open(),
            bytes_read: &bytes_read,
            block_bytes,
            cutting: Turnstile::new(Some(Cutter::new(&layout))),
            blocks: input.into_blocks(layout.start),
        };
        let threads = if is_small { 1 } else { rayon::current_num_threads() };
        let delivery = Delivery::new(output, (&mut total, first_line), inputs.strict);
        delivery.run(threads, &binding, || run.cutting.close(), |delivery, sink| run.work(delivery, sink))?;
        job.end_input(&mut total, &binding, output)
    });
    console.end_progress();
    judged.map(|()| total)
}

/// Tests shrink the blocks to put a boundary inside every record.
fn block_bytes() -> usize {
    let chosen = std::env::var("GRIDTALLY_CHUNK_BYTES").ok().and_then(|bytes| bytes.parse().ok());
    chosen.unwrap_or(BLOCK_BYTES).clamp(1, 16 << 20)
}

/// The input's layout and plan, and the line on which its records start. `None` if it is empty.
fn detect<J: Job>(
    job: &mut J,
    input: &mut Input,
    options: &ReadOptions,
    console: &Console,
) -> Result<Option<(Layout, J::Plan, u64)>> {
    loop {
        let text = input.sample_text();
        let sample = Sample::new(&text, input.is_complete(), options);
        if sample.is_empty() {
            return Ok(None);
        }
        let (layout, plan) = match job.plan(&sample) {
            Ok(planned) => planned,
            Err(Error::ShortSample) => {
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
        sample.take_guesses().iter().for_each(|guess| console.notice_about(&input.name, guess));
        console.detail(|| {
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
struct Run<'a, J: Job> {
    job: &'a J,
    layout: &'a Layout,
    plan: &'a J::Plan,
    binding: &'a Binding,
    name: String,
    recode: bool,
    bytes_read: &'a AtomicU64,
    block_bytes: usize,
    blocks: Blocks,
    /// `None` after the last block.
    cutting: Turnstile<Option<Cutter<'a>>>,
}

impl<J: Job> Run<'_, J> {
    fn work(&self, delivery: &Delivery<(&mut J::Total, u64)>, sink: &mut Sink) {
        let (mut buffer, mut worker) = (Vec::new(), J::Worker::default());
        let (mut fields, mut repairs) = (Fields::default(), Repairs::default());
        while let Some((ticket, cut)) = self.next_chunk(&mut buffer) {
            let (cut, read_failure) = cut.map_or_else(|failure| (Cut::default(), Some(failure)), |cut| (cut, None));
            let chunk = Chunk::from_bytes(&buffer[cut.chunk], self.recode, &mut repairs);
            let judged =
                self.job.judge_chunk(self.plan, &mut worker, &mut Records::new(chunk, self.layout, &mut fields), sink);
            let over_limit =
                judged.err().or(cut.failure.map(|message| OverLimit { offset: chunk.text.len(), message }));
            let delivered = delivery.deliver(ticket, sink, |output, (total, line), sink| {
                let place = |offset: usize| format!("{}:{}", self.name, *line + count_lines(&chunk.text[..offset]));
                if let Some(offset) = chunk.first_recoded {
                    output.console().notice_about(
                        &place(offset),
                        "bytes that are not UTF-8 are read as Windows-1252; --encoding names another",
                    );
                }
                let first_ordinal = output.records() + 1;
                output.commit(sink, chunk.text, *line)?;
                let records = Records::new(chunk, self.layout, &mut fields);
                self.job.collect(
                    &mut worker,
                    total,
                    &mut Committed { first_ordinal, binding: self.binding, output, records, line: *line },
                )?;
                if let Some(over) = over_limit {
                    stop!("{}: {}", place(over.offset), over.message);
                }
                *line += chunk.line_count();
                output.console().show_progress(self.bytes_read.load(Relaxed));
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
                Err(error) => return Some(Err(Error::reading(&self.name, &error))),
            };
            let is_last = length < self.block_bytes;
            let cut = cutter.cut(buffer, room..room + length, is_last);
            *open = (!is_last && cut.failure.is_none()).then_some(cutter);
            Some(Ok(cut))
        });
        Some((ticket, cut??))
    }
}
