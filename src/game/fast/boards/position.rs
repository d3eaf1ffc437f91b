//! Reduces a board to the few facts that `position::assess` decides by, so that they can be the key to its verdict.
//!
//! Those are the number of stones, who has more, whether one floats, and for each player whether they have a line, a
//! stone on top, and one that can have been their last move. Each is a few shifts of a bitboard.
//!
//! A *window* is as many cells in a row as it takes to win. Shifting a player's stones by one step and ANDing them with
//! themselves, once for each further cell of a window, leaves the first cell of each window that they fill. The game
//! ended with the first such window, so the last move must lie in all of them. With three in a row:
//!
//! ```text
//! stones           X X X X .        X X X X X X
//! window starts    1 1 . . .        1 1 1 1 . .
//! in every window  . 1 1 . .        . . . . . .    no stone can have been the last
//! ```

use fearless_simd::Simd;

use super::bitboard::{Bitboard, WORD_CELLS};
use super::cells::{BLANK, BoardCells, CELL_CAPACITY, STONES, ZERO};
use crate::game::Rules;
use crate::game::board::STEPS;

/// Enough words for gomoku's board.
const MEDIUM_WORDS: usize = 4;
const LARGE_WORDS: usize = CELL_CAPACITY / WORD_CELLS;
/// A lead of two stones is as impossible as any greater one.
const MAX_LEAD: i32 = 2;

/// Makes the keys of the boards of one game, with as few words for a bitboard as will do.
pub enum PositionKernel {
    Small(Box<Geometry<1>>),
    Medium(Box<Geometry<MEDIUM_WORDS>>),
    Large(Box<Geometry<LARGE_WORDS>>),
}

impl PositionKernel {
    /// `None` for a board of one column, where a step along a diagonal would be no shift at all.
    pub fn new(rules: Rules) -> Option<Self> {
        if rules.width() == 1 {
            return None;
        }
        Some(match rules.cell_count().div_ceil(WORD_CELLS) {
            1 => Self::Small(Box::new(Geometry::new(rules))),
            2..=MEDIUM_WORDS => Self::Medium(Box::new(Geometry::new(rules))),
            _ => Self::Large(Box::new(Geometry::new(rules))),
        })
    }

    /// A key that only boards with the same number of stones, result and problem share. `None` leaves the board to the
    /// general path.
    #[inline(always)]
    pub fn key<S: Simd>(&self, simd: S, cells: &BoardCells) -> Option<u128> {
        match self {
            Self::Small(geometry) => geometry.key(simd, cells),
            Self::Medium(geometry) => geometry.key(simd, cells),
            Self::Large(geometry) => geometry.key(simd, cells),
        }
    }
}

/// The rules, with the sets of cells that follow from them.
pub struct Geometry<const WORDS: usize> {
    rules: Rules,
    all_cells: Bitboard<WORDS>,
    above_bottom_row: Bitboard<WORDS>,
    directions: [Direction<WORDS>; STEPS.len()],
}

struct Direction<const WORDS: usize> {
    /// The difference between the numbers of two neighbouring cells.
    step: usize,
    /// The cells at which a window can start, and end on the board.
    window_starts: Bitboard<WORDS>,
}

/// What the verdict needs to know of one player's stones.
struct PlayerFacts {
    has_line: bool,
    has_stone_on_top: bool,
    has_last_move: bool,
}

impl<const WORDS: usize> Geometry<WORDS> {
    fn new(rules: Rules) -> Self {
        let (width, cell_count) = (rules.width(), rules.cell_count());
        let direction = |(down, right): (isize, isize)| {
            let steps = rules.connect() as isize - 1;
            let ends_on_board = |cell: usize| {
                let last_row = (cell / width).checked_add_signed(down * steps);
                let last_column = (cell % width).checked_add_signed(right * steps);
                last_row.is_some_and(|row| row < rules.height()) && last_column.is_some_and(|column| column < width)
            };
            let step = (down * width as isize + right) as usize;
            Direction { step, window_starts: Bitboard::of_cells(cell_count, ends_on_board) }
        };
        Self {
            rules,
            all_cells: Bitboard::of_cells(cell_count, |_| true),
            above_bottom_row: Bitboard::of_cells(cell_count - width, |_| true),
            directions: STEPS.map(direction),
        }
    }

    #[inline(always)]
    fn key<S: Simd>(&self, simd: S, cells: &BoardCells) -> Option<u128> {
        let x = Bitboard::of_bytes(simd, cells, STONES[0]) & self.all_cells;
        let o = Bitboard::of_bytes(simd, cells, STONES[1]) & self.all_cells;
        let occupied = x | o;
        // Zeros are sure to be empty cells only if no empty cell is written otherwise.
        let empty = self.all_cells & !occupied;
        let is_read = (empty & !Bitboard::of_bytes(simd, cells, BLANK)).is_empty()
            || (empty & !Bitboard::of_bytes(simd, cells, ZERO)).is_empty();
        if !is_read {
            return None;
        }

        let mut has_floating_stone = false;
        let mut on_top = occupied;
        if self.rules.has_gravity() {
            let width = self.rules.width();
            has_floating_stone = !(occupied & self.above_bottom_row & !(occupied >> width)).is_empty();
            on_top = occupied & !(occupied << width);
        }
        let x_facts = self.player_facts(x, on_top)?;
        let o_facts = self.player_facts(o, on_top)?;
        let lead = (x.count() as i32 - o.count() as i32).clamp(-MAX_LEAD, MAX_LEAD);

        let mut key = occupied.count() << u8::BITS | (lead + MAX_LEAD) as u32;
        key = key << 1 | u32::from(has_floating_stone);
        for PlayerFacts { has_line, has_stone_on_top, has_last_move } in [x_facts, o_facts] {
            for fact in [has_line, has_stone_on_top, has_last_move] {
                key = key << 1 | u32::from(fact);
            }
        }
        Some(key.into())
    }

    /// `None` if the rules are exact and the stones have a line that is too long. Without such a line, exact rules
    /// change nothing.
    #[inline(always)]
    fn player_facts(&self, stones: Bitboard<WORDS>, on_top: Bitboard<WORDS>) -> Option<PlayerFacts> {
        let connect = self.rules.connect();
        let mut has_line = false;
        let mut last_moves = stones & on_top;
        let has_stone_on_top = !last_moves.is_empty();
        for &Direction { step, window_starts } in &self.directions {
            let mut runs = stones;
            for _ in 1..connect {
                runs = stones & (runs >> step);
            }
            let mut filled_windows = runs & window_starts;
            if self.rules.is_exact() && !(filled_windows & (filled_windows >> step)).is_empty() {
                return None;
            }
            while let Some(start) = filled_windows.pop() {
                has_line = true;
                let mut window = Bitboard::EMPTY;
                for index in 0..connect {
                    window.insert(start + index * step);
                }
                last_moves = last_moves & window;
            }
        }
        Some(PlayerFacts { has_line, has_stone_on_top, has_last_move: !last_moves.is_empty() })
    }
}
