//! What stands between the characters of the moves in a short list, so that any other game can be written the same way.

use crate::game::notation::Notation;
use crate::game::read::moves::{MoveList, MoveReader};

/// The characters of one move, each as its offset from the lowest that it can be. In a notation with one character
/// for a move, the second is ignored.
pub type MoveOffsets = [u8; 2];

/// The punctuation of a list of moves. That of `[[0,0],[2,0]]` is `[[`, `,`, `],[` and `]]`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Punctuation {
    opening: String,
    /// What stands between a move's two characters, if it has two.
    within_move: Option<String>,
    between_moves: String,
    closing: String,
    /// The lowest that a move's first character can be: `0`, or `a` or `A` for a letter. The second is a digit.
    lowest_character: u8,
}

impl Punctuation {
    /// The punctuation of a game. `None` unless it has at least two moves, names no players, and has one character for
    /// each number. `list` is scratch.
    pub(super) fn of(text: &str, reader: &MoveReader, list: &mut MoveList) -> Option<Self> {
        reader.read(text, list);
        let has_two_characters = matches!(reader.notation, Notation::Pairs | Notation::Algebraic);
        let per_move = if has_two_characters { 2 } else { 1 };
        let pieces: Vec<&str> = text.split(|character: char| character.is_ascii_alphanumeric()).collect();
        if !list.movers().is_empty() || list.moves.len() < 2 || pieces.len() != list.moves.len() * per_move + 1 {
            return None;
        }
        let opening = pieces[0];
        Some(Self {
            opening: opening.to_owned(),
            within_move: has_two_characters.then(|| pieces[1].to_owned()),
            between_moves: pieces[per_move].to_owned(),
            closing: pieces[pieces.len() - 1].to_owned(),
            lowest_character: match text.as_bytes()[opening.len()] {
                b'a'..=b'z' => b'a',
                b'A'..=b'Z' => b'A',
                _ => b'0',
            },
        })
    }

    pub(super) fn characters_per_move(&self) -> usize {
        if self.within_move.is_some() { 2 } else { 1 }
    }

    /// Writes a game with this punctuation.
    pub(super) fn format(&self, moves: &[MoveOffsets]) -> String {
        let mut text = self.opening.clone();
        for (ply, &[first, second]) in moves.iter().enumerate() {
            if ply > 0 {
                text.push_str(&self.between_moves);
            }
            text.push(char::from(self.lowest_character + first));
            if let Some(within_move) = &self.within_move {
                text.push_str(within_move);
                text.push(char::from(b'0' + second));
            }
        }
        text.push_str(&self.closing);
        text
    }
}
