//! One run of a command that lists or counts: the shared flags resolved, the files opened, and at the
//! end the report written and the files put in place.

use std::path::{Path, PathBuf};

use super::Status;
use super::flags::{InputFlags, OutputFlags};
use crate::error::{Result, stop};
use crate::jobs::pages::Frame;
use crate::output::{Column, Console, Destination, Output, OutputOptions, Request, Tally, View, is_same_file};
use crate::pipeline::{Inputs, Job, judge_files};
use crate::text::{counted, joined};

/// What a command says about its output.
#[derive(Default)]
pub struct Setup<'a> {
    pub columns: Vec<Column>,
    /// The column that `--summary` counts by.
    pub summary: &'a str,
    /// What takes the place of the rows, if the command has something of its own.
    pub view: Option<View>,
    /// Counts that the command needs for itself.
    pub tallies: Vec<Vec<Request>>,
    pub report: Option<&'a Path>,
    /// A file that is read besides the inputs.
    pub also_reads: Option<&'a Path>,
}

pub struct Run<'a> {
    pub output: Output<'a>,
    pub inputs: Inputs,
    report: Option<Destination>,
    is_counted: bool,
    shows_by: bool,
}

/// The tallies of a run that has ended.
pub struct Tallies {
    by: Option<Tally>,
    pub own: Vec<Tally>,
}

/// Refuses to write over an input, or twice to one file.
pub fn check_paths(reads: &[PathBuf], options: &OutputOptions, report: Option<&Path>) -> Result<()> {
    let main = options.path.as_deref().unwrap_or(Path::new("-"));
    let writes: Vec<&Path> = [Some(main), options.rejects.as_deref(), report].into_iter().flatten().collect();
    let place =
        |path: &Path| Some(std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?));
    for (index, &write) in writes.iter().enumerate() {
        let name = if write == Path::new("-") { "standard output".to_owned() } else { write.display().to_string() };
        if reads.iter().any(|read| is_same_file(write, read)) {
            stop!("{name} is also an input, and would be overwritten; write to another file");
        }
        if writes[..index]
            .iter()
            .any(|other| is_same_file(write, other) || (!write.exists() && place(write) == place(other)))
        {
            stop!("{name} is named for two outputs; give each a file of its own");
        }
    }
    Ok(())
}

impl<'a> Run<'a> {
    pub fn open(input: Option<&InputFlags>, flags: &OutputFlags, setup: Setup, console: &'a Console) -> Result<Self> {
        let inputs = input.map_or_else(Inputs::default, InputFlags::inputs);
        let (keep, rejects) = input.map_or_else(Default::default, |input| (input.keep.clone(), input.rejects.clone()));
        let options = OutputOptions { keep, rejects, strict: inputs.strict, ..flags.destination.options() };
        let reads: Vec<PathBuf> = inputs.paths.iter().cloned().chain(setup.also_reads.map(Path::to_owned)).collect();
        check_paths(&reads, &options, setup.report)?;

        let by = if flags.summary && setup.view.is_none() {
            Request::outputs(&[setup.summary])
        } else {
            flags.by.iter().map(|name| Request::by(name)).collect()
        };
        let is_counted = !by.is_empty();
        let view = setup.view.unwrap_or(if is_counted { View::Counts } else { View::Rows });
        if !options.keep.is_empty() && !view.has_rows() {
            stop!("--keep copies columns into rows, and this run lists none; to count by a column, use --by");
        }
        let tallies = is_counted.then_some(by).into_iter().chain(setup.tallies).collect();
        let report = setup.report.map(|path| Destination::open(Some(path))).transpose()?;
        let output = Output::open(&options, view, setup.columns, tallies, console)?;
        Ok(Self { output, inputs, report, is_counted, shows_by: !flags.by.is_empty() })
    }

    pub fn judge<J: Job>(&mut self, job: &mut J) -> Result<J::Total> {
        judge_files(job, &self.inputs, &mut self.output)
    }

    /// Ends the counting, and writes the counts if they are the output.
    pub fn tallies(&mut self) -> Result<Tallies> {
        let mut own = self.output.finish_tallies()?;
        Ok(Tallies { by: self.is_counted.then(|| own.remove(0)).filter(|_| self.shows_by), own })
    }

    /// Writes the page that `draw` makes, if a report was asked for.
    pub fn report(&mut self, tallies: &Tallies, draw: impl FnOnce(&Frame) -> String) -> Result<()> {
        let Some(report) = &mut self.report else { return Ok(()) };
        let names = self.inputs.paths.iter().map(|path| {
            path.file_name().filter(|name| *name != "-").map_or("standard input".into(), |name| name.to_string_lossy())
        });
        let inputs = if names.len() > 3 { counted(names.len(), "file") } else { joined(names, ", ") };
        report.write(draw(&Frame { inputs, by: tallies.by.as_ref() }).as_bytes())
    }

    pub fn finish(self) -> Result<Status> {
        let is_clean = self.output.finish()?;
        self.report.map_or(Ok(()), Destination::finish)?;
        Ok(Status::of(is_clean))
    }
}

/// Writes text that is not a table.
pub fn print(text: &[u8]) -> Result<Status> {
    let mut destination = Destination::open(None)?;
    destination.write(text)?;
    destination.finish().map(|()| Status::Clean)
}
