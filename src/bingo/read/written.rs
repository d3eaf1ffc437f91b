//! A card's cells as a deck writes them, before they are put in their places.

use super::card::{Flaw, add_text, read_cell};
use super::objects::placed_cells;
use crate::bingo::Cell;
use crate::bingo::words::CardWords;
use crate::input::{Datum, Separator, Syntax, Tree};
use crate::text::is_one_of;

/// What the text of a cell is called, in a table or an object.
pub const WORD_NAMES: [&str; 7] = ["word", "item", "phrase", "text", "term", "label", "value"];

/// What the cells of a deck hold.
#[derive(Clone, Default)]
pub enum Holds {
    #[default]
    Numbers,
    Words(Wording),
}

#[derive(Clone)]
pub struct Wording {
    /// What parts the words of a row that is not a list in brackets.
    pub separator: Separator,
    /// How the deck spells its free centre. Elsewhere `gratis` or `none` is a word like any other.
    pub free: Option<String>,
}

/// Whether a word marks a free cell in any deck.
pub fn is_always_free(word: &str) -> bool {
    let bare = word.trim_matches(['*', '★', '☆', ' ']);
    word.contains(['★', '☆']) && bare.is_empty() || bare == "FREE" || is_one_of(bare, &["free space"])
}

impl Holds {
    #[inline]
    pub fn words(&self) -> bool {
        matches!(self, Self::Words(_))
    }

    /// Whether a field can be one cell.
    pub fn fits(&self, field: &str) -> bool {
        if self.words() { !is_list(field) } else { read_cell(field).is_some() }
    }

    /// The cells in a list, or 0 if it is none.
    pub fn cells_in(&self, list: &str) -> usize {
        let mut written = Written::default();
        written.add_list(list, self).map_or(0, |()| written.cells.len())
    }
}

/// `[sic]` and `(laughs)` are words.
pub fn is_list(text: &str) -> bool {
    let inside = text.trim_start().strip_prefix('c').unwrap_or(text.trim_start()).strip_prefix(['[', '(']);
    inside.is_some_and(|inside| {
        inside.trim_start().starts_with(['"', '\'', '[', '{']) || (text.starts_with('[') && inside.contains(','))
    })
}

/// The cells, and room to read them in.
#[derive(Default)]
pub struct Written {
    pub cells: Vec<Cell>,
    /// Empty if the cells came as one list.
    pub row_lengths: Vec<usize>,
    pub words: CardWords,
    trees: [Tree; 2],
}

impl Written {
    pub fn new(cells: Vec<Cell>, row_lengths: Vec<usize>) -> Self {
        Self { cells, row_lengths, ..Self::default() }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.cells.clear();
        self.row_lengths.clear();
        self.words.clear();
    }

    /// The one cell that a field is. `None` if it is not.
    #[inline]
    pub fn read_cell(&mut self, field: &str, holds: &Holds) -> Option<Cell> {
        match holds {
            Holds::Numbers => read_cell(field),
            Holds::Words(wording) => (!is_list(field)).then(|| self.word(field, wording)),
        }
    }

    /// Adds a list such as `1 2 FREE`, `["a", "b", null]` or `[[1, 2], [3, 4]]`, and the length of each inner list.
    #[inline]
    pub fn add_list(&mut self, text: &str, holds: &Holds) -> Result<(), Flaw> {
        match holds {
            Holds::Numbers => add_text(text, &mut self.cells, &mut self.row_lengths, &mut self.trees),
            Holds::Words(wording) if is_list(text) => match Tree::default().parse(text.trim(), Syntax::NUMBERS) {
                (value, true) => self.add_words(value, wording),
                (_, false) => Err(Flaw::not_closed()),
            },
            Holds::Words(wording) => {
                wording.separator.split(text).iter().try_for_each(|word| self.add_words(Datum::Text(word), wording))
            }
        }
    }

    /// The same for a list that is one row, or a part of one.
    #[inline]
    pub fn add_cells(&mut self, text: &str, holds: &Holds) -> Result<(), Flaw> {
        let rows = self.row_lengths.len();
        self.add_list(text, holds).map(|()| self.row_lengths.truncate(rows))
    }

    pub fn add_row(&mut self, text: &str, holds: &Holds) -> Result<(), Flaw> {
        let before = self.cells.len();
        self.add_cells(text, holds).map(|()| self.row_lengths.push(self.cells.len() - before))
    }

    fn word(&mut self, word: &str, wording: &Wording) -> Cell {
        match word.trim() {
            "" => Cell::Blank,
            word if is_always_free(word) || wording.free.as_deref() == Some(word) => Cell::Free,
            word => Cell::Number(self.words.ball_of(word)),
        }
    }

    fn add_words(&mut self, value: Datum, wording: &Wording) -> Result<(), Flaw> {
        let word = match value {
            Datum::Object(cell) => cell.get(&WORD_NAMES).and_then(Datum::scalar),
            Datum::List(list) => {
                let mut add_row = |row: &mut dyn Iterator<Item = Datum>| {
                    let before = self.cells.len();
                    for cell in row {
                        self.add_words(cell, wording)?;
                    }
                    self.row_lengths.push(self.cells.len() - before);
                    Ok(())
                };
                if let Some(placed) = placed_cells(list) {
                    let placed = placed.map_err(Flaw::unreadable)?;
                    let mut rows = placed.chunk_by(|left, right| left.row == right.row);
                    return rows.try_for_each(|row| add_row(&mut row.iter().map(|placed| placed.cell)));
                }
                if list.items().any(|item| matches!(item, Datum::List(_))) {
                    return list.items().try_for_each(|item| match item {
                        Datum::List(row) if row.items().all(|cell| !matches!(cell, Datum::List(_))) => {
                            add_row(&mut row.items())
                        }
                        _ => Err(Flaw::unreadable("the list is not rows of words; put a word with brackets in quotes")),
                    });
                }
                return list.items().try_for_each(|item| self.add_words(item, wording));
            }
            _ => value.scalar(),
        };
        let cell =
            self.word(word.ok_or_else(|| Flaw::unreadable("a cell is an object with no word or text"))?, wording);
        self.cells.push(cell);
        Ok(())
    }
}
