//! The first rows of a table, among which its title and its header are looked for.

use super::proposer::Proposer;
use crate::input::chunk::Chunk;
use crate::input::formats::lines::{is_comment, line_start};
use crate::input::layout::{Framing, Layout};
use crate::input::record::Fields;
use crate::input::records::{CHUNK_END, Records};
use crate::text::{commonest, is_digits};

/// No more rows than this are read.
const MAX_TOP_ROWS: usize = 60;

/// One of the first rows of a table.
pub struct TopRow<'a> {
    /// Where it starts in the sample.
    pub offset: usize,
    pub text: &'a str,
    pub cells: Vec<&'a str>,
    /// The number of cells that are not empty.
    pub filled_count: usize,
}

impl TopRow<'_> {
    /// A cell, which is empty if the row is too short to have it.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).copied().unwrap_or_default()
    }

    /// The number of cells, without the empty ones at the end.
    pub fn filled_width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    /// The offset in the sample at which the row ends.
    pub fn end(&self) -> usize {
        self.offset + self.text.len()
    }

    /// Whether this is like `"ball"` above `"1" 33` and `"2" 54`. R writes a table of one column so, with no heading
    /// above its row names.
    pub fn is_above_r_row_names(&self, below: &[TopRow]) -> bool {
        let has_row_name = |row: &TopRow| row.cells.len() == 2 && row.text.starts_with('"') && is_digits(row.cell(0));
        self.cells.len() == 1 && self.text.starts_with('"') && !below.is_empty() && below.iter().all(has_row_name)
    }

    /// Whether the first cell is empty and has only whole numbers below it, as pandas writes an index.
    pub fn is_above_unnamed_index(&self, below: &[TopRow]) -> bool {
        self.cell(0).is_empty() && !below.is_empty() && below.iter().all(|row| is_digits(row.cell(0)))
    }
}

/// The commonest value of `measure` among `rows`, or 0 if there are none.
pub fn usual(rows: &[TopRow], measure: fn(&TopRow) -> usize) -> usize {
    commonest(&rows.iter().map(measure).collect::<Vec<_>>()).unwrap_or(0)
}

impl<'a> Proposer<'a> {
    /// Splits the first rows at `delimiter`, and leaves out the comments. `fields` is the space for their cells.
    pub(super) fn top_rows(&self, delimiter: u8, fields: &'a mut Fields) -> Vec<TopRow<'a>> {
        let mut text = &self.sample.text[self.start..];
        if !self.sample.is_complete {
            text = &text[..line_start(text.as_bytes(), text.len())];
        }
        let layout = Layout { keeps_comments: true, ..Layout::new(Framing::Table { delimiter }, self.start) };
        let mut records = Records::new(Chunk::from_text(text), &layout, fields);
        let mut count = 0;
        while count < MAX_TOP_ROWS && matches!(records.append_record(CHUNK_END), Ok(Some(_))) {
            count += 1;
        }
        let mut rows = Vec::with_capacity(count);
        for index in 0..count {
            let row = fields.row(text, index);
            let cells: Vec<&str> = row.fields().collect();
            let filled_count = cells.iter().filter(|cell| !cell.is_empty()).count();
            rows.push(TopRow { offset: self.start + row.offset, text: row.text, cells, filled_count });
        }
        self.without_comments(rows, delimiter)
    }

    /// Drops the comments. A row that starts with `#` is kept if it fills the table, or is a header as NumPy writes it.
    fn without_comments(&self, rows: Vec<TopRow<'a>>, delimiter: u8) -> Vec<TopRow<'a>> {
        let first_record = rows.iter().position(|row| !is_comment(row.text));
        let width = usual(&rows[first_record.unwrap_or(0)..], |row| row.cells.len());
        let mut kept = Vec::with_capacity(rows.len());
        for (index, row) in rows.into_iter().enumerate() {
            let has_hash_and_space = row.text.starts_with("# ");
            let fills_table = row.filled_count > 1 && row.cells.len() == width && delimiter != b' ';
            if has_hash_and_space && first_record == Some(index + 1) {
                kept.extend(self.as_numpy_header(row, delimiter, width));
            } else if !is_comment(row.text) || (fills_table && !has_hash_and_space) {
                kept.push(row);
            }
        }
        kept
    }

    /// A comment such as `# row,col` without its hash, if it names the data of a table that has `width` columns.
    fn as_numpy_header(&self, mut row: TopRow<'a>, delimiter: u8, width: usize) -> Option<TopRow<'a>> {
        row.cells[0] = row.cells[0][1..].trim_start();
        if delimiter == b' ' {
            row.cells.remove(0);
        }
        let is_header = row.cells.len() == width && row.cells.iter().any(|cell| self.names_data(cell));
        (is_header && self.options.header != Some(false)).then_some(row)
    }
}
