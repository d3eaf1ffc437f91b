//! Judges a position whose history is unknown: who has a line, and whether play can reach it.

use super::board::{Board, Seat};

/// Player 0 is X and player 1 is O, whoever starts.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreachable {
    /// The counts of stones, or under gravity the stones on top, do not fit alternate moves.
    TurnOrder,
    Floating,
    AfterEnd,
}

impl Unreachable {
    pub fn code(self) -> &'static str {
        ["turn-order", "floating", "after-end"][self as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Assessment {
    pub stones: [usize; 2],
    pub has_line: [bool; 2],
    pub is_full: bool,
    /// Who moves next, or why nobody can have got here.
    pub mover: Result<Seat, Unreachable>,
}

impl Assessment {
    pub fn result(&self) -> &'static str {
        match self.has_line {
            [true, true] => "Both",
            [true, false] => "X",
            [false, true] => "O",
            _ if self.is_full => "Draw",
            _ => "Pending",
        }
    }

    pub fn is_over(&self) -> bool {
        self.is_full || self.has_line != [false; 2]
    }
}

/// Sets `board` to `cells` and judges it.
pub fn assess(board: &mut Board, cells: &[Option<Seat>], first: First) -> Assessment {
    board.clear();
    let mut stones = [0_usize; 2];
    for (cell, player) in occupied(cells) {
        board.toggle(player, cell);
        stones[player] += 1;
    }
    let has_line = [0, 1].map(|player| has_line(board, cells, player));
    let starters: &[Seat] = match first {
        First::X => &[0],
        First::O => &[1],
        First::Any => &[0, 1],
    };
    let mut mover = Err(Unreachable::TurnOrder);
    for &starter in starters {
        if mover.is_err() && stones[starter].checked_sub(stones[1 - starter]).is_some_and(|lead| lead <= 1) {
            let next = if stones[0] == stones[1] { starter } else { 1 - starter };
            mover = check_last_move(board, cells, 1 - next, has_line).map(|()| next);
        }
    }
    Assessment { stones, has_line, is_full: stones[0] + stones[1] == cells.len(), mover }
}

fn occupied(cells: &[Option<Seat>]) -> impl Iterator<Item = (usize, Seat)> {
    cells.iter().enumerate().filter_map(|(cell, player)| Some((cell, (*player)?)))
}

fn has_line(board: &Board, cells: &[Option<Seat>], player: Seat) -> bool {
    occupied(cells)
        .any(|(cell, owner)| owner == player && !board.is_empty(cell) && board.line_through(player, cell).is_some())
}

/// Looks for a stone of `last` that can have been the last move: one without which the game was not over.
fn check_last_move(board: &mut Board, cells: &[Option<Seat>], last: Seat, lines: [bool; 2]) -> Result<(), Unreachable> {
    let rules = board.rules();
    if occupied(cells).any(|(cell, _)| !board.is_supported(cell)) {
        return Err(Unreachable::Floating);
    }
    if lines[1 - last] {
        return Err(Unreachable::AfterEnd);
    }
    let is_on_top = |cell: usize| {
        !rules.has_gravity() || cell.checked_sub(rules.width()).is_none_or(|above| cells[above].is_none())
    };
    let mut candidates = occupied(cells).filter(|&(cell, owner)| owner == last && is_on_top(cell)).peekable();
    if candidates.peek().is_none() {
        return if occupied(cells).next().is_none() { Ok(()) } else { Err(Unreachable::TurnOrder) };
    }
    let was_open_before = |(cell, _)| {
        if lines[last] && board.line_through(last, cell).is_none() {
            return false;
        }
        board.toggle(last, cell);
        let was_open = !has_line(board, cells, last);
        board.toggle(last, cell);
        was_open
    };
    // Only under exact rules can taking a stone away make a line.
    if (!lines[last] && !rules.is_exact()) || candidates.any(was_open_before) {
        Ok(())
    } else {
        Err(Unreachable::AfterEnd)
    }
}
