//! Sums up how long the simulated games were, and how often their prize was split.

use crate::output::html::report::Histogram;
use crate::output::{Column, ColumnType, Value};
use crate::text::counted;

/// The games of one setting, which is a number of cards and a prize.
pub struct GameLengths {
    pub cards: usize,
    /// Empty where there is only the deck's pattern.
    pub prize: String,
    /// The games, counted by their winning call.
    pub calls: Histogram,
    /// The games, counted by their number of winners.
    pub winners: Histogram,
}

impl GameLengths {
    /// The notice at the end of a run. `None` if no game was won.
    pub fn sentence(&self) -> Option<String> {
        let median = self.calls.percentile(50)?;
        let ninetieth = self.calls.percentile(90)?;
        let game = if self.prize.is_empty() { "a game".to_owned() } else { format!("the game for {}", self.prize) };
        Some(format!(
            "with {}, {game} lasts {:.2} calls on average, and {} of prizes are split; the median is {median} calls, and the 90th percentile {ninetieth}",
            counted(self.cards, "card"),
            self.calls.mean(),
            self.winners.percent_from(2)
        ))
    }

    /// The columns of the table that compares several settings.
    pub fn columns(has_prizes: bool) -> [Column<Self>; 6] {
        [
            Column::integer("cards", |games| Value::count(games.cards)),
            Column::text("prize", |games: &Self| Value::Text(&games.prize)).listed_if(has_prizes),
            Column::new("mean", ColumnType::Decimal(1), |games| {
                Value::decimal_or_empty(games.calls.range().map(|_| games.calls.mean()))
            }),
            Column::integer("median", |games| Value::integer_or_empty(games.calls.percentile(50))),
            Column::integer("90th percentile", |games| Value::integer_or_empty(games.calls.percentile(90))),
            Column::new("split", ColumnType::Share, |games| {
                Value::Decimal(games.winners.within(2..) as f64 / games.winners.total().max(1) as f64)
            }),
        ]
    }
}
