//! Makes the table of the opening: the scores at its last ply, and from those all the earlier ones.

use hashbrown::HashMap;
use rayon::prelude::*;

use super::opening::{LAST_PLY, is_stored};
use super::position::{COLUMN_BITS, Position, Shape, each};
use super::retrieval_builder::encode;
use super::solver::FourSolver;
use crate::game::Rules;

const SHAPE: Shape = Shape::STANDARD;

/// The bytes of `opening.bin`, and how many positions the search had to solve for them.
///
/// `known` may give the score of a position at the last ply. It gets the columns from the left, each from
/// the bottom, with `true` for a stone of the first player, who is to move.
pub fn build_opening_table(known: impl Fn(&[Vec<bool>]) -> Option<i32> + Sync) -> (Vec<u8>, usize) {
    let mut plies = vec![vec![Position::default()]];
    while plies.len() <= LAST_PLY {
        plies.push(next_ply(&plies[plies.len() - 1]));
    }
    let (solver, last) = (FourSolver::new(Rules::CONNECT_FOUR), plies.pop().unwrap_or_default());
    let is_open = |position: &&Position| SHAPE.plain_score(**position).is_none();
    let score = |&position: &Position| match known(&columns_of(position)) {
        Some(score) => ((SHAPE.key(position), score), false),
        None => ((SHAPE.key(position), solver.searched_score(position)), true),
    };
    let (mut stored, searched): (Vec<_>, Vec<bool>) = last.par_iter().filter(is_open).map(score).unzip();
    let mut scores: HashMap<u64, i32> = stored.iter().copied().collect();
    for &position in plies.iter().rev().flatten().filter(is_open) {
        let score_of = |child: Position| SHAPE.plain_score(child).unwrap_or_else(|| scores[&SHAPE.key(child)]);
        let best = each(SHAPE.safe_moves(position)).map(|stone| -score_of(position.after(stone))).max();
        let entry = (SHAPE.key(position), best.expect("an open position has a safe move"));
        scores.insert(entry.0, entry.1);
        stored.extend(is_stored(position).then_some(entry));
    }
    (encode(&stored), searched.into_iter().filter(|&was_searched| was_searched).count())
}

/// The unfinished games one move on, without mirror images.
fn next_ply(positions: &[Position]) -> Vec<Position> {
    let children = |&position: &Position| {
        each(SHAPE.playable(position) & !SHAPE.wins_at_once(position)).map(move |stone| position.after(stone))
    };
    let mut next: Vec<Position> = positions.iter().flat_map(children).collect();
    next.par_sort_unstable_by_key(|&position| (SHAPE.key(position), position));
    next.dedup_by_key(|position| SHAPE.key(*position));
    next
}

fn columns_of(position: Position) -> Vec<Vec<bool>> {
    let column = |column: u32| {
        let (mine, all) =
            ((position.mine >> (COLUMN_BITS * column)) as u8, (position.all >> (COLUMN_BITS * column)) as u8);
        (0..all.count_ones()).map(|row| mine >> row & 1 == 1).collect()
    };
    (0..SHAPE.width as u32).map(column).collect()
}
