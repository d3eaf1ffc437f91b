//! The candidates for a table or JSON, when no flag names the columns of words.
//!
//! Columns with a usual name come first, and otherwise the columns are guessed from what they hold. A line of words
//! with commas or spaces between them also looks like a row of a table. Unless there is some sign of a real table, no
//! candidate is offered here, and the input is read as plain lines.

use super::evidence::{
    MAJORITY, NEARLY_ALL, WORD_NAMES, WORD_STEMS, holds_numbers, is_assumed_headless, is_plain_word, searched_columns,
};
use crate::error::{Result, stop};
use crate::input::{Candidate, Framing, Layout, SampleRecords, has_words};
use crate::words::read::schema::{TextHolds, WordSchema};

pub fn candidates(sample_records: &SampleRecords, holds: TextHolds) -> Result<Vec<Candidate<WordSchema>>> {
    let search = ColumnSearch::new(sample_records, holds)?;
    if let Some(column) = search.layout.whole_column() {
        return search.whole_value_candidates(column);
    }
    let named = search.named_columns();
    let trusts_header = !search.is_group || search.is_surely_a_table(&named);
    if trusts_header && !named.is_empty() {
        return Ok(vec![search.candidate(&named)?.named(true)]);
    }
    if (!trusts_header && search.header_may_be_a_group()) || search.is_words_between_spaces() {
        return Ok(Vec::new());
    }
    match search.guess()? {
        Some(guess) => Ok(vec![search.guessed_candidate(&guess)?]),
        None => Ok(Vec::new()),
    }
}

/// The sample records under one layout, in which the columns of words are looked for.
struct ColumnSearch<'a> {
    sample_records: &'a SampleRecords<'a>,
    layout: &'a Layout,
    is_group: bool,
    /// The columns that name the records.
    ids: Vec<usize>,
}

/// The columns that seem to hold the words.
struct ColumnGuess {
    columns: Vec<usize>,
    /// Whether the guess is so safe that it needs no notice.
    is_obvious: bool,
}

impl<'a> ColumnSearch<'a> {
    fn new(sample_records: &'a SampleRecords<'a>, holds: TextHolds) -> Result<Self> {
        let ids = sample_records.candidate((), &[])?.layout.id;
        Ok(Self { sample_records, layout: &sample_records.layout, is_group: holds == TextHolds::Group, ids })
    }

    fn candidate(&self, columns: &[usize]) -> Result<Candidate<WordSchema>> {
        self.sample_records.candidate(WordSchema::Columns(columns.to_vec()), columns)
    }

    /// The candidates for records that are one value each. In a JSON object, the words may be the keys or the values.
    fn whole_value_candidates(&self, value_column: usize) -> Result<Vec<Candidate<WordSchema>>> {
        let mut candidates = Vec::new();
        if let Some(key_column) = self.layout.key_column()
            && !self.is_group
            && !self.holds_numbers(key_column)
        {
            candidates.push(self.candidate(&[key_column])?);
        }
        // A JSON list of plain words is one group, so its items are not records.
        let is_one_group = self.is_group
            && self.layout.is_json()
            && self.sample_records.count() > 0
            && self.sample_records.share(|item| !is_plain_word(item.field(value_column))) == 0.0;
        if !is_one_group && !self.holds_numbers(value_column) {
            let keys_are_words = !candidates.is_empty();
            candidates.push(self.candidate(&[value_column])?.unusual(keys_are_words));
        }
        Ok(candidates)
    }

    /// The numbered columns such as `word1` and `word2`, or else the column with a usual name, if there is one.
    fn named_columns(&self) -> Vec<usize> {
        let numbered = self.layout.find_numbered(&WORD_STEMS);
        if numbered.len() > 1 { numbered } else { Vec::from_iter(self.layout.find_usual(&WORD_NAMES)) }
    }

    /// The line `word,sword,words` may be a group, so among groups a header needs a second sign beside a usual name.
    fn is_surely_a_table(&self, named: &[usize]) -> bool {
        self.layout.is_json()
            || self.sample_records.options.header == Some(true)
            || self.sample_records.has_quoted_header()
            || named.len() > 1
            || (!named.is_empty() && !self.ids.is_empty())
            || searched_columns(self.layout).any(|column| self.holds_numbers(column))
    }

    /// A header whose every name has a digit, such as `V1,V2`, is not a group.
    fn header_may_be_a_group(&self) -> bool {
        let has_digit = |name: &String| name.contains(|character: char| character.is_ascii_digit());
        self.layout.has_header && !self.layout.columns.iter().all(has_digit)
    }

    /// Whether a table that is cut at spaces is more likely plain lines of several words.
    fn is_words_between_spaces(&self) -> bool {
        if !self.has_delimiter(b' ') || self.flags_say_table() {
            return false;
        }
        if self.is_group {
            let has_index = self.sample_records.count() > 1 && self.sample_records.is_index(0);
            !self.layout.has_header && !has_index && !self.sample_records.text().contains('"')
        } else {
            !self.has_even_rows()
        }
    }

    /// Guesses the columns from what they hold. `None` leaves the input to another layout, and an error says that it is
    /// a table whose words cannot be found.
    fn guess(&self) -> Result<Option<ColumnGuess>> {
        let layout = self.layout;
        let filled: Vec<usize> =
            searched_columns(layout).filter(|&column| self.sample_records.is_filled(column)).collect();
        let texts = subset(&filled, |column| !self.ids.contains(&column) && !self.holds_numbers(column));
        let lists = subset(&texts, |column| self.sample_records.share(|row| row.holds_text_list(column)) > MAJORITY);
        let has_other_data = texts.len() < filled.len();

        if layout.is_json() && !layout.has_names() && !has_other_data && lists.is_empty() {
            // A JSON list of nothing but words is read as a whole.
            return Ok(None);
        }
        let guess = if lists.len() == 1 {
            Some(ColumnGuess { columns: lists, is_obvious: false })
        } else if texts.len() == 1 {
            Some(ColumnGuess { columns: texts, is_obvious: !self.is_group && layout.columns.len() == 2 })
        } else if self.is_group {
            self.guess_for_groups(texts, has_other_data)
        } else {
            self.guess_for_word_list(&texts)
        };
        if guess.is_none() && self.must_be_a_table() {
            let columns = layout.describe_columns();
            stop!(Unrecognised, "cannot find the words: {columns}; name their column with --column");
        }
        Ok(guess)
    }

    /// Takes each column of text for one word of the group, if something shows that the lines are a table.
    fn guess_for_groups(&self, texts: Vec<usize>, has_other_data: bool) -> Option<ColumnGuess> {
        let layout = self.layout;
        if texts.is_empty() {
            None
        } else if self.flags_say_table() || has_other_data || (layout.has_header && !layout.is_json()) {
            Some(ColumnGuess { columns: texts, is_obvious: self.flags_say_table() || layout.has_header })
        } else if self.has_delimiter(b'|') {
            Some(ColumnGuess { columns: texts, is_obvious: false })
        } else {
            None
        }
    }

    /// Takes the only column of text that holds plain words, if there is just one.
    fn guess_for_word_list(&self, texts: &[usize]) -> Option<ColumnGuess> {
        let plain =
            subset(texts, |column| self.sample_records.share(|row| is_plain_word(row.field(column))) > MAJORITY);
        if plain.len() == 1 && self.has_even_rows() {
            Some(ColumnGuess { columns: plain, is_obvious: false })
        } else {
            None
        }
    }

    /// Whether it would be wrong to fall back on plain lines.
    fn must_be_a_table(&self) -> bool {
        let is_wide_list =
            !self.is_group && self.layout.columns.len() > 2 && !self.has_delimiter(b' ') && self.has_even_rows();
        self.layout.has_names() || self.flags_say_table() || is_wide_list
    }

    fn guessed_candidate(&self, guess: &ColumnGuess) -> Result<Candidate<WordSchema>> {
        let mut notices = Vec::new();
        if self.first_row_may_be_title() {
            notices.push("the first line is read as a record; if it is a title, pass --skip-lines 1".to_owned());
        }
        if !guess.is_obvious
            && let Some(flag) = self.layout.column_flag("--column", &guess.columns)
        {
            notices.push(format!("no header names the words, so they are a guess; pin it with {flag}"));
        }
        Ok(self.candidate(&guess.columns)?.with_notices(notices))
    }

    /// Whether the first row has words in a column that otherwise holds numbers.
    fn first_row_may_be_title(&self) -> bool {
        let Some(first) = self.sample_records.records().next() else { return false };
        is_assumed_headless(self.sample_records)
            && searched_columns(self.layout).any(|column| self.holds_numbers(column) && has_words(first.field(column)))
    }

    /// Whether the user has passed a flag that only makes sense for a table.
    fn flags_say_table(&self) -> bool {
        let options = self.sample_records.options;
        options.delimiter.is_some() || options.header == Some(true) || !options.id.is_empty()
    }

    fn has_delimiter(&self, delimiter: u8) -> bool {
        self.layout.framing == Framing::Table { delimiter }
    }

    /// Whether nearly all rows have a cell for every column.
    fn has_even_rows(&self) -> bool {
        self.sample_records.share(|row| row.width() == self.layout.columns.len()) > NEARLY_ALL
    }

    fn holds_numbers(&self, column: usize) -> bool {
        holds_numbers(self.sample_records, column)
    }
}

/// The columns that pass `test`.
fn subset(columns: &[usize], test: impl Fn(usize) -> bool) -> Vec<usize> {
    columns.iter().copied().filter(|&column| test(column)).collect()
}
