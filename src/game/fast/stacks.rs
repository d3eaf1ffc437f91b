//! A board with gravity in one word, as for Connect Four. Each column has a spare bit on top, so no line
//! wraps round, and adding a column's lowest bit to the stones gives the cell where the next one lands.
//!
//! ```text
//! 6 13 20 27 34 41 48    spare
//! 5 12 19 26 33 40 47
//! ...
//! 0  7 14 21 28 35 42
//! ```

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::ending::{Asked, Ending, line_number};
use super::template::Played;
use crate::game::Rules;

/// The plies of the longest game, and the two vectors that a review reads beyond them.
const HISTORY: usize = 64 + 16;
const LONGEST_LINE: usize = 8;

type History = [u64; HISTORY];

pub struct Stacks {
    connect: usize,
    /// The shift to the next cell of a row, a column, a diagonal and an antidiagonal.
    steps: [u64; 4],
    bottoms: u64,
    board: u64,
    bit_of_column: [u64; 64],
    bit_of_cell: [u64; 64],
    /// For a review: the stones of both players before each move, and those of the one to move.
    stones: History,
    own: History,
}

impl Stacks {
    pub fn new(rules: Rules) -> Option<Self> {
        let (width, height) = (rules.width(), rules.height());
        if !rules.has_gravity() || rules.is_exact() || width * (height + 1) > 64 || rules.connect() > LONGEST_LINE {
            return None;
        }
        let bit_of_column = std::array::from_fn(|column| if column < width { 1 << (column * (height + 1)) } else { 0 });
        let bit_of = |cell: usize| bit_of_column[cell % width] << (height - 1 - cell / width);
        let bottoms: u64 = bit_of_column.iter().sum();
        Some(Self {
            connect: rules.connect(),
            steps: [height + 1, 1, height, height + 2].map(|step| step as u64),
            bottoms,
            board: bottoms * ((1 << height) - 1),
            bit_of_column,
            bit_of_cell: std::array::from_fn(|cell| if cell < rules.cells() { bit_of(cell) } else { 0 }),
            stones: [0; HISTORY],
            own: [0; HISTORY],
        })
    }

    /// Gives each game its ending, or `None` if it is not legal.
    #[inline(always)]
    pub fn play_all<S: Simd>(&mut self, simd: S, games: &[Played], asked: Asked, endings: &mut [Option<Ending>]) {
        // As constants, these unroll the loops of the usual game.
        let games = games.iter().zip(endings);
        if self.connect == 4 && !asked.misses && !asked.line {
            for (played, ending) in games {
                *ending = self.play(simd, played, Asked { line: false, misses: false }, 4);
            }
        } else if self.connect == 4 {
            for (played, ending) in games {
                *ending = self.play(simd, played, asked, 4);
            }
        } else {
            for (played, ending) in games {
                *ending = self.play(simd, played, asked, self.connect);
            }
        }
    }

    #[inline(always)]
    fn play<S: Simd>(&mut self, simd: S, played: &Played, asked: Asked, connect: usize) -> Option<Ending> {
        let moves = Some(played.moves()).filter(|moves| (1..64).contains(&moves.len()))?;
        // A move that cannot be played leaves a bit outside the board.
        let (columns, cells, bottoms) = (&self.bit_of_column, &self.bit_of_cell, self.bottoms);
        let in_column = |stones: u64, column: usize| stones.wrapping_add(columns[column]);
        let on_cell = |stones: u64, cell: usize| match cells[cell] & stones.wrapping_add(bottoms) {
            0 => u64::MAX,
            bit => bit,
        };
        let history = asked.misses.then_some((&mut self.stones, &mut self.own));
        let [stones, own, before] =
            if played.are_cells { drop_all(moves, on_cell, history) } else { drop_all(moves, in_column, history) };
        let (mut earlier_lines, mut lines) = (0, [0; 4]);
        for (line, step) in lines.iter_mut().zip(self.steps) {
            earlier_lines |= line_starts(before, step, connect) | line_starts(own, step, connect);
            *line = line_starts(own ^ stones, step, connect);
        }
        if earlier_lines | (stones & !self.board) != 0 {
            return None;
        }
        let mut ending = Ending { is_won: lines[0] | lines[1] | lines[2] | lines[3] != 0, ..Ending::default() };
        if asked.line {
            let first = (0..4).rev().fold(0, |later, way| std::hint::select_unpredictable(lines[way] != 0, way, later));
            ending.line =
                line_number(first, lines[first].trailing_zeros() as usize, lines[first].count_ones() as usize);
        }
        if asked.misses {
            (self.stones[moves.len()], self.own[moves.len()]) = (stones, own);
            ending.misses = self.review(simd, moves.len(), connect);
        }
        Some(ending)
    }

    /// Looks at eight plies at once.
    #[inline(always)]
    fn review<S: Simd>(&mut self, simd: S, plies: usize, connect: usize) -> u32 {
        for at in (0..=plies).step_by(8) {
            let own = u64x8::from_slice(simd, &self.own[at..at + 8]);
            let mut winning = u64x8::splat(simd, 0);
            for step in self.steps {
                winning |= winning_cells(simd, own, step as u32, connect);
            }
            winning.store_slice(&mut self.own[at..at + 8]);
        }
        // A bit for each ply.
        let (mut missed_wins, mut missed_blocks) = (0, 0);
        for at in (0..plies).step_by(8) {
            let stones = u64x8::from_slice(simd, &self.stones[at..at + 8]);
            let stone = u64x8::from_slice(simd, &self.stones[at + 1..at + 9]) ^ stones;
            let playable = (stones + self.bottoms) & self.board;
            let wins = u64x8::from_slice(simd, &self.own[at..at + 8]) & playable;
            // The opponent's stones are those of the next ply's mover.
            let threats = u64x8::from_slice(simd, &self.own[at + 1..at + 9]) & playable;
            missed_wins |= (wins.simd_ne(0) & (wins & stone).simd_eq(0)).to_bitmask() << at;
            missed_blocks |= (wins.simd_eq(0) & threats.simd_ne(0) & (threats & stone).simd_eq(0)).to_bitmask() << at;
        }
        const PLIES_OF_A: u64 = 0x5555_5555_5555_5555;
        let count = |misses: u64| (misses & ((1 << plies) - 1)).count_ones() as u8;
        let by_player = [
            missed_wins & PLIES_OF_A,
            missed_wins & !PLIES_OF_A,
            missed_blocks & PLIES_OF_A,
            missed_blocks & !PLIES_OF_A,
        ];
        u32::from_le_bytes([count(by_player[0]), count(by_player[1]), count(by_player[2]), count(by_player[3])])
    }
}

/// Returns all the stones, those of the player to move, and those that the other had before the last move.
#[inline(always)]
fn drop_all(
    moves: &[u16],
    landing: impl Fn(u64, usize) -> u64,
    mut history: Option<(&mut History, &mut History)>,
) -> [u64; 3] {
    let (mut stones, mut own, mut before) = (0, 0, 0);
    for (ply, &choice) in moves.iter().enumerate() {
        if let Some((all_stones, own_stones)) = &mut history {
            (all_stones[ply % 64], own_stones[ply % 64]) = (stones, own);
        }
        (before, own) = (own, own ^ stones);
        stones |= landing(stones, usize::from(choice) % 64);
    }
    [stones, own, before]
}

/// The lowest cell of each `connect` stones in a row.
#[inline(always)]
fn line_starts(stones: u64, step: u64, connect: usize) -> u64 {
    match connect {
        4 => {
            let pairs = stones & stones >> step;
            pairs & pairs >> (2 * step)
        }
        _ => (1..connect).fold(stones, |run, _| run & run >> step),
    }
}

/// The cells that would complete a line: those with some stones in a row on one side, and the rest on the other.
#[inline(always)]
fn winning_cells<S: Simd>(simd: S, stones: u64x8<S>, step: u32, connect: usize) -> u64x8<S> {
    // `below[count]` has the cells with that many stones in a row below them.
    let mut below = [u64x8::splat(simd, u64::MAX); LONGEST_LINE];
    for count in 1..connect {
        below[count] = (below[count - 1] & stones) << step;
    }
    let (mut above, mut winning) = (below[0], below[connect - 1]);
    for count in 1..connect {
        above = (above & stones) >> step;
        winning |= above & below[connect - 1 - count];
    }
    winning
}
