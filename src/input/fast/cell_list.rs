//! Splits a field that is a list of short cells, such as a board or a bingo card, straight from its bytes.
//!
//! It reads only the forms below, whose meaning does not depend on what the cells hold. Any other text is for the
//! general parser.
//!
//! ```text
//! text                       cells           row lengths
//! [7, null, "FREE"]          7 null FREE
//! [[1, 2], [3, 4]]           1 2 3 4         2 2
//! x,,o   or   x; ; o         x (empty) o
//! 1 -1  0                    1 -1 0
//! ```
//!
//! Outside JSON, Python's round brackets and single quotes will do as well. In JSON, a list that is read here is sure
//! to be well formed.

use std::ops::Range;

use super::codes::CellCodes;
use crate::input::layout::Layout;
use crate::input::record::{FieldForm, Span};
use crate::text::byte_set;

/// A longer text may be over a limit of the general parser.
const MAX_LIST_BYTES: usize = 8192;
/// The bytes of a cell without quotes.
const BARE: [bool; 256] = byte_set(b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz+-._*?");
/// Those of them that JSON allows.
const BARE_IN_JSON: [bool; 256] = byte_set(b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz+-.");
/// The white space that may stand inside brackets.
const WHITE_SPACE: [bool; 256] = byte_set(b" \t\r\n");

/// The cells of the latest list. A worker keeps one, and fills it again and again.
pub struct CellList {
    is_json: bool,
    cells: Vec<Span>,
    row_lengths: Vec<usize>,
    codes: CellCodes,
}

impl CellList {
    /// A list for the fields of records in `layout`. With `ignores_padding`, `07` has the code of 7.
    pub fn new(layout: &Layout, ignores_padding: bool) -> Self {
        Self {
            is_json: layout.is_json(),
            cells: Vec::new(),
            row_lengths: Vec::new(),
            codes: CellCodes::new(ignores_padding),
        }
    }

    /// Whether a byte may be part of a cell without quotes. None of those means anything to the general parser.
    pub fn is_bare(byte: u8) -> bool {
        BARE[usize::from(byte)]
    }

    /// Splits the text at `field` of the chunk, and returns whether all of it is a list in one of the known forms.
    #[inline]
    pub fn split(&mut self, text: &str, field: Range<usize>) -> bool {
        self.cells.clear();
        self.row_lengths.clear();
        if field.is_empty() || field.len() > MAX_LIST_BYTES {
            return false;
        }
        let mut cursor = Cursor { bytes: &text.as_bytes()[..field.end], at: field.start, is_json: self.is_json };
        let parsed = match cursor.closing_bracket() {
            Some(close) => cursor.list_or_rows(close, &mut self.cells, &mut self.row_lengths),
            None => cursor.cells_without_brackets(&mut self.cells),
        };
        parsed.is_some() && cursor.at == field.end
    }

    /// The number of cells.
    #[inline]
    pub fn count(&self) -> usize {
        self.cells.len()
    }

    /// The number of cells in each inner list. It is empty if the list is flat.
    #[inline]
    pub fn row_lengths(&self) -> &[usize] {
        &self.row_lengths
    }

    /// Where the text of a cell is in the chunk, if it has quotes.
    #[inline]
    pub fn quoted_cell(&self, index: usize) -> Option<Range<usize>> {
        let cell = self.cells[index];
        (cell.form == FieldForm::Quoted).then(|| cell.range())
    }

    /// Writes the code of each cell to the start of `codes`.
    #[inline]
    pub fn write_codes(&mut self, text: &str, codes: &mut [u8]) {
        for (code, &cell) in codes.iter_mut().zip(&self.cells) {
            *code = self.codes.code_of(text, cell);
        }
    }

    /// What the codes stand for.
    pub fn codes(&self) -> &CellCodes {
        &self.codes
    }
}

/// A place in a field. Its methods go past what they have read, and return `None` at anything unexpected.
struct Cursor<'a> {
    /// The chunk, up to the end of the field.
    bytes: &'a [u8],
    at: usize,
    is_json: bool,
}

impl Cursor<'_> {
    #[inline(always)]
    fn byte(&self) -> Option<u8> {
        self.bytes.get(self.at).copied()
    }

    #[inline(always)]
    fn skip_while(&mut self, is_skipped: impl Fn(u8) -> bool) {
        while self.byte().is_some_and(&is_skipped) {
            self.at += 1;
        }
    }

    /// Goes past one byte of punctuation, and the white space after it.
    #[inline(always)]
    fn pass_punctuation(&mut self) {
        self.at += 1;
        self.skip_while(|byte| WHITE_SPACE[usize::from(byte)]);
    }

    /// If a list opens here, the bracket that must close it.
    #[inline(always)]
    fn closing_bracket(&self) -> Option<u8> {
        match self.byte()? {
            b'[' => Some(b']'),
            b'(' if !self.is_json => Some(b')'),
            _ => None,
        }
    }

    /// Reads the list that opens here, whose items are all cells or all lists of cells.
    #[inline(always)]
    fn list_or_rows(&mut self, close: u8, cells: &mut Vec<Span>, row_lengths: &mut Vec<usize>) -> Option<()> {
        self.pass_punctuation();
        if self.closing_bracket().is_none() {
            return self.cells_up_to(close, cells);
        }
        loop {
            let row_close = self.closing_bracket()?;
            let cells_before = cells.len();
            self.pass_punctuation();
            self.cells_up_to(row_close, cells)?;
            row_lengths.push(cells.len() - cells_before);
            if !self.has_next_item(close)? {
                return Some(());
            }
        }
    }

    /// Reads cells with commas between them, and the bracket after the last.
    #[inline(always)]
    fn cells_up_to(&mut self, close: u8, cells: &mut Vec<Span>) -> Option<()> {
        loop {
            cells.push(self.cell_in_brackets()?);
            if !self.has_next_item(close)? {
                return Some(());
            }
        }
    }

    /// Reads the comma or the closing bracket after an item, and says whether it was a comma.
    #[inline(always)]
    fn has_next_item(&mut self, close: u8) -> Option<bool> {
        if self.byte()? != b',' {
            self.skip_while(|byte| WHITE_SPACE[usize::from(byte)]);
        }
        let byte = self.byte()?;
        if byte == b',' {
            self.pass_punctuation();
            return Some(true);
        }
        self.at += 1;
        (byte == close).then_some(false)
    }

    /// Reads a cell that has quotes and no escapes, or that is bare and not empty.
    #[inline(always)]
    fn cell_in_brackets(&mut self) -> Option<Span> {
        let start = self.at;
        let bare = if self.is_json { &BARE_IN_JSON } else { &BARE };
        // Whether a number has one digit or two is hard to predict, so its second byte is passed without a branch.
        if let Some(&[first, second]) = self.bytes[start..].first_chunk() {
            let starts_bare = bare[usize::from(first)];
            self.at += usize::from(starts_bare) + usize::from(starts_bare & bare[usize::from(second)]);
        }
        self.skip_while(|byte| bare[usize::from(byte)]);
        if self.at > start {
            return Some(Span::new(start, self.at, FieldForm::Bare));
        }
        let quote = self.byte().filter(|&byte| byte == b'"' || (byte == b'\'' && !self.is_json))?;
        self.at += 1;
        self.skip_while(|byte| byte >= b' ' && !matches!(byte, b'"' | b'\'' | b'\\'));
        if self.byte()? != quote {
            return None;
        }
        self.at += 1;
        Some(Span::new(start + 1, self.at - 1, FieldForm::Quoted))
    }

    /// Reads bare cells up to the end of the field. What parts the first two must part them all: a comma, a semicolon
    /// or only spaces.
    #[inline(always)]
    fn cells_without_brackets(&mut self, cells: &mut Vec<Span>) -> Option<()> {
        cells.push(self.cell_between_spaces());
        let mark = self.byte().filter(|byte| matches!(byte, b',' | b';'));
        while let Some(byte) = self.byte() {
            match mark {
                Some(mark) if byte == mark => self.at += 1,
                None if CellList::is_bare(byte) => {}
                _ => return None,
            }
            cells.push(self.cell_between_spaces());
        }
        Some(())
    }

    /// Reads a bare cell, which may be empty, and the spaces round it.
    #[inline(always)]
    fn cell_between_spaces(&mut self) -> Span {
        self.skip_while(|byte| byte == b' ');
        let start = self.at;
        self.skip_while(CellList::is_bare);
        let cell = Span::new(start, self.at, FieldForm::Bare);
        self.skip_while(|byte| byte == b' ');
        cell
    }
}
