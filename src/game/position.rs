//! Judges a position whose history is unknown: who has a line, and whether play can reach it.
//!
//! A position counts as reachable if the numbers of stones fit alternate moves, no stone floats, and some stone can
//! have been the last move. Only that one move is taken back, and not the whole game.
//!
//! In this file seat 0 is X and seat 1 is O, whoever started.

use super::board::{Board, Seat};

/// The mark of each seat on a drawn board.
pub const MARKS: [char; 2] = ['X', 'O'];

/// Which mark made the first move on a board whose history is unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum First {
    /// X did.
    #[default]
    X,
    /// O did.
    O,
    /// Either may have.
    Any,
}

impl First {
    /// The seats that may have started, in the order in which to try them.
    fn seats(self) -> &'static [Seat] {
        match self {
            Self::X => &[0],
            Self::O => &[1],
            Self::Any => &[0, 1],
        }
    }
}

/// Why no game can lead to a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreachable {
    /// The counts of stones, or under gravity the stones on top, do not fit alternate moves.
    TurnOrder,
    /// Under gravity, a stone has nothing below it.
    Floating,
    /// The game must have been over before the last move.
    AfterEnd,
}

impl Unreachable {
    /// The name in the `problem` column.
    pub fn code(self) -> &'static str {
        match self {
            Self::TurnOrder => "turn-order",
            Self::Floating => "floating",
            Self::AfterEnd => "after-end",
        }
    }
}

/// What can be told from a position alone.
#[derive(Clone, Copy, Debug)]
pub struct Assessment {
    /// How many stones each seat has.
    pub stones: [usize; 2],
    /// Whether each seat has a winning line.
    pub has_line: [bool; 2],
    pub is_full: bool,
    /// Who moves next, or why nobody can have got here.
    pub mover: Result<Seat, Unreachable>,
}

impl Assessment {
    pub fn is_over(&self) -> bool {
        self.is_full || self.has_line != [false; 2]
    }
}

/// Sets `board` to `cells`, which has the owner of each cell, and judges it.
pub fn assess(board: &mut Board, cells: &[Option<Seat>], first: First) -> Assessment {
    board.clear();
    let mut stones = [0_usize; 2];
    for (cell, owner) in occupied(cells) {
        board.toggle(owner, cell);
        stones[owner] += 1;
    }
    let has_line = [0, 1].map(|player| has_line(board, cells, player));

    let mut mover = Err(Unreachable::TurnOrder);
    for &starter in first.seats() {
        let next = match stones[starter].checked_sub(stones[1 - starter]) {
            Some(0) => starter,
            Some(1) => 1 - starter,
            _ => continue,
        };
        mover = check_last_move(board, cells, 1 - next, has_line).map(|()| next);
        if mover.is_ok() {
            break;
        }
    }
    Assessment { stones, has_line, is_full: stones[0] + stones[1] == cells.len(), mover }
}

/// Each cell that has a stone, and its owner.
fn occupied(cells: &[Option<Seat>]) -> impl Iterator<Item = (usize, Seat)> {
    cells.iter().enumerate().filter_map(|(cell, &owner)| Some((cell, owner?)))
}

/// Whether `player` has a line on `board`, which may lack a stone of `cells` that has been taken back.
fn has_line(board: &Board, cells: &[Option<Seat>], player: Seat) -> bool {
    occupied(cells)
        .any(|(cell, owner)| owner == player && !board.is_empty(cell) && board.line_through(player, cell).is_some())
}

/// Looks for a stone of `last_mover` that can have been the last move: one without which the game was not over.
fn check_last_move(
    board: &mut Board,
    cells: &[Option<Seat>],
    last_mover: Seat,
    has_line: [bool; 2],
) -> Result<(), Unreachable> {
    let rules = board.rules();
    if occupied(cells).any(|(cell, _)| !board.is_supported(cell)) {
        return Err(Unreachable::Floating);
    }
    if has_line[1 - last_mover] {
        return Err(Unreachable::AfterEnd);
    }

    let is_on_top = |cell: usize| {
        !rules.has_gravity() || cell.checked_sub(rules.width()).is_none_or(|above| cells[above].is_none())
    };
    let mut last_moves = occupied(cells).filter(|&(cell, owner)| owner == last_mover && is_on_top(cell)).peekable();
    if last_moves.peek().is_none() {
        let is_empty_board = occupied(cells).next().is_none();
        return if is_empty_board { Ok(()) } else { Err(Unreachable::TurnOrder) };
    }

    let has_won = has_line[last_mover];
    // Only under exact rules can taking a stone away make a line.
    if !has_won && !rules.is_exact() {
        return Ok(());
    }
    for (cell, _) in last_moves {
        let fits_result = !has_won || board.line_through(last_mover, cell).is_some();
        if fits_result && !has_line_without(board, cells, last_mover, cell) {
            return Ok(());
        }
    }
    Err(Unreachable::AfterEnd)
}

/// Whether `player` has a line once their stone on `cell` is taken back. `board` is left as it was.
fn has_line_without(board: &mut Board, cells: &[Option<Seat>], player: Seat, cell: usize) -> bool {
    board.toggle(player, cell);
    let still_has_line = has_line(board, cells, player);
    board.toggle(player, cell);
    still_has_line
}
