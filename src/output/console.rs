//! Standard error: notices, problems and the progress bar.

use std::collections::HashSet;
use std::io::{IsTerminal, Write};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::text::printable;

/// A run that is over sooner shows no bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(200);

pub struct Console {
    quiet: bool,
    verbose: bool,
    told: Mutex<HashSet<String>>,
    /// When the work began and how many bytes it has, if a bar is wanted.
    progress: OnceLock<(Instant, Option<u64>)>,
    bar: OnceLock<ProgressBar>,
}

impl Console {
    pub fn new(quiet: bool, verbose: bool) -> Self {
        Self { quiet, verbose, told: Mutex::default(), progress: OnceLock::new(), bar: OnceLock::new() }
    }

    /// Writes a line whatever the flags. Nothing in it can act on the terminal.
    pub fn say(&self, line: &str) {
        let line = format!("{}\n", printable(line));
        // With standard error gone, there is nowhere left to complain.
        let write = || drop(std::io::stderr().write_all(line.as_bytes()));
        match self.bar.get() {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    pub fn notice(&self, message: &str) {
        if !self.quiet {
            self.say(&format!("gridtally: {message}"));
        }
    }

    /// A notice about one input. It is not repeated for the next thousand shards.
    pub fn notice_about(&self, place: &str, message: &str) {
        if self.told.lock().is_ok_and(|mut told| told.insert(message.to_owned())) {
            self.notice(&format!("{place}: {message}"));
        }
    }

    pub fn detail(&self, message: impl FnOnce() -> String) {
        if self.verbose {
            self.say(&format!("gridtally: {}", message()));
        }
    }

    pub fn expect_bytes(&self, total: Option<u64>) {
        if !self.quiet && std::io::stderr().is_terminal() {
            self.progress.get_or_init(|| (Instant::now(), total));
        }
    }

    pub fn show_progress(&self, bytes: u64) {
        if let Some((_, total)) = self.progress.get().filter(|(began, _)| began.elapsed() > PROGRESS_DELAY) {
            self.bar.get_or_init(|| new_bar(*total, bytes)).set_position(bytes);
        }
    }

    pub fn end_progress(&self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
    }
}

fn new_bar(total: Option<u64>, bytes: u64) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{wide_bar} {bytes}/{total_bytes}  {bytes_per_sec}  {eta} left"),
        None => (ProgressBar::no_length(), "{spinner} {bytes}  {bytes_per_sec}  {elapsed}"),
    };
    let bar = bar.with_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.with_position(bytes).with_elapsed(PROGRESS_DELAY)
}
