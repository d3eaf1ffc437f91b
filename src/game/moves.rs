//! A move of a logged game as it was read, legal or not, and who the log says made it.

use std::sync::LazyLock;

use xxhash_rust::xxh3::xxh3_64;

use super::Rules;
use crate::text::{decimal, is_one_of, is_padding};

/// The colours that logs give to the two sides. Each starts with another letter.
const COLOURS: [&str; 4] = ["black", "white", "red", "yellow"];
/// The length of the shortest colour. Most labels are shorter, and are ruled out without a comparison.
const MIN_COLOUR_LENGTH: usize = "red".len();

/// One entry in a log's list of moves. Its number counts from 0, and may be off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// A cell or, under gravity, a column.
    Choice(u16),
    /// A cell, even under gravity.
    Cell(u16),
    /// One entry that is not a move. The entries after it can still be read.
    Garbled,
    /// The list makes no sense from here on.
    Broken,
}

impl Move {
    pub fn is_readable(self) -> bool {
        matches!(self, Self::Choice(_) | Self::Cell(_))
    }

    /// The cell or column, if the board has it.
    pub fn on_board(self, rules: Rules) -> Option<usize> {
        match self {
            Self::Choice(choice) if usize::from(choice) < rules.choice_count() => Some(choice.into()),
            Self::Cell(cell) if usize::from(cell) < rules.cell_count() => Some(cell.into()),
            _ => None,
        }
    }
}

/// What a log calls the player of a move. It serves to check that the players take turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mover {
    /// The log does not say.
    #[default]
    Unknown,
    X,
    O,
    /// A colour, a number or a single character, as a hash. Like a mark, it stands for one side of the board.
    Side(u32),
    /// Any other name, as a hash. In self-play, both sides have the same one.
    Name(u32),
}

/// A name for the side that usually moves second. If that side starts a game, a result that names it is a win for A.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SecondSide {
    O,
    White,
    Two,
    MinusOne,
}

impl Mover {
    /// Which of the usual names for the second player this is, if it is one.
    #[inline]
    pub fn second_side(self) -> Option<SecondSide> {
        use SecondSide::{MinusOne, Two, White};
        static SIDES: LazyLock<[(Option<Mover>, SecondSide); 5]> = LazyLock::new(|| {
            let sides = [("white", White), ("W", White), ("w", White), ("2", Two), ("-1", MinusOne)];
            sides.map(|(label, side)| (Mover::from_label(label), side))
        });
        match self {
            Self::O => Some(SecondSide::O),
            Self::Side(_) => SIDES.iter().find(|(mover, _)| *mover == Some(self)).map(|&(_, side)| side),
            Self::Unknown | Self::X | Self::Name(_) => None,
        }
    }

    /// The mover that a label stands for, if it is a mark or a colour. No move can be mistaken for one of those.
    #[inline]
    pub fn from_mark_or_colour(label: &str) -> Option<Self> {
        match label {
            "X" | "x" => Some(Self::X),
            "O" | "o" => Some(Self::O),
            _ if label.len() >= MIN_COLOUR_LENGTH && is_one_of(label, &COLOURS) => {
                let initial = label.as_bytes()[0].to_ascii_lowercase();
                Some(Self::Side(initial.into()))
            }
            _ => None,
        }
    }

    /// The mover that any label stands for, where the label is known to name a player. `None` if it is only padding.
    #[inline]
    pub fn from_label(label: &str) -> Option<Self> {
        let hash = |bytes: &[u8]| xxh3_64(bytes) as u32;
        if let Some(mover) = Self::from_mark_or_colour(label) {
            Some(mover)
        } else if let Some(number) = decimal(label) {
            // The value is hashed, so that `1` and `1.0` are the same side.
            Some(Self::Side(hash(&number.to_le_bytes())))
        } else if is_padding(label) {
            None
        } else if label.len() == 1 {
            Some(Self::Side(hash(label.as_bytes())))
        } else {
            Some(Self::Name(hash(label.as_bytes())))
        }
    }
}

/// Finds the first number that a game's sorted move numbers leave out. It returns how many of them come before the
/// gap, and then the missing number.
///
/// The numbers should start at `first` or below. They may repeat, as they do for a move that is tried again.
pub fn first_gap(plies: impl Iterator<Item = u64>, first: u64) -> Option<(usize, u64)> {
    let mut expected = first;
    for (index, ply) in plies.enumerate() {
        if ply > expected {
            return Some((index, expected));
        }
        expected = ply.saturating_add(1);
    }
    None
}
