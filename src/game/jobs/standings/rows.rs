//! The rows and columns of the ranking, and those of `--head-to-head`.

use std::cmp::Reverse;

use super::tournament::{PlayerTotals, Tournament};
use crate::game::jobs::results::ResultCounts;
use crate::game::rating::{Rating, Ratings};
use crate::output::{Column, ColumnType, Value};

/// The type of a column of scores, which lie between 0 and 1.
pub const SCORE: ColumnType = ColumnType::Decimal(4);
pub const ELO: ColumnType = ColumnType::Decimal(1);

/// A row of the ranking.
pub struct RankedPlayer<'a> {
    /// From 1 for the strongest.
    rank: usize,
    totals: PlayerTotals<'a>,
    /// The results in both seats.
    results: ResultCounts,
    rating: Rating,
    /// The worth of moving first, which is the same in each row of a group.
    seat_advantage: Option<Rating>,
}

impl RankedPlayer<'_> {
    /// `None` if the moves are not known.
    fn illegal(&self) -> Option<u128> {
        self.totals.attempts.is_some().then_some(self.totals.illegal)
    }

    fn illegal_rate(&self) -> Option<f64> {
        let attempts = self.totals.attempts?;
        (attempts > 0).then(|| self.totals.illegal as f64 / attempts as f64)
    }
}

/// The strongest first. Players whose ratings are printed alike go by their names.
pub fn ranking<'a>(tournament: Tournament<'a>, ratings: &Ratings) -> Vec<RankedPlayer<'a>> {
    let mut ranking = Vec::new();
    for (totals, &rating) in tournament.players.into_iter().zip(&ratings.players) {
        let mut results = totals.by_seat[0];
        results.add(totals.by_seat[1]);
        ranking.push(RankedPlayer { rank: 0, totals, results, rating, seat_advantage: ratings.seat_advantage });
    }
    ranking.sort_by_cached_key(|player| {
        let tenths = (player.rating.elo * 10.0).round() as i64;
        (Reverse(tenths), player.totals.name)
    });
    for (player, rank) in ranking.iter_mut().zip(1..) {
        player.rank = rank;
    }
    ranking
}

/// `miss_kind_count` is how many kinds of miss were counted.
pub fn ranking_columns<'a>(
    has_ranks: bool,
    miss_kind_count: usize,
    fits_seat_advantage: bool,
) -> Vec<Column<RankedPlayer<'a>>> {
    type PlayerColumn<'a> = Column<RankedPlayer<'a>>;
    let mut columns = vec![
        PlayerColumn::integer("rank", |row| Value::count(row.rank)).listed_if(has_ranks),
        PlayerColumn::text("player", |row| Value::Text(row.totals.name)),
        PlayerColumn::integer("games", |row| Value::Integer(row.results.games())),
        PlayerColumn::integer("wins", |row| Value::Integer(row.results.wins)),
        PlayerColumn::integer("draws", |row| Value::Integer(row.results.draws)),
        PlayerColumn::integer("losses", |row| Value::Integer(row.results.losses)),
        PlayerColumn::integer("unfinished", |row| Value::Integer(row.results.unfinished)),
        PlayerColumn::new("score", SCORE, |row| Value::decimal_or_empty(row.results.score())),
        PlayerColumn::new("elo", ELO, |row| Value::Decimal(row.rating.elo)),
        PlayerColumn::new("score_low", SCORE, |row| Value::decimal_or_empty(row.results.score_low())),
        PlayerColumn::new("score_high", SCORE, |row| Value::decimal_or_empty(row.results.score_high())),
        PlayerColumn::new("elo_low", ELO, |row| Value::Decimal(low_end(row.rating))),
        PlayerColumn::new("elo_high", ELO, |row| Value::Decimal(high_end(row.rating))),
        PlayerColumn::integer("games_a", |row| Value::Integer(row.totals.by_seat[0].games())),
        PlayerColumn::new("score_a", SCORE, |row| Value::decimal_or_empty(row.totals.by_seat[0].score())),
        PlayerColumn::integer("games_b", |row| Value::Integer(row.totals.by_seat[1].games())),
        PlayerColumn::new("score_b", SCORE, |row| Value::decimal_or_empty(row.totals.by_seat[1].score())),
        PlayerColumn::integer("missed_wins", |row| Value::Integer(row.totals.misses[0])).listed_if(miss_kind_count > 0),
        PlayerColumn::integer("missed_blocks", |row| Value::Integer(row.totals.misses[1]))
            .listed_if(miss_kind_count > 1),
        PlayerColumn::integer("mistakes", |row| Value::Integer(row.totals.misses[2])).listed_if(miss_kind_count > 2),
        PlayerColumn::integer("attempts", |row| Value::integer_or_empty(row.totals.attempts)),
        PlayerColumn::integer("illegal", |row| Value::integer_or_empty(row.illegal())),
        PlayerColumn::new("illegal_rate", SCORE, |row| Value::decimal_or_empty(row.illegal_rate())),
    ];
    let seat_columns = [
        PlayerColumn::new("seat_advantage", ELO, |row| {
            Value::decimal_or_empty(row.seat_advantage.map(|seat| seat.elo))
        }),
        PlayerColumn::new("seat_advantage_low", ELO, |row| Value::decimal_or_empty(row.seat_advantage.map(low_end))),
        PlayerColumn::new("seat_advantage_high", ELO, |row| Value::decimal_or_empty(row.seat_advantage.map(high_end))),
    ];
    columns.extend(seat_columns.map(|column| column.listed_if(fits_seat_advantage)));
    columns
}

fn low_end(rating: Rating) -> f64 {
    rating.elo - rating.margin
}

fn high_end(rating: Rating) -> f64 {
    rating.elo + rating.margin
}

/// A row of `--head-to-head`: how one player fared against one opponent, in both seats.
pub struct Matchup<'a> {
    player: &'a str,
    opponent: &'a str,
    results: ResultCounts,
}

/// Calls `visit` with each pair of players that met, once from each side, in the order of their names.
pub fn for_each_matchup<'a>(tournament: &Tournament<'a>, mut visit: impl FnMut(&Matchup<'a>)) {
    let Tournament { players, meetings, .. } = tournament;
    // Places in the alphabet are quicker to compare than names.
    let mut by_name: Vec<usize> = (0..players.len()).collect();
    by_name.sort_unstable_by_key(|&player| players[player].name);
    let mut place_of = vec![0; players.len()];
    for (place, &player) in by_name.iter().enumerate() {
        place_of[player] = place;
    }

    // A side is the places of a player and an opponent, and a meeting of the two.
    let mut sides = Vec::new();
    for meeting in meetings {
        let [first, second] = meeting.players.map(|player| place_of[player]);
        sides.extend([([first, second], meeting), ([second, first], meeting)]);
    }
    sides.sort_by_key(|&(places, _)| places);

    for same_pair in sides.chunk_by(|(places, _), (next_places, _)| places == next_places) {
        let (places, _) = same_pair[0];
        let [player, opponent] = places.map(|place| by_name[place]);
        let mut results = ResultCounts::default();
        for (_, meeting) in same_pair {
            results.add(if meeting.players[0] == player { meeting.results } else { meeting.results.for_opponent() });
        }
        visit(&Matchup { player: players[player].name, opponent: players[opponent].name, results });
    }
}

pub fn matchup_columns<'a>() -> Vec<Column<Matchup<'a>>> {
    type MatchupColumn<'a> = Column<Matchup<'a>>;
    vec![
        MatchupColumn::text("player", |row| Value::Text(row.player)),
        MatchupColumn::text("opponent", |row| Value::Text(row.opponent)),
        MatchupColumn::integer("games", |row| Value::Integer(row.results.games())),
        MatchupColumn::integer("wins", |row| Value::Integer(row.results.wins)),
        MatchupColumn::integer("draws", |row| Value::Integer(row.results.draws)),
        MatchupColumn::integer("losses", |row| Value::Integer(row.results.losses)),
        MatchupColumn::new("score", SCORE, |row| Value::decimal_or_empty(row.results.score())),
        MatchupColumn::new("score_low", SCORE, |row| Value::decimal_or_empty(row.results.score_low())),
        MatchupColumn::new("score_high", SCORE, |row| Value::decimal_or_empty(row.results.score_high())),
    ]
}
