//! Detects tables in which a card takes several rows with one id: a row for each of its rows, or for each cell.

use super::header::NUMBER_NAMES;
use super::located::{CellSearch, LocatedCells, MIN_WORDS_ON_A_CARD};
use crate::bingo::read::card::{COLUMN_NAMES, CardLocation, CellOrder, CellPlace, ROW_NAMES, WORD_NAMES};
use crate::bingo::shape::{STANDARD_SIDE, TICKET_WIDTH};
use crate::error::Result;
use crate::input::{Candidate, Layout, has_words};
use crate::text::commonest;

/// A wider table has a card in each row.
const MAX_COLUMNS: usize = 20;
/// A wider table whose rows are long enough for cards is grouped only if its header says so.
const MAX_COLUMNS_WITHOUT_NAMES: usize = 12;
/// A wider table does not have one cell in each row.
const MAX_COLUMNS_OF_CELL_ROWS: usize = 8;
/// Fewer columns without usual names are not taken for a row of a card.
const MIN_UNNAMED_CELL_COLUMNS: usize = 3;
const MAX_GROUPS_MEASURED: usize = 100;
const POSITION_NAMES: [&str; 4] = ["position", "pos", "cell", "square"];

/// What is already known of the table.
pub struct RowGroupClues {
    /// The columns that `--cells` or the letters of BINGO name.
    pub named_cells: Option<Vec<usize>>,
    /// Whether a row is long enough for a whole card.
    pub rows_are_cards: bool,
}

/// `None` if the rows of the table do not form such groups.
pub fn find_row_groups(search: CellSearch, clues: RowGroupClues) -> Result<Option<Candidate<LocatedCells>>> {
    let sample_records = search.sample_records;
    let layout = &sample_records.layout;
    if layout.columns.len() > MAX_COLUMNS {
        return Ok(None);
    }
    let named_location = find_named_location(search, clues.named_cells);
    let is_named = named_location.is_some();
    let unclaimed = unclaimed_columns(search);
    let id = find_id(search, named_location.as_ref().map_or(&[], CardLocation::cell_columns), &unclaimed)?;
    let location = match named_location {
        Some(location) => location,
        None if clues.rows_are_cards && layout.columns.len() > MAX_COLUMNS_WITHOUT_NAMES => return Ok(None),
        None => {
            let mut cell_columns: Vec<usize> =
                unclaimed.into_iter().filter(|&column| !id.contains(&column) && holds_cells(search, column)).collect();
            // Beside `col1` to `col5`, a column with a name of its own holds something else.
            let series =
                cell_columns.chunk_by(|&left, &right| layout.is_series(&[left, right])).max_by_key(|run| run.len());
            if let Some(series) = series
                && series.len() >= MIN_UNNAMED_CELL_COLUMNS
            {
                cell_columns = series.to_vec();
            } else if !search.is_for_words() && cell_columns.iter().all(|&column| has_words(&layout.columns[column])) {
                return Ok(None);
            }
            if cell_columns.len() < MIN_UNNAMED_CELL_COLUMNS {
                return Ok(None);
            }
            CardLocation::Rows { cell_columns, row_column: layout.find_usual(&ROW_NAMES) }
        }
    };
    let is_list =
        matches!(location, CardLocation::CellRows { place: CellPlace::RowOrder | CellPlace::Position(_), .. });
    if id.is_empty() && !(is_named && !is_list && is_stack_of_cards(search, &location)) {
        return Ok(None);
    }

    let order = if is_list { None } else { Some(CellOrder::ByRows) };
    let mut candidate = sample_records.candidate(LocatedCells { location, order }, &[])?.named(is_named);
    candidate.layout.id = id;
    candidate.layout.grouped = true;
    if !has_groups_of_several_rows(search, &candidate.layout) {
        return Ok(None);
    }
    if !is_named {
        let notice = "rows that start alike are read as one card; --records blocks reads them as grids";
        candidate = candidate.with_notices([notice]);
    }
    Ok(Some(candidate))
}

/// Whether a column holds one cell in each row.
fn holds_cells(search: CellSearch, column: usize) -> bool {
    let is_card_of_words =
        |field: &str| search.is_for_words() && search.cell_kind.count_cells(field) >= MIN_WORDS_ON_A_CARD;
    search.most_fields(column, |field| search.cell_kind.is_one_cell(field) && !is_card_of_words(field))
}

/// Where the cells are, if the flags or the header say so.
fn find_named_location(search: CellSearch, named_cells: Option<Vec<usize>>) -> Option<CardLocation> {
    let layout = &search.sample_records.layout;
    let row_column = layout.find_usual(&ROW_NAMES);
    if let Some(cell_columns) = named_cells
        && cell_columns.len() <= TICKET_WIDTH
        && cell_columns.iter().all(|&column| holds_cells(search, column))
    {
        return Some(CardLocation::Rows { cell_columns, row_column });
    }
    let cell_column = layout.find_usual(if search.is_for_words() { &WORD_NAMES } else { &NUMBER_NAMES })?;
    if layout.columns.len() > MAX_COLUMNS_OF_CELL_ROWS || !holds_cells(search, cell_column) {
        return None;
    }
    let place = match (row_column, layout.find_usual(&COLUMN_NAMES)) {
        (Some(row), Some(column)) => CellPlace::Coordinates { row, column },
        _ => layout.find_usual(&POSITION_NAMES).map_or(CellPlace::RowOrder, CellPlace::Position),
    };
    Some(CardLocation::CellRows { cell_column, place })
}

/// The columns that may hold the id or cells: all but an index, and those that give a cell's row and column.
fn unclaimed_columns(search: CellSearch) -> Vec<usize> {
    let sample_records = search.sample_records;
    let layout = &sample_records.layout;
    let coordinates = [layout.find_usual(&ROW_NAMES), layout.find_usual(&COLUMN_NAMES)];
    let first = if sample_records.count() > 1 && sample_records.is_index(0) { 1 } else { 0 };
    (first..layout.columns.len()).filter(|&column| !coordinates.contains(&Some(column))).collect()
}

/// The columns of the id: those of `--id` or with a usual name, or else the first that is filled, unless it has cells.
fn find_id(search: CellSearch, cell_columns: &[usize], unclaimed: &[usize]) -> Result<Vec<usize>> {
    let mut id = search.sample_records.candidate((), cell_columns)?.layout.id;
    if id.is_empty()
        && let Some(&first) = unclaimed.iter().find(|&&column| search.sample_records.is_filled(column))
        && !cell_columns.contains(&first)
    {
        id.push(first);
    }
    Ok(id)
}

/// Whether a table with no id is cards one below the other. Columns B to O with nothing beside them are left to be read
/// as grids.
fn is_stack_of_cards(search: CellSearch, location: &CardLocation) -> bool {
    let layout = &search.sample_records.layout;
    let cell_columns = location.cell_columns().len();
    let filled_columns = (0..layout.columns.len()).filter(|&column| search.sample_records.is_filled(column)).count();
    [1, STANDARD_SIDE].contains(&cell_columns) && (layout.is_json() || filled_columns > cell_columns)
}

fn has_groups_of_several_rows(search: CellSearch, grouped_layout: &Layout) -> bool {
    let groups = search.sample_records.with_layout(grouped_layout);
    let heights: Vec<usize> = groups.records().take(MAX_GROUPS_MEASURED).map(|group| group.rows().len()).collect();
    commonest(&heights).is_some_and(|height| height > 1)
}
