//! Tells a column `moves` that counts the moves from one that holds them. `12` may be either, but logs of results
//! alone are far commoner than logs of two-move games.

use super::options::LogOptions;
use super::schema::MoveColumns;
use crate::input::{Record, SampleRecords};
use crate::text::{excerpt, is_padding, whole_number};

/// The usual names of a column that records the result.
pub const RESULT_NAMES: [&str; 7] = ["result", "winner", "returns", "rewards", "recorded", "outcome", "victor"];

/// One or two short games may have been resigned.
const MIN_GAMES_WITH_WINNERS: usize = 3;
/// A few openings may all look like the length of a game by chance.
const MIN_GAMES_WITH_LENGTHS: usize = 20;
const MAX_TWO_DIGITS: usize = 99;
const MAJORITY: f64 = 0.5;

/// A warning if a column that is only named like the moves has small numbers, as one that counts them has.
pub fn counter_notice(options: &LogOptions, sample: &SampleRecords, moves: &MoveColumns) -> Option<String> {
    let &MoveColumns::List(column) = moves else { return None };
    if !options.move_columns.is_empty() || sample.layout.columns.len() == 1 || sample.count() == 0 {
        return None;
    }
    let max_count = options.rules.cell_count().max(MAX_TWO_DIGITS) as u64;
    let number = |row: &Record| whole_number(row.field(column));
    let is_count = |row: &Record| is_padding(row.field(column)) || number(row).is_some_and(|count| count <= max_count);
    // Some logs count only the winner's moves.
    let is_whole_game = |row: &Record| number(row).is_some_and(|count| count >= options.rules.connect() as u64);
    if sample.share(is_count) < 1.0 || sample.share(is_whole_game) <= MAJORITY {
        return None;
    }
    let name = excerpt(&sample.layout.columns[column]);
    Some(format!(
        "the column {name} has only small numbers, and is read as moves; if it counts them, the log has no moves"
    ))
}

/// Whether the small numbers in `column` must be counts. That is so if the log says who has won, since a game of two
/// moves has no winner, and if many rows all have the length of a whole game. A flag that says how the moves are
/// written shows that the user thinks otherwise.
pub fn surely_has_counts(options: &LogOptions, sample: &SampleRecords, column: usize) -> bool {
    let is_decided = |result: &str| !is_padding(result) && !result.eq_ignore_ascii_case("pending");
    let has_winners = |results: usize| sample.share(|row| is_decided(row.field(results))) > MAJORITY;
    let lengths = options.rules.shortest_win() as u64..=options.rules.cell_count() as u64;
    let has_lengths = sample.share(|row| whole_number(row.field(column)).is_some_and(|count| lengths.contains(&count)));
    let is_sure = (sample.count() >= MIN_GAMES_WITH_WINNERS
        && sample.layout.find_usual(&RESULT_NAMES).is_some_and(has_winners))
        || (sample.count() >= MIN_GAMES_WITH_LENGTHS && has_lengths == 1.0);
    is_sure && options.base.is_none() && options.notation.is_none()
}
