//! Plays games without gravity, such as gomoku, with a word for each row of the board.
//!
//! Stones are never taken off, so a line that was made stays. A game is therefore legal if no two moves share a cell
//! and nobody had a line before the last move. The stones are put down unchecked, and only the last two positions are
//! searched for lines. Two moves shared a cell if the board then has fewer stones than the game has moves.
//!
//! A vector holds sixteen rows, and loading it one row further down lines each row up with the one below. An AND of the
//! two leaves the stones that have another below them. If the lower row is first shifted by one column, it leaves those
//! that have another on a diagonal. Doing so at each distance up to the line's length leaves the stones that start a
//! line. Here three in a row win, and column 0, which is bit 0, is drawn on the left:
//!
//! ```text
//! row 0    . 1 . 1 .     row 0         . 1 . 1 .
//! row 1    . . 1 . .     row 1 >> 1    . 1 . . .
//! row 2    1 . . 1 .     row 2 >> 2    . 1 . . .
//!                        AND           . 1 . . .    a diagonal starts in column 1 of row 0
//! ```
//!
//! That search tells only whether there is a line. Where it matters which line it is, or exactly how long, the kernel
//! walks outwards from the last stone instead.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::ending::{Ending, EndingRequest, LineNumber, line_number};
use super::no_gravity_review::MissCounter;
use crate::game::Rules;
use crate::game::board::STEPS;
use crate::game::fast::game_moves::{GameMoves, MAX_MOVES};

/// The rows in a vector.
const LANES: usize = 16;
/// Two vectors hold the rows of the highest board.
const MAX_ROWS: usize = 2 * LANES;
/// The board's rows, and the empty ones below them into which a line is followed.
const PADDED_ROWS: usize = 2 * MAX_ROWS;
/// The bits of a row's word. The widest board leaves the highest of them empty.
const ROW_BITS: usize = 32;
/// A power of two, so that a cell modulo it needs no bounds check.
const PADDED_CELLS: usize = MAX_MOVES.next_power_of_two();

/// One player's stones: a word for each row, with a bit for each column.
type Stones = [u32; PADDED_ROWS];

/// Where a cell is in [`Stones`].
#[derive(Clone, Copy)]
struct CellBit {
    row: u8,
    bit: u32,
}

/// Plays games on one board without gravity.
pub struct NoGravityKernel {
    rules: Rules,
    /// Looking a cell up spares a division for each move.
    cell_bits: Box<[CellBit; PADDED_CELLS]>,
    /// `Some` if misses are counted.
    miss_counter: Option<Box<MissCounter>>,
}

impl NoGravityKernel {
    /// `None` if the game has gravity or is renju, or if it `counts_misses` and cannot do so under these rules.
    pub fn new(rules: Rules, counts_misses: bool) -> Option<Self> {
        if rules.has_gravity() || rules.is_renju() {
            return None;
        }
        let cell_bit = |cell: usize| CellBit { row: (cell / rules.width()) as u8, bit: 1 << (cell % rules.width()) };
        let miss_counter = if counts_misses { Some(Box::new(MissCounter::new(rules)?)) } else { None };
        Some(Self { rules, cell_bits: Box::new(std::array::from_fn(cell_bit)), miss_counter })
    }

    /// Gives each game its ending, or `None` if the kernel cannot tell.
    #[inline(always)]
    pub fn play_all<S: Simd>(
        &mut self,
        simd: S,
        games: &[GameMoves],
        request: EndingRequest,
        endings: &mut [Option<Ending>],
    ) {
        for (game, ending) in games.iter().zip(&mut *endings) {
            *ending = self.play(simd, game, request);
        }
        let Some(miss_counter) = &mut self.miss_counter else { return };
        for (game, slot) in games.iter().zip(endings) {
            if let Some(ending) = *slot {
                *slot = miss_counter.count(simd, game.moves()).map(|miss_counts| Ending { miss_counts, ..ending });
            }
        }
    }

    /// How a game ended, without its misses. `None` if it is not legal or has no moves. Under exact rules it is also
    /// `None` if there was a line before the last move that was too long to win.
    #[inline(always)]
    fn play<S: Simd>(&self, simd: S, game: &GameMoves, request: EndingRequest) -> Option<Ending> {
        let (&last_move, earlier_moves) = game.moves().split_last()?;
        let mut last_mover = [0; PADDED_ROWS];
        let mut opponent = [0; PADDED_ROWS];
        // Counted from the end, each pair of moves starts with the last mover's, whether that is A or B.
        let (unpaired, pairs) = earlier_moves.as_rchunks::<2>();
        for &cell in unpaired {
            self.put(cell, &mut opponent);
        }
        for &[cell, reply] in pairs {
            self.put(cell, &mut last_mover);
            self.put(reply, &mut opponent);
        }
        let last_mover_had_line = self.has_line(simd, &last_mover);
        let opponent_has_line = self.has_line(simd, &opponent);
        self.put(last_move, &mut last_mover);
        let taken_cells = count_taken_cells(&last_mover, &opponent);
        if last_mover_had_line || opponent_has_line || taken_cells != game.count {
            return None;
        }

        if !request.line && !self.rules.is_exact() {
            return Some(Ending { is_won: self.has_line(simd, &last_mover), ..Ending::default() });
        }
        let winning_line = self.line_through(last_move.into(), &last_mover);
        let line = if request.line { winning_line.unwrap_or(0) } else { 0 };
        Some(Ending { is_won: winning_line.is_some(), line, ..Ending::default() })
    }

    #[inline(always)]
    fn put(&self, cell: u16, stones: &mut Stones) {
        let CellBit { row, bit } = self.cell_bits[usize::from(cell) % PADDED_CELLS];
        stones[usize::from(row) % PADDED_ROWS] |= bit;
    }

    /// Whether there are enough stones in a row anywhere, or more than enough.
    #[inline(always)]
    fn has_line<S: Simd>(&self, simd: S, stones: &Stones) -> bool {
        let mut line_starts = u32x16::splat(simd, 0);
        for top in (0..self.rules.height()).step_by(LANES) {
            let rows = u32x16::from_slice(simd, &stones[top..top + LANES]);
            let mut across = rows;
            let mut down = rows;
            let mut diagonal = rows;
            let mut antidiagonal = rows;
            for distance in 1..self.rules.connect() {
                let lower_rows = u32x16::from_slice(simd, &stones[top + distance..top + distance + LANES]);
                across &= rows >> distance as u32;
                down &= lower_rows;
                diagonal &= lower_rows >> distance as u32;
                antidiagonal &= lower_rows << distance as u32;
            }
            line_starts |= across | down | diagonal | antidiagonal;
        }
        line_starts.simd_ne(0).any_true()
    }

    /// The first winning line through the stone on `cell`.
    #[inline(always)]
    fn line_through(&self, cell: usize, stones: &Stones) -> Option<LineNumber> {
        let CellBit { row, bit } = self.cell_bits[cell];
        let row = isize::from(row);
        let column = bit.trailing_zeros() as isize;
        let connect = self.rules.connect();
        // A step off the board wraps round to a row or a bit that is empty.
        let has_stone =
            |row: isize, column: isize| stones[row as usize % PADDED_ROWS] >> (column as usize % ROW_BITS) & 1 == 1;
        let stones_towards = |down: isize, right: isize| {
            (1..).take_while(|distance| has_stone(row + distance * down, column + distance * right)).count()
        };
        STEPS.iter().enumerate().find_map(|(direction, &(down, right))| {
            let before = stones_towards(-down, -right);
            let length = before + 1 + stones_towards(down, right);
            let wins = length == connect || (length > connect && !self.rules.is_exact());
            let cells_per_step = (down * self.rules.width() as isize + right) as usize;
            wins.then(|| line_number(direction, cell - before * cells_per_step, length))
        })
    }
}

#[inline(always)]
fn count_taken_cells(first: &Stones, second: &Stones) -> usize {
    let taken: u32 = first[..MAX_ROWS].iter().zip(second).map(|(first, second)| (first | second).count_ones()).sum();
    taken as usize
}
