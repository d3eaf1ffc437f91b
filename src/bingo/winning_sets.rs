//! A winning set is a set of cells that completes a pattern. The pattern `rows` has five of them on a 5x5 card.

use std::borrow::Cow;

use hashbrown::HashSet;

use super::cell::Cell;
use super::shape::{TICKET_CELLS, TICKET_WIDTH};

/// The winning sets of a pattern, on cards of one shape.
#[derive(Clone, Debug, Default)]
pub struct WinningSets {
    /// Each set has its cells in rising order, and no two sets are alike.
    sets: Vec<Vec<u32>>,
    /// Whether the corners of a ticket win as well. Where those are differs from ticket to ticket.
    pub has_ticket_corners: bool,
    /// If the sets are all the pairs of some lines, those lines.
    pub any_two_of: Option<Vec<Vec<u32>>>,
}

/// The cells of the first and the last number in a ticket's top and bottom rows.
pub fn ticket_corners(has_number: impl Fn(usize) -> bool) -> Vec<u32> {
    let mut corners = Vec::new();
    for start in [0, TICKET_CELLS - TICKET_WIDTH] {
        let mut numbered = (start..start + TICKET_WIDTH).filter(|&cell| has_number(cell));
        if let Some(first) = numbered.next() {
            let last = numbered.next_back().unwrap_or(first);
            corners.extend([first as u32, last as u32]);
        }
    }
    corners
}

impl WinningSets {
    pub fn new(mut sets: Vec<Vec<u32>>) -> Self {
        let mut seen = HashSet::new();
        sets.retain_mut(|set| {
            set.sort_unstable();
            set.dedup();
            seen.insert(set.clone())
        });
        Self { sets, ..Self::default() }
    }

    /// The sets that are the same on every card, which leaves out a ticket's corners.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.sets.iter().map(Vec::as_slice)
    }

    /// All the winning sets of one card.
    #[inline]
    pub fn on_card(&self, cells: &[Cell]) -> Cow<'_, Self> {
        self.with_numbers_in(|cell| cells[cell].number().is_some())
    }

    /// All the winning sets of a card that has numbers in the cells which pass `has_number`.
    #[inline]
    pub fn with_numbers_in(&self, has_number: impl Fn(usize) -> bool) -> Cow<'_, Self> {
        if self.has_ticket_corners {
            Cow::Owned(self.with_corners(ticket_corners(has_number)))
        } else {
            Cow::Borrowed(self)
        }
    }

    /// All the winning sets of a ticket whose corners are these cells.
    pub fn with_corners(&self, corners: Vec<u32>) -> Self {
        if self.has_ticket_corners {
            Self::new(self.sets.iter().cloned().chain([corners]).collect())
        } else {
            self.clone()
        }
    }

    /// Whether the same cards win when a square card's rows are read as its columns.
    pub fn ignores_transposition(&self, side: usize) -> bool {
        let side = side as u32;
        let transposed = self.iter().map(|set| set.iter().map(|cell| cell % side * side + cell / side).collect());
        let both = Self::new(self.sets.iter().cloned().chain(transposed).collect());
        both.sets.len() == self.sets.len()
    }
}
