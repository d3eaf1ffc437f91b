//! One run of a job, from its request to its totals. The command line and the library both start here.

use super::{Inputs, RecordJob, process_inputs};
use crate::error::{Result, stop};
use crate::input::STDIN_NAME;
use crate::output::html::report::ReportData;
use crate::output::{
    Collector, Column, ColumnName, Destination, Listener, Listing, ProblemLog, Query, Rows, Selection, Tallies, Totals,
    Writer,
};
use crate::text::{counted, grouped, joined};

/// A job with its options set.
pub trait Runnable {
    /// What its output is, given what the user asks.
    fn view(&self, query: &Query) -> View;

    fn run(self, request: Request) -> Result<Totals>;
}

pub enum View {
    Rows,
    /// Rows that the job picks at the end.
    PickedRows,
    Counts(Vec<ColumnName>),
    /// A table that the job computes at the end.
    Table,
}

impl View {
    /// Rows, or the counts of `--by`, or with `--summary` the counts by the column `summary`.
    pub fn usual(query: &Query, summary: &str) -> Self {
        if query.summary { Self::Counts(ColumnName::outputs(&[summary])) } else { Self::rows_or_counts(query) }
    }

    pub fn rows_or_counts(query: &Query) -> Self {
        if query.by.is_empty() { Self::Rows } else { Self::Counts(ColumnName::outputs(&query.by)) }
    }

    pub fn has_rows(&self) -> bool {
        matches!(self, Self::Rows | Self::PickedRows)
    }
}

pub struct Request<'a> {
    pub inputs: Inputs<'a>,
    pub query: Query,
    pub view: View,
    pub strict: bool,
    pub writer: &'a dyn Writer,
    pub rejects: Option<&'a dyn Writer>,
    /// Where the HTML report goes.
    pub report: Option<&'a Destination>,
    pub listener: &'a dyn Listener,
}

impl<'a> Request<'a> {
    /// Resolves the query against the job's columns. The job may add counts of its own before it starts.
    pub fn select<R>(&self, columns: &[Column<R>]) -> Result<Selection<R>> {
        let (query, mut selection) = (&self.query, Selection::new(columns, &self.query)?);
        if query.summary && !query.by.is_empty() {
            stop!(Usage, "--summary and --by are two tables; run them one at a time");
        }
        match (query.select.is_empty(), query.keep.is_empty(), self.view.has_rows()) {
            (false, false, _) => stop!(Usage, "--select names every column of the rows; add those of --keep to it"),
            (.., true) => selection.list(columns, query, matches!(self.view, View::Rows))?,
            (false, ..) => stop!(
                Usage,
                "--select picks the columns of rows, and this run lists none; to count by a column, use --by"
            ),
            (_, false, _) => {
                stop!(Usage, "--keep copies columns into rows, and this run lists none; to count by a column, use --by")
            }
            _ => {}
        }
        match &self.view {
            View::Counts(columns) => selection.count_by(columns.clone()),
            _ if !query.by.is_empty() => selection.count_by(ColumnName::outputs(&query.by)),
            _ => {}
        }
        Ok(selection)
    }

    pub fn start<'s, R>(self, selection: &'s Selection<R>) -> Run<'s, 'a, R> {
        let problems = ProblemLog::new(self.listener, self.rejects.map(Listing::new), self.strict);
        let collector = Collector::new(selection, Listing::new(self.writer), problems);
        Run { collector, input_names: self.describe_inputs(), request: self }
    }

    /// The same for a job whose rows come from no one record, and so have no input columns.
    pub fn start_computed<'s, R>(self, selection: &'s Selection<R>) -> Result<Run<'s, 'a, R>> {
        let mut run = self.start(selection);
        run.collector.bind(None)?;
        Ok(run)
    }

    fn describe_inputs(&self) -> String {
        let names = self.inputs.sources.iter().map(|source| match source.path().and_then(|path| path.file_name()) {
            Some(name) if name == "-" => "standard input".to_owned(),
            Some(name) => name.to_string_lossy().into_owned(),
            None if source.name() == STDIN_NAME => "standard input".to_owned(),
            None => source.name(),
        });
        if names.len() > 3 { counted(names.len(), "file") } else { joined(names, ", ") }
    }
}

/// A run that is taking records.
pub struct Run<'s, 'a: 's, R> {
    pub collector: Collector<'s, R>,
    request: Request<'a>,
    input_names: String,
}

impl<'s, R> Run<'s, '_, R> {
    /// Reads the inputs.
    pub fn read_inputs<J: RecordJob<Row = R>>(&mut self, job: &mut J) -> Result<J::Total> {
        process_inputs(job, std::mem::take(&mut self.request.inputs), &mut self.collector, self.request.listener)
    }

    /// Ends the records, and writes the counts if they are the output.
    pub fn end(self) -> Result<Ending<'s>> {
        let Request { query, view, report, listener, .. } = self.request;
        let mut collected = self.collector.finish()?;
        if let View::Counts(columns) = &view {
            let tally = collected.tallies.by(columns);
            collected.listing.write_all(tally.headings(), tally.rows())?;
        }
        let Totals { records, kernel_records, .. } = collected.totals;
        if kernel_records > 0 {
            listener.detail(&format!(
                "a vector kernel read {} of {}",
                grouped(kernel_records),
                counted(records, "record")
            ));
        }
        if collected.dropped_every_row && query.conditions.is_empty() {
            listener.notice("no record is left once the others have been filtered out");
        } else if collected.dropped_every_row {
            let conditions = joined(query.conditions.iter().map(|condition| format!("'{condition}'")), " and ");
            listener.notice(&format!(
                "no row has {conditions}; text must match in its case too, and --by COL shows a column's values"
            ));
        }
        Ok(Ending {
            tallies: collected.tallies,
            listing: collected.listing,
            totals: collected.totals,
            report,
            input_names: self.input_names,
            by: ColumnName::outputs(&query.by),
        })
    }

    /// For a job that has no table or report to write.
    pub fn finish(self) -> Result<Totals> {
        self.end()?.finish()
    }
}

/// A run whose records have ended.
pub struct Ending<'a> {
    pub tallies: Tallies,
    listing: Listing<'a>,
    totals: Totals,
    report: Option<&'a Destination>,
    input_names: String,
    by: Vec<ColumnName>,
}

impl Ending<'_> {
    /// Writes the table of a job whose view is [`View::Table`].
    pub fn write_table(&mut self, table: &Rows) -> Result<()> {
        self.listing.write(table)
    }

    /// Writes the page that `draw` makes, if a report was asked for.
    pub fn write_report(&self, draw: impl FnOnce(&ReportData) -> String) -> Result<()> {
        let Some(report) = self.report else { return Ok(()) };
        let by = (!self.by.is_empty()).then(|| self.tallies.by(&self.by));
        report.write(draw(&ReportData { inputs: &self.input_names, tallies: &self.tallies, by }).as_bytes())
    }

    pub fn finish(self) -> Result<Totals> {
        self.listing.finish().map(|()| self.totals)
    }
}
