//! `words rack` and `words find`: the words that some tiles can spell, or that have a shape and some letters.

use super::search::{Match, search};
use super::wanted::Wish;
use crate::engine::{Request, Runnable, View};
use crate::error::Result;
use crate::output::{Column, Query, Totals, Value};
use crate::words::read::options::WordOptions;

/// Finds the words that some tiles can spell: a row for each. It is the command `words rack`.
#[derive(Clone, Debug)]
pub struct Rack(Find);

impl Rack {
    /// `tiles` has `?` for a blank.
    pub fn new(tiles: impl Into<String>, options: WordOptions) -> Self {
        Self::among(tiles, Find::new(options))
    }

    /// The same among the words that `find` would list.
    pub fn among(tiles: impl Into<String>, mut find: Find) -> Self {
        find.wish.rack = Some(tiles.into());
        Self(find)
    }

    /// What each tile is worth, which adds the column `score`. A tile of several letters is `[ll]` in the rack.
    #[must_use]
    pub fn tile_values(mut self, values: impl IntoIterator<Item = (impl Into<String>, u32)>) -> Self {
        self.0.wish.tile_values = Some(values.into_iter().map(|(tile, value)| (tile.into(), value)).collect());
        self
    }
}

/// Finds the words that have a shape and some letters: a row for each. It is the command `words find`.
#[derive(Clone, Debug)]
pub struct Find {
    wish: Wish,
    options: WordOptions,
}

impl Find {
    /// Every word that `options` takes, once.
    pub fn new(options: WordOptions) -> Self {
        Self { wish: Wish::default(), options }
    }

    /// The whole word must fit this, in which `?` is one letter and `*` is anything or nothing.
    #[must_use]
    pub fn matching(mut self, shape: impl Into<String>) -> Self {
        self.wish.shape = Some(shape.into());
        self
    }

    /// A word must have each of these letters, as often as it is given.
    #[must_use]
    pub fn require(mut self, letters: impl Into<String>) -> Self {
        self.wish.required = letters.into();
        self
    }

    /// A word must have none of these letters.
    #[must_use]
    pub fn exclude(mut self, letters: impl Into<String>) -> Self {
        self.wish.excluded = letters.into();
        self
    }

    /// A word must have no letters but these, each as often as it needs.
    #[must_use]
    pub fn only(mut self, letters: impl Into<String>) -> Self {
        self.wish.only = Some(letters.into());
        self
    }
}

fn columns(wish: &Wish) -> Vec<Column<Match>> {
    let mut columns: Vec<Column<Match>> = vec![
        Column::text("word", |found| Value::Text(&found.word)),
        Column::integer("length", |found| Value::count(found.length)),
    ];
    if wish.rack.is_some() {
        columns.push(Column::integer("blanks", |found| Value::count(found.play.blanks)));
    }
    if wish.tile_values.is_some() {
        columns.push(Column::integer("score", |found| Value::integer(found.play.score)));
    }
    columns
}

impl Runnable for Find {
    fn view(&self, query: &Query) -> View {
        View::usual(query, "length")
    }

    fn run(self, request: Request) -> Result<Totals> {
        let selection = request.select(&columns(&self.wish))?;
        search(self.wish, self.options.for_list()?, &selection, request)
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
