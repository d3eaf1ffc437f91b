//! Cells as CSV that the table reader gives back unchanged.

/// Whether `byte` may have a meaning of its own anywhere in a cell.
#[inline(always)]
pub fn needs_quotes(byte: u8) -> bool {
    (byte == b',') | (byte == b'"') | (byte == b'\n') | (byte == b'\r')
}

/// The same for the ends of a cell, where spaces are dropped and a comment may start.
#[inline(always)]
pub fn has_delicate_ends(cell: &[u8]) -> bool {
    matches!(cell, [b' ' | b'\t' | b';' | b'#' | b'/' | b'`', ..] | [.., b' '])
}

#[inline]
pub fn push_cell(cell: &[u8], text: &mut Vec<u8>) {
    if has_delicate_ends(cell) || cell.iter().any(|&byte| needs_quotes(byte)) {
        push_quoted(cell, text);
    } else {
        text.extend_from_slice(cell);
    }
}

pub fn push_quoted(cell: &[u8], text: &mut Vec<u8>) {
    text.push(b'"');
    for piece in cell.split_inclusive(|&byte| byte == b'"') {
        text.extend_from_slice(piece);
        text.extend(piece.ends_with(b"\"").then_some(b'"'));
    }
    text.push(b'"');
}

pub fn push_row<'a>(cells: impl IntoIterator<Item = &'a [u8]>, text: &mut Vec<u8>) {
    for (index, cell) in cells.into_iter().enumerate() {
        text.extend((index > 0).then_some(b','));
        push_cell(cell, text);
    }
    text.push(b'\n');
}
