//! Standard error: notices, problems and the progress bar. `--explain` also prints through this.

use std::io::{IsTerminal, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::progress::Progress;
use crate::output::{Listener, Problem, Totals};
use crate::text::{counted, grouped, printable};

/// How many problems get a message. More would bury the output, and `--rejects` lists them all.
const PROBLEMS_EXPLAINED: usize = 10;

/// The command line's [`Listener`].
pub struct Console {
    quiet: bool,
    verbose: bool,
    hides_progress: AtomicBool,
    progress: Progress,
}

impl Console {
    pub fn new(quiet: bool, verbose: bool) -> Self {
        Self { quiet, verbose, hides_progress: false.into(), progress: Progress::default() }
    }

    /// Writes a line, even under `--quiet`. Characters that a terminal would obey are escaped.
    pub fn say(&self, line: &str) {
        let line = format!("{}\n", printable(line));
        self.progress.suspend(|| {
            // With standard error gone, there is nowhere left to complain.
            let _ = std::io::stderr().write_all(line.as_bytes());
        });
    }

    /// Turns the bar off, for a run that lists rows on the terminal. The bar would be drawn over them.
    pub fn hide_progress(&self) {
        self.hides_progress.store(true, Relaxed);
    }

    /// Writes the last line about a run's problems, if it had any. `rejects` is the file that lists them.
    pub fn sum_up_problems(&self, totals: Totals, rejects: Option<&str>) {
        if totals.problems == 0 {
            return;
        }
        let bad_records = grouped(totals.problems - totals.bad_inputs);
        let mut line = format!("gridtally: {bad_records} of {} had a problem", counted(totals.records, "record"));
        if totals.bad_inputs > 0 {
            line += &format!(", and {} could not be read", counted(totals.bad_inputs, "input"));
        }
        if let Some(rejects) = rejects {
            line += &format!("; they are listed in {rejects}");
        } else if totals.problems > PROBLEMS_EXPLAINED as u64 {
            line += "; --rejects FILE lists them all";
        }
        self.say(&line);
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

    fn explanation(&self, lines: &[String]) {
        let text: String = lines.iter().map(|line| format!("{}\n", printable(line))).collect();
        // Whoever closes standard output has had enough, as with `| head -1`.
        let _ = std::io::stdout().write_all(text.as_bytes());
    }

    fn start_progress(&self, total_bytes: Option<u64>) {
        if !self.quiet && !self.hides_progress.load(Relaxed) && std::io::stderr().is_terminal() {
            self.progress.start(total_bytes);
        }
    }

    fn progress_in_positions(&self, solved: u64, wanted: u64) {
        self.progress.show_positions(solved, wanted);
    }

    fn progress(&self, bytes: u64) {
        self.progress.show_bytes(bytes);
    }

    fn end_progress(&self) {
        self.progress.end();
    }
}
