//! A byte buffer that may be written past the end of its contents.
//!
//! A copy whose length is a constant is one or two instructions, while one of any other length is a call. So the row
//! encoder copies a short piece at a fixed length, with whatever follows it, and then counts only its true length. The
//! next piece overwrites the excess. A `Vec` allows that only with `unsafe`.

#[derive(Default)]
pub struct ByteBuffer {
    /// The contents, and then spare bytes that mean nothing.
    pub padded: Vec<u8>,
    /// The length of the contents.
    pub length: usize,
}

impl ByteBuffer {
    /// It grows by at least this much, so that a small buffer does not grow again for each piece.
    const MIN_GROWTH: usize = 256;

    pub fn as_slice(&self) -> &[u8] {
        &self.padded[..self.length]
    }

    #[inline]
    pub fn clear(&mut self) {
        self.length = 0;
    }

    /// The `length` bytes after the contents. They count once `self.length` has been moved past them.
    #[inline(always)]
    pub fn spare(&mut self, length: usize) -> &mut [u8] {
        if self.padded.len() < self.length + length {
            self.grow(length);
        }
        &mut self.padded[self.length..self.length + length]
    }

    #[cold]
    fn grow(&mut self, length: usize) {
        self.padded.resize((self.length + length) * 5 / 4 + Self::MIN_GROWTH, 0);
    }

    #[inline(always)]
    pub fn push(&mut self, byte: u8) {
        self.extend(&[byte]);
    }

    #[inline(always)]
    pub fn extend(&mut self, bytes: &[u8]) {
        self.spare(bytes.len()).copy_from_slice(bytes);
        self.length += bytes.len();
    }
}
