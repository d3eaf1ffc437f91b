//! What is asked of the standings, the counts that they need, and the table that is made from those.

use hashbrown::HashSet;

use super::notices::StandingsNotices;
use super::rows;
use super::tournament::{MoveTotals, SimilarGames, Tournament};
use crate::game::jobs::logs::misses::MissKind;
use crate::game::jobs::results::GameResult;
use crate::output::{Column, ColumnName, Heading, Listener, Rows, Tally, Value};

/// What is asked of the standings.
#[derive(Clone, Copy)]
pub struct Standings<'a> {
    /// The columns that name who moved first and second.
    pub players: &'a [String; 2],
    /// The columns that split the games into groups, each of which is ranked by itself.
    pub by: &'a [String],
    /// The kinds of miss that are added up for each player.
    pub misses: &'a [MissKind],
    /// Whether the worth of moving first is fitted beside the ratings.
    pub fits_seat_advantage: bool,
    /// Whether there is a row for each player and opponent, and no ratings.
    pub head_to_head: bool,
}

/// The rows of the standings, and notices of what they leave out or cannot compare.
pub struct StandingsTable {
    pub rows: Rows,
    pub notices: Vec<String>,
}

impl StandingsTable {
    /// Gives the listener the notices.
    pub fn warn(&self, listener: &dyn Listener) {
        for notice in &self.notices {
            listener.notice(notice);
        }
    }
}

impl Standings<'_> {
    /// The columns to count the games by. `result_column` is the one that scores them.
    pub fn result_tally_key(&self, result_column: &str) -> Vec<ColumnName> {
        self.by_players_and(&[result_column, "plies", "illegal_a", "illegal_b"])
    }

    /// The columns to count the misses of A by, and those for B. The list is empty if no misses are counted.
    pub fn miss_tally_keys(&self) -> Vec<Vec<ColumnName>> {
        if self.misses.is_empty() {
            return Vec::new();
        }
        let of_seat = |seat: usize| {
            let columns: Vec<&str> = self.misses.iter().map(|kind| kind.columns[seat]).collect();
            self.by_players_and(&columns)
        };
        vec![of_seat(0), of_seat(1)]
    }

    /// The columns of the groups, those of the players, and then these output columns.
    fn by_players_and(&self, outputs: &[&str]) -> Vec<ColumnName> {
        let mut columns = ColumnName::all_by(self.by);
        columns.extend(self.players.iter().map(|player| ColumnName::input(player, "--standings")));
        columns.extend(outputs.iter().map(|name| ColumnName::own(name)));
        columns
    }

    /// Makes the table. `games` is counted by [`Self::result_tally_key`], whose last three columns it may lack, and
    /// `misses` by [`Self::miss_tally_keys`].
    pub fn table(&self, games: &Tally, misses: &[&Tally]) -> StandingsTable {
        let group_headings = &games.headings()[..self.by.len()];
        let ranking_columns = rows::ranking_columns(self.misses.len(), self.fits_seat_advantage);
        let duel_columns = rows::duel_columns();
        let mut table = if self.head_to_head {
            empty_table(group_headings, &duel_columns)
        } else {
            empty_table(group_headings, &ranking_columns)
        };
        let mut notices = StandingsNotices::default();
        for (group, mut tournament) in tournaments(games, misses, self.by.len()) {
            notices.count_left_out(&tournament);
            if self.head_to_head {
                rows::for_each_duel(&tournament, |duel| table.push_with(&group, &duel_columns, duel));
            } else {
                let ratings = tournament.rate(self.fits_seat_advantage);
                notices.check_ratings(&tournament, &ratings, &group);
                for player in rows::ranking(tournament, &ratings) {
                    table.push_with(&group, &ranking_columns, &player);
                }
            }
        }
        StandingsTable { rows: table, notices: notices.into_messages(self.players) }
    }
}

/// The rows of `--head-to-head` for the games among these players alone. `games` is counted by
/// [`Standings::result_tally_key`], with no columns of groups.
pub fn head_to_head_among(names: &[&str], games: &Tally) -> Rows {
    let names: HashSet<&str> = names.iter().copied().collect();
    let mut tournament = Tournament::default();
    for (first, counts) in games.groups_by_prefix(1) {
        if first[0].as_text().is_some_and(|name| names.contains(name)) {
            let games = counts.map(|(rest, count)| similar_games([first[0]].into_iter().chain(rest), count));
            for games in games.filter(|games| names.contains(games.players[1])) {
                tournament.add(games);
            }
        }
    }
    let columns = rows::duel_columns();
    let mut table = Rows::of(&columns, []);
    rows::for_each_duel(&tournament, |duel| table.push_with(&[], &columns, duel));
    table
}

/// The values of each group, which are the first `group_columns` of a key, and the games of that group.
fn tournaments<'a>(
    games: &'a Tally,
    misses: &[&'a Tally],
    group_columns: usize,
) -> impl Iterator<Item = (Vec<Value<'a>>, Tournament<'a>)> {
    // All the tallies count the same games, so they have the same groups in the same order.
    let mut miss_groups: Vec<_> = misses.iter().map(|tally| tally.groups_by_prefix(group_columns)).collect();
    games.groups_by_prefix(group_columns).map(move |(group, counts)| {
        let mut tournament = Tournament::default();
        for (key, count) in counts {
            tournament.add(similar_games(key, count));
        }
        for (seat, groups) in miss_groups.iter_mut().enumerate() {
            let Some((_, counts)) = groups.next() else { continue };
            for (mut key, count) in counts {
                let players = take_players(&mut key);
                tournament.add_misses(players, seat, key.map(|misses| misses.as_integer().unwrap_or(0)), count);
            }
        }
        (group, tournament)
    })
}

/// Reads a key of [`Standings::result_tally_key`], from the players on.
fn similar_games<'a>(mut key: impl Iterator<Item = Value<'a>>, count: u128) -> SimilarGames<'a> {
    let players = take_players(&mut key);
    let result = key.next().and_then(GameResult::from_value);
    let mut number = || key.next().and_then(Value::as_integer);
    let moves = match [number(), number(), number()] {
        [Some(plies), Some(illegal_a), Some(illegal_b)] => Some(MoveTotals { plies, illegal: [illegal_a, illegal_b] }),
        _ => None,
    };
    SimilarGames { players, result, moves, count }
}

/// The next two values of a key, which are the names of those who moved first and second.
fn take_players<'a>(key: &mut impl Iterator<Item = Value<'a>>) -> [&'a str; 2] {
    let mut name = || key.next().and_then(Value::as_text).unwrap_or_default();
    [name(), name()]
}

/// A table with the columns of the groups, and then `columns`. A group's column whose name is taken gets a prefix.
fn empty_table<R>(group_headings: &[Heading], columns: &[Column<R>]) -> Rows {
    let own = Rows::of(columns, []);
    let mut headings = group_headings.to_vec();
    for heading in &mut headings {
        if own.headings().iter().any(|taken| taken.name == heading.name) {
            heading.name = format!("by_{}", heading.name);
        }
    }
    headings.extend_from_slice(own.headings());
    Rows::new(headings)
}
