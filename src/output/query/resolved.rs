//! A query with its names looked up: the source of each value that is listed, tested or counted.
//!
//! A name that is not one of the job's columns is taken for a column of the input's. Whether the input has it is known
//! only when that is opened, so such names are collected in a list, and located anew for each layout.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::column::{Access, ColumnType, DeclaredColumn, Heading};
use super::condition::{Condition, ResolvedCondition};
use super::in_play::InPlay;
use super::keys::SeenKeys;
use super::options::{ColumnName, ColumnOwner, Query};
use super::source::{InputLocation, ValueSource};
use super::tally::Tally;
use crate::error::{Error, ErrorKind, Result, stop};
use crate::input::{FILE_COLUMN, Layout, is_from_path};
use crate::text::{excerpt, joined};

/// Goes before the name of an input's column in the output, where that name is taken.
const INPUT_PREFIX: &str = "input_";
/// Goes before the name of a job's column where that is taken, as `count` is in a table of counts.
const JOB_PREFIX: &str = "by_";

/// The columns that one tally counts by.
pub struct TallyColumns {
    /// The columns as the flag or the job named them. The finished tally is found by these.
    pub names: Vec<ColumnName>,
    pub sources: Vec<ValueSource>,
    /// Whether it is one of `Selection::count_apart_by`.
    pub is_counted_apart: bool,
}

/// The part of a selection that does not depend on the type of the job's rows.
pub struct ResolvedQuery {
    job_columns: Vec<DeclaredColumn>,
    /// The input columns that the run asks for, which [`ValueSource::Input`] points into.
    input_columns: Vec<ColumnName>,
    /// The columns of a row of the output. Empty if no rows are listed.
    pub listed: Vec<ValueSource>,
    /// Whether rows are listed as they pass. If not, the job lists those that it picks at the end.
    pub streams_rows: bool,
    pub conditions: Vec<ResolvedCondition>,
    pub in_play: InPlay,
    /// The columns of `--unique`.
    pub unique: Vec<ValueSource>,
    seen_keys: Mutex<SeenKeys>,
    pub tallies: Vec<TallyColumns>,
    /// Where each record is a search of its own, `--unique` starts anew for each. Its columns are then here.
    pub unique_in_search: Vec<ValueSource>,
    /// Whether the listed columns are the keys by which the rows of each search are counted.
    pub counts_searches: bool,
    /// How many of the job's first columns describe a search, and so are the same in all its rows.
    search_columns: usize,
}

/// Building it.
impl ResolvedQuery {
    /// Resolves `--where` and `--unique`.
    pub(super) fn new(job_columns: Vec<DeclaredColumn>, query: &Query) -> Result<Self> {
        let mut resolved = Self {
            job_columns,
            input_columns: Vec::new(),
            listed: Vec::new(),
            streams_rows: false,
            conditions: Vec::new(),
            in_play: InPlay::default(),
            unique: Vec::new(),
            seen_keys: Mutex::default(),
            tallies: Vec::new(),
            unique_in_search: Vec::new(),
            counts_searches: false,
            search_columns: 0,
        };
        for text in &query.conditions {
            resolved.add_condition(text)?;
        }
        for name in &query.unique {
            let source = resolved.resolve(ColumnName::new(name, "--unique"));
            resolved.unique.push(source);
        }
        Ok(resolved)
    }

    fn add_condition(&mut self, text: &str) -> Result<()> {
        let job_names = self.job_column_names();
        let refuse = |why: String| {
            Error::usage(format!("the condition {} {why}; the job's columns are: {job_names}", excerpt(text)))
        };
        let condition = Condition::parse(text).map_err(refuse)?;
        let source = self.resolve(ColumnName::new(&condition.column, "--where"));
        condition.check(self.heading(source).kind).map_err(refuse)?;
        self.conditions.push(ResolvedCondition { source, condition });
        Ok(())
    }

    /// Adds a condition of `--in-play`. Its column is the input's, unless it is `record_name`.
    pub(super) fn add_in_play(&mut self, text: &str, record_name: &str) -> Result<()> {
        let condition =
            Condition::parse(text).map_err(|why| Error::usage(format!("--in-play {} {why}", excerpt(text))))?;
        let source = if condition.column == record_name {
            ValueSource::RecordName
        } else {
            self.resolve(ColumnName::input(&condition.column, "--in-play"))
        };
        self.in_play.conditions.push(ResolvedCondition { source, condition });
        Ok(())
    }

    /// Adds the condition that the job's column `name` is 1.
    pub(super) fn require(&mut self, name: &str) {
        let condition = Condition::parse(&format!("{name}=1")).expect("the condition is well formed");
        let source = self.resolve(ColumnName::own(name));
        self.conditions.push(ResolvedCondition { source, condition });
    }

    /// Resolves `--select` and `--keep`.
    pub(super) fn list(&mut self, query: &Query) -> Result<()> {
        for (index, name) in query.select.iter().enumerate() {
            if query.select[..index].iter().any(|earlier| earlier.trim() == name.trim()) {
                stop!(Usage, "--select names the column {} twice", excerpt(name));
            }
            let source = self.resolve(ColumnName::new(name, "--select"));
            self.listed.push(source);
        }
        if query.select.is_empty() {
            let by_default = (0..self.job_columns.len()).filter(|&index| self.job_columns[index].is_listed);
            self.listed = by_default.map(|index| self.job_source(index)).collect();
        }
        for name in &query.keep {
            let is_optional =
                self.job_columns.iter().any(|column| column.heading.name == name.trim() && !column.is_listed);
            // To keep a column that is listed anyway can only mean the input's.
            let name = if is_optional { ColumnName::new(name, "--keep") } else { ColumnName::input(name, "--keep") };
            let source = self.resolve(name);
            self.listed.push(source);
        }
        Ok(())
    }

    /// Lists the rows of each search, or else its counts. The job's first column names the search.
    pub(super) fn list_searches(&mut self, query: &Query, search_columns: usize) -> Result<()> {
        self.search_columns = search_columns;
        self.streams_rows = true;
        self.unique_in_search = std::mem::take(&mut self.unique);
        self.counts_searches = query.summary || !query.by.is_empty();
        if !self.counts_searches {
            return self.list(query);
        }
        self.listed.push(ValueSource::Job(0));
        for name in ColumnName::all_by(&query.by) {
            let source = self.resolve(name);
            if source != ValueSource::Job(0) {
                self.listed.push(source);
            }
        }
        Ok(())
    }

    /// Adds a tally, unless there is one by these names.
    pub(super) fn count_by(&mut self, names: Vec<ColumnName>, is_counted_apart: bool) {
        if self.tallies.iter().all(|tally| tally.names != names) {
            let sources = names.iter().map(|name| self.resolve(name.clone())).collect();
            self.tallies.push(TallyColumns { names, sources, is_counted_apart });
        }
    }

    /// The job's column that `name` means. If it means none, it is added to the input columns that are asked for.
    fn resolve(&mut self, name: ColumnName) -> ValueSource {
        if let Some(index) = self.job_column_index(&name.name) {
            let means_job_column = match name.owner {
                ColumnOwner::Job => true,
                ColumnOwner::Either => self.job_columns[index].access == Access::Anyone,
                ColumnOwner::Input | ColumnOwner::FoundByJob => false,
            };
            if means_job_column {
                return self.job_source(index);
            }
        }
        self.input_columns.push(name);
        ValueSource::Input(self.input_columns.len() - 1)
    }

    pub fn job_column_index(&self, name: &str) -> Option<usize> {
        self.job_columns.iter().position(|column| column.heading.name == name)
    }

    pub fn job_column_name(&self, index: usize) -> &str {
        &self.job_columns[index].heading.name
    }

    fn job_source(&self, index: usize) -> ValueSource {
        if self.job_columns[index].heading.kind == ColumnType::RecordName {
            ValueSource::RecordName
        } else {
            ValueSource::Job(index)
        }
    }

    fn job_source_named(&self, name: &str) -> Option<ValueSource> {
        self.job_column_index(name).map(|index| self.job_source(index))
    }

    /// The job's column that stands in if the input has none of this name.
    fn stand_in(&self, name: &ColumnName) -> Option<usize> {
        if name.owner == ColumnOwner::Input {
            return None;
        }
        self.job_column_index(&name.name).filter(|&index| self.job_columns[index].access == Access::UnlessInInput)
    }

    /// The names of the job's columns that a flag may use, for a message.
    fn job_column_names(&self) -> String {
        let visible =
            self.job_columns.iter().filter(|column| matches!(column.access, Access::Anyone | Access::UnlessInInput));
        joined(visible.map(|column| &column.heading.name), ", ")
    }
}

/// What the run needs.
impl ResolvedQuery {
    /// Whether anything depends on the job's column `name`, or may if an input lacks a column of that name.
    pub(super) fn uses(&self, name: &str) -> bool {
        self.job_source_named(name).is_some_and(|source| self.sources().any(|used| used == source))
            || self.input_columns.iter().any(|input| input.name == name && self.stand_in(input).is_some())
    }

    /// The conditions on the job's column `name`.
    pub(super) fn conditions_on(&self, name: &str) -> Vec<&Condition> {
        let wanted = self.job_source_named(name);
        self.conditions.iter().filter(|test| Some(test.source) == wanted).map(|test| &test.condition).collect()
    }

    #[inline]
    pub fn is_unique(&self) -> bool {
        !self.unique.is_empty()
    }

    /// The keys that `--unique` has met. Only the thread whose turn it is asks for them.
    #[inline]
    pub fn seen_keys(&self) -> MutexGuard<'_, SeenKeys> {
        self.seen_keys.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub fn describes_search(&self, source: ValueSource) -> bool {
        matches!(source, ValueSource::Job(column) if column < self.search_columns)
    }

    #[inline]
    pub fn has_one_count_per_search(&self) -> bool {
        self.counts_searches && self.listed.iter().all(|&source| self.describes_search(source))
    }

    /// Whether what becomes of a row depends on the chunks before its own.
    pub fn needs_order(&self) -> bool {
        self.streams_rows || self.is_unique() || self.tests_or_counts_names()
    }

    /// Whether a condition, `--unique` or a tally uses the names of the records.
    #[inline]
    pub fn tests_or_counts_names(&self) -> bool {
        self.tested_or_counted().any(|source| source == ValueSource::RecordName)
    }

    /// Every use of a column. A source comes once for each use.
    pub fn sources(&self) -> impl Iterator<Item = ValueSource> {
        self.listed
            .iter()
            .chain(&self.unique_in_search)
            .chain(self.in_play.sources())
            .copied()
            .chain(self.tested_or_counted())
    }

    #[inline]
    fn tested_or_counted(&self) -> impl Iterator<Item = ValueSource> {
        let tested = self.conditions.iter().map(|test| &test.source).chain(&self.unique);
        let counted = self.tallies.iter().flat_map(|tally| &tally.sources);
        tested.chain(counted).copied()
    }
}

/// Input columns and headings.
impl ResolvedQuery {
    /// Finds each input column that the run asks for. Without a layout, the rows come from no one record.
    /// `found` has the name and the position of each column that the job has found.
    pub fn locate_inputs(&self, layout: Option<&Layout>, found: &[(&str, usize)]) -> Result<Vec<InputLocation>> {
        let locate = |column: &ColumnName| {
            if column.owner == ColumnOwner::FoundByJob {
                let &(_, at) = found.iter().find(|(name, _)| *name == column.name).expect("the job has found it");
                return Ok(if is_from_path(at) { InputLocation::Path(at) } else { InputLocation::Column(at) });
            }
            let in_input = layout.and_then(|layout| locate_in(layout, &column.name));
            let stand_in = self.stand_in(column).map(InputLocation::StandIn);
            in_input.or(stand_in).ok_or_else(|| self.unknown_column(column, layout))
        };
        self.input_columns.iter().map(locate).collect()
    }

    fn unknown_column(&self, column: &ColumnName, layout: Option<&Layout>) -> Error {
        let name = excerpt(&column.name);
        if let Some(index) = self.job_column_index(&column.name)
            && let Access::WithFlag(flag) = self.job_columns[index].access
        {
            return Error::new(
                ErrorKind::UnknownColumn,
                format!("{} names the column {name}, which needs {flag}", column.flag),
            );
        }
        let job_names = self.job_column_names();
        let known = match layout {
            None => format!("these rows come from no one record, and have only: {job_names}"),
            Some(layout) if column.owner == ColumnOwner::Input => layout.describe_columns(),
            Some(layout) => format!("{}; the job adds: {job_names}, file", layout.describe_columns()),
        };
        let message = format!("{} names the column {name}, but {known}", column.flag);
        Error::new(ErrorKind::UnknownColumn, message)
    }

    /// What the output calls each input column. One that was asked for by its position gets its name from `layout`.
    pub fn input_names(&self, layout: Option<&Layout>, locations: &[InputLocation]) -> Vec<String> {
        let name = |(asked, location): (&ColumnName, &InputLocation)| match (layout, location) {
            (Some(layout), &InputLocation::Column(column)) if asked.name.parse::<usize>().is_ok() => {
                layout.column_name(column)
            }
            _ => asked.name.clone(),
        };
        self.input_columns.iter().zip(locations).map(name).collect()
    }

    /// The headings of `sources`. One whose name is `reserved`, or is taken by an earlier one, gets a prefix.
    ///
    /// `input_names` come from [`Self::input_names`]. If there are none, input columns are called as they were asked
    /// for.
    pub fn headings(&self, sources: &[ValueSource], input_names: &[String], reserved: &[&str]) -> Vec<Heading> {
        let mut headings: Vec<Heading> = Vec::new();
        for &source in sources {
            let mut heading = self.heading(source);
            let mut prefix = JOB_PREFIX;
            if let ValueSource::Input(index) = source {
                prefix = INPUT_PREFIX;
                if let Some(name) = input_names.get(index) {
                    heading.name.clone_from(name);
                }
            }
            while reserved.contains(&heading.name.as_str()) || headings.iter().any(|other| other.name == heading.name) {
                heading.name.insert_str(0, prefix);
            }
            headings.push(heading);
        }
        headings
    }

    /// The headings of the listed rows, for an input with these names and `locations`.
    pub fn listed_headings(&self, input_names: &[String], locations: &[InputLocation]) -> Vec<Heading> {
        let sources: Vec<_> = self.listed.iter().map(|source| source.with_stand_in(locations)).collect();
        if !self.counts_searches {
            return self.headings(&sources, input_names, &[]);
        }
        let mut headings = Tally::headings_after(&self.headings(&sources, input_names, &Tally::ADDED_COLUMNS));
        if self.has_one_count_per_search() {
            // A search's share of the whole is not known while the searches are streamed.
            headings.pop();
        }
        headings
    }

    fn heading(&self, source: ValueSource) -> Heading {
        match source {
            ValueSource::RecordName => {
                let column = self.job_columns.iter().find(|column| column.heading.kind == ColumnType::RecordName);
                column.unwrap_or(&self.job_columns[0]).heading.clone()
            }
            ValueSource::Job(index) => self.job_columns[index].heading.clone(),
            ValueSource::Input(index) => Heading::new(&self.input_columns[index].name, ColumnType::Text),
        }
    }
}

/// Where an input with this layout has the column `name`, which may carry the prefix `input_`.
fn locate_in(layout: &Layout, name: &str) -> Option<InputLocation> {
    if name == "file" && layout.columns.iter().all(|column| column != name) {
        return Some(InputLocation::Path(FILE_COLUMN));
    }
    if let Some(column) = layout.find_column(name).or_else(|| layout.find_column(name.strip_prefix(INPUT_PREFIX)?)) {
        return Some(InputLocation::Column(column));
    }
    let name = name.strip_prefix(INPUT_PREFIX).unwrap_or(name);
    match layout.named_word {
        Some((known, word)) if known.eq_ignore_ascii_case(name) => Some(InputLocation::Word(word)),
        _ => layout.folder_columns.find(name).map(InputLocation::Path),
    }
}
