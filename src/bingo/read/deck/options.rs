//! The options that all jobs on a deck share.

use crate::bingo::calls::Calls;
use crate::bingo::pattern::Pattern;
use crate::bingo::read::calls::GivenCalls;
use crate::bingo::read::card::CellOrder;
use crate::error::Result;
use crate::output::Selection;
use crate::setters::{list_setters, setters};

/// What every job that reads a deck takes. Whatever is not set is detected.
#[derive(Clone, Debug, Default)]
pub struct DeckOptions {
    /// The width and the height of a card.
    pub(crate) size: Option<(usize, usize)>,
    pub(crate) by_columns: Option<bool>,
    pub(crate) free_centre: Option<bool>,
    pub(crate) cell_columns: Vec<String>,
    pub(crate) holds_words: Option<bool>,
    pub(crate) calls: GivenCalls,
    pub(crate) pattern: Option<Pattern>,
    pub(crate) in_play: Vec<String>,
}

impl DeckOptions {
    /// The balls called so far, instead of the deck's own line of calls.
    #[must_use]
    pub fn calls(mut self, calls: Calls) -> Self {
        self.calls.balls = Some(calls);
        self
    }

    setters! {
        /// What wins. The default is any row or column, and on a 90-ball ticket any row.
        pattern: Pattern,
        /// Whether a card's cells go down its columns, instead of along its rows.
        by_columns: bool,
        /// Whether a 0 in the middle of a card is a free centre, instead of a ball.
        free_centre: bool,
        /// Whether the cells are words, instead of numbers.
        holds_words: bool,
    }

    list_setters! {
        /// The columns that hold the cells, or one that holds a list of them.
        cell_columns,
    }

    /// The words called so far, for a deck of words.
    #[must_use]
    pub fn called_words(mut self, words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.calls.words = Some(words.into_iter().map(Into::into).collect());
        self
    }

    /// Only the cards that meet a condition take part in a game. It is over `card` and the deck's columns, as
    /// `sold=yes` and `card<=120` are. Each call adds one. An audit still looks at every card.
    #[must_use]
    pub fn in_play(mut self, condition: impl Into<String>) -> Self {
        self.in_play.push(condition.into());
        self
    }

    /// Adds the conditions of `--in-play` to a job's selection.
    pub(crate) fn select_cards<R>(&self, mut selection: Selection<R>) -> Result<Selection<R>> {
        selection.play_only(&self.in_play, "card")?;
        Ok(selection)
    }

    /// The size of a card. Each side is from 1 to 4,096.
    #[must_use]
    pub fn size(self, width: usize, height: usize) -> Self {
        Self { size: Some((width, height)), ..self }
    }

    /// Whether the deck is likely to hold words. The type of the column `number` is needed before the deck is read.
    pub(crate) fn expects_words(&self) -> bool {
        self.holds_words.unwrap_or(self.calls.are_only_words())
    }

    pub(crate) fn cell_order(&self) -> Option<CellOrder> {
        Some(if self.by_columns? { CellOrder::ByColumns } else { CellOrder::ByRows })
    }

    pub(crate) fn cells_per_card(&self) -> Option<usize> {
        self.size.map(|(width, height)| width * height)
    }
}
