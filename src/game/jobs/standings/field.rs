//! The players of one table, and the games between them.
//!
//! Only games between two named players count, in every column, so that the columns agree with each other.

use hashbrown::HashMap;

use crate::game::jobs::results::Results;
use crate::game::rating::{self, Pairing, Ratings};

/// What is known of some games with the same players and result.
#[derive(Clone, Copy)]
pub struct Games<'a> {
    pub players: [&'a str; 2],
    pub result: &'a str,
    pub count: u128,
    /// The plies of each game, and its illegal attempts by seat.
    pub moves: Option<(u128, [u128; 2])>,
}

#[derive(Clone, Default)]
pub struct Player {
    pub name: String,
    pub by_seat: [Results; 2],
    /// Legal moves and illegal ones, if the moves are known.
    pub attempts: Option<u128>,
    pub illegal: u128,
    /// As in `MISSES`.
    pub misses: [u128; 3],
}

#[derive(Default)]
pub struct Field<'a> {
    numbers: HashMap<&'a str, usize>,
    pub players: Vec<Player>,
    /// Who moved first and second, and how the first fared.
    pub meetings: Vec<([usize; 2], Results)>,
    pub unnamed: u128,
    pub self_play: u128,
}

impl<'a> Field<'a> {
    /// Games with the same players must come one after another.
    pub fn add(&mut self, games: Games<'a>) {
        let [first, second] = games.players;
        if first.trim().is_empty() || second.trim().is_empty() {
            return self.unnamed = self.unnamed.saturating_add(games.count);
        } else if first == second {
            return self.self_play = self.self_play.saturating_add(games.count);
        }
        let (pair, results) =
            (games.players.map(|name| self.number(name)), Results::of_first(games.result, games.count));
        match self.meetings.last_mut() {
            Some((last, total)) if *last == pair => total.add(results),
            _ => self.meetings.push((pair, results)),
        }
        for (seat, results) in [results, results.reversed()].into_iter().enumerate() {
            let player = &mut self.players[pair[seat]];
            player.by_seat[seat].add(results);
            if let Some((plies, illegal)) = games.moves {
                let legal = (plies + 1 - seat as u128) / 2;
                *player.attempts.get_or_insert(0) += games.count * (legal + illegal[seat]);
                player.illegal += games.count * illegal[seat];
            }
        }
    }

    /// Adds the lapses that the player in `seat` made in each of `count` games, which must have been added.
    pub fn add_misses(&mut self, players: [&str; 2], seat: usize, per_game: impl Iterator<Item = u128>, count: u128) {
        let counts = players[0] != players[1] && !players[1 - seat].trim().is_empty();
        if let Some(&player) = self.numbers.get(players[seat]).filter(|_| counts) {
            self.players[player].misses.iter_mut().zip(per_game).for_each(|(total, each)| *total += count * each);
        }
    }

    fn number(&mut self, name: &'a str) -> usize {
        *self.numbers.entry(name).or_insert_with(|| {
            self.players.push(Player { name: name.to_owned(), ..Player::default() });
            self.players.len() - 1
        })
    }

    pub fn rate(&self, fits_seat: bool) -> Ratings {
        let pairing = |&(players, results): &([usize; 2], Results)| Pairing {
            players,
            games: results.finished(),
            points: results.points(),
            draws: results.draws as f64,
        };
        let pairings: Vec<Pairing> = self.meetings.iter().map(pairing).filter(|pairing| pairing.games > 0.0).collect();
        rating::fit(self.players.len(), &pairings, fits_seat)
    }
}
