//! Finds the text of each card in a record, and reads its cells.

use super::cell_rows::{CellPlace, read_cell_rows};
use super::flaw::Flaw;
use super::grids::read_grids;
use super::written::{CardFormat, CellKind, WrittenCard, WrittenCardVisitor};
use crate::bingo::shape::{TICKET_HEIGHT, TICKET_ROW_NUMBERS};
use crate::input::Record;
use crate::text::{is_one_of, whole_number};

/// Where in a record its cards are. For the last two, a record is a group of rows that have the same id.
#[derive(Clone)]
pub enum CardLocation {
    /// The record is a block of lines, with one or more grids.
    Grids,
    /// Each of these columns is a cell, or a list of cells.
    Columns(Vec<usize>),
    /// Each of the record's rows is a row of the card. They are sorted by `row_column`, if there is one.
    Rows { cell_columns: Vec<usize>, row_column: Option<usize> },
    /// Each of the record's rows is one cell.
    CellRows { cell_column: usize, place: CellPlace },
}

/// Whether a row's first cell says that it is a total that a spreadsheet added.
#[inline]
pub fn is_total_row(first_cell: &str) -> bool {
    // Every row is tested, and the first letter rules out nearly all of them.
    first_cell.starts_with(['t', 'T', 's', 'S']) && is_one_of(first_cell, &["total", "totals", "sum"])
}

impl CardLocation {
    /// The columns that hold cells.
    pub fn cell_columns(&self) -> &[usize] {
        match self {
            Self::Grids => &[],
            Self::Columns(cell_columns) | Self::Rows { cell_columns, .. } => cell_columns,
            Self::CellRows { cell_column, .. } => std::slice::from_ref(cell_column),
        }
    }

    /// The columns that hold cells, or say where those belong.
    pub fn all_columns(&self) -> Vec<usize> {
        let places = match *self {
            Self::Rows { row_column: Some(column), .. } | Self::CellRows { place: CellPlace::Position(column), .. } => {
                vec![column]
            }
            Self::CellRows { place: CellPlace::Coordinates { row, column }, .. } => vec![row, column],
            _ => Vec::new(),
        };
        [self.cell_columns(), &places].concat()
    }

    /// Reads each card of a record into `written`, and hands it to `visit`.
    #[inline]
    pub fn read(&self, record: &Record, format: CardFormat, written: &mut WrittenCard, visit: &mut WrittenCardVisitor) {
        written.clear();
        if let Some(flaw) = record.rows().find_map(|row| row.flaw) {
            return visit(record, None, Err(Flaw::unreadable(flaw)));
        }
        let result = match self {
            Self::Grids => return read_grids(record, format, written, visit),
            Self::Rows { cell_columns, row_column } => {
                return read_rows(record, cell_columns, *row_column, format, written, visit);
            }
            Self::CellRows { cell_column, place } => read_cell_rows(record, *cell_column, *place, format, written),
            Self::Columns(_) if is_total_row(record.field(0)) && !format.cell_kind.is_words() => {
                Err(Flaw::unreadable("this row is a spreadsheet's total, not a card; delete it"))
            }
            Self::Columns(columns) if columns.len() == TICKET_HEIGHT && !format.cell_kind.is_words() => {
                read_three_columns(record, columns, format, written)
            }
            Self::Columns(columns) => read_columns(record, columns, format, written),
        };
        visit(record, None, result.map(|()| written));
    }
}

#[inline]
fn read_columns(row: &Record, columns: &[usize], format: CardFormat, written: &mut WrittenCard) -> Result<(), Flaw> {
    // Any text can be one word, so a lone column has to be taken for a list before it is tried as a cell.
    if let (CellKind::Words(_), &[column]) = (format.cell_kind, columns) {
        return written.add_list(row.field(column), format.cell_kind);
    }
    for &column in columns {
        let field = row.field(column);
        if let Some(cell) = written.parse_cell(field, format.cell_kind) {
            // A ticket's last blanks may have been dropped with the row's empty cells.
            if row.has_field(column) || format.is_ticket() {
                written.cells.push(cell);
            }
        } else if columns.len() > 1 && field.starts_with('[') {
            written.add_row(field, format.cell_kind)?;
        } else {
            written.add_list(field, format.cell_kind)?;
        }
    }
    Ok(())
}

/// Three lists of five numbers are the rows of a ticket, even without brackets.
fn read_three_columns(
    row: &Record,
    columns: &[usize],
    format: CardFormat,
    written: &mut WrittenCard,
) -> Result<(), Flaw> {
    let is_row = |&column: &usize| format.cell_kind.count_cells(row.field(column)) == TICKET_ROW_NUMBERS;
    // Once the deck is known to hold tickets, a row that has lost a number is still a row.
    let are_rows = if format.shape.is_some() { format.is_ticket() } else { columns.iter().all(is_row) };
    if !are_rows {
        return read_columns(row, columns, format, written);
    }
    columns.iter().try_for_each(|&column| written.add_row(row.field(column), format.cell_kind))
}

/// Reads a group of rows as one card, or as a stack of cards if their height is known.
fn read_rows(
    record: &Record,
    cell_columns: &[usize],
    row_column: Option<usize>,
    format: CardFormat,
    written: &mut WrittenCard,
    visit: &mut WrittenCardVisitor,
) {
    let mut rows: Vec<Record> = record.rows().collect();
    if let Some(column) = row_column {
        rows.sort_by_key(|row| whole_number(row.field(column)));
    }
    let height = format.height_dividing(rows.len()).unwrap_or(rows.len());
    for card_rows in rows.chunks(height) {
        let result = read_card_rows(card_rows, cell_columns, format, written);
        let card_record = if height == rows.len() { record } else { &card_rows[0] };
        visit(card_record, None, result.map(|()| &mut *written));
    }
}

fn read_card_rows(
    rows: &[Record],
    columns: &[usize],
    format: CardFormat,
    written: &mut WrittenCard,
) -> Result<(), Flaw> {
    written.clear();
    for row in rows {
        let row_start = written.cells.len();
        read_columns(row, columns, format, written)?;
        written.end_row(row_start);
    }
    Ok(())
}
