//! The options of the two searches, and the steps of their run.

use super::criteria::Criteria;
use super::job::SearchJob;
use super::matches::columns;
use crate::engine::{Request, Runnable, View};
use crate::error::Result;
use crate::output::{Query, Totals};
use crate::words::read::options::WordOptions;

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
}

impl Find {
    /// Every word that `options` takes, once.
    pub fn new(options: WordOptions) -> Self {
        Self { criteria: Criteria::default(), options }
    }

    /// The whole word must fit this, in which `?` is one letter and `*` is anything or nothing.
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

    /// A word must have none of these letters.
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
}

impl Runnable for Find {
    fn view(&self, query: &Query) -> View {
        View::usual(query, "length")
    }

    fn run(self, request: Request) -> Result<Totals> {
        let selection = request.select(&columns(&self.criteria))?;
        let no_match_notice =
            if self.criteria.rack.is_some() { "the rack spells none of the words" } else { "no word passes" };
        let mut job = SearchJob::new(self.criteria, self.options.for_list()?)?;
        let listener = request.listener;
        let mut run = request.start(&selection);
        let listed_words = run.read_inputs(&mut job)?;
        if listed_words.len() == 0 && run.collector.records() > 0 {
            listener.notice(no_match_notice);
        }
        run.finish()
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
