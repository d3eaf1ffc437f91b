//! A chunk is a run of whole records, which one worker reads by itself.
//!
//! Its bytes are checked for UTF-8 once, so that everything after this works on `str`. A chunk that fails the check
//! is copied with its invalid bytes replaced, and remembers where they were.

use encoding_rs::WINDOWS_1252;

use super::formats::lines::LineEnds;
use super::limits::RECORD_LIMIT;
use crate::simd;

/// The text of some whole records.
#[derive(Clone, Copy)]
pub struct Chunk<'a> {
    pub text: &'a str,
    /// The offsets in `text`, in rising order, of the replacement characters that stand for invalid bytes.
    damage: &'a [usize],
    /// The offset in `text` of the first character that was read as Windows-1252, if any was.
    pub first_recoded: Option<usize>,
    line_ends: LineEnds,
}

/// Scratch space for the repaired copy of a chunk that is not UTF-8. A worker reuses it from chunk to chunk.
#[derive(Default)]
pub struct RepairScratch {
    text: String,
    /// Where each replacement starts in `text`.
    offsets: Vec<usize>,
}

impl<'a> Chunk<'a> {
    pub fn from_text(text: &'a str) -> Self {
        Self { text, damage: &[], first_recoded: None, line_ends: LineEnds::count(text.as_bytes()) }
    }

    /// Checks `bytes`, and borrows them if they are UTF-8. Invalid bytes are read as Windows-1252 if `recode` is true,
    /// and otherwise make their record unreadable.
    pub fn from_bytes(bytes: &'a [u8], recode: bool, scratch: &'a mut RepairScratch) -> Self {
        if let Ok(text) = simdutf8::basic::from_utf8(bytes) {
            return Self::from_text(text);
        }
        scratch.repair(bytes, recode);
        let chunk = Self::from_text(&scratch.text);
        if recode {
            Self { first_recoded: scratch.offsets.first().copied(), ..chunk }
        } else {
            Self { damage: &scratch.offsets, ..chunk }
        }
    }

    /// How many lines end in the chunk.
    pub fn line_count(&self) -> u64 {
        self.line_ends.total()
    }

    /// Whether the text from `start` to `end` had invalid bytes in it.
    #[inline]
    pub(super) fn is_damaged_between(&self, start: usize, end: usize) -> bool {
        self.first_damage_from(start).is_some_and(|offset| offset < end)
    }

    /// The first offset from `start` on at which the text had invalid bytes.
    #[inline]
    pub(super) fn first_damage_from(&self, start: usize) -> Option<usize> {
        self.damage.get(self.damage.partition_point(|&offset| offset < start)).copied()
    }

    /// The one byte that ends every line, or `None` if the chunk is not fit for a kernel.
    ///
    /// A kernel that gets a byte may assume that the text is undamaged, that no record is over the limit, and that a
    /// CR stands only at the end of a line.
    pub fn kernel_line_end(&self) -> Option<u8> {
        let is_fit = simd::kernels_enabled() && self.damage.is_empty() && self.text.len() <= RECORD_LIMIT;
        if is_fit { self.line_ends.common_last_byte() } else { None }
    }
}

impl RepairScratch {
    /// Copies `bytes`, with each invalid sequence either read as Windows-1252 or replaced by U+FFFD.
    fn repair(&mut self, bytes: &[u8], recode: bool) {
        self.text.clear();
        self.offsets.clear();
        for piece in bytes.utf8_chunks() {
            self.text.push_str(piece.valid());
            if piece.invalid().is_empty() {
                continue;
            }
            self.offsets.push(self.text.len());
            if recode {
                let (recoded, _) = WINDOWS_1252.decode_without_bom_handling(piece.invalid());
                self.text.push_str(&recoded);
            } else {
                self.text.push(char::REPLACEMENT_CHARACTER);
            }
        }
    }
}
