//! The words that match: as a worker finds them in a chunk, as a run remembers them, and as rows.

use std::ops::Range;

use super::criteria::Criteria;
use super::matcher::WordFit;
use crate::output::{Column, KeySet, RowOrigin, Selection, Value};
use crate::words::letters::LetterRules;
use crate::words::read::counter::LetterCounter;

/// The row for one word that matches.
#[derive(Default)]
pub struct MatchRow {
    /// The rack or the set, in a run with a file of them.
    search: String,
    /// What that file requires beside it.
    required: String,
    word: String,
    fit: WordFit,
    folded: String,
    letters: String,
}

/// In a run with a file of racks or sets, so many columns at the start describe the search.
pub const SEARCH_COLUMNS: usize = 2;

/// `search_noun` is the name of the first column, in a run with a file of racks or sets.
pub fn columns(criteria: &Criteria, has_rack: bool, search_noun: Option<&str>) -> Vec<Column<MatchRow>> {
    let mut columns: Vec<Column<MatchRow>> = Vec::new();
    if let Some(noun) = search_noun {
        columns.push(Column::text(noun, |row| Value::Text(&row.search)));
        columns.push(Column::text("require", |row: &MatchRow| Value::label(&row.required)).optional());
    }
    columns.push(Column::text("word", |row| Value::Text(&row.word)));
    columns.push(Column::integer("length", |row| Value::count(row.fit.length)));
    if has_rack {
        columns.push(Column::integer("blanks", |row| Value::count(row.fit.play.blanks)));
    }
    if criteria.tile_values.is_some() {
        columns.push(Column::integer("score", |row| Value::integer(row.fit.play.score)));
    }
    columns.push(Column::text("folded", |row: &MatchRow| Value::Text(&row.folded)).unless_in_input());
    columns.push(Column::text("letters", |row: &MatchRow| Value::Text(&row.letters)).unless_in_input());
    columns
}

/// Which of the columns `folded` and `letters` a run uses.
#[derive(Clone, Copy, Default)]
pub struct WantedSpellings {
    folded: bool,
    letters: bool,
}

impl WantedSpellings {
    pub fn of(selection: &Selection<MatchRow>) -> Self {
        Self { folded: selection.uses("folded"), letters: selection.uses("letters") }
    }
}

/// Makes one row after another in the same memory.
#[derive(Default)]
pub struct RowBuilder {
    pub row: MatchRow,
    pub counter: LetterCounter,
    sorted: Vec<char>,
}

impl RowBuilder {
    pub fn start_search(&mut self, name: &str, required: &str) {
        name.clone_into(&mut self.row.search);
        required.clone_into(&mut self.row.required);
    }

    /// The word as the rules compare it.
    pub fn fold(&mut self, word: &str, rules: LetterRules) -> &str {
        self.row.folded.clear();
        self.counter.splitter(rules).split(word, |letter| letter.write(&mut self.row.folded));
        &self.row.folded
    }

    #[inline]
    pub fn build(&mut self, word: &str, fit: WordFit, wanted: WantedSpellings, rules: LetterRules) -> &MatchRow {
        word.clone_into(&mut self.row.word);
        self.row.fit = fit;
        if wanted.folded {
            self.fold(word, rules);
        }
        if wanted.letters {
            let (splitter, bag) = self.counter.splitter_and_bag(rules);
            bag.fill(word, splitter);
            bag.drop_repeats();
            self.row.letters.clear();
            bag.write_sorted(&mut self.sorted, &mut self.row.letters);
        }
        &self.row
    }
}

/// The different words that have matched, numbered in input order.
#[derive(Default)]
pub struct FoundWords {
    pub words: KeySet,
    /// The input columns of each word, if the words are held and the run uses any.
    pub origins: Vec<RowOrigin>,
}

impl FoundWords {
    pub fn len(&self) -> usize {
        self.words.len()
    }

    #[inline]
    pub fn get(&self, number: usize) -> &str {
        str::from_utf8(self.words.get(number)).expect("the keys were made from text")
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len()).map(|number| self.get(number))
    }
}

/// The matches in one chunk. They become rows only when the chunk is committed, because an earlier chunk may have the
/// same words.
#[derive(Default)]
pub struct ChunkMatches {
    /// The words, end to end.
    words: String,
    matches: Vec<ChunkMatch>,
}

struct ChunkMatch {
    /// Where the word is in `ChunkMatches::words`.
    word: Range<usize>,
    fit: WordFit,
    /// Where its record starts in the chunk.
    record_offset: usize,
}

impl ChunkMatches {
    #[inline]
    pub fn add(&mut self, word: &str, fit: WordFit, record_offset: usize) {
        let start = self.words.len();
        self.matches.push(ChunkMatch { word: start..start + word.len(), fit, record_offset });
        self.words.push_str(word);
    }

    /// Each word, how it fits, and where its record starts in the chunk.
    pub fn iter(&self) -> impl Iterator<Item = (&str, WordFit, usize)> {
        self.matches.iter().map(|found| (&self.words[found.word.clone()], found.fit, found.record_offset))
    }

    pub fn clear(&mut self) {
        self.words.clear();
        self.matches.clear();
    }
}
