//! The rules of a game, and the symmetries of its board.

use std::fmt;

/// A flag of a symmetry: left and right change places. Gravity allows only this one.
const MIRROR_COLUMNS: u8 = 1;
/// A flag of a symmetry: top and bottom change places.
const MIRROR_ROWS: u8 = 2;
/// A flag of a symmetry: rows become columns. It needs a square board.
const TRANSPOSE: u8 = 4;

/// A board's size, and what wins on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    width: u8,
    height: u8,
    connect: u8,
    gravity: bool,
    exact: bool,
    renju: bool,
}

/// Why there can be no such game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InvalidRules {
    /// A side is not from 1 to 26.
    Size,
    /// The winning line is empty, or longer than both sides.
    Connect,
}

impl fmt::Display for InvalidRules {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Size => "each side of the board must be from 1 to 26",
            Self::Connect => "the winning line must be at least 1 long and fit on the board",
        })
    }
}

impl std::error::Error for InvalidRules {}

impl Rules {
    /// 3x3, three in a row.
    pub const TIC_TAC_TOE: Self = Self { width: 3, height: 3, connect: 3, gravity: false, exact: false, renju: false };
    /// 7 wide and 6 high with gravity, four in a row.
    pub const CONNECT_FOUR: Self = Self { width: 7, height: 6, connect: 4, gravity: true, ..Self::TIC_TAC_TOE };
    /// 15x15, five or more in a row.
    pub const GOMOKU: Self = Self { width: 15, height: 15, connect: 5, ..Self::TIC_TAC_TOE };
    /// Gomoku in which A needs exactly five, and loses by an overline, a double four or a double three.
    pub const RENJU: Self = Self { renju: true, ..Self::GOMOKU };

    /// Algebraic notation has one letter for each column.
    pub(crate) const MAX_SIDE: usize = 26;

    /// A board without gravity on which `connect` or more in a row win.
    pub fn new(width: usize, height: usize, connect: usize) -> Result<Self, InvalidRules> {
        let sides = 1..=Self::MAX_SIDE;
        if !sides.contains(&width) || !sides.contains(&height) {
            return Err(InvalidRules::Size);
        }
        if !(1..=width.max(height)).contains(&connect) {
            return Err(InvalidRules::Connect);
        }
        Ok(Self { width: width as u8, height: height as u8, connect: connect as u8, ..Self::TIC_TAC_TOE })
    }

    /// Under gravity a move names a column, and the stone falls to its lowest empty cell. It ends renju's
    /// forbidden moves.
    #[must_use]
    pub const fn with_gravity(self, gravity: bool) -> Self {
        Self { gravity, renju: self.renju && !gravity, ..self }
    }

    /// Under exact rules a line that is too long does not win.
    #[must_use]
    pub const fn with_exact(self, exact: bool) -> Self {
        Self { exact, ..self }
    }

    /// Renju on this board. It changes nothing unless five in a row win and there is no gravity.
    pub(crate) const fn with_renju(self, renju: bool) -> Self {
        Self { renju: renju && self.connect == Self::RENJU.connect && !self.gravity, ..self }
    }

    /// The number of columns.
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// The length of a winning line.
    pub const fn connect(self) -> usize {
        self.connect as usize
    }

    /// Whether stones fall.
    pub const fn has_gravity(self) -> bool {
        self.gravity
    }

    /// Whether only a line of exactly `connect` wins.
    pub const fn is_exact(self) -> bool {
        self.exact
    }

    /// Whether A has renju's forbidden moves.
    pub const fn is_renju(self) -> bool {
        self.renju
    }

    /// Whether only a line of exactly `connect` wins for the player in this seat.
    #[inline(always)]
    pub(crate) const fn is_exact_for(self, seat: usize) -> bool {
        self.exact | (self.renju & (seat == 0))
    }

    /// The number of cells on the board.
    pub(crate) const fn cell_count(self) -> usize {
        self.width() * self.height()
    }

    /// The command-line flags that choose these rules. There are none for tic-tac-toe.
    pub(crate) fn flags(self) -> Vec<String> {
        let mut flags = match self.with_exact(false) {
            Self::TIC_TAC_TOE => Vec::new(),
            Self::CONNECT_FOUR => vec!["--game connect-four".to_owned()],
            Self::GOMOKU => vec!["--game gomoku".to_owned()],
            Self::RENJU => vec!["--game renju".to_owned()],
            _ if self.renju => vec![format!("--game renju --board {}x{}", self.width, self.height)],
            _ => {
                let gravity = if self.gravity { " --gravity" } else { "" };
                vec![format!("--board {}x{} --connect {}{gravity}", self.width, self.height, self.connect)]
            }
        };
        if self.exact {
            flags.push("--exact".to_owned());
        }
        flags
    }

    /// The fewest plies after which a game can be won.
    pub(crate) const fn shortest_win(self) -> usize {
        2 * self.connect as usize - 1
    }

    /// The number of different choices. A choice is what a move names: a cell or, under gravity, a column.
    pub(crate) const fn choice_count(self) -> usize {
        if self.gravity { self.width() } else { self.cell_count() }
    }

    /// The choice that puts a stone on `cell`.
    #[inline]
    pub(crate) const fn choice_of(self, cell: usize) -> usize {
        if self.gravity { cell % self.width() } else { cell }
    }

    /// The ways to mirror or turn the board that leave the game the same, with the identity first.
    ///
    /// Each is a table of the cell that each cell goes to. The mirror of tic-tac-toe is `[2, 1, 0, 5, 4, 3, 8, 7, 6]`.
    pub(crate) fn symmetries(self) -> Vec<Vec<u16>> {
        // A symmetry is a set of flags. They are in such an order that a board allows all sets up to some number.
        let last = if self.gravity {
            MIRROR_COLUMNS
        } else if self.width != self.height {
            MIRROR_COLUMNS | MIRROR_ROWS
        } else {
            MIRROR_COLUMNS | MIRROR_ROWS | TRANSPOSE
        };
        (0..=last).map(|symmetry| (0..self.cell_count()).map(|cell| self.image_of(cell, symmetry)).collect()).collect()
    }

    /// The cell that `cell` goes to under the flags of `symmetry`.
    fn image_of(self, cell: usize, symmetry: u8) -> u16 {
        let mut row = cell / self.width();
        let mut column = cell % self.width();
        if symmetry & MIRROR_COLUMNS != 0 {
            column = self.width() - 1 - column;
        }
        if symmetry & MIRROR_ROWS != 0 {
            row = self.height() - 1 - row;
        }
        if symmetry & TRANSPOSE != 0 {
            std::mem::swap(&mut row, &mut column);
        }
        (row * self.width() + column) as u16
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.renju {
            return write!(formatter, "{}x{}, renju", self.width, self.height);
        }
        let gravity = if self.gravity { " with gravity" } else { "" };
        let exactly = if self.exact { "exactly " } else { "" };
        write!(formatter, "{}x{}{gravity}, {exactly}{} in a row", self.width, self.height, self.connect)
    }
}
