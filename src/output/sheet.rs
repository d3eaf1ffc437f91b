//! Which cells a record gives: the columns of its row and of each key that it is counted under.

use std::borrow::Cow;

use super::counts::{END_OF_CELL, unguarded};
use super::encode::Encoder;
use super::{Column, Kind, Value};
use crate::error::{Result, stop};
use crate::input::{Layout, Record};
use crate::text::{excerpt, joined};

/// Stands in a key for an ordinal that is not known yet. UTF-8 never has this byte.
pub const ORDINAL_MARK: u8 = 0xFE;

/// What goes to standard output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum View {
    Rows,
    /// Rows that the command picks at the end.
    ChosenRows,
    /// The first of the tallies.
    Counts,
    /// A table that the command computes at the end.
    Computed,
}

impl View {
    pub fn has_rows(self) -> bool {
        matches!(self, Self::Rows | Self::ChosenRows)
    }
}

/// A column that a flag or a command asks for.
#[derive(Clone)]
pub struct Request {
    pub name: String,
    pub flag: &'static str,
    /// Whether an input column wins over an output column of the same name.
    pub prefers_input: bool,
}

impl Request {
    pub fn outputs(names: &[&str]) -> Vec<Self> {
        names.iter().map(|name| Self::by(name)).collect()
    }

    pub fn by(name: &str) -> Self {
        Self { name: name.trim().to_owned(), flag: "--by", prefers_input: false }
    }

    pub fn input(name: &str, flag: &'static str) -> Self {
        Self { flag, prefers_input: true, ..Self::by(name) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pick {
    Name,
    /// An index into the job's values.
    Output(usize),
    /// An index into `Sheet::requests`.
    Input(usize),
}

#[derive(Clone, Copy)]
pub enum Name<'a> {
    Id(&'a str),
    Ordinal(u64),
    /// An ordinal, once the chunks before this one have been counted.
    Pending,
}

#[derive(Clone)]
pub struct Sheet {
    pub encoder: Encoder,
    pub view: View,
    pub columns: Vec<Column>,
    requests: Vec<Request>,
    listing: Vec<Pick>,
    tallies: Vec<Vec<Pick>>,
}

impl Sheet {
    pub fn new(
        encoder: Encoder,
        view: View,
        columns: Vec<Column>,
        keep: &[String],
        tallies: Vec<Vec<Request>>,
    ) -> Self {
        let mut sheet = Self { encoder, view, columns, requests: Vec::new(), listing: Vec::new(), tallies: Vec::new() };
        if view.has_rows() {
            sheet.listing = (0..sheet.columns.len())
                .filter(|&index| sheet.columns[index].listed)
                .map(|index| sheet.pick_output(index))
                .collect();
            for name in keep {
                let is_hidden = sheet.columns.iter().any(|column| column.name == name.trim() && !column.listed);
                let pick = sheet.pick(Request { prefers_input: !is_hidden, ..Request::input(name, "--keep") });
                sheet.listing.push(pick);
            }
        }
        sheet.tallies =
            tallies.into_iter().map(|keys| keys.into_iter().map(|request| sheet.pick(request)).collect()).collect();
        sheet.encoder.set_columns(&sheet.listed_columns());
        sheet
    }

    fn pick_output(&self, index: usize) -> Pick {
        index.checked_sub(usize::from(self.columns[0].kind == Kind::Name)).map_or(Pick::Name, Pick::Output)
    }

    fn pick(&mut self, request: Request) -> Pick {
        match self.columns.iter().position(|column| column.name == request.name) {
            Some(index) if !request.prefers_input => self.pick_output(index),
            _ => {
                self.requests.push(request);
                Pick::Input(self.requests.len() - 1)
            }
        }
    }

    /// The columns of `picks`. An input column whose name is taken gets the prefix `input_`.
    fn describe(&self, picks: &[Pick], reserved: &[&str]) -> Vec<Column> {
        let offset = usize::from(self.columns[0].kind == Kind::Name);
        let mut columns: Vec<Column> = Vec::new();
        for pick in picks {
            let mut column = match *pick {
                Pick::Name => self.columns[0].clone(),
                Pick::Output(index) => self.columns[index + offset].clone(),
                Pick::Input(index) => Column::new(self.requests[index].name.clone(), Kind::Text),
            };
            while reserved.contains(&&*column.name) || columns.iter().any(|other| other.name == column.name) {
                let prefix = if matches!(pick, Pick::Input(_)) { "input" } else { "by" };
                column.name = Cow::Owned(format!("{prefix}_{}", column.name));
            }
            columns.push(column);
        }
        columns
    }

    pub fn listed_columns(&self) -> Vec<Column> {
        self.describe(&self.listing, &[])
    }

    pub fn key_columns(&self, tally: usize) -> Vec<Column> {
        self.describe(&self.tallies[tally], &["count", "share"])
    }

    pub fn tally_count(&self) -> usize {
        self.tallies.len()
    }

    /// Whether anything is written or counted that depends on the output column `name`.
    pub fn uses(&self, name: &str) -> bool {
        let pick = self.columns.iter().position(|column| column.name == name).map(|index| self.pick_output(index));
        self.listing.iter().chain(self.tallies.iter().flatten()).any(|used| Some(*used) == pick)
    }

    pub fn counts_by_name(&self, tally: usize) -> bool {
        self.tallies[tally].contains(&Pick::Name)
    }

    /// Finds the requested columns in one input. The first input also lends its names to columns
    /// that were asked for by position.
    pub fn bind(&mut self, layout: &Layout, file: &str, is_first: bool) -> Result<Binding> {
        let mut sources = Vec::new();
        for request in &mut self.requests {
            let is_file = request.name == "file" && !layout.columns.contains(&request.name);
            let column = layout.find(&request.name).filter(|_| !is_file);
            if column.is_none() && !is_file {
                let (flag, name) = (request.flag, excerpt(&request.name));
                let outputs = joined(self.columns.iter().map(|column| &column.name), ", ");
                let also = if request.prefers_input {
                    String::new()
                } else {
                    format!("; it can also count by {outputs} or file")
                };
                stop!("{flag} names the column {name}, but {}{also}", layout.describe_columns());
            }
            sources.push(column);
        }
        let mut named = self.clone();
        for (request, column) in named.requests.iter_mut().zip(&sources) {
            if let Some(column) = column.filter(|_| request.name.parse::<usize>().is_ok()) {
                request.name = layout.column_name(column);
            }
        }
        if is_first {
            named.encoder.set_columns(&named.listed_columns());
            *self = named;
        }
        Ok(Binding { sheet: self.clone(), sources, id: layout.id.clone(), file: file.to_owned() })
    }

    pub fn bind_computed(&self) -> Result<Binding> {
        if let Some(Request { name, flag, .. }) = self.requests.first() {
            let outputs = joined(self.columns.iter().map(|column| &column.name), ", ");
            stop!(
                "{flag} names the column {}, but these rows come from no one record, and have only: {outputs}",
                excerpt(name)
            );
        }
        Ok(Binding { sheet: self.clone(), sources: Vec::new(), id: Vec::new(), file: String::new() })
    }

    /// Appends a row. With a pending name, it starts after the name.
    #[inline]
    pub fn write_row<'a>(
        &self,
        name: Name<'a>,
        values: &[Value<'a>],
        input: impl Fn(usize) -> &'a str,
        out: &mut Vec<u8>,
    ) {
        for (index, pick) in self.listing.iter().enumerate() {
            if let Some(value) = value_of(*pick, name, values, &input) {
                self.encoder.cell(index, value, out);
            }
        }
        self.encoder.end_row(out);
    }

    #[inline]
    pub fn write_key<'a>(
        &self,
        tally: usize,
        name: Name<'a>,
        values: &[Value<'a>],
        input: impl Fn(usize) -> &'a str,
        out: &mut Vec<u8>,
    ) {
        for pick in &self.tallies[tally] {
            match value_of(*pick, name, values, &input) {
                // `=x` and `'=x` would be written alike, so they are one group.
                Some(Value::Text(text)) if self.encoder.guards_formulas() => {
                    out.extend_from_slice(unguarded(text).as_bytes())
                }
                Some(value) => value.write_plain(out),
                None => out.push(ORDINAL_MARK),
            }
            out.push(END_OF_CELL);
        }
    }
}

#[inline]
fn value_of<'a>(
    pick: Pick,
    name: Name<'a>,
    values: &[Value<'a>],
    input: impl Fn(usize) -> &'a str,
) -> Option<Value<'a>> {
    match (pick, name) {
        (Pick::Output(index), _) => Some(values[index]),
        (Pick::Input(index), _) => Some(Value::Text(input(index))),
        (Pick::Name, Name::Id(id)) => Some(Value::Text(id)),
        (Pick::Name, Name::Ordinal(ordinal)) => Some(Value::Number(ordinal.into())),
        (Pick::Name, Name::Pending) => None,
    }
}

/// A sheet tied to the columns of one input.
pub struct Binding {
    pub(super) sheet: Sheet,
    /// For each request, its column, or `None` for the file's name.
    sources: Vec<Option<usize>>,
    id: Vec<usize>,
    pub(super) file: String,
}

/// What a row takes from its record, for a row that is written after its chunk is gone.
#[derive(Clone, Default)]
pub struct Origin {
    pub id: Option<String>,
    pub ordinal: u64,
    pub inputs: Vec<String>,
}

impl Origin {
    /// The record's id, else its ordinal.
    pub fn name(&self) -> Value<'_> {
        self.id.as_deref().map_or(Value::Number(self.ordinal.into()), Value::Text)
    }
}

impl Binding {
    #[inline]
    pub(super) fn input<'a>(&'a self, record: &Record<'a>, request: usize) -> &'a str {
        self.sources[request].map_or(&self.file, |column| record.field(column))
    }

    /// The record's id, if it has one. An id of several columns is joined with `_` in `room`.
    #[inline]
    pub fn id<'a>(&self, record: &Record<'a>, room: &'a mut String) -> Option<&'a str> {
        match self.id[..] {
            [] => None,
            [column] => Some(record.field(column)).filter(|id| !id.is_empty()),
            _ => {
                room.clear();
                for &column in &self.id {
                    room.extend([record.field(column), "_"]);
                }
                Some(&room[..room.len() - 1])
            }
        }
    }

    pub fn origin(&self, record: &Record, id: Option<&str>, ordinal: u64) -> Origin {
        let inputs = (0..self.sources.len()).map(|request| self.input(record, request).to_owned()).collect();
        Origin { id: id.map(str::to_owned), ordinal, inputs }
    }

    /// Whether records with equal values give equal output, their ordinals aside.
    pub(super) fn is_anonymous(&self) -> bool {
        let by_name = (0..self.sheet.tally_count()).any(|tally| self.sheet.counts_by_name(tally));
        !by_name && self.sources.iter().all(Option::is_none) && (self.id.is_empty() || self.sheet.view != View::Rows)
    }
}
