//! Plays a whole deck against random call orders, many games at once.
//!
//! Each ball has a row with its call in every game of a batch. A way is then the maximum of a few rows
//! and a card the minimum of its ways, which the compiler turns into vector instructions.

use fearless_simd::dispatch;

use super::pattern::Ways;
use crate::random::Random;
use crate::simd;

pub const BATCH: usize = 256;
pub const MOST_BALLS: usize = u16::MAX as usize - 1;

pub struct Simulation {
    pub balls: usize,
    pub ways: Ways,
    pub cells_per_card: usize,
    /// Each cell of each card as a ball from 1, or 0 if it needs no call.
    pub cells: Vec<u16>,
}

#[derive(Clone, Copy)]
pub struct Finish {
    pub call: u16,
    pub winners: u32,
}

/// A call's place in the order. A byte is enough for the usual games, and twice as quick.
trait Time: Copy + Ord + Default + Into<u16> {
    const NEVER: Self;
    fn of(call: usize) -> Self;
    /// One less, with 0 wrapping to `NEVER`: a way that needs no call is no way to win.
    fn before(self) -> Self;
}

macro_rules! time {
    ($type:ty) => {
        impl Time for $type {
            const NEVER: Self = Self::MAX;
            fn of(call: usize) -> Self {
                call as Self
            }
            fn before(self) -> Self {
                self.wrapping_sub(1)
            }
        }
    };
}
time!(u8);
time!(u16);

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row<T>([T; BATCH]);

impl Simulation {
    /// Plays `BATCH` games. `None` for a game that no card can win.
    pub fn play_batch(&self, random: &mut Random) -> [Option<Finish>; BATCH] {
        dispatch!(simd::level(), _simd => if self.balls < 255 { self.play::<u8>(random) } else { self.play::<u16>(random) })
    }

    #[inline(always)]
    fn play<T: Time>(&self, random: &mut Random) -> [Option<Finish>; BATCH] {
        let mut rows = vec![Row([T::default(); BATCH]); self.balls + 1];
        let mut order: Vec<T> = (1..=self.balls).map(T::of).collect();
        for game in 0..BATCH {
            random.shuffle_thriftily(&mut order);
            rows[1..].iter_mut().zip(&order).for_each(|(row, &call)| row.0[game] = call);
        }
        let (mut earliest, mut winners) = ([T::NEVER; BATCH], [0_u32; BATCH]);
        // Ties among so few cards can be counted in lanes as narrow as the calls.
        for cards in self.cells.chunks(self.cells_per_card * 255) {
            let (first, ties) = self.race(cards, &rows);
            for game in 0..BATCH {
                let kept = if first[game] < earliest[game] { 0 } else { winners[game] };
                winners[game] = kept + if first[game] <= earliest[game] { u32::from(ties[game]) } else { 0 };
                earliest[game] = earliest[game].min(first[game]);
            }
        }
        std::array::from_fn(|game| {
            (earliest[game] != T::NEVER).then(|| Finish { call: earliest[game].into() + 1, winners: winners[game] })
        })
    }

    /// For each game, the call before the one on which the first of `cards` wins, and how many win on it.
    #[inline(always)]
    fn race<T: Time>(&self, cards: &[u16], rows: &[Row<T>]) -> ([T; BATCH], [u8; BATCH]) {
        let (mut first, mut ties) = ([T::NEVER; BATCH], [0_u8; BATCH]);
        for card in cards.chunks_exact(self.cells_per_card) {
            let mut wins = [T::NEVER; BATCH];
            for way in self.ways.iter() {
                let mut latest = [T::default(); BATCH];
                for &cell in way {
                    let row = &rows[usize::from(card[cell as usize])].0;
                    for game in 0..BATCH {
                        latest[game] = latest[game].max(row[game]);
                    }
                }
                for game in 0..BATCH {
                    wins[game] = wins[game].min(latest[game].before());
                }
            }
            for game in 0..BATCH {
                let kept = if wins[game] < first[game] { 0 } else { ties[game] };
                ties[game] = kept + u8::from(wins[game] <= first[game]);
                first[game] = first[game].min(wins[game]);
            }
        }
        (first, ties)
    }
}
