//! Parses the cells of a card of numbers, one at a time or as a list.

use super::flaw::Flaw;
use super::objects::{PlacedCell, placed_cells, rows_of};
use crate::bingo::cell::Cell;
use crate::bingo::shape::{TICKET_HEIGHT, TICKET_ROW_NUMBERS};
use crate::input::{Datum, List, Syntax, Tree};
use crate::text::{BARS, is_one_of, is_padding, whole_number};

const FREE_WORDS: [&str; 9] =
    ["free", "free space", "freespace", "frei", "gratis", "gratuit", "libre", "livre", "vrij"];
/// What tickets have in their blanks, besides the usual padding.
const BLANK_SIGNS: [&str; 6] = ["#", "·", "–", "—", "■", "□"];
const QUOTES: [char; 2] = ['"', '\''];

/// Parses one cell: a number, a blank, or a word or a star for a free cell.
#[inline]
pub fn parse_cell(text: &str) -> Option<Cell> {
    // Nearly every cell is one or two digits.
    match *text.as_bytes() {
        [ones @ b'0'..=b'9'] => return Some(Cell::Number((ones - b'0').into())),
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => {
            return Some(Cell::Number(((tens - b'0') * 10 + ones - b'0').into()));
        }
        _ => {}
    }
    let text = text.trim().trim_matches(QUOTES);
    if let Some(number) = whole_number(text) {
        return u32::try_from(number).ok().map(Cell::Number);
    }
    if is_padding(text) || BLANK_SIGNS.contains(&text) {
        return Some(Cell::Blank);
    }
    let word = text.trim_matches(['*', '★', '☆', '.', '!']);
    (word.is_empty() || is_one_of(word, &FREE_WORDS)).then_some(Cell::Free)
}

/// Whether text has nothing but digits and spaces, as most rows of a grid do.
#[inline]
pub fn is_digits_and_spaces(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ')
}

/// Adds lists of numbers to a card.
///
/// A list may hold a string that is itself a list. Parsing each level takes one of `trees`, and once those are used up,
/// a string is only split at its spaces.
pub struct NumberListParser<'a> {
    pub cells: &'a mut Vec<Cell>,
    /// Gets the length of each inner list.
    pub row_lengths: &'a mut Vec<usize>,
}

impl NumberListParser<'_> {
    /// Adds a list such as `1 2 FREE` or `[[1, 2], [3, null]]`.
    #[inline]
    pub fn add_text(&mut self, text: &str, trees: &mut [Tree]) -> Result<(), Flaw> {
        if is_digits_and_spaces(text) {
            return add_spaced_cells(text, self.cells);
        }
        let Some((tree, spare_trees)) = trees.split_first_mut() else { return add_spaced_cells(text, self.cells) };
        let (value, is_closed) = tree.parse(text.trim_end_matches(['\r', '\n']), Syntax::NUMBERS);
        if !is_closed {
            return Err(Flaw::not_closed());
        }
        self.add_value(value, spare_trees)
    }

    fn add_value(&mut self, value: Datum, trees: &mut [Tree]) -> Result<(), Flaw> {
        match value {
            Datum::Null => {
                self.cells.push(Cell::Blank);
                Ok(())
            }
            Datum::Bare(row) if row.contains(BARS) => add_cells_between_bars(row, self.cells),
            Datum::Bare(text) => add_spaced_cells(text, self.cells),
            Datum::Text(text) => self.add_text(text, trees),
            Datum::Object(cell) => match cell.get(&["number", "value"]) {
                Some(number) => self.add_value(number, trees),
                None => Err(Flaw::unreadable("a cell is an object with no number")),
            },
            Datum::List(list) => match placed_cells(list)? {
                Some(placed) => self.add_placed_cells(&placed, trees),
                None if list.items().any(is_row) => self.add_rows(list, trees),
                None => self.add_flat_list(list, trees),
            },
        }
    }

    fn add_placed_cells(&mut self, placed: &[PlacedCell], trees: &mut [Tree]) -> Result<(), Flaw> {
        let lengths: Vec<usize> = rows_of(placed).map(<[_]>::len).collect();
        // Where the gaps of a ticket or a free centre are left out, the cells are a list and not yet a grid.
        let is_ticket_without_gaps = lengths == [TICKET_ROW_NUMBERS; TICKET_HEIGHT];
        if lengths.len() > 1 && lengths.iter().all(|&length| length == lengths[0]) && !is_ticket_without_gaps {
            self.row_lengths.extend(lengths);
        }
        for cell in placed {
            self.add_value(cell.object, trees)?;
        }
        Ok(())
    }

    fn add_rows(&mut self, rows: List, trees: &mut [Tree]) -> Result<(), Flaw> {
        for row in rows.items() {
            // A delimiter may follow the last row.
            if matches!(row, Datum::Null) {
                continue;
            }
            if !is_row(row) {
                return Err(Flaw::unreadable("the list mixes rows and single cells"));
            }
            let cells_before = self.cells.len();
            let rows_before = self.row_lengths.len();
            self.add_value(row, trees)?;
            if self.row_lengths.len() > rows_before {
                return Err(Flaw::unreadable("a row of the card has rows of its own"));
            }
            self.row_lengths.push(self.cells.len() - cells_before);
        }
        Ok(())
    }

    fn add_flat_list(&mut self, list: List, trees: &mut [Tree]) -> Result<(), Flaw> {
        for item in list.items() {
            match item {
                // It is no row, so it is one number, such as `4,0`.
                Datum::List(number) => add_spaced_cells(number.text(), self.cells)?,
                _ => self.add_value(item, trees)?,
            }
        }
        Ok(())
    }
}

/// Whether an item is a list of cells. `4,0` parses as a list, but is a number where the decimal sign is a comma.
fn is_row(item: Datum) -> bool {
    matches!(item, Datum::List(row) if parse_cell(row.text()).is_none())
}

/// Adds a row of a drawn table, such as `| 1 | | 3 |`.
fn add_cells_between_bars(row: &str, cells: &mut Vec<Cell>) -> Result<(), Flaw> {
    let inside_border = row.trim().strip_prefix(BARS).and_then(|rest| rest.strip_suffix(BARS));
    for text in inside_border.unwrap_or(row).split(BARS) {
        add_spaced_cells(text, cells)?;
    }
    Ok(())
}

/// Adds cells that have spaces between them. Text with no cell at all is one blank.
#[inline]
fn add_spaced_cells(text: &str, cells: &mut Vec<Cell>) -> Result<(), Flaw> {
    let cells_before = cells.len();
    for word in text.split_ascii_whitespace() {
        match parse_cell(word) {
            Some(cell) => cells.push(cell),
            // `FREE SPACE` is one cell.
            None if cells.last() == Some(&Cell::Free) && is_one_of(word.trim_matches(QUOTES), &["space"]) => {}
            None => return Err(Flaw::not_a_cell(word)),
        }
    }
    if cells.len() == cells_before {
        cells.push(Cell::Blank);
    }
    Ok(())
}
