//! Guesses the encoding of text that has no byte-order mark: UTF-16, UTF-8 or Windows-1252.
//!
//! This file exists only to keep a promise of `docs/formats.md`, and must not grow. Any other encoding is named with
//! `--encoding`. The detector crates do not keep that promise. `chardetng` never answers UTF-16, and
//! `compact-enc-det` found it in Latin text but in none of eight other scripts. Both took a short UTF-8 text with one
//! damaged byte for Latin-1, and a short Windows-1252 text for another code page.
//!
//! Nearly any bytes decode as UTF-16, so the result must also look like text. It must have line ends or separators and
//! hardly a control character, and must keep to a few alphabets or to the common Chinese, Japanese and Korean blocks.

use std::ops::RangeInclusive;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::input::open::binary::count_control_bytes;

/// A *page* is the 256 code points that share a high byte. The alphabets are on the pages below U+2000.
const ALPHABET_PAGES: usize = 32;
/// A text's *main pages* are those with most of its letters, up to this many. Binary data strays over all the pages.
const MAX_PAGES_IN_TEXT: usize = 4;
/// The pages of Greek, Cyrillic, Hebrew and Arabic. Their high bytes are control bytes, which UTF-8 text lacks.
const DISTINCTIVE_PAGES: RangeInclusive<usize> = 3..=6;
/// Text without a separator passes only as one word of such a length, all on one distinctive page.
const WORD_LENGTHS: RangeInclusive<usize> = 2..=32;
/// Text has at least one separator in this many characters.
const CHARACTERS_PER_SEPARATOR: usize = 500;
/// Text has at most one control character in this many.
const CHARACTERS_PER_CONTROL: usize = 100;
/// Text has at most one character in this many that is rare, or off its main pages.
const CHARACTERS_PER_STRAY: usize = 20;
/// Two ASCII letters make an ideograph in UTF-16. So valid UTF-8 that gives more ideographs than this stays UTF-8.
const MAX_IDEOGRAPHS_BY_CHANCE: usize = 4;
/// In mostly Latin UTF-16, more than one byte in this many is the zero of a high byte.
const BYTES_PER_HIGH_ZERO: usize = 4;
/// Such text has more than this many zeros in high bytes for each zero in a low byte.
const HIGH_ZEROS_PER_LOW_ZERO: usize = 20;
/// In UTF-8, each character beyond ASCII starts with a byte from this one up.
const MIN_LEAD_BYTE: u8 = 0xC0;

/// The likeliest encoding of text that starts with `head`.
pub fn guess_encoding(head: &[u8]) -> &'static Encoding {
    guess_utf16(head).unwrap_or_else(|| utf8_or_windows_1252(head))
}

/// Holds a vote among the bytes beyond ASCII, so that one damaged byte does not garble the whole of a UTF-8 file.
fn utf8_or_windows_1252(head: &[u8]) -> &'static Encoding {
    let mut valid_characters = 0;
    let mut invalid_sequences = 0;
    for piece in head.utf8_chunks() {
        valid_characters += piece.valid().bytes().filter(|&byte| byte >= MIN_LEAD_BYTE).count();
        if !piece.invalid().is_empty() {
            invalid_sequences += 1;
        }
    }
    if invalid_sequences > valid_characters { WINDOWS_1252 } else { UTF_8 }
}

fn guess_utf16(head: &[u8]) -> Option<&'static Encoding> {
    // The high byte of a separator, and of most alphabets' letters, is a control byte.
    let control_bytes = count_control_bytes(head);
    if control_bytes == 0 {
        return None;
    }
    let is_utf8 = std::str::from_utf8(head).is_ok();
    let is_plausible = |counts: &Utf16Counts| {
        // A stray control byte in UTF-8 only spoils its record.
        let is_likelier_utf8 = is_utf8 && (control_bytes == 1 || counts.ideographs > MAX_IDEOGRAPHS_BY_CHANCE);
        counts.looks_like_text() && !is_likelier_utf8
    };
    let little_endian = Utf16Counts::of(head, u16::from_le_bytes);
    let big_endian = Utf16Counts::of(head, u16::from_be_bytes);
    match (is_plausible(&little_endian), is_plausible(&big_endian)) {
        (true, true) if little_endian.separators > big_endian.separators => Some(UTF_16LE),
        (_, true) => Some(UTF_16BE),
        (true, false) => Some(UTF_16LE),
        (false, false) => guess_mostly_latin_utf16(head),
    }
}

/// Zeros in every other byte show UTF-16 and its byte order, whatever else is there.
fn guess_mostly_latin_utf16(head: &[u8]) -> Option<&'static Encoding> {
    let count_zeros = |first: usize| head.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let at_even = count_zeros(0);
    let at_odd = count_zeros(1);
    let high_zeros = at_even.max(at_odd);
    let low_zeros = at_even.min(at_odd);
    let is_utf16 = high_zeros * BYTES_PER_HIGH_ZERO > head.len() && low_zeros * HIGH_ZEROS_PER_LOW_ZERO < high_zeros;
    is_utf16.then_some(if at_odd > at_even { UTF_16LE } else { UTF_16BE })
}

/// The kinds of character that some bytes hold, if they are UTF-16 in one byte order.
#[derive(Default)]
struct Utf16Counts {
    characters: usize,
    separators: usize,
    controls: usize,
    ideographs: usize,
    /// Lone surrogates, and characters from blocks that text seldom uses.
    rare: usize,
    letters_by_page: [usize; ALPHABET_PAGES],
}

impl Utf16Counts {
    fn of(head: &[u8], unit_from_bytes: fn([u8; 2]) -> u16) -> Self {
        let mut counts = Self::default();
        let (pairs, _) = head.as_chunks();
        for character in char::decode_utf16(pairs.iter().copied().map(unit_from_bytes)) {
            counts.characters += 1;
            match character {
                Ok('\n' | '\r' | '\t' | ' ' | ',' | ';') => counts.separators += 1,
                Ok(character) if character.is_control() => counts.controls += 1,
                Ok(letter @ '\u{100}'..='\u{1FFF}') => counts.letters_by_page[letter as usize >> 8] += 1,
                Ok('\u{4E00}'..='\u{9FFF}') => counts.ideographs += 1,
                // Latin-1, symbols, kana and Hangul.
                Ok(..='\u{FF}' | '\u{2000}'..='\u{27FF}' | '\u{3000}'..='\u{30FF}' | '\u{AC00}'..='\u{D7A3}') => {}
                // Full-width forms, and emoji with their selector.
                Ok('\u{FF01}'..='\u{FF9F}' | '\u{FE0F}' | '\u{10000}'..) => {}
                _ => counts.rare += 1,
            }
        }
        counts
    }

    fn looks_like_text(&self) -> bool {
        let mut pages = self.letters_by_page;
        pages.sort_unstable();
        let off_main_pages: usize = pages[..ALPHABET_PAGES - MAX_PAGES_IN_TEXT].iter().sum();
        let is_one_word = WORD_LENGTHS.contains(&self.characters)
            && self.letters_by_page[DISTINCTIVE_PAGES].contains(&self.characters);
        let is_separated = self.separators > 0 && self.separators * CHARACTERS_PER_SEPARATOR >= self.characters;
        (is_one_word || is_separated)
            && self.controls * CHARACTERS_PER_CONTROL <= self.characters
            && (self.rare + off_main_pages) * CHARACTERS_PER_STRAY <= self.characters
    }
}
