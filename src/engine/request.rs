//! What the command line and the library hand a job: its inputs, the user's query, and where the results go.

use super::inputs::Inputs;
use crate::error::{Result, stop};
use crate::output::{
    Column, ColumnName, Destination, EarlierReading, Listener, ListingMode, Query, Selection, Totals, Writer,
};

/// A job with its options set.
pub trait Runnable {
    /// What kind of output it gives for this query.
    fn view(&self, query: &Query) -> View;

    fn run(self, request: Request) -> Result<Totals>;
}

/// The kind of a run's main output.
pub enum View {
    /// Rows, written as the records are read.
    Rows,
    /// Rows that the job picks at the end, as for `--top`.
    PickedRows,
    /// The number of rows with each combination of values in these columns.
    Counts(Vec<ColumnName>),
    /// A table that the job computes at the end.
    Table,
}

impl View {
    /// Rows, or the counts of `--by`, or with `--summary` the counts by the column `summary`.
    pub fn usual(query: &Query, summary: &str) -> Self {
        if query.summary { Self::Counts(ColumnName::all_by(&[summary])) } else { Self::rows_or_counts(query) }
    }

    pub fn rows_or_counts(query: &Query) -> Self {
        if query.by.is_empty() { Self::Rows } else { Self::Counts(ColumnName::all_by(&query.by)) }
    }

    pub fn has_rows(&self) -> bool {
        matches!(self, Self::Rows | Self::PickedRows)
    }
}

/// All that one run of a job is given.
pub struct Request<'a> {
    pub inputs: Inputs<'a>,
    pub query: Query,
    pub view: View,
    /// Whether the first bad record ends the run.
    pub strict: bool,
    pub writer: &'a dyn Writer,
    /// Where the list of all bad records goes.
    pub rejects: Option<&'a dyn Writer>,
    /// Where the HTML report goes.
    pub report: Option<&'a Destination>,
    pub listener: &'a dyn Listener,
    /// It starts as its default.
    pub earlier_reading: EarlierReading,
}

impl Request<'_> {
    /// Resolves the query against the job's columns. The job may add counts of its own before it starts.
    pub fn select<R>(&self, columns: &[Column<R>]) -> Result<Selection<R>> {
        let mut selection = Selection::new(columns, &self.query)?;
        self.check_query()?;
        match self.view {
            View::Rows => selection.list(&self.query, ListingMode::Streamed)?,
            View::PickedRows => selection.list(&self.query, ListingMode::Picked)?,
            View::Counts(_) | View::Table => {}
        }
        if let View::Counts(names) = &self.view {
            selection.count_by(names.clone());
        } else if !self.query.by.is_empty() {
            // A report shows these counts beside another main output.
            selection.count_by(ColumnName::all_by(&self.query.by));
        }
        Ok(selection)
    }

    /// As [`Self::select`], for a job in which each record is a search of its own. Its view is rows, or else a table
    /// with the counts of each search. See [`Selection::list_searches`].
    pub fn select_searches<R>(&self, columns: &[Column<R>], search_columns: usize) -> Result<Selection<R>> {
        let mut selection = Selection::new(columns, &self.query)?;
        self.check_query()?;
        selection.list_searches(&self.query, search_columns)?;
        Ok(selection)
    }

    /// Refuses flags that contradict each other or the view.
    fn check_query(&self) -> Result<()> {
        let selects = !self.query.select.is_empty();
        let keeps = !self.query.keep.is_empty();
        if self.query.summary && !self.query.by.is_empty() {
            stop!(Usage, "--summary and --by are two tables; run them one at a time");
        }
        if selects && keeps {
            stop!(Usage, "--select names every column of the rows; add those of --keep to it");
        }
        if selects && !self.view.has_rows() {
            stop!(Usage, "--select picks the columns of rows, and this run lists none; to count by a column, use --by");
        }
        if keeps && !self.view.has_rows() {
            stop!(Usage, "--keep copies columns into rows, and this run lists none; to count by a column, use --by");
        }
        Ok(())
    }
}
