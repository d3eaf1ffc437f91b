//! Cards that are drawn as grids, with their captions and headings.

use super::card::Flaw;
use super::written::{Holds, Written};
use crate::bingo::Cell;
use crate::bingo::shape::Shape;
use crate::input::Record;
use crate::text::caption;

/// Narrower runs of columns are more likely the parts of one card.
const LEAST_WIDTH: usize = 3;

pub type Visit<'a> = dyn FnMut(&Record, Option<&str>, Result<&mut Written, Flaw>) + 'a;

/// What is known of the cards that are being read.
#[derive(Clone, Copy)]
pub struct Form<'a> {
    /// It splits cards that are stacked.
    pub shape: Option<Shape>,
    pub holds: &'a Holds,
}

impl Form<'_> {
    /// A row of words may well start with `card` or `no`, so only a line that is too short for one is a caption.
    fn caption(self, line: &str) -> Option<&str> {
        let Holds::Words(wording) = self.holds else { return card_caption(line) };
        let words = wording.separator.split(line).iter().filter(|word| word.contains(char::is_alphanumeric)).count();
        card_caption(line).filter(|_| words < self.shape.map_or(LEAST_WIDTH, Shape::width).clamp(2, LEAST_WIDTH))
    }
}

pub fn is_bingo_line(line: &str) -> bool {
    line.bytes().filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_uppercase()).eq(*b"BINGO")
}

fn is_rule(line: &str) -> bool {
    let is_stroke = |character: char| matches!(character, '-' | '=' | '+' | '\u{2500}'..='\u{257F}');
    (line.contains("---") || line.contains("===") || line.contains('─'))
        && line.chars().all(|character| is_stroke(character) || " |:".contains(character))
}

pub fn card_caption(line: &str) -> Option<&str> {
    caption(line, &["card", "ticket", "board", "id", "no", "serial"])
}

pub fn read_grids(record: &Record, form: Form, written: &mut Written, visit: &mut Visit) {
    match side_by_side(record, form.shape.map(Shape::width)) {
        Some(stacks) => {
            stacks.into_iter().for_each(|lines| read_stack(record, lines.into_iter(), form, written, visit))
        }
        None => read_stack(record, record.lines(), form, written, visit),
    }
}

/// The lines of each stack of cards, where a sheet has empty columns before or between them. All must be
/// equally wide, which a ticket that lacks a column is not.
fn side_by_side<'a>(record: &Record<'a>, width: Option<usize>) -> Option<Vec<Vec<&'a str>>> {
    let delimiter = record.lines().next()?.chars().find(|mark| [',', ';', '\t'].contains(mark))?;
    let mut is_filled = Vec::new();
    for line in record.lines() {
        for (column, cell) in line.split(delimiter).enumerate() {
            is_filled.resize(is_filled.len().max(column + 1), false);
            is_filled[column] |= !cell.trim().is_empty();
        }
    }
    let columns: Vec<usize> = (0..is_filled.len()).filter(|&column| is_filled[column]).collect();
    let stacks: Vec<&[usize]> = columns.chunk_by(|left, right| left + 1 == *right).collect();
    let width = width.or(stacks.first().map(|stack| stack.len())).filter(|&width| width >= LEAST_WIDTH)?;
    if stacks.iter().any(|stack| stack.len() != width) || (stacks.len() == 1 && columns[0] == 0) {
        return None;
    }
    let mut lines = vec![Vec::new(); stacks.len()];
    for line in record.lines() {
        let starts: Vec<usize> = [0].into_iter().chain(line.match_indices(delimiter).map(|(at, _)| at + 1)).collect();
        for (stack, lines) in stacks.iter().zip(&mut lines) {
            let end = starts.get(stack[0] + width).map_or(line.len(), |next| next - 1);
            let part = starts.get(stack[0]).map(|&start| &line[start..end]);
            lines.extend(part.filter(|part| !part.trim_matches([delimiter, ' ']).is_empty()));
        }
    }
    Some(lines)
}

fn read_stack<'a>(
    record: &Record<'a>,
    lines: impl Iterator<Item = &'a str>,
    form: Form,
    written: &mut Written,
    visit: &mut Visit,
) {
    let shape = form.shape;
    let mut card = |id: Option<&str>, rows: &[&str]| {
        written.clear();
        let read = rows.iter().try_for_each(|row| {
            let before = written.cells.len();
            written.add_cells(row, form.holds)?;
            if row.contains([',', ';', '\t']) {
                // A spreadsheet pads its rows, or drops their last empty cells.
                let filled =
                    written.cells[before..].iter().rposition(|cell| *cell != Cell::Blank).map_or(0, |last| last + 1);
                let width = shape.filter(|&shape| shape == Shape::Ticket).map_or(0, Shape::width);
                written.cells.resize(before + filled.max(width), Cell::Blank);
            }
            written.row_lengths.push(written.cells.len() - before);
            Ok(())
        });
        visit(&record.part(rows[0], rows[rows.len() - 1]), id, read.map(|()| &mut *written));
    };
    let mut flush = |id: Option<&str>, rows: &[&str]| match shape
        .map(Shape::height)
        .filter(|&height| rows.len().is_multiple_of(height))
    {
        Some(height) => rows.chunks(height).for_each(|part| card(id.filter(|_| rows.len() == height), part)),
        None if rows.is_empty() => {}
        None => card(id, rows),
    };
    // Most cards fit here, so that reading one allocates nothing.
    let (mut few, mut many, mut count, mut id) = ([""; 16], Vec::new(), 0, None);
    for line in lines {
        let is_numbers = line.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ');
        let heading =
            if is_numbers { None } else { form.caption(line).map(Some).or(is_bingo_line(line).then_some(None)) };
        if let Some(name) = heading {
            flush(id, few.get(..count).unwrap_or(&many));
            id = name.filter(|name| !name.is_empty()).or(id.filter(|_| count == 0));
            count = 0;
            many.clear();
        } else if is_numbers || !is_rule(line) {
            match few.get_mut(count) {
                Some(row) => *row = line,
                None if many.is_empty() => many.extend(few.into_iter().chain([line])),
                None => many.push(line),
            }
            count += 1;
        }
    }
    flush(id, few.get(..count).unwrap_or(&many));
}
