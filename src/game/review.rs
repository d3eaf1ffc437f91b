//! How well a game was played: missed wins and missed blocks on any board, mistakes where it is solved.
//!
//! A stone can only make a new winning cell at the end of a run through it, so each player's winning
//! cells are kept as a short list and the board is never searched.

use super::Rules;
use super::board::{Board, Seat};
use super::solver::Finding;

/// Each count is by player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Review {
    pub missed_wins: [u16; 2],
    pub missed_blocks: [u16; 2],
    pub mistakes: [u16; 2],
    /// A ply, from 1.
    pub first_mistake: Option<u16>,
    /// A bit for each ply, from 0, that is a mistake. No board that can be solved has more than 64.
    pub mistake_plies: u64,
}

#[derive(Clone, Copy)]
pub struct Missed {
    pub win: bool,
    pub block: bool,
}

pub struct Reviewer {
    board: Board,
    /// The empty cells that would win for each player, whether or not they can be played yet.
    threats: [Vec<u16>; 2],
}

impl Reviewer {
    pub fn new(rules: Rules) -> Self {
        Self { board: Board::new(rules), threats: Default::default() }
    }

    /// Reviews the legal moves `cells`. Mistakes are counted only if there are `findings` on all their positions.
    pub fn review(&mut self, cells: &[u16], findings: &[Finding]) -> Review {
        self.restart();
        let mut review = Review::default();
        for (ply, &cell) in cells.iter().enumerate() {
            let (mover, cell) = (ply % 2, usize::from(cell));
            if findings.get(ply + 1).is_some_and(|after| findings[ply].is_mistake(after, mover) == Some(true)) {
                review.mistakes[mover] += 1;
                review.mistake_plies |= 1_u64.unbounded_shl(ply as u32);
                review.first_mistake.get_or_insert(ply as u16 + 1);
            }
            let missed = self.play(mover, cell);
            review.missed_wins[mover] += u16::from(missed.win);
            review.missed_blocks[mover] += u16::from(missed.block);
        }
        review
    }

    pub fn restart(&mut self) {
        self.board.clear();
        self.threats.iter_mut().for_each(Vec::clear);
    }

    /// The cells on which `player` would win with the next move. One may come twice.
    #[inline]
    pub fn winning_cells(&self, player: Seat) -> impl Iterator<Item = usize> {
        self.threats[player].iter().map(|&cell| usize::from(cell)).filter(|&cell| self.board.is_supported(cell))
    }

    /// Plays a legal move, and tells what it passed over.
    #[inline]
    pub fn play(&mut self, mover: Seat, cell: usize) -> Missed {
        let wins = |player: Seat| self.winning_cells(player);
        let passes_over = |player: Seat| wins(player).next().is_some() && wins(player).all(|win| win != cell);
        let missed = Missed { win: passes_over(mover), block: wins(mover).next().is_none() && passes_over(1 - mover) };
        self.place(mover, cell);
        missed
    }

    fn place(&mut self, mover: Seat, cell: usize) {
        let Self { board, threats } = self;
        board.toggle(mover, cell);
        threats[1 - mover].retain(|&threat| usize::from(threat) != cell);
        let wins_at = |cell: usize| board.is_empty(cell) && board.line_through(mover, cell).is_some();
        // Under exact rules a longer run can also spoil a winning cell.
        threats[mover].retain(|&threat| wins_at(threat.into()));
        threats[mover].extend(board.run_ends(mover, cell).filter(|&end| wins_at(end)).map(|end| end as u16));
    }
}
