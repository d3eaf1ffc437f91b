//! Values to moves, in the four notations. Reading never judges legality: that is the referee's work.

use crate::game::Rules;
use crate::game::moves::{Move, MoveList, Mover, first_gap};
use crate::game::notation::{MAGIC_CELLS, Notation, OFF_BOARD};
use crate::input::{Datum, List, Object, Syntax, Tree};
use crate::text::{is_digits, is_padding, whole_number};

const ROW_KEYS: [&str; 3] = ["row", "r", "y"];
const COLUMN_KEYS: [&str; 4] = ["col", "column", "c", "x"];
const MOVE_KEYS: [&str; 7] = ["cell", "position", "pos", "square", "move", "index", "action"];
/// What a log calls the player who made a move, and the move's number.
pub const MOVER_NAMES: [&str; 10] =
    ["player", "mover", "moveplayer", "side", "mark", "symbol", "colour", "color", "agent", "turn"];
pub const PLY_NAMES: [&str; 8] = ["ply", "movenumber", "moveno", "movenum", "moveindex", "step", "turnnumber", "turn"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Word {
    /// Negative and huge numbers are `OFF_BOARD`.
    Number(u16),
    Padding,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reader {
    pub rules: Rules,
    pub notation: Notation,
    pub base: u16,
    /// Whether `0 0 2 0` is two pairs. Unless the user has said so, it is more likely four cells.
    pub ungrouped_pairs: bool,
    /// The number that fills a list up to a fixed length, such as -1.
    pub padding: Option<i16>,
    /// Whether each move starts with a player's number, as in `[[1, 3], [2, 4]]`.
    pub numbered_players: bool,
    /// Whether the column after H is J, as on a Go board.
    pub skips_i: bool,
}

impl Reader {
    pub fn new(rules: Rules, notation: Notation, base: u16) -> Self {
        Self { rules, notation, base, ungrouped_pairs: false, padding: None, numbered_players: false, skips_i: false }
    }

    /// Replaces `list` with the moves of a whole game.
    pub fn read(&self, text: &str, list: &mut MoveList) {
        list.clear();
        let mut trees = list.take_trees();
        self.add_game(text, list, &mut trees);
        list.return_trees(trees);
        if !list.moves.is_empty() && !list.moves.iter().any(|attempt| attempt.is_readable()) {
            list.moves[0] = Move::Broken;
        }
    }

    /// Adds the one move in a table's cell.
    #[inline]
    pub fn read_one(&self, text: &str, list: &mut MoveList) {
        if is_digits(text) || is_padding(text) {
            return self.add_word(text, list);
        }
        let (mut trees, before) = (list.take_trees(), list.moves.len() + list.padding());
        self.add(Datum::Text(text), list, &mut trees);
        list.return_trees(trees);
        if list.moves.len() > before + 1 || list.moves.get(before) == Some(&Move::Broken) {
            list.moves.truncate(before);
            list.push(Some(Move::Garbled));
        }
    }

    /// Adds the move whose row and column stand in two cells.
    pub fn read_row_and_column(&self, row: &str, column: &str, list: &mut MoveList) {
        let [row, column] = [row, column].map(crate::input::without_colours);
        self.add_pair(Datum::Bare(row.trim()), Datum::Bare(column.trim()), list);
    }

    fn add_game(&self, text: &str, list: &mut MoveList, trees: &mut [Tree]) {
        let Some((tree, spare)) = trees.split_first_mut() else { return list.push(Some(Move::Broken)) };
        let (game, is_whole) = tree.parse(text, Syntax::MOVES);
        match game {
            Datum::Text(quoted) => self.add_game(quoted, list, spare),
            Datum::Bare(word) if self.add_run_of_digits(word, list) => {}
            Datum::List(moves) => self.add_list(moves, list, spare),
            only => self.add(only, list, spare),
        }
        if !is_whole {
            list.push(Some(Move::Broken));
        }
    }

    /// `51937`, where every move is one digit. False if the word is something else.
    fn add_run_of_digits(&self, word: &str, list: &mut MoveList) -> bool {
        let has_single_digits = self.rules.choices() + usize::from(self.base) <= 10;
        if !matches!(self.notation, Notation::Cells | Notation::Magic) || !has_single_digits {
            return false;
        }
        // A spreadsheet may have added `.0`; in `5.19E+08` it has dropped moves.
        match word.strip_suffix(".0").or(word.strip_suffix(".00")).unwrap_or(word) {
            digits if is_digits(digits) => (0..digits.len()).for_each(|at| self.add_word(&digits[at..=at], list)),
            _ if whole_number(word).is_some_and(|number| number > 9) => list.push(Some(Move::Broken)),
            _ => return false,
        }
        true
    }

    fn add_list(&self, moves: List, list: &mut MoveList, trees: &mut [Tree]) {
        let mut items = moves.items();
        match items.clone().next() {
            // `X 5 O 1`.
            Some(first) if self.seat_label(first).is_some() => {
                while let Some(label) = items.next() {
                    match self.seat_label(label).zip(items.next()) {
                        Some((mover, attempt)) => list.by(mover, |list| self.add(attempt, list, trees)),
                        None => list.push(Some(Move::Broken)),
                    }
                }
            }
            Some(Datum::Object(first)) if ply_of(first).is_some() => self.add_in_order(moves, list, trees),
            Some(first) if self.notation == Notation::Pairs && matches!(self.word_of(first), Word::Number(_)) => {
                self.add_ungrouped_pairs(moves, list)
            }
            _ => items.for_each(|item| match item {
                // In `b2 a1, c3 b1` the commas only part the turns.
                Datum::List(turn)
                    if self.notation == Notation::Algebraic && turn.text().starts_with(char::is_alphabetic) =>
                {
                    self.add_list(turn, list, trees)
                }
                _ => self.add(item, list, trees),
            }),
        }
    }

    fn add_ungrouped_pairs(&self, numbers: List, list: &mut MoveList) {
        let (mut items, text) = (numbers.items(), numbers.text());
        let is_one_pair = items.clone().skip(2).all(|item| self.word_of(item) == Word::Padding);
        list.is_bare_pair =
            is_one_pair && (text.starts_with('[') || text.bytes().all(|byte| byte.is_ascii_digit() || byte == b' '));
        while let Some(row) = items.next() {
            match items.next().filter(|_| is_one_pair || self.ungrouped_pairs) {
                Some(column) => self.add_pair(row, column, list),
                None if self.word_of(row) == Word::Padding => {}
                None => return list.push(Some(Move::Broken)),
            }
        }
    }

    /// Objects that have the number of their move.
    fn add_in_order(&self, moves: List, list: &mut MoveList, trees: &mut [Tree]) {
        let ply = |item: Datum| if let Datum::Object(object) = item { ply_of(object) } else { None };
        let Some(mut numbered) = moves.items().map(|item| Some((ply(item)?, item))).collect::<Option<Vec<_>>>() else {
            return moves.items().for_each(|item| self.add(item, list, trees));
        };
        numbered.sort_by_key(|(ply, _)| *ply);
        let gap = first_gap(numbered.iter().map(|(ply, _)| *ply), 1);
        numbered
            .iter()
            .take(gap.map_or(usize::MAX, |(index, _)| index))
            .for_each(|&(_, item)| self.add(item, list, trees));
        gap.into_iter().for_each(|(_, missing)| list.push_missing(missing));
    }

    /// Adds what stands for one move.
    #[inline]
    fn add(&self, item: Datum, list: &mut MoveList, trees: &mut [Tree]) {
        match (item, trees.split_first_mut()) {
            (Datum::Null, _) => list.push(None),
            (Datum::Bare(word), _) => self.add_word(word, list),
            (Datum::Text(text), _) if is_digits(text) || is_padding(text) => self.add_word(text, list),
            (Datum::Text(text), Some((tree, spare))) => match tree.parse(text, Syntax::MOVES) {
                (inner, true) => self.add(inner, list, spare),
                (_, false) => list.push(Some(Move::Garbled)),
            },
            (Datum::Text(_), None) => list.push(Some(Move::Garbled)),
            (Datum::List(parts), _) => self.add_parts(parts, list, trees),
            (Datum::Object(object), _) => self.add_object(object, list, trees),
        }
    }

    /// A pair, or a move with its player.
    fn add_parts(&self, parts: List, list: &mut MoveList, trees: &mut [Tree]) {
        let label = |item: Datum| {
            if self.numbered_players { item.scalar().and_then(Mover::named) } else { self.seat_label(item) }
        };
        if let Some([first, second]) = parts.exactly() {
            match (label(first), self.seat_label(second)) {
                (Some(mover), _) => list.by(mover, |list| self.add(second, list, trees)),
                (_, Some(mover)) => list.by(mover, |list| self.add(first, list, trees)),
                _ => self.add_pair(first, second, list),
            }
        } else if let Some([first, second, third]) = parts.exactly() {
            match (label(first), self.seat_label(third)) {
                (Some(mover), _) => list.by(mover, |list| self.add_pair(second, third, list)),
                (_, Some(mover)) => list.by(mover, |list| self.add_pair(first, second, list)),
                _ => list.push(Some(Move::Broken)),
            }
        } else {
            list.push(Some(Move::Broken));
        }
    }

    fn add_object(&self, object: Object, list: &mut MoveList, trees: &mut [Tree]) {
        // An object's `turn` may as well be its number.
        let mover = object.get(&MOVER_NAMES[..MOVER_NAMES.len() - 1]).and_then(Datum::scalar).and_then(Mover::named);
        let plain = Self { numbered_players: false, ..*self };
        list.by(mover.unwrap_or_default(), |list| {
            match (object.get(&ROW_KEYS), object.get(&COLUMN_KEYS), object.get(&MOVE_KEYS)) {
                (Some(row), Some(column), _) if self.notation == Notation::Pairs => self.add_pair(row, column, list),
                // Under gravity the column is enough, whichever way the rows are counted.
                (Some(_), Some(column), _) if self.rules.has_gravity() => plain.add(column, list, trees),
                (None, Some(only), None) | (None, _, Some(only)) | (_, None, Some(only)) => {
                    plain.add(only, list, trees)
                }
                _ => list.push(Some(Move::Garbled)),
            }
        });
    }

    /// `X`, `black` and the like, where that cannot be a column's letter.
    #[inline]
    fn seat_label(&self, item: Datum) -> Option<Mover> {
        let label = item.scalar().filter(|label| label.starts_with(|first: char| first.is_ascii_alphabetic()))?;
        let is_column = label.len() == 1 && self.rules.has_gravity() && self.rules.width() >= usize::from(b'o' - b'a');
        Mover::seat(label).filter(|_| !is_column)
    }

    #[inline]
    fn add_word(&self, text: &str, list: &mut MoveList) {
        match (self.word(text), self.notation) {
            (Word::Padding, _) => list.push(None),
            (_, Notation::Algebraic) => self.add_squares(text, list),
            (Word::Number(number), Notation::Cells) => {
                list.push(Some(Move::Choice(number.checked_sub(self.base).unwrap_or(OFF_BOARD))))
            }
            (Word::Number(number), Notation::Magic) => {
                list.push(Some(Move::Choice(MAGIC_CELLS.get(usize::from(number)).copied().unwrap_or(OFF_BOARD))))
            }
            // `X5`.
            (Word::Other, Notation::Cells) if self.rules.width() < usize::from(b'o' - b'a') => {
                match text
                    .split_at_checked(1)
                    .filter(|(_, cell)| is_digits(cell))
                    .and_then(|(label, cell)| Some((Mover::seat(label)?, cell)))
                {
                    Some((mover, cell)) => list.by(mover, |list| self.add_word(cell, list)),
                    None => list.push(Some(Move::Garbled)),
                }
            }
            _ => list.push(Some(Move::Garbled)),
        }
    }

    /// `b2`, several run together as `b2a1`, or under gravity a bare column such as `d`.
    fn add_squares(&self, word: &str, list: &mut MoveList) {
        let column_of = |letter: u8| match (letter.to_ascii_lowercase(), self.skips_i) {
            (b'i', true) => OFF_BOARD,
            (letter, skips_i) => u16::from(letter - b'a') - u16::from(skips_i && letter > b'i'),
        };
        let (before, mut rest) = (list.moves.len() + list.padding(), word.as_bytes());
        if let ([letter @ (b'a'..=b'z' | b'A'..=b'Z')], true) = (rest, self.rules.has_gravity()) {
            return list.push(Some(Move::Choice(column_of(*letter))));
        }
        while let [letter @ (b'a'..=b'z' | b'A'..=b'Z'), b'0'..=b'9', ..] = rest {
            let (digits, after) = rest[1..].split_at(rest[1..].iter().take_while(|byte| byte.is_ascii_digit()).count());
            let rank = digits
                .iter()
                .fold(0_u16, |rank, digit| rank.saturating_mul(10).saturating_add(u16::from(digit - b'0')));
            list.push(Some(self.cell((self.rules.height() as u16).checked_sub(rank), Some(column_of(*letter)))));
            rest = after;
        }
        if !rest.is_empty() {
            list.moves.truncate(before);
            list.push(Some(Move::Garbled));
        }
    }

    #[inline]
    fn add_pair(&self, row: Datum, column: Datum, list: &mut MoveList) {
        list.push(match (self.word_of(row), self.word_of(column)) {
            (Word::Padding, Word::Padding) => None,
            _ if self.notation != Notation::Pairs => Some(Move::Broken),
            (Word::Number(row), Word::Number(column)) => {
                Some(self.cell(row.checked_sub(self.base), column.checked_sub(self.base)))
            }
            _ if row.scalar().and(column.scalar()).is_none() => Some(Move::Broken),
            _ => Some(Move::Garbled),
        });
    }

    #[inline]
    fn word_of(&self, item: Datum) -> Word {
        item.scalar().map_or(Word::Other, |text| self.word(text))
    }

    #[inline]
    fn word(&self, text: &str) -> Word {
        let number = match (text.as_bytes(), text.strip_prefix('-')) {
            ([digit @ b'0'..=b'9'], _) => Some(i64::from(digit - b'0')),
            _ if is_digits(text) => Some(text.parse().unwrap_or(i64::MAX)),
            // `1,0` is a pair here, and never a decimal.
            _ if text.contains(',') => None,
            (_, Some(size)) => whole_number(size).map(|size| -(size.min(i64::MAX as u64) as i64)),
            (_, None) => whole_number(text).map(|number| number.min(i64::MAX as u64) as i64),
        };
        match number {
            Some(number) if self.padding.is_some_and(|padding| i64::from(padding) == number) => Word::Padding,
            Some(number) => Word::Number(u16::try_from(number).unwrap_or(OFF_BOARD)),
            None if is_padding(text) => Word::Padding,
            None => Word::Other,
        }
    }

    fn cell(&self, row: Option<u16>, column: Option<u16>) -> Move {
        let (width, height) = (self.rules.width() as u16, self.rules.height() as u16);
        let place = row.filter(|&row| row < height).zip(column.filter(|&column| column < width));
        Move::Cell(place.map_or(OFF_BOARD, |(row, column)| row * width + column))
    }
}

fn ply_of(object: Object) -> Option<u64> {
    // A `turn` of 0 or 1 may as well be the player.
    object.get(&PLY_NAMES[..PLY_NAMES.len() - 1])?.scalar().and_then(whole_number)
}
