//! A card, and how it fares against some calls.

use super::calls::Calls;
use super::cell::Cell;
use super::marker::Marker;
use super::pattern::{InvalidPattern, Pattern};
use super::shape::{Shape, TICKET_HEIGHT, TICKET_WIDTH};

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
    /// A win on `call`, by a card whose unmarked numbers have this sum.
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
        let height = cells.len() / width;
        let is_ticket = width == TICKET_WIDTH && height == TICKET_HEIGHT && cells.contains(&Cell::Blank);
        let shape = if is_ticket { Shape::Ticket } else { Shape::Grid { width, height } };
        Some(Self { shape, cells })
    }

    /// When the card wins, or how far it is from winning.
    ///
    /// # Errors
    ///
    /// If the pattern does not fit the card, as diagonals do not fit one that is not square.
    pub fn play(&self, calls: &Calls, pattern: &Pattern) -> Result<Progress, InvalidPattern> {
        let winning_sets = pattern.winning_sets(self.shape)?;
        let winning_sets = winning_sets.on_card(&self.cells);
        let mut marker = Marker::default();
        marker.mark(&self.cells, |ball| calls.call_of(ball));
        if let Some(call) = marker.winning_call(&winning_sets) {
            return Ok(Progress::Won(Win::new(call, calls, marker.unmarked_sum(&self.cells, call))));
        }
        Ok(marker.balls_to_go(&self.cells, &winning_sets).map_or(Progress::Unwinnable, Progress::ToGo))
    }
}
