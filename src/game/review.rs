//! How well a game was played: missed wins and missed blocks on any board, and mistakes where it is solved.
//!
//! A threat is an empty cell on which a player would win. A move misses a win if the mover could have played a
//! threat of their own and did not. It misses a block if the mover had no win, and played on none of the threats
//! that the opponent could play next. A mistake is a move that lowers the mover's result under perfect play.
//!
//! A stone can make a new threat only at the end of a run through it. So each player's threats are kept as a short
//! list from move to move, and the board is never searched.

use super::Rules;
use super::board::{Board, Seat};
use super::solver::Evaluation;

/// The misses of one game. Each count is by seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Review {
    pub missed_wins: [u16; 2],
    pub missed_blocks: [u16; 2],
    pub mistakes: [u16; 2],
    /// The ply of the first mistake, from 1.
    pub first_mistake: Option<u16>,
    /// A bit for each ply, from 0, that is a mistake. No game that can be solved has more than 64 plies.
    pub mistake_plies: u64,
}

/// What one move missed.
#[derive(Clone, Copy)]
pub struct Missed {
    pub win: bool,
    pub block: bool,
}

/// Follows a game move by move, and keeps track of the threats. One reviewer serves for many games.
pub struct Reviewer {
    board: Board,
    /// The threats of each seat, including those that cannot be played yet because of gravity.
    threats: [Vec<u16>; 2],
}

impl Reviewer {
    pub fn new(rules: Rules) -> Self {
        Self { board: Board::new(rules), threats: Default::default() }
    }

    /// Reviews the legal moves `cells`. Mistakes are counted only if there are `evaluations` of all their positions.
    pub fn review(&mut self, cells: &[u16], evaluations: &[Evaluation]) -> Review {
        self.restart();
        let mut review = Review::default();
        for (ply, &cell) in cells.iter().enumerate() {
            let mover = ply % 2;
            if let Some(after) = evaluations.get(ply + 1)
                && evaluations[ply].is_mistake(after, mover) == Some(true)
            {
                review.mistakes[mover] += 1;
                review.mistake_plies |= 1_u64.unbounded_shl(ply as u32);
                review.first_mistake.get_or_insert(ply as u16 + 1);
            }
            let missed = self.play(mover, cell.into());
            // Misses are hard to predict, so they are counted without a branch.
            review.missed_wins[mover] += u16::from(missed.win);
            review.missed_blocks[mover] += u16::from(missed.block);
        }
        review
    }

    /// Empties the board for another game.
    pub fn restart(&mut self) {
        self.board.clear();
        for threats in &mut self.threats {
            threats.clear();
        }
    }

    /// The threats of `player` that can be played now. A cell may come twice.
    #[inline]
    pub fn winning_cells(&self, player: Seat) -> impl Iterator<Item = usize> {
        self.threats[player].iter().map(|&cell| usize::from(cell)).filter(|&cell| self.board.is_supported(cell))
    }

    /// Plays a legal move, and returns what it missed.
    #[inline]
    pub fn play(&mut self, mover: Seat, cell: usize) -> Missed {
        let can_win = |player: Seat| self.winning_cells(player).next().is_some();
        let ignores_threats_of = |player: Seat| can_win(player) && self.winning_cells(player).all(|win| win != cell);
        let missed = Missed { win: ignores_threats_of(mover), block: !can_win(mover) && ignores_threats_of(1 - mover) };
        self.place_stone(mover, cell);
        missed
    }

    /// Puts a stone on the board, and brings both lists of threats up to date.
    fn place_stone(&mut self, mover: Seat, cell: usize) {
        let Self { board, threats } = self;
        board.toggle(mover, cell);
        threats[1 - mover].retain(|&threat| usize::from(threat) != cell);
        let is_threat = |cell: usize| board.is_empty(cell) && board.line_through(mover, cell).is_some();
        // The mover's old threats are tested again, because under exact rules a longer run can spoil one.
        threats[mover].retain(|&threat| is_threat(threat.into()));
        threats[mover].extend(board.run_ends(mover, cell).filter(|&end| is_threat(end)).map(|end| end as u16));
    }
}
