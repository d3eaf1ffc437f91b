//! Runs a job for a command: opens its output files, and puts them in place once it is done.

use std::path::Path;

use super::console::Console;
use super::flags::{DestinationFlags, InputFlags, OutputFlags, ReportFlag};
use crate::engine::{Inputs, Request, Runnable, View};
use crate::error::{Result, stop};
use crate::game::read::formats;
use crate::input::Source;
use crate::output::{Destination, Format, Query, Totals, is_same_file};

/// How a command that ran to its end went.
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

/// What the shared flags ask for.
pub struct Invocation<'a> {
    pub inputs: Inputs<'static>,
    query: Query,
    strict: bool,
    destination: &'a DestinationFlags,
    rejects: Option<&'a Path>,
    report: Option<&'a Path>,
    /// A file that is read besides the inputs.
    also_reads: Option<&'a Path>,
}

impl<'a> Invocation<'a> {
    pub fn new(output: &'a OutputFlags) -> Self {
        Self { query: output.query(), ..Self::to(&output.destination) }
    }

    /// For a command whose table cannot be filtered or counted.
    pub fn to(destination: &'a DestinationFlags) -> Self {
        let (inputs, query) = Default::default();
        Self { inputs, query, strict: false, destination, rejects: None, report: None, also_reads: None }
    }

    pub fn reading(self, input: &'a InputFlags) -> Self {
        let query = Query { keep: input.keep.clone(), ..self.query };
        Self { inputs: input.inputs(), query, strict: input.strict, rejects: input.rejects.as_deref(), ..self }
    }

    pub fn also_reading(self, also_reads: Option<&'a Path>) -> Self {
        Self { also_reads, ..self }
    }

    pub fn with_report(self, flag: &'a ReportFlag) -> Self {
        Self { report: flag.report.as_deref(), ..self }
    }

    pub fn run(self, job: impl Runnable, console: &Console) -> Result<Status> {
        let view = self.view_of(&job);
        let totals = self.run_with(view, console, |request, _| job.run(request))?;
        Ok(Status::of(totals.problems == 0))
    }

    pub fn view_of(&self, job: &impl Runnable) -> View {
        job.view(&self.query)
    }

    /// `work` runs a job, and may write to the main output by itself.
    pub fn run_with(
        mut self,
        view: View,
        console: &Console,
        work: impl FnOnce(Request, &Destination) -> Result<Totals>,
    ) -> Result<Totals> {
        let files = self.open_files()?;
        self.inputs.options.subject_formats = Some(formats::recognise);
        let raw = self.destination.raw;
        let for_people = files.main.is_terminal() && !view.has_rows();
        let format =
            self.destination.format().map_or(if for_people { Format::Table } else { Format::Csv }, Format::from);
        if files.main.is_terminal() && format == Format::Parquet {
            stop!(Usage, "Parquet is not text for a terminal; name a file with -o");
        }
        if files.main.is_terminal() && view.has_rows() {
            console.hide_progress();
        }
        let totals = {
            let writer = format.writer(&files.main, raw);
            let rejects = files.rejects.as_ref().map(|rejects| Format::Csv.writer(rejects, raw));
            let request = Request {
                inputs: self.inputs,
                query: self.query,
                view,
                strict: self.strict,
                writer: &*writer,
                rejects: rejects.as_deref(),
                report: files.report.as_ref(),
                listener: console,
            };
            work(request, &files.main)?
        };
        console.sum_up_problems(totals, self.rejects.map(describe).as_deref());
        [Some(files.main), files.rejects, files.report].into_iter().flatten().try_for_each(Destination::finish)?;
        Ok(totals)
    }

    fn open_files(&self) -> Result<Files> {
        let main = self.destination.output.as_deref().unwrap_or(Path::new("-"));
        let reads: Vec<&Path> = self.inputs.sources.iter().filter_map(Source::path).chain(self.also_reads).collect();
        check_paths(&reads, &[Some(main), self.rejects, self.report].into_iter().flatten().collect::<Vec<_>>())?;
        let open = |path: Option<&Path>| path.map(|path| Destination::open(Some(path))).transpose();
        let mut files =
            Files { main: Destination::open(Some(main))?, rejects: open(self.rejects)?, report: open(self.report)? };
        // `| head` on one output must not cost the user another.
        let mut all: Vec<_> =
            [&mut files.main].into_iter().chain(&mut files.rejects).chain(&mut files.report).collect();
        if all.iter_mut().any(|file| file.is_replaced()) {
            all.into_iter().for_each(Destination::outlive_reader);
        }
        Ok(files)
    }
}

struct Files {
    main: Destination,
    rejects: Option<Destination>,
    report: Option<Destination>,
}

fn describe(output: &Path) -> String {
    if output == Path::new("-") { "standard output".to_owned() } else { output.display().to_string() }
}

/// Refuses to write over an input, or twice to one file.
fn check_paths(reads: &[&Path], writes: &[&Path]) -> Result<()> {
    let place =
        |path: &Path| Some(std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?));
    for (index, &write) in writes.iter().enumerate() {
        let name = describe(write);
        let is_in = |folder: &Path| {
            let is_hidden = write.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            !is_hidden
                && write.is_file()
                && place(write).zip(folder.canonicalize().ok()).is_some_and(|(file, folder)| file.starts_with(folder))
        };
        if reads.iter().any(|read| is_same_file(write, read) || (read.is_dir() && is_in(read))) {
            stop!(Usage, "{name} is also an input, and would be overwritten; write to another file");
        }
        if writes[..index]
            .iter()
            .any(|other| is_same_file(write, other) || (!write.exists() && place(write) == place(other)))
        {
            stop!(Usage, "{name} is named for two outputs; give each a file of its own");
        }
    }
    Ok(())
}

/// Writes text that is not a table.
pub fn print(text: &[u8]) -> Result<Status> {
    let destination = Destination::open(None)?;
    destination.write(text)?;
    destination.finish().map(|()| Status::Clean)
}
