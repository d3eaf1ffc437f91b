//! How a message says where in an input a record is: by its line, or in a sheet or Parquet by its row.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::chunk::Chunk;
use super::formats::lines::count_lines;

#[derive(Clone, Default)]
pub struct Place {
    /// The input's name, and a sheet's in brackets.
    pub name: String,
    /// The number of the first line. A header that the file does not have as a line is 0.
    pub(super) first_line: u64,
    /// For text that was made from rows: whether any cell has a line end in it.
    pub(super) has_line_ends: Option<Arc<AtomicBool>>,
}

impl Place {
    pub fn of_text(name: &str) -> Self {
        Self { name: name.to_owned(), first_line: 1, has_line_ends: None }
    }

    fn has_tall_rows(&self) -> bool {
        self.has_line_ends.as_ref().is_some_and(|has_line_ends| has_line_ends.load(Relaxed))
    }

    /// The lines or rows that end in `text`, which starts with one.
    pub fn lines_in(&self, text: &str) -> u64 {
        if self.has_tall_rows() { text.split('"').step_by(2).map(count_lines).sum() } else { count_lines(text) }
    }

    pub fn lines_of(&self, chunk: Chunk) -> u64 {
        if self.has_tall_rows() { self.lines_in(chunk.text) } else { chunk.line_count() }
    }

    /// The number of the line that follows `start`, the first text of the input.
    pub fn line_after(&self, start: &str) -> u64 {
        self.first_line + self.lines_in(start)
    }
}
