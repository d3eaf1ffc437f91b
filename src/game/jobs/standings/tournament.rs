//! The players of one group, and the games between them.
//!
//! Only games between two different, named players count. That holds for every column, so that the columns agree with
//! each other.

use hashbrown::HashMap;

use crate::game::jobs::logs::misses::MISS_KINDS;
use crate::game::jobs::results::{GameResult, ResultCounts};
use crate::game::rating::{self, Pairing, Ratings};

/// What PGN, ARFF, R, pandas and spreadsheets write for a name that is not known. The case counts, since `Nan` is a
/// name.
const MISSING_NAMES: [&str; 9] = ["", "?", "NA", "<NA>", "NaN", "nan", "null", "NULL", "#N/A"];

/// Some games that are alike in all that the standings look at.
pub struct SimilarGames<'a> {
    /// Who moved first and second.
    pub players: [&'a str; 2],
    /// `None` if the standings go by recorded results, and the games have none.
    pub result: Option<GameResult>,
    /// `None` if the games were not counted by their moves, as in a stored table.
    pub moves: Option<MoveTotals>,
    pub count: u128,
}

/// The moves of one game.
#[derive(Clone, Copy)]
pub struct MoveTotals {
    pub plies: u128,
    /// The illegal attempts of A and of B.
    pub illegal: [u128; 2],
}

/// All the games of one player.
#[derive(Default)]
pub struct PlayerTotals<'a> {
    pub name: &'a str,
    /// The results when moving first, and when moving second.
    pub by_seat: [ResultCounts; 2],
    /// The legal moves and the illegal ones, if the moves are known.
    pub attempts: Option<u128>,
    pub illegal: u128,
    /// In the order of [`MISS_KINDS`].
    pub misses: [u128; MISS_KINDS.len()],
}

/// All the games in which one player moved first against one other.
pub struct Meeting {
    /// The numbers of those who moved first and second.
    pub players: [usize; 2],
    /// The results of the player who moved first.
    pub results: ResultCounts,
}

/// The games of one group, added up by player and by pair of players.
#[derive(Default)]
pub struct Tournament<'a> {
    /// Each player's number, which is an index into `players`.
    numbers: HashMap<&'a str, usize>,
    pub players: Vec<PlayerTotals<'a>>,
    pub meetings: Vec<Meeting>,
    /// The games that are left out because a name is blank, or is a sign for one that is missing.
    pub unnamed_games: u128,
    /// The games that are left out because both names are the same.
    pub self_play_games: u128,
}

impl<'a> Tournament<'a> {
    /// Games with the same players must be added one after another.
    pub fn add(&mut self, games: SimilarGames<'a>) {
        if has_blank_name(games.players) {
            self.unnamed_games = self.unnamed_games.saturating_add(games.count);
            return;
        }
        if games.players[0] == games.players[1] {
            self.self_play_games = self.self_play_games.saturating_add(games.count);
            return;
        }
        // The first player is mostly that of the games before, which spares a look-up.
        let same_first = self
            .meetings
            .last()
            .map(|last| last.players[0])
            .filter(|&last| self.players[last].name == games.players[0]);
        let first = same_first.unwrap_or_else(|| self.number_of(games.players[0]));
        let players = [first, self.number_of(games.players[1])];
        let results = ResultCounts::for_first_player(games.result, games.count);
        match self.meetings.last_mut() {
            Some(last) if last.players == players => last.results.add(results),
            _ => self.meetings.push(Meeting { players, results }),
        }
        for (seat, results) in [results, results.for_opponent()].into_iter().enumerate() {
            let player = &mut self.players[players[seat]];
            player.by_seat[seat].add(results);
            if let Some(MoveTotals { plies, illegal }) = games.moves {
                let legal = if seat == 0 { plies.div_ceil(2) } else { plies / 2 };
                *player.attempts.get_or_insert(0) += games.count * (legal + illegal[seat]);
                player.illegal += games.count * illegal[seat];
            }
        }
    }

    /// Adds the misses of each kind that the player in `seat` made in each of `games` games. Those games must have been
    /// added.
    pub fn add_misses(&mut self, players: [&str; 2], seat: usize, per_game: impl Iterator<Item = u128>, games: u128) {
        if has_blank_name(players) || players[0] == players[1] {
            return;
        }
        if let Some(&player) = self.numbers.get(players[seat]) {
            for (total, misses) in self.players[player].misses.iter_mut().zip(per_game) {
                *total += games * misses;
            }
        }
    }

    /// The number of a player, who is entered if the name is new.
    fn number_of(&mut self, name: &'a str) -> usize {
        *self.numbers.entry(name).or_insert_with(|| {
            self.players.push(PlayerTotals { name, ..PlayerTotals::default() });
            self.players.len() - 1
        })
    }

    /// Fits the ratings to the finished games, and with `fits_seat_advantage` the worth of moving first too.
    ///
    /// It uses up the meetings, so that their memory is free for the fit.
    pub fn rate(&mut self, fits_seat_advantage: bool) -> Ratings {
        let pairing = |meeting: Meeting| Pairing {
            players: meeting.players,
            games: meeting.results.finished(),
            points: meeting.results.points(),
            draws: meeting.results.draws as f64,
        };
        let meetings = std::mem::take(&mut self.meetings);
        let pairings: Vec<Pairing> = meetings.into_iter().map(pairing).filter(|pairing| pairing.games > 0.0).collect();
        rating::fit(self.players.len(), &pairings, fits_seat_advantage)
    }
}

fn has_blank_name(players: [&str; 2]) -> bool {
    players.iter().any(|name| MISSING_NAMES.contains(&name.trim()))
}
