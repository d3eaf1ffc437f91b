//! What a run has to say besides its rows. The command line prints it, and a program may take it as values.

use std::fmt;

/// A record that could not be read, or that breaks a rule. It displays as one line with its file, line and cause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The name of the input. For a workbook, the name of the sheet follows in brackets.
    pub file: String,
    /// The line on which the record starts, from 1. In a sheet or in Parquet, its row.
    pub line: u64,
    /// What a row's `problem` column holds, such as `occupied`.
    pub code: &'static str,
    /// The cause and the fix, for people.
    pub message: String,
    /// The record as it was written.
    pub text: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}: {} ({})", self.file, self.line, self.message, self.code)
    }
}

/// Receives a run's problems, notices and progress.
pub trait Listener: Sync {
    /// How many of a run's first problems it wants. Explaining one costs far more than processing a record.
    fn problems_wanted(&self) -> usize;

    /// Called for each of the problems that it wants, in input order.
    fn problem(&self, problem: &Problem);

    /// A guess that was made, or anything else that the user should know.
    fn notice(&self, message: &str);

    /// What was detected, for a user who asks.
    fn detail(&self, _message: &str) {}

    /// What `--explain` has found. It takes the place of the run's output.
    fn explanation(&self, _lines: &[String]) {}

    /// Reading begins. `total_bytes` is unknown for a pipe.
    fn start_progress(&self, _total_bytes: Option<u64>) {}

    fn progress(&self, _bytes_read: u64) {}

    /// Takes the place of `progress` in a run that searches. `wanted` grows as more is read.
    fn progress_in_positions(&self, _solved: u64, _wanted: u64) {}

    fn end_progress(&self) {}
}
