//! The options of the two searches, and the steps of their run.

use std::path::{Path, PathBuf};

use super::bulk::BulkSearchJob;
use super::criteria::Criteria;
use super::job::{MatchUse, OtherList, SearchJob};
use super::matches::{SEARCH_COLUMNS, WantedSpellings, columns};
use crate::engine::{Request, Runnable, View};
use crate::error::{Result, stop};
use crate::output::{Query, Selection, Totals};
use crate::words::index::LetterUse;
use crate::words::read::detect::WordKind;
use crate::words::read::options::WordOptions;
use crate::words::read::searches::SearchKind;

const NO_WORD_NOTICE: &str = "no word passes";

/// Finds the words that some tiles can spell: a row for each. It is the command `words rack`.
#[derive(Clone, Debug)]
pub struct Rack(Find);

impl Rack {
    /// `tiles` has `?` for a blank.
    pub fn new(tiles: impl Into<String>, options: WordOptions) -> Self {
        Self::among(tiles, Find::new(options))
    }

    /// Searches only the words that `find` would list. `tiles` has `?` for a blank.
    pub fn among(tiles: impl Into<String>, mut find: Find) -> Self {
        find.criteria.rack = Some(tiles.into());
        Self(find)
    }

    /// Searches the words that `find` would list once for each rack in a file. The first column is then `rack`, and
    /// counts are for each rack.
    pub fn for_each_in(racks: impl Into<PathBuf>, mut find: Find) -> Self {
        find.searches = Some((racks.into(), LetterUse::Once));
        Self(find)
    }

    /// What each tile is worth, which adds the column `score`. A tile of several letters is `[ll]` in the rack.
    #[must_use]
    pub fn tile_values(mut self, values: impl IntoIterator<Item = (impl Into<String>, u32)>) -> Self {
        self.0.criteria.tile_values = Some(values.into_iter().map(|(tile, value)| (tile.into(), value)).collect());
        self
    }
}

/// Finds the words that have a shape and some letters: a row for each. It is the command `words find`.
#[derive(Clone, Debug)]
pub struct Find {
    criteria: Criteria,
    options: WordOptions,
    /// A file of racks or of sets.
    searches: Option<(PathBuf, LetterUse)>,
    /// Each other list, and whether it must have a word or must lack it.
    other_lists: Vec<(PathBuf, bool)>,
}

impl Find {
    /// Every word that `options` takes, once.
    pub fn new(options: WordOptions) -> Self {
        Self { criteria: Criteria::default(), options, searches: None, other_lists: Vec::new() }
    }

    /// The whole word must fit this, in which `?` is one letter, `[abc]` one of those, `[^abc]` any other, and `*` is
    /// anything or nothing.
    #[must_use]
    pub fn matching(mut self, shape: impl Into<String>) -> Self {
        self.criteria.shape = Some(shape.into());
        self
    }

    /// A word must have each of these letters, as often as it is given.
    #[must_use]
    pub fn require(mut self, letters: impl Into<String>) -> Self {
        self.criteria.required = letters.into();
        self
    }

    /// A word must have none of these letters, except where the shape places one.
    #[must_use]
    pub fn exclude(mut self, letters: impl Into<String>) -> Self {
        self.criteria.excluded = letters.into();
        self
    }

    /// A word must have no letters but these, each as often as it needs.
    #[must_use]
    pub fn only(mut self, letters: impl Into<String>) -> Self {
        self.criteria.only = Some(letters.into());
        self
    }

    /// Searches once for each set of letters in a file, as [`Self::only`] would. The first column is then `set`, and
    /// counts are for each set.
    #[must_use]
    pub fn sets(self, sets: impl Into<PathBuf>) -> Self {
        Self { searches: Some((sets.into(), LetterUse::AnyNumber)), ..self }
    }

    /// A word must also be in this list, under the same rules for letters. Each call adds one.
    #[must_use]
    pub fn in_list(mut self, list: impl Into<PathBuf>) -> Self {
        self.other_lists.push((list.into(), true));
        self
    }

    /// A word must not be in this list, under the same rules for letters. Each call adds one.
    #[must_use]
    pub fn not_in_list(mut self, list: impl Into<PathBuf>) -> Self {
        self.other_lists.push((list.into(), false));
        self
    }

    /// The job that reads the word list. The other lists are read here.
    fn search_job(&self, match_use: MatchUse, request: &mut Request) -> Result<SearchJob> {
        let options = self.options.clone().for_list()?;
        let mut job = SearchJob::new(WordKind::word_list(options.clone()), self.criteria.clone(), match_use)?;
        if request.inputs.only_explains {
            return Ok(job);
        }
        for &(ref path, must_have_word) in &self.other_lists {
            let inputs = request.inputs.beside(path, if must_have_word { "--in" } else { "--not-in" })?;
            let mut reader =
                SearchJob::new(WordKind::other_list(options.clone()), Criteria::default(), MatchUse::HoldFolded)?;
            let found = request.read_first(inputs, &mut reader, &Selection::new(&[], &Query::default())?)?;
            job.other_lists.push(OtherList { folded_words: found.words, must_have_word });
        }
        Ok(job)
    }

    fn search_once(self, mut request: Request) -> Result<Totals> {
        let has_rack = self.criteria.rack.is_some();
        let selection = request.select(&columns(&self.criteria, has_rack, None))?;
        let mut job = self.search_job(MatchUse::List(WantedSpellings::of(&selection)), &mut request)?;
        let listener = request.listener;
        let mut run = request.start(&selection);
        if run.read_inputs(&mut job)?.len() == 0 && run.collector.records() > 0 {
            listener.notice(if has_rack { "the rack spells none of the words" } else { NO_WORD_NOTICE });
        }
        run.finish()
    }

    fn search_for_each(&self, searches: &Path, letter_use: LetterUse, mut request: Request) -> Result<Totals> {
        let noun = SearchKind { letter_use }.noun();
        if self.criteria.rack.is_some() {
            stop!(Usage, "one rack cannot be searched with a file of {noun}s; give one or the other");
        }
        let has_rack = letter_use == LetterUse::Once;
        let selection = request.select_searches(&columns(&self.criteria, has_rack, Some(noun)), SEARCH_COLUMNS)?;
        let searches = request.inputs.beside(searches, &format!("--{noun}s"))?;
        let mut list_job = self.search_job(MatchUse::Hold, &mut request)?;
        let listener = request.listener;
        let mut run = request.start(&selection);
        let words = run.read_inputs(&mut list_job)?;
        if words.len() == 0 {
            listener.notice(NO_WORD_NOTICE);
        }

        run.collector.keep_input_columns();
        let first_words = list_job.first_words.unwrap_or_default();
        let spellings = WantedSpellings::of(&selection);
        let mut job =
            BulkSearchJob::new(letter_use, words, &first_words, &self.criteria, self.options.rules, spellings);
        run.read_more(searches, &mut job)?;
        run.finish()
    }
}

impl Runnable for Find {
    fn view(&self, query: &Query) -> View {
        let view = View::usual(query, "length");
        if self.searches.is_some() && !view.has_rows() { View::Table } else { view }
    }

    fn run(self, request: Request) -> Result<Totals> {
        match &self.searches {
            Some((searches, letter_use)) => self.search_for_each(searches, *letter_use, request),
            None => self.search_once(request),
        }
    }
}

impl Runnable for Rack {
    fn view(&self, query: &Query) -> View {
        self.0.view(query)
    }

    fn run(self, request: Request) -> Result<Totals> {
        self.0.run(request)
    }
}
