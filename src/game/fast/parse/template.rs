//! Reads the moves of a game on any board, by comparing its text with that of a longer game from the same log.
//!
//! The longer game is the example. Its coordinates are the bytes that say where a move went, and all its other bytes
//! are the same in every game. Its body runs up to its last coordinate, and its tail is the rest.
//!
//! ```text
//! example       [{"row": 2, "col": 0}, {"row": 1, "col": 1}, {"row": 0, "col": 2}]
//! coordinates            ^         ^            ^         ^            ^         ^
//! a game        [{"row": 0, "col": 0}, {"row": 2, "col": 1}]
//! ```
//!
//! A game fits if it is like the example's body up to the end of some move, and then has the example's tail, which here
//! is `}]`. So its length alone gives the number of its moves.
//!
//! Each byte of the template has a lowest value and a range. For fixed text the range is 0. Subtracting the lowest
//! values from 64 bytes of the game gives their offsets, and one compare with the ranges checks them all. The offsets
//! of the coordinates are then moved together, and a formula turns them into moves. For the game above, on a board of
//! 3x3:
//!
//! ```text
//! offsets of the coordinates       0 0   2 1
//! move = 3 * first + 1 * second    0     7
//! ```
//!
//! If a number can have several digits, all this is done on [tokens](super::tokens) instead of bytes. The code calls
//! both tokens. [`super::inference`] finds the coordinates and the formula.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64, u16x32};

use super::tokens::{LOOKBEHIND, MAX_LIST_BYTES, Token, TokenBuffer};
use crate::game::fast::game_moves::{GameMoves, MAX_MOVES};
use crate::simd::{load_64, low_bits};

/// A game is checked in blocks of this many tokens, which is one vector.
const BLOCK_TOKENS: usize = 64;
/// The tail is checked as one block.
pub const MAX_TAIL_TOKENS: usize = BLOCK_TOKENS;
/// A move is one number, or a row and a column.
pub const MAX_COORDINATES_PER_MOVE: usize = 2;
/// Whole vectors are stored and loaded, so they reach past a game's last coordinate.
const OFFSETS_CAPACITY: usize = MAX_COORDINATES_PER_MOVE * MAX_MOVES + 2 * BLOCK_TOKENS;

/// One of the one or two tokens that make up a move: the values that it may have, and what they are worth.
#[derive(Clone, Copy)]
pub struct Coordinate {
    pub lowest: u8,
    pub highest: u8,
    /// What a step up adds to the move. It wraps round to be negative, as for rows that count from the bottom.
    pub weight: u16,
}

/// How coordinates make a move: it is `origin` plus each coordinate's offset from its lowest, times its weight.
#[derive(Clone)]
pub struct MoveFormula {
    pub coordinates: Vec<Coordinate>,
    /// The move whose coordinates are all at their lowest.
    pub origin: u16,
    /// Whether the moves are cells even under gravity.
    pub gives_cells: bool,
    /// Whether a number can have several digits, so that the text must be tokenised.
    pub has_long_numbers: bool,
}

impl MoveFormula {
    /// Stores the moves that the `offsets` of 64 coordinates make. The game has `before` coordinates before these.
    #[inline(always)]
    fn store_moves<S: Simd>(&self, offsets: u8x64<S>, before: usize, game: &mut GameMoves) {
        if let [first, second] = self.coordinates[..] {
            // The two bytes of each move are read as one 16-bit number.
            let pairs: u16x32<S> = offsets.bitcast();
            let [low, high] = if cfg!(target_endian = "little") { [first, second] } else { [second, first] };
            let moves = (pairs & 0xFF) * low.weight + (pairs >> 8) * high.weight + self.origin;
            moves.store_slice(&mut game.moves[before / 2..before / 2 + 32]);
        } else {
            let (first_half, second_half) = offsets.widen();
            let weight = self.coordinates[0].weight;
            (first_half * weight + self.origin).store_slice(&mut game.moves[before..before + 32]);
            (second_half * weight + self.origin).store_slice(&mut game.moves[before + 32..before + 64]);
        }
    }
}

/// A token of the example, and the coordinate that it is, if any.
#[derive(Clone, Copy)]
struct ExampleToken {
    token: Token,
    coordinate: Option<Coordinate>,
}

/// The tokens of a game that is being read. Both slices go on for at least a block after the game's end.
#[derive(Clone, Copy)]
struct GameTokens<'a> {
    values: &'a [u8],
    /// `None` if the tokens are simply the bytes of the text.
    kinds: Option<&'a [u8]>,
}

/// What 64 tokens of a game must be like. A token fits if it is from `lowest` to `lowest + range`.
#[derive(Clone)]
#[repr(align(64))]
struct TemplateBlock {
    lowest: [u8; BLOCK_TOKENS],
    range: [u8; BLOCK_TOKENS],
    /// As in [`TokenBuffer::kinds`].
    kinds: [u8; BLOCK_TOKENS],
    /// 1 for a coordinate, and 0 for fixed text.
    is_coordinate: [u8; BLOCK_TOKENS],
}

impl TemplateBlock {
    fn new(tokens: &[ExampleToken]) -> Self {
        let mut block = Self {
            lowest: [0; BLOCK_TOKENS],
            range: [0; BLOCK_TOKENS],
            kinds: [0; BLOCK_TOKENS],
            is_coordinate: [0; BLOCK_TOKENS],
        };
        for (at, &ExampleToken { token, coordinate }) in tokens.iter().enumerate() {
            if token.is_number {
                block.kinds[at] = u8::MAX;
            }
            if let Some(coordinate) = coordinate {
                block.lowest[at] = coordinate.lowest;
                block.range[at] = coordinate.highest - coordinate.lowest;
                block.is_coordinate[at] = 1;
            } else {
                block.lowest[at] = token.value;
            }
        }
        block
    }

    /// How far each token from `at` on is above its lowest. One that is below it wraps round to a high offset.
    #[inline(always)]
    fn offsets<S: Simd>(&self, simd: S, tokens: GameTokens, at: usize) -> u8x64<S> {
        load_64(simd, tokens.values, at) - load_64(simd, &self.lowest, 0)
    }

    #[inline(always)]
    fn coordinates<S: Simd>(&self, simd: S) -> mask8x64<S> {
        load_64(simd, &self.is_coordinate, 0).simd_ne(0)
    }

    /// How many tokens from `at` on fit, before the first that does not.
    #[inline(always)]
    fn count_fitting<S: Simd>(&self, simd: S, tokens: GameTokens, at: usize) -> usize {
        let mut fits = self.offsets(simd, tokens, at).simd_le(load_64(simd, &self.range, 0));
        if let Some(kinds) = tokens.kinds {
            fits &= load_64(simd, kinds, at).simd_eq(load_64(simd, &self.kinds, 0));
        }
        fits.to_bitmask().trailing_ones() as usize
    }
}

/// The buffers in which one thread reads games.
pub struct TemplateScratch {
    tokens: TokenBuffer,
    /// The offsets of all the coordinates of a game that is longer than a block.
    offsets: [u8; OFFSETS_CAPACITY],
}

impl Default for TemplateScratch {
    fn default() -> Self {
        Self { tokens: TokenBuffer::default(), offsets: [0; OFFSETS_CAPACITY] }
    }
}

/// Reads the games that are written like one example, and are no longer than it.
pub struct ListTemplate {
    formula: MoveFormula,
    body: Vec<TemplateBlock>,
    tail: TemplateBlock,
    tail_length: usize,
    /// The number of moves in a game, by the length of its body. It is 0 for a length that no game may have.
    move_counts: Vec<u16>,
    /// Whether the body has no fixed text, as in `4453`, so that its offsets need not be moved together.
    is_all_coordinates: bool,
}

impl ListTemplate {
    /// `positions` has the index in `example` of each coordinate of each move. A game is read only if its number of
    /// moves is among `allowed_counts`.
    pub fn new(example: &[Token], positions: &[usize], formula: MoveFormula, allowed_counts: &[usize]) -> Self {
        let mut tokens: Vec<_> = example.iter().map(|&token| ExampleToken { token, coordinate: None }).collect();
        for (&at, &coordinate) in positions.iter().zip(formula.coordinates.iter().cycle()) {
            tokens[at].coordinate = Some(coordinate);
        }
        let (body, tail) = tokens.split_at(positions[positions.len() - 1] + 1);
        let mut move_counts = vec![0; body.len() + 1];
        for &count in allowed_counts {
            let last_coordinate = positions[count * formula.coordinates.len() - 1];
            move_counts[last_coordinate + 1] = count as u16;
        }
        Self {
            formula,
            body: body.chunks(BLOCK_TOKENS).map(TemplateBlock::new).collect(),
            tail: TemplateBlock::new(tail),
            tail_length: tail.len(),
            move_counts,
            is_all_coordinates: body.len() == positions.len(),
        }
    }

    pub fn has_long_numbers(&self) -> bool {
        self.formula.has_long_numbers
    }

    /// Reads `bytes[list]` into `game`. If it does not fit, this returns false and may leave anything in `game`.
    ///
    /// The list must be a whole field or line, with 128 bytes after it. `LONG_NUMBERS` must be what
    /// [`Self::has_long_numbers`] says. It is a constant so that each case is compiled without the other's work.
    #[inline(always)]
    pub fn read<S: Simd, const LONG_NUMBERS: bool>(
        &self,
        simd: S,
        bytes: &[u8],
        list: Range<usize>,
        scratch: &mut TemplateScratch,
        game: &mut GameMoves,
    ) -> bool {
        let (tokens, length) = if LONG_NUMBERS {
            if list.start < LOOKBEHIND || list.len() > MAX_LIST_BYTES {
                return false;
            }
            let length = scratch.tokens.tokenise(simd, bytes, list);
            (GameTokens { values: &scratch.tokens.values, kinds: Some(&scratch.tokens.kinds) }, length)
        } else {
            (GameTokens { values: &bytes[list.start..], kinds: None }, list.len())
        };
        // For a list that is shorter than the tail, this wraps round to a length that no game has.
        let body_length = length.wrapping_sub(self.tail_length);
        let Some(&move_count @ 1..) = self.move_counts.get(body_length) else { return false };
        let tail_fits = self.tail_length == 0 || self.tail.count_fitting(simd, tokens, body_length) >= self.tail_length;
        game.count = move_count.into();
        game.are_cells = self.formula.gives_cells;
        // Nearly every game fits, so the body is read without a branch on whether the tail did.
        if body_length <= BLOCK_TOKENS {
            tail_fits & self.read_short_body(simd, tokens, body_length, game)
        } else {
            tail_fits & self.read_long_body(simd, tokens, body_length, &mut scratch.offsets, game)
        }
    }

    /// Reads a body of one block, and returns whether it fits.
    #[inline(always)]
    fn read_short_body<S: Simd>(&self, simd: S, tokens: GameTokens, length: usize, game: &mut GameMoves) -> bool {
        let block = &self.body[0];
        let mut offsets = block.offsets(simd, tokens, 0);
        if !self.is_all_coordinates {
            offsets = offsets.compress(block.coordinates(simd));
        }
        self.formula.store_moves(offsets, 0, game);
        block.count_fitting(simd, tokens, 0) >= length
    }

    /// Reads a body of several blocks, and returns whether it fits. A move's two coordinates may be in different
    /// blocks, so all the offsets are collected before any move is made.
    #[inline(always)]
    fn read_long_body<S: Simd>(
        &self,
        simd: S,
        tokens: GameTokens,
        length: usize,
        all_offsets: &mut [u8; OFFSETS_CAPACITY],
        game: &mut GameMoves,
    ) -> bool {
        let mut fits = true;
        let mut collected = 0;
        for (block, at) in self.body.iter().zip((0..length).step_by(BLOCK_TOKENS)) {
            fits &= block.count_fitting(simd, tokens, at) >= (length - at).min(BLOCK_TOKENS);
            let offsets = block.offsets(simd, tokens, at).compress(block.coordinates(simd));
            offsets.store_slice(&mut all_offsets[collected..collected + BLOCK_TOKENS]);
            collected += (block.coordinates(simd).to_bitmask() & low_bits(length - at)).count_ones() as usize;
        }
        for at in (0..collected).step_by(BLOCK_TOKENS) {
            self.formula.store_moves(load_64(simd, all_offsets, at), at, game);
        }
        fits
    }
}
