//! The inputs of a run, and how they are opened: small files in parallel, and a batch at a time so that
//! they can be detected together.

use std::collections::{HashSet, VecDeque};
use std::io::IsTerminal;
use std::path::Path;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::input::{Input, ReadOptions, SAMPLE_BYTES, Sample, Source, add_files_below, is_stdin};
use crate::output::Listener;

const BATCH_INPUTS: usize = 256;
const BATCH_BYTES: usize = 4 << 20;
/// Each of these keeps a file open, and perhaps a decoder's window.
const BATCH_LONG_INPUTS: usize = 8;

#[derive(Default)]
pub struct Inputs<'a> {
    pub sources: Vec<Source<'a>>,
    pub options: ReadOptions,
}

/// The inputs that are still to be opened, each with its size unless it is a pipe.
pub(super) struct Queue<'a>(pub VecDeque<(Source<'a>, Option<u64>)>);

impl<'a> Queue<'a> {
    /// A folder stands for the files below it. A name that does not exist fails here, before any work is done.
    pub fn new(sources: Vec<Source<'a>>, listener: &dyn Listener) -> Result<Self> {
        let size = |path: &Path| path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len());
        let mut queue = VecDeque::new();
        for source in sources {
            let failed = |error| Error::reading(&source.name(), error);
            match source.path() {
                None => queue.push_back((source, None)),
                Some(path) if is_stdin(path) => queue.push_back((source, size(Path::new("/dev/stdin")))),
                Some(path) => match path.metadata().map_err(failed)? {
                    folder if folder.is_dir() => {
                        let mut files = Vec::new();
                        add_files_below(path, &mut files).map_err(failed)?;
                        if files.is_empty() {
                            listener.notice(&format!("{}: the folder has no files", source.name()));
                        }
                        let sizes: Vec<_> = files.par_iter().map(|file| size(file).or(Some(0))).collect();
                        queue.extend(files.into_iter().map(Source::Path).zip(sizes));
                    }
                    file => queue.push_back((source, file.is_file().then_some(file.len()))),
                },
            }
        }
        Ok(Self(queue))
    }

    pub fn total_bytes(&self) -> Option<u64> {
        self.0.iter().map(|(_, size)| *size).sum()
    }
}

pub(super) struct Opened<'a> {
    pub name: String,
    pub start: Result<(Input<'a>, Sample)>,
}

/// Opens inputs, and tells the listener what it finds.
pub struct Opener<'a> {
    pub options: &'a ReadOptions,
    pub listener: &'a dyn Listener,
    bytes_read: Arc<AtomicU64>,
    told: Mutex<HashSet<String>>,
}

impl<'a> Opener<'a> {
    pub fn new(options: &'a ReadOptions, listener: &'a dyn Listener) -> Self {
        Self { options, listener, bytes_read: Arc::default(), told: Mutex::default() }
    }

    pub fn open<'s>(&self, source: Source<'s>) -> Result<Input<'s>> {
        self.open_quietly(source).inspect(|input| self.tell_opening(input))
    }

    fn open_quietly<'s>(&self, source: Source<'s>) -> Result<Input<'s>> {
        if source.path().is_some_and(is_stdin) && std::io::stdin().is_terminal() {
            self.listener
                .notice("reading from the terminal; end with Ctrl-D, or press Ctrl-C and name a file (see --help)");
        }
        Input::open(source, self.options, &self.bytes_read)
    }

    fn tell_opening(&self, input: &Input) {
        input.notices.iter().for_each(|notice| self.warn(&input.name, notice));
        if input.guessed_windows_1252() {
            self.warn(&input.name, "not UTF-8, so read as Windows-1252; --encoding names another");
        }
    }

    pub(super) fn open_batch<'s>(&self, Queue(queue): &mut Queue<'s>) -> Vec<Opened<'s>> {
        let open = |(source, _): (Source<'s>, Option<u64>)| {
            let name = source.name();
            let start = self.open_quietly(source).and_then(|mut input| input.sample().map(|sample| (input, sample)));
            Opened { name, start }
        };
        let is_small = |(source, size): &&(Source, Option<u64>)| {
            !source.path().is_some_and(is_stdin) && size.is_some_and(|size| size < SAMPLE_BYTES as u64)
        };
        let (mut batch, mut bytes, mut long_inputs) = (Vec::new(), 0, 0);
        while !queue.is_empty() && batch.len() < BATCH_INPUTS && bytes < BATCH_BYTES && long_inputs < BATCH_LONG_INPUTS
        {
            // Even a small file may be compressed, and so be long.
            let at_once = if long_inputs > 0 { BATCH_LONG_INPUTS } else { BATCH_INPUTS / 4 };
            let (count, is_pipe) = (queue.iter().take(at_once).take_while(is_small).count(), queue[0].1.is_none());
            let opened: Vec<Opened> = match count {
                0 | 1 => queue.pop_front().map(open).into_iter().collect(),
                _ => queue.drain(..count).collect::<Vec<_>>().into_par_iter().map(open).collect(),
            };
            for (input, sample) in opened.iter().flat_map(|opened| &opened.start) {
                self.tell_opening(input);
                bytes += sample.text.len();
                // Whoever writes to this pipe may not get to the next until it has been read.
                long_inputs += if sample.is_complete {
                    0
                } else if is_pipe {
                    BATCH_LONG_INPUTS
                } else {
                    1
                };
            }
            batch.extend(opened);
        }
        batch
    }

    /// A notice about one input. It is not repeated for the next thousand shards.
    pub fn warn(&self, place: &str, message: &str) {
        if self.told.lock().is_ok_and(|mut told| !told.contains(message) && told.insert(message.to_owned())) {
            self.listener.notice(&format!("{place}: {message}"));
        }
    }

    pub(super) fn show_progress(&self) {
        self.listener.progress(self.bytes_read.load(Relaxed));
    }
}
