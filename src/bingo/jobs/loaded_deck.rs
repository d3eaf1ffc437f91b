//! A deck in memory, at two bytes a cell.
//!
//! A cell is renumbered on its way. A word first gets a number within its chunk, and then one within the deck. Each
//! different number of the deck gets an index of 16 bits. When the drum is known, each index becomes a place in it.

use hashbrown::HashMap;

use crate::bingo::card_view::CardView;
use crate::bingo::cell::Cell;
use crate::bingo::shape::Shape;
use crate::bingo::winning_sets::ticket_corners;
use crate::output::KeySet;

/// A ticket's corners are kept again after its cells, so that they are in one place on every ticket.
pub const TICKET_CORNERS: usize = 4;
/// What a free or blank cell has for its index, and later for its place in the drum.
const NO_NUMBER: u16 = 0;

/// The cells of one chunk's cards.
#[derive(Default)]
pub struct ChunkCells {
    /// The number in each cell. That of a word is its place in `words`.
    numbers: Vec<Option<u32>>,
    words: KeySet,
}

/// The cells of all cards so far.
#[derive(Default)]
pub struct LoadedDeck {
    /// The index of each cell's number, or `NO_NUMBER`.
    pub cells: Vec<u16>,
    /// The index, from 1, of each number. The number of a word is its place in `words`.
    pub indexes: HashMap<u32, u16>,
    pub words: KeySet,
    pub card_names: Vec<Box<str>>,
}

impl LoadedDeck {
    /// Adds the cells of a chunk, and leaves it empty.
    pub fn take_cells(&mut self, chunk: &mut ChunkCells) {
        let ChunkCells { numbers, words } = chunk;
        let word_in_deck: Vec<u32> = (0..words.len()).map(|word| self.words.insert(words.get(word)).0 as u32).collect();
        words.clear();
        for number in numbers.drain(..) {
            let Some(number) = number else {
                self.cells.push(NO_NUMBER);
                continue;
            };
            // A deck of numbers has no words, so its numbers stay as they are.
            let number = word_in_deck.get(number as usize).copied().unwrap_or(number);
            let next_index = (self.indexes.len() + 1) as u16;
            self.cells.push(*self.indexes.entry(number).or_insert(next_index));
        }
    }

    /// Each cell as the place of its number in the drum, from 1.
    pub fn into_places_in(self, drum: &[u32]) -> Vec<u16> {
        let mut place_of_index = vec![NO_NUMBER; self.indexes.len() + 1];
        for (number, place) in drum.iter().zip(1..) {
            if let Some(&index) = self.indexes.get(number) {
                place_of_index[usize::from(index)] = place;
            }
        }
        self.cells.into_iter().map(|index| place_of_index[usize::from(index)]).collect()
    }
}

impl ChunkCells {
    pub fn add_card(&mut self, card: CardView, shape: Shape) {
        let mut number_of = |cell: &Cell| {
            let ball = cell.number()?;
            let Some(words) = card.words else { return Some(ball) };
            Some(self.words.insert(words.key(ball).as_bytes()).0 as u32)
        };
        self.numbers.extend(card.cells.iter().map(&mut number_of));
        if shape == Shape::Ticket {
            // A row without numbers has no corners.
            let end = self.numbers.len() + TICKET_CORNERS;
            let corners = ticket_corners(|cell| card.cells[cell].number().is_some());
            self.numbers.extend(corners.iter().map(|&cell| number_of(&card.cells[cell as usize])));
            self.numbers.resize(end, None);
        }
    }
}
