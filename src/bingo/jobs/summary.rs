//! The first and the last winner. Adding winners in deck order gives the same answer however they are batched.

use super::winning_call;
use crate::bingo::called::Won;
use crate::output::{Column, Origin, Rows, Value};

#[derive(Clone)]
pub struct Winner {
    pub origin: Origin,
    pub win: Won,
    /// The cards that win on the same call, this one included.
    pub tied: u128,
}

#[derive(Default)]
pub struct Extremes {
    pub first: Option<Winner>,
    pub last: Option<Winner>,
}

impl Extremes {
    /// The latest call that would change the first place, and the earliest that would change the last.
    #[inline]
    pub fn bounds(&self) -> (u32, u32) {
        (
            self.first.as_ref().map_or(u32::MAX, |first| first.win.call()),
            self.last.as_ref().map_or(0, |last| last.win.call()),
        )
    }

    pub fn add_first(&mut self, winner: Winner) {
        match &mut self.first {
            Some(first) if first.win.call() == winner.win.call() => first.tied = first.tied.saturating_add(winner.tied),
            Some(first) if first.win.call() < winner.win.call() => {}
            first => *first = Some(winner),
        }
    }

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
        Rows::of(&columns(), &[("first", self.first.clone()), ("last", self.last.clone())])
    }
}

type Place = (&'static str, Option<Winner>);

fn columns() -> [Column<Place>; 6] {
    fn win((_, winner): &Place) -> Option<&Won> {
        winner.as_ref().map(|winner| &winner.win)
    }
    [
        Column::label("place", |(place, _)| Value::Text(place)),
        Column::text("card", |(_, winner)| winner.as_ref().map_or(Value::Empty, |winner| winner.origin.name())),
        Column::integer("call", |place| winning_call::call(win(place))),
        Column::integer("number", |place| winning_call::number(win(place))),
        Column::integer("score", |place| winning_call::score(win(place))),
        Column::integer("tied", |(_, winner)| Value::Integer(winner.as_ref().map_or(0, |winner| winner.tied))),
    ]
}
