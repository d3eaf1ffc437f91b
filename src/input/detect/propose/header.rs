//! Finds a table's header.
//!
//! A row is a header only on evidence. There are three kinds, and they are tried in this order:
//!
//! 1. It has a name that columns are known to have, such as `moves` or `id`.
//! 2. It has the labels that pandas and R make up, such as `,0,1,2`.
//! 3. It has words above a column of data, and they do not come again below.

use super::proposer::{MAX_TITLE_LINES, Proposer, has_words};
use super::top_rows::{TopRow, usual};
use crate::input::detect::proposal::Header;
use crate::input::detect::vocabulary::DataName;
use crate::input::formats::lines::is_comment;
use crate::input::layout::name_and_number;
use crate::text::{decimal, is_digits, is_padding, whole_number};

/// The weight of a name for the record kind's own data. It shows a header by itself.
const DATA_NAME_WEIGHT: usize = 100;
/// One `m1` or `B` may be an id, but three are names.
const ONE_LETTER_NAME_WEIGHT: usize = DATA_NAME_WEIGHT.div_ceil(3);
/// The weight of any other known name, such as `result`.
const COMMON_NAME_WEIGHT: usize = 1;

/// In a very wide row, only this many cells are tested for data.
pub const CELLS_TESTED_FOR_DATA: usize = 100;
/// In a very wide row, only this many cells are looked up as names.
const CELLS_TESTED_FOR_NAMES: usize = 1000;
/// A column holds data if most of its cells in this many rows do.
const ROWS_TESTED_FOR_DATA: usize = 10;

/// A row such as `0,1,2` may well be a game, unless it has more cells than this.
const MAX_DOUBTFUL_LABELS: usize = 4;
/// Labels may have this many named columns beside them, such as an id and a result.
const MAX_NAMES_BESIDE_LABELS: usize = 2;
/// Labels that count from 1 are believed only if there are at least this many.
const MIN_LABELS_FROM_ONE: usize = 9;
/// A column counts the rows if it goes up by one in this many rows.
const ROWS_TESTED_FOR_COUNTING: usize = 3;

/// Which of a table's first rows is its header, and how sure that is.
#[derive(Clone, Copy)]
pub struct HeaderRow {
    pub index: usize,
    pub evidence: Header,
}

impl HeaderRow {
    fn known(index: usize) -> Self {
        Self { index, evidence: Header::Known }
    }
}

impl Proposer<'_> {
    /// The header among `rows`, if they have one.
    pub(super) fn find_header(&self, rows: &[TopRow]) -> Option<HeaderRow> {
        if rows.is_empty() || self.options.header == Some(false) {
            return None;
        }
        let full_rows = full_rows(rows);
        let first_data_row = rows.iter().position(|row| self.has_data(row)).unwrap_or(rows.len());
        let found = self
            .header_by_names(rows, &full_rows, first_data_row)
            .or_else(|| header_by_labels(rows, &full_rows, first_data_row))
            .or_else(|| self.header_by_contrast(rows, &full_rows, first_data_row));
        if self.options.header == Some(true) {
            let index = found.map(|header| header.index).or(full_rows.first().copied()).unwrap_or(0);
            return Some(HeaderRow::known(index));
        }
        found
    }

    fn has_data(&self, row: &TopRow) -> bool {
        row.cells.iter().take(CELLS_TESTED_FOR_DATA).any(|cell| self.is_data(cell))
    }

    /// The first of the rows whose names weigh most. Common names alone count only if no data stands above them.
    fn header_by_names(&self, rows: &[TopRow], full_rows: &[usize], first_data_row: usize) -> Option<HeaderRow> {
        // Where a cell may hold any word, a known name further down is just a word.
        let rows_searched = if self.vocabulary.cells_may_be_any_word { 1 } else { full_rows.len() };
        let mut best_index = 0;
        let mut best_weight = 0;
        for &index in full_rows.iter().take(rows_searched) {
            let weight = self.weight_of_names(&rows[index]);
            if weight > best_weight {
                best_index = index;
                best_weight = weight;
            }
        }
        let is_header = best_weight >= DATA_NAME_WEIGHT || (best_weight > 0 && best_index <= first_data_row);
        is_header.then(|| HeaderRow::known(best_index))
    }

    /// The weight of a row's known names, or 0 if it holds too much data to be a header.
    fn weight_of_names(&self, row: &TopRow) -> usize {
        let mut total_weight = 0;
        let mut data_without_letter = 0;
        let mut data_without_name = 0;
        let cells = row.cells.iter().take(CELLS_TESTED_FOR_NAMES).map(|cell| cell.trim_start_matches(['#', ' ']));
        for cell in cells.filter(|cell| !cell.is_empty()) {
            let weight = self.weight_of_name(cell);
            total_weight += weight;
            let starts_with_letter = cell.starts_with(char::is_alphabetic);
            if (weight == 0 || !starts_with_letter) && self.is_data(cell) {
                if !starts_with_letter {
                    data_without_letter += 1;
                }
                if weight == 0 {
                    data_without_name += 1;
                }
            }
        }
        // A cell that reads as data counts against the row, unless it is a known name and starts with a letter.
        let data_cells: usize = std::cmp::max(data_without_letter, data_without_name);
        // A game of gomoku may have `m7`, `m9` and `m10` among its moves.
        let is_half_data = data_cells * 2 >= row.filled_count;
        // A row that starts with `#,` is no remark, but a header that calls its index `#`.
        let is_remark = is_comment(row.text) && !row.text.starts_with("#,");
        // A common name such as `first` or `result` may as well be a value, or a word in a remark.
        let has_only_weak_names = total_weight < DATA_NAME_WEIGHT && (data_cells > 0 || is_remark);
        if is_half_data || has_only_weak_names { 0 } else { total_weight }
    }

    fn weight_of_name(&self, cell: &str) -> usize {
        if self.vocabulary.data_name(cell) == Some(DataName::OneLetter) {
            ONE_LETTER_NAME_WEIGHT
        } else if self.names_data(cell) {
            DATA_NAME_WEIGHT
        } else if self.vocabulary.names_anything(cell) {
            COMMON_NAME_WEIGHT
        } else {
            0
        }
    }

    /// The first of the fullest rows above the data, if it differs from the rows below it as a header does.
    fn header_by_contrast(&self, rows: &[TopRow], full_rows: &[usize], first_data_row: usize) -> Option<HeaderRow> {
        let above_data = full_rows.iter().copied().filter(|&index| index < first_data_row);
        let index = above_data.min_by_key(|&index| std::cmp::Reverse(rows[index].filled_count))?;
        let row = &rows[index];
        let below = &rows[index + 1..];
        let named_columns =
            || (0..row.cells.len().min(CELLS_TESTED_FOR_DATA)).filter(|&column| !is_padding(row.cell(column)));

        if !row.cells.iter().all(|cell| may_be_name(cell))
            || is_comment(row.text)
            || named_columns().any(|column| comes_again(row, below, column))
        {
            return None;
        }
        if row.is_above_unnamed_index(below) || row.cells.windows(2).any(|pair| start_a_series(pair[0], pair[1])) {
            return Some(HeaderRow::known(index));
        }
        let is_above_data = named_columns().any(|column| self.is_data_column(below, column));
        is_above_data.then_some(HeaderRow { index, evidence: Header::Guessed })
    }

    fn is_data_column(&self, rows: &[TopRow], column: usize) -> bool {
        let tested = &rows[..rows.len().min(ROWS_TESTED_FOR_DATA)];
        tested.iter().filter(|row| self.is_data(row.cell(column))).count() * 2 > tested.len()
    }
}

/// The indices of the rows near the top that have enough cells to be the header, unlike the lines of a title.
fn full_rows(rows: &[TopRow]) -> Vec<usize> {
    let usual_filled = usual(rows, |row| row.filled_count);
    let is_full = |&index: &usize| {
        let row = &rows[index];
        let below = &rows[index + 1..];
        // If the rows fill two columns or more, a header has at least two names. One is enough if its first cell is
        // empty, since pandas and R leave the index without a name.
        let min_filled = if usual_filled >= 2 && !row.cell(0).is_empty() { 2 } else { 1 };
        // R may even leave out the index's cell, so a header may be one cell short.
        (row.filled_count >= min_filled || row.is_above_r_row_names(below))
            && row.cells.len() + 1 >= usual(below, |row| row.filled_width())
    };
    (0..rows.len().min(MAX_TITLE_LINES)).filter(is_full).collect()
}

/// A name may start with a digit, as `4x4_board` does. A sentence that does so is more likely a value.
fn may_be_name(cell: &str) -> bool {
    cell.is_empty()
        || cell.starts_with(|first: char| first.is_alphabetic() || "_#".contains(first))
        || (cell.starts_with(|first: char| first.is_ascii_digit()) && cell.contains('_') && has_words(cell))
}

/// Whether a cell comes again further down, or is numbered like those there, as `g1` above `g2`. It is then a value.
fn comes_again(row: &TopRow, below: &[TopRow], column: usize) -> bool {
    fn stem(cell: &str) -> Option<&str> {
        name_and_number(cell).map(|(stem, _)| stem)
    }
    let cell = row.cell(column);
    let own_stem = stem(cell);
    // The whole row may come again, in files that were joined.
    let mut others = below.iter().filter(|other| other.text != row.text).map(|other| other.cell(column));
    others.any(|other| other == cell || (own_stem.is_some() && stem(other) == own_stem))
}

/// Whether two names are like `V1` and `V2`, or `x0` and `x1`.
fn start_a_series(first: &str, second: &str) -> bool {
    name_and_number(first)
        .is_some_and(|(stem, number)| number <= 1 && name_and_number(second) == Some((stem, number + 1)))
}

/// The first row that has made-up labels, and no data above it.
fn header_by_labels(rows: &[TopRow], full_rows: &[usize], first_data_row: usize) -> Option<HeaderRow> {
    let is_labels = |&index: &usize| index <= first_data_row && has_default_labels(&rows[index], &rows[index + 1..]);
    let index = full_rows.iter().copied().find(is_labels)?;
    let row = &rows[index];
    let is_above_text = rows[index + 1].cells.iter().any(|cell| !is_padding(cell) && decimal(cell).is_none());
    let evidence = if !is_digits(row.cell(0)) {
        // The heading of an index or of an id shows that the row is no record.
        Header::Known
    } else if row.filled_count > MAX_DOUBTFUL_LABELS || is_above_text {
        Header::Labels
    } else {
        Header::Guessed
    };
    Some(HeaderRow { index, evidence })
}

/// Whether a row is `0,1,2,…`, as pandas labels columns that have no names, perhaps beside an index or a named column.
fn has_default_labels(row: &TopRow, below: &[TopRow]) -> bool {
    if below.is_empty() || !is_as_wide_as_most(row, below) || row.cells[1..].iter().any(|cell| is_padding(cell)) {
        return false;
    }
    let labels: Vec<&str> = row.cells.iter().copied().filter(|cell| decimal(cell).is_some()).collect();
    let names = row.cells.len() - labels.len();
    let has_index = row.is_above_unnamed_index(below);
    let has_enough_labels =
        if has_index { !labels.is_empty() } else { labels.len() > 1 && names <= MAX_NAMES_BESIDE_LABELS };
    // `0,1,…` above `1,2,…` and `2,3,…` is a first record, with an index beside an id.
    let is_first_record = below.len() > 1 && labels.len() <= 2 && numbers_count_the_rows(row, below);
    if !has_enough_labels || is_first_record {
        return false;
    }

    let counts_from = |first: u64| {
        labels.iter().zip(first..).all(|(cell, label)| is_digits(cell) && whole_number(cell) == Some(label))
    };
    let first_cell = row.cell(0);
    let starts_with_name = names > 0
        && first_cell.starts_with(char::is_alphabetic)
        && !first_cell.contains(|digit: char| digit.is_ascii_digit());
    let last_column = row.cells.len() - 1;
    let ends_with_name = has_words(row.cell(last_column)) && !comes_again(row, below, last_column);
    let has_name = has_index || starts_with_name || ends_with_name;
    counts_from(0) || (counts_from(1) && labels.len() >= MIN_LABELS_FROM_ONE && has_name)
}

/// Whether nine in ten of the rows below have as many cells. That holds for a table, but not for a list of games.
fn is_as_wide_as_most(row: &TopRow, below: &[TopRow]) -> bool {
    below.iter().filter(|other| other.cells.len() == row.cells.len()).count() * 10 >= below.len() * 9
}

/// Whether every whole number in `row` goes up by one in each of the next rows.
fn numbers_count_the_rows(row: &TopRow, below: &[TopRow]) -> bool {
    (0..row.cells.len()).all(|column| {
        let Some(first) = whole_number(row.cell(column)) else { return true };
        let mut next_rows = below.iter().zip(1..).take(ROWS_TESTED_FOR_COUNTING);
        next_rows.all(|(next, step)| whole_number(next.cell(column)) == first.checked_add(step))
    })
}
