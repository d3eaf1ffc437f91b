//! The values of the columns `call`, `number` and `score`, which several commands have. They are empty without a win.

use crate::bingo::called::Won;
use crate::bingo::read::deck::DeckOptions;
use crate::output::{ColumnType, Value};

#[inline]
pub fn call(won: Option<&Won>) -> Value<'_> {
    Value::integer_or_empty(won.map(Won::call))
}

/// The ball or the word of the winning call.
#[inline]
pub fn number(won: Option<&Won>) -> Value<'_> {
    match won {
        None => Value::Empty,
        Some(Won::OnBall(win)) => Value::integer(win.number),
        Some(Won::OnWord { word, .. }) => Value::Text(word),
    }
}

/// The type of the column `number`.
pub fn number_type(options: &DeckOptions) -> ColumnType {
    if options.expects_words() { ColumnType::Text } else { ColumnType::Integer }
}

#[inline]
pub fn score(won: Option<&Won>) -> Value<'_> {
    if let Some(Won::OnBall(win)) = won { Value::Integer(win.score) } else { Value::Empty }
}
