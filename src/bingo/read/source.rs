//! Where in a record its cards are.

use super::card::Flaw;
use super::grids::{Form, Visit, read_grids};
use super::written::{Holds, Written};
use crate::bingo::Cell;
use crate::bingo::shape::Shape;
use crate::input::Record;
use crate::text::{excerpt, is_one_of, whole_number};

const LETTERS: [&str; 5] = ["B", "I", "N", "G", "O"];
const MAX_PLACED_CELLS: u64 = 4096;

#[derive(Clone)]
pub enum Source {
    /// The record is a block of lines, with one or more grids.
    Grids,
    /// Each column is a cell, or a list of cells.
    Columns(Vec<usize>),
    /// Each of the record's rows is a row of the card, in the order of the column `row` if there is one.
    Rows { cells: Vec<usize>, row: Option<usize> },
    /// Each of the record's rows is one cell. It may have its row and column, or its place in a list.
    Cells { number: usize, place: Vec<usize> },
}

/// Whether a row's first cell says that a spreadsheet added it.
#[inline]
pub fn is_total(first_cell: &str) -> bool {
    first_cell.starts_with(['t', 'T', 's', 'S']) && is_one_of(first_cell, &["total", "totals", "sum"])
}

impl Source {
    pub fn columns(&self) -> &[usize] {
        match self {
            Self::Grids => &[],
            Self::Columns(columns) | Self::Rows { cells: columns, .. } => columns,
            Self::Cells { number, .. } => std::slice::from_ref(number),
        }
    }

    /// Calls `visit` for each card of a record, with its caption.
    #[inline]
    pub fn read(&self, record: &Record, form: Form, written: &mut Written, visit: &mut Visit) {
        written.clear();
        let read = match (self, record.rows().find_map(|row| row.flaw)) {
            (_, Some(flaw)) => Err(Flaw::unreadable(flaw)),
            (Self::Grids, _) => return read_grids(record, form, written, visit),
            (Self::Rows { cells, row }, _) => return read_rows(record, cells, *row, form, written, visit),
            (Self::Cells { number, place }, _) => read_placed_cells(record, *number, place, form, written),
            _ if is_total(record.field(0)) && !form.holds.words() => {
                Err(Flaw::unreadable("this row is a spreadsheet's total, not a card; delete it"))
            }
            (Self::Columns(columns), _) => read_columns(record, columns, form, written),
        };
        visit(record, None, read.map(|()| written));
    }
}

#[inline]
fn read_columns(record: &Record, columns: &[usize], form: Form, written: &mut Written) -> Result<(), Flaw> {
    if let (Holds::Words(_), &[list]) = (form.holds, columns) {
        return written.add_list(record.field(list), form.holds);
    }
    columns.iter().try_for_each(|&column| match written.read_cell(record.field(column), form.holds) {
        Some(cell) => {
            // A ticket's last blanks may have been dropped with the row's empty cells.
            written.cells.extend((record.has(column) || form.shape == Some(Shape::Ticket)).then_some(cell));
            Ok(())
        }
        None if columns.len() > 1 && record.field(column).starts_with('[') => {
            written.add_row(record.field(column), form.holds)
        }
        None => written.add_list(record.field(column), form.holds),
    })
}

fn read_rows(
    record: &Record,
    columns: &[usize],
    order: Option<usize>,
    form: Form,
    written: &mut Written,
    visit: &mut Visit,
) {
    let mut rows: Vec<Record> = record.rows().collect();
    rows.sort_by_key(|row| order.and_then(|column| whole_number(row.field(column))));
    let height =
        form.shape.map(Shape::height).filter(|&height| rows.len().is_multiple_of(height)).unwrap_or(rows.len());
    for card in rows.chunks(height) {
        written.clear();
        let read = card.iter().try_for_each(|row| {
            let before = written.cells.len();
            read_columns(row, columns, form, written).map(|()| written.row_lengths.push(written.cells.len() - before))
        });
        visit(if height == rows.len() { record } else { &card[0] }, None, read.map(|()| &mut *written));
    }
}

fn read_placed_cells(
    record: &Record,
    number: usize,
    place: &[usize],
    form: Form,
    written: &mut Written,
) -> Result<(), Flaw> {
    let mut placed = Vec::new();
    for (row, index) in record.rows().zip(0..) {
        let coordinate = |column: &usize| {
            let text = row.field(*column);
            let letter =
                LETTERS.iter().zip(1..).find(|(letter, _)| letter.eq_ignore_ascii_case(text)).map(|(_, column)| column);
            let coordinate = letter.or(whole_number(text)).filter(|&coordinate| coordinate <= MAX_PLACED_CELLS);
            coordinate.ok_or_else(|| Flaw::unreadable(format!("{} is not a row or a column of a card", excerpt(text))))
        };
        let at = match place {
            [] => (0, index),
            [only] => (0, coordinate(only)?),
            [row, column, ..] => (coordinate(row)?, coordinate(column)?),
        };
        let cell =
            written.read_cell(row.field(number), form.holds).ok_or_else(|| Flaw::not_a_cell(row.field(number)))?;
        placed.push((at, cell));
    }
    placed.sort_by_key(|(at, _)| *at);
    if placed.windows(2).any(|pair| pair[0].0 == pair[1].0) {
        return Err(Flaw::unreadable(
            "two rows are for the same cell of the card; check that each card has an id of its own",
        ));
    }
    if place.len() < 2 {
        written.cells.extend(placed.iter().map(|(_, cell)| cell));
        return Ok(());
    }
    // Rows and columns count from 0 or from 1, and a free centre or a ticket's blanks may have no row.
    let top = placed[0].0.0.min(1);
    let least_column = placed.iter().map(|((_, column), _)| *column).min().unwrap_or(0);
    let left = if form.shape == Some(Shape::Ticket) { top.min(least_column) } else { least_column.min(1) };
    let width = placed.iter().map(|((_, column), _)| column - left + 1).max().unwrap_or(1) as usize;
    let width = if form.shape == Some(Shape::Ticket) { width.max(Shape::Ticket.width()) } else { width };
    let height = (placed[placed.len() - 1].0.0 - top + 1) as usize;
    if width * height > 4 * placed.len() + 16 {
        return Err(Flaw::unreadable("most cells of the card have no row; check the columns that place them"));
    }
    written.cells.resize(width * height, Cell::Blank);
    written.row_lengths.resize(height, width);
    placed.into_iter().for_each(|((row, column), cell)| {
        written.cells[(row - top) as usize * width + (column - left) as usize] = cell
    });
    Ok(())
}
