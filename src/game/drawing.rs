//! Boards as text: read from one line or from a drawing, and written back.

use super::Rules;
use super::board::{Board, Seat};
use super::position::MARKS;
use crate::text::{BARS, is_digits, is_one_of, is_padding};

const WRAPPING: [char; 9] = ['[', ']', '(', ')', '{', '}', '"', '\'', '\t'];

pub type Cells = Vec<Option<Seat>>;

pub struct BoardReader {
    pub rules: Rules,
    /// What X and O are called, if not `X` and `O`.
    pub marks: Option<[String; 2]>,
}

impl BoardReader {
    /// One cell: `Some(None)` if it is empty.
    #[inline]
    pub fn cell(&self, text: &str) -> Option<Option<Seat>> {
        let text = text.trim_matches(|character| character == ' ' || WRAPPING.contains(&character));
        if let Some(marks) = &self.marks {
            let whole = text.strip_suffix(".0").unwrap_or(text);
            if let Some(player) = marks.iter().position(|mark| mark.eq_ignore_ascii_case(whole)) {
                return Some(Some(player));
            }
        }
        match text {
            "X" | "x" | "✕" | "×" | "❌" if self.marks.is_none() => Some(Some(0)),
            "O" | "o" | "○" | "◯" | "⭕" if self.marks.is_none() => Some(Some(1)),
            "." | "b" | "B" | "*" | "·" | "⬜" => Some(None),
            _ => (is_digits(text.strip_suffix(".0").unwrap_or(text))
                || is_padding(text)
                || is_one_of(text, &["blank", "empty"]))
            .then_some(None),
        }
    }

    /// Appends one cell for each text, and tells whether all could be read.
    pub fn push_cells<'a>(&self, texts: impl Iterator<Item = &'a str>, cells: &mut Cells) -> bool {
        texts.into_iter().all(|text| self.cell(text).map(|cell| cells.push(cell)).is_some())
    }

    /// Whether a board with no stone is really a board of numbers, such as `120010000`, whose marks we do not know.
    pub fn is_numeric<'a>(&self, cells: &[Option<Seat>], texts: impl Iterator<Item = &'a str>) -> bool {
        if self.marks.is_some() || cells.iter().any(Option::is_some) {
            return false;
        }
        let pieces = texts
            .flat_map(|text| text.split(|character: char| !character.is_ascii_digit()))
            .filter(|piece| !piece.is_empty());
        let mut numbers: Vec<&str> = pieces.collect();
        if numbers.len() < cells.len() {
            numbers = numbers.iter().flat_map(|run| (0..run.len()).map(|at| &run[at..=at])).collect();
        }
        numbers.sort_unstable();
        numbers.windows(2).any(|pair| pair[0] == pair[1]) && numbers.iter().any(|number| *number != "0")
    }

    /// Replaces `cells` with a board that is written on one line, or as one JSON value.
    pub fn read_line(&self, text: &str, cells: &mut Cells) -> bool {
        if text.starts_with('[') && text.contains(['\n', '\r']) {
            // Indented JSON, whose line ends say nothing of the rows.
            return self.read_line(&text.split(['\n', '\r']).map(str::trim_ascii).collect::<String>(), cells);
        }
        let (width, height) = (self.rules.width(), self.rules.height());
        cells.clear();
        let read = self.push_run(text, width * height, cells)
            || split_rows(text)
                .is_some_and(|rows| rows.len() == height && rows.iter().all(|row| self.push_run(row, width, cells)));
        read && !self.is_numeric(cells, [text].into_iter())
    }

    /// Appends exactly `count` cells, or nothing.
    fn push_run(&self, text: &str, count: usize, cells: &mut Cells) -> bool {
        let before = cells.len();
        let mut attempt = |texts: &mut dyn Iterator<Item = &str>| {
            let read = self.push_cells(texts.take(count + 1), cells) && cells.len() == before + count;
            cells.truncate(if read { before + count } else { before });
            read
        };
        if text.contains('/') || text.matches(['[', '(']).count() > 1 && text.contains(',') {
            return false;
        }
        if text.contains([',', ';']) {
            return attempt(&mut text.trim().split([',', ';']));
        }
        if text.contains(BARS) {
            let inside = text.trim().strip_prefix(BARS).and_then(|rest| rest.strip_suffix(BARS));
            return attempt(&mut text.split(BARS)) || inside.is_some_and(|inside| attempt(&mut inside.split(BARS)));
        }
        if text.contains('\t') && attempt(&mut text.split('\t')) {
            return true;
        }
        if text.contains("][") || text.contains("] [") {
            return attempt(&mut text.trim().split_terminator(']'));
        }
        // Spaces are between cells if that gives a whole run, and else they are empty cells.
        let bare = if text.contains(WRAPPING) { text.trim().trim_matches(WRAPPING) } else { text };
        let characters = || bare.split_inclusive(|_| true);
        attempt(&mut characters().filter(|text| *text != " "))
            || attempt(&mut bare.split_whitespace())
            || attempt(&mut characters())
    }

    /// Appends the row on one line of a drawing. `None` if the line is neither a row nor a rule.
    pub fn read_drawn_line(&self, line: &str, cells: &mut Cells) -> Option<DrawnLine> {
        let is_stroke = |character: char| {
            matches!(character, '-' | '=' | '+' | '_' | '~' | '\u{2500}'..='\u{257F}') && !BARS.contains(&character)
        };
        let is_rule = line.contains(is_stroke)
            && line.chars().all(|character| is_stroke(character) || character == ' ' || BARS.contains(&character));
        let line = line.trim_end_matches([',', ';']);
        match self.push_run(line, self.rules.width(), cells)
            || self.push_run(line.trim_end(), self.rules.width(), cells)
        {
            true if is_rule => Some(DrawnLine::RuleOrEmptyRow),
            true => Some(DrawnLine::Row),
            false => is_rule.then_some(DrawnLine::Rule),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DrawnLine {
    Row,
    Rule,
    /// `---` or `-|-|-`. It has been read as a row, and only the number of lines tells.
    RuleOrEmptyRow,
}

/// The rows of `XOX/.O./X..`, `["XOX"," O ","X  "]` or `[["x","o","x"],...]`.
fn split_rows(text: &str) -> Option<Vec<&str>> {
    let trimmed = text.trim();
    if trimmed.matches(['[', '(']).count() > 1 {
        let rows = trimmed.split([']', ')']).filter_map(|piece| piece.rsplit_once(['[', '(']));
        return Some(rows.map(|(_, row)| row).collect());
    }
    let separator = ['/', ',', ';', '\n', '|'].into_iter().find(|&separator| text.contains(separator))?;
    let list = trimmed.strip_prefix(['[', '(']).and_then(|rest| rest.strip_suffix([']', ')']));
    let unquoted =
        trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).filter(|inside| !inside.contains('"'));
    Some(list.or(unquoted).unwrap_or(text).split_terminator(separator).map(|row| row.trim_end_matches('\r')).collect())
}

/// Replaces `text` with a board spelt like `XOX/.O./X..`.
pub fn write_cells(cells: impl Iterator<Item = Option<Seat>>, width: usize, text: &mut String) {
    text.clear();
    for (index, cell) in cells.enumerate() {
        text.extend((index > 0 && index % width == 0).then_some('/'));
        text.push(cell.map_or('.', |player| MARKS[player]));
    }
}

/// A grid in box-drawing characters. Each label must be `label_width` wide on the screen.
pub fn draw_grid(labels: &[String], columns: usize, label_width: usize) -> String {
    let rule = |left: &str, middle: &str, right: &str| {
        format!("{left}{}{right}\n", vec!["─".repeat(label_width + 2); columns].join(middle))
    };
    let rows: Vec<String> = labels.chunks(columns).map(|row| format!("│ {} │\n", row.join(" │ "))).collect();
    rule("┌", "┬", "┐") + &rows.join(&rule("├", "┼", "┤")) + &rule("└", "┴", "┘")
}

/// A board for a player, with the number of the move on each cell that can be played.
pub fn draw_board(board: &Board, paint: impl Fn(Seat, String) -> String) -> String {
    let rules = board.rules();
    let width = rules.choices().to_string().len();
    let label = |cell: usize| match board.owner(cell) {
        Some(player) => paint(player, format!("{:>width$}", MARKS[player])),
        None if board.is_supported(cell) => format!("{:>width$}", rules.choice_of(cell) + 1),
        None => " ".repeat(width),
    };
    draw_grid(&(0..rules.cells()).map(label).collect::<Vec<_>>(), rules.width(), width)
}
