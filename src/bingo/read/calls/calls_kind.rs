//! Detects where a file has its calls.
//!
//! The file is a plain list or a table. A table may also say which game each call is from, in which order the calls
//! came, and which balls were called at all.

use hashbrown::HashSet;

use super::balls::{are_balls, parse_balls};
use super::words::parse_word_lines;
use crate::bingo::read::card::{DELIMITERS, WORD_LIST_NAMES, WORD_NAMES, is_bracketed_list};
use crate::error::{Result, stop};
use crate::input::{Candidate, Framing, Grade, Grader, Layout, Record, RecordKind, SampleRecords, Vocabulary};
use crate::text::{decimal, excerpt, is_one_of, is_padding, joined, whole_number};

const BALL_NAMES: [&str; 9] = ["ball", "balls", "number", "numbers", "called", "calls", "call", "drawn", "draw"];
const CALL_NAMES: [&str; 2] = ["calls", "called"];
const GAME_NAMES: [&str; 7] = ["game", "gameid", "gamenumber", "gameno", "round", "session", "match"];
const ORDER_NAMES: [&str; 10] =
    ["order", "callorder", "callnumber", "callno", "call", "sequence", "seq", "turn", "draw", "called"];
const MARK_NAMES: [&str; 6] = ["called", "iscalled", "drawn", "isdrawn", "marked", "picked"];
const YES: [&str; 6] = ["yes", "y", "true", "1", "x", "✓"];
const NO: [&str; 4] = ["no", "n", "false", "0"];

/// Calls in a column without a usual name are looked for only among this many columns.
const MAX_COLUMNS_SEARCHED: usize = 100;
/// A shorter word is more likely a header that pandas or R made up, such as `0` or `V1`.
const MIN_USUAL_WORD_LENGTH: usize = 3;

/// The record kind of a file of calls.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CallsKind {
    Balls,
    Words,
}

/// Which columns hold the calls.
#[derive(Clone, Copy)]
pub struct CallsSchema {
    /// The column that holds the balls or the words.
    pub call_column: usize,
    /// The column that numbers the calls. A ball without a number there was not called.
    order_column: Option<usize>,
    /// The column that says whether a ball was called.
    mark_column: Option<usize>,
}

impl CallsSchema {
    /// The key by which a row's calls are sorted, or `None` if they were not called. Without a column for the order,
    /// all rows have the same key.
    pub fn place_in_order(&self, row: &Record) -> Option<u64> {
        if self.mark_column.is_some_and(|column| !is_one_of(row.field(column), &YES)) {
            return None;
        }
        match self.order_column {
            Some(column) => whole_number(row.field(column)),
            None => Some(0),
        }
    }
}

impl RecordKind for CallsKind {
    type Schema = CallsSchema;
    type Scratch = ();

    fn vocabulary(&self) -> Vocabulary<'_> {
        Vocabulary {
            noun: "call",
            fix: "write each as a whole number below 2^32, or the like of B-7",
            columns: match self {
                Self::Balls => &[&BALL_NAMES],
                Self::Words => &[&WORD_NAMES, &WORD_LIST_NAMES, &CALL_NAMES],
            },
            stems: &[],
            flagged: Vec::new(),
            ids: &[],
            lists: &BALL_NAMES,
            cells_may_be_any_word: self.is_words(),
        }
    }

    fn is_data(&self, text: &str) -> bool {
        match self {
            Self::Balls => are_balls(text),
            Self::Words => is_bracketed_list(text),
        }
    }

    fn candidates(&self, sample_records: &SampleRecords) -> Result<Vec<Candidate<CallsSchema>>> {
        let layout = &sample_records.layout;
        if matches!(layout.framing, Framing::Blocks | Framing::Dictionary) {
            return Ok(Vec::new());
        }
        let named_column = self.find_named_column(sample_records);
        if let Some(column) = layout.whole_column() {
            return Ok(vec![self.list_candidate(sample_records, column, named_column)?]);
        }
        let call_column = match named_column {
            Some(column) => Some(column),
            None => self.guess_column(sample_records)?,
        };
        let Some(call_column) = call_column else { return Ok(Vec::new()) };
        Ok(vec![self.table_candidate(sample_records, call_column, named_column)?])
    }

    fn grade(&self, schema: &CallsSchema, record: &Record, (): &mut (), grader: &mut Grader) {
        let text = record.flaw.is_none().then(|| record.field(schema.call_column));
        if self.is_words() {
            let words = text.and_then(|text| parse_word_lines(text).ok());
            // A word with a delimiter in it is more likely a row of a table.
            let is_odd = |word: &String| word.len() < MIN_USUAL_WORD_LENGTH || word.contains(DELIMITERS);
            let grade = match &words {
                None => Grade::UNREADABLE,
                Some(words) if words.iter().any(is_odd) => Grade::ODD.without_complaint(),
                Some(_) => Grade::SOUND,
            };
            grader.add(grade, words);
        } else {
            let balls = text.and_then(|text| parse_balls(text).ok());
            let grade = if balls.is_some() { Grade::SOUND } else { Grade::UNREADABLE };
            grader.add(grade, balls.map(|balls| joined(balls, ",")));
        }
    }

    fn flags(&self, schema: &CallsSchema, layout: &Layout) -> Vec<String> {
        if layout.whole_column().is_some() {
            vec!["a list of balls".to_owned()]
        } else {
            vec![format!("balls in column {}", schema.call_column + 1)]
        }
    }
}

impl CallsKind {
    fn is_words(self) -> bool {
        self == Self::Words
    }

    fn holds_calls(self, sample_records: &SampleRecords, column: usize) -> bool {
        let is_call = |text: &str| match self {
            Self::Balls => !text.is_empty() && are_balls(text),
            Self::Words => !text.is_empty() && decimal(text).is_none(),
        };
        sample_records.count() == 0 || sample_records.share(|row| is_call(row.field(column))) > 0.5
    }

    fn find_named_column(self, sample_records: &SampleRecords) -> Option<usize> {
        let names = match self {
            Self::Balls => BALL_NAMES.to_vec(),
            Self::Words => [&WORD_NAMES[..], &WORD_LIST_NAMES, &BALL_NAMES].concat(),
        };
        columns_named(&sample_records.layout, &names).find(|&column| self.holds_calls(sample_records, column))
    }

    /// The only column that holds calls and does not just count the rows.
    fn guess_column(self, sample_records: &SampleRecords) -> Result<Option<usize>> {
        let layout = &sample_records.layout;
        // A comma in a phrase or two makes no table.
        if self.is_words() && sample_records.share(|row| row.width() == layout.columns.len()) < 1.0 {
            return Ok(None);
        }
        let is_index = |column: usize| {
            let is_unnamed_first = column == 0 && layout.has_header && layout.columns[0].is_empty();
            let is_last = column + 1 == layout.columns.len();
            is_unnamed_first || (!is_last && sample_records.count() > 1 && sample_records.is_index(column))
        };
        let columns: Vec<usize> = (0..layout.columns.len().min(MAX_COLUMNS_SEARCHED))
            .filter(|&column| !is_index(column) && self.holds_calls(sample_records, column))
            .collect();
        if let [only] = columns[..] {
            return Ok(Some(only));
        }
        let is_real_name = |name: &String| !name.is_empty() && decimal(name).is_none();
        if layout.has_names() && layout.has_header && layout.columns.iter().any(is_real_name) {
            stop!(Unrecognised, "cannot find the calls: {}; name their column ball", layout.describe_columns());
        }
        Ok(None)
    }

    fn candidate(self, sample_records: &SampleRecords, schema: CallsSchema) -> Result<Candidate<CallsSchema>> {
        let mut candidate = sample_records.candidate(schema, &[])?;
        candidate.layout.hash_may_be_text |= self.is_words();
        Ok(candidate)
    }

    /// The candidate for a file whose records are not split into columns.
    fn list_candidate(
        self,
        sample_records: &SampleRecords,
        call_column: usize,
        named_column: Option<usize>,
    ) -> Result<Candidate<CallsSchema>> {
        let layout = &sample_records.layout;
        let mut notices = Vec::new();
        if self.is_words() && layout.has_header && named_column.is_some() {
            notices.push(format!("the first line, {}, is taken for a header", excerpt(&layout.columns[call_column])));
        }
        let schema = CallsSchema { call_column, order_column: None, mark_column: None };
        let candidate = self.candidate(sample_records, schema)?.with_notices(notices);
        // A pinned candidate is read even if it is wrong, so that the message names the bad ball.
        Ok(candidate.named(named_column.is_some()).pinned(true))
    }

    fn table_candidate(
        self,
        sample_records: &SampleRecords,
        call_column: usize,
        named_column: Option<usize>,
    ) -> Result<Candidate<CallsSchema>> {
        let layout = &sample_records.layout;
        check_one_game(sample_records, call_column)?;
        let schema = table_schema(sample_records, call_column);
        let is_bare_guess = named_column.is_none() && !layout.has_header;
        let mut notices = Vec::new();
        if is_bare_guess {
            notices.push(format!("only column {} is read as balls; a header `ball` above it says so", call_column + 1));
        }
        notices.extend(notices_of_marks(&schema, layout));
        let candidate = self.candidate(sample_records, schema)?.with_notices(notices);
        Ok(candidate.named(!is_bare_guess || sample_records.count() > 2).unusual(is_bare_guess))
    }
}

/// The columns that have one of these names, in the order of the names.
fn columns_named(layout: &Layout, names: &[&str]) -> impl Iterator<Item = usize> {
    names.iter().filter_map(|name| layout.find_usual(&[name]))
}

/// Finds the columns beside the calls that mark them and that number them.
fn table_schema(sample_records: &SampleRecords, call_column: usize) -> CallsSchema {
    let layout = &sample_records.layout;
    let holds_only = |column: usize, test: fn(&str) -> bool| {
        column != call_column && sample_records.share(|row| test(row.field(column))) == 1.0
    };
    let is_mark = |text: &str| is_one_of(text, &YES) || is_one_of(text, &NO) || is_padding(text);
    let is_place = |text: &str| whole_number(text).is_some() || is_padding(text);
    let mark_column = columns_named(layout, &MARK_NAMES).find(|&column| holds_only(column, is_mark));
    let order_column =
        columns_named(layout, &ORDER_NAMES).find(|&column| Some(column) != mark_column && holds_only(column, is_place));
    CallsSchema { call_column, order_column, mark_column }
}

/// Says which column marks the called balls, and which has such a name but is not used.
fn notices_of_marks(schema: &CallsSchema, layout: &Layout) -> Vec<String> {
    let name_of = |column: usize| excerpt(&layout.columns[column]);
    let mut notices = Vec::new();
    if let Some(column) = schema.mark_column {
        let order = match schema.order_column {
            Some(_) => "",
            None => ", and the order of the rows is taken for that of the calls",
        };
        notices.push(format!("only the balls that the column {} marks are calls{order}", name_of(column)));
    }
    let used = [Some(schema.call_column), schema.mark_column, schema.order_column];
    if let Some(column) = columns_named(layout, &MARK_NAMES).find(|&column| !used.contains(&Some(column))) {
        notices.push(format!("the column {} is not understood, so every ball is a call", name_of(column)));
    }
    notices
}

/// Refuses the calls of several games. Read as one, they would name a winner of none of them.
fn check_one_game(sample_records: &SampleRecords, call_column: usize) -> Result<()> {
    let layout = &sample_records.layout;
    for column in columns_named(layout, &GAME_NAMES).filter(|&column| column != call_column) {
        let games: HashSet<&str> =
            sample_records.records().map(|row| row.field(column)).filter(|game| !game.is_empty()).collect();
        // A `round` that is new in every row only counts the calls.
        let counts_calls = games.len() == sample_records.count() && layout.find_usual(&["round"]) == Some(column);
        if games.len() > 1 && !counts_calls {
            stop!(
                Unrecognised,
                "the column {} shows the calls of {} games; give those of one game at a time",
                excerpt(&layout.columns[column]),
                games.len()
            );
        }
    }
    Ok(())
}
