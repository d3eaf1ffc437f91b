//! The columns that say when a card has won.

use crate::bingo::called::Won;
use crate::output::{Type, Value};

#[inline]
pub fn call(won: Option<&Won>) -> Value<'_> {
    Value::integer_or_empty(won.map(Won::call))
}

#[inline]
pub fn number(won: Option<&Won>) -> Value<'_> {
    match won {
        None => Value::Empty,
        Some(Won::OnBall(win)) => Value::integer(win.number),
        Some(Won::OnWord { word, .. }) => Value::Text(word),
    }
}

pub fn number_type(expects_words: bool) -> Type {
    if expects_words { Type::Text } else { Type::Integer }
}

#[inline]
pub fn score(won: Option<&Won>) -> Value<'_> {
    if let Some(Won::OnBall(win)) = won { Value::Integer(win.score) } else { Value::Empty }
}
