//! Aligned columns for people. Widths come from the first thousand rows, so memory stays flat.

use std::sync::{Mutex, MutexGuard, PoisonError};

use unicode_width::UnicodeWidthStr;

use super::writer::{Encoded, Writer};
use crate::error::Result;
use crate::output::destination::Destination;
use crate::output::query::column::{Heading, Type};
use crate::output::rows::{Row, Rows};
use crate::output::style::{Colour, Style, for_people};
use crate::output::value::Value;
use crate::text::printable;

const ROWS_MEASURED: usize = 1000;
const BAR_CELLS: f64 = 20.0;
/// One long cell must not push every other row's columns off the screen.
const WIDEST_PADDED: usize = 60;

pub struct Table<'a> {
    destination: &'a Destination,
    aligner: Mutex<Aligner>,
}

impl<'a> Table<'a> {
    pub fn new(destination: &'a Destination) -> Self {
        let style = Style::new(destination.is_terminal());
        Self {
            destination,
            aligner: Mutex::new(Aligner { headings: Vec::new(), style, waiting: Vec::new(), widths: None }),
        }
    }

    fn aligner(&self) -> MutexGuard<'_, Aligner> {
        self.aligner.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Writer for Table<'_> {
    fn start(&self, headings: &[Heading]) -> Result<()> {
        self.aligner().headings = headings.to_vec();
        Ok(())
    }

    fn encode(&self, rows: &Rows, encoded: &mut Encoded) {
        let ends_in_share = rows.headings().last().is_some_and(|heading| heading.kind == Type::Share);
        let line = |row: Row| {
            let cells = row.values().zip(rows.headings()).map(|(value, heading)| for_people(value, heading.kind));
            let bar = match row.values().last() {
                Some(Value::Decimal(share)) if ends_in_share => bar(share),
                _ => String::new(),
            };
            (cells.collect(), bar)
        };
        encoded.unaligned = rows.iter().map(line).collect();
    }

    fn write(&self, _: &Rows, encoded: &Encoded) -> Result<()> {
        let mut aligner = self.aligner();
        aligner.waiting.extend_from_slice(&encoded.unaligned);
        let is_measured = aligner.widths.is_some() || aligner.waiting.len() >= ROWS_MEASURED;
        if is_measured { self.destination.write(aligner.flush().as_bytes()) } else { Ok(()) }
    }

    fn finish(&self) -> Result<()> {
        self.destination.write(self.aligner().flush().as_bytes())
    }
}

struct Aligner {
    headings: Vec<Heading>,
    style: Style,
    /// Each row's cells, and its bar.
    waiting: Vec<(Vec<String>, String)>,
    widths: Option<Vec<usize>>,
}

impl Aligner {
    /// The rows that wait, and before the first of all the header.
    fn flush(&mut self) -> String {
        let (rows, mut text) = (std::mem::take(&mut self.waiting), String::new());
        let widths = self.widths.take().unwrap_or_else(|| {
            let header: Vec<String> =
                self.headings.iter().map(|heading| printable(&heading.name).into_owned()).collect();
            let measured = || rows.iter().take(ROWS_MEASURED).map(|(cells, _)| cells).chain([&header]);
            let width =
                |index: usize| measured().map(|cells| cells[index].width()).max().unwrap_or(0).min(WIDEST_PADDED);
            let widths: Vec<usize> = (0..header.len()).map(width).collect();
            text = self.style.paint(Colour::Bold, &self.align(&header, &widths)) + "\n";
            widths
        });
        for (cells, bar) in &rows {
            text += &self.align(cells, &widths);
            if !bar.is_empty() {
                text += &format!("  {}", self.style.paint(Colour::Cyan, bar));
            }
            text.push('\n');
        }
        self.widths = Some(widths);
        text
    }

    fn align(&self, cells: &[String], widths: &[usize]) -> String {
        let mut line = String::new();
        for ((cell, width), heading) in cells.iter().zip(widths).zip(&self.headings) {
            let padding = " ".repeat(width.saturating_sub(cell.width()));
            line.extend(if heading.kind.is_numeric() { [&padding, cell, "  "] } else { [cell, &padding, "  "] });
        }
        line.trim_end().to_owned()
    }
}

fn bar(share: f64) -> String {
    let eighths = (share.clamp(0.0, 1.0) * BAR_CELLS * 8.0).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
