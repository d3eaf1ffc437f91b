//! Plays 32 games of tic-tac-toe at once, a game in each byte lane, with no branch.
//!
//! The board has eight lines, so a byte holds a set of them. Each player has the lines touched once
//! and the lines touched twice, and a move wins on those of its lines that were touched twice.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32};

use super::{NO_MOVE, OFF_BOARD, Slot, UNKNOWN_SLOT};
use crate::simd::{self, table, transpose};

/// A fingerprint is `fault << 8 | line << 4 | plies`. From this one up, the game has a problem.
pub const FAULTY: u16 = 0x100;
/// From this one up, the slot held no game.
pub const FOREIGN: u16 = 0x400;
pub const FINGERPRINT_BITS: u32 = 11;
pub const FINGERPRINTS: usize = 1 << FINGERPRINT_BITS;

/// The lines through each cell: rows in bits 0 to 2, columns in 3 to 5, then the two diagonals.
const LINES_THROUGH: [u8; 16] = [0x49, 0x11, 0xA1, 0x0A, 0xD2, 0x22, 0x8C, 0x14, 0x64, 0, 0, 0, 0, 0, 0, 0];
/// The ninth cell does not fit in a byte, and has a mask of its own.
const CELL_BIT: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
/// For the low and the high half of a set of lines: 16 times the number of its lowest, from 1.
const FIRST_OF_LOW: [u8; 16] =
    [0x90, 0x10, 0x20, 0x10, 0x30, 0x10, 0x20, 0x10, 0x40, 0x10, 0x20, 0x10, 0x30, 0x10, 0x20, 0x10];
const FIRST_OF_HIGH: [u8; 16] =
    [0x90, 0x50, 0x60, 0x50, 0x70, 0x50, 0x60, 0x50, 0x80, 0x50, 0x60, 0x50, 0x70, 0x50, 0x60, 0x50];

pub fn plies_of(fingerprint: u16) -> usize {
    usize::from(fingerprint & 15)
}

pub fn is_won(fingerprint: u16) -> bool {
    fingerprint as u8 >> 4 != FIRST_OF_LOW[0] >> 4
}

/// Gives each slot a number that is equal for two games only if their plies, winning line and problem
/// are. Both slices are a multiple of 32 long.
pub fn fingerprint(slots: &[Slot], fingerprints: &mut [u16]) {
    dispatch!(simd::level(), simd => {
        for (slots, fingerprints) in slots.as_chunks().0.iter().zip(fingerprints.as_chunks_mut().0) {
            play(simd, slots, fingerprints);
        }
    });
}

#[inline(always)]
fn play<S: Simd>(simd: S, slots: &[Slot; 32], fingerprints: &mut [u16; 32]) {
    let moves = transpose(simd, slots);
    let zero = u8x32::splat(simd, 0);
    let mut games = Games {
        once: [zero; 2],
        twice: [zero; 2],
        taken: zero,
        ninth_taken: zero,
        won: zero,
        plies: zero,
        stopped: zero,
        refused: zero,
    };
    // Written out, so that the compiler drops the steps that cannot matter in the first plies.
    games.play(simd, 0, moves[0]);
    games.play(simd, 1, moves[1]);
    games.play(simd, 0, moves[2]);
    games.play(simd, 1, moves[3]);
    games.play(simd, 0, moves[4]);
    games.play(simd, 1, moves[5]);
    games.play(simd, 0, moves[6]);
    games.play(simd, 1, moves[7]);
    games.play(simd, 0, moves[8]);
    let refused = games.refused | (moves[9] & !games.stopped);

    let is_over = games.won.simd_ne(0) | games.plies.simd_eq(9);
    let kind = refused.simd_eq(OFF_BOARD).select(u8x32::splat(simd, 2), u8x32::splat(simd, 1));
    let fault = refused.simd_eq(NO_MOVE).select(zero, is_over.select(u8x32::splat(simd, 3), kind));
    let fault = moves[0].simd_eq(UNKNOWN_SLOT[0]).select(u8x32::splat(simd, 4), fault);
    let low = table(simd, &FIRST_OF_LOW).swizzle_dyn_within_blocks(games.won & 15);
    let line = low.min(table(simd, &FIRST_OF_HIGH).swizzle_dyn_within_blocks(games.won >> 4));
    let ((fault_low, fault_high), (rest_low, rest_high)) = (fault.widen(), (line | games.plies).widen());
    ((fault_low << 8) | rest_low).store_slice(&mut fingerprints[..16]);
    ((fault_high << 8) | rest_high).store_slice(&mut fingerprints[16..]);
}

struct Games<S: Simd> {
    once: [u8x32<S>; 2],
    twice: [u8x32<S>; 2],
    taken: u8x32<S>,
    ninth_taken: u8x32<S>,
    /// The lines that the last legal move completed.
    won: u8x32<S>,
    plies: u8x32<S>,
    /// All ones from the first move that could not be played, which is kept in `refused`.
    stopped: u8x32<S>,
    refused: u8x32<S>,
}

impl<S: Simd> Games<S> {
    #[inline(always)]
    fn play(&mut self, simd: S, player: usize, cells: u8x32<S>) {
        let lines = table(simd, &LINES_THROUGH).swizzle_dyn_within_blocks(cells);
        let bit = table(simd, &CELL_BIT).swizzle_dyn_within_blocks(cells);
        let is_ninth = cells.simd_eq(8).to_vector().cast_unsigned();
        let obstacles = (self.taken & bit) | (self.ninth_taken & is_ninth) | self.won;
        let is_legal = (obstacles.simd_eq(0) & lines.simd_ne(0)).to_vector().cast_unsigned();
        self.refused |= cells & !is_legal & !self.stopped;
        self.stopped |= !is_legal;
        self.plies -= !self.stopped;
        self.won |= self.twice[player] & lines & !self.stopped;
        self.twice[player] |= self.once[player] & lines;
        self.once[player] |= lines;
        self.taken |= bit;
        self.ninth_taken |= is_ninth;
    }
}
