//! The vector path for cards of numbers below 100: grids however they are spaced, and the rows of a table.
//!
//! A row's cells come as a byte each. The text of grids is first squeezed into a byte for each number and each line
//! end. A 5x5 card with its blank line is then 31 bytes, so one compare checks its shape and a few shuffles give
//! the call of every cell. After a transposition, the maxima and minima of any pattern are taken for 32 cards at
//! once.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32};

use super::row_rules::RowRules;
use crate::bingo::calls::NEVER;
use crate::bingo::shape::Shape;
use crate::bingo::winning_sets::WinningSets;
use crate::bingo::{Calls, Cell};
use crate::input::RowCodes;
use crate::simd::{self, load, table, transpose};

/// The call of a card that has not won.
pub const NOT_WON: u8 = 255;
const WINDOW: usize = 9728;
/// Tokens up to this one are numbers.
const HIGHEST: u8 = 99;
const LINE_END: u8 = 100;
const FOREIGN: u8 = 101;
/// A free or blank cell of a row.
const NO_NUMBER: u8 = 102;
const TENS: [u8; 16] = [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 0, 0, 0, 0, 0, 0];

/// What is the same for every card of a deck.
pub struct CardKernel {
    /// The tokens of a card and its blank line.
    stride: usize,
    /// `HIGHEST` for each of a card's numbers and `LINE_END` for each of its line ends.
    outline: [u8; 32],
    /// The call of each token, in tables of 16.
    calls: [[u8; 16]; 7],
    /// The place of each cell among a card's tokens.
    places: Vec<u8>,
    /// The ways, as places among a card's tokens.
    winning_sets: Vec<Vec<u8>>,
    delimiter: u8,
}

/// The cards of one window of text, or of some rows.
#[derive(Default)]
pub struct Cards {
    tokens: Vec<u8>,
    times: Vec<[[u8; 16]; 2]>,
    /// The winning call of each card, or `NOT_WON`.
    pub wins: Vec<u8>,
    /// Where the text after the last card starts.
    pub end: usize,
    /// Whether the next card is not one that the kernel can read.
    pub is_stuck: bool,
}

impl CardKernel {
    /// `delimiter` may stand between numbers, besides spaces.
    pub fn for_grids(shape: Shape, calls: &Calls, winning_sets: &WinningSets, delimiter: u8) -> Option<Self> {
        let (width, stride) = (shape.width(), (shape.width() + 1) * shape.height() + 1);
        let is_line_end = |token: usize| token % (width + 1) == width || token + 1 >= stride;
        let outline = std::array::from_fn(|token| if is_line_end(token) { LINE_END } else { HIGHEST });
        let places = (stride <= 32).then(|| (0..shape.cells()).map(|cell| (cell + cell / width) as u8).collect())?;
        Some(Self { stride, outline, delimiter, ..Self::for_rows(places, calls, winning_sets)? })
    }

    /// `places` has the token of each cell, row by row.
    pub fn for_rows(places: Vec<u8>, calls: &Calls, winning_sets: &WinningSets) -> Option<Self> {
        if winning_sets.has_ticket_corners {
            return None;
        }
        let mut tables = [[0; 16]; 7];
        for ball in 0..=HIGHEST {
            tables[usize::from(ball / 16)][usize::from(ball % 16)] = match calls.call_of(ball.into()) {
                NEVER => NOT_WON,
                call => u8::try_from(call).ok().filter(|&call| call < NOT_WON)?,
            };
        }
        let winning_sets =
            winning_sets.iter().map(|way| way.iter().map(|&cell| places[cell as usize]).collect()).collect();
        Some(Self { stride: 32, outline: [HIGHEST; 32], calls: tables, places, winning_sets, delimiter: b' ' })
    }

    /// Plays the cards that another kernel for the same deck has read.
    pub fn replay(&self, played: &mut Cards) {
        let cards = played.wins.len();
        dispatch!(simd::level(), simd => self.play(simd, cards, played));
        played.wins.truncate(cards);
    }

    /// Plays the rows of a table from their codes, up to the first that `rules` does not take for a card.
    pub fn play_rows(&self, rows: &[RowCodes], rules: &RowRules, played: &mut Cards) {
        played.tokens.resize(played.tokens.len().max(32 * rows.len()), 0);
        let cards = dispatch!(simd::level(), simd => {
            let mut cards = 0;
            for (codes, tokens) in rows.iter().zip(played.tokens.as_chunks_mut::<32>().0) {
                let Some(is_number) = rules.numbers(simd, codes) else { break };
                is_number.select(load(simd, codes, 0), u8x32::splat(simd, NO_NUMBER)).store_array(tokens);
                cards += 1;
            }
            self.look_up(simd, cards, false, played);
            self.play(simd, cards, played);
            cards
        });
        played.wins.truncate(cards);
    }

    /// Reads and plays the cards that follow one another from `from`, which is where a card starts.
    pub fn run(&self, bytes: &[u8], from: usize, line_end: u8, played: &mut Cards) {
        played.tokens.resize(WINDOW + 64, 0);
        // Each byte is compared with its neighbours, so the window needs one on either side.
        let length = if from == 0 { 0 } else { (bytes.len() - from).saturating_sub(1).min(WINDOW) / 32 * 32 };
        let (mut tokens, mut cards) = (0, 0);
        if length > 0 {
            dispatch!(simd::level(), simd => {
                tokens = self.squeeze(simd, &bytes[from - 1..=from + length], line_end, &mut played.tokens);
                cards = self.look_up(simd, tokens / self.stride, true, played);
                self.play(simd, cards, played);
            });
        }
        played.wins.truncate(cards);
        played.is_stuck = cards == 0 || cards < tokens / self.stride;
        let unused_lines =
            played.tokens[cards * self.stride..tokens].iter().filter(|&&token| token == LINE_END).count();
        let last_used = memchr::memrchr_iter(line_end, &bytes[from..from + length]).nth(unused_lines);
        played.end = last_used.map_or(from, |at| from + at + 1);
    }

    #[inline(always)]
    fn squeeze<S: Simd>(&self, simd: S, text: &[u8], line_end: u8, tokens: &mut [u8]) -> usize {
        let (mut count, delimiter) = (0, u8x32::splat(simd, self.delimiter));
        for ((before, here), after) in
            text.chunks_exact(32).zip(text[1..].chunks_exact(32)).zip(text[2..].chunks_exact(32))
        {
            let (tens, bytes, next) = (load(simd, before, 0) - b'0', load(simd, here, 0), load(simd, after, 0) - b'0');
            let (ones, is_end) = (bytes - b'0', bytes.simd_eq(line_end));
            let (is_digit, digit_follows) = (ones.simd_le(9), next.simd_le(9));
            let between_digits = tens.simd_le(9) & digit_follows;
            // A third digit is foreign, and so is a delimiter that is not between two numbers.
            let is_gap = bytes.simd_eq(b' ') | bytes.simd_eq(b'\r') | (bytes.simd_eq(delimiter) & between_digits);
            let is_first_digit = is_digit & digit_follows & !between_digits;
            let number = ones + table(simd, &TENS).swizzle_dyn_within_blocks(tens.min(10));
            let other = u8x32::splat(simd, FOREIGN) + is_end.to_vector().cast_unsigned();
            let keep = is_end | !(is_gap | is_first_digit);
            (is_digit & !digit_follows)
                .select(number, other)
                .compress(keep)
                .store_slice(&mut tokens[count..count + 32]);
            count += keep.to_bitmask().count_ones() as usize;
        }
        count
    }

    /// Finds the call of each cell, and returns how many cards in a row have the deck's shape.
    #[inline(always)]
    fn look_up<S: Simd>(&self, simd: S, cards: usize, checks_shape: bool, played: &mut Cards) -> usize {
        played.times.resize(played.times.len().max(cards.next_multiple_of(32)), [[0; 16]; 2]);
        // Copies stay in registers, where the compiler cannot tell that no store changes `self`.
        let (all_tokens, stride, outline) = (&played.tokens[..], self.stride, load(simd, &self.outline, 0));
        let mut tables = [outline; 7];
        for (vector, calls) in tables.iter_mut().zip(&self.calls) {
            *vector = table(simd, calls);
        }
        for (card, times) in played.times[..cards].iter_mut().enumerate() {
            let tokens = load(simd, all_tokens, card * stride);
            let fitting = tokens.max(HIGHEST).simd_eq(outline).to_bitmask().trailing_ones();
            if checks_shape && (fitting as usize) < stride {
                return card;
            }
            let (low, mut calls) = (tokens & 15, u8x32::splat(simd, 0));
            for (index, table) in tables.iter().enumerate() {
                calls = (tokens ^ low).simd_eq(16 * index as u8).select(table.swizzle_dyn_within_blocks(low), calls);
            }
            calls.store_slice(times.as_flattened_mut());
        }
        cards
    }

    #[inline(always)]
    fn play<S: Simd>(&self, simd: S, cards: usize, played: &mut Cards) {
        played.wins.resize(cards.next_multiple_of(32), 0);
        for (times, wins) in played.times.as_chunks::<32>().0.iter().zip(played.wins.as_chunks_mut::<32>().0) {
            let mut halves = [[[0; 16]; 32]; 2];
            for (card, times) in times.iter().enumerate() {
                (halves[0][card], halves[1][card]) = (times[0], times[1]);
            }
            let cells = [transpose(simd, &halves[0]), transpose(simd, &halves[1])];
            // One is taken off each call, so that a way with no numbers wraps round from 0 and never wins.
            let mut earliest = u8x32::splat(simd, NOT_WON - 1);
            for way in &self.winning_sets {
                let mut latest = u8x32::splat(simd, 0);
                for &place in way {
                    latest = latest.max(cells.as_flattened()[usize::from(place % 32)]);
                }
                earliest = earliest.min(latest - 1);
            }
            (earliest + 1).store_array(wins);
        }
    }

    /// The sum of the numbers that a card has unmarked when it wins.
    #[inline(always)]
    pub fn unmarked_sum(&self, played: &Cards, card: usize) -> u64 {
        dispatch!(fearless_simd::Level::baseline(), simd => {
            let (tokens, times) = (load(simd, &played.tokens, card * self.stride), played.times[card].as_flattened());
            let counts = load(simd, times, 0).simd_gt(played.wins[card]) & load(simd, &self.outline, 0).simd_eq(HIGHEST);
            let (low, high) = (tokens & counts.to_vector().cast_unsigned()).split();
            // Two numbers below 100 fit in a byte.
            sum_bytes((low + high).to_array())
        })
    }

    /// A blank comes as a free cell, which plays the same.
    pub fn cells(&self, played: &Cards, card: usize, cells: &mut Vec<Cell>) {
        let tokens = &played.tokens[card * self.stride..][..self.stride];
        cells.clear();
        let cell = |token: u8| if token <= HIGHEST { Cell::Number(token.into()) } else { Cell::Free };
        cells.extend(self.places.iter().map(|&place| cell(tokens[usize::from(place)])));
    }
}

#[inline(always)]
fn sum_bytes(bytes: [u8; 16]) -> u64 {
    const EVEN_BYTES: u64 = 0x00FF_00FF_00FF_00FF;
    const EACH_QUARTER: u64 = 0x0001_0001_0001_0001;
    let all = u128::from_le_bytes(bytes);
    let pairs = |half: u64| (half & EVEN_BYTES) + (half >> 8 & EVEN_BYTES);
    (pairs(all as u64) + pairs((all >> 64) as u64)).wrapping_mul(EACH_QUARTER) >> 48
}
