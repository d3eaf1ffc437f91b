//! The worst blunders of a run, for its report. Of equally bad ones the earliest are kept, so that they do not
//! depend on the threads.

use std::cmp::Reverse;

use crate::game::blunder::Blunder;
use crate::output::{FilterResult, Origin};

const MAX_EXAMPLES: usize = 6;

pub struct Example {
    pub blunder: Blunder,
    /// The game's moves, of which the last is the blunder.
    pub cells: Vec<u16>,
    pub game: Origin,
    pub player: Option<String>,
}

#[derive(Default)]
pub struct Examples {
    /// The worst first.
    pub kept: Vec<Example>,
    /// Those of one chunk, whose ordinals count from its start. Their games may yet be filtered out.
    pub waiting: Vec<(FilterResult, Example)>,
}

impl Examples {
    /// Keeps an exhibit if it is among the worst, and is not the same move in the same position as another.
    pub fn add(&mut self, example: Example) {
        let rank = |example: &Example| (Reverse(example.blunder), example.game.ordinal);
        let place = self.kept.partition_point(|other| rank(other) < rank(&example));
        if place >= MAX_EXAMPLES || self.kept[..place].iter().any(|other| other.is_like(&example)) {
            return;
        }
        self.kept.retain(|other| !other.is_like(&example));
        self.kept.insert(place, example);
        self.kept.truncate(MAX_EXAMPLES);
    }

    /// Whether no later game can change them.
    pub fn are_final(&self) -> bool {
        self.kept.get(MAX_EXAMPLES - 1).is_some_and(|last| last.blunder.is_worst())
    }
}

impl Example {
    fn is_like(&self, other: &Self) -> bool {
        let has_stone = |(ply, cell): (usize, &u16)| other.cells.iter().skip(ply % 2).step_by(2).any(|own| own == cell);
        (self.cells.len(), self.cells.last()) == (other.cells.len(), other.cells.last())
            && self.cells.iter().enumerate().all(has_stone)
    }
}
