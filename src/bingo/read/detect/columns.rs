//! Finds the columns of a table, or the keys of JSON, that hold a deck's cells.
//!
//! The surest evidence is tried first: rows that share an id, then flags and names, then columns that hold lists, and
//! last a run of columns with one cell each.

use super::cell_run::find_cell_run;
use super::header::{CellColumns, LIST_NAMES, named_cell_columns};
use super::located::{CellSearch, LocatedCells, MIN_NUMBERS_ON_A_CARD, MIN_WORDS_ON_A_CARD};
use super::row_groups::{RowGroupClues, find_row_groups};
use super::row_length::rows_are_cards;
use crate::bingo::balls::COLUMN_LETTERS;
use crate::bingo::read::card::{CardLocation, CellOrder, WORD_LIST_NAMES};
use crate::error::Result;
use crate::input::{Candidate, Record, name_and_number};

/// Lists without a usual name are looked for only among this many columns.
const MAX_COLUMNS_SEARCHED: usize = 50;
/// Where nothing else could be meant, two cells are enough for a list.
const MIN_CELLS_IN_A_LIST: usize = 2;

/// `None` if the layout does not seem to hold cards.
pub fn find_cells(search: CellSearch) -> Result<Option<Candidate<LocatedCells>>> {
    let sample_records = search.sample_records;
    let layout = &sample_records.layout;
    let flagged = layout.require_columns(&search.options.cell_columns, "--cells")?;
    if flagged.is_empty() && layout.columns.iter().filter(|name| name.eq_ignore_ascii_case("b")).count() > 1 {
        // These are the headings of grids that stand side by side.
        return Ok(None);
    }
    let rows_are_cards = rows_are_cards(search);
    let under_letters: Option<Vec<usize>> = COLUMN_LETTERS.iter().map(|letter| layout.find_usual(&[letter])).collect();
    let named_cells = if flagged.len() > 1 { Some(flagged.clone()) } else { under_letters.clone() };
    if let Some(candidate) = find_row_groups(search, RowGroupClues { named_cells, rows_are_cards })? {
        return Ok(Some(candidate));
    }
    if let Some(named) = find_named_columns(search, flagged, under_letters)? {
        return Ok(Some(candidate_in(search, named.columns, named.order)?.named(true)));
    }
    if let Some(whole) = layout.whole_column() {
        let is_card =
            rows_are_cards && (sample_records.count() == 0 || holds_lists(search, whole, MIN_CELLS_IN_A_LIST));
        return if is_card { candidate_in(search, vec![whole], None).map(Some) } else { Ok(None) };
    }
    // A candidate without a schema is made only to learn which columns are the id.
    let id_columns = sample_records.candidate((), &[])?.layout.id;
    if search.is_for_words() && sample_records.options.header.is_none() && header_is_a_card(search) {
        return Ok(None);
    }
    let other_columns: Vec<usize> = (0..layout.columns.len()).filter(|column| !id_columns.contains(column)).collect();
    if let Some(lists) = find_list_columns(search, &other_columns)? {
        return Ok(Some(candidate_in(search, lists, None)?));
    }
    if rows_are_cards { find_cell_run(search, &other_columns) } else { Ok(None) }
}

fn candidate_in(search: CellSearch, columns: Vec<usize>, order: Option<CellOrder>) -> Result<Candidate<LocatedCells>> {
    let located = LocatedCells { location: CardLocation::Columns(columns.clone()), order };
    search.sample_records.candidate(located, &columns)
}

fn holds_lists(search: CellSearch, column: usize, min_cells: usize) -> bool {
    search.most_fields(column, |field| search.cell_kind.count_cells(field) >= min_cells)
}

/// The columns that `--cells` or the header names. `under_letters` are those that are called B, I, N, G and O.
fn find_named_columns(
    search: CellSearch,
    flagged: Vec<usize>,
    under_letters: Option<Vec<usize>>,
) -> Result<Option<CellColumns>> {
    let layout = &search.sample_records.layout;
    // A header that lacks one of B1 to O5 is an error even under `--cells`.
    let named_as_cells = named_cell_columns(layout)?;
    if !flagged.is_empty() {
        return Ok(Some(CellColumns { columns: flagged, order: None }));
    }
    if named_as_cells.is_some() {
        return Ok(named_as_cells);
    }
    if let Some(columns) = under_letters
        && columns.iter().all(|&column| holds_lists(search, column, MIN_NUMBERS_ON_A_CARD))
    {
        return Ok(Some(CellColumns { columns, order: Some(CellOrder::ByColumns) }));
    }
    let word_list_names: &[&str] = if search.is_for_words() { &WORD_LIST_NAMES } else { &[] };
    // With no records, the name has to do. But a long header of words may be a card that happens to have that word.
    let may_be_a_card = search.is_for_words() && layout.columns.len() >= MIN_WORDS_ON_A_CARD;
    let name_suffices = search.sample_records.count() == 0 && !may_be_a_card;
    let mut named_as_lists = LIST_NAMES.iter().chain(word_list_names).filter_map(|name| layout.find_usual(&[name]));
    let list = named_as_lists.find(|&column| name_suffices || holds_lists(search, column, MIN_NUMBERS_ON_A_CARD));
    Ok(list.map(|column| CellColumns { columns: vec![column], order: None }))
}

/// Whether the header is rather the first card of words, or its first row. Either may have a word such as `name`.
fn header_is_a_card(search: CellSearch) -> bool {
    let CellSearch { sample_records, cell_kind, .. } = search;
    let layout = &sample_records.layout;
    if !layout.has_header || layout.is_json() {
        return false;
    }
    let is_word = |name: &&String| name.contains(char::is_alphabetic) && name_and_number(name).is_none();
    let words = layout.columns.iter().filter(is_word).count();
    let is_list = |field: &str| !cell_kind.is_one_cell(field) || cell_kind.count_cells(field) >= MIN_WORDS_ON_A_CARD;
    let has_list = |row: &Record| row.fields().any(is_list);
    let is_row_of_grid = words > 2 && words == layout.columns.len() && sample_records.share(has_list) <= 0.5;
    words >= MIN_WORDS_ON_A_CARD || is_row_of_grid
}

/// The one column that holds a list of cells, or several that are numbered, such as `row1` to `row3`.
fn find_list_columns(search: CellSearch, columns: &[usize]) -> Result<Option<Vec<usize>>> {
    let layout = &search.sample_records.layout;
    // A phrase is no list of words, unless it is long enough for a card.
    let min_cells = if search.is_for_words() { MIN_WORDS_ON_A_CARD } else { MIN_NUMBERS_ON_A_CARD };
    let holds_short_json_lists = |column: usize| {
        layout.is_json()
            && holds_lists(search, column, MIN_CELLS_IN_A_LIST)
            && (!search.is_for_words() || search.most_fields(column, |field| !search.cell_kind.is_one_cell(field)))
    };
    let searched = columns.iter().copied().take(MAX_COLUMNS_SEARCHED);
    let lists: Vec<usize> =
        searched.filter(|&column| holds_lists(search, column, min_cells) || holds_short_json_lists(column)).collect();
    if lists.len() > 1 && lists.iter().all(|&column| name_and_number(&layout.columns[column]).is_some()) {
        return Ok(Some(lists));
    }
    let things = if search.is_for_words() { "lists of words" } else { "lists of numbers" };
    match layout.only_column(&lists, things, "--cells") {
        Ok(only) => Ok(only.map(|column| vec![column])),
        Err(error) if layout.has_names() => Err(error),
        Err(_) => Ok(None),
    }
}
