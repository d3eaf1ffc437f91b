//! The worst blunders of a run, as examples for its report.
//!
//! Of equally bad blunders the earliest are kept, so that the choice does not depend on the threads.

use std::cmp::Reverse;

use crate::game::blunder::Blunder;
use crate::output::RowOrigin;

/// How many boards the report draws.
const MAX_EXAMPLES: usize = 6;

/// A blunder, and the game in which it was made.
pub struct BlunderExample {
    pub blunder: Blunder,
    /// The game's moves, of which the last is the blunder.
    pub cells: Vec<u16>,
    pub game: RowOrigin,
    /// Who made it, if the log names the players.
    pub player: Option<String>,
}

impl BlunderExample {
    /// Whether both are the same move in the same position, in whatever order the stones came.
    fn is_same_blunder(&self, other: &Self) -> bool {
        let other_has_stone = |(ply, cell): (usize, &u16)| {
            let mut cells_of_same_player = other.cells.iter().skip(ply % 2).step_by(2);
            cells_of_same_player.any(|other_cell| other_cell == cell)
        };
        self.cells.len() == other.cells.len()
            && self.cells.last() == other.cells.last()
            && self.cells.iter().enumerate().all(other_has_stone)
    }
}

/// The worst blunders so far, the worst first. No two are the same move in the same position.
#[derive(Default)]
pub struct WorstBlunders(Vec<BlunderExample>);

impl WorstBlunders {
    /// Keeps an example if it is among the worst. Of two with the same blunder, the one that ranks higher stays.
    pub fn add(&mut self, example: BlunderExample) {
        let kept = &mut self.0;
        let rank = |example: &BlunderExample| (Reverse(example.blunder), example.game.ordinal);
        let place = kept.partition_point(|other| rank(other) < rank(&example));
        if place >= MAX_EXAMPLES || kept[..place].iter().any(|other| other.is_same_blunder(&example)) {
            return;
        }
        kept.retain(|other| !other.is_same_blunder(&example));
        kept.insert(place, example);
        kept.truncate(MAX_EXAMPLES);
    }

    /// Whether no later game can change them, since there are enough of the worst kind.
    pub fn are_final(&self) -> bool {
        self.0.get(MAX_EXAMPLES - 1).is_some_and(|last| last.blunder.is_worst())
    }

    pub fn as_slice(&self) -> &[BlunderExample] {
        &self.0
    }
}
