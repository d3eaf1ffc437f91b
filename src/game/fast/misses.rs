//! The review of a tic-tac-toe game as nine table look-ups.

use std::sync::OnceLock;

use super::Slot;
use crate::game::review::Reviewer;
use crate::game::solver::{Details, Evaluator, SolveRequest};
use crate::game::{Game, Outcome, Rules};

/// One bit in each of three 9-bit fields: missed wins, missed blocks and mistakes.
const EACH_KIND: u32 = 1 | 1 << 9 | 1 << 18;
const POWERS_OF_THREE: [u32; 16] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 0, 0, 0, 0, 0, 0, 0];
/// A power of two above 3^9, so that the index of an illegal game can be masked instead of checked.
const POSITIONS: usize = 1 << 15;

/// For each position in base 3, the cells on which a move would be each kind of lapse.
pub struct MissTable(Vec<u32>);

impl MissTable {
    /// The table is filled in by the general reviewer.
    pub fn get() -> &'static Self {
        static TABLE: OnceLock<MissTable> = OnceLock::new();
        TABLE.get_or_init(|| {
            let (rules, mut table) = (Rules::TIC_TAC_TOE, vec![None; POSITIONS]);
            fill(&Game::new(rules), 0, &mut Reviewer::new(rules), &Evaluator::new(rules), &mut table);
            Self(table.into_iter().map(Option::unwrap_or_default).collect())
        })
    }

    /// A bit for each of the first `plies` moves that is a lapse, in the field of its kind.
    #[inline(always)]
    pub fn of(&self, slot: &Slot, plies: usize) -> u32 {
        let table = &self.0[..POSITIONS];
        let (mut position, mut misses) = (0, 0);
        for (ply, &cell) in slot[..9].iter().enumerate() {
            misses |= (table[position as usize % POSITIONS] >> (cell & 15) & EACH_KIND) << ply;
            position += POWERS_OF_THREE[usize::from(cell & 15)] << (ply % 2);
        }
        misses & (EACH_KIND * ((1 << plies) - 1))
    }
}

fn fill(game: &Game, position: u32, reviewer: &mut Reviewer, evaluator: &Evaluator, table: &mut [Option<u32>]) {
    if game.outcome() != Outcome::Pending || table[position as usize].is_some() {
        return;
    }
    let solve_request = SolveRequest { before_moves: Some(Details::default()), ..SolveRequest::default() };
    let mut counts = |cells: &[u16]| {
        let review = reviewer.review(cells, &evaluator.game(cells, solve_request, || {}));
        [review.missed_wins, review.missed_blocks, review.mistakes].map(|count| u32::from(count[game.seat_to_move()]))
    };
    let (before, mut cells, mut children) = (counts(game.played()), 0, Vec::new());
    for (cell, power) in POWERS_OF_THREE[..9].iter().enumerate() {
        let mut child = game.clone();
        if child.play(cell).is_ok() {
            let after = counts(child.played());
            cells |= (0..3).map(|kind| (after[kind] - before[kind]) << (9 * kind + cell)).sum::<u32>();
            children.push((child, position + (power << game.seat_to_move())));
        }
    }
    table[position as usize] = Some(cells);
    children.iter().for_each(|(child, position)| fill(child, *position, reviewer, evaluator, table));
}
