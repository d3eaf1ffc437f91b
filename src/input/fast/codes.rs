//! Gives each short cell of a table a *code* of one byte.
//!
//! The cells of a board or a bingo card come from a small set, such as `X`, `O` and the numbers to 90. With a byte for
//! each, a whole row is one vector, and a subject need ask its general parser only once what each code means.
//!
//! | Codes | Cells |
//! |---|---|
//! | 0 to 99 | That number |
//! | 100 | Nothing |
//! | 101 to 160 | The first other texts that were met, such as `FREE` or `b2`. These are *learnt*. |
//! | 161 to 254 | One ASCII character |
//! | 255 | Unknown |
//!
//! The code of a cell of up to two bytes depends only on the three bytes before the separator that ends it. The nearest
//! separator among those gives the cell's length. So the kernel works out a code for each of 64 places at once, as if a
//! cell ended there, and its caller keeps the places where one does. For the line `7,42,X,,FREE`:
//!
//! ```text
//! three bytes before    length    code
//!     ?  \n  7            1       7
//!     ,  4   2            2       42
//!     2  ,   X            1       216, which is 128 + 'X'
//!     ,  X   ,            0       100
//!     R  E   E          longer    255, and so it is looked up by itself
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x16, u8x64};

use super::short_text::{Interner, ShortText};
use crate::input::record::{FieldForm, Span};

/// The numbers up to this one are their own codes.
pub const MAX_NUMBER_CODE: u8 = 99;
/// The code of an empty cell.
pub const EMPTY_CODE: u8 = 100;
/// Stands for a cell that has no code, and for a missing one.
pub const UNKNOWN_CODE: u8 = 255;
const FIRST_LEARNT_CODE: u8 = 101;
/// A character's code is this much above the character.
const CHARACTER_OFFSET: u8 = 128;
const FIRST_CHARACTER_CODE: u8 = CHARACTER_OFFSET + b'!';
const MAX_LEARNT: usize = (FIRST_CHARACTER_CODE - FIRST_LEARNT_CODE) as usize;
/// Ten times each digit, as a table for a vector shuffle.
const TIMES_TEN: [u8; 16] = [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 0, 0, 0, 0, 0, 0];

/// The kernel looks at this many bytes before the end of a cell.
pub const LOOKBEHIND: usize = 3;
/// The codes of a row fill one vector.
pub const CODES_PER_ROW: usize = 32;

/// The codes of a row's wanted cells, and then `EMPTY_CODE`.
pub type RowCodes = [u8; CODES_PER_ROW];

/// The two bytes that end a field of a table.
#[derive(Clone, Copy)]
pub struct FieldSeparators {
    pub delimiter: u8,
    pub line_end: u8,
}

impl FieldSeparators {
    /// Which bytes of `text` are separators.
    #[inline(always)]
    pub fn find_in<S: Simd>(self, text: u8x64<S>) -> mask8x64<S> {
        text.simd_eq(self.delimiter) | text.simd_eq(self.line_end)
    }
}

/// The number of different pairs of bytes.
const SHORT_CELLS: usize = 1 << u16::BITS;

/// Turns cells into codes and back. Each batch learns its own.
pub struct CellCodes {
    /// Whether `07` is 7, and the spaces round an unquoted cell are dropped.
    ignores_padding: bool,
    learnt_texts: Vec<String>,
    /// Finds the index of a learnt text. It is large, so it is made only when the first text is learnt.
    learnt_indices: Option<Interner<1>>,
    /// The codes of the cells of one or two bytes that have been met, indexed by those bytes.
    short_codes: Box<[u8; SHORT_CELLS]>,
}

impl CellCodes {
    pub(super) fn new(ignores_padding: bool) -> Self {
        let short_codes = vec![UNKNOWN_CODE; SHORT_CELLS].try_into().expect("the length is the same");
        Self { ignores_padding, learnt_texts: Vec::new(), learnt_indices: None, short_codes }
    }

    /// How many texts have been learnt. A code keeps its meaning, so no code is new until this grows.
    pub fn learnt_count(&self) -> usize {
        self.learnt_texts.len()
    }

    /// The cell that a code stands for, or `None` if it stands for none so far.
    pub fn text(&self, code: u8) -> Option<String> {
        match code {
            ..=MAX_NUMBER_CODE => Some(code.to_string()),
            EMPTY_CODE => Some(String::new()),
            FIRST_LEARNT_CODE..FIRST_CHARACTER_CODE => {
                self.learnt_texts.get(usize::from(code - FIRST_LEARNT_CODE)).cloned()
            }
            FIRST_CHARACTER_CODE..UNKNOWN_CODE => Some(char::from(code - CHARACTER_OFFSET).to_string()),
            UNKNOWN_CODE => None,
        }
    }

    /// The code of the one cell at `span`. A new text is learnt if it is short enough, and a code is left for it.
    #[inline(always)]
    pub(super) fn code_of(&mut self, text: &str, span: Span) -> u8 {
        let bytes = text.as_bytes();
        let written = &bytes[span.range()];
        if !(1..=2).contains(&written.len()) {
            return self.find_code(text, span);
        }
        // Whether a cell has one byte or two is hard to predict, so nothing here branches on that.
        // No text has a byte FF.
        let second = std::hint::select_unpredictable(written.len() == 2, written[written.len() - 1], 0xFF);
        let index = usize::from(u16::from_le_bytes([written[0], second]));
        if self.short_codes[index] != UNKNOWN_CODE {
            return self.short_codes[index];
        }
        self.find_short_code(text, span, index)
    }

    /// Finds the code of a cell of one or two bytes, and keeps it at `index`.
    #[inline(never)]
    fn find_short_code(&mut self, text: &str, span: Span, index: usize) -> u8 {
        let code = self.find_code(text, span);
        // What a space means depends on the quotes round its cell.
        if text[span.range()].bytes().all(|byte| byte.is_ascii_graphic()) {
            self.short_codes[index] = code;
        }
        code
    }

    #[inline(always)]
    fn find_code(&mut self, text: &str, span: Span) -> u8 {
        let bytes = text.as_bytes();
        let cell = if self.ignores_padding { span.trimmed(bytes) } else { span }.range();
        match bytes[cell.clone()] {
            [] if span.form == FieldForm::Missing => UNKNOWN_CODE,
            [] => EMPTY_CODE,
            [ones @ b'0'..=b'9'] => ones - b'0',
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] if tens > b'0' || self.ignores_padding => {
                (tens - b'0') * 10 + (ones - b'0')
            }
            [character @ b'!'..=b'~'] => CHARACTER_OFFSET + character,
            _ => {
                let Some(short) = ShortText::of(bytes, cell.clone()) else { return UNKNOWN_CODE };
                match self.learnt_indices.as_ref().and_then(|indices| indices.get(&short)) {
                    Some(index) => FIRST_LEARNT_CODE + index as u8,
                    None => self.learn(short, &text[cell]),
                }
            }
        }
    }

    /// Gives a new text the next code, or `UNKNOWN_CODE` if there is none left.
    #[cold]
    fn learn(&mut self, short: ShortText<1>, cell: &str) -> u8 {
        if self.learnt_texts.len() >= MAX_LEARNT {
            return UNKNOWN_CODE;
        }
        self.learnt_texts.push(cell.to_owned());
        FIRST_LEARNT_CODE + self.learnt_indices.get_or_insert_default().insert(short) as u8
    }

    /// For each of 64 places, the code of an unquoted cell that ends just before it, or `UNKNOWN_CODE` if `code_of`
    /// must be asked. `text` starts `LOOKBEHIND` bytes before the first place, and ends just before the last.
    #[inline(always)]
    pub(super) fn codes_before_each_place<S: Simd>(
        &self,
        simd: S,
        text: &[u8; 66],
        separators: FieldSeparators,
    ) -> u8x64<S> {
        let third_last = u8x64::from_slice(simd, &text[..64]);
        let second_last = u8x64::from_slice(simd, &text[1..65]);
        let last = u8x64::from_slice(simd, &text[2..]);
        let is_empty = separators.find_in(last);
        let has_one_byte = separators.find_in(second_last);
        let has_two_bytes = separators.find_in(third_last);
        let unknown = u8x64::splat(simd, UNKNOWN_CODE);

        // Subtraction wraps round, so one comparison tests both ends of a range.
        let tens = second_last - b'0';
        let ones = last - b'0';
        let min_tens = u8::from(!self.ignores_padding);
        let is_two_digits = has_two_bytes & (tens - min_tens).simd_le(9 - min_tens) & ones.simd_le(9);
        let times_ten = u8x64::block_splat(u8x16::load_array_ref(simd, &TIMES_TEN));
        let number = times_ten.swizzle_dyn_within_blocks(tens & 15) + ones;
        let code_if_longer = is_two_digits.select(number, unknown);

        let is_character = (last - b'!').simd_le(b'~' - b'!') & last.simd_ne(b'"');
        let code_if_one_byte = ones.simd_le(9).select(ones, is_character.select(last + CHARACTER_OFFSET, unknown));
        is_empty.select(u8x64::splat(simd, EMPTY_CODE), has_one_byte.select(code_if_one_byte, code_if_longer))
    }
}
