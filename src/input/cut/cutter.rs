//! Takes blocks in order, and carries the unfinished record from each to the next.

use std::ops::Range;

use super::boundary::{last_group_start, whole_rows_length};
use super::json::{Boundary, json_boundary};
use crate::input::formats::Ending;
use crate::input::layout::{Framing, Layout};
use crate::input::limits::RECORD_LIMIT;
use crate::input::rows::OverLimit;

/// The longest unfinished record that is carried. It is a little over the limit of a record, because a quote is known
/// to be unclosed only once that many bytes have followed it.
const MAX_CARRY: usize = RECORD_LIMIT + (1 << 20);

/// What the cutter made of a block.
#[derive(Clone, Default)]
pub struct Cut {
    /// Where the chunk is in the buffer. It is empty if the block completed no record.
    pub chunk: Range<usize>,
    /// The length of this chunk and of all those before it.
    pub bytes_so_far: u64,
    /// Why the input cannot be read beyond this chunk, if it cannot.
    pub failure: Option<&'static str>,
}

/// Cuts one input into chunks.
pub struct Cutter<'a> {
    layout: &'a Layout,
    /// The bytes after the last chunk, which are not yet known to be a whole record.
    carry: Vec<u8>,
    /// A carry that spans several blocks is searched again only when it reaches this length, which is double what it
    /// was at the last search. That keeps the work linear.
    next_search_length: usize,
    bytes_so_far: u64,
}

impl<'a> Cutter<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        Self { layout, carry: Vec::new(), next_search_length: 0, bytes_so_far: 0 }
    }

    /// Takes the next block, which is the range `block` of `buffer`, and leaves a chunk in `buffer`.
    ///
    /// The caller should leave some space before the block. The carry is copied there, so that the block need not move.
    /// If the carry does not fit, the block is appended to it, and `buffer` is swapped for the result.
    pub fn cut(&mut self, buffer: &mut Vec<u8>, block: Range<usize>, is_last: bool) -> Cut {
        let joined = if let Some(start) = block.start.checked_sub(self.carry.len()) {
            buffer[start..block.start].copy_from_slice(&self.carry);
            start..block.end
        } else {
            self.carry.extend_from_slice(&buffer[block]);
            if self.carry.len() < self.next_search_length && !is_last {
                return Cut { bytes_so_far: self.bytes_so_far, ..Cut::default() };
            }
            std::mem::swap(buffer, &mut self.carry);
            0..buffer.len()
        };
        let bytes = &buffer[joined.clone()];
        let Boundary { length, mut failure } =
            if is_last { self.final_boundary(bytes) } else { self.inner_boundary(bytes) };

        self.carry.clear();
        self.carry.extend_from_slice(&bytes[length..]);
        self.next_search_length = (self.carry.len() * 2).min(MAX_CARRY + 1);
        if self.carry.len() > MAX_CARRY {
            failure = Some(OverLimit::too_long(self.layout));
        }
        self.bytes_so_far += length as u64;
        Cut { chunk: joined.start..joined.start + length, bytes_so_far: self.bytes_so_far, failure }
    }

    /// Cuts an input that is all in `bytes`, and so is one chunk.
    pub fn cut_whole(&self, bytes: &[u8]) -> Cut {
        let Boundary { length, failure } = self.final_boundary(bytes);
        Cut { chunk: 0..length, bytes_so_far: length as u64, failure }
    }

    /// Where the chunk ends, if more blocks follow `bytes`.
    fn inner_boundary(&self, bytes: &[u8]) -> Boundary {
        let mut boundary = match self.layout.framing {
            Framing::JsonValues(container) => json_boundary(bytes, container, Ending::MoreFollows),
            framing => Boundary::at(whole_rows_length(bytes, framing)),
        };
        // The last group is carried too, since more of its rows may follow.
        if self.layout.grouped && boundary.failure.is_none() {
            boundary.length = last_group_start(&bytes[..boundary.length], self.layout);
        }
        boundary
    }

    /// Where the chunk ends, if `bytes` are the end of the input.
    fn final_boundary(&self, bytes: &[u8]) -> Boundary {
        match self.layout.framing {
            Framing::JsonValues(container) => json_boundary(bytes, container, Ending::EndOfInput),
            _ => Boundary::at(bytes.len()),
        }
    }
}
