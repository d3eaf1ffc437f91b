//! The rows of the standings, and those of `--head-to-head`.

use super::field::{Field, Player};
use crate::game::jobs::results::Results;
use crate::game::rating::{Rating, Ratings};
use crate::output::{Column, Type, Value};

pub const SCORE: Type = Type::Decimal(4);
const ELO: Type = Type::Decimal(1);

pub struct Standing {
    player: Player,
    all: Results,
    rating: Rating,
    seat: Option<Rating>,
}

/// The strongest first.
pub fn standings(field: Field, ratings: &Ratings) -> Vec<Standing> {
    let standing = |(player, &rating): (Player, &Rating)| {
        let mut all = player.by_seat[0];
        all.add(player.by_seat[1]);
        Standing { player, all, rating, seat: ratings.seat }
    };
    let mut ranked: Vec<Standing> = field.players.into_iter().zip(&ratings.players).map(standing).collect();
    ranked.sort_by_cached_key(|standing| (-(standing.rating.elo * 10.0).round() as i64, standing.player.name.clone()));
    ranked
}

/// `misses` is how many of `MISSES` were counted.
pub fn standing_columns(misses: usize, fits_seat: bool) -> Vec<Column<Standing>> {
    type Row = Column<Standing>;
    vec![
        Row::text("player", |row| Value::Text(&row.player.name)),
        Row::integer("games", |row| Value::Integer(row.all.games())),
        Row::integer("wins", |row| Value::Integer(row.all.wins)),
        Row::integer("draws", |row| Value::Integer(row.all.draws)),
        Row::integer("losses", |row| Value::Integer(row.all.losses)),
        Row::integer("unfinished", |row| Value::Integer(row.all.unfinished)),
        Row::new("score", SCORE, |row| Value::decimal_or_empty(row.all.score())),
        Row::new("elo", ELO, |row| Value::Decimal(row.rating.elo)),
        Row::new("score_low", SCORE, |row| Value::decimal_or_empty(row.all.score_interval().map(|(low, _)| low))),
        Row::new("score_high", SCORE, |row| Value::decimal_or_empty(row.all.score_interval().map(|(_, high)| high))),
        Row::new("elo_low", ELO, |row| Value::Decimal(row.rating.elo - row.rating.margin)),
        Row::new("elo_high", ELO, |row| Value::Decimal(row.rating.elo + row.rating.margin)),
        Row::integer("games_a", |row| Value::Integer(row.player.by_seat[0].games())),
        Row::new("score_a", SCORE, |row| Value::decimal_or_empty(row.player.by_seat[0].score())),
        Row::integer("games_b", |row| Value::Integer(row.player.by_seat[1].games())),
        Row::new("score_b", SCORE, |row| Value::decimal_or_empty(row.player.by_seat[1].score())),
        Row::integer("missed_wins", |row| Value::Integer(row.player.misses[0])).listed_if(misses > 0),
        Row::integer("missed_blocks", |row| Value::Integer(row.player.misses[1])).listed_if(misses > 1),
        Row::integer("mistakes", |row| Value::Integer(row.player.misses[2])).listed_if(misses > 2),
        Row::integer("attempts", |row| Value::integer_or_empty(row.player.attempts)),
        Row::integer("illegal", |row| Value::integer_or_empty(row.player.attempts.map(|_| row.player.illegal))),
        Row::new("illegal_rate", SCORE, |row| {
            let attempts = row.player.attempts.filter(|&attempts| attempts > 0);
            Value::decimal_or_empty(attempts.map(|attempts| row.player.illegal as f64 / attempts as f64))
        }),
        Row::new("seat_advantage", ELO, |row| Value::decimal_or_empty(row.seat.map(|seat| seat.elo)))
            .listed_if(fits_seat),
        Row::new("seat_advantage_low", ELO, |row| Value::decimal_or_empty(row.seat.map(|seat| seat.elo - seat.margin)))
            .listed_if(fits_seat),
        Row::new("seat_advantage_high", ELO, |row| {
            Value::decimal_or_empty(row.seat.map(|seat| seat.elo + seat.margin))
        })
        .listed_if(fits_seat),
    ]
}

pub struct Duel {
    names: [String; 2],
    results: Results,
}

/// Each pair of players twice, by their names.
pub fn duels(field: &Field) -> Vec<Duel> {
    let named = |pair: [usize; 2]| pair.map(|player| field.players[player].name.as_str());
    let both_ways = |&([first, second], results): &([usize; 2], Results)| {
        [(named([first, second]), results), (named([second, first]), results.reversed())]
    };
    let mut sides: Vec<_> = field.meetings.iter().flat_map(both_ways).collect();
    sides.sort_by_key(|(names, _)| *names);
    let duel = |sides: &[([&str; 2], Results)]| {
        let mut results = Results::default();
        sides.iter().for_each(|(_, side)| results.add(*side));
        Duel { names: sides[0].0.map(String::from), results }
    };
    sides.chunk_by(|left, right| left.0 == right.0).map(duel).collect()
}

pub fn duel_columns() -> Vec<Column<Duel>> {
    type Row = Column<Duel>;
    vec![
        Row::text("player", |row| Value::Text(&row.names[0])),
        Row::text("opponent", |row| Value::Text(&row.names[1])),
        Row::integer("games", |row| Value::Integer(row.results.games())),
        Row::integer("wins", |row| Value::Integer(row.results.wins)),
        Row::integer("draws", |row| Value::Integer(row.results.draws)),
        Row::integer("losses", |row| Value::Integer(row.results.losses)),
        Row::new("score", SCORE, |row| Value::decimal_or_empty(row.results.score())),
        Row::new("score_low", SCORE, |row| Value::decimal_or_empty(row.results.score_interval().map(|(low, _)| low))),
        Row::new("score_high", SCORE, |row| {
            Value::decimal_or_empty(row.results.score_interval().map(|(_, high)| high))
        }),
    ]
}
