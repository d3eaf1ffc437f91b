//! Makes the table of the opening. It solves the positions of the last ply, and works back from those by minimax.

use hashbrown::HashMap;
use rayon::prelude::*;

use super::bitboard::{COLUMN_BITS, each_cell};
use super::opening::{LAST_PLY, is_stored};
use super::position::{BoardShape, Position};
use super::retrieval_builder::{ScoredKey, encode};
use super::solver::ConnectFourSolver;
use crate::game::Rules;

const SHAPE: BoardShape = BoardShape::STANDARD;

/// The bytes of `opening.bin`, and how many positions the search had to solve for them.
///
/// `known` may give the score of a position at the last ply. It gets the columns from the left, each from
/// the bottom, with `true` for a stone of the first player, who is to move.
pub fn build_opening_table(known: impl Fn(&[Vec<bool>]) -> Option<i32> + Sync) -> (Vec<u8>, usize) {
    let mut earlier_plies = Vec::new();
    let mut last_ply = vec![Position::default()];
    for _ in 0..LAST_PLY {
        let next = next_ply(&last_ply);
        earlier_plies.push(last_ply);
        last_ply = next;
    }
    let (mut entries, searched) = solve_last_ply(&last_ply, &known);
    add_earlier_plies(&mut entries, &earlier_plies);
    (encode(&entries), searched)
}

fn is_open(position: Position) -> bool {
    SHAPE.immediate_score(position).is_none()
}

/// The unfinished games one move on, without mirror images.
fn next_ply(positions: &[Position]) -> Vec<Position> {
    let children = |&position: &Position| {
        each_cell(SHAPE.playable(position) & !SHAPE.winning_moves(position)).map(move |stone| position.after(stone))
    };
    let mut next: Vec<Position> = positions.iter().flat_map(children).collect();
    next.par_sort_unstable_by_key(|&position| (SHAPE.key(position), position));
    next.dedup_by_key(|position| SHAPE.key(*position));
    next
}

/// The scores of the open ones among `positions`, and how many of them `known` did not have.
fn solve_last_ply(
    positions: &[Position],
    known: &(impl Fn(&[Vec<bool>]) -> Option<i32> + Sync),
) -> (Vec<ScoredKey>, usize) {
    let solver = ConnectFourSolver::new(Rules::CONNECT_FOUR);
    let solve = |position: Position| {
        let known_score = known(&columns_of(position));
        let score = known_score.unwrap_or_else(|| solver.searched_score(position));
        (ScoredKey { key: SHAPE.key(position), score }, known_score.is_none())
    };
    let (entries, was_searched): (Vec<ScoredKey>, Vec<bool>) =
        positions.par_iter().copied().filter(|&position| is_open(position)).map(solve).unzip();
    (entries, was_searched.into_iter().filter(|&was_searched| was_searched).count())
}

/// Scores each open position of `plies` from its children, and adds those that the table is to have to `entries`,
/// which must hold the ply after the last of them.
fn add_earlier_plies(entries: &mut Vec<ScoredKey>, plies: &[Vec<Position>]) {
    let mut scores: HashMap<u64, i32> = entries.iter().map(|entry| (entry.key, entry.score)).collect();
    for position in plies.iter().rev().flatten().copied().filter(|&position| is_open(position)) {
        let score_of = |child: Position| SHAPE.immediate_score(child).unwrap_or_else(|| scores[&SHAPE.key(child)]);
        let move_scores = each_cell(SHAPE.safe_moves(position)).map(|stone| -score_of(position.after(stone)));
        let score = move_scores.max().expect("an open position has a safe move");
        let key = SHAPE.key(position);
        scores.insert(key, score);
        if is_stored(position) {
            entries.push(ScoredKey { key, score });
        }
    }
}

/// The stones of each column from the bottom, with `true` for those of the player to move.
fn columns_of(position: Position) -> Vec<Vec<bool>> {
    let stones_in = |column: u32| {
        let mine = (position.mine >> (COLUMN_BITS * column)) as u8;
        let occupied = (position.occupied >> (COLUMN_BITS * column)) as u8;
        (0..occupied.count_ones()).map(|row| (mine >> row) & 1 == 1).collect()
    };
    (0..SHAPE.width as u32).map(stones_in).collect()
}
