//! What every format does: encode rows in parallel, and write them in order.

use crate::error::Result;
use crate::output::query::column::Heading;
use crate::output::rows::Rows;

/// The workers share one writer. Any of them may call `encode` at any time; the other methods are called
/// by one thread at a time, in the order of the rows.
pub trait Writer: Sync {
    /// Called once, before the first `write`.
    fn start(&self, headings: &[Heading]) -> Result<()>;

    /// The part of the work that does not depend on earlier rows.
    fn encode(&self, _rows: &Rows, _encoded: &mut Encoded) {}

    /// `encoded` is what `encode` made of `rows`.
    fn write(&self, rows: &Rows, encoded: &Encoded) -> Result<()>;

    fn finish(&self) -> Result<()> {
        Ok(())
    }
}

/// One worker's room to encode in. It always gets the same `Rows`, so the text of their classes is kept.
#[derive(Default)]
pub struct Encoded {
    pub(super) bytes: Bytes,
    pub(super) class_bytes: Bytes,
    /// Where each class's text starts in `class_bytes`, and its length.
    pub(super) classes: Vec<(u32, u32)>,
    pub(super) longest_class: usize,
    /// For a table: each row's cells and its bar, which only the writer can align.
    pub(super) unaligned: Vec<(Vec<String>, String)>,
}

/// A buffer that can be written a little past its end, so that short pieces are copied at a fixed length.
#[derive(Default)]
pub(super) struct Bytes {
    /// Initialised throughout. Only the first `length` count.
    pub buffer: Vec<u8>,
    pub length: usize,
}

impl Bytes {
    pub fn as_slice(&self) -> &[u8] {
        &self.buffer[..self.length]
    }

    /// The next `length` bytes. They count once `self.length` has been moved past them.
    #[inline(always)]
    pub fn room(&mut self, length: usize) -> &mut [u8] {
        if self.buffer.len() < self.length + length {
            self.grow(length);
        }
        &mut self.buffer[self.length..self.length + length]
    }

    #[cold]
    fn grow(&mut self, length: usize) {
        self.buffer.resize((self.length + length) * 5 / 4 + 256, 0);
    }

    #[inline(always)]
    pub fn push(&mut self, byte: u8) {
        self.extend(&[byte]);
    }

    #[inline(always)]
    pub fn extend(&mut self, bytes: &[u8]) {
        self.room(bytes.len()).copy_from_slice(bytes);
        self.length += bytes.len();
    }
}
