//! The result of a logged game, and counts of results from one player's side.

use crate::game::{Outcome, rating};
use crate::output::Value;

/// What the column `result` says of a logged game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GameResult {
    Valid(Outcome),
    /// An illegal or unreadable move stopped the game.
    #[default]
    Invalid,
}

impl GameResult {
    pub const A_WINS: Self = Self::Valid(Outcome::AWins);
    pub const B_WINS: Self = Self::Valid(Outcome::BWins);
    pub const DRAW: Self = Self::Valid(Outcome::Draw);
    pub const PENDING: Self = Self::Valid(Outcome::Pending);
    /// Every result, in the order in which a report shows them.
    pub const ALL: [Self; 5] = [Self::A_WINS, Self::B_WINS, Self::DRAW, Self::PENDING, Self::Invalid];

    #[inline]
    pub fn name(self) -> &'static str {
        match self {
            Self::Valid(outcome) => outcome.name(),
            Self::Invalid => "Invalid",
        }
    }

    /// The result that has this [`name`](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|result| result.name() == name)
    }

    /// The result in the key of a count. Counts are keyed by output values, and this is the one place where those
    /// become results again. `None` for an empty value, which a game without a recorded result has.
    pub fn from_value(value: Value) -> Option<Self> {
        value.as_text().and_then(Self::named)
    }

    /// `None` for an invalid game.
    pub fn outcome(self) -> Option<Outcome> {
        if let Self::Valid(outcome) = self { Some(outcome) } else { None }
    }

    /// Whether the game was played to its end.
    pub fn is_finished(self) -> bool {
        matches!(self, Self::A_WINS | Self::B_WINS | Self::DRAW)
    }
}

/// How some games ended for one player. The sums saturate, since `merge` reads counts from files.
#[derive(Clone, Copy, Default)]
pub struct ResultCounts {
    pub wins: u128,
    pub draws: u128,
    pub losses: u128,
    /// The games that are pending or invalid, or have no result.
    pub unfinished: u128,
}

impl ResultCounts {
    /// Some games with one result, for the player who moved first.
    pub fn for_first_player(result: Option<GameResult>, games: u128) -> Self {
        match result {
            Some(GameResult::A_WINS) => Self { wins: games, ..Self::default() },
            Some(GameResult::B_WINS) => Self { losses: games, ..Self::default() },
            Some(GameResult::DRAW) => Self { draws: games, ..Self::default() },
            _ => Self { unfinished: games, ..Self::default() },
        }
    }

    /// These games as the opponent sees them.
    pub fn for_opponent(self) -> Self {
        Self { wins: self.losses, losses: self.wins, ..self }
    }

    pub fn add(&mut self, other: Self) {
        self.wins = self.wins.saturating_add(other.wins);
        self.draws = self.draws.saturating_add(other.draws);
        self.losses = self.losses.saturating_add(other.losses);
        self.unfinished = self.unfinished.saturating_add(other.unfinished);
    }

    /// All the games, finished or not.
    pub fn games(self) -> u128 {
        [self.wins, self.draws, self.losses].into_iter().fold(self.unfinished, u128::saturating_add)
    }

    /// How many games were played to their end.
    pub fn finished(self) -> f64 {
        self.wins as f64 + self.draws as f64 + self.losses as f64
    }

    /// One for a win, and a half for a draw.
    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The points per finished game. `None` if no game was finished.
    pub fn score(self) -> Option<f64> {
        (self.finished() > 0.0).then(|| self.points() / self.finished())
    }

    /// The low end of the score's 95% interval.
    pub fn score_low(self) -> Option<f64> {
        self.score_interval().map(|(low, _)| low)
    }

    /// The high end of the score's 95% interval.
    pub fn score_high(self) -> Option<f64> {
        self.score_interval().map(|(_, high)| high)
    }

    fn score_interval(self) -> Option<(f64, f64)> {
        self.score().map(|score| rating::score_interval(score, self.finished()))
    }
}
