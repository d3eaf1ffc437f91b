//! The schema of a deck says where its cards are and how they are written, and so turns a record into cards.

use super::options::DeckOptions;
use crate::bingo::balls::BallGame;
use crate::bingo::calls::Calls;
use crate::bingo::card_view::CardView;
use crate::bingo::cell::Cell;
use crate::bingo::read::card::{Arrangement, CardFormat, CardLocation, CellKind, Flaw, WrittenCard};
use crate::bingo::shape::Shape;
use crate::input::Record;

const CENTRE_DIFFERS: &str = "this card has a number in the middle, where the first cards have 0 for a free centre; \
    pass --centre free or --centre number";

/// How a deck is read.
#[derive(Clone)]
pub struct DeckSchema {
    pub location: CardLocation,
    pub cell_kind: CellKind,
    pub arrangement: Arrangement,
    /// The standard game whose column ranges the cards follow, if any.
    pub ball_game: Option<BallGame>,
    /// False if the cells might as well go down the columns as along the rows.
    pub order_is_known: bool,
    pub own_calls: OwnCalls,
}

/// The line of calls above a deck's cards.
#[derive(Clone)]
pub enum OwnCalls {
    None,
    Balls(Calls),
    /// The line is split later, when the words on the cards are known.
    Words(String),
}

impl OwnCalls {
    pub fn balls(&self) -> Option<&Calls> {
        if let Self::Balls(calls) = self { Some(calls) } else { None }
    }
}

impl DeckSchema {
    #[inline]
    pub fn shape(&self) -> Shape {
        self.arrangement.shape
    }

    #[inline]
    pub fn holds_words(&self) -> bool {
        self.cell_kind.is_words()
    }

    /// Hands `visit` each card of a record: the part of the record that it stands in, its caption, and the card.
    #[inline]
    pub fn read_cards(
        &self,
        record: &Record,
        scratch: &mut WrittenCard,
        mut visit: impl FnMut(&Record, Option<&str>, Result<CardView, Flaw>),
    ) {
        let format = CardFormat { shape: Some(self.shape()), cell_kind: &self.cell_kind };
        self.location.read(record, format, scratch, &mut |record, caption, written| {
            let card = written.and_then(|written| {
                self.arrangement.arrange(&mut written.cells, &written.row_lengths)?;
                Ok(CardView { cells: &written.cells, words: self.holds_words().then_some(&written.words) })
            });
            visit(record, caption, card);
        });
    }

    /// The centre cell, if it is only a guess from the first cards that a 0 there is free.
    pub fn guessed_centre(&self, options: &DeckOptions) -> Option<usize> {
        // A 75-ball game has no ball 0, so there a 0 is free whatever the other cards have in the middle.
        let is_guess = self.arrangement.zero_is_gap && options.free_centre.is_none() && self.ball_game.is_none();
        if is_guess { self.shape().centre() } else { None }
    }

    /// Reads cards as `read_cards` does, and refuses one that proves the `guessed_centre` wrong.
    #[inline]
    pub fn read_cards_to_play(
        &self,
        options: &DeckOptions,
        record: &Record,
        scratch: &mut WrittenCard,
        mut visit: impl FnMut(&Record, Option<&str>, Result<CardView, Flaw>),
    ) {
        let guessed_centre = self.guessed_centre(options);
        self.read_cards(record, scratch, |record, caption, card| {
            let card = card.and_then(|card| match guessed_centre {
                Some(centre) if card.cells[centre] != Cell::Free => Err(Flaw::unreadable(CENTRE_DIFFERS)),
                _ => Ok(card),
            });
            visit(record, caption, card);
        });
    }
}
