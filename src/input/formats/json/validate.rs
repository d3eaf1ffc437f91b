//! A kernel that checks a whole list or object and finds its end, without looking at its values one by one.
//!
//! JSON is sound if its brackets match and each token may follow the one before it. A *token* is a bracket, a comma, a
//! colon, or the first byte of a string or of a bare word. Vector compares give a mask for each kind, 64 bytes at a
//! time.
//!
//! One addition finds the token after every token of some kind. The bytes that are no token are all ones, so a bit that
//! is added just after a token carries across them, and lands on the next token:
//!
//! ```text
//! text              [10 , "ab" 7]
//! tokens            11..1.1....11
//! ends a value      .1....1....11
//! the next token    ....1......11     each must be a comma or a closing bracket, and the 7 is not
//! ```
//!
//! What may follow a comma depends on whether it is in a list or in an object. So only the brackets are visited one by
//! one, to keep a stack of the open ones.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::string_mask::{CURLY_BIT, StringMasks, StringScanner};
use crate::input::limits::DEPTH_LIMIT;
use crate::simd::low_bits;

/// The kernel gives up on a value that is nested deeper than this, and its caller must be no deeper itself.
pub const MAX_KERNEL_DEPTH: usize = DEPTH_LIMIT / 2;

/// The end of the list or object that opens at `open`. It is `None` if that is malformed, and also in a few rare cases,
/// such as deep nesting, which only `checked` can decide.
#[inline(always)]
pub fn container_end<S: Simd>(simd: S, bytes: &[u8], open: usize) -> Option<usize> {
    let mut strings = StringScanner::default();
    let mut brackets = BracketStack::EMPTY;
    let mut grammar = Grammar::default();
    let mut padded = [0; 64];
    for block_start in (open..bytes.len()).step_by(64) {
        let rest = &bytes[block_start..];
        let block = match rest.first_chunk() {
            Some(block) => block,
            None => {
                padded[..rest.len()].copy_from_slice(rest);
                &padded
            }
        };
        let text = u8x64::load_array_ref(simd, block);
        let tokens = Tokens::of(text, strings.next_block(text), &mut grammar.was_bare);
        let Nesting { in_object, end } = brackets.pass(block, tokens.opens | tokens.closes)?;
        let faults = tokens.faults | grammar.misplaced(&tokens, in_object);
        if faults & low_bits(end.unwrap_or(64)) != 0 {
            return None;
        }
        if let Some(end) = end {
            return Some(block_start + end);
        }
    }
    None
}

/// The tokens of one block.
struct Tokens {
    opens: u64,
    closes: u64,
    commas: u64,
    colons: u64,
    string_starts: u64,
    word_starts: u64,
    /// The bytes that cannot stand where they do, whatever the tokens round them.
    faults: u64,
}

impl Tokens {
    /// `was_bare` is 1 if the block before ended in a bare word, and is updated for the next.
    #[inline(always)]
    fn of<S: Simd>(text: u8x64<S>, strings: StringMasks, was_bare: &mut u64) -> Self {
        let outside = !(strings.inside | strings.quotes);
        // The bit that makes a bracket curly also makes a letter small.
        let folded = text | CURLY_BIT;
        let opens = folded.simd_eq(b'{').to_bitmask() & outside;
        let closes = folded.simd_eq(b'}').to_bitmask() & outside;
        let commas = text.simd_eq(b',').to_bitmask() & outside;
        let colons = text.simd_eq(b':').to_bitmask() & outside;
        // Subtraction wraps round, so one comparison tests both ends of a range.
        let is_sign_or_dot = text.simd_eq(b'+') | (text - b'-').simd_le(b'.' - b'-');
        let is_bare = (folded - b'a').simd_le(b'z' - b'a') | (text - b'0').simd_le(9) | is_sign_or_dot;
        let is_space = text.simd_eq(b' ') | text.simd_eq(b'\n') | text.simd_eq(b'\r') | text.simd_eq(b'\t');
        let bare = is_bare.to_bitmask() & outside;
        let word_starts = bare & !(bare << 1 | *was_bare);
        *was_bare = bare >> 63;
        let unknown = outside & !(opens | closes | commas | colons | bare | is_space.to_bitmask());
        let string_starts = strings.quotes & strings.inside;
        Self { opens, closes, commas, colons, string_starts, word_starts, faults: strings.faults | unknown }
    }
}

/// The brackets that are open, as bits under a leading 1. The lowest is the innermost, and is set for an object.
struct BracketStack(u64);

/// What the brackets of a block say.
struct Nesting {
    /// The bytes whose innermost open bracket is curly. An opening bracket counts as open at its own place.
    in_object: u64,
    /// The offset in the block after the bracket that closes the outermost, if it is there.
    end: Option<usize>,
}

impl BracketStack {
    const EMPTY: Self = Self(1);
    /// `[` and `{` have this bit, and `]` and `}` do not.
    const OPENING_BIT: u8 = 0x02;

    /// Goes through the `brackets` of a block. It is `None` if one closes the wrong kind, or if they nest too deep.
    #[inline(always)]
    fn pass(&mut self, block: &[u8; 64], mut brackets: u64) -> Option<Nesting> {
        let mut in_object = (self.0 & 1).wrapping_neg();
        while brackets != 0 {
            // The remainder changes nothing, but spares a bounds check.
            let at = brackets.trailing_zeros() as usize % 64;
            let is_opening = block[at] & Self::OPENING_BIT != 0;
            let is_curly = u64::from(block[at] & CURLY_BIT != 0);
            let was_in_object = self.0 & 1;
            self.0 = std::hint::select_unpredictable(is_opening, self.0 << 1 | is_curly, self.0 >> 1);
            if (!is_opening & (is_curly != was_in_object)) | (self.0 >> MAX_KERNEL_DEPTH != 0) {
                return None;
            }
            if self.0 == Self::EMPTY.0 {
                return Some(Nesting { in_object, end: Some(at + 1) });
            }
            // If the kind of the innermost bracket has changed, so have all the bits from here on.
            in_object ^= (was_in_object ^ (self.0 & 1)).wrapping_neg() << at;
            brackets &= brackets - 1;
        }
        Some(Nesting { in_object, end: None })
    }
}

/// What the blocks so far leave open. Each field but the last is 1 if the next token must follow that kind of thing.
#[derive(Default)]
struct Grammar {
    before_key: u64,
    before_item: u64,
    key: u64,
    colon: u64,
    value: u64,
    was_bare: u64,
}

impl Grammar {
    /// The tokens of a block that may not follow the token before them.
    #[inline(always)]
    fn misplaced(&mut self, tokens: &Tokens, in_object: u64) -> u64 {
        let &Tokens { opens, closes, commas, colons, string_starts, word_starts, .. } = tokens;
        let value_starts = opens | string_starts | word_starts;
        let all = value_starts | closes | commas | colons;

        let key_places = next_tokens((opens | commas) & in_object, all, &mut self.before_key);
        let item_places = next_tokens((opens | commas) & !in_object, all, &mut self.before_item);
        let keys = key_places & string_starts;
        let after_keys = next_tokens(keys, all, &mut self.key);
        let after_colons = next_tokens(colons, all, &mut self.colon);
        let after_values = next_tokens((string_starts & !keys) | word_starts | closes, all, &mut self.value);

        // A closing bracket may follow a comma, as in `checked`.
        (key_places & !(string_starts | closes))
            | (item_places & !(value_starts | closes))
            | (after_keys & !colons)
            | (after_colons & !value_starts)
            | (after_values & !(commas | closes))
    }
}

/// The token after each of `some`, among `all`. `carry` is 1 if the block before ended with no token after the last of
/// its `some`, and is updated for the next block.
#[inline(always)]
fn next_tokens(some: u64, all: u64, carry: &mut u64) -> u64 {
    let (sum, overflows) = (!all).overflowing_add(some << 1 | *carry);
    *carry = some >> 63 | u64::from(overflows);
    sum & all
}
