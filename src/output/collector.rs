//! Where the results of all workers come together in input order.

use super::accumulator::Accumulator;
use super::listing::{BATCH_ROWS, Listing};
use super::lookup::{Lookup, job_values, meets_conditions, origin_lookup, passes_unique};
use super::problems::{ChunkProblem, EarlierReading, ProblemLog};
use super::query::binding::{Binding, RowOrigin};
use super::query::column::{Getter, Heading};
use super::query::resolved::ResolvedQuery;
use super::query::selection::Selection;
use super::query::source::{InputLocation, ValueSource};
use super::query::tally::{Tallies, Tally};
use super::sink::{MAX_WORKER_GROUPS, Sink, SinkState};
use super::totals::Totals;
use super::value::Value;
use crate::error::{Error, Result, stop};
use crate::input::{InputPlace, Layout};
use crate::text::excerpt;

/// Gathers the results of one run, for a job whose rows are of type `R`. One thread at a time uses it.
///
/// The engine [`bind`](Self::bind)s each layout, and makes a [`new_sink`](Self::new_sink) for each worker. It then
/// [`commit`](Self::commit)s the chunks in input order: their rows go to the listing, and their problems to the log.
/// When a worker is done, [`retire`](Self::retire) adds its counts to those of the run.
///
/// A job meets the collector if it has rows that no worker can make alone, such as a repeated card or a set of
/// anagrams. It gives those to [`add_row`](Self::add_row), which filters, lists and counts them as a sink would.
pub struct Collector<'a, R> {
    getters: &'a [Getter<R>],
    /// All that does not depend on `R`, and so is compiled once and not for each job.
    state: CollectorState<'a>,
}

/// What is left of a collector when the records have ended.
pub struct Collected<'a> {
    /// The main output, which is still open for a table.
    pub listing: Listing<'a>,
    pub tallies: Tallies,
    pub totals: Totals,
    /// Whether there are conditions, and no row met them.
    pub dropped_every_row: bool,
}

impl<'a, R> Collector<'a, R> {
    pub fn new(selection: &'a Selection<R>, listing: Listing<'a>, problems: ProblemLog<'a>) -> Self {
        Self { getters: &selection.getters, state: CollectorState::new(&selection.query, listing, problems) }
    }

    /// Finds the columns that the run takes from inputs with this layout. Without one, checks that it takes none.
    pub fn bind(&mut self, layout: Option<&Layout>, found: &[(&str, usize)]) -> Result<Binding> {
        self.state.bind(layout, found)
    }

    /// Keeps the input columns where they have been found. The rows of any further inputs take them from a
    /// [`RowOrigin`] of the earlier ones, whose records count only if they had problems.
    pub fn keep_input_columns(&mut self) {
        if self.state.problems.total == 0 {
            self.state.totals = Totals::default();
        }
        self.state.keeps_input_columns = true;
    }

    /// Whether a sink must know the ordinal of each record as it comes, which holds only if there is one worker.
    pub fn needs_one_worker(&self) -> bool {
        self.state.query.in_play.sources().any(|&source| source == ValueSource::RecordName)
    }

    pub fn in_play_notice(&self) -> Option<String> {
        self.state.query.in_play.notice()
    }

    /// Whether a record's id and input columns meet the conditions, whatever its rows hold.
    pub fn origin_may_pass(&self, origin: &RowOrigin) -> bool {
        let row = origin_lookup(|_| Value::Empty, origin);
        meets_conditions(self.state.query, |source| if let ValueSource::Job(_) = source { None } else { row(source) })
    }

    /// Says that the job has told the user why rows were dropped, so that no other cause is suggested.
    pub fn mark_drops_explained(&mut self) {
        self.state.accumulator.has_rows = true;
    }

    /// Ends a collector that has only read what another job needs first.
    pub fn into_earlier_reading(self) -> EarlierReading {
        self.state.problems.into_earlier_reading(self.state.totals)
    }

    /// A sink that is ready for its first chunk.
    pub fn new_sink<'s>(&self, binding: &'s Binding) -> Sink<'s, R>
    where
        'a: 's,
    {
        Sink::new(self.getters, self.state.new_sink(binding))
    }

    /// Readies a sink for its next chunk.
    pub fn restart(&self, sink: &mut Sink<R>) {
        self.state.restart(&mut sink.state);
    }

    /// Whether the run only counts, so that its chunks can be processed in any order.
    pub fn only_counts(&self) -> bool {
        !self.state.query.needs_order()
    }

    /// Whether the output depends on the ids of the records.
    pub fn uses_ids(&self) -> bool {
        self.state.uses_ids()
    }

    /// The ordinal of the last record that was committed.
    pub fn records(&self) -> u64 {
        self.state.last_ordinal()
    }

    /// Starts the ordinals again, for a second pass whose rows are not the records that were read.
    pub fn restart_ordinals(&mut self) {
        self.state.records_before_restart = Some(self.state.totals.records);
    }

    /// Takes the results of the next chunk, whose `text` starts at `line`.
    pub fn commit(&mut self, sink: &mut Sink<R>, text: &str, line: u64) -> Result<()> {
        self.state.commit(&mut sink.state, text, line)
    }

    /// Takes the counts of a worker that is done.
    pub fn retire(&mut self, sink: &mut Sink<R>) -> Result<()> {
        sink.tally_verdicts();
        self.state.retire(&mut sink.state)
    }

    /// Takes those problems of a chunk that could only be found in input order. Its `text` starts at `line`.
    pub fn add_problems(&mut self, found: Vec<ChunkProblem>, binding: &Binding, text: &str, line: u64) -> Result<()> {
        self.state.problems.total += found.len() as u64;
        self.state.problems.report(found, binding.place(), text, line)
    }

    /// Reports why one of several inputs cannot be read from `line` on.
    pub fn add_bad_input(&mut self, name: &str, line: u64, error: &Error) -> Result<()> {
        self.state.add_bad_input(name, line, error)
    }

    /// Adds a row that can only be made in input order, and returns whether it passed. A run that counts and lists
    /// nothing may let it stand for `count` rows.
    pub fn add_row(&mut self, origin: &RowOrigin, row: &R, count: u128) -> Result<bool> {
        self.state.add_row(origin_lookup(job_values(self.getters, row), origin), count)
    }

    /// Lists a row that has passed the filters already, and that the job has picked.
    pub fn list_picked(&mut self, origin: &RowOrigin, row: &R) -> Result<()> {
        self.state.list(origin_lookup(job_values(self.getters, row), origin))
    }

    /// Ends the records. What is left is to write the tables that are made from the counts.
    pub fn finish(self) -> Result<Collected<'a>> {
        self.state.finish()
    }
}

/// The part of a collector that does not depend on the type of the job's rows.
struct CollectorState<'a> {
    query: &'a ResolvedQuery,
    listing: Listing<'a>,
    problems: ProblemLog<'a>,
    /// The counts so far, and the rows that were made in order and are not written yet.
    accumulator: Accumulator,
    /// Whether any layout has been bound. The first settles the headings of the output.
    is_bound: bool,
    /// What the first layout calls the input columns that the run asks for.
    input_names: Vec<String>,
    /// Where the first layout has them.
    first_locations: Vec<InputLocation>,
    /// See [`Collector::keep_input_columns`].
    keeps_input_columns: bool,
    /// Whether the first layout has an id.
    has_ids: bool,
    totals: Totals,
    /// The records that were read before the ordinals started again, if they did.
    records_before_restart: Option<u64>,
}

impl<'a> CollectorState<'a> {
    fn new(query: &'a ResolvedQuery, listing: Listing<'a>, problems: ProblemLog<'a>) -> Self {
        Self {
            query,
            listing,
            problems,
            accumulator: Accumulator::new(query, query.listed_headings(&[], &[]).into()),
            is_bound: false,
            input_names: Vec::new(),
            first_locations: Vec::new(),
            keeps_input_columns: false,
            has_ids: false,
            totals: Totals::default(),
            records_before_restart: None,
        }
    }

    fn bind(&mut self, layout: Option<&Layout>, found: &[(&str, usize)]) -> Result<Binding> {
        if self.keeps_input_columns {
            return Ok(Binding::new(Vec::new(), Vec::new()));
        }
        let locations = self.query.locate_inputs(layout, found)?;
        if !self.is_bound {
            self.is_bound = true;
            self.has_ids = layout.is_some_and(|layout| !layout.id.is_empty());
            self.first_locations.clone_from(&locations);
            self.input_names = self.query.input_names(layout, &locations);
            let headings = self.with_ids(self.query.listed_headings(&self.input_names, &locations));
            self.accumulator = Accumulator::new(self.query, headings.into());
        }
        self.check_stand_ins(&locations)?;
        let id_columns = layout.map_or(Vec::new(), |layout| layout.id.clone());
        Ok(Binding::new(locations, id_columns))
    }

    /// Refuses a name that means a column of the input's under one layout, and the job's under another.
    fn check_stand_ins(&self, locations: &[InputLocation]) -> Result<()> {
        for (index, name) in self.input_names.iter().enumerate() {
            let source = ValueSource::Input(index);
            if source.with_stand_in(locations) != source.with_stand_in(&self.first_locations) {
                let name = excerpt(name);
                stop!(
                    UnknownColumn,
                    "only some inputs have a column {name}, and in the others that name means the job's own; run them apart"
                );
            }
        }
        Ok(())
    }

    /// The headings of `sources` under the first layout. None of them gets a `reserved` name.
    fn headings(&self, sources: &[ValueSource], reserved: &[&str]) -> Vec<Heading> {
        let sources: Vec<_> = sources.iter().map(|source| source.with_stand_in(&self.first_locations)).collect();
        self.with_ids(self.query.headings(&sources, &self.input_names, reserved))
    }

    fn with_ids(&self, headings: Vec<Heading>) -> Vec<Heading> {
        headings.into_iter().map(|heading| Heading { has_ids: self.has_ids, ..heading }).collect()
    }

    fn new_sink<'s>(&self, binding: &'s Binding) -> SinkState<'s>
    where
        'a: 's,
    {
        let headings = self.accumulator.rows.headings().into();
        let mut sink = SinkState::new(self.query, binding, headings, self.listing.writer());
        sink.problems.is_strict = self.problems.is_strict;
        self.restart(&mut sink);
        sink
    }

    fn restart(&self, sink: &mut SinkState) {
        sink.start_chunk(self.last_ordinal(), self.problems.explanations_wanted());
    }

    fn uses_ids(&self) -> bool {
        self.query.sources().any(|source| source == ValueSource::RecordName)
    }

    fn last_ordinal(&self) -> u64 {
        self.totals.records - self.records_before_restart.unwrap_or(0)
    }

    fn commit(&mut self, sink: &mut SinkState, text: &str, line: u64) -> Result<()> {
        if sink.accumulator.rows.len() > 0 {
            self.listing.write_encoded(&sink.accumulator.rows, &sink.encoded)?;
            self.accumulator.has_rows = true;
        }
        self.problems.total += sink.problems.count;
        self.problems.report(std::mem::take(&mut sink.problems.explained), sink.binding.place(), text, line)?;
        self.totals.records += sink.records;
        self.totals.kernel_records += sink.kernel_records;
        self.absorb_counts(sink, MAX_WORKER_GROUPS)
    }

    fn retire(&mut self, sink: &mut SinkState) -> Result<()> {
        self.accumulator.has_rows |= sink.accumulator.has_rows;
        self.absorb_counts(sink, 0)
    }

    /// Takes over the sink's counts for each tally in which it has at least `min_groups` groups.
    fn absorb_counts(&mut self, sink: &mut SinkState, min_groups: usize) -> Result<()> {
        for (of_run, of_sink) in self.accumulator.counts.iter_mut().zip(&mut sink.accumulator.counts) {
            if of_sink.len() >= min_groups {
                of_run.absorb(of_sink);
            }
            of_run.check_limits()?;
        }
        Ok(())
    }

    fn add_bad_input(&mut self, name: &str, line: u64, error: &Error) -> Result<()> {
        let message = error.to_string();
        // A problem shows the name of its input by itself.
        let message = message.strip_prefix(&format!("{name}: ")).unwrap_or(&message).to_owned();
        let problem = ChunkProblem { offset: 0, record_index: 0, code: "unreadable", message, text: String::new() };
        self.problems.total += 1;
        self.totals.bad_inputs += 1;
        self.problems.report(vec![problem], &InputPlace::of_text(name), "", line)
    }

    fn add_row<'v>(&mut self, row: impl Lookup<'v>, count: u128) -> Result<bool> {
        let query = self.query;
        if !meets_conditions(query, row) || !passes_unique(query, &mut query.seen_keys(), row) {
            return Ok(false);
        }
        query.seen_keys().check_limit()?;
        self.accumulator.count(query, row, count);
        for counts in &self.accumulator.counts {
            counts.check_limits()?;
        }
        if query.streams_rows {
            self.list(row)?;
        }
        Ok(true)
    }

    fn list<'v>(&mut self, row: impl Lookup<'v>) -> Result<()> {
        let rows = &mut self.accumulator.rows;
        rows.push(self.query.listed.iter().copied().filter_map(row));
        if rows.len() == BATCH_ROWS {
            self.listing.encode_and_write(rows)?;
            rows.clear();
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Collected<'a>> {
        // Even with no rows left to write, this gives a listing its header.
        if !self.query.listed.is_empty() {
            self.listing.encode_and_write(&self.accumulator.rows)?;
        }
        let tallies = self.take_tallies();
        let records = self.records_before_restart.unwrap_or(self.totals.records);
        let totals = self.problems.with_earlier(Totals { records, ..self.totals });
        self.problems.finish()?;
        let dropped_every_row = !self.accumulator.has_rows && !self.query.conditions.is_empty();
        Ok(Collected { listing: self.listing, tallies, totals, dropped_every_row })
    }

    /// Sorts the counts into tallies.
    fn take_tallies(&mut self) -> Tallies {
        let mut tallies = Vec::new();
        for (columns, counts) in self.query.tallies.iter().zip(std::mem::take(&mut self.accumulator.counts)) {
            let key_headings = self.headings(&columns.sources, &Tally::ADDED_COLUMNS);
            tallies.push((columns.names.clone(), Tally::new(key_headings, counts)));
        }
        Tallies(tallies)
    }
}
