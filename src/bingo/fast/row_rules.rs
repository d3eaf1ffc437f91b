//! Tells which rows of a table are surely cards, as `Arrangement::arrange` would, but from the codes of their fields.
//!
//! A row comes as a vector with a code in each lane. A small number is its own code, and other texts have higher ones.
//! A few compares give a bit for each lane that holds a number, a free cell or a blank where one may be. The row is a
//! card if those bits cover all its lanes. For a 3x3 card with a free centre:
//!
//! ```text
//! row             4 9 2 3 _ 7 8 1 6     (_ is an empty field)
//! numbers         1 1 1 1 0 1 1 1 1
//! may be blank    0 0 0 0 1 0 0 0 0
//! ```

use fearless_simd::mask8x32;
use fearless_simd::prelude::*;

use super::written_size::WrittenSize;
use crate::bingo::cell::Cell;
use crate::bingo::read::card::Arrangement;
use crate::bingo::shape::Shape;
use crate::input::{EMPTY_CODE, MAX_NUMBER_CODE, RowCodes};
use crate::simd::{load, low_bits};

/// A lane that no row uses, for a free centre that is not written.
const SPARE_LANE: u8 = 31;

/// What the rows of one deck may hold. Each `u64` has a bit for each lane.
#[derive(Clone)]
pub struct RowRules {
    /// The lane of each cell, row by row.
    pub lanes: Vec<u8>,
    /// The lanes that hold a written cell.
    used: u64,
    may_be_blank: u64,
    zero_is_blank: u64,
    must_be_free: u64,
    /// The code of the latest text, such as `-`, that stood for a blank. An empty field is always one.
    blank_code: u8,
    /// The code of the latest text, such as `FREE`, that stood for a free cell.
    free_code: Option<u8>,
}

impl RowRules {
    /// The rules for cards that are written in this size. A card with a number in the `guessed_centre` is refused.
    pub fn new(arrangement: &Arrangement, size: &WrittenSize, guessed_centre: Option<usize>) -> Option<Self> {
        if size.cells > SPARE_LANE.into() || arrangement.columns_from.is_some() || arrangement.shape.is_list() {
            return None;
        }
        // Arranging a card that is numbered 1, 2, 3 and so on shows where each lane goes.
        let mut cells = (1..=size.cells as u32).map(Cell::Number).collect();
        arrangement.arrange(&mut cells, &size.row_lengths).ok()?;
        let lanes: Vec<u8> =
            cells.iter().map(|cell| cell.number().map_or(SPARE_LANE, |number| number as u8 - 1)).collect();
        let bit_of = |cell: Option<usize>| cell.map_or(0, |cell| 1 << lanes[cell]);
        let used = low_bits(size.cells);
        let may_be_blank = match arrangement.shape {
            Shape::Ticket => used,
            shape if arrangement.free_centre => bit_of(shape.centre()),
            _ => 0,
        };
        Some(Self {
            used,
            may_be_blank,
            zero_is_blank: if arrangement.zero_is_gap { may_be_blank } else { 0 },
            must_be_free: bit_of(guessed_centre),
            blank_code: EMPTY_CODE,
            free_code: None,
            lanes,
        })
    }

    /// Notes what the general path has made of a field with this code.
    pub fn learn(&mut self, code: u8, cell: Cell) {
        match cell {
            Cell::Blank if code != EMPTY_CODE => self.blank_code = code,
            Cell::Free => self.free_code = Some(code),
            _ => {}
        }
    }

    /// The lanes that have a number. `None` unless the row is surely a card.
    #[inline(always)]
    pub fn number_lanes<S: Simd>(&self, simd: S, codes: &RowCodes) -> Option<mask8x32<S>> {
        let codes = load(simd, codes, 0);
        let zeros = codes.simd_eq(0).to_bitmask() & self.zero_is_blank;
        let blanks = (codes.simd_eq(EMPTY_CODE) | codes.simd_eq(self.blank_code)).to_bitmask() & self.may_be_blank;
        let free = match self.free_code {
            Some(code) => codes.simd_eq(code).to_bitmask(),
            None => 0,
        };
        let numbers = codes.simd_le(MAX_NUMBER_CODE).to_bitmask() & !zeros;
        let is_card = (numbers | zeros | blanks | free) & self.used == self.used && numbers & self.must_be_free == 0;
        if is_card && numbers != 0 { Some(mask8x32::from_bitmask(simd, numbers)) } else { None }
    }
}
