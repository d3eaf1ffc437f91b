//! Bad records: the first few explained on standard error, and all of them in the rejects file.

use super::encode::is_formula;
use super::{Console, Destination};
use crate::error::{Error, Result, stop};
use crate::input::count_lines;
use crate::text::{counted, printable};

const EXPLAINED: usize = 10;

pub struct Problem {
    /// Where the record starts in its chunk.
    pub offset: usize,
    /// How many of the chunk's rows come before it.
    pub row: usize,
    pub code: &'static str,
    pub message: String,
    pub text: String,
}

/// How many of a chunk's problems need a message. Making one costs far more than judging a record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    None,
    FirstFew,
    All,
}

impl Detail {
    #[inline]
    pub fn wants_more(self, explained: usize) -> bool {
        self == Self::All || (self == Self::FirstFew && explained < EXPLAINED)
    }
}

pub struct ProblemLog {
    rejects: Option<Destination>,
    strict: bool,
    raw: bool,
    explained: usize,
    pub total: u64,
}

impl ProblemLog {
    pub fn new(mut rejects: Option<Destination>, strict: bool, raw: bool) -> Result<Self> {
        if let Some(rejects) = &mut rejects {
            rejects.write(b"file,line,problem,message,text\n")?;
        }
        Ok(Self { rejects, strict, raw, explained: 0, total: 0 })
    }

    pub fn detail(&self) -> Detail {
        match self.rejects {
            Some(_) => Detail::All,
            None if self.explained < EXPLAINED => Detail::FirstFew,
            None => Detail::None,
        }
    }

    /// Reports the problems of a chunk, whose text starts at `line` of `file`.
    pub fn report(
        &mut self,
        problems: &[Problem],
        file: &str,
        chunk: &str,
        mut line: u64,
        console: &Console,
    ) -> Result<()> {
        if problems.is_empty() {
            return Ok(());
        }
        let (mut listed, mut counted_to) = (csv::Writer::from_writer(Vec::new()), 0);
        for problem in problems {
            line += count_lines(&chunk[counted_to..problem.offset]);
            counted_to = problem.offset;
            if self.strict {
                stop!("{file}:{line}: {} ({}); stopped by --strict", problem.message, problem.code);
            }
            if self.explained < EXPLAINED {
                console.say(&format!("{file}:{line}: {} ({})", problem.message, problem.code));
                self.explained += 1;
            }
            if let Some(rejects) = &self.rejects {
                let safe = |text: &str| {
                    let guard = if !self.raw && is_formula(text) { "'" } else { "" };
                    format!("{guard}{}", if rejects.is_terminal() { printable(text) } else { text.into() })
                };
                let row = [file, &line.to_string(), problem.code, &problem.message, &problem.text].map(safe);
                listed.write_record(row).map_err(Error::new)?;
            }
        }
        match &mut self.rejects {
            Some(rejects) => rejects.write(&listed.into_inner().map_err(Error::new)?),
            None => Ok(()),
        }
    }

    pub fn finish(self, records: u64, console: &Console) -> Result<()> {
        if self.total > 0 {
            let more = match &self.rejects {
                Some(rejects) => format!("; they are listed in {}", rejects.name()),
                None if self.total > self.explained as u64 => "; --rejects FILE lists them all".to_owned(),
                None => String::new(),
            };
            let total = crate::text::grouped(self.total);
            console.say(&format!("gridtally: {total} of {} had a problem{more}", counted(records, "record")));
        }
        self.rejects.map_or(Ok(()), Destination::finish)
    }
}
