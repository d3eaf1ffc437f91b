//! Gives each ply of a legal game a key. Two plies have the same key only if they get the same row.
//!
//! In tic-tac-toe a row depends only on the game's result, the position and the move. A position is a number in base 3,
//! with a digit for each cell: 1 for a stone of A, and 2 for one of B.
//!
//! ```text
//! O . .     weights     1     3     9
//! . X .                27    81   243     position = 2 * 1 + 1 * 81 = 83
//! . . .               729  2187  6561
//! ```
//!
//! A move from there to cell 8 has the key `(result * 3^9 + 83) * 9 + 8`.
//!
//! A board with gravity has too many positions for that. There a key has the result, the flag, the ply and the move,
//! and serves an output that shows no more.

use super::row::PlyNeeds;
use crate::game::fast::{self, MIN_FAULTY_FINGERPRINT, PackedGame};
use crate::game::jobs::logs::judge::GameJudge;
use crate::game::jobs::logs::judge_plan::JudgePlan;
use crate::game::jobs::logs::keys::{GameKeys, KeptGame, MAX_KEPT_PLIES};
use crate::game::{Notation, Rules};

/// The cells of tic-tac-toe.
const CELLS: usize = 9;
const POSITIONS: usize = 3_usize.pow(CELLS as u32);
/// A win of B, a win of A, a pending game and a draw, numbered in that order.
const RESULTS: usize = 4;
/// No flag, a missed win, a missed block and a win, numbered in that order.
const FLAGS: usize = 4;
/// What a stone of A adds to the number of a position. It has 16 entries, so that any byte modulo 16 is an index
/// that needs no bounds check.
const WEIGHTS: [usize; 16] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 0, 0, 0, 0, 0, 0, 0];

/// The keys of the plies of one game. Those after its last ply mean nothing.
pub type PlyKeys = [u32; MAX_KEPT_PLIES];

/// The number of different keys, or `None` if a key would not say all that the rows show.
pub fn count_keys(judge: &GameJudge, plan: &JudgePlan, needs: &PlyNeeds) -> Option<usize> {
    // A recorded result is compared game by game.
    if plan.expect.is_some() {
        return None;
    }
    if judge.options.rules().with_exact(false) == Rules::TIC_TAC_TOE {
        return Some(RESULTS * POSITIONS * CELLS);
    }
    // Other notations write the cell on which a stone lands, and a key may have only its column.
    let shows_cells = needs.attempt && judge.options.write_as != Notation::Cells;
    let shows_more = shows_cells || needs.position || needs.canonical || needs.blunders || needs.solver.is_some();
    if shows_more { None } else { Some(RESULTS * FLAGS * MAX_KEPT_PLIES * MAX_KEPT_PLIES) }
}

/// Fills in the keys of a game of the batch, and returns its length. It is `None` unless the game was read and is
/// legal.
#[inline(always)]
pub fn fill_keys(games: &GameKeys, game: usize, rules: Rules, keys: &mut PlyKeys) -> Option<usize> {
    match games.packed_game(game) {
        Some(packed_game) => fill_tic_tac_toe_keys(packed_game, games.fingerprints[game], keys),
        None => fill_gravity_keys(games.kept_game(game), rules, keys),
    }
}

#[inline(always)]
fn result_number(plies: usize, is_won: bool, cell_count: usize) -> usize {
    // The last term is a sum, so that a draw takes no branch of its own.
    if is_won { plies % 2 } else { 2 + usize::from(plies == cell_count) }
}

#[inline(always)]
fn fill_tic_tac_toe_keys(packed_game: &PackedGame, fingerprint: u16, keys: &mut PlyKeys) -> Option<usize> {
    if fingerprint >= MIN_FAULTY_FINGERPRINT {
        return None;
    }
    let plies = fast::plies_of(fingerprint);
    let mut position = result_number(plies, fast::is_won(fingerprint), CELLS) * POSITIONS;
    // All nine are worked out, since that takes no branch.
    for ply in 0..CELLS {
        let cell = usize::from(packed_game[ply] % 16);
        keys[ply] = (position * CELLS + cell) as u32;
        position += WEIGHTS[cell] << (ply % 2);
    }
    Some(plies)
}

#[inline(always)]
fn fill_gravity_keys(game: &KeptGame, rules: Rules, keys: &mut PlyKeys) -> Option<usize> {
    let ending = game.ending?;
    let result = result_number(game.plies, ending.is_won, rules.cell_count());
    let winning_ply = u64::from(ending.is_won) << (game.plies - 1);
    let low_flag_bits = ending.missed_wins | winning_ply;
    let high_flag_bits = ending.missed_blocks | winning_ply;
    for (ply, (key, &number)) in keys.iter_mut().zip(&game.moves).enumerate().take(game.plies) {
        let flag = (low_flag_bits >> ply & 1 | (high_flag_bits >> ply & 1) << 1) as usize;
        *key = (((result * FLAGS + flag) * MAX_KEPT_PLIES + ply) * MAX_KEPT_PLIES + usize::from(number)) as u32;
    }
    Some(game.plies)
}
