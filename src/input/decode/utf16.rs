//! Knows UTF-16 that has no byte-order mark.
//!
//! Nearly any bytes decode as UTF-16, so the result must also look like text: it has line ends or
//! separators, hardly a control character, and keeps to a few alphabets or to the common CJK blocks.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::input::open::binary::is_control;

/// Below U+2000 an alphabet has one or two pages of 256 code points, and binary data strays over all 32.
const ALPHABET_PAGES: usize = 32;
const MAX_PAGES: usize = 4;
/// Greek, Cyrillic, Hebrew and Arabic, whose high bytes are found in no other text.
const TELLING_PAGES: std::ops::RangeInclusive<usize> = 3..=6;
const LONGEST_WORD: usize = 32;
const MAX_UNITS_PER_SEPARATOR: usize = 500;
/// Two ASCII letters spell an ideograph, but more real ones than this are seldom valid UTF-8 by chance.
const IDEOGRAPHS_BY_CHANCE: usize = 4;

pub fn detect(head: &[u8]) -> Option<&'static Encoding> {
    let controls = head.iter().filter(|&&byte| is_control(byte)).count();
    if controls == 0 {
        return None;
    }
    let is_utf8 = std::str::from_utf8(head).is_ok();
    // A stray control byte in UTF-8 is only a bad record.
    let is_likelier_utf8 = |reading: &Reading| is_utf8 && (controls == 1 || reading.ideographs > IDEOGRAPHS_BY_CHANCE);
    [(UTF_16LE, Reading::of(head, u16::from_le_bytes)), (UTF_16BE, Reading::of(head, u16::from_be_bytes))]
        .into_iter()
        .filter(|(_, reading)| reading.is_text() && !is_likelier_utf8(reading))
        .max_by_key(|(_, reading)| reading.separators)
        .map(|(encoding, _)| encoding)
        .or_else(|| mostly_latin(head))
}

/// Zeros in every other byte tell the order, whatever else is there.
fn mostly_latin(head: &[u8]) -> Option<&'static Encoding> {
    let [even, odd] = [0, 1].map(|parity| head.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count());
    let is_lopsided = even.max(odd) * 4 > head.len() && even.min(odd) * 20 < even.max(odd);
    is_lopsided.then_some(if odd > even { UTF_16LE } else { UTF_16BE })
}

/// What the bytes hold in one byte order.
#[derive(Default)]
struct Reading {
    characters: usize,
    separators: usize,
    controls: usize,
    ideographs: usize,
    /// Lone surrogates, and blocks that text seldom uses.
    rare: usize,
    by_page: [usize; ALPHABET_PAGES],
}

impl Reading {
    fn of(head: &[u8], unit: fn([u8; 2]) -> u16) -> Self {
        let mut reading = Self::default();
        for character in char::decode_utf16(head.as_chunks().0.iter().copied().map(unit)) {
            reading.characters += 1;
            match character {
                Ok('\n' | '\r' | '\t' | ' ' | ',' | ';') => reading.separators += 1,
                Ok(character) if character.is_control() => reading.controls += 1,
                Ok(letter @ '\u{100}'..='\u{1FFF}') => reading.by_page[letter as usize >> 8] += 1,
                Ok('\u{4E00}'..='\u{9FFF}') => reading.ideographs += 1,
                // Latin-1, symbols, kana, Hangul, full-width forms, and emoji with their selector.
                Ok(..='\u{FF}' | '\u{2000}'..='\u{27FF}' | '\u{3000}'..='\u{30FF}' | '\u{AC00}'..='\u{D7A3}') => {}
                Ok('\u{FF01}'..='\u{FF9F}' | '\u{FE0F}' | '\u{10000}'..) => {}
                _ => reading.rare += 1,
            }
        }
        reading
    }

    fn is_text(&self) -> bool {
        let mut pages = self.by_page;
        pages.sort_unstable();
        let strays = self.rare + pages[..ALPHABET_PAGES - MAX_PAGES].iter().sum::<usize>();
        let is_one_word =
            (2..=LONGEST_WORD).contains(&self.characters) && self.by_page[TELLING_PAGES].contains(&self.characters);
        let is_separated = self.separators > 0 && self.separators * MAX_UNITS_PER_SEPARATOR >= self.characters;
        (is_one_word || is_separated) && self.controls * 100 <= self.characters && strays * 20 <= self.characters
    }
}
