//! How the cells of a card are laid out.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Grid {
        width: usize,
        height: usize,
    },
    /// 9 wide and 3 high, with blanks.
    Ticket,
    /// So many numbers, with nothing to say where they are printed.
    List(usize),
}

impl Shape {
    pub const STANDARD: Self = Self::Grid { width: 5, height: 5 };

    pub fn width(self) -> usize {
        match self {
            Self::Grid { width, .. } | Self::List(width) => width,
            Self::Ticket => 9,
        }
    }

    pub fn height(self) -> usize {
        match self {
            Self::Grid { height, .. } => height,
            Self::Ticket => 3,
            Self::List(_) => 1,
        }
    }

    pub fn cells(self) -> usize {
        self.width() * self.height()
    }

    /// The middle cell of a square card with an odd side.
    pub fn centre(self) -> Option<usize> {
        matches!(self, Self::Grid { width, height } if width == height && width % 2 == 1 && width > 1)
            .then(|| self.cells() / 2)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Grid { width, height } => write!(formatter, "a {width}x{height} card"),
            Self::Ticket => write!(formatter, "a 90-ball ticket"),
            Self::List(count) => write!(formatter, "a list of {count} numbers"),
        }
    }
}
