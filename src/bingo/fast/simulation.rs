//! Plays a whole deck against random orders of calls, 256 games at once.
//!
//! Each ball has a row that holds its call in every game of a batch. A line is complete at the maximum of its balls'
//! rows, and a card wins at the minimum of its lines. These are plain loops over the games, which the compiler turns
//! into vector instructions.
//!
//! ```text
//!                       game 1  game 2  game 3
//! ball 4                   7       2       9
//! ball 9                   3       8       1
//! line of 4 and 9          7       8       9     the maximum
//! another line             5      10      12
//! card                     5       8       9     the minimum
//! ```
//!
//! A prize for any two lines is won when the second earliest line is complete, so no pairs of lines are needed.

use fearless_simd::dispatch;
use hashbrown::HashMap;

use crate::bingo::winning_sets::WinningSets;
use crate::random::Random;
use crate::simd;

/// The games that are played at once.
pub const BATCH_GAMES: usize = 256;
/// A call must fit in 16 bits, and leave a value for a game that nobody wins.
pub const MAX_BALLS: usize = u16::MAX as usize - 1;
/// With no more balls than this, a call fits in a byte, and still leaves such a value.
const MAX_BALLS_FOR_BYTES: usize = u8::MAX as usize - 1;
/// Cards are played in groups of this many, so that the winners within a group can be counted in a byte.
const CARDS_IN_A_GROUP: usize = u8::MAX as usize;

/// A deck and its prizes, ready to be played.
pub struct Simulation {
    pub(super) ball_count: usize,
    cells_per_card: usize,
    /// Each cell of each card as a ball from 1, or 0 if it needs no call.
    cells: Vec<u16>,
    /// The sets of cells that the prizes are made of, each once.
    lines: Vec<Vec<u32>>,
    prizes: Vec<PrizeRule>,
}

/// What wins one prize: any one of some lines, or any two.
struct PrizeRule {
    /// Indexes into `Simulation::lines`.
    lines: Vec<usize>,
    needs_two: bool,
}

/// The first winners of one prize in each game, among the cards so far.
#[derive(Clone, Copy)]
struct Leaders<Call, Count> {
    /// The call before the one on which they win.
    before_win: [Call; BATCH_GAMES],
    winners: [Count; BATCH_GAMES],
}

/// How one game for one prize ends.
#[derive(Clone, Copy)]
pub struct GameOutcome {
    /// The call on which the first card wins.
    pub call: u16,
    /// The cards that win on that call.
    pub winners: u32,
}

/// A call's place in the order. A byte is enough for the usual games, and twice as quick. The default, 0, is the call
/// of a cell that needs none.
pub(super) trait CallNumber: Copy + Ord + Default + Into<u16> {
    const NEVER: Self;

    fn of(call: usize) -> Self;

    /// One less, with 0 wrapping round to `NEVER`, so that a line which needs no call never wins.
    fn before(self) -> Self;
}

macro_rules! impl_call_number {
    ($type:ty) => {
        impl CallNumber for $type {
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
impl_call_number!(u8);
impl_call_number!(u16);

/// A call for each game of a batch, aligned to a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct CallRow<Call>(pub [Call; BATCH_GAMES]);

impl Simulation {
    /// `cells` has each cell of each card as a ball from 1 to `ball_count`, or 0 if it needs no call.
    pub fn new(ball_count: usize, cells_per_card: usize, cells: Vec<u16>, prizes: &[WinningSets]) -> Self {
        // A cell that needs no call on any card, such as a free centre, is left out of the lines.
        let is_needed: Vec<bool> = (0..cells_per_card)
            .map(|cell| cells.iter().skip(cell).step_by(cells_per_card).any(|&ball| ball > 0))
            .collect();
        let mut lines = Vec::new();
        let mut indexes = HashMap::new();
        let mut index_of = |line: &[u32]| {
            let line: Vec<u32> = line.iter().copied().filter(|&cell| is_needed[cell as usize]).collect();
            *indexes.entry(line).or_insert_with_key(|line| {
                lines.push(line.clone());
                lines.len() - 1
            })
        };
        let rule_of = |winning_sets: &WinningSets| match &winning_sets.any_two_of {
            Some(lines) => PrizeRule { lines: lines.iter().map(|line| index_of(line)).collect(), needs_two: true },
            None => PrizeRule { lines: winning_sets.iter().map(&mut index_of).collect(), needs_two: false },
        };
        let prizes = prizes.iter().map(rule_of).collect();
        Self { ball_count, cells_per_card, cells, lines, prizes }
    }

    pub fn card_count(&self) -> usize {
        self.cells.len() / self.cells_per_card
    }

    pub(super) fn prize_count(&self) -> usize {
        self.prizes.len()
    }

    /// The cells of so many cards.
    pub(super) fn first_cards(&self, cards: usize) -> &[u16] {
        &self.cells[..cards * self.cells_per_card]
    }

    /// Plays a batch of games with the first `cards`, and returns the outcomes for each prize. An outcome is `None` if
    /// no card can win.
    pub fn play_batch(&self, cards: usize, random: &mut Random) -> Vec<[Option<GameOutcome>; BATCH_GAMES]> {
        dispatch!(simd::level(), _simd => match self.ball_count {
            ..=MAX_BALLS_FOR_BYTES => self.play::<u8>(cards, random),
            _ => self.play::<u16>(cards, random),
        })
    }

    #[inline(always)]
    fn play<Call: CallNumber>(&self, cards: usize, random: &mut Random) -> Vec<[Option<GameOutcome>; BATCH_GAMES]> {
        let ball_rows = self.draw_calls::<Call>(random);
        let no_leaders = Leaders { before_win: [Call::NEVER; BATCH_GAMES], winners: [0_u32; BATCH_GAMES] };
        let mut leaders = vec![no_leaders; self.prizes.len()];
        for group in self.first_cards(cards).chunks(self.cells_per_card * CARDS_IN_A_GROUP) {
            for (total, Leaders { before_win, winners }) in
                leaders.iter_mut().zip(&self.leaders_of_group(group, &ball_rows))
            {
                for game in 0..BATCH_GAMES {
                    let kept = if before_win[game] < total.before_win[game] { 0 } else { total.winners[game] };
                    let added = if before_win[game] <= total.before_win[game] { u32::from(winners[game]) } else { 0 };
                    total.winners[game] = kept + added;
                    total.before_win[game] = total.before_win[game].min(before_win[game]);
                }
            }
        }
        let outcomes = |Leaders { before_win, winners }: Leaders<Call, u32>| {
            std::array::from_fn(|game| {
                let is_won = before_win[game] != Call::NEVER;
                is_won.then(|| GameOutcome { call: before_win[game].into() + 1, winners: winners[game] })
            })
        };
        leaders.into_iter().map(outcomes).collect()
    }

    /// Shuffles the calls of each game, and returns the row of each ball. Row 0 is for cells that need no call.
    #[inline(always)]
    fn draw_calls<Call: CallNumber>(&self, random: &mut Random) -> Vec<CallRow<Call>> {
        let mut ball_rows = vec![CallRow([Call::default(); BATCH_GAMES]); self.ball_count + 1];
        let mut calls: Vec<Call> = (1..=self.ball_count).map(Call::of).collect();
        for game in 0..BATCH_GAMES {
            random.shuffle_batched(&mut calls);
            for (row, &call) in ball_rows[1..].iter_mut().zip(&calls) {
                row.0[game] = call;
            }
        }
        ball_rows
    }

    /// Finds the leaders for each prize among one group of cards.
    #[inline(always)]
    fn leaders_of_group<Call: CallNumber>(&self, cells: &[u16], ball_rows: &[CallRow<Call>]) -> Vec<Leaders<Call, u8>> {
        let no_leaders = Leaders { before_win: [Call::NEVER; BATCH_GAMES], winners: [0_u8; BATCH_GAMES] };
        let mut leaders = vec![no_leaders; self.prizes.len()];
        self.play_cards(
            cells,
            ball_rows,
            #[inline(always)]
            |_, prize, this_card: &[Call; BATCH_GAMES]| {
                let Leaders { before_win, winners } = &mut leaders[prize];
                // This loop has no branch, so that it becomes vector instructions.
                for game in 0..BATCH_GAMES {
                    let earliest = before_win[game].min(this_card[game]);
                    let kept = winners[game] * u8::from(before_win[game] == earliest);
                    winners[game] = kept + u8::from(this_card[game] == earliest);
                    before_win[game] = earliest;
                }
            },
        );
        leaders
    }

    /// Plays the cards that have these `cells`. `visit` gets the place of each card and the index of each prize, with
    /// the call before the card wins that prize in each game.
    #[inline(always)]
    pub(super) fn play_cards<Call: CallNumber>(
        &self,
        cells: &[u16],
        ball_rows: &[CallRow<Call>],
        mut visit: impl FnMut(usize, usize, &[Call; BATCH_GAMES]),
    ) {
        let mut line_rows = vec![CallRow([Call::default(); BATCH_GAMES]); self.lines.len()];
        for (place, card) in cells.chunks_exact(self.cells_per_card).enumerate() {
            for (line, line_row) in self.lines.iter().zip(&mut line_rows) {
                let mut latest = [Call::default(); BATCH_GAMES];
                for &cell in line {
                    let ball_row = &ball_rows[usize::from(card[cell as usize])].0;
                    for game in 0..BATCH_GAMES {
                        latest[game] = latest[game].max(ball_row[game]);
                    }
                }
                line_row.0 = latest;
            }
            for (index, prize) in self.prizes.iter().enumerate() {
                visit(place, index, &prize.call_before_win(&line_rows));
            }
        }
    }
}

impl PrizeRule {
    /// The call before the one on which a card wins, given the call that completes each of its lines.
    #[inline(always)]
    fn call_before_win<Call: CallNumber>(&self, line_rows: &[CallRow<Call>]) -> [Call; BATCH_GAMES] {
        let mut before_win = [Call::NEVER; BATCH_GAMES];
        for &line in &self.lines {
            let complete = &line_rows[line].0;
            for game in 0..BATCH_GAMES {
                before_win[game] = before_win[game].min(complete[game].before());
            }
        }
        if !self.needs_two {
            return before_win;
        }
        let mut earliest = [Call::NEVER; BATCH_GAMES];
        let mut second = [Call::NEVER; BATCH_GAMES];
        for &line in &self.lines {
            let complete = &line_rows[line].0;
            for game in 0..BATCH_GAMES {
                second[game] = second[game].min(earliest[game].max(complete[game]));
                earliest[game] = earliest[game].min(complete[game]);
            }
        }
        // Two lines that need no call are no win, but either of them with the next is.
        for game in 0..BATCH_GAMES {
            before_win[game] = before_win[game].max(second[game].max(Call::of(1)).before());
        }
        before_win
    }
}
