//! The record kind of a deck, which is all that the general detector knows of bingo.

use super::columns::find_cells;
use super::geometry::infer_schema;
use super::grading::{GradingScratch, grade_record};
use super::header::{ID_NAMES, LIST_NAMES, NUMBER_NAMES, size_in_names};
use super::located::{CellSearch, LocatedCells};
use super::preamble::{self, CallsLine};
use crate::bingo::balls::COLUMN_LETTERS;
use crate::bingo::cell::Cell;
use crate::bingo::read::card::{
    CardLocation, CellKind, CellOrder, DELIMITERS, WORD_LIST_NAMES, WORD_NAMES, WordFormat, WrittenCard, card_caption,
    cells_share_an_id, is_bingo_heading, is_bracketed_list, parse_cell,
};
use crate::bingo::read::deck::{DeckOptions, DeckSchema};
use crate::bingo::shape::MAX_SIDE;
use crate::error::{Result, stop};
use crate::input::{
    Candidate, Description, Framing, Grader, Layout, Record, RecordKind, Sample, SampleRecords, Separator, Vocabulary,
};
use crate::text::joined;

/// What may stand before the number in the name of a cell's column, such as `n17`, `b3` or `r2c5`.
const NUMBER_STEMS: [&str; 13] = ["n", "cell", "c", "num", "number", "square", "s", "pos", "b", "i", "g", "o", "r"];
const WORD_STEMS: [&str; 13] = ["n", "cell", "c", "word", "w", "square", "item", "pos", "b", "i", "g", "o", "r"];

/// Decks of bingo cards, with what the user has said about them.
pub struct DeckKind {
    pub options: DeckOptions,
    /// Whether the job cannot do without calls.
    needs_calls: bool,
    holds_words: bool,
    /// Words are tried only where numbers fail, so that a slip in a deck of numbers is never taken for a word.
    as_words: Option<Box<Self>>,
}

impl DeckKind {
    /// For a job that plays the deck against calls.
    pub fn with_calls(options: DeckOptions) -> Self {
        Self::new(options, true)
    }

    /// For a job that needs only the cards.
    pub fn cards_only(options: DeckOptions) -> Self {
        Self::new(options, false)
    }

    pub fn new(options: DeckOptions, needs_calls: bool) -> Self {
        let mut kind = Self { holds_words: options.holds_words == Some(true), options, needs_calls, as_words: None };
        if kind.options.holds_words.is_none() {
            let as_words = Self { options: kind.options.clone(), needs_calls, holds_words: true, as_words: None };
            kind.as_words = Some(Box::new(as_words));
        }
        kind
    }

    /// Tries each separator that may stand between the words.
    fn word_candidates(&self, sample_records: &SampleRecords) -> Result<Vec<Candidate<DeckSchema>>> {
        let mut candidates = Vec::new();
        // Trying words is slow on a large sample, and one of numbers alone has none.
        let is_in_numbers = |byte: u8| byte.is_ascii_digit() || byte.is_ascii_whitespace() || b",;|".contains(&byte);
        let text = sample_records.text();
        if self.options.holds_words.is_none() && !text.is_empty() && text.bytes().all(is_in_numbers) {
            return Ok(candidates);
        }
        let mut first_error = None;
        for separator in Separator::ALL {
            if separator != Separator::Space && separator.find(sample_records.text()).is_none() {
                continue;
            }
            match self.candidates_for(&CellKind::Words(WordFormat { separator, free_word: None }), sample_records) {
                Ok(found) => candidates.extend(found),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        // Without `--holds`, words are only a guess, so an error about a supposed header must not end the search.
        match first_error {
            Some(error) if candidates.is_empty() && self.options.holds_words.is_some() => Err(error),
            _ => Ok(candidates),
        }
    }

    fn candidates_for(
        &self,
        cell_kind: &CellKind,
        sample_records: &SampleRecords,
    ) -> Result<Vec<Candidate<DeckSchema>>> {
        let search = CellSearch { sample_records, options: &self.options, cell_kind };
        let located = match sample_records.layout.framing {
            Framing::Dictionary => None,
            // The moves of a game in SGF or the like would pass for the numbers of a card.
            Framing::Subject(format) => {
                stop!(Unrecognised, "it holds games in {}, and no cards; `gridtally moves` reads it", format.name())
            }
            Framing::Blocks if self.options.cell_columns.is_empty() => {
                let grids = LocatedCells { location: CardLocation::Grids, order: Some(CellOrder::ByRows) };
                Some(sample_records.candidate(grids, &[])?)
            }
            _ => find_cells(search)?,
        };
        match located {
            Some(located) => Ok(vec![complete_candidate(search, &located)?]),
            None => Ok(Vec::new()),
        }
    }
}

/// Adds the geometry and the calls to a candidate that only says where the cells are.
fn complete_candidate(search: CellSearch, located: &Candidate<LocatedCells>) -> Result<Candidate<DeckSchema>> {
    let CellSearch { sample_records, options, cell_kind } = search;
    let calls_line = CallsLine::read(sample_records.preamble(), cell_kind);
    let mut size = options.size;
    let is_in_columns = matches!(located.schema.location, CardLocation::Columns(_));
    if size.is_none() && cell_kind.is_words() && is_in_columns && options.cell_columns.is_empty() {
        size = size_in_names(&sample_records.layout);
    }
    let regrouped = located.layout.grouped.then(|| sample_records.with_layout(&located.layout));
    let search = CellSearch { sample_records: regrouped.as_ref().unwrap_or(sample_records), ..search };

    let (schema, mut notices) = infer_schema(search, located.schema.clone(), size, calls_line.calls)?;
    if cell_kind.is_words() && options.holds_words.is_none() && !located.is_named() {
        notices.push("the cells are read as words; --holds words says so".to_owned());
    }
    let is_unusual = is_one_list_of_cells_with_an_id(&schema, search.sample_records);
    if is_unusual {
        notices.push("the cells all have one id, which is not read; --records with their list reads it".to_owned());
    }
    Ok(located.with_schema(schema).unusual(is_unusual).with_notices(notices).with_notices(calls_line.notice))
}

/// Whether the input is one JSON list of cells that all have the same id. That is better read as a table with a row for
/// each cell, which gives the card that id.
fn is_one_list_of_cells_with_an_id(schema: &DeckSchema, sample_records: &SampleRecords) -> bool {
    let has_such_a_list = |card: &Record| {
        schema.location.cell_columns().iter().any(|&column| cells_share_an_id(card.field(column), &ID_NAMES))
    };
    sample_records.layout.is_json()
        && sample_records.count_in_first_input() == 1
        && sample_records.share(has_such_a_list) > 0.0
}

impl RecordKind for DeckKind {
    type Schema = DeckSchema;
    type Scratch = GradingScratch;

    fn vocabulary(&self) -> Vocabulary<'_> {
        let mut vocabulary = Vocabulary {
            noun: "card",
            cells_may_be_any_word: self.holds_words,
            fix: "write each cell as a whole number below 2^32, or FREE; for a deck of words, pass --holds words",
            columns: &[&LIST_NAMES, &COLUMN_LETTERS, &NUMBER_NAMES],
            stems: &NUMBER_STEMS,
            flagged: self.options.cell_columns.iter().map(String::as_str).collect(),
            ids: &ID_NAMES,
            lists: &["cards", "tickets", "boards", "deck"],
        };
        if self.holds_words {
            vocabulary.fix = "check --size and --cells";
            vocabulary.columns = &[&LIST_NAMES, &COLUMN_LETTERS, &WORD_LIST_NAMES, &WORD_NAMES];
            vocabulary.stems = &WORD_STEMS;
        }
        vocabulary
    }

    fn is_data(&self, text: &str) -> bool {
        let is_numbered_caption = card_caption(text).is_some_and(|name| {
            name.contains(|character: char| character.is_ascii_digit()) && !name.contains(DELIMITERS)
        });
        let is_spaced_heading = is_bingo_heading(text) && text.len() > "BINGO".len();
        if is_numbered_caption || is_spaced_heading {
            return true;
        }
        if self.holds_words {
            return is_bracketed_list(text);
        }
        match parse_cell(text) {
            Some(cell) => cell != Cell::Blank,
            None => CellKind::Numbers.count_cells(text) >= 2,
        }
    }

    fn preamble_end(&self, sample: &Sample, start: usize) -> Result<usize> {
        if let Some((width, height)) = self.options.size
            && [width, height].iter().any(|side| !(1..=MAX_SIDE).contains(side))
        {
            stop!(Usage, "each side of a card must be from 1 to 4,096");
        }
        let expects_calls = self.needs_calls && !self.options.calls.are_given();
        let search = preamble::CallsSearch { sample, expects_calls };
        if self.holds_words { Ok(search.end_of_words(start)) } else { search.end_of_title_and_balls(start) }
    }

    fn candidates(&self, sample_records: &SampleRecords) -> Result<Vec<Candidate<DeckSchema>>> {
        if self.holds_words {
            self.word_candidates(sample_records)
        } else {
            self.candidates_for(&CellKind::Numbers, sample_records)
        }
    }

    fn fallback(&self) -> Option<&Self> {
        self.as_words.as_deref()
    }

    fn grade(&self, schema: &DeckSchema, record: &Record, scratch: &mut GradingScratch, grader: &mut Grader) {
        grade_record(schema, &self.options, record, scratch, grader);
    }

    fn describe(&self, schema: &DeckSchema, record: &Record) -> Vec<Description> {
        let mut descriptions = Vec::new();
        schema.read_cards(record, &mut WrittenCard::default(), |_, _, card| {
            descriptions.push(card.map_err(|flaw| flaw.message).map(|card| {
                let text = |&cell: &Cell| if cell == Cell::Blank { ".".into() } else { card.text(cell) };
                let separator = if schema.holds_words() { ", " } else { " " };
                let rows = card.cells.chunks(schema.shape().width()).map(|row| joined(row.iter().map(text), separator));
                joined(rows, " / ")
            }));
        });
        descriptions
    }

    fn data_columns(&self, schema: &DeckSchema) -> Vec<usize> {
        schema.location.all_columns()
    }

    fn flags(&self, schema: &DeckSchema, layout: &Layout) -> Vec<String> {
        let shape = schema.shape();
        let mut flags = Vec::from_iter(layout.column_flag("--cells", schema.location.cell_columns()));
        if !shape.is_list() {
            flags.push(format!("--size {}x{}", shape.width(), shape.height()));
        }
        flags.push(match schema.arrangement.order {
            CellOrder::ByRows => "--order rows".to_owned(),
            CellOrder::ByColumns => "--order columns".to_owned(),
        });
        if schema.arrangement.free_centre {
            flags.push("--centre free".to_owned());
        }
        if schema.holds_words() {
            flags.push("--holds words".to_owned());
        }
        flags
    }
}
