//! What a worker makes of a chunk's rows, for the writer to write when the chunk's turn comes.

use super::buffer::ByteBuffer;

/// One worker's encoded rows. It always goes with the same `Rows`, so it can keep the text of their cached verdicts.
#[derive(Default)]
pub struct Encoded {
    /// For CSV and JSON Lines: the chunk's lines.
    pub(super) bytes: ByteBuffer,
    /// For CSV and JSON Lines. These last from chunk to chunk.
    pub(super) verdicts: VerdictTexts,
    /// For the format `table`, whose rows only the writer can align.
    pub(super) unaligned: Vec<UnalignedRow>,
}

/// The line of each cached verdict, without the record's name.
#[derive(Default)]
pub(super) struct VerdictTexts {
    pub bytes: ByteBuffer,
    /// Where each verdict's text is in `bytes`, indexed by verdict id.
    pub spans: Vec<TextSpan>,
    /// The length of the longest text.
    pub longest: usize,
}

#[derive(Clone, Copy)]
pub(super) struct TextSpan {
    pub start: u32,
    pub length: u32,
}

/// A row of the format `table`, as text without padding.
#[derive(Clone)]
pub(super) struct UnalignedRow {
    pub cells: Vec<String>,
    /// The bar that shows its share. It is empty if the row has none.
    pub bar: String,
}
