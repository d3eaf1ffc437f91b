//! The worst blunders of a run, for its report. Of equally bad ones the earliest are kept, so that they do not
//! depend on the threads.

use std::cmp::Reverse;

use crate::game::blunder::Blunder;
use crate::output::{Fate, Origin};

const MOST_EXHIBITS: usize = 6;

pub struct Exhibit {
    pub blunder: Blunder,
    /// The game's moves, of which the last is the blunder.
    pub cells: Vec<u16>,
    pub game: Origin,
    pub player: Option<String>,
}

#[derive(Default)]
pub struct Exhibits {
    /// The worst first.
    pub kept: Vec<Exhibit>,
    /// Those of one chunk, whose ordinals count from its start. Their games may yet be filtered out.
    pub waiting: Vec<(Fate, Exhibit)>,
}

impl Exhibits {
    /// Keeps an exhibit if it is among the worst, and is not the same move in the same position as another.
    pub fn add(&mut self, exhibit: Exhibit) {
        let rank = |exhibit: &Exhibit| (Reverse(exhibit.blunder), exhibit.game.ordinal);
        let place = self.kept.partition_point(|other| rank(other) < rank(&exhibit));
        if place >= MOST_EXHIBITS || self.kept[..place].iter().any(|other| other.is_like(&exhibit)) {
            return;
        }
        self.kept.retain(|other| !other.is_like(&exhibit));
        self.kept.insert(place, exhibit);
        self.kept.truncate(MOST_EXHIBITS);
    }

    /// Whether no later game can change them.
    pub fn are_final(&self) -> bool {
        self.kept.get(MOST_EXHIBITS - 1).is_some_and(|last| last.blunder.is_worst())
    }
}

impl Exhibit {
    fn is_like(&self, other: &Self) -> bool {
        let has_stone = |(ply, cell): (usize, &u16)| other.cells.iter().skip(ply % 2).step_by(2).any(|own| own == cell);
        (self.cells.len(), self.cells.last()) == (other.cells.len(), other.cells.last())
            && self.cells.iter().enumerate().all(has_stone)
    }
}
