//! The command `compare`: whether one player is stronger than another, and whether their match can stop.

use std::collections::BTreeSet;

use super::counting::{GameCounting, ScoreBy, by_players};
use crate::engine::{Request, Runnable, View};
use crate::error::{Error, Result, stop};
use crate::game::jobs::logs::options::Moves;
use crate::game::jobs::logs::repeats::{MAX_DISTINCT_GAMES, RepeatSearch};
use crate::game::jobs::results::{GameResult, ResultCounts};
use crate::game::jobs::standings::{ELO, SCORE, result_tally_key};
use crate::game::rating::{MatchResults, SprtVerdict};
use crate::output::{Column, ColumnType, Projection, Query, Rows, Tally, Totals, Value};
use crate::setters::setters;
use crate::text::{excerpt, grouped, joined};

/// Beyond this difference a score rounds to 0 or 1.
const MAX_SPRT_ELO: f64 = 2000.0;
/// How many players a message lists.
const MAX_NAMES_LISTED: usize = 30;

/// Compares two players by their games against each other: one row. It is the command `compare`.
#[derive(Clone, Debug)]
pub struct Compare {
    games: Moves,
    players: [String; 2],
    score_by: ScoreBy,
    sprt: [f64; 2],
}

impl Compare {
    /// The games of `games` between `new` and `old`, from the side of `new`.
    pub fn new(games: Moves, new: impl Into<String>, old: impl Into<String>) -> Self {
        Self { games, players: [new.into(), old.into()], score_by: ScoreBy::default(), sprt: [0.0, 10.0] }
    }

    setters! {
        /// Which result scores a game.
        score_by: ScoreBy,
    }

    /// The two differences in Elo that the sequential test decides between. They are 0 and 10 unless this is called.
    #[must_use]
    pub fn sprt(mut self, low: f64, high: f64) -> Self {
        self.sprt = [low, high];
        self
    }

    fn check(&self, query: &Query) -> Result<()> {
        let [low, high] = self.sprt;
        if !(-MAX_SPRT_ELO <= low && low < high && high <= MAX_SPRT_ELO) {
            stop!(Usage, "--sprt takes a lower and a higher difference in Elo, within {MAX_SPRT_ELO} of 0, as in 0,10");
        }
        if self.players[0] == self.players[1] {
            stop!(Usage, "compare takes two different players");
        }
        if !query.by.is_empty() {
            stop!(Usage, "compare gives one row; pick its games with --where, or use standings --head-to-head --by");
        }
        Ok(())
    }
}

impl Runnable for Compare {
    fn view(&self, _: &Query) -> View {
        View::Table
    }

    fn run(self, mut request: Request) -> Result<Totals> {
        self.check(&request.query)?;
        let Self { games, players, score_by, sprt } = self;
        let columns = columns();
        let names: Vec<&str> = columns.iter().map(|column| column.heading.name.as_str()).collect();
        let projection = Projection::new(std::mem::take(&mut request.query.select), &names)?;

        let listener = request.listener;
        let key = result_tally_key(&by_players(&[]), score_by.column(), false);
        let repeats = RepeatSearch::Between(players.clone());
        let counting =
            GameCounting { games, score_by, repeats, keys_by_players: vec![key.clone()], other_keys: Vec::new() };
        counting.run(request, |mut ended, distinct| {
            let results = results_between(&players, ended.tallies.by(&key))?;
            let distinct_games = distinct.repeats().map(|repeats| results.games() - u128::from(repeats));
            let row = Comparison::new(players, results, distinct_games, sprt);
            if let Some(notice) = distinct.notice() {
                listener.notice(&notice);
            }
            if distinct.has_stopped() {
                let limit = grouped(MAX_DISTINCT_GAMES);
                listener.notice(&format!("more than {limit} games are distinct, so distinct_games is left empty"));
            }
            if finished_results(results).is_some_and(MatchResults::is_one_sided) {
                listener.notice("one player has every point, so the Elo is that of a match with one more game, a draw");
            }
            ended.write_table(&projection.apply(&Rows::of(&columns, [&row]), &names)?)?;
            ended.finish()
        })
    }
}

/// The results of the first of `players` against the other, in both seats. It is an error if they never met.
fn results_between(players: &[String; 2], tally: &Tally) -> Result<ResultCounts> {
    let [new, old] = players.each_ref().map(|name| Value::Text(name));
    let mut results = ResultCounts::default();
    for ([first, second, result], games) in tally.groups() {
        let of_first = ResultCounts::for_first_player(GameResult::from_value(result), games);
        if [first, second] == [new, old] {
            results.add(of_first);
        } else if [first, second] == [old, new] {
            results.add(of_first.for_opponent());
        }
    }
    if results.games() == 0 { Err(never_met(players, tally)) } else { Ok(results) }
}

fn never_met(players: &[String; 2], tally: &Tally) -> Error {
    let pairs = || tally.groups().map(|(pair, _): ([Value; 2], _)| pair.map(|name| name.as_text().unwrap_or_default()));
    let list = |names: BTreeSet<&str>| {
        let more = if names.len() > MAX_NAMES_LISTED { ", ..." } else { "" };
        joined(names.into_iter().take(MAX_NAMES_LISTED).map(excerpt), ", ") + more
    };
    let everyone: BTreeSet<&str> = pairs().flatten().filter(|name| !name.is_empty()).collect();
    let message = match players.iter().find(|name| !everyone.contains(name.as_str())) {
        Some(missing) if everyone.is_empty() => {
            format!("there is no player {}, since no game has any", excerpt(missing))
        }
        Some(missing) => format!("there is no player {}; the players are: {}", excerpt(missing), list(everyone)),
        None => {
            let games = pairs().filter(|pair| pair.contains(&players[0].as_str()));
            let opponents = games.map(|[first, second]| if first == players[0] { second } else { first }).collect();
            let [new, old] = players.each_ref().map(|name| excerpt(name));
            format!("{new} has no game against {old}, but only against: {}", list(opponents))
        }
    };
    Error::usage(message)
}

/// `None` if no game was finished.
fn finished_results(results: ResultCounts) -> Option<MatchResults> {
    (results.finished() > 0.0)
        .then(|| MatchResults([results.wins, results.draws, results.losses].map(|games| games as f64)))
}

/// The one row. Its statistics are `None` if no game was finished.
struct Comparison {
    players: [String; 2],
    results: ResultCounts,
    distinct_games: Option<u128>,
    /// The difference, and the low and the high end of its interval.
    elo: Option<[f64; 3]>,
    superiority: Option<f64>,
    log_likelihood_ratio: Option<f64>,
}

impl Comparison {
    fn new(players: [String; 2], results: ResultCounts, distinct_games: Option<u128>, sprt: [f64; 2]) -> Self {
        let finished = finished_results(results);
        Self {
            players,
            results,
            distinct_games,
            elo: finished.map(MatchResults::elo),
            superiority: finished.map(MatchResults::superiority),
            log_likelihood_ratio: finished.map(|finished| finished.log_likelihood_ratio(sprt)),
        }
    }
}

fn columns() -> Vec<Column<Comparison>> {
    type Field = Column<Comparison>;
    vec![
        Field::text("player", |row| Value::Text(&row.players[0])),
        Field::text("opponent", |row| Value::Text(&row.players[1])),
        Field::integer("games", |row| Value::Integer(row.results.games())),
        Field::integer("distinct_games", |row| Value::integer_or_empty(row.distinct_games)),
        Field::integer("wins", |row| Value::Integer(row.results.wins)),
        Field::integer("draws", |row| Value::Integer(row.results.draws)),
        Field::integer("losses", |row| Value::Integer(row.results.losses)),
        Field::new("score", SCORE, |row| Value::decimal_or_empty(row.results.score())),
        Field::new("elo", ELO, |row| Value::decimal_or_empty(row.elo.map(|[elo, _, _]| elo))),
        Field::new("elo_low", ELO, |row| Value::decimal_or_empty(row.elo.map(|[_, low, _]| low))),
        Field::new("elo_high", ELO, |row| Value::decimal_or_empty(row.elo.map(|[_, _, high]| high))),
        Field::new("los", SCORE, |row| Value::decimal_or_empty(row.superiority)),
        Field::new("llr", ColumnType::Decimal(3), |row| Value::decimal_or_empty(row.log_likelihood_ratio)),
        Field::label("verdict", |row| Value::Text(SprtVerdict::of(row.log_likelihood_ratio.unwrap_or(0.0)).name())),
    ]
}
