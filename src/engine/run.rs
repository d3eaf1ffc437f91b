//! One run of a job, from its request to its totals. A job's `run` goes through these steps:
//!
//! ```text
//! let selection = request.select(&columns())?;   resolve the query
//! let mut run = request.start(&selection);       an ActiveRun
//! run.read_inputs(&mut job)?;                    records to rows and counts
//! let mut ended = run.end()?;                    an EndedRun, for tables and reports made from the counts
//! ended.finish()
//! ```

use super::dyn_job::TypedJob;
use super::inputs::Inputs;
use super::job::RecordJob;
use super::reading::read_inputs;
use super::request::{Request, View};
use crate::error::Result;
use crate::output::html::report::ReportData;
use crate::output::{
    Collected, Collector, ColumnName, Destination, Listing, ProblemLog, Rows, Selection, Tallies, Totals,
};
use crate::text::{counted, grouped, joined};

impl<'a> Request<'a> {
    pub fn start<'s, R>(self, selection: &'s Selection<R>) -> ActiveRun<'s, 'a, R> {
        ActiveRun { collector: self.collector(selection), input_names: self.inputs.describe(), request: self }
    }

    fn collector<'s, R>(&self, selection: &'s Selection<R>) -> Collector<'s, R>
    where
        'a: 's,
    {
        let problems = ProblemLog::new(self.listener, self.rejects, self.strict, self.earlier_reading);
        Collector::new(selection, Listing::new(self.writer), problems)
    }

    /// Runs another job over inputs that this one needs before it starts, such as a deck of cards. That job has a
    /// `selection` of its own, and lists no rows.
    pub fn read_first<J: RecordJob>(
        &mut self,
        inputs: Inputs,
        job: &mut J,
        selection: &Selection<J::Row>,
    ) -> Result<J::Total> {
        let mut collector = self.collector(selection);
        let total = read_into(&mut collector, inputs, job, self)?;
        self.earlier_reading = collector.into_earlier_reading();
        Ok(total)
    }

    /// Starts a job whose rows come from no one record, and so have no input columns.
    pub fn start_computed<'s, R>(self, selection: &'s Selection<R>) -> Result<ActiveRun<'s, 'a, R>> {
        let mut run = self.start(selection);
        run.collector.bind(None, &[])?;
        Ok(run)
    }
}

/// A run that is taking records.
pub struct ActiveRun<'s, 'a: 's, R> {
    pub collector: Collector<'s, R>,
    request: Request<'a>,
    /// What a report calls the inputs.
    pub input_names: String,
}

impl<'s, R> ActiveRun<'s, '_, R> {
    /// Runs `job` over every record of every input, and returns what it has added up.
    pub fn read_inputs<J: RecordJob<Row = R>>(&mut self, job: &mut J) -> Result<J::Total> {
        let inputs = std::mem::take(&mut self.request.inputs);
        self.read_more(inputs, job)
    }

    /// As [`Self::read_inputs`], for other inputs than the request's.
    pub fn read_more<J: RecordJob<Row = R>>(&mut self, inputs: Inputs, job: &mut J) -> Result<J::Total> {
        read_into(&mut self.collector, inputs, job, &self.request)
    }

    /// Ends the records, and writes the counts if they are the output.
    pub fn end(self) -> Result<EndedRun<'s>> {
        EndedRun::new(self.collector.finish()?, self.request, self.input_names)
    }

    /// Ends a run that has no table or report to write.
    pub fn finish(self) -> Result<Totals> {
        self.end()?.finish()
    }
}

fn read_into<J: RecordJob>(
    collector: &mut Collector<J::Row>,
    mut inputs: Inputs,
    job: &mut J,
    request: &Request,
) -> Result<J::Total> {
    let mut typed = TypedJob::new(job, collector);
    // A listener that takes every problem is a program's list of rejects.
    inputs.options.keeps_record_text = request.rejects.is_some() || request.listener.problems_wanted() == usize::MAX;
    read_inputs(&mut typed, inputs, request.listener)?;
    let total = typed.total;
    if let Some(notice) = collector.in_play_notice() {
        request.listener.notice(&notice);
    }
    Ok(total)
}

/// A run whose records have ended.
pub struct EndedRun<'a> {
    pub tallies: Tallies,
    listing: Listing<'a>,
    totals: Totals,
    report: Option<&'a Destination>,
    input_names: String,
    /// The columns of `--by`.
    by: Vec<ColumnName>,
}

impl<'a> EndedRun<'a> {
    fn new(mut collected: Collected<'a>, request: Request<'a>, input_names: String) -> Result<Self> {
        if let View::Counts(columns) = &request.view {
            let tally = collected.tallies.by(columns);
            collected.listing.write_all(tally.headings(), tally.rows())?;
        }
        give_last_notices(&collected, &request);
        Ok(Self {
            tallies: collected.tallies,
            listing: collected.listing,
            totals: collected.totals,
            report: request.report,
            input_names,
            by: ColumnName::all_by(&request.query.by),
        })
    }

    /// Writes the table of a job whose view is [`View::Table`].
    pub fn write_table(&mut self, table: &Rows) -> Result<()> {
        self.listing.write(table)
    }

    /// Writes the page that `draw` makes, if a report was asked for.
    pub fn write_report(&self, draw: impl FnOnce(&ReportData) -> String) -> Result<()> {
        let Some(report) = self.report else { return Ok(()) };
        let by = if self.by.is_empty() { None } else { Some(self.tallies.by(&self.by)) };
        report.write(draw(&ReportData { inputs: &self.input_names, tallies: &self.tallies, by }).as_bytes())
    }

    pub fn finish(self) -> Result<Totals> {
        self.listing.finish()?;
        Ok(self.totals)
    }
}

fn give_last_notices(collected: &Collected, request: &Request) {
    let Request { listener, query, .. } = request;
    let Totals { records, kernel_records, .. } = collected.totals;
    if kernel_records > 0 {
        listener.detail(&format!("a vector kernel read {} of {}", grouped(kernel_records), counted(records, "record")));
    }
    if !collected.dropped_every_row {
        return;
    }
    if query.conditions.is_empty() {
        listener.notice("no record is left once the others have been filtered out");
    } else {
        let conditions = joined(query.conditions.iter().map(|condition| format!("'{condition}'")), " and ");
        listener.notice(&format!(
            "no row has {conditions}; text must match in its case too, and --by COL shows a column's values"
        ));
    }
}
