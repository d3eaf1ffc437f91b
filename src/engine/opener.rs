//! Opens inputs and reads their samples. Small files are opened in parallel, and many at a time, so that they can be
//! detected together. In this file and in `reading`, a *batch* is such a set of inputs.

use std::collections::HashSet;
use std::io::IsTerminal;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use rayon::prelude::*;

use super::inputs::{InputQueue, QueuedInput};
use crate::error::Result;
use crate::input::{Input, InputSource, ReadOptions, Sample, is_stdin};
use crate::output::Listener;

/// A batch ends at this many inputs or this many bytes of samples, which bounds its memory.
const MAX_BATCH_INPUTS: usize = 256;
const MAX_BATCH_BYTES: usize = 4 << 20;
/// It also ends at this many inputs that are longer than their samples. Each keeps a file open, and perhaps a
/// decoder's window.
const MAX_BATCH_LONG_INPUTS: usize = 8;
/// How many small files are opened between two looks at those limits.
const OPENED_AT_ONCE: usize = 64;

pub struct OpenedInput<'a> {
    pub input: Input<'a>,
    pub sample: Sample,
}

pub struct OpenAttempt<'a> {
    pub name: String,
    pub result: Result<OpenedInput<'a>>,
}

/// Opens inputs, and gives the listener their notices and the progress in reading them.
pub struct Opener<'a> {
    pub options: &'a ReadOptions,
    pub listener: &'a dyn Listener,
    bytes_read: Arc<AtomicU64>,
    notices_given: Mutex<HashSet<String>>,
}

impl<'a> Opener<'a> {
    pub fn new(options: &'a ReadOptions, listener: &'a dyn Listener) -> Self {
        Self { options, listener, bytes_read: Arc::default(), notices_given: Mutex::default() }
    }

    pub fn open<'s>(&self, source: InputSource<'s>) -> Result<Input<'s>> {
        let input = self.open_quietly(source)?;
        self.give_notices(&input);
        Ok(input)
    }

    /// Opens inputs from the front of the queue, until the batch reaches one of its limits.
    pub(super) fn open_batch<'s>(&self, queue: &mut InputQueue<'s>) -> Vec<OpenAttempt<'s>> {
        let mut batch = Vec::new();
        let mut bytes = 0;
        let mut long_inputs = 0;
        while queue.len() > 0
            && batch.len() < MAX_BATCH_INPUTS
            && bytes < MAX_BATCH_BYTES
            && long_inputs < MAX_BATCH_LONG_INPUTS
        {
            // Even a small file may be compressed, and so be long. After one such, more are likely.
            let next = queue.take(if long_inputs > 0 { MAX_BATCH_LONG_INPUTS } else { OPENED_AT_ONCE });
            let is_pipe = next[0].size.is_none();
            let attempts = self.open_in_parallel(next);
            for OpenedInput { input, sample } in attempts.iter().flat_map(|attempt| &attempt.result) {
                self.give_notices(input);
                bytes += sample.text.len();
                if !sample.is_complete {
                    // A pipe ends the batch: its writer may not open the next pipe until this one has been read.
                    long_inputs += if is_pipe { MAX_BATCH_LONG_INPUTS } else { 1 };
                }
            }
            batch.extend(attempts);
        }
        batch
    }

    fn open_in_parallel<'s>(&self, inputs: Vec<QueuedInput<'s>>) -> Vec<OpenAttempt<'s>> {
        let attempt = |queued: QueuedInput<'s>| OpenAttempt {
            name: queued.source.name(),
            result: self.open_sampled(queued.source),
        };
        inputs.into_par_iter().map(attempt).collect()
    }

    fn open_sampled<'s>(&self, source: InputSource<'s>) -> Result<OpenedInput<'s>> {
        let mut input = self.open_quietly(source)?;
        let sample = input.sample()?;
        Ok(OpenedInput { input, sample })
    }

    /// Leaves the input's notices to the caller, so that they come in input order.
    fn open_quietly<'s>(&self, source: InputSource<'s>) -> Result<Input<'s>> {
        if source.path().is_some_and(is_stdin) && std::io::stdin().is_terminal() {
            self.listener
                .notice("reading from the terminal; end with Ctrl-D, or press Ctrl-C and name a file (see --help)");
        }
        Input::open(source, self.options, &self.bytes_read)
    }

    fn give_notices(&self, input: &Input) {
        for notice in &input.notices {
            self.warn(&input.name, notice);
        }
        if input.guessed_windows_1252() {
            self.warn(&input.name, "not UTF-8, so read as Windows-1252; --encoding names another");
        }
    }

    /// Gives a notice about one input. Each message is given only once, however many inputs it applies to.
    pub fn warn(&self, place: &str, message: &str) {
        let is_new = |given: &mut HashSet<String>| !given.contains(message) && given.insert(message.to_owned());
        if self.notices_given.lock().is_ok_and(|mut given| is_new(&mut given)) {
            self.listener.notice(&format!("{place}: {message}"));
        }
    }

    pub(super) fn show_progress(&self) {
        self.listener.progress(self.bytes_read.load(Relaxed));
    }
}
