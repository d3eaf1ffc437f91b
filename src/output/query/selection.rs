//! A query resolved against a job's columns: where each value that is listed, tested or counted comes from.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::column::{Access, Column, Getter, Heading, Type};
use super::condition::{Condition, Filter};
use super::keys::Seen;
use super::options::{ColumnName, Query};
use crate::error::{Error, ErrorKind, Result, stop};
use crate::input::Layout;
use crate::text::{excerpt, joined};

/// What an input column is called in the output where its own name is taken.
const INPUT_PREFIX: &str = "input_";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// The record's id or ordinal.
    Name,
    /// An index into the job's columns.
    Job(usize),
    /// An index into `Selection::inputs`.
    Input(usize),
}

/// Where one input has a column that was asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputColumn {
    At(usize),
    FileName,
    /// The input has none, so the name means this column of the job's.
    Job(usize),
}

impl Source {
    /// The same, unless it is an input column for which one of the job's stands in.
    #[inline(always)]
    pub fn resolve(self, located: &[InputColumn]) -> Self {
        match self {
            Self::Input(index) => {
                if let Some(&InputColumn::Job(own)) = located.get(index) {
                    Self::Job(own)
                } else {
                    self
                }
            }
            _ => self,
        }
    }
}

pub struct Selection<R> {
    pub getters: Vec<Getter<R>>,
    headings: Vec<Heading>,
    access: Vec<Access>,
    inputs: Vec<ColumnName>,
    /// Empty if no rows are listed.
    pub listed: Vec<Source>,
    pub conditions: Vec<(Source, Condition)>,
    pub unique: Vec<Source>,
    seen: Mutex<Seen>,
    pub tallies: Vec<Vec<Source>>,
    pub tally_names: Vec<Vec<ColumnName>>,
    /// Whether rows are listed as they pass. If not, the job lists those that it picks at the end.
    pub streams_rows: bool,
}

impl<R> Selection<R> {
    /// Filters by the query, and as yet neither lists nor counts.
    pub fn new(columns: &[Column<R>], query: &Query) -> Result<Self> {
        let mut selection = Self {
            getters: columns.iter().map(|column| column.get).collect(),
            headings: columns.iter().map(|column| column.heading.clone()).collect(),
            access: columns.iter().map(|column| column.access).collect(),
            inputs: Vec::new(),
            listed: Vec::new(),
            conditions: Vec::new(),
            unique: Vec::new(),
            seen: Mutex::default(),
            tallies: Vec::new(),
            tally_names: Vec::new(),
            streams_rows: false,
        };
        query.conditions.iter().try_for_each(|text| selection.add_condition(text))?;
        selection.unique = query.unique.iter().map(|name| selection.find(ColumnName::new(name, "--unique"))).collect();
        Ok(selection)
    }

    fn add_condition(&mut self, text: &str) -> Result<()> {
        let outputs = self.output_names();
        let refuse = |why: String| {
            Error::usage(format!("the condition {} {why}; the job's columns are: {outputs}", excerpt(text)))
        };
        let condition = Condition::parse(text).map_err(refuse)?;
        let source = self.find(ColumnName::new(&condition.column, "--where"));
        condition.check(self.heading(source).kind).map_err(refuse)?;
        self.conditions.push((source, condition));
        Ok(())
    }

    /// Lists the columns of `--select`, or else the usual ones and those of `--keep`.
    pub fn list(&mut self, columns: &[Column<R>], query: &Query, streams_rows: bool) -> Result<()> {
        self.streams_rows = streams_rows;
        for (index, name) in query.select.iter().enumerate() {
            if query.select[..index].iter().any(|earlier| earlier.trim() == name.trim()) {
                stop!(Usage, "--select names the column {} twice", excerpt(name));
            }
            let source = self.find(ColumnName::new(name, "--select"));
            self.listed.push(source);
        }
        if query.select.is_empty() {
            let usual = (0..columns.len()).filter(|&index| columns[index].is_listed);
            self.listed = usual.map(|index| self.output_source(index)).collect();
        }
        for name in &query.keep {
            // To keep a column that is listed anyway can only mean the input's.
            let is_optional = columns.iter().any(|column| column.heading.name == name.trim() && !column.is_listed);
            let source = self.find(ColumnName { is_input: !is_optional, ..ColumnName::new(name, "--keep") });
            self.listed.push(source);
        }
        Ok(())
    }

    pub fn count_by(&mut self, names: Vec<ColumnName>) {
        if !self.tally_names.contains(&names) {
            let sources = names.iter().map(|name| self.find(name.clone())).collect();
            self.tallies.push(sources);
            self.tally_names.push(names);
        }
    }

    fn output_source(&self, index: usize) -> Source {
        if self.headings[index].kind == Type::Name { Source::Name } else { Source::Job(index) }
    }

    fn output_named(&self, name: &str) -> Option<Source> {
        self.index_of(name).map(|index| self.output_source(index))
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        self.headings.iter().position(|heading| heading.name == name)
    }

    /// The job's column that stands in if the input lacks one of this name.
    fn stand_in(&self, name: &ColumnName) -> Option<usize> {
        self.index_of(&name.name).filter(|&index| !name.is_input && self.access[index] == Access::UnlessInInput)
    }

    /// Drops the rows that do not have 1 in the job's own column `name`.
    pub fn require(&mut self, name: &str) {
        let condition = Condition::parse(&format!("{name}=1")).expect("the condition is well formed");
        let source = self.find(ColumnName::own(name));
        self.conditions.push((source, condition));
    }

    fn find(&mut self, name: ColumnName) -> Source {
        let is_meant = |&index: &usize| name.is_own || (!name.is_input && self.access[index] == Access::Anyone);
        self.index_of(&name.name).filter(is_meant).map(|index| self.output_source(index)).unwrap_or_else(|| {
            self.inputs.push(name);
            Source::Input(self.inputs.len() - 1)
        })
    }

    /// Whether anything depends on the output column `name`. If not, a job need not compute it.
    pub fn uses(&self, name: &str) -> bool {
        self.output_named(name).is_some_and(|source| self.sources().any(|used| used == source))
            || self.inputs.iter().any(|input| input.name == name && self.stand_in(input).is_some())
    }

    /// Whether a condition tests the output column `name`.
    pub fn tests(&self, name: &str) -> bool {
        self.conditions_on(name).next().is_some()
    }

    /// The conditions on the output column `name`, for a kernel to test a value before it makes a row.
    pub fn filter_on(&self, name: &str) -> Filter {
        Filter(self.conditions_on(name).cloned().collect())
    }

    /// The only texts with which the output column `name` can pass, if a condition names them all.
    pub fn only_texts(&self, name: &str) -> Option<impl Iterator<Item = &str>> {
        self.conditions_on(name).find_map(Condition::only_texts)
    }

    fn conditions_on(&self, name: &str) -> impl Iterator<Item = &Condition> + use<'_, R> {
        let wanted = self.output_named(name);
        self.conditions.iter().filter(move |(source, _)| Some(*source) == wanted).map(|(_, condition)| condition)
    }

    /// Whether some rows may not pass.
    pub fn filters(&self) -> bool {
        !self.conditions.is_empty() || self.is_unique()
    }

    pub fn is_unique(&self) -> bool {
        !self.unique.is_empty()
    }

    /// The keys that `--unique` has met. Only the thread whose turn it is asks for them.
    pub fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether a row may have to wait for the rows before it.
    pub fn needs_order(&self) -> bool {
        self.streams_rows || self.is_unique() || self.tested_or_counted().any(|source| source == Source::Name)
    }

    /// Whether anything is made of each row as it comes.
    pub fn needs_every_row(&self) -> bool {
        self.streams_rows || self.filters() || !self.tallies.is_empty()
    }

    /// Every use of a column.
    pub fn sources(&self) -> impl Iterator<Item = Source> {
        self.listed.iter().copied().chain(self.tested_or_counted())
    }

    pub fn tested_or_counted(&self) -> impl Iterator<Item = Source> {
        let tested = self.conditions.iter().map(|(source, _)| source).chain(&self.unique);
        tested.chain(self.tallies.iter().flatten()).copied()
    }

    /// Finds the input columns that were asked for. Without a layout, the rows come from no one record.
    pub fn locate(&self, layout: Option<&Layout>) -> Result<Vec<InputColumn>> {
        let locate = |column: &ColumnName| {
            let (name, layout) = (column.name.as_str(), layout?);
            if name == "file" && !layout.columns.contains(&column.name) {
                return Some(InputColumn::FileName);
            }
            layout.find(name).or_else(|| layout.find(name.strip_prefix(INPUT_PREFIX)?)).map(InputColumn::At)
        };
        let or_of_job = |column| locate(column).or(self.stand_in(column).map(InputColumn::Job));
        self.inputs.iter().map(|column| or_of_job(column).ok_or_else(|| self.unknown(column, layout))).collect()
    }

    fn unknown(&self, column: &ColumnName, layout: Option<&Layout>) -> Error {
        let outputs = self.output_names();
        let known = match layout {
            None => format!("these rows come from no one record, and have only: {outputs}"),
            Some(layout) if column.is_input => layout.describe_columns(),
            Some(layout) => format!("{}; the job adds: {outputs}, file", layout.describe_columns()),
        };
        let message = format!("{} names the column {}, but {known}", column.flag, excerpt(&column.name));
        Error::new(ErrorKind::UnknownColumn, message)
    }

    fn output_names(&self) -> String {
        let open = self.headings.iter().zip(&self.access).filter(|(_, access)| **access != Access::OnlyTheJob);
        joined(open.map(|(heading, _)| &heading.name), ", ")
    }

    /// Gives the columns that were asked for by position the names that `layout` has for them.
    pub fn input_names(&self, layout: Option<&Layout>, located: &[InputColumn]) -> Vec<String> {
        let name = |(asked, located): (&ColumnName, &InputColumn)| match (layout, located) {
            (Some(layout), &InputColumn::At(column)) if asked.name.parse::<usize>().is_ok() => {
                layout.column_name(column)
            }
            _ => asked.name.clone(),
        };
        self.inputs.iter().zip(located).map(name).collect()
    }

    fn heading(&self, source: Source) -> Heading {
        match source {
            Source::Name => {
                self.headings.iter().find(|own| own.kind == Type::Name).unwrap_or(&self.headings[0]).clone()
            }
            Source::Job(index) => self.headings[index].clone(),
            Source::Input(index) => Heading::new(&self.inputs[index].name, Type::Text),
        }
    }

    /// The headings of `sources`. One whose name is taken or `reserved` gets a prefix.
    pub fn headings(&self, sources: &[Source], input_names: &[String], reserved: &[&str]) -> Vec<Heading> {
        let mut headings: Vec<Heading> = Vec::new();
        for &source in sources {
            let (mut heading, mut prefix) = (self.heading(source), "by_");
            if let Source::Input(index) = source {
                (heading.name, prefix) = (input_names.get(index).cloned().unwrap_or(heading.name), INPUT_PREFIX);
            }
            while reserved.contains(&&*heading.name) || headings.iter().any(|other| other.name == heading.name) {
                heading.name.insert_str(0, prefix);
            }
            headings.push(heading);
        }
        headings
    }
}
