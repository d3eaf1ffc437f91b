//! What is printed on a card, be it numbers or words.

use std::borrow::Cow;

use super::Cell;
use super::words::CardWords;
use crate::text::joined;

#[derive(Clone, Copy)]
pub struct CardView<'a> {
    /// Row by row.
    pub cells: &'a [Cell],
    /// What the numbers in the cells stand for, on a card of words.
    pub words: Option<&'a CardWords>,
}

impl<'a> CardView<'a> {
    pub fn name(self, ball: u32) -> Cow<'a, str> {
        self.words.map_or_else(|| ball.to_string().into(), |words| words.spelling(ball).into())
    }

    pub fn text(self, cell: Cell) -> Cow<'a, str> {
        match cell {
            Cell::Number(ball) => self.name(ball),
            Cell::Free => "FREE".into(),
            Cell::Blank => "".into(),
        }
    }

    /// A number that is the same for this ball on every card.
    #[inline]
    pub fn identity(self, ball: u32) -> u64 {
        self.words.map_or(ball.into(), |words| xxhash_rust::xxh3::xxh3_64(words.key(ball).as_bytes()))
    }

    /// The balls with spaces between them, and quotes around a phrase.
    pub fn list(self, balls: impl IntoIterator<Item = u32>) -> String {
        let set_apart =
            |name: Cow<str>| match name.contains(|character: char| character.is_whitespace() || character == '"') {
                true => format!("\"{}\"", name.replace('"', "\"\"")),
                false => name.into_owned(),
            };
        joined(balls.into_iter().map(|ball| set_apart(self.name(ball))), " ")
    }

    /// The same in rising order, or for words in that of their keys.
    pub fn sorted_list(self, balls: &[u32]) -> String {
        let mut balls = balls.to_vec();
        balls.sort_unstable_by_key(|&ball| (self.words.map(|words| words.key(ball)), ball));
        self.list(balls)
    }
}
