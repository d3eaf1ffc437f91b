//! The builder that does for a program what flags do on the command line.

use std::io::Read;
use std::path::PathBuf;
use std::sync::Mutex;

use super::callbacks::Callbacks;
use super::job::Job;
use crate::engine::{Inputs, Request};
use crate::error::Error;
use crate::game::read::formats;
use crate::input::{self, InputSource};
use crate::output::{CallerWriter, EarlierReading, Problem, Query, Row, Totals};

/// A job, its inputs, and what is wanted of its rows.
///
/// Rows and problems come in input order and one at a time, though not always on the calling thread.
#[must_use = "a run does nothing until its rows are asked for"]
pub struct Run<'a, J> {
    job: J,
    inputs: Inputs<'a>,
    encoding: Option<String>,
    delimiter: Option<char>,
    query: Query,
    strict: bool,
    callbacks: Callbacks<'a>,
}

fn names(columns: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    columns.into_iter().map(Into::into).collect()
}

impl<'a, J: Job> Run<'a, J> {
    /// A run with no inputs yet, which gives every row with its usual columns.
    pub fn new(job: J) -> Self {
        Self {
            job,
            inputs: Inputs::default(),
            encoding: None,
            delimiter: None,
            query: Query::default(),
            strict: false,
            callbacks: Callbacks::default(),
        }
    }

    /// Adds a file to the inputs, a sheet as in `book.xlsx[Sheet]`, or the files below a folder. `-` is standard input.
    pub fn file(mut self, path: impl Into<PathBuf>) -> Self {
        self.inputs.sources.push(InputSource::Path(path.into()));
        self
    }

    /// Adds any bytes to the inputs, compressed or not. Problems and the column `file` call them `name`.
    pub fn reader(mut self, name: impl Into<String>, reader: impl Read + Send + 'a) -> Self {
        self.inputs.sources.push(InputSource::Reader { name: name.into(), stream: Box::new(reader) });
        self
    }

    /// A workbook's sheet, by its name or its number from 1, instead of the first that has cells.
    pub fn sheet(mut self, name_or_number: impl Into<String>) -> Self {
        self.inputs.options.sheet = Some(name_or_number.into());
        self
    }

    /// The text encoding, such as `windows-1251`, instead of detecting it.
    pub fn encoding(self, name: impl Into<String>) -> Self {
        Self { encoding: Some(name.into()), ..self }
    }

    /// What separates a table's fields, instead of detecting it.
    pub fn delimiter(self, delimiter: char) -> Self {
        Self { delimiter: Some(delimiter), ..self }
    }

    /// Whether the first row names the columns, instead of detecting it.
    pub fn header(mut self, has_header: bool) -> Self {
        self.inputs.options.header = Some(has_header);
        self
    }

    /// How many lines to pass over at the top of each input, instead of detecting a title.
    pub fn skip_lines(mut self, lines: usize) -> Self {
        self.inputs.options.skip_lines = Some(lines);
        self
    }

    /// Where JSON has its records, as in `.games[]`, instead of detecting it.
    pub fn records(mut self, path: impl Into<String>) -> Self {
        self.inputs.options.records = Some(path.into());
        self
    }

    /// The input columns that name a record, or `file`, instead of detecting them.
    pub fn id(mut self, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.inputs.options.id = names(columns);
        self
    }

    /// Ends the run at the first bad record, with [`ErrorKind::BadRecord`](super::ErrorKind::BadRecord).
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// Exactly these columns, of the job or of the input.
    pub fn select(mut self, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.query.select = names(columns);
        self
    }

    /// Only the rows that meet a condition such as `result=A|B` or `plies<7`. Each call adds one.
    pub fn filter(mut self, condition: impl Into<String>) -> Self {
        self.query.conditions.push(condition.into());
        self
    }

    /// Only the first row with each combination of values in these columns.
    pub fn unique(mut self, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.query.unique = names(columns);
        self
    }

    /// Counts instead: a row for each combination of values in these columns, with its `count` and `share`.
    pub fn count_by(mut self, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.query.by = names(columns);
        self
    }

    /// The table of the command's `--summary` instead.
    pub fn summary(mut self) -> Self {
        self.query.summary = true;
        self
    }

    /// Takes every bad record. Without it they are only counted, which is much quicker where there are many.
    pub fn on_problem(mut self, take: impl FnMut(&Problem) + Send + 'a) -> Self {
        self.callbacks.problem = Some(Mutex::new(Box::new(take)));
        self
    }

    /// Takes each notice, such as a guess about the input that could change the answer.
    pub fn on_notice(mut self, take: impl FnMut(&str) + Send + 'a) -> Self {
        self.callbacks.notice = Some(Mutex::new(Box::new(take)));
        self
    }

    /// Runs the job, and hands each row to `take`.
    ///
    /// # Errors
    ///
    /// If the run cannot come to its end. A bad record is no error.
    pub fn for_each_row(self, mut take: impl FnMut(Row) + Send) -> Result<Totals, Error> {
        self.try_for_each_row(|row| {
            take(row);
            Ok(())
        })
    }

    /// Runs the job, and hands each row to a function that may fail.
    ///
    /// # Errors
    ///
    /// If the run cannot come to its end, or the first error of `take`, which ends it.
    pub fn try_for_each_row<E>(self, mut take: impl FnMut(Row) -> Result<(), E> + Send) -> Result<Totals, E>
    where
        E: From<Error> + Send,
    {
        let Self { job, mut inputs, query, strict, callbacks, .. } = self;
        inputs.options.subject_formats = Some(formats::recognise);
        inputs.options.encoding =
            self.encoding.as_deref().map(input::encoding_named).transpose().map_err(Error::usage)?;
        inputs.options.delimiter = self.delimiter.map(input::delimiter_byte).transpose().map_err(Error::usage)?;
        // The engine knows only its own errors, so that of `take` waits here while the run stops.
        let mut caller_error = None;
        let writer = CallerWriter::new(|row| {
            take(row).map_err(|error| {
                caller_error = Some(error);
                Error::stopped_on_request()
            })
        });
        let view = job.view(&query);
        let totals = job.run(Request {
            inputs,
            query,
            view,
            strict,
            writer: &writer,
            rejects: None,
            report: None,
            listener: &callbacks,
            earlier_reading: EarlierReading::default(),
        });
        totals.map_err(|error| caller_error.unwrap_or_else(|| error.into()))
    }
}
