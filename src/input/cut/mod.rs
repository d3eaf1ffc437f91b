//! Joins blocks of bytes into chunks of whole records.
//!
//! This is the one step that must see the blocks in order, so it looks at as little as it can: most
//! framings search back from the block's end, and only the unfinished record is carried over.

use std::ops::Range;

use super::formats::json::skip::{Leap, leap};
use super::formats::lines::{is_blank, line_start};
use super::formats::{json, table};
use super::records::OverLimit;
use super::{Chunk, Fields, Framing, Layout, RECORD_LIMIT, Records, Repairs, Within};
use crate::simd;

const CUT_SHORT: &str = "the JSON array is not closed; the file is truncated, or a bracket is missing";
const AFTER_LIST: &str = "there is more after the end of the JSON array; pass each array as a file of its own";
const AFTER_INNER_LIST: &str = "the JSON object round the records is not closed, or more follows it; check that the \
    file is whole, and pass each object as a file of its own";

/// The chunk that a block completed, and the reason, if any, why none can follow it.
#[derive(Clone, Default)]
pub struct Cut {
    pub chunk: Range<usize>,
    /// The length of this chunk and all before it.
    pub bytes_so_far: u64,
    pub failure: Option<&'static str>,
}

pub struct Cutter<'a> {
    layout: &'a Layout,
    carry: Vec<u8>,
    /// A long record is searched again only once it has doubled, which keeps the work linear.
    retry_at: usize,
    bytes_so_far: u64,
}

impl<'a> Cutter<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        Self { layout, carry: Vec::new(), retry_at: 0, bytes_so_far: 0 }
    }

    /// Takes the next block, which is `block` of `buffer`, and leaves a chunk in `buffer`. The carried
    /// bytes go in the room before the block; if they do not fit, `buffer` is swapped for a longer one.
    pub fn cut(&mut self, buffer: &mut Vec<u8>, block: Range<usize>, is_last: bool) -> Cut {
        let whole = if let Some(start) = block.start.checked_sub(self.carry.len()) {
            buffer[start..block.start].copy_from_slice(&self.carry);
            start..block.end
        } else {
            self.carry.extend_from_slice(&buffer[block]);
            if self.carry.len() < self.retry_at && !is_last {
                return Cut { bytes_so_far: self.bytes_so_far, ..Cut::default() };
            }
            std::mem::swap(buffer, &mut self.carry);
            0..buffer.len()
        };
        let bytes = &buffer[whole.clone()];
        let (length, mut failure) = match self.layout.framing {
            Framing::JsonValues(within) => self.cut_json(bytes, within, is_last),
            _ if is_last => (bytes.len(), None),
            _ => (self.whole_records(bytes), None),
        };
        let length = if self.layout.grouped && !is_last && failure.is_none() {
            self.whole_groups(&bytes[..length])
        } else {
            length
        };
        self.carry.clear();
        self.carry.extend_from_slice(&bytes[length..]);
        // The slack lets an unclosed quote be told from a long record.
        let longest = RECORD_LIMIT + (1 << 20);
        self.retry_at = (self.carry.len() * 2).min(longest + 1);
        if self.carry.len() > longest {
            failure = Some(OverLimit::TOO_LONG);
        }
        self.bytes_so_far += length as u64;
        Cut { chunk: whole.start..whole.start + length, bytes_so_far: self.bytes_so_far, failure }
    }

    /// The records of an input that is all here.
    pub fn cut_whole(&self, bytes: &[u8]) -> Cut {
        let (length, failure) = match self.layout.framing {
            Framing::JsonValues(within) => self.cut_json(bytes, within, true),
            _ => (bytes.len(), None),
        };
        Cut { chunk: 0..length, bytes_so_far: length as u64, failure }
    }

    /// The length of the whole records at the start of `bytes`, which may end in the middle of one.
    pub(super) fn whole_records(&self, bytes: &[u8]) -> usize {
        // A CR at the very end may be half of a CRLF.
        let bytes = bytes.strip_suffix(b"\r").unwrap_or(bytes);
        match self.layout.framing {
            Framing::Lines | Framing::Dictionary | Framing::JsonLines => line_start(bytes, bytes.len()),
            Framing::Blocks => last_blank_line_end(bytes),
            Framing::Table { delimiter } => table::last_row_end(bytes, delimiter),
            Framing::JsonValues(within) => self.cut_json(bytes, within, false).0,
        }
    }

    fn cut_json(&self, bytes: &[u8], within: Within, is_last: bool) -> (usize, Option<&'static str>) {
        let (mut whole, mut leapt_to, is_enclosed) = (0, 0, within != Within::Nothing);
        loop {
            if whole >= leapt_to && simd::kernels_enabled() {
                Leap { end: whole, reach: leapt_to } = leap(bytes, whole, within.has_keys());
            }
            let start = json::skip_between(bytes, whole);
            whole = match bytes.get(start) {
                None if is_last && is_enclosed => return (whole, Some(CUT_SHORT)),
                None => return (if is_last { bytes.len() } else { whole }, None),
                // What follows the records is carried to the input's end, and checked there.
                Some(&byte) if Some(byte) == within.closing_bracket() => {
                    return (start, check_tail(&bytes[start + 1..], within.depth(), is_last));
                }
                Some(_) => match json::record_end(bytes, start, within.has_keys()) {
                    Ok(Some(end)) => end,
                    Ok(None) if !is_last => return (whole, None),
                    Ok(None) if is_enclosed => return (start, Some(CUT_SHORT)),
                    Ok(None) => bytes.len(),
                    Err(_) => return (start, Some(OverLimit::TOO_DEEP)),
                },
            };
        }
    }

    /// The start of the last group in `records`, since more of that group may follow.
    fn whole_groups(&self, records: &[u8]) -> usize {
        let mut reach = 512;
        loop {
            let from = self.whole_records(&records[..records.len().saturating_sub(reach)]);
            match self.last_change_of_id(&records[from..]) {
                Some(offset) => return from + offset,
                None if from == 0 => return 0,
                None => reach *= 4,
            }
        }
    }

    fn last_change_of_id(&self, bytes: &[u8]) -> Option<usize> {
        let (mut fields, mut repairs) = (Fields::default(), Repairs::default());
        // Ids that differ only in bad bytes then count as one, and a cut too few is always safe.
        let chunk = Chunk::from_bytes(bytes, false, &mut repairs);
        let mut records = Records::new(chunk, self.layout, &mut fields);
        let (mut first, mut change) = (true, None);
        while let Ok(Some(group)) = records.read() {
            change = (!std::mem::take(&mut first)).then_some(group.offset);
        }
        // Repairs move offsets, but they leave every ASCII byte, and a record starts after one.
        let ascii_before = chunk.text.as_bytes()[..change?].iter().filter(|byte| byte.is_ascii()).count();
        let mut ascii = bytes.iter().enumerate().filter(|(_, byte)| byte.is_ascii());
        ascii.nth(ascii_before.checked_sub(1)?).map(|(index, _)| index + 1)
    }
}

/// What is wrong with the text after the records, which stand `depth` objects deep.
fn check_tail(tail: &[u8], depth: usize, is_last: bool) -> Option<&'static str> {
    let is_end = |bytes: &[u8], at: usize| json::skip_between(bytes, at) == bytes.len();
    if depth == 0 {
        return (!is_end(tail, 0)).then_some(AFTER_LIST);
    }
    let closes_objects = || {
        let without_records = format!("{}[]{}", "{\"\":".repeat(depth), String::from_utf8_lossy(tail));
        let Ok(Some(end)) = json::value_end(without_records.as_bytes(), 0) else { return false };
        is_end(without_records.as_bytes(), end)
            && json::members(&without_records[..end], &mut String::new(), |_, _| {}).is_ok()
    };
    (is_last && !closes_objects()).then_some(AFTER_INNER_LIST)
}

fn last_blank_line_end(bytes: &[u8]) -> usize {
    let mut after = line_start(bytes, bytes.len());
    while after > 0 {
        let end = after - if bytes[..after].ends_with(b"\r\n") { 2 } else { 1 };
        let start = line_start(bytes, end);
        if is_blank(&bytes[start..end]) {
            break;
        }
        after = start;
    }
    after
}

#[cfg(test)]
mod tests;
