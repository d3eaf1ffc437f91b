//! Finds a card's cells in a table whose header does not name them.
//!
//! They are in the longest run of neighbouring columns that hold one cell each. But an id before them or a price after
//! them looks like a cell too, so the run is trimmed to a plausible card.

use hashbrown::HashSet;

use super::column_ranges::{MIN_SHARE_IN_RANGE, best_range_fit};
use super::located::{CellSearch, LocatedCells, MIN_NUMBERS_ON_A_CARD, USUAL_CELL_COUNTS};
use super::sample_cards::SampleCard;
use crate::bingo::cell::Cell;
use crate::bingo::read::card::{Arrangement, CardLocation, CellOrder, WrittenCard};
use crate::bingo::shape::{STANDARD_CELLS, STANDARD_NUMBERS, Shape, TICKET_CELLS, is_square_number};
use crate::error::{Result, stop};
use crate::input::{Candidate, Record, SampleRecords, has_words};

const MAX_ROWS_PARSED: usize = 200;
const ROWS_SEARCHED_FOR_IDS: usize = 100;
/// A standard card is looked for at so many places from the start of the run.
const MAX_STARTS: usize = 10;
/// To replace an earlier choice of columns, a later one must have this much more of its numbers in range.
const MIN_GAIN: f64 = 0.01;
/// So many columns at the start of a run may be dropped to leave a usual number of cells.
const MAX_DROPPED_COLUMNS: usize = 2;

/// Each field of a row as a cell, if it is one.
type ParsedRow = Vec<Option<Cell>>;

/// The part of a run that holds the cells.
struct TrimmedRun<'a> {
    columns: &'a [usize],
    /// False if nothing shows that the trimming is right.
    is_sure: bool,
}

/// Searches `columns`, which are all but the id's.
pub fn find_cell_run(search: CellSearch, columns: &[usize]) -> Result<Option<Candidate<LocatedCells>>> {
    let sample_records = search.sample_records;
    let layout = &sample_records.layout;
    let rows: Vec<ParsedRow> =
        sample_records.records().take(MAX_ROWS_PARSED).map(|row| parse_row(search, &row)).collect();
    let holds_cells = |column: usize| rows.iter().filter(|row| row[column].is_some()).count() * 2 > rows.len();
    let cell_columns: Vec<usize> =
        columns.iter().copied().filter(|&column| !layout.is_row_index(column) && holds_cells(column)).collect();
    let run = cell_columns.chunk_by(|left, right| left + 1 == *right).max_by_key(|run| run.len()).unwrap_or_default();
    if run.len() < MIN_NUMBERS_ON_A_CARD {
        if layout.has_names() {
            let columns = layout.describe_columns();
            stop!(Unrecognised, "cannot find the cells: {columns}; name them with --cells COL,COL,...");
        }
        return Ok(None);
    }

    let TrimmedRun { columns, is_sure } =
        if search.is_for_words() { trim_words(search, run) } else { trim_numbers(search, run, &rows) };
    let located = LocatedCells { location: CardLocation::Columns(columns.to_vec()), order: None };
    let mut candidate = sample_records.candidate(located, columns)?;
    if candidate.layout.id.is_empty() && !layout.has_names() && columns[0] > 0 && first_column_varies(sample_records) {
        candidate.layout.id.push(0);
    }
    // Columns with names of their own, such as `wins` and `seconds`, are more likely what those say.
    let have_words = columns.iter().any(|&column| has_words(&layout.columns[column]));
    let have_own_names = !search.is_for_words() && have_words && !layout.is_series(columns);
    if have_own_names {
        let flag = layout.column_flag("--cells", columns).unwrap_or_default();
        candidate = candidate.guessed(format!(
            "cannot find the cells: {}; the numbers there make no usual card; if they are its cells, pass {flag}",
            layout.describe_columns()
        ));
    }
    if !is_sure || have_own_names {
        let first = columns[0] + 1;
        let last = columns[columns.len() - 1] + 1;
        let notice = format!("the cells are a guess, as columns {first} to {last}; --cells names them");
        candidate = candidate.with_notices([notice]);
    }
    Ok(Some(candidate))
}

fn parse_row(search: CellSearch, row: &Record) -> ParsedRow {
    let mut written = WrittenCard::default();
    let columns = 0..search.sample_records.layout.columns.len();
    columns.map(|column| written.parse_cell(row.field(column), search.cell_kind)).collect()
}

/// Whether more than six in ten rows have a first field of their own, as they would an id.
fn first_column_varies(sample_records: &SampleRecords) -> bool {
    let values: HashSet<&str> = sample_records.records().take(ROWS_SEARCHED_FOR_IDS).map(|row| row.field(0)).collect();
    values.len() * 10 > sample_records.count().min(ROWS_SEARCHED_FOR_IDS) * 6
}

/// Takes the columns that follow a standard game, or else a usual number of them from the end of the run.
fn trim_numbers<'a>(search: CellSearch, mut run: &'a [usize], rows: &[ParsedRow]) -> TrimmedRun<'a> {
    if let Some(columns) = columns_of_standard_card(run, rows, search.options.cells_per_card()) {
        return TrimmedRun { columns, is_sure: true };
    }
    let index_columns = if search.sample_records.is_index(run[0]) { 1 } else { 0 };
    let is_filled = |&column: &usize| rows.iter().any(|row| row[column] != Some(Cell::Blank));
    if let Some(last) = run.iter().rposition(is_filled) {
        run = &run[..=last];
    }
    // In one or two rows, a cell may look like an index by chance.
    let max_cells = if rows.len() > 2 && run.len() > 1 { run.len() - index_columns } else { run.len() };
    let is_usual = |&count: &usize| USUAL_CELL_COUNTS.contains(&count) || is_square_number(count);
    let usual_count = (max_cells.saturating_sub(MAX_DROPPED_COLUMNS)..=max_cells).rev().find(is_usual);
    let count = search.options.cells_per_card().or(usual_count).unwrap_or(max_cells);
    let dropped = run.len().saturating_sub(count);
    TrimmedRun { columns: &run[dropped..], is_sure: dropped <= index_columns }
}

/// The part of the run whose numbers best keep to the column ranges of a ticket or a 75-ball card.
fn columns_of_standard_card<'a>(
    run: &'a [usize],
    rows: &[ParsedRow],
    cells_per_card: Option<usize>,
) -> Option<&'a [usize]> {
    let ticket = Arrangement::plain(Shape::Ticket);
    let standard = Arrangement { free_centre: true, omits_centre: true, ..Arrangement::plain(Shape::STANDARD) };
    let mut best_share = MIN_SHARE_IN_RANGE;
    let mut best_columns = None;
    for (count, arrangement) in [(TICKET_CELLS, ticket), (STANDARD_CELLS, standard), (STANDARD_NUMBERS, standard)] {
        // The centre may be left out.
        if cells_per_card.is_some_and(|cells| cells != count && cells != count + 1) {
            continue;
        }
        for columns in run.windows(count).take(MAX_STARTS) {
            let card_in = |row: &ParsedRow| SampleCard {
                cells: columns.iter().map(|&column| row[column].unwrap_or(Cell::Blank)).collect(),
                row_lengths: Vec::new(),
            };
            let cards: Vec<SampleCard> = rows.iter().map(card_in).collect();
            if let Some(fit) = best_range_fit(arrangement, &cards, &CellOrder::BOTH)
                && fit.share_in_range > best_share + MIN_GAIN
            {
                best_share = fit.share_in_range;
                best_columns = Some(columns);
            }
        }
    }
    best_columns
}

/// Drops the columns of numbers at the ends of the run, and a first column of ids, if that leaves a card.
fn trim_words<'a>(search: CellSearch, run: &'a [usize]) -> TrimmedRun<'a> {
    let sample_records = search.sample_records;
    let is_not_a_number =
        |field: &str| field.contains(|character: char| !character.is_ascii_digit() && character != '.');
    let holds_words = |&column: &usize| sample_records.share(|row| is_not_a_number(row.field(column))) > 0.0;
    let first = run.iter().position(holds_words).unwrap_or(0);
    let last = run.iter().rposition(holds_words).unwrap_or(0);
    let words = &run[first..=last];
    let after_first = &words[1..];

    let is_card = |columns: &[usize]| match search.options.cells_per_card() {
        Some(cells) => columns.len() == cells,
        None => columns.len() == STANDARD_NUMBERS || is_square_number(columns.len()),
    };
    let is_card_after_first = !after_first.is_empty() && is_card(after_first);
    // Only a first column of names such as `A-17` is surely an id.
    let starts_with_id = |row: &Record| row.field(words[0]).ends_with(|last: char| last.is_ascii_digit());
    if is_card_after_first && sample_records.share(starts_with_id) == 1.0 {
        TrimmedRun { columns: after_first, is_sure: true }
    } else if is_card(words) {
        TrimmedRun { columns: words, is_sure: true }
    } else if is_card(run) {
        TrimmedRun { columns: run, is_sure: false }
    } else if is_card_after_first {
        TrimmedRun { columns: after_first, is_sure: false }
    } else {
        TrimmedRun { columns: words, is_sure: false }
    }
}
