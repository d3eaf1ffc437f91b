//! Walks a game's lists, down to the words of each move.
//!
//! A string among the values may hold further values, and is parsed in its turn. Each such text needs a tree of its
//! own, so the functions here pass on the `trees` that are still free.

use super::move_list::MoveList;
use super::objects::{MAX_FIRST_PLY, ply_of};
use super::reader::MoveReader;
use super::words::Word;
use crate::game::moves::{Move, Mover, first_gap};
use crate::game::notation::Notation;
use crate::input::{Datum, List, Syntax, Tree};
use crate::text::{is_digits, is_padding};

impl MoveReader {
    /// Adds the moves in the text of a whole game.
    pub(super) fn add_game(&self, text: &str, list: &mut MoveList, trees: &mut [Tree]) {
        let Some((tree, free_trees)) = trees.split_first_mut() else {
            list.push_move(Move::Broken);
            return;
        };
        let (game, is_whole) = tree.parse(text, Syntax::MOVES);
        match game {
            Datum::Text(quoted) => self.add_game(quoted, list, free_trees),
            Datum::List(moves) => self.add_list(moves, list, free_trees),
            Datum::Bare(word) => {
                if !self.try_add_run_of_digits(word, list) {
                    self.add_word(word, list);
                }
            }
            Datum::Null | Datum::Object(_) => self.add_move(game, list, free_trees),
        }
        if !is_whole {
            list.push_move(Move::Broken);
        }
    }

    /// Adds a list of moves. Its first item shows what kind of list it is.
    fn add_list(&self, moves: List, list: &mut MoveList, trees: &mut [Tree]) {
        let Some(first) = moves.items().next() else { return };
        if self.mark_or_colour(first).is_some() {
            self.add_labels_and_moves(moves, list, trees);
        } else if ply_of(first).is_some() {
            self.add_numbered_moves(moves, list, trees);
        } else if self.notation == Notation::Pairs && matches!(self.word_of(first), Word::Number(_)) {
            self.add_ungrouped_pairs(moves, list);
        } else if self.starts_with_name(first) && moves.items().any(|item| self.is_unnamed_move(item)) {
            // In `"Lee",6 4 6`, the name is a column of its own and not the player of the first move.
            list.push_move(Move::Broken);
        } else {
            for item in moves.items() {
                match item {
                    Datum::List(turn) if self.is_turn_of_squares(turn) => self.add_list(turn, list, trees),
                    _ => self.add_move(item, list, trees),
                }
            }
        }
    }

    /// Whether a move is a list that starts with a player's name in quotes, and not with a mark or a colour.
    #[inline]
    fn starts_with_name(&self, item: Datum) -> bool {
        let Datum::List(parts) = item else { return false };
        parts
            .items()
            .next()
            .is_some_and(|first| self.mark_or_colour(first).is_none() && self.named_mover(first).is_some())
    }

    fn is_unnamed_move(&self, item: Datum) -> bool {
        self.word_of(item) != Word::Padding && !matches!(item, Datum::Null | Datum::List(_))
    }

    /// Whether an inner list is several moves and not one. In `b2 a1, c3 b1` the commas only separate the turns.
    #[inline]
    fn is_turn_of_squares(&self, inner: List) -> bool {
        self.notation == Notation::Algebraic && inner.text().starts_with(char::is_alphabetic)
    }

    /// Adds a list in which each move comes after its player, as in `X 5 O 1`.
    fn add_labels_and_moves(&self, moves: List, list: &mut MoveList, trees: &mut [Tree]) {
        let mut items = moves.items();
        while let Some(label) = items.next() {
            match (self.mark_or_colour(label), items.next()) {
                (Some(mover), Some(item)) => list.with_mover(mover, |list| self.add_move(item, list, trees)),
                _ => list.push_move(Move::Broken),
            }
        }
    }

    /// Adds objects in the order of their move numbers, up to the first number that is missing. If some item has no
    /// number, they are added as they stand.
    fn add_numbered_moves(&self, moves: List, list: &mut MoveList, trees: &mut [Tree]) {
        let numbered: Option<Vec<(u64, Datum)>> = moves.items().map(|item| Some((ply_of(item)?, item))).collect();
        let Some(mut numbered) = numbered else {
            for item in moves.items() {
                self.add_move(item, list, trees);
            }
            return;
        };
        numbered.sort_by_key(|&(ply, _)| ply);
        let gap = first_gap(numbered.iter().map(|&(ply, _)| ply), MAX_FIRST_PLY);
        if let Some((before_gap, _)) = gap {
            numbered.truncate(before_gap);
        }
        for (_, item) in numbered {
            self.add_move(item, list, trees);
        }
        if let Some((_, missing_ply)) = gap {
            list.push_missing(missing_ply);
        }
    }

    /// Adds a flat list of numbers as rows and columns. More than one pair is read only with `ungrouped_pairs`.
    fn add_ungrouped_pairs(&self, numbers: List, list: &mut MoveList) {
        let text = numbers.text();
        let is_one_pair = numbers.items().skip(2).all(|item| self.word_of(item) == Word::Padding);
        list.is_bare_pair =
            is_one_pair && (text.starts_with('[') || text.bytes().all(|byte| byte.is_ascii_digit() || byte == b' '));
        let may_pair = is_one_pair || self.ungrouped_pairs;
        let mut items = numbers.items();
        while let Some(row) = items.next() {
            if let Some(column) = items.next()
                && may_pair
            {
                self.add_pair(row, column, list);
            } else if self.word_of(row) != Word::Padding {
                list.push_move(Move::Broken);
                return;
            }
        }
    }

    /// Adds a value that stands for one move.
    #[inline]
    pub(super) fn add_move(&self, item: Datum, list: &mut MoveList, trees: &mut [Tree]) {
        match item {
            Datum::Null => list.push_padding(),
            Datum::Bare(word) => self.add_word(word, list),
            Datum::Text(text) if is_digits(text) || is_padding(text) => self.add_word(text, list),
            Datum::Text(text) => self.add_quoted_move(text, list, trees),
            Datum::List(parts) => self.add_parts(parts, list, trees),
            Datum::Object(object) => self.add_object(object, list, trees),
        }
    }

    /// Adds a move that is written inside a string, such as `"1,2"`.
    #[inline]
    fn add_quoted_move(&self, text: &str, list: &mut MoveList, trees: &mut [Tree]) {
        let Some((tree, free_trees)) = trees.split_first_mut() else {
            list.push_move(Move::Garbled);
            return;
        };
        let (item, is_whole) = tree.parse(text, Syntax::MOVES);
        if is_whole {
            self.add_move(item, list, free_trees);
        } else {
            list.push_move(Move::Garbled);
        }
    }

    /// Adds a move that is a list: a row and a column, or a move with its player before or after it. So `[1, 2]`,
    /// `['H', 8]`, `[X, 5]`, `['ann', [1, 2]]` and `[1, 2, X]` are each one move.
    fn add_parts(&self, parts: List, list: &mut MoveList, trees: &mut [Tree]) {
        if let Some([first, second]) = parts.exactly() {
            if self.lettered_column(first).is_some() && matches!(self.word_of(second), Word::Number(_)) {
                self.add_pair(second, first, list);
            } else if let Some(mover) = self.leading_mover(first) {
                list.with_mover(mover, |list| self.add_move(second, list, trees));
            } else if let Some(mover) = self.named_mover(second) {
                list.with_mover(mover, |list| self.add_move(first, list, trees));
            } else {
                self.add_pair(first, second, list);
            }
        } else if let Some([first, second, third]) = parts.exactly() {
            if let Some(mover) = self.leading_mover(first) {
                list.with_mover(mover, |list| self.add_pair(second, third, list));
            } else if let Some(mover) = self.named_mover(third) {
                list.with_mover(mover, |list| self.add_pair(first, second, list));
            } else {
                list.push_move(Move::Broken);
            }
        } else {
            list.push_move(Move::Broken);
        }
    }

    /// The player that the first part of a move names, if it names one.
    #[inline]
    fn leading_mover(&self, item: Datum) -> Option<Mover> {
        if self.numbered_players { Mover::from_label(item.scalar()?) } else { self.named_mover(item) }
    }

    /// The player that a part of a move names by a mark, a colour or any name in quotes. Where moves are squares, a
    /// name is not one that could be a square or a column.
    #[inline]
    fn named_mover(&self, item: Datum) -> Option<Mover> {
        if let Some(mover) = self.mark_or_colour(item) {
            return Some(mover);
        }
        let Datum::Text(name) = item else { return None };
        let after_initial = name.strip_prefix(char::is_alphabetic)?;
        let may_be_square =
            self.notation == Notation::Algebraic && after_initial.bytes().all(|byte| byte.is_ascii_digit());
        if may_be_square { None } else { Mover::from_label(name) }
    }

    /// The player that a value such as `X` or `black` names, unless it could be the letter of a column.
    #[inline]
    fn mark_or_colour(&self, item: Datum) -> Option<Mover> {
        let label = item.scalar()?;
        if !label.starts_with(|first: char| first.is_ascii_alphabetic()) {
            return None;
        }
        if label.len() == 1 && self.rules.has_gravity() && self.marks_may_be_columns() {
            return None;
        }
        Mover::from_mark_or_colour(label)
    }
}
