//! Cuts a text into the signs of a known number of cells: one cell, a row or a whole board.
//!
//! The number settles what is ambiguous. `X O` is two cells if two are wanted, and three, with an empty one in the
//! middle, if three are. So each way to cut the text is tried in turn, until one gives the right number of signs.
//!
//! Every `push` function here appends exactly `count` signs and returns true, or appends none and returns false.

use super::signs::{BoardReader, Sign};
use crate::input::{Datum, List, Syntax, Tree};
use crate::text::{BARS, is_digits, without_bytes_prefix};

/// How many texts can be parsed one inside another: a field may hold a string with a board whose rows are strings.
const MAX_NESTED_TEXTS: usize = 3;
/// A longer text is not worth parsing, since it cannot be cells.
const MAX_BYTES_PER_CELL: usize = 1000;

/// The signs that have been read so far, and the parser's scratch.
#[derive(Default)]
pub struct SignList {
    pub signs: Vec<Sign>,
    /// A tree for each text that is being parsed.
    trees: [Tree; MAX_NESTED_TEXTS],
}

impl BoardReader {
    /// Appends the signs of exactly `count` cells, or else appends nothing and returns false.
    pub fn push_cells(&self, text: &str, count: usize, list: &mut SignList) -> bool {
        self.push_text(without_bytes_prefix(text), count, &mut list.signs, &mut list.trees)
    }

    /// Whether a text can be read as exactly `count` cells.
    pub fn holds_cells(&self, text: &str, count: usize) -> bool {
        self.push_cells(text, count, &mut SignList::default())
    }

    /// `trees` are those that no enclosing text is using.
    fn push_text(&self, text: &str, count: usize, signs: &mut Vec<Sign>, trees: &mut [Tree]) -> bool {
        if count == 1
            && let Some(sign) = self.sign(text)
        {
            signs.push(sign);
            return true;
        }
        if text.len() >= MAX_BYTES_PER_CELL * count {
            return false;
        }
        let Some((tree, free_trees)) = trees.split_first_mut() else { return false };
        let (value, is_whole) = tree.parse(text, Syntax::CELLS);
        is_whole && self.push_value(value, count, signs, free_trees)
    }

    fn push_value(&self, value: Datum, count: usize, signs: &mut Vec<Sign>, trees: &mut [Tree]) -> bool {
        match value {
            Datum::Null => self.push_run("", count, signs),
            Datum::Bare(run) => self.push_run(run, count, signs),
            Datum::Text(text) => self.push_text(text, count, signs, trees),
            Datum::List(list) => self.push_list(list, count, signs, trees),
            Datum::Object(_) => false,
        }
    }

    /// A list may have an item for each cell, an item for each row, or one item that has them all.
    fn push_list(&self, list: List, count: usize, signs: &mut Vec<Sign>, trees: &mut [Tree]) -> bool {
        let height = self.rules.height();
        let item_count = list.items().count();
        // A delimiter may follow the last row.
        let has_item_per_row =
            || item_count == height || (item_count == height + 1 && matches!(list.items().last(), Some(Datum::Null)));
        let before = signs.len();
        let is_read = if item_count == 0 {
            self.push_run("", count, signs)
        } else if item_count == count {
            list.items().all(|cell| self.push_value(cell, 1, signs, trees))
        } else if count == self.rules.cell_count() && has_item_per_row() {
            list.items().take(height).all(|row| self.push_value(row, self.rules.width(), signs, trees))
        } else {
            item_count == 1 && list.items().all(|only| self.push_value(only, count, signs, trees))
        };
        if !is_read {
            signs.truncate(before);
        }
        is_read
    }

    /// A run is unquoted text that has cells with nothing, spaces or bars between them.
    fn push_run(&self, run: &str, count: usize, signs: &mut Vec<Sign>) -> bool {
        if count == 1 && self.push_each(&mut [run].into_iter(), count, signs) {
            return true;
        }
        if run.contains(BARS) {
            return self.push_barred_run(run, count, signs);
        }
        // This splits after every character, which gives each as a `&str`.
        let characters = || run.split_inclusive(|_| true);
        let without_spaces = || characters().filter(|character| *character != " ");
        // In `10 11 12` the words must be tried before the characters.
        let has_long_numbers =
            run.trim().contains(' ') && run.split_whitespace().any(|word| word.len() > 1 && is_digits(word));
        // Spaces stand between the cells if that gives the right number, and otherwise they are empty cells.
        (!has_long_numbers && self.push_each(&mut without_spaces(), count, signs))
            || self.push_each(&mut run.split_whitespace(), count, signs)
            || self.push_each(&mut without_spaces(), count, signs)
            || self.push_each(&mut characters(), count, signs)
    }

    /// Bars may stand between the cells, as in `X|O|X`, or between the rows, as in `XOX|.O.|X..`. There may also be one
    /// at each end.
    fn push_barred_run(&self, run: &str, count: usize, signs: &mut Vec<Sign>) -> bool {
        if self.push_each(&mut run.split(BARS), count, signs) {
            return true;
        }
        let inside_bars = run.trim().strip_prefix(BARS).and_then(|rest| rest.strip_suffix(BARS));
        if let Some(inside) = inside_bars
            && self.push_each(&mut inside.split(BARS), count, signs)
        {
            return true;
        }
        let rows = || inside_bars.unwrap_or(run).split_terminator(BARS);
        if count != self.rules.cell_count() || rows().count() != self.rules.height() || rows().all(is_padded_cell) {
            return false;
        }
        let before = signs.len();
        let is_read = rows().all(|row| self.push_run(row, self.rules.width(), signs));
        if !is_read {
            signs.truncate(before);
        }
        is_read
    }

    /// Each of the `texts` must be one sign.
    fn push_each(&self, texts: &mut dyn Iterator<Item = &str>, count: usize, signs: &mut Vec<Sign>) -> bool {
        let before = signs.len();
        // One more is enough to show that there are too many.
        for text in texts.take(count + 1) {
            let Some(sign) = self.sign(text) else {
                signs.truncate(before);
                return false;
            };
            signs.push(sign);
        }
        let is_read = signs.len() == before + count;
        if !is_read {
            signs.truncate(before);
        }
        is_read
    }
}

/// Whether a text is like ` X `, which is one cell of a drawing and not a row of three.
fn is_padded_cell(text: &str) -> bool {
    text.starts_with(' ') && text.ends_with(' ') && text.trim().chars().count() <= 1
}
