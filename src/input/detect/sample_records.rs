//! The first records of one or more inputs under one layout, for a subject to try readings on.

use std::cell::RefCell;
use std::ops::Range;

use super::proposal::Proposal;
use super::sample::Sample;
use crate::error::Result;
use crate::input::chunk::Chunk;
use crate::input::formats::json;
use crate::input::layout::{FILE_COLUMN, Framing, Layout, Split};
use crate::input::limits::COLUMN_LIMIT;
use crate::input::options::ReadOptions;
use crate::input::record::{Fields, Record};
use crate::input::records::{OverLimit, Records};
use crate::text::whole_number;

/// Detection reads no more records than this.
pub const RECORDS_READ: usize = 2000;
/// A share of the records is taken from this many.
const RECORDS_SHARED: usize = 100;
const MAX_KEYS: usize = 1024;

/// One way to read an input.
#[derive(Clone)]
pub struct Candidate<W> {
    pub layout: Layout,
    pub schema: W,
    /// Whether a flag or a column's name says that the data is here. Such a reading beats any that is guessed.
    pub(super) is_named: bool,
    /// Whether the flags leave no other, so that it holds even if nothing can be read.
    pub(super) is_pinned: bool,
    /// How many unusual choices it makes. Each must be paid for by a better fit.
    pub(super) surprises: u8,
    /// Whether it is worth a word only if it fits as well as the winner.
    pub(super) is_rare: bool,
    pub(super) notices: Vec<String>,
}

impl<W> Candidate<W> {
    pub fn named(self, is_named: bool) -> Self {
        Self { is_named, ..self }
    }

    pub fn pinned(self, is_pinned: bool) -> Self {
        Self { is_pinned, ..self }
    }

    pub fn unusual(self, is_unusual: bool) -> Self {
        Self { surprises: self.surprises + u8::from(is_unusual), ..self }
    }

    pub fn is_named(&self) -> bool {
        self.is_named
    }

    pub fn rare(self, is_rare: bool) -> Self {
        Self { is_rare: self.is_rare || is_rare, ..self.unusual(is_rare) }
    }

    /// Adds what the user must hear if this reading wins.
    pub fn with_notices(mut self, notices: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.notices.extend(notices.into_iter().map(Into::into));
        self
    }

    /// The same with another way.
    pub fn with<V>(&self, schema: V) -> Candidate<V> {
        let Self { layout, notices, is_named, is_pinned, surprises, is_rare, .. } = self;
        let (layout, notices) = (layout.clone(), notices.clone());
        Candidate {
            layout,
            schema,
            is_named: *is_named,
            is_pinned: *is_pinned,
            surprises: *surprises,
            is_rare: *is_rare,
            notices,
        }
    }
}

/// One input of a trial.
#[derive(Clone, Copy)]
pub struct ProposedInput<'a> {
    pub sample: &'a Sample,
    pub proposal: &'a Proposal,
    /// What the subject's files have above their records.
    pub preamble: &'a str,
}

struct Part<'a> {
    proposed: ProposedInput<'a>,
    text: &'a str,
    fields: Fields,
    records: Vec<Range<usize>>,
    over_limit: Option<OverLimit>,
}

pub struct SampleRecords<'a> {
    pub layout: Layout,
    pub options: &'a ReadOptions,
    id_names: &'a [&'a str],
    most_records: usize,
    parts: Vec<Part<'a>>,
    notices: RefCell<Vec<String>>,
}

impl<'a> SampleRecords<'a> {
    /// There is at least one entrant. Without a `layout`, the columns are those that the entrants have.
    pub(super) fn new(
        proposed_inputs: &[ProposedInput<'a>],
        layout: Option<Layout>,
        options: &'a ReadOptions,
        id_names: &'a [&'a str],
    ) -> Self {
        Self::of_first(RECORDS_READ, proposed_inputs, layout, options, id_names)
    }

    /// The same with about this many `records`.
    pub(super) fn of_first(
        records: usize,
        proposed_inputs: &[ProposedInput<'a>],
        layout: Option<Layout>,
        options: &'a ReadOptions,
        id_names: &'a [&'a str],
    ) -> Self {
        let most = records.div_ceil(proposed_inputs.len()).max(20);
        let texts: Vec<&str> =
            proposed_inputs.iter().map(|proposed| proposed.proposal.records_in(proposed.sample)).collect();
        let layout = layout.unwrap_or_else(|| with_columns(proposed_inputs, &texts, most));
        let part = |(&proposed, text): (&ProposedInput<'a>, &'a str)| {
            let (mut fields, mut records) = (Fields::default(), Vec::new());
            let own_layout = (proposed.proposal.layout.framing != layout.framing)
                .then(|| Layout { framing: proposed.proposal.layout.framing, ..layout.clone() });
            let mut reader = Records::new(Chunk::from_text(text), own_layout.as_ref().unwrap_or(&layout), &mut fields);
            let over_limit = loop {
                match reader.keep_record(usize::MAX) {
                    Ok(Some(rows)) if records.len() < most && (rows.start < 10 * most) => records.push(rows),
                    // The sample's end may have cut the last group short.
                    Ok(None) if layout.grouped && !proposed.sample.is_complete && records.len() > 1 => {
                        break records.pop().and(None);
                    }
                    read => break read.err(),
                }
            };
            Part { proposed, text, fields, records, over_limit }
        };
        let parts = proposed_inputs.iter().zip(texts).map(part).collect();
        Self { layout, options, id_names, most_records: records, parts, notices: RefCell::default() }
    }

    /// The same records under a layout that has been changed, as by grouping its rows.
    pub fn under(&self, layout: &Layout) -> Self {
        let proposed_inputs: Vec<_> = self.parts.iter().map(|part| part.proposed).collect();
        Self::of_first(self.most_records, &proposed_inputs, Some(layout.clone()), self.options, self.id_names)
    }

    pub fn records(&self) -> impl Iterator<Item = Record<'_>> + Clone {
        self.parts.iter().flat_map(|part| self.records_of(part))
    }

    fn records_of<'t>(&'t self, part: &'t Part) -> impl Iterator<Item = Record<'t>> + Clone {
        part.records.iter().map(|rows| match self.layout.grouped {
            true => part.fields.group(part.text, rows.clone()),
            false => part.fields.row(part.text, rows.start),
        })
    }

    pub fn count(&self) -> usize {
        self.parts.iter().map(|part| part.records.len()).sum()
    }

    /// The records of the first input.
    pub fn first_count(&self) -> usize {
        self.parts[0].records.len()
    }

    /// Whether the samples are the whole of their inputs.
    pub fn is_complete(&self) -> bool {
        self.parts.iter().all(|part| part.proposed.sample.is_complete)
    }

    /// Whether the inputs are judged sooner than a kernel is set up.
    pub fn is_small(&self) -> bool {
        self.is_complete() && self.parts.iter().map(|part| part.text.len()).sum::<usize>() < 64 << 10
    }

    /// The text of the first input's records.
    pub fn text(&self) -> &'a str {
        self.parts[0].text
    }

    /// Whether the header's names are in quotes, as R writes them.
    pub fn has_quoted_header(&self) -> bool {
        let ProposedInput { sample, proposal, .. } = self.parts[0].proposed;
        self.layout.has_header && sample.lines(proposal.title.end).next().is_some_and(|(_, line)| line.starts_with('"'))
    }

    pub fn preamble(&self) -> &'a str {
        self.parts[0].proposed.preamble
    }

    pub(super) fn over_limit(&self) -> Option<&OverLimit> {
        self.parts[0].over_limit.as_ref()
    }

    /// The share of the first records that pass `test`. 0 if there are none.
    pub fn share(&self, mut test: impl FnMut(&Record) -> bool) -> f64 {
        let passed = self.records().take(RECORDS_SHARED).filter(|record| record.flaw.is_none() && test(record)).count();
        passed as f64 / self.count().clamp(1, RECORDS_SHARED) as f64
    }

    /// Whether a column only counts the rows, as an index does. A lone row may be number 0 or 1.
    pub fn is_index(&self, column: usize) -> bool {
        let mut previous = None;
        self.count() > 0
            && self.parts.iter().all(|part| {
                let numbers: Option<Vec<u64>> =
                    self.records_of(part).take(RECORDS_SHARED).map(|row| whole_number(row.field(column))).collect();
                let Some(numbers) = numbers else { return false };
                let before = std::mem::replace(&mut previous, numbers.last().copied());
                match numbers[..] {
                    [only] => only <= 1 || before == Some(only - 1),
                    // A table that has been filtered has gaps in its index.
                    _ => numbers
                        .windows(2)
                        .all(|pair| pair[1] > pair[0] && (pair[1] == pair[0] + 1 || numbers.len() >= 10)),
                }
            })
    }

    /// A reading of these records, with the id columns of `--id`, or else one with a usual name that is not `taken`.
    pub fn candidate<W>(&self, schema: W, taken: &[usize]) -> Result<Candidate<W>> {
        let mut layout = self.layout.clone();
        let column = |name: &String| match layout.find(name) {
            None if name.trim() == "file" => Ok(FILE_COLUMN),
            _ => layout.require(name, "--id"),
        };
        layout.id = self.options.id.iter().map(column).collect::<Result<_>>()?;
        if layout.id.is_empty() {
            let usual = self.id_names.iter().filter_map(|name| layout.find_usual(&[name])).chain(layout.key_column());
            layout.id = usual.filter(|column| !taken.contains(column)).take(1).collect();
        }
        Ok(Candidate {
            layout,
            schema,
            is_named: false,
            is_pinned: false,
            surprises: 0,
            is_rare: false,
            notices: Vec::new(),
        })
    }

    /// Tells the user something about the input. It counts only once the reading has been chosen.
    pub fn warn(&self, notice: impl Into<String>) {
        self.notices.borrow_mut().push(notice.into());
    }

    pub fn take_notices(&self) -> Vec<String> {
        self.notices.take()
    }
}

/// The first entrant's layout, with every key that the records have, or as many columns as the widest.
fn with_columns(proposed_inputs: &[ProposedInput], texts: &[&str], most: usize) -> Layout {
    let mut layout = proposed_inputs[0].proposal.layout.clone();
    let is_table = matches!(layout.framing, Framing::Table { .. });
    if layout.has_header || !(is_table || layout.split != Split::Whole) {
        return layout;
    }
    let (mut keys, mut width, mut key, mut fields) = (Vec::<String>::new(), 0, String::new(), Fields::default());
    for (proposed, text) in proposed_inputs.iter().zip(texts) {
        let whole = Layout { split: Split::Whole, keeps_comments: true, ..proposed.proposal.layout.clone() };
        let mut records = Records::new(Chunk::from_text(text), &whole, &mut fields);
        for _ in 0..most {
            let Ok(Some(record)) = records.read() else { break };
            let (value, mut items) = (record.field(whole.columns.len() - 1), 0);
            // A record that is malformed has no columns to add.
            let _ = match layout.split {
                Split::Whole => {
                    items = if record.text.starts_with("# ") { 0 } else { record.width() };
                    Ok(())
                }
                Split::Items => json::items(value, |_| items += 1),
                Split::Members => json::members(value, &mut key, |key, _| {
                    if keys.len() < MAX_KEYS && !keys.iter().any(|known| known == key) {
                        keys.push(key.to_owned());
                    }
                }),
            };
            width = width.max(items);
        }
    }
    layout.columns.truncate(layout.key_column().map_or(0, |_| 1));
    if keys.iter().any(|key| key == "key") {
        layout.columns.iter_mut().for_each(String::clear);
    }
    let unnamed = if keys.is_empty() { width.clamp(1, COLUMN_LIMIT) } else { 0 };
    layout.columns.extend(keys.into_iter().chain(std::iter::repeat_n(String::new(), unnamed)));
    layout
}
