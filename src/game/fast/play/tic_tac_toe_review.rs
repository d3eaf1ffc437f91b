//! Reviews a game of tic-tac-toe with nine look-ups in a table.
//!
//! Whether a move is a missed win, a missed block or a mistake depends only on the position and the cell. There are
//! few positions, so the general path is asked about every move of every position, once, and its answers are kept.
//!
//! A position is a number in base 3 with a digit for each cell: 0 if it is empty, 1 for A and 2 for B. Its entry in the
//! table has a field of nine bits for each kind of miss. A field has the cells on which a move would be that
//! kind of miss. After the moves 0, 3 and 1, the position is 1 + 2 * 27 + 3 = 58, and B must block on cell 2:
//!
//! ```text
//! position   missed wins   missed blocks
//! X X .      0 0 0         0 0 0
//! O . .      0 0 0         0 1 1
//! . . .      0 0 0         1 1 1
//! ```
//!
//! Shifting the entry right by the cell that was played brings that cell's bit to the bottom of all fields at
//! once. Shifting those bits left by the ply puts them in the result, which has the same fields, with a bit
//! for each ply. If B plays cell 4 here, at ply 3 counted from 0, the result gets bit 3 of its missed blocks.

use std::sync::OnceLock;

use crate::game::blunder::Blunder;
use crate::game::fast::packed_game::PackedGame;
use crate::game::solver::{Evaluation, Evaluator, SolveDetails};
use crate::game::threats::Threats;
use crate::game::{Game, Rules};

/// The number of cells, and so of bits in a field.
const CELLS: usize = 9;
/// The lowest bit of each field: missed wins, missed blocks, mistakes, and the mistakes that turn a win into a loss.
/// With the last, the fields tell how bad a game's worst move is.
const FIELD_BOTTOMS: u64 = 1 | 1 << CELLS | 1 << (2 * CELLS) | 1 << (3 * CELLS);
/// What a stone of A on each cell adds to a position. One of B adds twice as much, and a byte that is no cell nothing.
const POWERS_OF_THREE: [u32; 16] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 0, 0, 0, 0, 0, 0, 0];
/// A power of two above 3^9, so that the position of an illegal game can be masked instead of checked.
const TABLE_LENGTH: usize = 1 << 15;

/// For each position, the cells on which a move would be each kind of miss.
pub struct MissTable(Vec<u64>);

impl MissTable {
    /// The table, which is built when it is first asked for.
    pub fn get() -> &'static Self {
        static TABLE: OnceLock<MissTable> = OnceLock::new();
        TABLE.get_or_init(Self::build)
    }

    fn build() -> Self {
        let rules = Rules::TIC_TAC_TOE;
        let mut builder = MissTableBuilder { evaluator: Evaluator::new(rules), entries: vec![None; TABLE_LENGTH] };
        builder.fill_from(&Game::new(rules), &Threats::new(rules), 0);
        Self(builder.entries.into_iter().map(Option::unwrap_or_default).collect())
    }

    /// A bit for each of the first `plies` moves that is a miss, in the field of its kind.
    #[inline(always)]
    pub fn misses_in(&self, game: &PackedGame, plies: usize) -> u64 {
        let table = &self.0[..TABLE_LENGTH];
        let mut position = 0;
        let mut misses = 0;
        // All nine bytes are looked up, so that there is no branch. Those after the last move are masked off below.
        for (ply, &byte) in game[..CELLS].iter().enumerate() {
            // This changes no value, but it spares a bounds check.
            let cell = byte & 0xF;
            let entry = table[position as usize % TABLE_LENGTH];
            misses |= (entry >> cell & FIELD_BOTTOMS) << ply;
            position += POWERS_OF_THREE[usize::from(cell)] << (ply % 2);
        }
        let played_plies = (1 << plies) - 1;
        misses & (FIELD_BOTTOMS * played_plies)
    }
}

/// Walks through every position that play can reach, and asks the general path about each move.
struct MissTableBuilder {
    evaluator: Evaluator,
    /// `None` for a position that has not been visited.
    entries: Vec<Option<u64>>,
}

impl MissTableBuilder {
    /// Fills in the entry of `game`, whose position is `position`, and those of all the positions after it.
    fn fill_from(&mut self, game: &Game, threats: &Threats, position: u32) {
        if game.is_over() || self.entries[position as usize].is_some() {
            return;
        }
        let mover = game.seat_to_move();
        let before = self.evaluate(game);
        let mut entry = 0;
        for cell in (0..CELLS).filter(|&cell| game.board().is_empty(cell)) {
            let mut child = game.clone();
            child.play(cell).expect("the cell is empty");
            let mut child_threats = threats.clone();
            let missed = child_threats.follow(child.board(), mover, cell);
            let blunder = Blunder::from_evaluations(&before, &self.evaluate(&child), mover);
            let fields = [missed.win, missed.block, blunder.is_some(), blunder == Some(Blunder::WinToLoss)];
            for (field, is_miss) in fields.into_iter().enumerate() {
                entry |= u64::from(is_miss) << (CELLS * field + cell);
            }
            self.fill_from(&child, &child_threats, position + (POWERS_OF_THREE[cell] << mover));
        }
        self.entries[position as usize] = Some(entry);
    }

    fn evaluate(&self, game: &Game) -> Evaluation {
        if game.is_over() {
            Evaluation::finished(game.outcome())
        } else {
            self.evaluator.evaluate_position(game.board(), game.seat_to_move(), SolveDetails::default())
        }
    }
}
