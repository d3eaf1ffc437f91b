//! How a legal game ended, as far as the bitboard kernels can tell.

/// A winning line, as a number that differs from line to line. It is only ever compared.
pub type LineNumber = u32;

// The fields of a `LineNumber`, from the highest down.
const DIRECTION_BITS: u32 = 2;
const LENGTH_BITS: u32 = 6;
const CELL_BITS: u32 = 10;

/// How many bits a [`LineNumber`] takes.
pub const LINE_BITS: u32 = DIRECTION_BITS + LENGTH_BITS + CELL_BITS;

/// Numbers a line. `direction` counts from 0 in the order row, column, diagonal, antidiagonal. That is the order in
/// which a replay looks for a line, so both choose the same one if a move makes two.
#[inline(always)]
pub fn line_number(direction: usize, first_cell: usize, length: usize) -> LineNumber {
    ((direction << LENGTH_BITS | length) << CELL_BITS | first_cell) as u32
}

/// How a legal game ended.
#[derive(Clone, Copy, Default)]
pub struct Ending {
    /// Whether the last move made a line.
    pub is_won: bool,
    /// The winning line. It is 0 unless it was asked for, and the same for all games that nobody won.
    pub line: LineNumber,
    /// The missed wins of A and of B, and the missed blocks of A and of B. They are 0 unless they were asked for.
    pub miss_counts: [u8; 4],
    /// With gravity, also a bit for each ply, from 0, that missed a win, and for each that missed a block.
    pub missed_wins: u64,
    pub missed_blocks: u64,
}

/// Which parts of an [`Ending`] are wanted, beyond who won.
#[derive(Clone, Copy)]
pub struct EndingRequest {
    pub line: bool,
    pub misses: bool,
}
