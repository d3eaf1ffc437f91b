//! Standard error: notices, problems and the progress bar.

use std::io::{IsTerminal, Write};
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use indicatif::{HumanBytes, HumanDuration, ProgressBar, ProgressState, ProgressStyle};

use crate::output::{Listener, Problem, Totals};
use crate::text::{counted, grouped, printable};

const PROBLEMS_EXPLAINED: usize = 10;
/// A run that is over sooner shows no bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(200);

pub struct Console {
    quiet: bool,
    verbose: bool,
    hides_progress: AtomicBool,
    counts_positions: AtomicBool,
    /// When the work began and how many bytes it has, if a bar is wanted.
    progress: OnceLock<(Instant, Option<u64>)>,
    bar: OnceLock<ProgressBar>,
}

impl Console {
    pub fn new(quiet: bool, verbose: bool) -> Self {
        Self {
            quiet,
            verbose,
            hides_progress: false.into(),
            counts_positions: false.into(),
            progress: OnceLock::new(),
            bar: OnceLock::new(),
        }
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
            let (problems, records) = (grouped(totals.problems - totals.bad_inputs), counted(totals.records, "record"));
            let inputs = match totals.bad_inputs {
                0 => String::new(),
                inputs => format!(", and {} could not be read", counted(inputs, "input")),
            };
            self.say(&format!("gridtally: {problems} of {records} had a problem{inputs}{more}"));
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

    fn progress_in_positions(&self, solved: u64, wanted: u64) {
        let is_first = !self.counts_positions.swap(true, Relaxed);
        if let Some((began, _)) = self.progress.get().filter(|(began, _)| began.elapsed() > PROGRESS_DELAY) {
            let bar = self.bar.get_or_init(|| new_bar(None, began.elapsed()));
            if is_first || bar.length().is_none() {
                bar.set_style(style("{wide_bar} {human_pos}/{human_len} positions  {elapsed}"));
            }
            bar.update(|state| {
                state.set_len(wanted);
                state.set_pos(solved);
            });
        }
    }

    fn progress(&self, bytes: u64) {
        let is_due =
            |(began, _): &&(Instant, _)| began.elapsed() > PROGRESS_DELAY && !self.counts_positions.load(Relaxed);
        if let Some((began, total)) = self.progress.get().filter(is_due) {
            self.bar.get_or_init(|| new_bar(*total, began.elapsed())).set_position(bytes);
        }
    }

    fn end_progress(&self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
    }
}

fn new_bar(total: Option<u64>, elapsed: Duration) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{wide_bar} {bytes}/{total_bytes}  {pace}"),
        None => (ProgressBar::no_length(), "{spinner} {bytes}  {pace}"),
    };
    let write_pace = |state: &ProgressState, line: &mut dyn std::fmt::Write| {
        let _ = line.write_str(&pace(state.pos(), state.len(), state.elapsed()));
    };
    bar.with_style(style(template).with_key("pace", write_pace)).with_elapsed(elapsed)
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
}

/// The mean speed since the work began, and the time left or else the time taken. The bar's own estimate
/// would count all that was read before it appeared as the work of an instant.
fn pace(bytes: u64, total: Option<u64>, elapsed: Duration) -> String {
    let per_second = bytes as f64 / elapsed.as_secs_f64();
    let speed = HumanBytes(per_second as u64);
    let left =
        total.and_then(|total| Duration::try_from_secs_f64(total.saturating_sub(bytes) as f64 / per_second).ok());
    match left {
        Some(left) => format!("{speed}/s  {:#} left", HumanDuration(left)),
        None => format!("{speed}/s  {:#}", HumanDuration(elapsed)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pace_counts_the_time_before_the_bar_appeared() {
        let bar = new_bar(Some(1 << 30), Duration::from_secs(4));
        assert!(bar.elapsed() >= Duration::from_secs(4));
        bar.finish_and_clear();
        let pace = |bytes, total| pace(bytes, total, Duration::from_secs(4));
        assert_eq!(pace(400 << 20, Some(1000 << 20)), "100.00 MiB/s  6s left");
        assert_eq!(pace(400 << 20, None), "100.00 MiB/s  4s");
        assert_eq!(pace(0, Some(1000)), "0 B/s  4s");
    }
}
