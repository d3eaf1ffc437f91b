//! Records as named columns of values. A subject fills a frame, and any container that suits it writes it.

use serde_json::Value;

use crate::draw::Draw;
use crate::text::{self, plain};
use crate::{bystanders, extras, json, tables};

pub type Row = Vec<Value>;

#[derive(Clone)]
pub struct Frame {
    pub names: Vec<String>,
    /// The rows of each record. Most layouts have one.
    pub records: Vec<Vec<Row>>,
    /// The ids in the first column, if it has them.
    pub ids: Option<Vec<Value>>,
    /// Only the names tell what the columns are, as with a ply, a row and a column that are all small numbers.
    pub needs_names: bool,
    /// A row is any number of small numbers, so that an index before them could be one of them.
    pub is_open_ended: bool,
    /// Any line of text is a record, so a title can stand only above the names.
    pub title_is_a_record: bool,
}

/// The files of one input.
pub struct Written {
    pub container: &'static str,
    pub files: Vec<String>,
    /// The ids, if the files say that they are ids.
    pub ids: Option<Vec<Value>>,
}

pub fn numbered(prefix: &str, count: usize) -> Vec<String> {
    (1..=count).map(|number| format!("{prefix}{number}")).collect()
}

impl Frame {
    pub fn of_records(names: impl IntoIterator<Item = impl ToString>, records: Vec<Vec<Row>>) -> Self {
        let names = names.into_iter().map(|name| name.to_string()).collect();
        Self { names, records, ids: None, needs_names: false, is_open_ended: false, title_is_a_record: false }
    }

    pub fn of_rows(names: impl IntoIterator<Item = impl ToString>, rows: impl IntoIterator<Item = Row>) -> Self {
        Self::of_records(names, rows.into_iter().map(|row| vec![row]).collect())
    }

    pub fn of_column(name: &str, values: impl IntoIterator<Item = Value>) -> Self {
        Self::of_rows([name], values.into_iter().map(|value| vec![value]))
    }

    /// Adds a column with a value for each record.
    pub fn insert(&mut self, at: usize, name: &str, values: impl IntoIterator<Item = Value>) {
        self.names.insert(at, name.to_owned());
        for (rows, value) in self.records.iter_mut().zip(values) {
            rows.iter_mut().for_each(|row| row.insert(at, value.clone()));
        }
    }

    pub fn push(&mut self, name: &str, values: impl IntoIterator<Item = Value>) {
        self.insert(self.names.len(), name, values);
    }

    pub fn identify(&mut self, name: &str, ids: Vec<Value>) {
        self.insert(0, name, ids.clone());
        self.ids = Some(ids);
    }

    pub fn maybe_identify(&mut self, draw: &mut Draw, names: &[&str]) {
        if draw.sometimes(2, "id column") {
            self.identify(draw.pick(names), draw.ids());
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = &Value> {
        self.records.iter().flatten().flatten()
    }

    pub fn has_a_row_per_record(&self) -> bool {
        self.records.iter().all(|rows| rows.len() == 1)
    }

    /// Whether an unnamed number may lead each row. In a lone `1,5,9`, nothing tells an index from a move.
    pub fn shows_an_index(&self, draw: &Draw) -> bool {
        !self.is_open_ended || draw.per_file > 1
    }

    pub fn may_lose_names(&self, draw: &Draw) -> bool {
        let has_numeric_ids = self.ids.as_ref().is_some_and(|ids| ids[0].is_number());
        !self.needs_names && (!has_numeric_ids || self.shows_an_index(draw))
    }

    /// Spells the rows of each file.
    pub fn files(&self, draw: &Draw, spell: impl Fn(&[&Row]) -> String) -> Vec<String> {
        self.records.chunks(draw.per_file).map(|records| spell(&records.iter().flatten().collect::<Vec<_>>())).collect()
    }

    pub fn written(&self, container: &'static str, files: Vec<String>, has_names: bool) -> Written {
        Written { container, files, ids: if has_names { self.ids.clone() } else { None } }
    }

    /// `plural` is what JSON would call a list of these records.
    pub fn write(&self, draw: &mut Draw, plural: &str) -> Written {
        if self.names.len() == 1 && !self.needs_names && draw.one_in(3) {
            let lines = self.cells().map(plain).collect();
            return text::lines(draw, lines, !self.title_is_a_record);
        }
        if draw.has_extras {
            extras::extended(draw, self).write_as_it_is(draw, plural)
        } else if draw.sometimes(4, "bystanders") {
            bystanders::beside(draw, self).write_as_it_is(draw, plural)
        } else {
            self.write_as_it_is(draw, plural)
        }
    }

    pub fn write_as_it_is(&self, draw: &mut Draw, plural: &str) -> Written {
        if draw.below(5) < 3 { tables::write(draw, self) } else { json::write(draw, self, plural) }
    }
}
