//! A borrowed card that can name its cells, whether they hold numbers or words.

use std::borrow::Cow;

use xxhash_rust::xxh3::xxh3_64;

use super::cell::Cell;
use super::shape::{TICKET_ROW_NUMBERS, TICKET_WIDTH};
use super::words::CardWords;
use crate::text::joined;

/// What is printed on a card.
#[derive(Clone, Copy)]
pub struct CardView<'a> {
    /// The cells, row by row.
    pub cells: &'a [Cell],
    /// What the numbers in the cells stand for, on a card of words.
    pub words: Option<&'a CardWords>,
}

impl<'a> CardView<'a> {
    /// The balls on the card, row by row.
    #[inline]
    pub fn balls(self) -> impl Iterator<Item = u32> {
        self.cells.iter().filter_map(|cell| cell.number())
    }

    /// The number or the word that is printed for a ball.
    fn name(self, ball: u32) -> Cow<'a, str> {
        match self.words {
            Some(words) => words.spelling(ball).into(),
            None => ball.to_string().into(),
        }
    }

    /// What is printed in a cell.
    pub fn text(self, cell: Cell) -> Cow<'a, str> {
        match cell {
            Cell::Number(ball) => self.name(ball),
            Cell::Free => "FREE".into(),
            Cell::Blank => "".into(),
        }
    }

    /// A number that is the same for this ball on every card. Each card numbers its own words, so a word is hashed.
    #[inline]
    pub fn identity(self, ball: u32) -> u64 {
        match self.words {
            Some(words) => xxh3_64(words.key(ball).as_bytes()),
            None => ball.into(),
        }
    }

    /// Lists balls with spaces between them, and quotes around a phrase.
    pub fn list(self, balls: impl IntoIterator<Item = u32>) -> String {
        joined(balls.into_iter().map(|ball| quote_if_phrase(self.name(ball))), " ")
    }

    /// Lists numbers in rising order, and words in the order of their keys.
    pub fn sorted_list(self, balls: &[u32]) -> String {
        let mut balls = balls.to_vec();
        balls.sort_unstable_by_key(|&ball| (self.words.map(|words| words.key(ball)), ball));
        self.list(balls)
    }

    /// For a 90-ball ticket: each row that does not have five numbers, from 0, and how many it has.
    pub fn faulty_ticket_rows(self) -> impl Iterator<Item = (usize, usize)> {
        let counts = self.cells.chunks(TICKET_WIDTH).map(|row| row.iter().filter_map(|cell| cell.number()).count());
        counts.enumerate().filter(|&(_, numbers)| numbers != TICKET_ROW_NUMBERS)
    }
}

fn quote_if_phrase(name: Cow<str>) -> Cow<str> {
    if name.contains(|character: char| character.is_whitespace() || character == '"') {
        format!("\"{}\"", name.replace('"', "\"\"")).into()
    } else {
        name
    }
}
