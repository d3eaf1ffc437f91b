//! Aligned columns for people. Widths come from the first thousand rows, so memory stays flat.

use unicode_width::UnicodeWidthStr;

use super::{Column, Kind};
use crate::text::{grouped, is_digits, printable};

const ROWS_MEASURED: usize = 1000;
const BAR_CELLS: f64 = 20.0;
/// One long cell must not push every other row's columns off the screen.
const WIDEST_PADDED: usize = 60;

#[derive(Clone, Copy)]
pub enum Colour {
    Bold = 1,
    Marked = 7,
    Yellow = 33,
    Cyan = 36,
}

/// Whether colour is wanted: on a terminal, unless `NO_COLOR` is set.
#[derive(Clone, Copy)]
pub struct Style(bool);

impl Style {
    pub fn new(on_terminal: bool) -> Self {
        let refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        Self(on_terminal && !refused && std::env::var_os("TERM").is_none_or(|term| term != "dumb"))
    }

    pub fn paint(self, colour: Colour, text: &str) -> String {
        if self.0 { format!("\x1b[{}m{text}\x1b[0m", colour as u8) } else { text.to_owned() }
    }
}

pub struct Aligner {
    columns: Vec<Column>,
    style: Style,
    waiting: Vec<String>,
    widths: Option<Vec<usize>>,
}

impl Aligner {
    pub fn new(columns: &[Column], style: Style) -> Self {
        Self { columns: columns.to_vec(), style, waiting: Vec::new(), widths: None }
    }

    /// Takes whole rows of tab-separated cells, and returns whatever is ready to be shown.
    pub fn push(&mut self, rows: &[u8]) -> String {
        self.waiting.extend(String::from_utf8_lossy(rows).lines().map(str::to_owned));
        if self.widths.is_some() || self.waiting.len() >= ROWS_MEASURED { self.flush() } else { String::new() }
    }

    pub fn flush(&mut self) -> String {
        let waiting = std::mem::take(&mut self.waiting);
        let rows: Vec<Vec<String>> = waiting
            .iter()
            .map(|row| row.split('\t').zip(&self.columns).map(|(cell, column)| for_people(cell, column.kind)).collect())
            .collect();
        let mut text = String::new();
        let widths = self.widths.take().unwrap_or_else(|| {
            let header: Vec<String> = self.columns.iter().map(|column| printable(&column.name).into_owned()).collect();
            let widest =
                |index: usize| rows.iter().take(ROWS_MEASURED).chain([&header]).map(|row| row[index].width()).max();
            let widths: Vec<usize> =
                (0..header.len()).map(|index| widest(index).unwrap_or(0).min(WIDEST_PADDED)).collect();
            text = self.style.paint(Colour::Bold, &self.align(&header, &widths)) + "\n";
            widths
        });
        let ends_in_share = self.columns.last().is_some_and(|column| column.kind == Kind::Share);
        for (row, written) in rows.iter().zip(&waiting) {
            text += &self.align(row, &widths);
            let share = written.rsplit('\t').next().and_then(|share| share.parse().ok()).filter(|_| ends_in_share);
            if let Some(bar) = share.map(bar).filter(|bar| !bar.is_empty()) {
                text += &format!("  {}", self.style.paint(Colour::Cyan, &bar));
            }
            text.push('\n');
        }
        self.widths = Some(widths);
        text
    }

    fn align(&self, row: &[String], widths: &[usize]) -> String {
        let mut line = String::new();
        for ((cell, width), column) in row.iter().zip(widths).zip(&self.columns) {
            let padding = " ".repeat(width.saturating_sub(cell.width()));
            let is_numeric = matches!(column.kind, Kind::Number | Kind::Share);
            line.extend(if is_numeric { [&padding, cell, "  "] } else { [cell, &padding, "  "] });
        }
        line.trim_end().to_owned()
    }
}

/// A cell with thousands separators, or a share as a percentage.
pub fn for_people(cell: &str, kind: Kind) -> String {
    match (kind, cell.parse::<f64>()) {
        (Kind::Number, _) if is_digits(cell) => grouped(cell),
        (Kind::Share, Ok(share)) => format!("{:.2}%", share * 100.0),
        _ => cell.to_owned(),
    }
}

fn bar(share: f64) -> String {
    let eighths = (share.clamp(0.0, 1.0) * BAR_CELLS * 8.0).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
