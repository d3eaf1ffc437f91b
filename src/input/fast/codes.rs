//! A byte for each short cell of a table. A subject then asks its general parser once what a code
//! means, and reads a row of cells as one vector.
//!
//! | Codes | Cells |
//! |---|---|
//! | 0 to 99 | That number |
//! | 100 | Nothing |
//! | 101 to 160 | The first other texts that were met, such as `FREE` or `b2` |
//! | 161 to 254 | One ASCII character |

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64};

use super::short_text::{Interner, ShortText};
use crate::input::record::{Form, Span};

pub const HIGHEST_NUMBER: u8 = 99;
pub const EMPTY_CODE: u8 = 100;
pub const UNKNOWN_CODE: u8 = 255;
const FIRST_LEARNT: u8 = 101;
/// A character's code is this much above the character.
const CHARACTERS: u8 = 128;
const MAX_LEARNT: usize = (CHARACTERS + b'!' - FIRST_LEARNT) as usize;
const TENS: [u8; 16] = [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 0, 0, 0, 0, 0, 0];

/// The codes of a row's wanted cells, and then `EMPTY_CODE`.
pub type RowCodes = [u8; 32];

#[derive(Default)]
pub struct Codes {
    /// Whether `07` is 7, and the spaces round an unquoted cell are dropped.
    is_tidy: bool,
    /// It is made when the first text is learnt.
    numbers: Option<Interner<1>>,
    learnt: Vec<String>,
}

impl Codes {
    pub(super) fn new(is_tidy: bool) -> Self {
        Self { is_tidy, ..Self::default() }
    }

    /// The cell that a code stands for.
    pub fn text(&self, code: u8) -> Option<String> {
        match code {
            ..=HIGHEST_NUMBER => Some(code.to_string()),
            EMPTY_CODE => Some(String::new()),
            UNKNOWN_CODE => None,
            _ if code >= CHARACTERS + b'!' => Some(char::from(code - CHARACTERS).to_string()),
            _ => self.learnt.get(usize::from(code - FIRST_LEARNT)).cloned(),
        }
    }

    #[inline(always)]
    pub(super) fn of(&mut self, text: &str, span: Span) -> u8 {
        let bytes = text.as_bytes();
        let cell = if self.is_tidy { span.trimmed(bytes) } else { span }.range();
        match bytes[cell.clone()] {
            [] if span.form == Form::Missing => UNKNOWN_CODE,
            [] => EMPTY_CODE,
            [ones @ b'0'..=b'9'] => ones - b'0',
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] if tens > b'0' || self.is_tidy => {
                (tens - b'0') * 10 + (ones - b'0')
            }
            [character @ b'!'..=b'~'] => CHARACTERS + character,
            _ => ShortText::of(bytes, cell.clone())
                .and_then(|short| {
                    self.numbers.as_ref().and_then(|known| known.get(&short)).or_else(|| self.learn(short, &text[cell]))
                })
                .map_or(UNKNOWN_CODE, |number| FIRST_LEARNT + number as u8),
        }
    }

    #[cold]
    fn learn(&mut self, short: ShortText<1>, cell: &str) -> Option<u16> {
        (self.learnt.len() < MAX_LEARNT).then(|| {
            self.learnt.push(cell.to_owned());
            self.numbers.get_or_insert_default().insert(short)
        })
    }

    /// For each of 64 places, the code of a bare cell that ends just before it, or `UNKNOWN_CODE` if `of`
    /// must be asked. `text` starts three bytes earlier, and `stops` are the delimiter and the line end.
    #[inline(always)]
    pub(super) fn of_cells_ending<S: Simd>(&self, simd: S, text: &[u8; 66], stops: [u8; 2]) -> u8x64<S> {
        let [third, second, last] = [
            u8x64::from_slice(simd, &text[..64]),
            u8x64::from_slice(simd, &text[1..65]),
            u8x64::from_slice(simd, &text[2..]),
        ];
        let is_empty = last.simd_eq(stops[0]) | last.simd_eq(stops[1]);
        let has_one = second.simd_eq(stops[0]) | second.simd_eq(stops[1]);
        let has_two = third.simd_eq(stops[0]) | third.simd_eq(stops[1]);
        let (tens, ones, unknown) = (second - b'0', last - b'0', u8x64::splat(simd, UNKNOWN_CODE));
        let least_tens = u8::from(!self.is_tidy);
        let is_number = has_two & (tens - least_tens).simd_le(9 - least_tens) & ones.simd_le(9);
        let number = u8x64::block_splat(u8x16::load_array_ref(simd, &TENS)).swizzle_dyn_within_blocks(tens & 15) + ones;
        let is_character = (last - b'!').simd_le(b'~' - b'!') & last.simd_ne(b'"');
        let single = ones.simd_le(9).select(ones, is_character.select(last + CHARACTERS, unknown));
        is_empty.select(u8x64::splat(simd, EMPTY_CODE), has_one.select(single, is_number.select(number, unknown)))
    }
}
