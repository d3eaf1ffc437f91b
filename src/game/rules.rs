//! The rules of a game, and the symmetries that they leave.

use std::fmt;

/// A board's size, and what wins on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    width: u8,
    height: u8,
    connect: u8,
    gravity: bool,
    exact: bool,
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
    pub const TIC_TAC_TOE: Self = Self { width: 3, height: 3, connect: 3, gravity: false, exact: false };
    /// 7 wide and 6 high with gravity, four in a row.
    pub const CONNECT_FOUR: Self = Self { width: 7, height: 6, connect: 4, gravity: true, exact: false };
    /// 15x15, five or more in a row.
    pub const GOMOKU: Self = Self { width: 15, height: 15, connect: 5, gravity: false, exact: false };

    pub(crate) const LONGEST_SIDE: usize = 26;

    /// A board without gravity on which `connect` or more in a row win.
    pub fn new(width: usize, height: usize, connect: usize) -> Result<Self, InvalidRules> {
        if ![width, height].iter().all(|side| (1..=Self::LONGEST_SIDE).contains(side)) {
            return Err(InvalidRules::Size);
        }
        if !(1..=width.max(height)).contains(&connect) {
            return Err(InvalidRules::Connect);
        }
        Ok(Self { width: width as u8, height: height as u8, connect: connect as u8, gravity: false, exact: false })
    }

    /// Under gravity a move names a column, and the stone falls to its lowest empty cell.
    #[must_use]
    pub const fn with_gravity(self, gravity: bool) -> Self {
        Self { gravity, ..self }
    }

    /// Under exact rules a line that is too long does not win.
    #[must_use]
    pub const fn with_exact(self, exact: bool) -> Self {
        Self { exact, ..self }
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

    pub(crate) const fn cells(self) -> usize {
        self.width() * self.height()
    }

    /// How many different moves there are: cells, or columns under gravity.
    pub(crate) const fn choices(self) -> usize {
        if self.gravity { self.width() } else { self.cells() }
    }

    /// The move that puts a stone on `cell`.
    #[inline]
    pub(crate) const fn choice_of(self, cell: usize) -> usize {
        if self.gravity { cell % self.width() } else { cell }
    }

    /// Where each cell goes under each symmetry, the identity first. Gravity leaves only the mirror.
    pub(crate) fn symmetries(self) -> Vec<Vec<u16>> {
        let (width, height) = (self.width(), self.height());
        let count = match (self.gravity, width == height) {
            (true, _) => 2,
            (false, false) => 4,
            (false, true) => 8,
        };
        let image = |symmetry: usize, cell: usize| {
            let (row, column) = (cell / width, cell % width);
            let column = if symmetry & 1 == 0 { column } else { width - 1 - column };
            let row = if symmetry & 2 == 0 { row } else { height - 1 - row };
            (if symmetry & 4 == 0 { row * width + column } else { column * width + row }) as u16
        };
        (0..count).map(|symmetry| (0..self.cells()).map(|cell| image(symmetry, cell)).collect()).collect()
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (exactly, gravity) =
            (if self.exact { "exactly " } else { "" }, if self.gravity { " with gravity" } else { "" });
        write!(formatter, "{}x{}{gravity}, {exactly}{} in a row", self.width, self.height, self.connect)
    }
}
