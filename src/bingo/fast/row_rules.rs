//! Which rows of a table are surely cards, told from the codes of their cells as `CardReader::arrange` would.

use fearless_simd::mask8x32;
use fearless_simd::prelude::*;

use crate::bingo::Cell;
use crate::bingo::read::card::CardReader;
use crate::bingo::shape::Shape;
use crate::input::{EMPTY_CODE, HIGHEST_NUMBER, RowCodes};
use crate::simd::{load, low_bits};

/// A lane that no row uses, for a free centre that has no column.
const SPARE_LANE: u8 = 31;

#[derive(Clone)]
pub struct RowRules {
    /// The lane of each cell, row by row.
    pub places: Vec<u8>,
    // Each of these has a bit for each lane.
    used: u64,
    may_be_blank: u64,
    zero_is_blank: u64,
    must_be_free: u64,
    /// How the deck has last spelt a blank, besides as nothing, and a free cell.
    blank_code: u8,
    free_code: Option<u8>,
}

impl RowRules {
    /// For rows of `columns` cells. If `centre_is_guessed`, a card with a number there is left out.
    pub fn new(reader: &CardReader, columns: usize, centre_is_guessed: bool) -> Option<Self> {
        if columns > SPARE_LANE.into() || reader.spread.is_some() || matches!(reader.shape, Shape::List(_)) {
            return None;
        }
        // A card that has each cell's lane for its number shows where the cells go.
        let mut cells = (1..=columns as u32).map(Cell::Number).collect();
        reader.arrange(&mut cells, &[]).ok()?;
        let places: Vec<u8> =
            cells.iter().map(|cell| cell.number().map_or(SPARE_LANE, |number| number as u8 - 1)).collect();
        let (used, centre) = (low_bits(columns), reader.shape.centre().map_or(0, |centre| 1 << places[centre]));
        let may_be_blank = match reader.shape {
            Shape::Ticket => used,
            _ if reader.free_centre => centre,
            _ => 0,
        };
        Some(Self {
            places,
            used,
            may_be_blank,
            zero_is_blank: if reader.zero_is_gap { may_be_blank } else { 0 },
            must_be_free: if centre_is_guessed { centre } else { 0 },
            blank_code: EMPTY_CODE,
            free_code: None,
        })
    }

    /// Notes what the general parser has made of a cell with this code.
    pub fn learn(&mut self, code: u8, cell: Cell) {
        match cell {
            Cell::Blank if code != EMPTY_CODE => self.blank_code = code,
            Cell::Free => self.free_code = Some(code),
            _ => {}
        }
    }

    /// The lanes that have a number. `None` unless the row is a card.
    #[inline(always)]
    pub fn numbers<S: Simd>(&self, simd: S, codes: &RowCodes) -> Option<mask8x32<S>> {
        let codes = load(simd, codes, 0);
        let zeros = codes.simd_eq(0).to_bitmask() & self.zero_is_blank;
        let blanks = (codes.simd_eq(EMPTY_CODE) | codes.simd_eq(self.blank_code)).to_bitmask() & self.may_be_blank;
        let free = match self.free_code {
            Some(code) => codes.simd_eq(code).to_bitmask(),
            None => 0,
        };
        let numbers = codes.simd_le(HIGHEST_NUMBER).to_bitmask() & !zeros;
        let is_card = (numbers | zeros | blanks | free) & self.used == self.used && numbers & self.must_be_free == 0;
        if is_card && numbers != 0 { Some(mask8x32::from_bitmask(simd, numbers)) } else { None }
    }
}
