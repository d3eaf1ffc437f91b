//! Ranks players from counts of games by their players and result.
//!
//! The standings never see a game, only counts. So `moves` and `standings` make them on the fast path, and `merge`
//! makes them from stored tables.
//!
//! - `table` says what must be counted, and turns the counts into a table.
//! - `tournament` adds up the games of one group by player and by pair of players.
//! - `rows` holds the rows and columns of the ranking, and those of `--head-to-head`.
//! - `notices` warns of what a table leaves out or cannot compare.

mod notices;
mod rows;
mod table;
mod tournament;

pub use rows::{ELO, SCORE};
pub use table::{StandingsOptions, StandingsTable, head_to_head_among, miss_tally_keys, result_tally_key};
