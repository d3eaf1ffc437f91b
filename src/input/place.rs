//! Says where in an input a record is, for messages such as `games.csv:7` and `cup.xlsx[Games]:7`.
//!
//! In a text file the number is that of a line. A sheet or a Parquet file is read as CSV, but the user knows only its
//! rows, so there a line end inside a quoted cell is not counted.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::chunk::Chunk;
use super::formats::lines::count_lines;

/// The name of an input, and the way in which its lines or rows are numbered.
#[derive(Clone, Default)]
pub struct InputPlace {
    /// The input's name, followed by a sheet's name in brackets.
    pub name: String,
    /// The number of the text's first line. It is 0 if that line is a header which conversion to CSV has added.
    first_line: u64,
    /// For text that was made from rows: whether a cell may have a line end in it. Parquet's decoders set this when
    /// they meet one, so that other files keep the quicker count.
    cells_have_line_ends: Option<Arc<AtomicBool>>,
}

impl InputPlace {
    /// Numbers the lines of a text file from 1.
    pub fn of_text(name: &str) -> Self {
        Self { name: name.to_owned(), first_line: 1, cells_have_line_ends: None }
    }

    /// Numbers the rows of a sheet from 1.
    pub(super) fn of_sheet(workbook: &str, sheet: &str) -> Self {
        let cells_have_line_ends = Some(Arc::new(AtomicBool::new(true)));
        Self { name: format!("{workbook}[{sheet}]"), first_line: 1, cells_have_line_ends }
    }

    /// Numbers the rows of a Parquet file from 1, after the header.
    pub(super) fn of_parquet(name: &str, cells_have_line_ends: Arc<AtomicBool>) -> Self {
        Self { name: name.to_owned(), first_line: 0, cells_have_line_ends: Some(cells_have_line_ends) }
    }

    /// Counts the lines or rows that end in `text`, which must begin at the start of one.
    pub fn lines_in(&self, text: &str) -> u64 {
        if self.rows_may_span_lines() {
            let outside_quotes = text.split('"').step_by(2);
            outside_quotes.map(count_lines).sum()
        } else {
            count_lines(text)
        }
    }

    /// Counts the lines or rows that end in `chunk`. Where it can, it uses the count that the chunk has made already.
    pub fn lines_of(&self, chunk: Chunk) -> u64 {
        if self.rows_may_span_lines() { self.lines_in(chunk.text) } else { chunk.line_count() }
    }

    /// The number of the line that follows `prefix`, which is the beginning of the input's text.
    pub fn line_after(&self, prefix: &str) -> u64 {
        self.first_line + self.lines_in(prefix)
    }

    fn rows_may_span_lines(&self) -> bool {
        self.cells_have_line_ends.as_ref().is_some_and(|flag| flag.load(Relaxed))
    }
}
