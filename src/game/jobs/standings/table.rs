//! What is asked of the standings, the counts that they need, and the table that is made from those.

use hashbrown::HashSet;

use super::notices::StandingsNotices;
use super::rows::{self, RankedPlayer};
use super::tournament::{MoveTotals, SimilarGames, Tournament};
use crate::game::jobs::logs::misses::MissKind;
use crate::game::jobs::results::GameResult;
use crate::output::{Column, ColumnName, Heading, Listener, Rows, Tally, Value};

/// What is asked of the standings.
#[derive(Clone, Copy)]
pub struct StandingsOptions<'a> {
    /// How many columns split the games into groups, each of which is ranked by itself.
    pub group_columns: usize,
    /// The kinds of miss that are added up for each player.
    pub misses: &'a [MissKind],
    /// Whether the worth of moving first is fitted beside the ratings.
    pub fits_seat_advantage: bool,
    /// Whether there is a row for each player and opponent, and no ratings.
    pub head_to_head: bool,
    /// Whether the players are numbered.
    pub has_ranks: bool,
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

/// The columns to count the games by. `by_players` are those of the groups and then of the players, and `result_column`
/// is the one that scores a game. Unless it `counts_moves`, the table has no attempts and illegal moves.
pub fn result_tally_key(by_players: &[ColumnName], result_column: &str, counts_moves: bool) -> Vec<ColumnName> {
    let moves: &[&str] = if counts_moves { &["plies", "illegal_a", "illegal_b"] } else { &[] };
    by_players.iter().cloned().chain([result_column].iter().chain(moves).map(|name| ColumnName::own(name))).collect()
}

/// The columns to count the misses of A by, and those for B. The list is empty if no misses are counted.
pub fn miss_tally_keys(by_players: &[ColumnName], misses: &[MissKind]) -> Vec<Vec<ColumnName>> {
    if misses.is_empty() {
        return Vec::new();
    }
    let of_seat = |seat: usize| {
        by_players.iter().cloned().chain(misses.iter().map(|kind| ColumnName::own(kind.columns[seat]))).collect()
    };
    vec![of_seat(0), of_seat(1)]
}

impl StandingsOptions<'_> {
    /// The names of the table's columns, without those of the groups.
    pub fn column_names(&self) -> Vec<String> {
        self.empty_table(&[]).names().into_iter().map(str::to_owned).collect()
    }

    fn empty_table(&self, group_headings: &[Heading]) -> Rows {
        if self.head_to_head {
            Rows::with_groups(group_headings, &rows::matchup_columns())
        } else {
            Rows::with_groups(group_headings, &self.ranking_columns())
        }
    }

    fn ranking_columns<'t>(&self) -> Vec<Column<RankedPlayer<'t>>> {
        rows::ranking_columns(self.has_ranks, self.misses.len(), self.fits_seat_advantage)
    }

    /// Makes the table. `games` is counted by [`result_tally_key`], and `misses` by [`miss_tally_keys`].
    pub fn table(&self, games: &Tally, misses: &[&Tally]) -> StandingsTable {
        let ranking_columns = self.ranking_columns();
        let matchup_columns = rows::matchup_columns();
        let mut table = self.empty_table(&games.headings()[..self.group_columns]);
        let mut notices = StandingsNotices::default();
        for (group, mut tournament) in tournaments(games, misses, self.group_columns) {
            notices.count_left_out(&tournament);
            if self.head_to_head {
                rows::for_each_matchup(&tournament, |matchup| table.push_with(&group, &matchup_columns, matchup));
            } else {
                let ratings = tournament.rate(self.fits_seat_advantage);
                notices.check_ratings(&tournament, &ratings, &group);
                for player in rows::ranking(tournament, &ratings) {
                    table.push_with(&group, &ranking_columns, &player);
                }
            }
        }
        StandingsTable { rows: table, notices: notices.into_messages() }
    }
}

/// The rows of `--head-to-head` for the games among these players alone. `games` is counted by
/// [`result_tally_key`], with no columns of groups.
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
    let columns = rows::matchup_columns();
    let mut table = Rows::of(&columns, []);
    rows::for_each_matchup(&tournament, |matchup| table.push_with(&[], &columns, matchup));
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

/// Reads a key of [`result_tally_key`], from the players on.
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
