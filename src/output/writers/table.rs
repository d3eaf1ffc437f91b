//! Aligned columns for people. The first rows are held back and measured. Later ones are written as they come, so
//! memory stays flat.

use std::sync::{Mutex, MutexGuard, PoisonError};

use unicode_width::UnicodeWidthStr;

use super::encoded::{Encoded, UnalignedRow};
use super::writer::Writer;
use crate::error::Result;
use crate::output::destination::Destination;
use crate::output::query::column::{ColumnType, Heading};
use crate::output::row::Row;
use crate::output::rows::Rows;
use crate::output::style::{Colour, TerminalStyle, format_for_people};
use crate::output::value::Value;
use crate::text::printable;

/// How many rows settle the widths of the columns.
const ROWS_MEASURED: usize = 1000;
/// The length of the bar for a share of 100%, in characters.
const FULL_BAR: f64 = 20.0;
/// One long cell must not push every other row's columns off the screen.
const MAX_COLUMN_WIDTH: usize = 60;
const COLUMN_GAP: &str = "  ";

pub struct TableWriter<'a> {
    destination: &'a Destination,
    aligner: Mutex<Aligner>,
}

impl<'a> TableWriter<'a> {
    pub fn new(destination: &'a Destination) -> Self {
        let style = TerminalStyle::new(destination.is_terminal());
        let aligner = Aligner { headings: Vec::new(), style, pending: Vec::new(), widths: None };
        Self { destination, aligner: Mutex::new(aligner) }
    }

    fn aligner(&self) -> MutexGuard<'_, Aligner> {
        self.aligner.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Writer for TableWriter<'_> {
    fn start(&self, headings: &[Heading]) -> Result<()> {
        self.aligner().headings = headings.to_vec();
        Ok(())
    }

    fn encode(&self, rows: &Rows, encoded: &mut Encoded) {
        encoded.unaligned = rows.iter().map(format_row).collect();
    }

    fn write(&self, _: &Rows, encoded: &Encoded) -> Result<()> {
        let mut aligner = self.aligner();
        aligner.pending.extend_from_slice(&encoded.unaligned);
        let can_align = aligner.widths.is_some() || aligner.pending.len() >= ROWS_MEASURED;
        if can_align { self.destination.write(aligner.flush().as_bytes()) } else { Ok(()) }
    }

    fn finish(&self) -> Result<()> {
        self.destination.write(self.aligner().flush().as_bytes())
    }
}

/// The text of each cell, and a bar if the last column is a share.
fn format_row(row: Row) -> UnalignedRow {
    let cells = row.values().zip(row.headings()).map(|(value, heading)| format_for_people(value, heading.kind));
    let ends_in_share = row.headings().last().is_some_and(|heading| heading.kind == ColumnType::Share);
    let bar = match row.values().last() {
        Some(Value::Decimal(share)) if ends_in_share => bar(share),
        _ => String::new(),
    };
    UnalignedRow { cells: cells.collect(), bar }
}

/// A bar whose length is rounded to an eighth of a character.
fn bar(share: f64) -> String {
    let eighths = (share.clamp(0.0, 1.0) * FULL_BAR * 8.0).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// Pads the cells of rows to the widths of their columns.
struct Aligner {
    headings: Vec<Heading>,
    style: TerminalStyle,
    /// The rows that are not written yet.
    pending: Vec<UnalignedRow>,
    /// `None` until the header has been written.
    widths: Option<Vec<usize>>,
}

impl Aligner {
    /// The lines of the pending rows. The first call settles the widths, and puts the header before them.
    fn flush(&mut self) -> String {
        let mut text = String::new();
        if self.widths.is_none() {
            let header: Vec<_> = self.headings.iter().map(|heading| printable(&heading.name).into_owned()).collect();
            self.widths = Some(self.measure(&header));
            text = self.style.paint(Colour::Bold, &self.align(&header)) + "\n";
        }
        for row in std::mem::take(&mut self.pending) {
            text += &self.align(&row.cells);
            if !row.bar.is_empty() {
                text += COLUMN_GAP;
                text += &self.style.paint(Colour::Cyan, &row.bar);
            }
            text.push('\n');
        }
        text
    }

    fn measure(&self, header: &[String]) -> Vec<usize> {
        let width = |(column, name): (usize, &String)| {
            let cell_widths = self.pending.iter().take(ROWS_MEASURED).map(|row| row.cells[column].width());
            cell_widths.fold(name.width(), usize::max).min(MAX_COLUMN_WIDTH)
        };
        header.iter().enumerate().map(width).collect()
    }

    /// One line, with numbers to the right of their columns and text to the left.
    fn align(&self, cells: &[String]) -> String {
        let widths = self.widths.as_deref().unwrap_or_default();
        let mut line = String::new();
        for ((cell, width), heading) in cells.iter().zip(widths).zip(&self.headings) {
            let padding = " ".repeat(width.saturating_sub(cell.width()));
            if heading.kind.is_numeric() {
                line.extend([&padding, cell, COLUMN_GAP]);
            } else {
                line.extend([cell, &padding, COLUMN_GAP]);
            }
        }
        line.trim_end().to_owned()
    }
}
