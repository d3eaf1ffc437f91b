//! A position as two bitboards, and what can be told of it without a search.
//!
//! Adding the bottom row to the occupied cells carries through each column's stones, and leaves one bit on top of
//! them. Those bits are the playable cells. With the mover's stones added they are also a key that no other position
//! has, since each marks where its column ends. With X to move:
//!
//! ```text
//!   position    mine     occupied    occupied + bottom    key
//!    . . .      0 0 0     0 0 0           0 1 0          0 1 0
//!    . O .      0 0 0     0 1 0           1 0 1          1 0 1
//!    O X X      0 1 1     1 1 1           0 0 0          0 1 1
//! ```

use super::bitboard::{COLUMN_BITS, FULL_BOTTOM_ROW, MAX_COLUMNS, MAX_ROWS, winning_cells};

/// The stones on a board, as the player to move sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// The stones of the player to move.
    pub mine: u64,
    /// The stones of both players.
    pub occupied: u64,
}

impl Position {
    /// The stones of the player who moved last.
    #[inline(always)]
    pub fn theirs(self) -> u64 {
        self.mine ^ self.occupied
    }

    pub fn plies(self) -> usize {
        self.occupied.count_ones() as usize
    }

    /// The position, as the opponent sees it, after the mover has played the one cell of `stone`.
    #[inline(always)]
    pub fn after(self, stone: u64) -> Self {
        Self { mine: self.theirs(), occupied: self.occupied | stone }
    }
}

/// The size of a board, as the sets of cells that depend on it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct BoardShape {
    pub width: usize,
    /// The bottom row.
    pub bottom: u64,
    /// The whole board.
    pub cells: u64,
    /// The top row, and every second one below it. A player who answers each move on top of it gets these:
    /// see `follow_up`.
    pub follower_rows: u64,
}

impl BoardShape {
    pub const STANDARD: Self = Self::new(7, 6);

    pub const fn new(width: usize, height: usize) -> Self {
        let bottom = FULL_BOTTOM_ROW >> (COLUMN_BITS * (MAX_COLUMNS - width) as u32);
        // Multiplying by the bottom row copies a pattern into every column.
        let whole_column = (1 << height) - 1;
        let every_second_cell = 0b101_0101 >> (MAX_ROWS - height);
        Self { width, bottom, cells: bottom * whole_column, follower_rows: bottom * every_second_cell }
    }

    /// How far a word must be shifted, after its bytes are swapped, to start at the first column again.
    #[inline(always)]
    pub fn mirror_shift(&self) -> u32 {
        COLUMN_BITS * (MAX_COLUMNS - self.width) as u32
    }

    /// The lowest empty cell of each column that is not full.
    #[inline(always)]
    pub fn playable(&self, position: Position) -> u64 {
        (position.occupied + self.bottom) & self.cells
    }

    pub fn empty_count(&self, position: Position) -> i32 {
        (self.cells & !position.occupied).count_ones() as i32
    }

    /// The moves that win at once.
    pub fn winning_moves(&self, position: Position) -> u64 {
        winning_cells(position.mine) & self.playable(position)
    }

    /// The threats of the player who moved last.
    pub fn opponent_threats(&self, position: Position) -> u64 {
        winning_cells(position.theirs()) & self.cells & !position.occupied
    }

    /// The moves after which the opponent cannot win at once.
    pub fn safe_moves(&self, position: Position) -> u64 {
        let playable = self.playable(position);
        let threats = self.opponent_threats(position);
        let to_block = playable & threats;
        let moves = if to_block == 0 {
            playable
        } else if to_block.is_power_of_two() {
            to_block
        } else {
            // Two threats cannot both be blocked.
            0
        };
        let below_threats = threats >> 1;
        moves & !below_threats
    }

    /// The score of a game that ends within two plies, or `None` if the position is open.
    pub fn immediate_score(&self, position: Position) -> Option<i32> {
        let empty_count = self.empty_count(position);
        if self.winning_moves(position) != 0 {
            Some((empty_count + 1) / 2)
        } else if self.safe_moves(position) == 0 {
            Some(-(empty_count / 2))
        } else if empty_count <= 2 {
            Some(0)
        } else {
            None
        }
    }

    /// A number that only this position and its mirror image have.
    #[inline(always)]
    pub fn key(&self, position: Position) -> u64 {
        let key = position.mine | (position.occupied + self.bottom);
        key.min(key.swap_bytes() >> self.mirror_shift())
    }
}
