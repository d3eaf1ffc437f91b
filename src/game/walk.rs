//! Lists the games of a tree one by one, depth first and with the lowest moves first.

use super::Outcome;
use super::tree::{GameTree, TreeCursor};

/// A walk over every game that starts with a given opening.
pub struct GameWalk<'a, const WORDS: usize> {
    cursor: TreeCursor<'a, WORDS>,
    /// The length of the opening, which is never taken back.
    opening_plies: usize,
    /// Games are cut short after this many moves.
    depth: usize,
    /// The moves still to try at each ply, with the next one last.
    untried: Vec<Vec<u16>>,
    has_started: bool,
}

/// One game of a walk.
pub struct WalkedGame<'a> {
    pub cells: &'a [u16],
    /// How many of its first moves are those of the game before, so that their text need not be written again.
    pub shared_plies: usize,
    pub outcome: Outcome,
}

impl<'a, const WORDS: usize> GameWalk<'a, WORDS> {
    pub fn new(tree: &'a GameTree, opening: &[u16], depth: usize) -> Self {
        let mut cursor = TreeCursor::new(tree);
        for &cell in opening {
            cursor.push(cell);
        }
        let untried = vec![Vec::new(); tree.max_plies];
        Self { cursor, opening_plies: opening.len(), depth, untried, has_started: false }
    }

    /// The next game. It borrows from the walk, which is why the walk is not an `Iterator`.
    #[inline]
    pub fn next_game(&mut self) -> Option<WalkedGame<'_>> {
        let shared_plies = if self.has_started { self.take_next_branch()? } else { 0 };
        self.has_started = true;
        while !self.cursor.is_leaf() && self.cursor.plies() < self.depth {
            let untried = &mut self.untried[self.cursor.plies()];
            self.cursor.list_moves(untried);
            untried.reverse();
            self.cursor.push(untried.pop()?);
        }
        Some(WalkedGame { cells: self.cursor.path(), shared_plies, outcome: self.cursor.outcome() })
    }

    /// Takes moves back until a ply has an untried one, and plays it. Returns that ply, or `None` at the walk's end.
    #[inline(always)]
    fn take_next_branch(&mut self) -> Option<usize> {
        while self.cursor.plies() != self.opening_plies {
            self.cursor.pop();
            let ply = self.cursor.plies();
            if let Some(cell) = self.untried[ply].pop() {
                self.cursor.push(cell);
                return Some(ply);
            }
        }
        None
    }
}
