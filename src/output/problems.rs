//! Bad records: the first few go to the listener, and all of them to the rejects file.

use super::listener::{Listener, Problem};
use super::listing::Listing;
use super::query::column::Column;
use super::rows::Rows;
use super::value::Value;
use crate::error::{Result, stop};
use crate::input::{Place, Record};

/// A problem whose line is not known yet, since that depends on the chunks before.
pub struct ChunkProblem {
    /// Where the record starts in its chunk.
    pub offset: usize,
    /// How many of the chunk's records come before it.
    pub place: u64,
    pub code: &'static str,
    pub message: String,
    pub text: String,
}

impl ChunkProblem {
    pub fn new(record: &Record, place: u64, code: &'static str, message: String) -> Self {
        Self { offset: record.offset, place, code, message, text: record.text.to_owned() }
    }
}

#[derive(Default)]
pub struct ChunkProblems {
    pub count: u64,
    pub explained: Vec<ChunkProblem>,
    pub to_explain: usize,
    /// Whether the first one ends the run.
    pub is_strict: bool,
}

pub struct ProblemLog<'a> {
    listener: &'a dyn Listener,
    rejects: Option<Listing<'a>>,
    pub(super) strict: bool,
    told: usize,
    pub(super) total: u64,
}

fn reject_columns() -> [Column<Problem>; 5] {
    [
        Column::text("file", |problem| Value::Text(&problem.file)),
        Column::integer("line", |problem| Value::integer(problem.line)),
        Column::label("problem", |problem| Value::Text(problem.code)),
        Column::text("message", |problem| Value::Text(&problem.message)),
        Column::text("text", |problem| Value::Text(&problem.text)),
    ]
}

impl<'a> ProblemLog<'a> {
    pub fn new(listener: &'a dyn Listener, rejects: Option<Listing<'a>>, strict: bool) -> Self {
        Self { listener, rejects, strict, told: 0, total: 0 }
    }

    /// How many of the next chunk's problems need a message.
    pub(super) fn to_explain(&self) -> usize {
        match self.rejects {
            Some(_) => usize::MAX,
            None => (self.listener.problems_wanted() - self.told).max(self.strict.into()),
        }
    }

    /// Takes the explained problems of a chunk, whose `text` starts at `line`.
    pub(super) fn add(&mut self, found: Vec<ChunkProblem>, place: &Place, text: &str, mut line: u64) -> Result<()> {
        let (mut problems, mut counted_to) = (Vec::new(), 0);
        for ChunkProblem { offset, code, message, text: record, .. } in found {
            line += place.lines_in(&text[counted_to..offset]);
            counted_to = offset;
            let problem = Problem { file: place.name.clone(), line, code, message, text: record };
            if self.strict {
                stop!(BadRecord, "{problem}; stopped by --strict");
            }
            if self.told < self.listener.problems_wanted() {
                self.listener.problem(&problem);
                self.told += 1;
            }
            problems.push(problem);
        }
        match &mut self.rejects {
            Some(rejects) if !problems.is_empty() => rejects.write(&Rows::of(&reject_columns(), &problems)),
            _ => Ok(()),
        }
    }

    pub(super) fn finish(self) -> Result<()> {
        let Some(mut rejects) = self.rejects else { return Ok(()) };
        rejects.write(&Rows::of(&reject_columns(), []))?;
        rejects.finish()
    }
}
