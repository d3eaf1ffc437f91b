//! Counts the letters at each position of many words, for `words letters --positions`.
//!
//! The counts are a table with a row for each position and a column for each lane of the alphabet, so a letter costs
//! one addition and no hashing. A character that does not count goes to a spare column, and the position stays. With
//! `--letters-only`, for `be` and `a'b`:
//!
//! ```text
//!               a  b  e  spare
//! position 1    1  1  0    0
//! position 2    0  1  1    1
//! ```

use super::alphabet::{Alphabet, CODES};
use super::counting::{MAX_WORD_BYTES, codes_of};
use crate::words::frequencies::PositionFrequencies;

/// The sum of the weights of the words that have each letter at each position.
pub struct PositionTable {
    /// The column of each code.
    columns: [u8; CODES],
    /// The number of columns, of which the last is the spare one.
    width: usize,
    sums: Vec<u128>,
    words: usize,
    /// The number of rows in use.
    longest_word: usize,
}

impl PositionTable {
    pub fn new(alphabet: &Alphabet) -> Self {
        let spare = alphabet.letters.len();
        Self {
            columns: std::array::from_fn(|code| alphabet.lane_of(code as u8).unwrap_or(spare) as u8),
            width: spare + 1,
            sums: vec![0; (spare + 1) * MAX_WORD_BYTES],
            words: 0,
            longest_word: 0,
        }
    }

    /// Adds a word that [`CountedWords`](super::counting::CountedWords) has counted, and so has no foreign character.
    /// Its weight may not be 0, since a sum of 0 stands for a letter that has not occurred.
    #[inline]
    pub fn add_word(&mut self, alphabet: &Alphabet, word: &str, length: usize, weight: u128) {
        self.words += 1;
        self.longest_word = self.longest_word.max(length);
        let Self { columns, width, sums, .. } = self;
        // Most words have a byte for each letter, and then no position depends on the characters before it.
        if word.len() == length {
            for (row, code) in sums.chunks_exact_mut(*width).zip(word.bytes()) {
                row[usize::from(columns[usize::from(code)])] += weight;
            }
            return;
        }
        let mut row_start = 0;
        for code in codes_of(alphabet, word) {
            let column = usize::from(columns[usize::from(code)]);
            sums[row_start + column] += weight;
            if column + 1 < *width {
                row_start += *width;
            }
        }
    }

    /// Adds all that it has counted to `frequencies`, and empties itself.
    pub fn drain_into(&mut self, alphabet: &Alphabet, frequencies: &mut PositionFrequencies) {
        frequencies.words += std::mem::take(&mut self.words);
        let rows = self.sums.chunks_mut(self.width).take(std::mem::take(&mut self.longest_word));
        for (position, row) in rows.enumerate() {
            for (&letter, &sum) in alphabet.letters.iter().zip(&*row) {
                if sum > 0 {
                    frequencies.add_letter(position, letter, sum);
                }
            }
            row.fill(0);
        }
    }
}
