//! Parses the cells of a card of words, one at a time or as a list.

use super::flaw::Flaw;
use super::objects::{placed_cells, rows_of};
use crate::bingo::cell::Cell;
use crate::bingo::words::CardWords;
use crate::input::{COLUMN_LIMIT, Datum, List, Separator, Syntax, Tree};
use crate::text::is_one_of;

/// What the text of a cell is called, in a table or an object.
pub const WORD_NAMES: [&str; 7] = ["word", "item", "phrase", "text", "term", "label", "value"];
/// What a list of words is called.
pub const WORD_LIST_NAMES: [&str; 3] = ["words", "items", "phrases"];

/// How a deck writes its words.
#[derive(Clone)]
pub struct WordFormat {
    /// What stands between the words of a row that is not a list in brackets.
    pub separator: Separator,
    /// The deck's own word for its free centre. In other decks `gratis` or `none` is a word like any other.
    pub free_word: Option<String>,
}

impl WordFormat {
    /// Parses one cell. A word is added to the card's `words`, and the cell holds the ball that stands for it.
    pub fn parse_cell(&self, text: &str, words: &mut CardWords) -> Cell {
        let word = text.trim();
        if word.is_empty() {
            Cell::Blank
        } else if is_always_free(word) || self.free_word.as_deref() == Some(word) {
            Cell::Free
        } else {
            Cell::Number(words.ball_of(word))
        }
    }
}

/// Whether a word marks a free cell in any deck.
pub fn is_always_free(word: &str) -> bool {
    let bare = word.trim_matches(['*', '★', '☆', ' ']);
    let is_star = bare.is_empty() && word.contains(['★', '☆']);
    is_star || bare == "FREE" || is_one_of(bare, &["free space"])
}

/// Whether text is a list such as `["a", "b"]`, `[a, b]` or R's `c("a", "b")`. `[sic]` and `(laughs)` are words.
pub fn is_bracketed_list(text: &str) -> bool {
    let trimmed = text.trim_start();
    let Some(inside) = trimmed.strip_prefix('c').unwrap_or(trimmed).strip_prefix(['[', '(']) else { return false };
    inside.trim_start().starts_with(['"', '\'', '[', '{']) || (text.starts_with('[') && inside.contains(','))
}

/// Adds lists of words to a card.
pub struct WordListParser<'a> {
    pub format: &'a WordFormat,
    pub cells: &'a mut Vec<Cell>,
    /// Gets the length of each inner list.
    pub row_lengths: &'a mut Vec<usize>,
    pub words: &'a mut CardWords,
}

impl WordListParser<'_> {
    /// Adds a list in brackets, or a row of words with the deck's separator between them.
    pub fn add_text(&mut self, text: &str) -> Result<(), Flaw> {
        if !is_bracketed_list(text) {
            if text.len() > COLUMN_LIMIT && self.format.separator.occurs_more_than(COLUMN_LIMIT, text) {
                return Err(Flaw::unreadable("the row has more words than the limit of 100,000; check its line ends"));
            }
            for word in self.format.separator.split(text) {
                self.add_word(&word);
            }
            return Ok(());
        }
        let mut tree = Tree::default();
        let (value, is_closed) = tree.parse(text.trim(), Syntax::NUMBERS);
        if !is_closed {
            return Err(Flaw::not_closed());
        }
        self.add_value(value)
    }

    fn add_word(&mut self, word: &str) {
        self.cells.push(self.format.parse_cell(word, self.words));
    }

    fn add_value(&mut self, value: Datum) -> Result<(), Flaw> {
        let word = match value {
            Datum::List(list) => return self.add_list(list),
            Datum::Object(cell) => cell.get(&WORD_NAMES).and_then(Datum::scalar),
            _ => value.scalar(),
        };
        let Some(word) = word else { return Err(Flaw::unreadable("a cell is an object with no word or text")) };
        self.add_word(word);
        Ok(())
    }

    fn add_list(&mut self, list: List) -> Result<(), Flaw> {
        if let Some(placed) = placed_cells(list)? {
            for row in rows_of(&placed) {
                self.add_row(row.iter().map(|cell| cell.object))?;
            }
            return Ok(());
        }
        let has_rows = has_inner_list(list);
        for item in list.items() {
            if !has_rows {
                self.add_value(item)?;
            } else if let Datum::List(row) = item
                && !has_inner_list(row)
            {
                self.add_row(row.items())?;
            } else {
                return Err(Flaw::unreadable("the list is not rows of words; put a word with brackets in quotes"));
            }
        }
        Ok(())
    }

    fn add_row<'v>(&mut self, row: impl Iterator<Item = Datum<'v>>) -> Result<(), Flaw> {
        let cells_before = self.cells.len();
        for cell in row {
            self.add_value(cell)?;
        }
        self.row_lengths.push(self.cells.len() - cells_before);
        Ok(())
    }
}

fn has_inner_list(list: List) -> bool {
    list.items().any(|item| matches!(item, Datum::List(_)))
}
