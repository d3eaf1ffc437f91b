//! The stones on a board, as bitboards.
//!
//! A 26x26 board does not fit in one machine word, so each player has a word for every row, every column, every
//! diagonal and every antidiagonal. A stone is one bit in each of the four words that pass through its cell. In a
//! row's word the bit is the stone's column, and in the other three it is the stone's row.
//!
//! Stones that are neighbours along a line are thus neighbouring bits of one word, and a win is a run of ones. No
//! word holds two lines, so no run can wrap round an edge. Here are X's four words through the cell `*`, with bit 0
//! on the left:
//!
//! ```text
//!   . X . . .
//!   . . X . .
//!   X X . * X
//!   . . . X .
//!
//!                  as it is     with a stone on *
//!   row            1 1 0 0 1    1 1 0 1 1
//!   column         0 0 0 1      0 0 1 1
//!   diagonal       1 1 0 0      1 1 1 0     <- three in a row
//!   antidiagonal   0 0 0 0      0 0 1 0
//! ```
//!
//! `word & word >> 1` makes every run one shorter. Whatever is left after doing that `connect - 1` times was a run
//! of `connect` or more. So a move is tested for a win with a few shifts, however large the board is.

use super::Rules;

const MAX_SIDE: usize = Rules::MAX_SIDE;
const MAX_DIAGONALS: usize = 2 * MAX_SIDE - 1;

// A player's words are in one array. The rows come first, and the other directions start at these indexes.
const FIRST_COLUMN: usize = MAX_SIDE;
const FIRST_DIAGONAL: usize = FIRST_COLUMN + MAX_SIDE;
const FIRST_ANTIDIAGONAL: usize = FIRST_DIAGONAL + MAX_DIAGONALS;
const WORDS: usize = FIRST_ANTIDIAGONAL + MAX_DIAGONALS;

/// The binary places of `Board::reciprocal`, which are enough to divide every cell number exactly.
const RECIPROCAL_BITS: u32 = 20;

pub const DIRECTIONS: usize = 4;

/// The step, in rows down and columns right, to the next cell of a row, column, diagonal and antidiagonal.
pub const STEPS: [(isize, isize); DIRECTIONS] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// A player as an index: 0 for the one who moves first, and 1 for the other. The opponent of `seat` is `1 - seat`.
pub type Seat = usize;

/// Some cells of the four lines through one cell, with [`NEAR_LINE_BITS`] for each direction of `STEPS`.
pub type NearCells = u64;
pub const NEAR_LINE_BITS: u32 = 16;

/// An unbroken line of one player's stones that wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    /// The lowest cell number.
    first: u16,
    /// The difference between the numbers of two neighbouring cells.
    step: u16,
    length: u16,
}

impl Line {
    /// Its cells, in rising order.
    pub fn cells(self) -> impl Iterator<Item = usize> {
        (0..self.length).map(move |index| usize::from(self.first + index * self.step))
    }
}

/// Where a cell is among a player's words, for one direction.
#[derive(Clone, Copy)]
struct Place {
    word: usize,
    bit: usize,
}

/// How many of a player's stones adjoin a cell without a break, on each side of it along one line.
struct Neighbours {
    before: usize,
    after: usize,
}

/// The stones of both players. It does not know whose turn it is, and does not check that a move is legal.
#[derive(Clone, Debug)]
pub struct Board {
    rules: Rules,
    /// One over the width, in fixed point. Multiplying by it is quicker than dividing by the width.
    reciprocal: usize,
    /// For each seat, a word for each line of the board.
    words: [[u32; WORDS]; 2],
}

impl Board {
    /// An empty board.
    pub fn new(rules: Rules) -> Self {
        Self { rules, reciprocal: (1 << RECIPROCAL_BITS) / rules.width() + 1, words: [[0; WORDS]; 2] }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn clear(&mut self) {
        self.words = [[0; WORDS]; 2];
    }

    #[inline]
    fn row_and_column(&self, cell: usize) -> (usize, usize) {
        let row = (cell * self.reciprocal) >> RECIPROCAL_BITS;
        (row, cell - row * self.rules.width())
    }

    /// The place of `cell` in each direction of `STEPS`.
    #[inline]
    fn places(&self, cell: usize) -> [Place; DIRECTIONS] {
        let (row, column) = self.row_and_column(cell);
        [
            Place { word: row, bit: column },
            Place { word: FIRST_COLUMN + column, bit: row },
            Place { word: FIRST_DIAGONAL + MAX_SIDE - 1 + column - row, bit: row },
            Place { word: FIRST_ANTIDIAGONAL + row + column, bit: row },
        ]
    }

    /// The stones of both players on the line that has this index among the words.
    #[inline]
    fn occupied(&self, word: usize) -> u32 {
        self.words[0][word] | self.words[1][word]
    }

    /// Puts a stone on an empty cell, or takes that stone off again.
    #[inline]
    pub fn toggle(&mut self, player: Seat, cell: usize) {
        for place in self.places(cell) {
            self.words[player][place.word] ^= 1 << place.bit;
        }
    }

    /// A copy with one more stone.
    pub fn with_stone(&self, player: Seat, cell: usize) -> Self {
        let mut board = self.clone();
        board.toggle(player, cell);
        board
    }

    /// The number of empty cells.
    pub fn empty_count(&self) -> usize {
        let stones: u32 = (0..self.rules.height()).map(|row| self.occupied(row).count_ones()).sum();
        self.rules.cell_count() - stones as usize
    }

    /// A player's stones in one column, with the bottom row in the lowest bit.
    pub fn column_mask(&self, player: Seat, column: usize) -> u32 {
        self.words[player][FIRST_COLUMN + column].reverse_bits() >> (u32::BITS as usize - self.rules.height())
    }

    /// A player's stones with a bit for each cell. The board must have no more than 16 cells.
    #[inline]
    pub fn cell_mask(&self, player: Seat) -> u16 {
        let mut mask = 0;
        for row in 0..self.rules.height() {
            mask |= self.words[player][row] << (row * self.rules.width());
        }
        mask as u16
    }

    /// Whose stone is on `cell`.
    #[inline]
    pub fn owner(&self, cell: usize) -> Option<Seat> {
        let (row, column) = self.row_and_column(cell);
        (0..2).find(|&player| (self.words[player][row] >> column) & 1 == 1)
    }

    #[inline]
    pub fn is_empty(&self, cell: usize) -> bool {
        let (row, column) = self.row_and_column(cell);
        (self.occupied(row) >> column) & 1 == 0
    }

    /// Whether a stone on `cell` would stay there. Without gravity, every stone does.
    #[inline]
    pub fn is_supported(&self, cell: usize) -> bool {
        let below = cell + self.rules.width();
        !self.rules.has_gravity() || below >= self.rules.cell_count() || !self.is_empty(below)
    }

    /// Where a stone that is dropped in `column` lands, unless the column is full.
    #[inline]
    pub fn landing_cell(&self, column: usize) -> Option<usize> {
        let stones = self.occupied(FIRST_COLUMN + column);
        let empty_rows = (stones.trailing_zeros() as usize).min(self.rules.height());
        let row = empty_rows.checked_sub(1)?;
        Some(row * self.rules.width() + column)
    }

    /// Replaces `cells` with those that can be played: row by row or, under gravity, from the left.
    #[inline]
    pub fn list_playable(&self, cells: &mut Vec<u16>) {
        cells.clear();
        let width = self.rules.width();
        if self.rules.has_gravity() {
            cells.extend((0..width).filter_map(|column| self.landing_cell(column)).map(|cell| cell as u16));
            return;
        }
        for row in 0..self.rules.height() {
            let mut empty = !self.occupied(row) & ((1 << width) - 1);
            while empty != 0 {
                cells.push((row * width) as u16 + empty.trailing_zeros() as u16);
                empty &= empty - 1;
            }
        }
    }

    /// The run of `player` through `place`, without the place itself, which may be empty.
    #[inline]
    fn neighbours(&self, player: Seat, place: Place) -> Neighbours {
        let stones = self.words[player][place.word] | (1 << place.bit);
        let top_bit = u32::BITS as usize - 1;
        Neighbours {
            before: (stones << (top_bit - place.bit)).leading_ones() as usize - 1,
            after: (stones >> place.bit).trailing_ones() as usize - 1,
        }
    }

    /// Whether a stone of `player` on `cell` would win a game that is not yet over.
    #[inline(always)]
    pub fn wins(&self, player: Seat, cell: usize) -> bool {
        self.has_long_run(player, cell)
            && (!self.rules.is_exact_for(player) || self.line_through(player, cell).is_some())
    }

    /// Whether, with a stone on `cell`, any of its four words has a run of `connect` or more. The run need not
    /// pass through the cell.
    #[inline(always)]
    fn has_long_run(&self, player: Seat, cell: usize) -> bool {
        let [row, column, diagonal, antidiagonal] = self.places(cell);
        let with_stone = |place: Place| u64::from(self.words[player][place.word] | (1 << place.bit));
        // No line reaches a word's top bit, so two words can be shifted as one.
        let mut straight = (with_stone(row) << u32::BITS) | with_stone(column);
        let mut slanted = (with_stone(diagonal) << u32::BITS) | with_stone(antidiagonal);
        for _ in 1..self.rules.connect() {
            straight &= straight >> 1;
            slanted &= slanted >> 1;
        }
        (straight | slanted) != 0
    }

    /// Whether either player has a run of `connect` or more anywhere.
    pub fn has_any_long_run(&self) -> bool {
        // So many words stay in the processor's registers through all the shifts.
        const WORDS_AT_ONCE: usize = 28;
        const { assert!((2 * WORDS).is_multiple_of(WORDS_AT_ONCE)) };
        let connect = self.rules.connect();
        let mut starts = [0; WORDS_AT_ONCE];
        for &(mut runs) in self.words.as_flattened().as_chunks::<WORDS_AT_ONCE>().0 {
            // Two runs that overlap or touch make a longer one, so each step can double the length.
            let mut length = 1;
            while length < connect {
                let shift = length.min(connect - length);
                for run in &mut runs {
                    *run &= *run >> shift;
                }
                length += shift;
            }
            for (start, run) in starts.iter_mut().zip(runs) {
                *start |= run;
            }
        }
        starts != [0; WORDS_AT_ONCE]
    }

    /// The winning line that a stone of `player` on `cell` is or would be part of. Of two, the first in `STEPS`.
    #[inline(always)]
    pub fn line_through(&self, player: Seat, cell: usize) -> Option<Line> {
        if self.has_long_run(player, cell) { self.find_line(player, cell) } else { None }
    }

    /// The part of [`Self::line_through`] that few moves get to.
    #[inline(never)]
    fn find_line(&self, player: Seat, cell: usize) -> Option<Line> {
        let connect = self.rules.connect();
        for (place, (down, right)) in self.places(cell).into_iter().zip(STEPS) {
            let Neighbours { before, after } = self.neighbours(player, place);
            let length = before + 1 + after;
            if length == connect || (length > connect && !self.rules.is_exact_for(player)) {
                let step = (down * self.rules.width() as isize + right) as usize;
                return Some(Line { first: (cell - before * step) as u16, step: step as u16, length: length as u16 });
            }
        }
        None
    }

    /// Calls `visit` with each empty cell that would give `player` a run of `connect` or more, if a stone on `cell`
    /// may have changed that.
    ///
    /// A window is `connect` cells in a row. All windows of a line are examined at once, each as the bit at which it
    /// starts. With five in a row:
    ///
    /// ```text
    ///   the line               O X X . X X .
    ///   windows with one gap   0 1 0 0 0 0 0
    ///   their empty cells      0 0 0 1 0 0 0
    /// ```
    #[inline(always)]
    pub fn visit_gaps(&self, player: Seat, cell: usize, mut visit: impl FnMut(usize)) {
        let connect = self.rules.connect();
        let places = self.places(cell);
        let mut own = [0; DIRECTIONS];
        let mut empty = [0; DIRECTIONS];
        let mut no_gap = [0; DIRECTIONS];
        // Only the windows that hold the cell can have changed or, under exact rules, those next to it too.
        let reach = usize::from(self.rules.is_exact_for(player));
        let window_starts: u64 = ((1 << (connect + 2 * reach)) - 1) << (u32::BITS as usize + 1 - connect - reach);
        for (direction, place) in places.into_iter().enumerate() {
            own[direction] = self.words[player][place.word];
            empty[direction] = !self.occupied(place.word);
            no_gap[direction] = (window_starts << place.bit >> u32::BITS) as u32;
        }
        let mut one_gap = [0; DIRECTIONS];
        for offset in 0..connect {
            for direction in 0..DIRECTIONS {
                let is_own = own[direction] >> offset;
                one_gap[direction] = (one_gap[direction] & is_own) | (no_gap[direction] & (empty[direction] >> offset));
                no_gap[direction] &= is_own;
            }
        }
        let (row, column) = self.row_and_column(cell);
        for_each_bit(one_gap, |direction, start| {
            let (down, right) = STEPS[direction];
            let gap = start + (empty[direction] >> start).trailing_zeros();
            let steps = gap as isize - places[direction].bit as isize;
            // A word does not show where its line leaves the board, so the gap may be beyond the edge.
            let gap_row = row.wrapping_add_signed(down * steps);
            let gap_column = column.wrapping_add_signed(right * steps);
            if gap_row < self.rules.height() && gap_column < self.rules.width() {
                visit(gap_row * self.rules.width() + gap_column);
            }
        });
    }

    /// The stones of `player` on the four lines through `cell`, as a word for each direction of `STEPS`.
    #[inline(always)]
    pub fn words_through(&self, player: Seat, cell: usize) -> [u32; DIRECTIONS] {
        let [row, column, diagonal, antidiagonal] = self.places(cell);
        let words = &self.words[player];
        [words[row.word], words[column.word], words[diagonal.word], words[antidiagonal.word]]
    }

    /// The stones of `player` within `reach` steps of `cell`, which is the bit `reach` of each line.
    #[inline(always)]
    pub fn stones_near(&self, player: Seat, cell: usize, reach: u32) -> NearCells {
        let [row, column, diagonal, antidiagonal] = self.places(cell);
        let near = |place: Place| self.words[player][place.word] << reach >> place.bit & ((1 << (2 * reach + 1)) - 1);
        join_lines([near(row), near(column), near(diagonal), near(antidiagonal)])
    }

    /// The bits of [`Self::stones_near`] that are cells of the board.
    #[inline(always)]
    pub fn cells_near(&self, cell: usize, reach: u32) -> NearCells {
        let (up, left) = self.row_and_column(cell);
        let (down, right) = (self.rules.height() - 1 - up, self.rules.width() - 1 - left);
        let span = |before: usize, after: usize| {
            let (before, after) = (reach.min(before as u32), reach.min(after as u32));
            ((1 << (before + 1 + after)) - 1) << (reach - before)
        };
        join_lines([
            span(left, right),
            span(up, down),
            span(up.min(left), down.min(right)),
            span(up.min(right), down.min(left)),
        ])
    }
}

#[inline(always)]
fn join_lines(lines: [u32; DIRECTIONS]) -> NearCells {
    lines.iter().rev().fold(0, |joined, &line| joined << NEAR_LINE_BITS | NearCells::from(line))
}

/// Calls `visit` with the direction and the position of each bit that is set.
#[inline(always)]
pub fn for_each_bit(words: [u32; DIRECTIONS], mut visit: impl FnMut(usize, u32)) {
    // As one number, they take one loop with one branch to mispredict.
    let mut bits = words.iter().rev().fold(0, |bits: u128, &word| bits << u32::BITS | u128::from(word));
    while bits != 0 {
        let position = bits.trailing_zeros();
        visit((position / u32::BITS) as usize, position % u32::BITS);
        bits &= bits - 1;
    }
}
