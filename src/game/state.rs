//! A game in progress: the moves so far, and whether they have ended it.

use std::fmt;

use super::board::{Board, Line, Seat};
use super::renju::{self, BLACK, Foul};
use super::{Cell, Outcome, Player, Rules};

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The cell has a stone on it.
    Occupied,
    /// The board has no such cell or column.
    OffBoard,
    /// The column has no room.
    ColumnFull,
    /// Under gravity, the cell has nothing below it.
    Floating,
    /// The game was over.
    AfterEnd,
}

impl IllegalMove {
    /// The name in the `problem` column.
    pub(crate) fn code(self) -> &'static str {
        match self {
            Self::Occupied => "occupied",
            Self::OffBoard => "off-board",
            Self::ColumnFull => "column-full",
            Self::Floating => "floating",
            Self::AfterEnd => "after-end",
        }
    }
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Occupied => "the cell is already taken",
            Self::OffBoard => "it is off the board",
            Self::ColumnFull => "the column is full",
            Self::Floating => "the cell has nothing below it",
            Self::AfterEnd => "the game was already over",
        })
    }
}

impl std::error::Error for IllegalMove {}

/// A game that takes only legal moves.
#[derive(Clone, Debug)]
pub struct Game {
    board: Board,
    /// The cells played so far, in order.
    cells: Vec<u16>,
    /// The line that won, once there is one.
    line: Option<Line>,
    /// In renju: the foul by which the last move has lost.
    foul: Option<Foul>,
}

impl Game {
    /// An empty board, with A to move.
    pub fn new(rules: Rules) -> Self {
        Self { board: Board::new(rules), cells: Vec::new(), line: None, foul: None }
    }

    /// Plays on a cell or, under gravity, in a column. Both count from 0. A move that renju forbids is played, and
    /// loses.
    ///
    /// # Errors
    ///
    /// If the move is illegal. The game is then unchanged, and the same player is to move.
    #[inline(always)]
    pub fn play(&mut self, choice: usize) -> Result<(), IllegalMove> {
        let rules = self.board.rules();
        if self.is_over() {
            return Err(IllegalMove::AfterEnd);
        }
        if choice >= rules.choice_count() {
            return Err(IllegalMove::OffBoard);
        }
        let cell = if rules.has_gravity() {
            self.board.landing_cell(choice).ok_or(IllegalMove::ColumnFull)?
        } else if self.board.is_empty(choice) {
            choice
        } else {
            return Err(IllegalMove::Occupied);
        };
        self.put_stone(cell);
        Ok(())
    }

    /// Plays on a cell. Under gravity it must be the lowest empty one of its column.
    ///
    /// # Errors
    ///
    /// As for [`Game::play`].
    pub fn play_at(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        // No board has a cell with this number.
        let off_board = usize::MAX;
        self.play_cell(cell.index(self.rules()).unwrap_or(off_board))
    }

    /// Plays on the cell with this number, even under gravity.
    #[inline(always)]
    pub(crate) fn play_cell(&mut self, cell: usize) -> Result<(), IllegalMove> {
        if self.is_over() {
            return Err(IllegalMove::AfterEnd);
        }
        if cell >= self.board.rules().cell_count() {
            return Err(IllegalMove::OffBoard);
        }
        if !self.board.is_empty(cell) {
            return Err(IllegalMove::Occupied);
        }
        if !self.board.is_supported(cell) {
            return Err(IllegalMove::Floating);
        }
        self.put_stone(cell);
        Ok(())
    }

    /// Restarts the game with stones on these `cells` of a board without gravity, and searches for a line only once.
    /// Returns false, and leaves the game to be restarted, if a cell is taken or `None`, or if there may be a line. In
    /// renju it stops before a foul.
    #[inline]
    pub(crate) fn restart_with(&mut self, cells: impl Iterator<Item = Option<usize>>) -> bool {
        self.restart();
        let is_renju = self.rules().is_renju();
        for (ply, cell) in cells.enumerate() {
            let Some(cell) = cell.filter(|&cell| self.board.is_empty(cell)) else { return false };
            if is_renju && ply % 2 == BLACK && renju::foul_at(&self.board, cell).is_some() {
                break;
            }
            self.board.toggle(ply % 2, cell);
            self.cells.push(cell as u16);
        }
        !self.board.has_any_long_run()
    }

    /// Plays a move that is known to be legal.
    #[inline(always)]
    fn put_stone(&mut self, cell: usize) {
        let mover = self.seat_to_move();
        // There can be no line until the first player has `connect` stones, counting this move.
        if self.plies() + 2 >= 2 * self.board.rules().connect() {
            self.line = self.board.line_through(mover, cell);
        }
        if self.board.rules().is_renju() && mover == BLACK {
            self.foul = renju::foul_at(&self.board, cell);
        }
        self.board.toggle(mover, cell);
        self.cells.push(cell as u16);
    }

    #[inline(always)]
    pub(crate) fn is_over(&self) -> bool {
        self.line.is_some() || self.foul.is_some() || self.plies() == self.rules().cell_count()
    }

    /// Empties the board for another game, without allocating.
    pub fn restart(&mut self) {
        self.board.clear();
        self.cells.clear();
        self.line = None;
        self.foul = None;
    }

    /// How the game stands.
    #[inline]
    pub fn outcome(&self) -> Outcome {
        if self.foul.is_some() {
            return Outcome::BWins;
        }
        Outcome::after(self.plies(), self.line.is_some(), self.board.rules())
    }

    /// The number of moves so far, by both players.
    pub fn plies(&self) -> usize {
        self.cells.len()
    }

    /// The cells of the line that won, in rising order, or none. If the last move made several
    /// lines, a row comes before a column, and a column before a diagonal.
    pub fn winning_cells(&self) -> Vec<usize> {
        self.line.into_iter().flat_map(Line::cells).collect()
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> Rules {
        self.board.rules()
    }

    /// Whose turn it is, or `None` once the game is over.
    pub fn mover(&self) -> Option<Player> {
        (self.outcome() == Outcome::Pending).then(|| Player::from_seat(self.seat_to_move()))
    }

    /// Every cell, row by row from the top left, and whose stone is on it.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = (Cell, Option<Player>)> {
        let rules = self.rules();
        (0..rules.cell_count())
            .map(move |index| (Cell::from_index(index, rules), self.board.owner(index).map(Player::from_seat)))
    }

    /// The cells played so far, in order. A played the first, the third, and so on.
    pub fn history(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.cells.iter().map(|&index| Cell::from_index(index.into(), self.rules()))
    }

    /// The line that won, if the game is won.
    pub(crate) fn winning_line(&self) -> Option<Line> {
        self.line
    }

    /// In renju: the foul that has ended the game.
    pub(crate) fn foul(&self) -> Option<Foul> {
        self.foul
    }

    /// How the game has ended, as the column `ending` says it.
    pub(crate) fn ending(&self) -> Option<&'static str> {
        match (self.foul, self.outcome()) {
            (Some(foul), _) => Some(foul.name()),
            (None, Outcome::AWins | Outcome::BWins) => Some("line"),
            (None, Outcome::Draw) => Some("full"),
            (None, Outcome::Pending) => None,
        }
    }

    /// Whose turn it is, or would be if the game were not over.
    pub(crate) fn seat_to_move(&self) -> Seat {
        self.plies() % 2
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// The history as cell numbers.
    pub(crate) fn played(&self) -> &[u16] {
        &self.cells
    }
}
