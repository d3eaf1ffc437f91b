//! The worst blunders of a run, as examples for its report.
//!
//! Of equally bad blunders the earliest are kept, so that the choice does not depend on the threads.

use std::cmp::Reverse;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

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

    pub fn as_slice(&self) -> &[BlunderExample] {
        &self.0
    }
}

/// How bad a blunder must be to become an example. It rises as examples are collected, and all workers see it.
///
/// Examples are collected in input order. So a game that is being judged is later than all of them, and must be worse
/// than the last to replace it.
#[derive(Default)]
pub struct ExampleThreshold(AtomicU8);

impl ExampleThreshold {
    pub fn raise_to(&self, examples: &WorstBlunders) {
        if let Some(last) = examples.0.get(MAX_EXAMPLES - 1) {
            self.0.store(last.blunder as u8 + 1, Relaxed);
        }
    }

    /// Whether a game with this blunder may still become an example.
    #[inline]
    pub fn admits(&self, blunder: Blunder) -> bool {
        blunder as u8 >= self.0.load(Relaxed)
    }
}
