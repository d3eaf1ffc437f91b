//! Standard error: notices, problems and the progress bar.

use std::io::{IsTerminal, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::output::{Listener, Problem, Totals};
use crate::text::{counted, grouped, printable};

const PROBLEMS_EXPLAINED: usize = 10;
/// A run that is over sooner shows no bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(200);

pub struct Console {
    quiet: bool,
    verbose: bool,
    hides_progress: AtomicBool,
    /// When the work began and how many bytes it has, if a bar is wanted.
    progress: OnceLock<(Instant, Option<u64>)>,
    bar: OnceLock<ProgressBar>,
}

impl Console {
    pub fn new(quiet: bool, verbose: bool) -> Self {
        Self { quiet, verbose, hides_progress: AtomicBool::new(false), progress: OnceLock::new(), bar: OnceLock::new() }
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

    /// Rows that scroll past are progress enough, and a bar would be drawn over them.
    pub fn hide_progress(&self) {
        self.hides_progress.store(true, Relaxed);
    }

    /// The last line about a run's problems. `rejects` is the file that lists them.
    pub fn sum_up_problems(&self, totals: Totals, rejects: Option<&str>) {
        let more = match rejects {
            Some(rejects) => format!("; they are listed in {rejects}"),
            None if totals.problems > PROBLEMS_EXPLAINED as u64 => "; --rejects FILE lists them all".to_owned(),
            None => String::new(),
        };
        if totals.problems > 0 {
            let (problems, records) = (grouped(totals.problems), counted(totals.records, "record"));
            self.say(&format!("gridtally: {problems} of {records} had a problem{more}"));
        }
    }
}

impl Listener for Console {
    fn problems_wanted(&self) -> usize {
        PROBLEMS_EXPLAINED
    }

    fn problem(&self, problem: &Problem) {
        self.say(&problem.to_string());
    }

    fn notice(&self, message: &str) {
        if !self.quiet {
            self.say(&format!("gridtally: {message}"));
        }
    }

    fn detail(&self, message: &str) {
        if self.verbose {
            self.say(&format!("gridtally: {message}"));
        }
    }

    fn start_progress(&self, total_bytes: Option<u64>) {
        if !self.quiet && !self.hides_progress.load(Relaxed) && std::io::stderr().is_terminal() {
            self.progress.get_or_init(|| (Instant::now(), total_bytes));
        }
    }

    fn progress(&self, bytes: u64) {
        if let Some((_, total)) = self.progress.get().filter(|(began, _)| began.elapsed() > PROGRESS_DELAY) {
            self.bar.get_or_init(|| new_bar(*total, bytes)).set_position(bytes);
        }
    }

    fn end_progress(&self) {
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
