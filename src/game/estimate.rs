//! Predicts the size of a game tree, so that a job that is too large can be refused before it starts.
//!
//! This is Knuth's estimator. A playout is a game of random moves. If it had 9, then 8, then 7 moves to choose from,
//! it suggests that there are 9 * 8 * 7 paths to the third ply. The estimate is the mean over many playouts.

use super::Rules;
use super::position_key::MAX_KEY_WORDS;
use super::tree::{GameTree, TreeCursor};
use crate::random::Random;

/// Enough for the order of magnitude, which is all that is needed.
const PLAYOUTS: usize = 500;
/// The seed is fixed, so that the same job is always refused with the same message.
const SEED: u64 = 0;

/// What the playouts suggest about one ply.
#[derive(Clone, Copy, Default)]
pub struct PlyEstimate {
    /// The number of sequences of moves that reach it.
    pub paths: f64,
    /// The number of games that end on it.
    pub games: f64,
    /// The share of the playouts that reach it.
    survival: f64,
}

/// An estimate for each ply, from the empty board to the tree's last ply.
pub fn estimate_plies(tree: &GameTree) -> Vec<PlyEstimate> {
    let mut random = Random::new(SEED);
    let mut moves = Vec::new();
    let mut plies = vec![PlyEstimate::default(); tree.max_plies + 1];
    let playout_weight = 1.0 / PLAYOUTS as f64;
    for _ in 0..PLAYOUTS {
        // The playouts are few, so the largest key serves for every board, and this is compiled only once.
        let mut cursor = TreeCursor::<MAX_KEY_WORDS>::new(tree);
        let mut paths = playout_weight;
        for ply in &mut plies {
            ply.paths += paths;
            ply.survival += playout_weight;
            if cursor.is_leaf() {
                ply.games += paths;
                break;
            }
            cursor.list_moves(&mut moves);
            paths *= moves.len() as f64;
            cursor.push(random.pick(&moves));
        }
    }
    plies
}

/// The likely number of different positions at each ply.
///
/// A ply has no more positions than there are ways to place its stones, nor than there are paths to it. The playouts
/// tell what share of the placements is not cut off by an earlier win.
pub fn estimate_positions(tree: &GameTree) -> Vec<f64> {
    let cell_sets = count_cell_sets(tree.rules);
    let positions_at = |(stones, ply): (usize, PlyEstimate)| {
        let placements = cell_sets[stones] * binomial(stones, stones / 2);
        (placements * ply.survival / tree.symmetry_count() as f64).min(ply.paths)
    };
    estimate_plies(tree).into_iter().enumerate().map(positions_at).collect()
}

/// For each number of stones, how many sets of cells they can fill, whoever owns them.
fn count_cell_sets(rules: Rules) -> Vec<f64> {
    if !rules.has_gravity() {
        return (0..=rules.cell_count()).map(|stones| binomial(rules.cell_count(), stones)).collect();
    }
    // Under gravity such a set is a height for each column. Each further column takes from none to `height` stones.
    let mut cell_sets = vec![0.0; rules.cell_count() + 1];
    cell_sets[0] = 1.0;
    for _ in 0..rules.width() {
        cell_sets = (0..cell_sets.len())
            .map(|stones| cell_sets[stones.saturating_sub(rules.height())..=stones].iter().sum())
            .collect();
    }
    cell_sets
}

/// The number of ways to choose `chosen` things out of `total`.
fn binomial(total: usize, chosen: usize) -> f64 {
    (0..chosen).map(|index| (total - index) as f64 / (index + 1) as f64).product()
}
