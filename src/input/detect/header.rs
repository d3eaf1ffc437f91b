//! Finds a table's header. A row is one only on evidence: a name that columns are known to have, the
//! labels that pandas and R make up, or words above a column of data.

use super::proposal::Header;
use super::proposer::{MAX_TITLE_LINES, Proposer};
use crate::input::formats::lines::is_comment;
use crate::input::layout::name_and_number;
use crate::text::{commonest, decimal, is_digits, is_padding, whole_number};

/// One of the first rows of a table.
pub struct Row<'a> {
    pub offset: usize,
    pub text: &'a str,
    pub cells: Vec<&'a str>,
    /// The cells that are not empty.
    pub filled: usize,
}

impl Row<'_> {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).copied().unwrap_or_default()
    }

    /// The cells up to the last that is not empty.
    pub fn reach(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }
}

pub fn usual(rows: &[Row], measure: impl Fn(&Row) -> usize) -> usize {
    commonest(&rows.iter().map(measure).collect::<Vec<_>>()).unwrap_or(0)
}

/// `"ball"` above `"1" 33` and `"2" 54`: R's table of one column, whose row names have no heading.
pub fn is_over_r_row_names(row: &Row, below: &[Row]) -> bool {
    let has_row_name = |row: &Row| row.cells.len() == 2 && row.text.starts_with('"') && is_digits(row.cell(0));
    row.cells.len() == 1 && row.text.starts_with('"') && !below.is_empty() && below.iter().all(has_row_name)
}

impl Proposer<'_> {
    /// The index of the header among `rows`, and how sure that is.
    pub(super) fn find_header(&self, rows: &[Row]) -> Option<(usize, Header)> {
        let top = 0..rows.len().min(MAX_TITLE_LINES);
        let usual_filled = usual(rows, |row| row.filled);
        let is_full = |&index: &usize| {
            let (row, below) = (&rows[index], &rows[index + 1..]);
            // pandas and R leave the index without a name, and R may leave its cell out.
            let least_filled = usual_filled.min(2).saturating_sub(usize::from(row.cell(0).is_empty()));
            (row.filled >= least_filled.max(1) || is_over_r_row_names(row, below))
                && row.cells.len() + 1 >= usual(below, |row| row.reach())
        };
        let full: Vec<usize> = top.filter(is_full).collect();
        let by_names = full
            .iter()
            .take(if self.vocabulary.names_may_be_data { 1 } else { full.len() })
            .rev()
            .map(|&index| (self.weight_of_names(&rows[index]), index))
            .max_by_key(|(weight, _)| *weight);
        let first_data =
            rows.iter().position(|row| row.cells.iter().take(100).any(|cell| self.is_data(cell))).unwrap_or(rows.len());
        let above_data =
            full.iter().copied().rev().filter(|&index| index < first_data).max_by_key(|&index| rows[index].filled);
        let labelled = full
            .iter()
            .copied()
            .find(|&index| index <= first_data && has_default_labels(&rows[index], &rows[index + 1..]));
        let found = match (by_names, labelled) {
            (Some((weight, index)), _) if weight >= NAMES_DATA || (weight > 0 && index <= first_data) => {
                Some((index, Header::Known))
            }
            (_, Some(index)) if rows[index].cell(0).is_empty() || !is_digits(rows[index].cell(0)) => {
                Some((index, Header::Known))
            }
            (_, Some(index)) => {
                let is_over_text =
                    rows[index + 1].cells.iter().any(|cell| !is_padding(cell) && decimal(cell).is_none());
                Some((index, if rows[index].filled > 4 || is_over_text { Header::Labels } else { Header::Guessed }))
            }
            _ => above_data.and_then(|index| Some((index, self.contrast(&rows[index], &rows[index + 1..])?))),
        };
        match self.options.header {
            Some(true) => {
                found.map(|(index, _)| index).or(full.first().copied()).or(Some(0)).map(|index| (index, Header::Known))
            }
            Some(false) => None,
            None => found,
        }
    }

    /// How much a row's cells are known as names. 0 if it holds too much data to be a header.
    fn weight_of_names(&self, row: &Row) -> usize {
        let cells = || {
            row.cells.iter().take(1000).map(|cell| cell.trim_start_matches(['#', ' '])).filter(|cell| !cell.is_empty())
        };
        let weight = |cell: &str| match self.vocabulary.data_name(cell) {
            // One `m1` or `B` may be an id, but three are names.
            Some(name) if name.len() == 1 => NAMES_DATA.div_ceil(3),
            _ if self.names_data(cell) => NAMES_DATA,
            _ => usize::from(self.vocabulary.names_anything(cell)),
        };
        let total: usize = cells().map(weight).sum();
        let values = cells().filter(|cell| !cell.starts_with(char::is_alphabetic) && self.is_data(cell)).count();
        let has_data = || cells().any(|cell| weight(cell) == 0 && self.is_data(cell));
        match total {
            // A game of gomoku may have `m7`, `m9` and `m10` among its moves.
            _ if values.max(cells().filter(|cell| weight(cell) == 0 && self.is_data(cell)).count()) * 2
                >= row.filled =>
            {
                0
            }
            // `first` and `result` are values too, in some column of some table.
            ..NAMES_DATA if values > 0 || has_data() || is_comment(row.text) && !row.text.starts_with("#,") => 0,
            _ => total,
        }
    }

    /// Whether a row of unknown names differs from the rows below it, as a header does.
    fn contrast(&self, row: &Row, below: &[Row]) -> Option<Header> {
        let is_name = |cell: &&str| {
            cell.is_empty() || cell.starts_with(|first: char| first.is_alphabetic() || "_#".contains(first))
        };
        let stem = |cell: &str| name_and_number(cell).map(|(stem, _)| stem.to_owned());
        let columns = || (0..row.cells.len().min(100)).filter(|&column| !is_padding(row.cell(column)));
        // A value comes again further down, or is numbered like `g1` above `g2`.
        let is_value = |column: usize| {
            let cell = row.cell(column);
            below.iter().any(|other| {
                other.text != row.text
                    && (other.cell(column) == cell
                        || stem(cell).is_some_and(|own| stem(other.cell(column)) == Some(own)))
            })
        };
        let has_data_below = |column: usize| {
            below.iter().take(10).filter(|row| self.is_data(row.cell(column))).count() * 2 > below.len().min(10)
        };
        let is_over_an_index =
            row.cell(0).is_empty() && !below.is_empty() && below.iter().all(|row| is_digits(row.cell(0)));
        if !row.cells.iter().all(is_name) || is_comment(row.text) || columns().any(is_value) {
            return None;
        }
        let follows = |names: &[&str]| {
            let numbered = name_and_number(names[0]).zip(name_and_number(names[1]));
            numbered.is_some_and(|((stem, number), next)| number <= 1 && next == (stem, number + 1))
        };
        match is_over_an_index || row.cells.windows(2).any(follows) {
            true => Some(Header::Known),
            false => columns().any(has_data_below).then_some(Header::Guessed),
        }
    }
}

/// The weight of a name for the subject's own data. Any other known name weighs 1.
const NAMES_DATA: usize = 100;

/// `0,1,2,…` as pandas labels columns that have no names, perhaps beside an index or a column that has one.
fn has_default_labels(row: &Row, below: &[Row]) -> bool {
    let labels: Vec<&str> = row.cells.iter().copied().filter(|cell| decimal(cell).is_some()).collect();
    let counts_from = |first: u64| {
        labels.iter().zip(first..).all(|(cell, label)| whole_number(cell) == Some(label) && is_digits(cell))
    };
    let others = row.cells.len() - labels.len();
    let has_index = row.cell(0).is_empty() && below.iter().all(|row| is_digits(row.cell(0)));
    // A table is as wide as its header in every row, unlike a list of games.
    let is_even = below.iter().filter(|other| other.cells.len() == row.cells.len()).count() * 10 >= below.len() * 9;
    let is_unpadded = row.cells[1..].iter().all(|cell| !is_padding(cell));
    let are_enough = if has_index { !labels.is_empty() } else { labels.len() > 1 && others <= 2 };
    let starts_with_name = !has_index
        && others > 0
        && row.cell(0).starts_with(char::is_alphabetic)
        && !row.cell(0).contains(|digit: char| digit.is_ascii_digit());
    // `0,1,…` above `1,2,…` and `2,3,…` is an index beside an id.
    let counts_on = |column: usize| {
        let number = |row: &Row| whole_number(row.cell(column));
        number(row).is_none_or(|first| {
            below.iter().zip(1..).take(3).all(|(next, step)| number(next) == first.checked_add(step))
        })
    };
    let is_first_record = below.len() > 1 && labels.len() <= 2 && (0..row.cells.len()).all(counts_on);
    !below.is_empty()
        && !is_first_record
        && is_even
        && is_unpadded
        && are_enough
        && (counts_from(0) || (counts_from(1) && labels.len() >= 9 && (has_index || starts_with_name)))
}
