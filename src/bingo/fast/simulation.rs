//! Plays a whole deck against random call orders, many games at once.
//!
//! Each ball has a row with its call in every game of a batch. A line is then the maximum of a few rows
//! and a card the minimum of its lines, which the compiler turns into vector instructions. Two lines are
//! complete with the second earliest, so their pairs need not be gone through.

use fearless_simd::dispatch;

use crate::bingo::winning_sets::WinningSets;
use crate::random::Random;
use crate::simd;

pub const BATCH: usize = 256;
pub const MAX_BALLS: usize = u16::MAX as usize - 1;

pub struct Simulation {
    balls: usize,
    cells_per_card: usize,
    /// Each cell of each card as a ball from 1, or 0 if it needs no call.
    cells: Vec<u16>,
    /// The sets of cells that the prizes are made of, each once.
    lines: Vec<Vec<u32>>,
    prizes: Vec<Prize>,
}

struct Prize {
    /// Indexes into `Simulation::lines`.
    lines: Vec<usize>,
    needs_two: bool,
}

/// For each game, the call before the one on which the first card wins, and how many win on it.
#[derive(Clone, Copy)]
struct Lead<T, Count> {
    first: [T; BATCH],
    ties: [Count; BATCH],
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
    pub fn new(balls: usize, cells_per_card: usize, cells: Vec<u16>, prizes: &[WinningSets]) -> Self {
        let is_needed: Vec<bool> = (0..cells_per_card)
            .map(|cell| cells.iter().skip(cell).step_by(cells_per_card).any(|&ball| ball > 0))
            .collect();
        let (mut lines, mut indexes) = (Vec::new(), hashbrown::HashMap::new());
        let mut index_of = |line: &[u32]| {
            let line: Vec<u32> = line.iter().copied().filter(|&cell| is_needed[cell as usize]).collect();
            *indexes.entry(line).or_insert_with_key(|line| {
                lines.push(line.clone());
                lines.len() - 1
            })
        };
        let prize = |winning_sets: &WinningSets| match &winning_sets.any_two_of {
            Some(lines) => Prize { lines: lines.iter().map(|line| index_of(line)).collect(), needs_two: true },
            None => Prize { lines: winning_sets.iter().map(&mut index_of).collect(), needs_two: false },
        };
        let prizes = prizes.iter().map(prize).collect();
        Self { balls, cells_per_card, cells, lines, prizes }
    }

    pub fn cards(&self) -> usize {
        self.cells.len() / self.cells_per_card
    }

    /// Plays `BATCH` games with the first `cards`, for each prize. `None` for a game that no card can win.
    pub fn play_batch(&self, cards: usize, random: &mut Random) -> Vec<[Option<Finish>; BATCH]> {
        let cells = &self.cells[..cards * self.cells_per_card];
        dispatch!(simd::level(), _simd => match self.balls {
            ..255 => self.play::<u8>(cells, random),
            _ => self.play::<u16>(cells, random),
        })
    }

    #[inline(always)]
    fn play<T: Time>(&self, cells: &[u16], random: &mut Random) -> Vec<[Option<Finish>; BATCH]> {
        let mut rows = vec![Row([T::default(); BATCH]); self.balls + 1];
        let mut order: Vec<T> = (1..=self.balls).map(T::of).collect();
        for game in 0..BATCH {
            random.shuffle_thriftily(&mut order);
            rows[1..].iter_mut().zip(&order).for_each(|(row, &call)| row.0[game] = call);
        }
        let mut leads = vec![Lead { first: [T::NEVER; BATCH], ties: [0_u32; BATCH] }; self.prizes.len()];
        // Ties among so few cards can be counted in lanes as narrow as the calls.
        for cards in cells.chunks(self.cells_per_card * 255) {
            for (lead, Lead { first, ties }) in leads.iter_mut().zip(&self.race(cards, &rows)) {
                for game in 0..BATCH {
                    let kept = if first[game] < lead.first[game] { 0 } else { lead.ties[game] };
                    lead.ties[game] = kept + if first[game] <= lead.first[game] { u32::from(ties[game]) } else { 0 };
                    lead.first[game] = lead.first[game].min(first[game]);
                }
            }
        }
        let finishes = |Lead { first, ties }: Lead<T, u32>| {
            std::array::from_fn(|game| {
                (first[game] != T::NEVER).then(|| Finish { call: first[game].into() + 1, winners: ties[game] })
            })
        };
        leads.into_iter().map(finishes).collect()
    }

    #[inline(always)]
    fn race<T: Time>(&self, cards: &[u16], rows: &[Row<T>]) -> Vec<Lead<T, u8>> {
        let mut leads = vec![Lead { first: [T::NEVER; BATCH], ties: [0_u8; BATCH] }; self.prizes.len()];
        let mut completions = vec![Row([T::default(); BATCH]); self.lines.len()];
        for card in cards.chunks_exact(self.cells_per_card) {
            for (line, completion) in self.lines.iter().zip(&mut completions) {
                let mut latest = [T::default(); BATCH];
                for &cell in line {
                    let row = &rows[usize::from(card[cell as usize])].0;
                    for game in 0..BATCH {
                        latest[game] = latest[game].max(row[game]);
                    }
                }
                completion.0 = latest;
            }
            for (prize, Lead { first, ties }) in self.prizes.iter().zip(&mut leads) {
                let wins = prize.wins(&completions);
                for game in 0..BATCH {
                    let kept = if wins[game] < first[game] { 0 } else { ties[game] };
                    ties[game] = kept + u8::from(wins[game] <= first[game]);
                    first[game] = first[game].min(wins[game]);
                }
            }
        }
        leads
    }
}

impl Prize {
    /// The call before the one on which a card wins, given when each of its lines is complete.
    #[inline(always)]
    fn wins<T: Time>(&self, completions: &[Row<T>]) -> [T; BATCH] {
        let mut wins = [T::NEVER; BATCH];
        for &line in &self.lines {
            let complete = &completions[line].0;
            for game in 0..BATCH {
                wins[game] = wins[game].min(complete[game].before());
            }
        }
        if !self.needs_two {
            return wins;
        }
        let (mut earliest, mut second) = ([T::NEVER; BATCH], [T::NEVER; BATCH]);
        for &line in &self.lines {
            let complete = &completions[line].0;
            for game in 0..BATCH {
                second[game] = second[game].min(earliest[game].max(complete[game]));
                earliest[game] = earliest[game].min(complete[game]);
            }
        }
        // Two lines that need no call are no win, but either of them with the next is.
        for game in 0..BATCH {
            wins[game] = wins[game].max(second[game].max(T::of(1)).before());
        }
        wins
    }
}
