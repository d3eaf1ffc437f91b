//! Ranks players from counts of games by pairing and result.

use std::collections::BTreeMap;

use crate::game::rating::{self, Pairing};
use crate::output::{Column, Request, Table, Tally, Value};

const LAPSES: [&str; 3] = ["missed_wins", "missed_blocks", "mistakes"];

/// Wins, draws, losses and unfinished games.
#[derive(Clone, Copy, Default)]
struct Results([u128; 4]);

impl Results {
    fn games(self) -> u128 {
        self.0.iter().sum()
    }

    fn finished(self) -> f64 {
        (self.games() - self.0[3]) as f64
    }

    fn score(self) -> Option<f64> {
        (self.finished() > 0.0).then(|| (self.0[0] as f64 + self.0[1] as f64 / 2.0) / self.finished())
    }
}

#[derive(Default)]
struct Player {
    by_seat: [Results; 2],
    lapses: [u128; 3],
}

/// What to count for the standings. `lapses` is how many of the review's kinds are wanted.
pub fn tallies(players: &[String], lapses: usize) -> Vec<Vec<Request>> {
    let player = |seat: usize| Request::input(&players[seat], "--standings");
    let mut tallies = vec![vec![player(0), player(1), Request::by("result")]];
    for (seat, suffix) in ["a", "b"].into_iter().enumerate().filter(|_| lapses > 0) {
        tallies.push(
            [player(seat)]
                .into_iter()
                .chain(LAPSES[..lapses].iter().map(|kind| Request::by(&format!("{kind}_{suffix}"))))
                .collect(),
        );
    }
    tallies
}

/// The standings from the counts that `tallies` asked for, the strongest first.
pub fn table(tallies: &[Tally], lapses: usize) -> Table<'_> {
    let mut players = BTreeMap::<&str, Player>::new();
    let mut played = Vec::new();
    for (key, count) in tallies[0].groups() {
        let for_first = ["A", "Draw", "B"].iter().position(|result| *result == key[2]);
        for (seat, result) in [for_first, for_first.map(|result| 2 - result)].into_iter().enumerate() {
            players.entry(key[seat]).or_default().by_seat[seat].0[result.unwrap_or(3)] += count;
        }
        // Self-play says nothing about strength.
        played.extend(
            for_first
                .filter(|_| key[0] != key[1])
                .map(|result| ([key[0], key[1]], count as f64, 1.0 - result as f64 / 2.0)),
        );
    }
    for (key, count) in tallies[1..].iter().flat_map(Tally::groups) {
        for (total, per_game) in players.entry(key[0]).or_default().lapses.iter_mut().zip(&key[1..]) {
            *total += count * per_game.parse::<u128>().unwrap_or(0);
        }
    }
    let names: Vec<&str> = players.keys().copied().collect();
    let index = |name: &str| names.binary_search(&name).unwrap_or_default();
    let pairings: Vec<Pairing> = played
        .iter()
        .map(|&(pair, games, share)| Pairing { players: pair.map(index), games, points: games * share })
        .collect();
    let mut ranked: Vec<_> = players.iter().zip(rating::fit(names.len(), &pairings)).collect();
    ranked.sort_by_key(|(_, rating)| -(rating.elo * 10.0).round() as i64);

    let rows = ranked.into_iter().map(|((&name, player), rating)| {
        let all = Results(std::array::from_fn(|result| player.by_seat[0].0[result] + player.by_seat[1].0[result]));
        let score = |score: Option<f64>| score.map_or(Value::Empty, |score| Value::Decimal(score, 4));
        let interval = all.score().map(|score| rating::score_interval(score, all.finished()));
        let mut row = vec![Value::Text(name), Value::Number(all.games())];
        row.extend(all.0.map(Value::Number));
        row.extend([
            score(all.score()),
            Value::Decimal(rating.elo, 1),
            score(interval.map(|(low, _)| low)),
            score(interval.map(|(_, high)| high)),
        ]);
        row.extend([-rating.margin, rating.margin].map(|margin| Value::Decimal(rating.elo + margin, 1)));
        row.extend(player.by_seat.iter().flat_map(|seat| [Value::Number(seat.games()), score(seat.score())]));
        row.extend(player.lapses[..lapses].iter().copied().map(Value::Number));
        row
    });
    let numbers = [
        "games",
        "wins",
        "draws",
        "losses",
        "unfinished",
        "score",
        "elo",
        "score_low",
        "score_high",
        "elo_low",
        "elo_high",
        "games_a",
        "score_a",
        "games_b",
        "score_b",
    ];
    let columns = [Column::text("player")]
        .into_iter()
        .chain(numbers.iter().chain(&LAPSES[..lapses]).copied().map(Column::number));
    Table { columns: columns.collect(), rows: rows.collect() }
}
