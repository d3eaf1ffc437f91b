//! The games of one player, or of one player against another.

use crate::game::rating;

#[derive(Clone, Copy, Default)]
pub struct Results {
    pub wins: u128,
    pub draws: u128,
    pub losses: u128,
    pub unfinished: u128,
}

impl Results {
    pub fn add(&mut self, other: Self) {
        self.wins = self.wins.saturating_add(other.wins);
        self.draws = self.draws.saturating_add(other.draws);
        self.losses = self.losses.saturating_add(other.losses);
        self.unfinished = self.unfinished.saturating_add(other.unfinished);
    }

    /// Some games with one `result`, for the player who moved first.
    pub fn of_first(result: &str, games: u128) -> Self {
        match result {
            "A" => Self { wins: games, ..Self::default() },
            "B" => Self { losses: games, ..Self::default() },
            "Draw" => Self { draws: games, ..Self::default() },
            _ => Self { unfinished: games, ..Self::default() },
        }
    }

    /// The same games for the opponent.
    pub fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, ..self }
    }

    pub fn games(self) -> u128 {
        [self.wins, self.draws, self.losses].into_iter().fold(self.unfinished, u128::saturating_add)
    }

    pub fn finished(self) -> f64 {
        self.wins as f64 + self.draws as f64 + self.losses as f64
    }

    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    pub fn score(self) -> Option<f64> {
        (self.finished() > 0.0).then(|| self.points() / self.finished())
    }

    pub fn score_interval(self) -> Option<(f64, f64)> {
        self.score().map(|score| rating::score_interval(score, self.finished()))
    }
}
