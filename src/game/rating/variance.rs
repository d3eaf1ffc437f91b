//! How sure the fitted strengths are. The more sharply the likelihood curves at its peak, the surer.
//!
//! The curvature there is the information matrix, and the variances are the diagonal of its inverse. Raising a whole
//! pool changes no result, so that matrix has no inverse as it stands. Adding `1 / size` between any two players of a
//! pool gives it one, whose diagonal is too large by just that much.

use fearless_simd::dispatch;
use rayon::prelude::*;

use super::likelihood::{Derivatives, Likelihood, Matchup, dot};
use super::pools::Pools;
use crate::simd;

/// The lower triangle of a matrix, column by column. A column starts at the diagonal, so the entry in some `row` is
/// `[column][row - column]`.
///
/// By rows, the work on it would be dot products, in which each addition waits for the one before. By columns it is
/// adding a multiple of one column to another, which the compiler turns into vector code.
type Triangle = Vec<Vec<f64>>;

/// Fewer variances than this are not worth a task for another thread.
const MIN_VARIANCES_PER_TASK: usize = 32;

/// The variance of each player's distance from the mean of their pool, and then that of the seat advantage.
pub fn exact_variances(likelihood: &Likelihood, derivatives: &Derivatives, pools: &Pools) -> Vec<f64> {
    // A player who is alone in a pool is anchored, and needs nothing added. Nor does the seat advantage.
    let pool_term =
        |player: usize| if pools.size_of_pool(player) > 1.0 { 1.0 / pools.size_of_pool(player) } else { 0.0 };
    let mut pool_terms: Vec<f64> = (0..likelihood.seat_index()).map(pool_term).collect();
    pool_terms.push(0.0);

    let size = pool_terms.len();
    let players = likelihood.seat_index();
    let mut matrix: Triangle = (0..size).map(|column| vec![0.0; size - column]).collect();
    for player in 0..players {
        for other in (player..players).filter(|&other| pools.pool_of(other) == pools.pool_of(player)) {
            matrix[player][other - player] = pool_terms[player];
        }
    }
    add_information(&mut matrix, likelihood, derivatives);
    factor_by_cholesky(&mut matrix);
    let variance = |index: usize| (inverse_diagonal(&matrix, index) - pool_terms[index]).max(0.0);
    (0..size).into_par_iter().with_min_len(MIN_VARIANCES_PER_TASK).map(variance).collect()
}

/// The variance of each strength if all the others were known exactly.
pub fn approximate_variances(derivatives: &Derivatives) -> Vec<f64> {
    derivatives.diagonal.iter().map(|curvature| 1.0 / curvature).collect()
}

/// Adds the information matrix to `matrix`.
fn add_information(matrix: &mut Triangle, likelihood: &Likelihood, derivatives: &Derivatives) {
    for (index, curvature) in derivatives.diagonal.iter().enumerate() {
        matrix[index][0] += curvature;
    }
    let seat = likelihood.seat_index();
    for (&Matchup { first, second, .. }, curvature) in likelihood.matchups.iter().zip(&derivatives.matchup_curvatures) {
        matrix[first.min(second)][first.abs_diff(second)] -= curvature;
        matrix[first][seat - first] += likelihood.seat_weight() * curvature;
        matrix[second][seat - second] -= likelihood.seat_weight() * curvature;
    }
}

/// Replaces a symmetric matrix with its Cholesky factor: the triangle whose product with its transpose is the matrix.
fn factor_by_cholesky(matrix: &mut Triangle) {
    for index in 0..matrix.len() {
        let (finished_columns, rest) = matrix.split_at_mut(index);
        let column = &mut rest[0];
        // What the finished columns contribute to this column of the product.
        let mut sums = vec![0.0; column.len()];
        for finished in finished_columns {
            let same_rows = &finished[finished.len() - column.len()..];
            add_multiple(&mut sums, same_rows[0], same_rows);
        }
        // Rounding must not make the pivot zero or negative.
        let pivot = (column[0] - sums[0]).max(f64::EPSILON).sqrt();
        for (entry, sum) in column.iter_mut().zip(sums) {
            *entry = (*entry - sum) / pivot;
        }
        column[0] = pivot;
    }
}

/// One entry of the diagonal of a matrix's inverse, given the matrix's Cholesky `factor`.
///
/// It is the squared length of a column of the factor's inverse, which forward substitution finds.
fn inverse_diagonal(factor: &Triangle, index: usize) -> f64 {
    // The entries above the diagonal are 0, and are left out. Until an entry is found, its place holds the sum of
    // what the entries above it contribute to its row.
    let mut entries = vec![0.0; factor.len() - index];
    for (row, column) in factor[index..].iter().enumerate() {
        let remainder = if row == 0 { 1.0 } else { -entries[row] };
        let entry = remainder / column[0];
        entries[row] = entry;
        add_multiple(&mut entries[row + 1..], entry, &column[1..]);
    }
    dot(&entries, &entries)
}

/// Adds `factor` times each of `values` to its sum.
fn add_multiple(sums: &mut [f64], factor: f64, values: &[f64]) {
    // The dispatch only lets the compiler use the processor's wider instructions.
    dispatch!(simd::level(), _simd => {
        for (sum, value) in sums.iter_mut().zip(values) {
            *sum += factor * value;
        }
    });
}
