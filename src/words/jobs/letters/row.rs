//! The counts of `words letters`, and the rows that are made from them at the end of the run.

use crate::output::{Column, Value};
use crate::words::frequencies::{Frequency, LetterFrequencies, PositionCount, PositionFrequencies};
use crate::words::read::weights::weighted_sum;

/// All that has been counted. A run uses only one of the two fields.
#[derive(Default)]
pub struct LetterTotals {
    pub letters: LetterFrequencies,
    pub positions: PositionFrequencies,
}

impl LetterTotals {
    /// Adds all that `other` has counted, and empties it.
    pub fn absorb(&mut self, other: &mut Self) {
        self.letters.absorb(&mut other.letters);
        self.positions.absorb(&mut other.positions);
    }

    /// The number of words, whatever their weights.
    pub fn words(&self) -> usize {
        self.letters.words + self.positions.words
    }

    pub fn into_rows(self, is_weighted: bool) -> Vec<LetterRow> {
        let mut rows = Vec::new();
        for (letter, frequency) in self.letters.sorted() {
            rows.push(LetterRow { position: 0, letter, frequency, is_weighted });
        }
        for PositionCount { position, letter, count } in self.positions.sorted() {
            rows.push(LetterRow { position, letter, frequency: Frequency { count, ..Frequency::NONE }, is_weighted });
        }
        rows
    }
}

/// The row for one letter, or for one letter at one position.
pub struct LetterRow {
    /// The position in a word, from 1. It is 0 if positions are not counted.
    pub position: usize,
    pub letter: String,
    /// A row with a position has only the `count`.
    pub frequency: Frequency,
    /// Whether the sums are in the units of weights.
    pub is_weighted: bool,
}

impl LetterRow {
    /// A sum of weights, as it is written out.
    fn sum_value(&self, sum: u128) -> Value<'static> {
        if self.is_weighted { weighted_sum(sum) } else { Value::Integer(sum) }
    }
}

pub fn letter_columns() -> Vec<Column<LetterRow>> {
    vec![
        Column::text("letter", |row| Value::Text(&row.letter)),
        Column::integer("count", |row| row.sum_value(row.frequency.count)),
        Column::integer("words", |row| row.sum_value(row.frequency.words)),
        Column::integer("min", |row| Value::count(row.frequency.min)),
        Column::integer("max", |row| Value::count(row.frequency.max)),
    ]
}

/// The columns with `--positions`.
pub fn position_columns() -> Vec<Column<LetterRow>> {
    vec![
        Column::integer("position", |row| Value::count(row.position)),
        Column::text("letter", |row| Value::Text(&row.letter)),
        Column::integer("count", |row| row.sum_value(row.frequency.count)),
    ]
}
