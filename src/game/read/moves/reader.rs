//! How one log writes its moves, and the three ways to read them: as a list, from one cell, or from two cells.

use super::move_list::MoveList;
use crate::game::Rules;
use crate::game::moves::Move;
use crate::game::notation::Notation;
use crate::input::{Datum, ObjectList, without_colours};
use crate::text::{is_digits, is_padding, without_bytes_prefix};

/// Reads the moves of a log that writes them in one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveReader {
    pub rules: Rules,
    pub notation: Notation,
    /// The number of the first cell, row or column: 0 or 1.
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

impl MoveReader {
    pub fn new(rules: Rules, notation: Notation, base: u16) -> Self {
        Self { rules, notation, base, ungrouped_pairs: false, padding: None, numbered_players: false, skips_i: false }
    }

    /// Replaces `list` with the moves of a whole game.
    pub fn read(&self, text: &str, list: &mut MoveList) {
        let text = without_bytes_prefix(text);
        list.clear();
        list.with_trees(|list, trees| {
            if ObjectList::open(text).and_then(|objects| self.add_object_list(objects, list, trees)).is_none() {
                list.clear();
                self.add_game(text, list, trees);
            }
        });
        // A text without one readable move is no game at all, rather than a game of garbled moves.
        if !list.moves.is_empty() && !list.moves.iter().any(|attempt| attempt.is_readable()) {
            list.moves[0] = Move::Broken;
        }
    }

    /// Adds the one move in a table cell. Whatever is wrong with the cell garbles only that move.
    #[inline]
    pub fn read_one(&self, text: &str, list: &mut MoveList) {
        if is_digits(text) || is_padding(text) {
            self.add_word(text, list);
            return;
        }
        let index = list.entry_count();
        list.with_trees(|list, trees| self.add_move(Datum::Text(without_bytes_prefix(text)), list, trees));
        if list.moves.len() > index + 1 || list.moves.get(index) == Some(&Move::Broken) {
            list.garble_from(index);
        }
    }

    /// Adds the move whose row and column stand in two cells of a table.
    pub fn read_row_and_column(&self, row: &str, column: &str, list: &mut MoveList) {
        let row = without_colours(row);
        let column = without_colours(column);
        self.add_pair(Datum::Bare(row.trim()), Datum::Bare(column.trim()), list);
    }
}
