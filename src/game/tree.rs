//! The game tree: which moves to follow from a position, a walk over them, and a guess at its size.

use super::board::{Board, Seat};
use super::solver::Solver;
use super::{Outcome, Rules};
use crate::random::Random;

const PLAYOUTS: usize = 500;

/// The part of a game's tree that is wanted.
pub struct Tree {
    pub rules: Rules,
    pub max_plies: usize,
    /// Only the identity, unless symmetric moves are merged.
    symmetries: Vec<Vec<u16>>,
    /// With one, only moves that are no mistake are followed.
    solver: Option<Solver>,
}

/// A position with two bits for each cell, in `N` words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key<const N: usize>([u64; N]);

impl<const N: usize> Key<N> {
    pub const EMPTY: Self = Self([0; N]);

    #[inline]
    fn toggled(mut self, player: Seat, cell: usize) -> Self {
        self.0[cell / 32 % N] ^= 1 << (cell % 32 * 2 + player);
        self
    }

    /// The stones that only one of two positions has, each as its player and its cell.
    #[inline]
    fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (Seat, usize)> {
        self.0.iter().zip(&other.0).enumerate().flat_map(|(index, (ours, theirs))| {
            let mut changed = ours ^ theirs;
            std::iter::from_fn(move || {
                let bit = (changed != 0).then(|| changed.trailing_zeros() as usize)?;
                changed &= changed - 1;
                Some((bit % 2, index * 32 + bit / 2))
            })
        })
    }

    pub fn owner(&self, cell: usize) -> Option<Seat> {
        (self.0[cell / 32] >> (cell % 32 * 2) & 3).checked_sub(1).map(|player| player as Seat)
    }
}

/// What random playouts suggest about each ply.
#[derive(Clone, Copy, Default)]
pub struct PlyEstimate {
    /// Ways to reach it. Each playout votes for the product of its choices, as in Knuth's estimator.
    pub paths: f64,
    /// Games that end on it.
    pub games: f64,
    /// The share of playouts that reach it.
    pub survival: f64,
}

impl Tree {
    pub fn new(rules: Rules, max_plies: Option<usize>, symmetry: bool, solver: Option<Solver>) -> Self {
        let mut symmetries = rules.symmetries();
        symmetries.truncate(if symmetry { 8 } else { 1 });
        Self { rules, max_plies: max_plies.unwrap_or(usize::MAX).min(rules.cells()), symmetries, solver }
    }

    pub fn symmetry_count(&self) -> usize {
        self.symmetries.len()
    }

    pub fn estimate<const N: usize>(&self) -> Vec<PlyEstimate> {
        let (mut random, mut cells) = (Random::new(0), Vec::new());
        let mut plies = vec![PlyEstimate::default(); self.max_plies + 1];
        let vote = 1.0 / PLAYOUTS as f64;
        for _ in 0..PLAYOUTS {
            let (mut cursor, mut paths) = (Cursor::<N>::new(self), vote);
            for ply in &mut plies {
                ply.paths += paths;
                ply.survival += vote;
                if cursor.is_leaf() {
                    ply.games += paths;
                    break;
                }
                cursor.choices(&mut cells);
                paths *= cells.len() as f64;
                cursor.push(random.pick(&cells));
            }
        }
        plies
    }
}

/// A place in the tree.
pub struct Cursor<'a, const N: usize> {
    tree: &'a Tree,
    board: Board,
    /// The position under each symmetry.
    images: [Key<N>; 8],
    path: Vec<u16>,
    plies: usize,
    has_won: bool,
}

impl<'a, const N: usize> Cursor<'a, N> {
    pub fn new(tree: &'a Tree) -> Self {
        Self {
            tree,
            board: Board::new(tree.rules),
            images: [Key::EMPTY; 8],
            path: Vec::new(),
            plies: 0,
            has_won: false,
        }
    }

    #[inline(always)]
    fn toggle(&mut self, player: Seat, cell: usize) {
        self.board.toggle(player, cell);
        self.images[0] = self.images[0].toggled(player, cell);
        for (image, cells) in self.images[1..].iter_mut().zip(&self.tree.symmetries[1..]) {
            *image = image.toggled(player, cells[cell].into());
        }
    }

    /// Jumps to a position in which the game is not over.
    #[inline]
    pub fn jump(&mut self, key: Key<N>, plies: usize) {
        for (index, (from, to)) in self.images[0].0.into_iter().zip(key.0).enumerate() {
            let mut changed = from ^ to;
            while changed != 0 {
                let bit = changed.trailing_zeros() as usize;
                self.toggle(bit % 2, index * 32 + bit / 2);
                changed &= changed - 1;
            }
        }
        self.plies = plies;
    }

    #[inline(always)]
    pub fn wins(&self, cell: u16) -> bool {
        self.board.wins(self.plies % 2, cell.into())
    }

    /// The position after a move, under the symmetry that makes its key lowest.
    #[inline]
    pub fn key_after(&self, cell: u16) -> Key<N> {
        let images = self.images.iter().zip(&self.tree.symmetries);
        images
            .map(|(image, cells)| image.toggled(self.plies % 2, cells[usize::from(cell)].into()))
            .min()
            .unwrap_or(Key::EMPTY)
    }

    /// Replaces `cells` with the moves to follow from here.
    #[inline]
    pub fn choices(&mut self, cells: &mut Vec<u16>) {
        self.board.playable(cells);
        if let Some(solver) = &self.tree.solver {
            solver.keep_sound(&self.board, self.plies % 2, cells);
        }
        for (image, moved_to) in self.images.iter().zip(&self.tree.symmetries).skip(1) {
            self.drop_twins(image, moved_to, cells);
        }
    }

    /// Drops each move that one symmetry turns into the position after an earlier move.
    ///
    /// One more stone can make the position and its `image` equal only if they are equal now, or differ in
    /// the place of one stone of the mover. Nearly all positions are thus dealt with in three differences.
    #[inline]
    fn drop_twins(&self, image: &Key<N>, moved_to: &[u16], cells: &mut Vec<u16>) {
        let (rules, position) = (self.tree.rules, &self.images[0]);
        let is_earlier = |twin: usize, cell: u16| rules.choice_of(twin) < rules.choice_of(cell.into());
        let image_of = |cell: u16| usize::from(moved_to[usize::from(cell)]);
        let mut differences = position.differences(image);
        match [differences.next(), differences.next(), differences.next()] {
            [None, ..] => cells.retain(|&cell| !is_earlier(image_of(cell), cell)),
            [Some((player, one)), Some((_, other)), None] if player == self.plies % 2 => {
                let (gap_in_image, twin) = if position.owner(one).is_some() { (one, other) } else { (other, one) };
                cells.retain(|&cell| image_of(cell) != gap_in_image || !is_earlier(twin, cell));
            }
            _ => {}
        }
    }

    /// Half of all moves end a game, and nothing looks at the board after those, so it is left as it is.
    #[inline(always)]
    fn push(&mut self, cell: u16) {
        let mover = self.plies % 2;
        (self.has_won, self.plies) = (self.wins(cell), self.plies + 1);
        self.path.push(cell);
        if !self.is_leaf() {
            self.toggle(mover, cell.into());
        }
    }

    #[inline(always)]
    fn pop(&mut self) {
        if let Some(cell) = self.path.pop() {
            if !self.is_leaf() {
                self.toggle((self.plies - 1) % 2, cell.into());
            }
            (self.plies, self.has_won) = (self.plies - 1, false);
        }
    }

    #[inline]
    fn is_leaf(&self) -> bool {
        self.has_won || self.plies == self.tree.max_plies
    }
}

/// Every game that starts with given moves, in order, cut short at a depth.
pub struct Walk<'a, const N: usize> {
    cursor: Cursor<'a, N>,
    root: usize,
    depth: usize,
    /// The moves still to try at each ply, the next one last.
    untried: Vec<Vec<u16>>,
    started: bool,
    /// The moves that the last game shares with the one before it.
    shared: usize,
}

impl<'a, const N: usize> Walk<'a, N> {
    pub fn new(tree: &'a Tree, opening: &[u16], depth: usize) -> Self {
        let mut cursor = Cursor::new(tree);
        opening.iter().for_each(|&cell| cursor.push(cell));
        Self {
            cursor,
            root: opening.len(),
            depth,
            untried: vec![Vec::new(); tree.max_plies],
            started: false,
            shared: 0,
        }
    }

    /// The next game's cells, how many of them it shares with the game before, and its outcome.
    #[inline]
    pub fn next_game(&mut self) -> Option<(&[u16], usize, Outcome)> {
        let Self { cursor, untried, .. } = self;
        if std::mem::replace(&mut self.started, true) {
            loop {
                if cursor.plies == self.root {
                    return None;
                }
                cursor.pop();
                if let Some(cell) = untried[cursor.plies].pop() {
                    self.shared = cursor.plies;
                    cursor.push(cell);
                    break;
                }
            }
        }
        while !cursor.is_leaf() && cursor.plies < self.depth {
            let cells = &mut untried[cursor.plies];
            cursor.choices(cells);
            cells.reverse();
            cursor.push(cells.pop()?);
        }
        Some((&cursor.path, self.shared, Outcome::after(cursor.plies, cursor.has_won, cursor.tree.rules)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symmetry_keeps_the_first_move_to_each_position() {
        let (mut random, mut kept, mut expected) = (Random::new(1), Vec::new(), Vec::new());
        for (width, height) in [(3, 3), (4, 4), (4, 3), (1, 5), (5, 1), (7, 6), (6, 6)] {
            for gravity in [false, true] {
                let tree = Tree::new(Rules::new(width, height, 3).unwrap().with_gravity(gravity), None, true, None);
                for _ in 0..300 {
                    let mut cursor = Cursor::<2>::new(&tree);
                    while !cursor.is_leaf() {
                        cursor.board.playable(&mut expected);
                        let (next, mut seen) = (random.pick(&expected), std::collections::HashSet::new());
                        expected.retain(|&cell| seen.insert(cursor.key_after(cell)));
                        cursor.choices(&mut kept);
                        assert_eq!(kept, expected, "{} after {:?}", tree.rules, cursor.path);
                        cursor.push(next);
                    }
                }
            }
        }
    }
}
