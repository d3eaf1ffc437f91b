//! Cards from text: the cells of a row or a list, and then their places on the card.

use super::objects::placed_cells;
use crate::bingo::Cell;
use crate::bingo::balls::Balls;
use crate::bingo::shape::Shape;
use crate::input::{Datum, Syntax, Tree};
use crate::text::{BARS, excerpt, is_one_of, is_padding, whole_number};

const FREE_WORDS: [&str; 9] =
    ["free", "free space", "freespace", "frei", "gratis", "gratuit", "libre", "livre", "vrij"];

/// Why a card cannot be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    pub code: &'static str,
    pub message: String,
}

impl Flaw {
    pub fn unreadable(message: impl Into<String>) -> Self {
        Self { code: "unreadable", message: message.into() }
    }

    pub fn not_closed() -> Self {
        Self::unreadable("a bracket or a quote is not closed, or the list is far too long")
    }

    pub fn not_a_cell(text: &str) -> Self {
        Self::unreadable(format!("{} is not a cell; write a whole number below 2^32, or FREE", excerpt(text)))
    }

    pub fn wrong_shape(found: String, shape: Shape) -> Self {
        Self {
            code: "wrong-shape",
            message: format!("the card has {found}, but each in this deck is {shape}; mend it"),
        }
    }
}

#[inline]
pub fn read_cell(text: &str) -> Option<Cell> {
    match *text.as_bytes() {
        [ones @ b'0'..=b'9'] => return Some(Cell::Number((ones - b'0').into())),
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => {
            return Some(Cell::Number(((tens - b'0') * 10 + ones - b'0').into()));
        }
        _ => {}
    }
    let text = text.trim().trim_matches(['"', '\'']);
    match whole_number(text) {
        Some(number) => u32::try_from(number).ok().map(Cell::Number),
        None if is_padding(text) => Some(Cell::Blank),
        None => {
            let word = text.trim_matches(['*', '★', '☆', '.', '!']);
            (word.is_empty() || is_one_of(word, &FREE_WORDS)).then_some(Cell::Free)
        }
    }
}

/// Adds the numbers of a list such as `1 2 FREE` or `[[1, 2], [3, null]]`, and the length of each inner list.
#[inline]
pub fn add_text(
    text: &str,
    cells: &mut Vec<Cell>,
    row_lengths: &mut Vec<usize>,
    trees: &mut [Tree],
) -> Result<(), Flaw> {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ');
    match trees.split_first_mut().filter(|_| !is_plain) {
        None => add_words(text, cells),
        Some((tree, spare)) => match tree.parse(text.trim_end_matches(['\r', '\n']), Syntax::NUMBERS) {
            (value, true) => add_value(value, cells, row_lengths, spare),
            (_, false) => Err(Flaw::not_closed()),
        },
    }
}

fn add_value(
    value: Datum,
    cells: &mut Vec<Cell>,
    row_lengths: &mut Vec<usize>,
    trees: &mut [Tree],
) -> Result<(), Flaw> {
    let list = match value {
        Datum::Null => return add_words("", cells),
        Datum::Bare(run) if run.contains(BARS) => {
            let inside = run.trim().strip_prefix(BARS).and_then(|rest| rest.strip_suffix(BARS));
            return inside.unwrap_or(run).split(BARS).try_for_each(|words| add_words(words, cells));
        }
        Datum::Bare(words) => return add_words(words, cells),
        Datum::Text(text) => return add_text(text, cells, row_lengths, trees),
        Datum::Object(cell) => {
            let number =
                cell.get(&["number", "value"]).ok_or_else(|| Flaw::unreadable("a cell is an object with no number"))?;
            return add_value(number, cells, row_lengths, trees);
        }
        Datum::List(list) => list,
    };
    if let Some(placed) = placed_cells(list) {
        let placed = placed.map_err(Flaw::unreadable)?;
        let rows: Vec<usize> = placed.chunk_by(|left, right| left.row == right.row).map(<[_]>::len).collect();
        // Where the gaps of a ticket or a free centre are left out, the cells are a list and not yet a grid.
        let is_grid = rows.len() > 1 && rows.iter().all(|&length| length == rows[0]) && rows != [5; 3];
        row_lengths.extend(rows.into_iter().filter(|_| is_grid));
        placed.iter().try_for_each(|placed| add_value(placed.cell, cells, row_lengths, trees))?;
        return Ok(());
    }
    // `4,0` is a number, where the decimal sign is a comma.
    let as_row = |item: Datum| matches!(item, Datum::List(row) if read_cell(row.text()).is_none());
    let has_rows = list.items().any(as_row);
    for item in list.items() {
        let (before, rows_before) = (cells.len(), row_lengths.len());
        match item {
            // A delimiter may follow the last row.
            Datum::Null if has_rows => {}
            _ if has_rows && !as_row(item) => return Err(Flaw::unreadable("the list mixes rows and single cells")),
            Datum::List(number) if !has_rows => add_words(number.text(), cells)?,
            _ => add_value(item, cells, row_lengths, trees)?,
        }
        if as_row(item) && row_lengths.len() > rows_before {
            return Err(Flaw::unreadable("a row of the card has rows of its own"));
        }
        row_lengths.extend(as_row(item).then_some(cells.len() - before));
    }
    Ok(())
}

/// Cells with spaces between them. Nothing at all is a blank.
#[inline]
fn add_words(text: &str, cells: &mut Vec<Cell>) -> Result<(), Flaw> {
    let before = cells.len();
    for word in text.split_ascii_whitespace() {
        match read_cell(word) {
            Some(cell) => cells.push(cell),
            None if cells.last() == Some(&Cell::Free) && is_one_of(word.trim_matches(['"', '\'']), &["space"]) => {}
            None => return Err(Flaw::not_a_cell(word)),
        }
    }
    cells.extend((cells.len() == before).then_some(Cell::Blank));
    Ok(())
}

/// How the cells of a deck's cards are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CardReader {
    pub shape: Shape,
    /// The cells come column by column.
    pub by_columns: bool,
    /// The centre is free: it may be empty, or left out.
    pub free_centre: bool,
    /// The centre is always left out, so a card has one cell fewer.
    pub omits_centre: bool,
    /// 0 is the free centre, or on a ticket a blank.
    pub zero_is_gap: bool,
    /// A ticket's rows hold only their numbers, which go to the columns of these balls.
    pub spread: Option<Balls>,
}

impl CardReader {
    pub fn plain(shape: Shape) -> Self {
        Self { shape, by_columns: false, free_centre: false, omits_centre: false, zero_is_gap: false, spread: None }
    }

    /// Turns the cells as written into the card's, row by row. `row_lengths` is empty if they came as one list.
    pub fn arrange(&self, cells: &mut Vec<Cell>, row_lengths: &[usize]) -> Result<(), Flaw> {
        let shape = self.shape;
        if let Some(balls) = self.spread {
            return spread_over_columns(balls, cells, row_lengths);
        }
        if matches!(shape, Shape::List(_)) {
            cells.retain(|cell| *cell != Cell::Blank);
        } else {
            self.check_rows(row_lengths)?;
        }
        let centre = shape.centre().filter(|_| self.free_centre);
        if let Some(centre) =
            centre.filter(|_| cells.len() + 1 == shape.cells() && (self.omits_centre || !row_lengths.is_empty()))
        {
            cells.insert(centre, Cell::Free);
        }
        if cells.len() != shape.cells() {
            return Err(Flaw::wrong_shape(crate::text::counted(cells.len(), "cell"), shape));
        }
        if self.by_columns {
            let count = cells.len();
            (0..count).for_each(|cell| cells.push(cells[cell % shape.width() * shape.height() + cell / shape.width()]));
            cells.drain(..count);
        }
        let is_gap = |cell: Cell| cell == Cell::Blank || (self.zero_is_gap && cell == Cell::Number(0));
        if shape == Shape::Ticket {
            cells.iter_mut().filter(|cell| is_gap(**cell) || **cell == Cell::Free).for_each(|cell| *cell = Cell::Blank);
            let is_empty = cells.iter().all(|cell| *cell == Cell::Blank);
            return if is_empty { Err(Flaw::unreadable("the ticket has no numbers")) } else { Ok(()) };
        }
        if let Some(centre) = centre.filter(|&centre| is_gap(cells[centre])) {
            cells[centre] = Cell::Free;
        }
        match cells.iter().position(|cell| *cell == Cell::Blank) {
            Some(cell) => Err(Flaw::unreadable(format!("{} is empty; fill it in", describe_place(shape, cell)))),
            None => Ok(()),
        }
    }

    fn check_rows(&self, lengths: &[usize]) -> Result<(), Flaw> {
        let (mut length, mut count) = (self.shape.width(), self.shape.height());
        if self.by_columns {
            std::mem::swap(&mut length, &mut count);
        }
        if !lengths.is_empty() && lengths.len() != count {
            return Err(Flaw::wrong_shape(crate::text::counted(lengths.len(), "row"), self.shape));
        }
        let fits =
            |row: usize| lengths[row] == length || (self.free_centre && row == count / 2 && lengths[row] + 1 == length);
        match (0..lengths.len()).find(|&row| !fits(row)) {
            Some(row) => Err(Flaw::wrong_shape(
                format!("{} in row {}", crate::text::counted(lengths[row], "cell"), row + 1),
                self.shape,
            )),
            None => Ok(()),
        }
    }
}

fn spread_over_columns(balls: Balls, cells: &mut Vec<Cell>, row_lengths: &[usize]) -> Result<(), Flaw> {
    if row_lengths.len() != 3 {
        return Err(Flaw::wrong_shape(crate::text::counted(row_lengths.len(), "row"), Shape::Ticket));
    }
    let (mut ticket, mut written) = ([Cell::Blank; 27], cells.iter());
    for (row, &length) in row_lengths.iter().enumerate() {
        for number in written.by_ref().take(length).filter_map(|cell| cell.number()) {
            let place =
                balls.column_of(number).map(|column| row * 9 + column).filter(|&place| ticket[place] == Cell::Blank);
            let message = || {
                format!(
                    "{number} has no column of its own in row {}; a row has at most one number from each ten, up to 90",
                    row + 1
                )
            };
            ticket[place.ok_or_else(|| Flaw { code: "out-of-range", message: message() })?] = Cell::Number(number);
        }
    }
    cells.clear();
    cells.extend(ticket);
    Ok(())
}

pub fn describe_place(shape: Shape, cell: usize) -> String {
    match shape {
        Shape::List(_) => format!("place {}", cell + 1),
        _ => format!("row {}, column {}", cell / shape.width() + 1, cell % shape.width() + 1),
    }
}
