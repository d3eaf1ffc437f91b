//! Replays a logged game: plays its moves until one is illegal or unreadable.

use super::moves::{Move, Mover};
use super::{Game, IllegalMove, Outcome};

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

/// Plays one logged move. After a fault the game is unchanged.
#[inline]
pub fn play(game: &mut Game, attempt: Move) -> Result<(), Fault> {
    match attempt {
        Move::Choice(choice) => game.play(choice.into()).map_err(Fault::Illegal),
        Move::Cell(cell) => game.play_cell(cell.into()).map_err(Fault::Illegal),
        Move::Garbled | Move::Broken => Err(Fault::Unreadable),
    }
}

/// Restarts `game` and plays `moves` in it.
///
/// `movers` has who the log says made each move, and may be shorter than `moves`. With `skip_illegal`, a bad attempt
/// is skipped and the same player tries again.
#[inline]
pub fn replay(game: &mut Game, moves: &[Move], movers: &[Mover], skip_illegal: bool) -> Replay {
    game.restart();
    let mut replay = Replay::default();
    let mut last_mover = Mover::Unknown;
    for (index, &attempt) in moves.iter().enumerate() {
        let mover = movers.get(index).copied().unwrap_or_default();
        let moves_twice = mover != Mover::Unknown && mover == last_mover;
        if moves_twice && game.outcome() == Outcome::Pending {
            replay.fault = Some((Fault::TurnOrder, index));
            break;
        }
        match play(game, attempt) {
            Ok(()) => last_mover = mover,
            Err(_) if skip_illegal && attempt != Move::Broken && game.outcome() == Outcome::Pending => {
                replay.skipped += 1;
                replay.illegal[game.seat_to_move()] += 1;
            }
            Err(fault) => {
                replay.fault = Some((fault, index));
                if fault.is_players_fault() {
                    replay.illegal[game.seat_to_move()] += 1;
                }
                break;
            }
        }
    }
    replay
}
