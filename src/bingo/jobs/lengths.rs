//! How long the simulated games for one prize were, and how often it was split.

use crate::output::html::report::Histogram;
use crate::output::{Column, Type, Value};
use crate::text::counted;

pub struct Lengths {
    pub cards: usize,
    /// Empty where there is only the deck's pattern.
    pub prize: String,
    pub calls: Histogram,
    pub winners: Histogram,
}

impl Lengths {
    /// `None` if no game was won.
    pub fn sentence(&self) -> Option<String> {
        let (median, most) = (self.calls.percentile(50)?, self.calls.percentile(90)?);
        let what = if self.prize.is_empty() { "a game".to_owned() } else { format!("the game for {}", self.prize) };
        Some(format!(
            "with {}, {what} lasts {:.2} calls on average, and {} of prizes are split; the median is {median} calls, and the 90th percentile {most}",
            counted(self.cards, "card"),
            self.calls.mean(),
            self.winners.percent_from(2)
        ))
    }

    pub fn columns(has_prizes: bool) -> [Column<Self>; 6] {
        [
            Column::integer("cards", |games| Value::count(games.cards)),
            Column::text("prize", |games: &Self| Value::Text(&games.prize)).listed_if(has_prizes),
            Column::new("mean", Type::Decimal(1), |games| {
                Value::decimal_or_empty(games.calls.range().map(|_| games.calls.mean()))
            }),
            Column::integer("median", |games| Value::integer_or_empty(games.calls.percentile(50))),
            Column::integer("90th percentile", |games| Value::integer_or_empty(games.calls.percentile(90))),
            Column::new("split", Type::Share, |games| {
                Value::Decimal(games.winners.within(2..) as f64 / games.winners.total().max(1) as f64)
            }),
        ]
    }
}
