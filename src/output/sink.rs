//! Where a job puts what it has judged. One worker owns it, and [`Output`](super::Output) empties it
//! after each chunk.
//!
//! A kernel can describe each possible outcome once, as a class, and then report only class
//! numbers. That makes counting a record one increment.

use super::counts::Counts;
use super::problems::{Detail, Problem};
use super::rows::Rows;
use super::sheet::Name;
use super::{Binding, Value, View};
use crate::input::Record;

pub struct Sink<'a> {
    pub(super) binding: &'a Binding,
    pub(super) records: u64,
    pub(super) rows: Rows,
    pub(super) tallies: Vec<Counts>,
    /// Keys that hold an ordinal: the tally, the record's place in the chunk, and the key.
    pub(super) pending_keys: Vec<(usize, u64, Vec<u8>)>,
    pub(super) problems: Vec<Problem>,
    pub(super) problem_count: u64,
    detail: Detail,
    class_counts: Vec<u64>,
    /// Each class's key in each tally.
    class_keys: Vec<Vec<u8>>,
    key: Vec<u8>,
    joined_id: String,
}

impl<'a> Sink<'a> {
    pub const MOST_CLASSES: usize = 60_000;

    pub fn new(binding: &'a Binding) -> Self {
        Self {
            binding,
            records: 0,
            rows: Rows::default(),
            tallies: (0..binding.sheet.tally_count()).map(|_| Counts::default()).collect(),
            pending_keys: Vec::new(),
            problems: Vec::new(),
            problem_count: 0,
            detail: Detail::FirstFew,
            class_counts: Vec::new(),
            class_keys: Vec::new(),
            key: Vec::new(),
            joined_id: String::new(),
        }
    }

    pub fn binding(&self) -> &'a Binding {
        self.binding
    }

    /// How many records of this chunk have been judged.
    pub fn records(&self) -> u64 {
        self.records
    }

    pub fn lists_rows(&self) -> bool {
        self.binding.sheet.view == View::Rows
    }

    /// Adds a record, with a value for each of the job's columns after the name.
    #[inline]
    pub fn push(&mut self, record: &Record, values: &[Value]) {
        self.push_named(record, None, values);
    }

    /// The same, for a record whose id the job found by itself.
    pub fn push_named(&mut self, record: &Record, id: Option<&str>, values: &[Value]) {
        let (binding, sheet) = (self.binding, &self.binding.sheet);
        let id = id.or_else(|| binding.id(record, &mut self.joined_id));
        let (name, input) = (id.map_or(Name::Pending, Name::Id), |request| binding.input(record, request));
        if sheet.view == View::Rows {
            self.rows.push(id.is_none(), |out| sheet.write_row(name, values, input, out));
        }
        for (tally, counts) in self.tallies.iter_mut().enumerate() {
            self.key.clear();
            sheet.write_key(tally, name, values, input, &mut self.key);
            if id.is_none() && sheet.counts_by_name(tally) {
                self.pending_keys.push((tally, self.records, self.key.clone()));
            } else {
                counts.add(&self.key, 1);
            }
        }
        self.records += 1;
    }

    /// Counts records that give neither a row nor a key here.
    #[inline]
    pub fn pass(&mut self, records: usize) {
        self.records += records as u64;
    }

    /// Whether classes may stand for records. They may not if the output needs a record's own text.
    pub fn takes_classes(&self) -> bool {
        self.binding.is_anonymous()
    }

    pub fn class_count(&self) -> usize {
        self.class_counts.len()
    }

    /// Describes the next class. They are numbered from 0, and last as long as the sink.
    pub fn define_class(&mut self, values: &[Value]) {
        let (sheet, file) = (&self.binding.sheet, |_| self.binding.file.as_str());
        if sheet.view == View::Rows {
            self.rows.define_class(|out| sheet.write_row(Name::Pending, values, file, out));
        }
        for tally in 0..self.tallies.len() {
            let mut key = Vec::new();
            sheet.write_key(tally, Name::Pending, values, file, &mut key);
            self.class_keys.push(key);
        }
        self.class_counts.push(0);
    }

    /// Adds a record of each of these classes.
    #[inline]
    pub fn push_classes(&mut self, classes: &[u16]) {
        if self.lists_rows() {
            self.rows.push_classes(classes);
        }
        if !self.tallies.is_empty() {
            let counts = &mut self.class_counts[..];
            for &class in classes {
                counts[usize::from(class)] += 1;
            }
        }
        self.records += classes.len() as u64;
    }

    /// Notes a problem of the record that is pushed next. `message` is called only if it will be shown.
    #[inline]
    pub fn problem(&mut self, record: &Record, code: &'static str, message: impl FnOnce() -> String) {
        self.problem_count += 1;
        if self.explains_problems() {
            let text = if self.detail == Detail::All { record.text.to_owned() } else { String::new() };
            self.problems.push(Problem { offset: record.offset, row: self.rows.len(), code, message: message(), text });
        }
    }

    /// Whether the next problem needs a message. If not, `count_problems` will do.
    #[inline]
    pub fn explains_problems(&self) -> bool {
        self.detail.wants_more(self.problems.len())
    }

    pub fn count_problems(&mut self, count: usize) {
        self.problem_count += count as u64;
    }

    /// Numbers this chunk's rows from `first`. With `strict`, they end before the first problem.
    pub fn render(&mut self, first: u64, strict: bool) {
        if let Some(problem) = self.problems.first().filter(|_| strict) {
            self.rows.truncate(problem.row);
        }
        self.key.clear();
        self.binding.sheet.encoder.open_cell(0, &mut self.key);
        if self.rows.len() > 0 {
            self.rows.render(first, &self.key);
        }
    }

    pub(super) fn start_chunk(&mut self, detail: Detail) {
        self.rows.clear();
        self.pending_keys.clear();
        self.problems.clear();
        (self.records, self.problem_count, self.detail) = (0, 0, detail);
    }

    pub(super) fn tally_classes(&mut self) {
        let keys = self.class_keys.chunks(self.tallies.len().max(1));
        for (keys, count) in keys.zip(&mut self.class_counts).filter(|(_, count)| **count > 0) {
            for (counts, key) in self.tallies.iter_mut().zip(keys) {
                counts.add(key, (*count).into());
            }
            *count = 0;
        }
    }
}
