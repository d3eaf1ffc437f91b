//! Ranks players from counts of games by pairing and result.
//!
//! Only games between two named players count, in every column, so that the columns agree with each other.

use std::collections::BTreeMap;

use super::verdict::Lapse;
use crate::game::Outcome;
use crate::game::rating::{self, Pairing, Rating};
use crate::output::{Column, ColumnName, Listener, Rows, Tallies, Type, Value};
use crate::text::{counted, excerpt, joined};

const SCORE: Type = Type::Decimal(4);
const ELO: Type = Type::Decimal(1);
const POOLS_NAMED: usize = 5;

#[derive(Clone, Copy, Default)]
struct Results {
    wins: u128,
    draws: u128,
    losses: u128,
    unfinished: u128,
}

impl Results {
    /// `points` is what each of the games gave, if it was finished.
    fn add(&mut self, points: Option<f64>, games: u128) {
        *match points {
            None => &mut self.unfinished,
            Some(0.0) => &mut self.losses,
            Some(1.0) => &mut self.wins,
            Some(_) => &mut self.draws,
        } += games;
    }

    fn games(self) -> u128 {
        self.wins + self.draws + self.losses + self.unfinished
    }

    fn finished(self) -> f64 {
        (self.games() - self.unfinished) as f64
    }

    fn score(self) -> Option<f64> {
        (self.finished() > 0.0).then(|| (self.wins as f64 + self.draws as f64 / 2.0) / self.finished())
    }

    fn score_interval(self) -> Option<(f64, f64)> {
        self.score().map(|score| rating::score_interval(score, self.finished()))
    }
}

#[derive(Default)]
struct Standing {
    player: String,
    all: Results,
    by_seat: [Results; 2],
    lapses: BTreeMap<&'static str, u128>,
    rating: Rating,
}

impl Standing {
    fn lapses(&self, name: &str) -> Value<'_> {
        Value::Integer(self.lapses.get(name).copied().unwrap_or(0))
    }
}

fn columns(lapses: &[Lapse]) -> Vec<Column<Standing>> {
    type Player = Column<Standing>;
    let has = |name: &str| lapses.iter().any(|lapse| lapse.name == name);
    vec![
        Player::text("player", |row| Value::Text(&row.player)),
        Player::integer("games", |row| Value::Integer(row.all.games())),
        Player::integer("wins", |row| Value::Integer(row.all.wins)),
        Player::integer("draws", |row| Value::Integer(row.all.draws)),
        Player::integer("losses", |row| Value::Integer(row.all.losses)),
        Player::integer("unfinished", |row| Value::Integer(row.all.unfinished)),
        Player::new("score", SCORE, |row| Value::decimal_or_empty(row.all.score())),
        Player::new("elo", ELO, |row| Value::Decimal(row.rating.elo)),
        Player::new("score_low", SCORE, |row| Value::decimal_or_empty(row.all.score_interval().map(|(low, _)| low))),
        Player::new("score_high", SCORE, |row| Value::decimal_or_empty(row.all.score_interval().map(|(_, high)| high))),
        Player::new("elo_low", ELO, |row| Value::Decimal(row.rating.elo - row.rating.margin)),
        Player::new("elo_high", ELO, |row| Value::Decimal(row.rating.elo + row.rating.margin)),
        Player::integer("games_a", |row| Value::Integer(row.by_seat[0].games())),
        Player::new("score_a", SCORE, |row| Value::decimal_or_empty(row.by_seat[0].score())),
        Player::integer("games_b", |row| Value::Integer(row.by_seat[1].games())),
        Player::new("score_b", SCORE, |row| Value::decimal_or_empty(row.by_seat[1].score())),
        Player::integer("missed_wins", |row| row.lapses("missed_wins")).listed_if(has("missed_wins")),
        Player::integer("missed_blocks", |row| row.lapses("missed_blocks")).listed_if(has("missed_blocks")),
        Player::integer("mistakes", |row| row.lapses("mistakes")).listed_if(has("mistakes")),
    ]
}

fn by_pairing([first, second]: &[String; 2]) -> Vec<ColumnName> {
    vec![
        ColumnName::input(first, "--standings"),
        ColumnName::input(second, "--standings"),
        ColumnName::output("result"),
    ]
}

/// Both players, and each kind of lapse by the one in `seat`.
fn by_lapses(players: &[String; 2], seat: usize, lapses: &[Lapse]) -> Vec<ColumnName> {
    let lapses = lapses.iter().map(|lapse| ColumnName::output(lapse.columns[seat]));
    players.iter().map(|player| ColumnName::input(player, "--standings")).chain(lapses).collect()
}

/// What the standings need counted.
pub fn counts(players: &[String; 2], lapses: &[Lapse]) -> impl Iterator<Item = Vec<ColumnName>> {
    let seats = (0..2).filter(|_| !lapses.is_empty());
    seats.map(|seat| by_lapses(players, seat, lapses)).chain([by_pairing(players)])
}

/// What a game gives the player who moved first, if it was finished.
fn points_for_first(result: Value) -> Option<f64> {
    let points = [(Outcome::AWins, 1.0), (Outcome::Draw, 0.5), (Outcome::BWins, 0.0)];
    points.into_iter().find(|(outcome, _)| result == Value::Text(outcome.name())).map(|(_, points)| points)
}

/// Why a game says nothing about who is stronger.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum LeftOut {
    Unnamed,
    SelfPlay,
}

impl LeftOut {
    fn notice(&self, games: u128, [first, second]: &[String; 2]) -> String {
        let (games, first, second) = (counted(games, "game"), excerpt(first), excerpt(second));
        match self {
            Self::Unnamed => format!("the standings leave out {games} with no name in {first} or {second}"),
            Self::SelfPlay => format!("the standings leave out {games} of self-play"),
        }
    }
}

fn opponents(players: [Value<'_>; 2]) -> Result<[&str; 2], LeftOut> {
    match players.map(|name| name.as_text().unwrap_or_default()) {
        names if names.iter().any(|name| name.trim().is_empty()) => Err(LeftOut::Unnamed),
        [first, second] if first == second => Err(LeftOut::SelfPlay),
        names => Ok(names),
    }
}

fn pools_notice(names: &[&str], pairings: &[Pairing]) -> Option<String> {
    let pools = rating::pools(names.len(), pairings);
    let named = joined(pools.iter().take(POOLS_NAMED).map(|&player| excerpt(names[player])), ", ");
    let more = if pools.len() > POOLS_NAMED { ", ..." } else { "" };
    (pools.len() > 1).then(|| {
        let pools = counted(pools.len(), "pool");
        format!("the players form {pools} that never meet (those of {named}{more}); ratings compare only within a pool")
    })
}

/// The standings, the strongest first. `listener` hears what they leave out or cannot compare.
pub fn table(tallies: &Tallies, players: &[String; 2], lapses: &[Lapse], listener: &dyn Listener) -> Rows {
    let mut standings = BTreeMap::<&str, Standing>::new();
    let (mut played, mut left_out) = (Vec::new(), BTreeMap::<LeftOut, u128>::new());
    for ([first, second, result], games) in tallies.by(&by_pairing(players)).groups() {
        let names = match opponents([first, second]) {
            Ok(names) => names,
            Err(reason) => {
                *left_out.entry(reason).or_default() += games;
                continue;
            }
        };
        let points = points_for_first(result);
        for (seat, points) in [points, points.map(|points| 1.0 - points)].into_iter().enumerate() {
            let standing = standings.entry(names[seat]).or_default();
            standing.all.add(points, games);
            standing.by_seat[seat].add(points, games);
        }
        played.extend(points.map(|points| (names, games as f64, points)));
    }
    for seat in (0..2).filter(|_| !lapses.is_empty()) {
        for ([first, second, per_game @ ..], games) in tallies.by(&by_lapses(players, seat, lapses)).groups::<5>() {
            let Ok(names) = opponents([first, second]) else { continue };
            let standing = standings.entry(names[seat]).or_default();
            for (lapse, per_game) in lapses.iter().zip(per_game) {
                *standing.lapses.entry(lapse.name).or_default() += games * per_game.as_integer().unwrap_or(0);
            }
        }
    }
    let names: Vec<&str> = standings.keys().copied().collect();
    let index = |name: &str| names.binary_search(&name).unwrap_or_default();
    let pairings: Vec<Pairing> = played
        .iter()
        .map(|&(pair, games, points)| Pairing { players: pair.map(index), games, points: games * points })
        .collect();
    let notices = left_out.iter().map(|(reason, &games)| reason.notice(games, players));
    notices.chain(pools_notice(&names, &pairings)).for_each(|notice| listener.notice(&notice));
    let rated = standings.into_iter().zip(rating::fit(names.len(), &pairings));
    let mut ranked: Vec<Standing> =
        rated.map(|((name, standing), rating)| Standing { player: name.to_owned(), rating, ..standing }).collect();
    ranked.sort_by_key(|standing| -(standing.rating.elo * 10.0).round() as i64);
    Rows::of(&columns(lapses), &ranked)
}
