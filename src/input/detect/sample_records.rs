//! The first records of one or more inputs under one layout. They are split once, for all the candidates to share.

use std::cell::RefCell;
use std::ops::Range;

use hashbrown::HashSet;

use super::candidate::Candidate;
use super::columns::layout_with_columns;
use super::proposal::ProposedInput;
use crate::error::Result;
use crate::input::chunk::Chunk;
use crate::input::layout::{FILE_COLUMN, Layout};
use crate::input::options::ReadOptions;
use crate::input::record::{Fields, Record};
use crate::input::records::{CHUNK_END, Records};
use crate::input::rows::OverLimit;
use crate::text::counted;
use crate::text::whole_number;

/// Detection reads about this many records, shared evenly between the inputs.
pub const MAX_SAMPLE_RECORDS: usize = 2000;
/// However many inputs there are, each may give this many records.
const MIN_RECORDS_PER_INPUT: usize = 20;
/// Where a record is a group of rows, fewer records are read if they have more rows than this on average.
const MAX_ROWS_PER_RECORD: usize = 10;
/// `share` and `is_index` look at this many records.
const RECORDS_TESTED: usize = 100;
/// A table that has been filtered has gaps in its index. It takes this many rising numbers to believe in one.
const MIN_INDEX_WITH_GAPS: usize = 10;
/// No fast path is set up for inputs that have fewer bytes than this in all.
const MIN_FAST_PATH_BYTES: usize = 64 << 10;

/// The first records of some inputs under one layout.
pub struct SampleRecords<'a> {
    pub layout: Layout,
    pub options: &'a ReadOptions,
    /// The usual names of an id column, the likeliest first.
    id_names: &'a [&'a str],
    max_records: usize,
    /// There is at least one.
    inputs: Vec<SplitInput<'a>>,
    notices: RefCell<Vec<String>>,
}

/// The first records of one input.
struct SplitInput<'a> {
    proposed: ProposedInput<'a>,
    text: &'a str,
    fields: Fields,
    /// The rows of each record, among those of `fields`.
    records: Vec<Range<usize>>,
    /// The limit that the record after these is over, if that stopped the reading.
    over_limit: Option<OverLimit>,
}

impl<'a> SplitInput<'a> {
    fn read(proposed: ProposedInput<'a>, text: &'a str, layout: &Layout, max_records: usize) -> Self {
        // Inputs that are read alike may still differ in whether each JSON value keeps to one line.
        let framing = proposed.proposal.layout.framing;
        let own_layout = (framing != layout.framing).then(|| Layout { framing, ..layout.clone() });
        let mut fields = Fields::default();
        let mut reader = Records::new(Chunk::from_text(text), own_layout.as_ref().unwrap_or(layout), &mut fields);
        let mut records = Vec::new();
        let over_limit = loop {
            match reader.append_record(CHUNK_END) {
                Ok(Some(rows)) => {
                    if records.len() >= max_records || rows.start >= MAX_ROWS_PER_RECORD * max_records {
                        break None;
                    }
                    records.push(rows);
                }
                Ok(None) => {
                    // The sample's end may have cut the last group short.
                    if layout.grouped && !proposed.sample.is_complete && records.len() > 1 {
                        records.pop();
                    }
                    break None;
                }
                Err(over_limit) => break Some(over_limit),
            }
        };
        Self { proposed, text, fields, records, over_limit }
    }
}

impl<'a> SampleRecords<'a> {
    /// Splits about `max_records` records of `inputs` under their proposed layout, with the columns that they turn
    /// out to have.
    pub(super) fn as_proposed(
        inputs: &[ProposedInput<'a>],
        max_records: usize,
        options: &'a ReadOptions,
        id_names: &'a [&'a str],
    ) -> Self {
        Self::split(inputs, None, max_records, options, id_names)
    }

    /// Splits the first records of `inputs` under a layout that has been chosen already.
    pub(super) fn with_chosen_layout(inputs: &[ProposedInput<'a>], layout: &Layout, options: &'a ReadOptions) -> Self {
        Self::split(inputs, Some(layout.clone()), MAX_SAMPLE_RECORDS, options, &[])
    }

    /// These records split again under a changed layout, such as one that groups rows.
    pub fn with_layout(&self, layout: &Layout) -> Self {
        let inputs: Vec<_> = self.inputs.iter().map(|input| input.proposed).collect();
        Self::split(&inputs, Some(layout.clone()), self.max_records, self.options, self.id_names)
    }

    /// Without a `layout`, the proposed one is used, and its columns are found from the records.
    fn split(
        inputs: &[ProposedInput<'a>],
        layout: Option<Layout>,
        max_records: usize,
        options: &'a ReadOptions,
        id_names: &'a [&'a str],
    ) -> Self {
        let records_per_input = max_records.div_ceil(inputs.len()).max(MIN_RECORDS_PER_INPUT);
        let texts: Vec<&str> = inputs.iter().map(|input| input.records_text()).collect();
        let layout = layout.unwrap_or_else(|| layout_with_columns(inputs, &texts, records_per_input));
        let inputs = inputs
            .iter()
            .zip(texts)
            .map(|(&input, text)| SplitInput::read(input, text, &layout, records_per_input))
            .collect();
        Self { layout, options, id_names, max_records, inputs, notices: RefCell::default() }
    }

    /// The records of all the inputs.
    pub fn records(&self) -> impl Iterator<Item = Record<'_>> + Clone {
        self.inputs.iter().flat_map(|input| self.records_of(input))
    }

    fn records_of<'s>(&'s self, input: &'s SplitInput) -> impl Iterator<Item = Record<'s>> + Clone {
        input.records.iter().map(|rows| {
            let record = if self.layout.grouped {
                input.fields.group(input.text, rows.clone())
            } else {
                input.fields.row(input.text, rows.start)
            };
            record.with_folder_columns(&input.proposed.proposal.layout.folder_columns)
        })
    }

    /// The number of records in all the inputs.
    pub fn count(&self) -> usize {
        self.inputs.iter().map(|input| input.records.len()).sum()
    }

    /// The number of records in the first input.
    pub fn count_in_first_input(&self) -> usize {
        self.inputs[0].records.len()
    }

    /// Whether the samples are the whole of their inputs.
    pub fn is_complete(&self) -> bool {
        self.inputs.iter().all(|input| input.proposed.sample.is_complete)
    }

    /// Whether the inputs are so short that a fast path is not worth setting up.
    pub fn is_small(&self) -> bool {
        self.is_complete() && self.inputs.iter().map(|input| input.text.len()).sum::<usize>() < MIN_FAST_PATH_BYTES
    }

    /// The text of the first input's records.
    pub fn text(&self) -> &'a str {
        self.inputs[0].text
    }

    /// The record kind's own text above the records.
    pub fn preamble(&self) -> &'a str {
        self.inputs[0].proposed.preamble
    }

    /// Whether the header's names are in quotes, as R writes them.
    pub fn has_quoted_header(&self) -> bool {
        let ProposedInput { sample, proposal, .. } = self.inputs[0].proposed;
        self.layout.has_header && sample.lines(proposal.title.end).next().is_some_and(|(_, line)| line.starts_with('"'))
    }

    /// The limit that stopped the reading of the first input, if one did.
    pub(super) fn over_limit(&self) -> Option<&OverLimit> {
        self.inputs[0].over_limit.as_ref()
    }

    /// The share of the first records that have no flaw and pass `test`, or 0 if there are none.
    pub fn share(&self, mut test: impl FnMut(&Record) -> bool) -> f64 {
        self.share_passing(&mut test)
    }

    /// Whether any of the first records has something in the column.
    pub fn is_filled(&self, column: usize) -> bool {
        self.share(|row| !row.field(column).is_empty()) > 0.0
    }

    /// The body of `share`, which is kept apart so that it is not compiled for each test.
    fn share_passing(&self, test: &mut dyn FnMut(&Record) -> bool) -> f64 {
        let passed = self.records().take(RECORDS_TESTED).filter(|record| record.flaw.is_none() && test(record)).count();
        passed as f64 / self.count().clamp(1, RECORDS_TESTED) as f64
    }

    /// Whether a column only counts the rows, as an index does.
    pub fn is_index(&self, column: usize) -> bool {
        if self.count() == 0 {
            return false;
        }
        let mut last_of_previous_input = None;
        for input in &self.inputs {
            let numbers: Option<Vec<u64>> =
                self.records_of(input).take(RECORDS_TESTED).map(|row| whole_number(row.field(column))).collect();
            let Some(numbers) = numbers else { return false };
            if !counts_rows(&numbers, last_of_previous_input) {
                return false;
            }
            last_of_previous_input = numbers.last().copied();
        }
        true
    }

    /// For games that have a row for each move or call: a warning if they have no id, or if the rows of one id do not
    /// stand together.
    pub fn grouping_notice(&self) -> Option<String> {
        if self.layout.id.is_empty() {
            return Some(
                "no column names the game, so all the rows of a file are one; --id names such a column".to_owned(),
            );
        }
        // Several inputs may well use the same ids.
        if self.count_in_first_input() != self.count() {
            return None;
        }
        let ids: HashSet<Vec<&str>> =
            self.records().map(|game| self.layout.id.iter().map(|&column| game.field(column)).collect()).collect();
        let returns = self.count() - ids.len();
        (returns > 0).then(|| {
            format!(
                "an id comes back after other games ({} in the sample) and starts a new game; sort the rows by game, \
                 or add columns to --id",
                counted(returns, "time")
            )
        })
    }

    /// A candidate that reads these records with `schema`, whose data is in `data_columns`.
    pub fn candidate<Schema>(&self, schema: Schema, data_columns: &[usize]) -> Result<Candidate<Schema>> {
        Ok(Candidate::new(self.layout_with_id(data_columns)?, schema))
    }

    /// The layout with the id columns of `--id`, or else with one that has a usual name and holds no data.
    fn layout_with_id(&self, data_columns: &[usize]) -> Result<Layout> {
        let layout = &self.layout;
        let mut id = Vec::new();
        for name in &self.options.id {
            let is_file_name = name.trim() == "file" && layout.find_column(name).is_none();
            id.push(if is_file_name { FILE_COLUMN } else { layout.require_side_column(name, "--id")? });
        }
        // The flags that `--explain` prints may be added to a command that has them already.
        if id[..id.len() / 2] == id[id.len() / 2..] {
            id.truncate(id.len() / 2);
        }
        if id.is_empty() {
            let named = self.id_names.iter().filter_map(|name| layout.find_usual(&[name]));
            id.extend(named.chain(layout.key_column()).find(|column| !data_columns.contains(column)));
        }
        Ok(Layout { id, ..layout.clone() })
    }

    /// Warns the user about the input. Call this while a job makes its plan. A notice that is given earlier, while
    /// candidates are tried, is dropped.
    pub fn warn(&self, notice: impl Into<String>) {
        self.notices.borrow_mut().push(notice.into());
    }

    /// Takes the notices that `warn` was given.
    pub fn take_notices(&self) -> Vec<String> {
        self.notices.take()
    }
}

/// Whether the numbers in a column of one input count its rows.
fn counts_rows(numbers: &[u64], last_of_previous_input: Option<u64>) -> bool {
    if let [only] = *numbers {
        // A lone row starts the count, or goes on from the input before.
        return only <= 1 || last_of_previous_input == Some(only - 1);
    }
    let may_have_gaps = numbers.len() >= MIN_INDEX_WITH_GAPS;
    numbers.windows(2).all(|pair| pair[1] > pair[0] && (may_have_gaps || pair[1] == pair[0] + 1))
}
