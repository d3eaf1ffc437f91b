//! A kernel that lists where every field of a table starts, in one pass over many lines.
//!
//! Each block of 64 bytes is compared with the quote and with the *separators*, which are the delimiter and the line
//! end. That gives a bit for each byte. Separators between a pair of quotes are dropped. Then one vector operation
//! packs the offsets of the others together, with no branch for each field. A field starts after each separator.
//!
//! ```text
//! text          7 , " a , b " , X \n
//! quotes        . . 1 . . . 1 . . .
//! in_quotes     . . 1 1 1 1 . . . .
//! field_ends    . 1 . . . . . 1 . 1
//! field_starts  0   2           8   10
//! ```
//!
//! A doubled quote closes the quotes and opens them again, so it needs no care. Where the delimiter is a space, only
//! the first of a run ends a field, and the others are padding before the next.
//!
//! This is right only if quotes stand round a whole field. The scan stops at any other quote, such as that of
//! `5" tall`.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::codes::{CellCodes, FieldSeparators, LOOKBEHIND};
use crate::simd::{OFFSETS, between_pairs, low_bits};

/// One scan covers at most this many bytes, so that an offset fits in 16 bits.
pub const MAX_SCAN_BYTES: usize = 65_000;
/// A whole vector fits after any 16-bit index, which spares the bounds checks.
const INDEX_LENGTH: usize = (1 << 16) + 64;
/// What a scan returns if all the quoting is simple.
const NO_ODD_QUOTE: usize = usize::MAX;

/// The fields that the latest scan found.
pub struct FieldIndex {
    /// Where each field starts, from the start of the scan. One more entry marks the end of the last.
    pub field_starts: Box<[u16; INDEX_LENGTH]>,
    /// The number of fields. The entries after theirs are stale.
    pub field_count: usize,
    /// Each field's code, if codes were asked for.
    pub codes: Box<[u8; INDEX_LENGTH]>,
    /// Whether some field has quotes or spaces round it, or a CR after it.
    pub has_wrapping: bool,
    /// Whether some field has a doubled quote.
    pub has_escapes: bool,
    /// The offsets in the chunk of the line ends that are inside quotes.
    pub quoted_line_ends: Vec<u32>,
}

impl Default for FieldIndex {
    fn default() -> Self {
        Self {
            field_starts: zeroed(),
            field_count: 0,
            codes: zeroed(),
            has_wrapping: false,
            has_escapes: false,
            quoted_line_ends: Vec::new(),
        }
    }
}

/// Makes the array on the heap, without first putting it on the stack.
fn zeroed<T: Copy + Default + std::fmt::Debug>() -> Box<[T; INDEX_LENGTH]> {
    vec![T::default(); INDEX_LENGTH].try_into().expect("the length is the same")
}

impl FieldIndex {
    /// Indexes whole `lines` of `bytes`, which must have `LOOKBEHIND` bytes before them and 64 after.
    ///
    /// Returns the offset at which the quoting first needs the general path, or else one after the lines.
    #[inline(always)]
    pub fn scan<S: Simd>(
        &mut self,
        simd: S,
        bytes: &[u8],
        lines: Range<usize>,
        separators: FieldSeparators,
        codes: Option<&CellCodes>,
    ) -> usize {
        // Each of these is 1 if it holds for the last byte of the block before.
        let mut was_in_quotes = 0_u64;
        let mut was_closing_quote = 0_u64;
        let mut was_field_end = 1_u64;
        let mut field_count = 0_u16;
        let mut wrapping = 0;
        let mut doubled_quotes = 0;
        let mut odd_quote = NO_ODD_QUOTE;
        self.quoted_line_ends.clear();
        for block_start in lines.clone().step_by(64) {
            let window = bytes[block_start - LOOKBEHIND..]
                .first_chunk::<{ LOOKBEHIND + 64 }>()
                .expect("a batch ends well before its chunk");
            let text = u8x64::from_slice(simd, &window[LOOKBEHIND..]);
            let quotes = text.simd_eq(b'"').to_bitmask();
            let line_ends = text.simd_eq(separators.line_end).to_bitmask();
            let returns = text.simd_eq(b'\r').to_bitmask() & !line_ends;
            let mut is_field_end = separators.find_in(text);
            if separators.delimiter == b' ' {
                let before = u8x64::from_slice(simd, &window[LOOKBEHIND - 1..][..64]);
                is_field_end &= !(text.simd_eq(b' ') & separators.find_in(before));
            }
            let mut field_ends = is_field_end.to_bitmask();

            if quotes | was_in_quotes | was_closing_quote != 0 {
                let in_quotes = between_pairs(quotes, was_in_quotes);
                field_ends &= !in_quotes;
                is_field_end = mask8x64::from_bitmask(simd, field_ends);
                let opening_quotes = quotes & in_quotes;
                let closing_quotes = quotes & !in_quotes;
                let after_closing = closing_quotes << 1 | was_closing_quote;
                doubled_quotes |= opening_quotes & after_closing;
                let opens_mid_field = opening_quotes & !(field_ends << 1 | was_field_end | after_closing);
                let goes_on_after_closing = after_closing & !(field_ends | returns | quotes);
                let odd_places = opens_mid_field | goes_on_after_closing;
                if odd_places != 0 {
                    odd_quote = block_start + odd_places.trailing_zeros() as usize;
                }
                let mut quoted_line_ends = line_ends & in_quotes & low_bits(odd_places.trailing_zeros() as usize);
                while quoted_line_ends != 0 {
                    self.quoted_line_ends.push(block_start as u32 + quoted_line_ends.trailing_zeros());
                    quoted_line_ends &= quoted_line_ends - 1;
                }
                was_in_quotes = in_quotes >> 63;
                was_closing_quote = closing_quotes >> 63;
            }

            let spaces = text.simd_eq(b' ').to_bitmask();
            let was_space = u64::from(window[LOOKBEHIND - 1] == b' ');
            let leading_spaces = spaces & (field_ends << 1 | was_field_end);
            let trailing_spaces = (spaces << 1 | was_space) & field_ends;
            wrapping |= quotes | returns | leading_spaces | trailing_spaces;
            was_field_end = field_ends >> 63;

            self.store_starts(simd, is_field_end, field_count, block_start - lines.start);
            if let Some((codes, bytes_before)) = codes.zip(window.first_chunk()) {
                let field_codes = codes.codes_before_each_place(simd, bytes_before, separators).compress(is_field_end);
                field_codes.store_slice(&mut self.codes[usize::from(field_count)..][..64]);
            }
            field_count += field_ends.count_ones() as u16;
            if odd_quote != NO_ODD_QUOTE {
                break;
            }
        }
        self.field_count = field_count.into();
        self.has_wrapping = wrapping != 0;
        self.has_escapes = doubled_quotes != 0;
        odd_quote
    }

    /// Notes that a field starts after each field end of the block at `block_offset`, which `fields_before` fields
    /// precede. It always writes 64 entries, and the next block overwrites those that are too many.
    #[inline(always)]
    fn store_starts<S: Simd>(&mut self, simd: S, is_field_end: mask8x64<S>, fields_before: u16, block_offset: usize) {
        let (low, high) = u8x64::load_array_ref(simd, &OFFSETS).compress(is_field_end).widen();
        let after_end = (block_offset + 1) as u16;
        let starts = &mut self.field_starts[usize::from(fields_before) + 1..][..64];
        (low + after_end).store_slice(&mut starts[..32]);
        (high + after_end).store_slice(&mut starts[32..]);
    }
}
