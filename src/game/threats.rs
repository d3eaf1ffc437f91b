//! Keeps track of the threats of both players, move by move, and tells what each move missed.
//!
//! A threat is an empty cell on which a player would win. A move misses a win if the mover could have played a
//! threat of their own and did not. It misses a block if the mover had no win, and played on none of the threats
//! that the opponent could play next. In renju, Black need not block on a forbidden point.
//!
//! A stone can make or spoil a threat only on the four lines through it, so the board is never searched. Each cell is
//! marked if it is a threat, and each player has a count of the threats that can be played. A move is judged by those
//! two counts and the marks of its own cell.

use super::Rules;
use super::board::{Board, Seat};
use super::renju::{self, BLACK};

/// What one move missed.
#[derive(Clone, Copy, Default)]
pub struct Missed {
    pub win: bool,
    pub block: bool,
}

/// The threats in one position.
#[derive(Clone)]
pub struct Threats {
    /// For each cell and seat, whether the cell is a threat. Under gravity it may not be playable yet.
    is_threat: Vec<[bool; 2]>,
    /// For each seat, the number of its threats that can be played now.
    playable: [u16; 2],
}

impl Threats {
    /// The threats of an empty board.
    pub fn new(rules: Rules) -> Self {
        Self { is_threat: vec![[false; 2]; rules.cell_count()], playable: [0; 2] }
    }

    pub fn clear(&mut self) {
        self.is_threat.fill([false; 2]);
        self.playable = [0; 2];
    }

    /// The number of cells on which `player` could win now.
    #[inline]
    pub fn count(&self, player: Seat) -> usize {
        self.playable[player].into()
    }

    /// The cells on which `player` could win now, in rising order.
    pub fn cells(&self, board: &Board, player: Seat) -> impl Iterator<Item = usize> {
        (0..self.is_threat.len()).filter(move |&cell| self.is_threat[cell][player] && board.is_supported(cell))
    }

    /// Follows the legal move on `cell`, whose stone is on `board` already, and returns what it missed.
    #[inline(always)]
    pub fn follow(&mut self, board: &Board, mover: Seat, cell: usize) -> Missed {
        let opponent = 1 - mover;
        let was_threat = std::mem::take(&mut self.is_threat[cell]);
        // Misses are hard to predict, so they are found without a branch.
        let can_win = self.playable[mover] > 0;
        let must_block = !can_win & (self.playable[opponent] > 0);
        let mut missed = Missed { win: can_win & !was_threat[mover], block: must_block & !was_threat[opponent] };
        let rules = board.rules();
        if rules.is_renju() && missed.block && mover == BLACK {
            missed.block = self.black_could_block(board, cell);
        }

        // Under gravity, the cell above has become playable.
        let has_cell_above = rules.has_gravity() && cell >= rules.width();
        let above = if has_cell_above { self.is_threat[cell - rules.width()] } else { [false; 2] };
        for player in 0..2 {
            self.playable[player] = self.playable[player] + u16::from(above[player]) - u16::from(was_threat[player]);
        }
        board.visit_gaps(mover, cell, |gap| self.mark(board, mover, gap));
        missed
    }

    /// Whether some threat of White's was not forbidden to Black before the move on `played`.
    #[cold]
    fn black_could_block(&self, board: &Board, played: usize) -> bool {
        let mut before = board.clone();
        before.toggle(BLACK, played);
        self.cells(board, 1 - BLACK).any(|threat| renju::foul_at(&before, threat).is_none())
    }

    /// Marks a cell that would give `player` a line. Under exact rules that line may be too long, and be no threat.
    #[inline]
    fn mark(&mut self, board: &Board, player: Seat, gap: usize) {
        let is_threat = !board.rules().is_exact_for(player) || board.wins(player, gap);
        let was_threat = std::mem::replace(&mut self.is_threat[gap][player], is_threat);
        if board.is_supported(gap) {
            self.playable[player] = self.playable[player] + u16::from(is_threat) - u16::from(was_threat);
        }
    }
}
