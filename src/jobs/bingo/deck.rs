//! A deck as detected, and the game that is played with it.

use super::source::Source;
use crate::bingo::balls::Balls;
use crate::bingo::pattern::Ways;
use crate::bingo::reading::{CardReader, Flaw, Written};
use crate::bingo::{Calls, Cell, Pattern};
use crate::error::{Error, Result, stop};
use crate::input::{Record, Trial};
use crate::jobs::setters::{list_setters, setters};
use crate::text::joined;

/// What every job that reads a deck takes. Whatever is not set is detected.
#[derive(Clone, Debug, Default)]
pub struct DeckOptions {
    pub(crate) size: Option<(usize, usize)>,
    pub(crate) by_columns: Option<bool>,
    pub(crate) free_centre: Option<bool>,
    pub(crate) cell_columns: Vec<String>,
    pub(crate) calls: Option<Calls>,
    pub(crate) pattern: Option<Pattern>,
}

impl DeckOptions {
    setters! {
        /// The balls called so far, instead of the deck's own line of calls.
        calls: Calls,
        /// What wins. The default is any row or column, and on a 90-ball ticket any row.
        pattern: Pattern,
        /// Whether a card's cells go down its columns, instead of along its rows.
        by_columns: bool,
        /// Whether a 0 in the middle of a card is a free centre, instead of a ball.
        free_centre: bool,
    }

    list_setters! {
        /// The columns that hold the cells, or one that holds a list of them.
        cell_columns,
    }

    /// The size of a card. Each side is from 1 to 4,096.
    #[must_use]
    pub fn size(self, width: usize, height: usize) -> Self {
        Self { size: Some((width, height)), ..self }
    }
}

#[derive(Clone)]
pub struct Deck {
    pub source: Source,
    pub reader: CardReader,
    /// The game whose column ranges the cards follow.
    pub balls: Option<Balls>,
    /// False if the cells might as well go down the columns as along the rows.
    pub order_is_known: bool,
    /// The line of calls above the cards.
    pub calls: Option<Calls>,
}

pub type Cards<'a> = std::result::Result<&'a [Cell], Flaw>;

impl Deck {
    /// Calls `visit` for each card of a record, with its caption and its cells row by row.
    #[inline]
    pub fn read(&self, record: &Record, written: &mut Written, mut visit: impl FnMut(&Record, Option<&str>, Cards)) {
        self.source.read(record, Some(self.reader.shape), written, &mut |record, id, written| {
            let arranged = written
                .and_then(|card| self.reader.arrange(&mut card.cells, &card.row_lengths).map(|()| &card.cells[..]));
            visit(record, id, arranged);
        });
    }

    /// What wins on these cards.
    pub fn ways(&self, options: &DeckOptions, trial: &Trial) -> Result<Ways> {
        let shape = self.reader.shape;
        let ways =
            options.pattern.clone().unwrap_or_else(|| Pattern::usual(shape)).ways(shape).map_err(Error::usage)?;
        if !self.order_is_known && !ways.ignores_transposition(shape.width()) {
            stop!(
                Unrecognised,
                "the deck does not tell whether its cells go along the rows or down the columns, which matters to this pattern; pass --order rows or --order columns"
            );
        }
        if options.pattern.is_none() && self.reader.free_centre {
            trial.tell("rows and columns win; for diagonals too, as is usual with a free centre, pass --pattern line");
        }
        Ok(ways)
    }

    /// The calls that count: the flag's, else the deck's own, else those of the deck before it.
    pub fn calls(&self, options: &DeckOptions, earlier: &mut Option<Calls>, trial: &Trial) -> Result<Calls> {
        if options.calls.is_some() && self.calls.is_some() {
            trial.tell("--calls takes the place of the line of calls in the deck");
        }
        let Some(calls) = options.calls.clone().or(self.calls.clone()).or(earlier.take()) else {
            stop!(Usage, "the deck has no line of calls; give them with --calls FILE or --calls 12,7,63");
        };
        let repeats: Vec<u32> = calls.repeats().take(10).collect();
        if !repeats.is_empty() {
            trial.tell(format!("called more than once: {}; a ball counts from its first call, and a repeat still takes a place in the order", joined(repeats, ", ")));
        }
        let is_foreign = |ball: &&u32| self.balls.is_some_and(|balls| !(1..=balls.count()).contains(ball));
        let foreign: Vec<&u32> = calls.balls().iter().filter(is_foreign).take(10).collect();
        if let Some(balls) = self.balls.filter(|_| !foreign.is_empty()) {
            let (foreign, count) = (joined(foreign, ", "), balls.count());
            trial.tell(format!("called, but no ball of a {count}-ball game: {foreign}; check the calls, since each takes a place in the order"));
        }
        Ok(earlier.insert(calls).clone())
    }
}
