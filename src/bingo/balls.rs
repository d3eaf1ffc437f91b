//! The two standard games, of 75 and of 90 balls, give each column of a card its own range of numbers.

use std::ops::RangeInclusive;

use super::shape::{STANDARD_SIDE, Shape, TICKET_WIDTH};

/// The letters above the columns of a 75-ball card.
pub const COLUMN_LETTERS: [&str; STANDARD_SIDE] = ["b", "i", "n", "g", "o"];

/// The column, from 0, that stands under a letter of BINGO, in either case.
pub fn column_of_letter(letter: &str) -> Option<usize> {
    COLUMN_LETTERS.iter().position(|known| known.eq_ignore_ascii_case(letter))
}

/// One of the standard games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BallGame {
    /// Columns of 1-15, 16-30 and so on.
    SeventyFive,
    /// Columns of 1-9, 10-19 and so on to 80-90.
    Ninety,
    /// Columns of 1-10, 11-20 and so on, as some countries print them.
    NinetyInTens,
}

impl BallGame {
    pub fn ball_count(self) -> u32 {
        if self == Self::SeventyFive { 75 } else { 90 }
    }

    pub fn shape(self) -> Shape {
        if self == Self::SeventyFive { Shape::STANDARD } else { Shape::Ticket }
    }

    /// The numbers that belong in a column, from 0.
    pub fn column_range(self, column: usize) -> RangeInclusive<u32> {
        let column = column as u32;
        match (self, column) {
            (Self::SeventyFive, _) => 15 * column + 1..=15 * column + 15,
            (Self::NinetyInTens, _) => 10 * column + 1..=10 * column + 10,
            (Self::Ninety, 0) => 1..=9,
            (Self::Ninety, 8) => 80..=90,
            (Self::Ninety, _) => 10 * column..=10 * column + 9,
        }
    }

    /// The numbers that may stand in a cell of a card. A list has no columns, so any ball may stand anywhere in it.
    pub fn cell_range(self, shape: Shape, cell: usize) -> RangeInclusive<u32> {
        if shape.is_list() { 1..=self.ball_count() } else { self.column_range(shape.column_of(cell)) }
    }

    /// The column of a ticket in which a number belongs.
    pub fn ticket_column_of(self, number: u32) -> Option<usize> {
        (0..TICKET_WIDTH).find(|&column| self.column_range(column).contains(&number))
    }
}
