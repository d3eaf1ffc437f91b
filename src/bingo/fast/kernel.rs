//! Plays cards of numbers below 100 against one order of calls, 32 cards at once.
//!
//! A card is first made into tokens, a byte for each cell. The rows of a table are such bytes already. The text of
//! grids is squeezed by `grid_tokens`, which also leaves a token for each line end. A 5x5 grid with its blank line is
//! then 31 bytes, so a card fits in one vector, and one compare with a template checks its shape.
//!
//! Next, each token is looked up to give the call that marks its cell. A shuffle looks up 16 entries, so that takes
//! seven shuffles for a whole card.
//!
//! Last, 32 cards are transposed, so that a vector holds one cell of every card. A winning set is then complete at the
//! maximum of its cells' vectors, and the winning calls are the minimum over all sets. With the calls 40, 7, 10, 30,
//! two 2x2 cards, and rows to win:
//!
//! ```text
//!          tokens              calls of the cells     top row    bottom row    winning call
//! card 1   10 20 / 30 40 / /   3 255 . 4   1 . .      255        4             4
//! card 2    7 40 / 10 55 / /   2   1 . 3 255 . .      2          255           2
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32};

use super::grid_tokens::{LINE_END, MAX_NUMBER, NO_NUMBER, tokenise};
use super::row_rules::RowRules;
use crate::bingo::calls::{Calls, NEVER};
use crate::bingo::cell::Cell;
use crate::bingo::shape::Shape;
use crate::bingo::winning_sets::WinningSets;
use crate::input::RowCodes;
use crate::simd::{self, load, table, transpose};

/// The winning call of a card that has not won, and the call of a ball that was not called.
pub const NOT_WON: u8 = 255;
/// The bytes in a vector: the most tokens that a card may have, and the cards that are played at once.
const LANES: usize = 32;
/// The text of grids is read in windows of this many bytes, which are 128 cards of the usual 76 bytes.
const WINDOW_BYTES: usize = 9728;
/// The tables of 16 entries that cover every token.
const CALL_TABLES: usize = 7;

/// What is the same for every card of a deck, under one pattern.
pub struct CardKernel {
    /// The number of tokens from one card to the next.
    stride: usize,
    /// `MAX_NUMBER` in the lane of each of a card's numbers, and `LINE_END` in that of each line end.
    template: [u8; LANES],
    /// The call of each token. It is 0 for one that is no number.
    call_tables: [[u8; 16]; CALL_TABLES],
    /// The lane of each cell, row by row.
    lanes: Vec<u8>,
    /// The winning sets, as lanes.
    winning_sets: Vec<Vec<u8>>,
    delimiter: u8,
}

/// The cards of one window of text, or of some rows. Its buffers are used again for the next ones.
#[derive(Default)]
pub struct PlayedCards {
    tokens: Vec<u8>,
    /// The call of each token of each card, in the two halves that are transposed apart.
    cell_calls: Vec<[[u8; 16]; 2]>,
    /// The winning call of each card, or `NOT_WON`.
    pub winning_calls: Vec<u8>,
    /// For grids, where the text after the last card starts.
    pub end: usize,
    /// For grids, whether the next card is not one that the kernel can read.
    pub is_stuck: bool,
}

/// Whether tokens still have to be compared with the template.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ShapeCheck {
    Needed,
    Done,
}

impl CardKernel {
    /// A kernel for grids, which may have `delimiter` between their numbers, besides spaces. `None` if a card has too
    /// many tokens, or where `for_rows` gives none.
    pub fn for_grids(shape: Shape, calls: &Calls, winning_sets: &WinningSets, delimiter: u8) -> Option<Self> {
        let width = shape.width();
        // Each row has a line end, and a blank line follows the card.
        let stride = (width + 1) * shape.height() + 1;
        if stride > LANES {
            return None;
        }
        let is_line_end = |lane: usize| lane % (width + 1) == width || lane + 1 >= stride;
        let template = std::array::from_fn(|lane| if is_line_end(lane) { LINE_END } else { MAX_NUMBER });
        let lanes = (0..shape.cell_count()).map(|cell| (cell + shape.row_of(cell)) as u8).collect();
        Some(Self { stride, template, delimiter, ..Self::for_rows(lanes, calls, winning_sets)? })
    }

    /// A kernel for the rows of a table, which have their cells in these `lanes`. `None` if the winning sets differ
    /// from card to card, or if the place of a call does not fit in a byte.
    pub fn for_rows(lanes: Vec<u8>, calls: &Calls, winning_sets: &WinningSets) -> Option<Self> {
        if winning_sets.has_ticket_corners {
            return None;
        }
        let mut call_tables = [[0; 16]; CALL_TABLES];
        for ball in 0..=MAX_NUMBER {
            call_tables.as_flattened_mut()[usize::from(ball)] = match calls.call_of(ball.into()) {
                NEVER => NOT_WON,
                call => u8::try_from(call).ok().filter(|&call| call < NOT_WON)?,
            };
        }
        let winning_sets =
            winning_sets.iter().map(|set| set.iter().map(|&cell| lanes[cell as usize]).collect()).collect();
        Some(Self { stride: LANES, template: [MAX_NUMBER; LANES], call_tables, lanes, winning_sets, delimiter: b' ' })
    }

    /// Plays the cards that another kernel for the same deck has read, under this kernel's pattern.
    pub fn play_again(&self, played: &mut PlayedCards) {
        let cards = played.winning_calls.len();
        dispatch!(simd::level(), simd => self.find_winning_calls(simd, cards, played));
        played.winning_calls.truncate(cards);
    }

    /// Plays the rows of a table from their codes, up to the first that `rules` does not take for a card.
    pub fn play_rows(&self, rows: &[RowCodes], rules: &RowRules, played: &mut PlayedCards) {
        played.tokens.resize(played.tokens.len().max(LANES * rows.len()), 0);
        let cards = dispatch!(simd::level(), simd => {
            let mut cards = 0;
            for (codes, tokens) in rows.iter().zip(played.tokens.as_chunks_mut::<LANES>().0) {
                let Some(is_number) = rules.number_lanes(simd, codes) else { break };
                is_number.select(load(simd, codes, 0), u8x32::splat(simd, NO_NUMBER)).store_array(tokens);
                cards += 1;
            }
            self.look_up_calls(simd, cards, ShapeCheck::Done, played);
            self.find_winning_calls(simd, cards, played);
            cards
        });
        played.winning_calls.truncate(cards);
    }

    /// Reads and plays one window of the grids that follow one another from `start`, which is where a card starts.
    pub fn play_grids(&self, bytes: &[u8], start: usize, line_end: u8, played: &mut PlayedCards) {
        // Whole vectors are stored and loaded, which may reach past the last token.
        played.tokens.resize(WINDOW_BYTES + 2 * LANES, 0);
        // Each byte is compared with its neighbours, so the window needs one on either side.
        let length =
            if start == 0 { 0 } else { (bytes.len() - start).saturating_sub(1).min(WINDOW_BYTES) / LANES * LANES };
        let mut tokens = 0;
        let mut cards = 0;
        if length > 0 {
            dispatch!(simd::level(), simd => {
                let window = &bytes[start - 1..=start + length];
                tokens = tokenise(simd, window, self.delimiter, line_end, &mut played.tokens);
                cards = self.look_up_calls(simd, tokens / self.stride, ShapeCheck::Needed, played);
                self.find_winning_calls(simd, cards, played);
            });
        }
        played.winning_calls.truncate(cards);
        played.is_stuck = cards == 0 || cards < tokens / self.stride;
        // Tokens have no offsets, so the end of the last card is found by counting line ends back from the window's.
        let unused_lines =
            played.tokens[cards * self.stride..tokens].iter().filter(|&&token| token == LINE_END).count();
        let last_used = memchr::memrchr_iter(line_end, &bytes[start..start + length]).nth(unused_lines);
        played.end = last_used.map_or(start, |offset| start + offset + 1);
    }

    /// Finds the call of each cell, and returns how many of the first cards have the deck's shape.
    #[inline(always)]
    fn look_up_calls<S: Simd>(
        &self,
        simd: S,
        cards: usize,
        shape_check: ShapeCheck,
        played: &mut PlayedCards,
    ) -> usize {
        played.cell_calls.resize(played.cell_calls.len().max(cards.next_multiple_of(LANES)), [[0; 16]; 2]);
        // Copies stay in registers. The compiler cannot tell that no store changes `self`.
        let all_tokens = &played.tokens[..];
        let stride = self.stride;
        let template = load(simd, &self.template, 0);
        let mut tables = [template; CALL_TABLES];
        for (vector, calls) in tables.iter_mut().zip(&self.call_tables) {
            *vector = table(simd, calls);
        }
        for (card, cell_calls) in played.cell_calls[..cards].iter_mut().enumerate() {
            let tokens = load(simd, all_tokens, card * stride);
            // The maximum makes all numbers alike.
            let fitting_lanes = tokens.max(MAX_NUMBER).simd_eq(template).to_bitmask().trailing_ones();
            if shape_check == ShapeCheck::Needed && (fitting_lanes as usize) < stride {
                return card;
            }
            // The high four bits of a token choose the table, and the low four the entry.
            let entry = tokens & 15;
            let mut calls = u8x32::splat(simd, 0);
            for (index, table) in tables.iter().enumerate() {
                let is_in_table = (tokens ^ entry).simd_eq(16 * index as u8);
                calls = is_in_table.select(table.swizzle_dyn_within_blocks(entry), calls);
            }
            calls.store_slice(cell_calls.as_flattened_mut());
        }
        cards
    }

    /// Fills `winning_calls` for whole groups of 32 cards. The caller cuts off what is beyond the last card.
    #[inline(always)]
    fn find_winning_calls<S: Simd>(&self, simd: S, cards: usize, played: &mut PlayedCards) {
        played.winning_calls.resize(cards.next_multiple_of(LANES), 0);
        let groups = played.cell_calls.as_chunks::<LANES>().0;
        for (group, winning_calls) in groups.iter().zip(played.winning_calls.as_chunks_mut::<LANES>().0) {
            let mut halves = [[[0; 16]; LANES]; 2];
            for (card, cell_calls) in group.iter().enumerate() {
                halves[0][card] = cell_calls[0];
                halves[1][card] = cell_calls[1];
            }
            let by_lane = [transpose(simd, &halves[0]), transpose(simd, &halves[1])];
            // One is taken off each call, so that a set with no numbers wraps round from 0 and never wins.
            let mut earliest = u8x32::splat(simd, NOT_WON - 1);
            for set in &self.winning_sets {
                let mut latest = u8x32::splat(simd, 0);
                for &lane in set {
                    // The remainder changes nothing, and saves a bounds check.
                    latest = latest.max(by_lane.as_flattened()[usize::from(lane % LANES as u8)]);
                }
                earliest = earliest.min(latest - 1);
            }
            (earliest + 1).store_array(winning_calls);
        }
    }

    /// The sum of the numbers that a card has unmarked when it wins.
    #[inline(always)]
    pub fn unmarked_sum(&self, played: &PlayedCards, card: usize) -> u64 {
        dispatch!(fearless_simd::Level::baseline(), simd => {
            let tokens = load(simd, &played.tokens, card * self.stride);
            let cell_calls = load(simd, played.cell_calls[card].as_flattened(), 0);
            let is_unmarked =
                cell_calls.simd_gt(played.winning_calls[card]) & load(simd, &self.template, 0).simd_eq(MAX_NUMBER);
            let (low, high) = (tokens & is_unmarked.to_vector().cast_unsigned()).split();
            // Two numbers below 100 fit in a byte.
            sum_bytes((low + high).to_array())
        })
    }

    /// Writes a card's cells to `cells`. A blank comes as a free cell, which plays the same.
    pub fn copy_cells(&self, played: &PlayedCards, card: usize, cells: &mut Vec<Cell>) {
        let tokens = &played.tokens[card * self.stride..][..self.stride];
        let cell_of = |token: u8| if token <= MAX_NUMBER { Cell::Number(token.into()) } else { Cell::Free };
        cells.clear();
        cells.extend(self.lanes.iter().map(|&lane| cell_of(tokens[usize::from(lane)])));
    }
}

/// Adds neighbouring bytes into four sums of 16 bits, and those, by one multiplication, into the top 16 bits.
#[inline(always)]
fn sum_bytes(bytes: [u8; 16]) -> u64 {
    const EVEN_BYTES: u64 = 0x00FF_00FF_00FF_00FF;
    const EACH_QUARTER: u64 = 0x0001_0001_0001_0001;
    let all = u128::from_le_bytes(bytes);
    let pairs = |half: u64| (half & EVEN_BYTES) + (half >> 8 & EVEN_BYTES);
    (pairs(all as u64) + pairs((all >> 64) as u64)).wrapping_mul(EACH_QUARTER) >> 48
}
