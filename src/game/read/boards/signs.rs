//! What the sign in a cell means: a stone, an empty cell, or a number that may be one.

use super::order::Order;
use crate::game::Rules;
use crate::game::board::Seat;
use crate::text::{is_one_of, is_padding, whole_number, without_bytes_prefix};

const SEAT_OF_X: Seat = 0;
const SEAT_OF_O: Seat = 1;

/// What is written in one cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Stone(Seat),
    Blank,
    /// It is an empty cell or a mistake, depending on the rest of the board.
    Number(u16),
}

impl Sign {
    #[inline]
    fn stone(self) -> Option<Seat> {
        if let Self::Stone(seat) = self { Some(seat) } else { None }
    }

    #[inline]
    pub fn number(self) -> Option<u16> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }
}

/// Reads the boards of an input that writes them in one way.
#[derive(Clone, Debug)]
pub struct BoardReader {
    pub rules: Rules,
    /// What the input has for X and for O, if not `X` and `O`.
    pub marks: Option<[String; 2]>,
    pub order: Order,
}

impl BoardReader {
    /// The sign that the text of one cell is, if it is any.
    #[inline]
    pub fn sign(&self, text: &str) -> Option<Sign> {
        let text = without_bytes_prefix(text).trim_matches([' ', '"', '\'', '\t', '\r']);
        if let Some(marks) = &self.marks
            && let Some(seat) = marks.iter().position(|mark| is_mark(text, mark))
        {
            return Some(Sign::Stone(seat));
        }
        match text {
            "X" | "x" | "✕" | "×" | "❌" if self.marks.is_none() => Some(Sign::Stone(SEAT_OF_X)),
            "O" | "o" | "○" | "◯" | "⭕" if self.marks.is_none() => Some(Sign::Stone(SEAT_OF_O)),
            "." | "b" | "B" | "*" | "·" | "⬜" => Some(Sign::Blank),
            _ if is_padding(text) || is_one_of(text, &["blank", "empty"]) => Some(Sign::Blank),
            _ => u16::try_from(signed_number(text)?).ok().map(Sign::Number),
        }
    }

    /// Replaces `cells` with the stones among a whole board's signs, row by row from the top. Returns false if the
    /// board has numbers that cannot all be empty cells.
    pub fn resolve_signs(&self, signs: &[Sign], cells: &mut Vec<Option<Seat>>) -> bool {
        cells.clear();
        cells.extend((0..signs.len()).map(|cell| signs[self.written_index(cell)].stone()));
        let has_numbers = signs.iter().any(|sign| sign.number().is_some());
        !has_numbers || self.numbers_are_blanks(signs)
    }

    /// Where a cell comes in the input's order.
    #[inline]
    pub fn written_index(&self, cell: usize) -> usize {
        if self.order == Order::Rows {
            return cell;
        }
        let row_from_bottom = self.rules.height() - 1 - cell / self.rules.width();
        let column = cell % self.rules.width();
        if self.order == Order::RowsUp {
            row_from_bottom * self.rules.width() + column
        } else {
            column * self.rules.height() + row_from_bottom
        }
    }

    /// Numbers are empty cells if they number the cells, or if they are all the one number that stands for nothing.
    fn numbers_are_blanks(&self, signs: &[Sign]) -> bool {
        let numbers = || signs.iter().filter_map(|sign| sign.number());
        let count = numbers().count();
        let first = numbers().next().unwrap_or(0);
        let are_equal = numbers().all(|number| number == first);
        let are_different =
            || numbers().enumerate().all(|(index, number)| numbers().take(index).all(|earlier| earlier != number));
        match &self.marks {
            // Among marks that are numbers, a lone number other than 0 is more likely a slip, unless 0 is a mark.
            Some(marks) if marks.iter().all(|mark| signed_number(mark).is_some()) => {
                are_equal && (first == 0 || count > 1 || marks.iter().any(|mark| signed_number(mark) == Some(0)))
            }
            Some(_) => are_equal || are_different(),
            // Beside other empty cells, 0 is more likely a slip for O.
            None if signs.contains(&Sign::Blank) && signs.contains(&Sign::Number(0)) => false,
            // A board that is all one number other than 0 is not taken for an empty one.
            None => (are_equal && (first == 0 || count < signs.len())) || are_different(),
        }
    }
}

/// Whether a cell's text is `mark`, in any case or as another way to write the same number, such as `1.0`.
#[inline]
fn is_mark(text: &str, mark: &str) -> bool {
    mark.eq_ignore_ascii_case(text)
        || (text.len() > 1 && signed_number(text).is_some_and(|number| signed_number(mark) == Some(number)))
}

fn signed_number(text: &str) -> Option<i64> {
    let magnitude = whole_number(text.trim_start_matches(['-', '+']))? as i64;
    Some(if text.starts_with('-') { magnitude.wrapping_neg() } else { magnitude })
}
