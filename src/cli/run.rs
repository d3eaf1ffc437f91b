//! Runs a job for a command: opens its output files, and puts them in place once it is done.

use std::path::Path;

use super::console::Console;
use super::extension::Extension;
use super::flags::{DestinationFlags, InputFlags, OutputFlags, ReportFlag};
use super::output_files::{OutputFiles, OutputPaths, describe_output};
use crate::engine::{Inputs, Request, Runnable, View};
use crate::error::{Result, stop};
use crate::input::{InputSource, is_stdin, split_off_sheet};
use crate::output::{Destination, EarlierReading, Listener, OutputFormat, Query, Totals};

/// The exit code of a command that ran to its end.
#[derive(Clone, Copy)]
pub enum Status {
    Clean = 0,
    /// Some record had a problem, or a claim was not good.
    Problems = 1,
}

impl Status {
    pub fn of(is_clean: bool) -> Self {
        if is_clean { Self::Clean } else { Self::Problems }
    }
}

/// One call of a command: what its shared flags say about the inputs, the query and the outputs.
pub struct Invocation<'a> {
    pub inputs: Inputs<'static>,
    query: Query,
    strict: bool,
    destination: &'a DestinationFlags,
    rejects: Option<&'a Path>,
    report: Option<&'a Path>,
    /// The files that are read besides the inputs, and so must not be written.
    side_files: Vec<&'a Path>,
}

impl<'a> Invocation<'a> {
    pub fn new(output: &'a OutputFlags) -> Self {
        Self { query: output.query(), ..Self::to(&output.destination) }
    }

    /// For a command whose table cannot be filtered or counted.
    pub fn to(destination: &'a DestinationFlags) -> Self {
        Self {
            inputs: Inputs::default(),
            query: Query::default(),
            strict: false,
            destination,
            rejects: None,
            report: None,
            side_files: Vec::new(),
        }
    }

    /// Adds the inputs, and what their flags say about kept columns and bad records.
    pub fn reading(self, input: &'a InputFlags) -> Self {
        let query = Query { keep: input.keep.clone(), ..self.query };
        Self { inputs: input.inputs(), query, strict: input.strict, rejects: input.rejects.as_deref(), ..self }
    }

    pub fn also_reading(mut self, side_file: Option<&'a Path>) -> Self {
        self.side_files.extend(side_file);
        self
    }

    pub fn with_report(self, flag: &'a ReportFlag) -> Self {
        Self { report: flag.report.as_deref(), ..self }
    }

    /// Runs a job whose output is a table.
    pub fn run(self, job: impl Runnable, console: &Console) -> Result<Status> {
        let view = self.view_of(&job);
        let totals = self.run_with(view, console, |request, _| job.run(request))?;
        Ok(Status::of(totals.problems == 0))
    }

    pub fn view_of(&self, job: &impl Runnable) -> View {
        job.view(&self.query)
    }

    /// Opens the outputs, calls `work` to run a job, and puts the outputs in place. `work` gets the main output too,
    /// for a command that writes no table.
    pub fn run_with(
        self,
        view: View,
        console: &Console,
        work: impl FnOnce(Request, &Destination) -> Result<Totals>,
    ) -> Result<Totals> {
        self.run_boxed(view, console, Box::new(work))
    }

    /// Takes a box so that it is compiled once, and not for every command.
    fn run_boxed(self, view: View, console: &Console, work: Work) -> Result<Totals> {
        let files = self.open_files()?;
        let format = self.format(&view, &files.main)?;
        self.warn_of_extensions(console);
        if files.main.is_terminal() && view.has_rows() {
            console.hide_progress();
        }
        let totals = {
            let raw = self.destination.raw;
            let writer = format.writer(&files.main, raw);
            let rejects = files.rejects.as_ref().map(|rejects| OutputFormat::Csv.writer(rejects, raw));
            let request = Request {
                inputs: self.inputs,
                query: self.query,
                view,
                strict: self.strict,
                writer: &*writer,
                rejects: rejects.as_deref(),
                report: files.report.as_ref(),
                listener: console,
                earlier_reading: EarlierReading::default(),
            };
            work(request, &files.main)?
        };
        console.sum_up_problems(totals, self.rejects.map(describe_output).as_deref());
        files.finish()?;
        Ok(totals)
    }

    fn format(&self, view: &View, output: &Destination) -> Result<OutputFormat> {
        let format = match self.destination.format() {
            Some(choice) => choice.into(),
            None if output.is_terminal() && !view.has_rows() => OutputFormat::Table,
            None => OutputFormat::Csv,
        };
        if output.is_terminal() && format == OutputFormat::Parquet {
            stop!(Usage, "Parquet is not text for a terminal; name a file with -o");
        }
        Ok(format)
    }

    fn warn_of_extensions(&self, console: &Console) {
        if self.destination.format.is_none() {
            self.destination.extension().warn_if_unknown("CSV", console);
        }
        if Extension::of(self.rejects).rules_out_csv() {
            console.notice("the file of --rejects is plain CSV, whatever its name ends in");
        }
    }

    fn open_files(&self) -> Result<OutputFiles> {
        if self.side_files.iter().filter(|path| is_stdin(path)).count() > 1 {
            stop!(Usage, "only one file can come from standard input");
        }
        let main = self.destination.output.as_deref().unwrap_or(Path::new("-"));
        let inputs: Vec<&Path> = self
            .inputs
            .sources
            .iter()
            .filter_map(InputSource::path)
            .chain(self.side_files.iter().copied())
            .map(|name| split_off_sheet(name).0)
            .collect();
        OutputFiles::open(&OutputPaths { main, rejects: self.rejects, report: self.report }, &inputs)
    }
}

/// The closure that [`Invocation::run_with`] is given.
type Work<'a> = Box<dyn FnOnce(Request, &Destination) -> Result<Totals> + 'a>;

/// Writes text that is not a table.
pub fn print(text: &[u8]) -> Result<Status> {
    let destination = Destination::open(None)?;
    destination.write(text)?;
    destination.finish()?;
    Ok(Status::Clean)
}
