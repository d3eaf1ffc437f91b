//! Reads the moves of any game by comparing its text with that of a longer one.
//!
//! ```text
//! example   [{"row": 2, "col": 0}, {"row": 1, "col": 1}, {"row": 0, "col": 2}]
//! places             ^         ^            ^         ^            ^         ^
//! a game    [{"row": 0, "col": 0}, {"row": 2, "col": 1}]
//! ```
//!
//! A game fits if it is the example up to some move, except in the places, and then has the example's
//! tail. [`super::learning`] finds the places.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64, u16x32};

use super::tokens::{LONGEST_LIST, Token, Tokens};
use crate::simd::{load_64, low_bits};

pub const MAX_MOVES: usize = 26 * 26;
pub const LONGEST_TAIL: usize = 64;

/// A game's moves, all on the board and from 0. It has none if it could not be read.
#[repr(C, align(64))]
pub struct Played {
    pub moves: [u16; MAX_MOVES + 64],
    pub count: usize,
    /// Whether they are cells. If not, under gravity they are columns.
    pub are_cells: bool,
}

impl Default for Played {
    fn default() -> Self {
        Self { moves: [0; MAX_MOVES + 64], count: 0, are_cells: false }
    }
}

impl Played {
    #[inline(always)]
    pub fn moves(&self) -> &[u16] {
        &self.moves[..self.count]
    }
}

/// One of the one or two tokens that give a move.
#[derive(Clone, Copy, Default)]
pub struct Coordinate {
    pub lowest: u8,
    pub highest: u8,
    /// What a step up adds to the move, which may wrap round.
    pub weight: u16,
}

/// 64 tokens. Each fits if it is from `lowest` to `lowest + range`.
#[derive(Clone)]
#[repr(align(64))]
struct Block {
    lowest: [u8; 64],
    range: [u8; 64],
    kinds: [u8; 64],
    places: [u8; 64],
}

impl Block {
    /// Each token may have its coordinate.
    fn new(tokens: &[(Token, Option<Coordinate>)]) -> Self {
        let each = |byte: fn(Token, Option<Coordinate>) -> u8| {
            std::array::from_fn(|at| tokens.get(at).map_or(0, |&(token, place)| byte(token, place)))
        };
        Self {
            lowest: each(|token, place| place.map_or(token.value, |place| place.lowest)),
            range: each(|_, place| place.map_or(0, |place| place.highest - place.lowest)),
            kinds: each(|token, _| if token.is_number { u8::MAX } else { 0 }),
            places: each(|_, place| place.is_some().into()),
        }
    }

    /// How far each token from `at` on is above its lowest.
    #[inline(always)]
    fn offsets<S: Simd>(&self, simd: S, values: &[u8], at: usize) -> u8x64<S> {
        load_64(simd, values, at) - load_64(simd, &self.lowest, 0)
    }

    #[inline(always)]
    fn places<S: Simd>(&self, simd: S) -> mask8x64<S> {
        load_64(simd, &self.places, 0).simd_ne(0)
    }

    /// How many tokens from `at` on fit.
    #[inline(always)]
    fn fitting<S: Simd>(&self, simd: S, values: &[u8], kinds: Option<&[u8]>, at: usize) -> usize {
        let mut fits = self.offsets(simd, values, at).simd_le(load_64(simd, &self.range, 0));
        if let Some(kinds) = kinds {
            fits &= load_64(simd, kinds, at).simd_eq(load_64(simd, &self.kinds, 0));
        }
        fits.to_bitmask().trailing_ones() as usize
    }
}

/// What a move is made of.
#[derive(Clone)]
pub struct Formula {
    pub coordinates: Vec<Coordinate>,
    /// The move whose coordinates are all at their lowest.
    pub origin: u16,
    pub gives_cells: bool,
    /// Whether a number can have several digits, so that text must be squeezed into tokens.
    pub squeezes: bool,
}

impl Formula {
    /// Makes moves of 64 coordinates, which come after `before` others.
    #[inline(always)]
    fn apply<S: Simd>(&self, found: u8x64<S>, before: usize, played: &mut Played) {
        if let [first, second] = self.coordinates[..] {
            let pairs: u16x32<S> = found.bitcast();
            let [low, high] = if cfg!(target_endian = "little") { [first, second] } else { [second, first] };
            let moves = (pairs & 0xFF) * low.weight + (pairs >> 8) * high.weight + self.origin;
            return moves.store_slice(&mut played.moves[before / 2..before / 2 + 32]);
        }
        let ((low, high), weight) = (found.widen(), self.coordinates[0].weight);
        (low * weight + self.origin).store_slice(&mut played.moves[before..before + 32]);
        (high * weight + self.origin).store_slice(&mut played.moves[before + 32..before + 64]);
    }
}

pub struct Template {
    formula: Formula,
    body: Vec<Block>,
    tail: Block,
    tail_length: usize,
    /// By the number of tokens before the tail. 0 where no game ends.
    move_counts: Vec<u16>,
    /// Whether every token is a place, as in `4453`.
    is_all_places: bool,
}

/// One thread's room to read in.
pub struct TemplateScratch {
    tokens: Tokens,
    coordinates: [u8; 2 * MAX_MOVES + 128],
}

impl Default for TemplateScratch {
    fn default() -> Self {
        Self { tokens: Tokens::default(), coordinates: [0; 2 * MAX_MOVES + 128] }
    }
}

impl Template {
    /// `places` has the index of each coordinate of each move, and `counts` the lengths of game that may be read.
    pub fn new(example: &[Token], places: &[usize], formula: Formula, counts: impl Iterator<Item = usize>) -> Self {
        let per_move = formula.coordinates.len();
        let mut tokens: Vec<_> = example.iter().map(|&token| (token, None)).collect();
        for (&place, &coordinate) in places.iter().zip(formula.coordinates.iter().cycle()) {
            tokens[place].1 = Some(coordinate);
        }
        let (body, tail) = tokens.split_at(places[places.len() - 1] + 1);
        let mut move_counts = vec![0; body.len() + 1];
        counts.for_each(|count| move_counts[places[count * per_move - 1] + 1] = count as u16);
        Self {
            formula,
            body: body.chunks(64).map(Block::new).collect(),
            tail: Block::new(tail),
            tail_length: tail.len(),
            move_counts,
            is_all_places: body.len() == places.len(),
        }
    }

    pub fn squeezes(&self) -> bool {
        self.formula.squeezes
    }

    /// `SQUEEZES` is what `squeezes` says. False if `list` does not fit. It is a whole field or line, with 128
    /// bytes after it.
    #[inline(always)]
    pub fn read<S: Simd, const SQUEEZES: bool>(
        &self,
        simd: S,
        bytes: &[u8],
        list: Range<usize>,
        room: &mut TemplateScratch,
        played: &mut Played,
    ) -> bool {
        let (values, kinds, length) = match SQUEEZES {
            false => (&bytes[list.start..], None, list.len()),
            true if list.start < 3 || list.len() > LONGEST_LIST => return false,
            true => {
                let length = room.tokens.squeeze(simd, bytes, list);
                (&room.tokens.values[..], Some(&room.tokens.kinds[..]), length)
            }
        };
        let body_length = length.wrapping_sub(self.tail_length);
        let Some(&count @ 1..) = self.move_counts.get(body_length) else { return false };
        let mut fits = self.tail_length == 0 || self.tail.fitting(simd, values, kinds, body_length) >= self.tail_length;
        (played.count, played.are_cells) = (count.into(), self.formula.gives_cells);
        if body_length <= 64 {
            let only = &self.body[0];
            let offsets = only.offsets(simd, values, 0);
            let found = if self.is_all_places { offsets } else { offsets.compress(only.places(simd)) };
            self.formula.apply(found, 0, played);
            return fits & (only.fitting(simd, values, kinds, 0) >= body_length);
        }
        let mut gathered = 0;
        for (block, at) in self.body.iter().zip((0..body_length).step_by(64)) {
            fits &= block.fitting(simd, values, kinds, at) >= (body_length - at).min(64);
            let found = block.offsets(simd, values, at).compress(block.places(simd));
            found.store_slice(&mut room.coordinates[gathered..gathered + 64]);
            gathered += (block.places(simd).to_bitmask() & low_bits(body_length - at)).count_ones() as usize;
        }
        for at in (0..gathered).step_by(64) {
            self.formula.apply(load_64(simd, &room.coordinates, at), at, played);
        }
        fits
    }
}
