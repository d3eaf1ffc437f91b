//! How sure the fitted strengths are. The more sharply the likelihood curves at its peak, the surer.
//!
//! The curvature there is the information matrix, and the variances are the diagonal of its inverse. Raising a whole
//! pool changes no result, so that matrix has no inverse as it stands. Adding `1 / size` between any two players of a
//! pool gives it one, whose diagonal is too large by just that much.

use super::likelihood::{Derivatives, Likelihood, Matchup, dot};
use super::pools::Pools;

/// The lower triangle of a matrix, row by row.
type Triangle = Vec<Vec<f64>>;

/// The variance of each player's distance from the mean of their pool, and then that of the seat advantage.
pub fn exact_variances(likelihood: &Likelihood, derivatives: &Derivatives, pools: &Pools) -> Vec<f64> {
    // A player who is alone in a pool is anchored, and needs nothing added. Nor does the seat advantage.
    let pool_term =
        |player: usize| if pools.size_of_pool(player) > 1.0 { 1.0 / pools.size_of_pool(player) } else { 0.0 };
    let mut pool_terms: Vec<f64> = (0..likelihood.seat_index()).map(pool_term).collect();
    pool_terms.push(0.0);

    let mut matrix: Triangle = (0..pool_terms.len()).map(|row| vec![0.0; row + 1]).collect();
    for player in 0..likelihood.seat_index() {
        for other in (0..=player).filter(|&other| pools.pool_of(other) == pools.pool_of(player)) {
            matrix[player][other] = pool_terms[player];
        }
    }
    add_information(&mut matrix, likelihood, derivatives);
    factor_by_cholesky(&mut matrix);
    pool_terms.iter().enumerate().map(|(index, added)| (inverse_diagonal(&matrix, index) - added).max(0.0)).collect()
}

/// The variance of each strength if all the others were known exactly.
pub fn approximate_variances(derivatives: &Derivatives) -> Vec<f64> {
    derivatives.diagonal.iter().map(|curvature| 1.0 / curvature).collect()
}

/// Adds the information matrix to `matrix`.
fn add_information(matrix: &mut Triangle, likelihood: &Likelihood, derivatives: &Derivatives) {
    for (index, curvature) in derivatives.diagonal.iter().enumerate() {
        matrix[index][index] += curvature;
    }
    let seat = likelihood.seat_index();
    for (&Matchup { first, second, .. }, curvature) in likelihood.matchups.iter().zip(&derivatives.matchup_curvatures) {
        matrix[first.max(second)][first.min(second)] -= curvature;
        matrix[seat][first] += likelihood.seat_weight() * curvature;
        matrix[seat][second] -= likelihood.seat_weight() * curvature;
    }
}

/// Replaces a symmetric matrix with its Cholesky factor: the triangle whose product with its transpose is the matrix.
fn factor_by_cholesky(matrix: &mut Triangle) {
    for index in 0..matrix.len() {
        let (finished_rows, rest) = matrix.split_at_mut(index);
        let row = &mut rest[0];
        for (column, finished) in finished_rows.iter().enumerate() {
            row[column] = (row[column] - dot(&row[..column], finished)) / finished[column];
        }
        // Rounding must not make the pivot zero or negative.
        row[index] = (row[index] - dot(&row[..index], &row[..index])).max(f64::EPSILON).sqrt();
    }
}

/// One entry of the diagonal of a matrix's inverse, given the matrix's Cholesky `factor`.
///
/// It is the squared length of a column of the factor's inverse, which forward substitution finds.
fn inverse_diagonal(factor: &Triangle, index: usize) -> f64 {
    // The entries above the diagonal are 0, and are left out.
    let mut column = vec![1.0 / factor[index][index]];
    for (row_index, row) in factor.iter().enumerate().skip(index + 1) {
        column.push(-dot(&row[index..row_index], &column) / row[row_index]);
    }
    dot(&column, &column)
}
