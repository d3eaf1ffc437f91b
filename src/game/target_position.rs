//! Whether a game passes through a given position, by any order of moves, and what it plays next.

use super::board::Seat;
use super::{Game, Rules};

/// A position to look for in games.
pub struct TargetPosition {
    rules: Rules,
    /// The number of stones in the position, which is the only ply at which a game can be there.
    pub plies: usize,
    /// The position as it was given and, with `--symmetry`, in every other orientation.
    orientations: Vec<Orientation>,
}

/// The position, mirrored or turned by one symmetry.
struct Orientation {
    /// Whose stone is on each cell.
    owners: Vec<Option<Seat>>,
    /// For each cell, where it is in the position as it was given.
    original_cells: Vec<u16>,
}

impl TargetPosition {
    /// The position at the end of `game` and, with `any_orientation`, its mirrored and turned images too.
    pub fn new(game: &Game, any_orientation: bool) -> Self {
        let rules = game.rules();
        let mut symmetries = rules.symmetries();
        if !any_orientation {
            // The first is the identity.
            symmetries.truncate(1);
        }
        let orientations = symmetries.iter().map(|symmetry| Orientation::new(game, symmetry)).collect();
        Self { rules, plies: game.plies(), orientations }
    }

    /// What the game with the moves `cells` plays from this position.
    ///
    /// It is `None` if the game never gets there, and `Some(None)` if it ends there. The move is turned to fit the
    /// position as it was given. Of moves that a symmetry makes alike, the lowest stands for all.
    pub fn next_move(&self, cells: &[u16]) -> Option<Option<u16>> {
        let (before, after) = cells.split_at_checked(self.plies)?;
        self.orientations
            .iter()
            .filter(|orientation| orientation.is_reached_by(before))
            .map(|orientation| after.first().map(|&cell| orientation.original_cells[usize::from(cell)]))
            .min_by_key(|next| next.map(|cell| self.rules.choice_of(cell.into())))
    }
}

impl Orientation {
    fn new(game: &Game, symmetry: &[u16]) -> Self {
        let mut owners = vec![None; symmetry.len()];
        let mut original_cells = vec![0; symmetry.len()];
        for (cell, &image) in symmetry.iter().enumerate() {
            owners[usize::from(image)] = game.board().owner(cell);
            original_cells[usize::from(image)] = cell as u16;
        }
        Self { owners, original_cells }
    }

    /// `cells` must be as many moves as the position has stones.
    fn is_reached_by(&self, cells: &[u16]) -> bool {
        cells.iter().enumerate().all(|(ply, &cell)| self.owners[usize::from(cell)] == Some(ply % 2))
    }
}
