//! Detects where a file has its calls. It is a plain list, or a table with a column of them.

use super::balls::{are_balls, parse_balls};
use super::table::{
    BALL_NAMES, CallsSchema, MAX_COLUMNS_SEARCHED, are_like_balls, balls_beside_counter, check_one_game,
    check_order_of_rows, columns_named, counts_up, notices_of_marks, table_schema,
};
use super::words::parse_word_lines;
use crate::bingo::read::card::{DELIMITERS, WORD_LIST_NAMES, WORD_NAMES, is_bracketed_list};
use crate::error::{Result, stop};
use crate::input::{
    Candidate, Framing, Grade, Grader, HashLines, Layout, Record, RecordKind, SampleRecords, Vocabulary,
};
use crate::text::{decimal, excerpt, joined};

const CALL_NAMES: [&str; 2] = ["calls", "called"];
/// A shorter word is more likely a header that pandas or R made up, such as `0` or `V1`.
const MIN_USUAL_WORD_LENGTH: usize = 3;

/// The record kind of a file of calls.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CallsKind {
    Balls,
    Words,
    /// The words that cards are dealt from. They are listed like calls, but a line is always one of them.
    Items,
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
                Self::Words | Self::Items => &[&WORD_NAMES, &WORD_LIST_NAMES, &CALL_NAMES],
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
            Self::Words | Self::Items => is_bracketed_list(text),
        }
    }

    fn candidates(&self, sample_records: &SampleRecords) -> Result<Vec<Candidate<CallsSchema>>> {
        let layout = &sample_records.layout;
        if matches!(layout.framing, Framing::Blocks | Framing::Dictionary) {
            return Ok(Vec::new());
        }
        // The lines of JSON that has been refused, as the calls of several games are, are no list of calls either.
        if layout.whole_column().is_some() && sample_records.share(|line| line.text.starts_with("{\"")) > 0.5 {
            return Ok(Vec::new());
        }
        let named_column = self.find_named_column(sample_records);
        if let Some(column) = layout.whole_column() {
            return Ok(vec![self.list_candidate(sample_records, column, named_column)?]);
        }
        if named_column.is_none() && self.splits_phrases(sample_records) {
            return Ok(Vec::new());
        }
        let call_column = match named_column {
            Some(column) if *self == Self::Balls => {
                Some(balls_beside_counter(sample_records, column).unwrap_or(column))
            }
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
        self != Self::Balls
    }

    /// Whether a table is only phrases such as `Apollo 13`, cut at their spaces. Calls may be numbered so, as in
    /// `1 cat`, and R puts its names in quotes.
    fn splits_phrases(self, sample_records: &SampleRecords) -> bool {
        let is_spaced = sample_records.layout.framing == Framing::Table { delimiter: b' ' };
        let is_numbered = self == Self::Words && counts_up(sample_records, 0);
        self.is_words() && is_spaced && !is_numbered && !sample_records.has_quoted_header()
    }

    fn holds_calls(self, sample_records: &SampleRecords, column: usize) -> bool {
        let is_call = |text: &str| match self {
            Self::Balls => !text.is_empty() && are_balls(text),
            Self::Words | Self::Items => !text.is_empty() && decimal(text).is_none(),
        };
        sample_records.count() == 0 || sample_records.share(|row| is_call(row.field(column))) > 0.5
    }

    fn find_named_column(self, sample_records: &SampleRecords) -> Option<usize> {
        let names = match self {
            Self::Balls => BALL_NAMES.to_vec(),
            Self::Words | Self::Items => [&WORD_NAMES[..], &WORD_LIST_NAMES, &BALL_NAMES].concat(),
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
            let is_last = column + 1 == layout.columns.len();
            layout.is_row_index(column) || (!is_last && sample_records.count() > 1 && sample_records.is_index(column))
        };
        let columns: Vec<usize> = (0..layout.columns.len().min(MAX_COLUMNS_SEARCHED))
            .filter(|&column| !is_index(column) && self.holds_calls(sample_records, column))
            .collect();
        if let [only] = columns[..]
            && (self.is_words() || are_like_balls(sample_records, only))
        {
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
        if self.is_words() {
            candidate.layout.hash_lines = HashLines::Records;
        }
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
        if named_column.is_none() {
            let column = excerpt(&layout.column_name(call_column));
            let name = if self.is_words() { "word" } else { "ball" };
            notices.push(format!("only the column {column} is read; the header `{name}` above it says so"));
        }
        if self == Self::Balls && schema.order_column.is_none() && schema.mark_column.is_none() {
            notices.extend(check_order_of_rows(sample_records, call_column)?);
        }
        notices.extend(notices_of_marks(&schema, layout));
        let candidate = self.candidate(sample_records, schema)?.with_notices(notices);
        Ok(candidate.named(!is_bare_guess || sample_records.count() > 2).unusual(is_bare_guess))
    }
}
