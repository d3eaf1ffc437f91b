//! Makes the table of the opening: the scores at its last ply, and from those all the earlier ones.

use std::collections::BTreeMap;

use hashbrown::HashMap;
use rayon::prelude::*;

use super::opening::{LAST_PLY, is_stored};
use super::position::{COLUMN_BITS, Position, Shape, each};
use super::retrieval::{BAND_BYTES, FIRST_LEAF, ZERO, equation};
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

/// The bytes from which a `Retrieval` gives these scores. At least two must differ.
pub fn encode(scores: &[(u64, i32)]) -> Vec<u8> {
    let leaf = |score: i32| (score + ZERO) as u8;
    let tree = huffman_tree(scores.iter().map(|&(_, score)| leaf(score)));
    let parent = |child: u8| {
        let branch = tree.as_flattened().iter().position(|&other| other == child)?;
        Some(((branch / 2) as u8, branch % 2 == 1))
    };
    let path = |&(key, score): &(u64, i32)| {
        std::iter::successors(parent(leaf(score)), |&(node, _)| parent(node)).map(move |(node, bit)| (key, node, bit))
    };
    let steps: Vec<(u64, u8, bool)> = scores.iter().flat_map(path).collect();
    // The equations may contradict each other unless there are some more bits than equations.
    let sizes = (1030..).step_by(5).map(|per_mille| steps.len() * per_mille / 8000 + BAND_BYTES);
    let bits = sizes.into_iter().find_map(|bytes| solve(&steps, bytes)).expect("the sizes have no end");
    [&[tree.len() as u8], tree.as_flattened(), &bits].concat()
}

fn huffman_tree(leaves: impl Iterator<Item = u8>) -> Vec<[u8; 2]> {
    let mut counts = BTreeMap::<u8, usize>::new();
    leaves.for_each(|leaf| *counts.entry(leaf).or_default() += 1);
    assert!(counts.len() <= FIRST_LEAF.into());
    let (mut roots, mut tree) = (Vec::from_iter(counts.into_iter().map(|(leaf, count)| (count, leaf))), Vec::new());
    while roots.len() > 1 {
        roots.sort_unstable();
        let (rarest, next) = (roots.remove(0), roots.remove(0));
        roots.push((rarest.0 + next.0, tree.len() as u8));
        tree.push([rarest.1, next.1]);
    }
    tree
}

/// Gaussian elimination. Each bit keeps the one equation that starts at it.
fn solve(steps: &[(u64, u8, bool)], bytes: usize) -> Option<Vec<u8>> {
    let mut equations: Vec<_> =
        steps.par_iter().map(|&(key, node, parity)| (equation(key, node, bytes), parity)).collect();
    equations.par_sort_unstable();
    let mut rows = vec![(0_u128, false); 8 * bytes];
    for ((start, mut chosen), mut parity) in equations {
        let mut bit = 8 * start;
        while chosen != 0 {
            (bit, chosen) = (bit + chosen.trailing_zeros() as usize, chosen >> chosen.trailing_zeros());
            if rows[bit].0 == 0 {
                rows[bit] = (chosen, parity);
            }
            (chosen, parity) = (chosen ^ rows[bit].0, parity ^ rows[bit].1);
        }
        if parity {
            return None;
        }
    }
    let (mut table, mut later_bits) = (vec![0; bytes], 0_u128);
    for (bit, &(chosen, parity)) in rows.iter().enumerate().rev() {
        let value = ((later_bits << 1 & chosen).count_ones() % 2 == 1) ^ parity;
        later_bits = later_bits << 1 | u128::from(value);
        table[bit / 8] |= u8::from(value) << (bit % 8);
    }
    Some(table)
}
