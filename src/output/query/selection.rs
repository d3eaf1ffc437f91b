//! The selection: what a run wants from a job's rows.

use super::binding::RowOrigin;
use super::column::{Column, Getter};
use super::condition::{ColumnFilter, Condition};
use super::options::{ColumnName, Query};
use super::resolved::ResolvedQuery;
use super::source::ValueSource;
use crate::error::Result;

/// When a run lists its rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ListingMode {
    /// Each row is listed as it passes the filters.
    Streamed,
    /// The job lists the rows that it picks at the end.
    Picked,
}

/// Which columns a run lists, tests and counts, for a job whose rows are of type `R`.
///
/// It is built before any input is opened: [`new`](Self::new) takes the filters, and [`list`](Self::list) and
/// [`count_by`](Self::count_by) say what becomes of the rows that pass. A job may add counts of its own, for standings
/// or a report. After that all workers share it.
///
/// A job also asks it what is wanted, to skip the work for columns that nothing [`uses`](Self::uses).
///
/// Only the getters depend on `R`. All else is in a [`ResolvedQuery`], which is compiled once and not for each job.
pub struct Selection<R> {
    /// One for each of the job's columns.
    pub(in crate::output) getters: Vec<Getter<R>>,
    pub(in crate::output) query: ResolvedQuery,
}

impl<R> Selection<R> {
    /// A selection that applies the query's `--where` and `--unique`, and as yet neither lists nor counts.
    pub fn new(columns: &[Column<R>], query: &Query) -> Result<Self> {
        let query = ResolvedQuery::new(columns.iter().map(Column::declared).collect(), query)?;
        Ok(Self { getters: columns.iter().map(|column| column.get).collect(), query })
    }

    /// Lists the columns of `--select`, or else the default ones and those of `--keep`.
    pub fn list(&mut self, query: &Query, mode: ListingMode) -> Result<()> {
        self.query.streams_rows = mode == ListingMode::Streamed;
        self.query.list(query)
    }

    /// Lists the rows or the counts of each search, for a job that adds its rows to a
    /// [`Search`](crate::output::Search). The first `search_columns` of the job's columns describe the search, and the
    /// very first names it.
    pub fn list_searches(&mut self, query: &Query, search_columns: usize) -> Result<()> {
        self.query.list_searches(query, search_columns)
    }

    /// Counts the rows by these columns. The same names find the tally when the run has ended.
    pub fn count_by(&mut self, names: Vec<ColumnName>) {
        self.query.count_by(names, false);
    }

    /// As [`Self::count_by`], for columns that would multiply the number of cached verdicts. A fast path may leave the
    /// first of them empty in a record's verdict, and count a second verdict for the record with `Sink::count_apart`.
    pub fn count_apart_by(&mut self, names: Vec<ColumnName>) {
        self.query.count_by(names, true);
    }

    /// Adds the conditions of `--in-play`, which the job tests with `Sink::is_in_play`. They call the record's id or
    /// ordinal `record_name`.
    pub fn play_only(&mut self, conditions: &[String], record_name: &str) -> Result<()> {
        conditions.iter().try_for_each(|text| self.query.add_in_play(text, record_name))
    }

    /// Drops the rows that do not have 1 in the job's column `name`.
    pub fn require(&mut self, name: &str) {
        self.query.require(name);
    }

    /// Refuses any input column, for a job whose rows come from no one record.
    pub fn check_no_input_columns(&self) -> Result<()> {
        self.query.locate_inputs(None, &[]).map(drop)
    }

    /// Whether anything depends on the job's column `name`. If not, the job need not compute it.
    pub fn uses(&self, name: &str) -> bool {
        self.query.uses(name)
    }

    /// Whether a condition tests the job's column `name`.
    pub fn tests(&self, name: &str) -> bool {
        !self.query.conditions_on(name).is_empty()
    }

    /// The conditions on the job's column `name`, so that a fast path can test a value before it makes a row.
    pub fn filter_on(&self, name: &str) -> ColumnFilter {
        ColumnFilter(self.query.conditions_on(name).into_iter().cloned().collect())
    }

    /// The only texts with which the job's column `name` can pass, if a condition names them all.
    pub fn only_texts(&self, name: &str) -> Option<impl Iterator<Item = &str>> {
        self.query.conditions_on(name).into_iter().find_map(Condition::only_texts)
    }

    /// The listed values that a row takes from its record's input columns.
    pub fn listed_inputs<'a>(&self, origin: &'a RowOrigin) -> Vec<&'a str> {
        let input = |source: &ValueSource| {
            if let ValueSource::Input(index) = *source { origin.input_text(index) } else { None }
        };
        self.query.listed.iter().filter_map(input).collect()
    }

    /// Whether some rows may not pass.
    pub fn has_filters(&self) -> bool {
        !self.query.conditions.is_empty() || self.query.is_unique()
    }

    /// Whether a row can be tested only after those before it, as under `--unique` or a condition on its ordinal.
    pub fn filters_in_order(&self) -> bool {
        self.query.is_unique() || self.query.tests_or_counts_names()
    }

    /// Whether the run has `--unique`.
    pub fn is_unique(&self) -> bool {
        self.query.is_unique()
    }

    /// Whether each row is listed, tested or counted as it comes. If not, the job need not push its rows.
    pub fn needs_every_row(&self) -> bool {
        self.query.streams_rows || self.has_filters() || !self.query.tallies.is_empty()
    }
}
