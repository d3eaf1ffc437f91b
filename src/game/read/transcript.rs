//! Reads a whole game from its text, and writes it back, for programs that use the library.

use std::fmt;

use super::moves::{MoveList, MoveReader};
use crate::game::notation::Notation;
use crate::game::replay::Fault;
use crate::game::{Game, IllegalMove, Rules, replay};

/// Why a text is not a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InvalidGame {
    /// A move is not written in the notation.
    Unreadable {
        /// Which move, from 1.
        ply: usize,
    },
    /// A move breaks the rules.
    Illegal {
        /// Which move, from 1.
        ply: usize,
        /// The rule that it breaks.
        why: IllegalMove,
    },
}

impl fmt::Display for InvalidGame {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unreadable { ply } => write!(formatter, "move {ply} cannot be read"),
            Self::Illegal { ply, why } => write!(formatter, "move {ply} is illegal: {why}"),
        }
    }
}

impl std::error::Error for InvalidGame {}

impl Notation {
    /// Plays the moves of `text`, in any punctuation.
    ///
    /// ```
    /// use gridtally::game::{Notation, Rules};
    ///
    /// let game = Notation::Algebraic.read("b2 a3", Rules::TIC_TAC_TOE)?;
    /// assert_eq!(Notation::Pairs.write(&game).unwrap(), "[[1,1],[0,0]]");
    /// # Ok::<(), gridtally::game::InvalidGame>(())
    /// ```
    ///
    /// # Errors
    ///
    /// At the first move that cannot be read or played.
    pub fn read(self, text: &str, rules: Rules) -> Result<Game, InvalidGame> {
        if !self.suits(rules) {
            return Err(InvalidGame::Unreadable { ply: 1 });
        }
        let reader = MoveReader { ungrouped_pairs: true, ..MoveReader::new(rules, self, self.usual_base()) };
        let mut list = MoveList::default();
        reader.read(text, &mut list);

        let mut game = Game::new(rules);
        // Any players that the text names are ignored, and the first illegal move ends the game.
        let movers = [];
        let skip_illegal = false;
        match replay::replay(&mut game, &list.moves, &movers, skip_illegal).fault {
            None => Ok(game),
            Some((Fault::Unreadable | Fault::TurnOrder, index)) => Err(InvalidGame::Unreadable { ply: index + 1 }),
            Some((Fault::Illegal(why), index)) => Err(InvalidGame::Illegal { ply: index + 1, why }),
        }
    }

    /// The moves of `game`, as [`Notation::read`] reads them. `None` for magic numbers on another board.
    pub fn write(self, game: &Game) -> Option<String> {
        if !self.suits(game.rules()) {
            return None;
        }
        let mut text = String::new();
        self.format_moves(game.rules(), game.played(), &mut text);
        Some(text)
    }
}
