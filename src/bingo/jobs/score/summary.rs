//! The summary of `bingo score` names the first and the last winner.
//!
//! Winners that are added in deck order give the same summary however they are batched, which `merge` relies on too.

use crate::bingo::called::Won;
use crate::bingo::jobs::win_columns;
use crate::output::{Column, RowOrigin, Rows, Value};

/// A card that has won.
#[derive(Clone)]
pub struct Winner {
    pub origin: RowOrigin,
    pub win: Won,
    /// The cards that win on the same call, this one included.
    pub tied: u128,
}

/// The first and the last winner so far. Of cards that tie, the first in the deck is first, and the last is last.
#[derive(Default)]
pub struct FirstAndLast {
    pub first: Option<Winner>,
    pub last: Option<Winner>,
}

impl FirstAndLast {
    /// The latest call that would change the first place.
    #[inline]
    pub fn first_call(&self) -> u32 {
        self.first.as_ref().map_or(u32::MAX, |first| first.win.call())
    }

    /// The earliest call that would change the last place.
    #[inline]
    pub fn last_call(&self) -> u32 {
        self.last.as_ref().map_or(0, |last| last.win.call())
    }

    /// Offers a winner for the first place.
    pub fn add_first(&mut self, winner: Winner) {
        match &mut self.first {
            Some(first) if first.win.call() == winner.win.call() => first.tied = first.tied.saturating_add(winner.tied),
            Some(first) if first.win.call() < winner.win.call() => {}
            first => *first = Some(winner),
        }
    }

    /// Offers a winner for the last place.
    pub fn add_last(&mut self, winner: Winner) {
        match &mut self.last {
            Some(last) if last.win.call() == winner.win.call() => {
                *last = Winner { tied: last.tied.saturating_add(winner.tied), ..winner }
            }
            Some(last) if last.win.call() > winner.win.call() => {}
            last => *last = Some(winner),
        }
    }

    pub fn table(&self) -> Rows {
        let first = SummaryRow { place: "first", winner: self.first.clone() };
        let last = SummaryRow { place: "last", winner: self.last.clone() };
        Rows::of(&columns(), &[first, last])
    }
}

struct SummaryRow {
    place: &'static str,
    winner: Option<Winner>,
}

impl SummaryRow {
    fn win(&self) -> Option<&Won> {
        self.winner.as_ref().map(|winner| &winner.win)
    }
}

fn columns() -> [Column<SummaryRow>; 6] {
    [
        Column::label("place", |row| Value::Text(row.place)),
        Column::text("card", |row| row.winner.as_ref().map_or(Value::Empty, |winner| winner.origin.name())),
        Column::integer("call", |row| win_columns::call(row.win())),
        Column::integer("number", |row| win_columns::number(row.win())),
        Column::integer("score", |row| win_columns::score(row.win())),
        Column::integer("tied", |row| Value::Integer(row.winner.as_ref().map_or(0, |winner| winner.tied))),
    ]
}
