//! Writes cells as CSV that the table reader gives back unchanged.
//!
//! The `csv` crate's writer does not fit, because the table reader goes beyond RFC 4180. The reader trims a bare cell
//! and passes over a row that starts like a comment, so such cells need quotes, and `csv` cannot be asked to quote one
//! cell. It could quote them all, but `--rejects` shows these rows to the user. It also writes an empty row as `""`,
//! where a blank line is needed to part one grid from the next.

/// Whether a cell needs quotes if it has `byte` anywhere in it. It has no branch, so that a loop over it is vectorised.
#[inline(always)]
pub fn needs_quotes(byte: u8) -> bool {
    (byte == b',') | (byte == b'"') | (byte == b'\n') | (byte == b'\r')
}

/// Whether a cell needs quotes for its first or last byte. The reader would trim a space there, and could take the row
/// for a blank line or a comment.
#[inline(always)]
pub fn ends_need_quotes(cell: &[u8]) -> bool {
    matches!(cell, [b' ' | b'\t' | b';' | b'#' | b'/' | b'`', ..] | [.., b' '])
}

/// Appends a cell, in quotes if it needs them.
#[inline]
pub fn push_cell(cell: &[u8], csv: &mut Vec<u8>) {
    if ends_need_quotes(cell) || cell.iter().any(|&byte| needs_quotes(byte)) {
        push_quoted(cell, csv);
    } else {
        csv.extend_from_slice(cell);
    }
}

/// Appends a cell in quotes, with its own quotes doubled.
pub fn push_quoted(cell: &[u8], csv: &mut Vec<u8>) {
    csv.push(b'"');
    for piece in cell.split_inclusive(|&byte| byte == b'"') {
        csv.extend_from_slice(piece);
        if piece.ends_with(b"\"") {
            csv.push(b'"');
        }
    }
    csv.push(b'"');
}

/// Appends a row and its line end. With no cells, that is a blank line.
pub fn push_row<'a>(cells: impl IntoIterator<Item = &'a [u8]>, csv: &mut Vec<u8>) {
    for (index, cell) in cells.into_iter().enumerate() {
        if index > 0 {
            csv.push(b',');
        }
        push_cell(cell, csv);
    }
    csv.push(b'\n');
}
