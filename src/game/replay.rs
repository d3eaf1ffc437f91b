//! Replays a logged game: plays its moves until one is illegal or unreadable.
//!
//! Every job on logs replays its games here. One that wants to know of each move passes a visitor.

use super::board::Board;
use super::moves::{Move, Mover};
use super::{Game, IllegalMove, Outcome};

/// From this many moves on, one search of the whole board for a line is quicker than one after each move.
const MIN_MOVES_FOR_ONE_SEARCH: usize = 20;

/// What is wrong with a logged move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Illegal(IllegalMove),
    /// What the log has there is not a move.
    Unreadable,
    /// The log has one player make two moves in a row.
    TurnOrder,
}

impl Fault {
    /// Whether the player is surely to blame, and not the log.
    pub fn is_players_fault(self) -> bool {
        matches!(self, Self::Illegal(_))
    }

    /// The name in the `problem` column.
    pub fn code(self) -> &'static str {
        match self {
            Self::Illegal(illegal) => illegal.code(),
            Self::Unreadable => "unreadable",
            Self::TurnOrder => "turn-order",
        }
    }
}

/// What went wrong in a replay. The moves that were played are in the `Game`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Replay {
    /// The fault that stopped the game, and the index of the move that has it.
    pub fault: Option<(Fault, usize)>,
    /// The number of bad attempts that were skipped.
    pub skipped: usize,
    /// For each seat, the number of its skipped attempts, plus one if its illegal move stopped the game.
    pub illegal: [usize; 2],
}

impl Replay {
    /// The outcome of the replayed `game`, or `None` if it is invalid. Moves after the end do not take a win away.
    pub fn outcome(&self, game: &Game) -> Option<Outcome> {
        match self.fault {
            None | Some((Fault::Illegal(IllegalMove::AfterEnd), _)) => Some(game.outcome()),
            Some(_) => None,
        }
    }
}

/// A move, or an illegal attempt for which its player is blamed, as a visitor sees it.
#[derive(Clone, Copy)]
pub struct Attempt {
    /// Its index among the logged moves.
    pub index: usize,
    /// What it aimed at, which is a cell unless the board has none for it.
    pub target: Move,
    pub is_legal: bool,
}

/// The cell that a logged move aims at on `board`. A move that has none is returned as it is.
fn target_of(logged: Move, board: &Board) -> Move {
    let rules = board.rules();
    match (logged, logged.on_board(rules)) {
        // A full column stands for its top cell.
        (Move::Choice(_), Some(column)) if rules.has_gravity() => {
            Move::Cell(board.landing_cell(column).unwrap_or(column) as u16)
        }
        (_, Some(cell)) => Move::Cell(cell as u16),
        (_, None) => logged,
    }
}

/// Plays one logged move. After a fault the game is unchanged.
#[inline(always)]
fn play(game: &mut Game, logged: Move) -> Result<(), Fault> {
    match logged {
        Move::Choice(choice) => game.play(choice.into()).map_err(Fault::Illegal),
        Move::Cell(cell) => game.play_cell(cell.into()).map_err(Fault::Illegal),
        Move::Garbled | Move::Broken => Err(Fault::Unreadable),
    }
}

/// Restarts `game` and plays `moves` in it.
///
/// `movers` has who the log says made each move, and may be shorter than `moves`. With `skip_illegal`, a bad attempt
/// is skipped and the same player tries again.
pub fn replay(game: &mut Game, moves: &[Move], movers: &[Mover], skip_illegal: bool) -> Replay {
    let rules = game.rules();
    // Stones are never taken off. So if there is no line before the last move, there was none at any time before.
    let has_skipped_ahead = moves.len() > MIN_MOVES_FOR_ONE_SEARCH
        && movers.is_empty()
        && !rules.has_gravity()
        && game.restart_with(moves[..moves.len() - 1].iter().map(|logged| logged.on_board(rules)));
    if !has_skipped_ahead {
        game.restart();
    }
    replay_rest(game, moves, movers, skip_illegal, |_, _| {})
}

/// As [`replay`], and calls `visit` after each move, each skipped attempt, and an illegal move that stops the game.
#[inline(always)]
pub fn replay_visiting(
    game: &mut Game,
    moves: &[Move],
    movers: &[Mover],
    skip_illegal: bool,
    visit: impl FnMut(&Game, Attempt),
) -> Replay {
    game.restart();
    replay_rest(game, moves, movers, skip_illegal, visit)
}

/// Plays the `moves` after those that `game` has already.
#[inline(always)]
fn replay_rest(
    game: &mut Game,
    moves: &[Move],
    movers: &[Mover],
    skip_illegal: bool,
    mut visit: impl FnMut(&Game, Attempt),
) -> Replay {
    let mut replay = Replay::default();
    let mut last_mover = Mover::Unknown;
    for (index, &logged) in moves.iter().enumerate().skip(game.plies()) {
        let mover = movers.get(index).copied().unwrap_or_default();
        let moves_twice = mover != Mover::Unknown && mover == last_mover;
        if moves_twice && !game.is_over() {
            replay.fault = Some((Fault::TurnOrder, index));
            break;
        }
        let Err(fault) = play(game, logged) else {
            last_mover = mover;
            let cell = game.played()[game.plies() - 1];
            visit(game, Attempt { index, target: Move::Cell(cell), is_legal: true });
            continue;
        };
        let is_skipped = skip_illegal && logged != Move::Broken && !game.is_over();
        if is_skipped || fault.is_players_fault() {
            replay.illegal[game.seat_to_move()] += 1;
            visit(game, Attempt { index, target: target_of(logged, game.board()), is_legal: false });
        }
        if !is_skipped {
            replay.fault = Some((fault, index));
            break;
        }
        replay.skipped += 1;
    }
    replay
}
