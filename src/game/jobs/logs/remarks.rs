//! What is gathered from the games beside their rows, for the end of the run.

use std::collections::BTreeSet;

use super::examples::WorstBlunders;
use super::repeats::DistinctGames;
use crate::game::read::log::labels::UnknownLabels;
use crate::output::Listener;
use crate::text::excerpt;

/// What the user is warned of once, however many games it concerns.
#[derive(Default)]
pub struct LogWarnings {
    pub unknown_labels: UnknownLabels,
    /// With `--long`: the names of the columns in use that changed within a game.
    pub changing_columns: BTreeSet<String>,
}

impl LogWarnings {
    /// Adds the warnings of `other`, and leaves it empty.
    pub fn absorb(&mut self, other: &mut Self) {
        self.unknown_labels.absorb(&mut other.unknown_labels);
        self.changing_columns.append(&mut other.changing_columns);
    }

    pub fn warn(&self, listener: &dyn Listener) {
        if let Some(notice) = self.unknown_labels.notice() {
            listener.notice(&notice);
        }
        for column in &self.changing_columns {
            let column = excerpt(column);
            listener.notice(&format!(
                "the column {column} changes within a game, and each game has the value of its first row"
            ));
        }
    }
}

/// What a job on logs adds up over all of its inputs.
#[derive(Default)]
pub struct LogRemarks {
    pub warnings: LogWarnings,
    /// Empty unless there is a report with a review.
    pub blunders: WorstBlunders,
    /// Empty unless repeats are searched for.
    pub distinct_games: DistinctGames,
}
