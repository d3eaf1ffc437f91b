//! Bad records: the first few go to the listener, and all of them to the rejects file.
//!
//! Every problem is counted. Only those that will be shown are *explained*, since making a message is slow.

use super::listener::{Listener, Problem};
use super::listing::Listing;
use super::query::column::Column;
use super::rows::Rows;
use super::totals::Totals;
use super::value::Value;
use super::writers::Writer;
use crate::error::{Result, stop};
use crate::input::{InputPlace, Record};

/// A problem whose line is not known yet, since that depends on the chunks before.
pub struct ChunkProblem {
    /// The byte at which the record starts in its chunk.
    pub offset: usize,
    /// How many of the chunk's records come before it.
    pub record_index: u64,
    pub code: &'static str,
    pub message: String,
    /// The record as it was written.
    pub text: String,
}

impl ChunkProblem {
    pub fn new(record: &Record, record_index: u64, code: &'static str, message: String) -> Self {
        Self { offset: record.offset, record_index, code, message, text: record.text.to_owned() }
    }
}

/// The problems that a sink has met in one chunk.
#[derive(Default)]
pub struct ChunkProblems {
    /// All of them, whether or not they are explained.
    pub count: u64,
    /// The first ones, up to `max_explained`.
    pub explained: Vec<ChunkProblem>,
    pub max_explained: usize,
    /// Whether the first one ends the run.
    pub is_strict: bool,
}

/// The problems of a whole run, which come in input order.
pub struct ProblemLog<'a> {
    listener: &'a dyn Listener,
    rejects: Option<Listing<'a>>,
    /// Whether the first one ends the run.
    pub(super) is_strict: bool,
    /// How many the listener has been given.
    reported: usize,
    /// How many there have been, whether or not they were explained.
    pub(super) total: u64,
    earlier_totals: Totals,
}

/// What a run has read before its own inputs, such as a deck of cards. Its problems are those of the run.
#[derive(Clone, Copy, Default)]
pub struct EarlierReading {
    totals: Totals,
    reported: usize,
}

impl EarlierReading {
    pub fn records(self) -> u64 {
        self.totals.records
    }
}

impl<'a> ProblemLog<'a> {
    pub fn new(
        listener: &'a dyn Listener,
        rejects: Option<&'a dyn Writer>,
        is_strict: bool,
        EarlierReading { totals, reported }: EarlierReading,
    ) -> Self {
        // The first problem starts the rejects file.
        let rejects =
            rejects.map(|writer| if totals.problems > 0 { Listing::started(writer) } else { Listing::new(writer) });
        Self { listener, rejects, is_strict, reported, total: totals.problems, earlier_totals: totals }
    }

    /// The `totals` of the run's own inputs, with all the problems. The records that were read before them count
    /// only if some of the problems are theirs.
    pub(super) fn with_earlier(&self, totals: Totals) -> Totals {
        let earlier_records = if self.earlier_totals.problems > 0 { self.earlier_totals.records } else { 0 };
        Totals {
            records: totals.records + earlier_records,
            bad_inputs: totals.bad_inputs + self.earlier_totals.bad_inputs,
            problems: self.total,
            ..totals
        }
    }

    pub(super) fn into_earlier_reading(self, totals: Totals) -> EarlierReading {
        EarlierReading { totals: self.with_earlier(totals), reported: self.reported }
    }

    /// How many of the next chunk's problems need a message.
    pub(super) fn explanations_wanted(&self) -> usize {
        if self.rejects.is_some() {
            return usize::MAX;
        }
        let for_listener = self.listener.problems_wanted() - self.reported;
        // A strict run ends with the message of its first problem.
        if self.is_strict { for_listener.max(1) } else { for_listener }
    }

    /// Reports the explained problems of a chunk of the input at `place`. The chunk's `text` starts at `first_line`.
    pub(super) fn report(
        &mut self,
        found: Vec<ChunkProblem>,
        place: &InputPlace,
        text: &str,
        first_line: u64,
    ) -> Result<()> {
        let mut problems = Vec::new();
        let mut line = first_line;
        let mut counted_to = 0;
        for ChunkProblem { offset, code, message, text: record, .. } in found {
            line += place.lines_in(&text[counted_to..offset]);
            counted_to = offset;
            let problem = Problem { file: place.name.clone(), line, code, message, text: record };
            if self.is_strict {
                stop!(BadRecord, "{problem}; stopped by --strict");
            }
            if self.reported < self.listener.problems_wanted() {
                self.listener.problem(&problem);
                self.reported += 1;
            }
            problems.push(problem);
        }
        match &mut self.rejects {
            Some(rejects) if !problems.is_empty() => rejects.write(&rejects_table(&problems)),
            _ => Ok(()),
        }
    }

    /// Ends the rejects file, which has a header even if there were no problems.
    pub(super) fn finish(self) -> Result<()> {
        let Some(mut rejects) = self.rejects else { return Ok(()) };
        rejects.write(&rejects_table(&[]))?;
        rejects.finish()
    }
}

fn rejects_table(problems: &[Problem]) -> Rows {
    let columns: [Column<Problem>; 5] = [
        Column::text("file", |problem| Value::Text(&problem.file)),
        Column::integer("line", |problem| Value::integer(problem.line)),
        Column::label("problem", |problem| Value::Text(problem.code)),
        Column::text("message", |problem| Value::Text(&problem.message)),
        Column::text("text", |problem| Value::Text(&problem.text)),
    ];
    Rows::of(&columns, problems)
}
