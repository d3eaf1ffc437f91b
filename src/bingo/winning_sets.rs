//! The sets of cells that a pattern comes to on cards of one shape.

use std::borrow::Cow;

use super::shape::Shape;

#[derive(Clone, Debug, Default)]
pub struct WinningSets {
    sets: Vec<Vec<u32>>,
    /// Whether the corners of a ticket win as well. Where those are differs from ticket to ticket.
    pub has_ticket_corners: bool,
    /// If the ways are all the pairs of some lines, those lines.
    pub any_two_of: Option<Vec<Vec<u32>>>,
}

/// The cells of the first and the last number in a ticket's top and bottom rows.
pub fn ticket_corners(has_number: impl Fn(usize) -> bool) -> Vec<u32> {
    let (width, cells) = (Shape::Ticket.width(), Shape::Ticket.cells());
    let ends = |row: std::ops::Range<usize>| {
        [row.clone().find(|&cell| has_number(cell)), row.rev().find(|&cell| has_number(cell))]
    };
    [0..width, cells - width..cells].into_iter().flat_map(ends).flatten().map(|cell| cell as u32).collect()
}

impl WinningSets {
    pub fn new(mut sets: Vec<Vec<u32>>) -> Self {
        let mut seen = hashbrown::HashSet::new();
        sets.retain_mut(|way| {
            way.sort_unstable();
            way.dedup();
            seen.insert(way.clone())
        });
        Self { sets, ..Self::default() }
    }

    /// The ways that are the same on every card.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.sets.iter().map(Vec::as_slice)
    }

    /// All the ways of a card that has numbers in these cells.
    #[inline]
    pub fn on(&self, has_number: impl Fn(usize) -> bool) -> Cow<'_, Self> {
        if self.has_ticket_corners {
            Cow::Owned(self.with_corners(ticket_corners(has_number)))
        } else {
            Cow::Borrowed(self)
        }
    }

    /// The same with the corners of a ticket, if they win, at these cells.
    pub fn with_corners(&self, corners: Vec<u32>) -> Self {
        match self.has_ticket_corners {
            true => Self::new(self.sets.iter().cloned().chain([corners]).collect()),
            false => self.clone(),
        }
    }

    /// Whether the same cards win when a square card's rows are read as its columns.
    pub fn ignores_transposition(&self, side: usize) -> bool {
        let side = side as u32;
        let transposed = self.iter().map(|way| way.iter().map(|cell| cell % side * side + cell / side).collect());
        Self::new(self.sets.iter().cloned().chain(transposed).collect()).sets.len() == self.sets.len()
    }
}
