//! Plays a whole deck against given orders of calls, and names the winners.
//!
//! It is the kernel of `simulation`, with two changes. A ball that a game does not call gets a call later than any
//! other. And each card's winning calls are kept for a while, so that once a group of cards has been played, those
//! which tie for the lead can be picked out.

use fearless_simd::dispatch;
use hashbrown::HashMap;

use super::simulation::{BATCH_GAMES, CARDS_IN_A_GROUP, CallNumber, CallRow, Simulation};
use crate::simd;

/// With no more calls than this, a call fits in a byte, and leaves two values for a ball that is not called.
const MAX_CALLS_FOR_BYTES: usize = u8::MAX as usize - 2;
/// So many games are tested at once for whether a card leads in any of them.
const GAMES_TESTED_AT_ONCE: usize = 32;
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
        dispatch!(simd::level(), _simd => match max_calls {
            ..=MAX_CALLS_FOR_BYTES => self.replay::<u8>(games, indexes, winners),
            _ => self.replay::<u16>(games, indexes, winners),
        });
    }

    #[inline(always)]
    fn replay<Call: CallNumber>(&self, games: &[&[u32]], indexes: &BallIndexes, winners: &mut [FirstWinners]) {
        let ball_rows = self.given_calls::<Call>(games, indexes);
        let prize_count = self.prize_count();
        for of_prize in winners.iter_mut() {
            of_prize.cards.clear();
        }
        // A line with a ball that is not called is complete after `NEVER.before()`, so a leader must be earlier.
        let mut leading = vec![[Call::NEVER.before().before(); BATCH_GAMES]; prize_count];
        let mut card_rows = Vec::with_capacity(CARDS_IN_A_GROUP * prize_count);
        for (group, first_card) in self.groups(self.card_count()).zip((0..).step_by(CARDS_IN_A_GROUP)) {
            card_rows.clear();
            self.play_group(
                group,
                &ball_rows,
                #[inline(always)]
                |prize, before_win: &[Call; BATCH_GAMES]| {
                    for (leading, &before_win) in leading[prize].iter_mut().zip(before_win) {
                        *leading = before_win.min(*leading);
                    }
                    card_rows.push(CallRow(*before_win));
                },
            );
            for (card, rows) in (first_card..).zip(card_rows.chunks_exact(prize_count)) {
                for (prize, row) in rows.iter().enumerate() {
                    each_equal(&row.0, &leading[prize], |game, before_win| {
                        winners[game * prize_count + prize].add(card, before_win.into() + 1);
                    });
                }
            }
        }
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

/// Calls `visit` with each game in which both rows have the same call, and with that call. Such games are rare.
#[inline(always)]
fn each_equal<Call: CallNumber>(
    left: &[Call; BATCH_GAMES],
    right: &[Call; BATCH_GAMES],
    mut visit: impl FnMut(usize, Call),
) {
    for first in (0..BATCH_GAMES).step_by(GAMES_TESTED_AT_ONCE) {
        // This loop has no branch, so that it becomes vector instructions.
        let mut equal_games = 0_u32;
        for game in 0..GAMES_TESTED_AT_ONCE {
            equal_games |= u32::from(left[first + game] == right[first + game]) << game;
        }
        while equal_games != 0 {
            let game = first + equal_games.trailing_zeros() as usize;
            visit(game, left[game]);
            equal_games &= equal_games - 1;
        }
    }
}
