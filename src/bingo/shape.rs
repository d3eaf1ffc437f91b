//! A card is a grid, a 90-ball ticket or a bare list of numbers. Its cells are numbered row by row, from 0.

use std::fmt;

/// No card has a longer side.
pub const MAX_SIDE: usize = 4096;

/// The side of a 75-ball card.
pub const STANDARD_SIDE: usize = 5;
pub const STANDARD_CELLS: usize = STANDARD_SIDE * STANDARD_SIDE;
pub const STANDARD_CENTRE: usize = STANDARD_CELLS / 2;
/// The numbers on a 75-ball card, whose centre is free.
pub const STANDARD_NUMBERS: usize = STANDARD_CELLS - 1;

pub const TICKET_WIDTH: usize = 9;
pub const TICKET_HEIGHT: usize = 3;
pub const TICKET_CELLS: usize = TICKET_WIDTH * TICKET_HEIGHT;
/// The numbers in each row of a ticket. The other cells are blank.
pub const TICKET_ROW_NUMBERS: usize = 5;
pub const TICKET_NUMBERS: usize = TICKET_ROW_NUMBERS * TICKET_HEIGHT;

/// How the cells of a card are laid out.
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
    /// A 75-ball card.
    pub const STANDARD: Self = Self::Grid { width: STANDARD_SIDE, height: STANDARD_SIDE };
    /// The numbers of a ticket without its blanks.
    pub const TICKET_AS_LIST: Self = Self::List(TICKET_NUMBERS);

    pub fn width(self) -> usize {
        match self {
            Self::Grid { width, .. } | Self::List(width) => width,
            Self::Ticket => TICKET_WIDTH,
        }
    }

    pub fn height(self) -> usize {
        match self {
            Self::Grid { height, .. } => height,
            Self::Ticket => TICKET_HEIGHT,
            Self::List(_) => 1,
        }
    }

    pub fn cell_count(self) -> usize {
        self.width() * self.height()
    }

    /// The middle cell of a square card with an odd side.
    pub fn centre(self) -> Option<usize> {
        match self {
            Self::Grid { width, height } if width == height && width % 2 == 1 && width > 1 => {
                Some(self.cell_count() / 2)
            }
            _ => None,
        }
    }

    pub fn is_list(self) -> bool {
        matches!(self, Self::List(_))
    }

    pub fn is_square(self) -> bool {
        self.width() == self.height()
    }

    /// The row of a cell, from 0.
    pub fn row_of(self, cell: usize) -> usize {
        cell / self.width()
    }

    /// The column of a cell, from 0.
    pub fn column_of(self, cell: usize) -> usize {
        cell % self.width()
    }

    /// Says where a cell is, for a message.
    pub fn describe_place(self, cell: usize) -> String {
        match self {
            Self::List(_) => format!("place {}", cell + 1),
            _ => format!("row {}, column {}", self.row_of(cell) + 1, self.column_of(cell) + 1),
        }
    }
}

/// Whether so many cells make a square.
pub fn is_square_number(cells: usize) -> bool {
    cells.isqrt().pow(2) == cells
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
