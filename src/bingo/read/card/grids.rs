//! Reads cards that are drawn as grids of lines.
//!
//! A record is a block of lines with no blank line in it. Besides the rows of a card it may have a caption such as
//! `Card 17`, the heading `B I N G O`, and ruled lines. It may hold a stack of cards, one below the other, and a
//! spreadsheet may have several stacks side by side.

use super::flaw::Flaw;
use super::numbers::is_digits_and_spaces;
use super::written::{CardFormat, CellKind, WrittenCard, WrittenCardVisitor};
use crate::bingo::cell::Cell;
use crate::bingo::shape::{Shape, TICKET_WIDTH};
use crate::input::Record;
use crate::text::caption;

/// Narrower runs of columns are more likely the parts of one card than cards side by side.
const MIN_CARD_WIDTH: usize = 3;
/// What a spreadsheet puts between the cells of a row.
pub const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// Most cards have no more rows than this, and reading such a card allocates nothing.
const INLINE_ROWS: usize = 16;

/// Whether a line is the letters of BINGO, however they are spaced.
pub fn is_bingo_heading(line: &str) -> bool {
    line.bytes().filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_uppercase()).eq(*b"BINGO")
}

/// The name in a caption such as `Card 17`. It may be empty.
pub fn card_caption(line: &str) -> Option<&str> {
    caption(line, &["card", "ticket", "board", "id", "no", "serial"])
}

/// Whether a line is only a stroke of a drawn table, such as `+---+---+`.
fn is_ruled_line(line: &str) -> bool {
    let is_stroke = |character: char| matches!(character, '-' | '=' | '+' | '\u{2500}'..='\u{257F}');
    (line.contains("---") || line.contains("===") || line.contains('─'))
        && line.chars().all(|character| is_stroke(character) || " |:".contains(character))
}

pub fn read_grids(record: &Record, format: CardFormat, written: &mut WrittenCard, visit: &mut WrittenCardVisitor) {
    let mut reader = StackReader { record, format, written, visit };
    match stacks_side_by_side(record, format.shape.map(Shape::width)) {
        Some(stacks) => {
            for lines in stacks {
                reader.read_stack(lines.into_iter());
            }
        }
        None => reader.read_stack(record.lines()),
    }
}

/// The lines of each stack of cards, where a sheet has empty columns before or between them.
///
/// All stacks must be equally wide. That keeps a ticket with an empty column from being split.
fn stacks_side_by_side<'a>(record: &Record<'a>, card_width: Option<usize>) -> Option<Vec<Vec<&'a str>>> {
    let delimiter = record.lines().next()?.chars().find(|character| DELIMITERS.contains(character))?;
    let columns = filled_columns(record, delimiter);
    let stacks: Vec<&[usize]> = columns.chunk_by(|left, right| left + 1 == *right).collect();
    let width = card_width.or(stacks.first().map(|stack| stack.len()))?;
    let is_one_plain_stack = stacks.len() == 1 && columns[0] == 0;
    if width < MIN_CARD_WIDTH || stacks.iter().any(|stack| stack.len() != width) || is_one_plain_stack {
        return None;
    }
    let mut lines_of_stacks = vec![Vec::new(); stacks.len()];
    for line in record.lines() {
        let after_delimiters = line.match_indices(delimiter).map(|(offset, _)| offset + 1);
        let column_starts: Vec<usize> = [0].into_iter().chain(after_delimiters).collect();
        for (stack, lines) in stacks.iter().zip(&mut lines_of_stacks) {
            let Some(&start) = column_starts.get(stack[0]) else { continue };
            let end = column_starts.get(stack[0] + width).map_or(line.len(), |next| next - 1);
            let part = &line[start..end];
            if !part.trim_matches([delimiter, ' ']).is_empty() {
                lines.push(part);
            }
        }
    }
    Some(lines_of_stacks)
}

/// The columns that have text in any line.
fn filled_columns(record: &Record, delimiter: char) -> Vec<usize> {
    let mut is_filled = Vec::new();
    for line in record.lines() {
        for (column, cell) in line.split(delimiter).enumerate() {
            is_filled.resize(is_filled.len().max(column + 1), false);
            is_filled[column] |= !cell.trim().is_empty();
        }
    }
    (0..is_filled.len()).filter(|&column| is_filled[column]).collect()
}

/// What a line of a block is.
enum GridLine<'a> {
    Row,
    Ruled,
    /// A caption or the letters of BINGO, which start a new card. `name` is empty if the line gives none.
    Heading {
        name: &'a str,
    },
}

impl<'a> GridLine<'a> {
    #[inline]
    fn of(line: &'a str, format: CardFormat) -> Self {
        if is_digits_and_spaces(line) {
            Self::Row
        } else if let Some(name) = card_caption(line)
            && is_short_enough_for_caption(line, format)
        {
            Self::Heading { name }
        } else if is_bingo_heading(line) {
            Self::Heading { name: "" }
        } else if is_ruled_line(line) {
            Self::Ruled
        } else {
            Self::Row
        }
    }
}

/// A row of words may well start with `card` or `no`, so only a line that is too short for a row is a caption.
fn is_short_enough_for_caption(line: &str, format: CardFormat) -> bool {
    let CellKind::Words(word_format) = format.cell_kind else { return true };
    let words = word_format.separator.split(line).iter().filter(|word| word.contains(char::is_alphanumeric)).count();
    words < format.shape.map_or(MIN_CARD_WIDTH, Shape::width).clamp(2, MIN_CARD_WIDTH)
}

/// The rows since the last heading. They move to the heap only when there are more than `INLINE_ROWS`.
#[derive(Default)]
struct PendingRows<'a> {
    inline: [&'a str; INLINE_ROWS],
    spilled: Vec<&'a str>,
    count: usize,
}

impl<'a> PendingRows<'a> {
    #[inline]
    fn push(&mut self, row: &'a str) {
        match self.inline.get_mut(self.count) {
            Some(slot) => *slot = row,
            None if self.spilled.is_empty() => self.spilled.extend(self.inline.into_iter().chain([row])),
            None => self.spilled.push(row),
        }
        self.count += 1;
    }

    #[inline]
    fn as_slice(&self) -> &[&'a str] {
        self.inline.get(..self.count).unwrap_or(&self.spilled)
    }

    fn clear(&mut self) {
        self.count = 0;
        self.spilled.clear();
    }
}

/// Reads the stacks of cards in one record.
struct StackReader<'r, 'a, 'v> {
    record: &'r Record<'a>,
    format: CardFormat<'r>,
    written: &'r mut WrittenCard,
    visit: &'r mut WrittenCardVisitor<'v>,
}

impl<'a> StackReader<'_, 'a, '_> {
    fn read_stack(&mut self, lines: impl Iterator<Item = &'a str>) {
        let mut rows = PendingRows::default();
        let mut caption = None;
        for line in lines {
            match GridLine::of(line, self.format) {
                GridLine::Row => rows.push(line),
                GridLine::Ruled => {}
                GridLine::Heading { name } => {
                    self.read_cards(caption, rows.as_slice());
                    // A caption outlasts a nameless heading between it and its card.
                    if !name.is_empty() {
                        caption = Some(name);
                    } else if rows.count > 0 {
                        caption = None;
                    }
                    rows.clear();
                }
            }
        }
        self.read_cards(caption, rows.as_slice());
    }

    /// Reads the rows between two headings. If they are several cards, the caption belongs to none of them.
    #[inline]
    fn read_cards(&mut self, caption: Option<&str>, rows: &[&'a str]) {
        if rows.is_empty() {
            return;
        }
        let height = self.format.height_dividing(rows.len()).unwrap_or(rows.len());
        let caption = if height == rows.len() { caption } else { None };
        for card_rows in rows.chunks(height) {
            let result = read_card(card_rows, self.format, self.written);
            let card_record = self.record.part(card_rows[0], card_rows[card_rows.len() - 1]);
            (self.visit)(&card_record, caption, result.map(|()| &mut *self.written));
        }
    }
}

#[inline]
fn read_card(rows: &[&str], format: CardFormat, written: &mut WrittenCard) -> Result<(), Flaw> {
    written.clear();
    for row in rows {
        let row_start = written.cells.len();
        written.add_cells(row, format.cell_kind)?;
        if row.contains(DELIMITERS) {
            // A spreadsheet pads its rows, or drops their last empty cells.
            let last_filled = written.cells[row_start..].iter().rposition(|cell| *cell != Cell::Blank);
            let length = last_filled.map_or(0, |last| last + 1);
            let min_length = if format.is_ticket() { TICKET_WIDTH } else { 0 };
            written.cells.resize(row_start + length.max(min_length), Cell::Blank);
        }
        written.end_row(row_start);
    }
    Ok(())
}
