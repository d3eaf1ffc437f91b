//! Values to boards: the signs that stand for stones and empty cells, and the rows that hold them.

use crate::game::Rules;
use crate::game::board::Seat;
use crate::input::{Datum, Syntax, Tree};
use crate::text::{BARS, is_digits, is_one_of, is_padding, whole_number};

pub type Cells = Vec<Option<Seat>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Stone(Seat),
    Blank,
    /// It is an empty cell or not, depending on the rest of the board.
    Number(u16),
}

/// Room to read boards in.
#[derive(Default)]
pub struct Signs {
    pub signs: Vec<Sign>,
    trees: [Tree; 3],
}

#[derive(Clone, Debug)]
pub struct BoardReader {
    pub rules: Rules,
    /// What X and O are called, if not `X` and `O`.
    pub marks: Option<[String; 2]>,
    /// Whether the cells go up each column from the left, instead of along each row from the top.
    pub columns_up: bool,
}

impl BoardReader {
    #[inline]
    pub fn sign(&self, text: &str) -> Option<Sign> {
        let text = text.trim_matches([' ', '"', '\'', '\t', '\r']);
        if let Some(marks) = &self.marks {
            let is_mark = |mark: &String| {
                mark.eq_ignore_ascii_case(text)
                    || (text.len() > 1 && signed(text).is_some() && signed(text) == signed(mark))
            };
            if let Some(player) = marks.iter().position(is_mark) {
                return Some(Sign::Stone(player));
            }
        }
        match text {
            "X" | "x" | "✕" | "×" | "❌" if self.marks.is_none() => Some(Sign::Stone(0)),
            "O" | "o" | "○" | "◯" | "⭕" if self.marks.is_none() => Some(Sign::Stone(1)),
            "." | "b" | "B" | "*" | "·" | "⬜" => Some(Sign::Blank),
            _ if is_padding(text) || is_one_of(text, &["blank", "empty"]) => Some(Sign::Blank),
            _ => signed(text).and_then(|number| u16::try_from(number).ok()).map(Sign::Number),
        }
    }

    /// Appends exactly `count` cells, a row's or a whole board's, or else nothing.
    pub fn push(&self, text: &str, count: usize, room: &mut Signs) -> bool {
        self.push_text(text, count, &mut room.signs, &mut room.trees)
    }

    fn push_text(&self, text: &str, count: usize, signs: &mut Vec<Sign>, trees: &mut [Tree]) -> bool {
        if count == 1
            && let Some(sign) = self.sign(text)
        {
            signs.push(sign);
            return true;
        }
        let Some((tree, spare)) = trees.split_first_mut().filter(|_| text.len() < 1000 * count) else { return false };
        let (value, is_whole) = tree.parse(text, Syntax::CELLS);
        is_whole && self.push_value(value, count, signs, spare)
    }

    fn push_value(&self, value: Datum, count: usize, signs: &mut Vec<Sign>, trees: &mut [Tree]) -> bool {
        let before = signs.len();
        let is_read = match value {
            Datum::Null => self.push_run("", count, signs),
            Datum::Bare(run) => self.push_run(run, count, signs),
            Datum::Text(text) => self.push_text(text, count, signs, trees),
            Datum::List(list) => {
                // A delimiter may follow the last row.
                let ends_open = matches!(list.items().last(), Some(Datum::Null));
                let is_board = count == self.rules.cells();
                match list.items().count() {
                    0 => self.push_run("", count, signs),
                    items if items == count => list.items().all(|item| self.push_value(item, 1, signs, trees)),
                    items
                        if is_board
                            && (items == self.rules.height() || (ends_open && items == self.rules.height() + 1)) =>
                    {
                        list.items()
                            .take(self.rules.height())
                            .all(|row| self.push_value(row, self.rules.width(), signs, trees))
                    }
                    1 => list.items().all(|only| self.push_value(only, count, signs, trees)),
                    _ => false,
                }
            }
            Datum::Object(_) => false,
        };
        signs.truncate(if is_read { before + count } else { before });
        is_read
    }

    /// Cells with nothing, spaces or bars between them.
    fn push_run(&self, run: &str, count: usize, signs: &mut Vec<Sign>) -> bool {
        let before = signs.len();
        let mut attempt = |texts: &mut dyn Iterator<Item = &str>| {
            let is_read = texts.take(count + 1).all(|text| self.sign(text).map(|sign| signs.push(sign)).is_some());
            let is_read = is_read && signs.len() == before + count;
            signs.truncate(if is_read { before + count } else { before });
            is_read
        };
        if count == 1 && attempt(&mut [run].into_iter()) {
            return true;
        }
        if run.contains(BARS) {
            let inside = run.trim().strip_prefix(BARS).and_then(|rest| rest.strip_suffix(BARS));
            let is_read =
                attempt(&mut run.split(BARS)) || inside.is_some_and(|inside| attempt(&mut inside.split(BARS)));
            let rows = || inside.unwrap_or(run).split_terminator(BARS);
            let has_rows = !is_read
                && count == self.rules.cells()
                && rows().count() == self.rules.height()
                && !rows().all(is_padded_cell);
            let is_read = is_read || (has_rows && rows().all(|row| self.push_run(row, self.rules.width(), signs)));
            signs.truncate(if is_read { before + count } else { before });
            return is_read;
        }
        // Spaces are between cells if that gives a whole run, and else they are empty cells.
        let characters = || run.split_inclusive(|_| true);
        let is_spaced =
            run.trim().contains(' ') && run.split_whitespace().any(|word| word.len() > 1 && is_digits(word));
        (!is_spaced && attempt(&mut characters().filter(|text| *text != " ")))
            || attempt(&mut run.split_whitespace())
            || attempt(&mut characters().filter(|text| *text != " "))
            || attempt(&mut characters())
    }

    /// Replaces `cells` with a board's signs, row by row. False if its numbers cannot all be empty cells.
    pub fn settle(&self, signs: &[Sign], cells: &mut Cells) -> bool {
        let (width, height) = (self.rules.width(), self.rules.height());
        let place =
            |cell: usize| if self.columns_up { cell % width * height + height - 1 - cell / width } else { cell };
        cells.clear();
        cells.extend(
            (0..signs.len()).map(|cell| if let Sign::Stone(seat) = signs[place(cell)] { Some(seat) } else { None }),
        );
        !signs.iter().any(|sign| matches!(sign, Sign::Number(_))) || self.numbers_are_blanks(signs)
    }

    /// They are if they number the cells, or if they are all the one number that stands for nothing.
    fn numbers_are_blanks(&self, signs: &[Sign]) -> bool {
        let numbers =
            || signs.iter().filter_map(|sign| if let Sign::Number(number) = sign { Some(*number) } else { None });
        let first = numbers().next().unwrap_or(0);
        let (count, are_equal) = (numbers().count(), numbers().all(|number| number == first));
        let are_different =
            || numbers().enumerate().all(|(index, number)| numbers().take(index).all(|earlier| earlier != number));
        match &self.marks {
            Some(marks) if marks.iter().all(|mark| signed(mark).is_some()) => {
                are_equal && (first == 0 || count > 1 || marks.iter().any(|mark| signed(mark) == Some(0)))
            }
            Some(_) => are_equal || are_different(),
            // Beside other empty cells, 0 is more likely a slip for O.
            None if signs.contains(&Sign::Blank) && signs.contains(&Sign::Number(0)) => false,
            None => (are_equal && (first == 0 || count < signs.len())) || are_different(),
        }
    }
}

/// ` X `: a cell of a drawing, and not a row of three.
fn is_padded_cell(text: &str) -> bool {
    text.starts_with(' ') && text.ends_with(' ') && text.trim().chars().count() <= 1
}

fn signed(text: &str) -> Option<i64> {
    let size = whole_number(text.trim_start_matches(['-', '+']))? as i64;
    Some(if text.starts_with('-') { size.wrapping_neg() } else { size })
}
