//! The moves of a logged game as they were read, legal or not, and who the log says made them.

use xxhash_rust::xxh3::xxh3_64;

use super::Rules;
use crate::input::Tree;
use crate::text::{decimal, is_one_of, is_padding};

/// A string may hold a game whose moves are strings again.
const NESTED_STRINGS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// A cell or, under gravity, a column.
    Choice(u16),
    /// A cell, even under gravity.
    Cell(u16),
    /// One attempt that is not a move.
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
            Self::Choice(choice) => Some(choice.into()).filter(|&choice| choice < rules.choices()),
            Self::Cell(cell) => Some(cell.into()).filter(|&cell| cell < rules.cells()),
            Self::Garbled | Self::Broken => None,
        }
    }
}

/// What a log calls the player of a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mover {
    #[default]
    Unknown,
    X,
    O,
    /// A colour or a number, as a hash. Like a mark, it is one side of the board.
    Side(u32),
    /// Any other name, as a hash. In self-play, both sides have the same.
    Name(u32),
}

impl Mover {
    /// A mark or a colour.
    #[inline]
    pub fn seat(label: &str) -> Option<Self> {
        match label {
            "X" | "x" => Some(Self::X),
            "O" | "o" => Some(Self::O),
            _ if label.len() < 3 => None,
            _ => is_one_of(label, &["black", "white", "red", "yellow"])
                .then(|| Self::Side(label.as_bytes()[0].to_ascii_lowercase().into())),
        }
    }

    #[inline]
    pub fn named(label: &str) -> Option<Self> {
        let hash = |bytes: &[u8]| xxh3_64(bytes) as u32;
        Self::seat(label).or_else(|| match decimal(label) {
            Some(number) => Some(Self::Side(hash(&number.to_le_bytes()))),
            None if label.len() == 1 && !is_padding(label) => Some(Self::Side(hash(label.as_bytes()))),
            None => (!is_padding(label)).then(|| Self::Name(hash(label.as_bytes()))),
        })
    }
}

/// The moves of one game, and room to read them in.
#[derive(Default)]
pub struct MoveList {
    pub moves: Vec<Move>,
    /// Who made each move, as far as the log says.
    movers: Vec<Mover>,
    /// The number of a move that the log lacks. The list is broken from there on.
    pub missing: Option<u64>,
    /// Whether the last list was one pair that could as well be two cells, such as `[1, 2]`.
    pub is_bare_pair: bool,
    /// Padding since the last move. It becomes unreadable moves if another follows.
    padding: usize,
    trees: Vec<Tree>,
}

impl MoveList {
    pub fn clear(&mut self) {
        self.moves.clear();
        self.movers.clear();
        (self.padding, self.missing, self.is_bare_pair) = (0, None, false);
    }

    /// Adds a move, or padding for `None`.
    #[inline]
    pub fn push(&mut self, attempt: Option<Move>) {
        match attempt {
            Some(attempt) => {
                if self.padding > 0 {
                    self.moves.extend(std::iter::repeat_n(Move::Garbled, std::mem::take(&mut self.padding)));
                }
                self.moves.push(attempt);
            }
            None => self.padding += 1,
        }
    }

    pub fn push_missing(&mut self, ply: u64) {
        self.missing = Some(ply);
        self.push(Some(Move::Broken));
    }

    /// Notes that `mover` made the move that `add` adds.
    #[inline]
    pub fn by(&mut self, mover: Mover, add: impl FnOnce(&mut Self)) {
        let before = self.moves.len();
        add(self);
        if mover != Mover::Unknown && self.moves.len() > before {
            self.movers.resize(self.moves.len() - 1, Mover::Unknown);
            self.movers.push(mover);
        }
    }

    /// The movers, unless one name made every move. It may be shorter than the moves.
    pub fn movers(&self) -> &[Mover] {
        let is_self_play =
            matches!(self.movers.first(), Some(name @ Mover::Name(_)) if self.movers.iter().all(|other| other == name));
        if is_self_play { &[] } else { &self.movers }
    }

    pub fn padding(&self) -> usize {
        self.padding
    }

    pub(super) fn take_trees(&mut self) -> Vec<Tree> {
        self.trees.resize_with(NESTED_STRINGS, Tree::default);
        std::mem::take(&mut self.trees)
    }

    pub(super) fn return_trees(&mut self, trees: Vec<Tree>) {
        self.trees = trees;
    }
}

/// The first number that sorted move numbers leave out, and how many come before it. They start at
/// `first` or below, and may repeat, as they do for a move that is tried again.
pub fn first_gap(plies: impl Iterator<Item = u64>, first: u64) -> Option<(usize, u64)> {
    let mut next = first;
    plies.enumerate().find_map(|(index, ply)| {
        (ply > next).then_some((index, next)).or_else(|| {
            next = ply.saturating_add(1);
            None
        })
    })
}
