//! Reads the board of a plain record into a byte for each cell, row by row from the top.
//!
//! What a cell means is never decided here. The general reader is asked once about each code and each character, and
//! its answers are kept in two tables. A cell is then one look-up, in whichever way the board is written:
//!
//! ```text
//! a column for each cell    x,b,o,...                    the codes that the batch has found
//! a list                    [[1, 0, 2], ...]             the codes of a `CellList`
//! a run of characters       X.O/...   ["X.O", ...]       the characters themselves
//! ```
//!
//! A column for each row of the board holds a list or a run.

use std::ops::Range;

use super::bitboard::WORD_CELLS;
use crate::game::Rules;
use crate::game::position::MARKS;
use crate::game::read::boards::signs::{BoardReader, Sign};
use crate::game::read::boards::{BoardSchema, Order};
use crate::input::{Batch, CellList, Layout, RowCodes, WantedColumns};
use crate::text::is_padding;

/// The cells of the largest board, rounded up to whole words of a bitboard.
pub const CELL_CAPACITY: usize = (Rules::MAX_SIDE * Rules::MAX_SIDE).next_multiple_of(WORD_CELLS);
/// The byte of a stone of each seat.
pub const STONES: [u8; 2] = [MARKS[0] as u8, MARKS[1] as u8];
/// The byte of a cell that is empty whatever the others hold.
pub const BLANK: u8 = b'.';
/// The byte of the number 0, where that is no mark.
pub const ZERO: u8 = b'0';
/// The byte of a cell that only the general path understands.
const UNKNOWN: u8 = b'?';

/// A byte for each cell. Those beyond the board mean nothing.
pub type BoardCells = [u8; CELL_CAPACITY];

/// One thread's reader of boards.
pub struct BoardCellReader {
    schema: BoardSchema,
    list: CellList,
    byte_of_character: [u8; 256],
    byte_of_code: [u8; 256],
    /// How many learnt codes `byte_of_code` knows. `None` until it is first filled.
    learnt_codes: Option<usize>,
    /// For each cell, where it comes in the input. It is empty if the input goes row by row too.
    written_indexes: Vec<usize>,
    /// The cells in the order of the input.
    written: BoardCells,
    reordered: BoardCells,
}

impl BoardCellReader {
    /// Whether it can read such boards. It cannot tell a mark such as `null` from an empty item of a list.
    pub fn suits(schema: &BoardSchema) -> bool {
        let is_ambiguous = |mark: &String| mark.len() > 1 && is_padding(mark);
        !schema.columns.is_empty() && !schema.reader.marks.iter().flatten().any(is_ambiguous)
    }

    /// A reader for the boards of `schema`. It adds to `wanted` what the batch must find.
    pub fn new(schema: &BoardSchema, layout: &Layout, wanted: &mut WantedColumns) -> Self {
        let reader = &schema.reader;
        let wanted_columns = if has_column_for_each_cell(schema) { &mut wanted.as_codes } else { &mut wanted.as_text };
        wanted_columns.extend(&schema.columns);
        let byte_of_character = std::array::from_fn(|index| {
            let character = index as u8;
            let may_be_cell = character == b' ' || CellList::is_bare(character);
            if may_be_cell { byte_of(reader, &char::from(character).to_string()) } else { UNKNOWN }
        });
        let reordered_cells = if reader.order == Order::Rows { 0 } else { reader.rules.cell_count() };
        Self {
            schema: schema.clone(),
            list: CellList::new(layout, wanted.ignores_padding),
            byte_of_character,
            byte_of_code: [UNKNOWN; 256],
            learnt_codes: None,
            written_indexes: (0..reordered_cells).map(|cell| reader.written_index(cell)).collect(),
            written: [UNKNOWN; CELL_CAPACITY],
            reordered: [UNKNOWN; CELL_CAPACITY],
        }
    }

    /// Asks the general reader about the codes, if there are new ones. It must be called for each batch.
    pub fn learn_codes(&mut self, batch: &Batch) {
        let codes = if has_column_for_each_cell(&self.schema) { batch.codes() } else { self.list.codes() };
        if self.learnt_codes != Some(codes.learnt_count()) {
            self.learnt_codes = Some(codes.learnt_count());
            let reader = &self.schema.reader;
            self.byte_of_code =
                std::array::from_fn(|code| codes.text(code as u8).map_or(UNKNOWN, |text| byte_of(reader, &text)));
        }
    }

    /// The cells of a record of the batch. `None` if it is not plain, or has no board in a known form.
    #[inline(never)]
    pub fn read(&mut self, batch: &Batch, text: &str, record: usize) -> Option<&BoardCells> {
        if !batch.plain()[record] {
            return None;
        }
        let cell_count = self.schema.reader.rules.cell_count();
        if has_column_for_each_cell(&self.schema) {
            let vectors = cell_count.div_ceil(size_of::<RowCodes>());
            let codes = batch.row_codes()[record * vectors..][..vectors].as_flattened();
            translate(codes, &self.byte_of_code, &mut self.written[..cell_count]);
        } else {
            let cells_each = cell_count / self.schema.columns.len();
            for index in 0..self.schema.columns.len() {
                let field = batch.fields(record, self.schema.columns[index]).next()??;
                self.read_field(text, field, index * cells_each..(index + 1) * cells_each)?;
            }
        }
        if self.written_indexes.is_empty() {
            return Some(&self.written);
        }
        for (cell, &index) in self.reordered.iter_mut().zip(&self.written_indexes) {
            *cell = self.written[index];
        }
        Some(&self.reordered)
    }

    /// Reads a field that has the whole board or one row into the range `cells` of `written`.
    #[inline]
    fn read_field(&mut self, text: &str, field: Range<usize>, cells: Range<usize>) -> Option<()> {
        let Self { schema, list, byte_of_character, byte_of_code, written, .. } = self;
        let bytes = text.as_bytes();
        let width = schema.reader.rules.width();
        let cells = &mut written[cells];
        if read_run(&bytes[field.clone()], width, byte_of_character, cells) {
            return Some(());
        }
        if !list.split(text, field) {
            return None;
        }
        let is_flat = list.row_lengths().is_empty();
        let has_several_rows = cells.len() > width;
        let is_nested = has_several_rows && list.row_lengths().iter().all(|&length| length == width);
        if list.count() == cells.len() && (is_flat || is_nested) {
            list.write_codes(text, cells);
            for cell in cells {
                *cell = byte_of_code[usize::from(*cell)];
            }
            return Some(());
        }
        if !is_flat || !has_several_rows || list.count() * width != cells.len() {
            return None;
        }
        for (index, row) in cells.chunks_mut(width).enumerate() {
            let run = list.quoted_cell(index).filter(|run| run.len() == width)?;
            translate(&bytes[run], byte_of_character, row);
        }
        Some(())
    }
}

/// Replaces `text` with a board that has a key, written like `XOX/.O./X..`.
pub fn write_cells(cells: &BoardCells, rules: Rules, text: &mut String) {
    let mut bytes = std::mem::take(text).into_bytes();
    bytes.clear();
    for row in cells.chunks(rules.width()).take(rules.height()) {
        bytes.extend(row.iter().map(|&cell| if cell == ZERO { BLANK } else { cell }));
        bytes.push(b'/');
    }
    bytes.pop();
    *text = String::from_utf8(bytes).expect("the bytes of cells are ASCII");
}

fn has_column_for_each_cell(schema: &BoardSchema) -> bool {
    schema.columns.len() == schema.reader.rules.cell_count()
}

/// The byte for a cell with this text.
fn byte_of(reader: &BoardReader, text: &str) -> u8 {
    match reader.sign(text) {
        Some(Sign::Stone(seat)) => STONES[seat],
        Some(Sign::Blank) => BLANK,
        Some(Sign::Number(0)) => ZERO,
        Some(Sign::Number(_)) | None => UNKNOWN,
    }
}

/// Fills `cells` if `run` has a character for each, and either nothing or always the same mark between its rows.
#[inline]
fn read_run(run: &[u8], width: usize, byte_of_character: &[u8; 256], cells: &mut [u8]) -> bool {
    if run.len() == cells.len() {
        translate(run, byte_of_character, cells);
    } else if run.len() + 1 == cells.len() + cells.len() / width {
        let mark = run[width];
        let spaces = || memchr::memchr_iter(b' ', run).count();
        // Beside a bar or a space that parts the rows, other spaces may be padding and not empty cells.
        let is_row_mark = match mark {
            b'/' | b',' | b';' => true,
            b'|' => spaces() == 0,
            b' ' => spaces() == run.len() - cells.len(),
            _ => false,
        };
        if !is_row_mark || run.iter().skip(width).step_by(width + 1).any(|&byte| byte != mark) {
            return false;
        }
        for (characters, row) in run.chunks(width + 1).zip(cells.chunks_mut(width)) {
            translate(characters, byte_of_character, row);
        }
    } else {
        return false;
    }
    // A list can be as long as a run, if some of its cells are empty.
    !cells.contains(&UNKNOWN)
}

#[inline(always)]
fn translate(written: &[u8], table: &[u8; 256], cells: &mut [u8]) {
    for (cell, &byte) in cells.iter_mut().zip(written) {
        *cell = table[usize::from(byte)];
    }
}
