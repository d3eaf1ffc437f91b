//! The inputs of a run, and how each is opened.

use std::collections::HashSet;
use std::io::IsTerminal;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use crate::error::{Error, Result, stop};
use crate::input::{Input, ReadOptions, Source, is_stdin};
use crate::output::Listener;

#[derive(Default)]
pub struct Inputs<'a> {
    pub sources: Vec<Source<'a>>,
    pub options: ReadOptions,
}

impl Inputs<'_> {
    /// Their size in bytes, unless one is a pipe. A missing file fails here, before any work is done.
    pub(super) fn size(&self) -> Result<Option<u64>> {
        let mut total = Some(0);
        for source in &self.sources {
            let metadata = match source.path().map(|path| (path, path.metadata())) {
                None => None,
                Some((path, _)) if is_stdin(path) => Path::new("/dev/stdin").metadata().ok(),
                Some((path, Ok(metadata))) if metadata.is_dir() => {
                    stop!(Usage, "{0} is a folder; pass the files in it, as in {0}/*", path.display())
                }
                Some((_, Ok(metadata))) => Some(metadata),
                Some((_, Err(error))) => return Err(Error::reading(&source.name(), error)),
            };
            total = total.zip(metadata.filter(|metadata| metadata.is_file())).map(|(total, file)| total + file.len());
        }
        Ok(total)
    }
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
        if source.path().is_some_and(is_stdin) && std::io::stdin().is_terminal() {
            self.listener
                .notice("reading from the terminal; end with Ctrl-D, or press Ctrl-C and name a file (see --help)");
        }
        let input = Input::open(source, self.options.encoding, &self.bytes_read)?;
        if input.guessed_windows_1252() {
            self.tell(&input.name, "not UTF-8, so read as Windows-1252; --encoding names another");
        }
        Ok(input)
    }

    /// A notice about one input. It is not repeated for the next thousand shards.
    pub fn tell(&self, place: &str, message: &str) {
        if self.told.lock().is_ok_and(|mut told| told.insert(message.to_owned())) {
            self.listener.notice(&format!("{place}: {message}"));
        }
    }

    pub(super) fn show_progress(&self) {
        self.listener.progress(self.bytes_read.load(Relaxed));
    }
}
