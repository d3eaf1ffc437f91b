//! Plays games with gravity, such as Connect Four, on a board that fits in one word.
//!
//! The bits go up each column in turn, and each column has a spare bit on top:
//!
//! ```text
//! 6 13 20 27 34 41 48    spare
//! 5 12 19 26 33 40 47
//! 4 11 18 25 32 39 46
//! 3 10 17 24 31 38 45
//! 2  9 16 23 30 37 44
//! 1  8 15 22 29 36 43
//! 0  7 14 21 28 35 42    bottom
//! ```
//!
//! A move is an addition. The stones of a column are a run of ones, so adding the column's bottom bit carries into
//! its lowest empty cell. With two stones in the first column, `011 + 001 = 100`, and an OR with the old stones gives
//! `111`. In a full column the carry lands on the spare bit, which shows at the end that the game was illegal.
//!
//! A line is found by shifts. The next cell of a row is 7 bits on, so `stones & stones >> 7` has each stone with
//! another to its right. Doing that again with twice the step leaves the start of each four in a row. The spare bits
//! are empty, so no line wraps round from one column to the next.
//!
//! ```text
//! stones           pairs = stones & stones >> 7     pairs & pairs >> 14
//! . 1 1 1 1 . 1    . 1 1 1 . . .                    . 1 . . . . .
//! ```
//!
//! Stones are never taken off, so a line that was made stays. A game is therefore legal if all its stones fit and
//! nobody had a line before its last move. Nothing is checked while the stones are dropped.
//!
//! A review needs every position. The positions are kept as the stones are dropped, and then searched eight at a
//! time for the cells that would complete a line.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::ending::{Ending, EndingRequest, LineNumber, line_number};
use crate::game::Rules;
use crate::game::fast::game_moves::GameMoves;

/// The bits of a word. Every column, cell and ply is below this, so an index modulo it needs no bounds check.
const WORD_BITS: usize = 64;
/// The positions in a vector.
const LANES: usize = 8;
/// The plies of the longest game, and the two vectors that a review may read beyond them.
const HISTORY_LENGTH: usize = WORD_BITS + 2 * LANES;
/// The longest winning line for which `winning_cells` has space.
const MAX_CONNECT: usize = 8;
/// The winning line of Connect Four, for which the loops are compiled separately.
const USUAL_CONNECT: usize = 4;
/// The even bits, in a word that has a bit for each ply.
const PLIES_OF_A: u64 = 0x5555_5555_5555_5555;

/// Plays games on one board with gravity.
pub struct GravityKernel {
    connect: usize,
    /// The shift to the next cell of a row, a column, a diagonal and an antidiagonal.
    steps: [u64; 4],
    /// The bottom bit of every column.
    bottoms: u64,
    /// Every cell, without the spare bits.
    board: u64,
    bottom_of_column: [u64; WORD_BITS],
    /// The bit of each cell, where cells count row by row from the top left.
    bit_of_cell: [u64; WORD_BITS],
    history: History,
}

/// For a review: the position before each ply, and the one after the last.
struct History {
    /// The stones of both players.
    stones: [u64; HISTORY_LENGTH],
    /// The stones of the player to move. The review replaces them with that player's winning cells.
    mover: [u64; HISTORY_LENGTH],
}

/// The board after the last move of a game.
#[derive(Clone, Copy)]
struct FinalPosition {
    /// The stones of both players.
    stones: u64,
    /// The stones of the player who would move next.
    next_mover: u64,
    /// The stones that the other player had before the last move.
    last_mover_before: u64,
}

impl GravityKernel {
    /// `None` if the game has no gravity, has exact rules or is too large for this kernel.
    pub fn new(rules: Rules) -> Option<Self> {
        let width = rules.width();
        let height = rules.height();
        let column_bits = height + 1;
        let fits = width * column_bits <= WORD_BITS && rules.connect() <= MAX_CONNECT;
        if !rules.has_gravity() || rules.is_exact() || !fits {
            return None;
        }
        let bottom_of_column =
            std::array::from_fn(|column| if column < width { 1 << (column * column_bits) } else { 0 });
        let bit_of = |cell: usize| bottom_of_column[cell % width] << (height - 1 - cell / width);
        let bottoms: u64 = bottom_of_column.iter().sum();
        Some(Self {
            connect: rules.connect(),
            steps: [column_bits, 1, column_bits - 1, column_bits + 1].map(|step| step as u64),
            bottoms,
            board: bottoms * ((1 << height) - 1),
            bottom_of_column,
            bit_of_cell: std::array::from_fn(|cell| if cell < rules.cell_count() { bit_of(cell) } else { 0 }),
            history: History { stones: [0; HISTORY_LENGTH], mover: [0; HISTORY_LENGTH] },
        })
    }

    /// Gives each game its ending, or `None` if it is not legal or has no moves.
    #[inline(always)]
    pub fn play_all<S: Simd>(
        &mut self,
        simd: S,
        games: &[GameMoves],
        request: EndingRequest,
        endings: &mut [Option<Ending>],
    ) {
        let games = games.iter().zip(endings);
        // The three loops do the same. The first two pass constants, so that the compiler unrolls the usual cases.
        if self.connect == USUAL_CONNECT && !request.misses && !request.line {
            for (game, ending) in games {
                *ending = self.play(simd, game, EndingRequest { line: false, misses: false }, USUAL_CONNECT);
            }
        } else if self.connect == USUAL_CONNECT {
            for (game, ending) in games {
                *ending = self.play(simd, game, request, USUAL_CONNECT);
            }
        } else {
            for (game, ending) in games {
                *ending = self.play(simd, game, request, self.connect);
            }
        }
    }

    #[inline(always)]
    fn play<S: Simd>(&mut self, simd: S, game: &GameMoves, request: EndingRequest, connect: usize) -> Option<Ending> {
        let plies = game.moves().len();
        if !(1..WORD_BITS).contains(&plies) {
            return None;
        }
        let FinalPosition { stones, next_mover, last_mover_before } = self.drop_stones(game, request);
        let last_mover = next_mover ^ stones;
        let mut earlier_lines = 0;
        let mut lines = [0; 4];
        for (line, step) in lines.iter_mut().zip(self.steps) {
            earlier_lines |= line_starts(last_mover_before, step, connect) | line_starts(next_mover, step, connect);
            *line = line_starts(last_mover, step, connect);
        }
        let outside_board = stones & !self.board;
        if earlier_lines | outside_board != 0 {
            return None;
        }

        let mut ending = Ending { is_won: lines[0] | lines[1] | lines[2] | lines[3] != 0, ..Ending::default() };
        if request.line {
            ending.line = first_line(&lines);
        }
        if request.misses {
            self.history.stones[plies] = stones;
            self.history.mover[plies] = next_mover;
            self.find_winning_cells(simd, plies, connect);
            (ending.missed_wins, ending.missed_blocks) = self.find_misses(simd, plies);
            ending.miss_counts = [
                (ending.missed_wins & PLIES_OF_A).count_ones() as u8,
                (ending.missed_wins & !PLIES_OF_A).count_ones() as u8,
                (ending.missed_blocks & PLIES_OF_A).count_ones() as u8,
                (ending.missed_blocks & !PLIES_OF_A).count_ones() as u8,
            ];
        }
        Some(ending)
    }

    /// Plays every move unchecked. One that cannot be played leaves a bit outside the board.
    #[inline(always)]
    fn drop_stones(&mut self, game: &GameMoves, request: EndingRequest) -> FinalPosition {
        let bottom_of_column = &self.bottom_of_column;
        let bit_of_cell = &self.bit_of_cell;
        let bottoms = self.bottoms;
        let history = request.misses.then_some(&mut self.history);
        if game.are_cells {
            // A cell can be played only if it is the lowest empty one of its column. Any other sets every bit.
            let on_cell = |stones: u64, cell: usize| match bit_of_cell[cell] & stones.wrapping_add(bottoms) {
                0 => u64::MAX,
                bit => bit,
            };
            drop_each(game.moves(), on_cell, history)
        } else {
            let in_column = |stones: u64, column: usize| stones.wrapping_add(bottom_of_column[column]);
            drop_each(game.moves(), in_column, history)
        }
    }

    /// Replaces the mover's stones in each position of the history with the cells on which they would win.
    #[inline(always)]
    fn find_winning_cells<S: Simd>(&mut self, simd: S, plies: usize, connect: usize) {
        for ply in (0..=plies).step_by(LANES) {
            let stones = u64x8::from_slice(simd, &self.history.mover[ply..ply + LANES]);
            let mut winning = u64x8::splat(simd, 0);
            for step in self.steps {
                winning |= winning_cells(simd, stones, step as u32, connect);
            }
            winning.store_slice(&mut self.history.mover[ply..ply + LANES]);
        }
    }

    /// The plies that missed a win and those that missed a block, from the winning cells that `find_winning_cells` has
    /// left in the history.
    #[inline(always)]
    fn find_misses<S: Simd>(&self, simd: S, plies: usize) -> (u64, u64) {
        let History { stones, mover: winning } = &self.history;
        // These have a bit for each ply.
        let mut missed_wins = 0;
        let mut missed_blocks = 0;
        for ply in (0..plies).step_by(LANES) {
            let before = u64x8::from_slice(simd, &stones[ply..ply + LANES]);
            let played = u64x8::from_slice(simd, &stones[ply + 1..ply + 1 + LANES]) ^ before;
            let playable = (before + self.bottoms) & self.board;
            let wins = u64x8::from_slice(simd, &winning[ply..ply + LANES]) & playable;
            // The opponent is the mover of the next ply, and has the same stones then.
            let threats = u64x8::from_slice(simd, &winning[ply + 1..ply + 1 + LANES]) & playable;
            let misses_win = wins.simd_ne(0) & (wins & played).simd_eq(0);
            let misses_block = wins.simd_eq(0) & threats.simd_ne(0) & (threats & played).simd_eq(0);
            missed_wins |= misses_win.to_bitmask() << ply;
            missed_blocks |= misses_block.to_bitmask() << ply;
        }
        // The last vector may have read past the game's end.
        let played_plies = (1 << plies) - 1;
        (missed_wins & played_plies, missed_blocks & played_plies)
    }
}

/// Drops a stone for each move. `landing` takes the stones so far and a move, and gives the bit of the new stone,
/// perhaps among bits that are taken already.
#[inline(always)]
fn drop_each(moves: &[u16], landing: impl Fn(u64, usize) -> u64, mut history: Option<&mut History>) -> FinalPosition {
    let mut stones = 0;
    let mut next_mover = 0;
    let mut last_mover_before = 0;
    for (ply, &choice) in moves.iter().enumerate() {
        if let Some(history) = &mut history {
            history.stones[ply % WORD_BITS] = stones;
            history.mover[ply % WORD_BITS] = next_mover;
        }
        last_mover_before = next_mover;
        // The turn passes to the owner of all the other stones.
        next_mover ^= stones;
        stones |= landing(stones, usize::from(choice) % WORD_BITS);
    }
    FinalPosition { stones, next_mover, last_mover_before }
}

/// The lowest bit of each `connect` stones in a row, in the direction of `step`.
#[inline(always)]
fn line_starts(stones: u64, step: u64, connect: usize) -> u64 {
    if connect == USUAL_CONNECT {
        let pairs = stones & stones >> step;
        pairs & pairs >> (2 * step)
    } else {
        (1..connect).fold(stones, |run, _| run & run >> step)
    }
}

/// Numbers the line in the first direction that has one. `starts` has the `line_starts` of each direction.
#[inline(always)]
fn first_line(starts: &[u64; 4]) -> LineNumber {
    // The direction is as good as random, so a branch on it would often be mispredicted.
    let mut first = 0;
    for direction in (0..4).rev() {
        first = std::hint::select_unpredictable(starts[direction] != 0, direction, first);
    }
    // A longer line has more starts, so their number can stand for its length.
    line_number(first, starts[first].trailing_zeros() as usize, starts[first].count_ones() as usize)
}

/// The cells that would complete a line in the direction of `step`: those with some stones in a row on one side, and
/// the rest on the other. They may be taken, or outside the board.
#[inline(always)]
fn winning_cells<S: Simd>(simd: S, stones: u64x8<S>, step: u32, connect: usize) -> u64x8<S> {
    // `behind[count]` has the cells with that many stones in a row behind them.
    let mut behind = [u64x8::splat(simd, u64::MAX); MAX_CONNECT];
    for count in 1..connect {
        behind[count] = (behind[count - 1] & stones) << step;
    }
    // `ahead` has the cells with `count` stones in a row ahead of them.
    let mut ahead = behind[0];
    let mut winning = behind[connect - 1];
    for count in 1..connect {
        ahead = (ahead & stones) >> step;
        winning |= ahead & behind[connect - 1 - count];
    }
    winning
}
