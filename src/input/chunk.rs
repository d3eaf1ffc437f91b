//! A run of whole records as checked text, ready for one worker.

use encoding_rs::WINDOWS_1252;

use super::RECORD_LIMIT;
use super::formats::lines::LineEnds;
use crate::simd;

#[derive(Clone, Copy)]
pub struct Chunk<'a> {
    pub text: &'a str,
    /// Where `text` has a replacement character for bytes that were not UTF-8.
    pub(super) damage: &'a [usize],
    /// Where the first byte that was read as Windows-1252 stands.
    pub first_recoded: Option<usize>,
    ends: LineEnds,
}

/// Room for a chunk that has to be rewritten before it is UTF-8.
#[derive(Default)]
pub struct Repairs {
    text: String,
    places: Vec<usize>,
}

impl<'a> Chunk<'a> {
    pub fn from_text(text: &'a str) -> Self {
        Self { text, damage: &[], first_recoded: None, ends: LineEnds::count(text.as_bytes()) }
    }

    /// Bytes that are not UTF-8 are read as Windows-1252 if `recode`, and otherwise spoil their record.
    pub fn from_bytes(bytes: &'a [u8], recode: bool, repairs: &'a mut Repairs) -> Self {
        if let Ok(text) = simdutf8::basic::from_utf8(bytes) {
            return Self::from_text(text);
        }
        repairs.text.clear();
        repairs.places.clear();
        for piece in bytes.utf8_chunks() {
            repairs.text.push_str(piece.valid());
            if !piece.invalid().is_empty() {
                repairs.places.push(repairs.text.len());
                if recode {
                    repairs.text.push_str(&WINDOWS_1252.decode_without_bom_handling(piece.invalid()).0);
                } else {
                    repairs.text.push(char::REPLACEMENT_CHARACTER);
                }
            }
        }
        let chunk = Self::from_text(&repairs.text);
        if recode {
            Self { first_recoded: repairs.places.first().copied(), ..chunk }
        } else {
            Self { damage: &repairs.places, ..chunk }
        }
    }

    pub fn line_count(&self) -> u64 {
        self.ends.total()
    }

    /// The one byte that ends every line, if the chunk is fit for a kernel. A kernel may then
    /// assume sound text, no record over the limit, and that a CR stands only at a line's end.
    pub fn kernel_line_end(&self) -> Option<u8> {
        let fit = simd::kernels_enabled() && self.damage.is_empty() && self.text.len() <= RECORD_LIMIT;
        self.ends.only_kind().filter(|_| fit)
    }
}
