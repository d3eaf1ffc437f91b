//! Reads moves in the four notations. Reading never judges legality: that is the referee's work.

use super::Rules;
use super::tokens::{self, Token, Word};
use crate::text::is_digits;

/// The cell of each number of the magic square 2 9 4 / 7 5 3 / 6 1 8.
const MAGIC_CELLS: [u16; 10] = [OFF_BOARD, 7, 0, 5, 2, 4, 6, 3, 8, 1];
const OFF_BOARD: u16 = u16::MAX;

/// A way to write moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// Row and column from 0: `[[0,0],[2,0]]`.
    Pairs,
    /// Cells from 1, row by row from the top left, or columns under gravity: `51937`.
    Cells,
    /// A letter for the column and a number for the row, from the bottom left: `b2 a1`.
    Algebraic,
    /// Numbers of the magic square 2 9 4 / 7 5 3 / 6 1 8, on a 3x3 board without gravity.
    Magic,
}

impl Notation {
    pub(crate) fn name(self) -> &'static str {
        ["pairs", "cells", "algebraic", "magic"][self as usize]
    }

    /// Whether it can name every move of this game.
    pub(crate) fn suits(self, rules: Rules) -> bool {
        self != Self::Magic || (rules.width(), rules.height(), rules.has_gravity()) == (3, 3, false)
    }

    /// The base where nothing says otherwise.
    pub(crate) fn usual_base(self) -> u16 {
        u16::from(self != Self::Pairs)
    }

    /// Appends `cells` as a list in this notation and its usual base.
    pub(crate) fn spell(self, rules: Rules, cells: &[u16], text: &mut String) {
        let mut digits = itoa::Buffer::new();
        let separator = match self {
            Self::Pairs => ",",
            Self::Cells | Self::Magic if rules.choices() <= 9 => "",
            _ => " ",
        };
        text.extend((self == Self::Pairs).then_some('['));
        for (ply, &cell) in cells.iter().enumerate() {
            let (row, column) = (usize::from(cell) / rules.width(), usize::from(cell) % rules.width());
            text.push_str(if ply > 0 { separator } else { "" });
            match self {
                Self::Pairs => text.extend(["[", digits.format(row), ",", itoa::Buffer::new().format(column), "]"]),
                Self::Cells => text.push_str(digits.format(rules.choice_of(cell.into()) + 1)),
                Self::Magic => {
                    text.push_str(digits.format(MAGIC_CELLS.iter().position(|&magic| magic == cell).unwrap_or(0)))
                }
                Self::Algebraic => {
                    text.push(char::from(b'a' + column as u8));
                    text.push_str(digits.format(rules.height() - row));
                }
            }
        }
        text.extend((self == Self::Pairs).then_some(']'));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// A cell or, under gravity, a column.
    Choice(u16),
    /// A cell, even under gravity.
    Cell(u16),
    /// One attempt that is not a move.
    Garbled,
    /// The list makes no sense from here on.
    Broken,
}

impl Move {
    pub fn is_readable(self) -> bool {
        matches!(self, Self::Choice(_) | Self::Cell(_))
    }

    /// The cell or column, if the board has it.
    pub fn on_board(self, rules: Rules) -> Option<usize> {
        match self {
            Self::Choice(choice) => Some(choice.into()).filter(|&choice| choice < rules.choices()),
            Self::Cell(cell) => Some(cell.into()).filter(|&cell| cell < rules.cells()),
            Self::Garbled | Self::Broken => None,
        }
    }
}

/// The moves of one game, and room to read them in.
#[derive(Default)]
pub struct MoveList {
    pub moves: Vec<Move>,
    /// Whether the last list was one pair that could as well be two cells, such as `[1, 2]`.
    pub is_bare_pair: bool,
    tokens: Vec<Token>,
    flattened: String,
    /// Padding since the last move. It becomes unreadable moves if another follows.
    padding: usize,
}

impl MoveList {
    pub fn clear(&mut self) {
        self.moves.clear();
        (self.padding, self.is_bare_pair) = (0, false);
    }

    /// Adds a move, or padding for `None`.
    #[inline]
    pub fn push(&mut self, attempt: Option<Move>) {
        match attempt {
            Some(attempt) => {
                self.moves.extend(std::iter::repeat_n(Move::Garbled, std::mem::take(&mut self.padding)));
                self.moves.push(attempt);
            }
            None => self.padding += 1,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reader {
    pub rules: Rules,
    pub notation: Notation,
    pub base: u16,
    /// Whether `0 0 2 0` is two pairs. Unless the user has said so, it is more likely four cells.
    pub ungrouped_pairs: bool,
}

impl Reader {
    /// Replaces `list` with the moves of a whole game.
    pub fn read(&self, text: &str, list: &mut MoveList) {
        list.clear();
        self.append(text, true, list);
        if !list.moves.is_empty() && !list.moves.iter().any(|attempt| attempt.is_readable()) {
            list.moves[0] = Move::Broken;
        }
    }

    /// Adds the one move in a table's cell.
    #[inline]
    pub fn read_one(&self, text: &str, list: &mut MoveList) {
        let before = list.moves.len();
        let attempt = match text.as_bytes() {
            [] | [b'?'] => None,
            [digit @ b'0'..=b'9'] if self.notation == Notation::Cells => Some(self.single(u16::from(digit - b'0'))),
            _ => {
                self.append(text, false, list);
                match list.moves[before..] {
                    [] => None,
                    [only] if only.is_readable() => Some(only),
                    _ => Some(Move::Garbled),
                }
            }
        };
        list.moves.truncate(before);
        list.is_bare_pair = false;
        list.push(attempt);
    }

    /// Adds the move whose row and column stand in two cells.
    pub fn read_row_and_column(&self, row: &str, column: &str, list: &mut MoveList) {
        let words = [row, column].map(|text| {
            tokens::split(text, &mut list.tokens);
            match list.tokens[..] {
                [] => Word::Padding,
                [only] => only.word,
                _ => Word::Other,
            }
        });
        list.push((words != [Word::Padding; 2]).then(|| self.pair(words[0], words[1])));
    }

    fn append(&self, text: &str, is_whole_game: bool, list: &mut MoveList) {
        let MoveList { moves, tokens, flattened, .. } = list;
        let mut text = text;
        let mut balanced = tokens::split(text, tokens);
        if tokens.iter().any(|token| token.separator == b':') && text.contains('{') {
            tokens::flatten_objects(text, flattened);
            text = flattened;
            balanced &= tokens::split(text, tokens);
        }
        let whole = match self.notation {
            Notation::Pairs => {
                list.is_bare_pair = matches!(tokens[..], [first, second] if first.depth < 2 && !text.contains('(') && (first.depth == 1 || second.separator == b' '));
                self.append_pairs(tokens, moves)
            }
            Notation::Algebraic => {
                tokens.iter().for_each(|token| self.append_squares(&text[token.start..token.end], moves));
                true
            }
            Notation::Cells | Notation::Magic => self.append_singles(text, tokens, is_whole_game, moves),
        };
        moves.extend((!whole || !balanced).then_some(Move::Broken));
    }

    fn append_singles(&self, text: &str, tokens: &[Token], is_whole_game: bool, moves: &mut Vec<Move>) -> bool {
        if let [only @ Token { depth: 0, word: Word::Number(number), .. }] = tokens
            && is_whole_game
            && self.rules.choices() + usize::from(self.base) <= 10
        {
            // A run of digits. A spreadsheet may have added `.0`; in `5.19E+08` it has dropped moves.
            let word = &text[only.start..only.end];
            let digits = word.split_once('.').filter(|(_, zeros)| is_digits(zeros)).map_or(word, |(whole, _)| whole);
            if is_digits(digits) {
                moves.extend(digits.bytes().map(|digit| self.single(u16::from(digit - b'0'))));
                return true;
            }
            if *number > 9 && !word.starts_with('-') {
                return false;
            }
        }
        for (index, token) in tokens.iter().enumerate() {
            if token.depth > 1 || (index > 0 && (token.after_bracket || token.separator != tokens[1].separator)) {
                return false;
            }
            moves.push(if let Word::Number(number) = token.word { self.single(number) } else { Move::Garbled });
        }
        true
    }

    fn append_pairs(&self, tokens: &[Token], moves: &mut Vec<Move>) -> bool {
        for (index, pair) in tokens.chunks(2).enumerate() {
            let [row, column] = pair else { return false };
            let is_grouped =
                |next: &Token| next.after_bracket || next.separator != column.separator || self.ungrouped_pairs;
            if column.after_bracket
                || column.separator != tokens[1].separator
                || !tokens.get(2 * index + 2).is_none_or(is_grouped)
            {
                return false;
            }
            moves.push(self.pair(row.word, column.word));
        }
        true
    }

    /// `b2`, several run together as `b2a1`, or under gravity a bare column such as `d`.
    fn append_squares(&self, word: &str, moves: &mut Vec<Move>) {
        let column_of = |letter: u8| u16::from(letter.to_ascii_lowercase() - b'a');
        let (before, mut rest) = (moves.len(), word.as_bytes());
        if let ([letter @ (b'a'..=b'z' | b'A'..=b'Z')], true) = (rest, self.rules.has_gravity()) {
            return moves.push(Move::Choice(column_of(*letter)));
        }
        while let [letter @ (b'a'..=b'z' | b'A'..=b'Z'), b'0'..=b'9', ..] = rest {
            let (digits, after) = rest[1..].split_at(rest[1..].iter().take_while(|byte| byte.is_ascii_digit()).count());
            let rank = digits
                .iter()
                .fold(0_u16, |rank, digit| rank.saturating_mul(10).saturating_add(u16::from(digit - b'0')));
            moves.push(self.cell((self.rules.height() as u16).checked_sub(rank), Some(column_of(*letter))));
            rest = after;
        }
        if !rest.is_empty() || word.is_empty() {
            moves.truncate(before);
            moves.push(Move::Garbled);
        }
    }

    fn single(&self, number: u16) -> Move {
        Move::Choice(match self.notation {
            Notation::Magic => MAGIC_CELLS.get(usize::from(number)).copied().unwrap_or(OFF_BOARD),
            _ => number.checked_sub(self.base).unwrap_or(OFF_BOARD),
        })
    }

    fn pair(&self, row: Word, column: Word) -> Move {
        match (row, column) {
            (Word::Number(row), Word::Number(column)) => {
                self.cell(row.checked_sub(self.base), column.checked_sub(self.base))
            }
            _ => Move::Garbled,
        }
    }

    fn cell(&self, row: Option<u16>, column: Option<u16>) -> Move {
        let (width, height) = (self.rules.width() as u16, self.rules.height() as u16);
        let place = row.filter(|&row| row < height).zip(column.filter(|&column| column < width));
        Move::Cell(place.map_or(OFF_BOARD, |(row, column)| row * width + column))
    }
}
