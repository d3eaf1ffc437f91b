//! The game tree: which moves to follow from a position, and a cursor that moves about in it.
//!
//! `walk` lists the games of a tree, `census` counts them, and `estimate` predicts how many there are.

use super::board::{Board, Seat};
use super::position_key::{PositionKey, Stone};
use super::solver::Solver;
use super::{Outcome, Rules};

/// A square board has four rotations, and a mirror image of each.
const MAX_SYMMETRIES: usize = 8;

/// The part of a game's tree that is wanted.
pub struct GameTree {
    pub rules: Rules,
    /// Games are cut off after this many moves. It is at most the number of cells.
    pub max_plies: usize,
    /// As from `Rules::symmetries`, but only the identity unless symmetric moves are merged.
    symmetries: Vec<Vec<u16>>,
    /// With a solver, mistakes are not followed.
    solver: Option<Solver>,
}

impl GameTree {
    /// The tree of all legal moves.
    pub fn new(rules: Rules, max_plies: Option<usize>) -> Self {
        let identity = (0..rules.cell_count() as u16).collect();
        let max_plies = max_plies.unwrap_or(usize::MAX).min(rules.cell_count());
        Self { rules, max_plies, symmetries: vec![identity], solver: None }
    }

    /// Of moves that lead to the same position up to symmetry, follows only the first.
    pub fn merging_symmetries(self) -> Self {
        Self { symmetries: self.rules.symmetries(), ..self }
    }

    /// Follows only the moves that keep the mover's result. The board must be one that can be solved.
    pub fn without_mistakes(self) -> Self {
        Self { solver: Solver::new(self.rules), ..self }
    }

    /// The number of orientations that count as one position.
    pub fn symmetry_count(&self) -> usize {
        self.symmetries.len()
    }
}

/// A place in a tree. `WORDS` is the size of a `PositionKey` that has room for the board.
pub struct TreeCursor<'a, const WORDS: usize> {
    tree: &'a GameTree,
    /// The stones so far. At a leaf it lacks the last one: see `push`.
    board: Board,
    /// The stones of `board` under each of the tree's symmetries. The first is the position itself.
    images: [PositionKey<WORDS>; MAX_SYMMETRIES],
    /// The moves that were pushed.
    path: Vec<u16>,
    plies: usize,
    /// Whether the last move won.
    has_won: bool,
}

impl<'a, const WORDS: usize> TreeCursor<'a, WORDS> {
    /// A cursor at the empty board.
    pub fn new(tree: &'a GameTree) -> Self {
        Self {
            tree,
            board: Board::new(tree.rules),
            images: [PositionKey::EMPTY; MAX_SYMMETRIES],
            path: Vec::new(),
            plies: 0,
            has_won: false,
        }
    }

    /// The moves that were pushed to get here.
    #[inline]
    pub fn path(&self) -> &[u16] {
        &self.path
    }

    #[inline]
    pub fn plies(&self) -> usize {
        self.plies
    }

    #[inline]
    pub fn outcome(&self) -> Outcome {
        Outcome::after(self.plies, self.has_won, self.tree.rules)
    }

    /// Whether the game is over or cut off here.
    #[inline]
    pub fn is_leaf(&self) -> bool {
        self.has_won || self.plies == self.tree.max_plies
    }

    #[inline(always)]
    fn mover(&self) -> Seat {
        self.plies % 2
    }

    /// Puts a stone on the board and on all its images, or takes it off again.
    #[inline(always)]
    fn toggle(&mut self, player: Seat, cell: usize) {
        self.board.toggle(player, cell);
        self.images[0] = self.images[0].toggled(player, cell);
        for (image, symmetry) in self.images[1..].iter_mut().zip(&self.tree.symmetries[1..]) {
            *image = image.toggled(player, symmetry[cell].into());
        }
    }

    /// Plays a move.
    ///
    /// Half of all moves lead to a leaf. Nothing looks at the board there, so the stone is not put on it.
    #[inline(always)]
    pub fn push(&mut self, cell: u16) {
        let mover = self.mover();
        self.has_won = self.wins(cell);
        self.plies += 1;
        self.path.push(cell);
        if !self.is_leaf() {
            self.toggle(mover, cell.into());
        }
    }

    /// Takes back the last move that was pushed.
    #[inline(always)]
    pub fn pop(&mut self) {
        if let Some(cell) = self.path.pop() {
            if !self.is_leaf() {
                self.toggle((self.plies - 1) % 2, cell.into());
            }
            self.plies -= 1;
            self.has_won = false;
        }
    }

    /// Goes straight to a position with `plies` stones in which the game is not over. `path` is left as it was.
    #[inline]
    pub fn jump(&mut self, key: PositionKey<WORDS>, plies: usize) {
        self.images[0].visit_differences(key, |stone| self.toggle(stone.player, stone.cell));
        self.plies = plies;
    }

    /// Whether the mover would win by playing `cell`.
    #[inline(always)]
    pub fn wins(&self, cell: u16) -> bool {
        self.board.wins(self.mover(), cell.into())
    }

    /// The position after a move, in the orientation that has the lowest key.
    #[inline]
    pub fn key_after(&self, cell: u16) -> PositionKey<WORDS> {
        let images = self.images.iter().zip(&self.tree.symmetries);
        images
            .map(|(image, symmetry)| image.toggled(self.mover(), symmetry[usize::from(cell)].into()))
            .min()
            .unwrap_or(PositionKey::EMPTY)
    }

    /// Replaces `cells` with the moves to follow from here.
    #[inline]
    pub fn list_moves(&self, cells: &mut Vec<u16>) {
        self.board.list_playable(cells);
        if let Some(solver) = &self.tree.solver {
            solver.remove_mistakes(&self.board, self.mover(), cells);
        }
        for (image, symmetry) in self.images.iter().zip(&self.tree.symmetries).skip(1) {
            self.remove_twins(image, symmetry, cells);
        }
    }

    /// Removes each move that has an earlier twin. A move's twin leads to the position that `symmetry` makes of the
    /// one after the move. `image` is what `symmetry` makes of the present position.
    ///
    /// One more stone on each can make the position and its image equal in only two cases: they are equal already, or
    /// they differ in the place of one stone of the mover. So nearly all positions are dismissed at the third
    /// difference. Here is the second case, for a quarter turn to the left with X to move. Playing `m` and turning the
    /// board gives the same position as playing its twin `t`:
    ///
    /// ```text
    ///   position    image
    ///    . t .      . X .
    ///    . O X      . O .
    ///    . m .      . . .
    /// ```
    #[inline]
    fn remove_twins(&self, image: &PositionKey<WORDS>, symmetry: &[u16], cells: &mut Vec<u16>) {
        let rules = self.tree.rules;
        let position = &self.images[0];
        let is_earlier = |twin: usize, cell: u16| rules.choice_of(twin) < rules.choice_of(cell.into());
        let image_of = |cell: u16| usize::from(symmetry[usize::from(cell)]);
        let mut differences = position.differences(image);
        match [differences.next(), differences.next(), differences.next()] {
            [None, ..] => cells.retain(|&cell| !is_earlier(image_of(cell), cell)),
            [Some(Stone { player, cell: one }), Some(Stone { cell: other, .. }), None] if player == self.mover() => {
                // The twin adds the stone that only the image has, and the move's image adds the other one.
                let (gap_in_image, twin) = if position.owner(one).is_some() { (one, other) } else { (other, one) };
                cells.retain(|&cell| image_of(cell) != gap_in_image || !is_earlier(twin, cell));
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn symmetry_keeps_the_first_move_to_each_position() {
        let mut random = Random::new(1);
        let mut kept = Vec::new();
        let mut expected = Vec::new();
        for (width, height) in [(3, 3), (4, 4), (4, 3), (1, 5), (5, 1), (7, 6), (6, 6)] {
            for gravity in [false, true] {
                let rules = Rules::new(width, height, 3).unwrap().with_gravity(gravity);
                let tree = GameTree::new(rules, None).merging_symmetries();
                for _ in 0..300 {
                    let mut cursor = TreeCursor::<2>::new(&tree);
                    while !cursor.is_leaf() {
                        cursor.board.list_playable(&mut expected);
                        let next = random.pick(&expected);
                        let mut seen = std::collections::HashSet::new();
                        expected.retain(|&cell| seen.insert(cursor.key_after(cell)));
                        cursor.list_moves(&mut kept);
                        assert_eq!(kept, expected, "{} after {:?}", tree.rules, cursor.path);
                        cursor.push(next);
                    }
                }
            }
        }
    }
}
