//! The in-order end of a run. It takes the workers' sinks one after another, and hands their rows to
//! the listing, their problems to the log, and their counts to the run's own.

use super::accumulator::{Accumulator, Lookup, is_first, meets_conditions};
use super::listing::{BATCH_ROWS, Listing};
use super::problems::{ChunkProblem, ProblemLog};
use super::query::binding::{Binding, Origin};
use super::query::column::Heading;
use super::query::selection::{InputColumn, Selection, Source};
use super::query::tally::{Tallies, Tally};
use super::sink::{Sink, WORKER_GROUPS};
use super::value::Value;
use crate::error::{Error, Result, stop};
use crate::input::{Layout, Place};
use crate::text::excerpt;

/// What a run that came to its end has read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// All records, whether or not their rows passed the filters.
    pub records: u64,
    /// The records that had a problem, and the bad inputs.
    pub problems: u64,
    /// The inputs, among several, that could not be read, or not to their end.
    pub bad_inputs: u64,
    pub(crate) kernel_records: u64,
}

pub struct Collector<'a, R> {
    selection: &'a Selection<R>,
    listing: Listing<'a>,
    problems: ProblemLog<'a>,
    /// The counts so far, and the rows that were made in order and are not written yet.
    accumulator: Accumulator,
    /// What the first input calls the input columns. `None` until there is one.
    input_names: Option<Vec<String>>,
    /// Where the first input has them.
    first_inputs: Vec<InputColumn>,
    totals: Totals,
    /// The records that were read before the ordinals started again, if they did.
    records_read: Option<u64>,
}

impl<'a, R> Collector<'a, R> {
    pub fn new(selection: &'a Selection<R>, listing: Listing<'a>, problems: ProblemLog<'a>) -> Self {
        Self {
            selection,
            listing,
            problems,
            accumulator: Accumulator::new(selection, selection.headings(&selection.listed, &[], &[]).into()),
            input_names: None,
            first_inputs: Vec::new(),
            totals: Totals::default(),
            records_read: None,
        }
    }

    /// Finds the columns that the run takes from an input, or without one, checks that it takes none.
    pub fn bind(&mut self, layout: Option<&Layout>) -> Result<Binding> {
        let inputs = self.selection.locate(layout)?;
        if self.input_names.is_none() {
            self.first_inputs.clone_from(&inputs);
            self.input_names = Some(self.selection.input_names(layout, &inputs));
            self.accumulator = Accumulator::new(self.selection, self.headings(&self.selection.listed, &[]).into());
        }
        let differs =
            |&index: &usize| Source::Input(index).resolve(&inputs) != Source::Input(index).resolve(&self.first_inputs);
        if let Some(index) = (0..inputs.len()).find(differs) {
            let name = excerpt(&self.input_names.as_deref().unwrap_or_default()[index]);
            stop!(
                UnknownColumn,
                "only some inputs have a column {name}, and in the others that name means the job's own; run them apart"
            );
        }
        Ok(Binding {
            inputs,
            id: layout.map_or(Vec::new(), |layout| layout.id.clone()),
            file: String::new(),
            place: Place::default(),
            is_one_of_many: false,
        })
    }

    fn headings(&self, sources: &[Source], reserved: &[&str]) -> Vec<Heading> {
        let sources: Vec<Source> = sources.iter().map(|source| source.resolve(&self.first_inputs)).collect();
        self.selection.headings(&sources, self.input_names.as_deref().unwrap_or_default(), reserved)
    }

    pub fn new_sink<'s>(&self, binding: &'s Binding) -> Sink<'s, R>
    where
        'a: 's,
    {
        let mut sink =
            Sink::new(self.selection, binding, self.accumulator.rows.headings().into(), self.listing.writer());
        sink.problems.is_strict = self.problems.strict;
        self.restart(&mut sink);
        sink
    }

    /// Whether the run only counts, so that its chunks can be judged in any order.
    pub fn only_counts(&self) -> bool {
        !self.selection.needs_order()
    }

    /// Readies a sink for its next chunk.
    pub fn restart(&self, sink: &mut Sink<R>) {
        sink.start_chunk(self.records(), self.problems.to_explain());
    }

    /// The ordinal of the last record that was committed.
    pub fn records(&self) -> u64 {
        self.totals.records - self.records_read.unwrap_or(0)
    }

    /// Starts the ordinals again, for rows that are not the records that were read.
    pub fn restart_ordinals(&mut self) {
        self.records_read = Some(self.totals.records);
    }

    /// Takes the results of the next chunk, whose `text` starts at `line`.
    pub fn commit(&mut self, sink: &mut Sink<R>, text: &str, line: u64) -> Result<()> {
        if sink.accumulator.rows.len() > 0 {
            self.listing.write_encoded(&sink.accumulator.rows, &sink.encoded)?;
            self.accumulator.has_rows = true;
        }
        self.problems.total += sink.problems.count;
        self.problems.add(std::mem::take(&mut sink.problems.explained), sink.binding().place(), text, line)?;
        self.totals.records += sink.records();
        self.totals.kernel_records += sink.kernel_records;
        self.absorb(sink, WORKER_GROUPS)
    }

    /// Takes the problems of a chunk that could only be found in input order.
    pub fn add_problems(&mut self, found: Vec<ChunkProblem>, binding: &Binding, text: &str, line: u64) -> Result<()> {
        self.problems.total += found.len() as u64;
        self.problems.add(found, &binding.place, text, line)
    }

    /// Takes the reason why one of several inputs cannot be read from `line` on.
    pub fn add_bad_input(&mut self, name: &str, line: u64, error: &Error) -> Result<()> {
        let message = error.to_string();
        let message = message.strip_prefix(&format!("{name}: ")).unwrap_or(&message).to_owned();
        let problem = ChunkProblem { offset: 0, place: 0, code: "unreadable", message, text: String::new() };
        (self.problems.total, self.totals.bad_inputs) = (self.problems.total + 1, self.totals.bad_inputs + 1);
        self.problems.add(vec![problem], &Place::of_text(name), "", line)
    }

    /// Whether the output depends on the ids of the records.
    pub fn uses_names(&self) -> bool {
        self.selection.sources().any(|source| source == Source::Name)
    }

    /// Takes the counts of a worker that is done.
    pub fn retire(&mut self, sink: &mut Sink<R>) -> Result<()> {
        sink.count_classes();
        self.accumulator.has_rows |= sink.accumulator.has_rows;
        self.absorb(sink, 0)
    }

    fn absorb(&mut self, sink: &mut Sink<R>, least_groups: usize) -> Result<()> {
        for (total, part) in self.accumulator.tallies.iter_mut().zip(&mut sink.accumulator.tallies) {
            if part.len() >= least_groups {
                total.absorb(part);
            }
            total.check_limits()?;
        }
        Ok(())
    }

    /// Adds a row that can only be made in input order, and tells whether it passed. A run that counts
    /// and lists nothing may let it stand for `count` rows.
    pub fn add_row(&mut self, origin: &Origin, row: &R, count: u128) -> Result<bool> {
        let (selection, value) = (self.selection, lookup(self.selection, origin, row));
        if !meets_conditions(selection, value) || !is_first(selection, &mut selection.seen(), value) {
            return Ok(false);
        }
        selection.seen().check_limit()?;
        self.accumulator.count(selection, value, count);
        self.accumulator.tallies.iter().try_for_each(|counts| counts.check_limits())?;
        if selection.streams_rows {
            self.list_picked(origin, row)?;
        }
        Ok(true)
    }

    /// Lists a row that has passed already.
    pub fn list_picked(&mut self, origin: &Origin, row: &R) -> Result<()> {
        let (rows, value) = (&mut self.accumulator.rows, lookup(self.selection, origin, row));
        rows.push(self.selection.listed.iter().filter_map(|&source| value(source)));
        if rows.len() == BATCH_ROWS {
            self.listing.write(rows)?;
            rows.clear();
        }
        Ok(())
    }

    /// Ends the records. What is left is to write the tables that are made from the counts.
    pub fn finish(mut self) -> Result<Collected<'a>> {
        if !self.selection.listed.is_empty() {
            self.listing.write(&self.accumulator.rows)?;
        }
        let counts = std::mem::take(&mut self.accumulator.tallies);
        let tallies = (self.selection.tallies.iter().zip(counts))
            .map(|(sources, counts)| Tally::new(self.headings(sources, &["count", "share"]), counts));
        let tallies = Tallies(self.selection.tally_names.iter().cloned().zip(tallies).collect());
        let records = self.records_read.unwrap_or(self.totals.records);
        let totals = Totals { records, problems: self.problems.total, ..self.totals };
        self.problems.finish()?;
        let dropped_every_row = !self.accumulator.has_rows && !self.selection.conditions.is_empty();
        Ok(Collected { listing: self.listing, tallies, totals, dropped_every_row })
    }
}

pub struct Collected<'a> {
    pub listing: Listing<'a>,
    pub tallies: Tallies,
    pub totals: Totals,
    /// Whether there are conditions, and no row met them.
    pub dropped_every_row: bool,
}

fn lookup<'v, R>(selection: &'v Selection<R>, origin: &'v Origin, row: &'v R) -> impl Lookup<'v> {
    move |source| {
        Some(match source {
            Source::Job(index) => selection.getters[index](row),
            Source::Input(index) => Value::Text(&origin.inputs[index]),
            Source::Name => origin.name(),
        })
    }
}
