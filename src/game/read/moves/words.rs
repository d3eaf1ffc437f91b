//! Reads the words that moves are made of: numbers, squares such as `b2`, and padding.

use super::move_list::MoveList;
use super::reader::MoveReader;
use crate::game::moves::{Move, Mover};
use crate::game::notation::{MAGIC_CELLS, Notation, OFF_BOARD};
use crate::input::Datum;
use crate::text::{is_digits, is_padding, whole_number};

/// O is the first letter that is also a player's mark. A board this wide has a column O if its letters skip I.
const LETTERS_BEFORE_O: usize = (b'o' - b'a') as usize;

/// What a word is, whatever the notation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Word {
    /// A whole number. One that is negative or huge is `OFF_BOARD`.
    Number(u16),
    /// It only fills the list up.
    Padding,
    Other,
}

impl MoveReader {
    /// Adds the move that is written as one word.
    #[inline]
    pub(super) fn add_word(&self, text: &str, list: &mut MoveList) {
        match (self.classify(text), self.notation) {
            (Word::Padding, _) => list.push_padding(),
            (_, Notation::Algebraic) => self.add_squares(text, list),
            (Word::Number(number), Notation::Cells) => {
                list.push_move(Move::Choice(number.checked_sub(self.base).unwrap_or(OFF_BOARD)));
            }
            (Word::Number(number), Notation::Magic) => {
                list.push_move(Move::Choice(MAGIC_CELLS.get(usize::from(number)).copied().unwrap_or(OFF_BOARD)));
            }
            (Word::Other, Notation::Cells) if !self.marks_may_be_columns() => self.add_marked_cell(text, list),
            _ => list.push_move(Move::Garbled),
        }
    }

    /// Whether the board is so wide that an `O` or an `X` is not taken for a player where a column could stand.
    #[inline]
    pub(super) fn marks_may_be_columns(&self) -> bool {
        self.rules.width() >= LETTERS_BEFORE_O
    }

    /// Adds a cell that has its player's mark in front, as in `X5`.
    fn add_marked_cell(&self, word: &str, list: &mut MoveList) {
        if let Some((mark, cell)) = word.split_at_checked(1)
            && is_digits(cell)
            && let Some(mover) = Mover::from_mark_or_colour(mark)
        {
            list.with_mover(mover, |list| self.add_word(cell, list));
        } else {
            list.push_move(Move::Garbled);
        }
    }

    /// Adds a whole game such as `51937`, in which every move is one digit. If the word is something else, this adds
    /// nothing and returns false.
    pub(super) fn try_add_run_of_digits(&self, word: &str, list: &mut MoveList) -> bool {
        let highest_number = self.rules.choice_count() - 1 + usize::from(self.base);
        if !matches!(self.notation, Notation::Cells | Notation::Magic) || highest_number > 9 {
            return false;
        }
        // A spreadsheet may have added `.0`.
        let digits = word.strip_suffix(".0").or(word.strip_suffix(".00")).unwrap_or(word);
        if is_digits(digits) {
            for at in 0..digits.len() {
                self.add_word(&digits[at..=at], list);
            }
            return true;
        }
        // A spreadsheet may also have rounded the digits to `5.19E+08`, which loses some moves.
        let is_rounded = whole_number(word).is_some_and(|number| number > 9);
        if is_rounded {
            list.push_move(Move::Broken);
        }
        is_rounded
    }

    /// Adds a square such as `b2`, several that run together as `b2a1`, or under gravity a column such as `d`.
    fn add_squares(&self, word: &str, list: &mut MoveList) {
        let mut rest = word.as_bytes();
        if let [letter @ (b'a'..=b'z' | b'A'..=b'Z')] = rest
            && self.rules.has_gravity()
        {
            list.push_move(Move::Choice(self.column_of(*letter)));
            return;
        }
        let first_index = list.entry_count();
        while let [letter @ (b'a'..=b'z' | b'A'..=b'Z'), b'0'..=b'9', ..] = rest {
            let (rank, after) = split_number(&rest[1..]);
            // Ranks count from 1 at the bottom, and rows from 0 at the top.
            let row = (self.rules.height() as u16).checked_sub(rank);
            list.push_move(self.cell_at(row, Some(self.column_of(*letter))));
            rest = after;
        }
        if !rest.is_empty() {
            list.garble_from(first_index);
        }
    }

    /// The column that an ASCII letter names.
    #[inline]
    pub fn column_of(&self, letter: u8) -> u16 {
        let letter = letter.to_ascii_lowercase();
        let column = u16::from(letter - b'a');
        if !self.skips_i || letter < b'i' {
            column
        } else if letter == b'i' {
            OFF_BOARD
        } else {
            column - 1
        }
    }

    /// The column that a value names, if it is one letter and the log's squares have letters.
    #[inline]
    pub(super) fn lettered_column(&self, item: Datum) -> Option<u16> {
        if self.notation != Notation::Algebraic {
            return None;
        }
        let &[letter] = item.scalar()?.as_bytes() else { return None };
        letter.is_ascii_alphabetic().then(|| self.column_of(letter))
    }

    /// Adds the move with this row and column.
    #[inline]
    pub(super) fn add_pair(&self, row: Datum, column: Datum, list: &mut MoveList) {
        if let Some(column) = self.lettered_column(column)
            && let Word::Number(rank) = self.word_of(row)
        {
            return list.push_move(self.cell_at((self.rules.height() as u16).checked_sub(rank), Some(column)));
        }
        let attempt = match (self.word_of(row), self.word_of(column)) {
            (Word::Padding, Word::Padding) => {
                list.push_padding();
                return;
            }
            _ if self.notation != Notation::Pairs => Move::Broken,
            (Word::Number(row), Word::Number(column)) => {
                self.cell_at(row.checked_sub(self.base), column.checked_sub(self.base))
            }
            // A list or an object in a pair means that the whole game has another shape.
            _ if row.scalar().is_none() || column.scalar().is_none() => Move::Broken,
            _ => Move::Garbled,
        };
        list.push_move(attempt);
    }

    /// The move to a row and a column that count from 0. `None` stands for one that is below 0.
    #[inline]
    pub fn cell_at(&self, row: Option<u16>, column: Option<u16>) -> Move {
        let width = self.rules.width() as u16;
        let height = self.rules.height() as u16;
        match (row, column) {
            (Some(row), Some(column)) if row < height && column < width => Move::Cell(row * width + column),
            _ => Move::Cell(OFF_BOARD),
        }
    }

    /// What word a value is. A list or an object is [`Word::Other`].
    #[inline]
    pub(super) fn word_of(&self, item: Datum) -> Word {
        item.scalar().map_or(Word::Other, |text| self.classify(text))
    }

    #[inline]
    fn classify(&self, text: &str) -> Word {
        match integer(text) {
            Some(number) if self.padding.is_some_and(|padding| i64::from(padding) == number) => Word::Padding,
            Some(number) => Word::Number(u16::try_from(number).unwrap_or(OFF_BOARD)),
            None if is_padding(text) => Word::Padding,
            None => Word::Other,
        }
    }
}

/// The value of a word that is a whole number, such as `7`, `-1` or `3.0`. A huge one stops at the limit of the type.
#[inline]
fn integer(text: &str) -> Option<i64> {
    if let [digit @ b'0'..=b'9'] = text.as_bytes() {
        return Some(i64::from(digit - b'0'));
    }
    if is_digits(text) {
        return Some(text.parse().unwrap_or(i64::MAX));
    }
    // `1,0` is a pair here, and never a decimal.
    if text.contains(',') {
        return None;
    }
    let magnitude = |text: &str| Some(i64::try_from(whole_number(text)?).unwrap_or(i64::MAX));
    match text.strip_prefix('-') {
        Some(unsigned) => Some(-magnitude(unsigned)?),
        None => magnitude(text),
    }
}

/// The number that `bytes` start with, and what follows its digits. A huge one stops at the limit of the type.
#[inline]
fn split_number(bytes: &[u8]) -> (u16, &[u8]) {
    let (digits, rest) = bytes.split_at(bytes.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let mut number = 0_u16;
    for digit in digits {
        number = number.saturating_mul(10).saturating_add(u16::from(digit - b'0'));
    }
    (number, rest)
}
