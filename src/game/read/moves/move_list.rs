//! The list into which a game's moves are read. It is reused from game to game, so that reading does not allocate.

use super::keys::PartKey;
use crate::game::moves::{Move, Mover};
use crate::input::{KeyMemory, Tree};

/// How many texts can be parsed one inside another: a field may hold a string with a game whose moves are strings.
const MAX_NESTED_TEXTS: usize = 3;

/// The moves of one game, what else its log says about them, and the parser's scratch.
#[derive(Default)]
pub struct MoveList {
    pub moves: Vec<Move>,
    /// Who made each move, up to the last one for which the log says so.
    movers: Vec<Mover>,
    /// The number of a move that the log lacks. The list is broken from there on.
    pub missing_ply: Option<u64>,
    /// Whether the list was one pair that could as well be two cells, such as `[1, 2]`.
    pub is_bare_pair: bool,
    /// The entries of padding since the last move. They become unreadable moves if another move follows.
    padding: usize,
    /// A tree for each text that is being parsed.
    trees: Vec<Tree>,
    /// The keys of the last move that was an object.
    pub(super) keys: Box<KeyMemory<Option<PartKey>>>,
}

impl MoveList {
    pub fn clear(&mut self) {
        self.moves.clear();
        self.movers.clear();
        self.missing_ply = None;
        self.is_bare_pair = false;
        self.padding = 0;
    }

    /// Adds a move, or padding for `None`.
    #[inline]
    pub fn push(&mut self, entry: Option<Move>) {
        match entry {
            Some(attempt) => self.push_move(attempt),
            None => self.push_padding(),
        }
    }

    #[inline]
    pub fn push_move(&mut self, attempt: Move) {
        if self.padding > 0 {
            self.moves.extend(std::iter::repeat_n(Move::Garbled, std::mem::take(&mut self.padding)));
        }
        self.moves.push(attempt);
    }

    /// Adds an entry that only fills the list up, such as an empty cell.
    #[inline]
    pub fn push_padding(&mut self) {
        self.padding += 1;
    }

    /// Ends the list where the log lacks the move with the number `ply`.
    pub fn push_missing(&mut self, ply: u64) {
        self.missing_ply = Some(ply);
        self.push_move(Move::Broken);
    }

    /// Calls `add`, and notes that `mover` made the last move that it adds, if it adds any.
    #[inline]
    pub fn with_mover(&mut self, mover: Mover, add: impl FnOnce(&mut Self)) {
        let before = self.moves.len();
        add(self);
        if mover != Mover::Unknown && self.moves.len() > before {
            self.movers.resize(self.moves.len() - 1, Mover::Unknown);
            self.movers.push(mover);
        }
    }

    /// Who made each move. It may be shorter than the moves, and it is empty if one name made them all.
    pub fn movers(&self) -> &[Mover] {
        let is_self_play = match self.movers.first() {
            Some(name @ Mover::Name(_)) => self.movers.iter().all(|other| other == name),
            _ => false,
        };
        if is_self_play { &[] } else { &self.movers }
    }

    /// The entries of padding after the last move.
    pub fn padding(&self) -> usize {
        self.padding
    }

    /// The number of moves and of entries of padding, which is the index that the next move will have.
    #[inline]
    pub(super) fn entry_count(&self) -> usize {
        self.moves.len() + self.padding
    }

    /// Replaces all the moves from `index` on with one that is garbled.
    pub(super) fn garble_from(&mut self, index: usize) {
        self.moves.truncate(index);
        self.push_move(Move::Garbled);
    }

    /// Lends the parser its trees. They are taken out meanwhile, because it adds moves while it borrows from them.
    #[inline]
    pub(super) fn with_trees(&mut self, parse: impl FnOnce(&mut Self, &mut [Tree])) {
        self.trees.resize_with(MAX_NESTED_TEXTS, Tree::default);
        let mut trees = std::mem::take(&mut self.trees);
        parse(self, &mut trees);
        self.trees = trees;
    }
}
