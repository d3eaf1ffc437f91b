//! The start of an input, on which a job tries layouts until it finds the one that reads best.

use std::cell::RefCell;

use super::lines::line_start;
use super::{Chunk, Cutter, Fields, Framing, Layout, OverLimit, ReadOptions, Record, Records, Within, count_lines};
use crate::error::{Error, ErrorKind};
use crate::text::excerpt;

/// Detection reads no more records than this.
const RECORDS_READ: usize = 2000;

pub struct Sample<'a> {
    pub text: &'a str,
    /// Whether the sample is the whole input.
    pub complete: bool,
    pub options: &'a ReadOptions,
    guesses: RefCell<Vec<String>>,
    over_limit: RefCell<Option<OverLimit>>,
}

impl<'a> Sample<'a> {
    pub fn new(text: &'a str, complete: bool, options: &'a ReadOptions) -> Self {
        Self { text, complete, options, guesses: RefCell::default(), over_limit: RefCell::default() }
    }

    /// Tells the user of a guess that the sample does not settle. The message names the flag that does.
    pub fn tell(&self, guess: impl Into<String>) {
        self.guesses.borrow_mut().push(guess.into());
    }

    pub fn take_guesses(&self) -> Vec<String> {
        self.guesses.take()
    }

    /// Whether the input holds nothing but blank lines and comments.
    pub fn is_empty(&self) -> bool {
        self.complete && self.first_line(0).is_none()
    }

    /// The offset and text of the first line from `start` that is neither blank nor a comment.
    /// It may be cut short by the sample's end.
    pub fn first_line(&self, start: usize) -> Option<(usize, &'a str)> {
        let (layout, mut fields) = (Layout::new(Framing::Lines, 0), Fields::default());
        let mut records = Records::new(Chunk::from_text(&self.text[start..]), &layout, &mut fields);
        let (offset, length) = match records.read() {
            Ok(record) => record.map(|record| (record.offset, record.text.len()))?,
            Err(over) => (over.offset, self.text.len() - start - over.offset),
        };
        Some((start + offset, &self.text[start + offset..][..length]))
    }

    /// The start of the line after the one that holds `offset`.
    pub fn line_after(&self, offset: usize) -> usize {
        let bytes = self.text.as_bytes();
        super::lines::next_line(bytes, super::lines::line_end(bytes, offset))
    }

    /// A record a line, below a header if `--header` says so or the first line is one of `headers`.
    pub fn lines(&self, headers: &[&str]) -> Layout {
        let mut layout = Layout::new(Framing::Lines, 0);
        if let Some((offset, line)) = self.first_line(0) {
            let name = line.trim_matches([' ', '"', ',', ';', '\t']);
            if self.options.header.unwrap_or_else(|| crate::text::is_one_of(name, headers)) {
                layout.start = self.line_after(offset);
                layout.has_header = true;
                layout.header = crate::text::is_one_of(name, headers).then(|| line.to_owned());
            }
        }
        layout
    }

    /// Calls `visit` with the whole records of the sample under `layout`, and returns their number.
    /// Offsets count from `layout.start`.
    pub fn read(&self, layout: &Layout, visit: impl FnMut(&Record)) -> usize {
        self.read_first(RECORDS_READ, layout, visit)
    }

    pub fn read_first(&self, most: usize, layout: &Layout, mut visit: impl FnMut(&Record)) -> usize {
        let text = &self.text[layout.start..];
        let length = match layout.framing {
            // What follows the array is not records.
            Framing::JsonValues(Within::ArrayUnder(_)) => Cutter::new(layout).whole_records(text.as_bytes()),
            _ if self.complete => text.len(),
            // An unclosed quote must not hide the rest of the sample.
            Framing::Table { .. } => line_start(text.as_bytes(), text.len()),
            _ => Cutter::new(layout).whole_records(text.as_bytes()),
        };
        let mut fields = Fields::default();
        let mut records = Records::new(Chunk::from_text(&text[..length]), layout, &mut fields);
        for count in 0..most {
            match records.read() {
                Ok(Some(record)) => visit(&record),
                Ok(None) => return count,
                Err(over) => {
                    self.over_limit.replace(Some(OverLimit { offset: layout.start + over.offset, ..over }));
                    return count;
                }
            }
        }
        most
    }

    /// The share of the sample's records that pass `test`. 0 if there are none.
    pub fn share(&self, layout: &Layout, mut test: impl FnMut(&Record) -> bool) -> f64 {
        let mut passed = 0;
        let count = self.read_first(200, layout, |record| passed += usize::from(record.flaw.is_none() && test(record)));
        passed as f64 / count.max(1) as f64
    }

    /// Checks that `layout` has a whole record in the sample, or that the input has none.
    pub fn require_a_record(&self, layout: &Layout) -> Result<(), Error> {
        self.over_limit.take();
        if self.read_first(1, layout, |_| {}) > 0 {
            return Ok(());
        }
        match self.over_limit.take() {
            Some(over) => {
                Err(Error::new(ErrorKind::Limit, format!("line {}: {}", self.line_number(over.offset), over.message)))
            }
            None if self.complete => Ok(()),
            None => Err(Error::short_sample()),
        }
    }

    /// The error for an input in which no `noun` can be read, with its first record as the example.
    pub fn nothing_readable(&self, layout: &Layout, noun: &str, fix: &str) -> Error {
        let mut example = String::new();
        self.read_first(1, layout, |record| {
            let line = self.line_number(layout.start + record.offset);
            example = format!(
                " (line {line} is {}{})",
                excerpt(record.text),
                record.flaw.map_or(String::new(), |flaw| format!(": {flaw}"))
            );
        });
        Error::unrecognised(format!("no {noun} can be read{example}; {fix}"))
    }

    pub fn line_number(&self, offset: usize) -> u64 {
        1 + count_lines(&self.text[..offset])
    }
}

/// The most frequent item. Among equals, the one that comes first.
pub fn commonest<T: Clone + Eq + std::hash::Hash>(items: &[T]) -> Option<T> {
    let mut counts = hashbrown::HashMap::new();
    for item in items {
        *counts.entry(item).or_insert(0_usize) += 1;
    }
    items.iter().rev().max_by_key(|item| counts[item]).cloned()
}
