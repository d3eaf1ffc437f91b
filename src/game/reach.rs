//! Whether a game passes through a position, by any order of moves.

use super::board::Seat;
use super::{Game, Rules};

pub struct Reach {
    rules: Rules,
    /// The stones of the position.
    pub plies: usize,
    /// Each way that the position may be turned.
    views: Vec<View>,
}

struct View {
    owners: Vec<Option<Seat>>,
    /// For each cell, where it is in the position as it was given.
    sources: Vec<u16>,
}

impl Reach {
    /// With `symmetry`, the position of `game` in any orientation.
    pub fn new(game: &Game, symmetry: bool) -> Self {
        let rules = game.rules();
        let view = |images: Vec<u16>| {
            let mut view = View { owners: vec![None; rules.cells()], sources: vec![0; rules.cells()] };
            for (cell, &image) in images.iter().enumerate() {
                (view.owners[usize::from(image)], view.sources[usize::from(image)]) =
                    (game.board().owner(cell), cell as u16);
            }
            view
        };
        let views = rules.symmetries().into_iter().take(if symmetry { usize::MAX } else { 1 }).map(view).collect();
        Self { rules, plies: game.plies(), views }
    }

    /// `None` if a game with these `cells` never gets there. Otherwise its next move, if it has one, turned as
    /// the position was given. Of moves that a symmetry makes alike, the lowest stands for all.
    pub fn next_move(&self, cells: &[u16]) -> Option<Option<u16>> {
        let (before, after) = cells.split_at_checked(self.plies)?;
        let is_reached = |view: &&View| {
            before.iter().enumerate().all(|(ply, &cell)| view.owners[usize::from(cell)] == Some(ply % 2))
        };
        let turned = |view: &View| after.first().map(|&cell| view.sources[usize::from(cell)]);
        self.views
            .iter()
            .filter(is_reached)
            .map(turned)
            .min_by_key(|cell| cell.map(|cell| self.rules.choice_of(cell.into())))
    }
}
