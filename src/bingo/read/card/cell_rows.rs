//! Reads a card from a table that has a row for each cell, such as `card,row,col,number`.

use super::flaw::Flaw;
use super::written::{CardFormat, WrittenCard};
use crate::bingo::balls::column_of_letter;
use crate::bingo::cell::Cell;
use crate::bingo::shape::{MAX_SIDE, TICKET_WIDTH};
use crate::input::Record;
use crate::text::{excerpt, whole_number};

const MAX_COORDINATE: u64 = MAX_SIDE as u64;
/// The table may leave out blanks, so a card may have more cells than the table lists: up to this many for each listed
/// one, and `SPARE_CELLS` besides. A larger grid comes from wrong coordinates, and might fill the memory.
const MAX_CELLS_PER_LISTED_CELL: usize = 4;
const SPARE_CELLS: usize = 16;

/// Which columns of the table say where a cell is on its card.
#[derive(Clone, Copy)]
pub enum CellPlace {
    /// There is no such column, so the cells are a list in the order of the rows.
    RowOrder,
    /// This column has the cell's place in a list.
    Position(usize),
    /// These columns have the cell's row and column.
    Coordinates { row: usize, column: usize },
}

/// A cell with its coordinates as the table gives them. In a list, every cell is in row 0.
struct ListedCell {
    row: u64,
    column: u64,
    cell: Cell,
}

impl ListedCell {
    fn place(&self) -> (u64, u64) {
        (self.row, self.column)
    }
}

pub fn read_cell_rows(
    record: &Record,
    cell_column: usize,
    place: CellPlace,
    format: CardFormat,
    written: &mut WrittenCard,
) -> Result<(), Flaw> {
    let mut cells = Vec::new();
    for (table_row, index) in record.rows().zip(0..) {
        let coordinate = |column: usize| parse_coordinate(table_row.field(column));
        let (row, column) = match place {
            CellPlace::RowOrder => (0, index),
            CellPlace::Position(position) => (0, coordinate(position)?),
            CellPlace::Coordinates { row, column } => (coordinate(row)?, coordinate(column)?),
        };
        let text = table_row.field(cell_column);
        let cell = written.parse_cell(text, format.cell_kind).ok_or_else(|| Flaw::not_a_cell(text))?;
        cells.push(ListedCell { row, column, cell });
    }
    cells.sort_by_key(ListedCell::place);
    if cells.windows(2).any(|pair| pair[0].place() == pair[1].place()) {
        return Err(Flaw::unreadable(
            "two rows are for the same cell of the card; check that each card has an id of its own",
        ));
    }
    if let CellPlace::Coordinates { .. } = place {
        return fill_grid(&cells, format, written);
    }
    written.cells.extend(cells.iter().map(|listed| listed.cell));
    Ok(())
}

/// Parses a whole number, or a letter of BINGO as 1 to 5.
fn parse_coordinate(text: &str) -> Result<u64, Flaw> {
    match column_of_letter(text).map(|column| column as u64 + 1).or(whole_number(text)) {
        Some(coordinate @ ..=MAX_COORDINATE) => Ok(coordinate),
        _ => Err(Flaw::unreadable(format!("{} is not a row or a column of a card", excerpt(text)))),
    }
}

/// Lays out sorted cells as a grid. A free centre or a ticket's blanks may be missing, and become blanks.
fn fill_grid(cells: &[ListedCell], format: CardFormat, written: &mut WrittenCard) -> Result<(), Flaw> {
    let columns = || cells.iter().map(|listed| listed.column);
    let min_column = columns().min().unwrap_or(0);
    let max_column = columns().max().unwrap_or(0);
    // Rows and columns count from 0 or from 1. A ticket's first column may be all blanks, so its rows tell which.
    let top = cells[0].row.min(1);
    let left = min_column.min(if format.is_ticket() { top } else { 1 });
    let min_width = if format.is_ticket() { TICKET_WIDTH } else { 1 };
    let width = ((max_column - left + 1) as usize).max(min_width);
    let height = (cells[cells.len() - 1].row - top + 1) as usize;
    if width * height > MAX_CELLS_PER_LISTED_CELL * cells.len() + SPARE_CELLS {
        return Err(Flaw::unreadable("most cells of the card have no row; check the columns that place them"));
    }
    written.cells.resize(width * height, Cell::Blank);
    written.row_lengths.resize(height, width);
    for listed in cells {
        written.cells[(listed.row - top) as usize * width + (listed.column - left) as usize] = listed.cell;
    }
    Ok(())
}
