//! Stones as bitboards: one word for every row, column and diagonal of each player.
//!
//! A stone is a bit in the four words that pass through its cell. The run through it is a count of
//! leading and trailing ones, and since no word holds two lines, no run can wrap round an edge.

use super::Rules;

const SIDE: usize = Rules::LONGEST_SIDE;
const COLUMNS: usize = SIDE;
const DIAGONALS: usize = 2 * SIDE;
const ANTIDIAGONALS: usize = DIAGONALS + 2 * SIDE - 1;
const WORDS: usize = ANTIDIAGONALS + 2 * SIDE - 1;

/// Rows and columns to the next cell of a row, column, diagonal and antidiagonal.
pub const STEPS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// A player as an index: 0 for the one who moves first, 1 for the other.
pub type Seat = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    first: u16,
    step: u16,
    length: u16,
}

impl Line {
    pub fn cells(self) -> impl Iterator<Item = usize> {
        (0..self.length).map(move |index| usize::from(self.first + index * self.step))
    }
}

#[derive(Clone, Debug)]
pub struct Board {
    rules: Rules,
    /// Multiplying by this and shifting divides by the width.
    reciprocal: usize,
    words: [[u32; WORDS]; 2],
}

impl Board {
    pub fn new(rules: Rules) -> Self {
        Self { rules, reciprocal: (1 << 20) / rules.width() + 1, words: [[0; WORDS]; 2] }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn clear(&mut self) {
        self.words = [[0; WORDS]; 2];
    }

    #[inline]
    fn row_and_column(&self, cell: usize) -> (usize, usize) {
        let row = (cell * self.reciprocal) >> 20;
        (row, cell - row * self.rules.width())
    }

    /// The word and the bit of `cell` in each direction of `STEPS`.
    #[inline]
    fn places(&self, cell: usize) -> [(usize, usize); 4] {
        let (row, column) = self.row_and_column(cell);
        [
            (row, column),
            (COLUMNS + column, row),
            (DIAGONALS + SIDE - 1 + column - row, row),
            (ANTIDIAGONALS + row + column, row),
        ]
    }

    /// Puts a stone on an empty cell, or takes that stone off again.
    #[inline]
    pub fn toggle(&mut self, player: Seat, cell: usize) {
        for (word, bit) in self.places(cell) {
            self.words[player][word] ^= 1 << bit;
        }
    }

    /// A copy with one more stone.
    pub fn with(&self, player: Seat, cell: usize) -> Self {
        let mut board = self.clone();
        board.toggle(player, cell);
        board
    }

    pub fn empties(&self) -> usize {
        let stones = |row: usize| (self.words[0][row] | self.words[1][row]).count_ones() as usize;
        self.rules.cells() - (0..self.rules.height()).map(stones).sum::<usize>()
    }

    /// A player's stones in one column, with the bottom row in the lowest bit.
    pub fn column(&self, player: Seat, column: usize) -> u32 {
        self.words[player][COLUMNS + column].reverse_bits() >> (u32::BITS as usize - self.rules.height())
    }

    #[inline]
    pub fn owner(&self, cell: usize) -> Option<Seat> {
        let (row, column) = self.row_and_column(cell);
        (0..2).find(|&player| self.words[player][row] >> column & 1 == 1)
    }

    #[inline]
    pub fn is_empty(&self, cell: usize) -> bool {
        let (row, column) = self.row_and_column(cell);
        (self.words[0][row] | self.words[1][row]) >> column & 1 == 0
    }

    /// Whether a stone on `cell` would stay there.
    #[inline]
    pub fn is_supported(&self, cell: usize) -> bool {
        let below = cell + self.rules.width();
        !self.rules.has_gravity() || below >= self.rules.cells() || !self.is_empty(below)
    }

    /// Where a stone that is dropped in `column` lands, unless the column is full.
    #[inline]
    pub fn landing(&self, column: usize) -> Option<usize> {
        let stones = self.words[0][COLUMNS + column] | self.words[1][COLUMNS + column];
        let top = (stones.trailing_zeros() as usize).min(self.rules.height());
        top.checked_sub(1).map(|row| row * self.rules.width() + column)
    }

    /// Replaces `cells` with those that can be played, in the order of their moves.
    #[inline]
    pub fn playable(&self, cells: &mut Vec<u16>) {
        cells.clear();
        let width = self.rules.width();
        if self.rules.has_gravity() {
            return cells.extend((0..width).filter_map(|column| self.landing(column)).map(|cell| cell as u16));
        }
        for row in 0..self.rules.height() {
            let mut empty = !(self.words[0][row] | self.words[1][row]) & ((1 << width) - 1);
            while empty != 0 {
                cells.push((row * width) as u16 + empty.trailing_zeros() as u16);
                empty &= empty - 1;
            }
        }
    }

    /// How many of the player's stones adjoin a place, before it and after it.
    #[inline]
    fn run(&self, player: Seat, (word, bit): (usize, usize)) -> (usize, usize) {
        let stones = self.words[player][word] | 1 << bit;
        ((stones << (31 - bit)).leading_ones() as usize - 1, (stones >> bit).trailing_ones() as usize - 1)
    }

    /// Whether a stone of `player` on `cell` would win a game that is not yet over.
    #[inline(always)]
    pub fn wins(&self, player: Seat, cell: usize) -> bool {
        self.has_long_run(player, cell) && (!self.rules.is_exact() || self.line_through(player, cell).is_some())
    }

    /// Whether, with a stone on `cell`, any of its four words has a run of `connect` or more.
    #[inline(always)]
    fn has_long_run(&self, player: Seat, cell: usize) -> bool {
        let places = self.places(cell);
        let word = |direction: usize| u64::from(self.words[player][places[direction].0] | 1 << places[direction].1);
        // No line reaches a word's top bit, so two words can be shifted as one.
        let (mut straight, mut slanted) = (word(0) << 32 | word(1), word(2) << 32 | word(3));
        for _ in 1..self.rules.connect() {
            (straight, slanted) = (straight & straight >> 1, slanted & slanted >> 1);
        }
        straight | slanted != 0
    }

    /// The winning line that a stone of `player` on `cell` is or would be part of. Of two, the first in `STEPS`.
    #[inline]
    pub fn line_through(&self, player: Seat, cell: usize) -> Option<Line> {
        if !self.has_long_run(player, cell) {
            return None;
        }
        let connect = self.rules.connect();
        self.places(cell).into_iter().zip(STEPS).find_map(|(place, (rows, columns))| {
            let (before, after) = self.run(player, place);
            let length = before + 1 + after;
            (length == connect || (length > connect && !self.rules.is_exact())).then(|| {
                let step = (rows * self.rules.width() as isize + columns) as usize;
                Line { first: (cell - before * step) as u16, step: step as u16, length: length as u16 }
            })
        })
    }

    /// The cells just past the ends of the four runs through `cell`: the only ones whose worth it changes.
    pub fn run_ends(&self, player: Seat, cell: usize) -> impl Iterator<Item = usize> {
        let (row, column) = self.row_and_column(cell);
        let (width, height) = (self.rules.width(), self.rules.height());
        self.places(cell).into_iter().zip(STEPS).flat_map(move |(place, (rows, columns))| {
            let (before, after) = self.run(player, place);
            [-1 - before as isize, 1 + after as isize].into_iter().filter_map(move |steps| {
                let row = row.checked_add_signed(rows * steps).filter(|&row| row < height)?;
                Some(row * width + column.checked_add_signed(columns * steps).filter(|&column| column < width)?)
            })
        })
    }

    /// On the four lines through `cell`, the empty cells that `player` needs for a win that lacks one stone, and
    /// for one that lacks two. `full` is a board on which player 0 has every cell.
    #[inline]
    pub fn gaps(&self, full: &Self, player: Seat, cell: usize) -> [[u32; 4]; 2] {
        let (words, connect) = (self.places(cell).map(|(word, _)| word), self.rules.connect());
        let own = words.map(|word| self.words[player][word]);
        let empty = words.map(|word| full.words[0][word] ^ self.words[0][word] ^ self.words[1][word]);
        let is_unflanked = own.map(|own| if self.rules.is_exact() { !(own << 1 | own >> connect) } else { u32::MAX });
        // A bit stands for the stretch of `connect` cells that starts at it.
        let (mut no_gap, mut one_gap, mut two_gaps) = (is_unflanked, [0; 4], [0; 4]);
        for shift in 0..connect {
            for line in 0..4 {
                let (own, empty) = (own[line] >> shift, empty[line] >> shift);
                two_gaps[line] = two_gaps[line] & own | one_gap[line] & empty;
                one_gap[line] = one_gap[line] & own | no_gap[line] & empty;
                no_gap[line] &= own;
            }
        }
        let gaps_of = |starts: [u32; 4]| {
            let stretches = (0..connect)
                .fold([0; 4], |cells, shift| std::array::from_fn(|line| cells[line] | starts[line] << shift));
            std::array::from_fn(|line| stretches[line] & empty[line])
        };
        [gaps_of(one_gap), gaps_of(two_gaps)]
    }

    /// Visits the cells that `lines` marks, as from [`Board::gaps`] for the same `cell`.
    #[inline]
    pub fn each_on_lines(&self, cell: usize, lines: [u32; 4], mut visit: impl FnMut(u16)) {
        if lines == [0; 4] {
            return;
        }
        for ((mut bits, (_, own_bit)), (rows, columns)) in lines.into_iter().zip(self.places(cell)).zip(STEPS) {
            while bits != 0 {
                let steps = bits.trailing_zeros() as isize - own_bit as isize;
                visit((cell as isize + steps * (rows * self.rules.width() as isize + columns)) as u16);
                bits &= bits - 1;
            }
        }
    }

    /// A player's stones with a bit for each cell, on a board of up to 16 cells.
    #[inline]
    pub fn mask(&self, player: Seat) -> u16 {
        (0..self.rules.height()).fold(0, |mask, row| mask | self.words[player][row] << (row * self.rules.width()))
            as u16
    }
}
