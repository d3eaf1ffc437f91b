//! The first and the last winner. Adding winners in deck order gives the same answer however they are batched.

use crate::bingo::Win;
use crate::error::{Result, stop};
use crate::jobs::merge::number_in;
use crate::output::{Column, Origin, Table, Value};
use crate::text::excerpt;

pub fn columns() -> Vec<Column> {
    [Column::text("place"), Column::text("card")]
        .into_iter()
        .chain(["call", "number", "score", "tied"].map(Column::number))
        .collect()
}

#[derive(Clone)]
pub struct Winner {
    pub origin: Origin,
    pub win: Win,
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
            self.first.as_ref().map_or(u32::MAX, |first| first.win.call),
            self.last.as_ref().map_or(0, |last| last.win.call),
        )
    }

    pub fn add_first(&mut self, winner: Winner) {
        match &mut self.first {
            Some(first) if first.win.call == winner.win.call => first.tied = first.tied.saturating_add(winner.tied),
            Some(first) if first.win.call < winner.win.call => {}
            first => *first = Some(winner),
        }
    }

    pub fn add_last(&mut self, winner: Winner) {
        match &mut self.last {
            Some(last) if last.win.call == winner.win.call => {
                *last = Winner { tied: last.tied.saturating_add(winner.tied), ..winner }
            }
            Some(last) if last.win.call > winner.win.call => {}
            last => *last = Some(winner),
        }
    }

    /// Adds a row of a stored summary: its cells, and whether each is a JSON number.
    pub fn add_row(&mut self, row: &[(String, bool)]) -> Result<()> {
        let number = |column: usize| number_in(&row[column].0, &columns()[column].name);
        if number(5)? == 0 {
            return Ok(());
        }
        let narrow =
            |number: u128| u32::try_from(number).map_err(|_| crate::error::Error::new("a call or a ball is too large"));
        let win = Win { call: narrow(number(2)?)?, number: narrow(number(3)?)?, score: number(4)? };
        let (card, is_ordinal) = &row[1];
        let mut origin = Origin::default();
        match card.parse().ok().filter(|_| *is_ordinal) {
            Some(ordinal) => origin.ordinal = ordinal,
            None => origin.id = Some(card.clone()),
        }
        match row[0].0.as_str() {
            "first" => self.add_first(Winner { origin, win, tied: number(5)? }),
            "last" => self.add_last(Winner { origin, win, tied: number(5)? }),
            place => stop!("the place {} is neither first nor last", excerpt(place)),
        }
        Ok(())
    }

    pub fn table(&self) -> Table<'_> {
        let rows = [("first", &self.first), ("last", &self.last)].map(|(place, winner)| match winner {
            Some(Winner { origin, win, tied }) => [Value::Word(place), origin.name()]
                .into_iter()
                .chain([win.call.into(), win.number.into(), win.score, *tied].map(Value::Number))
                .collect(),
            None => vec![Value::Word(place), Value::Empty, Value::Empty, Value::Empty, Value::Empty, Value::Number(0)],
        });
        Table { columns: columns(), rows: rows.into() }
    }
}
