//! Puts the cells of a card in their places, row by row, and checks that they make the deck's shape.

use super::flaw::Flaw;
use crate::bingo::balls::BallGame;
use crate::bingo::cell::Cell;
use crate::bingo::shape::{Shape, TICKET_CELLS, TICKET_HEIGHT, TICKET_WIDTH};
use crate::text::counted;

/// The order in which a deck writes the cells of a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellOrder {
    ByRows,
    ByColumns,
}

impl CellOrder {
    /// The usual order comes first.
    pub const BOTH: [Self; 2] = [Self::ByRows, Self::ByColumns];
}

/// How the written cells of a deck's cards map to their places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrangement {
    pub shape: Shape,
    pub order: CellOrder,
    /// The centre is free, so it may be empty, or left out of its row.
    pub free_centre: bool,
    /// The free centre is left out even of a card that is one list, which then has one cell fewer.
    pub omits_centre: bool,
    /// 0 is the free centre, or on a ticket a blank.
    pub zero_is_gap: bool,
    /// If a ticket's rows are written without their blanks, the game whose ranges give each number its column.
    pub columns_from: Option<BallGame>,
}

impl Arrangement {
    /// Every cell is written, row by row.
    pub fn plain(shape: Shape) -> Self {
        Self {
            shape,
            order: CellOrder::ByRows,
            free_centre: false,
            omits_centre: false,
            zero_is_gap: false,
            columns_from: None,
        }
    }

    /// Turns the cells as written into the card's. `row_lengths` is empty if they came as one list.
    pub fn arrange(&self, cells: &mut Vec<Cell>, row_lengths: &[usize]) -> Result<(), Flaw> {
        if let Some(game) = self.columns_from {
            return spread_over_columns(game, cells, row_lengths);
        }
        if self.shape.is_list() {
            cells.retain(|cell| *cell != Cell::Blank);
        } else {
            self.check_rows(row_lengths)?;
        }
        let free_cell = if self.free_centre { self.shape.centre() } else { None };
        if let Some(centre) = free_cell
            && cells.len() + 1 == self.shape.cell_count()
            && (self.omits_centre || !row_lengths.is_empty())
        {
            cells.insert(centre, Cell::Free);
        }
        if cells.len() != self.shape.cell_count() {
            return Err(Flaw::wrong_cell_count(cells.len(), self.shape));
        }
        if self.order == CellOrder::ByColumns {
            self.transpose(cells);
        }
        if self.shape == Shape::Ticket { self.settle_ticket_gaps(cells) } else { self.settle_gaps(cells, free_cell) }
    }

    /// The number of rows that a card has as it is written. They are its columns if the cells go down those.
    pub fn written_rows(&self) -> usize {
        if self.order == CellOrder::ByColumns { self.shape.width() } else { self.shape.height() }
    }

    fn written_row_length(&self) -> usize {
        if self.order == CellOrder::ByColumns { self.shape.height() } else { self.shape.width() }
    }

    fn check_rows(&self, row_lengths: &[usize]) -> Result<(), Flaw> {
        let rows = self.written_rows();
        if !row_lengths.is_empty() && row_lengths.len() != rows {
            return Err(Flaw::wrong_row_count(row_lengths.len(), self.shape));
        }
        let expected = self.written_row_length();
        for (row, &length) in row_lengths.iter().enumerate() {
            let fits = length == expected || (self.free_centre && row == rows / 2 && length + 1 == expected);
            if !fits {
                return Err(Flaw::wrong_shape(&format!("{} in row {}", counted(length, "cell"), row + 1), self.shape));
            }
        }
        Ok(())
    }

    /// Reorders cells that go down the columns. They are copied to the end of the same buffer, to allocate nothing.
    #[inline]
    fn transpose(&self, cells: &mut Vec<Cell>) {
        let shape = self.shape;
        let count = cells.len();
        for cell in 0..count {
            cells.push(cells[shape.column_of(cell) * shape.height() + shape.row_of(cell)]);
        }
        cells.drain(..count);
    }

    #[inline]
    fn is_gap(&self, cell: Cell) -> bool {
        cell == Cell::Blank || (self.zero_is_gap && cell == Cell::Number(0))
    }

    /// On a ticket, whatever is not a number is a blank.
    #[inline]
    fn settle_ticket_gaps(&self, cells: &mut [Cell]) -> Result<(), Flaw> {
        for cell in cells.iter_mut() {
            if self.is_gap(*cell) || *cell == Cell::Free {
                *cell = Cell::Blank;
            }
        }
        if cells.iter().all(|cell| *cell == Cell::Blank) {
            return Err(Flaw::unreadable("the ticket has no numbers"));
        }
        Ok(())
    }

    /// On a card that is no ticket, only a free centre may be a gap.
    #[inline]
    fn settle_gaps(&self, cells: &mut [Cell], free_cell: Option<usize>) -> Result<(), Flaw> {
        if let Some(centre) = free_cell
            && self.is_gap(cells[centre])
        {
            cells[centre] = Cell::Free;
        }
        match cells.iter().position(|cell| *cell == Cell::Blank) {
            Some(cell) => Err(Flaw::unreadable(format!("{} is empty; fill it in", self.shape.describe_place(cell)))),
            None => Ok(()),
        }
    }
}

/// Makes a ticket of three rows of numbers, by putting each in the column for its range.
fn spread_over_columns(game: BallGame, cells: &mut Vec<Cell>, row_lengths: &[usize]) -> Result<(), Flaw> {
    if row_lengths.len() != TICKET_HEIGHT {
        return Err(Flaw::wrong_row_count(row_lengths.len(), Shape::Ticket));
    }
    let mut ticket = [Cell::Blank; TICKET_CELLS];
    let mut written = cells.iter();
    for (row, &length) in row_lengths.iter().enumerate() {
        for number in written.by_ref().take(length).filter_map(|cell| cell.number()) {
            match game.ticket_column_of(number).map(|column| &mut ticket[row * TICKET_WIDTH + column]) {
                Some(cell @ Cell::Blank) => *cell = Cell::Number(number),
                _ => return Err(no_column_for(number, row)),
            }
        }
    }
    cells.clear();
    cells.extend(ticket);
    Ok(())
}

fn no_column_for(number: u32, row: usize) -> Flaw {
    let message = format!(
        "{number} has no column of its own in row {}; a row has at most one number from each ten, up to 90",
        row + 1
    );
    Flaw::new("out-of-range", message)
}
