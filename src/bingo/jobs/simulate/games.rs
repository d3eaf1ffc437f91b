//! Plays the games of a simulation on all threads, and gives each game a row for each prize.
//!
//! Nearly every game for one prize ends early and with few winners. Each such outcome is a cached verdict, so most
//! games need no row of their own.

use crate::bingo::fast::{BATCH_GAMES, GameOutcome, Simulation};
use crate::engine::{cache_every_key, run_tasks};
use crate::error::Result;
use crate::input::Record;
use crate::output::{Collector, Sink};
use crate::random::Random;

/// Each task has a random stream of its own, so this number is part of what a seed means.
const GAMES_PER_TASK: u64 = 4 * BATCH_GAMES as u64;

/// An outcome is cached if its call and its number of winners are below these.
const CACHED_CALLS: usize = 101;
const CACHED_WINNERS: usize = 8;
const CACHED_VERDICTS: usize = CACHED_CALLS * CACHED_WINNERS;

/// The row for one prize of one game.
#[derive(Clone)]
pub struct GameRow {
    pub cards: usize,
    /// Empty where there is only the deck's pattern.
    pub prize: String,
    /// A setting is a number of cards and a prize. This label tells it from the others, and games are counted by it.
    pub setting: String,
    /// `None` if no card can win.
    pub outcome: Option<GameOutcome>,
}

/// All the games with one number of cards.
pub struct GameSeries<'a> {
    pub simulation: &'a Simulation,
    /// A row without an outcome for each prize.
    pub prize_rows: &'a [GameRow],
    pub games: u64,
    pub seed: u64,
}

impl GameSeries<'_> {
    pub fn play(&self, collector: &mut Collector<GameRow>) -> Result<()> {
        run_tasks(0..self.games.div_ceil(GAMES_PER_TASK), collector, |task, sink| self.play_task(task, sink))
    }

    fn play_task(&self, task: u64, sink: &mut Sink<GameRow>) {
        let has_one_prize = self.prize_rows.len() == 1;
        if has_one_prize {
            let row_of = |id| GameRow { outcome: Some(outcome_of(id)), ..self.prize_rows[0].clone() };
            cache_every_key(CACHED_VERDICTS, sink, row_of);
        }
        let mut random = Random::stream(self.seed, task);
        let mut rows = self.prize_rows.to_vec();
        let games = GAMES_PER_TASK.min(self.games - task * GAMES_PER_TASK) as usize;
        for first_game in (0..games).step_by(BATCH_GAMES) {
            let outcomes_by_prize = self.simulation.play_batch(rows[0].cards, &mut random);
            for game in 0..BATCH_GAMES.min(games - first_game) {
                if has_one_prize && let Some(id) = outcomes_by_prize[0][game].and_then(verdict_id_of) {
                    sink.push_verdicts(&[id]);
                    continue;
                }
                for (row, outcomes) in rows.iter_mut().zip(&outcomes_by_prize) {
                    row.outcome = outcomes[game];
                    sink.add_row(&Record::computed(), None, row);
                }
                sink.end_records(1);
            }
        }
    }
}

/// `None` for an outcome that is not cached.
#[inline]
fn verdict_id_of(outcome: GameOutcome) -> Option<u16> {
    let call = usize::from(outcome.call);
    let winners = outcome.winners as usize;
    (call < CACHED_CALLS && winners < CACHED_WINNERS).then(|| (call * CACHED_WINNERS + winners) as u16)
}

fn outcome_of(verdict_id: usize) -> GameOutcome {
    GameOutcome { call: (verdict_id / CACHED_WINNERS) as u16, winners: (verdict_id % CACHED_WINNERS) as u32 }
}
