//! A card, and how it fares against some calls.

use super::calls::NEVER;
use super::shape::Shape;
use super::winning_sets::WinningSets;
use super::{Calls, InvalidPattern, Pattern};

/// One square of a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// Marked when this ball is called. 0 is a ball like any other.
    Number(u32),
    /// Marked from the start.
    Free,
    /// A gap on a 90-ball ticket, which no pattern needs.
    Blank,
}

impl Cell {
    #[inline]
    pub(crate) fn number(self) -> Option<u32> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }
}

/// The moment at which a card completes its pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Win {
    /// The place of the winning call, from 1.
    pub call: u32,
    /// The ball of that call.
    pub number: u32,
    /// That ball times the sum of the card's unmarked numbers.
    pub score: u128,
}

impl Win {
    #[inline]
    pub(crate) fn new(call: u32, calls: &Calls, unmarked_sum: u64) -> Self {
        let number = calls.balls()[call as usize - 1];
        Self { call, number, score: u128::from(number) * u128::from(unmarked_sum) }
    }
}

/// How a card stands after the calls so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// It has completed the pattern.
    Won(Win),
    /// The fewest balls that it still needs.
    ToGo(usize),
    /// The pattern covers none of its numbers, so it can never win.
    Unwinnable,
}

/// A rectangle of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    shape: Shape,
    cells: Vec<Cell>,
}

impl Card {
    /// A card from its cells, row by row. `None` unless they fill one or more rows of `width`.
    ///
    /// Three rows of nine with blanks are a 90-ball ticket, on which a line is always a row.
    pub fn new(width: usize, cells: Vec<Cell>) -> Option<Self> {
        if cells.is_empty() || !cells.len().is_multiple_of(width) {
            return None;
        }
        let is_ticket = (width, cells.len()) == (9, 27) && cells.contains(&Cell::Blank);
        Some(Self {
            shape: if is_ticket { Shape::Ticket } else { Shape::Grid { width, height: cells.len() / width } },
            cells,
        })
    }

    /// When the card wins, or how far it is from winning.
    ///
    /// # Errors
    ///
    /// If the pattern does not fit the card, as diagonals do not fit one that is not square.
    pub fn play(&self, calls: &Calls, pattern: &Pattern) -> Result<Progress, InvalidPattern> {
        let (winning_sets, mut marker) = (pattern.winning_sets(self.shape)?, Marker::default());
        let winning_sets = winning_sets.on(|cell| self.cells[cell].number().is_some());
        marker.mark(&self.cells, |ball| calls.call_of(ball));
        Ok(match marker.winning_call(&winning_sets) {
            Some(call) => Progress::Won(Win::new(call, calls, marker.unmarked_sum(&self.cells, call))),
            None => marker.balls_to_go(&self.cells, &winning_sets).map_or(Progress::Unwinnable, Progress::ToGo),
        })
    }
}

/// Room to play cards in.
#[derive(Default)]
pub struct Marker {
    /// The call that marks each cell. 0 for one that needs none.
    times: Vec<u32>,
    needed: Vec<u32>,
}

impl Marker {
    /// Takes up a card. The other methods are about that card.
    #[inline]
    pub fn mark(&mut self, cells: &[Cell], call_of: impl Fn(u32) -> u32) {
        self.times.clear();
        self.times.extend(cells.iter().map(|cell| cell.number().map_or(0, &call_of)));
    }

    pub fn is_marked(&self, cell: usize) -> bool {
        self.times[cell] != NEVER
    }

    #[inline]
    pub fn winning_call(&self, winning_sets: &WinningSets) -> Option<u32> {
        winning_sets
            .iter()
            .map(|way| self.completed_at(way))
            .filter(|&call| call > 0)
            .min()
            .filter(|&call| call != NEVER)
    }

    #[inline]
    pub fn unmarked_sum(&self, cells: &[Cell], call: u32) -> u64 {
        let unmarked = |(cell, &time): (&Cell, &u32)| if time > call { cell.number().map_or(0, u64::from) } else { 0 };
        cells.iter().zip(&self.times).map(unmarked).sum()
    }

    /// The fewest balls that a card which has not won still needs. `None` if it can never win.
    pub fn balls_to_go(&mut self, cells: &[Cell], winning_sets: &WinningSets) -> Option<usize> {
        Some(self.nearest_way(cells, winning_sets).1.len()).filter(|&balls| balls > 0)
    }

    /// Each ball that would complete a way.
    pub fn winning_balls(&mut self, cells: &[Cell], winning_sets: &WinningSets) -> Vec<u32> {
        let mut balls = Vec::new();
        for way in winning_sets.iter() {
            if self.find_needed(cells, way) == 1 {
                balls.push(self.needed[0]);
            }
        }
        balls.sort_unstable();
        balls.dedup();
        balls
    }

    #[inline]
    fn completed_at(&self, way: &[u32]) -> u32 {
        way.iter().map(|&cell| self.times[cell as usize]).fold(0, u32::max)
    }

    /// The way that won, or else that lacks the fewest balls, and the balls that it lacks.
    pub fn nearest_way<'w>(&mut self, cells: &[Cell], winning_sets: &'w WinningSets) -> (&'w [u32], &[u32]) {
        let mut best = (usize::MAX, NEVER, &[][..]);
        for way in winning_sets.iter() {
            let call = self.completed_at(way);
            let lacking = self.find_needed(cells, way);
            if call > 0 && (lacking, call) < (best.0, best.1) {
                best = (lacking, call, way);
            }
        }
        self.find_needed(cells, best.2);
        (best.2, &self.needed)
    }

    /// A number that is printed twice is still one ball.
    fn find_needed(&mut self, cells: &[Cell], way: &[u32]) -> usize {
        self.needed.clear();
        self.needed.extend(
            way.iter()
                .filter(|&&cell| self.times[cell as usize] == NEVER)
                .filter_map(|&cell| cells[cell as usize].number()),
        );
        self.needed.sort_unstable();
        self.needed.dedup();
        self.needed.len()
    }
}
