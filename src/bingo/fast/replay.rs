//! Plays a whole deck against given orders of calls, and names the winners.
//!
//! It is the kernel of `simulation`, with two changes. A ball that a game does not call gets a call later than any
//! other. And a card that is level with the lead or ahead of it in a game is noted as one of its winners so far. That
//! is rare after the first few cards.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use hashbrown::HashMap;

use super::simulation::{BATCH_GAMES, CallNumber, CallRow, Simulation};
use crate::simd::{self, load_64};

/// With no more calls than this, a call fits in a byte, and leaves two values for a ball that is not called.
const MAX_CALLS_FOR_BYTES: usize = u8::MAX as usize - 2;
/// Balls below this are looked up in an array.
const SMALL_BALLS: u32 = 1024;

/// The cards that win one prize in one game.
#[derive(Default)]
pub struct FirstWinners {
    /// The call on which they win, if there are any.
    pub call: u16,
    /// Their places in the deck, from 0 and in order.
    pub cards: Vec<u32>,
}

/// What stands for each ball in the cells of a [`Simulation`]. It is 0 for a ball that no card has.
pub struct BallIndexes {
    small: Vec<u16>,
    all: HashMap<u32, u16>,
}

impl BallIndexes {
    pub fn new(all: HashMap<u32, u16>) -> Self {
        Self { small: (0..SMALL_BALLS).map(|ball| all.get(&ball).copied().unwrap_or(0)).collect(), all }
    }

    #[inline(always)]
    fn of(&self, ball: u32) -> usize {
        self.small.get(ball as usize).or_else(|| self.all.get(&ball)).map_or(0, |&index| index.into())
    }
}

impl Simulation {
    /// Plays up to [`BATCH_GAMES`] games, each a list of balls. `winners` gets those of each prize, game after game.
    pub fn replay_batch(&self, games: &[&[u32]], indexes: &BallIndexes, winners: &mut [FirstWinners]) {
        let max_calls = games.iter().map(|calls| calls.len()).max().unwrap_or(0);
        dispatch!(simd::level(), simd => match max_calls {
            ..=MAX_CALLS_FOR_BYTES => self.replay::<_, u8>(simd, games, indexes, winners),
            _ => self.replay::<_, u16>(simd, games, indexes, winners),
        });
    }

    #[inline(always)]
    fn replay<S: Simd, Call: CallNumber>(
        &self,
        simd: S,
        games: &[&[u32]],
        indexes: &BallIndexes,
        winners: &mut [FirstWinners],
    ) {
        let ball_rows = self.given_calls::<Call>(games, indexes);
        let prize_count = self.prize_count();
        for of_prize in winners.iter_mut() {
            of_prize.cards.clear();
        }
        // A line with a ball that is not called is complete after `NEVER.before()`, so a leader must be earlier.
        let mut leading = vec![[Call::NEVER.before().before(); BATCH_GAMES]; prize_count];
        self.play_cards(
            self.first_cards(self.card_count()),
            &ball_rows,
            #[inline(always)]
            |card, prize, before_win: &[Call; BATCH_GAMES]| {
                let leading = &mut leading[prize];
                let mut leads = [0_u8; BATCH_GAMES];
                for game in 0..BATCH_GAMES {
                    leading[game] = leading[game].min(before_win[game]);
                    leads[game] = u8::from(leading[game] == before_win[game]);
                }
                for first in (0..BATCH_GAMES).step_by(64) {
                    let mut led_games = load_64(simd, &leads, first).simd_eq(1).to_bitmask();
                    while led_games != 0 {
                        let game = first + led_games.trailing_zeros() as usize;
                        winners[game * prize_count + prize].add(card as u32, before_win[game].into() + 1);
                        led_games &= led_games - 1;
                    }
                }
            },
        );
    }

    /// The row of each ball. Row 0 is for cells that need no call.
    #[inline(always)]
    fn given_calls<Call: CallNumber>(&self, games: &[&[u32]], indexes: &BallIndexes) -> Vec<CallRow<Call>> {
        let mut ball_rows = vec![CallRow([Call::NEVER; BATCH_GAMES]); self.ball_count + 1];
        for (game, balls) in games.iter().enumerate() {
            // A ball counts from its first call, which is written last.
            for (place, &ball) in balls.iter().enumerate().rev() {
                ball_rows[indexes.of(ball)].0[game] = Call::of(place + 1);
            }
        }
        ball_rows[0] = CallRow([Call::default(); BATCH_GAMES]);
        ball_rows
    }
}

impl FirstWinners {
    /// Adds a card that wins no later than those so far.
    #[inline(always)]
    fn add(&mut self, card: u32, call: u16) {
        if call != self.call {
            self.call = call;
            self.cards.clear();
        }
        self.cards.push(card);
    }
}
