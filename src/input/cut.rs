//! Joins blocks of bytes into chunks of whole records.
//!
//! This is the one step that must see the blocks in order, so it looks at as little as it can: most
//! framings search back from the block's end, and only the unfinished record is carried over.

use std::ops::Range;

use super::json;
use super::lines::{is_blank, line_start};
use super::records::OverLimit;
use super::{Chunk, Fields, Framing, Layout, RECORD_LIMIT, Records, Repairs, Within, table, wrapper};

const ARRAY_CUT_SHORT: &str = "the JSON array is not closed; the file is truncated, or a bracket is missing";
const AFTER_ARRAY: &str = "there is more after the end of the JSON array; pass each array as a file of its own";
const AFTER_INNER_ARRAY: &str = "the JSON object round the records is not closed, or more follows it; check that the file is whole, and pass each object as a file of its own";

/// The chunk that a block completed, and the reason, if any, why none can follow it.
#[derive(Default)]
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
    array_closed: bool,
    bytes_so_far: u64,
}

impl<'a> Cutter<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        Self { layout, carry: Vec::new(), retry_at: 0, array_closed: false, bytes_so_far: 0 }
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

    /// The length of the whole records at the start of `bytes`, which may end in the middle of one.
    pub(super) fn whole_records(&self, bytes: &[u8]) -> usize {
        // A CR at the very end may be half of a CRLF.
        let bytes = bytes.strip_suffix(b"\r").unwrap_or(bytes);
        match self.layout.framing {
            Framing::Lines | Framing::JsonLines => line_start(bytes, bytes.len()),
            Framing::Blocks => last_blank_line_end(bytes),
            Framing::Table { delimiter } => table::last_row_end(bytes, delimiter),
            Framing::JsonValues(within) => Self::new(self.layout).cut_json(bytes, within, false).0,
        }
    }

    fn cut_json(&mut self, bytes: &[u8], within: Within, is_last: bool) -> (usize, Option<&'static str>) {
        let in_array = within != Within::Nothing;
        let (mut whole, mut closed) = (0, self.array_closed);
        loop {
            let start = json::skip_between(bytes, whole);
            whole = match bytes.get(start) {
                None if is_last && in_array && !closed => return (whole, Some(ARRAY_CUT_SHORT)),
                None => return (if is_last { bytes.len() } else { whole }, None),
                Some(_) if closed => return (start, Some(AFTER_ARRAY)),
                // The rest of the object is carried to the input's end, and checked there.
                Some(b']') if matches!(within, Within::ArrayUnder(_)) => {
                    return (start, (is_last && !wrapper::is_closed_by(&bytes[start..])).then_some(AFTER_INNER_ARRAY));
                }
                Some(b']') => {
                    closed = in_array;
                    // A group is carried over with the bracket behind it, which is then met again.
                    self.array_closed = closed && !self.layout.grouped;
                    start + 1
                }
                Some(_) => match json::value_end(bytes, start) {
                    Ok(Some(end)) => end,
                    Ok(None) if !is_last => return (whole, None),
                    Ok(None) if in_array => return (start, Some(ARRAY_CUT_SHORT)),
                    Ok(None) => bytes.len(),
                    Err(_) => return (start, Some(OverLimit::TOO_DEEP)),
                },
            };
        }
    }

    /// The start of the last group in `records`, since more of that group may follow.
    fn whole_groups(&self, records: &[u8]) -> usize {
        let mut reach = 4096;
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
        let chunk = Chunk::from_bytes(bytes, true, &mut repairs);
        let mut records = Records::new(chunk, self.layout, &mut fields);
        let (mut previous, mut change) = (None::<Vec<String>>, None);
        while let Ok(Some(record)) = records.read() {
            let id = || self.layout.id.iter().map(|&column| record.field(column));
            if previous.as_ref().is_none_or(|previous| !id().eq(previous)) {
                change = previous.is_some().then_some(record.offset);
                previous = Some(id().map(str::to_owned).collect());
            }
        }
        // Repairs move offsets, but they leave every ASCII byte, and a record starts after one.
        let ascii_before = chunk.text.as_bytes()[..change?].iter().filter(|byte| byte.is_ascii()).count();
        let mut ascii = bytes.iter().enumerate().filter(|(_, byte)| byte.is_ascii());
        ascii.nth(ascii_before.checked_sub(1)?).map(|(index, _)| index + 1)
    }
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
