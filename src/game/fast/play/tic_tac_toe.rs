//! Plays 32 games of tic-tac-toe at once, with no branch.
//!
//! A vector has 32 bytes, and each game gets one of them: its lane. The games are transposed so that one vector holds
//! all the first moves, the next all the second moves, and so on. Nine steps then play every game to its end.
//!
//! A whole board does not fit in a byte, but it is not needed. The board has eight lines, so a byte holds a set of
//! lines: the rows are bits 0 to 2, the columns bits 3 to 5, the diagonal bit 6 and the antidiagonal bit 7. One shuffle
//! looks up the lines through each game's cell. Each player has a set of the lines that they have touched once, and
//! one of those touched twice. A move wins on those of its lines that were already touched twice.
//!
//! Here A plays the cells 0, 4 and 8, which are the diagonal:
//!
//! ```text
//!           cell   its lines   once       twice      won
//! 0 1 2     0      01001001    01001001   00000000   00000000
//! 3 4 5     4      11010010    11011011   01000000   00000000
//! 6 7 8     8      01100100    11111111   01000000   01000000
//! ```
//!
//! A lane stops at the first byte that it cannot play, and remembers that byte. In a legal game it is `NO_MOVE`. Any
//! other byte is a fault.
//!
//! The result is a fingerprint of three hexadecimal digits: the fault, the winning line and the number of legal
//! plies. Lines count from 1, and 9 is no line. The game above has no fault and is won on line 7 after five plies, so
//! its fingerprint is `0x075`.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32};

use crate::game::fast::packed_game::{NO_MOVE, OFF_BOARD, PackedGame, UNREAD};
use crate::simd::{self, table, transpose};

/// The games that one vector plays.
const LANES: usize = 32;
const CELLS: u8 = 9;
const LAST_CELL: u8 = CELLS - 1;
const PLAYER_A: usize = 0;
const PLAYER_B: usize = 1;

// The faults, which are a fingerprint's highest digit. A legal game has 0.
const FAULT_OCCUPIED: u8 = 1;
const FAULT_OFF_BOARD: u8 = 2;
const FAULT_AFTER_END: u8 = 3;
const FAULT_UNREAD: u8 = 4;
const FAULT_SHIFT: u32 = 8;

/// From this fingerprint up, a game is not known to be legal.
pub const MIN_FAULTY_FINGERPRINT: u16 = (FAULT_OCCUPIED as u16) << FAULT_SHIFT;
/// From this fingerprint up, no kernel could read the game.
pub const MIN_UNREAD_FINGERPRINT: u16 = (FAULT_UNREAD as u16) << FAULT_SHIFT;
/// How many bits a fingerprint takes.
pub const FINGERPRINT_BITS: u32 = 11;

/// The set of lines through each cell. A byte that is no cell has none.
const LINES_THROUGH: [u8; 16] = [0x49, 0x11, 0xA1, 0x0A, 0xD2, 0x22, 0x8C, 0x14, 0x64, 0, 0, 0, 0, 0, 0, 0];
/// The bit of each cell in a set of cells. The ninth does not fit in the byte, and is kept apart.
const CELL_BIT: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];

/// A fingerprint's middle digit when nobody has won. It is above every line, so a minimum prefers a line to it.
const NO_LINE: u8 = 0x90;
/// For the low four bits of a set of lines: the first line among them, as a fingerprint's middle digit.
const FIRST_OF_LOW_LINES: [u8; 16] =
    [NO_LINE, 0x10, 0x20, 0x10, 0x30, 0x10, 0x20, 0x10, 0x40, 0x10, 0x20, 0x10, 0x30, 0x10, 0x20, 0x10];
/// For the high four bits of a set of lines: the first line among them, as a fingerprint's middle digit.
const FIRST_OF_HIGH_LINES: [u8; 16] =
    [NO_LINE, 0x50, 0x60, 0x50, 0x70, 0x50, 0x60, 0x50, 0x80, 0x50, 0x60, 0x50, 0x70, 0x50, 0x60, 0x50];

/// The number of legal plies in a game with this fingerprint.
pub fn plies_of(fingerprint: u16) -> usize {
    usize::from(fingerprint & 0xF)
}

/// Whether a game with this fingerprint has a winning line.
pub fn is_won(fingerprint: u16) -> bool {
    fingerprint as u8 >> 4 != NO_LINE >> 4
}

/// Gives each game its fingerprint. Two games have the same one only if they have the same number of plies, winning
/// line and fault. The length of both slices must be a multiple of 32.
pub fn fingerprint_games(games: &[PackedGame], fingerprints: &mut [u16]) {
    dispatch!(simd::level(), simd => {
        for (games, fingerprints) in games.as_chunks().0.iter().zip(fingerprints.as_chunks_mut().0) {
            play_together(simd, games, fingerprints);
        }
    });
}

#[inline(always)]
fn play_together<S: Simd>(simd: S, games: &[PackedGame; LANES], fingerprints: &mut [u16; LANES]) {
    let moves = transpose(simd, games);
    let mut lanes = GameLanes::new(simd);
    // The plies are written out, so that the compiler drops the steps that cannot matter in the first ones.
    lanes.play(simd, PLAYER_A, moves[0]);
    lanes.play(simd, PLAYER_B, moves[1]);
    lanes.play(simd, PLAYER_A, moves[2]);
    lanes.play(simd, PLAYER_B, moves[3]);
    lanes.play(simd, PLAYER_A, moves[4]);
    lanes.play(simd, PLAYER_B, moves[5]);
    lanes.play(simd, PLAYER_A, moves[6]);
    lanes.play(simd, PLAYER_B, moves[7]);
    lanes.play(simd, PLAYER_A, moves[8]);
    // The board is full in a lane that has not stopped yet.
    lanes.refused |= moves[9] & !lanes.stopped;

    let is_unread = moves[0].simd_eq(UNREAD);
    let faults = is_unread.select(u8x32::splat(simd, FAULT_UNREAD), lanes.faults(simd));
    let low_bytes = lanes.first_winning_lines(simd) | lanes.plies;
    // Widening the bytes to 16 bits takes two vectors.
    let (first_faults, last_faults) = faults.widen();
    let (first_low_bytes, last_low_bytes) = low_bytes.widen();
    ((first_faults << FAULT_SHIFT) | first_low_bytes).store_slice(&mut fingerprints[..LANES / 2]);
    ((last_faults << FAULT_SHIFT) | last_low_bytes).store_slice(&mut fingerprints[LANES / 2..]);
}

/// The state of 32 games, each in one byte of every vector. A flag is a byte of all ones or all zeros.
struct GameLanes<S: Simd> {
    /// For each player, the lines on which they have at least one stone.
    touched_once: [u8x32<S>; 2],
    /// For each player, the lines on which they have at least two.
    touched_twice: [u8x32<S>; 2],
    /// Which of the first eight cells have a stone.
    taken: u8x32<S>,
    /// A flag for a stone on the ninth cell.
    last_cell_taken: u8x32<S>,
    /// The lines that the last legal move completed.
    won: u8x32<S>,
    /// The number of legal moves.
    plies: u8x32<S>,
    /// A flag that is set from the first byte that could not be played.
    stopped: u8x32<S>,
    /// That byte, or 0 until there is one.
    refused: u8x32<S>,
}

impl<S: Simd> GameLanes<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        let zero = u8x32::splat(simd, 0);
        Self {
            touched_once: [zero; 2],
            touched_twice: [zero; 2],
            taken: zero,
            last_cell_taken: zero,
            won: zero,
            plies: zero,
            stopped: zero,
            refused: zero,
        }
    }

    /// Plays one move in every game.
    #[inline(always)]
    fn play(&mut self, simd: S, player: usize, cells: u8x32<S>) {
        let lines = table(simd, &LINES_THROUGH).swizzle_dyn_within_blocks(cells);
        let bit = table(simd, &CELL_BIT).swizzle_dyn_within_blocks(cells);
        let is_last_cell = cells.simd_eq(LAST_CELL).to_vector().cast_unsigned();
        let obstacles = (self.taken & bit) | (self.last_cell_taken & is_last_cell) | self.won;
        let is_legal = (obstacles.simd_eq(0) & lines.simd_ne(0)).to_vector().cast_unsigned();

        self.refused |= cells & !is_legal & !self.stopped;
        self.stopped |= !is_legal;
        // All ones is -1, so this adds 1 in each lane that goes on.
        self.plies -= !self.stopped;
        self.won |= self.touched_twice[player] & lines & !self.stopped;

        // These need no mask, because nothing that they hold can change the result of a lane that has stopped.
        self.touched_twice[player] |= self.touched_once[player] & lines;
        self.touched_once[player] |= lines;
        self.taken |= bit;
        self.last_cell_taken |= is_last_cell;
    }

    /// Why each lane refused the byte at which it stopped, or 0 if its moves had simply run out.
    #[inline(always)]
    fn faults(&self, simd: S) -> u8x32<S> {
        let is_over = self.won.simd_ne(0) | self.plies.simd_eq(CELLS);
        let is_off_board = self.refused.simd_eq(OFF_BOARD);
        let bad_cell = is_off_board.select(u8x32::splat(simd, FAULT_OFF_BOARD), u8x32::splat(simd, FAULT_OCCUPIED));
        let fault = is_over.select(u8x32::splat(simd, FAULT_AFTER_END), bad_cell);
        self.refused.simd_eq(NO_MOVE).select(u8x32::splat(simd, 0), fault)
    }

    /// The first winning line of each game, as a fingerprint's middle digit. A shuffle looks up only four bits, so the
    /// two halves of the set are looked up separately.
    #[inline(always)]
    fn first_winning_lines(&self, simd: S) -> u8x32<S> {
        let of_low = table(simd, &FIRST_OF_LOW_LINES).swizzle_dyn_within_blocks(self.won & 0xF);
        let of_high = table(simd, &FIRST_OF_HIGH_LINES).swizzle_dyn_within_blocks(self.won >> 4);
        of_low.min(of_high)
    }
}
