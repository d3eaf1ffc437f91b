//! Judges a logged game: plays its moves until one is illegal.

use super::moves::{Move, Mover};
use super::{Game, IllegalMove, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Illegal(IllegalMove),
    Unreadable,
    /// The log has one player make two moves in a row.
    TurnOrder,
}

impl Fault {
    /// Whether it is surely the player's, and not the log's.
    pub fn is_players(self) -> bool {
        matches!(self, Self::Illegal(_))
    }

    pub fn code(self) -> &'static str {
        match self {
            Self::Illegal(illegal) => illegal.code(),
            Self::Unreadable => "unreadable",
            Self::TurnOrder => "turn-order",
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Replay {
    /// The fault that stopped the game, and the index of the move that has it.
    pub fault: Option<(Fault, usize)>,
    pub skipped: usize,
    /// By seat: the skipped attempts, and the illegal move that stopped the game.
    pub illegal: [usize; 2],
}

impl Replay {
    /// `None` for an invalid game. Moves after the end do not take the win away.
    pub fn outcome(&self, game: &Game) -> Option<Outcome> {
        matches!(self.fault, None | Some((Fault::Illegal(IllegalMove::AfterEnd), _))).then(|| game.outcome())
    }
}

#[inline]
pub fn play(game: &mut Game, attempt: Move) -> Result<(), Fault> {
    match attempt {
        Move::Choice(choice) => game.play(choice.into()).map_err(Fault::Illegal),
        Move::Cell(cell) => game.play_cell(cell.into()).map_err(Fault::Illegal),
        Move::Garbled | Move::Broken => Err(Fault::Unreadable),
    }
}

/// Plays `moves` from the start of `game`. With `skip_illegal`, the same player tries again.
#[inline]
pub fn replay(game: &mut Game, moves: &[Move], movers: &[Mover], skip_illegal: bool) -> Replay {
    game.restart();
    let (mut replay, mut last_mover) = (Replay::default(), Mover::Unknown);
    for (index, &attempt) in moves.iter().enumerate() {
        let mover = movers.get(index).copied().unwrap_or_default();
        if mover != Mover::Unknown && mover == last_mover && game.outcome() == Outcome::Pending {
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
                replay.illegal[game.seat_to_move()] += usize::from(fault.is_players());
                break;
            }
        }
    }
    replay
}
